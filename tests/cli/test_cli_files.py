"""What the commands do to a user's files, and what a file can do to their terminal."""

import errno
import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from designing import card, write
from rich.color import ColorSystem
from test_cli import (
    BOARD,
    CASE,
    FIRST_CHOICES,
    PACK,
    save_position,
)
from test_cli_play import terminal  # noqa: F401

import kotx
from kotx.core.events import TurnStarted

# ruff: noqa: F811
SHORT = "--no-cards --no-evolutions --seed 1"
CODES = "\x1b]0;title\x07\x9b2J\u202e"
IN_TOML = r"\u001b]0;title\u0007\u009b2J\u202e"


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def inputs(run):
    Path("pack.svg").write_text(PACK)
    Path("board.svg").write_text(BOARD)
    Path("case.toml").write_text(CASE.format(stars=2))
    Path("known.txt").write_text("# none yet\n")
    Path("empty").touch()
    Path("engine").mkdir()
    Path("engine/rules.py").write_text("raise SystemExit\n")
    Path("soft").symlink_to("known.txt")
    Path("dangling").symlink_to("new")
    Path("hard").hardlink_to("known.txt")
    for name in ("a.json", "b.json"):
        kotx.save(kotx.new_game("tokyo", ["rob", "kong"], record=True).record, name)
    return files()


@pytest.mark.parametrize(
    "line",
    [
        "play --record known.txt",
        "play --record empty",
        "play --record soft",
        "play --pack pack.svg --record pack.svg",
        "play --resume a.json --record b.json",
        "simulate --games 1 --pack pack.svg --plot ./pack.svg",
        "simulate race --games 1 --board board.svg --plot board.svg",
        "conform case.toml --export case.toml",
        "conform case.toml --known-failures known.txt --junit known.txt",
        "conform case.toml --known-failures known.txt --save-failures soft",
        "conform case.toml --known-failures known.txt --save-failures hard",
        "conform case.toml --known-failures known.txt --save-failures none/../known.txt",
        "conform case.toml --junit new --json dangling",
        "conform case.toml --export new --schema engine/../new",
        "conform case.toml --engine 'python engine/rules.py' --junit engine/rules.py",
        "conform case.toml --engine 'python -m engine.rules' --json engine/rules.py",
        "conform case.toml --engine 'python engine' --save-failures engine/rules.py",
    ],
)
def test_no_command_replaces_an_input_or_writes_a_file_twice(run, inputs, line):
    result = run(line)
    assert (result.status, result.out, files()) == (2, "", inputs)
    assert "it exists" in result.err or "it would replace" in result.err


