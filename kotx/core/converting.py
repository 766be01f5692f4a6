"""Turning any record into plain JSON data, with cattrs."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence, Set
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Any

import attrs

from kotx.core.actions import Action

if TYPE_CHECKING:
    from cattrs import Converter

_FLAT = (tuple[str, ...], tuple[int, ...])
_SCALARS = (str, int, float, bool, type(None))


def to_plain(value: object) -> Any:
    """Return a value as dicts, lists, text, numbers, booleans and None."""
    return _converter().unstructure(value)


def sent_fields(cls: type) -> list["attrs.Attribute[Any]"]:
    """Return the fields of a record that its dict has."""
    return [field for field in attrs.fields(cls) if "kotx" not in field.metadata]


def is_sparse(cls: type) -> bool:
    """Return True if a record's dict leaves out the fields that are at their defaults."""
    return getattr(cls, "sparse", False)


def added_keys(cls: type) -> dict[str, str]:
    """Return the properties that a record's dict also has, by key."""
    return getattr(cls, "also_in_dict", {})


@cache
def _converter() -> "Converter":
    from cattrs import Converter, override
    from cattrs.gen import make_dict_unstructure_fn

    lists: Any = dict.fromkeys((tuple, Sequence), list) | {Set: sorted}
    converter = Converter(unstruct_collection_overrides=lists)
    plain = converter.unstructure

    def record(cls: type) -> Callable[[Any], Any]:
        sent, added = sent_fields(cls), added_keys(cls).items()
        omitted: Any = {f.name: override(omit=True) for f in attrs.fields(cls) if f not in sent}
        fields: Callable[[Any], dict[str, Any]] = make_dict_unstructure_fn(
            cls, converter, _cattrs_omit_if_default=is_sparse(cls), **omitted
        )
        if not added:
            return fields
        return lambda value: (
            {key: plain(getattr(value, name)) for key, name in added} | fields(value)
        )

    def is_class(test: Callable[[type], bool]) -> Callable[[Any], bool]:
        return lambda kind: isinstance(kind, type) and test(kind)

    def is_base(cls: type) -> bool:
        return cls is object or (hasattr(cls, "also_in_dict") and not attrs.has(cls))

    def is_opaque(cls: type) -> bool:
        known = issubclass(cls, (*_SCALARS, Mapping, Set, list, tuple)) or cls is Any
        return not (known or attrs.has(cls) or dataclasses.is_dataclass(cls) or is_base(cls))

    # What an outside plugin shows may be of any class. A later hook outranks an earlier one.
    by_class: dict[Callable[[type], bool], Callable[[Any], Any]] = {
        is_opaque: str,
        lambda cls: issubclass(cls, Enum): lambda member: plain(member.value),
        lambda cls: issubclass(cls, tuple): lambda items: [*map(plain, items)],
        lambda cls: issubclass(cls, Mapping): lambda d: {str(key): plain(d[key]) for key in d},
        lambda cls: hasattr(cls, "_asdict"): lambda named: plain(named._asdict()),
        is_base: plain,
    }
    for test, hook in by_class.items():
        converter.register_unstructure_hook_func(is_class(test), hook)
    converter.register_unstructure_hook_factory(is_class(attrs.has), record)
    converter.register_unstructure_hook(Action, str)
    converter.register_unstructure_hook_func(lambda kind: kind in _FLAT, list)
    return converter
