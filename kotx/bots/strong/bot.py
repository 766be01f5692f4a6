"""The strong bot: it passes each kind of decision to the module that weighs it."""

from collections import Counter

import attrs

from kotx import odds
from kotx.bots.brawler import Brawler
from kotx.bots.new_york import next_face
from kotx.bots.strong import boroughs
from kotx.bots.strong.evolving import best_evolution
from kotx.bots.strong.holding import should_stay
from kotx.bots.strong.market import best_purchase
from kotx.bots.strong.outlook import Outlook
from kotx.bots.strong.rolling import DICE_CARDS, best_change, best_reroll
from kotx.bots.strong.turn import Turn
from kotx.bots.using import best_use
from kotx.cards import Cards
from kotx.core.actions import Action, action
from kotx.kaiju.table import OUTSIDE
from kotx.kaiju.view import CityView
from kotx.new_york.view import NewYorkView

MAX_REPEATS = 12
"""Of one action in one turn. Some offers come back without end."""
_STAY, _YIELD = action("stay"), action("yield")


class Strong:
    """Plays both monster games for the best chance of winning that it can see a turn ahead."""

    def __init__(self) -> None:
        self._turn_number = 0
        self._taken: Counter[Action] = Counter()
        self._turn: Turn | None = None

    def __repr__(self) -> str:
        return "Strong()"

    def choose(self, view: CityView) -> Action:
        """Return the best of the view's actions."""
        if len(view.actions) == 1:
            return view.actions[0]
        if view.turn != self._turn_number:
            self._turn_number, self._taken = view.turn, Counter()
        stale = {
            a
            for a, n in self._taken.items()
            if n >= MAX_REPEATS and a not in ("stop", "stay", "pass")
        }
        if not stale:
            choice = self._best(view)
        elif fresh := tuple(a for a in view.actions if a not in stale):
            choice = self._best(attrs.evolve(view, actions=fresh))
        else:
            choice = min(view.actions, key=self._taken.__getitem__)
        self._taken[choice] += 1
        return choice

    def _best(self, view: CityView) -> Action:
        if view.moment == "roll":
            choice = self._roll(view)
        elif view.moment == "yield":
            choice = _stay_or_go(view)
        else:
            choice = (
                (_in_new_york(view) if isinstance(view, NewYorkView) else None)
                or best_evolution(view)
                or (best_purchase(Outlook(view)) if _is_shop(view) else None)
                or self._change_dice(view)
                or _use_card(view)
            )
        return choice or view.actions[0]

    def _roll(self, view: CityView) -> Action | None:
        if len(view.dice) > odds.MAX_DICE or view.rolls_left > odds.MAX_ROLLS:
            return Brawler().choose(view)
        if view.rolls_left:
            return best_reroll(self._own_turn(view), view)
        return self._change_dice(view)

    def _change_dice(self, view: CityView) -> Action | None:
        if view.moment not in ("roll", "after-roll") or view.active != view.seat:
            return None
        uses = [a for a in view.actions if _is_dice_card(a)]
        return best_change(self._own_turn(view), view, uses) if uses else None

    def _own_turn(self, view: CityView) -> Turn:
        """Worked out once for all the rolls of a turn, unless the table changes between them."""
        if self._turn is None or _still(self._turn.view) != _still(view):
            self._turn = Turn(view)
        return self._turn


def _still(view: CityView) -> CityView:
    return attrs.evolve(view, actions=(), moment=None, about=None, dice=(), rolls_left=0)


def _is_shop(view: CityView) -> bool:
    return any(choice.startswith(("buy ", "sweep")) for choice in view.actions)


def _is_dice_card(choice: Action) -> bool:
    return choice.startswith("use ") and choice.args[0] in DICE_CARDS


def _use_card(view: CityView) -> Action | None:
    """The brawler's rules serve for the cards that do not touch its own dice."""
    seen = view.plugins.get(Cards.name)
    uses = [a for a in view.actions if a.startswith("use ") and not _is_dice_card(a)]
    return best_use(view, seen, uses, ()) if seen and uses else None


def _stay_or_go(view: CityView) -> Action | None:
    if isinstance(view, NewYorkView):
        if not (flights := [a for a in view.actions if a.verb == "flee"]):
            return None
        way_out = boroughs.best_borough(view, flights, toll=False)
        refuge = way_out.args[0]
    else:
        way_out, refuge = _YIELD, OUTSIDE
    if _STAY not in view.actions or way_out not in view.actions:
        return None
    return _STAY if should_stay(view, refuge) else way_out


def _in_new_york(view: NewYorkView) -> Action | None:
    match view.moment:
        case "start" | "move" | "leave":
            seen = view.plugins.get(Cards.name)
            toll = seen and any(seen.cards[card].behaviour == "marathon" for card in seen.market)
            return boroughs.best_borough(view, view.actions, bool(toll))
        case "destroy":
            return boroughs.best_target(view)
        case "resolve":
            return next_face(view)
    return None
