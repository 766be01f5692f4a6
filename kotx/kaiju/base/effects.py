"""What a plugin may do to the table in any engine. Each effect is plain data."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal

from kotx.core.chance import Dice
from kotx.core.effects import Call
from kotx.core.errors import PluginError
from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.core.words import pluralize
from kotx.kaiju.base.damage import hurt
from kotx.kaiju.base.events import FacesAdded, Revived, Rolled, TurnLost
from kotx.kaiju.base.gains import gain
from kotx.kaiju.base.game import MonsterGame
from kotx.kaiju.base.table import (
    MAX_DICE,
    MAX_FACES,
    MAX_TURNS_OWED,
    ORDINARY,
    Loss,
    Monster,
    Table,
)

DISPLACED = "displaced"
"""The note that the active monster may not enter the centre in this turn."""
KEPT_OUT = "kept-out"
"""The same, but against cards too."""
InHost = Literal["passed on", "applied", "refused"]
"""What an embedded pack does with an effect."""
NameOf = Callable[[int | str], str]
"""Gives the name of a seat's monster, or of the card with an id."""


def is_kept_out(table: Table, seat: int) -> bool:
    """Return True if nothing may move a monster into the centre in this turn."""
    return seat == table.active and KEPT_OUT in table.notes


class VisibleStep(Step):
    """A step that appears in `view.effects`."""

    __slots__ = ()
    visible = True

    def price_to(self, seat: int) -> int:
        """Return the energy that the step makes a seat pay."""
        return 0

    def dice_used(self) -> Dice:
        """Return the faces that the step rerolls, changes or spends."""
        return ()

    def dice_made(self) -> Dice:
        """Return the faces that the step changes dice to, or adds."""
        return ()

    def in_words(self, seat: int, name_of: NameOf) -> str:
        """Return what a seat that chooses the step does, such as `gain 1 star`, for its label."""
        return ""


class Effect(VisibleStep):
    """The base of the effects that change one monster."""

    __slots__ = ()
    in_host: ClassVar[InHost] = "refused"
    """Whether an embedded pack passes the effect on to its host, applies it or refuses it."""
    seat: int
    """The monster that the effect changes."""
    why: str
    """The cause, as the game's sentences name it."""

    def run(self, game: MonsterGame) -> None:
        if not 0 <= self.seat < len(game.table.monsters):
            raise PluginError(f"{game.last_caller} returned {self}, but there is no such seat")
        game.rules.apply_effect(game, self)

    def applies(self, table: Table, monster: Monster) -> bool:
        """Return False to skip the effect. By default it is skipped for an eliminated monster."""
        return monster.alive

    def apply(self, game: Game[Table, Any, Any], monster: Monster) -> None:
        """Carry the effect out, by changing the table."""
        raise NotImplementedError


class HostEffect(Effect):
    """An effect that any host engine can carry out."""

    __slots__ = ()
    in_host: ClassVar[InHost] = "passed on"


@step("heal")
class Heal(HostEffect):
    """Heal a monster, up to its maximum, in the centre too. `source` is a rival that gives it."""

    seat: int
    amount: int
    why: str = ""
    source: int | None = None

    def apply(self, game: Game[Table], monster: Monster) -> None:
        gain(game, monster, "health", self.amount, self.why, "effect", self.source)

    def in_words(self, seat: int, name_of: NameOf) -> str:
        return _gain_in_words(self, f"{abs(self.amount)} health", seat, name_of)


@step("gain-energy")
class GainEnergy(HostEffect):
    """Give a monster energy. A negative amount takes it away, down to zero."""

    seat: int
    amount: int
    why: str = ""
    source: int | None = None

    def apply(self, game: Game[Table], monster: Monster) -> None:
        gain(game, monster, "energy", self.amount, self.why, "effect", self.source)

    def in_words(self, seat: int, name_of: NameOf) -> str:
        return _gain_in_words(self, f"{abs(self.amount)} energy", seat, name_of)


@step("gain-stars")
class GainStars(HostEffect):
    """Give a monster stars. A negative amount takes them away, down to zero."""

    seat: int
    amount: int
    why: str = ""
    source: int | None = None

    def apply(self, game: Game[Table], monster: Monster) -> None:
        gain(game, monster, "stars", self.amount, self.why, "effect", self.source)

    def in_words(self, seat: int, name_of: NameOf) -> str:
        return _gain_in_words(self, pluralize(abs(self.amount), "star"), seat, name_of)


def _gain_in_words(effect: Any, what: str, seat: int, name_of: NameOf) -> str:
    if effect.seat == seat:
        return f"{'lose' if effect.amount < 0 else 'gain'} {what}"
    return f"give {name_of(effect.seat)} {what}" if effect.amount > 0 else ""


@step("damage")
class Damage(HostEffect):
    """Make a monster lose health, other than to an attack. `source` is the seat that caused it."""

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
    """Bring a monster at 0 health back to `health` before it is eliminated. This is not healing."""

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

    def dice_made(self) -> Dice:
        return self.faces


@step("enter")
class Enter(HostEffect):
    """Move a monster into the centre if that is vacant, with the reward if it comes from outside.

    The active monster then cannot enter in this turn.
    """

    seat: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return monster.alive and table.is_vacant() and not is_kept_out(table, self.seat)

    def apply(self, game: MonsterGame, monster: Monster) -> None:
        game.table.notes += (DISPLACED,)
        game.rules.enter(game, monster)


@step("leave")
class Leave(HostEffect):
    """Move a monster out of the centre, if it is there. This does not count as yielding."""

    seat: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return table.inside(self.seat)

    def apply(self, game: MonsterGame, monster: Monster) -> None:
        game.rules.leave(game, monster)


@step("skip-turn")
class SkipTurn(HostEffect):
    """Make a monster miss its next turn, including the start and end of that turn."""

    seat: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        if monster.skips < MAX_TURNS_OWED:
            monster.skips += 1
            game.events.append(TurnLost(self.seat, self.why))


@step("win")
class Win(HostEffect):
    """End the game with a win for a monster, even one that was just eliminated.

    `reason` becomes the outcome's reason, such as `tower`.
    """

    seat: int
    reason: str
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return self.seat not in table.resigned

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.finish([self.seat], self.reason, f"with {self.why}" if self.why else "")


@step("roll-for")
class Roll(Step):
    """Throw dice other than the turn's, then call `then` with the faces as the last argument.

    They are ordinary dice, unless `die` is the id of an extra one.
    """

    seat: int
    count: int
    then: Call
    why: str = "a card"
    die: str = ""

    def run(self, game: Game[Table]) -> None:
        count = max(0, min(self.count, MAX_DICE))
        city = game.table.city
        sides = city.faces if self.die in ("", ORDINARY) else city.extra_die(self.die).sides
        dice = tuple(sorted(game.rng.throw(sides, count, self.seat, self.why)))
        game.events.append(Rolled(self.seat, dice, self.why))
        game.push(*self.then.answer(game, dice))

    def lapses(self, game: Game[Table], seat: int) -> bool:
        return seat == self.seat or self.then.lapses(game, seat)
