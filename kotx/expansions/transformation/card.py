"""What the Transformation card lets each monster do."""

from kotx.cards import Sale
from kotx.expansions.transformation.plugin import NAME, Transform, form_of
from kotx.kaiju import (
    AfterEnter,
    CardRule,
    CityView,
    Forecast,
    Offers,
    Pay,
    Reroll,
    Rolling,
    Stage,
    Table,
    hook,
)


class Transformation(CardRule):
    """`use transformation` turns the card over, and `use transformation FACE` rerolls a die."""

    numbers = ("cost",)
    worth = 0.0

    @hook
    def after_enter(self, table: Table, moment: AfterEnter) -> Offers:
        """CYB-10: once in a turn, before the buy phase."""
        if not self.noted(table, "turned") and self.can_pay(table, cost := self.number("cost")):
            turn = Pay(self.seat, cost, self.why), Transform(self.seat, self.why)
            yield self.offer(self.note("turned"), *turn)

    @hook
    def rolling(self, table: Table, moment: Rolling) -> Offers:
        """CYB-11: a Beast rerolls one die without using a roll."""
        if self._is_beast(table) and not self.noted(table):
            for face in dict.fromkeys(table.rerollable(self.seat)):
                yield self.offer(self.note(), Reroll(self.seat, (face,), self.why), words=face)

    @hook(order=Stage.LAST)
    def for_sale(self, table: Table, seat: int, sales: tuple[Sale, ...]) -> tuple[Sale, ...]:
        return () if self._is_beast(table) else sales

    @hook
    def may_sweep(self, table: Table, seat: int, may: bool) -> bool:
        return may and not self._is_beast(table)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        is_beast = self.seat in view.plugins[NAME].beasts
        if when == "always":
            return Forecast(barred=("purchases",) if is_beast else ())
        if when == f"use {self.card.id}":
            # A Beast that turns to buy loses only one reroll, since it can turn back.
            return Forecast(-0.3, barred=()) if is_beast else Forecast(1.0, barred=("purchases",))
        return Forecast(-0.001) if when.startswith("use ") else None  # best kept for the last roll

    def _is_beast(self, table: Table) -> bool:
        return form_of(table, self.seat) == "beast"
