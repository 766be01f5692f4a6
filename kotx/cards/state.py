"""Where the power cards that are not in play lie, and what a seat sees of that."""

from collections.abc import Mapping
from typing import Literal

import attrs

from kotx.kaiju import IN_CATALOGUE, Card, Deck, Held, Table, without

NAME = "cards"
Ids = tuple[str, ...]
Source = Literal["market", "deck", "discards", "monster"]


@attrs.define(weakref_slot=False)
class Market:
    """Replaced, never edited. It is not frozen only because that doubles the time to make one."""

    deck: Deck
    market: Ids
    discards: Ids
    peeked: tuple[int, ...]
    """How many cards each seat knows on top of the deck."""
    bought: Ids = ()
    """Discard cards on their way to the pile, while the market is refilled."""

    @property
    def cards(self) -> Ids:
        """Every card that is not in play."""
        return (*self.deck.cards, *self.market, *self.discards, *self.bought)

    def pile(self, source: Source) -> Ids:
        """Return the cards of the market, the discards or the deck."""
        if source == "market":
            return self.market
        return self.discards if source == "discards" else self.deck.cards

    def reshuffled(self) -> "Market":
        """KOT-25: return it with the discards as a new deck, if the deck is empty."""
        if self.deck.next:
            return self
        return Market(Deck(pool=self.discards), self.market, (), self.peeked, self.bought)

    def without(self, card: str, source: Source, market: Ids = ()) -> "Market":
        """Return it with a card taken from one place, and any others added to the market."""
        deck, row, discards, peeked = self.deck, self.market, self.discards, self.peeked
        if source == "market":
            row = without(row, card)
        elif source == "discards":
            discards = without(discards, card)
        elif card in deck.top:
            depth = deck.top.index(card)
            peeked = tuple([known - (known > depth) for known in peeked])
            deck = Deck(without(deck.top, card), deck.pool, deck.bottom)
        elif card in deck.pool:
            deck = Deck(deck.top, without(deck.pool, card), deck.bottom)
        else:
            deck = Deck(deck.top, deck.pool, without(deck.bottom, card))
        return Market(deck, row + market, discards, peeked, self.bought)


def market_of(table: Table) -> Market | None:
    """Return the state of the market, or None in a game without power cards."""
    state: Market | None = table.states.get(NAME)
    return state


@attrs.frozen
class Sale:
    """A card that a monster may buy, with `off` taken from its price."""

    card: str
    source: Source = "market"
    seller: int | None = None
    off: int = 0


@attrs.define(weakref_slot=False)
class Holdings:
    """One monster's power cards and tokens."""

    cards: tuple[Held, ...] = ()
    tokens: Ids = ()
    lingering: Ids = ()
    """The cards whose effect still lasts, whether or not it has the card."""
    peeked: int = 0
    """How many cards it knows on top of the deck."""

    def held(self, card: str) -> Held | None:
        """Return its card with this id, if it has one."""
        return next((held for held in self.cards if held.id == card), None)


@attrs.define(weakref_slot=False)
class CardsView:
    """What a seat sees of the power cards."""

    market: Ids
    seats: tuple[Holdings, ...]
    discards: Ids
    deck_size: int
    peeked: Ids
    """The top of the deck, as far as this seat has seen it."""
    prices: Mapping[str, int | None]
    """What this seat would pay for each market card, or None if it may not buy it."""
    cards: Mapping[str, Card] = attrs.field(repr=False, metadata=IN_CATALOGUE)
