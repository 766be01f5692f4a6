"""Taking back decisions of a recorded game."""

import pytest
from hypothesis import given
from playing import play, random_actions, seeds, setups

import kotx


def recorded(**options):
    return kotx.new_game("tokyo", ["king-kong", "rob"], seed=1, first=0, record=True, **options)


@given(setups(record=True), seeds)
def test_each_undo_gives_the_game_as_it_was_at_the_decision_before(setup, seed):
    game, saves = kotx.new_game(**setup), []
    for action in random_actions(game, seed, most=15):
        saves += [] if game.chance else [kotx.dumps(game)]
        game.apply(action)
    for save in reversed(saves):
        game.undo()
        assert kotx.dumps(game) == save
    with pytest.raises(kotx.IllegalAction, match="no decision to take back"):
        game.undo()


def test_a_seat_goes_back_past_the_decisions_of_others():
    game = recorded()
    before, keep = kotx.dumps(game), game.legal_actions()[0]
    game.apply(keep)
    assert game.decider == 1
    game.apply(game.legal_actions()[0])
    game.undo(0)
    assert kotx.dumps(game) == before


def test_the_same_choice_again_meets_the_same_luck_and_is_recorded_once():
    game = recorded(evolutions=False)
    reroll = game.legal_actions()[-1]
    events, moves = game.apply(reroll), game.record.moves.copy()
    game.undo()
    assert (game.apply(reroll), game.record.moves) == (events, moves)


def test_a_save_keeps_the_record_so_even_the_end_can_be_undone_after_loading():
    game = recorded()
    play(game)
    loaded = kotx.loads(kotx.dumps(game))
    assert loaded.record.moves == game.record.moves
    loaded.undo()
    assert not loaded.over
    assert kotx.loads(kotx.dumps(game.clone())).record is None


def test_it_needs_a_record_and_a_real_seat():
    with pytest.raises(kotx.KotxError, match="record=True"):
        kotx.new_game("tokyo", ["king-kong", "rob"]).undo()
    with pytest.raises(kotx.BadInput, match="seats are numbered 0 to 1, not 2"):
        recorded().undo(2)
