"""A player of the race."""

from collections import Counter
from functools import lru_cache
from math import fsum
from statistics import fmean

from kotx.bots.bot import check_view
from kotx.core.actions import PASS, Action
from kotx.race.board import Board
from kotx.race.plan import BUILDING, HOSPITAL, RED_CROSS
from kotx.race.view import RaceView

_ITERATIONS = 30  # of value iteration; each looks one more setback ahead


class Racer:
    """A bot that takes the move with the fewest turns to go, and has Kong attack any rival."""

    def choose(self, view: RaceView) -> Action:
        """Return one of the view's actions. Raise BadInput for a view that it cannot play."""
        check_view(self, view, RaceView)
        if len(view.actions) == 1:
            return view.actions[0]
        if view.moment == "move":
            turns = _turns_after_landing(view.board)
            return min(view.actions, key=lambda move: turns[move.args[0]])
        if view.moment == "attack":
            me = view.players[view.my_seat].id
            return next((a for a in view.actions if a.verb == "attack" and me not in a.args), PASS)
        return view.actions[0]

    def reason(self, view: RaceView) -> str:
        """Return a sentence that explains the bot's choice."""
        if view.moment != "move" or len(view.actions) == 1:
            attacks = self.choose(view).verb == "attack"
            return "It sets Kong on any rival." if attacks else "It has nothing better to do."
        turns = _turns_after_landing(view.board)
        best, second = sorted(view.actions, key=lambda move: turns[move.args[0]])[:2]
        mine, other = (f"{turns[move.args[0]]:.1f}" for move in (best, second))
        return f"It expects {mine} more turns to the Building, against {other} for `{second}`."

    def __repr__(self) -> str:
        return "Racer()"


@lru_cache(maxsize=16)
def _turns_after_landing(board: Board) -> dict[str, float]:
    """Return the mean turns from each space to the Building, as if Kong were already there."""
    outers = Counter(board.sectors[sector][0] for sector in board.dial)
    cards = [board.cards[card] for card in board.deck]
    draws = {
        space: [(card.lose_turn, board.after_card(space, card)) for card in cards]
        for space, kind in board.kinds.items()
        if kind == "face"
    }
    standing = {space: steps / board.reach for space, steps in board.distance.items()}
    landing = standing.copy()
    spaces = [space for space in board.spaces_nearest_first() if space != BUILDING]

    def after_spin(space: str, outer: int) -> float:
        ends = board.destinations(space, outer, True)
        return min((landing[end] for end in ends), default=standing[space])

    for space in spaces * _ITERATIONS:
        if space == HOSPITAL:
            standing[space] = 1 + standing[RED_CROSS]
        elif board.kinds[space] == "footprint":
            standing[space] = standing[HOSPITAL]
        else:
            # Not a weighted `fmean`, which rounds differently from one Python to the next.
            total = fsum(after_spin(space, outer) * count for outer, count in outers.items())
            standing[space] = 1 + total / len(board.dial)
        outcomes = draws.get(space, [(False, space)])
        landing[space] = fmean([lost + standing[end] for lost, end in outcomes])
    return landing
