"""The deck of evolutions that a seat brings to a game."""

from collections.abc import Sequence

import attrs

from kotx.evolutions.piles import NAME
from kotx.kaiju import BadInput, Card

STAND_IN = "stand-in"
"""The id of the deck that is used by monsters whose own evolutions are not known (R-12)."""


@attrs.frozen
class EvolutionDeck:
    """The evolutions that one seat brings to a game."""

    cards: tuple[tuple[str, Card], ...] = ()
    """A (key, data) pair for each different card."""
    ids: tuple[str, ...] = ()
    """The id of every card in the deck, once for each copy."""


def deck_of_monster(monster: str, cards: Sequence[Card]) -> EvolutionDeck:
    """Return a deck of these cards for a monster, given by its id or as `STAND_IN`."""
    keyed = tuple((f"{NAME}:{monster}:{card.id}", card) for card in cards)
    return EvolutionDeck(keyed, tuple(card.id for card in cards for _ in range(card.copies)))


def pooled(decks: Sequence[EvolutionDeck]) -> EvolutionDeck:
    """Return the decks shuffled together. A borrowed card is one more copy of the printed one."""
    cards: dict[str, tuple[str, Card]] = {}
    every = (entry for deck in decks for entry in deck.cards)
    for key, card in sorted(every, key=lambda entry: entry[1].basis == "adapted"):
        first_key, first = cards.setdefault(card.id, (key, card))
        if attrs.evolve(card, text=first.text, basis=first.basis, copies=first.copies) != first:
            raise BadInput(f"draft: {first_key} and {key} are different cards with one id")
    return EvolutionDeck(tuple(cards.values()), tuple(card for deck in decks for card in deck.ids))
