"""Generated scenarios find what no written case shows, and shrinking names it."""

import json
import re
from pathlib import Path

import pytest
from bugs import BUGS, Bug, host_with, in_market
from engines import Twin, altered, conform_fixture, host, needs_node, play_on_kotx, starter  # noqa: F401
from host.market import CARDS

from kotx.conformance import (
    Adapter,
    bundled_cases,
    certify,
    check,
    explain,
    find_causes,
    load_cases,
)
from kotx.conformance.improvising import improvise
from kotx.conformance.protocol import Capabilities
from kotx.conformance.saving import save_generated

CASES = {case.id: case for case in bundled_cases()}
FEW = ["gourmet", "giant-brain", "alpha-monster", "heal", "corner-store", "tanks", "energize"]
GOURMET = 'if "gourmet" in me["cards"] and'
IN_A_PAIR = in_market("", GOURMET, f'{GOURMET} "giant-brain" not in me["cards"] and')
PAIR = "generated.tokyo.giant-brain+gourmet.stars"
POOR_WHEN_RICH = (
    "if (inTokyo(me)) me.stars += 2;",
    "if (inTokyo(me)) me.stars += me.energy === 12 ? 1 : 2;",
)


@pytest.fixture
def engine(tmp_path, monkeypatch):
    return lambda *bugs, **can: host_with(
        tmp_path, monkeypatch, *bugs, **{"cards": FEW, "parts": ["cards"]} | can
    )


def pair_only(engine):
    return engine(IN_A_PAIR, cards=FEW[:2])


def test_a_bug_in_a_pair_of_cards_fails_the_run_under_their_names(engine, tmp_path):
    run = save_generated(certify(engine(IN_A_PAIR), [], scenarios=900), tmp_path)
    assert (run.ok, [result.case.id for result in run.results]) == (False, [PAIR])
    (case,) = load_cases(*tmp_path.glob(f"{PAIR}-*.toml"))
    assert check(case) is None
    assert (len(case.seats), len(case.turns), case.turns[0].choices) == (2, 1, ())


@pytest.mark.parametrize(
    ("excuse", "ok"),
    [
        ({"waive": ["Gourmet + Giant Brain"]}, True),
        ({"known": [PAIR]}, True),
        ({"waive": ["gourmet", "KOT-9", "CARD-0"]}, False),
    ],
)
@pytest.mark.slow
def test_it_is_excused_only_by_its_own_name(engine, excuse, ok):
    run = certify(pair_only(engine), [], scenarios=400, **excuse)
    assert (run.ok, len(run.results)) == (ok, 1)


@pytest.mark.slow
def test_a_card_that_another_can_replace_is_not_named(engine):
    any_second = in_market("", GOURMET, f'{GOURMET} len(me["cards"]) == 1 and')
    run = certify(engine(any_second), [], scenarios=900)
    assert [*map(str, find_causes(run.results))] == ["gourmet"]


def test_a_fault_in_a_token_is_blamed_on_the_card_that_gives_it():
    def keeps_no_tokens(case, script):
        for seat in case["position"]["seats"].values():
            seat.pop("tokens", None)
        return play_on_kotx(case, script)

    cards = ["shrink-ray", "wings", "jets", "gourmet"]
    engine = Adapter(keeps_no_tokens, games=["tokyo"], parts=["cards"], cards=cards)
    run = certify(engine, [], scenarios=60)
    assert [cause.card for cause in find_causes(run.results)] == ["shrink-ray"]


@pytest.mark.slow
def test_a_written_case_is_shrunk_to_the_card_that_matters(engine):
    dear = in_market("", '"heal": {"cost": 3', '"heal": {"cost": 4')
    results = certify(engine(dear), CASES.values()).results
    assert {result.blame.name for result in results if result.blame} == {"heal"}


