"""Files that a released kotx wrote or read, by format version. Every later one must open them.

Never write them again: migrate. Each `held` file notes what its save and record held at the time.
"""

import json
import re
from pathlib import Path

import pytest
from playing import play
from stored_games import Pauses, PausesOnce, Question, finish_turn, scores

import kotx
from kotx.conformance import check, load_cases
from kotx.embed import Effect, Leave, Pack, Revive
from kotx.migrations.face_order import unasked_faces

STORED = Path(__file__).parents[1] / "stored"
each_format = pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda p: p.name)
each_game = pytest.mark.parametrize("name", ["tokyo", "new-york", "race"])


def unasked_action(game):
    faces = unasked_faces(game) if game.view(game.decider).moment == "resolve" else []
    return f"resolve {faces[0]}" if faces else "pass"


def position(game):
    """Without the keys that positions have gained since."""
    seats = {
        name: {k: v for k, v in keys.items() if k not in ("evolution_shown", "evolution_spent")}
        for name, keys in game.position()["seats"].items()
    }
    return {k: v for k, v in game.position().items() if k != "mid_turn"} | {"seats": seats}


def held(folder, name):
    return json.loads((folder / f"{name}.held.json").read_text())


@each_game
@each_format
def test_a_save_opens_at_its_decision_and_goes_on(folder, name):
    game, then = kotx.load(folder / f"{name}.save.json"), held(folder, name)["save"]
    assert position(game) == then["position"]
    assert (game.decider, sorted(game.legal_actions())) == (
        then["decider"],
        sorted(then["actions"]),
    )
    play(game)
    assert game.over


@each_game
@each_format
def test_a_save_has_the_luck_of_the_recorded_game(folder, name):
    game, then = kotx.load(folder / f"{name}.save.json"), held(folder, name)
    moves = json.loads((folder / f"{name}.record.json").read_text())["moves"]
    for move in moves[then["save"]["moves"] :]:
        if ":" in move:  # a seat's, where the others are chance's
            action = move.partition(": ")[2]
            while action not in game.legal_actions():  # format 1 did not ask there
                game.apply(unasked_action(game))
            game.apply(action)
    assert position(game) == then["record"]["position"]


@each_game
@each_format
def test_a_record_replays_to_its_end(folder, name):
    game = kotx.load(folder / f"{name}.record.json")
    now = {"position": position(game), "winners": game.winners, "turn": game.turn}
    assert now == held(folder, name)["record"]


@each_format
def test_an_embedded_pack_opens_with_its_request(folder):
    pack = Pack.loads((folder / "embedded.json").read_text())
    assert pack.view(0)["tower"].holders["bottom"] == 0
    assert [type(effect) for effect in pack.answer("play son-of-kong-kiko")] == [Revive, Leave]


@each_format
def test_a_damaged_save_is_refused(folder):
    text = (folder / "tokyo.save.json").read_text().replace('"turn":', '"turn":1')
    with pytest.raises(kotx.BadInput, match="edited or damaged"):
        kotx.loads(text)


@each_format
def test_a_pack_a_board_and_a_case_file_are_read(folder):
    for game in (
        kotx.new_game("new-york", ["king-kong", "rob"], pack=folder / "pack.toml", seed=1),
        kotx.new_game("race", ["ann", "bob"], board=folder / "board.toml", seed=1),
    ):
        play(game)
        assert game.over
    assert {check(case) for case in load_cases(folder / "cases.toml")} == {None}


def each(kind):
    """Each line of such a file has what was stored, and what it held at the time."""
    paths = sorted(STORED.glob(f"*/{kind}.jsonl"))
    lines = (line for path in paths for line in path.read_text("utf-8").splitlines())
    return pytest.mark.parametrize(
        "then", [*map(json.loads, lines)], ids=lambda then: then.get("name")
    )


def is_asked_before_turn(game):
    return getattr(game.pending, "moment", None) == "before-turn"


def keeps_its_tokens_now(then):
    """CARD-5: in one save, the attacker gains Shrink Ray and loses it before its blow lands."""
    return "use deep-dive shrink-ray" in then["actions"]


@each("saves")
def test_a_save_with_any_step_waiting_plays_on(then):
    plugins = [Question if then["save"]["setup"]["game"] == "race" else Pauses]
    game = kotx.loads(json.dumps(then["save"]), plugins=plugins)
    assert (scores(game), game.decider) == (then["scores"], then["decider"])
    assert game.chance or {*then["actions"]} <= {*game.legal_actions()}
    game = kotx.loads(kotx.dumps(game), plugins=plugins)
    finish_turn(game)
    while scores(game) != then["scores_next_turn"] and is_asked_before_turn(game):
        game.apply("pass")  # R-6 asks there now
    assert (scores(game) == then["scores_next_turn"]) != keeps_its_tokens_now(then)


@each("records")
def test_a_record_ends_as_it_did_whatever_ruling_has_changed(then):
    game = kotx.loads(json.dumps(then["record"]))
    for opened in (game, kotx.loads(kotx.dumps(game.record))):
        assert (scores(opened), opened.winners) == (then["scores"], then["winners"])
        assert (opened.turn, len(opened.events)) == (then["turn"], len(game.events))
    play(game)
    assert game.over


@pytest.mark.slow
@each("records")
def test_a_record_has_a_departure_exactly_when_replay_refuses_it(then):
    record = kotx.loads(json.dumps(then["record"])).record
    if departure := record.departure:
        with pytest.raises(kotx.BadInput, match=re.escape(departure)):
            kotx.replay(record)
    else:
        assert scores(kotx.replay(record)) == then["scores"]


@each("embedded")
def test_an_embedded_state_takes_the_answer_to_its_open_request(then):
    pack = Pack.loads(json.dumps(then["state"]), plugins=[PausesOnce])
    assert (pack.request.tag, pack.request.seat) == (then["request"], then["seat"])
    effects = [step.tag for step in pack.answer(then["answer"]) if isinstance(step, Effect)]
    assert effects == then["effects"]
    for name, keys in pack.position()["seats"].items():
        assert keys.items() >= then["position"]["seats"][name].items()


@each_format
def test_the_stored_files_hold_every_step_of_their_format(folder):
    text = "".join(path.read_text("utf-8") for path in folder.glob("*.jsonl"))
    tags = json.loads((folder / "steps.json").read_text())
    never_wait = {"rolling", "card-asks"}  # one joins the step `roll`, and one is only in views
    assert {tag for tag in tags if f'"step":"{tag}"' not in text} == never_wait & {*tags}


def test_a_format_1_game_whose_pack_had_no_evolutions_still_has_none():
    game = kotx.load(STORED / "1" / "tower-only-pack.save.json")
    assert "evolutions" not in game.view(0).plugins
    assert [(m.health, m.stars) for m in game.view(0).monsters] == [(3, 15), (10, 0)]


def test_a_users_own_kraken_and_cyber_bunny_keep_the_decks_that_they_had():
    game = kotx.load(STORED / "2" / "own-kraken.save.json")
    kraken, bunny = kotx.catalogue(game).evolutions
    assert {key.split(":")[1] for key in kraken.values()} == {"stand-in"}
    assert [*bunny] == ["healing-rain"]
    play(game)
    assert game.over
