"""The bundled cases pass, and cover the rules reference and the pack."""

import re
from pathlib import Path

import pytest

from kotx.assembly.packs import CITIES, load_content
from kotx.assembly.setups import rules_for
from kotx.conformance import bundled_cases, check
from kotx.conformance.boxes import NEED_THE_MARKET
from kotx.conformance.case import ADAPTER
from kotx.race.board_files import bundled_board

RULES = (Path(__file__).parents[2] / "docs" / "reference" / "rules.md").read_text("utf-8")
ROWS = re.findall(r"^\| *([A-Z]+-\d+) *\|.*\| *(.*?) *\|$", RULES, re.M)
BASIS = dict(ROWS)
CASES = bundled_cases()


@pytest.mark.parametrize("case", CASES, ids=str)
def test_case(case):
    assert check(case) is None, case.says


def test_each_clause_is_listed_once_with_a_basis():
    assert len(ROWS) == len(BASIS)
    assert set(BASIS.values()) <= {"rulebook", "ruling", "adapted"}


def test_every_clause_has_a_case():
    resigning = {"R-16"}  # no move of the game, so tests/core/test_resigning.py has it
    assert BASIS.keys() - {rule for case in CASES for rule in case.rules} == resigning


def test_every_case_cites_clauses_and_only_known_ones():
    assert [c.id for c in CASES if not c.rules or set(c.rules) - {*BASIS, ADAPTER}] == []


def test_a_case_that_claims_the_rulebook_cites_a_clause_of_it():
    printed = [case for case in CASES if case.basis == "rulebook"]
    assert [c.id for c in printed if "rulebook" not in map(BASIS.get, c.rules)] == []


def test_no_race_case_rests_on_the_invented_board():
    races = [case for case in CASES if case.game == "race"]
    assert races
    assert [c.id for c in races if rules_for(c.setup).board.plan == bundled_board().plan] == []


def evolutions_at_work(case):
    """Those that a case plays, or starts with in play."""
    seats = case.position.seats.values() if case.position else ()
    actions = [choice.action for turn in case.turns for choice in turn.choices]
    played = {action.args[0] for action in actions if action.verb == "play"}
    return played.union(*(seat.get("evolutions", ()) for seat in seats))


@pytest.mark.parametrize("game", CITIES)
def test_every_evolution_is_at_work_in_a_case(game):
    decks = load_content(game).evolutions.values()
    shown = {card for case in CASES if case.game == game for card in evolutions_at_work(case)}
    assert {card.id for deck in decks for card in deck} == shown


def power_cards_at_work(case):
    """Those that a case buys, or starts with in front of a monster."""
    seats = case.position.seats.values() if case.position else ()
    actions = [choice.action for turn in case.turns for choice in turn.choices]
    bought = {action.args[0] for action in actions if action.verb == "buy"}
    return bought.union(*(seat.get("cards", ()) for seat in seats))


@pytest.mark.parametrize("game", CITIES)
def test_every_power_card_is_at_work_in_a_case(game):
    shown = {card for case in CASES if case.game == game for card in power_cards_at_work(case)}
    assert {card.id for card in load_content(game).cards} == shown


@pytest.mark.parametrize("game", CITIES)
def test_the_list_of_cards_that_need_another_part_agrees_with_the_cases(game):
    content, shared = load_content(game), {}
    for case in bundled_cases():
        if case.game == game and case.effect_of:
            shared[case.effect_of] = shared.get(case.effect_of, {*case.uses}) & {*case.uses}
    decks = [("cards", content.cards), *(("evolutions", d) for d in content.evolutions.values())]
    others = {card.id: shared.get(card.id, set()) - {part} for part, deck in decks for card in deck}
    listed = {card: {"cards"} for card in NEED_THE_MARKET.get(game, ())}
    assert {card: parts for card, parts in others.items() if parts} == listed
