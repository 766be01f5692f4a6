"""What happens in a monster game, as sentences."""

from typing import ClassVar

from kotx.core.chance import Dice
from kotx.core.events import Event
from kotx.core.steps import step
from kotx.core.words import pluralize


def _from(why: str) -> str:
    return f" from {why}." if why else "."


def _change(amount: int, one: str, many: str = "") -> str:
    return f"{'gains' if amount > 0 else 'loses'} {pluralize(abs(amount), one, many)}"


@step("event.rolled")
class Rolled(Event):
    """A monster made its turn's first roll, or another throw if `why` is not empty."""

    seat: int
    dice: Dice
    why: str = ""

    def __str__(self) -> str:
        purpose = f" for {self.why}" if self.why else ""
        return f"{self.who(self.seat)} rolls {' '.join(self.dice) or 'no dice'}{purpose}."


@step("event.rerolled")
class Rerolled(Event):
    """The roller threw `picked` again, and now has `dice`, among which are those that it `kept`."""

    seat: int
    picked: Dice
    dice: Dice
    kept: Dice = ()

    def __str__(self) -> str:
        picked, dice = " ".join(self.picked), " ".join(self.dice)
        return f"{self.who(self.seat)} rerolls {picked} and now has {dice}."


@step("event.faces-added")
class FacesAdded(Event):
    """A rule added faces to the roll."""

    seat: int
    faces: Dice
    why: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} adds {' '.join(self.faces)} to the roll{_from(self.why)}"


@step("event.unresolved-added")
class UnresolvedAdded(Event):
    """A rule added faces that resolve, but are no part of the roll."""

    seat: int
    faces: Dice
    why: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} also resolves {' '.join(self.faces)}{_from(self.why)}"


@step("event.stars-changed")
class StarsChanged(Event):
    """A monster gained stars, or lost them if `amount` is negative."""

    seat: int
    amount: int
    why: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} {_change(self.amount, 'star')}{_from(self.why)}"


@step("event.energy-changed")
class EnergyChanged(Event):
    """A monster gained energy, or lost it if `amount` is negative."""

    seat: int
    amount: int
    why: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} {_change(self.amount, 'energy', 'energy')}{_from(self.why)}"


@step("event.healed")
class Healed(Event):
    """A monster regained health."""

    seat: int
    amount: int
    why: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} regains {self.amount} health{_from(self.why)}"


@step("event.gain-barred")
class GainBarred(Event):
    """A rule kept a monster from the `health`, `energy` or `stars` that `why` would have given."""

    seat: int
    kind: str
    why: str

    def __str__(self) -> str:
        what = "heal" if self.kind == "health" else f"gain {self.kind}"
        return f"{self.who(self.seat)} cannot {what}{_from(self.why)}"


@step("event.damaged")
class Damaged(Event):
    """A monster lost health. `health` is what is left."""

    seat: int
    amount: int
    health: int
    source: int | None
    attack: bool
    why: str

    def __str__(self) -> str:
        cause = self.why
        if self.attack and self.source is not None:
            cause = f"{self.who(self.source)}'s attack"
        loss = f"loses {self.amount} health" + (f" to {cause}" if cause else "")
        return f"{self.who(self.seat)} {loss} and has {self.health} left."


@step("event.health-trimmed")
class HealthTrimmed(Event):
    """A monster's health fell by `amount` to its new maximum, `health`. This is not damage."""

    seat: int
    amount: int
    health: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} drops to its maximum of {self.health} health."


@step("event.revived")
class Revived(Event):
    """A monster came back from 0 health."""

    seat: int
    health: int
    why: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} comes back with {self.health} health{_from(self.why)}"


@step("event.eliminated")
class Eliminated(Event):
    """A monster is out of the game. It keeps its stars, and loses all else that it had."""

    seat: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} is eliminated."


@step("event.moved")
class Moved(Event):
    """A monster moved from `origin` to `place`. `how` says so in words: `yields Tokyo City`."""

    seat: int
    origin: str
    place: str
    how: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} {self.how}."


@step("event.turn-lost")
class TurnLost(Event):
    """A monster will miss one more turn."""

    minor: ClassVar[bool] = True
    seat: int
    why: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} will miss a turn{_from(self.why)}"


@step("event.turn-skipped")
class TurnSkipped(Event):
    """A monster missed its turn, or the rest of it if the turn had `begun`."""

    seat: int
    begun: bool = False

    def __str__(self) -> str:
        return f"{self.who(self.seat)} misses a turn."


@step("event.extra-turn")
class ExtraTurnEarned(Event):
    """A monster is owed an extra turn."""

    seat: int
    why: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} gets an extra turn{_from(self.why)}"


@step("event.paid")
class Paid(Event):
    """A monster paid energy or health."""

    seat: int
    energy: int
    health: int
    why: str

    def __str__(self) -> str:
        parts = [
            f"{n} {what}" for n, what in ((self.energy, "energy"), (self.health, "health")) if n
        ]
        purpose = f" for {self.why}" if self.why else ""
        return f"{self.who(self.seat)} pays {' and '.join(parts)}{purpose}."


@step("event.dice-changed")
class DiceChanged(Event):
    """A rule changed the roller's dice."""

    seat: int
    dice: Dice
    why: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} now has {' '.join(self.dice) or 'no dice'}{_from(self.why)}"
