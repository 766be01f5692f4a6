"""Engines that hang, die or talk nonsense cost one case each, and are explained."""

import fcntl
import json
import re
import shlex
import sys
from pathlib import Path

import pytest
from engines import Twin, conform_fixture  # noqa: F401

from kotx.conformance import Verdict, bundled_cases, certify, explain, read_cases
from kotx.conformance.engines import MAX_LINE_BYTES, MAX_STDERR, ProcessEngine
from kotx.conformance.protocol import Timeout

CASE = """
[[case]]
id = "case-{}"
says = "Nobody is hurt."
basis = "rulebook"
game = "tokyo"
seats = ["a", "b"]
[[case.turn]]
by = "a"
dice = "1 1 2 2 3 3"
expect.b.health = 10
"""
TEXT = "".join(map(CASE.format, range(3)))
CASES = read_cases(TEXT)
TURN = {"by": "a", "state": {"seats": {"b": {"health": 10}}}}
FAKE = f"""
import json, os, sys, time
for line in sys.stdin:
    seq = json.loads(line).get("seq")
    reply = dict(seq=seq, turns=[{TURN}]) if seq else dict(games=["tokyo"])
    if eval(sys.argv[1]):
        exec(sys.argv[2])
    print(json.dumps(reply), flush=True)
"""


def fake(misdeed, when="seq == 2"):
    return shlex.join([sys.executable, "-SE", "-c", FAKE, when, misdeed])


@pytest.mark.parametrize(
    ("misdeed", "verdict", "cause"),
    [
        ("time.sleep(60)", Verdict.TIMEOUT, "no reply in 0.5 seconds"),
        ("time.sleep(0.7)", Verdict.TIMEOUT, "raise --timeout"),
        ("while True: sys.stderr.write('x' * 9999)", Verdict.TIMEOUT, "xxx"),
        ("sys.exit('out of cheese')", Verdict.CRASH, "out of cheese"),
        ("os._exit(0)", Verdict.CRASH, "exited with status 0"),
        ("os.write(1, b'\\xff\\x00\\n')", Verdict.CRASH, "not valid JSON"),
        ("print('rolling...')", Verdict.CRASH, "log to stderr"),
        ("print('[' * 99999)", Verdict.CRASH, "nested too deeply"),
        ("reply['seq'] = 1", Verdict.CRASH, "seq should be 2"),
        (f"print('x' * {2 * MAX_LINE_BYTES})", Verdict.CRASH, "longer than the limit"),
    ],
)
def test_a_misdeed_costs_one_case(misdeed, verdict, cause):
    timeout = 0.5 if verdict == Verdict.TIMEOUT else 30
    before, during, after = certify(fake(misdeed), CASES, timeout=timeout).results
    assert (before.verdict, during.verdict, after.verdict) == (Verdict.PASS, verdict, Verdict.PASS)
    assert cause in explain(during)


def test_a_flood_of_stderr_is_only_diagnostics():
    flood = "sys.stderr.write('x' * 3_000_000); sys.stderr.flush()"
    assert certify(fake(flood), CASES).ok
    result = certify(fake(f"{flood}; sys.exit('the end')"), CASES).results[1]
    assert result.stderr.endswith("the end\n")
    assert len(result.stderr) <= MAX_STDERR


def test_an_engine_that_never_reads_cannot_block_a_long_request():
    engine = ProcessEngine(
        shlex.join([sys.executable, "-SE", "-c", "import time; time.sleep(60)"]), 0.1
    )
    with pytest.raises(Timeout):
        engine.ask({"padding": "x" * 1_000_000})
    engine.stop()


def test_what_an_engine_started_is_stopped_with_it(tmp_path):
    lock = tmp_path / "lock"
    child = f"import fcntl; fcntl.flock(f := open({str(lock)!r}, 'w'), fcntl.LOCK_EX)"
    child += "\nif not os.fork(): time.sleep(9); f.write('outlived'); f.flush(); os._exit(0)"
    assert certify(fake(child), CASES).ok
    with lock.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)  # which waits for the child to end
        assert file.read() == ""


