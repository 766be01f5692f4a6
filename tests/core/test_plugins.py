"""Plugins from outside kotx: what they can do, and how their mistakes are reported."""

import dataclasses
import pickle
from itertools import permutations

import attrs
import pytest
from playing import NOTHING, duel, play, random_actions, seat

import kotx
from kotx.kaiju import (
    Choose,
    Damage,
    GainEnergy,
    GainStars,
    Heal,
    Offer,
    Pay,
    Plugin,
    Roll,
    Said,
    call,
    hook,
    resumable,
)


def at_start(answer, name="house-rule", order=0):
    """A plugin that gives `answer(table)` as each turn starts."""

    @hook(order=order)
    def start_of_turn(self, table, event):
        return answer(table)

    return type("HouseRule", (Plugin,), {"name": name, "start_of_turn": start_of_turn})


def said(game):
    return [event.words for event in game.events if isinstance(event, Said)]


@attrs.frozen
class Bets:
    won: int = 0


class Wager(Plugin[Bets]):
    """A turn starts with a bet on one die, or none. The nth bet that is won pays n stars."""

    name = "wager"

    @hook
    def start_of_turn(self, table, event):
        yield Choose(call(self.bets, event.seat))
        yield Said(event.seat, "is done betting")

    @resumable
    def bets(self, table, seat):
        for face in ("heart", "smash"):
            yield Offer(seat, f"choose {face}", Roll(seat, 1, call(self.settle, seat, (face,))))
        yield Offer(seat, "pass")

    @resumable
    def settle(self, table, seat, bet, dice):
        if dice == bet:
            won = self.state(table).won + 1
            yield self.store(Bets(won))
            yield GainStars(seat, won, "a wager")

    def view(self, table, seat):
        return self.state(table).won


def reloaded(game):
    return kotx.loads(kotx.dumps(game), plugins=[Wager])


# What a plugin can do.


def test_a_choice_and_a_roll_survive_a_save():
    game = reloaded(duel(plugins=[Wager], chance="manual", cards=False))
    assert game.legal_actions() == ("pass", "choose heart", "choose smash")
    game.apply("choose smash")
    game = reloaded(game)
    game.apply("roll smash")
    assert said(game) == ["is done betting"]
    assert (seat(game, 0)["stars"], reloaded(game).view(0).plugins["wager"]) == (1, 1)


def test_a_game_with_a_plugin_keeps_step_with_its_twin():
    game, twin = duel(plugins=[Wager]), duel(plugins=[Wager], record=True)
    for action in random_actions(twin):
        game = pickle.loads(pickle.dumps(reloaded(game)))
        assert game.apply(action) == twin.apply(action)
    assert kotx.dumps(kotx.replay(twin.record, plugins=[Wager]).clone()) == kotx.dumps(game)


def test_a_plugins_state_belongs_to_one_game():
    game = duel(plugins=[Wager], dice=["heart"])
    clone = game.clone()
    clone.apply("choose heart")
    assert (game.view(0).plugins["wager"], clone.view(0).plugins["wager"]) == (0, 1)


def test_a_save_says_which_plugin_it_needs():
    with pytest.raises(kotx.PluginError, match=r"unknown plugin 'wager'.*plugins=\[\.\.\.\]"):
        kotx.loads(kotx.dumps(duel(plugins=[Wager])))


def test_an_installed_plugin_is_found_by_its_name(tmp_path, monkeypatch):
    module = "import kotx\nclass Calm(kotx.Plugin):\n    name = 'calm'\n"
    (tmp_path / "calm_rule.py").write_text(module)
    (info := tmp_path / "calm_rule-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: calm-rule\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[kotx.plugins]\ncalm = calm_rule:Calm\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "calm" in kotx.loads(kotx.dumps(duel(plugins=["calm"]))).view(0).plugins


def test_listeners_run_by_order_and_name_whatever_the_list_says():
    plugins = [
        at_start(lambda table, name=name: [Said(0, name)], name, order)
        for name, order in [("ant", 0), ("bee", 0), ("cow", -1)]
    ]
    for listed in permutations(plugins):
        assert said(duel(plugins=listed)) == ["cow", "ant", "bee"]


def test_effects_are_applied_before_the_next_listener_runs():
    giver = at_start(lambda table: [GainEnergy(0, 3)], "giver")
    watcher = at_start(lambda table: [Said(0, f"has {table.monsters[0].energy}")], "watcher")
    assert said(duel(plugins=[watcher, giver])) == ["has 3"]


def test_values_pass_through_every_plugin_and_moments_take_offers():
    class Doubler(Plugin):
        name = "doubler"

        @hook(order=1)
        def dice_count(self, table, seat, dice):
            return dice * 2

        @hook
        def before_roll(self, table, moment):
            if not table.monsters[moment.seat].energy:
                yield Offer(moment.seat, "use battery", GainEnergy(moment.seat, 1))

    game = duel({"beauty": True}, plugins=[Doubler])
    game.apply("use battery")
    assert (seat(game, 0)["energy"], len(game.view(0).dice)) == (1, (6 + 1) * 2)


def test_effects_keep_within_the_rules():
    excess = at_start(lambda table: [Heal(0, 99), GainStars(0, -99), GainEnergy(0, -99)])
    kong = seat(duel({"health": 1, "stars": 3, "energy": 3}, plugins=[excess]), 0)
    assert (kong["health"], kong["stars"], kong["energy"]) == (10, 0, 0)


# Mistakes.


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"start_of_trun": hook(lambda self, table, event: ())}, "did you mean 'start_of_turn'"),
        ({"on_damage": hook(lambda self, event: ())}, r"takes \(self, table, event\)"),
        ({"dice_count": hook(lambda self, table, dice: dice)}, "table, subject, value"),
        ({"on_damage": lambda self, table, event: ()}, "Mine.on_damage: .* mark it with @hook"),
        ({"name": "My Rule"}, "Mine needs a name such as"),
        ({"name": "tower"}, "two plugins are named 'tower'"),
    ],
)
def test_a_faulty_plugin_is_refused_before_the_game_begins(members, cause):
    with pytest.raises(kotx.PluginError, match=cause):
        duel(plugins=[type("Mine", (Plugin,), {"name": "mine", **members})], stepwise=True)


