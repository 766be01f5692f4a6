"""Saves and records as files: their format, their faults, and writing them safely."""

import errno
import json
import os
from collections.abc import Mapping
from typing import get_args, get_origin

import attrs
import pytest
from playing import duel, play

import kotx
from kotx.core.steps import STEPS
from kotx.formats.files import MAX_FILE_SIZE, bundled_text


@pytest.fixture
def game():
    game = duel({"hand": ["jet-club", "monkey-leap"]}, {"place": "city"}, record=True)
    play(game, most=8)
    return game


def edited(text, path, value):
    document = inner = json.loads(text)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return json.dumps(document)


def every_path(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            yield from ((key, *path) for path in every_path(value[key]))


def test_files_carry_their_format_and_version(game):
    for thing, name in [(game, "kotx-save"), (game.record, "kotx-record")]:
        document = json.loads(kotx.dumps(thing))
        assert (document["format"], document["version"]) == (name, 4)


def test_a_game_goes_on_from_its_file(game, tmp_path):
    kotx.save(game, tmp_path / "game.json")
    assert play(kotx.load(tmp_path / "game.json")) == play(game)


def test_a_finished_game_keeps_its_outcome(game):
    play(game)
    assert kotx.loads(kotx.dumps(game)).outcome == game.outcome


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace('"counter":', '"counter":1'),
        lambda text: text[:-1] + ',"moves":[]}',
        lambda text: text.replace('"setup":', '"moves":[],"setup":'),
    ],
    ids=["within", "after", "before"],
)
def test_an_edit_of_the_text_itself_is_refused(game, edit):
    with pytest.raises(kotx.BadInput, match="edited or damaged"):
        kotx.loads(edit(kotx.dumps(game.clone())))


def test_a_plugins_dict_keeps_its_order():
    @attrs.frozen
    class Debts:
        owed: dict[str, int] = attrs.field(factory=dict)

    class Ledger(kotx.Plugin[Debts]):
        name = "ledger"

        def start(self, table, position):
            return Debts({"rob": 1, "kong": 2})

        def public_view(self, table):
            return [*self.state(table).owed]

    loaded = kotx.loads(kotx.dumps(duel(plugins=[Ledger])), plugins=[Ledger])
    assert loaded.view(0).plugins["ledger"] == ["rob", "kong"]


def test_new_yorks_boroughs_come_back_in_their_order():
    game = kotx.new_game("new-york", ["rob", "kong"], seed=1)
    loaded = kotx.loads(json.dumps(json.loads(kotx.dumps(game)), sort_keys=True))
    assert json.dumps(loaded.view(0).to_dict()) == json.dumps(game.view(0).to_dict())


def test_our_other_state_has_no_dict_whose_order_a_save_could_lose():
    games = [kotx.new_game(name, ["rob", "kong"]) for name in ("tokyo", "new-york", "race")]
    kinds = [step for step in STEPS.values() if step.__module__.startswith("kotx.")]
    kinds += [game.rules.table_type for game in games]
    kinds += [plugin.state_type for game in games for plugin in game.rules.plugins.values()]
    for kind in kinds:  # which grows as it goes
        assert get_origin(kind) not in (dict, Mapping)
        fields = attrs.fields(kind) if isinstance(kind, type) and attrs.has(kind) else ()
        saved = (f for f in fields if f.init and f.name not in ("stacks", "units"))
        inner = (*get_args(kind), *(field.type for field in saved))
        kinds += [part for part in inner if part not in kinds]


def test_a_save_that_an_editor_has_reformatted_is_the_same_save(game, tmp_path):
    text = json.dumps(json.loads(kotx.dumps(game)), indent=2, sort_keys=True)
    (tmp_path / "game.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert json.loads(kotx.dumps(kotx.load(tmp_path / "game.json"))) == json.loads(text)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["version"], 99, "by a newer version of kotx"),
        (["version"], "1", "version: expected a whole number"),
        (["format"], "chess", "format: this is not a file of the format 'kotx-save'"),
        (["setup", "game"], "chess", "unknown game 'chess'"),
        (["setup", "seats", 0, 1], "rob", "edited or damaged"),
        (["setup", "plugins"], ["os:getcwd"], "unknown plugin 'os:getcwd'"),
        (["state", "table", "monsters", 0, "stars"], 19, "edited or damaged"),
        (["state", "table", "turn"], "x", "state.table.turn: expected a whole number"),
        (["state", "agenda", 0, "step"], "os.getcwd", "unknown step 'os.getcwd'"),
    ],
)
def test_a_damaged_save_is_refused_with_its_file_and_cause(game, tmp_path, path, value, cause):
    (tmp_path / "game.json").write_text(edited(kotx.dumps(game), path, value))
    with pytest.raises(kotx.KotxError, match=f"game.json: .*{cause}"):
        kotx.load(tmp_path / "game.json")


