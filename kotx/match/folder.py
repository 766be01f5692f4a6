"""A folder in which matches are stored, each in a file of its own."""

import os
import re
import time
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

import attrs

from kotx.assembly.storage import load
from kotx.core.errors import BadInput, KotxError, quote
from kotx.core.game import Game
from kotx.core.plain import Plain
from kotx.formats.files import FilePath, read_text, write_text
from kotx.match import files
from kotx.match.match import Match

_NAME = re.compile(r"[A-Za-z0-9][\w-]{0,99}", re.ASCII)


@attrs.frozen
class StoredMatch(Plain):
    """A match in a folder, as a list shows it."""

    tag: ClassVar[str] = "stored-match"

    name: str
    saved: int
    """When it was last stored, in seconds since 1970."""
    played_by: tuple[str, ...]
    summary: files.Summary | None
    """None if the file cannot be read."""
    fault: str
    """Why it cannot be read, or ""."""


class Folder:
    """Keeps matches on disk, and writes each change before the match reports it."""

    def __init__(self, path: FilePath) -> None:
        """Use this folder. If it is missing, make it so that only its owner can read it."""
        self.path = Path(path)
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(
                f"cannot be used as a folder: {error.strerror}", source=str(path)
            ) from None

    def add(self, match: Match) -> str:
        """Store a match in a new file, now and at each change, and return its name."""
        name = new_name(match.game)
        store = _Writer(self.file(name))
        store(match.dumps())
        match.store = store
        return name

    def open(self, name: str, **options: Any) -> Match:
        """Go on with a stored match, or raise BadInput. The options are those of `Match.loads`."""
        if not (file := self.file(name)).is_file():
            raise BadInput(f"name: no match is stored as {quote(name)}")
        store = _Writer(file)  # before the file is read, so that no later change goes unseen
        return Match.loads(read_text(file), store=store, source=name, **options)

    def names(self) -> list[str]:
        """Return the names of the stored matches."""
        return [file.stem for file in self.path.glob("*.json") if _NAME.fullmatch(file.stem)]

    def matches(self) -> list[StoredMatch]:
        """Return the stored matches, the one that was last played first."""
        found = (self.file(name) for name in self.names())
        dated = sorted(((f.stat().st_mtime_ns, f) for f in found if f.is_file()), reverse=True)
        return [_listed(file, changed) for changed, file in dated]

    def file(self, name: str) -> Path:
        """Return the path of a match's file. Raise BadInput if the name could lead elsewhere."""
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise BadInput(f"name: expected the name of a stored match, not {quote(name)}")
        return self.path / f"{name}.json"


class _Writer:
    """Writes a match's file, unless that would erase what another program has written there."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._known = self._version()

    def __call__(self, text: str) -> None:
        if self._version() != self._known:
            cause = "something else has changed or removed it; open the match again"
            raise BadInput(cause, source=str(self._file))
        write_text(self._file, text)
        self._known = self._version()

    def _version(self) -> object:
        status = self._file.stat() if self._file.exists() else None
        return status and (status.st_ino, status.st_mtime_ns, status.st_size)


def new_name(game: Game[Any]) -> str:
    """Return a name for a match. It never comes again, so an old link opens no new game."""
    return f"{game.rules.setup.game}-{time.strftime('%Y%m%d')}-{os.urandom(5).hex()}"


@lru_cache(maxsize=4096)
def _listed(file: Path, changed: int) -> StoredMatch:
    saved = changed // 10**9
    try:
        played_by, state = files.read(read_text(file), file.name)
        summary = state.summary or files.Summary.of(load(file))
    except KotxError as error:
        return StoredMatch(file.stem, saved, (), None, str(error))
    return StoredMatch(file.stem, saved, played_by, summary, "")
