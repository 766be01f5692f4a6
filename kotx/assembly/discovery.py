"""Finding plugins, card behaviours and expansions by name.

A name only picks among what kotx ships, and what is installed with an entry point. It is never an
import path.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, cast

from kotx.assembly.declarations import check_class
from kotx.core.errors import BadInput, PluginError, describe_unknown, quote
from kotx.core.plugins import Plugin
from kotx.kaiju import CardRule

PLUGINS, BEHAVIOURS, EXPANSIONS = "kotx.plugins", "kotx.behaviours", "kotx.expansions"
EXPANSION_FILE = "expansion.toml"
_OWN = "own/"
"""Marks a user's behaviour that has the name of a bundled one, which the bundled cards keep."""
_BUNDLED = ("kotx.evolutions.behaviours", "kotx.cards.tokyo", "kotx.cards.new_york")

_check_once: Callable[[type], None] = cache(check_class)

Outside = Any
"""A plugin, or the class of a card's behaviour."""
PluginLike = Plugin[Any] | type[CardRule] | type[Plugin[Any]] | str
"""A plugin, its class, the name of an installed one, or the class of a card's behaviour."""


def find_plugins(plugins: Iterable[PluginLike]) -> tuple[Outside, ...]:
    """Return an instance of each plugin, and each behaviour as it is, or raise PluginError."""
    if isinstance(plugins, str) or not isinstance(plugins, Iterable):
        raise PluginError(f"plugins: expected a list, not {quote(plugins)}")
    found = tuple(
        _installed(p) if isinstance(p, str) else p if _is_behaviour(p) else _instance(p)
        for p in plugins
    )
    for each in found:
        _check_once(cast(type, each) if isinstance(each, type) else type(each))
    return found


def defined_in(module: Any) -> list[type]:
    """Return the named plugins and the behaviours that a module or its package defines."""
    classes = [cls for cls in vars(module).values() if isinstance(cls, type)]
    own = [cls for cls in classes if f"{cls.__module__}.".startswith(f"{module.__name__}.")]
    return [c for c in own if _is_behaviour(c) or (issubclass(c, Plugin) and hasattr(c, "name"))]


def only_plugins(outside: Iterable[Outside]) -> list[Plugin[Any]]:
    """Return the plugins among these, without the behaviours."""
    return [plugin for plugin in outside if isinstance(plugin, Plugin)]


def is_for(outside: Outside, game: str) -> bool:
    """Return True unless this is a plugin that is made only for other games."""
    return not isinstance(outside, Plugin) or not outside.games or game in outside.games


