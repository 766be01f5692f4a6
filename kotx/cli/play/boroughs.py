"""Drawing New York's boroughs, and explaining the choices that involve them."""

from collections import Counter

from rich.table import Column, Table
from rich.text import Text

from kotx.cli.screen import capitalise
from kotx.core.actions import Action
from kotx.core.words import pluralize
from kotx.new_york.board import BOROUGH_OF, BOROUGHS, NAMES, STACKS, TILES, Tile
from kotx.new_york.view import NewYorkView, StackView

_REWARD_STYLES = {"stars": "yellow", "energy": "green", "heal": "red"}


def draw_boroughs(view: NewYorkView) -> Table:
    """Draw a row for each borough: its stacks, coloured by reward, and its units."""
    whole = (Column(no_wrap=True) for _ in range(STACKS))
    grid = Table.grid(Column(style="bold", no_wrap=True), *whole, padding=(0, 1))
    for borough in BOROUGHS:
        stacks = [*map(_stack, view.stacks[borough])]
        stacks += [Text("-", "dim")] * (STACKS - len(stacks))
        units = _units(view, borough).replace("infantry", "inf")  # to stay on one line
        grid.add_row(place_name(borough), *stacks, Text(units, "magenta"))
    return grid


def place_name(place: str) -> str:
    """Return the display name of a borough or a zone of Manhattan."""
    return capitalise(NAMES.get(place, "not yet placed"))


def explain_choice(view: NewYorkView, choice: Action) -> str:
    """Return a short explanation of a choice, or "" if it needs none."""
    match choice.split():
        case ["move" | "flee", borough] if borough in BOROUGHS:
            return _occupants(view, borough) or "no monsters or units"
        case ["stay"]:
            return _occupants(view, BOROUGH_OF[view.me.place])
        case ["resolve", face]:
            return pluralize(view.unresolved.count(face), "die", "dice")
        case ["destroy", tile, *where] if tile in TILES:
            return _cost_and_reward(TILES[tile]) + "".join(
                f" (stack {n})" for n in where if n.isdigit()
            )
    return ""


def _stack(stack: StackView) -> Text:
    if stack.top is None:
        return Text("-", "dim")
    tile = TILES[stack.top]
    style = next((style for gain, style in _REWARD_STYLES.items() if getattr(tile, gain)), "")
    return Text.assemble((tile.id, style), (f" x{stack.height}", "dim"))


def _units(view: NewYorkView, borough: str) -> str:
    tally = Counter(view.units[borough])
    return ", ".join(f"{tally[unit]} {unit}" for unit in sorted(tally))


def _occupants(view: NewYorkView, borough: str) -> str:
    monsters = ", ".join(m.name for m in view.monsters if BOROUGH_OF.get(m.place) == borough)
    return "; ".join(filter(None, (monsters, _units(view, borough))))


def _cost_and_reward(tile: Tile) -> str:
    gains = (
        (tile.stars, pluralize(tile.stars, "star")),
        (tile.energy, f"{tile.energy} energy"),
        (tile.heal, f"{tile.heal} health"),
    )
    reward = ", ".join(words for amount, words in gains if amount)
    arrival = f"; brings 1 {TILES[tile.back].name}" if tile.back else ""
    return f"{pluralize(tile.durability, 'face')} for {reward}{arrival}"
