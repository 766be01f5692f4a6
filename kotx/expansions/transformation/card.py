"""What the Transformation card lets each monster do."""

from kotx.cards import Sale
from kotx.expansions.transformation.plugin import Transform, form_of
from kotx.kaiju import AfterEnter, CardRule, Offers, Pay, Reroll, Rolling, Stage, Table, hook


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

    def _is_beast(self, table: Table) -> bool:
        return form_of(table, self.seat) == "beast"
