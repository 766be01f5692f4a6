"""The dynamic program behind `kotx.odds`, and the parsing of its arguments."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, groupby, product
from math import comb, fsum, prod
from operator import itemgetter

from kotx.core.chance import Dice, less, without
from kotx.core.dice import Die
from kotx.core.errors import BadInput, describe_unknown, quote
from kotx.core.words import join_words, pluralize
from kotx.formats.reading import between
from kotx.kaiju.base.table import ROLLS

MAX_DICE = 12
"""The most dice that these functions take."""
MAX_ROLLS = 20
"""The most rolls that these functions take."""
MAX_SIDES = 100
MAX_HANDS = 20_000  # of every size up to the full one; twelve six-sided dice make 18,564
MAX_POOL = 1_000_000  # the same with extra dice; Fate and Berserk multiply it by 30
ROUNDING = 1e-12

Faces = str | Iterable[str | int]
"""Faces one by one, or as text such as `"1 1 smash"`."""
_Lookup = Callable[[Sequence[float]], Iterable[float]]
_Table = dict[Dice, list[float]]
"""For each set of extra faces, a value for each hand of the lattice."""


class Solution:
    """The best rerolling for one payoff, made by `solve`. Values are cached on first use."""

    def __init__(self, pool: "Pool", payoffs: list[float], locked: Dice) -> None:
        self._pool, self._lattice, self._locked = pool, pool.lattice, locked
        size = len(pool.lattice.final)
        self._payoffs = {e: payoffs[n * size : (n + 1) * size] for n, e in enumerate(pool.shown)}
        self._tables: dict[int, _Table] = {}

    def value(self, roll: Faces | None = None, rolls: int | None = None) -> float:
        """Return the mean payoff under best play, before the first roll or after `roll`."""
        if roll is not None:
            return max(self.keeps(roll, rolls).values())
        rolls = check_number("rolls", ROLLS if rolls is None else rolls, 1, MAX_ROLLS)
        return self._keep_values(rolls)[()][self._lattice.index[()]]

    def keeps(self, roll: Faces, rolls: int | None = None) -> dict[Dice, float]:
        """Return the mean payoff of each set of dice that may be kept, the whole roll first."""
        rolls = check_number("rolls", ROLLS - 1 if rolls is None else rolls, 0, MAX_ROLLS)
        (hand, shown), index = self._pool.split(roll), self._lattice.index
        if not rolls:
            return {_joined(hand, shown): self._payoffs[shown][index[hand]]}
        table, parts = self._keep_values(rolls), _sub_hands(hand, self._locked)
        return {
            _joined(kept, extra) if extra else kept: values[index[kept]]
            for extra in _sub_hands(shown, self._locked)
            for values in [table[extra]]
            for kept in parts
        }

    def keep(self, roll: Faces, rolls: int | None = None) -> Dice:
        """Return the best dice to keep. A tie goes to the choice that keeps the most."""
        keeps = self.keeps(roll, rolls)
        enough = max(keeps.values()) - ROUNDING * max(map(abs, keeps.values()))
        return max((kept for kept, value in keeps.items() if value >= enough), key=len)

    def __repr__(self) -> str:
        dice, faces = pluralize(self._lattice.dice, "die", "dice"), " ".join(self._lattice.sides)
        pool = join_words([f"{dice} of {faces}", *(die.name for die in self._pool.extra)])
        locked = f", with {' '.join(self._locked)} locked" if self._locked else ""
        return f"<Solution for {pool}{locked}>"

    def _keep_values(self, rolls: int) -> _Table:
        """Return the value of keeping each set of dice, with `rolls` rolls left."""
        if rolls not in self._tables:
            table: _Table = {}
            sides = len(self._lattice.sides)
            for shown, payoffs in self._payoffs.items():
                values = payoffs.copy() if rolls == 1 else self._roll_values(shown, rolls - 1)
                for one_more in self._lattice.one_more:
                    values.append(fsum(one_more(values)) / sides)  # `sum` differs between Pythons
                table[shown] = values
            for kept, throws in self._pool.one_more.items():
                outcomes = zip(*[table[throw] for throw in throws], strict=True)
                table[kept] = [fsum(outcome) / len(throws) for outcome in outcomes]
            for shown, payoffs in self._payoffs.items():
                table[shown][: len(payoffs)] = payoffs  # to keep every die is to stop
            self._tables[rolls] = table
        return self._tables[rolls]

    def _roll_values(self, shown: Dice, rolls: int) -> list[float]:
        """Return the value of rolling each full hand with these extra faces: its best part's."""
        table = self._keep_values(rolls)
        choices = [table[kept] for kept in _sub_hands(shown, self._locked)]
        values = [*map(max, *choices)] if len(choices) > 1 else choices[0].copy()
        for place, one_fewer in _one_fewer(self._lattice, self._locked):
            values[place] = max(one_fewer(values))
        return values[: len(self._lattice.final)]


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


