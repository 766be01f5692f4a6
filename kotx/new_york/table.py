"""New York's table: the monsters, and the city that they wreck."""

from functools import lru_cache

import attrs

from kotx.core.chance import Dice
from kotx.kaiju.base import table as kaiju
from kotx.kaiju.base.damage import NO_TARGETS
from kotx.new_york.board import BOROUGH_OF, OUTER, ROOM

HIDDEN = "hidden"
Stack = tuple[str, ...]
"""Buildings, top first. A HIDDEN one is drawn from the buried tiles when it is uncovered."""


@attrs.define(weakref_slot=False)
class NewYorkTable(kaiju.Table):
    """The table of King of New York, which adds the boroughs' tiles and the two titles."""

    stacks: dict[str, tuple[Stack, ...]] = attrs.field(factory=dict)
    """Each borough's stacks of buildings, top first. Clones share this dict, so never edit it."""
    units: dict[str, tuple[str, ...]] = attrs.field(factory=dict)
    """The ids of the units in each borough. Clones share this dict, so never edit it."""
    buried: tuple[str, ...] = ()
    """The buildings that are still hidden. One is drawn whenever a `hidden` tile is uncovered."""
    destroyed: tuple[str, ...] = ()
    """The units that have left the board."""
    superstar: int | None = None
    """The seat that holds Superstar, if any."""
    statue: int | None = None
    """The seat that holds the Statue of Liberty, if any."""
    second: int | None = None
    """The seat on Manhattan's second track, if any."""
    resolved: Dice = ()
    """The kinds of face that have resolved in this turn."""
    wrecked: tuple[tuple[str, str], ...] = ()
    """A (borough, tile) pair for each tile destroyed in this turn."""

    def begin_turn(self, seat: int) -> None:
        kaiju.Table.begin_turn(self, seat)
        self.resolved = self.wrecked = ()
        if self.is_vacant():  # NY-84
            self.notes = (NO_TARGETS,)

    def facts(self, seat: int) -> tuple[str, ...]:
        facts = kaiju.Table.facts(self, seat)
        if seat == self.superstar:
            facts += ("superstar",)
        if seat == self.statue:
            facts += ("statue",)
        for _, tile in self.wrecked if seat == self.active else ():
            facts += (f"destroyed-{tile}",)
        return facts

    def borough(self, seat: int) -> str:
        """Return the borough that a living monster is in."""
        return BOROUGH_OF[self.monsters[seat].place]

    def living_in(self, borough: str) -> list[int]:
        """Return the seats of the monsters in a borough."""
        return [m.seat for m in self.monsters if BOROUGH_OF.get(m.place) == borough]

    def open_boroughs(self, seat: int) -> tuple[str, ...]:
        """Return the outer boroughs that have room for a monster, other than the one it is in."""
        return _open_boroughs(seat, tuple([monster.place for monster in self.monsters]))


@lru_cache(maxsize=4096)
def _open_boroughs(seat: int, places: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([b for b in OUTER if b != places[seat] and places.count(b) < ROOM])
