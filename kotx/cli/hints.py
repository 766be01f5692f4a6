"""`hint`: what the best bot would do, and at a roll the exact odds of each goal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from kotx import odds
from kotx.bots import make_bot
from kotx.bots.strong.turn import Turn
from kotx.cli import dice
from kotx.cli.options import best_bot
from kotx.kaiju.view import View
from kotx.race.table import View as RaceView
from kotx.setups import RACE


def hint(view: View | RaceView) -> Iterator[RenderableType]:
    bot = best_bot(RACE if isinstance(view, RaceView) else view.city.game)
    choice = make_bot(bot).choose(view)
    advice = str(choice)
    if isinstance(view, View) and dice.rerollable(view):
        if choice.verb == "reroll":
            advice = dice.as_kept(view, dice.less(view.dice, choice.args))
        if len(view.dice) <= odds.MOST_DICE and 0 < view.rolls_left <= odds.MOST_ROLLS:
            yield _odds(view)
    yield Text.assemble(f"The {bot} bot's choice: ", (advice, "bold green"))


def _odds(view: View) -> Table:
    """A row for each goal within reach. Faces that the roller's cards add are counted."""
    turn, faces = Turn(view), view.city.faces
    tallies = [*map(turn.reader.tally, odds.hands(len(view.dice), faces))]
    results = [*map(turn.result, tallies)]
    goals: list[tuple[str, str, list[float]]] = [
        ("Claim a tower level", ".1%", [tally.claims for tally in tallies]),
        ("Knock a rival out", ".1%", [result.kills for result in results]),
        ("Mean stars from the faces", ".2f", [tally.stars for tally in tallies]),
        (f"Mean {view.city.attack} faces", ".2f", [tally.attacks for tally in tallies]),
    ]
    locked = {*view.dice} - {*dice.rerollable(view)} | turn.locked
    table = Table.grid(Column(), Column(justify="right", style="bold"), Column(), padding=(0, 2))
    for goal, form, payoffs in goals:
        solution = odds.solve(payoffs, len(view.dice), faces=faces, locked=locked)
        if (value := solution.value(view.dice, view.rolls_left)) > 0:
            kept = solution.keep(view.dice, view.rolls_left)
            table.add_row(goal, format(value, form), dice.as_kept(view, kept))
    return table
