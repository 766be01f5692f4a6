"""R-16: a player may leave at any pause, and nobody is paid for it."""

import random

import pytest
from hypothesis import given
from playing import NOTHING, any_action, check, duel, play, seat, seeds, setups

import kotx

THREE = ["king-kong", "gigazaur", "alienoid"]


def three(*seats, dice=(NOTHING,), **options):
    position = {"seats": [*seats, *[{}] * (3 - len(seats))]}
    return kotx.new_game("tokyo", THREE, position=position, dice=dice, seed=1, **options)


def told(events):
    return [str(event) for event in events]


def test_the_last_player_left_wins_at_once():
    game = duel()
    assert told(game.resign("king-kong")) == [
        "King Kong resigns.",
        "Gigazaur wins as the last one left.",
    ]
    assert (game.winners, game.outcome.reason) == ([1], "resignation")


def pass_until(game, moment):
    while game.view(game.decider).moment != moment:
        game.apply(game.legal_actions()[0])
    return game


def fatal_blow(**victim):
    seats = [{"place": "city", "health": 1, **victim}, {"energy": 2}]
    position = {"active": 1, "seats": seats, "market": ["corner-store"]}
    return kotx.new_game("tokyo", THREE[:2], position=position, dice=["smash 1 1 2 2 3"], seed=1)


def test_the_last_monster_standing_wins_even_if_it_then_resigns():
    game = pass_until(fatal_blow(), "buy")
    game.resign("gigazaur")
    assert (game.winners, game.outcome.reason) == ([1], "last-standing")


def test_a_monster_with_no_health_does_not_win_because_its_attacker_resigns():
    game = pass_until(fatal_blow(hand=["son-of-kong-kiko"]), "at-zero")
    game.resign("gigazaur")
    game.apply("pass")
    assert (game.winners, game.outcome.reason) == ([1], "last-standing")


def test_a_monster_that_is_rescued_wins_if_its_attacker_has_resigned():
    game = pass_until(fatal_blow(hand=["son-of-kong-kiko"]), "at-zero")
    game.resign("gigazaur")
    game.apply("play son-of-kong-kiko")
    assert (game.winners, game.outcome.reason) == ([0], "resignation")


def test_a_player_may_leave_in_the_turn_of_another_who_is_then_asked_again():
    game = three()
    before = game.legal_actions()
    assert told(game.resign(2)) == ["Alienoid resigns."]
    assert (game.decider, game.legal_actions()) == (0, before)
    assert game.view(None).resigned == (2,)


def test_the_dice_of_a_roller_who_leaves_do_nothing():
    top = {"place": "city", "levels": ["bottom", "middle"]}
    game = three(top, dice=["1 1 1 1 smash smash"])
    game.resign(0)
    assert (game.over, game.decider, game.view(1).me.health) == (False, 1, 10)
    assert game.view(1).plugins["tower"].holders == {"bottom": None, "middle": None, "top": None}


def test_no_card_pays_for_a_resignation_or_rescues_from_it():
    leaver = {"cards": ["it-has-a-child"], "hand": ["son-of-kong-kiko"]}
    game = three(leaver, {"cards": ["eater-of-the-dead"]})
    game.resign(0)
    assert (seat(game, 0)["eliminated"], seat(game, 1)["stars"]) == (True, 0)
    assert "it-has-a-child" in game.position()["discards"]


def test_leaving_in_place_of_a_rescue_pays_nobody_either():
    victim = {"place": "city", "health": 1, "hand": ["son-of-kong-kiko"]}
    position = {"active": 1, "seats": [victim, {}, {"cards": ["eater-of-the-dead"]}]}
    game = kotx.new_game("tokyo", THREE, position=position, dice=["smash 1 1 2 2 3"], seed=1)
    pass_until(game, "at-zero").resign(0)
    assert seat(game, 2)["stars"] == 0


