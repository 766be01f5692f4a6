"""A stranger's deck runs as the bundled ones do, and a card can listen from any pile."""

import pytest
from designing import NOTHING, SMASH, card, duel, take, turn, write

import kotx
from kotx.cards import market_of
from kotx.embed import Pack
from kotx.evolutions import piles_of
from kotx.kaiju import (
    CardRule,
    CardSource,
    Die,
    GainEnergy,
    GiveCard,
    Occasion,
    Plugin,
    TableDeck,
    hook,
)
from kotx.testing import check_plugin

BARE = {"evolutions": False, "cards": False}


def omen(name, *effects, **keys):
    return {"name": name, "basis": "adapted", "effects": [*effects], **keys}


class Omens(TableDeck):
    name = "omens"
    word = "omen"

    @hook
    def end_of_turn(self, table, event):
        yield self.turn_up()


class Relics(CardSource[None]):
    name = "relics"
    word = "relic"

    @hook
    def on_move(self, table, event):
        yield GiveCard(event.seat, "crown")


@pytest.fixture
def omens(tmp_path):
    plenty = omen("Plenty", {"when": "start-of-turn", "energy": 1})
    comet = omen("Comet", {"to": "everyone", "damage": 1})
    return write(tmp_path / "omens.toml", tokyo={"omens": [plenty, comet]})


def test_a_table_wide_card_binds_each_monster_until_the_next_is_turned_up(omens):
    table = {"omen": "plenty", "omen_deck": ["comet"], "active": 1}
    game = duel(omens, table=table, plugins=[Omens], **BARE)
    seats = turn(game)
    assert [(keys["energy"], keys["health"]) for keys in seats] == [(0, 9), (1, 9)]
    assert (game.position()["omen"], game.position()["omen_discards"]) == ("comet", ["plenty"])
    assert game.view(None).plugins["cards-in-play"].on_table == ("omens:comet",)


def test_an_empty_table_deck_is_made_of_its_discards(omens):
    table = {"omen": "plenty", "omen_deck": [], "omen_discards": ["comet"]}
    game = duel(omens, table=table, plugins=[Omens], chance="manual", **BARE)
    take(game, "stop")
    assert game.chance.outcomes() == {"draw comet": 0.5, "draw plenty": 0.5}


def test_a_position_cannot_have_a_table_card_twice(omens):
    with pytest.raises(kotx.BadInput, match="omen_deck: the game has only 1 of comet"):
        duel(omens, table={"omen": "comet", "omen_deck": ["comet"]}, plugins=[Omens])


def test_a_table_deck_keeps_the_contract_of_a_plugin(omens):
    check_plugin(Omens, "tokyo", 3, games=1, expansions=[omens])


def test_a_table_deck_works_in_a_host(omens):
    pack = Pack("tokyo", [None, None], expansions=[omens], plugins=[Omens], seed=1)
    assert pack.view(None)["omens"].card in ("plenty", "comet")


def test_a_deck_without_cards_is_refused_with_the_section_to_write():
    with pytest.raises(kotx.BadInput, match=r"'omens' has no cards.*\[\[tokyo.omens\]\]"):
        kotx.new_game("tokyo", ["rob", "kong"], plugins=[Omens])


def test_a_section_needs_its_plugin(omens):
    with pytest.raises(kotx.BadInput, match=r"unknown key 'omens'.*also give that plugin"):
        duel(omens)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"kind": "keep"}, "cannot be of the kind 'keep'"),
        ({"cost": 2}, "a table-wide card is never bought"),
        ({"effects": [{"when": "roll", "discard": True}]}, "nobody holds a table-wide card"),
        ({"effects": [{"when": "ankh", "stars": 1}]}, "unknown value 'ankh'"),
    ],
)
def test_a_table_wide_card_cannot_have_what_only_a_held_one_can(tmp_path, keys, message):
    path = write(tmp_path / "bad.toml", tokyo={"omens": [omen("Bad", {"stars": 1}) | keys]})
    with pytest.raises(kotx.BadInput, match=message):
        duel(path, plugins=[Omens])


def test_monsters_hold_the_cards_of_a_plain_source(tmp_path):
    crown = card("Crown", {"when": "end-of-turn", "stars": 2})
    game = duel(write(tmp_path / "r.toml", tokyo={"relics": [crown]}), plugins=[Relics], **BARE)
    me, _ = turn(game)
    assert (me["relics"], me["stars"]) == (["crown"], 3)
    assert kotx.loads(kotx.dumps(game), plugins=[Relics]).position() == game.position()


def test_a_silenced_card_stays_in_play_and_does_nothing(tmp_path):
    class Silence(Plugin):
        name = "silence"

        @hook
        def card_works(self, table, rule, works):
            return works and rule.card.id != "crown"

    crown = card("Crown", {"when": "end-of-turn", "stars": 2})
    path = write(tmp_path / "r.toml", tokyo={"cards": [crown]})
    me, _ = turn(duel(path, {"cards": ["crown"]}, {"place": "city"}, plugins=[Silence]))
    assert (me["cards"], me["stars"]) == (["crown"], 0)


