"""Bugs planted in the example host are caught by a default run, and traced to their clause."""

import json
import re
from functools import cache

import pytest
from bugs import BUGS, host_with
from engines import conform_fixture, host, random_games  # noqa: F401
from host.adapter import engine as sound_host

import kotx
from kotx.conformance import Verdict, certify, explain, find_causes, load_cases
from kotx.conformance.pytest_cases import case_tests

QUICK = ("no income",)
WITH_ANOTHER_NAME = (
    *("the dead win", "an instant win by a card"),
    *("no yielding", "the market is not refilled"),
)
"""Some of their cases cannot do without a card or an empty deck, which is then named too."""
FIVE = (
    "no income",
    "healing in Tokyo",
    "no star after a yield",
    "a triple scores 1",
    "a free card",
)


@cache
def supported():
    """The cases of a default run that the host can play. Leaving the rest out only saves time."""
    results = certify(sound_host, scenarios=0).results
    return [result.case for result in results if result.verdict != Verdict.UNSUPPORTED]


@pytest.fixture
def buggy(tmp_path, monkeypatch):
    return lambda *names: host_with(tmp_path, monkeypatch, *(BUGS[name] for name in names))


def causes_of(run):
    return sorted(map(str, find_causes(run.results)))


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in BUGS]
)
def test_a_bug_fails_the_written_cases_as_one_cause_under_its_clause(buggy, name):
    run = certify(buggy(name), supported())
    assert not run.ok
    assert str(find_causes(run.results)[0]).split()[0] == BUGS[name].cause.split()[0]
    assert causes_of(run) == [BUGS[name].cause] or name in WITH_ANOTHER_NAME


@pytest.mark.parametrize(
    "name",
    [n if n == "every purchase fails" else pytest.param(n, marks=pytest.mark.slow) for n in BUGS],
)
def test_a_bug_passes_under_no_waiver_but_its_own(buggy, name):
    own = BUGS[name].cause.split()[-1]
    others = {bug.cause.split()[-1] for bug in BUGS.values()} - {own}
    cases = [case for case in supported() if case.required][:: 4 if "every" in name else 1]
    assert not certify(buggy(name), cases, waive=others).ok


@pytest.mark.slow
def test_five_bugs_at_once_are_five_causes(buggy):
    assert causes_of(certify(buggy(*FIVE), supported())) == sorted(BUGS[n].cause for n in FIVE)


@pytest.mark.slow
def test_thirteen_free_cards_fail_thirteen_price_cases(buggy):
    engine = buggy()
    cards = engine.play.__globals__["CARDS"]
    for card in [*cards][:13]:
        cards[card]["cost"] = 0
    run = certify(engine, supported())
    assert sum(r.verdict == "fail" for r in run.results if r.case.price_of) == 13
    assert {cause.clause for cause in find_causes(run.results)} == {"KOT-22"}


@pytest.mark.slow
def test_dealt_games_go_on_past_a_common_bug_and_name_each_clause(buggy):
    run = random_games(buggy("no income", "healing in Tokyo", "a triple scores 1"), 3)
    assert causes_of(run) == ["KOT-11", "KOT-6", "KOT-9"]
    assert {len(result.case.turns) for result in run.results} == {1}


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["kot-6", "stars"])
def test_a_house_rule_can_be_waived_and_other_bugs_still_fail(buggy, rule):
    run = certify(buggy("no income", "healing in Tokyo"), supported(), waive=[rule])
    assert causes_of(run) == ["KOT-11"]
    assert run.counts[Verdict.WAIVED] > 1


@pytest.mark.slow
def test_a_waiver_holds_for_dealt_games_too(buggy):
    engine = buggy("no income")
    assert not random_games(engine, 1).ok
    assert random_games(engine, 1, waive=["KOT-6"]).ok


@pytest.mark.slow
def test_a_card_can_be_waived_by_either_name_and_in_pytest(buggy):
    engine = buggy("a dear card")
    price = next(case for case in supported() if case.id == "price.tank")
    assert certify(engine, supported(), waive=["Tanks"]).ok
    with pytest.raises(pytest.xfail.Exception):
        case_tests(engine, [price], waive=["tank"])(price)
    with pytest.raises(kotx.BadInput, match="did you mean 'energy'"):
        certify(engine, waive=["enrgy"])


@pytest.mark.slow
def test_an_early_win_and_a_wrong_price_read_differently(buggy):
    run = certify(buggy("an instant win by a card", "a dear card"), supported())
    told = {result.case.id: explain(result) for result in run.results if result.comparison}
    assert "had already ended the game" in told["victory.twenty-does-not-end-the-buying"]
    assert re.search(r"before +kotx +the engine\n +a.energy +7 +3 +2\n", told["price.tank"])


@pytest.mark.slow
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


@pytest.mark.slow
def test_dealt_games_save_one_case_for_each_cause(conform, tmp_path):
    run = conform("--engine", host(tmp_path, BUGS["no income"][1:3]), "--random", 2)
    assert "KOT-6: a turn starts in the centre (the rulebook)" in run.out
    (case,) = load_cases(*tmp_path.glob("generated.*.toml"))
    assert case.rules == ("KOT-6",)
