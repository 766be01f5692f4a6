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
    """One legal action, as a front end shows it. Its JSON omits the fields at their defaults."""

    sparse: ClassVar[bool] = True
    also_in_dict: ClassVar[dict[str, str]] = {"verb": "verb"}

    action: Action
    label: str
    """A few words, for a button."""
    detail: str = ""
    """What the action does or costs, if the label does not say."""
    card: str | None = None
    """The catalogue's key for the card that is bought, played, kept or used."""
    target: str | None = None
    """The catalogue's key for the card that the action is aimed at."""
    dice: tuple[str, ...] = ()
    """The faces that the action rerolls, changes or spends."""
    price: int = 0
    """The energy that the seat would pay, after any discount."""
    seat: int | None = None
    """The seat that the action is aimed at, or that sells the card."""
    new_dice: tuple[str, ...] = ()
    """The faces that `dice` are changed to, or that the action adds."""
    place: str | None = None
    """The id of the borough or the race's space that the action goes to or happens in."""
    tile: str | None = None
    """The id of the building or unit that the action is aimed at."""
    stack: int | None = None
    """The stack in `place` that has the building on top, counted from 0."""

    @property
    def verb(self) -> str:
        """The kind of action, such as `reroll`, `buy` or `use`."""
        return self.action.verb


@attrs.frozen
class Prompt:
    """The question that a seat must answer, with an option for each legal action."""

    text: str
    options: tuple[Option, ...]
    card: str | None = None
    """The catalogue's key for the card that asks the question, or that the question is about."""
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
    """A snapshot of what one seat, or a spectator, may know. Edits to it do not reach the game."""

    also_in_dict: ClassVar[dict[str, str]] = {"type": "tag", "prompt": "prompt"}

    seat: int | None
    """The viewing seat, or None for a spectator."""
    turn: int
    """The number of turns begun so far."""
    active: int
    """The seat whose turn it is."""
    decider: int | None
    """The seat that must decide, -1 for chance, or None once the game is over."""
    resigned: tuple[int, ...]
    """The seats that have resigned."""
    outcome: Outcome | None
    actions: tuple[Action, ...]
    """The seat's legal actions. Empty unless this seat must decide."""
    moment: str | None
    """The kind of decision that the seat faces, such as `roll` or `yield`, or None."""
    about: Step | None
    """The details of the seat's decision, such as a coming loss of health, or None."""
    effects: Mapping[Action, tuple[Step, ...]]
    """The immediate effects of each legal action, where those are known."""
    plugins: PluginViews
    """Each plugin's view, by the plugin's name. `plugins.of(TowerView)` finds one by class."""

    @property
    def my_seat(self) -> int:
        """The viewing seat, typed as `int`. A spectator's view raises KotxError."""
        if self.seat is None:
            raise KotxError("this is a spectator's view, which has no seat")
        return self.seat

    @property
    def prompt(self) -> Prompt | None:
        """The seat's decision in words, for a front end. None unless this seat must decide."""
        return self.make_prompt() if self.actions else None

    def make_prompt(self) -> Prompt:
        """Put the seat's decision into words. Each game's view has its own."""
        text = "Your turn is about to begin." if self.moment == "begin" else "What do you do?"
        return Prompt(text, tuple([Option(action, capitalise(action)) for action in self.actions]))
