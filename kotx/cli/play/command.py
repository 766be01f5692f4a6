"""`kotx play`."""

import shlex
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option, echo

import kotx
from kotx import BadInput, Game
from kotx.assembly.adaptations import adaptation_warnings
from kotx.bots import BOTS, Bot, ask, derived_seed, for_each_seat, make_bot
from kotx.cli.options import (
    GameOptions,
    best_bot,
    normalise_bot_name,
    refuse_options,
    split_commas,
    was_typed,
    with_game_options,
)
from kotx.cli.play.saving import Autosave, read_played_by
from kotx.cli.user_code import import_bot, is_import_path, load_with_plugins
from kotx.core.errors import describe_unknown, raise_if_errors
from kotx.core.words import slug
from kotx.formats.files import same_file

HUMAN = "human"
PLAYERS = (HUMAN, *BOTS)


@with_game_options
def play(
    options: GameOptions,
    context: Context,
    bots: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help=f"Who plays each seat, or all of them: {', '.join(PLAYERS)}, "
            "or your own module:Class. "
            "By default a human has the first, and strong bots or racers the rest.",
        ),
    ] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same dice and cards.")] = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Record to a new file, for `kotx replay`.")
    ] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Continue a saved game.")] = None,
) -> None:
    """Play a game, or watch bots play one."""
    from kotx.cli.play.human import Quit
    from kotx.cli.play.terminal import Terminal
    from kotx.cli.screen import print_line

    named = [normalise_bot_name(name) for name in split_commas(bots or "")]
    if resume and not named:
        named = read_played_by(resume)
    unknown = (name for name in named if name not in PLAYERS and not is_import_path(name))
    raise_if_errors(describe_unknown("bot", name, PLAYERS) for name in unknown)
    if resume:
        game = _load_to_resume(resume, options, context, recording=bool(record))
    else:
        monsters, game_arguments = options.players(len(named)), options.game_arguments()
        game = kotx.new_game(
            options.game, monsters, seed=seed, record=bool(record), **game_arguments
        )
    seats, kind = len(game.players), game.rules.setup.game
    names = for_each_seat(named or [HUMAN, *[best_bot(kind)] * (seats - 1)], seats)
    if resume and not any(name == "random" or is_import_path(name) for name in names):
        refuse_options(context, ["seed"], "the file fixes the dice, and no bot here takes a seed")
    seated_bots = {n: _bot(name, kind, seed, n) for n, name in enumerate(names) if name != HUMAN}

    autosave = Autosave(game, names, resume)
    if record and not (resume and same_file(record, resume)):
        autosave.create(record)
    kept = HUMAN in names or game.record is not None  # bots alone leave a resumed save as it is
    stopped = False
    try:
        autosave.update(kept)
        seated = (f"{p.name} ({name})" for p, name in zip(game.players, names, strict=True))
        print_line(f"{game.rules.title}: {', '.join(seated)}", "bold")
        for sentence in adaptation_warnings(game):
            print_line(sentence)
        with Terminal(game, humans=set(range(seats)) - set(seated_bots)) as terminal:
            while not stopped and (seat := game.decider) is not None:
                try:
                    events = game.apply(ask(seated_bots.get(seat, terminal), game))
                except Quit:
                    stopped = _save_to_quit(autosave)
                else:
                    autosave.update(kept)
                    terminal.add_events(events)
    except (EOFError, KeyboardInterrupt):
        stopped = True
    finally:  # also after a closed pipe or a plugin's error
        if not game.over and (stopped or HUMAN in names):
            message = _resume_hint(game, autosave.save(), names, options, bool(record))
            echo(message, err=not stopped)
        elif game.record:
            autosave.save()  # so that a record that could not be written is an error
        else:
            autosave.remove_temporary()


def _save_to_quit(autosave: Autosave) -> bool:
    try:
        autosave.save()
    except kotx.KotxError as error:
        echo(f"{error}\nNot saved. Fix that and quit again, or press Ctrl-C.", err=True)
        return False
    return True


def _bot(name: str, game: str, seed: int | None, seat: int) -> Bot:
    return make_bot(import_bot(name), None if seed is None else derived_seed(seed, seat), game)


def _load_to_resume(
    path: Path, options: GameOptions, context: Context, recording: bool
) -> Game[Any]:
    typed = {field.name for field in fields(options) if was_typed(context, field.name)}
    if typed - {"game", "plugin"}:
        raise BadInput("--resume: the file sets the players and the rules, so leave those out")
    game = load_with_plugins(path, options.plugin)
    if "game" in typed and slug(options.game) != game.rules.setup.game:
        raise BadInput(f"this is a game of {game.rules.setup.game}", source=str(path))
    if game.over:
        raise BadInput("this game is over", source=str(path))
    if game.rng.manual:
        raise BadInput("this game waits for a program to throw its dice", source=str(path))
    if recording and not game.record:
        raise BadInput("--record: this game was started without a record", source=str(path))
    return game


def _resume_hint(
    game: Game[Any], path: Path, names: Sequence[str], options: GameOptions, recording: bool
) -> str:
    words = ["kotx", "play", game.rules.setup.game, "--resume", str(path)]
    words += ["--bots", ",".join(names)]
    for plugin in filter(is_import_path, options.plugin or ()):
        words += ["--plugin", plugin]
    if recording:
        words += ["--record", str(path)]
    return f"\nSaved to {path}. To go on:\n  {shlex.join(words)}"
