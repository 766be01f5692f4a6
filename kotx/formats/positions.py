"""Reading a position: a table between two turns, in the plain keys that case files use."""

from collections.abc import Mapping, Sequence
from typing import Any

from kotx.core.components import MID_TURN, Position
from kotx.core.errors import BadInput, raise_if_errors
from kotx.core.rules import Rules
from kotx.core.table import parse_seat
from kotx.formats.reading import Reader, converter

_NOT_BETWEEN_TURNS = (
    "this position was not taken between two turns, so a game cannot go on from it. To keep a game"
    " at any pause, use kotx.dumps or game.clone. For a position that goes on exactly, take it at"
    " the `begin` pause of a game with stepwise=True. To play the active seat's turn again from"
    " this table, income included, delete this key"
)


class PositionReader(Reader):
    """Reads positions, and parts of them, for one set of rules."""

    def __init__(self, rules: Rules[Any]) -> None:
        parts = rules.components
        self.players = rules.players
        self.ids = [player.id for player in rules.players]
        super().__init__(**rules.all_words() | {"seat": self.ids})
        self._own_words = rules.own_words() | {"seat": self.ids}
        added = [plugin for plugin in rules.plugins.values() if plugin.is_outside]
        self._added_types = [
            t for p in added for t in (*p.seat_keys.values(), *p.table_keys.values())
        ]
        self.seat_keys = {key: kind for part in parts for key, kind in part.seat_keys.items()}
        self.table_keys = {key: kind for part in parts for key, kind in part.table_keys.items()}

    def words_for(self, kind: Any) -> Mapping[str, Sequence[str]]:
        """A plugin's words are valid in its own keys, but the game could not play them."""
        return self.words if kind in self._added_types else self._own_words

    def position(self, raw: object) -> Position:
        """Read a whole position, or raise BadInput."""
        keys = self.keys(raw, {"active": Any, "seats": Any, MID_TURN: bool, **self.table_keys}, "")
        if keys.pop(MID_TURN, False):
            self.fault(MID_TURN, _NOT_BETWEEN_TURNS)
        active = self.seat(keys.pop("active", 0), "active")
        seats = self.seats(keys.pop("seats", {}), "seats")
        raise_if_errors(self.faults, "position")
        return Position(tuple(seats.get(n, {}) for n in range(len(self.ids))), keys, active or 0)

    def plain(self, position: Position) -> dict[str, Any]:
        """Return a position as JSON data that shares nothing with the caller's."""
        seats = dict(zip(self.ids, position.seats, strict=True))
        keys = {"active": self.ids[position.active], "seats": seats, **position.table}
        plain: dict[str, Any] = converter(False).unstructure(keys)
        return plain

    def seats(self, raw: object, place: str) -> dict[int, dict[str, Any]]:
        """Read the keys of each seat, from a list or from a table by seat."""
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
        """Return the seat with this number, name or id, or note a fault and return None."""
        try:
            return parse_seat(raw, self.players, place)
        except BadInput as error:
            self.fault("", str(error))
            return None
