"""Importing the `module:Class` of --plugin and --bots. Never call this on text from a file."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from inspect import signature
from random import getrandbits
from typing import Annotated, Any

from typer import Option

from kotx.bots import Bot
from kotx.core.errors import BadInput, describe_unknown, quote

PluginOption = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="An installed plugin, or your own module:Class. May be repeated."),
]


def is_import_path(name: str) -> bool:
    """Return True if a name has the form `module:Class`."""
    return ":" in name


def import_plugins(names: Iterable[str] | None) -> list[Any]:
    """Replace each `module:Class` with its class, and keep the names of installed plugins."""
    return [_import("--plugin", name) if is_import_path(name) else name for name in names or ()]


def import_bot(path: str) -> Callable[[int | None], Bot]:
    """Return a picklable function from a seed to a new bot of the class `module:Class`."""
    cls = _import("--bots", path)
    if not isinstance(cls, type) or not hasattr(cls, "choose"):
        raise BadInput(f"--bots {path}: expected a class with a method choose(view)")
    return partial(_create_bot, cls)


def _create_bot(cls: Callable[..., Bot], seed: int | None) -> Bot:
    seed = getrandbits(53) if seed is None else seed
    try:
        return cls(seed=seed) if "seed" in signature(cls).parameters else cls()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise BadInput(f"--bots: cannot create {cls.__name__}: {cause}") from error


def _import(option: str, path: str) -> Any:
    module_name, _, name = path.partition(":")
    where = f"{option} {path}"
    if module_name.endswith(".py") or not all(map(str.isidentifier, module_name.split("."))):
        raise BadInput(f"{where}: expected module:Class, such as my_rules:Jackpot for my_rules.py")
    if (folder := os.getcwd()) not in sys.path:
        sys.path.insert(0, folder)  # worker processes inherit it
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            cause = f"no module {quote(module_name)} is in the current folder or installed"
        else:
            cause = f"importing {module_name} raised {type(error).__name__}: {error}"
        raise BadInput(f"{where}: {cause}") from error
    if not hasattr(module, name):
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        raise BadInput(f"{where}: {describe_unknown('class', name, classes)}")
    return getattr(module, name)
