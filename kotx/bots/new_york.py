"""The brawler's answers to the questions that only New York asks."""

from collections.abc import Sequence

from kotx.bots.situation import LOW_HEALTH
from kotx.core.actions import Action, action
from kotx.new_york.board import BOROUGH_OF, TILES, UNITS
from kotx.new_york.view import NewYorkView


def safest_borough(view: NewYorkView, choices: Sequence[Action]) -> Action:
    """Return the move to the fewest units, and then the fewest monsters. A tie stays put."""

    def danger(choice: Action) -> tuple[int, int]:
        borough = choice.args[0] if choice.args else view.me.place
        company = sum(m.place == borough and m.seat != view.seat for m in view.monsters)
        return len(view.units[borough]), company

    return min(choices, key=danger)


def best_target(view: NewYorkView, choices: Sequence[Action]) -> Action:
    """Return a target that heals a low bot, else a unit about to fire, else what pays most."""
    wounds, low = view.me.max_health - view.me.health, view.me.health <= LOW_HEALTH

    def worth(choice: Action) -> tuple[int, bool, int, bool, int]:
        tile = TILES[choice.args[0]]
        healing, unit = min(tile.heal, wounds), tile.id in UNITS
        firing = unit and "ouch" in view.unresolved
        return healing * low, firing, tile.stars + healing, unit, tile.energy

    return max(choices, key=worth)


def next_face(view: NewYorkView, choices: Sequence[Action]) -> Action:
    """Return the face to resolve: Ouch! before healing or new units, unless that costs health."""
    units = view.units[BOROUGH_OF[view.me.place]]
    early = ["celebrity", "attack"]
    if len(units) >= view.me.health:
        early += ["heal", "destruction"]
    elif any(UNITS[unit].durability <= view.unresolved.count("destruction") for unit in units):
        early += ["destruction"]
    order = (action(f"resolve {face}") for face in (*early, "ouch", "destruction"))
    return next((choice for choice in order if choice in choices), choices[0])
