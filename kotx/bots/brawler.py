"""A simple fighter for the monster games."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from kotx.bots import new_york
from kotx.bots.monster import STAY, MonsterBot, escapable_loss
from kotx.bots.situation import LOW_HEALTH
from kotx.bots.valuation import Valuation
from kotx.core.actions import Action
from kotx.core.chance import Dice
from kotx.new_york.view import NewYorkView


class Brawler(MonsterBot):
    """A bot that keeps attacks and useful hearts, and leaves the centre at 5 health or less."""

    def choose_move(self, valuation: Valuation, moves: Sequence[Action]) -> Action:
        """Return the move that the brawler's fixed rules give."""
        view = valuation.view
        if view.moment == "roll":
            return _reroll(tuple(moves), valuation.unwanted_dice(view.dice))
        if view.moment == "yield":
            exits = [move for move in moves if move != STAY] or moves
            if STAY in moves and view.me.health - escapable_loss(view, exits[0]) > LOW_HEALTH:
                return STAY
            moves = exits
        if not isinstance(view, NewYorkView):
            return moves[0]
        if view.moment == "destroy":
            return new_york.best_target(view, moves)
        if view.moment == "resolve":
            return new_york.next_face(view, moves)
        return new_york.safest_borough(view, moves)


@lru_cache(maxsize=4096)
def _reroll(moves: tuple[Action, ...], unwanted: Dice) -> Action:
    """Reroll as many of the unwanted dice as the rules allow. Stopping is a reroll of none."""
    spare = Counter(unwanted)
    if fitting := [move for move in moves if Counter(move.args) <= spare]:
        return max(fitting, key=lambda move: len(move.args))
    return min(moves, key=lambda move: len(move.args))  # a card forbids stopping
