"""What one seat may know of a game."""

from collections.abc import Mapping
from typing import Any

import attrs

from kotx.core.actions import Action
from kotx.core.steps import Outcome, Step


@attrs.define(weakref_slot=False)
class View:
    """A snapshot for one seat. Editing it changes no game."""

    seat: int
    """Whose view it is. A spectator's has None."""
    turn: int
    active: int
    resigned: tuple[int, ...]
    outcome: Outcome | None
    actions: tuple[Action, ...]
    """The seat's legal actions. Empty unless the decision is its own."""
    moment: str | None
    """What kind of decision that is, such as `roll` or `yield`."""
    about: Step | None
    """The details of that moment, such as the loss that is coming."""
    effects: Mapping[Action, tuple[Step, ...]]
    """What each action does at once, for those of which that is known."""
    plugins: Mapping[str, Any]
    """What each plugin shows to this seat, by the plugin's name."""
