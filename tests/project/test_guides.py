"""The commands in the guides' `console` blocks print what the guides say."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from manual import ROOT, blocks, name_of, require_tools

GUIDES = [page for page in sorted(ROOT.glob("docs/guides/*.md")) if blocks(page, "console")]
COMMAND = re.compile(
    r"""^\$\ (
        [^\n]*<<\ ?'?(\w+)'?[^\n]*\n.*?^\2  # with a here-document
        | (?:[^\n]*[\\|]\n)*[^\n]*          # or continued after a backslash or a pipe
    )\n(.*?)(?=^\$\ |\Z)""",
    re.M | re.S | re.X,
)
DEV = re.compile(r"\./dev (--all )?")
# This follows each command. It prints the status between two marks, and keeps it for `echo $?`.
REPORT = r"""(status=$?; printf '\036%s\036' $status; exit $status)"""


def run_in_one_shell(commands, folder):
    """Return the output and the exit status of each command."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    script = "".join(f"{DEV.sub('', command)}\n{REPORT}\n" for command in commands)
    output = subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env=os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    ).stdout
    *parts, rest = output.split("\x1e")
    assert len(parts) == 2 * len(commands), f"the shell stopped early: {rest}"
    return zip(parts[::2], map(int, parts[1::2]), strict=True)


def matches(expected, output, status):
    """`...` matches anything. A command may fail only if the page shows what it then says."""
    if status and not expected.strip(". \n"):
        return False
    pieces = (re.escape(" ".join(piece.split())) for piece in expected.split("..."))
    return bool(re.fullmatch(".*?".join(pieces), " ".join(output.split())))


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="the guides' commands are for a POSIX shell")
@pytest.mark.parametrize("page", GUIDES, ids=name_of)
def test_the_commands_in_a_guide_run_in_order(page, tmp_path):
    shown = [found for block in blocks(page, "console") for found in COMMAND.findall(block)]
    commands = [command for command, _, _ in shown]
    assert commands, "a command starts with '$ '"
    require_tools("\n".join(commands))
    for folder in ("examples", "kotx/data"):
        ignore = shutil.ignore_patterns("node_modules", "__pycache__")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignore)

    results = zip(shown, run_in_one_shell(commands, tmp_path), strict=True)
    faults = [
        f"$ {command}\nExpected:\n{expected}Got, with status {status}:\n{output}"
        for (command, _, expected), (output, status) in results
        if not matches(expected, output, status)
    ]
    assert not faults, "\n".join(faults)


def test_wrong_output_and_hidden_failures_are_caught():
    assert matches("a\n...\nd\n", "a\nb\nc\nd\n", 0)
    assert matches("One.\n...\nWon\n", "One.\nTwo.\nWon\n", 0)
    assert matches("1 fail\n", "1 fail\n", 1)
    assert not matches("a\n...\nd\n", "a\nb\n", 0)
    assert not matches("...\n", "no such file\n", 2)
