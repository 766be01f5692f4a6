"""Encoding a seat's view and its partial action as a fixed-size vector or as text."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from kotx.adapters.segments import segments
from kotx.adapters.vocabulary import Vocabulary
from kotx.bots.spelling import SEAT_WORDS
from kotx.core.errors import PluginError, quote
from kotx.core.rules import Rules
from kotx.core.segments import Axis, Read, Segment
from kotx.core.view import View

Vector = NDArray[np.float32]
Amounts = dict[int, float]
"""The numbers that are not 0, by their index in a vector."""
Memory = dict[tuple[int, Read], tuple[object, Amounts]]
"""For a seat and a part of its view, that part as it was last read, and the result."""
_Reader = tuple[Segment, dict[object, int]]


class Features:
    """The layout of an observation. Seats are ordered clockwise from the observer."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.vocabulary = Vocabulary(rules)
        shown = [segment for segment in segments(rules) if all(segment.axes)]
        names = [*(segment.name for segment in shown), "spelt"]
        if twice := [name for name in names if names.count(name) > 1]:
            raise PluginError(f"two segments are named {twice[0]!r}; rename the plugin's")
        self.axes = {s.name: tuple(map(_labels, s.axes)) for s in shown}
        self.axes["spelt"] = (self.vocabulary.words,)
        self.cells = [
            (name, "/".join(labels))
            for name, axes in self.axes.items()
            for labels in product(*axes)
        ]
        """The segment and the label of each number in a vector."""
        self.size = len(self.cells)
        self._starts = {name: n for n, (name, _) in reversed([*enumerate(self.cells)])}
        self._readers: list[dict[Read | None, list[_Reader]]] = [{} for _ in rules.players]
        """For each observer, the segments by the part of a view that they read."""
        for (seat, readers), segment in product(enumerate(self._readers), shown):
            places = _indices(segment, self._starts[segment.name], seat)
            readers.setdefault(segment.part, []).append((segment, places))

    def vector(self, view: View, memory: Memory | None = None) -> Vector:
        """Encode a view as a vector. Passing the same `memory` throughout a game saves work."""
        vector = np.zeros(self.size, np.float32)
        cells: Any = vector.data  # for so few numbers, faster than NumPy's own indexing
        for place, amount in self._amounts(view, memory).items():
            cells[place] = amount
        return vector

    def with_words(self, vector: Vector, chosen: Sequence[int]) -> Vector:
        """Return a copy of a view's vector, with the words chosen so far counted in."""
        vector = vector.copy()
        for word in chosen:
            vector[self._starts["spelt"] + word] += 1
        return vector

    def split(self, vector: Vector) -> dict[str, Vector]:
        """Split a vector into named, shaped arrays that share its memory."""
        shapes = {name: [*map(len, axes)] for name, axes in self.axes.items()}
        return {
            name: vector[self._starts[name] :][: prod(shape)].reshape(shape)
            for name, shape in shapes.items()
        }

    def text(self, view: View, chosen: Sequence[int] = (), memory: Memory | None = None) -> str:
        """Encode a view as text, with a line for each segment that is not all zeros."""
        lines: dict[str, str] = {}
        for place, amount in sorted(self._amounts(view, memory).items()):
            name, label = self.cells[place]
            entry = f"{label}={amount}" if label else amount
            lines[name] = f"{lines.get(name, name + ':')} {entry}"
        if chosen:
            lines["spelt"] = f"spelt: {self.vocabulary.text(chosen)}"
        return "\n".join(lines.values())

    def __repr__(self) -> str:
        return f"<Features: {self.size} numbers in {len(self.axes)} segments>"

    def _amounts(self, view: View, memory: Memory | None) -> Amounts:
        seat, memory = view.my_seat, {} if memory is None else memory
        amounts: Amounts = {}
        for part, readers in self._readers[seat].items():
            if part is None:
                amounts |= _read(readers, view)
                continue
            seen, last = part(view), memory.get((seat, part))
            if not (last and last[0] == seen):
                last = memory[seat, part] = seen, _read(readers, seen)
            amounts |= last[1]
        return amounts


_in_use: WeakValueDictionary[Rules[Any], Features] = WeakValueDictionary()


@lru_cache(maxsize=16)
def features_of(rules: Rules[Any]) -> Features:
    """Return a game's layout. It is kept while in use, however many pairings play side by side."""
    return _in_use.get(rules) or _in_use.setdefault(rules, Features(rules))


def _read(readers: list[_Reader], seen: object) -> Amounts:
    amounts: Amounts = {}
    for segment, places in readers:
        for label, amount in segment.read(seen):
            if amount:
                if (place := places.get(label)) is None:
                    raise PluginError(f"the segment {segment.name!r} has no {quote(label)}")
                amounts[place] = amounts.get(place, 0) + amount
    return amounts


def _labels(axis: Axis) -> tuple[str, ...]:
    return SEAT_WORDS[: len(axis)] if isinstance(axis, range) else tuple(axis)


def _indices(segment: Segment, start: int, seat: int) -> dict[object, int]:
    """Map each label, or pair of labels, to its index in one observer's vector."""
    axes = [[*a[seat:], *a[:seat]] if isinstance(a, range) else a for a in segment.axes]
    labels = product(*axes) if len(axes) > 1 else axes[0]
    return {label: place for place, label in enumerate(labels, start)}
