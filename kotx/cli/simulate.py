"""`kotx simulate`."""

import json
from collections.abc import Sequence
from typing import Annotated

import attrs
from typer import Option, echo

import kotx
from kotx import simulation
from kotx.bots import BOTS, for_each_seat
from kotx.cli.notice import adaptations
from kotx.cli.options import GameOptions, comma_separated, with_game_options
from kotx.core.table import Player
from kotx.core.words import counted


@with_game_options
def simulate(
    options: GameOptions,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 1000,
    bots: Annotated[
        str,
        Option(metavar="A,B", help=f"The bot in each seat, or in all of them: {', '.join(BOTS)}."),
    ] = "brawler",
    seed: Annotated[int, Option(help="The same seed gives the same games.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Have bots play many games, and count the wins."""
    names = comma_separated(bots)
    monsters, keywords = options.seating(len(names)), options.keywords()
    summary = simulation.simulate(options.game, monsters, names, games, seed, **keywords)
    game = kotx.new_game(options.game, monsters, **keywords)
    for sentence in adaptations(game):
        echo(sentence, err=as_json)
    if as_json:
        echo(json.dumps(attrs.asdict(summary)))
    else:
        _report(summary, game.players, for_each_seat(names, len(game.players)))


def _report(summary: simulation.Summary, players: Sequence[Player], bots: Sequence[str]) -> None:
    from kotx.cli.screen import console, say, table

    seats = table("Monster", "Bot", "Wins", "Share", numbers=("Wins", "Share"))
    for player, bot, wins in zip(players, bots, summary.wins, strict=True):
        seats.add_row(player.name, bot, str(wins), f"{wins / summary.games:.1%}")
    say(f"{counted(summary.games, 'game')}, of {summary.mean_turns:.1f} turns on average\n")
    console.print(seats)
    reasons = ", ".join(f"{reason} {games}" for reason, games in summary.reasons.items())
    say(f"\nWon by: {reasons or 'nothing'}. Won by nobody: {summary.nobody_won}.")
