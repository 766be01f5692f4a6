"""Positions: a table between two turns, in the plain keys that case files use."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import attrs

from kotx.core.errors import describe_unknown, raise_if_errors
from kotx.core.steps import Step
from kotx.core.table import Player, find_seat
from kotx.formats.reading import Reader, converter

Keys = Mapping[str, Any]


@attrs.frozen
class Position:
    """The keys that were given, for each seat and for the rest of the table."""

    seats: tuple[Keys, ...]
    table: Keys = attrs.field(factory=dict)
    active: int = 0


class Component:
    """A game or a plugin, as the owner of some of a position's keys."""

    seat_keys: ClassVar[Keys] = {}
    """The type of each key that it reads for a seat."""
    table_keys: ClassVar[Keys] = {}
    """The type of each key that it reads for the rest of the table."""

    def words(self) -> Mapping[str, Sequence[str]]:
        """The ids that its keys may hold, by kind."""
        return {}

    def setup_steps(self, table: Any, position: Position) -> Sequence[Step]:
        """What chance must settle on a new table before anyone decides anything."""
        return ()

    def describe_seat(self, table: Any, seat: int) -> Keys:
        return {}

    def describe_table(self, table: Any) -> Keys:
        return {}

    def faults(self, table: Any) -> Iterable[str]:
        """What is impossible about this table."""
        return ()

    def start_faults(self, table: Any) -> Iterable[str]:
        """What may be so only in the set-up, as a monster falls, or as a game ends."""
        return ()


class PositionReader(Reader):
    """Reads positions, and parts of them, for one set of players and rules."""

    def __init__(self, players: Sequence[Player], parts: Sequence[Component]) -> None:
        self.players = players
        self.ids = [player.id for player in players]
        words = {kind: ids for part in parts for kind, ids in part.words().items()}
        super().__init__(seat=self.ids, **words)
        self.seat_keys = {key: kind for part in parts for key, kind in part.seat_keys.items()}
        self.table_keys = {key: kind for part in parts for key, kind in part.table_keys.items()}

    def position(self, raw: object) -> Position:
        keys = self.keys(raw, {"active": Any, "seats": Any, **self.table_keys}, "")
        active = self.seat(keys.pop("active", 0), "active")
        seats = self.seats(keys.pop("seats", {}), "seats")
        raise_if_errors(self.faults, "position")
        return Position(tuple(seats.get(n, {}) for n in range(len(self.ids))), keys, active or 0)

    def plain(self, position: Position) -> dict[str, Any]:
        """A position as JSON can hold it, sharing nothing with what the caller gave."""
        seats = dict(zip(self.ids, position.seats, strict=True))
        keys = {"active": self.ids[position.active], "seats": seats, **position.table}
        plain: dict[str, Any] = converter().unstructure(keys)
        return plain

    def seats(self, raw: object, place: str) -> dict[int, dict[str, Any]]:
        if isinstance(raw, list | tuple):
            raw = dict(enumerate(raw))
        seats: dict[int, dict[str, Any]] = {}
        for name, keys in (self.read(raw, dict[Any, Any], place) or {}).items():
            if (seat := self.seat(name, place)) in seats:
                self.fault(place, f"{self.ids[seat]!r} is given twice")
            elif seat is not None:
                seats[seat] = self.keys(keys, self.seat_keys, f"{place}.{self.ids[seat]}")
        return seats

    def seat(self, raw: object, place: str) -> int | None:
        """The seat that a number or an id names."""
        if isinstance(raw, str) and (seat := find_seat(raw, self.players)) is not None:
            return seat
        if type(raw) is int and raw in range(len(self.ids)):
            return raw
        self.fault(place, describe_unknown("seat", raw, self.ids))
        return None
