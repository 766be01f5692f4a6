"""A plugin's effects on cards and tokens."""

import pytest
from designing import card, duel, token, turn, write

import kotx
from kotx.kaiju import (
    AddCounters,
    CopyCard,
    DiscardCard,
    GiveCard,
    GiveTokens,
    MarkCard,
    PassCard,
    Plugin,
    hook,
)

INCOME = {"when": "end-of-turn", "energy": 1}
SORTS = pytest.mark.parametrize(("sort", "name"), [("cards", "mill"), ("evolutions", "gland")])


@pytest.fixture
def after(tmp_path):
    """Return a function that plays a first turn, which opens with the given effects."""
    tokyo = {
        "cards": [card("Mill", INCOME), card("Prize", {"energy": 4}, kind="discard")],
        "evolutions": {"rob": [card("Gland", INCOME)]},
        "tokens": [token("Spore", INCOME)],
    }
    path = write(tmp_path / "farm.toml", tokyo=tokyo)

    def game_with(*effects, me=None, rival=None, table=None, **options):
        class Script(Plugin):
            name = "script"

            @hook
            def start_of_turn(self, table, event):
                return effects if table.turn == 1 else ()

        game = duel(path, me, rival, table=table, plugins=[Script], **options)
        turn(game)
        return kotx.loads(kotx.dumps(game), plugins=[Script])

    return game_with


def seats(game):
    return [*game.position()["seats"].values()]


@pytest.mark.parametrize(
    "where",
    [
        {"table": {"market": ["mill"]}},
        {"table": {"market": [], "deck": ["wings", "mill"]}},
        {"table": {"discards": ["mill"]}},
        {"rival": {"cards": ["mill"]}},
    ],
)
def test_a_power_card_is_given_from_wherever_it_is(after, where):
    me, rival = seats(after(GiveCard(0, "mill"), **where))
    assert (me["cards"], me["energy"], rival["cards"], rival["energy"]) == (["mill"], 1, [], 0)


def test_a_discard_card_that_is_given_acts_at_once(after):
    game = after(GiveCard(0, "prize"))
    assert (seats(game)[0]["energy"], game.position()["discards"]) == (4, ["prize"])


def test_an_evolution_is_given_to_the_hand(after):
    assert seats(after(GiveCard(0, "gland")))[0]["hand"] == ["gland"]


@SORTS
def test_a_card_is_discarded_to_its_own_pile(after, sort, name):
    game = after(DiscardCard(0, name), me={sort: [name]})
    me, _ = seats(game)
    assert (me[sort], me["energy"]) == ([], 0)
    assert game.position()["discards"] + me["evolution_discards"] == [name]


@SORTS
def test_a_card_that_is_passed_works_for_its_new_holder(after, sort, name):
    me, rival = turn(after(PassCard(0, name, 1), me={sort: [name]}))
    assert (me["energy"], rival["energy"], me["lent"]) == (0, 1, {name: "mantis"})


def test_tokens_that_are_passed_join_the_others(after):
    spores = {"tokens": {"spore": 2}}
    me, rival = seats(after(PassCard(0, "spore", 1), me=spores, rival=spores))
    assert (me["tokens"], rival["tokens"]) == ({}, {"spore": 4})


@SORTS
def test_marks_and_counters_stay_on_a_card(after, sort, name):
    me, _ = seats(after(MarkCard(0, name, ("red",)), AddCounters(0, name, 2), me={sort: [name]}))
    assert (me["marks"], me["counters"]) == ({name: ["red"]}, {name: 2})


@SORTS
def test_a_copy_acts_until_its_original_goes(after, sort, name):
    given = {"me": {sort: [name]}, "rival": {"cards": ["wings"]}}
    copy = CopyCard(1, "wings", name)
    assert turn(after(copy, **given))[1]["energy"] == 1
    assert turn(after(copy, DiscardCard(0, name), **given))[1]["energy"] == 0


@pytest.mark.parametrize("options", [{}, {"cards": False}, {"cards": False, "evolutions": False}])
def test_each_token_acts_and_none_is_owed(after, options):
    effects = GiveTokens(0, "spore", 3), GiveTokens(0, "spore", -1), GiveTokens(1, "spore", -1)
    me, rival = seats(after(*effects, **options))
    assert (me["tokens"], me["energy"], rival["tokens"]) == ({"spore": 2}, 2, {})


@pytest.mark.parametrize("effect", [GiveCard(0, "mil"), GiveTokens(0, "spor")])
def test_an_unknown_id_names_the_plugin(after, effect):
    with pytest.raises(kotx.PluginError, match=r"script.*unknown"):
        after(effect)


def test_an_effect_on_a_card_that_has_gone_does_nothing(after):
    effects = DiscardCard(0, "mill"), PassCard(0, "mill", 1), MarkCard(0, "mill", ("red",))
    assert seats(after(*effects)) == seats(after())
