"""Curse and web tokens. Each acts on the monster that has it, whoever gave it."""

from typing import ClassVar

from kotx.cards.rule import PowerRule
from kotx.core.steps import Options
from kotx.kaiju import Offers, Pay, Resolving, SpendDice, hook
from kotx.new_york.table import NewYorkTable


class _Token(PowerRule):
    cure: ClassVar[str]
    """The face that may remove one token, and then does nothing else."""

    @hook
    def resolving(self, table: NewYorkTable, moment: Resolving) -> Offers:
        if self.mine(moment) and self.cure in table.unresolved:
            yield self.offer(SpendDice(self.seat, (self.cure,), self.why), self.shed_token())


class CurseToken(_Token):
    numbers = ("cost",)
    cure = "heal"

    @hook
    def reroll_options(self, table: NewYorkTable, seat: int, options: Options) -> Options:
        """NY-93: one payment covers every Ouch! in the reroll."""
        if seat != self.seat or not table.rolls_left or "ouch" not in table.dice:
            return options
        pay = Pay(seat, self.tokens(table) * self.number("cost"), "the curse")
        affordable = self.can_pay(table, pay.amount)
        return {
            action: (pay, *steps) if "ouch" in action.args else steps
            for action, steps in options.items()
            if affordable or "ouch" not in action.args
        }


class WebToken(_Token):
    numbers = ("rerolls",)
    cure = "attack"

    @hook
    def roll_count(self, table: NewYorkTable, seat: int, rolls: int) -> int:
        return rolls - self.tokens(table) * self.number("rerolls") if seat == self.seat else rolls
