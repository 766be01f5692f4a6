"""New York's boroughs: what to destroy in one, and which one to stand in."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from operator import add
from typing import NamedTuple

from kotx.bots.card_values import POINTS
from kotx.core.actions import Action
from kotx.core.chance import without
from kotx.kaiju import Pay
from kotx.new_york.board import BOROUGH_OF, BUILDINGS, TILES
from kotx.new_york.destruction import Destroy
from kotx.new_york.view import NewYorkView

_UNIT, _FIRING = 0.3, 1.5  # the points that a unit in its borough costs a monster
_LIKELIEST = max(BUILDINGS.values(), key=lambda tile: tile.copies).id


class Rewards(NamedTuple):
    """Totals what some Destruction faces bring. `units` is the change in their number."""

    points: float = 0
    stars: int = 0
    energy: int = 0
    heal: int = 0
    units: int = 0


def best_rewards(view: NewYorkView, borough: str, faces: int, firing: bool = False) -> Rewards:
    """Return the most that so many Destruction faces can bring in a borough."""
    return _best(_targets(view, borough), faces, _healing(view), _FIRING if firing else _UNIT)


def best_target(view: NewYorkView, choices: Sequence[Action]) -> Action:
    """Return the first target of the best way to spend the Destruction faces."""
    if not isinstance(view.about, Destroy):
        return choices[0]
    targets, faces = _targets(view, BOROUGH_OF[view.me.place]), view.about.faces
    unit = _FIRING if "ouch" in view.unresolved else _UNIT
    return max(choices, key=lambda a: _after(a.args[0], targets, faces, _healing(view), unit))


def best_borough(view: NewYorkView, choices: Sequence[Action]) -> Action:
    """Return the move to the best buildings for the fewest units, which count more when hurt."""

    def score(choice: Action) -> float:
        borough = choice.args[0] if choice.args else BOROUGH_OF[view.me.place]
        company = any(m.place == borough and m.seat != view.seat for m in view.monsters)
        army = len(view.units[borough]) + 0.5 * company
        buildings = fsum(best_rewards(view, borough, faces).points for faces in (1, 2, 3, 4)) / 6
        toll = sum(e.amount for e in view.effects.get(choice, ()) if isinstance(e, Pay))
        return buildings - army * (0.3 + 2 / max(1, view.me.health)) - POINTS["energy"] * toll

    return max(choices, key=score)


def _targets(view: NewYorkView, borough: str) -> tuple[str, ...]:
    """Return the tiles in sight, and one guess at a tile beneath them."""
    stacks = view.stacks[borough]
    tops = [stack.top for stack in stacks if stack.top in TILES]
    beneath = [_LIKELIEST] * (sum(stack.height > 1 for stack in stacks) > 1 and _LIKELIEST in tops)
    return tuple(sorted((*filter(None, tops), *beneath, *view.units[borough])))


def _healing(view: NewYorkView) -> float:
    """Return the points for healing 1 health."""
    return min(2, (view.me.max_health - view.me.health) / 3)


@lru_cache(maxsize=16384)
def _best(targets: tuple[str, ...], faces: int, healing: float, unit: float) -> Rewards:
    within = (tile for tile in dict.fromkeys(targets) if TILES[tile].durability <= faces)
    return max((_after(t, targets, faces, healing, unit) for t in within), default=Rewards())


def _after(
    first: str, targets: tuple[str, ...], faces: int, healing: float, unit: float
) -> Rewards:
    tile = TILES[first]
    left = without(targets, first) if first in targets else targets
    rest = _best(left, faces - tile.durability, healing, unit)
    units = 1 if tile.back else -1
    points = tile.stars + POINTS["energy"] * tile.energy + healing * tile.heal - unit * units
    own = (points, tile.stars, tile.energy, tile.heal, units)
    return Rewards._make(map(add, own, rest))