@pytest.mark.parametrize(
    ("plugins", "cause"), [(Wager, "expected a list"), ([dict], "is not a kotx.Plugin")]
)
def test_plugins_must_be_a_list_of_plugins(plugins, cause):
    with pytest.raises(kotx.PluginError, match=cause):
        duel(plugins=plugins)


def test_a_plugin_that_is_a_mutable_record_is_refused():
    @dataclasses.dataclass
    class Bonus(Plugin):
        name = "bonus"
        stars: int

    with pytest.raises(kotx.PluginError, match=r"Bonus .* frozen"):
        duel(plugins=[Bonus(2)])


@pytest.mark.parametrize(
    "answer",
    [["heal"], [None], [[Heal(0, 1)]], [Heal(5, 1)], Heal(0, 1), True],
    ids=["text", "none", "nested", "no such seat", "not in a list", "not a list"],
)
def test_what_is_not_a_list_of_effects_is_refused_by_name(answer):
    with pytest.raises(kotx.PluginError, match=r"house-rule\.start_of_turn returned"):
        duel(plugins=[at_start(lambda table: answer)])


def test_a_value_hook_that_returns_nothing_is_refused_by_name():
    members = {"name": "mine", "dice_count": hook(lambda self, table, seat, value: None)}
    with pytest.raises(kotx.PluginError, match=r"mine\.dice_count returned None"):
        duel(plugins=[type("Mine", (Plugin,), members)])


@pytest.mark.parametrize("function", [lambda table: (), Wager().view])
def test_only_a_resumable_method_can_be_called_later(function):
    with pytest.raises(kotx.PluginError, match="@resumable"):
        call(function)


def test_a_runaway_chain_names_its_rules_and_changes_nothing():
    class Medic(Plugin):
        name = "medic"

        @hook
        def on_damage(self, table, event):
            yield Heal(event.seat, event.amount)

    class Thorns(Plugin):
        name = "thorns"

        @hook
        def on_damage(self, table, event):
            yield Damage(event.source, 1, event.seat)

    game = duel({"place": "city"}, plugins=[Thorns, Medic], dice=["1 1 2 2 3 smash"])
    before = kotx.dumps(game)
    with pytest.raises(kotx.PluginError, match=r"does not end.* medic and thorns"):
        game.apply("stop")
    assert kotx.dumps(game) == before


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize("record", [False, True])
def test_a_plugin_that_fails_leaves_the_game_as_it_was(error, record):
    class Fragile(Plugin):
        name = "fragile"

        @hook
        def on_damage(self, table, event):
            raise error

    dice = ["1 1 1 2 energy smash", "2"]
    game = duel({"place": "city"}, plugins=[Fragile], dice=dice, record=record)
    before = kotx.dumps(game.record or game)
    with pytest.raises(error):
        game.apply("stop")
    assert kotx.dumps(game.record or game) == before
    game.apply("reroll smash")
    assert game.view(0).dice == ("1", "1", "1", "2", "2", "energy")


def test_paying_takes_no_health_from_a_monster_that_is_short_of_energy():
    game = duel({"energy": 1}, plugins=[at_start(lambda table: [Pay(0, 3)])], dice=[NOTHING])
    assert (game.view(0).me.energy, game.view(0).me.health) == (0, 10)


def test_a_plugin_that_answers_nothing_changes_nothing():
    idle = duel(plugins=[at_start(lambda table: None)], dice=[NOTHING])
    assert play(idle) == play(duel(dice=[NOTHING]))