class Behaviours(Mapping[str, type[CardRule]]):
    """The one registry of behaviours: the bundled ones, the caller's classes and the installed.

    A behaviour's name is its class's with hyphens: `RapidHealing` is `rapid-healing`.
    """

    def __init__(self, outside: Iterable[Outside] = ()) -> None:
        self._given = {_name_of(cls): cls for cls in outside if isinstance(cls, type)}

    def __getitem__(self, name: str) -> type[CardRule]:
        if not name.startswith(_OWN) and (bundled := _bundled_behaviour(name)):
            return bundled
        name = name.removeprefix(_OWN)
        return self._given[name] if name in self._given else _installed_behaviour(name)

    def meant_by_user(self, name: str) -> str:
        """Return the key of the class that a user's file means: the user's own, if there is one."""
        is_own = name in self._given or name in _installed_behaviour_names()
        return _OWN + name if is_own and _bundled_behaviour(name) else name

    def __iter__(self) -> Iterator[str]:
        bundled = (
            name for package in _behaviour_packages() for name in _bundled_behaviours(package)
        )
        return iter(dict.fromkeys((*self._given, *bundled, *_entry_points(BEHAVIOURS).names)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def installed_expansion(name: str) -> tuple[str, tuple[Plugin[Any], ...]]:
    """Return the text of an installed or bundled expansion, and its package's plugins."""
    points = _entry_points(EXPANSIONS)
    found = [p for p in points if name in (p.name, p.dist and p.dist.name)]
    if not found:
        if name in bundled_expansions():
            return _bundled_expansion(name)
        known = [*bundled_expansions(), *sorted(points.names)]
        cause = describe_unknown("installed expansion", name, known)
        raise BadInput(f"expansions: there is no such file, and {cause}")
    point = found[0]
    failure = f"the expansion {name!r} has no readable {EXPANSION_FILE} in {point.value}"
    text = _call(lambda: _text_in(point.load()), failure)
    return text, find_plugins(sorted(point.dist.entry_points.select(group=PLUGINS).names))


@cache
def bundled_expansions() -> tuple[str, ...]:
    """Return the names of the expansions that ship in kotx.expansions."""
    from pkgutil import iter_modules

    return tuple(sorted(module.name for module in iter_modules(import_module(EXPANSIONS).__path__)))


def is_bundled(name: str, text: str) -> bool:
    """Return True if an expansion is one that kotx ships, unchanged."""
    return name in bundled_expansions() and text == _bundled_expansion(name)[0]


@cache
def _bundled_expansion(name: str) -> tuple[str, tuple[Plugin[Any], ...]]:
    package = import_module(f"{EXPANSIONS}.{name}")
    return _text_in(package), find_plugins(package.PLUGINS)


def _text_in(package: Any) -> str:
    from importlib.resources import files

    return (files(package) / EXPANSION_FILE).read_text("utf-8-sig")


def _bundled_behaviour(name: str) -> type[CardRule] | None:
    for package in _behaviour_packages():  # each is imported only if those before it lack the name
        if name in (bundled := _bundled_behaviours(package)):
            return bundled[name]
    return None


@cache
def _installed_behaviour_names() -> frozenset[str]:
    return frozenset(_entry_points(BEHAVIOURS).names)


def _behaviour_packages() -> Iterator[str]:
    yield from _BUNDLED
    yield from (f"{EXPANSIONS}.{name}" for name in bundled_expansions())


def _entry_points(group: str) -> Any:
    from importlib.metadata import entry_points

    return entry_points(group=group)


def _is_behaviour(thing: object) -> bool:
    return isinstance(thing, type) and issubclass(thing, CardRule)


def _name_of(cls: type) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "-", cls.__name__).lower()


@cache
def _bundled_behaviours(package: str) -> dict[str, type[CardRule]]:
    """Return the classes that its modules define. One that another builds on has no `worth`."""
    return {
        _name_of(cls): cls
        for module in import_module(package).MODULES
        for cls in vars(module).values()
        if _is_behaviour(cls) and cls.__module__ == module.__name__ and "worth" in vars(cls)
    }


@cache
def _installed_behaviour(name: str) -> type[CardRule]:
    behaviour: type[CardRule] = _load(_entry_points(BEHAVIOURS)[name], "behaviour")
    if not _is_behaviour(behaviour):
        raise PluginError(f"the entry point {name!r} gives {quote(behaviour)}; expected a CardRule")
    check_class(behaviour)
    return behaviour


def _instance(plugin: object) -> Plugin[Any]:
    if isinstance(plugin, type) and issubclass(plugin, Plugin):
        return _only_instance(cast(type, plugin))
    if not isinstance(plugin, Plugin):
        raise PluginError(f"{quote(plugin)} is not a kotx.Plugin, nor a subclass of CardRule")
    if not isinstance(plugin, Hashable):
        raise PluginError(f"{type(plugin).__name__} serves many games at once, so make it frozen")
    return plugin


@cache
def _only_instance(cls: Any) -> Plugin[Any]:
    """Make the instance that serves every game, so that their rules are built once."""
    plugin: Plugin[Any] = _call(cls, f"the plugin {cls.__name__}() cannot be created")
    return plugin


def _call(outside_code: Callable[[], Any], failure: str) -> Any:
    try:
        return outside_code()
    except (Exception, SystemExit) as error:
        raise PluginError(f"{failure}: {type(error).__name__}: {error}") from error


def _load(point: Any, kind: str) -> Any:
    failure = f"the {kind} {point.name!r} is installed, but {point.value} cannot be imported"
    return _call(point.load, failure)


@cache
def _installed(name: str) -> Plugin[Any]:
    points = _entry_points(PLUGINS)
    if name not in points.names:
        bundled = {p.name: p for each in bundled_expansions() for p in _bundled_expansion(each)[1]}
        if name in bundled:
            return bundled[name]
        cause = describe_unknown("plugin", name, sorted({*points.names, *bundled}))
        raise PluginError(
            f"{cause}. Install its package, or pass the plugin itself in plugins=[...], or as "
            "--plugin module:Class"
        )
    plugin = _instance(_load(points[name], "plugin"))
    if plugin.name != name:
        raise PluginError(f"the entry point {name!r} gives a plugin named {plugin.name!r}")
    return plugin
