"""Games and a plugin's values, in forms that can be compared."""

from collections.abc import Iterable, Mapping, Set
from functools import cache
from types import NoneType
from typing import Any

import attrs

from kotx.core.game import Game

_ATOMS = frozenset((NoneType, bool, int, str))


def contents(value: Any) -> object:
    """A deep copy that compares by content, even where the value's own class does not."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return _each(value)
    cls: Any = type(value)
    if (names := _compared_fields(cls)) is not None:
        return cls, _each([getattr(value, name) for name in names])
    if isinstance(value, Mapping):
        return {key: contents(item) for key, item in value.items()}
    if isinstance(value, Set):
        return frozenset(value)
    return contents(value.__getstate__()) if cls.__repr__ is object.__repr__ else repr(value)


def _each(items: Iterable[object]) -> list[object]:
    """A view can hold a whole deck's texts and figures, so an atom costs no call."""
    return [item if type(item) in _ATOMS else contents(item) for item in items]


@cache
def _compared_fields(cls: Any) -> list[str] | None:
    return [field.name for field in attrs.fields(cls) if field.eq] if attrs.has(cls) else None


def pause(game: Game[Any]) -> tuple[object, ...]:
    return game.decider, getattr(game.pending, "moment", None), getattr(game.pending, "about", None)
