"""The race's events."""

from kotx.core.events import Event
from kotx.core.steps import step
from kotx.race.plan import BUILDING


@step("event.spun")
class Spun(Event):
    """A player spun: `outer` moves the marker, and `inner` moves Kong."""

    seat: int
    outer: int
    inner: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} spins {self.outer}, and {self.inner} for Kong."


@step("event.marker-moved")
class MarkerMoved(Event):
    """A marker moved or stayed. `name` is the space's name, and `how` a verb such as `moves to`."""

    seat: int
    space: str
    name: str
    how: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} {self.how} {self.name}."


@step("event.danger-drawn")
class DangerDrawn(Event):
    """A player drew a Danger card."""

    seat: int
    card: str
    name: str
    text: str

    def __str__(self) -> str:
        text = f": {self.text.rstrip('.')}" if self.text else ""
        return f"{self.who(self.seat)} draws {self.name}{text}."


@step("event.kong-moved")
class KongMoved(Event):
    """Kong moved to a footprint or to the Building. `on_x` is True if the footprint has an X."""

    footprint: str
    on_x: bool

    def __str__(self) -> str:
        if self.footprint == BUILDING:
            return "Kong reaches the Empire State Building."
        return f"Kong moves to {self.footprint}{', which has an X' if self.on_x else ''}."


@step("event.kong-attacked")
class KongAttacked(Event):
    """Kong sent a seat's marker to the Hospital."""

    seat: int

    def __str__(self) -> str:
        return f"Kong knocks {self.who(self.seat)} into the Hospital."
