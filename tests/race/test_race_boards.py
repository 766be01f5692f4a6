"""Race boards: the bundled one's balance, what loading refuses, and that the rest can be won."""

import re
import runpy
import tomllib
from collections import Counter
from pathlib import Path
from statistics import mean, median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import play, random_actions, seeds
from race_boards import sound_boards

import kotx
from kotx.race import bundled_board

ROOT = Path(__file__).parents[2]
BUNDLED = (ROOT / "kotx" / "data" / "race_board.toml").read_text("utf-8")
NAMES = ["ann", "bob", "cy", "dee"]
BACK, STAY = {"name": "Back", "go_to": "start"}, {"name": "Stay"}


def board(spaces="......", outers=(1, 2), inners=(1, 1), footprints=4, kong=(), **keys):
    """One path, named a."""
    return {
        "spinner": [{"outer": o, "inner": i} for o, i in zip(outers, inners, strict=True)],
        "paths": [path("a", spaces)],
        "red_cross": ["a-1"],
        "kong": {"footprints": footprints, **dict(kong)},
        **keys,
    }


def path(name, spaces="..", **ends):
    return {"name": name, "spaces": spaces, **ends}


def setbacks(count):
    return [{"name": f"Back {n}", "move": -n} for n in range(1, count + 1)]


def race(board, **options):
    return kotx.new_game("race", NAMES[:2], board=board, seed=1, **options)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else repr(value)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.toml"


def refusal(file, board):
    """The message for this board as a file. Each of its lines must name the file."""
    file.write_text("\n".join(f"{key} = {toml(value)}" for key, value in board.items()))
    with pytest.raises(kotx.BadInput) as caught:
        race(file)
    assert all(line.startswith(f"{file}: ") for line in str(caught.value).splitlines())
    return str(caught.value)


# The bundled board.


def test_the_bundled_board_has_all_that_the_rulebook_speaks_of():
    plan = bundled_board().plan
    assert plan.basis == "adapted"
    assert 1 in {sector.outer for sector in plan.spinner}
    assert len(plan.cards) >= 16
    assert all(card.text for card in plan.cards)
    assert {card.go_to for card in plan.cards} & {*plan.paths[0].ids}
    assert plan.kong.crossings
    assert {"trail-19", "washington-square-1"} <= {*plan.kong.arrows.values()}


def test_the_shorter_a_bundled_path_the_more_dangerous():
    short, middle, long = sorted((p.spaces for p in bundled_board().plan.paths), key=len)
    for danger in ("face", "footprint"):
        assert short.count(danger) > middle.count(danger) > long.count(danger)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_bundled_board_is_balanced(players):
    simulate = runpy.run_path(str(ROOT / "benchmarks" / "race_balance.py"))["simulate"]
    results = simulate(players, games=250)
    for games in results.values():
        assert 0.7 < players * mean(game.won for game in games) < 1.3
    games = [game for of_path in results.values() for game in of_path]
    assert 15 <= median(game.rounds for game in games) <= 30
    assert mean(abs(game.kong - game.leader) <= 5 for game in games) > 0.6


# Deadlocks, each beside the nearest board that is sound.

