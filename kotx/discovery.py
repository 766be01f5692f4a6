"""Finding plugins from outside kotx."""

from collections.abc import Hashable, Iterable
from functools import cache
from typing import Any, cast

from kotx.core.errors import PluginError, brief, unknown
from kotx.core.plugins import Plugin

GROUP = "kotx.plugins"
PluginLike = Plugin[Any] | type[Plugin[Any]] | str
"""A plugin, its class, or the name of an installed one."""


def find_plugins(plugins: Iterable[PluginLike]) -> tuple[Plugin[Any], ...]:
    if isinstance(plugins, str) or not isinstance(plugins, Iterable):
        raise PluginError(f"plugins: expected a list, not {brief(plugins)}")
    return tuple(_installed(p) if isinstance(p, str) else _instance(p) for p in plugins)


def _instance(plugin: object) -> Plugin[Any]:
    if isinstance(plugin, type) and issubclass(plugin, Plugin):
        return _only_instance(cast(type, plugin))
    if not isinstance(plugin, Plugin):
        raise PluginError(f"{brief(plugin)} is not a kotx.Plugin")
    if not isinstance(plugin, Hashable):
        raise PluginError(f"{type(plugin).__name__} serves many games at once, so make it frozen")
    return plugin


@cache
def _only_instance(cls: Any) -> Plugin[Any]:
    plugin: Plugin[Any] = cls()  # one serves every game, so their rules are built once
    return plugin


@cache
def _installed(name: str) -> Plugin[Any]:
    """A name only picks among what is installed as a kotx plugin. It is never an import path."""
    from importlib.metadata import entry_points

    points = entry_points(group=GROUP)
    if name not in points.names:
        cause = unknown("plugin", name, sorted(points.names))
        raise PluginError(
            f"{cause}. Install its package, or pass the plugin itself in plugins=[...]"
        )
    plugin = _instance(points[name].load())
    if plugin.name != name:
        raise PluginError(f"the entry point {name!r} gives a plugin named {plugin.name!r}")
    return plugin
