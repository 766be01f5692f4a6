"""What a choice does to a bot and its rivals, as a record that adds up."""

from collections.abc import Iterable
from functools import reduce
from itertools import product
from operator import add
from typing import Any, NamedTuple

from kotx.kaiju import Dice, less
from kotx.kaiju.base.table import City


class Hit(NamedTuple):
    """The health and stars that one rival loses, and whether it leaves the centre."""

    seat: int
    damage: int = 0
    stars: int = 0
    leave: int = 0


class Change(NamedTuple):
    """What a choice does to the bot. `points` covers all that has no field of its own."""

    stars: int = 0
    energy: int = 0
    heal: int = 0
    damage: int = 0
    enter: int = 0
    leave: int = 0
    win: int = 0
    extra_turn: int = 0
    points: float = 0
    hits: tuple[Hit, ...] = ()
    guessed: int = 0
    """Above 0 if the view does not show all that the choice does."""
    removed: Dice = ()
    added: Dice = ()
    rerolled: Dice = ()
    rolls: int = 0
    ends_turn: int = 0
    """Above 0 if the bot gives up the rest of its turn."""
    shops: int = 0
    """Above 0 if it lets the bot buy power cards again, and below 0 if it stops the bot."""
    options: tuple[Any, ...] = ()
    """The further changes of which the bot may then pick one."""
    gone: tuple[str, ...] = ()
    """The cards of the market that the bot can then no longer buy in this turn."""
    borough: str = ""
    """Where the bot goes, in New York."""

    @property
    def changes_dice(self) -> bool:
        """Return True if the choice changes or rerolls the dice on the table."""
        return bool(self.removed or self.added or self.rerolled or self.rolls)

    def hit_on(self, seat: int) -> Hit:
        """Return the total of the hits on one rival."""
        total = Hit(seat)
        for hit in self.hits:
            if hit.seat == seat:
                total = Hit(seat, *map(add, total[1:], hit[1:]))
        return total


NOTHING = Change()


def combine(changes: Iterable[Change]) -> Change:
    """Add up changes, field by field."""
    some = [change for change in changes if change != NOTHING]
    return reduce(lambda a, b: Change._make(map(add, a, b)), some or [NOTHING])


def replace_dice(dice: Dice, old: Dice, new: Dice = ()) -> Dice:
    """Return the dice, sorted, with the faces `old` taken out and `new` put in."""
    return tuple(sorted((*less(dice, old), *new)))


def throws(city: City, dice: Dice, rerolled: Dice) -> list[Dice]:
    """Return the equally likely results of throwing some of the dice again, or the first three."""
    some = rerolled[:3]
    sides = product(*[city.die_of(face).sides for face in some])
    return [replace_dice(dice, some, faces) for faces in sides]
