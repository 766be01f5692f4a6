"""Keeping a game on disk while it is played."""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from typer import echo

import kotx
from kotx import BadInput, Game, KotxError
from kotx.cli.user_code import is_import_path
from kotx.formats.files import create_text, parse_json, read_text, write_text

_PLAYED_BY = "played_by"  # beside the game in its file, where the library ignores it


class Autosave:
    """Saves a game to the given file, or a new one in the current or temporary folder."""

    def __init__(self, game: Game[Any], players: Sequence[str], path: Path | None) -> None:
        self._game, self._players, self._path = game, players, path
        self._temporary: Path | None = None  # the file, if the user did not name it
        self._warned = False
        self._text = ""  # taken between actions, as Ctrl-C can stop the game in the middle of one

    def create(self, path: Path) -> None:
        """Save to a new file from now on. Raise BadInput if it exists or cannot be written."""
        if not create_text(path, self._dumps()):
            cause = "it exists already; record to a new file, or go on with --resume"
            raise BadInput(cause, source=str(path))
        self._path = path

    def update(self, write: bool) -> None:
        """Snapshot the game, and save it if `write` is set. A failure only prints a warning."""
        try:
            self._text = self._dumps()
            if write:
                self.save()
            self._warned = False
        except KotxError as error:
            if not self._warned:
                echo(f"The game is not being saved: {error}", err=True)
            self._warned = True

    def save(self) -> Path:
        """Write the latest snapshot, and return its path."""
        text = self._text or self._dumps()
        try:
            if self._path is None:
                return self._move_to(Path(), text)
            write_text(self._path, text)
            return self._path
        except BadInput as error:
            from tempfile import gettempdir

            try:
                return self._move_to(Path(gettempdir()), text)
            except (OSError, BadInput):
                raise error from None

    def remove_temporary(self) -> None:
        """Delete the game's file, unless the user named it."""
        if self._temporary:
            self._temporary.unlink(missing_ok=True)

    def _dumps(self) -> str:
        try:
            fields = json.loads(kotx.dumps(self._game.record or self._game))
        except KotxError:
            self._text = ""  # so that an older state is never reported as saved
            raise
        return json.dumps({**fields, _PLAYED_BY: self._players}, separators=(",", ":"))

    def _move_to(self, folder: Path, text: str) -> Path:
        paths = (folder / f"kotx-{self._game.rules.setup.game}-{n}.json" for n in count(1))
        path = next(path for path in paths if create_text(path, text))
        with suppress(OSError):  # its folder may be what failed
            self.remove_temporary()
        self._path = self._temporary = path
        echo(f"Keeping the game in {path}.", err=True)
        return path


def read_played_by(path: Path) -> list[str]:
    """Return who played each seat of a saved game. Raise BadInput if an entry names code."""
    names = parse_json(read_text(path), str(path)).get(_PLAYED_BY, [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadInput(f"{_PLAYED_BY}: expected a list of names", source=str(path))
    if any(map(is_import_path, names)):
        cause = "a seat was played by a module:Class, and kotx never imports code that a file names"
        raise BadInput(f"{cause}; say who plays with --bots", source=str(path))
    return names
