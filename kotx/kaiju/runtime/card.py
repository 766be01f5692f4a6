"""A card of any deck, or a token, as data."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

import attrs

from kotx.core.frozen import frozen_dict
from kotx.core.words import mark_adapted, slug
from kotx.formats.reading import Basis, Id, Name, between, one_of
from kotx.kaiju.base.table import Table
from kotx.kaiju.runtime.abilities import Ability, Count, Fact
from kotx.kaiju.runtime.occasions import OCCASIONS, WINDOWS, Occasion

MAX_EFFECTS = 20
Kind = Literal["keep", "discard", "permanent", "temporary", "token", "table"]
Window = Annotated[str, one_of(*(window for window in WINDOWS if window != "rolling"))]


def _points(raw: object) -> float:
    if isinstance(raw, bool) or not isinstance(raw, int | float) or not -99 <= raw <= 99:
        raise ValueError("expected a number from -99 to 99")
    return float(raw)


@attrs.frozen(kw_only=True)
class Card:
    """The data of a card of any deck, or of a token.

    The fields are the keys under "Cards" in docs/reference/pack-file.md.
    """

    also_in_dict: ClassVar[dict[str, str]] = {"id": "id"}

    name: Name
    text: str = ""
    label: str = ""
    """The label for the action `use CARD WORDS`, with {1} and {2} for the words: `copy {1}`."""
    basis: Basis
    kind: Kind
    copies: Annotated[int, between(1, 9)] = 1
    cost: Count = 0
    """The energy that buys a power card, or plays an evolution."""
    cheaper_given: tuple[Fact, ...] = ()
    """The facts, any of which makes the card cost a monster 1 less."""
    only_given: Fact | None = None
    """A fact that must be true of a monster for it to buy or play the card."""
    play: Window | None = None
    """The window in which an evolution is played, or a bought Discard card is used."""
    counters: Count = 0
    """The number of counters on the card as it comes into play."""
    stacks: bool = True
    """False if a copy of the card adds nothing for a monster that also has the original."""
    effects: tuple[Ability, ...] = ()
    behaviour: Id | None = None
    numbers: dict[Id, Count] = attrs.field(factory=dict, converter=frozen_dict)
    worth: Annotated[float, _points] | None = None
    """The behaviour's value to a bot, in stars a turn. None means the class's own `worth`."""

    @property
    def id(self) -> str:
        """The card's name in lower case, with hyphens."""
        return slug(self.name)

    @property
    def title(self) -> str:
        """The card's name, with a note if the card is our adaptation."""
        return mark_adapted(self.name, self.basis)

    def summary(self, price: int | None = None) -> str:
        """Return the card's cost, kind and text on one line. `price` replaces the cost."""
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
        """True if the card stays in play once it is bought or played."""
        return self.kind in ("keep", "permanent", "token", "table") or self.waits

    def price_for(self, table: Table, seat: int) -> int | None:
        """Return the card's cost for a monster before the `price` hook, or None if barred.

        A monster is barred if `only_given` is not true of it.
        """
        if not self.only_given and not self.cheaper_given:
            return self.cost
        facts = table.facts(seat)
        if self.only_given and self.only_given not in facts:
            return None
        return max(0, self.cost - (not {*facts}.isdisjoint(self.cheaper_given)))

    def __deepcopy__(self, memo: object) -> "Card":
        return self  # it never changes, and every view holds all the cards

    def faults(self, occasions: Mapping[str, Occasion] = OCCASIONS) -> Iterator[tuple[str, str]]:
        """Yield each fault's place within the card, and its cause."""
        if len(self.effects) > MAX_EFFECTS:
            yield ".effects", f"a card has at most {MAX_EFFECTS} effects, not {len(self.effects)}"
        if not self.effects and not self.behaviour and self.kind != "token":
            yield "", "it does nothing; give it effects or a behaviour"
        if self.play and self.kind in ("keep", "token", "table"):
            yield ".play", "this card is in play from the start; give its effects a `when`"
        if sum(ability.until is not None for ability in self.effects) > 1:
            yield ".effects", "only one may have an until; give that one all the lasting effects"
        windows = [(a.when, a.name) for a in self.effects if a.when in WINDOWS]
        windows += [(str(self.play), None)] if self.waits else []
        offered = [(hook, name) for window, name in windows for hook in WINDOWS[window].hooks]
        if len({*offered}) < len(offered):
            yield ".effects", "two are offered at once; give each a name of its own"
        for number, ability in enumerate(self.effects, start=1):
            causes = (*ability.faults(self.play, occasions), *self._timing_faults(ability))
            yield from ((f".effects[#{number}]", cause) for cause in causes)

    def _timing_faults(self, ability: Ability) -> Iterator[str]:
        when = self.play if ability.when == "played" else ability.when
        if not self.stays and ability.when != "played" and not ability.waits:
            yield f'when = "{ability.when}" needs kind = "{lasting_kind(self)}"'
        if (ability.spend or ability.discard) and self.kind in ("discard", "temporary"):
            yield f'spend and discard need kind = "{lasting_kind(self)}"'
        if (ability.spend or ability.discard) and self.kind == "table":
            yield "nobody holds a table-wide card, so it cannot have spend or discard"
        if self.kind == "token" and ability.waits:
            yield "a token is never played, so nothing would start this effect; remove until"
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
