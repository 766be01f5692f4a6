"""Both monster bots judge a plugin's offers and an expansion's cards by what they do."""

import attrs
import pytest
from playing import pure_only

import kotx
from kotx import kaiju
from kotx.bots import make_bot
from kotx.bots.monster import MAX_OFFERS, MAX_REPEATS
from kotx.bots.valuation import Valuation
from kotx.kaiju import Damage, GainEnergy, GainStars, Heal, Offer, Pay, Remember

pytestmark = pytest.mark.parametrize("bot", ["brawler", "strong"])
SEATS = {"kong": "king-kong", "ann": "gigazaur"}
BLANK = "1 1 2 2 3 3"
CULTISTS = """
version = 1
[[tokyo.tokens]]
name = "Cultist"
basis = "adapted"
effects = [
  { when = "any-time", spend = true, name = "heal", heal = 1 },
  { when = "any-time", spend = true, name = "energy", energy = 1 },
  { when = "rolling", spend = true, name = "roll", extra_roll = true },
]
"""


@kaiju.step("test.bots.mystery")
class Mystery(kaiju.Effect):
    seat: int

    def apply(self, game, monster):
        pass


def play_turn(bot, kong=None, dice=(BLANK,), market=(), **options):
    """Return the actions that the bot takes in Kong's first turn, and the game."""
    seats = {"kong": kong or {}, "ann": {"place": "city"}}
    position = {"active": "kong", "seats": seats, "market": [*market], "deck": []}
    game = kotx.new_game("tokyo", SEATS, seed=1, position=position, dice=[*dice], **options)
    player, taken = make_bot(bot), []
    while not game.over and game.turn == 1:
        assert len(taken) < 300
        if game.decider == 0:
            taken.append(player.choose(game.view(0)))
        game.apply(taken[-1] if game.decider == 0 else game.legal_actions()[0])
    return taken, game


def offering(*effects, at="buy", words=lambda table: "pray"):
    class Shrine(kotx.Plugin):
        name = "shrine"

        @kotx.hook(on=(at,))
        def offer(self, table, moment):
            return [Offer(0, words(table), *effects)] if moment.seat == 0 else []

    return [Shrine]


@pytest.mark.parametrize("at", ["before_roll", "rolling", "after_roll", "buy"])
def test_twenty_free_stars_are_taken(bot, at):
    assert play_turn(bot, plugins=offering(GainStars(0, 20), at=at))[1].winners == [0]


@pytest.mark.parametrize(
    "effects",
    [
        [Damage(0, 2)],
        [GainStars(1, 3)],
        [GainStars(0, 20), Damage(0, 10)],
        [Pay(0, 3)],
        [Heal(0, 1)],
        [GainEnergy(0, 1), kaiju.Win(1, "card")],
    ],
)
def test_a_harmful_or_useless_offer_is_declined(bot, effects):
    assert "pray" not in play_turn(bot, {"energy": 3}, plugins=offering(*effects))[0]


@pytest.mark.parametrize(
    ("kong", "at", "rests"),
    [
        ({"health": 2}, "before_turn", True),
        ({"health": 9}, "before_turn", False),
        ({"health": 7, "stars": 19}, "before_turn", False),  # three of a number would win
        ({"health": 9}, "after_roll", False),
        ({"health": 9}, "buy", True),  # the turn has nothing more to bring
        ({"health": 1, "stars": 19, "tokens": {"poison": 1}}, "before_turn", True),
    ],
)
def test_an_offer_that_ends_the_turn_costs_what_the_turn_would_bring(bot, kong, at, rests):
    plugins = offering(Heal(0, 6), GainEnergy(0, 1), kaiju.EndTurnNow(0), at=at)
    taken, _ = play_turn(bot, kong, ["3 3 3 smash smash smash"], plugins=plugins)
    assert ("pray" in taken) == rests


def test_an_offer_that_hurts_a_rival_is_taken(bot):
    assert play_turn(bot, plugins=offering(Damage(1, 5)))[1].winners == [0]


@pytest.mark.parametrize("effect", [Remember("prayed"), Mystery(0)])
def test_a_free_offer_of_unknown_use_is_tried_once_a_turn(bot, effect):
    assert play_turn(bot, plugins=offering(effect))[0].count("pray") == 1


