"""The table: all that a rule may read, and the only part of a game that is edited in place."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, Self, TypeVar, cast

import attrs

from kotx.core.errors import BadInput, describe_unknown, quote
from kotx.core.words import slug

V = TypeVar("V")
MAX_SEATS = 6


@attrs.frozen
class Player:
    """The player in a seat."""

    id: str
    """The name that actions and positions use, such as `king-kong`."""
    name: str
    """The name that sentences use, such as `King Kong`."""
    monster: str = ""
    """The id of the player's monster, or "" if it has none from the roster."""


def parse_seat(seat: object, players: Sequence[Player], option: str) -> int:
    """Return the seat with this number, name or id, or raise BadInput that names the option."""
    if type(seat) is int and 0 <= seat < len(players):
        return seat
    if isinstance(seat, str):
        names, ids = [player.name for player in players], [player.id for player in players]
        if seat in names:
            return names.index(seat)
        if slug(seat) in ids:
            return ids.index(slug(seat))
        if seat in map(str, range(len(players))):  # a key in JSON is always text
            return int(seat)
    elif hasattr(seat, "__index__") and not isinstance(seat, bool):
        if 0 <= (number := seat.__index__()) < len(players):
            return int(number)
        raise BadInput(f"{option}: seats are numbered 0 to {len(players) - 1}, not {quote(seat)}")
    raise BadInput(f"{option}: {describe_unknown('seat', seat, (p.id for p in players))}")


@attrs.define(weakref_slot=False, eq=False)
class Listener:
    """A rule's function for one hook. With a `seat`, it is called only for that seat."""

    hook: str
    call: Callable[..., Any]
    order: int = 0
    seat: int | None = None
    rule: str = ""
    """Its rule's name."""
    owner: Any = None
    """Its rule."""
    key: tuple[int, str, int] = (0, "", 0)
    """Its order, its rule's name and its number within that rule. Listeners run in this order."""

    def __str__(self) -> str:
        return f"{self.owner}.{self.hook}"


Listeners = dict[str, tuple[Listener, ...]]


@attrs.define(weakref_slot=False)
class BaseTable:
    """What every game has on its table. `notes` are what rules remember until the turn ends."""

    active: int = 0
    """The seat whose turn it is."""
    turn: int = 0
    """The number of turns begun so far."""
    notes: tuple[str, ...] = ()
    """The notes that `Remember` has left in this turn."""
    resigned: tuple[int, ...] = ()
    """The seats that have resigned."""
    players: tuple[Player, ...] = attrs.field(init=False, repr=False)
    states: dict[str, Any] = attrs.field(init=False)
    listeners: Listeners = attrs.field(init=False, repr=False, eq=False)

    def copy(self) -> Self:
        """Return a copy that can be played on without changing this table."""
        twin = shallow_copy(self)
        twin.players, twin.states, twin.listeners = self.players, self.states, self.listeners
        return twin

    def value(self, hook: str, subject: object, value: V) -> V:
        """Pass a value through every listener to a value hook, and return the result."""
        if hook in self.listeners:
            seat = subject if isinstance(subject, int) else getattr(subject, "seat", subject)
            was_tuple = type(value) is tuple
            for listener in self.listeners[hook]:
                if listener.seat is None or listener.seat == seat:
                    value = listener.call(self, subject, value)
                    if was_tuple and type(value) is not tuple:
                        value = cast(V, tuple(cast(Any, value)))
        return value

    def collect(self, hook: str, seat: int) -> tuple[str, ...]:
        """Return the words, such as faces, that the rules add to an empty list for a seat."""
        if hook not in self.listeners:
            return ()
        nothing: tuple[str, ...] = ()
        return self.value(hook, seat, nothing)

    def in_game(self, seat: int) -> bool:
        """Return True if a seat still plays."""
        return seat not in self.resigned

    def playing(self, first: int) -> tuple[int, ...]:
        """Return the seats that are still in the game, clockwise from `first`."""
        return tuple(filter(self.in_game, self.clockwise(first)))

    def clockwise(self, first: int) -> tuple[int, ...]:
        """Return every seat, clockwise from `first`."""
        seats = len(self.players)
        return _CLOCKWISE[seats][first % seats]


_CLOCKWISE = [
    [tuple([(first + n) % seats for n in range(seats)]) for first in range(seats)]
    for seats in range(MAX_SEATS + 1)
]


def shallow_copy(record: V) -> V:
    """Copy an attrs record, in a tenth of the time of attrs.evolve."""
    cls: type = type(record)
    twin: V = cls(*_arguments(cls)(record))
    return twin


def replace(record: V, **changes: object) -> V:
    """Return a copy of an attrs record with some fields changed."""
    cls: type = type(record)
    values, positions = list(_arguments(cls)(record)), _positions(cls)
    for name in changes:
        values[positions[name]] = changes[name]
    twin: V = cls(*values)
    return twin


@cache
def _positions(cls: type) -> dict[str, int]:
    return {f.name: n for n, f in enumerate(field for field in attrs.fields(cls) if field.init)}


@cache
def _arguments(cls: type) -> Callable[[Any], tuple[Any, ...]]:
    names = [field.name for field in attrs.fields(cls) if field.init]
    if len(names) > 1:
        return attrgetter(*names)
    return lambda record: tuple([getattr(record, name) for name in names])
