"""A match as text: its game's record, with who plays and the match's own state beside it."""

from collections.abc import Sequence
from typing import Annotated, Any

import attrs

from kotx.assembly.storage import dumps
from kotx.core.errors import BadInput, raise_if_errors
from kotx.core.game import Game
from kotx.formats import saves
from kotx.formats.files import check_version, parse_json
from kotx.formats.reading import Reader, between
from kotx.match.undoing import UndoRequest

VERSION = 1


@attrs.frozen
class Summary:
    """What a list of matches shows of one, without loading its game."""

    title: str
    names: tuple[str, ...]
    turn: int
    over: bool
    winners: tuple[int, ...]

    @classmethod
    def of(cls, game: Game[Any]) -> "Summary":
        """Return the summary of a game."""
        names = tuple(player.name for player in game.players)
        return cls(game.rules.title, names, game.turn, game.over, tuple(game.winners))


@attrs.frozen
class State:
    """What a match stores beside its game."""

    version: int = VERSION
    lengths: tuple[Annotated[int, between(0, 10**9)], ...] = ()
    """The number of events at each revision."""
    automatic: tuple[int, ...] = ()
    """The places in the record's moves of the faces that resolved in the usual order."""
    paced: bool = False
    undo: UndoRequest | None = None
    summary: Summary | None = None


def write(game: Game[Any], played_by: Sequence[str], state: State) -> str:
    """Return a match's text, which `kotx.loads` also opens as a game."""
    beside = saves.encode({"played_by": played_by, "match": attrs.asdict(state)})
    return f"{dumps(game.record or game).removesuffix('}')},{beside.removeprefix('{')}"


def read(text: str, source: str) -> tuple[tuple[str, ...], State]:
    """Return who played and the match's state. A plain save or record has neither."""
    fields, reader = parse_json(text, source), Reader()
    if isinstance(own := fields.get("match"), dict):
        check_version(own.get("version"), VERSION, source)
    played_by = reader.read(fields.get("played_by", ()), tuple[str, ...], "played_by")
    state = reader.read(fields.get("match", {}), State, "match")
    raise_if_errors(reader.faults, source)
    return played_by, state


def check_names_no_code(played_by: Sequence[str], source: str) -> None:
    """Raise BadInput if a seat was played by a user's own bot."""
    if any(":" in name for name in played_by):
        cause = "a seat was played by a module:Class, and kotx never imports code that a file names"
        raise BadInput(
            f"played_by: {cause}; say who plays, in played_by or with --bots", source=source
        )
