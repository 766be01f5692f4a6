"""A game's fixed rules, players and plugins: everything that its clones share."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from kotx.core.chance import Rng
from kotx.core.errors import PluginError, describe_unknown, quote, raise_if_errors
from kotx.core.hooks import Kind, StartOfGame
from kotx.core.plugins import Plugin, Rule
from kotx.core.steps import Step
from kotx.core.table import BaseTable, Listeners, Player
from kotx.core.turns import Over
from kotx.core.view import View
from kotx.core.words import slug
from kotx.formats.positions import Component, Position, PositionReader

if TYPE_CHECKING:
    from kotx.core.game import Game

_KEY = attrgetter("key")
T = TypeVar("T", bound=BaseTable)


class Rules(Component, Generic[T]):
    """The base of each game's rules. `setup` is the plain record that they were built from."""

    hooks: ClassVar[Mapping[str, Kind]] = {StartOfGame.hook: "trigger"}
    moments: ClassVar[Sequence[str]]
    """The kinds of decision that the game has."""
    table_type: type[T]
    title: str
    throw_verb = "roll"
    """How a caller supplies the chance that every turn has."""
    trusted = True
    """False if a user's plugin or pack may fail in play. Each action then keeps a way back."""

    def __init__(
        self, players: tuple[Player, ...], plugins: Sequence[Plugin[Any]], setup: Any
    ) -> None:
        self.players = players
        self.setup = setup
        self.plugins = _by_name(plugins)
        self.parts: tuple[Component, ...] = (self, *self.plugins.values())
        self._rules: dict[str, Rule] = dict(self.plugins)
        self._listeners = {name: rule.register(self.hooks) for name, rule in self._rules.items()}
        self.function = cache(self._function)

    def __repr__(self) -> str:
        return f"<rules of {self.title}, with {', '.join(self.plugins) or 'no plugins'}>"

    # What each game says for itself.

    def build_table(self, position: Position) -> T:
        """The table of a position, before the plugins have their say."""
        raise NotImplementedError

    def roll_for_first_turn(self, game: "Game[T]", seat: int) -> int:
        """Throw for the first turn. The highest score starts."""
        raise NotImplementedError

    def redeal(self, table: T, rng: Rng) -> None:
        """Forget whatever no seat can see, so that it is drawn anew."""

    def opening(self, first: int) -> Sequence[Step]:
        """What remains of the set-up once the first player is known."""
        return ()

    def turn(self, seat: int) -> Step:
        """The step that starts a seat's turn."""
        raise NotImplementedError

    def view(self, table: T, *common: Any) -> View:
        """A view, from the fields of `View` and what the table shows to everyone."""
        raise NotImplementedError

    # Positions.

    def reader(self) -> PositionReader:
        return PositionReader(self.players, self.parts)

    @cached_property
    def default_position(self) -> Position:
        return Position(({},) * len(self.players))

    @cached_property
    def initial_table(self) -> T:
        return self.table_at(self.default_position)

    @cached_property
    def initial_steps(self) -> list[Step]:
        return self.all_setup_steps(self.initial_table, self.default_position)

    def all_setup_steps(self, table: T, position: Position) -> list[Step]:
        return [step for part in self.parts for step in part.setup_steps(table, position)]

    def table_at(self, position: Position) -> T:
        table = self.build_table(position)
        table.active = position.active
        self.attach(table, {})
        self.attach(table, {name: p.start(table, position) for name, p in self.plugins.items()})
        return table

    def attach(self, table: T, states: Mapping[str, Any]) -> None:
        """Give a new table the parts that it shares with its clones."""
        table.players = self.players
        table.states = states
        names = [name for p in states for name in _at_work(self.plugins[p], states[p])]
        table.listeners = self._relisted({}, (), names)

    def check(self, table: T, source: str) -> None:
        raise_if_errors(self.faults(table), source)  # plugins may rely on a sound base game
        raise_if_errors((fault for p in self.plugins.values() for fault in p.faults(table)), source)

    def check_start(self, table: T) -> None:
        """Refuse a position at which no turn could begin."""
        self.check(table, "position")
        self._check_rest(table, "position")

    def check_saved(self, table: T, agenda: Sequence[Step], source: str) -> None:
        """Refuse a table at which no game could have paused."""
        self.check(table, source)
        if table.turn < 0:
            raise_if_errors([f"turn: it cannot be {table.turn}"], source)
        if not isinstance(agenda[-1], Over) and self.at_rest(table, agenda):
            self._check_rest(table, source)

    def _check_rest(self, table: T, source: str) -> None:
        raise_if_errors(
            (fault for part in self.parts for fault in part.start_faults(table)), source
        )

    def at_rest(self, table: T, agenda: Sequence[Step]) -> bool:
        """Whether a paused table must be as sound as one between two turns."""
        return True

    def describe(self, table: T) -> dict[str, Any]:
        seats: dict[str, dict[str, Any]] = {player.id: {} for player in self.players}
        position = {"active": self.players[table.active].id, "seats": seats}
        for part in self.parts:
            position.update(part.describe_table(table))
            for seat, keys in enumerate(seats.values()):
                keys.update(part.describe_seat(table, seat))
        return position

    # Plugins and the rules that they bring.

    def store(self, table: T, name: str, state: object) -> None:
        plugin, old = self.plugins[name], table.states[name]
        table.states = {**table.states, name: state}
        if not plugin.same_rules(old, state):
            before, after = _at_work(plugin, old), _at_work(plugin, state)
            if before != after:
                table.listeners = self._relisted(table.listeners, before, after)

    def _function(self, rule: str, name: str) -> Callable[..., Any]:
        return self.rule(rule).resume_at(name)

    def rule(self, name: str) -> Rule:
        if name not in self._rules:
            plugin = name.partition("/")[0]
            if plugin not in self.plugins:
                raise PluginError(describe_unknown("plugin", plugin, self.plugins))
            rule = self.plugins[plugin].rule(name)
            # Of two threads that get here at once, both go on with the first one's listeners.
            self._listeners.setdefault(name, rule.register(self.hooks))
            self._rules[name] = rule
        return self._rules[name]

    def may_listen(self, hook: str) -> bool:
        """Whether any rule could ever listen to a hook in these games."""
        return any(
            type(plugin).in_force is not Plugin.in_force
            or any(listener.hook == hook for listener in self._listeners[name])
            for name, plugin in self.plugins.items()
        )

    def _relisted(self, table: Listeners, before: Sequence[str], after: Sequence[str]) -> Listeners:
        """A table of listeners, once the rules in force have changed."""
        table = dict(table)
        for name in before:
            for gone in () if name in after else self._listeners[name]:
                if rest := tuple([other for other in table.pop(gone.hook) if other is not gone]):
                    table[gone.hook] = rest
        for name in after:
            if name not in before:
                self.rule(name)
                for new in self._listeners[name]:
                    table[new.hook] = tuple(sorted((*table.get(new.hook, ()), new), key=_KEY))
        return table


def _at_work(plugin: Plugin[Any], state: object) -> Sequence[str]:
    further = plugin.in_force(state)
    return (plugin.name, *further) if plugin.awake(state) else further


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
