"""Exact odds under best rerolling, by dynamic programming over hands of dice.

A hand is a tuple of faces in alphabetical order, as in a view. `rolls` always counts the rolls
still to come: by default three from nothing, and two after a given roll.
"""

from collections.abc import Callable, Sequence
from math import fabs, fsum

from kotx.core.chance import Dice
from kotx.core.errors import BadInput, quote
from kotx.kaiju.base.table import DICE
from kotx.odds.solver import (
    MAX_DICE,
    MAX_ROLLS,
    Faces,
    Solution,
    check_number,
    get_lattice,
    parse_hand,
    parse_sides,
    split_faces,
)
from kotx.tokyo import TOKYO
from kotx.tokyo.dice import number_stars

__all__ = [
    "MAX_DICE",
    "MAX_ROLLS",
    "Solution",
    "at_least",
    "best_keep",
    "chance",
    "expectation",
    "hands",
    "number_stars",
    "solve",
]

_MAX_TOTAL = 1e306  # of all payoffs, so that no sum over the sides of a die overflows

Goal = Callable[[Dice], object]
Payoff = Callable[[Dice], float] | Sequence[float]
"""A function of the final hand, or its value for each of `hands(dice, faces)`."""


def at_least(
    count: int,
    dice: int | None = None,
    rolls: int | None = None,
    *,
    face: str | int | None = None,
    roll: Faces | None = None,
    faces: Faces = TOKYO.faces,
    locked: Faces = (),
) -> float:
    """Return the chance of ending with `count` or more of `face`, under best rerolling.

    `face` defaults to the first of `faces`. The other arguments are those of `expectation`.
    """
    check_number("count", count, 0, MAX_DICE)
    sides = parse_sides(faces)
    wanted = sides[0] if face is None else parse_hand("face", [face], sides)[0]
    return chance(
        lambda hand: hand.count(wanted) >= count, dice, rolls, roll=roll, faces=sides, locked=locked
    )


def chance(
    goal: Goal,
    dice: int | None = None,
    rolls: int | None = None,
    *,
    roll: Faces | None = None,
    faces: Faces = TOKYO.faces,
    locked: Faces = (),
) -> float:
    """Return the chance of ending with a hand for which `goal(hand)` is true, under best rerolling.

    The other arguments are those of `expectation`.
    """
    if not callable(goal):
        raise BadInput(f"goal: expected a function of the dice, not {quote(goal)}")
    return expectation(
        lambda hand: bool(goal(hand)), dice, rolls, roll=roll, faces=faces, locked=locked
    )


def expectation(
    payoff: Payoff,
    dice: int | None = None,
    rolls: int | None = None,
    *,
    roll: Faces | None = None,
    faces: Faces = TOKYO.faces,
    locked: Faces = (),
) -> float:
    """Return the mean payoff under best rerolling.

    Args:
        payoff: a function of the final hand, or a list with its value for each of `hands`.
        dice: how many dice. By default six, or as many as `roll` has.
        rolls: how many rolls are still to come.
        roll: the dice as they lie now, such as `"1 1 2 heart smash smash"`.
        faces: the sides of one die.
        locked: the faces that may not be rerolled.
    """
    shown = None if roll is None else split_faces("roll", roll)
    if dice is None:
        dice = DICE if shown is None else len(shown)
    return solve(payoff, dice, faces=faces, locked=locked).value(shown, rolls)


def best_keep(
    payoff: Payoff,
    roll: Faces,
    rolls: int | None = None,
    *,
    faces: Faces = TOKYO.faces,
    locked: Faces = (),
) -> Dice:
    """Return the best dice to keep for a payoff or a goal. If that is all of them, stop rolling."""
    shown = split_faces("roll", roll)
    return solve(payoff, len(shown), faces=faces, locked=locked).keep(shown, rolls)


def hands(dice: int = DICE, faces: Faces = TOKYO.faces) -> tuple[Dice, ...]:
    """Return every final hand, in the order in which a list of payoffs is read."""
    return get_lattice(dice, faces).final


def solve(
    payoff: Payoff, dice: int = DICE, *, faces: Faces = TOKYO.faces, locked: Faces = ()
) -> Solution:
    """Return the best rerolling for a payoff. The arguments are those of `expectation`."""
    lattice = get_lattice(dice, faces)
    payoffs = [*map(payoff, lattice.final)] if callable(payoff) else payoff
    try:
        valid = len(payoffs) == len(lattice.final) and fsum(map(fabs, payoffs)) < _MAX_TOTAL
    except (TypeError, OverflowError):
        valid = False
    if not valid:
        wanted = f"a finite number for each of {len(lattice.final)} hands"
        raise BadInput(f"payoff: expected {wanted}, not {quote(payoffs)}")
    return Solution(lattice, [*map(float, payoffs)], parse_hand("locked", locked, lattice.sides))
