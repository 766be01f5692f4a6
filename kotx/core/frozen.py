"""A dict that cannot be edited, for data that every game in a process shares."""

from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenDict(dict[K, V]):
    """Unlike MappingProxyType, it can be pickled, copied and written as JSON."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("this is part of the rules and cannot be edited; copy it with dict(...)")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


def frozen_dict(items: dict[K, V]) -> dict[K, V]:
    """Return a read-only copy of a dict, for use as `attrs.field(converter=frozen_dict)`."""
    return FrozenDict(items)
