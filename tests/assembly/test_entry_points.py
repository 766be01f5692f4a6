"""A plugin's package, installed by pip, is found by the name in its entry point."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from jackpot import Jackpot

import kotx

EXAMPLE = Path(__file__).parents[2] / "examples" / "jackpot"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder into which pip has installed the example. The copy that it built from is gone."""
    folder = tmp_path_factory.mktemp("installed")
    source = shutil.copytree(EXAMPLE, folder / "source")
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    done = python(folder, "-m", "pip", "install", *offline, "--target", folder / "site", source)
    assert done.returncode == 0, done.stderr
    shutil.rmtree(source)
    return folder / "site"


def python(folder, *arguments, path=""):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(path)},
        capture_output=True,
        text=True,
    )


@pytest.fixture
def saved(tmp_path):
    """A game saved with one energy in the pot."""
    game = kotx.new_game(
        "tokyo",
        ["gigazaur", "alienoid"],
        plugins=[Jackpot],
        position={"seats": {"gigazaur": {"place": "city"}}},
        dice=["smash 1 1 2 2 heart", "1 1 2 2 3 3"],
    )
    game.apply("stop")
    kotx.save(game, tmp_path / "game.json")
    return tmp_path


def test_the_library_finds_an_installed_plugin_by_name_and_from_a_save(site, saved):
    script = """
import sys, kotx, kotx.testing
loaded = kotx.load("game.json")
print(loaded.view(0).plugins["jackpot"])
loaded.apply("stop")
print(loaded.view(1).me.energy)
print(kotx.new_game("tokyo", ["rob", "mantis"], plugins=["jackpot"]).view(0).plugins["jackpot"])
kotx.testing.check_plugin("jackpot", players=2, games=1)
print(sys.modules["jackpot"].__file__)
"""
    done = python(saved, "-c", script, path=site)
    expected = ["Pot(energy=1)", "1", "Pot(energy=0)", str(site / "jackpot.py")]
    assert done.stdout.splitlines() == expected, done.stderr


def test_the_command_line_finds_a_plugin_only_once_it_is_installed(site, tmp_path):
    command = ["-m", "kotx", "simulate", "tokyo", "--games", "5", "--json", "--plugin", "jackpot"]
    with_it, without = python(tmp_path, *command, path=site), python(tmp_path, *command)
    assert with_it.returncode == 0, with_it.stderr
    assert json.loads(with_it.stdout)["games"] == 5
    assert without.returncode == 2
    assert "unknown plugin 'jackpot'" in without.stderr


def test_a_save_whose_plugin_is_not_installed_says_what_to_do_and_imports_nothing(saved):
    script = """
import sys, kotx
try:
    kotx.load("game.json")
except kotx.PluginError as error:
    print(error)
print("jackpot" in sys.modules)
import jackpot  # it was there to be imported all along
"""
    shutil.copy(EXAMPLE / "jackpot.py", saved)
    done = python(saved, "-c", script)
    assert done.returncode == 0, done.stderr
    message, imported = done.stdout.splitlines()
    assert message.startswith("game.json: unknown plugin 'jackpot'")
    assert "Install its package, or pass the plugin itself in plugins=[...]" in message
    assert imported == "False"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import not_installed", "cannot be imported: ModuleNotFoundError: .*'not_installed'"),
        ("def broken(:", "cannot be imported: SyntaxError"),
        ("raise SystemExit('no licence')", "cannot be imported: SystemExit: no licence"),
        ("", "'faulty' is installed, but faulty:Faulty cannot be imported: AttributeError"),
        (
            "import kotx\nclass Faulty(kotx.Plugin):\n  def __init__(self, size): pass",
            r"Faulty\(\) cannot be created: TypeError: .*'size'",
        ),
    ],
)
def test_a_plugin_that_cannot_be_loaded_is_named_with_its_cause(
    tmp_path, monkeypatch, source, cause
):
    (tmp_path / "faulty.py").write_text(source)
    (info := tmp_path / "faulty-1.dist-info").mkdir()
    (info / "entry_points.txt").write_text("[kotx.plugins]\nfaulty = faulty:Faulty")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(kotx.PluginError, match=cause) as error:
        kotx.new_game("tokyo", ["rob", "mantis"], plugins=["faulty"])
    sys.modules.pop("faulty", None)
    assert error.value.__cause__ is not None
