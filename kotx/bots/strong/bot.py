"""The strong bot, which passes each kind of decision to the module that weighs it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import fsum

import attrs

from kotx import odds
from kotx.bots.brawler import Brawler
from kotx.bots.changes import Change, combine, replace_dice, throws
from kotx.bots.monster import STAY, MonsterBot
from kotx.bots.new_york import next_face
from kotx.bots.strong import boroughs
from kotx.bots.strong.evaluator import Evaluator
from kotx.bots.strong.market import Purchase, affordable_sets
from kotx.bots.strong.turn import TurnSolver, is_solvable, pool_of
from kotx.bots.strong.yielding import weigh_yield
from kotx.bots.valuation import Valuation
from kotx.cards.effects import BuyCard
from kotx.core.actions import Action, action
from kotx.core.chance import Dice
from kotx.kaiju.view import CityView
from kotx.new_york.view import NewYorkView


class Strong(MonsterBot):
    """Plays both monster games for the best chance of winning that it can see a turn ahead."""

    _solver: TurnSolver | None = None

    def choose_move(self, valuation: Valuation, moves: Sequence[Action]) -> Action:
        """Return the move with the best chance of winning."""
        view = valuation.view
        if len(moves) == 1:
            return moves[0]
        if view.moment == "roll":
            if not can_solve(view):
                return Brawler().choose_move(valuation, moves)
            return self._best_reroll(view, moves)
        if view.moment == "yield" and STAY in moves:
            leave = way_out(view, moves)
            return STAY if weigh_yield(valuation, leave).stay else leave
        assert isinstance(view, NewYorkView)  # Tokyo asks nothing else
        if view.moment == "destroy":
            return boroughs.best_target(view, moves)
        if view.moment == "resolve":
            return next_face(view, moves)
        return boroughs.best_borough(view, moves)

    def gains(self, valuation: Valuation, changes: Mapping[Action, Change]) -> dict[Action, float]:
        """Return how much each change adds to the chance of winning."""
        view, evaluator, base = valuation.view, Evaluator(valuation), valuation.baseline()
        own_dice = view.active == view.seat and view.dice and can_solve(view)
        now = evaluator.after(base)
        if not now and not (own_dice and any(c.changes_dice for c in changes.values())):
            return super().gains(valuation, changes)  # points still tell lost positions apart
        gains, purchases = {}, []
        for offer, change in changes.items():
            if change.changes_dice and own_dice:
                gains[offer] = self._dice_gain(valuation, change)
                continue
            if change.changes_dice:
                change = Change(points=valuation.points(change))
            instead = self._turn_chance(evaluator) if change.ends_turn else now
            gains[offer] = evaluator.after(combine((base, change))) - instead
            buys = (e for e in view.effects.get(offer, ()) if isinstance(e, BuyCard))
            purchases += [Purchase(offer, buy.price, change) for buy in buys]
        for first, _, change in affordable_sets(purchases, view.me.energy):
            gain = evaluator.after(combine((base, change))) - now
            gains[action(first)] = max(gains[action(first)], gain)
        return gains

    def _turn_chance(self, evaluator: Evaluator) -> float:
        """Return the chance of winning if the bot plays the rest of its turn."""
        view, valuation = evaluator.view, evaluator.valuation
        if not valuation.dice_to_resolve():
            return evaluator.after(valuation.baseline()._replace(enter=valuation.will_enter()))
        solver = self._solver_for(view)
        if not view.dice:
            return solver.solution(min(view.me.dice, odds.MAX_DICE)).value()
        return solver.chance(view.dice, view.rolls_left * (view.moment == "roll"))

    def _best_reroll(self, view: CityView, moves: Sequence[Action]) -> Action:
        """Return the best legal reroll, and of equals the one that keeps the most dice."""
        solution = self._solver_for(view).solution(*pool_of(view.city, view.dice))
        keeps = solution.keeps(view.dice, rerolls_left(view))
        ranked = sorted(keeps, key=lambda kept: (-round(keeps[kept], 12), -len(kept)))
        rerolls, legal = (_reroll_keeping(view.dice, kept) for kept in ranked), {*moves}
        return next((reroll for reroll in rerolls if reroll in legal), moves[0])

    def _dice_gain(self, valuation: Valuation, change: Change) -> float:
        view = valuation.view
        solver, left = self._solver_for(view), view.rolls_left * (view.moment == "roll")
        now = solver.chance(view.dice, left)
        dice = replace_dice(view.dice, change.removed, change.added)
        hands = throws(view.city, dice, change.rerolled)
        after = fsum(solver.chance(hand, left + change.rolls) for hand in hands) / len(hands)
        rest = valuation.points(change._replace(removed=(), added=(), rerolled=(), rolls=0))
        return after - now + solver.evaluator.weights.point * now * (1 - now) * rest

    def _solver_for(self, view: CityView) -> TurnSolver:
        """Return one solver for all the rolls of a turn, unless the table changes between them."""
        if self._solver is None or _without_roll(self._solver.view) != _without_roll(view):
            self._solver = TurnSolver(view)
        return self._solver


def way_out(view: CityView, moves: Sequence[Action]) -> Action:
    """Return the best of the moves that leave the centre."""
    exits = [move for move in moves if move != STAY]
    return boroughs.best_borough(view, exits) if isinstance(view, NewYorkView) else exits[0]


def can_solve(view: CityView) -> bool:
    """Return True if a roll has few enough dice and rerolls for exact odds."""
    return is_solvable(view.city, view.dice) and view.rolls_left <= odds.MAX_ROLLS


def rerolls_left(view: CityView) -> int:
    """Return the rerolls to come, counting one that a card offers after the last."""
    return view.rolls_left or int(any(move.verb == "reroll" for move in view.actions))


def _without_roll(view: CityView) -> CityView:
    return attrs.evolve(
        view, actions=(), effects={}, moment=None, about=None, dice=(), rolls_left=0
    )


@lru_cache(maxsize=16384)
def _reroll_keeping(dice: Dice, kept: Dice) -> Action:
    thrown = replace_dice(dice, kept)
    return action(f"reroll {' '.join(thrown)}" if thrown else "stop")
