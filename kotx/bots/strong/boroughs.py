"""New York's boroughs: what to destroy in one, and what it offers a monster."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from operator import add
from typing import NamedTuple

from kotx.bots.card_values import POINTS
from kotx.core.actions import Action
from kotx.core.chance import without
from kotx.kaiju.base.table import STARS_TO_WIN
from kotx.new_york.board import BOROUGH_OF, BUILDINGS, OUTER, TILES
from kotx.new_york.destruction import Destroy
from kotx.new_york.view import NewYorkView, StackView

_UNIT, _FIRING = 0.3, 1.5  # the points that a unit in its borough costs a monster
_LAST_STARS = 6  # which count double
_LIKELIEST = max(BUILDINGS.values(), key=lambda tile: tile.copies).id


class Rewards(NamedTuple):
    """Totals what some Destruction faces bring. `units` is the change in their number."""

    points: float = 0
    stars: int = 0
    energy: int = 0
    heal: int = 0
    units: int = 0


class Prices(NamedTuple):
    """The points for a star, for healing 1 health, and against a unit."""

    star: float = 1
    healing: float = 0
    unit: float = _UNIT


def best_rewards(view: NewYorkView, faces: int, firing: bool) -> Rewards:
    """Return the most that so many Destruction faces can bring the viewer."""
    return _best(_own_targets(view), faces, _prices(view, firing))


def best_target(view: NewYorkView, choices: Sequence[Action]) -> Action:
    """Return the first target of the best way to spend the Destruction faces."""
    if not isinstance(destroy := view.about, Destroy):
        return choices[0]
    targets, prices = _own_targets(view), _prices(view, "ouch" in view.unresolved)
    return max(choices, key=lambda a: _after(a.args[0], targets, destroy.faces, prices))


def prospects(view: NewYorkView, borough: str) -> tuple[int, int]:
    """Return the number of units in a borough, and a whole number for all that it can pay."""
    return _prospects(view.stacks[borough], view.units[borough])


def refuge(view: NewYorkView) -> tuple[int, int]:
    """Return the prospects of the outer borough with the fewest units."""
    return min((prospects(view, b) for b in OUTER), key=lambda found: (found[0], -found[1]))


@lru_cache(maxsize=4096)
def _prospects(stacks: tuple[StackView, ...], units: tuple[str, ...]) -> tuple[int, int]:
    best = (_best(_targets(stacks, units), faces, Prices()) for faces in (1, 2, 3, 4))
    return len(units), round(fsum(rewards.points for rewards in best))


def _own_targets(view: NewYorkView) -> tuple[str, ...]:
    borough = BOROUGH_OF[view.me.place]
    return _targets(view.stacks[borough], view.units[borough])


@lru_cache(maxsize=4096)
def _targets(stacks: tuple[StackView, ...], units: tuple[str, ...]) -> tuple[str, ...]:
    """Return the tiles in sight, and one guess at a tile beneath them."""
    tops = [stack.top for stack in stacks if stack.top in TILES]
    beneath = [_LIKELIEST] * (sum(stack.height > 1 for stack in stacks) > 1 and _LIKELIEST in tops)
    return tuple(sorted((*filter(None, tops), *beneath, *units)))


def _prices(view: NewYorkView, firing: bool) -> Prices:
    me = view.me
    star = 1 + (me.stars + _LAST_STARS >= STARS_TO_WIN)
    return Prices(star, min(2, (me.max_health - me.health) / 3), _FIRING if firing else _UNIT)


@lru_cache(maxsize=16384)
def _best(targets: tuple[str, ...], faces: int, prices: Prices) -> Rewards:
    within = (tile for tile in dict.fromkeys(targets) if TILES[tile].durability <= faces)
    return max((_after(tile, targets, faces, prices) for tile in within), default=Rewards())


def _after(first: str, targets: tuple[str, ...], faces: int, prices: Prices) -> Rewards:
    tile = TILES[first]
    left = without(targets, first) if first in targets else targets
    units = 1 if tile.back else -1
    gains = prices.star * tile.stars + POINTS["energy"] * tile.energy + prices.healing * tile.heal
    own = (gains - prices.unit * units, tile.stars, tile.energy, tile.heal, units)
    return Rewards._make(map(add, own, _best(left, faces - tile.durability, prices)))
