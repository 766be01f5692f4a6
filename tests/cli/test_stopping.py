"""A command that is stopped reports its results so far, and leaves no process behind."""

import json
import os
import select
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from kotx.simulation import simulate

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

SECONDS = 20  # generous for a busy machine; what hangs below does so for much longer
HANG = "(f := open('alive', 'w')).write(f'{os.getpid()}\\n'); f.flush(); time.sleep(90)"
# The first chunk is played. Once the parent has it, the next worker hangs in its game.
SIMULATE = f"""
import contextlib, multiprocessing, os, sys, time
import kotx.cli, kotx.simulation

multiprocessing.set_start_method("fork")
counted = multiprocessing.Event()
play = kotx.simulation.Simulation.play

def hang(self, number):
    if number == 25:
        counted.wait(90)
        {HANG}
    return play(self, number)

kotx.simulation.Simulation.play = hang
kotx.cli.simulate._progress_bar = lambda _: contextlib.nullcontext(lambda _: counted.set())
kotx.cli.main("simulate race --players a,b --games 900 --jobs 2 --json".split())
"""
ENGINE = f"""
import json, os, sys, time
for line in sys.stdin:
    seq = json.loads(line).get("seq")
    if seq == 2:
        {HANG}
    print(json.dumps(dict(seq=seq, error="oops") if seq else dict(games=["tokyo"])), flush=True)
"""
CONFORM = ["-m", "kotx", "conform", "--engine", shlex.join([sys.executable, "-SEc", ENGINE])]


class Stuck:
    """A command whose child hangs. That child holds a named pipe open for as long as it lives."""

    def __init__(self, folder, arguments, ignored=None, stderr=subprocess.PIPE):
        def set_signals():
            for number in (signal.SIGINT, signal.SIGHUP):
                signal.signal(number, signal.SIG_IGN if number == ignored else signal.SIG_DFL)

        os.mkfifo(folder / "alive")
        self.alive = os.open(folder / "alive", os.O_RDONLY | os.O_NONBLOCK)
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            start_new_session=True,
            preexec_fn=set_signals,
        )
        self.pid, self.child = self.process.pid, int(self.read())

    def read(self):
        assert select.select([self.alive], [], [], SECONDS)[0]
        return os.read(self.alive, 99)

    def finish(self):
        out, err = self.process.communicate(timeout=SECONDS)  # every worker holds these pipes
        assert self.read() == b""
        assert "Traceback" not in (err or "")
        return self.process.returncode, out, err


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments, **options):
        started.append(Stuck(tmp_path, arguments, **options))
        return started[-1]

    yield start
    for stuck in started:
        os.close(stuck.alive)
        if stuck.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(stuck.pid, signal.SIGKILL)


def has_the_first_games(out):
    report, summary = json.loads(out), simulate("race", ["a", "b"], games=25)
    return (report["interrupted"], report["games"], report["turns"]) == (True, 25, summary.turns)


@pytest.mark.parametrize(
    ("send", "name"),
    [("killpg", "SIGINT"), ("kill", "SIGTERM"), ("killpg", "SIGTERM"), ("killpg", "SIGHUP")],
)
def test_a_signal_stops_a_simulation_in_mid_game(start, send, name):
    stuck, number = start("-c", SIMULATE), signal.Signals[name]
    getattr(os, send)(stuck.pid, number)
    status, out, _ = stuck.finish()
    assert (status, has_the_first_games(out)) == (128 + number, True)


def test_a_second_ctrl_c_does_not_cut_the_report_short(start):
    again = "kotx.cli.simulate.adaptation_warnings = lambda _: os.killpg(0, 2) or []"
    again += "\nkotx.cli.main("
    stuck = start("-c", SIMULATE.replace("kotx.cli.main(", again))
    os.killpg(stuck.pid, signal.SIGINT)
    status, out, _ = stuck.finish()
    assert (status, has_the_first_games(out)) == (130, True)


def test_results_reach_a_pipe_after_the_terminal_is_closed(start):
    screen, terminal = os.openpty()
    stuck = start("-c", SIMULATE, stderr=terminal)
    os.close(screen)
    os.close(terminal)
    os.killpg(stuck.pid, signal.SIGHUP)
    status, out, _ = stuck.finish()
    assert (status, has_the_first_games(out)) == (129, True)


def test_a_dead_worker_ends_the_run_and_an_ignored_hangup_does_not(start):
    stuck = start("-c", SIMULATE, ignored=signal.SIGHUP)
    os.killpg(stuck.pid, signal.SIGHUP)
    os.kill(stuck.child, signal.SIGKILL)
    status, out, err = stuck.finish()
    assert (status, has_the_first_games(out)) == (1, True)
    assert "A worker process died: these are the first 25 of 900 games." in err


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["-c", SIMULATE], CONFORM], ids=["simulate", "conform"])
def test_nothing_outlives_a_killed_command(start, arguments):
    stuck = start(*arguments)
    stuck.process.kill()
    assert stuck.finish()[0] == -signal.SIGKILL


@pytest.mark.slow
def test_a_signal_stops_a_hung_engine_and_reports_the_cases_so_far(start, tmp_path):
    stuck = start(*CONFORM, "--timeout", "90", "--json", "run.json", "--save-failures", "known")
    stuck.process.terminate()
    status, out, _ = stuck.finish()
    assert (status, "1 crashed" in out, (tmp_path / "known").exists()) == (143, True, False)
    assert "the run was interrupted" in (tmp_path / "run.json").read_text()
