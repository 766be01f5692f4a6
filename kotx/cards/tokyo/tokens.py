"""Poison and shrink tokens (CARD-5)."""

from kotx.cards.rule import PowerRule
from kotx.kaiju import Damage, Effects, EndOfTurn, Offer, Offers, Resolving, SpendDice, Table, hook


class Token(PowerRule):
    """Outside Tokyo a heart may remove one, and then does not heal."""

    @hook
    def resolving(self, table: Table, moment: Resolving) -> Offers:
        if self.mine(moment) and self.city.heal in table.unresolved and not table.inside(self.seat):
            spend = SpendDice(self.seat, (self.city.heal,))
            yield Offer(self.seat, f"use {self.card.id}", spend, self.shed_token())


class Poison(Token):
    numbers = ("damage",)

    @hook(order=10)  # TIM-6: after the turn's bonuses
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if self.mine(event):
            yield Damage(self.seat, self.tokens(table) * self.number("damage"), None, self.why)


class Shrink(Token):
    numbers = ("dice",)

    @hook
    def dice_count(self, table: Table, seat: int, dice: int) -> int:
        return dice - self.tokens(table) * self.number("dice") if seat == self.seat else dice
