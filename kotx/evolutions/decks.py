"""The deck of evolutions that a seat brings to a game."""

from collections.abc import Sequence

import attrs

from kotx.evolutions.piles import NAME
from kotx.kaiju import BadInput, Card

STAND_IN = "stand-in"
"""In place of a monster's id: the deck of those whose own is not known (R-12)."""


@attrs.frozen
class EvolutionDeck:
    """Each different card with its key, and the id of every copy."""

    cards: tuple[tuple[str, Card], ...] = ()
    ids: tuple[str, ...] = ()


def deck_of_monster(monster: str, cards: Sequence[Card]) -> EvolutionDeck:
    """Return a monster's deck, or the stand-in."""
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
