"""An outside rule's answer is refused at once if a save could not hold it."""

import re
from typing import NamedTuple

import attrs
import numpy as np
import pytest
from playing import NOTHING, duel, seat

import kotx
from kotx.cards import Sale
from kotx.core.effects import Store
from kotx.kaiju import (
    AddFaces,
    CardRule,
    Choose,
    Damage,
    ExtraTurn,
    GainStars,
    Heal,
    Linger,
    Offer,
    Plugin,
    Roll,
    Said,
    call,
    hook,
    resumable,
)
from kotx.towers import LevelClaimed


@attrs.frozen
class Pot:
    coins: int = 0
    owners: tuple[int, ...] = ()


class Pair(NamedTuple):
    low: int
    high: int


class Untagged(Heal):
    pass


def rule(name, answer, later=None):
    """A plugin that gives `answer(self)` at one hook, and `later()` when it is called back."""

    class Mine(Plugin[Pot]):
        @resumable
        def later(self, table, *arguments):
            return later()

    def listen(self, table, subject):
        return answer(self)

    def change(self, table, subject, value):
        return answer(self)

    is_value = duel().rules.hooks[name] == "value"
    Mine.name, Mine.listen = "mine", hook(on=[name])(change if is_value else listen)
    return Mine


def check_refused(plugin, message):
    game = duel({"health": 5}, plugins=[plugin], dice=["1 1 2 heart smash smash"], stepwise=True)
    with pytest.raises(kotx.PluginError, match=re.escape(message)):  # noqa: PT012
        while game.turn < 2:
            before = kotx.dumps(game)
            game.apply(game.legal_actions()[0])
    assert kotx.dumps(game) == before


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        (lambda me: GainStars(0, 2.5), "GainStars with amount=2.5; expected a whole number"),
        (lambda me: GainStars(0, 2.0), "GainStars with amount=2.0; expected a whole number"),
        (lambda me: GainStars("rob", 1), "GainStars with seat='rob'; expected a whole number"),
        (lambda me: GainStars(0, 1, None), "GainStars with why=None; expected text"),
        (lambda me: AddFaces(0, "smash"), "AddFaces with faces='smash'; expected a tuple"),
        (lambda me: AddFaces(0, (1,)), "AddFaces with faces=(1,); expected text"),
        (lambda me: AddFaces(0, ("smsh",)), "AddFaces with faces=('smsh',); unknown face 'smsh'"),
        (lambda me: Said(2, "waves"), "Said with seat=2; seats are numbered 0 to 1"),
        (lambda me: Damage(0, 1, -1), "Damage with source=-1; seats are numbered 0 to 1"),
        (lambda me: LevelClaimed(0, "top", "", 7), "LevelClaimed with seized_from=7; seats are"),
        (lambda me: ExtraTurn(0, fewer_dice=-1), "ExtraTurn with fewer_dice=-1; it is below 0"),
        (lambda me: Linger(0, "cards:wings", "soon"), "Linger with until='soon'; a save could"),
        (lambda me: Roll(0, 1, "later"), "Roll with then='later'; expected a Call"),
        (lambda me: Roll(0, 1, call(me.later, [1])), "Call with args=([1],); expected only"),
        (lambda me: call(me.later, Pair(1, 2)), "Call with args=(Pair(low=1, high=2),); expected"),
        (lambda me: me.store(3), "Store with state=3; a save could not hold it"),
        (lambda me: me.store(Pot(0.5)), "Store with state=Pot(coins=0.5, owners=()); a save could"),
        (
            lambda me: me.store(Pot(1, [0])),
            "Store with state=Pot(coins=1, owners=[0]); a save would",
        ),
        (lambda me: Store("yours", 1), "Store with state=1; unknown plugin 'yours'"),
        (lambda me: Untagged(0, 1), "Untagged, which cannot be saved"),
    ],
)
def test_an_effect_must_fit_its_fields(effect, message):
    plugin = rule("start_of_turn", lambda me: [GainStars(0, 1), effect(me)])
    check_refused(plugin, f"mine.start_of_turn returned {message}")


