"""Files that a released kotx wrote or read, by format version. Every later one must open them.

Never write them again: migrate. Each `held` file notes what its save and record held at the time.
"""

import json
from pathlib import Path

import pytest
from playing import play

import kotx
from kotx.conformance import check, load_cases
from kotx.embed import Leave, Pack, Revive

pytestmark = pytest.mark.parametrize(
    "folder", sorted((Path(__file__).parent / "stored").iterdir()), ids=lambda path: path.name
)
each_game = pytest.mark.parametrize("name", ["tokyo", "new-york", "race"])


def held(folder, name):
    return json.loads((folder / f"{name}.held.json").read_text())


@each_game
def test_a_save_opens_at_its_decision_and_goes_on(folder, name):
    game, then = kotx.load(folder / f"{name}.save.json"), held(folder, name)["save"]
    assert game.position() == then["position"]
    assert (game.decider, sorted(game.legal_actions())) == (
        then["decider"],
        sorted(then["actions"]),
    )
    play(game)
    assert game.over


@each_game
def test_a_save_has_the_luck_of_the_recorded_game(folder, name):
    game, then = kotx.load(folder / f"{name}.save.json"), held(folder, name)
    moves = json.loads((folder / f"{name}.record.json").read_text())["moves"]
    for move in moves[then["save"]["moves"] :]:
        if ":" in move:  # a seat's, where the others are chance's
            game.apply(move.partition(":")[2])
    assert game.position() == then["record"]["position"]


@each_game
def test_a_record_replays_to_its_end(folder, name):
    game = kotx.load(folder / f"{name}.record.json")
    now = {"position": game.position(), "winners": game.winners, "turn": game.turn}
    assert now == held(folder, name)["record"]


def test_an_embedded_pack_opens_with_its_request(folder):
    pack = Pack.loads((folder / "embedded.json").read_text())
    assert pack.view(0)["tower"].holders["bottom"] == 0
    assert [type(effect) for effect in pack.answer("play son-of-kong-kiko")] == [Revive, Leave]


def test_a_pack_a_board_and_a_case_file_are_read(folder):
    for game in (
        kotx.new_game("new-york", ["king-kong", "rob"], pack=folder / "pack.toml", seed=1),
        kotx.new_game("race", ["ann", "bob"], board=folder / "board.toml", seed=1),
    ):
        play(game)
        assert game.over
    assert {check(case) for case in load_cases(folder / "cases.toml")} == {None}
