"""With `skip_passes`, nobody is asked where they can only pass (R-14)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import MONSTER_GAMES, NOTHING, duel, random_actions, seeds, setups

import kotx


def only_pass(game):
    return not game.chance and [*game.legal_actions()] == ["pass"]


@settings(max_examples=15)
@given(st.sampled_from(MONSTER_GAMES).flatmap(lambda game: setups(game=game)), seeds)
def test_it_is_the_same_game_without_the_forced_passes(setup, seed):
    asking, skipping = kotx.new_game(**setup), kotx.new_game(**setup, skip_passes=True)

    def pass_on():
        events = []
        while only_pass(asking):
            events += asking.apply("pass")
        return events

    pass_on()
    for action in random_actions(skipping, seed, most=40):
        assert not only_pass(skipping)
        assert skipping.apply(action) == asking.apply(action) + pass_on()
        assert skipping.decider == asking.decider
    assert skipping.position() == asking.position()


@pytest.mark.parametrize("record", [False, True])
def test_it_travels_in_saves_and_records(record):
    kiko = {"hand": ["son-of-kong-kiko"]}
    assert only_pass(duel(kiko, dice=[NOTHING]))
    game = kotx.loads(kotx.dumps(duel(kiko, dice=[NOTHING], skip_passes=True, record=record)))
    game.apply("stop")
    assert not only_pass(game)


def test_a_seat_that_is_dealt_a_hand_anew_is_still_asked():
    game = duel({"hand": ["islander-sacrifice"]}, skip_passes=True)
    twins = [game.clone(seed, seen_by=1) for seed in range(20)]
    assert {(twin.decider, twin.view(0).moment) for twin in twins} == {(0, "before-roll")}
    assert any(only_pass(kotx.loads(kotx.dumps(twin))) for twin in twins)


def test_the_race_has_no_passes_to_skip():
    with pytest.raises(kotx.BadInput, match="skip_passes: the race has no such option"):
        kotx.new_game("race", ["Ann", "Bob"], skip_passes=True)
