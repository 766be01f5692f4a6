import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from jackpot import Jackpot, Pot

import kotx

ROOT = Path(__file__).parents[2]


def test_the_jackpot_survives_a_save_and_is_then_won():
    game = kotx.new_game(
        "tokyo",
        ["gigazaur", "alienoid"],
        plugins=[Jackpot],
        position={"seats": {"gigazaur": {"place": "city"}}},
        dice=["smash 1 1 2 2 heart", "1 1 2 2 3 3"],
    )
    game.apply("stop")

    game = kotx.loads(kotx.dumps(game), plugins=[Jackpot])
    assert game.view(0).plugins["jackpot"] == Pot(1)

    game.apply("stop")
    assert game.view(0).monsters[1].energy == 1
    assert game.view(0).plugins["jackpot"] == Pot(0)


@pytest.mark.slow
def test_the_benchmark_of_calls_compares_two_checkouts():
    line = [sys.executable, ROOT / "benchmarks" / "calls.py", "undo", "pickl", "--against", ROOT]
    table = subprocess.check_output([*line, "--seconds=0.001", "--rounds=1"], text=True)
    assert "| Times as fast |" in table
    assert "| `undo`, late in a game |" in table


def test_the_benchmark_still_runs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["speed.py", "--no-peer", "--seconds=0.001", "--rounds=1"])
    runpy.run_path(str(ROOT / "benchmarks" / "speed.py"), run_name="__main__")
    assert "decisions/s" in capsys.readouterr().out
