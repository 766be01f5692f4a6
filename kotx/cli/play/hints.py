"""Drawing a hint."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from kotx.cli.play.dice import keep_command
from kotx.core.chance import less
from kotx.core.view import View
from kotx.kaiju.view import CityView
from kotx.match import Hint


def draw_hint(hint: Hint, view: View) -> Iterator[RenderableType]:
    """Yield the odds of each goal, and then the bot's choice and its reason."""
    advice = hint.option.label
    if isinstance(view, CityView) and view.moment == "roll":
        odds = Table.grid(Column(), Column(justify="right", style="bold"), Column(), padding=(0, 2))
        for goal in hint.goals:
            odds.add_row(goal.label, goal.figure, keep_command(view, goal.keep))
        yield from [odds] if hint.goals else []
        if hint.option.verb in ("reroll", "stop"):
            advice = keep_command(view, less(view.dice, hint.option.dice))
    yield Text.assemble(f"The {hint.bot} bot's choice: ", (advice, "bold green"))
    yield Text(hint.reason)
