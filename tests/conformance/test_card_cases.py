"""Every card has a case for its price and one for its plain effect, that any engine can run."""

import attrs
import pytest

from kotx.conformance import bundled_cases, check, referee
from kotx.conformance.needs import dry_run, needs_of
from kotx.games import setups
from kotx.games.packs import CITIES, load_content

PLAIN = [case for case in bundled_cases() if case.price_of or case.effect_of]


def decks(game):
    """Each part's cards. The stand-in deck repeats others', and so has no cases of its own."""
    content = load_content(game)
    own = (deck for monster, deck in content.evolutions.items() if monster != "stand-in")
    return {"cards": content.cards, "evolutions": [card for deck in own for card in deck]}


def part_of(case):
    card = case.price_of or case.effect_of
    return next(
        p for p, deck in decks(case.game).items() if p in case.uses and card in [c.id for c in deck]
    )


@pytest.mark.parametrize("key", ["price_of", "effect_of"])
@pytest.mark.parametrize("part", ["cards", "evolutions"])
@pytest.mark.parametrize("game", CITIES)
def test_every_card_has_one(game, part, key):
    shown = {getattr(c, key) for c in PLAIN if c.game == game and part_of(c) == part}
    assert sorted({card.id for card in decks(game)[part]} - shown) == []


@pytest.mark.parametrize("case", PLAIN, ids=str)
def test_it_needs_two_seats_and_no_other_particular_card(case):
    needs = needs_of(case, dry_run(case))
    seats = 3 if case.effect_of == "fireball" else 2  # NY-84: a target, and a neighbour
    assert (needs.seats, needs.setup, needs.options) == (seats, False, ())
    assert {*needs.cards} - {*case.any_card} == {case.price_of or case.effect_of}
    assert not (case.agreed and case.basis == "adapted")


def check_with_changed_card(case, monkeypatch, change):
    card, content = case.price_of or case.effect_of, load_content(case.game)

    def changed(deck):
        return tuple(change(each) if each.id == card else each for each in deck)

    if part_of(case) == "cards":
        content = attrs.evolve(content, cards=changed(content.cards))
    else:
        evolutions = {monster: changed(deck) for monster, deck in content.evolutions.items()}
        content = attrs.evolve(content, evolutions=evolutions)
    monkeypatch.setattr(setups, "content_of", lambda *_: content)
    monkeypatch.setattr(referee, "rules_for", setups.rules_for.__wrapped__)
    return check(case)


@pytest.mark.parametrize("case", [case for case in PLAIN if case.price_of], ids=str)
def test_a_price_case_fails_at_any_other_price(case, monkeypatch):
    card = next(c for c in decks(case.game)[part_of(case)] if c.id == case.price_of)
    for cost in {card.cost + 1, max(0, card.cost - 1), 0} - {card.cost}:
        assert check_with_changed_card(case, monkeypatch, lambda c: attrs.evolve(c, cost=cost))  # noqa: B023


@pytest.mark.parametrize("case", [case for case in PLAIN if case.effect_of], ids=str)
def test_an_effect_case_fails_if_the_card_is_blank(case, monkeypatch):
    def blank(card):
        return attrs.evolve(card, effects=(), behaviour=None)

    assert check_with_changed_card(case, monkeypatch, blank)
