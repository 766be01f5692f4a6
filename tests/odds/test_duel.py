"""The plain duel's exact chances, checked against the engine and an independent solver."""

import random
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from playing import NOTHING, random_actions, seeds

import kotx
from kotx import odds
from kotx.cli import main
from kotx.odds import Duelist, duel_table

PLAIN = {"cards": False, "evolutions": False}
SAMPLES = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 16))]


def duel(a, b, tower=True, **options):
    position = {"active": 0, "seats": [a, b]}
    return kotx.new_game("tokyo", [None, None], position=position, tower=tower, **PLAIN, **options)


@pytest.mark.parametrize(("tower", "percent"), [(False, 54.3406), (True, 54.7390)])
def test_the_first_players_chance_is_what_an_independent_solver_found(tower, percent):
    assert round(100 * odds.solve_duel(Duelist(), Duelist(), tower=tower).value(), 4) == percent
    game = kotx.new_game("tokyo", [None, None], tower=tower, first=1, stepwise=True, **PLAIN)
    assert round(100 * odds.win_chance(game, 1), 4) == percent


def any_duel(rng, tower):
    seats = [{"health": rng.randint(1, 10), "stars": rng.randint(0, 19)} for _ in "ab"]
    for keys in rng.choice([seats[:1], seats[:1], seats[1:], seats[1:], []]):
        keys["place"] = "city"
    for level in ("bottom", "middle") if tower else ():
        rng.choice([*seats, {}]).setdefault("levels", []).append(level)
    return duel(*seats, tower, chance="manual")


@pytest.mark.parametrize("tower", [False, True])
@pytest.mark.parametrize("seed", SAMPLES)
def test_the_engine_takes_every_final_hand_to_where_the_solution_says(seed, tower):
    game = any_duel(random.Random(seed), tower)
    payoffs = []
    for hand in odds.hands():
        played = game.clone()
        played.apply(f"roll {' '.join(hand)}")
        promised = odds.move_chances(played)["stop"]
        played.apply("stop")
        payoffs.append(odds.win_chance(played, 0))
        assert payoffs[-1] == pytest.approx(promised, abs=1e-6), hand
    assert odds.expectation(payoffs) == pytest.approx(odds.win_chance(game, 0), abs=1e-6)


@given(seeds)
def test_the_two_chances_add_up_and_the_best_move_keeps_its_chance(seed):
    game = kotx.new_game("tokyo", [None, None], seed=seed, stepwise=seed % 2 == 0, **PLAIN)
    for action in random_actions(game, seed, most=seed % 30):
        game.apply(action)
    chances = [odds.win_chance(game, seat) for seat in (0, 1)]
    assert sum(chances) == pytest.approx(1)
    if not game.over:
        best = odds.move_chances(game)[odds.best_move(game)]
        assert best == pytest.approx(chances[game.decider])


def test_a_roller_that_would_lose_by_stopping_rerolls():
    a, b = {"health": 4, "stars": 19}, {"health": 2, "stars": 19, "place": "city"}
    game = duel(a, b, dice=["1 2 3 3 energy smash"])
    chances = odds.move_chances(game)
    assert (chances["stop"], round(max(chances.values()), 2)) == (0, 0.92)
    assert odds.best_move(game) == "reroll 1 2 energy"


def test_a_reroll_in_the_air_is_worth_what_it_promised():
    game = duel({"stars": 9}, {"health": 3, "place": "city"}, chance="manual")
    game.apply("roll 1 2 3 3 smash smash")
    promised = odds.move_chances(game)["reroll 1 2"]
    game.apply("reroll 1 2")
    assert odds.win_chance(game, 0) == pytest.approx(promised)


def test_yielding_loses_to_a_rival_with_19_stars():
    game = duel({"stars": 19}, {"place": "city"}, dice=["1 1 2 2 3 smash"])
    game.apply("stop")
    chances = odds.yield_chances(Duelist(health=9, inside=True), Duelist(stars=19))
    assert chances["yield"] == 0 < chances["stay"]
    assert odds.move_chances(game) == pytest.approx(chances, abs=1e-6)
    assert odds.best_move(game) == "stay"


