"""The brawler's answers to the questions that only New York asks."""

from kotx.core.actions import Action, action
from kotx.new_york.board import BOROUGH_OF, TILES, UNITS
from kotx.new_york.view import NewYorkView


def safest_borough(view: NewYorkView, choices: tuple[Action, ...]) -> Action:
    """The fewest units, and then the fewest monsters to draw their fire. A tie stays put."""

    def danger(choice: Action) -> tuple[int, int]:
        borough = choice.args[0] if choice.args else view.me.place
        company = sum(m.place == borough and m.seat != view.seat for m in view.monsters)
        return len(view.units[borough]), company

    return min(choices, key=danger)


def best_target(view: NewYorkView, low: bool) -> Action:
    """Healing when `low`, then a unit that is about to fire, then the most stars and health."""
    wounds = view.me.max_health - view.me.health

    def worth(choice: Action) -> tuple[int, bool, int, bool, int]:
        tile = TILES[choice.args[0]]
        healing, unit = min(tile.heal, wounds), tile.id in UNITS
        firing = unit and "ouch" in view.unresolved
        return healing * low, firing, tile.stars + healing, unit, tile.energy

    targets = (choice for choice in view.actions if choice.verb == "destroy")
    return max(targets, key=worth, default=view.actions[0])


def next_face(view: NewYorkView) -> Action:
    """Face the army before healing or raising more units, unless something else saves health."""
    units = view.units[BOROUGH_OF[view.me.place]]
    early = ["celebrity", "attack"]
    if len(units) >= view.me.health:
        early += ["heal", "destruction"]
    elif any(UNITS[unit].durability <= view.unresolved.count("destruction") for unit in units):
        early += ["destruction"]
    order = (action(f"resolve {face}") for face in (*early, "ouch", "destruction"))
    return next((choice for choice in order if choice in view.actions), view.actions[0])