def test_restarts_are_capped(conform):
    Path("mine.toml").write_text(TEXT + CASE.format(3))
    run = conform("mine.toml", "--engine", fake("sys.exit(3)", "seq in (2, 3, 4)"), "--restarts", 1)
    assert run.status == 1
    assert run.lines[-2].endswith("2 crashed, 0 timed out")
    assert run.lines[-1] == "1 passed, 2 failed, 1 not run"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("./no-such-engine", "cannot be run: No such file"),
        (fake("sys.exit('no licence')", "True"), "no licence"),
        (fake("print('Welcome!')", "True"), "'Welcome!'"),
        (fake("reply = {}", "True"), "the key 'games' is missing"),
        (fake("reply['part'] = []", "True"), "did you mean 'parts'?"),
        (fake("reply['protocol'] = 2", "True"), "hello.protocol"),
        (fake("reply['games'] = ['race']", "not seq"), "answered no case"),
        (fake("sys.exit(1)", "seq"), "answered no case"),
    ],
    ids=lambda value: value[-30:],
)
def test_an_engine_that_shows_nothing_is_an_error(conform, command, cause):
    Path("mine.toml").write_text(TEXT)
    run = conform("mine.toml", "--engine", command)
    assert run.status == 2
    assert cause in run.err


def go_style(value):
    """Write each empty list or map as null."""
    if isinstance(value, dict):
        return {key: go_style(item) for key, item in value.items()} or None
    if isinstance(value, list | tuple):
        return [*map(go_style, value)] or None
    return value


def test_null_stands_for_any_empty_list_or_map():
    hello = {"games": ["tokyo"], "parts": None, "options": None}
    state = {"seats": {"a": None, "b": {"health": 10}}, "table": None}
    turn = TURN | {"attempts": None, "leftovers": None, "state": state}
    assert certify(lambda m: {"seq": 1, "turns": [turn]} if "seq" in m else hello, CASES[:1]).ok


def test_null_stands_for_an_empty_hand_or_stack():
    def engine(message):
        reply = twin(message)
        for turn in reply.get("turns", ()):
            turn["state"] = go_style(turn["state"])
        return reply

    twin = Twin()
    cases = [
        c for c in bundled_cases() if re.search(r"\[\]|\(\)", str([t.expect for t in c.turns]))
    ]
    assert set(certify(engine, cases, strict=True).counts) == {Verdict.PASS}


def with_health(health):
    return {"turns": [{"by": "a", "state": {"seats": {"b": {"health": health}}}}]}


@pytest.mark.parametrize(
    ("reply", "verdict", "cause"),
    [
        ({}, Verdict.CRASH, "exactly one of"),
        ({"turns": []}, Verdict.CRASH, "the case has 1 turn, but the reply has 0"),
        ({"turns": [TURN, TURN]}, Verdict.CRASH, "the reply has 2"),
        ({"turns": [{"by": "a"}]}, Verdict.CRASH, "needs 'by' and 'state'"),
        ({"turns": [TURN | {"winners": "a"}]}, Verdict.CRASH, "winners: expected a list"),
        ({"turns": [TURN | {"attempts": ["refused"]}]}, Verdict.CRASH, "each of the 0 sent"),
        (with_health(json.loads("[" * 99 + "]" * 99)), Verdict.CRASH, "nested too deeply"),
        (with_health({1}), Verdict.CRASH, "not JSON serializable"),
        (with_health(None), Verdict.FAIL, "b.health should be 10, but is None"),
        ({"turns": [TURN | {"state": {"seats": None}}]}, Verdict.FAIL, "is not reported"),
        (with_health(-2), Verdict.FAIL, "b.health should be 10, but is -2"),
        ({"turns": [TURN | {"state": {"seats": {}}}]}, Verdict.FAIL, "is not reported"),
        ({"turns": [TURN | {"by": "b"}]}, Verdict.FAIL, "it should be a who plays"),
        ({"turns": [TURN | {"winners": []}]}, Verdict.FAIL, "a win for nobody"),
        ({"unsupported": "no 3s"}, Verdict.UNSUPPORTED, "no 3s"),
    ],
)
def test_a_malformed_reply_is_a_crash_and_a_wrong_one_a_failure(reply, verdict, cause):
    def engine(message):
        return {"seq": 1, **reply} if "seq" in message else {"games": ["tokyo"]}

    (result,) = certify(engine, CASES[:1]).results
    assert result.verdict == verdict
    assert cause in result.reason
