"""Rerolling, and the cards that reroll or change a die."""

from collections import Counter
from functools import lru_cache
from statistics import fmean

from kotx.bots.strong.turn import Turn
from kotx.bots.strong.values import ENERGY
from kotx.core.actions import Action, action
from kotx.core.chance import Dice
from kotx.kaiju.view import CityView

_PRICES = {
    **dict.fromkeys(("background-dweller", "herd-culler", "chameleon"), 0.0),
    **dict.fromkeys(("artificial-heart", "universal-soldier"), 0.0),
    "energy-drink": ENERGY,
    "smoke-cloud": 0.7,
    "stretchy": 2 * ENERGY,
    "plot-twist": 2.0,
}
"""The points that one use costs."""
DICE_CARDS = frozenset(_PRICES)


def best_reroll(turn: Turn, view: CityView) -> Action | None:
    """The best of those that the rules allow, and of equals the one that keeps the most."""
    keeps = turn.solution(len(view.dice)).keeps(view.dice, view.rolls_left)
    legal = set(view.actions)
    for kept in sorted(keeps, key=lambda kept: (-round(keeps[kept], 12), -len(kept))):
        if (choice := _keeping(view.dice, kept)) in legal:
            return choice
    return None


@lru_cache(maxsize=16384)
def _keeping(dice: Dice, kept: Dice) -> Action:
    thrown = _swapped(dice, kept, ())
    return action(f"reroll {' '.join(thrown)}" if thrown else "stop")


def best_change(turn: Turn, view: CityView, uses: list[Action]) -> Action | None:
    """The use of a card on the final dice that gains the most, if it is worth its price."""
    now = turn.payoff(view.dice)
    point = turn.outlook.weights.point * now * (1 - now)
    gains = {use: _after(turn, view, use) - now - point * _PRICES[use.args[0]] for use in uses}
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > 1e-9 else None


def _after(turn: Turn, view: CityView, use: Action) -> float:
    dice, city = view.dice, view.city
    match use.args:
        case ["energy-drink" | "smoke-cloud"] if view.moment == "roll":
            return turn.solution(len(dice)).value(dice, 1)
        case ["background-dweller"]:
            old = (str(turn.kit.number("background-dweller", "face")),)
            return fmean(turn.payoff(_swapped(dice, old, (new,))) for new in city.faces)
        case ["herd-culler", face]:
            one = str(turn.kit.number("herd-culler", "face"))
            return turn.payoff(_swapped(dice, (face,), (one,)))
        case ["stretchy" | "plot-twist", face, new]:
            return turn.payoff(_swapped(dice, (face,), (new,)))
        case ["chameleon", face, new]:
            return turn.payoff(_swapped(dice, ("celebrity", face), (new,)))
        case ["artificial-heart" | "universal-soldier", new, count]:
            face = city.attack if new == city.heal else city.heal
            return turn.payoff(_swapped(dice, (face,) * int(count), (new,) * int(count)))
    return 0


def _swapped(dice: Dice, old: Dice, new: Dice) -> Dice:
    return tuple(sorted((*(Counter(dice) - Counter(old)).elements(), *new)))
