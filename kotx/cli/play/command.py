"""`kotx play`."""

import shlex
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option, echo

from kotx import BadInput
from kotx.assembly.adaptations import adaptation_warnings
from kotx.bots import BOTS
from kotx.cli.options import GameOptions, refuse_options, split_commas, was_typed, with_game_options
from kotx.cli.user_code import import_bot, import_plugins, is_import_path, load_with_plugins
from kotx.core.words import slug
from kotx.formats.files import read_text, same_file

if TYPE_CHECKING:
    from kotx.match import Match


@with_game_options
def play(
    options: GameOptions,
    context: Context,
    bots: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help=f"Who plays each seat, or all of them: human, {', '.join(BOTS)}, "
            "or your own module:Class. "
            "By default a human has the first, and strong bots or racers the rest.",
        ),
    ] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same dice and cards.")] = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the game in this new file.")
    ] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Continue a saved game.")] = None,
) -> None:
    """Play a game, or watch bots play one."""
    from kotx.cli.play.saving import Autosave, is_autosave
    from kotx.cli.play.terminal import Terminal
    from kotx.cli.screen import print_line

    named = split_commas(bots or "")
    if resume:
        _check_resumable(resume, options, context, recording=bool(record))
    match = _open_match(options, named, seed, resume)
    game, names = match.game, match.played_by
    if resume and not any(name == "random" or is_import_path(name) for name in names):
        refuse_options(context, ["seed"], "the file fixes the dice, and no bot here takes a seed")

    autosave = Autosave(match, resume)
    if record and not (resume and same_file(record, resume)):
        autosave.create(record)
    plugins = [
        w for name in options.plugin or () if is_import_path(name) for w in ("--plugin", name)
    ]
    stopped = False
    try:
        # Bots alone leave a plain save, or a person's autosave, as it is.
        if match.people or record or (resume and game.record and not is_autosave(resume)):
            match.store = autosave.store
            autosave.store(match.dumps())
        seated = (f"{p.name} ({name})" for p, name in zip(game.players, names, strict=True))
        print_line(f"{game.rules.title}: {', '.join(seated)}", "bold")
        for sentence in adaptation_warnings(game):
            print_line(sentence)
        Terminal(match, resumed=bool(resume)).play(save=autosave.save)
        stopped = True
    except (EOFError, KeyboardInterrupt):
        stopped = True
    finally:  # also after a closed pipe or a plugin's error
        if not game.over and (stopped or match.people):
            path, seats = autosave.save(), ",".join(named or names)
            words = [game.rules.setup.game, "--resume", str(path), "--bots", seats, *plugins]
            echo(f"\nSaved to {path}. To go on:\n  kotx play {shlex.join(words)}", err=not stopped)
        elif match.store:
            words = [str(autosave.save()), *plugins]  # a game that cannot be written is an error
            if match.people and game.record:
                echo(f"\nTo read the whole game again:\n  kotx replay {shlex.join(words)}")


def _open_match(
    options: GameOptions, named: Sequence[str], seed: int | None, resume: Path | None
) -> "Match":
    from kotx.match import Match, new_match

    bots = [*map(import_bot, named)] or None
    if not resume:
        players, arguments = options.players(len(named)), options.game_arguments()
        return new_match(options.game, players, bots, paced=True, seed=seed, **arguments)
    text, source, plugins = read_text(resume), str(resume), import_plugins(options.plugin)
    return Match.loads(text, bots, plugins=plugins, bot_seed=seed, paced=True, source=source)


def _check_resumable(path: Path, options: GameOptions, context: Context, recording: bool) -> None:
    typed = {field.name for field in fields(options) if was_typed(context, field.name)}
    if typed - {"game", "plugin"}:
        raise BadInput("--resume: the file sets the players and the rules, so leave those out")
    game = load_with_plugins(path, options.plugin)
    if "game" in typed and slug(options.game) != game.rules.setup.game:
        raise BadInput(f"this is a game of {game.rules.setup.game}", source=str(path))
    if game.over:
        raise BadInput("this game is over", source=str(path))
    if recording and not game.record:
        raise BadInput("--record: this game was started without a record", source=str(path))
