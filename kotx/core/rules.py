"""A game's fixed rules, players and plugins: everything that its clones share."""

from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from kotx.core.chance import Rng, without
from kotx.core.components import Component, Position
from kotx.core.effects import RuleId
from kotx.core.errors import PluginError, describe_unknown, quote, raise_if_errors
from kotx.core.hooks import Kind, Moment, StartOfGame
from kotx.core.plugins import Plugin, Rule
from kotx.core.steps import Step
from kotx.core.table import BaseTable, Listener, Listeners, Player
from kotx.core.turns import NextTurn
from kotx.core.view import View
from kotx.core.words import slug

if TYPE_CHECKING:
    from kotx.core.game import Game

_KEY = attrgetter("key")
_NOBODY: tuple[Listener, ...] = ()
_CORE_VERBS = ("begin", "pass", "choose", "roll", "draw")
T = TypeVar("T", bound=BaseTable)
P = TypeVar("P", bound=Plugin[Any])


class Rules(Component, Generic[T]):
    """The base of each game's rules. `setup` is the plain record that they were built from."""

    own_moments: ClassVar[Sequence[str]]
    """The kinds of decision that the game has, apart from those that plugins add."""
    passive_verbs: ClassVar[Sequence[str]] = ("pass",)
    """The verbs of actions that do nothing, which are listed first."""
    table_type: type[T]
    title: str
    throw_verb = "roll"
    """How a caller supplies the chance that every turn has."""
    outside: tuple[Any, ...] = ()
    """The plugins and card behaviours that the caller brought."""
    trusted = True
    """False if a user's code or data may fail in play. Each action then keeps a way back."""
    skip_passes = False
    """True if nobody is asked where they can only pass (R-14)."""
    checker: ClassVar[Callable[..., Callable[..., Any]]]

    def __init__(
        self,
        players: tuple[Player, ...],
        plugins: Sequence[Plugin[Any]],
        setup: Any,
        idle_hooks: Sequence[Any] = (),
    ) -> None:
        """Rules may listen to `idle_hooks` even if the plugin that fires them is switched off."""
        self.idle_hooks = idle_hooks
        self.players = players
        self.setup = setup
        self.plugins = _by_name(plugins)
        self.components: tuple[Component, ...] = (self, *self.plugins.values())
        self.hooks = dict(_declared_hooks(self.components, idle_hooks))
        verbs = (verb for part in self.components for verb in part.new_verbs)
        self.verbs = tuple(dict.fromkeys((*_CORE_VERBS, *verbs)))
        added = (hook for plugin in self.plugins.values() for hook in plugin.new_hooks)
        moments = (*self.own_moments, *(h.tag for h in added if _kind(h) == "moment"))
        self.moments = tuple(dict.fromkeys(moments))
        self.turns: list[Step] = []
        """The step that starts each seat's turn."""
        self._rules: dict[RuleId, Rule] = dict(self.plugins)
        self._listeners = {name: self._register(rule) for name, rule in self._rules.items()}
        self.function: Callable[[RuleId, str, Kind], Listener] = cache(self._function)

    def __repr__(self) -> str:
        return f"<rules of {self.title}, with {', '.join(self.plugins) or 'no plugins'}>"

    # What each game defines.

    def build_table(self, position: Position) -> T:
        """Return the table of a position, without the plugins' states."""
        raise NotImplementedError

    def roll_for_first_turn(self, game: "Game[T]", seat: int) -> int:
        """Throw for a seat, and return its score. The highest starts."""
        raise NotImplementedError

    def redeal(self, table: T, rng: Rng) -> None:
        """Forget whatever no seat can see, so that it is drawn anew."""

    def pass_turn(self, game: "Game[T]") -> None:
        """Go on to the next turn, since the active seat resigned before its own began."""
        game.push(NextTurn(game.table.playing(game.table.active)[0]))

    def standing(self, table: T) -> tuple[int, ...]:
        """Return the seats that are in the game, and need no rescue to stay in it."""
        return table.playing(0)

    def remove(self, game: "Game[T]", seat: int) -> None:
        """Take the pieces of a seat that has resigned off the table."""
        raise NotImplementedError

    def view(self, table: T, *common: Any) -> View:
        """Return a view, from the fields of `View` and what the table shows to everyone."""
        raise NotImplementedError

    # Positions.

    @cached_property
    def default_position(self) -> Position:
        """The position with no key given."""
        return Position(({},) * len(self.players))

    @cached_property
    def initial_table(self) -> T:
        """The table before the set-up. Each new game copies it."""
        return self.table_at(self.default_position)

    @cached_property
    def initial_steps(self) -> list[Step]:
        """The set-up's draws for the initial table."""
        return self.all_setup_steps(self.initial_table, self.default_position)

    def all_setup_steps(self, table: T, position: Position) -> list[Step]:
        """Return the `setup_steps` of the game and of every plugin."""
        parts = (self.checked(p, p.setup_steps, "setup_steps") for p in self.plugins.values())
        return [step for steps in (self.setup_steps, *parts) for step in steps(table, position)]

    def all_opening_steps(self, table: T, first: int) -> list[Step]:
        """Return the `opening` steps of the game and of every plugin."""
        return [step for opening in self._openings for step in opening(table, first)]

    @cached_property
    def _openings(self) -> list[Callable[[T, int], Sequence[Step]]]:
        plugins = self.plugins.values()
        return [self.opening, *[self.checked(p, p.opening, "opening") for p in plugins]]

    def all_words(self) -> dict[str, Sequence[str]]:
        """Return the `words` of the game and of every plugin."""
        words: dict[str, Sequence[str]] = {}
        for part in self.components:
            for kind, ids in part.words().items():
                words[kind] = [*dict.fromkeys([*words[kind], *ids])] if kind in words else ids
        return words

    def own_words(self) -> dict[str, Sequence[str]]:
        """Return the `words` of the game and of the bundled plugins alone."""
        bundled = [self, *(plugin for plugin in self.plugins.values() if not plugin.is_outside)]
        return {kind: ids for part in bundled for kind, ids in part.words().items()}

    def table_at(self, position: Position) -> T:
        """Return the table of a position, with every plugin's state."""
        table = self.build_table(position)
        table.active = position.active
        table.resigned = tuple(n for n, keys in enumerate(position.seats) if keys.get("resigned"))
        self.attach(table, {})
        starts = {n: self.checked(p, p.start, "start", "state") for n, p in self.plugins.items()}
        self.attach(table, {name: start(table, position) for name, start in starts.items()})
        return table

    def attach(self, table: T, states: dict[str, Any]) -> None:
        """Give a new table the parts that it shares with its clones."""
        table.players = self.players
        table.states = states
        names = [name for p in states for name in _in_force(self.plugins[p], states[p])]
        table.listeners = self._update_listeners({}, (), names)

    def check(self, table: T, source: str) -> None:
        """Raise BadInput if no game could reach this table."""
        raise_if_errors(self.faults(table), source)  # plugins may rely on a sound base game
        raise_if_errors((f for p in self.plugins.values() for f in p.faults(table)), source)

    def check_start(self, table: T) -> None:
        """Raise BadInput if no turn could begin at this table."""
        self.check(table, "position")
        raise_if_errors((f for c in self.components for f in c.start_faults(table)), "position")

    def describe(self, table: T) -> dict[str, Any]:
        """Return a table as the keys of a position."""
        seats: dict[str, dict[str, Any]] = {player.id: {} for player in self.players}
        position = {"active": self.players[table.active].id, "seats": seats}
        for part in self.components:
            position.update(part.describe_table(table))
            for seat, keys in enumerate(seats.values()):
                keys.update(part.describe_seat(table, seat))
        for seat in table.resigned:
            seats[self.players[seat].id]["resigned"] = True
        return position

    # Plugins and the rules that they bring.

    def plugin(self, kind: type[P]) -> P:
        """Return the game's plugin of this class, or raise PluginError if it has none."""
        if not isinstance(plugin := self.plugins.get(kind.name), kind):
            raise PluginError(f"this game has no {kind.name!r} plugin")
        return plugin

    def update(self, game: "Game[T]", name: str, state: object) -> None:
        """Replace a plugin's state in the course of a game."""
        self.store(game.table, name, state)

    def store(self, table: T, name: str, state: object) -> None:
        """Replace a plugin's state, and with it the rules in force."""
        plugin, old = self.plugins[name], table.states[name]
        if state is old:
            return
        table.states = table.states.copy()
        table.states[name] = state
        if not plugin.same_rules(old, state):
            before, after = _in_force(plugin, old), _in_force(plugin, state)
            if before != after:
                table.listeners = self._update_listeners(table.listeners, before, after)

    def checked(self, rule: Rule, function: Any, name: str, kind: str = "trigger") -> Any:
        """Return a rule's function. If the rule is from outside kotx, its answers are checked."""
        return Rules.checker(self, function, rule, name, kind) if rule.is_outside else function

    def _register(self, rule: Rule) -> tuple[Listener, ...]:
        listeners = rule.register(self.hooks)
        for one in listeners:
            one.call = self.checked(rule, one.call, one.hook, self.hooks.get(one.hook, "trigger"))
        return listeners

    def _function(self, rule: RuleId, name: str, kind: Kind) -> Listener:
        owner = self.rule(rule)
        function = self.checked(owner, owner.resume_at(name), name, kind)
        return Listener(name, function, rule=owner.name, owner=owner)

    def rule(self, name: RuleId) -> Rule:
        """Return the plugin or rule with this id, which is made on first use."""
        if name not in self._rules:
            plugin = name.partition("/")[0] if isinstance(name, str) else name[0]
            if plugin not in self.plugins:
                raise PluginError(describe_unknown("plugin", plugin, self.plugins))
            rule = self.plugins[plugin].rule(name)
            # Of two threads that get here at once, both go on with the first one's listeners.
            self._listeners.setdefault(name, self._register(rule))
            self._rules[name] = rule
        return self._rules[name]

    def may_listen(self, hook: str) -> bool:
        """Return True if any rule could ever listen to a hook in these games."""
        return any(
            plugin.may_bring(hook)
            or any(listener.hook == hook for listener in self._listeners[name])
            for name, plugin in self.plugins.items()
        )

    def _update_listeners(
        self, table: Listeners, before: Sequence[RuleId], after: Sequence[RuleId]
    ) -> Listeners:
        table, known = table.copy(), set(before)
        for name in known.difference(after):
            for gone in self._listeners[name]:
                if len(listeners := table.pop(gone.hook)) > 1:
                    table[gone.hook] = without(listeners, gone)
        for name in after:
            if name not in known:
                self.rule(name)
                for new in self._listeners[name]:
                    listeners = table.get(new.hook, _NOBODY)
                    table[new.hook] = _with_listener(listeners, new) if listeners else (new,)
        return table


