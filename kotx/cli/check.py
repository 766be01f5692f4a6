"""`kotx check`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, echo

import kotx
from kotx.assembly.adaptations import adaptation_warnings
from kotx.assembly.discovery import find_plugins
from kotx.assembly.new import read_expansions
from kotx.assembly.packs import CITIES, Content, File, load_content
from kotx.assembly.roster import roster
from kotx.cli.options import ExpansionOption
from kotx.cli.user_code import PluginOption, import_plugins, load_with_plugins
from kotx.core.words import join_words, pluralize, slug
from kotx.formats.files import parse_toml, read_text
from kotx.race import Board, read_board

_BOARD_KEYS = {"spinner", "paths", "red-cross", "kong"}
_THINGS = ("monster", "tower", "evolution", "card", "token")


def check(
    file: Annotated[
        Path, Argument(help="A pack, an expansion, a board, cases, a save or a record.")
    ],
    plugin: PluginOption = None,
    expansion: ExpansionOption = None,
) -> None:
    """Validate a file, and list every error in it."""
    from kotx.conformance import read_cases

    plugins = import_plugins(plugin)
    text, source = read_text(file), str(file)
    warnings = []
    is_game = text.lstrip().startswith("{")  # which TOML never does
    raw = {} if is_game else parse_toml(text, source)
    keys = {*map(slug, raw)}
    if expansion and (is_game or keys & {"case", *_BOARD_KEYS}):
        raise kotx.BadInput("--expansion: it goes only with a pack or an expansion", source=source)
    if is_game:
        game = load_with_plugins(file, plugin)
        summary, warnings = _game(game), adaptation_warnings(game)
    elif "case" in keys:
        summary = (
            f"a valid case file with {pluralize(len(read_cases(text, source, plugins)), 'case')}"
        )
    elif keys & _BOARD_KEYS:
        if plugins:
            raise kotx.BadInput("--plugin: a board uses none", source=source)
        summary = _board(read_board(raw, source))
    else:
        others, brought = read_expansions(expansion or ())
        outside = tuple(dict.fromkeys((*find_plugins(plugins), *brought)))
        summary = _pack((source, text), others, outside)
    echo(f"{source}: {summary}")
    for sentence in warnings:
        echo(sentence)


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


def _load_pack(file: File, others: tuple[File, ...], outside: Any) -> tuple[str, list[Content]]:
    """Load a file as a pack if it has a tower, and otherwise as an expansion if it can be one."""
    loaded, errors = None, []
    for kind, files in {"pack": (file, others), "expansion": (None, (*others, file))}.items():
        try:
            games = [load_content(game, *files, outside, strict=True) for game in CITIES]
        except kotx.BadInput as error:
            errors.append(error)
            continue
        loaded = kind, games
        if any(content.tower for content in games):
            break
    if loaded is None:
        raise min(errors, key=lambda e: (not str(e).startswith(file[0]), len(e.faults)))
    return loaded


def _pack(file: File, others: tuple[File, ...], outside: Any) -> str:
    """Describe a file that is valid in place of King Kong's pack, or else on top of it."""
    kind, games = _load_pack(file, others, outside)
    known = load_content(next(iter(CITIES)), None, others, outside).monsters if others else roster()
    new = ["monster" for _ in games[0].monsters.keys() - known]
    new += (thing for content in games for thing in content.brought_by.get(file[0], ()))
    things = dict.fromkeys((*_THINGS, *new))
    parts = [pluralize(count, thing) for thing in things if (count := new.count(thing))]
    parts += ["Beauty"] if kind == "pack" and games[0].beauty else []
    return f"a valid {kind} with {join_words(parts)}" if parts else f"a valid {kind}"
