"""The rulings under which format 1 records were played, where today's differ."""

from collections.abc import Sequence
from typing import Any

import attrs

from kotx.cards import CardBought, Cards, PowerCard, PowerRule
from kotx.cards.new_york import fighting, trade, travel
from kotx.cards.state import Held, Source, State
from kotx.core.rules import Rules
from kotx.core.table import BaseTable
from kotx.kaiju import (
    Effects,
    EndOfTurn,
    ExtraTurn,
    GainEnergy,
    NewCards,
    OnAttack,
    OnDebt,
    OnPurchase,
    Pay,
    Plugin,
    Table,
    call,
    hook,
    resumable,
    step,
)
from kotx.kaiju.rules import MonsterRules


def old_rules(rules: Rules[Any]) -> Rules[Any]:
    """Return the same game's rules with the old rulings."""
    if not isinstance(rules, MonsterRules):
        return rules
    plugins = dict(rules.plugins)
    if isinstance(cards := plugins.get("cards"), Cards):
        deck = attrs.evolve(cards.deck, cards=tuple(map(_old_card, cards.deck.cards)))
        plugins["cards"] = _Cards(cards.city, deck, {**cards.behaviours, **_BEHAVIOURS})
    return type(rules)(rules.players, [*plugins.values(), _BaseGame()], rules.setup)


def _old_card(card: PowerCard) -> PowerCard:
    if card.id == "eater-of-the-dead":  # it did not pay for its owner's fall
        return attrs.evolve(card, effects=card.effects[:1])
    if card.id == "trash-thrower":  # it acted before the attack landed
        return attrs.evolve(card, effects=(attrs.evolve(card.effects[0], when="attack"),))
    return card


class _BaseGame(Plugin[None]):
    name = "old-rulings"

    @hook(order=-100)
    def attack_targets(self, table: Table, seat: int, targets: tuple[int, ...]) -> tuple[int, ...]:
        """An attack hit even in a turn begun with Manhattan empty."""
        return tuple(s for s in table.others(seat) if table.inside(s) != table.inside(seat))

    @hook
    def on_debt(self, table: Table, event: OnDebt) -> Effects:
        """Health made up any payment."""
        yield trade.PayHealth(event.seat, event.amount, event.why)


@step("migrations.new-cards")
class ActiveFirst(NewCards):
    """The active monster had the first chance at a new card."""

    def order(self, table: BaseTable) -> tuple[int, ...]:
        return table.clockwise(table.active)


class _Cards(Cards):
    def after_losing(self, table: Table, state: State, seat: int, lost: Sequence[Held]) -> State:
        """A copy went blank at once."""
        return self._uncopied(state) if any(h.copying or h.copied for h in lost) else state

    @resumable
    def purchase(
        self, table: Table, seat: int, card: str, source: Source, seller: int | None, cost: int
    ) -> Effects:
        """A seller was paid while it still had the card."""
        name = self.cards[card].name
        yield from (CardBought(seat, card, name, seller), Pay(seat, cost, name))
        if seller is not None:
            yield GainEnergy(seller, cost, name)
        yield from (OnPurchase(seat, card), call(self.take, seat, card, source, seller))


class _FreezeTime(PowerRule):
    """It acted only if it was still there as the turn ended."""

    @hook(order=-30)
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if self.mine(event) and table.dice.count("1") >= 3:
            yield ExtraTurn(self.seat, self.why, table.fewer_dice + 1)


class _Fireball(PowerRule):
    """It hit a neighbour with Manhattan empty."""

    @hook
    def attack_targets(self, table: Any, seat: int, targets: tuple[int, ...]) -> tuple[int, ...]:
        near = table.living_in(table.borough(seat)) if seat == self.seat else ()
        return (*targets, *near)


class _Drain(fighting.Drain):
    """It acted before the attack landed."""

    @hook
    def on_damage(self, table: Any, event: Any) -> Effects:
        return ()

    @hook
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        if self.seat in event.targets:
            taken = min(2, table.monsters[event.seat].energy)
            yield GainEnergy(event.seat, -taken, self.why)
            yield GainEnergy(self.seat, taken, self.why)


class _OfAnotherWorld(trade.OfAnotherWorld):
    @hook
    def on_debt(self, table: Any, event: OnDebt) -> Effects:
        return ()  # the base game did this


class _Subway(travel.Subway):
    def noted(self, table: Table, detail: object = "") -> bool:
        """It never led out of Manhattan."""
        return True


_BEHAVIOURS: dict[str, type[PowerRule]] = {
    "freeze-time": _FreezeTime,
    "fireball": _Fireball,
    "drain": _Drain,
    "of-another-world": _OfAnotherWorld,
    "subway": _Subway,
}
