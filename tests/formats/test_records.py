"""A record outlives the rules under which it was played."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from playing import NOTHING, play

import kotx
from kotx.kaiju import GainStars, Plugin, hook


@attrs.frozen
class Tip(Plugin):
    """Stands for a rule that is later changed."""

    name = "tip"
    stars: int

    @hook
    def end_of_turn(self, table, event):
        yield GainStars(event.seat, self.stars, "a tip")


@pytest.fixture
def game():
    game = kotx.new_game(
        "tokyo",
        ["rob", "kong"],
        first=0,
        seed=1,
        record=True,
        cards=False,
        evolutions=False,
        plugins=[Tip(1)],
        dice=[NOTHING],
    )
    play(game, most=20)
    return game


def test_it_opens_whole_and_is_narrated_after_a_rule_has_changed(game):
    later = kotx.loads(kotx.dumps(game.record), plugins=[Tip(2)])
    assert later.position() == game.position()
    assert [*map(str, later.events)] == [*map(str, game.record.story)]
    assert "gains 1 star from a tip" in later.record.departure


def test_it_goes_on_under_the_new_rule_and_stays_whole(game):
    later = kotx.loads(kotx.dumps(game.record), plugins=[Tip(2)])
    assert "gains 2 stars from a tip" in " ".join(map(str, play(later)))
    again = kotx.loads(kotx.dumps(later.record), plugins=[Tip(2)])
    assert (again.position(), again.winners) == (later.position(), later.winners)
    assert again.record.moves[: len(game.record.moves)] == game.record.moves


def test_a_replay_that_departs_names_the_move():
    game = kotx.new_game(
        "tokyo",
        ["rob", "kong"],
        first=0,
        record=True,
        cards=False,
        evolutions=False,
        plugins=[Tip(1)],
        dice=[NOTHING],
    )
    game.apply("stop")
    with pytest.raises(
        kotx.BadInput, match=r"moves\[#2\]: .*1 star from a tip.*2 stars from a tip"
    ):
        kotx.replay(game.record, plugins=[Tip(2)])


def test_one_that_is_cut_short_by_hand_opens_at_that_move(game):
    fields = json.loads(kotx.dumps(game.record))
    earlier = kotx.loads(json.dumps(fields | {"moves": fields["moves"][:1]}), plugins=[Tip(1)])
    assert (earlier.turn, earlier.view(0).dice) == (1, tuple(NOTHING.split()))


def test_kotx_replay_tells_the_recorded_game_after_a_card_has_changed(tmp_path):
    position = {"seats": [{"energy": 3}, {}], "market": ["corner-store"]}
    game = kotx.new_game("tokyo", ["rob", "kong"], position=position, dice=[NOTHING], record=True)
    game.apply("stop")
    game.apply("buy corner-store")
    kotx.save(game.record, tmp_path / "game.json")
    shutil.copytree(Path(kotx.__file__).parent, tmp_path / "kotx", dirs_exist_ok=True)
    deck = tmp_path / "kotx/data/tokyo_cards.toml"
    deck.write_text(deck.read_text().replace("[{ stars = 1 }]", "[{ stars = 2 }]"))
    command = [sys.executable, "-m", "kotx", "replay", "game.json"]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    story, note = told.split("Today's rules differ at ")
    assert "Rob gains 1 star from Corner Store." in story
    assert note.startswith("moves[#4]: ")
