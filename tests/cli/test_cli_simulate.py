import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from kotx.simulation import Simulation, simulate

PAIR = ["king-kong", "gigazaur"]
LINE = "tokyo --monsters king-kong,gigazaur --bots brawler,random --seed 2"


@pytest.fixture
def run(run):
    return lambda line: run(f"simulate {line}")


def counted_by_the_library(games):
    return simulate("tokyo", PAIR, ["brawler", "random"], games, seed=2)


def test_the_json_is_the_same_for_any_number_of_jobs_and_has_no_progress_bar(run):
    status, out, err = run(f"{LINE} --games 40 --json")
    assert run(f"{LINE} --games 40 --json --jobs 2") == (status, out, err) == (0, out, "")
    report, summary = json.loads(out), counted_by_the_library(40)
    assert (report["games"], report["wins"], report["interrupted"]) == (40, [*summary.wins], False)
    assert report["intervals"] == [list(interval) for interval in summary.intervals]


def test_the_report_has_intervals_and_the_figures_of_the_parts_in_play(run):
    summary, out = counted_by_the_library(20), run(f"{LINE} --games 20")[1]
    assert "{:.1%} to {:.1%}".format(*summary.intervals[1]) in out
    assert f"Tower claims per game: {summary.mean_claims:.2f}." in out
    assert f"Beauty's moves per game: {summary.mean_beauty_moves:.2f}." in out
    assert "per game" not in run(f"{LINE} --games 2 --no-tower --no-evolutions")[1]


def test_a_plot_keeps_names_as_plain_text(run):
    pytest.importorskip("matplotlib")
    assert run("race --players '$x^$ a,<b>&c' --games 3 --plot wins.SVG")[0] == 0
    texts = {text.strip() for text in ElementTree.parse("wins.SVG").getroot().itertext()}
    assert {"$x^$ a (racer)", "<b>&c (racer)", "capture", "100.0%"} <= texts
    assert os.listdir() == ["wins.SVG"]


def test_a_plot_replaces_an_older_one(run):
    pytest.importorskip("matplotlib")
    Path("wins.png").write_text("older")
    assert run(f"{LINE} --games 3 --plot wins.png")[0] == 0
    assert Path("wins.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("option", "fault"),
    [
        ("--plot wins.txt", "wins.txt: a plot's name ends with"),
        ("--plot missing/wins.png", "missing/wins.png: cannot be written"),
        ("--plot folder.png", "not an ordinary file"),
        ("--jobs 0", "jobs: expected a whole number from 1"),
    ],
)
def test_bad_options_are_refused_before_the_games(run, monkeypatch, option, fault):
    if "--plot" in option:
        pytest.importorskip("matplotlib")
    monkeypatch.delattr(Simulation, "play")
    Path("folder.png").mkdir()
    status, out, err = run(f"{LINE} {option}")
    assert (status, out, fault in err) == (2, "", True)


def test_a_plot_without_matplotlib_says_what_to_install(run, monkeypatch):
    monkeypatch.delattr(Simulation, "play")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, err = run(f"{LINE} --plot wins.png")
    assert (status, "extra 'plot'" in err) == (2, True)


def test_ctrl_c_before_any_result_says_so_and_draws_nothing(run, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.setattr(Simulation, "play", lambda *_: signal.default_int_handler(2, None))
    said = "Interrupted: these are the first 0 of 9 games.\n"
    assert run(f"{LINE} --games 9 --plot wins.png") == (130, said, "")
    assert json.loads(run(f"{LINE} --json")[1])["wins"] == [0, 0]
    assert os.listdir() == []


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.slow
def test_on_a_terminal_a_bar_shows_and_ctrl_c_prints_the_games_so_far():
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "kotx", *f"simulate {LINE} --games 900000 --jobs 2 --json".split()],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # even in a background job
    )

    def shown_until(text):
        shown = b""
        while text not in shown:
            assert select.select([screen], [], [], 60)[0], shown
            shown += os.read(screen, 4096)
        return shown

    try:
        shown_until(b"50/900000")
    finally:
        os.killpg(process.pid, signal.SIGINT)  # a terminal sends it to the workers too
    shown = shown_until(b"Interrupted: these are the first")
    report = json.loads(process.communicate(timeout=60)[0])
    os.close(screen)
    os.close(terminal)
    assert (process.returncode, report["interrupted"], b"Traceback" in shown) == (130, True, False)
    assert report["games"] >= 50
    assert report["wins"] == [*counted_by_the_library(report["games"]).wins]
