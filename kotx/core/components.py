"""What a game's rules and its plugins have in common: each owns a part of the table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import attrs

from kotx.core.steps import Step

Keys = Mapping[str, Any]


@attrs.frozen
class Position:
    """A table between two turns: the keys that were given for each seat, and for the rest."""

    seats: tuple[Keys, ...]
    table: Keys = attrs.field(factory=dict)
    active: int = 0


class Component:
    """A game or a plugin, with the hooks, verbs and position keys that it adds."""

    name: str
    """What a plugin, or another rule, is known by."""
    new_hooks: ClassVar[Sequence[Any]] = ()
    """The hooks that it adds: subclasses of Trigger or Moment, and the names of value hooks."""
    new_verbs: ClassVar[Sequence[str]] = ()
    """The verbs that it adds to actions."""
    seat_keys: Keys = {}  # noqa: RUF012
    """The type of each position key that it reads for a seat."""
    table_keys: Keys = {}  # noqa: RUF012
    """The type of each position key that it reads for the rest of the table."""

    def words(self) -> Mapping[str, Sequence[str]]:
        """Return the ids that its keys and actions may hold, by kind."""
        return {}

    def setup_steps(self, table: Any, position: Position) -> Sequence[Step]:
        """Return the draws that a new table needs before anyone decides anything."""
        return ()

    def describe_seat(self, table: Any, seat: int) -> Keys:
        """Return its position keys for one seat."""
        return {}

    def describe_table(self, table: Any) -> Keys:
        """Return its position keys for the rest of the table."""
        return {}

    def faults(self, table: Any) -> Iterable[str]:
        """Yield an error for each thing on the table that no game could reach."""
        return ()

    def start_faults(self, table: Any) -> Iterable[str]:
        """Yield errors for states that are valid in mid-turn but not at the start of one."""
        return ()
