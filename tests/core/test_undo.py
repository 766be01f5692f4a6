"""Taking back decisions of a recorded game."""

import pickle

import pytest
from hypothesis import given, settings
from playing import NOTHING, duel, play, random_actions, seeds, setups

import kotx
from kotx.core.record import MAX_CHECKPOINTS, Checkpoints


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


COPIES = {
    "itself": lambda game: game,
    "its save": lambda game: kotx.loads(kotx.dumps(game)),
    "its record": lambda game: kotx.loads(kotx.dumps(game.record)),
    "its pickle": lambda game: pickle.loads(pickle.dumps(game)),
}


@pytest.mark.parametrize("copied", COPIES.values(), ids=COPIES)
def test_a_long_game_goes_back_to_its_start_with_its_secrets_luck_and_record(copied):
    game, saves = recorded(stepwise=True, dice=[NOTHING]), []
    for action in random_actions(game, most=MAX_CHECKPOINTS + 10):
        saves.append(kotx.dumps(game))
        game.apply(action)
    assert len(saves) > MAX_CHECKPOINTS
    game = copied(game)
    for save in reversed(saves):
        game.undo()
        assert kotx.dumps(game) == save
        assert kotx.dumps(game.record.end) == kotx.dumps(game.clone())


@pytest.mark.slow
@pytest.mark.parametrize("copied", COPIES.values(), ids=COPIES)
@settings(max_examples=6)
@given(setup=setups(record=True), seed=seeds)
def test_moves_and_undos_may_come_in_any_order(copied, setup, seed):
    game, saves = kotx.new_game(**setup), []
    for moves, undos in ((100, 30), (10, 60), (90, 200)):
        for action in random_actions(game, seed + moves, most=moves):
            saves += [] if game.chance else [kotx.dumps(game)]
            game.apply(action)
        game = copied(game)
        for _ in range(min(undos, len(saves))):
            game.undo()
            assert kotx.dumps(game) == saves.pop()


def test_dice_that_the_seed_did_not_give_come_back_as_they_were_thrown():
    by_hand = recorded(chance="manual", evolutions=False, cards=False)
    play(by_hand, most=2 * MAX_CHECKPOINTS)
    moves = by_hand.record.moves
    game = kotx.loads(kotx.dumps(kotx.Record(by_hand.record.setup, recorded().record.start, moves)))
    while sum(": " in move for move in by_hand.record.moves) > 1:
        by_hand.undo()
        game.undo()
        assert (game.position(), game.record.moves) == (by_hand.position(), by_hand.record.moves)


def test_checkpoints_are_few_and_each_is_near_the_next_for_its_age():
    checkpoints, last = Checkpoints(), 20_000
    for moves in range(last + 1):
        checkpoints.add((moves, 0, None))
        assert len(checkpoints.marks) <= MAX_CHECKPOINTS
    for back in (1, 10, 100, 1000, last):
        assert last - back - checkpoints.up_to(last - back).marks[-1][0] <= back / 2


def test_a_record_taken_before_an_undo_stays_as_it_was():
    game = recorded()
    play(game, most=10)
    record, text = game.record, kotx.dumps(game.record)
    game.undo()
    play(game, seed=1, most=10)
    assert kotx.dumps(record) == text


def test_a_pickled_game_keeps_its_events_and_goes_on_alike():
    game = recorded()
    play(game, most=20)
    twin = COPIES["its pickle"](game)
    assert (twin.story, twin.record, twin.record.departure) == (game.story, game.record, None)
    assert play(twin) == play(game)
    assert kotx.dumps(twin) == kotx.dumps(game)


def test_a_seat_goes_back_past_the_decisions_of_others():
    game = recorded()
    before, keep = kotx.dumps(game), game.legal_actions()[0]
    game.apply(keep)
    assert game.decider == 1
    game.apply(game.legal_actions()[0])
    game.undo(0)
    assert kotx.dumps(game) == before


@pytest.mark.slow
@given(setups(record=True), seeds)
def test_a_seat_goes_back_to_its_last_choice(setup, seed):
    game, choices = kotx.new_game(**setup), []
    for _ in range(2):  # so that some choices come before a loading, and some after
        game = kotx.loads(kotx.dumps(game))
        for action in random_actions(game, seed, most=8):
            if game.decider == 0 and len(game.legal_actions()) > 1:
                choices.append(kotx.dumps(game))
            game.apply(action)
    for save in reversed(choices):
        game.undo(0)
        assert kotx.dumps(game) == save
    with pytest.raises(kotx.IllegalAction, match="no decision to take back"):
        game.undo(0)


@pytest.fixture
def at_a_forced_pass():
    game = duel({"hand": ["monkey-leap"]}, dice=[NOTHING], cards=False, record=True)
    game.apply("pass")
    game.apply("stop")
    assert (game.decider, game.legal_actions()) == (0, ("pass",))
    return game


def test_a_forced_pass_is_no_choice(at_a_forced_pass):
    at_a_forced_pass.apply("pass")
    at_a_forced_pass.undo(0)
    assert "stop" in at_a_forced_pass.legal_actions()
    assert at_a_forced_pass.record.moves[-1] == f"roll {NOTHING}"


def test_resigning_in_place_of_a_forced_pass_is_a_choice(at_a_forced_pass):
    at_a_forced_pass.resign(0)
    at_a_forced_pass.undo(0)
    assert at_a_forced_pass.legal_actions() == ("pass",)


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
