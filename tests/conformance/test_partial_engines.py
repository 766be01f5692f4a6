"""A sound engine that has only some of the game raises no alarm, and is told what to do next."""

import shlex
from collections import Counter
from pathlib import Path

import pytest
from bugs import Bug, host_with
from engines import Twin, conform_fixture, needs_node  # noqa: F401
from host.adapter import CAN, EVOLUTIONS, KEYS
from host.market import CARDS

from kotx.conformance import Verdict, bundled_cases, certify, coverage
from kotx.conformance.case_files import select
from kotx.conformance.random_games import random_games
from kotx.conformance.runner import Runner

CASES = {case.id: case for case in bundled_cases()}
TOKYO = [case for case in CASES.values() if case.game == "tokyo"]
FIVE_SIDES = ["1", "2", "3", "heart", "smash"]
ON_SMASH = Bug(
    "",
    "if self.may_enter:\n",
    'self.may_enter &= "smash" in self.dice\n        if self.may_enter:\n',
)
NO_BAY = Bug("", '("city", "bay") if len', '("city",) if len')
NO_ENERGY = Bug("", 'me["energy"] += dice.count("energy")', "pass")
PARTIAL = {
    "whole": ((), {}),
    "entering on a smash": ([ON_SMASH], {"enter": "on-smash"}),
    "no Bay": ([NO_BAY], {"bay": False}),
    "no energy": ([NO_ENERGY], {"energy": False, "parts": ["tower", "beauty", "evolutions"]}),
    "five-sided dice": ([NO_ENERGY], {"faces": FIVE_SIDES}),
    "two seats": ((), {"max_seats": 2}),
    "no pack": ((), {"parts": ["cards"]}),
    "four cards": ((), {"cards": ["tanks", "gourmet", "heal", "alien-origin", "jet-club"]}),
    "no attempts or set-up": ((), {"refuses": False, "setup": False}),
    "few moments": ((), {"moments": ["roll", "yield", "buy", "keep"]}),
    "few keys": ((), {"keys": [key for key in KEYS if key not in ("discards", "skips")]}),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PARTIAL)
def test_each_way_of_being_partial_gives_no_failure_and_no_difference(tmp_path, monkeypatch, name):
    changes, limits = PARTIAL[name]
    engine = host_with(tmp_path, monkeypatch, *changes, **limits)
    assert certify(engine, TOKYO).counts.keys() == {Verdict.PASS, Verdict.UNSUPPORTED}
    games = random_games(Runner(engine, strict=True), 15, 0, select())
    assert Counter(result.verdict for result in games) == {Verdict.PASS: 15}


def verdict(case, **limits):
    return certify(Twin(**limits), [CASES[case]]).results[0]


def test_tokens_go_only_to_an_engine_with_a_card_that_gives_them():
    given = [c for c in TOKYO if c.position and "poison" in str(c.position.seats)]
    without = certify(Twin(cards=[*CARDS]), given).results
    assert {result.verdict for result in without} == {Verdict.UNSUPPORTED}
    assert certify(Twin(cards=["poison-spit"]), given).counts[Verdict.PASS]


def test_dealt_games_play_no_evolution_between_purchases():
    twin = Twin(games=["tokyo"], max_seats=2, monsters=[])
    [*random_games(Runner(twin), 8, 0, select(parts=["cards", "evolutions"]))]
    turns = [turn["choices"] for case in twin.sent for turn in case["turns"]]
    verbs = [{c["verb"] for c in choices if c["moment"] == "buy"} - {"pass"} for choices in turns]
    assert {"play"} in verbs
    assert {"buy"} in verbs
    assert all(done == {"play"} for done in verbs if "play" in done)


def test_a_position_is_filled_with_the_engines_own_cards_under_its_own_names():
    twin = Twin(cards=[*CARDS])
    twin.play = lambda case, script: iter([{"by": "a", "state": case["position"]}])
    certify(twin, [CASES["price.tank"]])
    table = twin.sent[0]["position"]["table"]
    assert (table["market"][0], len(table["market"])) == ("tanks", 3)
    assert {*table["market"], *table["deck"]} == {*CARDS}


def test_a_card_that_stands_for_any_other_is_replaced():
    assert verdict("effect.made-in-a-lab", cards=["made-in-a-lab", "wings"]).verdict == "pass"
    assert verdict("effect.made-in-a-lab", cards=["made-in-a-lab"]).verdict == "unsupported"


def test_an_unknown_card_is_named_and_the_run_goes_on():
    run = certify(Twin(cards=["wngs", "omnivore"], monsters=["gigazor"]), [CASES["tokyo.income"]])
    assert run.ok
    assert [*coverage.unknown_words(run)] == [
        "unknown card 'wngs'; did you mean 'wings'?",
        "unknown monster 'gigazor'; did you mean 'gigazaur'?",
    ]


def test_a_run_says_what_was_never_tested_and_what_would_unlock_most():
    twin = Twin(**CAN | {"games": ["tokyo"], "monsters": [], "cards": ["mimic", *EVOLUTIONS]})
    cases = [CASES[name] for name in ("price.mimic", "effect.mimic", "price.wings", "effect.wings")]
    run = certify(twin, cases)
    assert "the effect of mimic" in coverage.untested(run)
    assert "the price of mimic" not in coverage.untested(run)
    assert coverage.next_steps(run)[0] == ("the card wings", 2)
    assert coverage.scores(run) == {"tokyo cards": {"pass": 1, "unsupported": 3}}


@needs_node
@pytest.mark.parametrize("folder", ["1", "2"])
def test_an_adapter_written_for_an_earlier_release_still_works(conform, folder):
    adapter = Path(__file__).parents[1] / "stored" / folder / "starter.js"
    run = conform("--engine", shlex.join(["node", str(adapter)]), "--id", "to*", "--strict")
    assert run.status == 0
