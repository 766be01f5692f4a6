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
    """One thing still to do. Steps are shared between clones, so they are never edited.

    A step that pauses, for a decision or for chance, does so before it changes anything.
    It stays on the agenda, and loading a save runs it again to ask the same question.
    """

    __slots__ = ()
    visible: ClassVar[bool] = False
    """True if a view shows it among the effects of an action, so that a bot can judge that."""

    def run(self, game: "Game[Any]") -> "Pause | None":
        """Carry the step out, or return the pause at which the game must wait."""
        raise NotImplementedError

    def lapses(self, game: "Game[Any]", seat: int) -> bool:
        """Return True if the step is dropped from the agenda when this seat resigns."""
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
    """Make a class a step record, which saves know by this tag for good."""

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
    """A seat's legal actions, each with the steps that carry it out."""

    __slots__ = ("about", "actions", "moment", "options", "seat", "visible")
    actions: tuple[Action, ...]

    def __init__(self, seat: int, moment: str, options: Options, about: Step | None = None) -> None:
        self.seat = seat
        self.moment = moment
        self.options = options
        self.actions = tuple(options)
        self.about = about
        self.visible: dict[Action, list[Step]] | None = None

    def effects(self) -> dict[Action, tuple[Step, ...]]:
        """Return copies of the visible steps of each action that has any."""
        if self.visible is None:
            shown = (
                (a, [s for s in steps if getattr(s, "visible", False)])
                for a, steps in self.options.items()
            )
            self.visible = {action: steps for action, steps in shown if steps}
        return {action: tuple(map(shallow_copy, steps)) for action, steps in self.visible.items()}

    def __repr__(self) -> str:
        return f"Decision(seat={self.seat}, moment={self.moment!r}, actions={self.actions})"


@attrs.frozen
class Outcome(Pause):
    """Who won, and why."""

    tag: ClassVar[str] = "outcome"

    winners: tuple[int, ...]
    reason: str
