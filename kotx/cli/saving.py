"""Putting an unfinished game away."""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import attrs

import kotx
from kotx import Game, Record
from kotx.core.files import parse_json, read_text, write_text

_PLAYED_BY = "played_by"  # beside the game in its file, where the library ignores it


def snapshot(game: Game[Any]) -> Game[Any] | Record:
    """The game as it stands, with its history if it keeps one. Playing on leaves this alone."""
    if game.record:
        return attrs.evolve(game.record, moves=game.record.moves.copy())
    return game.clone()


def holds_unfinished_game(path: Path) -> bool:
    with suppress(kotx.KotxError):
        return path.is_file() and not kotx.load(path).over
    return False


def put_away(
    game: Game[Any] | Record, name: str, own_file: Path | None, players: Sequence[str]
) -> Path:
    """Save to the game's own file, or else to a new one here, or else among temporary files."""
    from tempfile import gettempdir

    with suppress(OSError, kotx.BadInput):
        return save(game, own_file or _new_file(Path(), name), players)
    return save(game, _new_file(Path(gettempdir()), name), players)


def played_by(path: Path) -> list[str]:
    """Who had each seat, if the file says."""
    names = parse_json(read_text(path), str(path)).get(_PLAYED_BY, [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise kotx.BadInput(f"{_PLAYED_BY}: expected a list of names", source=str(path))
    return names


def save(game: Game[Any] | Record, path: Path, players: Sequence[str]) -> Path:
    fields = {**json.loads(kotx.dumps(game)), _PLAYED_BY: players}
    write_text(path, json.dumps(fields, separators=(",", ":")))
    return path


def _new_file(folder: Path, name: str) -> Path:
    numbers = count(1)
    while True:
        path = folder / f"kotx-{name}-{next(numbers)}.json"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)  # claimed at once, as another game may be stopping too
            return path
