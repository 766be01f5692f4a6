"""Rules and plugins: objects whose marked methods listen to hooks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from types import FunctionType, NoneType
from typing import Any, ClassVar, Generic, TypeVar, cast, get_args, get_origin, overload

from kotx.core.chance import Rng
from kotx.core.effects import Store
from kotx.core.errors import PluginError, describe_unknown
from kotx.core.hooks import Kind
from kotx.core.table import BaseTable, Listener
from kotx.formats.positions import Component, Position

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S")

_ARGUMENTS = {
    "trigger": ("self", "table", "event"),
    "moment": ("self", "table", "moment"),
    "value": ("self", "table", "subject", "value"),
}


@overload
def hook(function: F, /) -> F: ...
@overload
def hook(*, order: int) -> Callable[[F], F]: ...
def hook(function: Any = None, /, *, order: int = 0) -> Any:
    """Mark a method as a listener to the hook that it is named after.

    Listeners run by `order`, lowest first, and then by the name of their rule.
    """

    def mark(function: Any) -> Any:
        function.hook_order = order
        return function

    return mark(function) if function else mark


def resumable(function: F) -> F:
    """Mark a method as one that `call` may name, and so a save may hold."""
    function.resumable = function.__name__  # type: ignore[attr-defined]
    return function


class Rule:
    """Listens to hooks. One rule serves many games at once, so it never changes."""

    name: str

    def listening(self) -> Iterator[tuple[str, int, Callable[..., Any]]]:
        """Each hook that it listens to, with the order and the function."""
        cls: type = type(self)
        for name, function in _methods(cls).items():
            if hasattr(function, "hook_order"):
                yield name, function.hook_order, getattr(self, name)

    @classmethod
    def has_hooks(cls) -> bool:
        return any(hasattr(member, "hook_order") for member in _methods(cast(type, cls)).values())

    def register(self, hooks: Mapping[str, Kind]) -> tuple[Listener, ...]:
        """Its listeners, once they are checked against a game's hooks."""
        cls: type = type(self)
        for name, function in _methods(cls).items():
            if fault := _fault(name, function, hooks):
                raise PluginError(f"{cls.__name__}.{name}: {fault}")
        return tuple(
            Listener((order, self.name, number), self.name, name, function)
            for number, (name, order, function) in enumerate(self.listening())
        )

    def resume_at(self, name: str) -> Callable[..., Any]:
        cls: type = type(self)
        if name not in _resumables(cls):
            raise PluginError(f"{self.name} has no resumable function {name!r}")
        function: Callable[..., Any] = getattr(self, name)
        return function


@cache
def _methods(cls: type) -> dict[str, FunctionType]:
    members = {name: getattr(cls, name, None) for name in dir(cls) if not name.startswith("__")}
    return {name: member for name, member in members.items() if isinstance(member, FunctionType)}


@cache
def _resumables(cls: type) -> frozenset[str]:
    """A method that overrides a resumable one is resumable too."""
    members = (member for base in cls.__mro__ for member in vars(base).items())
    return frozenset(name for name, member in members if hasattr(member, "resumable"))


def _fault(name: str, function: FunctionType, hooks: Mapping[str, Kind]) -> str | None:
    if not hasattr(function, "hook_order"):
        return "this is the name of a hook, so mark it with @hook" if name in hooks else None
    if name not in hooks:
        return describe_unknown("hook", name, hooks)
    arguments = _ARGUMENTS[hooks[name]]
    if getattr(function, "__wrapped__", function).__code__.co_argcount != len(arguments):
        return f"this hook takes ({', '.join(arguments)})"
    return None


class Plugin(Rule, Component, Generic[S]):
    """A named rule with state that kotx keeps, clones and saves.

    Subclass `Plugin[State]`, where State is a frozen attrs class, or plain `Plugin` for no state.
    """

    state_type: ClassVar[Any] = NoneType

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            if get_origin(base) is Plugin:
                (cls.state_type,) = get_args(base)

    def start(self, table: Any, position: Position) -> S:
        """Its state as a game begins."""
        state: S = self.state_type()
        return state

    def state(self, table: BaseTable) -> S:
        state: S = table.states[self.name]
        return state

    def store(self, state: S) -> Store:
        """The effect that replaces its state. Put it before effects that may read the state."""
        return Store(self.name, state)

    def view(self, table: Any, seat: int) -> object:
        """What a seat may know of its state. Nothing, unless the plugin says more."""
        return None

    def redeal(self, table: Any, seat: int, rng: Rng) -> S:
        """Its state, with whatever the seat cannot see dealt anew."""
        return self.state(table)

    def awake(self, state: S) -> bool:
        """Whether its own hooks have anything to do in this state. If not, they cost no time."""
        return True

    def in_force(self, state: S) -> Sequence[str]:
        """The names of the further rules, such as cards in play, that this state brings."""
        return ()

    def same_rules(self, old: S, new: S) -> bool:
        """A quick way to tell that `awake` and `in_force` are unchanged. It may always say no."""
        return False

    def rule(self, name: str) -> Rule:
        """Make a rule that `in_force` may name. The name starts with the plugin's and a slash."""
        raise PluginError(f"{self.name} has no rule {name!r}")

    def __repr__(self) -> str:
        return f"<plugin {self.name}>"
