"""The first page's work: listing the stored games, and setting a new one up."""

from collections.abc import Sequence
from typing import Any

import attrs

from kotx.assembly.discovery import PluginLike, bundled_expansions, find_plugins, is_for
from kotx.core.converting import to_plain
from kotx.core.errors import BadInput, describe_unknown, raise_if_errors
from kotx.formats.files import parse_json, parse_toml
from kotx.formats.reading import Reader
from kotx.match import HUMAN, Folder, Match, OfferedGame, new_match, offered_games
from kotx.match.offered import expansion_id
from kotx.web.access import Keys

MAX_STORED = 2_000


@attrs.frozen
class _Seat:
    played_by: str
    name: str | None = None
    monster: str | None = None


@attrs.frozen
class _SetUp:
    game: str
    seats: tuple[_Seat, ...]
    options: dict[str, bool] = attrs.field(factory=dict)
    expansions: tuple[str, ...] = ()
    board: str | None = None
    """The text of a board file."""


class Lobby:
    """Offers only what the server was started with, so a page can name no file and no plugin."""

    def __init__(
        self, folder: Folder, keys: Keys, expansions: Sequence[str], plugins: Sequence[PluginLike]
    ) -> None:
        self.plugins = find_plugins(plugins)
        self._folder, self._keys = folder, keys
        self._offered = {game.id: game for game in offered_games(expansions, self.plugins)}
        self._expansions = {expansion_id(e): e for e in (*bundled_expansions(), *expansions)}

    def listing(self) -> dict[str, Any]:
        """Return the games that can be set up, and the stored ones with their links."""
        stored = [
            match.to_dict() | {"links": self._links(match.name, match.played_by)}
            for match in self._folder.matches()
        ]
        return {"games": to_plain([*self._offered.values()]), "stored": stored}

    def create(self, text: str) -> dict[str, Any]:
        """Store a new match, and return its name and links. Raise BadInput for a bad set-up."""
        reader = Reader()
        wanted: _SetUp = reader.read(parse_json(text, "set-up"), _SetUp, "")
        raise_if_errors(reader.faults)
        if (offered := self._offered.get(wanted.game)) is None:
            raise BadInput(describe_unknown("game", wanted.game, self._offered))
        _check_offered(wanted, offered)
        if len(self._folder.names()) >= MAX_STORED:
            raise BadInput(f"the folder holds {MAX_STORED:,} games; delete some of its files")
        try:
            match = self._begin(wanted)
        except BadInput as error:
            error.faults = tuple(_with_label(fault, offered) for fault in error.faults)
            raise
        name = self._folder.add(match)
        return {"name": name, "links": self._links(name, match.played_by)}

    def _begin(self, wanted: _SetUp) -> Match:
        options: dict[str, Any] = wanted.options
        return new_match(
            wanted.game,
            [(seat.name, seat.monster) for seat in wanted.seats],
            [seat.played_by for seat in wanted.seats],
            paced=True,
            expansions=[self._expansions[name] for name in wanted.expansions],
            board=None if wanted.board is None else parse_toml(wanted.board, "board"),
            plugins=[plugin for plugin in self.plugins if is_for(plugin, wanted.game)],
            **options,
        )

    def _links(self, name: str, played_by: Sequence[str]) -> list[dict[str, Any]]:
        people = [seat for seat, player in enumerate(played_by) if player == HUMAN]
        return [{"seat": seat, "link": self._keys.link(name, seat)} for seat in (*people, None)]


def _check_offered(wanted: _SetUp, offered: OfferedGame) -> None:
    for kind, given, choices in (
        ("option", wanted.options, offered.options),
        ("expansion", wanted.expansions, offered.expansions),
    ):
        known = [choice.id for choice in choices]
        raise_if_errors(describe_unknown(kind, name, known) for name in given if name not in known)


def _with_label(fault: str, offered: OfferedGame) -> str:
    """Name an option as the page does, and not as `new_game` does."""
    key, _, cause = fault.partition(": ")
    labels = {option.id: option.name for option in offered.options}
    return f'untick "{labels[key]}": {cause}' if key in labels else fault
