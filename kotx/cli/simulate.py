"""`kotx simulate`."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any

from attrs import asdict
from typer import Context, Exit, Option, echo

import kotx
from kotx.assembly.adaptations import adaptation_warnings
from kotx.bots import BOTS, for_each_seat, usual_bot
from kotx.cli.options import GameOptions, normalise_bot_name, split_commas, with_game_options
from kotx.cli.plot import check_plot, save_plot
from kotx.cli.progress import progress_bar
from kotx.cli.signals import stop_on_signals
from kotx.cli.user_code import import_bot
from kotx.core.words import pluralize, slug
from kotx.evolutions import Beauty
from kotx.formats.files import check_outputs
from kotx.simulation import Comparison, Interrupted, Simulation, Summary, WorkerDied, series
from kotx.simulation.series import Progress
from kotx.towers import Towers

WORKER_DIED = 1


@with_game_options
@stop_on_signals()
def simulate(
    options: GameOptions,
    context: Context,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 1000,
    bots: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help=f"The bot in each seat, or in all of them: {', '.join(BOTS)}, "
            "or your own module:Class. By default brawler, or racer in the race.",
        ),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same games.")] = 0,
    rotate: Annotated[
        bool, Option("--rotate", help="Move the bots one seat on after each game.")
    ] = False,
    jobs: Annotated[
        int, Option(metavar="J", help="How many processes play. The results are the same.")
    ] = 1,
    as_json: Annotated[bool, Option("--json", help="Print the results as JSON.")] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw the results, as PNG, SVG or PDF.")
    ] = None,
) -> None:
    """Have bots play many games, and count the wins. Ctrl-C prints the results so far."""
    names = [usual_bot(slug(options.game))] if bots is None else split_commas(bots)
    monsters = options.players(len(names))
    makers = [import_bot(name) for name in names]
    arguments = options.game_arguments() | {"rotate": rotate}
    planned = Simulation.of(options.game, monsters, makers, seed, **arguments)
    if plot is not None:
        check_outputs([plot], inputs=options.input_files())
        check_plot(plot)
    stop: Interrupted | WorkerDied | None = None
    try:
        with _progress_bar(games) as progress:
            summary = planned.run(games, jobs=jobs, progress=progress)
    except (Interrupted, WorkerDied) as error:
        summary, stop = error.summary, error
    interrupted = summary.games < games

    game = planned.begin(0)
    seated = for_each_seat([*map(normalise_bot_name, names)], len(game.players))
    pairs = [*combinations(summary.bot_wins, 2)] if rotate else []
    comparisons = {pair: summary.compare(*pair) for pair in pairs}
    if comparisons:
        seated = ["each in turn"] * len(seated)
    warnings = adaptation_warnings(game)
    if interrupted:
        cause = "A worker process died" if isinstance(stop, WorkerDied) else "Interrupted"
        warnings.append(f"{cause}: these are the first {summary.games} of {games} games.")
    for sentence in warnings:
        echo(sentence, err=as_json)
    if as_json:
        results = summary.plain() | {"interrupted": interrupted}
        if rotate:
            results["comparisons"] = [{"bots": p, **asdict(c)} for p, c in comparisons.items()]
        echo(json.dumps(results))
    elif summary.games:
        _report(summary, game, seated)
        _report_comparisons(comparisons)
    if plot is not None and summary.games:
        seats = [f"{player.name} ({bot})" for player, bot in zip(game.players, seated, strict=True)]
        save_plot(plot, summary, f"{game.rules.title}: {_describe_games(summary)}", seats, warnings)
    if stop:
        raise Exit(WORKER_DIED) if isinstance(stop, WorkerDied) else stop


@contextmanager
def _progress_bar(games: int) -> Iterator[Progress | None]:
    with progress_bar() as show:
        yield show and (lambda summary: show(summary.games, games))


def _describe_games(summary: Summary) -> str:
    length = "" if summary.mean_turns is None else f", of {summary.mean_turns:.1f} turns on average"
    return pluralize(summary.games, "game") + length


def _report(summary: Summary, game: kotx.Game[Any], bots: Sequence[str]) -> None:
    from kotx.cli.screen import console, print_line, table

    who = "Player" if any(name for name, _ in game.rules.setup.seats) else "Monster"
    figures = ("Wins", "Share", "95% interval")
    seats = table(who, "Bot", *figures, numbers=figures)
    for player, bot, wins, rate, (low, high) in zip(
        game.players, bots, summary.wins, summary.win_rates, summary.intervals, strict=True
    ):
        seats.add_row(player.name, bot, str(wins), f"{rate:.1%}", f"{low:.1%} to {high:.1%}")
    print_line(f"{_describe_games(summary)}\n")
    console.print(seats)
    reasons = ", ".join(f"{reason} {games}" for reason, games in summary.reasons.items())
    print_line(f"\nWon by: {reasons or 'nothing'}. Won by nobody: {summary.nobody_won}.")
    for plugin, what, mean in (
        (Towers, "Tower claims", summary.mean_claims),
        (Beauty, "Beauty's moves", summary.mean_beauty_moves),
    ):
        if plugin.name in game.rules.plugins and mean is not None:
            print_line(f"{what} per game: {mean:.2f}.")
    if summary.truncated:
        limit = f"{series.MAX_TURNS:,} turns or {series.MAX_DECISIONS:,} decisions"
        print_line(f"Truncated, with no result after {limit}: {summary.truncated}.")


def _report_comparisons(comparisons: Mapping[tuple[str, str], Comparison]) -> None:
    from kotx.cli.screen import print_line

    for (one, other), result in comparisons.items():
        low, high = result.interval
        print_line(
            f"\nOf the games that {one} or {other} won, {one} won {result.share:.1%} "
            f"(95% interval {low:.1%} to {high:.1%}). An even match would give {result.even:.1%}."
        )
