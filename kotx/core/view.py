"""What one seat may know of a game, and what it is being asked."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

import attrs

from kotx.core.actions import Action
from kotx.core.errors import KotxError
from kotx.core.plain import Plain
from kotx.core.steps import Outcome, Step
from kotx.core.words import capitalise

V = TypeVar("V")


@attrs.frozen
class Option:
    """One legal action, as a front end shows it. Its dict leaves out what is empty or 0."""

    sparse: ClassVar[bool] = True

    action: Action
    label: str
    """A few words, for a button."""
    detail: str = ""
    """What it does or costs, where the label does not say."""
    card: str | None = None
    """The catalogue's key for the card that is bought, played, kept or used."""
    target: str | None = None
    """The key of a card that it is used on."""
    dice: tuple[str, ...] = ()
    """The faces that it rerolls, changes or spends."""
    price: int = 0
    """The energy that the seat really pays."""


@attrs.frozen
class Prompt:
    """The question that a seat must answer, with an option for each legal action."""

    text: str
    options: tuple[Option, ...]
    card: str | None = None
    """The catalogue's key for the card that asks, or that is asked about."""
    attacker: int | None = None
    """The seat whose attack or card the question is about."""


class PluginViews(dict[str, Any]):
    """What each plugin shows, by the plugin's name."""

    __slots__ = ()

    def of(self, kind: type[V]) -> V | None:
        """Return the one of this class, typed, or None if its plugin is not in the game."""
        return next((view for view in self.values() if isinstance(view, kind)), None)


@attrs.define(weakref_slot=False)
class View(Plain):
    """A snapshot for one seat. Editing it changes no game."""

    also_in_dict: ClassVar[dict[str, str]] = {"type": "tag", "prompt": "prompt"}

    seat: int | None
    """Whose view it is. A spectator's has None."""
    turn: int
    active: int
    decider: int | None
    """The seat that must decide, -1 for chance, or None once the game is over."""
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
    plugins: PluginViews

    @property
    def my_seat(self) -> int:
        """The seat whose view it is. A spectator has none, so this raises KotxError."""
        if self.seat is None:
            raise KotxError("this is a spectator's view, which has no seat")
        return self.seat

    @property
    def prompt(self) -> Prompt | None:
        """What the seat is asked, in words, or None unless the decision is its own."""
        return self.make_prompt() if self.actions else None

    def make_prompt(self) -> Prompt:
        """Put the seat's decision into words. Each game's view has its own."""
        text = "Your turn is about to begin." if self.moment == "begin" else "What do you do?"
        return Prompt(text, tuple([Option(action, capitalise(action)) for action in self.actions]))