LOOP = {"name": "loop", "footprints": 2, "joins": "loop-1"}
INTO_LOOP = {"trail-2": "loop-1"}
ONE_AT_A_TIME = {"outers": (0, 1)}
DEADLOCKS = {
    "closer than the smallest outer number": (
        board(outers=(2, 3)),
        r"a-6: no spins of the outer numbers \[2, 3\]",
        board(outers=(2, 1)),
    ),
    "parity forbids an exact finish": (
        board("....", outers=(2, 4), red_cross=["a-2"]),
        "a-4: .* exact finish",
        board(".....", outers=(2, 4)),
    ),
    "parity is wrong only from the Red Cross": (
        board("...P.", outers=(2, 4), red_cross=["a-2"]),
        "a-5: .* exact finish",
        board("...P.", outers=(2, 4)),
    ),
    "parity is wrong only after a card": (
        board(".F...", outers=(2, 4), cards=[STAY, {"name": "On", "move": 1}]),
        "a-5: .* exact finish",
        board(".F...", outers=(2, 4), cards=[STAY, {"name": "On", "move": 2}]),
    ),
    "every inner number is zero": (
        board(inners=(0, 0)),
        "spinner: every sector's inner number is 0",
        board(inners=(0, 1)),
    ),
    "Kong's detour is a dead end": (
        board(kong={"arrows": INTO_LOOP, "detours": [LOOP]}),
        r"kong: from loop-\d",
        board(kong={"arrows": INTO_LOOP | {"loop-2": "trail-3"}, "detours": [LOOP]}),
    ),
    "Kong cannot step over an arrow that points back": (
        board(kong={"arrows": {"trail-3": "trail-1"}}),
        "kong: from trail-3",
        board(kong={"arrows": {"trail-3": "trail-1"}}, inners=(1, 2)),
    ),
    "every spin from Start hits a footprint": (
        board("PP....", red_cross=["a-1"]),
        "(start|red-cross): .* footprints",
        board("PP....", red_cross=["a-3"]),
    ),
    "every spin from the Red Cross hits a footprint": (
        board(paths=[path("a", ".P.."), path("b", "PP.")], red_cross=["b-1"]),
        "red-cross: .* footprints",
        board(paths=[path("a", ".P.."), path("b", "PP.")], red_cross=["b-2"]),
    ),
    "a run of footprints cannot be jumped": (
        board("..PP.."),
        "a-2: .* footprints",
        board("..PP..", outers=(1, 3)),
    ),
    "an unavoidable Face always sends a marker back": (
        board("..F..", **ONE_AT_A_TIME, cards=[BACK, *setbacks(15)]),
        "a-3: this Face cannot be passed",
        board("..F..", **ONE_AT_A_TIME, cards=[STAY, *setbacks(15)]),
    ),
    "a Face that always sends a marker back is unavoidable": (
        board("..FF..", cards=[BACK]),
        "a-4: this Face cannot be passed",
        board("..F...", cards=[BACK]),
    ),
    "the deck keeps in step with two Faces": (
        board(".F.F.", **ONE_AT_A_TIME, cards=[STAY, BACK]),
        "a-4: this Face cannot be passed",
        board(".F.F.", **ONE_AT_A_TIME, cards=[STAY | {"copies": 2}, BACK]),
    ),
    "only some orders of the deck keep in step": (
        board(".F.F.", **ONE_AT_A_TIME, cards=[STAY | {"copies": 2}, BACK | {"copies": 2}]),
        "a-4: this Face cannot be passed",
        board(".F.F.", **ONE_AT_A_TIME, cards=[STAY | {"copies": 3}, BACK | {"copies": 2}]),
    ),
    "the opening tie never breaks": (
        board(outers=(1, 1), inners=(1, 2)),
        "spinner: every sector's outer number is 1",
        board(outers=(1, 0), inners=(1, 2)),
    ),
    "Faces but no cards": (board("..F."), "cards: a-3 is a Face", board("..F.", cards=[STAY])),
}


@pytest.mark.parametrize(("bad", "message", "sound"), DEADLOCKS.values(), ids=DEADLOCKS)
def test_a_deadlock_is_refused_and_its_sound_neighbour_is_won(file, bad, message, sound):
    assert re.search(message, refusal(file, bad))
    game = race(sound)
    play(game)
    assert game.winners


RULED_OUT = {
    "cards that bounce between Faces": board(
        ".F.F.", cards=[{"name": "Up", "go_to": "a-4"}, {"name": "Down", "go_to": "a-2"}]
    ),
    "everyone waits for a distant Kong": board(".", footprints=60),
    "every approach ends where Kong can strike": board("..", outers=(1, 4), inners=(1, 2)),
}


