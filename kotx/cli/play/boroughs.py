"""Drawing New York's boroughs."""

from rich.table import Column, Table
from rich.text import Text

from kotx.core.words import capitalise
from kotx.new_york.board import BOROUGHS, NAMES, STACKS, TILES
from kotx.new_york.prompts import count_units
from kotx.new_york.view import NewYorkView, StackView

_REWARD_STYLES = {"stars": "yellow", "energy": "green", "heal": "red"}


def draw_boroughs(view: NewYorkView) -> Table:
    """Draw a row for each borough: its stacks, coloured by reward, and its units."""
    whole = (Column(no_wrap=True) for _ in range(STACKS))
    grid = Table.grid(Column(style="bold", no_wrap=True), *whole, padding=(0, 1))
    for borough in BOROUGHS:
        stacks = [*map(_stack, view.stacks[borough])]
        stacks += [Text("-", "dim")] * (STACKS - len(stacks))
        units = count_units(view.units[borough]).replace("infantry", "inf")  # to stay on one line
        grid.add_row(place_name(borough), *stacks, Text(units, "magenta"))
    return grid


def place_name(place: str) -> str:
    """Return the display name of a borough or a zone of Manhattan."""
    return capitalise(NAMES.get(place, "not yet placed"))


def _stack(stack: StackView) -> Text:
    if stack.top is None:
        return Text("-", "dim")
    tile = TILES[stack.top]
    style = next((style for gain, style in _REWARD_STYLES.items() if getattr(tile, gain)), "")
    return Text.assemble((tile.id, style), (f" x{stack.height}", "dim"))
