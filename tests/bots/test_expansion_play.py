"""Both monster bots play extra dice and table-wide cards by what those declare."""

import pytest

import kotx
from kotx import kaiju
from kotx.bots import make_bot
from kotx.bots.strong import explain, hint

pytestmark = pytest.mark.parametrize("bot", ["brawler", "strong"])
BLANK = "1 1 2 2 3 3"
SMASHES = "smash smash smash smash smash smash"


def start(expansion, roll, a=None, b=None, monster="gigazaur", plugins=(), **table):
    """Return a game in which `a` is about to roll, with `b` in Tokyo."""
    seats = {"a": a or {}, "b": {"place": "city", **(b or {})}}
    return kotx.new_game(
        "tokyo",
        {"a": monster, "b": "gigazaur"},
        seed=1,
        position={"active": "a", "seats": seats, "market": [], "deck": [], **table},
        dice=[roll],
        expansions=[expansion] if expansion else [],
        plugins=plugins,
    )


def view_at(game, moment, seat=0):
    """Decline everything until a seat faces a moment, and return its view."""
    while (view := game.view(game.decider)).moment != moment or view.seat != seat:
        assert game.turn == 1
        game.apply(next(a for a in ("pass", "stop", "stay") if a in view.actions))
    return view


def rerolled(bot, game):
    return make_bot(bot).choose(view_at(game, "roll")).args


def kept_to_the_dice(bot, game):
    """Return the actions that the bot takes in a turn in which it never rerolls."""
    player, taken = make_bot(bot), []
    while not game.over and game.turn == 1:
        view = game.view(game.decider)
        choice = "stop" if view.moment == "roll" else player.choose(view)
        taken.append(choice)
        game.apply(choice)
    return taken


@pytest.mark.parametrize(("face", "again"), [("double-smash", False), ("skull", True)])
def test_the_berserk_die_is_kept_for_what_it_counts_as(bot, face, again):
    game = start("berserk", f"{BLANK} berserk-{face}", {"berserk": True})
    assert (f"berserk-{face}" in rerolled(bot, game)) == again


@pytest.mark.parametrize(
    ("curse", "face", "a", "b", "again"),
    [
        ("vengeance-of-horus", "ankh", {}, {}, False),
        ("vengeance-of-horus", "river", {}, {}, True),
        ("bow-before-ra", "snake", {"health": 2}, {"health": 8}, True),
        ("hoteps-peace", "ankh", {}, {"scarab": True}, False),
        ("hoteps-peace", "eye", {}, {"scarab": True}, False),
        ("hoteps-peace", "eye", {"scarab": True}, {}, True),
    ],
)
def test_the_die_of_fate_is_kept_for_what_the_curse_does(bot, curse, face, a, b, again):
    roll = f"smash smash smash smash 1 2 fate-{face}"
    assert (f"fate-{face}" in rerolled(bot, start("anubis", roll, a, b, curse=curse))) == again


@pytest.mark.parametrize(
    ("forecast", "face", "again"),
    [
        (None, "heart", False),
        (None, "smash", False),
        (kaiju.Forecast(barred=("health",)), "heart", True),
        (kaiju.Forecast(blank=("smash",)), "smash", True),
    ],
)
def test_faces_that_a_strangers_card_makes_useless_are_rerolled(bot, forecast, face, again):
    class Decree(kaiju.CardRule):
        def foresee(self, view, when):
            return forecast if when == "always" else None

    class Laws(kaiju.TableCards[None]):
        name, word = "laws", "law"
        card = kaiju.Card(name="Decree", kind="table", basis="adapted", behaviour="decree")
        catalogue = {"laws:decree": card}  # noqa: RUF012

    game = start(None, f"{face} " * 6, {"health": 3}, {"health": 6}, plugins=[Laws, Decree])
    assert (face in rerolled(bot, game)) == again


def test_smashes_are_kept_when_the_ankh_takes_a_rivals_shield(bot):
    rival = {"scarab": True, "health": 6}
    game = start("anubis", f"{SMASHES} fate-ankh", b=rival, curse="pharaonic-skin")
    assert rerolled(bot, game) == ()


def test_the_roll_that_the_ankh_restores_is_used(bot):
    game = start("anubis", "smash smash smash 1 2 3 fate-ankh", curse="buried-in-sand")
    view_at(game, "roll")
    game.apply("reroll 1")
    assert game.view(0).rolls_left == 0
    assert make_bot(bot).choose(game.view(0)).verb == "reroll"


