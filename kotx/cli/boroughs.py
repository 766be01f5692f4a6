"""Showing what is New York's own: the boroughs, and what a choice among them would mean."""

from collections import Counter

from kotx.cli.screen import capitalised, console, say, table
from kotx.core.actions import Action
from kotx.core.words import counted
from kotx.new_york.board import BOROUGH_OF, BOROUGHS, NAMES, TILES, Tile
from kotx.new_york.view import StackView, View

_STACK_WIDTH = 20


def show_boroughs(view: View) -> None:
    boroughs = table("Borough", "Stacks, as top-durability (height); monsters; units")
    for borough in BOROUGHS:
        stacks = "".join(_stack(stack).ljust(_STACK_WIDTH) for stack in view.stacks[borough])
        lines = (stacks.rstrip() or "no buildings", _occupants(view, borough))
        boroughs.add_row(place_name(borough), "\n".join(filter(None, lines)))
    say()
    console.print(boroughs)
    say()
    superstar, statue = (
        "free" if seat is None else view.monsters[seat].name
        for seat in (view.superstar, view.statue)
    )
    say(f"Superstar: {superstar}. Statue of Liberty: {statue}.")


def place_name(place: str) -> str:
    return capitalised(NAMES.get(place, "not yet placed"))


def meaning(view: View, choice: Action) -> str:
    """What a person needs to know to weigh one of New York's choices."""
    match choice.split():
        case ["move" | "flee", borough] if borough in BOROUGHS:
            return _occupants(view, borough) or "no monsters or units"
        case ["stay"]:
            return _occupants(view, BOROUGH_OF[view.me.place])
        case ["resolve", face]:
            return counted(view.unresolved.count(face), "die", "dice")
        case ["destroy", tile, *where] if tile in TILES:
            return _bargain(TILES[tile]) + "".join(f" (stack {n})" for n in where if n.isdigit())
    return ""


def _stack(stack: StackView) -> str:
    return f"{stack.top} ({stack.height})" if stack.height else "-"


def _occupants(view: View, borough: str) -> str:
    monsters = ", ".join(m.name for m in view.monsters if BOROUGH_OF.get(m.place) == borough)
    tally = Counter(view.units[borough])
    units = ", ".join(counted(tally[unit], TILES[unit].name) for unit in sorted(tally))
    return "; ".join(filter(None, (monsters, units)))


def _bargain(tile: Tile) -> str:
    gains = (
        (tile.stars, counted(tile.stars, "star")),
        (tile.energy, f"{tile.energy} energy"),
        (tile.heal, f"{tile.heal} health"),
    )
    reward = ", ".join(words for amount, words in gains if amount)
    arrival = f"; brings 1 {TILES[tile.back].name}" if tile.back else ""
    return f"{counted(tile.durability, 'face')} for {reward}{arrival}"
