"""A required case fails other engines, so it must keep clear of what the rulebooks leave open.

Each function here tells from one turn, as kotx plays it, whether the turn leans on a ruling.
"""

from functools import cache

import pytest

from kotx.cards.events import CardBought, CardRevealed, DeckShuffled, MarketSwept
from kotx.conformance import bundled_cases
from kotx.conformance.referee import play
from kotx.kaiju.base.events import Damaged, FacesAdded, Healed

CASES = bundled_cases()


def events(played, kind):
    return [event for event in played.events if isinstance(event, kind)]


def sweeps_past_the_deck(turn, played):
    """KOT-25, NY-80: an engine may refuse a sweep that its deck cannot supply."""
    return 3 * len(events(played, MarketSwept)) > len(played.before.table.get("deck", ()))


def checks_piles_of_an_empty_deck(turn, played):
    """KOT-25, NY-80: an engine may shuffle the discards as soon as it has drawn the last card."""
    drew = events(played, CardRevealed | CardBought)
    checked = turn.expect.table.keys() & {"deck", "discards"}
    return checked and drew and (events(played, DeckShuffled) or not played.state.table["deck"])


def checks_a_market_left_short(turn, played):
    """KOT-25, NY-80: an engine may fill the gaps, or have none to fill them with."""
    market = turn.expect.table.get("market")
    return market is not None and (len(market) < 3 or events(played, DeckShuffled))


def leaves_the_bay_beside_an_empty_city(turn, played):
    """KOT-20: the Bay's occupant may move up."""
    places = {seat.get("place") for seat in played.state.seats.values()}
    return "bay" in places and "city" not in places


def has_20_stars_out_of_turn(turn, played):
    """KOT-30, R-7: the win may wait for that monster's turn, and a tie may go another way."""
    rivals = (seat for name, seat in played.state.seats.items() if name != played.by)
    return any(seat.get("stars", 0) >= 20 and not seat["eliminated"] for seat in rivals)


def heals_by_the_tower_in_tokyo(turn, played):
    """R-3: the Tower may heal only outside, as hearts do."""
    healed = any(event.why == "Tokyo Tower" for event in events(played, Healed))
    return healed and played.before.seats[played.by]["place"] != "outside"


def attacks_in_new_york_with_no_die(turn, played):
    """NY-104: the rulebook's glossary may be read to need an Attack face on a die."""
    added = sum(event.faces.count("attack") for event in events(played, FacesAdded))
    wounded = any(event.attack for event in events(played, Damaged))
    return wounded and added and added == played.dice.count("attack")


@cache
def turns_of(case_number):
    case = CASES[case_number]
    return [*zip(case.turns, play(case), strict=True)][case.position is None :]


def cases_that(leans, required):
    for number, case in enumerate(CASES):
        if case.required == required and any(leans(*turn) for turn in turns_of(number)):
            yield case.id


@pytest.mark.parametrize(
    "leans",
    [
        sweeps_past_the_deck,
        checks_piles_of_an_empty_deck,
        checks_a_market_left_short,
        leaves_the_bay_beside_an_empty_city,
        has_20_stars_out_of_turn,
        heals_by_the_tower_in_tokyo,
        attacks_in_new_york_with_no_die,
    ],
)
def test_only_cases_that_are_not_required_lean_on_a_ruling(leans):
    assert [*cases_that(leans, required=True)] == []
    assert any(cases_that(leans, required=False))