@pytest.mark.parametrize(
    ("offer", "message"),
    [
        (lambda: Offer(0, "use luck", Heal(0, 0.5)), "Heal with amount=0.5; expected a whole"),
        (
            lambda: Offer(0, "use luck", [Heal(0, 1)]),
            "[Heal(seat=0, amount=1, why='', source=None)]; expected",
        ),
        (lambda: Offer(2, "use luck"), "Offer with seat=2; seats are numbered 0 to 1"),
        (lambda: Offer(0.5, "use luck"), "Offer with seat=0.5; expected a whole number"),
        (lambda: Offer(0, "resign"), "an offer to 'resign'"),
        (lambda: Heal(0, 1), "Heal(seat=0, amount=1, why='', source=None); expected an Offer"),
    ],
)
def test_an_offer_is_checked_before_anyone_takes_it(offer, message):
    check_refused(rule("before_roll", lambda me: [offer()]), f"mine.before_roll returned {message}")
    asking = rule("start_of_turn", lambda me: [Choose(call(me.later))], lambda: [offer()])
    check_refused(asking, f"mine.later returned {message}")


@pytest.mark.parametrize("answer", [lambda: Heal(0, 0.5), lambda: Offer(0, "pass")])
def test_a_method_that_is_called_back_must_give_sound_effects(answer):
    plugin = rule("start_of_turn", lambda me: [Roll(0, 0, call(me.later))], lambda: [answer()])
    check_refused(plugin, "mine.later returned")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("dice_count", lambda: 2.5, "2.5; expected a whole number"),
        ("gain", lambda: 2, "2; expected a Gain"),
        ("extra_dice", lambda: ["storm"], "['storm']; unknown die of new_dice 'storm'"),
        ("counted_faces", lambda: ["skull"], "['skull']; unknown ordinary face 'skull'"),
        ("locked_faces", lambda: "smash", "'smash'; expected a tuple"),
        ("attack_targets", lambda: ["gigazaur"], "['gigazaur']; expected a whole number"),
        ("reroll_options", lambda: {"stop": [Heal(0, 0.5)]}, "Heal with amount=0.5"),
        ("for_sale", lambda: [Sale("wings", off=0.5)], "Sale with off=0.5"),
    ],
)
def test_a_value_keeps_its_type(name, value, message):
    check_refused(rule(name, lambda me: value()), f"mine.{name} returned {message}")


@pytest.mark.parametrize("name", ["start", "redeal"])
def test_a_first_or_redealt_state_has_the_declared_type(name):
    class Mine(Plugin[Pot]):
        name = "mine"

    setattr(Mine, name, lambda *_: Pot("none"))
    with pytest.raises(kotx.PluginError, match=rf"mine\.{name} returned Pot.* coins: expected a"):
        duel(plugins=[Mine]).clone(seen_by=0)


def test_a_behaviour_is_checked_too():
    class Luck(CardRule):
        @hook
        def start_of_turn(self, table, event):
            yield Heal(self.seat, 0.5)

    card = {
        "name": "Lucky Charm",
        "kind": "keep",
        "cost": 1,
        "behaviour": "luck",
        "basis": "adapted",
    }
    with pytest.raises(
        kotx.PluginError, match=r"^Lucky Charm.start_of_turn returned Heal with amount=0\.5"
    ):
        duel({"cards": ["lucky-charm"]}, plugins=[Luck], expansions=[{"tokyo": {"cards": [card]}}])


def test_a_numpy_integer_counts_as_a_whole_number():
    plugin = rule("start_of_turn", lambda me: [GainStars(np.int8(0), np.int64(2))])
    assert seat(kotx.loads(kotx.dumps(duel(plugins=[plugin])), plugins=[plugin]), 0)["stars"] == 2


def test_a_list_counts_as_a_tuple_and_true_as_one():
    plugin = rule("before_resolve", lambda me: [AddFaces(0, ["1"]), GainStars(0, True)])
    game = duel(plugins=[plugin], dice=[NOTHING], record=True)
    game.apply("stop")
    assert seat(kotx.loads(kotx.dumps(game), plugins=[plugin]), 0)["stars"] == 1 + 1 + 1
    assert "King Kong gains 1 star." in map(str, game.story)
