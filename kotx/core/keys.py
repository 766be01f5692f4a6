"""Turning a game's records into a value that can be a dict's key."""

from collections.abc import Callable, Mapping, Set
from functools import cache
from operator import attrgetter
from typing import Any

import attrs

_ATOMS = frozenset((str, int, bool, float, type(None)))


def hashable(value: Any) -> Any:
    """Return nested tuples that are equal just when the records, lists and dicts in a value are."""
    kind: type = type(value)
    if kind in _ATOMS:
        return value
    if kind is tuple or kind is list:
        return tuple(value if _ATOMS.issuperset(map(type, value)) else map(hashable, value))
    if fields := _fields(kind):
        return kind, hashable(fields(value))
    if isinstance(value, Mapping):
        return frozenset(zip(value, map(hashable, value.values()), strict=True))
    return frozenset(value) if isinstance(value, Set) else value


@cache
def _fields(kind: type) -> Callable[[Any], Any] | None:
    """Return what reads the fields that tell two records of this class apart."""
    if not attrs.has(kind):
        return None
    names = [field.name for field in attrs.fields(kind) if field.eq]
    return attrgetter(*names) if names else lambda record: ()
