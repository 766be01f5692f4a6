"""Rules and plugins: objects whose marked methods listen to hooks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from types import FunctionType, MethodDescriptorType, NoneType
from typing import Any, ClassVar, Generic, NamedTuple, get_args, get_origin, overload

from typing_extensions import TypeVar

from kotx.core import native
from kotx.core.chance import Rng
from kotx.core.components import Component, Position
from kotx.core.effects import Store, resumables
from kotx.core.errors import PluginError, describe_unknown
from kotx.core.hooks import Kind
from kotx.core.steps import Step
from kotx.core.table import BaseTable, Listener

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", default=None)

_METHODS = (FunctionType, MethodDescriptorType)
_ARGUMENTS = {
    "trigger": ("self", "table", "event"),
    "moment": ("self", "table", "moment"),
    "value": ("self", "table", "subject", "value"),
}


class HookOptions(NamedTuple):
    """What `@hook(...)` was given."""

    order: int = 0
    on: Sequence[str] = ()
    anyone: bool = False
    zone: str = "play"


@overload
def hook(function: F, /) -> F: ...
@overload
def hook(
    *, order: int = 0, on: Sequence[str] = (), anyone: bool = False, zone: str = "play"
) -> Callable[[F], F]: ...
def hook(function: Any = None, /, **options: Any) -> Any:
    """Mark a method as a listener to the hook that it is named after, or to those in `on`.

    Listeners run by `order`, lowest first, and then by the name of their rule. A card's listener
    hears only about its holder unless `anyone` is true, and only while the card is in `zone`.
    """

    def mark(function: Any) -> Any:
        native.mark(function, "hook_options", HookOptions(**options))
        return function

    return mark(function) if function else mark


def resumable(function: F) -> F:
    """Mark a method as one that `call` may name, and so a save may hold."""
    native.mark(function, "resumable", True)
    return function


class Rule(Component):
    """Listens to hooks. One rule serves many games at once, so it never changes."""

    ignores_face_order: ClassVar[bool] = False
    """True if the order in which dice resolve never matters to it, so nobody need be asked."""

    def listeners(self) -> Iterator[Listener]:
        """Yield a listener for each of its hooks."""
        for name, options, function in self.hook_methods():
            yield Listener(name, function, options.order)

    def hook_methods(self) -> Iterator[tuple[str, HookOptions, Callable[..., Any]]]:
        """Yield each hook that a marked method listens to, with the options and the method."""
        for name, options in hook_options(type(self)).items():
            for hook_name in options.on or (name,):
                yield hook_name, options, getattr(self, name)

    def register(self, hooks: Mapping[str, Kind]) -> tuple[Listener, ...]:
        """Return its listeners in their order, or raise PluginError if one does not fit a hook."""
        cls: type = type(self)
        for name, function in _methods(cls).items():
            for fault in _signature_faults(name, function, hooks):
                raise PluginError(f"{cls.__name__}.{name}: {fault}")
        listeners = tuple(self.listeners())
        for number, listener in enumerate(listeners):
            listener.rule, listener.key = self.name, (listener.order, self.name, number)
        return listeners

    def asker(self) -> Step | None:
        """Return a view's `about` for the choices that it has a seat make."""
        return None

    def works_for(self, seat: int) -> bool:
        """Return True if it is a seat's own, so that what it has yet to do ends with that seat."""
        return False

    def needs(self) -> Iterator[str]:
        """Yield the calls that a host engine must make for it to work."""
        return (listener.hook for listener in self.listeners())

    def resume_at(self, name: str) -> Callable[..., Any]:
        """Return the resumable method of this name, or raise PluginError."""
        cls: type = type(self)
        if name not in resumables(cls):
            raise PluginError(f"{self.name} has no resumable function {name!r}")
        function: Callable[..., Any] = getattr(self, name)
        return function


def hook_options(cls: type) -> dict[str, HookOptions]:
    """Return the options of each method of a class that is marked with `@hook`."""
    return _hook_options(cls)


@cache
def _hook_options(cls: type) -> dict[str, HookOptions]:
    marks = ((name, native.mark_of(m, "hook_options")) for name, m in _methods(cls).items())
    return {name: options for name, options in marks if options}


@cache
def _methods(cls: type) -> dict[str, Any]:
    members = {name: getattr(cls, name, None) for name in dir(cls) if not name.startswith("__")}
    return {name: member for name, member in members.items() if isinstance(member, _METHODS)}


def _signature_faults(name: str, function: Any, hooks: Mapping[str, Kind]) -> Iterator[str]:
    if not (options := native.mark_of(function, "hook_options")):
        if name in hooks:
            yield "this is the name of a hook, so mark it with @hook"
        return
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    for hook_name in options.on or (name,):
        if hook_name not in hooks:
            yield describe_unknown("hook", hook_name, hooks)
        elif code and code.co_argcount != len(arguments := _ARGUMENTS[hooks[hook_name]]):
            yield f"this hook takes ({', '.join(arguments)})"


class Plugin(Rule, Generic[S]):
    """A named rule with state that kotx keeps, clones and saves.

    Subclass `Plugin[State]`, where State is a frozen attrs class, or plain `Plugin` for no state.
    """

    state_type: ClassVar[Any] = NoneType

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            if issubclass(get_origin(base) or object, Plugin):
                (cls.state_type,) = get_args(base)

    def start(self, table: Any, position: Position) -> S:
        """Return its state as a game begins."""
        state: S = self.state_type()
        return state

    def state(self, table: BaseTable) -> S:
        """Return its state at this table."""
        state: S = table.states[self.name]
        return state

    def store(self, state: S) -> Store:
        """Return the effect that replaces its state. Put it before effects that read the state."""
        return Store(self.name, state)

    def view(self, table: Any, seat: int) -> object:
        """Return what a seat may know of its state. By default, what a spectator sees."""
        return self.public_view(table)

    def public_view(self, table: Any) -> object:
        """Return what a spectator sees of this plugin. By default that is nothing."""
        return None

    def redeal(self, table: Any, seat: int, rng: Rng) -> S:
        """Return its state, with whatever the seat cannot see dealt anew."""
        return self.state(table)

    def awake(self, state: S) -> bool:
        """Return False if its own hooks have nothing to do in this state, so they cost no time."""
        return True

    def in_force(self, state: S) -> Sequence[str]:
        """Return the names of the further rules, such as cards in play, that this state brings."""
        return ()

    def may_bring(self, hook: str) -> bool:
        """Return False if no rule that `in_force` names ever listens to a hook. This saves time."""
        return type(self).in_force is not Plugin.in_force

    def same_rules(self, old: S, new: S) -> bool:
        """Return True if `awake` and `in_force` are sure to be unchanged. This only saves time."""
        return False

    def rule(self, name: str) -> Rule:
        """Make a rule that `in_force` may name. The name starts with the plugin's and a slash."""
        raise PluginError(f"{self.name} has no rule {name!r}")

    def __repr__(self) -> str:
        return f"<plugin {self.name}>"