@pytest.mark.parametrize("sound", RULED_OUT.values(), ids=RULED_OUT)
def test_what_the_rulings_rule_out_is_no_deadlock(sound):
    game = race(sound)
    play(game)
    assert game.winners


# Other bad boards.

DETOUR = {"name": "park", "footprints": 2, "joins": "trail-3"}
CARD = {"name": "Taxi"}
FAULTS = [
    (board(red_cross=["aa-6"]), "red_cross: unknown space 'aa-6'; did you mean 'a-6'"),
    (board(paths=[path("a", joins="bilding")]), "['a'].joins: unknown space 'bilding'; did you"),
    (board(paths=[path("a", leaves="strat")]), "['a'].leaves: unknown space 'strat'; did you"),
    (board(cards=[CARD | {"go_to": "hospitl"}]), "['Taxi'].go_to: unknown space 'hospitl'; did"),
    (board(cards=[CARD | {"go_to": "building"}]), "['Taxi'].go_to: unknown space 'building'"),
    (board(kong={"arrows": {"trial-2": "trail-4"}}), "'trial-2'; did you mean 'trail-2'"),
    (board(kong={"arrows": {"trail-2": "a-1"}}), "arrows.trail-2: unknown footprint 'a-1'"),
    (board(kong={"crossings": {"trail-2": "a-9"}}), "crossings.trail-2: unknown space 'a-9'"),
    (board(kong={"crossings": {"trail-2": "a-1"}}), "a-1 must be a footprint"),
    (board(kong={"detours": [DETOUR | {"joins": "tunel"}]}), "did you mean 'tunnel'"),
    (board(kong={"detours": [DETOUR | {"name": "Trail"}]}), "detours: two have the same name"),
    (board(paths=[path("a"), path("A")]), "paths: two have the same name"),
    (board(cards=[CARD, {"name": "taxi"}]), "cards: two have the same name"),
    (board(cards=[CARD | {"move": 1, "go_to": "a-1"}]), "give move or go_to, not both"),
    (board(crads=[]), "unknown key 'crads'; did you mean 'cards'"),
    ({"name": "Empty"}, "the key 'spinner' is missing"),
    (board(version=2), "newer version"),
    (board(Version=2), "newer version"),
    (board(spinner="1 2"), "spinner: expected a list"),
    (board(outers=(1, "2")), "spinner[#2].outer: expected a whole number"),
    (board(inners=(1.5, 1)), "spinner[#1].inner: expected a whole number"),
    (board(red_cross="a-1"), "red_cross: expected a list"),
    (board(7), "['a'].spaces: expected text"),
    (board("..X"), "space 3 is 'X'"),
    (board(cards=[CARD | {"lose_turn": "yes"}]), "lose_turn: expected true or false"),
    (board(paths=[path("a", joins="a-1")]), "leads back to itself"),
    (board(paths=[path("a"), path("b", leaves="a-2", joins="a-1")]), "leads back to itself"),
    (board(paths=[path("a", leaves="a-2")]), "no path leaves from start"),
    (board(""), "a path has 1 to 500 spaces, not 0"),
    (board("." * 100_000), "a path has 1 to 500 spaces, not 100000"),
    (board(paths=[path("a", "." * 500), path("b", ".")]), "1 to 500 spaces, not 501"),
    (board(paths=[path(f"p{n}") for n in range(21)]), "1 to 20 paths, not 21"),
    (board(footprints=10**12), "footprints: expected a whole number from 1 to 500"),
    (board(footprints=499, kong={"detours": [DETOUR]}), "1 to 500 footprints, not 501"),
    (board(outers=(1, 21)), "from 0 to 20, not 21"),
    (board(outers=(1, -1)), "from 0 to 20, not -1"),
    (board(outers=[1], inners=[1]), "2 to 100 sectors, not 1"),
    (board(outers=[1, 2] * 51, inners=[1] * 102), "2 to 100 sectors, not 102"),
    (board(cards=[card | {"copies": 17} for card in setbacks(6)]), "0 to 100 cards, not 102"),
    (board(red_cross=[]), "1 to 20 exits, not 0"),
    (
        board(".F.F.", **ONE_AT_A_TIME, cards=[STAY | {"copies": 20}, *setbacks(15)]),
        "the deck has too many orders to try; let a spin pass this Face",
    ),
]


