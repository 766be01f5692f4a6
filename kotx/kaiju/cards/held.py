"""One card in play, one monster's tokens of a kind, or one effect that has outlasted its card."""

from collections.abc import Sequence
from typing import ClassVar, Literal

import attrs

from kotx.kaiju.table import Table

IN_PLAY = "cards-in-play"
"""The name of the plugin that keeps them."""
Zone = Literal["play", "token", "effect", "market"]
Until = Literal["end-of-turn", "next-turn"]


@attrs.frozen
class Held:
    """All of this is public. Its rule works for the `holder`, who is usually also its `owner`."""

    also_in_dict: ClassVar[dict[str, str]] = {"id": "id"}

    key: str
    """Its deck and its id, such as `cards:wings`, since two decks may use one id."""
    holder: int
    owner: int
    number: int = 0
    """Tells it from others in play with the same key."""
    zone: Zone = "play"
    counters: int = 0
    """For tokens, how many there are."""
    marks: tuple[str, ...] = ()
    """Whatever words its rule keeps on it, such as the boroughs visited."""
    original: str | None = None
    """The `ref` of the card that this one acts as."""
    until: Until | None = None
    """When an effect expires. The next turn is its holder's."""

    @property
    def id(self) -> str:
        """The card's id."""
        return id_of(self.key)

    @property
    def ref(self) -> str:
        """The name of this very card, which effects take in place of an id."""
        return f"{self.key}#{self.number}"

    @property
    def acts_as(self) -> str:
        """The key of the card that it copies, or else its own."""
        return self.original.partition("#")[0] if self.original else self.key

    @property
    def copying(self) -> str | None:
        """The id of the card that it copies, if any."""
        return id_of(self.acts_as) if self.original else None


def id_of(key: str) -> str:
    """Return the id in a card's key."""
    return key.rpartition(":")[2]


def deck_of(key: str) -> str:
    """Return the deck in a card's key: `cards`, `evolutions` or `tokens`."""
    return key.partition(":")[0]


def cards_in_play(table: Table) -> tuple[Held, ...]:
    """Return every card, token and lasting effect on the table."""
    cards: tuple[Held, ...] = table.states.get(IN_PLAY, ())
    return cards


def find_held(cards: Sequence[Held], seat: int, card: str) -> Held | None:
    """Return the one with this ref, or a seat's with this id: if it can, one not copied."""
    found = [held for held in cards if held.ref == card or (held.holder, held.id) == (seat, card)]
    if len(found) > 1:
        copied = {held.original for held in cards}
        found.sort(key=lambda held: (held.zone != "play", held.ref in copied))
    return found[0] if found else None


def count_tokens(table: Table, seat: int, token: str) -> int:
    """Return how many tokens of a kind a monster has."""
    key = f"tokens:{token}"
    return sum(h.counters for h in cards_in_play(table) if h.holder == seat and h.key == key)
