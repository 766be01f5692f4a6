"""Finding plugins from outside kotx."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any, cast

from kotx.core.errors import PluginError, describe_unknown, quote
from kotx.core.plugins import Plugin

GROUP = "kotx.plugins"
PluginLike = Plugin[Any] | type[Plugin[Any]] | str
"""A plugin, its class, or the name of an installed one."""


def find_plugins(plugins: Iterable[PluginLike]) -> tuple[Plugin[Any], ...]:
    """Return an instance of each plugin, or raise PluginError."""
    if isinstance(plugins, str) or not isinstance(plugins, Iterable):
        raise PluginError(f"plugins: expected a list, not {quote(plugins)}")
    return tuple(_installed(p) if isinstance(p, str) else _instance(p) for p in plugins)


def _instance(plugin: object) -> Plugin[Any]:
    if isinstance(plugin, type) and issubclass(plugin, Plugin):
        return _only_instance(cast(type, plugin))
    if not isinstance(plugin, Plugin):
        raise PluginError(f"{quote(plugin)} is not a kotx.Plugin")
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


@cache
def _installed(name: str) -> Plugin[Any]:
    """A name only picks among what is installed as a kotx plugin. It is never an import path."""
    from importlib.metadata import entry_points

    points = entry_points(group=GROUP)
    if name not in points.names:
        cause = describe_unknown("plugin", name, sorted(points.names))
        raise PluginError(
            f"{cause}. Install its package, or pass the plugin itself in plugins=[...]"
        )
    point = points[name]
    failure = f"the plugin {name!r} is installed, but {point.value} cannot be imported"
    plugin = _instance(_call(point.load, failure))
    if plugin.name != name:
        raise PluginError(f"the entry point {name!r} gives a plugin named {plugin.name!r}")
    return plugin
