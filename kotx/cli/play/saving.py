"""Keeping a match on disk while it is played."""

from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from typer import echo

from kotx import BadInput
from kotx.cli.data_folder import data_folder
from kotx.formats.files import create_text, same_file, write_text
from kotx.match import Folder, Match
from kotx.match.folder import new_name


def _games_folder() -> Path:
    return data_folder() / "games"


def is_autosave(path: Path) -> bool:
    """Return True if a file is in the folder of the games that were given no file."""
    return same_file(path.parent, _games_folder())


class Autosave:
    """Saves a match to the given file, or a new one in the user's data or temporary folder."""

    def __init__(self, match: Match, path: Path | None) -> None:
        self._match, self._path = match, path
        self._ours: Path | None = None  # the file, if the user did not name it
        self._warned = False

    def create(self, path: Path) -> None:
        """Save to a new file from now on. Raise BadInput if it exists or cannot be written."""
        if not create_text(path, self._match.dumps()):
            cause = "it exists already; record to a new file, or go on with --resume"
            raise BadInput(cause, source=str(path))
        self._path = path

    def store(self, text: str) -> None:
        """Write the match's text. A failure only prints a warning, so that play can go on."""
        try:
            self._write(text)
            self._warned = False
        except BadInput as error:
            if not self._warned:
                echo(f"The game is not being saved: {error}", err=True)
            self._warned = True

    def save(self) -> Path:
        """Write the match and return its path, or raise BadInput."""
        return self._write(self._match.dumps())

    def _write(self, text: str) -> Path:
        try:
            if self._path is None:
                return self._move_to(_games_folder(), text)
            write_text(self._path, text)
            return self._path
        except BadInput as error:
            try:
                return self._move_to(Path(gettempdir()), text)
            except (OSError, BadInput):
                raise error from None

    def _move_to(self, folder: Path, text: str) -> Path:
        write_text(path := Folder(folder).file(new_name(self._match.game)), text)
        if self._ours:
            with suppress(OSError):  # its folder may be what failed
                self._ours.unlink()
        self._path = self._ours = path
        echo(f"Keeping the game in {path}.", err=True)
        return path
