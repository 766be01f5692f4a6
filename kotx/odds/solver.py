"""The dynamic program behind `kotx.odds`, and the parsing of its arguments."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, groupby
from math import comb, fsum
from operator import itemgetter

from kotx.core.chance import Dice, without
from kotx.core.errors import BadInput, describe_unknown, quote
from kotx.core.words import pluralize
from kotx.formats.reading import between
from kotx.kaiju.base.table import ROLLS

MAX_DICE = 12
"""The most dice that these functions take."""
MAX_ROLLS = 20
"""The most rolls that these functions take."""
MAX_SIDES = 100
MAX_HANDS = 20_000  # of every size up to the full one; twelve six-sided dice make 18,564
_ROUNDING = 1e-12

Faces = str | Iterable[str | int]
"""Faces one by one, or as text such as `"1 1 smash"`."""
_Lookup = Callable[[Sequence[float]], Iterable[float]]


class Solution:
    """The best rerolling for one payoff, made by `solve`. Values are cached on first use."""

    def __init__(self, lattice: "Lattice", payoffs: list[float], locked: Dice) -> None:
        self._lattice = lattice
        self._payoffs = payoffs
        self._locked = locked
        self._tables: dict[int, list[float]] = {}

    def value(self, roll: Faces | None = None, rolls: int | None = None) -> float:
        """Return the mean payoff under best play, before the first roll or after `roll`."""
        if roll is not None:
            return max(self.keeps(roll, rolls).values())
        rolls = check_number("rolls", ROLLS if rolls is None else rolls, 1, MAX_ROLLS)
        return self._keep_values(rolls)[self._lattice.index[()]]

    def keeps(self, roll: Faces, rolls: int | None = None) -> dict[Dice, float]:
        """Return the mean payoff of each set of dice that may be kept, the whole roll first."""
        rolls = check_number("rolls", ROLLS - 1 if rolls is None else rolls, 0, MAX_ROLLS)
        hand, index = self._lattice.hand(roll), self._lattice.index
        if not rolls:
            return {hand: self._payoffs[index[hand]]}
        values = self._keep_values(rolls)
        return {kept: values[index[kept]] for kept in _sub_hands(hand, self._locked)}

    def keep(self, roll: Faces, rolls: int | None = None) -> Dice:
        """Return the best dice to keep. A tie goes to the choice that keeps the most."""
        keeps = self.keeps(roll, rolls)
        enough = max(keeps.values()) - _ROUNDING * max(map(abs, keeps.values()))
        return max((kept for kept, value in keeps.items() if value >= enough), key=len)

    def __repr__(self) -> str:
        dice, faces = pluralize(self._lattice.dice, "die", "dice"), " ".join(self._lattice.sides)
        locked = f", with {' '.join(self._locked)} locked" if self._locked else ""
        return f"<Solution for {dice} of {faces}{locked}>"

    def _keep_values(self, rolls: int) -> list[float]:
        """Return the value of keeping each hand of the lattice, with `rolls` rolls left."""
        if rolls not in self._tables:
            values = self._payoffs.copy() if rolls == 1 else self._roll_values(rolls - 1)
            sides = len(self._lattice.sides)
            for one_more in self._lattice.one_more:
                values.append(fsum(one_more(values)) / sides)  # `sum` differs between Pythons
            values[: len(self._payoffs)] = self._payoffs  # to keep every die is to stop
            self._tables[rolls] = values
        return self._tables[rolls]

    def _roll_values(self, rolls: int) -> list[float]:
        """Return the value of rolling each full hand, which is that of its best sub-hand."""
        values = self._keep_values(rolls).copy()
        for place, one_fewer in _one_fewer(self._lattice, self._locked):
            values[place] = max(one_fewer(values))
        return values[: len(self._payoffs)]


class Lattice:
    """Every hand of up to `dice` dice, largest first, linked to the hands with one more die."""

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
        """Parse a roll into a full hand. Raise BadInput if it has the wrong number of dice."""
        hand = parse_hand("roll", roll, self.sides)
        if len(hand) != self.dice:
            raise BadInput(f"roll: expected {pluralize(self.dice, 'die', 'dice')}, not {len(hand)}")
        return hand


_cached_lattice = lru_cache(maxsize=32)(Lattice)


def get_lattice(dice: object, faces: Faces) -> Lattice:
    """Validate the dice and faces, and return their cached lattice."""
    return _cached_lattice(
        check_number("dice", dice, 0, MAX_DICE), tuple(sorted(parse_sides(faces)))
    )


@lru_cache(maxsize=32)
def _one_fewer(lattice: Lattice, locked: Dice) -> list[tuple[int, _Lookup]]:
    """List each hand's index, smallest first, with a getter for it and it less one die."""
    index = lattice.index
    return [
        (place, itemgetter(place, *(index[without(hand, face)] for face in free)))
        for hand, place in reversed(index.items())
        if (free := set(hand).difference(locked))
    ]


def _sub_hands(hand: Dice, locked: Dice) -> list[Dice]:
    """Return each distinct sub-hand that includes all the locked dice."""
    parts: list[Dice] = [()]
    for face, alike in groupby(hand):
        run = tuple(alike)
        shares = [run] if face in locked else [run[n:] for n in range(len(run) + 1)]
        parts = [part + share for part in parts for share in shares]
    return parts


def parse_sides(faces: Faces) -> Dice:
    """Parse the sides of a die. Raise BadInput if there are too few or too many."""
    sides = split_faces("faces", faces)
    if not 2 <= len(sides) <= MAX_SIDES:
        raise BadInput(f"faces: a die has 2 to {MAX_SIDES} sides, not {len(sides)}")
    return sides


def parse_hand(field: str, faces: Faces, sides: Dice) -> Dice:
    """Parse faces in any letter case into a sorted hand. Raise BadInput for an unknown one."""
    hand = [face if face in sides else face.lower() for face in split_faces(field, faces)]
    for face in hand:
        if face not in sides:
            raise BadInput(f"{field}: {describe_unknown('face', face, dict.fromkeys(sides))}")
    return tuple(sorted(hand))


def split_faces(field: str, faces: Faces) -> Dice:
    """Convert text or an iterable to a tuple of faces. `field` names the argument in errors."""
    if isinstance(faces, str):
        return tuple(faces.replace(",", " ").split())
    if not isinstance(faces, Iterable):
        raise BadInput(f"{field}: expected faces such as '1 1 smash', not {quote(faces)}")
    return tuple(map(str, faces))


def check_number(field: str, given: object, least: int, most: int) -> int:
    """Return `given` if it is an integer from `least` to `most`, or raise BadInput."""
    try:
        return between(least, most)(given)
    except ValueError as error:
        raise BadInput(f"{field}: {error}") from None
