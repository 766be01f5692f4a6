"""Saves and game records, as text and as files."""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import asdict

from kotx.assembly import answers
from kotx.assembly.discovery import Outside, PluginLike, find_plugins, only_plugins
from kotx.assembly.setups import Setup, rules_for
from kotx.core.errors import BadInput, KotxError, quote, raise_if_errors
from kotx.core.events import Narrated
from kotx.core.game import Game
from kotx.core.record import Record
from kotx.core.rules import Rules
from kotx.formats import records, saves
from kotx.formats.files import FilePath, read_text, write_text
from kotx.formats.reading import Reader
from kotx.migrations import upgrade


def dumps(game: Game[Any] | Record) -> str:
    """Return a game, or its record, as versioned JSON. The text includes every secret."""
    if isinstance(game, Record):
        setup, history = plain_setup(game.setup), _history(game)
        if game.end is None:  # made by hand
            return saves.write("record", setup=setup, start=history["start"], moves=game.moves)
        return saves.write_game("record", game.end, setup, **history)
    if not isinstance(game, Game):
        raise BadInput(
            f"expected a game, or the record of one begun with record=True: {quote(game)}"
        )
    history = _history(game.record) if game.record else {}
    return saves.write_game("save", game, plain_setup(game.rules.setup), **history)


def _history(record: Record) -> dict[str, Any]:
    return {
        "start": asdict(record.start),
        "moves": record.moves,
        "story": [*map(str, record.story)],
    }


def loads(text: str, *, plugins: Iterable[PluginLike] = ()) -> Game[Any]:
    """Return the game in text that `dumps` wrote. For a record, return the game at its end.

    Pass in `plugins` any of the game's plugins and behaviours that are not installed with an entry
    point. Raise BadInput if the text is invalid, or is a save that has been edited.
    """
    return load_text(text, plugins, "save")


def save(game: Game[Any] | Record, path: FilePath) -> None:
    """Write a game, or its record, to a file as JSON. A failure leaves the old file as it was."""
    write_text(path, dumps(game))


def load(path: FilePath, *, plugins: Iterable[PluginLike] = ()) -> Game[Any]:
    """Return the game in a file that `save` wrote. `plugins` and the errors are as for `loads`."""
    return load_text(read_text(path), plugins, str(path))


def replay(record: Record, *, plugins: Iterable[PluginLike] = ()) -> Game[Any]:
    """Replay a record under the current rules, and return the game with every event in `events`.

    Raise BadInput, naming the move, if the replay differs from the record, or if a throw or draw
    is not the one that the record's seed gives.
    """
    if not isinstance(record, Record):
        raise BadInput(f"expected the record of a game begun with record=True: {quote(record)}")
    return records.verify(_rules(record.setup, plugins), record, "record")


def load_text(
    text: str, plugins: Iterable[PluginLike], source: str, check: bool = True
) -> Game[Any]:
    """Return the game in a save or a record, with errors that name it as `source`."""
    kind, fields = saves.read(text, ("save", "record"), source)
    try:
        fields = upgrade(fields, source)
        setup = read_setup(saves.encode(fields.get("setup")), Setup, source)
        rules = _rules(setup, plugins)
        if kind == "record":
            return _open_record(rules, fields, source)
        game = saves.from_fields(rules, fields, source, check=check)
        if "moves" in fields:
            _with_events(_read_record(rules, fields), game).attach(game).events = []
        return game
    except BadInput as error:
        if error.source == source:
            raise
        raise BadInput(*str(error).splitlines(), source=source) from None
    except KotxError as error:
        raise type(error)(f"{source}: {error}") from None


def _read_record(rules: Rules[Any], fields: dict[str, Any]) -> Record:
    reader = Reader()
    history: dict[str, Any] = {key: fields[key] for key in ("start", "moves") if key in fields}
    record: Record = reader.read(history | {"setup": rules.setup}, Record, "")
    story = reader.read(fields.get("story", ()), tuple[str, ...], "story")
    raise_if_errors(reader.faults)
    record.story = [*map(Narrated, story)]
    return record


def _with_events(record: Record, end: Game[Any]) -> Record:
    """Replay a save's history, to have its events in place of their sentences."""
    record.end = end
    with suppress(KotxError):  # the rules have changed, so the sentences are all that is left
        record.story = records.replay(end.rules, record, "").story
    return record


def _open_record(rules: Rules[Any], fields: dict[str, Any], source: str) -> Game[Any]:
    """Replay a record. If that departs from it, take the end and the story that it holds."""
    record = _read_record(rules, fields)
    if fields["version"] == 1:
        from kotx.migrations.records import open_record

        return open_record(rules, record, source)
    if saves.is_whole(fields):  # else it was edited, and has no end
        record.end = saves.from_fields(rules, fields, source, check=False)
    try:
        return records.replay(rules, record, source)
    except KotxError:
        if record.end is None:
            raise
        return record.attach(record.end)


@lru_cache(maxsize=64)
def plain_setup(setup: Any) -> Any:
    """Return a set-up with every option, so that a change of defaults leaves saves alone."""
    return asdict(setup)


@lru_cache(maxsize=64)
def read_setup(text: str, kind: Any, source: str) -> Any:
    """Return a game's or a pack's set-up, from the JSON of `plain_setup`."""
    reader = Reader()
    setup = reader.read(json.loads(text), kind, "setup")
    raise_if_errors(reader.faults, source)
    return setup


def outside_plugins(setup: Setup, given: Iterable[PluginLike]) -> tuple[Outside, ...]:
    """Return the plugins that a set-up names, given or else installed, and any given behaviours."""
    if not setup.plugins and given == ():
        return ()
    found = find_plugins(given)
    at_hand = {getattr(plugin, "name", ""): plugin for plugin in only_plugins(found)}
    behaviours = (cls for cls in found if isinstance(cls, type))
    return (*find_plugins([at_hand.get(name, name) for name in setup.plugins]), *behaviours)


def _rules(setup: Setup, plugins: Iterable[PluginLike]) -> Rules[Any]:
    return rules_for(setup, outside_plugins(setup, plugins))


def _pickled(game: Game[Any]) -> tuple[Any, ...]:
    if game.record:  # its `end` is a game with no record
        return _resumed, (game.record,)
    # Unchecked, since an old record may end at a table that today's rules do not allow.
    return load_text, (dumps(game), game.rules.outside, "pickle", False)


def _resumed(record: Record) -> Game[Any]:
    return record.attach(record.end)


Game.pickler = _pickled
Record.replayer = records.verify
Record.rewinder = records.rewind
Rules.checker = answers.checked
