"""Cards about moving between boroughs."""

from kotx.kaiju import (
    BeforeRoll,
    CardRule,
    Choose,
    Effects,
    EndOfTurn,
    ExtraTurn,
    GainEnergy,
    GainStars,
    Leave,
    Offer,
    Offers,
    OnMove,
    Remember,
    Resolving,
    Rolling,
    SeatMoment,
    Table,
    call,
    hook,
    resumable,
)
from kotx.new_york import BOROUGHS, MoveUnit, NewYorkTable, extra_move, pay_toll


class Marathon(CardRule):
    """NY-69: while it is on sale, a move by choice costs energy."""

    numbers = ("toll",)
    worth = 0

    @hook(zone="market")
    def toll(self, table: Table, seat: int, toll: int) -> int:
        return toll + self.number("toll")


class SuperSpeed(CardRule):
    """NY-72: one more move, before the roll."""

    worth = 0

    @hook
    def before_roll(self, table: NewYorkTable, moment: BeforeRoll) -> Offers:
        if not self.noted(table) and (move := extra_move(table)):
            yield self.offer(self.note(), *move)


class Subway(CardRule):
    """NY-88: an extra turn, which has the card's id among its notes, with any number of moves."""

    worth = 1.25

    def played(self, table: Table) -> Effects:
        return self.linger(), ExtraTurn(self.seat, self.why, note=self.card.id)

    @hook(zone="effect", on=("before_roll", "after_roll", "buy"))
    def offer_moves(self, table: NewYorkTable, moment: SeatMoment) -> Offers:
        if self.card.id in table.notes:
            if move := extra_move(table):
                yield self.offer(*move)
            if self.may_leave(table) and (toll := pay_toll(table)):
                left = Remember(f"left-by-{self.card.id}")
                yield self.offer(left, toll, Leave(self.seat, self.why), words="outside")

    def may_leave(self, table: Table) -> bool:
        """Return True only once a turn, or leaving and entering again would score without end."""
        return table.inside(self.seat) and f"left-by-{self.card.id}" not in table.notes

    @hook(zone="effect")
    def rolling(self, table: NewYorkTable, moment: Rolling) -> Offers:
        return self.offer_moves(table, moment) if table.rolls_left else ()

    @hook(zone="effect")
    def resolving(self, table: NewYorkTable, moment: Resolving) -> Offers:
        return self.offer_moves(table, moment) if table.resolved else ()

    @hook(zone="effect", anyone=True)
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if all((turn.seat, turn.note) != (self.seat, self.card.id) for turn in table.extra_turns):
            yield self.discard()


class StinkAttack(CardRule):
    """On reaching a borough, `use stink-attack UNIT BOROUGH` drives out one unit."""

    numbers = ("units",)
    worth = 0

    @hook
    def on_move(self, table: Table, event: OnMove) -> Effects:
        if event.reason != "advance":
            yield Choose(call(self.options, ()))

    @resumable
    def options(self, table: NewYorkTable, reached: tuple[str, ...]) -> Offers:
        """Offer each unit for each borough that has not yet had one."""
        here = table.borough(self.seat)
        if table.units[here] and len(reached) < self.number("units"):
            yield Offer(self.seat, "pass")
            for there in (b for b in BOROUGHS if b != here and b not in reached):
                again = Choose(call(self.options, (*reached, there)))
                for unit in dict.fromkeys(table.units[here]):
                    yield self.offer(MoveUnit(unit, here, there), again, words=f"{unit} {there}")


class Tourist(CardRule):
    """Pays once for each borough. Its marks are those that have paid."""

    numbers = ("stars", "energy")
    worth = 1

    def played(self, table: NewYorkTable) -> Effects:
        visited = self.held(table).marks
        if self.monster(table).alive and (borough := table.borough(self.seat)) not in visited:
            yield self.mark(*visited, borough)
            yield GainStars(self.seat, self.number("stars"), self.why)
            yield GainEnergy(self.seat, self.number("energy"), self.why)

    @hook
    def on_move(self, table: NewYorkTable, event: OnMove) -> Effects:
        return self.played(table) if event.reason != "advance" else ()
