"""The strong bot, which takes the action that leaves it the best chance of winning."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache

import attrs

from kotx import odds
from kotx.bots.brawler import Brawler
from kotx.bots.changes import NOTHING, Change
from kotx.bots.monster import STAY, K, MonsterBot, escapable_loss
from kotx.bots.new_york import next_face
from kotx.bots.strong import boroughs, net
from kotx.bots.strong.appraisal import Appraisal
from kotx.bots.strong.turn import Turn, pool_of
from kotx.bots.valuation import Valuation
from kotx.core.actions import Action
from kotx.core.chance import Dice, less
from kotx.kaiju import IN_PLAY, Pay
from kotx.kaiju.view import CityView
from kotx.new_york.view import NewYorkView
from kotx.odds.solver import ROUNDING

HOPELESS = 1e-6
"""Scores below this are no chances. They order choices that all seem to lose."""


class Strong(MonsterBot):
    """Plays both monster games for the best chance of winning that it can see a turn ahead."""

    def __init__(self, *, weights: net.Net | None = None) -> None:
        """Create the bot. `weights` takes the place of the bundled net, as in training."""
        super().__init__()
        self._weights = weights
        self._known: tuple[object, dict[Hashable, float]] = None, {}
        self._solved: tuple[CityView | None, dict[Hashable, odds.Solution]] = None, {}

    def valuation(self, view: CityView) -> Appraisal:
        catalogue = getattr(view.plugins.get(IN_PLAY), "catalogue", None)
        if catalogue is not self._known[0]:
            self._known = catalogue, {}
        return Appraisal(view, self._weights or net.load(view.city.game), self._known[1])

    def turn(self, valuation: Valuation) -> Turn:
        """Return the model of a view's turn. Rolls share a solution while the table is the same."""
        assert isinstance(valuation, Appraisal)
        view = valuation.view
        if view.moment != "roll":
            return Turn(valuation, {})
        table = attrs.evolve(view, actions=(), effects={}, dice=(), rolls_left=0)
        if table != self._solved[0]:
            self._solved = table, {}
        return Turn(valuation, self._solved[1])

    def scores(self, valuation: Valuation, changes: Mapping[K, Change]) -> dict[K, float]:
        """Return the chance of winning after each change."""
        chances = self.turn(valuation).chances([*changes.values()])
        if max(chances) < HOPELESS:
            gains = Brawler().scores(valuation, changes)
            return {action: gain * HOPELESS / 1e4 for action, gain in gains.items()}
        return dict(zip(changes, chances, strict=True))

    def choose_move(self, valuation: Valuation, moves: Sequence[Action]) -> Action:
        """Return the move with the best chance of winning."""
        view = valuation.view
        if isinstance(view, NewYorkView) and view.moment in ("destroy", "resolve"):
            return (boroughs.best_target if view.moment == "destroy" else next_face)(view, moves)
        if view.moment == "roll":
            return self._best_reroll(valuation, moves)
        changes = {move: self._of_move(valuation, move) for move in moves}
        scores = self.scores(valuation, changes)
        self.weighed |= {move: (scores[move], changes[move]) for move in moves}
        return max(moves, key=scores.__getitem__)

    def _best_reroll(self, valuation: Valuation, moves: Sequence[Action]) -> Action:
        """Return the best legal reroll, and of equals the one that keeps the most dice."""
        view = valuation.view
        if (pool := pool_of(view.city, view.dice)) is None:
            return Brawler().choose_move(valuation, moves)
        chances = reroll_values(view, self.turn(valuation).solution(pool), moves)
        self.weighed |= {move: (chance, NOTHING) for move, chance in chances.items()}
        enough = max(chances.values(), default=0) - ROUNDING
        best = [move for move, chance in chances.items() if chance >= enough]
        return min(best, key=lambda move: len(move.args), default=moves[0])

    def _of_move(self, valuation: Valuation, move: Action) -> Change:
        """Return what staying, leaving the centre or going to a borough does."""
        view = valuation.view
        if move == STAY:
            return Change(damage=max(escapable_loss(view, other) for other in view.actions))
        toll = sum(e.amount for e in view.effects.get(move, ()) if isinstance(e, Pay))
        stars = valuation.foreseen_stars("leave") * view.me.inside
        going = Change(stars, -toll, leave=1, borough="".join(move.args))
        if view.moment != "yield":
            return going
        cards = [card for card in valuation.hand if card.play == "after-yield"]
        plays = (valuation.of_playing_from_hand(card) for card in cards)
        return self.settle(valuation, going._replace(options=(NOTHING, *plays)))


def reroll_values(
    view: CityView, solution: odds.Solution, moves: Sequence[Action]
) -> dict[Action, float]:
    """Return the value of each of these rerolls, and of stopping."""
    keeps = solution.keeps(view.dice, rerolls_left(view))
    return {move: keeps[kept] for move in moves if (kept := _kept(view.dice, move)) in keeps}


def rerolls_left(view: CityView) -> int:
    """Return the rerolls to come, counting one that a card offers after the last."""
    offered = view.rolls_left or any(move.verb == "reroll" for move in view.actions)
    return min(int(offered), odds.MAX_ROLLS)


@lru_cache(maxsize=32768)
def _kept(dice: Dice, move: Action) -> Dice:
    return less(dice, move.args)
