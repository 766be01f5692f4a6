"""A part of an agent's observation: named counts, each read only from a seat's view."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

import attrs

Axis = Sequence[str] | range
"""The words that label an axis, or with a range the seats."""
Read = Callable[[Any], Any]


@attrs.frozen
class Segment:
    """A named part of an observation, which a plugin lists in `segments`.

    In each of the methods that make one, `get` is a function of a seat's view.
    """

    name: str
    """Unique in the game, so begin it with the plugin's name: `tower.holders`."""
    axes: tuple[Axis, ...]
    """For each axis, the words that label it, or the range of the seats."""
    read: Callable[[Any], Iterable[tuple[Any, float]]]
    """Maps a view to (label, amount) pairs. With several axes, a label is a tuple."""
    part: Read | None = None
    """Maps a view to the part of it that `read` is given instead. `within` sets it."""

    @classmethod
    def within(cls, part: Read, segments: Iterable["Segment"]) -> list["Segment"]:
        """Return segments that read `part(view)`, and are read again only when that changes."""
        return [attrs.evolve(segment, part=part) for segment in segments]

    @classmethod
    def number(cls, name: str, get: Read) -> Self:
        """Return a segment that holds one number."""
        return cls(name, (("",),), lambda view: [("", get(view))])

    @classmethod
    def by_seat(cls, name: str, seats: range, get: Read) -> Self:
        """Return a segment that holds a number for each seat."""
        return cls(name, (seats,), lambda view: enumerate(get(view)))

    @classmethod
    def one_hot(cls, name: str, axis: Axis, get: Read) -> Self:
        """Return a segment with a 1 for one label, which is all zeros for None."""
        return cls(name, (axis,), lambda view: () if (it := get(view)) is None else [(it, 1)])

    @classmethod
    def counts(cls, name: str, axis: Axis, get: Read) -> Self:
        """Return a segment that counts how often each label occurs."""
        return cls(name, (axis,), lambda view: [(item, 1) for item in get(view)])

    @classmethod
    def order(cls, name: str, axis: Axis, get: Read) -> Self:
        """Return a segment with each card's first position in a pile, counted from 1."""

        def read(view: Any) -> list[tuple[Any, float]]:
            pile = get(view)
            return [(card, pile.index(card) + 1) for card in dict.fromkeys(pile)]

        return cls(name, (axis,), read)

    @classmethod
    def grid(cls, name: str, rows: Axis, columns: Axis, get: Read) -> Self:
        """Return a segment of counts by row and column. `get` gives each row's items."""

        def read(view: Any) -> list[tuple[Any, float]]:
            filled = zip(rows, get(view), strict=True)
            return [((row, item), 1) for row, items in filled for item in items]

        return cls(name, (rows, columns), read)
