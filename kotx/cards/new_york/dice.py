"""Cards and tokens about rolling, and cards that change or add faces."""

from collections import Counter
from typing import ClassVar

from kotx.kaiju import (
    AddFaces,
    AfterRoll,
    BeforeResolve,
    CardRule,
    ChangeDice,
    Damage,
    Dice,
    Effects,
    EndOfTurn,
    Offers,
    Options,
    Pay,
    Resolving,
    SpendDice,
    Stage,
    Table,
    hook,
    less,
)
from kotx.new_york import NewYorkTable


class ArtificialHeart(CardRule):
    """`use CARD FACE N` turns N dice to that face. Once a turn is enough for any mix."""

    worth = 0.1
    changes: ClassVar = {"heal": "energy"}

    @hook
    def after_roll(self, table: Table, moment: AfterRoll) -> Offers:
        for old, new in () if self.noted(table) else self.changes.items():
            for n in range(1, table.dice.count(old) + 1):
                change = ChangeDice(self.seat, (old,) * n, (new,) * n, self.why)
                yield self.offer(self.note(), change, words=f"{new} {n}")


class UniversalSoldier(ArtificialHeart):
    """`use CARD FACE N` turns N Heal faces into Attack faces, or the reverse, once a turn."""

    worth = 0.6
    changes: ClassVar = {"heal": "attack", "attack": "heal"}


class Chameleon(CardRule):
    """`use chameleon OLD NEW` turns a die. The Celebrity that it gives up leaves the roll."""

    worth = 0.6

    @hook
    def after_roll(self, table: NewYorkTable, moment: AfterRoll) -> Offers:
        return self._changes(table, table.ordinary_dice())

    @hook
    def resolving(self, table: NewYorkTable, moment: Resolving) -> Offers:
        faces = less(table.unresolved, less(table.faces(), table.ordinary_dice()))
        return self._changes(table, faces) if table.resolved else ()

    def _changes(self, table: NewYorkTable, faces: Dice) -> Offers:
        if faces.count("celebrity") > table.added.count("celebrity"):
            for old in Counter(faces) - Counter((*table.added, "celebrity")):
                for new in self.city.faces:
                    if new != old and new not in table.resolved:
                        change = ChangeDice(self.seat, ("celebrity", old), (new,), self.why)
                        yield self.offer(change, words=f"{old} {new}")


class Fury(CardRule):
    """Adds faces to a roll made among enough units."""

    numbers = ("units", "destruction", "energy")
    worth = 0.3

    @hook(order=Stage.ADD_FACES)
    def before_resolve(self, table: NewYorkTable, event: BeforeResolve) -> Effects:
        alive = self.monster(table).alive
        if alive and len(table.units[table.borough(self.seat)]) >= self.number("units"):
            faces = (f for f in ("destruction", "energy") for _ in range(self.number(f)))
            yield AddFaces(self.seat, tuple(faces), self.why)


class JinxAura(CardRule):
    """NY-94: the others cannot stop while they have a legal reroll."""

    worth = 0.3

    @hook(anyone=True, order=Stage.LATE)
    def reroll_options(self, table: Table, seat: int, options: Options) -> Options:
        if seat == self.seat or all(action.verb != "reroll" for action in options):
            return options
        return {action: steps for action, steps in options.items() if action != "stop"}


class NaturalSelection(CardRule):
    """NY-99: ending a turn with a Celebrity costs the card and all health."""

    worth = -99

    @hook
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if "celebrity" in table.faces():
            yield self.discard()
            yield Damage(self.seat, self.monster(table).health, self.seat, self.why)


class WebToken(CardRule):
    """An Attack face may remove one of these tokens, and then does nothing else."""

    worth = 0.0
    cure: ClassVar = "attack"

    @hook
    def resolving(self, table: Table, moment: Resolving) -> Offers:
        if self.cure in table.unresolved:
            yield self.offer(SpendDice(self.seat, (self.cure,), self.why), self.spend(table))


class CurseToken(WebToken):
    """NY-93: a reroll with any Ouch! in it costs energy. A Heal face removes one."""

    numbers = ("cost",)
    worth = -0.3
    cure: ClassVar = "heal"

    @hook
    def reroll_options(self, table: Table, seat: int, options: Options) -> Options:
        if not table.rolls_left or "ouch" not in table.dice:
            return options
        pay = Pay(seat, self.held(table).counters * self.number("cost"), "the curse")
        affordable = self.can_pay(table, pay.amount)
        return {
            action: (pay, *steps) if "ouch" in action.args else steps
            for action, steps in options.items()
            if affordable or "ouch" not in action.args
        }
