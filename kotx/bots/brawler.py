"""A simple fighter for the monster games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from kotx.bots import new_york
from kotx.bots.changes import Change, combine
from kotx.bots.monster import STAY, K, MonsterBot, escapable_loss
from kotx.bots.situation import LOW_HEALTH
from kotx.bots.valuation import Valuation
from kotx.cards import Cards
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

    def scores(self, valuation: Valuation, changes: Mapping[K, Change]) -> dict[K, float]:
        """Return how many points better than doing nothing each change is."""
        base = valuation.baseline()
        now = valuation.points(base)
        return {a: valuation.points(combine((base, c))) - now for a, c in changes.items()}

    def optional_scores(
        self, valuation: Valuation, changes: Mapping[Action, Change]
    ) -> dict[Action, float]:
        """Count with each offer the best purchase that it allows, or prevents."""
        gains, view, energy = self.scores(valuation, changes), valuation.view, valuation.me.energy
        buying = view.moment == "buy" and "purchases" not in valuation.limits(view.my_seat).barred
        for offer, change in changes.items():
            for purchase in _purchases(valuation, energy, energy + change.energy) if buying else ():
                both = self.scores(valuation, {offer: combine((change, purchase))})
                gains[offer] = max(gains[offer], both[offer])
            if change.shops:
                within = _purchases(valuation, -1, energy + change.energy * (change.shops > 0))
                buys = self.scores(valuation, dict(enumerate(within)))
                gains[offer] += change.shops * max([0.0, *buys.values()])
        return gains


def _purchases(valuation: Valuation, above: int, most: int) -> list[Change]:
    """Return the purchases whose prices are above one figure, and at most another."""
    if (cards := valuation.view.plugins.get(Cards.name)) is None:
        return []
    return [
        valuation.of_buying(cards.cards[card], price)
        for card, price in cards.prices.items()
        if price is not None and above < price <= most
    ]


@lru_cache(maxsize=4096)
def _reroll(moves: tuple[Action, ...], unwanted: Dice) -> Action:
    """Reroll as many of the unwanted dice as the rules allow. Stopping is a reroll of none."""
    spare = Counter(unwanted)
    if fitting := [move for move in moves if Counter(move.args) <= spare]:
        return max(fitting, key=lambda move: len(move.args))
    return min(moves, key=lambda move: len(move.args))  # a card forbids stopping
