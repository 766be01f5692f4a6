"""Rules and plugins: objects whose marked methods listen to hooks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from types import FunctionType, MethodDescriptorType, NoneType
from typing import Any, ClassVar, Generic, NamedTuple, get_args, get_origin, overload

from typing_extensions import TypeVar

from kotx.core import native
from kotx.core.chance import Rng
from kotx.core.components import Component, Position
from kotx.core.dice import Die
from kotx.core.effects import RuleId, Store, resumables
from kotx.core.errors import PluginError, describe_unknown
from kotx.core.hooks import Kind
from kotx.core.segments import Segment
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
    """Mark a method as a listener to the hook that it is named after.

    Use it bare, as `@hook`, or with these keywords.

    Args:
        on: the hooks to listen to, in place of the one that the method's name gives.
        order: listeners run lowest first, and then by the name of their rule. The default is 0.
        anyone: for a card, hear about every monster and not only the card's holder.
        zone: for a card, where it must be to listen: `"play"` (the default), `"market"`,
            `"hand"`, `"discards"`, or `"effect"` for its lasting effect.
    """

    def mark(function: Any) -> Any:
        native.mark(function, "hook_options", HookOptions(**options))
        return function

    return mark(function) if function else mark


def resumable(function: F) -> F:
    """Mark a rule's method as one that `call` may name, and so one that a save may refer to."""
    native.mark(function, "resumable", True)
    return function


class Rule(Component):
    """The base of plugins and card behaviours: an object whose `@hook` methods listen to hooks.

    One instance serves many games at once, so it must never change.
    """

    ignores_face_order: ClassVar[bool] = False
    """True if the rule never depends on the order of New York's faces, so nobody need be asked."""

    def rule_id(self) -> RuleId:
        """Return what `Plugin.rule` builds the rule from, and so how a save refers to it."""
        return self.name

    def __str__(self) -> str:
        return self.name

    @property
    def is_outside(self) -> bool:
        """True if the rule's code is not kotx's own, so that its answers are checked."""
        cls: type = type(self)
        return not cls.__module__.startswith("kotx.")

    def listeners(self) -> Iterator[Listener]:
        """Yield a listener for each `@hook` method. Override this to build listeners in code."""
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
            listener.rule, listener.owner = self.name, self
            listener.key = (listener.order, self.name, number)
        return listeners

    def asker(self) -> Step | None:
        """Return a view's `about` for the choices that it has a seat make."""
        return None

    def works_for(self, seat: int) -> bool:
        """Return True if it is a seat's own, so that what it has yet to do ends with that seat."""
        return False

    def needs(self) -> Iterator[str]:
        """Yield the names of the `Pack` methods that a host must call for the rule to work."""
        return (listener.hook for listener in self.listeners())

    def resume_at(self, name: str) -> Callable[..., Any]:
        """Return the resumable method of this name, or raise PluginError."""
        cls: type = type(self)
        if name not in resumables(cls):
            raise PluginError(f"{self} has no resumable function {name!r}")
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
        if name in hooks and not native.mark_of(function, "resumable"):
            yield "this is the name of a hook, so mark it with @hook"
        return
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    for hook_name in options.on or (name,):
        if hook_name not in hooks:
            yield f"in this game, {describe_unknown('hook', hook_name, hooks)}"
        elif code and code.co_argcount != len(arguments := _ARGUMENTS[hooks[hook_name]]):
            yield f"this hook takes ({', '.join(arguments)})"


class Plugin(Rule, Generic[S]):
    """A named rule with state that kotx keeps, clones and saves.

    Subclass `Plugin[State]`, where State is a frozen attrs class, or plain `Plugin` for no state.
    """

    state_type: ClassVar[Any] = NoneType
    games: ClassVar[Sequence[str]] = ()
    """The games that the plugin is for, such as `("tokyo",)`. With none, it is for any."""
    new_dice: ClassVar[Sequence[Die]] = ()
    """The kinds of die that the plugin adds to the game."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            if issubclass(get_origin(base) or object, Plugin):
                (cls.state_type,) = get_args(base)

    def start(self, table: Any, position: Position) -> S:
        """Return the plugin's first state. By default that is `State()`."""
        state: S = self.state_type()
        return state

    def state(self, table: BaseTable) -> S:
        """Return the plugin's current state."""
        state: S = table.states[self.name]
        return state

    def store(self, state: S) -> Store:
        """Return the effect that replaces the state. Yield it before any that read the state."""
        return Store(self.name, state)

    def view(self, table: Any, seat: int) -> object:
        """Return what a seat sees of this plugin. By default that is `public_view`."""
        return self.public_view(table)

    def public_view(self, table: Any) -> object:
        """Return what a spectator sees of this plugin. By default that is None."""
        return None

    def status(self, table: Any, seat: int) -> Sequence[str]:
        """Return short labels, such as `Berserk`, that every view shows beside a monster.

        If they say all that its view does, set `shown_as_status = True` on the view's class, and
        `kotx play` does not print the view too.
        """
        return ()

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        """Return what an agent of PettingZoo or OpenSpiel observes of it. By default, nothing.

        `words` has the game's own ids by kind, such as `face` and `place`. Its `monster` and
        `evolution` list all those in the game's files, seated or not.
        """
        return ()

    def redeal(self, table: Any, seat: int, rng: Rng) -> S:
        """Return the state with whatever a seat cannot see dealt anew, for `Game.clone`."""
        return self.state(table)

    def awake(self, state: S) -> bool:
        """Return False to have kotx skip the plugin's own hooks in this state, which saves time."""
        return True

    def in_force(self, state: S) -> Sequence[RuleId]:
        """Return the ids of further rules, such as cards in play, that listen in this state."""
        return ()

    def may_bring(self, hook: str) -> bool:
        """Return False if no rule from `in_force` ever listens to a hook. This only saves time."""
        return type(self).in_force is not Plugin.in_force

    def same_rules(self, old: S, new: S) -> bool:
        """Return True if `awake` and `in_force` agree for both states. This only saves time."""
        return False

    def rule(self, name: RuleId) -> Rule:
        """Build a rule from `in_force`: a tuple that begins with PLUGIN, or a name `PLUGIN/...`."""
        raise PluginError(f"{self.name} has no rule {name!r}")

    def __repr__(self) -> str:
        return f"<plugin {self.name}>"
