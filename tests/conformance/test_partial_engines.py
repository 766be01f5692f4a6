"""A sound engine that has only some of the game raises no alarm, and is told what to do next."""

import random
import shlex
from collections import Counter
from pathlib import Path

import pytest
from bugs import Bug, host_with
from engines import ALL_KEYS, KeepsToItself, Twin, conform_fixture, needs_node, random_games  # noqa: F401
from host.adapter import CAN, EVOLUTIONS, KEYS
from host.market import CARDS

from kotx.assembly.packs import load_content
from kotx.assembly.roster import roster
from kotx.conformance import Verdict, bundled_cases, certify, coverage, explain
from kotx.conformance.case_files import select
from kotx.conformance.parts import all_parts
from kotx.conformance.protocol import MOMENTS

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
    assert certify(engine, TOKYO, scenarios=600).counts.keys() == {
        Verdict.PASS,
        Verdict.UNSUPPORTED,
    }
    games = random_games(engine, 15).results
    assert Counter(result.verdict for result in games) == {Verdict.PASS: 15}


def verdict(case, **limits):
    return certify(Twin(**limits), [CASES[case]]).results[0]


def test_tokens_go_only_to_an_engine_with_a_card_that_gives_them():
    given = [c for c in TOKYO if c.position and "poison" in str(c.position.seats)]
    without = certify(Twin(cards=[*CARDS]), given).results
    assert {result.verdict for result in without} == {Verdict.UNSUPPORTED}
    assert certify(Twin(cards=["poison-spit"]), given).counts[Verdict.PASS]


def test_scenarios_play_no_evolution_between_purchases():
    twin = Twin(games=["tokyo"], max_seats=2, refuses=False, cards=["heal", "tank", "jet-club"])
    certify(twin, [], scenarios=300, selection=select(parts=["cards", "evolutions"]))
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
    (gap,) = coverage.unchecked(run)["mimic"]
    assert gap.startswith("sentence 1 is not checked (needs")
    assert coverage.next_steps(run)[0] == ("the card wings", 2)
    assert coverage.scores(run) == {"tokyo cards": {"pass": 1, "unsupported": 3}}


def test_the_advice_keeps_to_the_games_that_the_engine_has():
    run = certify(Twin(games=["tokyo"]), [CASES["new-york.market.sweep-costs-two"]])
    assert coverage.next_steps(run) == []


def random_limits(rng):
    """One way of being partial, for an engine that plays whatever it is sent correctly."""
    game = rng.choice(["tokyo", "new-york"])
    content = load_content(game)
    cards = [card.id for deck in (content.cards, *content.evolutions.values()) for card in deck]
    cards += [card.id for part in all_parts().values() for card in part.cards if game in part.games]
    optional = [key for key in ALL_KEYS if rng.random() < 0.85]
    least = rng.choice([2, 2, 3])
    return {
        "games": [game],
        "parts": [part for part in all_parts() if rng.random() < 0.7],
        "cards": rng.sample(cards, rng.randint(5, 40)),
        "monsters": rng.sample(sorted(roster()), rng.randint(0, 4)),
        "min_seats": least,
        "max_seats": rng.randint(least, 6),
        "options": [name for name in ("two_player_variant", "draft") if rng.random() < 0.5],
        **{name: rng.random() < 0.7 for name in ("bay", "refuses", "setup")},
        "moments": rng.choice([None, [m for m in MOMENTS if rng.random() < 0.8]]),
        "keys": rng.choice([None, ["health", "stars", "energy", "place", *optional]]),
    }


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 12))]
)
def test_an_engine_is_sent_only_what_it_declared_and_passes(seed):
    limits = random_limits(random.Random(seed))
    twin = KeepsToItself(**limits)
    run = certify(twin, [*CASES.values()][seed::12], scenarios=150, strict=True)
    assert [explain(r) for r in run.results if r.verdict not in ("pass", "unsupported")] == []
    assert run.scenarios > 75


@needs_node
@pytest.mark.parametrize("folder", ["1", "2"])
def test_an_adapter_written_for_an_earlier_release_still_works(conform, folder):
    adapter = Path(__file__).parents[1] / "stored" / folder / "starter.js"
    run = conform("--engine", shlex.join(["node", str(adapter)]), "--id", "to*", "--strict")
    assert run.status == 0
