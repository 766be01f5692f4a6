"""A copy of a game, however it is made, is that game."""

import copy
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from playing import GAMES, NOTHING, duel, play, random_actions, seeds, setups, views

import kotx

COPIES = {
    "saved": lambda game: kotx.loads(kotx.dumps(game)),
    "cloned": kotx.Game.clone,
    "deep-copied": copy.deepcopy,
    "pickled": lambda game: pickle.loads(pickle.dumps(game)),
}


@pytest.mark.slow
@pytest.mark.parametrize("copied", COPIES.values(), ids=COPIES)
@settings(max_examples=36)
@given(setup=setups(), seed=seeds)
def test_a_game_copied_after_every_decision_keeps_step_with_its_twin(copied, setup, seed):
    twin, game = kotx.new_game(**setup), kotx.new_game(**setup)
    for action in random_actions(twin, seed):
        assert game.apply(action) == twin.apply(action)
        game = copied(game)
        assert (game.decider, game.chance) == (twin.decider, twin.chance)
        assert views(game) == views(twin)
    assert kotx.dumps(game) == kotx.dumps(twin)


@settings(max_examples=24)
@given(setups(record=True), seeds)
def test_playing_on_a_clone_never_touches_the_original(setup, seed):
    game, twin = kotx.new_game(**setup), kotx.new_game(**setup)
    for number, action in enumerate(random_actions(twin, seed)):
        play(game.clone(), number, most=6)
        assert game.events == twin.events
        assert game.apply(action) == twin.apply(action)
    assert kotx.dumps(game) == kotx.dumps(twin)
    assert game.record == twin.record


def test_a_clone_has_the_same_luck_unless_it_is_given_a_seed():
    game = duel()
    assert play(game.clone()) == play(game.clone())
    assert play(game.clone(5)) == play(game.clone(5))
    assert play(game.clone(5)) != play(game.clone(6))
    assert play(game.clone(5)) != play(game)


def test_a_clone_may_hand_chance_to_its_caller_and_take_it_back():
    game = kotx.new_game("tokyo", [None, None], seed=1, cards=False)
    manual = game.clone(chance="manual")
    manual.apply(reroll := game.legal_actions()[-1])
    assert manual.chance.count == 6
    game.apply(reroll)
    assert manual.clone(chance="seeded").view(0) == game.view(0)
    assert manual.chance


def test_a_clone_may_pause_before_each_turn():
    game = kotx.new_game("tokyo", [None, None], dice=["1 1 2 2 3 3"], first=0, cards=False)
    stepwise = game.clone(stepwise=True)
    for each in (game, stepwise):
        each.apply("stop")
    assert (game.turn, stepwise.legal_actions()) == (2, ("begin",))
    with pytest.raises(kotx.BadInput, match="chance: unknown value"):
        game.clone(chance="yes")


def test_the_same_seed_gives_the_same_game_in_another_process():
    script = """
import itertools, random, sys, kotx
for name, seed in itertools.product(sys.argv[1:], range(10)):
    monsters = ["king-kong", "rob", "king-kong", "kong", "mantis"]
    game = kotx.new_game(name, ["ann", "bob", "cy"] if name == "race" else monsters, seed=seed)
    rng = random.Random(seed)
    while not game.over:
        if game.turn == 9:
            game = game.clone(seed, seen_by=game.decider)
        print(*game.apply(rng.choice(game.legal_actions())))
    print(kotx.dumps(game))
"""
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script, *GAMES],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            cwd=Path(__file__).parent,
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    )
    assert first.count("kotx-save") == 10 * len(GAMES)
    assert first == second


def assert_replays(game, seed, decisions):
    events = game.events + play(game, seed, decisions)
    copies = [kotx.replay(game.record), kotx.loads(kotx.dumps(game.record))]
    for again in copies:
        assert again.events == events
        assert kotx.dumps(again) == kotx.dumps(game)
    copies.append(COPIES["pickled"](game))
    rest = play(game, seed)
    for again in copies:
        assert play(again, seed) == rest
        assert kotx.dumps(again.record) == kotx.dumps(game.record)


@pytest.mark.slow
@settings(max_examples=60)
@given(setups(record=True), seeds, st.sampled_from([0, 3, 20, 5000]))
def test_a_record_replays_exactly_and_goes_on_with_the_same_luck(setup, seed, decisions):
    assert_replays(kotx.new_game(**setup), seed, decisions)


@pytest.mark.parametrize("chance", ["seeded", "manual"])
@pytest.mark.parametrize("turns", [0, 1, 4])
def test_a_record_keeps_the_supplied_dice_that_are_still_to_come(chance, turns):
    dice = [NOTHING, "heart heart heart 1 2 3", NOTHING]
    game = duel(dice=dice, chance=chance, active=1, record=True)
    for _ in range(turns):
        game.apply(game.legal_actions()[0])
    again = kotx.loads(kotx.dumps(game.record))
    assert kotx.dumps(again) == kotx.dumps(game)
    for _ in range(8):
        action = game.legal_actions()[0]
        assert again.apply(action) == game.apply(action)


def test_a_record_keeps_a_position_whose_seats_are_numbered():
    assert_replays(duel(position={"seats": {1: {"stars": 7}}}, record=True), 0, 10)


def test_a_record_is_not_changed_by_editing_the_position_afterwards():
    kong = {"hand": ["jet-club"]}
    game = duel(kong, record=True)
    kong["hand"].clear()
    assert_replays(game, 0, 10)


@given(setups(stepwise=True, chance="seeded"), seeds)
def test_a_stepwise_game_only_asks_more_than_an_ordinary_one(setup, seed):
    assume(setup["game"] != "new-york")  # there it also asks for an order that cannot matter
    stepwise, game = kotx.new_game(**setup), kotx.new_game(**setup | {"stepwise": False})
    for action in random_actions(game, seed, most=150):
        while stepwise.legal_actions() != game.legal_actions():
            (only,) = stepwise.legal_actions()
            stepwise.apply(only)
        assert (stepwise.position(), stepwise.turn) == (game.position(), game.turn)
        game.apply(action)
        stepwise.apply(action)
