"""`hint`: what the best bot would do, and at a roll the exact odds of each goal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from kotx.assembly.setups import RACE
from kotx.bots import Racer, strong
from kotx.cli.options import best_bot
from kotx.cli.play import dice
from kotx.core.actions import Action
from kotx.core.chance import less
from kotx.kaiju.view import CityView
from kotx.race.view import RaceView


def hint(view: CityView | RaceView) -> Iterator[RenderableType]:
    """Yield the best bot's choice and its reason, after a table of odds if dice may be rerolled."""
    bot = best_bot(RACE if isinstance(view, RaceView) else view.city.game)
    if isinstance(view, RaceView):
        choice, reason = Racer().choose(view), Racer().reason(view)
    else:
        choice, reason = strong.explain(view)
    advice = str(choice)
    if isinstance(view, CityView) and dice.rerollable(view):
        found = strong.hint(view)
        if found.keeps and view.rolls_left:
            yield _odds(view, found, choice)
        advice = _as_typed(view, choice)
    yield Text.assemble(f"The {bot} bot's choice: ", (advice, "bold green"))
    yield Text(reason)


def _as_typed(view: CityView, choice: Action) -> str:
    if choice.verb != "reroll":
        return str(choice)
    return dice.keep_command(view, less(view.dice, choice.args))


def _odds(view: CityView, found: strong.Hint, choice: Action) -> Table:
    """Return a table with the odds of each reachable goal."""
    # A die that counts as no face serves no goal, so the bot's choice settles whether it is kept.
    idle = [face for face in view.dice if not view.city.die_of(face).counts_as]
    idle_kept = less(tuple(idle), choice.args if choice.verb == "reroll" else ())
    table = Table.grid(Column(), Column(justify="right", style="bold"), Column(), padding=(0, 2))
    for goal, label, form in (
        ("claim", "Claim a tower level", ".1%"),
        ("kill", "Knock a rival out", ".1%"),
        ("face_stars", "Mean stars from the faces", ".2f"),
        ("attacks", f"Mean {view.city.attack} faces", ".2f"),
    ):
        if (figure := getattr(found, goal)) > 0:
            kept = less(found.keeps[goal], idle) + idle_kept
            table.add_row(label, format(figure, form), dice.keep_command(view, kept))
    return table