class Pool:
    """The dice of a roll: a lattice of ordinary ones, and what the extra ones can show."""

    def __init__(self, lattice: Lattice, extra: tuple[Die, ...]) -> None:
        if len(lattice.index) * prod(len(die.faces) + 1 for die in extra) > MAX_POOL:
            raise BadInput(f"extra: these dice make more than {MAX_POOL:,} hands")
        self.lattice, self.extra = lattice, extra
        self.faces = (*lattice.sides, *(face for die in extra for face in die.faces))
        self.shown = tuple(dict.fromkeys(map(_joined, product(*[die.faces for die in extra]))))
        self.one_more: dict[Dice, list[Dice]] = {}
        """Each part of the extra faces, largest first, with each side of a die that it lacks."""
        parts = product(*[(*die.faces, "") for die in extra])
        for part in sorted(parts, key=lambda part: part.count("")):
            if "" in part:
                kept = _joined(tuple(filter(None, part)))
                self.one_more[kept] = [_joined(kept, (s,)) for s in extra[part.index("")].sides]
        self._final: tuple[Dice, ...] = () if extra else lattice.final

    def final(self) -> tuple[Dice, ...]:
        """Return every full hand."""
        if not self._final:
            self._final = tuple([_joined(h, e) for e in self.shown for h in self.lattice.final])
        return self._final

    def split(self, roll: Faces) -> tuple[Dice, Dice]:
        """Parse a roll into its ordinary and its extra faces. Raise BadInput if it does not fit."""
        hand, dice = parse_hand("roll", roll, self.faces), self.lattice.dice
        shown: Dice = ()
        if self.extra:
            shown = tuple([face for face in hand if face not in self.lattice.sides])
            if shown not in self.shown:
                names = join_words([die.name for die in self.extra])
                raise BadInput(f"roll: expected one face for each extra die: {names}")
            hand = less(hand, shown)
        if len(hand) != dice:
            wanted = pluralize(dice, "die", "dice") + " besides the extra" * bool(shown)
            raise BadInput(f"roll: expected {wanted}, not {len(hand)}")
        return hand, shown


_cached_lattice = lru_cache(maxsize=32)(Lattice)
_cached_pool = lru_cache(maxsize=32)(Pool)


def get_pool(dice: object, faces: Faces, extra: object) -> Pool:
    """Validate the dice, and return their cached pool."""
    count, sides = check_number("dice", dice, 0, MAX_DICE), tuple(sorted(parse_sides(faces)))
    return _cached_pool(_cached_lattice(count, sides), parse_extra(extra, sides))


@lru_cache(maxsize=32)
def _one_fewer(lattice: Lattice, locked: Dice) -> list[tuple[int, _Lookup]]:
    """List each hand's index, smallest first, with a getter for it and it less one die."""
    index = lattice.index
    return [
        (place, itemgetter(place, *(index[without(hand, face)] for face in free)))
        for hand, place in reversed(index.items())
        if (free := set(hand).difference(locked))
    ]


def _joined(hand: Dice, more: Dice = ()) -> Dice:
    return tuple(sorted(hand + more))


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


def parse_extra(extra: object, sides: Dice) -> tuple[Die, ...]:
    """Return the extra dice. Raise BadInput unless each is a `Die` with faces of its own."""
    dice = tuple(extra) if isinstance(extra, Iterable) else (None,)
    if not dice:
        return ()
    if not all(isinstance(die, Die) for die in dice):
        raise BadInput(f"extra: expected a list of kotx.kaiju.Die, not {quote(extra)}")
    taken = {*sides}
    for die in dict.fromkeys(dice):
        if not 1 <= len(die.sides) <= MAX_SIDES:
            raise BadInput(f"extra: {die.name} needs 1 to {MAX_SIDES} sides, not {len(die.sides)}")
        if shared := sorted(taken.intersection(die.sides)):
            raise BadInput(f"extra: {die.name} shares the face {shared[0]!r} with another die")
        taken.update(die.sides)
    return dice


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
