"""The net that turns a position at the start of a turn into each monster's chance of winning.

Inputs and weights are multiples of a power of two, so every sum in a product of matrices is
exact, in whatever order a library adds. The result is the same on every machine.
"""

from collections.abc import Mapping
from functools import cache, reduce
from importlib.resources import files
from itertools import pairwise
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
INPUT_STEP, WEIGHT_STEP = 1 / 64, 1 / 1024
INPUTS: Mapping[str, tuple[int, ...]] = {
    "health": (0, 1, 2, 3, 4, 6, 8, 12),
    "stars": (0, 8, 12, 14, 16, 17, 18, 19, 20),
    "zone": (0, 1, 2, 3),
    "units": (0, 1, 5),
    "loot": (0, 8),
    **dict.fromkeys(("superstar", "statue", "beauty", "rescue", "evolves"), (0, 1)),
    **dict.fromkeys(("first_level", "last_level", "cards", "tower", "variant", "duel"), (0, 1)),
    "wait": (0, 1, 2, 6),
    "threats": (0, 1, 5),
    "living": (2, 3, 4, 5, 6),
}
"""What the net sees of each monster. A feature rises from 0 to 1 between each two figures."""
_RAMPS = [(n, *ends) for n, knots in enumerate(INPUTS.values()) for ends in pairwise(knots)]
_SOURCE, _LOW, _HIGH = np.array(_RAMPS).T
_START, _SLOPE = _LOW[:, None].astype(np.float32), (1 / (_HIGH - _LOW))[:, None].astype(np.float32)
FEATURES = len(_RAMPS)
MAX_ADVANTAGE = 12
USUAL_RATE = 1 / 8
"""The advantage of a unit of energy or a point, which the net raises or lowers."""
_BATCH = 128  # for larger products NumPy starts threads, which slow a simulation's other processes


class Net(NamedTuple):
    """Three layers that are applied to each monster, and corrections to cards' points, by name."""

    first: Array
    second: Array
    last: Array
    corrections: Mapping[str, float]

    def layers(self, inputs: Array) -> tuple[Array, Array, Array, Array]:
        """Return each layer's values. Every array has the axes monster, unit and position."""
        features = ((inputs[:, _SOURCE] - _START) * _SLOPE).clip(0, 1)
        own = np.maximum(self.first @ features, 0) * features[:, :1]  # 0 for the fallen
        both = np.concatenate((own, (own.sum(0) - own) * share_of_rivals(features)), 1)
        hidden = np.maximum(self.second @ both, 0)
        return features, both, hidden, self.last @ hidden

    def outputs(self, inputs: Array) -> Array:
        """Return each monster's advantage on the board, and how far its two rates are unusual."""
        starts = range(0, inputs.shape[2], _BATCH)
        return np.concatenate([self.layers(inputs[..., n : n + _BATCH])[-1] for n in starts], 2)


def share_of_rivals(features: Array) -> Array:
    """Return about 1 over the number of rivals, for each position."""
    share: Array = np.rint(16 / np.maximum(features[:, 0].sum(0) - 1, 1)) / 16
    return share


def advantage(outputs: Array, energy: Array, points: Array) -> Array:
    """Return each monster's whole advantage. Energy and points never count against it."""
    rates = USUAL_RATE * abs(1 + outputs[:, 1:] / 2)
    whole: Array = outputs[:, 0] + rates[:, 0] * energy + rates[:, 1] * points
    return whole


def chances(outputs: Array, energy: Array, points: Array, prior: Array) -> Array:
    """Return each monster's share of all strength."""
    growth = 1 + advantage(outputs, energy, points).clip(-MAX_ADVANTAGE, MAX_ADVANTAGE) / 256
    for _ in range(8):  # about exp(advantage), which would round differently between libraries
        growth *= growth
    strength = growth * prior
    shares: Array = strength / reduce(np.add, strength)
    return shares


def file_name(game: str) -> str:
    """Return the name of a game's net in `kotx.data`."""
    return f"{game.replace('-', '_')}_net.npz"


def read(file: IO[bytes]) -> Net:
    """Return the net in a file that training wrote."""
    with np.load(file) as data:
        first, second, last = (data[name] * WEIGHT_STEP for name in Net._fields[:3])
        corrections = (data["corrections"] * WEIGHT_STEP).tolist()
        return Net(first, second, last, dict(zip(data["cards"].tolist(), corrections, strict=True)))


@cache
def load(game: str) -> Net:
    """Return the bundled net for Tokyo or New York."""
    with files("kotx.data").joinpath(file_name(game)).open("rb") as file:
        return read(file)
