import io
import shlex
import sys
from collections import namedtuple

import pytest

from kotx.cli import main

Finished = namedtuple("Finished", "status out err")


@pytest.fixture
def autosaves(tmp_path, monkeypatch):
    """List the games in the user's data folder, which is inside the test's own."""
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "data"))
    return lambda: [*(tmp_path / "data" / "kotx" / "games").glob("*.json")]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, autosaves):
    """Run a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stop:
            main(shlex.split(line))
        return Finished(stop.value.code, *capsys.readouterr())

    return run
