"""Beginning a game and taking actions, rightly and wrongly."""

import inspect
import pickle
import subprocess
import sys

import pytest
from playing import NOTHING, duel, play, seat

import kotx

PAIR = ["king-kong", "gigazaur"]
ROLL = "1 2 2 heart smash smash"


def test_a_game_runs_to_a_winner_and_then_takes_no_action():
    game = kotx.new_game("tokyo", PAIR, seed=1)
    assert (game.over, game.winners, game.outcome) == (False, [], None)
    last = play(game)[-1]
    (winner,) = game.winners
    assert str(last).startswith(f"{game.players[winner].name} wins")
    assert (game.decider, game.legal_actions()) == (None, ())
    with pytest.raises(kotx.IllegalAction, match="over"):
        game.apply("stop")


def test_events_read_as_sentences():
    game = duel({}, {"place": "city"}, dice=["2 2 2 energy smash smash"])
    assert [str(event) for event in game.apply("stop")] == [
        "King Kong gains 2 stars from the dice.",
        "King Kong gains 1 energy from the dice.",
        "Gigazaur loses 2 health to King Kong's attack and has 8 left.",
    ]
    assert (game.decider, game.legal_actions()) == (1, ("stay", "yield"))


def test_equal_rerolls_are_listed_once_after_the_action_that_does_nothing():
    actions = duel(dice=[ROLL]).legal_actions()
    assert actions[0] == "stop"
    assert len(set(actions)) == len(actions) == 2 * 3 * 2 * 3


@pytest.mark.parametrize("text", ["reroll smash 2", "REROLL 2 Smash", "  reroll\tsmash,  2\n"])
def test_an_action_is_read_in_any_case_and_order(text):
    assert duel(dice=[ROLL]).apply(text) == duel(dice=[ROLL]).apply("reroll 2 smash")


def test_a_card_may_be_played_by_its_name():
    game = duel({"hand": ["jet-club"]})
    game.apply("Play Jet Club")
    assert seat(game, 0)["evolutions"] == ["jet-club"]


ILLEGAL = ["yield", "reroll 3", "reroll 2 2 2", "reroll", "stop now", "play jet-club", "roll 1"]
MALFORMED = ["", "  ", "!", "rerol 1", "reroll " + "1 " * 500, None, 3, b"stop", ["stop"]]


@pytest.mark.parametrize("record", [False, True])
@pytest.mark.parametrize("action", ILLEGAL + MALFORMED, ids=lambda action: repr(action)[:20])
def test_an_action_that_is_not_legal_changes_nothing(action, record):
    game, twin = duel(dice=[ROLL], record=record), duel(dice=[ROLL], record=record)
    with pytest.raises(kotx.IllegalAction) as refusal:
        game.apply(action)
    assert isinstance(refusal.value, kotx.MalformedAction) == (action in MALFORMED)
    assert (kotx.dumps(game), game.record) == (kotx.dumps(twin), twin.record)
    assert play(game) == play(twin)


def test_a_refusal_says_who_decides_or_which_verb_was_meant():
    with pytest.raises(kotx.IllegalAction, match="not among King Kong's actions"):
        duel().apply("yield")
    with pytest.raises(kotx.MalformedAction, match="did you mean 'reroll'"):
        duel().apply("rerol 1")


def test_a_stepwise_game_waits_before_each_turn():
    game = duel(stepwise=True, dice=[NOTHING])
    assert (game.turn, game.decider, game.legal_actions()) == (0, 0, ("begin",))
    game.apply("begin")
    game.apply("stop")
    assert (game.turn, game.decider, game.legal_actions()) == (1, 1, ("begin",))


def test_a_view_is_a_snapshot():
    game = duel()
    view = game.view(0)
    play(game)
    assert view == duel().view(0)


@pytest.mark.parametrize("number", [-1, 2])
def test_a_view_needs_a_seat(number):
    with pytest.raises(kotx.BadInput, match="seats are numbered 0 to 1"):
        duel().view(number)


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (["King Kong", " CYBER_KITTY "], ["King Kong", "Cyber Kitty"]),
        (["rob", "kong", "rob"], ["Rob 1", "Kong", "Rob 2"]),
        ({"Ann": "king-kong", "Bob": "rob"}, ["Ann", "Bob"]),
        ({"Zoe\u0308": "kong", "Bo 👩\u200d💻": "rob"}, ["Zoë", "Bo 👩\u200d💻"]),
    ],
)
def test_players_are_named(players, names):
    assert [player.name for player in kotx.new_game("tokyo", players).players] == names


