"""`kotx play`."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Option, echo

import kotx
from kotx import BadInput, Game
from kotx.bots import BOTS, Bot, derived_seed, for_each_seat, make_bot
from kotx.cli.notice import adaptations
from kotx.cli.options import (
    GameOptions,
    best_bot,
    comma_separated,
    normalise_bot_name,
    with_game_options,
)
from kotx.cli.play.saving import Autosave, played_by
from kotx.cli.user_code import import_bot, import_plugins, is_import_path
from kotx.core.errors import describe_unknown, raise_if_errors
from kotx.core.words import slug
from kotx.formats.files import same_file

HUMAN = "human"
PLAYERS = (HUMAN, *BOTS)


@with_game_options
def play(
    options: GameOptions,
    bots: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help=f"Who plays each seat, or all of them: {', '.join(PLAYERS)}, "
            "or your own module:Class. "
            "By default a human has the first, and strong bots or racers the rest.",
        ),
    ] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same luck.")] = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Record to a new file, for `kotx replay`.")
    ] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Go on with a saved game.")] = None,
) -> None:
    """Play a game, or watch bots play one."""
    from kotx.cli.play.person import Quit
    from kotx.cli.play.sitting import Sitting
    from kotx.cli.screen import say

    named = [normalise_bot_name(name) for name in comma_separated(bots or "")]
    if resume and not named:
        named = played_by(resume)
    unknown = (name for name in named if name not in PLAYERS and not is_import_path(name))
    raise_if_errors(describe_unknown("bot", name, PLAYERS) for name in unknown)
    if resume:
        game = _resumed(resume, options, recording=bool(record))
    else:
        monsters, keywords = options.seating(len(named)), options.keywords()
        game = kotx.new_game(options.game, monsters, seed=seed, record=bool(record), **keywords)
    seats, kind = len(game.players), game.rules.setup.game
    names = for_each_seat(named or [HUMAN, *[best_bot(kind)] * (seats - 1)], seats)
    machines = {n: _bot(name, kind, seed, n) for n, name in enumerate(names) if name != HUMAN}

    autosave = Autosave(game, names, resume)
    if record and not (resume and same_file(record, resume)):
        autosave.create(record)
    kept = HUMAN in names or game.record is not None  # bots alone leave a resumed save as it is
    stopped = False
    try:
        autosave.update(kept)
        seated = (f"{p.name} ({name})" for p, name in zip(game.players, names, strict=True))
        say(f"{game.rules.title}: {', '.join(seated)}", "bold")
        for sentence in adaptations(game):
            say(sentence)
        with Sitting(game, people=set(range(seats)) - set(machines)) as sitting:
            while not stopped and (seat := game.decider) is not None:
                try:
                    events = game.apply(machines.get(seat, sitting).choose(game.view(seat)))
                except Quit:
                    stopped = _save_to_quit(autosave)
                else:
                    autosave.update(kept)
                    sitting.follow(events)
    except (EOFError, KeyboardInterrupt):
        stopped = True
    finally:  # also after a closed pipe or a plugin's error
        if not game.over and (stopped or HUMAN in names):
            farewell = _how_to_resume(game, autosave.save(), names, options, bool(record))
            echo(farewell, err=not stopped)
        elif game.record:
            autosave.save()  # so that a record that could not be written is an error
        else:
            autosave.remove_temporary()


def _save_to_quit(autosave: Autosave) -> bool:
    try:
        autosave.save()
    except kotx.KotxError as error:
        echo(f"{error}\nNot saved. Put that right and quit again, or press Ctrl-C.", err=True)
        return False
    return True


def _bot(name: str, game: str, seed: int | None, seat: int) -> Bot:
    seed = None if seed is None else derived_seed(seed, seat)
    return import_bot(name)(seed) if is_import_path(name) else make_bot(name, seed, game)


def _resumed(path: Path, options: GameOptions, recording: bool) -> Game[Any]:
    if options != GameOptions(game=options.game, plugin=options.plugin):
        raise BadInput("--resume: the file sets the players and the rules, so leave those out")
    game = kotx.load(path, plugins=import_plugins(options.plugin))
    if slug(options.game) not in (game.rules.setup.game, GameOptions.game):
        raise BadInput(f"this is a game of {game.rules.setup.game}", source=str(path))
    if game.over:
        raise BadInput("this game is over", source=str(path))
    if game.rng.manual:
        raise BadInput("this game waits for a program to throw its dice", source=str(path))
    if recording and not game.record:
        raise BadInput("--record: this game was begun without a record", source=str(path))
    return game


def _how_to_resume(
    game: Game[Any], path: Path, names: Sequence[str], options: GameOptions, recording: bool
) -> str:
    words = ["kotx", "play", game.rules.setup.game, "--resume", str(path)]
    words += ["--bots", ",".join(names)]
    for plugin in filter(is_import_path, options.plugin or ()):
        words += ["--plugin", plugin]
    if recording:
        words += ["--record", str(path)]
    return f"\nSaved to {path}. To go on:\n  {shlex.join(words)}"
