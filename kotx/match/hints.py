"""A hint for a person: what the best bot would do, and at a roll the exact odds of each goal."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from kotx.assembly.setups import RACE
from kotx.bots import Racer
from kotx.core.actions import Action
from kotx.core.chance import Dice, less
from kotx.core.plain import Plain
from kotx.core.view import Option
from kotx.kaiju.view import CityView
from kotx.match.seats import best_bot
from kotx.race.view import RaceView


@attrs.frozen
class Goal:
    """The best that a roll can do for one goal, if the roller has no other."""

    label: str
    value: float
    """A chance from 0 to 1, or a mean."""
    figure: str
    """The value as it is shown, such as `66.5%`."""
    keep: Dice
    """The dice to keep for it."""


@attrs.frozen
class Hint(Plain):
    """A bundled bot's choice, with its reason."""

    tag: ClassVar[str] = "hint"

    bot: str
    option: Option
    reason: str
    goals: tuple[Goal, ...]
    """The goals within reach, if dice may be rerolled."""


def make_hint(view: CityView | RaceView) -> Hint:
    """Return a hint for a seat that must decide, from its view alone."""
    options = {option.action: option for option in view.make_prompt().options}
    goals: tuple[Goal, ...] = ()
    if isinstance(view, RaceView):
        game, choice, reason = RACE, Racer().choose(view), Racer().reason(view)
    else:
        from kotx.bots import strong  # it loads NumPy

        game, (choice, reason) = view.city.game, strong.explain(view)
        if view.moment == "roll" and view.rolls_left and any(a.verb == "reroll" for a in options):
            goals = tuple(_goals(view, choice))
    for action, option in options.items():
        reason = reason.replace(f"`{action}`", f'"{option.label}"')
    return Hint(best_bot(game), options[choice], reason, goals)


def _goals(view: CityView, choice: Action) -> Iterator[Goal]:
    from kotx.bots import strong

    found = strong.hint(view)
    # A die that counts as no face serves no goal, so the bot's choice settles whether it is kept.
    idle = tuple(face for face in view.dice if not view.city.die_of(face).counts_as)
    idle_kept = less(idle, choice.args if choice.verb == "reroll" else ())
    for goal, label, form in (
        ("claim", "Claim a tower level", ".1%"),
        ("kill", "Knock a rival out", ".1%"),
        ("face_stars", "Mean stars from the faces", ".2f"),
        ("attacks", f"Mean {view.city.attack} faces", ".2f"),
    ):
        if value := getattr(found, goal):
            keep = less(found.keeps[goal], idle) + idle_kept
            yield Goal(label, float(value), format(value, form), keep)
