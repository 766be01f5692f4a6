"""Taking a choice back, and resigning, in `kotx play`."""

import pytest
from test_cli import squeezed
from test_cli_play import ERASE, meant, play, terminal, tokyo  # noqa: F401

import kotx

# ruff: noqa: F811
PLAIN = "play --no-cards --no-evolutions --seed 1 --record game.json"
ASKED = "asks to undo a choice, which goes back to turn 1."


def rolls_left():
    game = kotx.load("game.json")
    return game.view(game.decider).rolls_left


def save_with_hands(dice="1 1 2 2 3 3"):
    seats = [{"hand": ["son-of-kong-kiko"]}, {"hand": ["son-of-kong-kiko"]}]
    options = {"position": {"seats": seats}, "dice": [dice], "cards": False, "record": True}
    players = {"Ann": "king-kong", "Bob": "king-kong"}
    kotx.save(kotx.new_game("tokyo", players, seed=1, **options), "game.json")


def test_a_person_alone_takes_back_a_choice_and_is_shown_where_the_game_stands(run):
    first, _, again, _ = run(PLAIN, "reroll all\nundo\n").out.split("King Kong> ")
    assert "The game is back in turn 2, where King Kong chooses again." in again
    assert first.endswith(again[again.index("Turn 2") :])
    assert rolls_left() == 2


def test_a_turn_that_is_played_again_is_told_again(run):
    _, once, _, twice, _ = run(PLAIN, "stop\nundo\nstop\n").out.split("King Kong> ")
    assert once == twice


def test_there_is_nothing_to_undo_before_a_first_choice(run):
    assert "There is no decision to take back" in run(PLAIN, "undo\n").out


@pytest.mark.parametrize(
    ("answer", "left", "outcome"),
    [("yes", 2, "The game is back in turn 1"), ("no", 1, "does not agree, so the game goes on")],
)
def test_the_others_must_agree_once_dice_have_been_seen(run, answer, left, outcome):
    out = run(f"{PLAIN} --bots human", f"reroll all\nundo\n\n{answer}\n").out
    assert (ASKED in out, outcome in out, rolls_left()) == (True, True, left)


def test_each_other_person_is_asked(run):
    out = run(f"{PLAIN} --bots human,human,human", "reroll all\nundo\nyes\nno\n").out
    assert (out.count("do you agree?"), rolls_left()) == (2, 1)


def test_no_hand_is_on_the_screen_while_the_others_are_asked(play, terminal):
    save_with_hands()
    screens = play("\nreroll all\nundo\nyes\n", "--bots human").split(ERASE)
    (asking,) = (screen for screen in screens if "Bob, do you agree?" in screen)
    assert ("Kiko" in asking, "Pass the keyboard to Ann" in asking) == (False, True)


def test_undo_in_place_of_passing_the_keyboard_shows_no_hand(play):
    save_with_hands()
    out = play("\nstop\nundo\n", "--bots human")
    assert "Kiko" not in out.partition("keyboard to Bob")[2]
    assert f"Ann {ASKED}" in out


def test_a_request_to_undo_outlasts_a_quit(run, play):
    run(f"{PLAIN} --bots human", "reroll all\nundo\nquit\n")
    assert ASKED in play("yes\n")
    assert rolls_left() == 2


@pytest.mark.parametrize(("answer", "over"), [("yes", True), ("no", False), ("", False)])
def test_resigning_needs_a_yes(run, answer, over):
    out = run(PLAIN, f"resign\n{answer}\n").out
    assert (kotx.load("game.json").over, "King Kong resigns" in squeezed(out)) == (over, over)


def test_the_others_play_on_after_a_resignation(run):
    run(f"{PLAIN} --bots human,human,human", "resign\nyes\nreroll all\n")
    assert (len(kotx.load("game.json").view(None).resigned), rolls_left()) == (1, 1)


@pytest.mark.parametrize("typed", ["u", "un", "und", "r", "res", "resig"])
def test_no_abbreviation_undoes_or_resigns(typed):
    game = tokyo({"energy": 9})
    game.apply("stop")
    assert meant(game, typed) not in ("undo", "resign")
