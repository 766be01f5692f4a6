"""Beginning and opening the server's matches, which it stores if it has a folder."""

from collections.abc import Iterable, Sequence
from contextvars import Context
from typing import Any
from weakref import WeakValueDictionary

from kotx.assembly.discovery import PluginLike
from kotx.assembly.new import Players
from kotx.core.errors import BadInput
from kotx.formats.files import FilePath
from kotx.match import Folder, Match, StoredMatch, new_match


class Matches:
    """The `match` methods that involve the folder."""

    def __init__(self, folder: FilePath | None) -> None:
        self._folder = None if folder is None else Folder(folder)
        self._open: WeakValueDictionary[str, Match] = WeakValueDictionary()

    def new(
        self,
        game: str,
        players: Players,
        played_by: str | Sequence[str] | None = None,
        paced: bool = False,
        **options: Any,
    ) -> Match:
        """Begin a game between people and bots, and play on until a person must choose.

        Args:
            played_by: for each seat `"human"`, or the name of a bundled bot.
            paced: wait for `match.step` before a bot moves, and before a forced pass if several
                people play.
        """
        return self._add(new_match(game, players, played_by, paced=paced, **options))

    def load(
        self,
        text: str,
        played_by: str | Sequence[str] | None = None,
        paced: bool | None = None,
        plugins: Iterable[PluginLike] = (),
    ) -> Match:
        """Go on with the text of `match.save`, or of a game's save or record, as a new match."""
        return self._add(Match.loads(text, played_by, paced=paced, plugins=plugins))

    def open(self, name: str) -> Match:
        """Go on with a match in the server's folder. One that is open already is shared."""
        folder = self._require_folder()
        folder.file(name)  # refuses what is not a name
        if (match := self._open.get(name)) is None:
            # In a new context, files may be read.
            match = self._open[name] = Context().run(folder.open, name)
        return match

    def stored(self) -> list[StoredMatch]:
        """Return the matches in the server's folder, the one that was last played first."""
        return Context().run(self._require_folder().matches)

    def name(self, match: Match) -> str | None:
        """Return the name under which a match is stored, or None if the server has no folder."""
        return next((name for name, each in self._open.items() if each is match), None)

    def _add(self, match: Match) -> Match:
        if self._folder:
            self._open[self._folder.add(match)] = match
        return match

    def _require_folder(self) -> Folder:
        if self._folder is None:
            raise BadInput("this server stores no matches; start it with `kotx serve --dir FOLDER`")
        return self._folder
