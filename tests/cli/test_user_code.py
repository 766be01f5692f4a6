"""A designer's unpackaged plugin and bot, named on the command line."""

import json
import sys
from pathlib import Path

import pytest

import kotx

MODULE = """
import attrs
from kotx.kaiju import Plugin

@attrs.frozen
class Pot:
    spare_energy: int = 7
    notes: tuple[str, ...] = ("[red]a", "b\\x1b[2J")

class Bank(Plugin[Pot]):
    name = "bank"

    def view(self, table, seat):
        return self.state(table)

class Secret(Bank):
    def view(self, table, seat):
        return f"code {seat}"

class Last:
    def __init__(self, seed):
        assert seed is not None

    def choose(self, view):
        return "stop" if "stop" in view.actions else view.actions[-1]
"""
PLAY = "play --seed 1 --no-evolutions --plugin mine:Bank --bots human,mine:Last --record g.json"


@pytest.fixture
def run(run, monkeypatch):
    """Run a command beside the user's modules, and return its status and all its output."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("mine.py").write_text(MODULE)
    Path("broken.py").write_text("import absent_dependency")

    def run_afresh(line, typed=""):
        sys.modules.pop("mine", None)
        status, out, err = run(line, typed)
        return status, out + err

    return run_afresh


def test_own_code_is_simulated_alike_on_two_processes(run):
    line = "simulate --games 30 --plugin mine:Bank --bots mine:Last,random"
    status, out = run(line)
    assert (status, "mine:Last" in out) == (0, True)
    assert run(f"{line} --jobs 2") == (0, out)


def test_a_whole_module_gives_its_plugins_and_behaviours(run):
    Path("whole.py").write_text(
        "from kotx.kaiju import CardRule, Plugin\n"
        "class Quiet(Plugin): name = 'quiet'\n"
        "class Idle(CardRule): pass\n"
    )
    Path("idle.toml").write_text(
        '[[tokyo.cards]]\nname="Idle"\nkind="keep"\ncost=1\nbehaviour="idle"\nbasis="adapted"'
    )
    assert run("check idle.toml --plugin whole:") == (
        0,
        "idle.toml: a valid expansion with 1 card\n",
    )


def test_the_table_shows_a_plugin_as_plain_text_and_the_resume_hint_works(run):
    out = run(PLAY)[1]
    assert "Bank spare energy: 7; notes: ([red]a, b\\x1b[2J)" in out
    status, out = run(out.splitlines()[-1].strip().removeprefix("kotx "))
    assert (status, "spare energy: 7" in out) == (0, True)


def test_a_private_view_waits_until_the_keyboard_is_passed(run):
    line = "play --no-evolutions --plugin mine:Secret --bots human"
    assert "Bank code" not in run(line)[1]
    assert "Bank code" in run(line, "\n")[1]


@pytest.mark.parametrize("command", ["replay", "check"])
def test_a_record_needs_its_plugin_named_again(run, command):
    run(PLAY)
    assert run(f"{command} g.json")[0] == 2
    assert run(f"{command} g.json --plugin mine:Bank")[0] == 0


def test_a_bot_that_a_save_names_is_not_imported(run):
    save = json.loads(kotx.dumps(kotx.new_game("tokyo", ["king-kong", "rob"], seed=1)))
    Path("g.json").write_text(json.dumps(save | {"played_by": ["human", "mine:Last"]}))
    status, out = run("play --resume g.json")
    assert (status, "--bots" in out, "mine" in sys.modules) == (2, True, False)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--plugin absent:Bank", "no module 'absent'"),
        ("--plugin mine:Bonk", "unknown class 'Bonk'"),
        ("--plugin mine.py:Bank", "expected module:Class"),
        ("--bots broken:Bot", "No module named 'absent_dependency'"),
        ("--bots mine:Bank", "choose(view)"),
    ],
)
def test_a_wrong_import_path_is_explained(run, option, message):
    status, out = run(f"simulate {option}")
    assert status == 2
    assert message in out


def test_expansions_reach_the_game_and_are_not_overwritten(run, monkeypatch):
    given = []

    def new_game(*args, expansions, **options):
        given.append(expansions)
        return kotx.new_game(*args, **options)

    monkeypatch.setattr("kotx.simulation.series.new_game", new_game)
    status, out = run("simulate --expansion a.svg --expansion b --plot a.svg")
    assert (status, given) == (2, [["a.svg", "b"]])
    assert "would replace the input" in out