@pytest.mark.parametrize(("bad", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_bad_board_is_refused_with_its_file_and_cause(file, bad, message):
    assert message in refusal(file, bad)


def test_a_flood_of_unknown_names_is_cut_short(file):
    arrows = {f"trial-{n}": "building" for n in range(2000)}
    assert len(refusal(file, board(kong={"arrows": arrows})).splitlines()) == 20


def test_a_file_that_is_absent_or_no_toml_is_named(file):
    with pytest.raises(kotx.BadInput, match=r"mine\.toml: cannot be read"):
        race(file)
    file.write_text("spinner = [")
    with pytest.raises(kotx.BadInput, match=r"mine\.toml: not valid TOML"):
        race(file)


def test_a_board_at_the_limits_is_checked_and_won():
    cards = [{"name": f"Card {n}", "move": n % 9 - 4} for n in range(100)]
    game = race(board(".F.F." * 100, [*range(1, 21)] * 5, [20] * 100, 500, cards=cards))
    play(game)
    assert game.winners


# A user's file.


def shouted(text):
    """Keys, ids and symbols in the other letter case."""
    text = re.sub(r"^\w+ =|\b(outer|inner|move|go_to) =|[a-z-]+-\d+", lambda m: m[0].upper(), text)
    return re.sub(r"^[.FP ]+$", lambda m: m[0].lower(), text, flags=re.M)


@pytest.mark.parametrize(
    "text",
    ["\ufeff" + BUNDLED, BUNDLED.replace("\n", " \r\n"), shouted(BUNDLED)],
    ids=["BOM", "CRLF and stray spaces", "letter case"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(file, text):
    assert text != BUNDLED
    file.write_bytes(text.encode())
    assert race(file).rules.board.plan == bundled_board().plan


def test_a_board_travels_in_saves_and_records(file):
    file.write_text(BUNDLED.replace("Broadway", "Bowery").replace("broadway", "bowery"), "utf-8")
    game = race(file, record=True)
    file.unlink()
    play(game, most=30)
    copies = [kotx.loads(kotx.dumps(game)), kotx.loads(kotx.dumps(game.record))]
    story = play(game)
    for copy in copies:
        assert "bowery-1" in copy.rules.board.kinds
        assert play(copy) == story


def test_the_board_in_the_manual_is_won():
    page = (ROOT / "docs" / "reference" / "race.md").read_text("utf-8")
    game = race(tomllib.loads(re.search(r"```toml\n(.*?)```", page, re.S)[1]))
    play(game)
    assert game.winners


# Generated boards.


@settings(max_examples=100)
@given(sound_boards(), st.integers(2, 4), seeds)
def test_an_accepted_board_is_won_after_kong_arrives_with_the_deck_whole(sound, players, seed):
    deck = Counter({card["name"].replace(" ", "-"): card["copies"] for card in sound["cards"]})
    game = kotx.new_game("race", NAMES[:players], board=sound, seed=seed)
    for action in random_actions(game, seed, most=200_000):
        kong = game.table.kong
        game.apply(action)
        assert Counter(game.table.deck.cards) == deck
    (winner,) = game.winners
    assert kong == game.table.markers[winner] == "building"


def test_a_position_from_which_nobody_can_finish_is_refused():
    board = {
        "spinner": [{"outer": 2, "inner": 2}, {"outer": 4, "inner": 2}],
        "paths": [{"name": "a", "spaces": "....."}],
        "red_cross": ["a-1"],
        "kong": {"footprints": 1},
    }
    with pytest.raises(kotx.BadInput, match="position: a-5: no spins"):
        kotx.new_game("race", ["ann", "bob"], board=board, position={"seats": [{"space": "a-5"}]})
