"""What a plugin may do to the table in any engine. Each effect is plain data."""

from typing import TYPE_CHECKING, Any, ClassVar, Literal

from kotx.core.chance import Dice
from kotx.core.effects import Call
from kotx.core.errors import PluginError
from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.kaiju import gains
from kotx.kaiju.damage import hurt
from kotx.kaiju.events import FacesAdded, Revived, Rolled
from kotx.kaiju.table import MAX_DICE, MAX_FACES, MAX_TURNS_OWED, Loss, Monster, Table

if TYPE_CHECKING:
    from kotx.kaiju.rules import MonsterRules

DISPLACED = "displaced"
"""The note that the active monster may not enter the centre in this turn."""
InHost = Literal["passed on", "applied", "refused"]


class VisibleStep(Step):
    """A step that a view shows among the effects of an action."""

    __slots__ = ()
    visible = True

    def price_to(self, seat: int) -> int:
        """Return the energy that it has a seat pay."""
        return 0

    def dice_used(self) -> Dice:
        """Return the faces that it rerolls, changes or spends."""
        return ()


class Effect(VisibleStep):
    """A change to the monster in `seat`. `why` names the cause in sentences."""

    __slots__ = ()
    in_host: ClassVar[InHost] = "refused"
    """What an embedded pack does with it: pass it on to the host, apply it alone, or refuse it."""
    seat: int
    why: str

    def run(self, game: Game[Table]) -> None:
        if not 0 <= self.seat < len(game.table.monsters):
            raise PluginError(f"{game.last_caller} returned {self}, but there is no such seat")
        rules: MonsterRules[Any] = game.rules
        rules.apply_effect(game, self)

    def applies(self, table: Table, monster: Monster) -> bool:
        """Return False if the effect can do nothing now."""
        return monster.alive

    def apply(self, game: Game[Table], monster: Monster) -> None:
        """Change the table."""
        raise NotImplementedError


class HostEffect(Effect):
    """An effect that any host engine can carry out."""

    __slots__ = ()
    in_host: ClassVar[InHost] = "passed on"


@step("heal")
class Heal(HostEffect):
    """Regain health, in the centre too, up to the maximum."""

    seat: int
    amount: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        gains.heal(game, monster, self.amount, self.why)


@step("gain-energy")
class GainEnergy(HostEffect):
    """Gain energy, or with a negative amount lose it, down to zero."""

    seat: int
    amount: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        gains.gain_energy(game, monster, self.amount, self.why)


@step("gain-stars")
class GainStars(HostEffect):
    """Gain stars, or with a negative amount lose them, down to zero."""

    seat: int
    amount: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        gains.gain_stars(game, monster, self.amount, self.why)


@step("damage")
class Damage(HostEffect):
    """Lose health, though not to an attack. `source` is the seat that caused it."""

    seat: int
    amount: int
    source: int | None = None
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return monster.alive and self.amount > 0

    def apply(self, game: Game[Table], monster: Monster) -> None:
        hurt(game, [Loss(self.seat, self.amount, self.source, False, self.why)])


@step("revive")
class Revive(HostEffect):
    """Come back from zero with this much health. It is not healing."""

    seat: int
    health: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return monster.alive and not monster.health

    def apply(self, game: Game[Table], monster: Monster) -> None:
        monster.health = min(self.health, game.table.max_health(self.seat))
        game.events.append(Revived(self.seat, monster.health, self.why))


@step("add-faces")
class AddFaces(HostEffect):
    """Add faces to the final dice. They count as rolled."""

    seat: int
    faces: Dice
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        if faces := self.faces[: MAX_FACES - len(game.table.dice)]:
            game.table.dice = tuple(sorted((*game.table.dice, *faces)))
            game.table.added += faces
            game.events.append(FacesAdded(self.seat, faces, self.why))


@step("enter")
class Enter(HostEffect):
    """Take the vacant centre, rewarded if from outside. The active monster then enters nowhere."""

    seat: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return monster.alive and table.is_vacant()

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.table.notes += (DISPLACED,)
        game.rules.enter(game, monster)


@step("leave")
class Leave(HostEffect):
    """Leave the centre, if in it. It is not a yield."""

    seat: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return table.inside(self.seat)

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.rules.leave(game, monster)


@step("skip-turn")
class SkipTurn(HostEffect):
    """Miss the next turn altogether, with its start and its end."""

    seat: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        monster.skips = min(monster.skips + 1, MAX_TURNS_OWED)


@step("win")
class Win(HostEffect):
    """Win at once, even if just knocked out. `reason` is the outcome's, such as `tower`."""

    seat: int
    reason: str
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return self.seat not in table.resigned

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.finish([self.seat], self.reason, f"with {self.why}" if self.why else "")


@step("roll-for")
class Roll(Step):
    """Throw dice apart from the turn's, and go on at `then` with them as the last argument."""

    seat: int
    count: int
    then: Call
    why: str = "a card"

    def run(self, game: Game[Table]) -> None:
        count = max(0, min(self.count, MAX_DICE))
        dice = tuple(sorted(game.rng.throw(game.table.city.faces, count, self.seat, self.why)))
        game.events.append(Rolled(self.seat, dice, self.why))
        game.push(*self.then.answer(game, dice))

    def lapses(self, game: Game[Table], seat: int) -> bool:
        return seat == self.seat or self.then.lapses(game, seat)
