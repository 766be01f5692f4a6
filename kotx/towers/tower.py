"""A tower, as a pack file describes it."""

from collections.abc import Iterator

import attrs

from kotx.kaiju import Basis, Count, DiceCount, Face, Id, Name

MAX_LEVELS = 20


@attrs.frozen
class Level:
    """A level of a tower, and the bonus that its holder gets at the start of each of its turns."""

    name: Id
    heal: Count = 0
    energy: Count = 0
    stars: Count = 0


@attrs.frozen
class Tower:
    """The data of a tower.

    A monster in the centre claims a level by rolling `count` or more of `face`.
    """

    name: Name
    face: Face
    count: DiceCount
    levels: tuple[Level, ...]
    """The levels, bottom first. Claiming the last one wins the game."""
    basis: Basis

    def faults(self) -> Iterator[tuple[str, str]]:
        """Yield each fault's place within the tower, and its cause."""
        names = [level.name for level in self.levels]
        if not 1 <= len(names) <= MAX_LEVELS:
            yield ".levels", f"a tower has 1 to {MAX_LEVELS} levels, not {len(names)}"
        elif len(set(names)) < len(names):
            yield ".levels", "two levels have the same name"
        elif self.levels[-1] != Level(names[-1]):
            yield f".levels[{names[-1]!r}]", "the last level wins the game, so it pays no bonus"
