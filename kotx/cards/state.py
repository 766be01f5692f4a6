"""Where the power cards that are not in play lie, and what a seat sees of that."""

from collections.abc import Mapping
from typing import Literal

import attrs

from kotx.kaiju import IN_CATALOGUE, Card, CardSource, Deck, Held, Table, without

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
        elif not deck.bottom or card in deck.pool:
            deck = Deck(deck.top, without(deck.pool, card), deck.bottom)
        else:
            deck = Deck(deck.top, deck.pool, without(deck.bottom, card))
        return Market(deck, row + market, discards, peeked, self.bought)


class CardPiles(CardSource[Market]):
    """The part of the `cards` plugin that its steps use."""

    name = NAME
    size: int
    """The number of cards in a full market."""
    cards: dict[str, Card]
    """The data of each power card, by id."""
    keys: dict[str, str]


def market_of(table: Table) -> Market | None:
    """Return the state of the market, or None in a game without power cards."""
    state: Market | None = table.states.get(NAME)
    return state


@attrs.frozen
class Sale:
    """A card that a monster may buy."""

    card: str
    source: Source = "market"
    """Where the card is: `market`, `deck`, `discards`, or `monster` if `seller` has it."""
    seller: int | None = None
    off: int = 0
    """The discount on the card's price."""


@attrs.define(weakref_slot=False)
class Holdings:
    """One monster's power cards and tokens."""

    cards: tuple[Held, ...] = ()
    tokens: Ids = ()
    """The id of each token, repeated as often as the monster has it."""
    lingering: Ids = ()
    """The ids of the cards whose lasting effect the monster has, even if the card has gone."""
    peeked: int = 0
    """The number of cards on top of the deck that the monster has seen."""

    def held(self, card: str) -> Held | None:
        """Return the monster's card with this id, or None."""
        return next((held for held in self.cards if held.id == card), None)


@attrs.define(weakref_slot=False)
class CardsView:
    """What a seat sees of the power cards."""

    market: Ids
    """The ids of the cards on sale."""
    seats: tuple[Holdings, ...]
    """Each seat's power cards and tokens."""
    discards: Ids
    deck_size: int
    peeked: Ids
    """The cards on top of the deck that this seat has seen, top first."""
    prices: Mapping[str, int | None]
    """What this seat would pay for each market card, or None for one that it may not buy."""
    cards: Mapping[str, Card] = attrs.field(repr=False, metadata=IN_CATALOGUE)
    """The data of every power card in the game, by id."""
