"""One card in play, one monster's tokens of a kind, or one effect that has outlasted its card."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple

import attrs

from kotx.kaiju.base.table import Table

IN_PLAY = "cards-in-play"
"""The name of the plugin that keeps the cards, tokens and lasting effects in play."""
Zone = Literal["play", "token", "effect", "market", "table", "hand", "discards"]
Until = Literal["end-of-turn", "next-turn"]
Expiry = Literal["end-of-turn", "next-turn", "end-of-blow"]
END_OF_BLOW: Expiry = "end-of-blow"


@attrs.frozen
class Held:
    """A card in play, a monster's tokens of one kind, or a lasting effect. All of it is public."""

    also_in_dict: ClassVar[dict[str, str]] = {"id": "id"}

    key: str
    """The card's deck and id, such as `cards:wings`. Two decks may use the same id."""
    holder: int
    """The seat that the card works for."""
    owner: int
    """The seat that owns the card, which differs from `holder` while the card is lent."""
    number: int = 0
    """A number that tells this card from others in play with the same key."""
    zone: Zone = "play"
    """`play` for a card, `token` for tokens, or `effect` for a lasting effect. Or else its pile."""
    counters: int = 0
    """The number of counters on the card, or the number of tokens."""
    marks: tuple[str, ...] = ()
    """The words that the card's rule has noted on it, such as the boroughs visited."""
    original: str | None = None
    """The `ref` of the card that this one is copying, if any."""
    until: Expiry | None = None
    """When a lasting effect expires: at the end of this turn, or as its holder's next starts.

    A card that is lost while its holder's attack is on its way lasts to the `end-of-blow` (R-10).
    """

    @property
    def id(self) -> str:
        """The card's id."""
        return id_of(self.key)

    @property
    def ref(self) -> str:
        """A unique name for this card, such as `cards:wings#0`. Effects accept it as `card`."""
        return f"{self.key}#{self.number}"

    @property
    def acts_as(self) -> str:
        """The key of the card that this one is copying, or else its own key."""
        return self.original.partition("#")[0] if self.original else self.key

    @property
    def copying(self) -> str | None:
        """The id of the card that this one is copying, if any."""
        return id_of(self.acts_as) if self.original else None


class CardRuleId(NamedTuple):
    """All that is fixed about a card's rule, which is built from this. A save holds it."""

    plugin: str
    holder: int
    key: str
    number: int
    zone: Zone
    owner: int
    until: Expiry | None
    acts_as: str


def rule_id(held: Held, acts_as: str | None = None) -> CardRuleId:
    """Return the id of a card's rule, or of its rule as a copy of the card with that key."""
    key = held.key
    return _rule_id(
        held.holder, key, held.number, held.zone, held.owner, held.until, acts_as or key
    )


@lru_cache(maxsize=65536)
def _rule_id(
    holder: int, key: str, number: int, zone: Zone, owner: int, until: Expiry | None, acts_as: str
) -> CardRuleId:
    """Return one record for all that are equal, so that most comparisons are of identity."""
    return CardRuleId(IN_PLAY, holder, key, number, zone, owner, until, acts_as)


def id_of(key: str) -> str:
    """Return the id in a card's key."""
    return key.rpartition(":")[2]


def deck_of(key: str) -> str:
    """Return the deck in a card's key: its source's name, such as `cards`, or `tokens`."""
    return key.partition(":")[0]


def cards_in_play(table: Table) -> tuple[Held, ...]:
    """Return every card, token and lasting effect on the table."""
    cards: tuple[Held, ...] = table.states.get(IN_PLAY, ())
    return cards


def find_held(cards: Sequence[Held], seat: int, card: str) -> Held | None:
    """Return the card with this `ref`, or else the seat's card with this id, or None.

    Among several with one id, prefer a card in play, and then one that no other card is copying.
    """
    found = [held for held in cards if held.ref == card or (held.holder, held.id) == (seat, card)]
    if len(found) > 1:
        copied = {held.original for held in cards}
        found.sort(key=lambda held: (held.zone != "play", held.ref in copied))
    return found[0] if found else None


def count_tokens(table: Table, seat: int, token: str) -> int:
    """Return how many tokens of a kind a monster has."""
    key = f"tokens:{token}"
    return sum(h.counters for h in cards_in_play(table) if h.holder == seat and h.key == key)


def originals(cards: Sequence[Held], copy: Held, card: str) -> list[Held]:
    """Return the other cards in play with this id or `ref`, clockwise from a copy's holder.

    Two decks may use one id, and then the cards of the copy's own deck come first.
    """
    found = [h for h in cards if h.zone == "play" and card in (h.id, h.ref) and h != copy]
    found.sort(key=lambda h: (h.holder < copy.holder, h.holder, h.owner, h.number))
    return sorted(found, key=lambda h: deck_of(h.key) != deck_of(copy.key))