@pytest.mark.parametrize("junk", [None, -7, "junk", [[]], {"junk": 1}], ids=repr)
def test_junk_anywhere_in_a_save_is_refused(game, junk):
    text = kotx.dumps(game)
    for path in every_path(json.loads(text)):
        if json.loads(damaged := edited(text, path, junk)) != json.loads(text):
            with pytest.raises(kotx.KotxError):
                kotx.loads(damaged)


@pytest.mark.parametrize("junk", [2.5, "junk", [[]], {"junk": 1}], ids=repr)
def test_junk_anywhere_in_a_record_is_refused(game, junk):
    text = kotx.dumps(game.record)
    for path in every_path(json.loads(text)):
        if path[0] in ("state", "checksum"):  # the moves alone still give the game
            assert kotx.dumps(kotx.loads(edited(text, path, junk))) == kotx.dumps(game)
        else:
            with pytest.raises(kotx.KotxError):
                kotx.loads(edited(text, path, junk))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["moves", 0], "king-kong: yield", r"moves\[#1\]: 'yield' is not legal now"),
        (["moves", 0], "gigazaur: pass", r"moves\[#1\]: it is for king-kong to move"),
        (["start"], {"key": 1, "first": 2}, "first: there is no seat 2"),
    ],
)
def test_a_record_that_cannot_have_happened_is_refused(path, value, cause):
    game = duel({"hand": ["jet-club"]}, record=True, cards=False)
    play(game, most=8)
    with pytest.raises(kotx.BadInput, match=cause):
        kotx.loads(edited(kotx.dumps(game.record), path, value))


def test_a_record_may_be_typed_in_any_case(game):
    text = edited(kotx.dumps(game.record), ["moves"], [m.upper() for m in game.record.moves])
    text = edited(text, ["setup", "game"], " Tokyo ")
    assert kotx.dumps(kotx.loads(text)) == kotx.dumps(game)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"format": "kotx-save", "vers', "not valid JSON"),
        (b"[1]", "expected a JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\xff\xfe{\x00", "not UTF-8"),
        (b" " * (MAX_FILE_SIZE + 1), "larger than the limit"),
    ],
    ids=["empty", "cut", "list", "deep", "utf-16", "huge"],
)
def test_a_file_that_is_no_save_is_refused(tmp_path, content, cause):
    (tmp_path / "game.json").write_bytes(content)
    with pytest.raises(kotx.BadInput, match=f"game.json: .*{cause}"):
        kotx.load(tmp_path / "game.json")


def test_wrong_arguments_are_refused(game, tmp_path):
    for mistake in (
        lambda: kotx.load(tmp_path / "missing.json"),
        lambda: kotx.load(None),
        lambda: kotx.loads(None),
        lambda: kotx.dumps(duel().record),
        lambda: kotx.replay(game),
        lambda: kotx.save(game, None),
        lambda: kotx.save(game, tmp_path),
        lambda: kotx.save(game, tmp_path / "missing" / "game.json"),
    ):
        with pytest.raises(kotx.BadInput):
            mistake()


def test_a_users_pack_travels_in_saves_and_records(tmp_path):
    pack = tmp_path / "mine.toml"
    pack.write_text(bundled_text("kingkong_pack.toml").replace("Tokyo Tower", "Radio Mast"))
    game = duel({"levels": ["bottom", "middle"]}, pack=pack, record=True)
    texts = [kotx.dumps(game), kotx.dumps(game.record)]
    pack.unlink()
    events = play(game)
    assert "King Kong gains 1 energy from Radio Mast." in map(str, events)
    for text in texts:
        assert play(kotx.loads(text)) == events


def test_a_failed_write_keeps_the_old_file(game, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game.json"
    kotx.save(game, path)
    old = path.read_text()
    play(game)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(kotx.BadInput, match=r"game\.json: cannot be written: No space left"):
        kotx.save(game, path)
    assert path.read_text() == old
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("record", [False, True])
def test_a_save_of_an_impossible_table_is_refused_with_or_without_a_record(record):
    game = duel(record=record)
    game.table.monsters[1].health = 11
    with pytest.raises(kotx.BadInput, match="11 is above the maximum of 10"):
        kotx.loads(kotx.dumps(game))


def test_a_write_protected_file_is_kept(game, tmp_path):
    (path := tmp_path / "game.json").write_text("mine")
    path.chmod(0o444)
    with pytest.raises(kotx.BadInput, match=r"game\.json: cannot be written: .* write-protected"):
        kotx.save(game, path)
    assert path.read_text() == "mine"
    assert [*tmp_path.iterdir()] == [path]