def test_a_repeatable_offer_is_given_up(bot):
    assert play_turn(bot, plugins=offering(GainEnergy(0, 1)))[0].count("pray") == MAX_REPEATS


def test_an_offer_that_keeps_changing_its_words_is_given_up(bot):
    plugins = offering(Remember("prayed"), words=lambda table: f"pray {len(table.notes)}")
    assert sum(a.verb == "pray" for a in play_turn(bot, plugins=plugins)[0]) == MAX_OFFERS


def test_a_plugins_own_question_gets_the_least_harmful_answer(bot):
    class Toll(kotx.Plugin):
        name = "toll"

        @kotx.hook
        def end_of_turn(self, table, event):
            return [kaiju.Choose(kaiju.call(self.options), "toll")]

        @kaiju.resumable
        def options(self, table):
            return [Offer(0, "bleed", Damage(0, 5)), Offer(0, "bow", Damage(0, 1))]

    assert play_turn(bot, plugins=[Toll])[0][-1] == "bow"


@pytest.fixture
def cultists(tmp_path):
    (path := tmp_path / "cultists.toml").write_text(CULTISTS)
    return [path]


@pytest.mark.parametrize(
    ("kong", "market", "use"),
    [
        ({"health": 2}, [], "use cultist heal"),
        ({"stars": 19, "energy": 2}, ["corner-store"], "use cultist energy"),
    ],
)
def test_a_token_is_spent_on_what_is_needed(bot, cultists, kong, market, use):
    view_of = {"tokens": {"cultist": 1}, **kong}
    position = {"seats": {"kong": view_of, "ann": {"place": "city"}}, "market": market}
    game = kotx.new_game("tokyo", SEATS, position=position, dice=[BLANK], expansions=cultists)
    while game.view(0).moment != "buy":
        game.apply(game.legal_actions()[0])
    assert make_bot(bot).choose(game.view(0)) == use


def test_a_token_buys_a_roll_only_after_the_last_free_one(bot, cultists):
    seats = {"kong": {"tokens": {"cultist": 1}}, "ann": {"place": "city", "health": 1}}
    dice = [BLANK, "1", "1"]
    game = kotx.new_game("tokyo", SEATS, position={"seats": seats}, dice=dice, expansions=cultists)
    player = make_bot(bot)
    assert player.choose(game.view(0)) == "pass"
    while game.view(0).moment != "roll":
        game.apply("pass")
    for _ in range(2):
        assert player.choose(game.view(0)).verb == "reroll"
        game.apply("reroll 1")
    assert player.choose(game.view(0)) == "use cultist roll"


@pure_only
def test_a_card_with_an_unknown_key_and_occasion_is_worth_a_little(bot):
    class Future(kaiju.Ability):
        gloat = 1

        def effect_names(self):
            return ["gloat"]

    view = kotx.new_game("tokyo", SEATS, seed=1).view(0)
    card = attrs.evolve(view.plugins["cards"].cards["gourmet"], effects=(Future(when="eclipse"),))
    assert 0 < Valuation(view).of_purchase(card).points < 1


@pytest.mark.parametrize(("active", "plays"), [("kong", True), ("ann", False)])
def test_a_card_for_the_rest_of_the_turn_is_kept_for_a_turn_in_which_it_acts(
    bot, tmp_path, active, plays
):
    (path := tmp_path / "fury.toml").write_text("""
        version = 1
        [[tokyo.evolutions.king-kong]]
        name = "Fury"
        kind = "temporary"
        basis = "adapted"
        effects = [{ when = "wounding", stars = 2, until = "end-of-turn" }]
    """)
    seats = {"kong": {"hand": ["fury"]}, "ann": {"place": "city"}}
    position = {"active": active, "seats": seats, "market": [], "deck": []}
    dice = ["smash smash smash smash smash smash"]
    game = kotx.new_game("tokyo", SEATS, position=position, dice=dice, expansions=[path])
    player, taken = make_bot(bot), []
    while game.turn == 1:
        if game.decider == 0:
            taken.append(player.choose(game.view(0)))
        game.apply(taken[-1] if game.decider == 0 else game.legal_actions()[0])
    assert ("play fury" in taken) == plays