class Echo(CardRule):
    """Pays for each card in the pile that it is in."""

    @hook(zone="hand", on=("end_of_turn",))
    def from_the_hand(self, table, event):
        yield GainEnergy(self.seat, len(piles_of(table, self.seat).hand))

    @hook(zone="discards", on=("end_of_turn",))
    def from_the_discards(self, table, event):
        own, shared = piles_of(table, self.seat).discards, market_of(table).discards
        yield GainEnergy(self.seat, 10 * len(own + shared))


@pytest.mark.parametrize(
    ("pile", "energy"), [("hand", 1), ("evolution_discards", 10), ("evolution_deck", 0)]
)
def test_an_evolution_listens_only_from_the_pile_that_it_is_in(tmp_path, pile, energy):
    echo = card("Echo", kind="temporary", behaviour="echo")
    path = write(tmp_path / "e.toml", tokyo={"evolutions": {"rob": [echo]}})
    game = duel(path, {pile: ["echo"]}, plugins=[Echo])
    assert turn(game)[0]["energy"] == energy


def test_a_discarded_power_card_hears_about_every_monster(tmp_path):
    path = write(tmp_path / "e.toml", tokyo={"cards": [card("Echo", behaviour="echo")]})
    game = duel(path, table={"discards": ["echo", "wings"], "active": 1}, plugins=[Echo])
    assert [keys["energy"] for keys in turn(game)] == [0, 20]


@pytest.mark.parametrize(("played", "stars"), [(["play rage"], 2), ([], 0)])
def test_an_ability_can_wait_for_the_rest_of_the_turn(tmp_path, played, stars):
    rage = card("Rage", {"when": "wounding", "stars": 2, "until": "end-of-turn"}, kind="temporary")
    path = write(tmp_path / "r.toml", tokyo={"evolutions": {"rob": [rage]}})
    game = duel(path, {"hand": ["rage"]}, {"place": "city"}, [SMASH, NOTHING, SMASH], cards=False)
    assert turn(game, *played)[0]["stars"] == stars
    turn(game)
    assert turn(game)[0]["stars"] == stars


def test_a_card_that_acts_from_a_secret_pile_is_then_known_to_be_there(tmp_path):
    echo = card("Echo", kind="temporary", behaviour="echo", copies=2)
    path = write(tmp_path / "e.toml", tokyo={"evolutions": {"rob": [echo]}})
    game = duel(path, {"hand": ["echo"], "evolution_discards": ["echo"]}, plugins=[Echo])
    turn(game)
    seen = game.view(1).plugins["evolutions"].seats[0]
    assert (seen.shown, seen.spent) == (("echo",), ("echo",))


def test_a_behaviour_with_a_bundled_name_leaves_the_bundled_card_alone(tmp_path):
    class Herbivore(CardRule):
        @hook
        def end_of_turn(self, table, event):
            yield GainEnergy(self.seat, 5)

    path = write(tmp_path / "h.toml", tokyo={"cards": [card("Grazer", behaviour="herbivore")]})
    game = duel(path, {"cards": ["grazer", "herbivore"]}, {"place": "city"}, plugins=[Herbivore])
    me, _ = turn(game)
    assert (me["energy"], me["stars"]) == (5, 1)


SKY = Die("sky", "the sky die", ("sky-sun",), turns_up={"sky-sun": "omen"})


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"word": None}, "word: give the noun"),
        ({"new_dice": SKY}, "new_dice: expected a tuple"),
        ({"new_dice": (SKY,)}, "turns_up: unknown deck 'omen'; did you mean 'omens'"),
        ({"occasions": {"sun": Occasion("on_move")}}, "an Occasion with a tuple of hooks"),
        ({"occasions": {"sun": Occasion(("on-move",))}}, "did you mean 'on_move'"),
        ({"occasions": {"sun": Occasion(("after_roll",))}}, "is a moment hook; expected a trigger"),
        ({"on_move": hook(zone="discard")(lambda self, table, event: ())}, "mean 'discards'"),
    ],
)
def test_a_slip_in_what_a_deck_declares_is_named(omens, members, message):
    with pytest.raises(kotx.PluginError, match=f"Mine.*{message}"):
        duel(omens, plugins=[type("Mine", (Omens,), members)])


def test_a_slip_in_when_an_effect_expires_is_named(omens):
    with pytest.raises(kotx.PluginError, match=r"Mine\.lasts_until.*did you mean 'end-of-turn'"):
        duel(omens, plugins=[Omens, type("Mine", (CardRule,), {"lasts_until": "end_of_turn"})])
