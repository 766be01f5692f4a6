"""Saves and game records, as text and as files."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from attrs import asdict

from kotx.core import saves, starting
from kotx.core.errors import BadInput, KotxError, brief, refuse
from kotx.core.files import FilePath, read_text, write_text
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.reading import Reader
from kotx.core.record import Record
from kotx.core.rules import Rules
from kotx.discovery import PluginLike, find_plugins
from kotx.setups import Setup, rules_for


def dumps(game: Game[Any] | Record) -> str:
    """A game, or its record, as versioned JSON. It holds every secret of the game."""
    if isinstance(game, Record):
        start = asdict(game.start)
        return saves.write("record", setup=plain_setup(game.setup), start=start, moves=game.moves)
    if not isinstance(game, Game):
        raise BadInput(
            f"expected a game, or the record of one begun with record=True: {brief(game)}"
        )
    return saves.write("save", **saves.freeze(game, plain_setup(game.rules.setup)))


def loads(text: str, *, plugins: Iterable[PluginLike] = ()) -> Game[Any]:
    """The game in a save, or at the end of a record.

    Pass any plugin of the game's that is not installed with an entry point.
    """
    return _load(text, plugins, "save")


def save(game: Game[Any] | Record, path: FilePath) -> None:
    """Write `dumps` to a file. A failure leaves the old file as it was."""
    write_text(path, dumps(game))


def load(path: FilePath, *, plugins: Iterable[PluginLike] = ()) -> Game[Any]:
    """`loads`, from a file."""
    return _load(read_text(path), plugins, str(path))


def replay(record: Record, *, plugins: Iterable[PluginLike] = ()) -> Game[Any]:
    """Play a record again. The game's `events` are then all that happened in it."""
    if not isinstance(record, Record):
        raise BadInput(f"expected the record of a game begun with record=True: {brief(record)}")
    return starting.replay(_rules(record.setup, plugins), record, "record")


def _load(text: str, plugins: Iterable[PluginLike], source: str) -> Game[Any]:
    kind, fields = saves.read(text, ("save", "record"), source)
    try:
        setup = _setup_in(json.dumps(fields.get("setup")))
        rules = _rules(setup, plugins)
        if kind == "save":
            return saves.thaw(rules, fields, source)
        fields.pop("played_by", None)  # a note that `kotx play` leaves, as it does in a save
        reader = Reader()
        record = reader.read({**fields, "setup": setup}, Record, "")
        refuse(reader.faults)
        return starting.replay(rules, record, source)
    except BadInput as error:
        if error.source == source:
            raise
        raise BadInput(*str(error).splitlines(), source=source) from None
    except KotxError as error:
        raise type(error)(f"{source}: {error}") from None


@lru_cache(maxsize=64)
def plain_setup(setup: Setup) -> Any:
    """With every option, so that a later change of defaults leaves old saves as they were."""
    return asdict(setup)


@lru_cache(maxsize=64)
def _setup_in(text: str) -> Setup:
    reader = Reader()
    setup: Setup = reader.read(json.loads(text), Setup, "setup")
    refuse(reader.faults)
    return setup


def outside_plugins(setup: Setup, given: Iterable[PluginLike]) -> tuple[Plugin[Any], ...]:
    """The plugins that a set-up names: those given, or else those installed."""
    at_hand = {getattr(plugin, "name", ""): plugin for plugin in find_plugins(given)}
    return find_plugins([at_hand.get(name, name) for name in setup.plugins])


def _rules(setup: Setup, plugins: Iterable[PluginLike]) -> Rules[Any]:
    return rules_for(setup, outside_plugins(setup, plugins))


def _pickled(game: Game[Any]) -> tuple[Any, ...]:
    plugins = [game.rules.plugins[name] for name in game.rules.setup.plugins]
    return _load, (dumps(game.record or game), plugins, "pickle")


Game.pickler = _pickled
