"""The base of a power card's behaviour, with the words in which behaviours are written."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar

from kotx.cards.card import PLUGIN, PowerCard
from kotx.cards.events import CardUsed
from kotx.cards.state import Held, Holdings, State
from kotx.core.effects import Call
from kotx.core.steps import Step
from kotx.kaiju import City, Dice, Offer, Remember, Rule, Table
from kotx.kaiju.cards import Card, CardRule


class PowerRule(CardRule):
    """A card, a copy of one, or a kind of token, at work for one monster.

    `carrier` is the id of the card that lies on the table: its own, or that of the one copying it.
    """

    copies: ClassVar = False
    """Whether it may use `copy`."""
    lingers: ClassVar = False
    """Whether it may use `linger`."""

    def __init__(self, name: str, card: Card, seat: int, city: City, carrier: str) -> None:
        super().__init__(name, card, seat, city, "card")
        self.carrier = carrier
        self.why = card.name

    @classmethod
    def in_market(cls, name: str, card: PowerCard) -> Rule | None:
        """The rule that the card is while it lies in the market, if it is any."""
        return None

    def listening(self) -> Iterator[tuple[str, int, Callable[..., Any]]]:
        yield from super().listening()
        card = self.card
        if isinstance(card, PowerCard) and (card.order_matters or card.order_matters_to_others):
            yield "contested_faces", 0, partial(self._contest, card)

    def _contest(self, card: PowerCard, table: Table, seat: int, faces: Dice) -> Dice:
        for together in card.order_matters if seat == self.seat else card.order_matters_to_others:
            if all(face in table.unresolved for face in together):
                faces += together
        return faces

    # Reading.

    def number(self, key: str) -> int:
        return self.card.numbers[key]

    def cards(self, table: Table) -> State:
        state: State = table.states[PLUGIN]
        return state

    def holdings(self, table: Table) -> Holdings:
        return self.cards(table).seats[self.seat]

    def held(self, table: Table) -> Held:
        """The card on the table, with its counters. A blank one if it has just been discarded."""
        return self.holdings(table).held(self.carrier) or Held(self.carrier)

    def tokens(self, table: Table) -> int:
        """For a token's rule: how many its monster has."""
        return self.holdings(table).tokens.count(self.card.id)

    def mine(self, event: Any) -> bool:
        """Whether an event or a moment is about this card's monster."""
        return bool(event.seat == self.seat)

    def can_pay(self, table: Table, amount: int) -> bool:
        return table.funds(self.seat) >= amount

    def noted(self, table: Table, detail: object = "") -> bool:
        """Whether `note` was given in this turn."""
        return f"{self.name}:{detail}" in table.notes

    # Acting. Each of these returns an effect.

    def note(self, detail: object = "") -> Remember:
        return Remember(f"{self.name}:{detail}")

    def offer(self, *effects: Step, words: str = "") -> Offer:
        """The action `use CARD [WORDS]`."""
        return Offer(self.seat, f"use {self.card.id} {words}", self.used(), *effects)

    def used(self) -> CardUsed:
        return CardUsed(self.seat, self.card.id, self.card.name)

    def discard(self, card: str | None = None, seat: int | None = None) -> Call:
        """Discard this card, or another of some monster's."""
        return Call(PLUGIN, "discard", (self.seat if seat is None else seat, card or self.carrier))

    def add_counters(self, amount: int) -> Call:
        return Call(PLUGIN, "add_counters", (self.seat, self.carrier, amount))

    def use_up(self, table: Table, counters: int) -> Call:
        """Take counters off this card, and discard it with the last."""
        last = counters >= self.held(table).counters
        return self.discard() if last else self.add_counters(-counters)

    def mark(self, word: str) -> Call:
        return Call(PLUGIN, "mark", (self.seat, self.carrier, word))

    def copy(self, card: str) -> Call:
        """Have this card act as a newly bought copy of one that is in play."""
        return Call(PLUGIN, "copy", (self.seat, self.carrier, card))

    def shed_token(self) -> Call:
        return Call(PLUGIN, "give_tokens", (self.seat, self.card.id, -1))

    def linger(self, lasting: bool = True) -> Call:
        """Keep this rule in force without its card, or with False end that."""
        return Call(PLUGIN, "linger", (self.seat, self.card.id, lasting))

    def purchase(self, card: str, price: int) -> Call:
        """Buy a card from the market, at the price that `market.price` gave."""
        return Call(PLUGIN, "purchase", (self.seat, card, "market", None, price))

    def take_free(self, card: str) -> Call:
        return Call(PLUGIN, "take_free", (self.seat, card))


def by_name(*behaviours: type[PowerRule]) -> dict[str, type[PowerRule]]:
    """Behaviours as data names them: `RapidHealing` is `rapid-healing`."""
    return {re.sub(r"(?<=.)(?=[A-Z])", "-", cls.__name__).lower(): cls for cls in behaviours}