def test_only_a_certain_win_has_a_chance_of_one():
    def chance(roller, rival):
        return odds.solve_duel(Duelist(**roller), Duelist(**rival)).value()

    assert chance({"stars": 18, "inside": True}, {}) == 1  # six smashes cannot move it
    assert chance({"stars": 19}, {}) == 1
    assert 0.999 < chance({"stars": 19}, {"health": 1, "inside": True}) < 1


def test_the_dice_to_come_make_no_difference():
    games = [duel({}, {"place": "city"}, stepwise=True, dice=[d]) for d in (NOTHING, "smash " * 6)]
    assert odds.win_chance(games[0], 0) == odds.win_chance(games[1], 0)


def test_the_last_two_of_a_larger_game_are_a_duel():
    seats = [{"levels": ["middle"]}, {"eliminated": True}, {"place": "city"}]
    game = kotx.new_game("tokyo", [None] * 3, position={"seats": seats}, chance="manual", **PLAIN)
    chance = odds.solve_duel(Duelist(levels=["middle"]), Duelist(inside=True)).value()
    assert [odds.win_chance(game, seat) for seat in range(3)] == [chance, 0, 1 - chance]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "new-york"}, "this is King of New York"),
        ({"cards": True}, "has .*cards"),
        ({"evolutions": True}, "has .*evolutions"),
        ({"beauty": 0}, "has .*beauty"),
        ({"expansions": ["berserk"]}, "has .*berserk"),
        ({"plugins": [type("Mine", (kotx.Plugin,), {"name": "mine"})]}, "has mine"),
        ({"two_player_variant": True}, "two-player variant"),
        ({"tower_face": "smash"}, "another tower"),
        ({"players": [None] * 3}, "3 monsters left"),
        ({"position": {"seats": [{}, {"skips": 1}]}}, "a turn to miss"),
        ({"chance": "manual"}, "the throw for the first turn"),
    ],
)
def test_any_other_game_is_refused(options, cause):
    game = kotx.new_game(**{"game": "tokyo", "players": ["king-kong", None], **PLAIN, **options})
    with pytest.raises(kotx.BadInput, match=cause):
        odds.win_chance(game, 0)


@pytest.mark.parametrize(
    ("roller", "rival", "cause"),
    [
        ({"health": 0}, {}, "health"),
        ({"levels": ["top"]}, {}, "unknown level"),
        ({}, {"stars": 20}, "has won"),
        ({"inside": True}, {"inside": True}, "only one"),
        ({"levels": ["bottom"]}, {"levels": ["bottom"]}, "only one"),
    ],
)
def test_an_impossible_duel_is_refused(roller, rival, cause):
    with pytest.raises(kotx.BadInput, match=cause):
        odds.solve_duel(Duelist(**roller), Duelist(**rival))


def run(capsys, line, *more):
    with pytest.raises(SystemExit):
        main(["odds", *line.split(), *more])
    return "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("duel --no-tower", "54.3406%"),
        ("duel --stars 18 0 --inside YOU", "is 100%"),
        ("duel --stars 19 0 --health 10 1 --inside rival", "is 99.99"),
        ("duel --stars 19 19 --inside rival --roll 1,2,3,3,energy,smash --rolls 0", "is 0%"),
        ("duel --stars 0 19 --health 9 10 --wounded", "stay"),
        ("duel --health 11 3", "--health: "),
        ("duel --dice 7", "--dice: a duel has six"),
        ("--stars 3 4", "--stars: this is for `kotx odds duel`"),
    ],
)
def test_the_command_gives_a_duels_chances(capsys, line, says):
    assert says in " ".join(run(capsys, line).split())


def test_the_command_reads_a_save(capsys, tmp_path):
    game = duel({"stars": 19}, {"place": "city"}, dice=["1 1 2 2 3 smash"])
    game.apply("stop")
    kotx.save(game, path := tmp_path / "duel.json")
    assert run(capsys, "duel --save", str(path)).split()[-2:] == ["yield", "0%"]


@pytest.mark.slow
def test_the_script_makes_the_table_that_ships():
    script = runpy.run_path(str(Path(__file__).parents[2] / "training" / "duel.py"))
    assert np.array_equal(script["rounded"](script["solve"](tower=False)), duel_table.load(False))


def test_only_a_duels_odds_load_numpy():
    code = "import sys, kotx.cli, kotx.embed, kotx.odds, kotx.server; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
