"""What happens only in New York, as sentences."""

from kotx.core.events import Event
from kotx.core.steps import step
from kotx.new_york.board import NAMES, TILES


def _a(tile: str) -> str:
    name = TILES[tile].name
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"


@step("event.tile-destroyed")
class TileDestroyed(Event):
    """A monster destroyed a building or a unit."""

    seat: int
    tile: str
    borough: str

    def __str__(self) -> str:
        back = TILES[self.tile].back
        then = f", and {_a(back)} arrives" if back else ""
        return f"{self.who(self.seat)} destroys {_a(self.tile)} in {NAMES[self.borough]}{then}."


@step("event.building-uncovered")
class BuildingUncovered(Event):
    """The next building of a stack came into view."""

    tile: str
    borough: str

    def __str__(self) -> str:
        durability = TILES[self.tile].durability
        return f"That uncovers {_a(self.tile)} of durability {durability}."


@step("event.title-taken")
class TitleTaken(Event):
    """A monster took Superstar or the Statue of Liberty."""

    seat: int
    title: str
    taken_from: int | None

    def __str__(self) -> str:
        loser = "" if self.taken_from is None else f" from {self.who(self.taken_from)}"
        return f"{self.who(self.seat)} takes {self.title}{loser}."


@step("event.unit-moved")
class UnitMoved(Event):
    """A unit went from `origin` to another borough."""

    unit: str
    borough: str
    origin: str = ""

    def __str__(self) -> str:
        return f"{_a(self.unit).capitalize()} is driven to {NAMES[self.borough]}."
