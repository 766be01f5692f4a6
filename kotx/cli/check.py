"""`kotx check`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, echo

import kotx
from kotx.cli.user_code import PluginOption, import_plugins
from kotx.core.words import join_words, pluralize, slug
from kotx.formats.files import parse_toml, read_text
from kotx.games.packs import PackFile, read_pack
from kotx.race import Board, read_board

_BOARD_KEYS = {"spinner", "paths", "red-cross", "kong"}


def check(
    file: Annotated[Path, Argument(help="A pack, a board, cases, a save or a record.")],
    plugin: PluginOption = None,
) -> None:
    """Validate a file, and list every error in it."""
    from kotx.conformance import read_cases

    plugins = import_plugins(plugin)
    text, source = read_text(file), str(file)
    if text.lstrip().startswith("{"):  # which TOML never does
        summary = _game(kotx.load(file, plugins=plugins))
    elif "case" in (raw := parse_toml(text, source)):
        summary = f"a valid case file with {pluralize(len(read_cases(text, source)), 'case')}"
    elif not _BOARD_KEYS.isdisjoint(map(slug, raw)):
        summary = _board(read_board(raw, source))
    else:
        summary = _pack(read_pack(text, source))
    echo(f"{source}: {summary}")


def _game(game: kotx.Game[Any]) -> str:
    kind = "record" if game.record else "save"
    state = "finished" if game.over else "unfinished"
    summary = f"{kind} of {game.rules.title}, {state} at turn {game.turn}"
    if game.record and game.record.departure:
        return f"a {summary}. Today's rules differ at {game.record.departure}"
    return f"a valid {summary}"


def _board(board: Board) -> str:
    sizes = {"path": board.plan.paths, "space": board.ahead, "Danger card": board.deck}
    return f"a valid race board with {join_words(pluralize(len(v), k) for k, v in sizes.items())}"


def _pack(pack: PackFile) -> str:
    halves = pack.games.values()
    towers = sum(half.tower is not None for half in halves)
    cards = sum(len(deck) for half in halves for deck in half.evolutions.values())
    parts = [pluralize(towers, "tower"), pluralize(cards, "evolution")]
    return f"a valid pack with {join_words([*parts, 'Beauty'] if pack.beauty else parts)}"
