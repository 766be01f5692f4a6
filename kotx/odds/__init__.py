"""Exact odds under best rerolling, by dynamic programming over hands of dice.

A hand is a tuple of faces in alphabetical order, as in a view. `rolls` always counts the rolls
still to come: by default three from nothing, and two after a given roll.
"""

from collections.abc import Callable, Iterable, Sequence
from math import fabs, fsum

from kotx.core.chance import Dice
from kotx.core.dice import Die
from kotx.core.errors import BadInput, quote
from kotx.kaiju.base.table import DICE
from kotx.odds.duel import Duelist, best_move, move_chances, solve_duel, win_chance, yield_chances
from kotx.odds.solver import (
    MAX_DICE,
    MAX_ROLLS,
    Faces,
    Solution,
    check_number,
    get_pool,
    parse_extra,
    parse_hand,
    parse_sides,
    split_faces,
)
from kotx.tokyo import TOKYO
from kotx.tokyo.dice import number_stars

__all__ = [
    "MAX_DICE",
    "MAX_ROLLS",
    "Duelist",
    "Solution",
    "at_least",
    "best_keep",
    "best_move",
    "chance",
    "counted",
    "expectation",
    "hands",
    "move_chances",
    "number_stars",
    "solve",
    "solve_duel",
    "win_chance",
    "yield_chances",
]

_MAX_TOTAL = 1e306  # of all payoffs, so that no sum over the sides of a die overflows

Goal = Callable[[Dice], object]
Payoff = Callable[[Dice], float] | Sequence[float]
"""A function of the final hand, or its value for each of `hands(dice, faces, extra)`."""


def at_least(
    count: int,
    dice: int | None = None,
    rolls: int | None = None,
    *,
    face: str | int | None = None,
    roll: Faces | None = None,
    faces: Faces = TOKYO.faces,
    locked: Faces = (),
    extra: Iterable[Die] = (),
) -> float:
    """Return the chance of ending with `count` or more of `face`, under best rerolling.

    `face` defaults to the first of `faces`, and an extra die adds what its face counts as. The
    other arguments are those of `expectation`.
    """
    check_number("count", count, 0, MAX_DICE)
    sides = parse_sides(faces)
    extra = parse_extra(extra, sides)
    known = (*sides, *(side for die in extra for side in die.sides))
    wanted = sides[0] if face is None else parse_hand("face", [face], known)[0]

    def enough(hand: Dice) -> bool:
        return (counted(hand, extra) if wanted in sides else hand).count(wanted) >= count

    return chance(enough, dice, rolls, roll=roll, faces=sides, locked=locked, extra=extra)


def chance(
    goal: Goal,
    dice: int | None = None,
    rolls: int | None = None,
    *,
    roll: Faces | None = None,
    faces: Faces = TOKYO.faces,
    locked: Faces = (),
    extra: Iterable[Die] = (),
) -> float:
    """Return the chance of ending with a hand for which `goal(hand)` is true, under best rerolling.

    The other arguments are those of `expectation`.
    """
    if not callable(goal):
        raise BadInput(f"goal: expected a function of the dice, not {quote(goal)}")
    return expectation(
        lambda hand: bool(goal(hand)),
        dice,
        rolls,
        roll=roll,
        faces=faces,
        locked=locked,
        extra=extra,
    )


def expectation(
    payoff: Payoff,
    dice: int | None = None,
    rolls: int | None = None,
    *,
    roll: Faces | None = None,
    faces: Faces = TOKYO.faces,
    locked: Faces = (),
    extra: Iterable[Die] = (),
) -> float:
    """Return the mean payoff under best rerolling.

    Args:
        payoff: a function of the final hand, or a list with its value for each of `hands`.
        dice: how many ordinary dice. By default six, or as many as `roll` has.
        rolls: how many rolls are still to come.
        roll: the dice as they lie now, such as `"1 1 2 heart smash smash"`.
        faces: the sides of one ordinary die.
        locked: the faces that may not be rerolled.
        extra: the dice that are thrown besides. With `roll`, only those that it shows count.
    """
    shown = None if roll is None else split_faces("roll", roll)
    if shown is not None:
        extra = dice_shown(shown, parse_extra(extra, parse_sides(faces)))
        dice = len(shown) - len(extra) if dice is None else dice
    dice = DICE if dice is None else dice
    return solve(payoff, dice, faces=faces, locked=locked, extra=extra).value(shown, rolls)


def best_keep(
    payoff: Payoff,
    roll: Faces,
    rolls: int | None = None,
    *,
    faces: Faces = TOKYO.faces,
    locked: Faces = (),
    extra: Iterable[Die] = (),
) -> Dice:
    """Return the best dice to keep for a payoff or a goal. If that is all of them, stop rolling."""
    shown = split_faces("roll", roll)
    extra = dice_shown(shown, parse_extra(extra, parse_sides(faces)))
    solution = solve(payoff, len(shown) - len(extra), faces=faces, locked=locked, extra=extra)
    return solution.keep(shown, rolls)


def counted(hand: Dice, extra: Iterable[Die]) -> Dice:
    """Return a hand with each extra die's face replaced by the ordinary faces that it counts as."""
    if not (counts := {f: die.counts_as.get(f, ()) for die in extra for f in die.sides}):
        return hand
    return tuple(sorted(face for shown in hand for face in counts.get(shown, (shown,))))


def dice_shown(roll: Sequence[str], extra: Sequence[Die]) -> tuple[Die, ...]:
    """Return the die of each face in a roll that belongs to one of these extra dice."""
    kinds = dict.fromkeys(extra)
    return tuple(die for die in kinds for face in roll if {face, face.lower()} & {*die.sides})


def hands(
    dice: int = DICE, faces: Faces = TOKYO.faces, extra: Iterable[Die] = ()
) -> tuple[Dice, ...]:
    """Return every final hand, in the order in which a list of payoffs is read."""
    return get_pool(dice, faces, extra).final()


def solve(
    payoff: Payoff,
    dice: int = DICE,
    *,
    faces: Faces = TOKYO.faces,
    locked: Faces = (),
    extra: Iterable[Die] = (),
) -> Solution:
    """Return the best rerolling for a payoff. The arguments are those of `expectation`."""
    pool = get_pool(dice, faces, extra)
    final = pool.final()
    payoffs = [*map(payoff, final)] if callable(payoff) else payoff
    try:
        valid = len(payoffs) == len(final) and fsum(map(fabs, payoffs)) < _MAX_TOTAL
    except (TypeError, OverflowError):
        valid = False
    if not valid:
        wanted = f"a finite number for each of {len(final)} hands"
        raise BadInput(f"payoff: expected {wanted}, not {quote(payoffs)}")
    return Solution(pool, [*map(float, payoffs)], parse_hand("locked", locked, pool.faces))