@pytest.mark.parametrize("first", [1, "gigazaur", "Gigazaur"])
def test_the_first_player_may_be_named(first):
    assert kotx.new_game("tokyo", PAIR, first=first, evolutions=False).decider == 1


def test_the_towers_face_may_be_given_as_a_number():
    assert duel(tower_face=2).view(0).plugins["tower"].tower.face == "2"


def test_seat_numbers_for_beauty_are_not_taken_for_true_and_false():
    for beauty, holder in [(False, None), (0, 0), (True, 0), (1, 1), ("gigazaur", 1)]:
        game = kotx.new_game("tokyo", PAIR, beauty=beauty)
        assert game.view(0).plugins["beauty"].holder == holder
        assert kotx.loads(kotx.dumps(game)).view(0) == game.view(0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "tokio"}, "did you mean 'tokyo'"),
        (
            {"players": ["king-kung", "rob"]},
            "unknown monster 'king-kung'; did you mean 'king-kong'",
        ),
        ({"players": ["rob"]}, "2 to 6 monsters, not 1"),
        ({"players": ["rob"] * 7}, "2 to 6 monsters, not 7"),
        ({"players": "king-kong"}, "players: expected a list"),
        ({"players": {"rob", "kong"}}, "players: expected a list"),
        ({"players": {"Ann": "rob", "ANN": "kong"}}, "two players are named 'ann'"),
        ({"players": ["rob", "kong"], "beauty": 0}, "only while king-kong is"),
        ({"players": [*PAIR, "rob"], "two_player_variant": True}, "for 2 monsters, not 3"),
        ({"players": {"Ann\x1b": "rob", "Bob": "kong"}}, "cannot hold control characters"),
        ({"seed": "one"}, "seed: expected a whole number"),
        ({"tower": "no"}, "tower: expected true or false"),
        ({"tower_face": "smsh"}, "did you mean 'smash'"),
        ({"tower_face": "2", "tower": False}, "switched off"),
        ({"beauty": 2}, "beauty: seats are numbered 0 to 1"),
        ({"first": "gigazor"}, "did you mean 'gigazaur'"),
        ({"first": 0, "position": {}}, "a position says who starts"),
        ({"chance": "manuel"}, "did you mean 'manual'"),
        ({"dice": NOTHING}, "dice: expected a list of throws"),
        ({"pack": "no-such-pack.toml"}, "no-such-pack.toml: cannot be read"),
        ({"plugins": ["no-such-plugin"]}, "unknown plugin 'no-such-plugin'"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(kotx.KotxError, match=cause):
        kotx.new_game(**{"game": "tokyo", "players": PAIR, **arguments})


SWITCHES = ("stepwise", "record")  # any value is true or false


@pytest.mark.parametrize(
    "name", [name for name in inspect.signature(kotx.new_game).parameters if name not in SWITCHES]
)
def test_an_argument_of_the_wrong_type_is_always_a_kotx_error(name):
    for junk in (2.5, object(), [[None]], [2.5, 2.5], {"what": [2.5]}, b"what", print):
        with pytest.raises(kotx.KotxError):
            kotx.new_game(**{"game": "tokyo", "players": PAIR, name: junk})


def test_an_error_keeps_its_message_between_processes():
    error = kotx.BadInput("one fault", "another", source="pack.toml")
    assert str(pickle.loads(pickle.dumps(error))) == "pack.toml: one fault\npack.toml: another"


def test_a_game_of_tokyo_loads_no_other_game_and_no_command_line():
    code = "import sys, kotx; kotx.new_game('tokyo', ['rob', 'kong']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "kotx.tokyo" in loaded.split()
    assert {"kotx.race", "kotx.new_york", "typer", "rich"}.isdisjoint(loaded.split())


@pytest.mark.parametrize("name", ["tokyo", "new-york", "race"])
def test_views_and_events_can_be_sent_to_another_process(name):
    game = kotx.new_game(name, ["king-kong", "rob"], seed=1)
    view, events = pickle.loads(pickle.dumps((game.view(0), game.events)))
    assert view == game.view(0)
    assert [*map(str, events)] == [*map(str, game.events)]
