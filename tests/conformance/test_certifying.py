"""The example engines are certified, and a fault planted in either is caught and explained."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from engines import EXAMPLES, Twin, conform_fixture, host, needs_node, random_games, starter  # noqa: F401
from host.adapter import engine as example_host

from kotx.assembly.setups import GAMES
from kotx.conformance import Verdict, bundled_cases, certify, check, load_cases
from kotx.conformance.pytest_cases import case_tests
from kotx.conformance.requests import other_monsters

CASES = bundled_cases()
HEALS_IN_TOKYO = {
    host: ('if not me["zone"]:\n                me["hp"]', 'if True:\n                me["hp"]'),
    starter: ('if (!inTokyo(me)) heal(me, count("heart"))', 'heal(me, count("heart"))'),
}
KEEPS_LEVELS = ("energy: 0, levels: [] }", "energy: 0 }")
BOTH = pytest.mark.parametrize("copy", [host, pytest.param(starter, marks=needs_node)])
HEARTS = """
[[case]]
id = "hearts <&>"
says = "Hearts do not heal in Tokyo.\\u001b[2J"
rules = ["KOT-11"]
basis = "rulebook"
game = "tokyo"
seats = ["a", "b"]
given.a = { place = "city", health = 5 }
[[case.turn]]
by = "a"
dice = "heart heart 1 1 2 3"
expect.a.health = 5
"""


def rerun_of(output):
    return shlex.split(re.search(r"^  rerun +kotx conform (.*)", output, re.M)[1])


def tokyo_cases(*parts):
    """Those that ask for no more than these parts, from a position and with no option."""
    plain = [c for c in CASES if c.game == "tokyo" and c.position and not c.options]
    return {case.id for case in plain if {*case.uses} <= {*parts} and not other_monsters(case)}


def passed(report):
    return {
        r["id"] for r in json.loads(Path(report).read_text())["results"] if r["verdict"] == "pass"
    }


@pytest.mark.slow
def test_a_request_is_all_that_an_engine_needs_for_any_case():
    results = certify(Twin(), CASES, strict=True).results
    assert [(r.case.id, r.reason) for r in results if r.verdict != Verdict.PASS or r.reason] == []


@pytest.mark.parametrize("game", GAMES)
def test_dealt_games_pass_on_our_own_rules(game, tmp_path):
    twin = Twin()
    results = random_games(twin, 3, games=[game]).results
    assert [result.verdict for result in results] == [Verdict.PASS] * 3
    assert {case["game"] for case in twin.sent} == {game}


@pytest.mark.slow
def test_the_host_is_certified_as_a_callable():
    run = certify(example_host, strict=True, scenarios=200)
    assert run.ok
    passes = {result.case.id for result in run.results if result.verdict == Verdict.PASS}
    assert passes > tokyo_cases("tower", "beauty", "evolutions")


@needs_node
@pytest.mark.slow
def test_the_starter_is_certified(conform):
    command = shlex.join(["node", str(EXAMPLES / "starter.js")])
    assert conform("--engine", command, "--strict", "--json", "report.json").status == 0
    skipping = {c.id for c in CASES if "skips" in str((c.position, c.turns))}
    assert passed("report.json") >= tokyo_cases("tower") - skipping


@BOTH
@pytest.mark.slow
def test_a_sound_engine_agrees_on_dealt_games(conform, tmp_path, copy):
    run = conform("--engine", copy(tmp_path), "--random", 5)
    assert (run.status, run.lines[-1]) == (0, "5 passed, 0 failed")


@pytest.mark.slow
@BOTH
def test_the_bundled_cases_catch_a_planted_fault(conform, tmp_path, copy):
    run = conform("--engine", copy(tmp_path, HEALS_IN_TOKYO[copy]), "--scenarios", 0)
    assert run.status == 1
    (failure, *_) = (
        block for block in run.out.split("\n\n") if re.match("(?s)FAILED.*KOT-11", block)
    )
    for row in (
        "position .*\n.*place city",
        "dice .*heart",
        r"found +turn 1: \w+.health should be",
    ):
        assert re.search(row, failure)
    assert conform(*rerun_of(failure)).lines[-1] == "0 passed, 1 failed"


@BOTH
@pytest.mark.slow
def test_dealt_games_catch_it_and_cut_it_to_one_turn(conform, tmp_path, copy):
    run = conform("--engine", copy(tmp_path, HEALS_IN_TOKYO[copy]), "--random", 3, "--seed", 1)
    assert run.status == 1
    assert re.search(r"found +turn 1: \w+.health should be", run.out)
    for case in load_cases(*tmp_path.glob("generated.*.toml")):
        (turn,) = case.turns
        assert case.position.seats[turn.by]["place"] != "outside"
        assert check(case) is None
    assert conform(*rerun_of(run.out)).lines[-1] == "0 passed, 1 failed"


@needs_node
@pytest.mark.slow
def test_a_crash_in_a_dealt_game_is_cut_too(conform, tmp_path):
    fault = ("if (monster.health > 0) continue;", "if (monster.health > 0) continue; oops();")
    run = conform("--engine", starter(tmp_path, fault), "--random", 1, "--seed", 1)
    assert "oops is not defined" in run.out
    (case,) = load_cases(*tmp_path.glob("generated.*.toml"))
    assert len(case.turns) == 1


def test_a_disagreement_that_needs_two_turns_keeps_both(tmp_path):
    def loses_count(message):
        reply = Twin(games=["tokyo"])(message)
        for turn in reply.get("turns", ())[1:]:
            turn["by"] = "nobody"
        return reply

    results = random_games(loses_count, 1).results
    assert {len(result.case.turns) for result in results} == {2}


def test_the_same_seed_deals_the_same_games(tmp_path):
    def dealt(seed):
        twin = Twin(games=["tokyo"], max_seats=2)
        random_games(twin, 1, seed=seed)
        return twin.sent

    assert dealt(1) == dealt(1) != dealt(2)


@pytest.mark.slow
@needs_node
def test_a_partial_engine_never_fails_on_what_it_declared(conform, tmp_path):
    lacks = [
        ("if (free && !inTokyo(me))", 'if (free && !inTokyo(me) && count("smash"))'),
        ('["city", "bay"] :', '["city"] :'),
        ('me.energy += count("energy");', ""),
    ]
    assert conform("--engine", starter(tmp_path, *lacks), "--game", "tokyo").status == 1
    declared = ("refuses: true,", 'enter: "on-smash", bay: false, energy: false,')
    command = starter(tmp_path, *lacks, declared)
    run = conform("--engine", command, "--game", "tokyo", "--strict", "--json", "report.json")
    assert run.status == 0
    assert len(passed("report.json")) > len(tokyo_cases("tower")) / 2
    assert conform("--engine", command, "--random", 5).lines[-1] == "5 passed, 0 failed"


@needs_node
@pytest.mark.slow
def test_our_rulings_fail_an_engine_only_when_strict(conform, tmp_path):
    words = ("--engine", starter(tmp_path, KEEPS_LEVELS), "--part", "tower")
    lenient, strict = conform(*words), conform(*words, "--strict")
    assert (lenient.status, strict.status) == (0, 1)
    assert re.search("(?s)differs +R-3.*DIFFERS.*levels should be", lenient.out)
    assert re.search(r" 0 failed, \d+ differing from our rulings$", lenient.lines[-1])


@needs_node
def test_known_failures_are_excused_until_they_pass(conform, tmp_path):
    Path("mine.toml").write_text(HEARTS)
    faulty = ("mine.toml", "--engine", starter(tmp_path, HEALS_IN_TOKYO[starter]))
    assert conform(*faulty, "--save-failures", "known").status == 1
    assert conform(*faulty, "--known-failures", "known").status == 0
    Path("known").write_text("# mine\n\n  HEARTS <&>  # soon\n", "utf-8-sig", newline="\r\n")
    mended = conform("mine.toml", "--engine", starter(tmp_path), "--known-failures", "known")
    assert mended.status == 1
    assert "UNEXPECTED PASS hearts <&> (mine.toml)" in mended.lines
    assert mended.lines[-1].endswith(" 1 failed")


def test_reports_keep_the_verdicts_and_escape_text(conform):
    wrong = HEARTS.replace("health = 5\n", "health = 7\n")
    Path("mine.toml").write_text(wrong + HEARTS.replace("hearts <&>", "right"))
    run = conform("mine.toml", "--junit", "junit.xml", "--json", "report.json")
    assert "\x1b" not in run.out
    suite = ElementTree.parse("junit.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["2", "1", "0"]
    assert suite[0].get("name") == "hearts <&>"
    assert suite[0].find("failure").get("message") == "turn 1: a.health should be 7, but is 5"
    report = json.loads(Path("report.json").read_text())
    assert [result["verdict"] for result in report["results"]] == ["fail", "pass"]


def test_cases_can_be_picked_by_the_clause_that_they_cite(conform):
    citing = sum("KOT-11" in case.rules for case in bundled_cases())
    assert conform("--rule", "kot-11").out.splitlines()[-1] == f"{citing} passed, 0 failed"


def test_filters_narrow_each_other(conform):
    wanted = [c for c in CASES if c.game == "new-york" and "tower" in c.uses and "a" in c.id]
    run = conform("--game", "New York", "--part", "tower", "--id", "*a*")
    assert run.out == f"{len(wanted)} passed, 0 failed\n"


@pytest.mark.slow
def test_the_export_fits_its_schema(conform):
    assert conform("--export", "cases.json", "--schema", "schema.json").status == 0
    export, schema = (json.loads(Path(f"{n}.json").read_text()) for n in ("cases", "schema"))
    jsonschema.validate(export, schema)
    assert [entry["id"] for entry in export["cases"]] == [case.id for case in CASES]
    del export["cases"][0]["case"]["turns"][0]["dice"]
    assert not jsonschema.Draft202012Validator(schema).is_valid(export)


def test_the_export_has_the_answers_and_the_needs(conform):
    Path("mine.toml").write_text(HEARTS)
    conform("mine.toml", "--export", "cases.json")
    (entry,) = json.loads(Path("cases.json").read_text())["cases"]
    assert entry["expected"][0]["state"]["seats"] == {"a": {"health": 5}}
    assert (entry["needs"]["keys"], entry["needs"]["enters_always"]) == (["health"], False)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--game tokio", "did you mean 'tokyo'?"),
        ("--part towr", "did you mean 'tower'?"),
        ("--id no-such-case", "unknown case 'no-such-case'"),
        ("--game race --part tower", "no case matches"),
        ("--random 5", "needs --engine"),
        ("--random 5 --engine x mine.toml", "deals its own games"),
        ("--scenarios 5", "needs --engine"),
        ("--engine x --id 'tokyo.*' --seed 1", "generates nothing"),
        ("--engine x --log mine.toml", "is not a log of messages"),
        ("--engine ''", "the command is empty"),
        ('--engine "\'x"', "No closing quotation"),
        ("--engine x --timeout nan", "timeout: expected above 0"),
        ("--known-failures mine.toml", "mine.toml: line 2: unknown case"),
        ("mine.toml --json mine.toml", "it would replace the input mine.toml"),
        ("mine.toml --junit no/such.xml", "cannot be written"),
        ("--export x.json --engine x", "run nothing"),
    ],
)
def test_bad_input_gives_a_message_and_status_2(conform, line, message):
    Path("mine.toml").write_text(HEARTS)
    run = conform(*shlex.split(line))
    assert run.status == 2
    assert message in run.err


test_the_host_in_pytest = case_tests(example_host, CASES[:3], strict=True)


@pytest.mark.slow
def test_the_pytest_helper_is_collected_when_imported_tests_are_not(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "from kotx.conformance import bundled_cases, pytest_cases\n"
        "test_rules = pytest_cases.case_tests(print, bundled_cases()[:2])\n"
    )
    command = [sys.executable, "-m", "pytest", "--co", "-o", "collect_imported_tests=false"]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "2 tests collected" in done.stdout


def test_the_pytest_helper_fails_skips_and_xfails(tmp_path):
    def stuck(message):
        if message["type"] == "hello":
            return {"games": ["tokyo"]}
        return {"seq": message["seq"], "turns": [{"stuck": "no idea"}]}

    plain = [c for c in CASES if c.id in tokyo_cases() and c.turns[0].expect.seats]
    plain = [case for case in plain if not case.id.startswith("adapter")]
    printed, ruled = (next(c for c in plain if c.required == b) for b in (True, False))
    with pytest.raises(pytest.fail.Exception, match=r"(?s)FAILED.*the engine is stuck: no idea"):
        case_tests(stuck, [printed])(printed)
    with pytest.raises(pytest.xfail.Exception):
        case_tests(stuck, [ruled])(ruled)
    with pytest.raises(pytest.skip.Exception, match="needs the game new-york"):
        case_tests(stuck, [other := next(c for c in CASES if c.game == "new-york")])(other)
    (tmp_path / "known").write_text(printed.id)
    with pytest.raises(pytest.xfail.Exception):
        case_tests(stuck, [printed], known_failures=tmp_path / "known")(printed)
