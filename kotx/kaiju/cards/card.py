"""A power card, an evolution or a token, as data."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, ClassVar, Literal

import attrs

from kotx.core.frozen import frozen_dict
from kotx.core.words import mark_adapted, slug
from kotx.formats.reading import Basis, Id, Name, between, one_of
from kotx.kaiju.cards.abilities import Ability, Count, Fact
from kotx.kaiju.cards.occasions import WINDOWS
from kotx.kaiju.table import Table

MAX_EFFECTS = 20
Kind = Literal["keep", "discard", "permanent", "temporary", "token"]
Window = Annotated[str, one_of(*(window for window in WINDOWS if window != "rolling"))]


def _points(raw: object) -> float:
    if isinstance(raw, bool) or not isinstance(raw, int | float) or not -99 <= raw <= 99:
        raise ValueError("expected a number from -99 to 99")
    return float(raw)


@attrs.frozen(kw_only=True)
class Card:
    """What `effects` cannot say is done by a `behaviour`, which reads its figures in `numbers`."""

    also_in_dict: ClassVar[dict[str, str]] = {"id": "id"}

    name: Name
    text: str = ""
    label: str = ""
    """What `use CARD WORDS` does, with {1} and {2} for the words: `copy {1}`."""
    basis: Basis
    kind: Kind
    copies: Annotated[int, between(1, 9)] = 1
    cost: Count = 0
    """The energy that buys a power card, or plays an evolution."""
    cheaper_given: tuple[Fact, ...] = ()
    """It costs 1 less to a monster of whom any of these is true."""
    only_given: Fact | None = None
    """Only a monster of whom this is true may buy or play it."""
    play: Window | None = None
    """When an evolution may be played. A Discard card that has one waits, face up, until then."""
    counters: Count = 0
    """So many lie on it as it comes into play."""
    stacks: bool = True
    """Whether a copy of it is in force beside it, for the monster that has both."""
    effects: tuple[Ability, ...] = ()
    behaviour: Id | None = None
    numbers: dict[Id, Count] = attrs.field(factory=dict, converter=frozen_dict)
    worth: Annotated[float, _points] | None = None
    """What its behaviour is worth to a bot, in stars a turn. By default, what that declares."""

    @cached_property
    def id(self) -> str:
        """Its name in lower case, with hyphens."""
        return slug(self.name)

    @property
    def title(self) -> str:
        """Its name, marked if the card is our adaptation."""
        return mark_adapted(self.name, self.basis)

    def summary(self, price: int | None = None) -> str:
        """Return its cost or another price, its kind and its text, on one line."""
        price = self.cost if price is None else price
        priced = price or self.kind in ("keep", "discard")
        kind = (f"{price} energy, " if priced else "") + self.kind.title()
        return f"{mark_adapted(kind, self.basis)}. {self.text}".rstrip()

    @property
    def waits(self) -> bool:
        """True for a Discard card that stays face up until its holder uses it."""
        return self.kind == "discard" and self.play is not None

    @property
    def stays(self) -> bool:
        """True if it stays in play once it is bought or played."""
        return self.kind in ("keep", "permanent", "token") or self.waits

    def price_for(self, table: Table, seat: int) -> int | None:
        """Return its cost for a monster before any discount, or None if that may not have it."""
        if not self.only_given and not self.cheaper_given:
            return self.cost
        facts = table.facts(seat)
        if self.only_given and self.only_given not in facts:
            return None
        return max(0, self.cost - (not {*facts}.isdisjoint(self.cheaper_given)))

    def faults(self) -> Iterator[tuple[str, str]]:
        """Yield each fault's place within the card, and its cause."""
        if len(self.effects) > MAX_EFFECTS:
            yield ".effects", f"a card has at most {MAX_EFFECTS} effects, not {len(self.effects)}"
        if not self.effects and not self.behaviour and self.kind != "token":
            yield "", "it does nothing; give it effects or a behaviour"
        if self.play and self.kind in ("keep", "token"):
            yield ".play", "this card is in play from the start; give its effects a `when`"
        if len({(a.when, a.until) for a in self.effects if a.until}) > 1:
            yield ".effects", "those with an until must all have the same when and until"
        offered = [(a.when, a.name) for a in self.effects if a.when in WINDOWS]
        if len({*offered}) < len(offered):
            yield ".effects", "two are offered at once; give each a name of its own"
        for number, ability in enumerate(self.effects, start=1):
            causes = (*ability.faults(self.play), *self._timing_faults(ability))
            yield from ((f".effects[#{number}]", cause) for cause in causes)

    def _timing_faults(self, ability: Ability) -> Iterator[str]:
        when = self.play if ability.when == "played" else ability.when
        if not self.stays and ability.when != "played":
            yield f'when = "{ability.when}" needs kind = "{lasting_kind(self)}"'
        if (ability.spend or ability.discard) and self.kind in ("discard", "temporary"):
            yield f'spend and discard need kind = "{lasting_kind(self)}"'
        if self.kind == "token" and ability.when == "played":
            yield "a token is never played; give this effect a `when`"
        if ability.revive and when != "at-zero":
            yield 'revive works only at 0 health, with play = "at-zero" or when = "at-zero"'
        if ability.enter and when == "any-time":
            yield 'enter could be played with the centre full; give it play = "before-enter"'
        if ability.spend and not (self.counters or self.kind == "token" or self.behaviour):
            yield "spend needs counters on the card"


def lasting_kind(card: Card) -> Kind:
    """Return the kind that would make a card stay in play."""
    return "keep" if card.kind == "discard" else "permanent"
