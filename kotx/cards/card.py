"""A power card and a deck, as data."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

import attrs

from kotx.core.effects import Call
from kotx.core.steps import Step
from kotx.formats.reading import between, known
from kotx.kaiju import Table
from kotx.kaiju.abilities import MODIFIERS, Ability, Count, Face
from kotx.kaiju.cards import Card

PLUGIN = "cards"
Fact = Annotated[str, known("fact")]


@attrs.frozen(kw_only=True)
class PowerAbility(Ability):
    modifiers: ClassVar = {**MODIFIERS, "extra_energy": "energy_gain", "weakens": "weak_tiles"}

    token: Annotated[str, known("token")] | None = None
    """Give one of these."""
    extra_energy: Count = 0
    """Added to each gain of energy."""
    weakens: tuple[Annotated[str, known("tile")], ...] = ()
    """These take one Destruction face less."""

    def effects(
        self, table: Table, owner: int, seat: int, times: int, why: str, reason: str
    ) -> Iterator[Step]:
        yield from super().effects(table, owner, seat, times, why, reason)
        if self.token:
            yield Call(PLUGIN, "give_tokens", (seat, self.token, times))


@attrs.frozen(kw_only=True)
class PowerCard(Card):
    cost: Count
    kind: Literal["keep", "discard"]
    effects: tuple[PowerAbility, ...] = ()
    copies: Annotated[int, between(1, 9)] = 1
    cheaper_given: tuple[Fact, ...] = ()
    """It costs 1 less to a buyer of whom any of these is true."""
    only_given: Fact | None = None
    """Only a buyer of whom this is true may buy it."""
    counters: Count = 0
    """So many lie on it as it is gained."""
    stacks: bool = True
    """Whether a copy of it is in force beside it, for the monster that has both."""
    order_matters: tuple[tuple[Face, ...], ...] = ()
    """Its owner picks the order of the faces in one of these, whenever it rolls them all."""
    order_matters_to_others: tuple[tuple[Face, ...], ...] = ()
    """The same, for the other monsters' rolls."""


@attrs.frozen
class PowerDeck:
    """`tokens` are like cards that cannot be bought: each acts for a monster that has any."""

    market: Annotated[int, between(1, 9)]
    sweep_cost: Count
    cards: tuple[PowerCard, ...]
    tokens: tuple[Card, ...] = ()