@needs_node
@pytest.mark.slow
def test_a_disagreement_on_a_ruling_only_differs_if_a_written_case_shows_it(tmp_path):
    keeps_levels = starter(tmp_path, ("energy: 0, levels: [] }", "energy: 0 }"))
    written = [case for case in CASES.values() if "R-3" in case.rules]
    run = certify(keeps_levels, written, scenarios=300)
    assert run.ok
    assert {r.verdict for r in run.results if r.case.generated} == {"differs"}
    assert not certify(keeps_levels, [], scenarios=300).ok


@needs_node
@pytest.mark.slow
def test_a_default_run_saves_a_failure_which_can_then_be_known(conform, tmp_path):
    words = ["--engine", starter(tmp_path, POOR_WHEN_RICH), "--id", "tokyo.*", "--scenarios", 200]
    run = conform(*words, "--save-failures", "known")
    assert (run.status, run.lines[-1][-8:]) == (1, "1 failed")
    assert "health 10, energy 12, place city" in run.out
    assert Path("known").read_text().splitlines()[1:] == ["generated.tokyo.KOT-6.stars"]
    again = conform(*words, "--known-failures", "known", "--seed", 5)
    assert again.status == 0
    assert again.lines[-1].endswith("0 failed, 1 known to fail")


@pytest.mark.slow
def test_a_saved_list_of_failures_excuses_the_whole_of_the_next_run(conform, tmp_path):
    command = host(tmp_path, BUGS["no income"][1:3], BUGS["no energy in Tokyo"][1:3])
    altered(*[tmp_path / "host" / "market.py"] * 2, BUGS["a Keep card does nothing"][1:3])
    words = ["--engine", command, "--part", "cards", "--scenarios", 300]
    assert conform(*words, "--save-failures", "known").status == 1
    assert conform(*words, "--known-failures", "known").status == 0


@needs_node
@pytest.mark.slow
def test_two_crashes_are_two_causes_named_by_their_messages(tmp_path):
    first = ("const level = LEVELS", "oops(); const level = LEVELS")
    second = ("if (monster.health > 0) continue;", "if (monster.health > 0) continue; null.dead;")
    cases = [CASES[name] for name in ("tower.claim", "victory.elimination") if name in CASES]
    run = certify(starter(tmp_path, first, second), cases, scenarios=60)
    assert sorted(cause.words.partition(":")[0] for cause in find_causes(run.results)) == [
        "ReferenceError",
        "TypeError",
    ]


def test_a_crash_shows_the_position_that_was_sent():
    def crashes(case, script):
        raise ValueError(case["position"]["table"]["market"])

    engine = Adapter(crashes, games=["tokyo"], parts=["cards"], cards=FEW)
    (result,) = certify(engine, [CASES["price.heal"]]).results
    sent = re.search(r"ValueError: (.*)", result.reason)[1].replace("'", "")
    assert f"market {sent.replace('tanks', 'tank')}" in explain(result)


def test_a_former_edition_of_one_card_excuses_no_other(engine):
    dear = in_market("", '"heal": {"cost": 3', '"heal": {"cost": 4')
    old = in_market("", "KEEP = {", 'KEEP = {"monster-batteries": {"cost": 2},')
    host = engine(dear, old, cards=["heal", "monster-batteries"])
    assert certify(host, [CASES["price.heal"]]).results[0].verdict == "fail"


def test_an_engine_that_keeps_its_own_deck_is_sent_only_its_own_cards():
    cards = ["coney-island", "central-park", "brooklyn-bridge", "fury", "diva"]
    twin = Twin(games=["new-york"], cards=cards, keys=["health", "stars", "energy", "market"])
    assert certify(twin, [CASES["new-york.price.fury"]], scenarios=40).ok
    decks = [case["position"]["table"].get("deck", ()) for case in twin.sent]
    assert {card for deck in decks for card in deck} == {*cards}


