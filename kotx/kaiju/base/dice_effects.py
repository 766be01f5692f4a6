"""Effects on the turn's own dice."""

from kotx.core.chance import Dice, without
from kotx.core.errors import PluginError
from kotx.core.game import Game
from kotx.core.steps import step
from kotx.kaiju.base.effects import Effect, NameOf
from kotx.kaiju.base.events import DiceChanged, Rolled, UnresolvedAdded
from kotx.kaiju.base.rolling import throw_again
from kotx.kaiju.base.table import MAX_FACES, Monster, Table


@step("change-dice")
class ChangeDice(Effect):
    """Replace the faces `old` in the roller's dice with the faces `new`."""

    seat: int
    old: Dice
    new: Dice
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        table, city = game.table, game.table.city
        _check_changeable(game, self.old)
        table.dice = _swapped(game, table.dice, self.old, self.new)
        if table.unresolved:
            old, new = city.counted(self.old), city.counted(self.new)
            table.unresolved = _swapped(game, table.unresolved, old, new)
        game.events.append(DiceChanged(self.seat, table.dice, self.why))

    def dice_used(self) -> Dice:
        return self.old

    def dice_made(self) -> Dice:
        return self.new

    def in_words(self, seat: int, name_of: NameOf) -> str:
        if self.old and self.new:
            return f"turn {' '.join(self.old)} into {' '.join(self.new)}"
        return f"add {_drawn(self.new)}" if self.new else f"drop {_drawn(self.old)}"


@step("reroll-dice")
class Reroll(Effect):
    """Have a monster throw some of the roller's dice again, without using up a roll.

    Only the roller may throw a die that is not `changeable`.
    """

    seat: int
    faces: Dice
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        table = game.table
        if self.seat != table.active:
            _check_changeable(game, self.faces)
        kept = _swapped(game, table.dice, self.faces, ())
        thrown = tuple(sorted(throw_again(game, self.seat, self.faces, self.why or "a reroll")))
        table.dice = tuple(sorted(kept + thrown))
        game.events.append(Rolled(self.seat, thrown, self.why or "a reroll"))
        game.events.append(DiceChanged(table.active, table.dice, self.why))

    def dice_used(self) -> Dice:
        return self.faces

    def in_words(self, seat: int, name_of: NameOf) -> str:
        return f"reroll {_drawn(self.faces)}"


@step("add-unresolved")
class AddUnresolved(Effect):
    """At `resolving`, add faces that resolve or can be spent, but do not count as rolled."""

    seat: int
    faces: Dice
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        table = game.table
        if faces := table.city.counted(self.faces)[: MAX_FACES - len(table.unresolved)]:
            table.unresolved = tuple(sorted((*table.unresolved, *faces)))
            game.events.append(UnresolvedAdded(self.seat, faces, self.why))

    def dice_made(self) -> Dice:
        return self.faces


@step("spend-dice")
class SpendDice(Effect):
    """Use up unresolved faces, which then do nothing else. They still count as rolled."""

    seat: int
    faces: Dice
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.table.unresolved = _swapped(game, game.table.unresolved, self.faces, ())

    def dice_used(self) -> Dice:
        return self.faces


def _drawn(faces: Dice) -> str:
    """Return faces in brackets, so that `drop [2]` is not read as dropping two dice."""
    return " ".join([f"[{face}]" for face in faces])


def _check_changeable(game: Game[Table], faces: Dice) -> None:
    for die in game.table.city.extra_dice:
        if not die.changeable and any(face in die.sides for face in faces):
            raise PluginError(f"{game.last_caller} changed {die.name}, which no rule may change")


def _swapped(game: Game[Table], dice: Dice, old: Dice, new: Dice) -> Dice:
    for face in old:
        if face not in dice:
            raise PluginError(f"{game.last_caller} used a die showing {face!r}, but none is left")
        dice = without(dice, face)
    return tuple(sorted((*dice, *new)))


@step("extra-roll")
class ExtraRoll(Effect):
    """Give the roller one more reroll. Offer it from the `rolling` hook."""

    seat: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.table.rolls_left += 1