@pytest.mark.parametrize(("leaver", "holder"), [(1, 0), (0, None)])
def test_beauty_returns_to_king_kong_or_leaves_with_him(leaver, holder):
    game = three({}, {"beauty": True}, beauty=True)
    game.resign(leaver)
    assert game.view(2).plugins["beauty"].holder == holder


def test_the_bay_closes_when_four_are_left():
    seats = [{}, {"place": "city"}, {"place": "bay"}, {}, {}]
    game = kotx.new_game("tokyo", [None] * 5, position={"seats": seats}, seed=1)
    game.resign(4)
    assert seat(game, 2)["place"] == "outside"


def test_the_next_seat_starts_if_the_first_leaves_in_the_set_up():
    game = kotx.new_game("new-york", [None] * 3, first=0, seed=1)
    game.resign(0)
    while not game.turn:
        game.apply(game.legal_actions()[0])
    assert game.view(None).active == 1


def test_the_others_still_draft_eight_cards_each():
    game = kotx.new_game("tokyo", THREE, draft=True, seed=1)
    game.resign(0)
    while game.view(game.decider).moment == "draft":
        game.apply(game.legal_actions()[0])
    assert [len(seat(game, number)["evolution_deck"]) for number in (1, 2)] == [8, 8]


def test_a_racer_who_leaves_is_passed_over():
    game = kotx.new_game("race", ["Ann", "Bob", "Cy"], first=0, seed=1)
    game.resign("Bob")
    turns = [event.seat for event in play(game, most=20) if event.tag == "event.turn-started"]
    assert turns[:4] == [2, 0, 2, 0]


def test_nobody_leaves_twice_or_after_the_end():
    game = three()
    game.resign(1)
    with pytest.raises(kotx.IllegalAction, match="Gigazaur is already out"):
        game.resign(1)
    game.resign(2)
    with pytest.raises(kotx.IllegalAction, match="the game is over"):
        game.resign(0)


def test_a_resignation_is_recorded_and_can_be_taken_back():
    game = three(record=True)
    before = kotx.dumps(game)
    game.resign(1)
    assert game.record.moves[-1] == "gigazaur: resign"
    game.undo()
    assert kotx.dumps(game) == before


def play_with_resignations(setup, seed):
    game, rng, gone = kotx.new_game(**setup), random.Random(seed), set()
    rate = rng.choice([0.01, 0.05, 0.3])
    for _ in range(300):
        if game.over:
            break
        if rng.random() < rate:
            playing = game.table.playing(0)
            leaver = rng.choice([*playing, *[game.decider] * 3 * (game.decider in playing)])
            game.resign(leaver)
            gone.add(leaver)
            assert kotx.dumps(kotx.loads(kotx.dumps(game))) == kotx.dumps(game)
        else:
            game.apply(any_action(game, rng))
        assert game.decider not in gone
        assert gone.isdisjoint(game.winners) or not game.table.playing(0)
        check(game)
    assert kotx.dumps(kotx.replay(game.record)) == kotx.dumps(game)


@given(setups(record=True), seeds)
def test_any_game_goes_on_soundly_without_those_who_leave(setup, seed):
    play_with_resignations(setup, seed)


def test_a_rescue_waits_while_a_resignation_closes_the_second_track():
    kong = {"place": "queens", "health": 1, "hand": ["son-of-kong-kiko"]}
    seats = [{"place": "lower"}, kong, {"place": "lower", "second_track": True}]
    position = {"seats": [*seats, {"place": "bronx"}, {"place": "brooklyn"}]}
    players = ["rob", "king-kong", "mantis", "kong", "drakonis"]
    options = {"evolutions": ["king-kong"], "cards": False, "dice": ["attack " * 6]}
    game = kotx.new_game("new-york", players, position=position, **options)
    while game.view(1).moment != "at-zero":
        game.apply(game.legal_actions()[0])
    game.resign("drakonis")
    check(game)
    game.apply("move bronx")
    assert game.legal_actions() == ("pass", "play son-of-kong-kiko")