def test_after_a_win_at_once_only_the_winner_is_compared():
    claim = next(c for c in CASES.values() if c.rules[0] == "TOW-8" and c.turns[-1].winners)
    last = improvise(claim, Capabilities(games=("tokyo",), parts=claim.uses)).case.turns[-1]
    assert (last.winners, last.expect.seats) == (claim.turns[-1].winners, {})


class Careless(Twin):
    """A sound engine, whose adapter spoils each request or reply."""

    def __init__(self, spoil):
        super().__init__(games=["tokyo"], parts=["cards"])
        self.spoil = spoil

    def __call__(self, message):
        message = json.loads(json.dumps(message))
        if self.spoil == "draws" and (position := message.get("case", {}).get("position")):
            position["table"] |= {"deck_shuffled": False} if "deck" in position["table"] else {}
            for turn in message["case"]["turns"]:
                turn["draws"] = []
        reply = super().__call__(message)
        for turn in reply.get("turns", ()) if self.spoil == "leftovers" else ():
            turn["leftovers"] = []
        return reply


@pytest.mark.parametrize("fault", ["draws", "leftovers"])
def test_an_adapters_fault_is_told_from_an_engines(fault):
    run = certify(
        Careless(fault), [c for c in CASES.values() if "ADAPTER" in c.rules], scenarios=50
    )
    assert [(str(c), c.results[0].case.id) for c in find_causes(run.results)] == [
        ("ADAPTER", f"adapter.{fault}")
    ]
    assert (run.scenarios, run.cut_short) == (0, "the adapter is at fault")


def test_a_limit_is_checked_by_a_choice_that_must_be_left_over(engine):
    three = Bug("", "return 2\n", "return 3\n")
    (result,) = certify(engine(three, parts=[]), [], scenarios=100).results
    assert result.case.id == "generated.tokyo.KOT-7.script"
    assert re.search(r"choices \w reroll .* @roll.*; refused \w reroll", explain(result))


@pytest.mark.slow
def test_shrinking_does_not_turn_a_bug_in_sweeping_into_one_of_an_empty_deck(engine):
    offer = 'options += ["sweep"] * (me["energy"] >= SWEEP_COST'
    once = in_market("", offer, f'{offer} and not self.piles["discards"]')
    host = engine(once, cards=[*CARDS])
    assert not certify(host, [], scenarios=1500, waive=["KOT-25"]).ok


PROMO = """
version = 1
[[tokyo.cards]]
name = "Amusement Park"
basis = "adapted"
kind = "discard"
cost = 6
effects = [{ stars = 4 }]
"""


@pytest.mark.parametrize(("stars", "ok"), [(4, True), (3, False)])
def test_an_engines_own_card_is_certified_from_an_expansion(engine, tmp_path, stars, ok):
    (tmp_path / "promo.toml").write_text(PROMO)
    own = in_market(
        "", "DISCARD = {", f'DISCARD = {{"amusement-park": {{"cost": 6, "vp": {stars}}},'
    )
    host = engine(own, cards=["amusement-park", "heal"])
    run = certify(host, [], scenarios=200, expansions=[tmp_path / "promo.toml"])
    assert (run.ok, [*map(str, find_causes(run.results))]) == (ok, ["amusement-park"] * (not ok))
    save_generated(run, tmp_path)
    assert [check(case) for case in load_cases(*tmp_path.glob("generated*"))] == [None] * (not ok)


@needs_node
def test_the_log_has_every_message(conform, tmp_path):
    conform("--engine", starter(tmp_path), "--id", "tokyo.income", "--log", "messages")
    lines = Path("messages").read_text().splitlines()
    assert [line[0] for line in lines] == [*"><><"]
    assert json.loads(lines[3][2:])["seq"] == json.loads(lines[2][2:])["seq"]


def test_the_same_seed_gives_the_same_scenarios():
    def sent(seed):
        certify(twin := Twin(cards=FEW[:5], games=["tokyo"]), [], scenarios=20, seed=seed)
        return twin.sent

    assert sent(1) == sent(1) != sent(2)