@pytest.mark.parametrize(
    ("curse", "roll", "a", "b", "answer"),
    [
        ("raging-flood", "1 2 3 energy smash fate-ankh", {}, {"health": 2}, "smash"),
        ("raging-flood", "smash smash smash smash 1 fate-snake", {}, {}, "1"),
        (
            "pharaonic-skin",
            f"{BLANK} fate-snake",
            {"health": 4, "energy": 2},
            {"scarab": True},
            "energy energy",
        ),
        ("khepris-rebellion", f"{BLANK} fate-ankh", {"scarab": True}, {}, "b"),
        ("confused-senses", "3 3 3 1 1 2 fate-river", {}, {"scarab": True}, "3"),
        (
            "gaze-of-the-sphinx",
            f"{BLANK} fate-snake",
            {"energy": 3, "hand": ["defender-of-tokyo"]},
            {},
            "energy",
        ),
    ],
)
def test_a_curses_question_gets_a_sensible_answer(bot, curse, roll, a, b, answer):
    taken = kept_to_the_dice(bot, start("anubis", roll, a, b, curse=curse))
    assert any(action.startswith(f"use {curse} {answer}") for action in taken)


@pytest.mark.parametrize(
    ("form", "energy", "market", "turns"),
    [
        ("biped", 1, [], True),
        ("beast", 5, [], False),
        ("biped", 7, ["extra-head"], False),
        ("beast", 8, ["extra-head"], True),
    ],
)
def test_a_monster_is_a_beast_unless_it_has_something_to_buy(bot, form, energy, market, turns):
    game = start("transformation", BLANK, {"form": form, "energy": energy}, market=market)
    assert ("use transformation" in kept_to_the_dice(bot, game)) == turns


def test_a_beast_keeps_its_reroll_for_the_last_roll(bot):
    game = start("transformation", "smash smash smash smash 1 2", {"form": "beast"})
    view_at(game, "roll")
    for _ in range(2):
        assert make_bot(bot).choose(game.view(0)).verb == "reroll"
        game.apply("reroll 1" if "1" in game.view(0).dice else game.legal_actions()[1])
    assert make_bot(bot).choose(game.view(0)).startswith("use transformation ")


@pytest.mark.parametrize(
    ("monster", "card", "roll", "health", "plays"),
    [
        ("cyber-bunny", "stroke-of-genius", "energy energy energy energy 1 2", 10, True),
        ("cyber-bunny", "stroke-of-genius", BLANK, 10, False),
        ("kraken", "cult-worshippers", "heart heart 1 1 2 2", 5, True),
        ("kraken", "cult-worshippers", "heart heart 1 1 2 2", 10, False),
        ("kraken", "high-tide", "heart heart 1 1 2 2", 3, True),
        ("kraken", "high-tide", "heart heart 1 1 2 2", 8, False),
    ],
)
def test_an_evolution_waits_until_it_would_do_something(bot, monster, card, roll, health, plays):
    game = start(None, roll, {"hand": [card], "health": health, "stars": 14}, monster=monster)
    assert (f"play {card}" in kept_to_the_dice(bot, game)) == plays


@pytest.mark.parametrize(("face", "again"), [("luck-good", False), ("luck-bad", True)])
def test_a_strangers_die_is_kept_for_its_worth(bot, face, again):
    class Luck(kotx.Plugin):
        name = "luck"
        new_dice = (kaiju.Die("luck", "a coin", ("luck-good", "luck-bad"), worth={"luck-good": 2}),)

        @kotx.hook
        def extra_dice(self, table, seat, dice):
            return (*dice, "luck")

    assert (face in rerolled(bot, start(None, f"{BLANK} {face}", plugins=[Luck]))) == again


def test_hints_and_reasons_count_an_extra_die(bot):
    view = view_at(start("berserk", f"{SMASHES} berserk-double-smash", {"berserk": True}), "roll")
    assert hint(view).attacks == 8
    assert explain(view).action == make_bot(bot).choose(view) == "stop"


@pytest.mark.slow
def test_games_with_every_expansion_finish(bot):
    monsters, expansions = (
        ["kraken", "cyber-bunny", "king-kong"],
        ["anubis", "berserk", "transformation"],
    )
    summary = kotx.simulate("tokyo", monsters, bot, games=4, expansions=expansions)
    assert (summary.games, summary.truncated) == (4, 0)
