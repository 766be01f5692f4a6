"""The race's table."""

from typing import Self

import attrs

from kotx.core import table as core
from kotx.core.chance import Deck
from kotx.race.board import Board
from kotx.race.plan import TUNNEL


@attrs.define(weakref_slot=False)
class RaceTable(core.BaseTable):
    """The state of a race: the markers, Kong and the Danger deck."""

    markers: list[str] = attrs.field(factory=list)
    """Each seat's space."""
    skips: tuple[int, ...] = ()
    """The turns that each seat has lost to cards. It still spins for Kong in them."""
    kong: str = TUNNEL
    deck: Deck = attrs.field(factory=Deck)
    spin: tuple[int, ...] = ()
    """The latest outer and inner number."""
    board: Board = attrs.field(init=False, repr=False, eq=False)

    def copy(self) -> Self:
        twin = core.BaseTable.copy(self)
        twin.markers, twin.board = self.markers.copy(), self.board
        return twin
