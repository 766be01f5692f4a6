"""Advice for a person who is rolling."""

from collections.abc import Mapping

import attrs

from kotx.bots.strong.bot import Strong, rerolls_left
from kotx.bots.strong.hands import all_hands
from kotx.bots.strong.turn import pool_of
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
    bot, rolls = Strong(), rerolls_left(view)
    advice, turn = bot.choose(view), bot.turn(bot.valuation(view))
    if (pool := pool_of(view.city, view.dice)) is None:
        return Hint(advice)
    hands = all_hands(turn.scorer, *pool)
    never = 0 * hands.tallies.wins  # an outright win would hide what else the hand does
    after, _ = turn.play_out(
        hands._replace(tallies=hands.tallies._replace(claims=never, wins=never))
    )
    goals = {
        "claim": hands.tallies.claims,
        "kill": (after.health[1:] <= 0).any(0),
        "stars": after.stars[0] - view.me.stars,
        "face_stars": hands.tallies.stars,
        "attacks": hands.tallies.attacks,
    }
    solutions = {goal: turn.solve(pool, values) for goal, values in goals.items()}
    figures = {goal: solution.value(view.dice, rolls) for goal, solution in solutions.items()}
    keeps = {goal: solution.keep(view.dice, rolls) for goal, solution in solutions.items()}
    return Hint(advice, keeps=keeps, **figures)
