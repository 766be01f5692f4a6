"""Where the power cards are, and what a seat sees of that."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypeVar

import attrs

from kotx.cards.card import PowerCard
from kotx.kaiju import Deck

Ids = tuple[str, ...]
Source = Literal["market", "deck", "discards", "monster"]
T = TypeVar("T")


@attrs.frozen
class Held:
    """A Keep card in front of a monster."""

    id: str
    counters: int = 0
    marks: Ids = ()
    """Whatever words its rule keeps on it, such as the boroughs visited."""
    copying: str | None = None
    """The card that this one acts as."""
    copied: bool = False
    """Whether it is the very card that another acts as."""


@attrs.frozen
class Holdings:
    cards: tuple[Held, ...] = ()
    tokens: Ids = ()
    lingering: Ids = ()
    """Cards whose rule is not yet spent, whether or not it has the card."""
    peeked: int = 0
    """How many cards it knows on top of the deck."""

    def held(self, card: str) -> Held | None:
        return next((held for held in self.cards if held.id == card), None)


@attrs.define(weakref_slot=False)
class State:
    """Replaced, never edited. It is not frozen only because that doubles the time to make one."""

    seats: tuple[Holdings, ...]
    deck: Deck
    market: Ids = ()
    discards: Ids = ()
    bought: Ids = ()
    """Discard cards on their way to the pile, while the market is refilled."""

    def in_play(self) -> Iterator[tuple[int, Held]]:
        return ((seat, held) for seat, owner in enumerate(self.seats) for held in owner.cards)

    @property
    def cards(self) -> Ids:
        owned = (held.id for _, held in self.in_play())
        return (*self.deck.cards, *self.market, *self.discards, *self.bought, *owned)


@attrs.frozen
class Sale:
    """A card that a monster may buy, with `off` taken from its price."""

    card: str
    source: Source = "market"
    seller: int | None = None
    off: int = 0


@attrs.define(weakref_slot=False)
class CardsView:
    market: Ids
    seats: tuple[Holdings, ...]
    discards: Ids
    deck_size: int
    peeked: Ids
    """The top of the deck, as far as this seat has seen it."""
    cards: Mapping[str, PowerCard] = attrs.field(repr=False)


def replaced(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    return (*items[:index], *new, *items[index + 1 :])
