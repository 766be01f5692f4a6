"""The rulings under which format 1 records were played, where today's differ."""

from collections import ChainMap
from collections.abc import Sequence
from copy import copy
from typing import Any

import attrs

from kotx.cards.new_york import trade, travel
from kotx.core.rules import Rules
from kotx.core.table import BaseTable
from kotx.kaiju import (
    IN_PLAY,
    Card,
    CardRule,
    CardSource,
    Effects,
    EndOfTurn,
    ExtraTurn,
    GainEnergy,
    Held,
    NewCards,
    OnAttack,
    OnDebt,
    OnPurchase,
    Plugin,
    Remember,
    Stage,
    Table,
    TakeEnergy,
    hook,
    step,
)
from kotx.kaiju.rules import MonsterRules
from kotx.kaiju.runtime.plugin import CardsInPlay


def old_rules(rules: Rules[Any]) -> Rules[Any]:
    """Return the same game's rules with the old rulings."""
    if not isinstance(rules, MonsterRules):
        return rules
    plugins = [
        copy(plugin) if isinstance(plugin, CardSource) else plugin
        for name, plugin in rules.plugins.items()
        if name != IN_PLAY
    ]
    if isinstance(runtime := rules.plugins.get(IN_PLAY), CardsInPlay):
        for source in (plugin for plugin in plugins if isinstance(plugin, CardSource)):
            source.catalogue = {key: _old_card(key, card) for key, card in source.catalogue.items()}
        tokens = {"tokens": [runtime.catalogue[key] for key in runtime.tokens.values()]}
        behaviours: Any = ChainMap(_BEHAVIOURS, runtime.behaviours)  # type: ignore[arg-type]
        runtime = _CardsInPlay(runtime.city, runtime.seats, plugins, tokens, behaviours)
        plugins = [*runtime.plugins, runtime]
    return type(rules)(rules.players, [*plugins, _BaseGame()], rules.setup, rules.idle_hooks)


def _old_card(key: str, card: Card) -> Card:
    if key == "cards:eater-of-the-dead":  # it did not pay for its owner's fall
        return attrs.evolve(card, effects=card.effects[:1])
    if key == "cards:trash-thrower":  # it acted before the attack landed
        return attrs.evolve(card, effects=(attrs.evolve(card.effects[0], when="attack"),))
    if key == "cards:friend-of-children":
        return attrs.evolve(card, behaviour="friend-of-children")
    if key == "cards:burrowing":
        return attrs.evolve(card, behaviour="burrowing")
    return card


class _BaseGame(Plugin[None]):
    name = "old-rulings"
    ignores_face_order = True

    @hook(order=Stage.FIRST)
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


class _CardsInPlay(CardsInPlay):
    def lost_by_falling(self, table: Table, lost: Sequence[Held]) -> bool:
        """A copy went blank at once."""
        return False


class _FriendOfChildren(CardRule):
    """It added to the price for which it was bought from its holder."""

    @hook(anyone=True, order=Stage.FIRST)
    def on_purchase(self, table: Table, event: OnPurchase) -> Effects:
        if event.card == self.held(table).id and event.seat != self.seat:
            yield TakeEnergy(self.seat, 1, self.why)


class _Burrowing(CardRule):
    def multiple(self, table: Table) -> int:
        """It and its copy caused a loss each."""
        return 1


class _FreezeTime(CardRule):
    """It acted only if it was still there as the turn ended."""

    @hook(order=Stage.FIRST - 1)
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if table.dice.count("1") >= 3:
            yield Remember(self.card.id)
            yield ExtraTurn(self.seat, self.why, table.fewer_dice + 1)


class _Fireball(CardRule):
    """It hit a neighbour with Manhattan empty."""

    @hook
    def attack_targets(self, table: Any, seat: int, targets: tuple[int, ...]) -> tuple[int, ...]:
        return (*targets, *table.living_in(table.borough(seat)))


class _Drain(CardRule):
    """It acted before the attack landed."""

    @hook(anyone=True)
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        if self.seat in event.targets:
            taken = min(2, table.monsters[event.seat].energy)
            yield GainEnergy(event.seat, -taken, self.why)
            yield GainEnergy(self.seat, taken, self.why)


class _OfAnotherWorld(trade.OfAnotherWorld):
    @hook
    def on_debt(self, table: Table, event: OnDebt) -> Effects:
        """The base game did this."""
        return ()


class _Subway(travel.Subway):
    def may_leave(self, table: Table) -> bool:
        """It never led out of Manhattan."""
        return False


_BEHAVIOURS: dict[str, type[CardRule]] = {
    "burrowing": _Burrowing,
    "friend-of-children": _FriendOfChildren,
    "freeze-time": _FreezeTime,
    "fireball": _Fireball,
    "drain": _Drain,
    "of-another-world": _OfAnotherWorld,
    "subway": _Subway,
}
