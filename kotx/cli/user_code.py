"""Importing the `module:Class` of --plugin and --bots. Never call this on text from a file."""

import os
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import kotx
from kotx.assembly.discovery import defined_in, find_plugins, only_plugins
from kotx.bots import BotLike
from kotx.core.errors import BadInput, describe_unknown, quote
from kotx.core.game import Game

PluginOption = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        help="An installed plugin, or your own module:Class or module:. May be repeated.",
    ),
]


def is_import_path(name: str) -> bool:
    """Return True if a name has the form `module:Class`."""
    return ":" in name


def import_plugins(names: Iterable[str] | None) -> list[Any]:
    """Replace each `module:Class` or `module:` with classes, and keep installed plugins' names."""
    found: list[Any] = []
    for name in names or ():
        if name.endswith(":"):
            if not (classes := defined_in(_module(f"--plugin {name}", name[:-1]))):
                raise BadInput(f"--plugin {name}: it defines no plugin and no behaviour")
            found += classes
        else:
            found.append(_import("--plugin", name) if is_import_path(name) else name)
    return found


def load_with_plugins(path: Path, names: Iterable[str] | None) -> Game[Any]:
    """Load a game, and refuse a --plugin that it was not played with."""
    plugins = find_plugins(import_plugins(names))
    game = kotx.load(path, plugins=plugins)
    for plugin in only_plugins(plugins):
        if (name := getattr(plugin, "name", "")) not in game.rules.plugins:
            raise BadInput(f"--plugin: this game was begun without {quote(name)}", source=str(path))
    return game


def import_bot(name: str) -> BotLike:
    """Return the class for a `module:Class`, and a bundled bot's name unchanged."""
    if not is_import_path(name):
        return name
    cls = _import("--bots", name)
    if not isinstance(cls, type) or not hasattr(cls, "choose"):
        raise BadInput(f"--bots {name}: expected a class with a method choose(view)")
    return cls


def _import(option: str, path: str) -> Any:
    module_name, _, name = path.partition(":")
    where = f"{option} {path}"
    if not hasattr(module := _module(where, module_name), name):
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        raise BadInput(f"{where}: {describe_unknown('class', name, classes)}")
    return getattr(module, name)


def _module(where: str, module_name: str) -> Any:
    if module_name.endswith(".py") or not all(map(str.isidentifier, module_name.split("."))):
        raise BadInput(f"{where}: expected module:Class, such as my_rules:Jackpot for my_rules.py")
    if (folder := os.getcwd()) not in sys.path:
        sys.path.insert(0, folder)  # worker processes inherit it
    try:
        return import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            cause = f"no module {quote(module_name)} is in the current folder or installed"
        else:
            cause = f"importing {module_name} raised {type(error).__name__}: {error}"
        raise BadInput(f"{where}: {cause}") from error
