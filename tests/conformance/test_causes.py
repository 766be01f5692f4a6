"""Bugs planted in the example host are caught by a default run, and traced to their clause."""

import json
import re
from functools import cache

import pytest
from bugs import BUGS, host_with
from engines import conform_fixture, host  # noqa: F401
from host.adapter import engine as sound_host

import kotx
from kotx.conformance import Verdict, certify, explain, find_causes, load_cases
from kotx.conformance.case_files import select
from kotx.conformance.pytest_cases import case_tests
from kotx.conformance.random_games import random_games
from kotx.conformance.runner import Runner, collect

QUICK = ("no income", "the dead win", "a dear card")
FIVE = ("no income", "healing in Tokyo", "no star after a yield", "the dead win", "a free card")


@cache
def supported():
    """The cases of a default run that the host can play. Leaving the rest out only saves time."""
    return [r.case for r in certify(sound_host).results if r.verdict != Verdict.UNSUPPORTED]


@pytest.fixture
def buggy(tmp_path, monkeypatch):
    return lambda *names: host_with(tmp_path, monkeypatch, *(BUGS[name] for name in names))


def causes_of(run):
    return sorted(map(str, find_causes(run.results)))


def dealt(engine, games, waived=()):
    runner = Runner(engine, strict=True)
    return collect(runner.declared, random_games(runner, games, 0, select()), (), waived)


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in BUGS]
)
def test_a_bug_fails_a_default_run_as_one_cause_under_its_clause(buggy, name):
    run = certify(buggy(name), supported())
    assert not run.ok
    assert causes_of(run) == [BUGS[name].cause]


def test_five_bugs_at_once_are_five_causes(buggy):
    assert causes_of(certify(buggy(*FIVE), supported())) == sorted(BUGS[n].cause for n in FIVE)


def test_thirteen_free_cards_fail_thirteen_price_cases(buggy):
    engine = buggy()
    cards = engine.play.__globals__["CARDS"]
    for card in [*cards][:13]:
        cards[card]["cost"] = 0
    run = certify(engine, supported())
    assert sum(r.verdict == "fail" for r in run.results if r.case.price_of) == 13
    assert {cause.clause for cause in find_causes(run.results)} == {"KOT-22"}


def test_dealt_games_go_on_past_a_common_bug_and_name_each_clause(buggy):
    run = dealt(buggy("no income", "healing in Tokyo", "a triple scores 1"), 3)
    assert causes_of(run) == ["KOT-11", "KOT-6", "KOT-9"]
    assert {len(result.case.turns) for result in run.results} == {1}


@pytest.mark.parametrize("rule", ["kot-6", "stars"])
def test_a_house_rule_can_be_waived_and_other_bugs_still_fail(buggy, rule):
    run = certify(buggy("no income", "healing in Tokyo"), supported(), waive=[rule])
    assert causes_of(run) == ["KOT-11"]
    assert run.counts[Verdict.WAIVED] > 1


def test_a_waiver_holds_for_dealt_games_too(buggy):
    engine = buggy("no income")
    assert (dealt(engine, 3).ok, dealt(engine, 3, {"KOT-6"}).ok) == (False, True)


def test_a_card_can_be_waived_by_either_name_and_in_pytest(buggy):
    engine = buggy("a dear card")
    assert certify(engine, supported(), waive=["Tanks"]).ok
    with pytest.raises(pytest.xfail.Exception):
        case_tests(engine, waive=["tank"])(next(c for c in supported() if c.id == "price.tank"))
    with pytest.raises(kotx.BadInput, match="did you mean 'energy'"):
        certify(engine, waive=["enrgy"])


def test_an_early_win_and_a_wrong_price_read_differently(buggy):
    run = certify(buggy("an instant win by a card", "a dear card"), supported())
    told = {result.case.id: explain(result) for result in run.results if result.comparison}
    assert "had already ended the game" in told["victory.twenty-does-not-end-the-buying"]
    assert re.search(r"before +kotx +the engine\n +a.energy +7 +3 +2\n", told["price.tank"])


def test_the_report_leads_with_the_causes_and_shows_one_case_of_each(conform, tmp_path):
    command = host(tmp_path, BUGS["no income"][1:3])
    run = conform("--engine", command, "--id", "tokyo.*", "--id", "tower.*", "--json", "out.json")
    assert run.lines[0] == "Causes:"
    assert re.match(r" +fails +KOT-6 +\d+ +tokyo.income +a turn starts", run.lines[2])
    assert run.out.count("FAILED") == 1
    (cause,) = json.loads((tmp_path / "out.json").read_text())["causes"]
    assert (cause["clause"], cause["cases"][0]) == ("KOT-6", "tokyo.income")
    every = conform("--engine", command, "--id", "tokyo.*", "--id", "tower.*", "--all")
    assert len(re.findall("^(FAILED|DIFFERS)", every.out, re.M)) == len(cause["cases"]) > 1


def test_dealt_games_save_one_case_for_each_cause(conform, tmp_path):
    run = conform("--engine", host(tmp_path, BUGS["no income"][1:3]), "--random", 2)
    assert "KOT-6, when a turn starts in the centre (the rulebook)" in run.out
    (case,) = load_cases(*tmp_path.glob("random-*.toml"))
    assert case.rules == ("KOT-6",)
