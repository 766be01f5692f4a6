"""Advice for a person who is rolling."""

from collections.abc import Mapping

import attrs

from kotx import odds
from kotx.bots.strong.bot import Strong, can_solve, rerolls_left
from kotx.bots.strong.hands import all_tallies
from kotx.bots.strong.turn import TurnSolver, pool_of
from kotx.core.actions import Action
from kotx.core.chance import Dice
from kotx.core.errors import BadInput
from kotx.kaiju.view import CityView


@attrs.frozen
class Hint:
    """Holds the strong bot's choice, and the best odds that a roll has of each goal.

    The figures are None if there are too many dice to work them out.
    """

    action: Action
    claim: float | None = None
    """The chance of a tower level. It is 0 where none can be claimed."""
    kill: float | None = None
    """The chance of bringing a rival to no health, if it prevents nothing."""
    stars: float | None = None
    """The mean stars from the dice, entering the centre included."""
    face_stars: float | None = None
    """The mean stars from the faces alone."""
    attacks: float | None = None
    """The mean number of attack faces."""
    keeps: Mapping[str, Dice] = attrs.field(factory=dict, hash=False, repr=False)
    """The dice to keep for each of those figures, by its name."""


def hint(view: CityView) -> Hint:
    """Return advice for a seat that is deciding what to reroll, or raise BadInput."""
    if not isinstance(view, CityView) or view.moment != "roll":
        raise BadInput("hint: expected the view of a monster that is deciding what to reroll")
    advice, rolls = Strong().choose(view), rerolls_left(view)
    if not can_solve(view):
        return Hint(advice)
    turn, (dice, extra) = TurnSolver(view), pool_of(view.city, view.dice)
    locked = turn.locked_among(extra)
    different, which = all_tallies(turn.scorer, dice, extra)
    results = [*map(turn.result, different)]
    goals: dict[str, list[float]] = {
        "claim": [tally.claims for tally in different],
        "kill": [kills for _, _, kills in results],
        "stars": [stars for _, stars, _ in results],
        "face_stars": [tally.stars for tally in different],
        "attacks": [tally.attacks for tally in different],
    }
    figures, keeps = {}, {}
    for goal, values in goals.items():
        payoffs = [values[place] for place in which]
        solution = odds.solve(payoffs, dice, faces=view.city.faces, locked=locked, extra=extra)
        figures[goal] = solution.value(view.dice, rolls)
        keeps[goal] = solution.keep(view.dice, rolls)
    return Hint(advice, keeps=keeps, **figures)