@pytest.mark.parametrize(
    "options", ["--junit a --json empty --save-failures known.txt", "--export a --schema b"]
)
def test_a_report_replaces_an_earlier_one(run, inputs, options):
    assert [run(f"conform case.toml {options}").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("options", ["", "--record ./a.json", "--bots brawler"])
def test_a_resumed_record_is_written_to_its_end(run, options):
    run(f"play {SHORT} --bots human,brawler --record a.json", "1\n")
    run(f"play --resume a.json {options}", FIRST_CHOICES)
    game = kotx.load("a.json")
    assert (game.over, bool(game.record), [*files()]) == (True, True, ["a.json"])


def test_a_resumed_file_is_left_alone_by_a_new_record_and_a_save_by_bots(run, inputs):
    save_position({})
    before = files()
    run("play --resume a.json --record c.json --bots brawler")
    run("play --resume game.json --bots brawler")
    assert kotx.load("c.json").over
    assert files().items() > before.items()


def test_a_finished_game_is_kept_in_the_data_folder_and_its_last_line_replays_it(run, autosaves):
    *_, command = run(f"play {SHORT} --bots human,brawler", FIRST_CHOICES).out.splitlines()
    assert shlex.split(command) == ["kotx", "replay", *map(str, autosaves())]
    assert " wins " in run(command.strip().removeprefix("kotx")).out
    assert len(files()) == 1


def test_bots_that_play_on_from_a_persons_autosave_leave_it_as_it_is(run, autosaves):
    run(f"play {SHORT}")
    before = files()
    assert " wins " in run(f"play --resume {autosaves()[0]} --bots brawler").out
    assert files() == before


def test_bots_alone_write_nothing_unless_they_are_stopped(run, autosaves, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    assert " wins " in run(f"play {SHORT} --bots brawler").out
    assert files() == {}
    monkeypatch.setattr("kotx.match.match.ask", interrupt)
    assert "Saved to" in run(f"play {SHORT} --bots brawler").out
    assert not kotx.load(*autosaves()).over


@pytest.mark.parametrize("beside", [{}, {"played_by": ["human", "brawler"]}])
def test_a_save_with_no_record_is_played_to_its_end_but_offers_no_undo_or_replay(run, beside):
    game = kotx.new_game("tokyo", ["rob", "kong"], seed=1, cards=False, evolutions=False)
    Path("a.json").write_text(json.dumps(json.loads(kotx.dumps(game)) | beside))
    out = run("play --resume a.json", f"undo\n{FIRST_CHOICES}").out
    assert f"Kong ({'brawler' if beside else 'strong'})" in out
    assert "begun without a record" in out
    assert (kotx.load("a.json").over, "kotx replay" in out) == (True, False)


def test_a_data_folder_that_cannot_be_made_gives_way_to_the_temporary_one(run, disk):
    disk.full = False
    Path("data").touch()
    assert run(f"play {SHORT}").status == 0
    assert kotx.load(*Path("temp").iterdir()).record


def test_a_resumed_record_is_written_when_its_pipe_closes(run, tmp_path):
    run(f"play {SHORT} --record a.json")
    before = kotx.load("a.json").turn
    command = [sys.executable, "-m", "kotx", *shlex.split("play --resume a.json --bots random")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if f"turn {before + 2}" in line)
    assert kotx.load("a.json").turn >= before + 2


@pytest.mark.parametrize(
    ("death", "options"), [(signal.SIGHUP, ""), (signal.SIGKILL, "--record a.json")]
)
def test_a_killed_game_is_on_disk_as_of_the_last_decision(tmp_path, autosaves, death, options):
    command = [sys.executable, "-um", "kotx", *f"play {SHORT} --bots human {options}".split()]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command,
        stdin=pipe,
        stdout=pipe,
        text=True,
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # even under nohup
    ) as process:
        print("reroll all", file=process.stdin, flush=True)
        next(line for line in process.stdout if "1 reroll left" in line)
        process.send_signal(death)
        process.wait()
    (path,) = tmp_path.rglob("*.json")
    game = kotx.load(path)
    assert game.view(game.decider).rolls_left == 1


@pytest.fixture
def disk(monkeypatch, tmp_path):
    """A disk that is full until `full` is cleared, with a temporary folder on it."""

    def fsync(_):
        if fsync.full:
            raise OSError(errno.ENOSPC, "No space left")

    fsync.full = True
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    monkeypatch.setattr(os, "fsync", fsync)
    return fsync


def test_a_quit_that_cannot_save_goes_back_to_the_prompt(run, autosaves, disk, monkeypatch):
    def person():
        yield "quit"
        assert files() == {}
        yield "reroll all"
        disk.full = False
        yield "quit"

    monkeypatch.setattr("builtins.input", person().__next__)
    result = run(f"play {SHORT} --bots human")
    assert (result.status, result.err.count("not being saved")) == (0, 1)
    assert "Not saved" in result.err
    game = kotx.load(*autosaves())
    assert game.view(game.decider).rolls_left == 1


@pytest.mark.parametrize("options", ["", "--record a.json"])
def test_a_game_that_cannot_be_saved_is_an_error_and_leaves_no_file(run, disk, options):
    result = run(f"play {SHORT} {options}")
    assert (result.status, "No space left" in result.err, files()) == (2, True, {})


def test_a_game_whose_folder_goes_moves_to_the_temporary_folder(run, disk, monkeypatch):
    def person():
        Path("games").rename("gone")
        return "quit"

    disk.full = False
    Path("games").mkdir()
    monkeypatch.setattr("builtins.input", person)
    out = run(f"play {SHORT} --record games/a.json").out
    (path,) = Path("temp").iterdir()
    assert (str(path) in out, bool(kotx.load(path).record)) == (True, True)


def assert_spelt_out(result):
    printed = result.out + result.err
    assert r"\x1b]0;title" in printed
    assert set(printed).isdisjoint("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize("typed", ["", "pass\n?jet\n", "pass\ncards\n"])
def test_a_cards_text_is_printed_with_its_codes_spelt_out(run, terminal, typed):
    Path("pack.toml").write_text(PACK.replace("In Tokyo,", IN_TOML))
    save_position({"king-kong-1": {"hand": ["jet-club"]}}, pack="pack.toml")
    assert_spelt_out(run("play --resume game.json", typed))


@pytest.mark.parametrize("line", ["check {}", "replay {}", "play --resume {}", "check a {}"])
def test_a_files_name_is_printed_with_its_codes_spelt_out(run, terminal, line):
    kotx.save(kotx.new_game("tokyo", ["rob", "kong"]), CODES)
    assert_spelt_out(run(line.format(CODES)))


def test_an_events_sentence_is_printed_with_its_codes_spelt_out(run, terminal, monkeypatch):
    monkeypatch.setattr(TurnStarted, "__str__", lambda _: CODES)
    assert_spelt_out(run(f"play {SHORT} --bots brawler --record a.json"))
    assert_spelt_out(run("replay a.json"))


def test_a_traceback_is_printed_with_its_codes_spelt_out(tmp_path):
    fault = f"def fail(*_, **__): raise OSError({CODES!r})"
    script = f"import kotx.cli\n{fault}\nkotx.load = fail\nkotx.cli.main(['replay', 'a'])"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, "\x1b" in result.stderr) == (1, False)
    assert r"OSError: \x1b]0;title" in result.stderr


def test_our_own_colours_and_an_emojis_joiner_get_through(run, terminal, monkeypatch):
    monkeypatch.setattr("kotx.cli.screen.console._color_system", ColorSystem.STANDARD)
    out = run("play race --players 'Ann 👩\u200d🚀,Bob'").out
    assert "\x1b[1m" in out
    assert "👩\u200d🚀" in out


def test_the_save_of_a_recorded_game_can_be_replayed(run):
    game = kotx.new_game("tokyo", ["king-kong", "rob"], evolutions=False, first=1, record=True)
    kotx.save(game, "save.json")
    assert "Rob goes first." in run("replay save.json").out


def test_a_colour_code_in_a_name_is_shown_and_not_dropped(run):
    assert run("check 'a\x1b[2Jb'").err.startswith(r"a\x1b[2Jb: ")
    Path("c\x1b[2Jd").write_text('monsters = ["Moth"]')
    assert run("check 'c\x1b[2Jd'").out.startswith(r"c\x1b[2Jd: ")


def test_check_refuses_an_ability_that_can_never_act(run, tmp_path):
    early = card("Early", {"when": "start-of-turn", "given": "entered", "stars": 1})
    write(tmp_path / "mine.toml", tokyo={"cards": [early]})
    done = run("check mine.toml")
    assert done.status
    assert """mine.toml: tokyo.cards['Early'].effects[#1]: given = "entered" is never""" in done.err
