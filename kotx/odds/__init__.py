"""Exact odds under best rerolling, by dynamic programming over hands of dice.

A hand is a tuple of faces in alphabetical order, as in a view. `rolls` always counts the rolls
still to come: by default three from nothing, and two after a given roll.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, groupby
from math import comb, fabs, fsum
from operator import itemgetter

from kotx.core.chance import Dice, without
from kotx.core.errors import BadInput, describe_unknown, quote
from kotx.core.words import pluralize
from kotx.formats.reading import between
from kotx.kaiju.table import DICE, ROLLS
from kotx.tokyo import TOKYO
from kotx.tokyo.dice import number_stars

__all__ = [
    "Solution",
    "at_least",
    "best_keep",
    "chance",
    "expectation",
    "hands",
    "number_stars",
    "solve",
]

MAX_DICE = 12
MAX_ROLLS = 20
MAX_SIDES = 100
MAX_HANDS = 20_000  # of every size up to the full one; twelve six-sided dice make 18,564
_ROUNDING = 1e-12
_MAX_TOTAL = 1e306  # of all payoffs, so that no sum over the sides of a die overflows

Faces = str | Iterable[str | int]
"""Faces one by one, or as text such as `"1 1 smash"`."""
Goal = Callable[[Dice], object]
Payoff = Callable[[Dice], float] | Sequence[float]
"""A function of the final hand, or its value for each of `hands(dice, faces)`."""
_Lookup = Callable[[Sequence[float]], Iterable[float]]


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
    """The chance of ending with `count` or more of one face, by default the die's first."""
    _number("count", count, 0, MAX_DICE)
    sides = _sides(faces)
    wanted = sides[0] if face is None else _known("face", [face], sides)[0]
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
    """The chance of ending with a hand of which `goal` is true."""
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
    """The highest mean payoff that rerolling can give. By default of six dice, or of `roll`'s."""
    shown = None if roll is None else _words("roll", roll)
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
    """The dice of a roll to keep, for a payoff or a goal. All of them means stop."""
    shown = _words("roll", roll)
    return solve(payoff, len(shown), faces=faces, locked=locked).keep(shown, rolls)


def hands(dice: int = DICE, faces: Faces = TOKYO.faces) -> tuple[Dice, ...]:
    """Every final hand, in the order in which a list of payoffs is read."""
    return _lattice(dice, faces).final


def solve(
    payoff: Payoff, dice: int = DICE, *, faces: Faces = TOKYO.faces, locked: Faces = ()
) -> "Solution":
    """Best play for a payoff. A die that shows a `locked` face is never thrown again."""
    lattice = _lattice(dice, faces)
    payoffs = [*map(payoff, lattice.final)] if callable(payoff) else payoff
    try:
        sound = len(payoffs) == len(lattice.final) and fsum(map(fabs, payoffs)) < _MAX_TOTAL
    except (TypeError, OverflowError):
        sound = False
    if not sound:
        wanted = f"a finite number for each of {len(lattice.final)} hands"
        raise BadInput(f"payoff: expected {wanted}, not {quote(payoffs)}")
    return Solution(lattice, [*map(float, payoffs)], _known("locked", locked, lattice.sides))


class Solution:
    """Answers any number of questions about one payoff. Each roll is worked out once, if asked."""

    def __init__(self, lattice: "_Lattice", payoffs: list[float], locked: Dice) -> None:
        self._lattice = lattice
        self._payoffs = payoffs
        self._locked = locked
        self._tables: dict[int, list[float]] = {}

    def value(self, roll: Faces | None = None, rolls: int | None = None) -> float:
        """The mean payoff under best play, from nothing or from a roll."""
        if roll is not None:
            return max(self.keeps(roll, rolls).values())
        rolls = _number("rolls", ROLLS if rolls is None else rolls, 1, MAX_ROLLS)
        return self._kept(rolls)[self._lattice.index[()]]

    def keeps(self, roll: Faces, rolls: int | None = None) -> dict[Dice, float]:
        """The mean payoff of each hand that may be kept. The whole roll, or stopping, is first."""
        rolls = _number("rolls", ROLLS - 1 if rolls is None else rolls, 0, MAX_ROLLS)
        hand, index = self._lattice.hand(roll), self._lattice.index
        if not rolls:
            return {hand: self._payoffs[index[hand]]}
        values = self._kept(rolls)
        return {kept: values[index[kept]] for kept in _parts(hand, self._locked)}

    def keep(self, roll: Faces, rolls: int | None = None) -> Dice:
        """The best dice to keep, and of equally good choices the one that keeps the most."""
        keeps = self.keeps(roll, rolls)
        enough = max(keeps.values()) - _ROUNDING * max(map(abs, keeps.values()))
        return max((kept for kept, value in keeps.items() if value >= enough), key=len)

    def __repr__(self) -> str:
        dice, faces = pluralize(self._lattice.dice, "die", "dice"), " ".join(self._lattice.sides)
        locked = f", with {' '.join(self._locked)} locked" if self._locked else ""
        return f"<Solution for {dice} of {faces}{locked}>"

    def _kept(self, rolls: int) -> list[float]:
        """The value of keeping each hand of the lattice, with so many rolls to come."""
        if rolls not in self._tables:
            values = self._payoffs.copy() if rolls == 1 else self._rolled(rolls - 1)
            sides = len(self._lattice.sides)
            for one_more in self._lattice.one_more:
                values.append(fsum(one_more(values)) / sides)  # `sum` differs between Pythons
            values[: len(self._payoffs)] = self._payoffs  # to keep every die is to stop
            self._tables[rolls] = values
        return self._tables[rolls]

    def _rolled(self, rolls: int) -> list[float]:
        """The value of each final hand as a roll: that of the best hand within it."""
        values = self._kept(rolls).copy()
        for place, one_fewer in _one_fewer(self._lattice, self._locked):
            values[place] = max(one_fewer(values))
        return values[: len(self._payoffs)]


