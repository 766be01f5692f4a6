"""Steps: the small records of which the rest of a game is made, and the pauses between them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

import attrs

from kotx.core import native
from kotx.core.actions import Action
from kotx.core.errors import PluginError
from kotx.core.plain import Plain
from kotx.core.table import shallow_copy

if TYPE_CHECKING:
    from kotx.core.game import Game


class Step(Plain):
    """The base of effects, events and hook records: one unit of work on a game's agenda.

    Clones share their steps, so never edit one. A step that pauses, for a decision or for chance,
    must do so before it changes anything, because loading a save runs it again.
    """

    __slots__ = ()
    visible: ClassVar[bool] = False
    """True if the step appears in `view.effects`, where bots can judge an action by it."""

    def run(self, game: "Game[Any, Any, Any]") -> "Pause | None":
        """Carry the step out, or return the pause at which the game must wait."""
        raise NotImplementedError

    def lapses(self, game: "Game[Any, Any, Any]", seat: int) -> bool:
        """Return True if the step should be dropped from the agenda when this seat resigns."""
        return False

    # Written once here: having attrs compile them for each kind of step slows every start-up.

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _fields(other) == _fields(self)

    def __repr__(self) -> str:
        fields = (f"{name}={value!r}" for name, value in _fields(self).items())
        return f"{type(self).__name__}({', '.join(fields)})"


def _fields(step: Any) -> dict[str, Any]:
    return attrs.asdict(step, recurse=False) if attrs.has(type(step)) else {"id": id(step)}


STEPS: dict[str, type[Step]] = {}
S = TypeVar("S", bound=Step)


@dataclass_transform()
def step(tag: str) -> Callable[[type[S]], type[S]]:
    """Return a class decorator that makes a `Step` subclass an attrs class, and registers it.

    Saves identify the class by `tag`, so never change the tag. Raise PluginError if another class
    already has it.
    """

    def define(plain: type[S]) -> type[S]:
        return register(native.define_step(plain), tag)

    return define


def register(cls: type[S], tag: str) -> type[S]:
    """Give a step record its tag, and return it."""
    owner: Any = STEPS.get(tag, cls)
    if owner.__qualname__ != cls.__qualname__:
        raise PluginError(f"the tag {tag!r} belongs to {owner.__module__}.{owner.__name__}")
    STEPS[tag] = cls
    record: Any = cls
    record.tag = tag
    return cls


Options = dict[Action, tuple[Step, ...]]
"""A mapping from each legal action to the steps that carry it out."""
_NO_OPTIONS: Options = {}


class Pause(Plain):
    """Why a game is not running: it waits for a decision or for chance, or it is over."""

    __slots__ = ()
    options: Options = _NO_OPTIONS

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal actions."""
        return ()


class Decision(Pause):
    """A pause at which a seat must choose an action. A step's `run` returns one to ask a seat."""

    __slots__ = ("about", "actions", "moment", "options", "seat", "visible")
    actions: tuple[Action, ...]

    def __init__(self, seat: int, moment: str, options: Options, about: Step | None = None) -> None:
        """Ask `seat` to choose among `options`. Its view shows `moment` and `about`."""
        self.seat = seat
        self.moment = moment
        self.options = options
        self.actions = tuple(options)
        self.about = about
        self.visible: dict[Action, list[Step]] | None = None

    def effects(self) -> dict[Action, tuple[Step, ...]]:
        """Return copies of the visible steps of each action that has any."""
        if self.visible is None:
            shown = ((a, [s for s in steps if s.visible]) for a, steps in self.options.items())
            self.visible = {action: steps for action, steps in shown if steps}
        return {action: tuple(map(shallow_copy, steps)) for action, steps in self.visible.items()}

    def __repr__(self) -> str:
        return f"Decision(seat={self.seat}, moment={self.moment!r}, actions={self.actions})"


@attrs.frozen
class Outcome(Pause):
    """The result of a finished game."""

    tag: ClassVar[str] = "outcome"

    winners: tuple[int, ...]
    """The seats that won. Empty if nobody did."""
    reason: str
    """How the game ended, such as `stars`, `last-standing` or `tower`."""
