"""Advice for a person who is rolling."""

from collections.abc import Callable

import attrs

from kotx import odds
from kotx.bots.strong.bot import Strong
from kotx.bots.strong.hands import Tally, tallies
from kotx.bots.strong.turn import Turn
from kotx.core.actions import Action
from kotx.core.errors import BadInput
from kotx.kaiju.view import View


@attrs.frozen
class Hint:
    """The strong bot's choice, and the best that the roll offers for each goal by itself.

    The figures are None if there are too many dice to work them out.
    """

    action: Action
    claim: float | None = None
    """The chance of a tower level. It is 0 where none can be claimed."""
    kill: float | None = None
    """The chance of bringing a rival to no health, if it prevents nothing."""
    stars: float | None = None
    """The mean stars from the dice, entering the centre included."""


def hint(view: View) -> Hint:
    if not isinstance(view, View) or view.moment != "roll":
        raise BadInput("hint: it needs the view of a monster that is deciding what to reroll")
    advice, dice = Strong().choose(view), len(view.dice)
    if dice > odds.MOST_DICE or view.rolls_left > odds.MOST_ROLLS:
        return Hint(advice)
    turn = Turn(view)
    different, which = tallies(turn.reader, dice)

    def best(figure: Callable[[Tally], float]) -> float:
        figures = [*map(figure, different)]
        payoffs = [figures[place] for place in which]
        solution = odds.solve(payoffs, dice, faces=view.city.faces, locked=turn.locked)
        return solution.value(view.dice, view.rolls_left)

    return Hint(
        advice,
        best(lambda tally: tally.claims),
        best(lambda tally: turn.result(tally).kills),
        best(lambda tally: turn.result(tally).stars),
    )
