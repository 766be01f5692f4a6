"""The table: all that a rule may read, and the only part of a game that is edited in place."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, Self, TypeVar

import attrs

from kotx.core.errors import PluginError
from kotx.core.words import slug

V = TypeVar("V")
_set = object.__setattr__


@attrs.frozen
class Player:
    """Who sits in a seat: `id` names it in actions and positions, `name` in sentences."""

    id: str
    name: str
    monster: str = ""


def find_seat(text: str, players: Sequence[Player]) -> int | None:
    """Return the seat of the player with this name, or else with this id."""
    names = [player.name for player in players]
    if text in names:
        return names.index(text)
    return next((seat for seat, player in enumerate(players) if player.id == slug(text)), None)


@attrs.define(weakref_slot=False, eq=False)
class Listener:
    """A rule's function for one hook. Listeners run in the order of their `key`."""

    key: tuple[int, str, int]
    """Its order, its rule's name, and its number within that rule."""
    rule: str
    hook: str
    call: Callable[..., Any]


Listeners = Mapping[str, tuple[Listener, ...]]


@attrs.define(weakref_slot=False)
class BaseTable:
    """What every game has on its table. `notes` are what rules remember until the turn ends."""

    active: int = 0
    turn: int = 0
    notes: tuple[str, ...] = ()
    players: tuple[Player, ...] = attrs.field(init=False, repr=False)
    states: Mapping[str, Any] = attrs.field(init=False)
    listeners: Listeners = attrs.field(init=False, repr=False, eq=False)

    def copy(self) -> Self:
        twin = shallow_copy(self)
        twin.players, twin.states, twin.listeners = self.players, self.states, self.listeners
        return twin

    def value(self, hook: str, subject: object, value: V) -> V:
        """Pass a value through every rule that modifies it."""
        if hook in self.listeners:
            for listener in self.listeners[hook]:
                value = listener.call(self, subject, value)
                if value is None:
                    raise PluginError(f"{listener.rule} gave None for {hook}; return the value")
        return value

    def clockwise(self, first: int) -> tuple[int, ...]:
        """Every seat, going clockwise from this one."""
        return _clockwise(first, len(self.players))


@cache
def _clockwise(first: int, seats: int) -> tuple[int, ...]:
    return tuple((first + offset) % seats for offset in range(seats))


def shallow_copy(record: V) -> V:
    """Like attrs.evolve with no changes, in a tenth of the time."""
    cls: type = type(record)
    twin: V = cls(*_arguments(cls)(record))
    return twin


def changed(record: V, **changes: object) -> V:
    """Like attrs.evolve, in half the time."""
    cls: type = type(record)
    twin: V = cls(*_arguments(cls)(record))
    for name in changes:
        _set(twin, name, changes[name])
    return twin


@cache
def _arguments(cls: type) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*(field.name for field in attrs.fields(cls) if field.init))