class _Lattice:
    """Every hand of so many dice or fewer, largest first, and the ways from one to the next."""

    def __init__(self, dice: int, sides: Dice) -> None:
        faces = sorted(set(sides))
        if comb(dice + len(faces), dice) > MAX_HANDS:
            cause = f"{dice} dice of {len(faces)} faces make more than {MAX_HANDS:,} hands"
            raise BadInput(f"dice: {cause}")
        self.dice, self.sides = dice, sides
        self.final = tuple(combinations_with_replacement(faces, dice))
        partial = [
            hand
            for size in reversed(range(dice))
            for hand in combinations_with_replacement(faces, size)
        ]
        self.index = {hand: place for place, hand in enumerate((*self.final, *partial))}
        self.one_more: list[_Lookup] = [
            itemgetter(*(self.index[tuple(sorted((*hand, side)))] for side in sides))
            for hand in partial
        ]

    def hand(self, roll: Faces) -> Dice:
        hand = _known("roll", roll, self.sides)
        if len(hand) != self.dice:
            raise BadInput(f"roll: expected {pluralize(self.dice, 'die', 'dice')}, not {len(hand)}")
        return hand


_built = lru_cache(maxsize=32)(_Lattice)


def _lattice(dice: int, faces: Faces) -> _Lattice:
    return _built(_number("dice", dice, 0, MAX_DICE), tuple(sorted(_sides(faces))))


@lru_cache(maxsize=32)
def _one_fewer(lattice: _Lattice, locked: Dice) -> list[tuple[int, _Lookup]]:
    """Smallest first, each hand's place, and a lookup of it and of it less any one free die."""
    index = lattice.index
    return [
        (place, itemgetter(place, *(index[without(hand, face)] for face in free)))
        for hand, place in reversed(index.items())
        if (free := set(hand).difference(locked))
    ]


def _parts(hand: Dice, locked: Dice) -> list[Dice]:
    """Each different hand within this one that has all its locked dice."""
    parts: list[Dice] = [()]
    for face, alike in groupby(hand):
        run = tuple(alike)
        shares = [run] if face in locked else [run[n:] for n in range(len(run) + 1)]
        parts = [part + share for part in parts for share in shares]
    return parts


def _sides(faces: Faces) -> Dice:
    sides = _words("faces", faces)
    if not 2 <= len(sides) <= MAX_SIDES:
        raise BadInput(f"faces: a die has 2 to {MAX_SIDES} sides, not {len(sides)}")
    return sides


def _known(field: str, faces: Faces, sides: Dice) -> Dice:
    """A hand from the user's faces, which may be in capitals."""
    hand = [face if face in sides else face.lower() for face in _words(field, faces)]
    for face in hand:
        if face not in sides:
            raise BadInput(f"{field}: {describe_unknown('face', face, dict.fromkeys(sides))}")
    return tuple(sorted(hand))


def _words(field: str, faces: Faces) -> Dice:
    if isinstance(faces, str):
        return tuple(faces.replace(",", " ").split())
    if not isinstance(faces, Iterable):
        raise BadInput(f"{field}: expected faces such as '1 1 smash', not {quote(faces)}")
    return tuple(map(str, faces))


def _number(field: str, given: object, least: int, most: int) -> int:
    try:
        return between(least, most)(given)
    except ValueError as error:
        raise BadInput(f"{field}: {error}") from None
