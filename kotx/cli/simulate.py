"""`kotx simulate`."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

import attrs
from typer import Option, echo

import kotx
from kotx import simulation
from kotx.bots import BOTS, for_each_seat, usual_bot
from kotx.cli.notice import adaptations
from kotx.cli.options import GameOptions, comma_separated, with_game_options
from kotx.core.words import counted, slug
from kotx.race import Race


@with_game_options
def simulate(
    options: GameOptions,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 1000,
    bots: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help=f"The bot in each seat, or in all of them: {', '.join(BOTS)}. "
            "By default brawler, or racer in the race.",
        ),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same games.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Have bots play many games, and count the wins."""
    names = [usual_bot(slug(options.game))] if bots is None else comma_separated(bots)
    monsters, keywords = options.seating(len(names)), options.keywords()
    summary = simulation.simulate(options.game, monsters, names, games, seed, **keywords)
    game = kotx.new_game(options.game, monsters, **keywords)
    for sentence in adaptations(game):
        echo(sentence, err=as_json)
    if as_json:
        echo(json.dumps(attrs.asdict(summary)))
    else:
        _report(summary, game, for_each_seat(names, len(game.players)))


def _report(summary: simulation.Summary, game: kotx.Game[Any], bots: Sequence[str]) -> None:
    from kotx.cli.screen import console, say, table

    who = "Player" if isinstance(game.rules, Race) else "Monster"
    seats = table(who, "Bot", "Wins", "Share", numbers=("Wins", "Share"))
    for player, bot, wins in zip(game.players, bots, summary.wins, strict=True):
        seats.add_row(player.name, bot, str(wins), f"{wins / summary.games:.1%}")
    length = "" if summary.mean_turns is None else f", of {summary.mean_turns:.1f} turns on average"
    say(f"{counted(summary.games, 'game')}{length}\n")
    console.print(seats)
    reasons = ", ".join(f"{reason} {games}" for reason, games in summary.reasons.items())
    say(f"\nWon by: {reasons or 'nothing'}. Won by nobody: {summary.nobody_won}.")
    if summary.truncated:
        limit = f"{simulation.MOST_TURNS:,} turns or {simulation.MOST_DECISIONS:,} decisions"
        say(f"Truncated, with no result after {limit}: {summary.truncated}.")
