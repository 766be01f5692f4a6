"""The views of plugins that no front end knows how to draw, as plain text."""

import dataclasses
from collections.abc import Mapping, Set
from typing import Any

import attrs

from kotx.cards import Cards
from kotx.core.view import View
from kotx.evolutions import Beauty, Evolutions
from kotx.kaiju import IN_PLAY, TableDeckView
from kotx.towers import Towers

_DRAWN_ELSEWHERE = (Towers.name, Beauty.name, Cards.name, Evolutions.name, IN_PLAY)


def describe_plugins(view: View) -> dict[str, str]:
    """Return the text for each plugin whose view is not drawn elsewhere, by the plugin's name."""
    return {
        name: _describe(state)
        for name, state in view.plugins.items()
        if state is not None and name not in _DRAWN_ELSEWHERE and not _is_drawn(state)
    }


def _is_drawn(state: object) -> bool:
    return type(state) is TableDeckView or getattr(state, "shown_as_status", False)


def _describe(value: Any, nested: bool = False) -> str:
    """Format a value by its own `__str__` if it has one, or else by its fields or items."""
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    if any("__str__" in vars(cls) for cls in type(value).__mro__[:-1]):
        return str(value)
    if (fields := _fields(value)) is not None:
        value = {name.replace("_", " "): getattr(value, name) for name in fields}
    if isinstance(value, Mapping):
        text = "; ".join(f"{key}: {_describe(item, True)}" for key, item in value.items())
    elif isinstance(value, tuple | list | Set):
        items = [_describe(item, True) for item in value]
        text = ", ".join(sorted(items) if isinstance(value, Set) else items)
    else:
        return str(value)
    return f"({text})" if nested and len(value) > 1 else text or "none"


def _fields(value: Any) -> list[str] | None:
    if attrs.has(type(value)):
        return [field.name for field in attrs.fields(type(value))]
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    return getattr(value, "_fields", None)  # a named tuple
