"""The table of winning chances for a plain Tokyo duel, and the rules that link its entries.

Every number here may be a NumPy array, so the same code fills the table and reads it.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kotx.core.chance import Dice
from kotx.kaiju.base.table import HEALTH, STARS_TO_WIN
from kotx.tokyo.dice import number_stars

Chances = NDArray[Any]
NOBODY, ROLLER, RIVAL = range(3)
_INCOME, _ENTRY, _ONES_TO_CLAIM = 2, 1, 4


class Turn(NamedTuple):
    """A duel as the roller sees it. `tokyo`, `bottom` and `middle` say who holds each."""

    tokyo: Any
    bottom: Any
    middle: Any
    health: Any
    rival_health: Any
    stars: Any
    rival_stars: Any

    def place(self) -> tuple[Any, ...]:
        """Return its place in the table, which has no entry for an empty Tokyo."""
        health = (self.health - 1, self.rival_health - 1)
        return self.tokyo - 1, self.bottom, self.middle, *health, self.stars, self.rival_stars


def shape(tower: bool) -> tuple[int, ...]:
    """Return the shape of a table."""
    holders = 3 if tower else 1
    return 2, holders, holders, HEALTH, HEALTH, STARS_TO_WIN, STARS_TO_WIN


def file_name(tower: bool) -> str:
    """Return the name of a table's file in `kotx.data`."""
    return "duel_with_tower.npz" if tower else "duel.npz"


@cache
def load(tower: bool) -> Chances:
    """Return the roller's chance in each `Turn`, after its income and before its first roll."""
    with files("kotx.data").joinpath(file_name(tower)).open("rb") as file:
        return np.asarray(np.load(file)["chances"], np.float64)


@cache
def results(hands: Iterable[Dice]) -> Chances:
    """Return four rows: each hand's stars, hearts and smashes, and whether it claims a level."""
    rows = [
        (number_stars(h), h.count("heart"), h.count("smash"), h.count("1") >= _ONES_TO_CLAIM)
        for h in hands
    ]
    return np.array(rows).T


def after_dice(table: Chances, turn: Turn, result: Chances) -> Chances:
    """Return the roller's chance with its final dice, if the rival then yields when it should."""
    stars, hearts, smashes, enough_ones = result
    inside = turn.tokyo == ROLLER
    lost = smashes * (turn.tokyo != NOBODY)
    claims = inside & (enough_ones > 0) & (table.shape == shape(True))
    has_bottom, has_middle = turn.bottom == ROLLER, turn.middle == ROLLER
    after = turn._replace(
        bottom=np.where(claims, ROLLER, turn.bottom),
        middle=np.where(claims & has_bottom, ROLLER, turn.middle),
        health=np.where(inside, turn.health, np.minimum(turn.health + hearts, HEALTH)),
        rival_health=np.maximum(turn.rival_health - lost, 1),
        stars=turn.stars + stars,
    )
    stays, enters = at_end(table, after), on_entering(table, after)
    may_yield = (turn.tokyo == RIVAL) & (lost > 0)
    chance = np.where((turn.tokyo == NOBODY) | (may_yield & (enters < stays)), enters, stays)
    return np.where((lost >= turn.rival_health) | (claims & has_bottom & has_middle), 1, chance)


def on_entering(table: Chances, turn: Turn) -> Chances:
    """Return the roller's chance if it now enters Tokyo."""
    return at_end(table, turn._replace(tokyo=ROLLER, stars=turn.stars + _ENTRY))


def at_end(table: Chances, turn: Turn) -> Chances:
    """Return the roller's chance if its turn ends like this."""
    rival_stars = turn.rival_stars + _INCOME * (turn.tokyo == RIVAL)
    healed = turn.rival_health + 1 * (turn.bottom == RIVAL) + 1 * (turn.middle == RIVAL)
    following = Turn(
        tokyo=-turn.tokyo % 3,  # which swaps ROLLER and RIVAL
        bottom=-turn.bottom % 3,
        middle=-turn.middle % 3,
        health=np.minimum(healed, HEALTH),
        rival_health=turn.health,
        stars=np.minimum(rival_stars, STARS_TO_WIN - 1),
        rival_stars=np.minimum(turn.stars, STARS_TO_WIN - 1),
    )
    # Nothing hurts a monster in its own turn, so enough stars at its start are a win.
    chance = np.where(rival_stars >= STARS_TO_WIN, 0, 1 - table[following.place()])
    return np.where(turn.stars >= STARS_TO_WIN, 1, chance)
