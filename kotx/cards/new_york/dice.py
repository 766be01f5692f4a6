"""Cards about rolling, and that change or add faces."""

from collections import Counter
from typing import ClassVar

from kotx.cards.rule import PowerRule
from kotx.core.steps import Options
from kotx.kaiju import (
    AddFaces,
    AfterRoll,
    BeforeResolve,
    ChangeDice,
    Damage,
    Dice,
    Effects,
    EndOfTurn,
    Offers,
    Resolving,
    hook,
)
from kotx.new_york.table import NewYorkTable


class _Converter(PowerRule):
    """`use CARD FACE N` turns N dice to that face. Once a turn is enough for any mix."""

    turns: ClassVar[dict[str, str]]

    @hook
    def after_roll(self, table: NewYorkTable, moment: AfterRoll) -> Offers:
        if self.mine(moment) and not self.noted(table):
            for old, new in self.turns.items():
                for n in range(1, table.dice.count(old) + 1):
                    change = ChangeDice(self.seat, (old,) * n, (new,) * n, self.why)
                    yield self.offer(self.note(), change, words=f"{new} {n}")


class ArtificialHeart(_Converter):
    turns: ClassVar = {"heal": "energy"}


class UniversalSoldier(_Converter):
    turns: ClassVar = {"heal": "attack", "attack": "heal"}


class Chameleon(PowerRule):
    """`use chameleon OLD NEW`. The Celebrity that it gives up leaves the roll."""

    @hook
    def after_roll(self, table: NewYorkTable, moment: AfterRoll) -> Offers:
        return self._changes(table, table.dice) if self.mine(moment) else ()

    @hook
    def resolving(self, table: NewYorkTable, moment: Resolving) -> Offers:
        between = self.mine(moment) and table.resolved
        return self._changes(table, table.unresolved) if between else ()

    @hook
    def contested_faces(self, table: NewYorkTable, seat: int, faces: Dice) -> Dice:
        return table.unresolved if seat == self.seat and "celebrity" in table.unresolved else faces

    def _changes(self, table: NewYorkTable, faces: Dice) -> Offers:
        if faces.count("celebrity") > table.added.count("celebrity"):
            for old in Counter(faces) - Counter((*table.added, "celebrity")):
                for new in self.city.faces:
                    if new != old and new not in table.resolved:
                        change = ChangeDice(self.seat, ("celebrity", old), (new,), self.why)
                        yield self.offer(change, words=f"{old} {new}")


class Fury(PowerRule):
    numbers = ("units", "destruction", "energy")

    @hook(order=-30)  # with the other added faces, before any are counted
    def before_resolve(self, table: NewYorkTable, event: BeforeResolve) -> Effects:
        if self.mine(event) and len(table.units[table.borough(self.seat)]) >= self.number("units"):
            faces = (f for f in ("destruction", "energy") for _ in range(self.number(f)))
            yield AddFaces(self.seat, tuple(faces), self.why)


class JinxAura(PowerRule):
    @hook(order=10)  # NY-94: once it is known which rerolls are legal and can be paid for
    def reroll_options(self, table: NewYorkTable, seat: int, options: Options) -> Options:
        if seat == self.seat or all(action.verb != "reroll" for action in options):
            return options
        return {action: steps for action, steps in options.items() if action != "stop"}


class NaturalSelection(PowerRule):
    @hook
    def end_of_turn(self, table: NewYorkTable, event: EndOfTurn) -> Effects:
        if self.mine(event) and "celebrity" in table.dice:
            yield self.discard()
            yield Damage(self.seat, self.owner(table).health, self.seat, self.why)
