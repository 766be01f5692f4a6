"""A record outlives the rules under which it was played."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from playing import NOTHING, play, random_actions, seeds, setups

import kotx
from kotx.kaiju import GainStars, Offer, Plugin, hook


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


def test_a_save_tells_of_a_departure_too(game):
    assert kotx.loads(kotx.dumps(game), plugins=[Tip(1)]).record.departure is None
    assert "2 stars from a tip" in kotx.loads(kotx.dumps(game), plugins=[Tip(2)]).record.departure


def test_it_opens_whole_after_a_seat_has_come_to_be_asked(game):
    class Asks(Tip):
        @hook
        def before_roll(self, table, moment):
            yield Offer(1 - table.active, "pass")

    later = kotx.loads(kotx.dumps(game.record), plugins=[Asks(1)])
    assert (later.position(), later.record.moves) == (game.position(), game.record.moves)
    assert later.record.departure == "moves[#1]: it is for kong to move, not chance"


def test_undo_does_not_rewrite_the_past_under_a_new_rule(game):
    later = kotx.loads(kotx.dumps(game.record), plugins=[Tip(2)])
    with pytest.raises(kotx.BadInput, match="2 stars from a tip"):
        later.undo()
    assert later.position() == game.position()


def test_moves_made_since_loading_can_be_undone_whatever_rule_has_changed(game):
    later, saves = kotx.loads(kotx.dumps(game.record), plugins=[Tip(2)]), []
    for action in random_actions(later, most=5):
        saves.append(kotx.dumps(later))
        later.apply(action)
    assert len(saves) == 5
    for save in reversed(saves):
        later.undo()
        assert kotx.dumps(later) == save


@given(setups(record=True), seeds)
def test_what_was_really_played_has_no_departure(setup, seed):
    game = kotx.new_game(**setup)
    play(game, seed, most=15)
    assert game.record.departure is None


@pytest.mark.parametrize(
    ("name", "verb"), [("tokyo", "roll"), ("new-york", "draw"), ("race", "spin")]
)
def test_replay_refuses_chance_that_the_seed_did_not_give(name, verb):
    options = {"players": ["rob", "kong"], "seed": 1, "evolutions": False, "record": True}
    honest = kotx.new_game(name, **options).record
    cheat = kotx.new_game(name, **options, chance="manual")
    number = next(n for n, move in enumerate(honest.moves) if move.startswith(verb))
    for move in honest.moves[:number]:
        cheat.apply(move)
    cheat.apply(next(other for other in cheat.legal_actions() if other != honest.moves[number]))
    assert cheat.record.departure is None  # it says that its dice were thrown by hand
    forged = kotx.loads(kotx.dumps(kotx.Record(honest.setup, honest.start, cheat.record.moves)))
    with pytest.raises(kotx.BadInput, match=rf"moves\[#{number + 1}\]: .* where its seed gives"):
        kotx.replay(forged.record)
    assert "where its seed gives" in forged.record.departure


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
