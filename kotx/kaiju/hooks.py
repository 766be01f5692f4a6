"""The hooks of a monster game, and the record that each one passes to its listeners."""

from typing import Self

from kotx.core.chance import Dice
from kotx.core.hooks import Kind, Moment, StartOfGame, Trigger
from kotx.core.steps import step
from kotx.kaiju.table import Table


@step("start-of-turn")
class StartOfTurn(Trigger):
    """A turn has begun, and the centre has paid its income."""

    hook = "start_of_turn"
    seat: int


@step("before-resolve")
class BeforeResolve(Trigger):
    """The dice lie as they will stay, in `table.dice`. Rules may still add faces to them."""

    hook = "before_resolve"
    seat: int


@step("after-resolve")
class AfterResolve(Trigger):
    """The dice have resolved, even if they knocked the roller out. It stood at `place` before."""

    hook = "after_resolve"
    seat: int
    dice: Dice
    place: str


@step("on-damage")
class OnDamage(Trigger):
    """A monster really lost `amount` health. It is `lethal` if no rescue came."""

    hook = "on_damage"
    seat: int
    amount: int
    source: int | None
    attack: bool
    lethal: bool


@step("on-elimination")
class OnElimination(Trigger):
    """A monster is out of the game. This comes before the `on_damage` of the same blow."""

    hook = "on_elimination"
    seat: int
    attack: bool


@step("end-of-turn")
class EndOfTurn(Trigger):
    """The turn is over, and victory is about to be checked."""

    hook = "end_of_turn"
    seat: int


class SeatMoment(Moment):
    """A moment that concerns one monster, and lasts only while it lives."""

    __slots__ = ()
    seat: int

    def now(self, table: Table) -> Self | None:
        return self if table.monsters[self.seat].alive and self.lasts(table) else None

    def lasts(self, table: Table) -> bool:
        return True


@step("before-roll")
class BeforeRoll(SeatMoment):
    """After the turn's income, and before the dice are counted."""

    hook = "before_roll"
    seat: int


@step("after-roll")
class AfterRoll(SeatMoment):
    """After the last roll."""

    hook = "after_roll"
    seat: int


@step("before-loss")
class BeforeLoss(SeatMoment):
    """A monster is about to lose health."""

    hook = "before_loss"
    seat: int
    amount: int
    source: int | None
    attack: bool


@step("at-zero")
class AtZero(SeatMoment):
    """A monster has no health left, and is eliminated unless it is revived now."""

    hook = "at_zero"
    seat: int

    def lasts(self, table: Table) -> bool:
        return not table.monsters[self.seat].health


@step("after-yield")
class AfterYield(SeatMoment):
    """A wounded monster has chosen to leave the centre."""

    hook = "after_yield"
    seat: int


@step("before-enter")
class BeforeEnter(SeatMoment):
    """The active monster is about to move, and the centre is vacant."""

    hook = "before_enter"
    seat: int

    def lasts(self, table: Table) -> bool:
        return table.vacant()


@step("buy")
class Buy(SeatMoment):
    """The buy phase."""

    hook = "buy"
    seat: int


_TRIGGERS = (
    *(StartOfGame, StartOfTurn, BeforeResolve, AfterResolve),
    *(OnDamage, OnElimination, EndOfTurn),
)
_MOMENTS = (BeforeRoll, AfterRoll, BeforeLoss, AtZero, AfterYield, BeforeEnter, Buy)
_VALUES = (
    "dice_count",  # seat, number of dice
    "locked_faces",  # seat, faces that it may not reroll
    "attack_targets",  # attacker's seat, the seats that it hits
    "contested_faces",  # seat, faces whose order of resolving is worth asking about
    "max_health",  # seat, health
)
HOOKS: dict[str, Kind] = {
    **{trigger.hook: "trigger" for trigger in _TRIGGERS},
    **{moment.hook: "moment" for moment in _MOMENTS},
    **dict.fromkeys(_VALUES, "value"),
}
