import io
import shlex
import sys
from collections import namedtuple

import pytest

from kotx.cli import main

Finished = namedtuple("Finished", "status out err")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stop:
            main(shlex.split(line))
        return Finished(stop.value.code, *capsys.readouterr())

    return run
