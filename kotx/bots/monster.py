"""What the bots of the monster games share: how they weigh offers, whatever the verb or moment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from kotx.bots.bot import check_view
from kotx.bots.changes import Change, combine
from kotx.bots.valuation import Valuation
from kotx.core.actions import PASS, Action, action
from kotx.evolutions import Evolutions
from kotx.kaiju import ChangeLoss
from kotx.kaiju.view import CityView
from kotx.new_york.board import BOROUGH_OF, TILES
from kotx.new_york.view import NewYorkView

MAX_REPEATS = 12
"""The most times that a bot takes one offer in a turn. Some come back without end."""
MAX_OFFERS = 100
"""The most offers of all kinds that a bot takes in a turn."""
STAY = action("stay")
K = TypeVar("K")
Weighed = dict[Action, tuple[float, Change]]


class MonsterBot:
    """Takes the offer that gains most, and when none gains makes one of the game's own moves."""

    def __init__(self) -> None:
        self._turn = 0
        self._taken: Counter[Action] = Counter()
        self.weighed: Weighed = {}
        """The score and the change of each action that it last compared."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def choose(self, view: CityView) -> Action:
        """Return one of the view's actions. Raise BadInput for a view that it cannot play."""
        check_view(self, view, CityView)
        if len(view.actions) == 1:
            return view.actions[0]
        if view.turn != self._turn:
            self._turn, self._taken = view.turn, Counter()
        valuation, moves, self.weighed = self.valuation(view), game_moves(view), {}
        declining = (PASS, "stop") if moves else (PASS,)
        offers = [a for a in view.actions if a not in moves and a not in declining]
        if offers and (offer := self._best_offer(valuation, offers, forced=not moves)):
            self._taken[offer] += 1
            return offer
        if not moves:
            return PASS
        if view.moment in ("keep", "draft"):
            return max(moves, key=lambda a: valuation.card_points(valuation.evolutions[a.args[0]]))
        return self.choose_move(valuation, [*moves])

    def valuation(self, view: CityView) -> Valuation:
        """Return what the bot values a view's offers with."""
        return Valuation(view)

    def choose_move(self, valuation: Valuation, moves: Sequence[Action]) -> Action:
        """Return one of the game's own moves: a reroll, a yield, or one of New York's."""
        raise NotImplementedError

    def scores(self, valuation: Valuation, changes: Mapping[K, Change]) -> dict[K, float]:
        """Return a score for each change, of which the highest is best."""
        raise NotImplementedError

    def optional_scores(
        self, valuation: Valuation, changes: Mapping[Action, Change]
    ) -> dict[Action, float]:
        """Return the scores of offers that the bot is free to decline."""
        return self.scores(valuation, changes)

    def settle(self, valuation: Valuation, change: Change) -> Change:
        """Return a change with the best of any options that it leads to."""
        options = [combine((change._replace(options=()), option)) for option in change.options]
        if len(options) < 2:
            return options[0] if options else change
        scores = self.scores(valuation, dict(zip(options, options, strict=True)))
        return max(scores, key=scores.__getitem__)

    def _best_offer(
        self, valuation: Valuation, offers: Sequence[Action], forced: bool
    ) -> Action | None:
        view, taken = valuation.view, self._taken
        changes = {a: self.settle(valuation, valuation.of_action(a)) for a in offers}
        if forced and PASS not in view.actions:
            scores = self.scores(valuation, changes)
            self.weighed = {offer: (scores[offer], changes[offer]) for offer in offers}
            return max(offers, key=lambda a: (-(taken[a] // MAX_REPEATS), scores[a], -taken[a]))
        rolling = view.moment == "roll" and view.rolls_left > 0
        changes = {
            offer: change
            for offer, change in changes.items()
            if taken[offer] < (1 if change.guessed else MAX_REPEATS)
            # Paying to change the dice can wait until the free rerolls are over.
            and not (rolling and change.changes_dice and (change.energy < 0 or change.points < 0))
        }
        if not changes or taken.total() >= MAX_OFFERS:
            return None
        changes[PASS] = valuation.of_action(PASS)
        scores = self.optional_scores(valuation, changes)
        self.weighed = {offer: (scores[offer], changes[offer]) for offer in changes}
        best = max(scores, key=scores.__getitem__)
        return best if scores[best] > scores[PASS] + 1e-12 else None


def escapable_loss(view: CityView, way_out: Action) -> int:
    """Return the loss that leaving the centre avoids, if a card lets it go before the attack."""
    changes = (e for e in view.effects.get(way_out, ()) if isinstance(e, ChangeLoss))
    return -sum(change.amount for change in changes if change.seat == view.seat)


def game_moves(view: CityView) -> dict[Action, None]:
    """Return, in order, the actions that the game's own rules ask for at this moment."""
    actions, new_york = view.actions, isinstance(view, NewYorkView)
    match view.moment:
        case "roll":
            moves = [a for a in actions if a == "stop" or a.startswith("reroll ")]
        case "yield" if not new_york:
            moves = [a for a in actions if a in ("stay", "yield")]
        case "keep" | "draft":
            drawn = getattr(view.plugins.get(Evolutions.name), "drawn", ())
            moves = [a for a in actions if a.removeprefix("keep ") in drawn]
        case "yield" | "start" | "move" | "leave" if new_york:
            moves = [a for a in actions if a == STAY or a.partition(" ")[2] in BOROUGH_OF]
        case "destroy" if new_york:
            moves = [a for a in actions if a.verb == "destroy" and TILES.keys() & a.args[:1]]
        case "resolve" if new_york:
            moves = [a for a in actions if a.removeprefix("resolve ") in view.city.faces]
        case _:
            moves = []
    return dict.fromkeys(moves)
