"""Encoding a seat's view and its partial action as a fixed-size vector or as text."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kotx.adapters.segments import segments
from kotx.adapters.vocabulary import vocabulary_of
from kotx.bots.spelling import SEAT_WORDS
from kotx.core.errors import PluginError, quote
from kotx.core.rules import Rules
from kotx.core.segments import Axis, Segment
from kotx.core.view import View

Vector = NDArray[np.float32]


class Features:
    """The layout of an observation. Seats are ordered clockwise from the observer."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.vocabulary = vocabulary_of(rules)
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
        self._readers = [
            [(s, _indices(s, self._starts[s.name], seat)) for s in shown]
            for seat in range(len(rules.players))
        ]

    def vector(self, view: View) -> Vector:
        """Encode a view as a vector."""
        vector = np.zeros(self.size, np.float32)
        amounts = self._amounts(view)
        vector.put([*amounts], [*amounts.values()])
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

    def text(self, view: View, chosen: Sequence[int] = ()) -> str:
        """Encode a view as text, with a line for each segment that is not all zeros."""
        lines: dict[str, str] = {}
        for place, amount in sorted(self._amounts(view).items()):
            name, label = self.cells[place]
            entry = f"{label}={amount}" if label else amount
            lines[name] = f"{lines.get(name, name + ':')} {entry}"
        if chosen:
            lines["spelt"] = f"spelt: {self.vocabulary.text(chosen)}"
        return "\n".join(lines.values())

    def __repr__(self) -> str:
        return f"<Features: {self.size} numbers in {len(self.axes)} segments>"

    def _amounts(self, view: View) -> dict[int, float]:
        amounts: dict[int, float] = {}
        for segment, places in self._readers[view.my_seat]:
            for label, amount in segment.read(view):
                if amount:
                    if (place := places.get(label)) is None:
                        raise PluginError(f"the segment {segment.name!r} has no {quote(label)}")
                    amounts[place] = amounts.get(place, 0) + amount
        return amounts


features_of = lru_cache(maxsize=16)(Features)


def _labels(axis: Axis) -> tuple[str, ...]:
    return SEAT_WORDS[: len(axis)] if isinstance(axis, range) else tuple(axis)


def _indices(segment: Segment, start: int, seat: int) -> dict[object, int]:
    """Map each label, or pair of labels, to its index in one observer's vector."""
    axes = [[*a[seat:], *a[:seat]] if isinstance(a, range) else a for a in segment.axes]
    labels = product(*axes) if len(axes) > 1 else axes[0]
    return {label: place for place, label in enumerate(labels, start)}
