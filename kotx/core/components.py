"""What a game's rules and its plugins have in common: each owns a part of the table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import attrs

from kotx.core.steps import Step

Keys = Mapping[str, Any]
"""A mapping from the keys of a position to their values, or to their types."""
MID_TURN = "mid_turn"
"""The key that marks a position as taken at some pause other than the one between two turns."""


@attrs.frozen
class Position:
    """A parsed position, as a plugin's `start` receives it. Omitted keys are absent."""

    seats: tuple[Keys, ...]
    """The keys that were given for each seat."""
    table: Keys = attrs.field(factory=dict)
    """The keys that were given for the rest of the table."""
    active: int = 0
    """The seat that plays first."""


class Component:
    """A game or a plugin, with the hooks, verbs and position keys that it adds."""

    name: str
    """The rule's unique name. A plugin's is in lower case with hyphens, such as `house-rule`."""
    new_hooks: ClassVar[Sequence[Any]] = ()
    """The hooks that the rule adds: subclasses of Trigger or Moment, and names of value hooks."""
    new_verbs: ClassVar[Sequence[str]] = ()
    """The verbs that the rule adds to actions."""
    seat_keys: Keys = {}  # noqa: RUF012
    """The keys that the rule adds to each seat of a position, with their types."""
    table_keys: Keys = {}  # noqa: RUF012
    """The keys that the rule adds to the top level of a position, with their types."""

    def words(self) -> Mapping[str, Sequence[str]]:
        """Return the ids that the rule's position keys and actions use, by kind."""
        return {}

    def setup_steps(self, table: Any, position: Position) -> Sequence[Step]:
        """Return the steps, such as draws, that a new table needs before the first decision."""
        return ()

    def opening(self, table: Any, first: int) -> Sequence[Step]:
        """Return the steps that end the set-up, once it is known which seat plays first."""
        return ()

    def describe_seat(self, table: Any, seat: int) -> Keys:
        """Return the current values of `seat_keys` for one seat."""
        return {}

    def describe_table(self, table: Any) -> Keys:
        """Return the current values of `table_keys`."""
        return {}

    def faults(self, table: Any) -> Iterable[str]:
        """Yield an error for each thing on the table that no game could reach."""
        return ()

    def start_faults(self, table: Any) -> Iterable[str]:
        """Yield errors for states that are valid in mid-turn but not at the start of one."""
        return ()
