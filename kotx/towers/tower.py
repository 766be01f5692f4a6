"""A tower, as a pack file describes it."""

from collections.abc import Iterator

import attrs

from kotx.kaiju import Basis, Count, DiceCount, Face, Id, Name

MAX_LEVELS = 20


@attrs.frozen
class Level:
    """A level, and what it gives as its holder's turn starts."""

    name: Id
    heal: Count = 0
    energy: Count = 0
    stars: Count = 0


@attrs.frozen
class Tower:
    """`count` dice showing `face` claim a level. Levels go bottom first, and the last one wins."""

    name: Name
    face: Face
    count: DiceCount
    levels: tuple[Level, ...]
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
