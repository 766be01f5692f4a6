"""Cards about moving between boroughs."""

from kotx.cards.card import PowerCard
from kotx.cards.rule import PowerRule
from kotx.kaiju import (
    BeforeRoll,
    Choose,
    Dice,
    Effects,
    EndOfTurn,
    ExtraTurn,
    GainEnergy,
    GainStars,
    Leave,
    Offer,
    Offers,
    OnMove,
    Resolving,
    Rolling,
    Rule,
    call,
    hook,
    resumable,
)
from kotx.kaiju.hooks import SeatMoment
from kotx.new_york.board import BOROUGHS
from kotx.new_york.destruction import MoveUnit
from kotx.new_york.moving import extra_move, pay_toll
from kotx.new_york.order import may_fall, victims
from kotx.new_york.table import NewYorkTable


class _Toll(Rule):
    def __init__(self, name: str, amount: int) -> None:
        self.name = name
        self.amount = amount

    @hook
    def toll(self, table: NewYorkTable, seat: int, toll: int) -> int:
        return toll + self.amount


class Marathon(PowerRule):
    numbers = ("toll",)

    @classmethod
    def in_market(cls, name: str, card: PowerCard) -> Rule:
        return _Toll(name, card.numbers["toll"])


class SuperSpeed(PowerRule):
    @hook
    def before_roll(self, table: NewYorkTable, moment: BeforeRoll) -> Offers:
        if self.mine(moment) and not self.noted(table) and (move := extra_move(table)):
            yield self.offer(self.note(), *move)


class Subway(PowerRule):
    """The extra turn has the card's id among its notes, and the card lingers until it is over."""

    lingers = True

    def played(self, table: NewYorkTable) -> Effects:
        return self.linger(), ExtraTurn(self.seat, self.why, note=self.card.id)

    @hook
    def before_roll(self, table: NewYorkTable, moment: SeatMoment) -> Offers:
        if self._riding(table) and (move := extra_move(table)):
            yield self.offer(*move)
        # Once only, or leaving and entering again would score without end.
        may_leave = self._riding(table) and table.inside(self.seat) and not self.noted(table)
        if may_leave and (toll := pay_toll(table)):
            yield self.offer(self.note(), toll, Leave(self.seat, self.why), words="outside")

    after_roll = buy = before_roll

    @hook
    def rolling(self, table: NewYorkTable, moment: Rolling) -> Offers:
        return self.before_roll(table, moment) if table.rolls_left else ()

    @hook
    def resolving(self, table: NewYorkTable, moment: Resolving) -> Offers:
        return self.before_roll(table, moment) if table.resolved else ()

    @hook
    def contested_faces(self, table: NewYorkTable, seat: int, faces: Dice) -> Dice:
        return table.unresolved if self._riding(table) else faces

    @hook
    def end_of_turn(self, table: NewYorkTable, event: EndOfTurn) -> Effects:
        if all(
            (extra.seat, extra.note) != (self.seat, self.card.id) for extra in table.extra_turns
        ):
            yield self.linger(False)

    def _riding(self, table: NewYorkTable) -> bool:
        return table.active == self.seat and self.card.id in table.notes


class StinkAttack(PowerRule):
    """`use stink-attack UNIT BOROUGH` drives out one unit."""

    numbers = ("units",)

    @hook
    def on_move(self, table: NewYorkTable, event: OnMove) -> Effects:
        if self.mine(event) and event.reason != "advance":
            yield Choose(call(self.routs, ()))

    @resumable
    def routs(self, table: NewYorkTable, reached: tuple[str, ...]) -> Offers:
        here = table.borough(self.seat)
        if table.units[here] and len(reached) < self.number("units"):
            yield Offer(self.seat, "pass")
            for there in (borough for borough in BOROUGHS if borough not in (here, *reached)):
                again = Choose(call(self.routs, (*reached, there)))
                for unit in dict.fromkeys(table.units[here]):
                    yield self.offer(MoveUnit(unit, here, there), again, words=f"{unit} {there}")

    @hook
    def contested_faces(self, table: NewYorkTable, seat: int, faces: Dice) -> Dice:
        """Put out of Manhattan, its owner may move units before they fall or fire."""
        army = "destruction" in table.unresolved or "ouch" in table.unresolved
        leaving = (
            army and table.inside(self.seat) and (self.seat in victims(table) or may_fall(table))
        )
        return table.unresolved if leaving else faces


class Tourist(PowerRule):
    """Its marks are the boroughs that have a souvenir."""

    numbers = ("stars", "energy")

    def played(self, table: NewYorkTable) -> Effects:
        if (borough := table.borough(self.seat)) not in self.held(table).marks:
            yield self.mark(borough)
            yield GainStars(self.seat, self.number("stars"), self.why)
            yield GainEnergy(self.seat, self.number("energy"), self.why)

    @hook
    def on_move(self, table: NewYorkTable, event: OnMove) -> Effects:
        return self.played(table) if self.mine(event) and event.reason != "advance" else ()