def _with_listener(listeners: tuple[Listener, ...], new: Listener) -> tuple[Listener, ...]:
    in_order = list(listeners)
    insort(in_order, new, key=_KEY)
    return tuple(in_order)


def _in_force(plugin: Plugin[Any], state: object) -> Sequence[RuleId]:
    further = plugin.in_force(state)
    return (plugin.name, *further) if plugin.awake(state) else further


def _kind(hook: Any) -> Kind:
    return "value" if isinstance(hook, str) else "moment" if issubclass(hook, Moment) else "trigger"


def _declared_hooks(
    components: Sequence[Component], idle: Sequence[Any]
) -> Iterator[tuple[str, Kind]]:
    found: dict[str, Any] = {}
    hooks: list[Any] = [
        StartOfGame,
        *idle,
        *(hook for part in components for hook in part.new_hooks),
    ]
    for hook in hooks:
        name = hook if isinstance(hook, str) else hook.hook
        if found.setdefault(name, hook) != hook:
            raise PluginError(f"the hook {name!r} is declared twice; rename the plugin's")
        yield name, _kind(hook)


def _by_name(plugins: Sequence[Plugin[Any]]) -> dict[str, Plugin[Any]]:
    found: dict[str, Plugin[Any]] = {}
    for plugin in plugins:
        name = getattr(plugin, "name", None)
        if not isinstance(name, str) or not name or name != slug(name):
            cls = type(plugin).__name__
            raise PluginError(f"{cls} needs a name such as 'house-rule', not {quote(name)}")
        if name in found:
            raise PluginError(f"two plugins are named {name!r}")
        found[name] = plugin
    return dict(sorted(found.items()))
