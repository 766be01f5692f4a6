"""The Java starter is certified as the JavaScript one is, and answers as it does."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from engines import EXAMPLES, altered, conform_fixture, needs_node  # noqa: F401

GSON = Path("/usr/share/java/gson.jar")
STARTER = EXAMPLES / "Starter.java"
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("javac") and GSON.exists()) and not os.environ.get("CI"),
        reason="Java and Gson are not installed",
    ),
]


def java(source=STARTER):
    return ["java", "-cp", str(GSON), str(source)]


def ask(command, *messages):
    lines = "".join(json.dumps(message) + "\n" for message in messages)
    done = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def play_turn(**script):
    """The starter's result for one turn by a, with b in the City."""
    seat = {"health": 10, "stars": 0, "energy": 0, "place": "outside", "eliminated": False}
    turn = {"by": "a", "throws": [], "choices": [], "attempts": [], **script}
    position = {"seats": {"a": seat, "b": seat | {"place": "city"}}}
    case = {"parts": [], "seats": ["a", "b"], "position": position, "turns": [turn]}
    (reply,) = ask(java(), {"type": "run", "seq": 1, "case": case})
    return reply["turns"][0]


def test_it_compiles_without_a_warning(tmp_path):
    strict = ["--release", "17", "-Xlint:all", "-Werror"]
    subprocess.run(["javac", *strict, "-cp", GSON, "-d", tmp_path, STARTER], check=True)


@needs_node
def test_it_declares_what_the_javascript_starter_does():
    hello = {"type": "hello", "protocol": 1}
    (javascript,) = ask(["node", EXAMPLES / "starter.js"], hello)
    assert ask(java(), hello) == [javascript | {"name": "Java starter"}]


def test_it_is_certified(conform):
    assert conform("--engine", shlex.join(java()), "--strict", "--json", "report.json").status == 0
    results = json.loads(Path("report.json").read_text())["results"]
    passed = {result["id"] for result in results if result["verdict"] == "pass"}
    assert passed >= {"tokyo.income", "bay.counts-as-tokyo"}


def test_it_agrees_on_dealt_games(conform):
    run = conform("--engine", shlex.join(java()), "--random", 30, "--seed", 1)
    assert (run.status, run.lines[-1]) == (0, "30 passed, 0 failed")


def test_a_bug_in_a_copy_is_found(conform, tmp_path):
    altered(STARTER, tmp_path / "Starter.java", ("me.stars += 2", "me.stars += 1"))
    run = conform("--engine", shlex.join(java(tmp_path / "Starter.java")), "--id", "tokyo.income")
    assert run.status == 1
    assert "a.stars should be 2, but is 1" in run.out


def test_each_choice_that_is_not_legal_is_one_leftover():
    choices = [
        {"seat": "a", "verb": "reroll", "args": ["smash"], "moment": "roll"},
        {"seat": "b", "verb": "yield", "args": [], "moment": "yield"},
    ]
    turn = play_turn(dice=[*"112233"], choices=choices)
    assert turn["leftovers"] == ["a reroll smash", "b yield"]
    assert turn["state"]["seats"]["b"]["place"] == "city"


def test_a_throw_of_the_wrong_size_leaves_it_stuck():
    assert play_turn(dice=[*"123"]) == {"by": "a", "stuck": "the script has no throw of 6 dice"}
