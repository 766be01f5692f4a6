"""A simple fighter for the monster games."""

from collections import Counter
from functools import lru_cache

from kotx.bots import new_york
from kotx.bots.shopping import LOW_HEALTH, best_buy
from kotx.bots.using import best_use
from kotx.cards import Cards, CardsView
from kotx.core.actions import Action, action
from kotx.core.chance import Dice
from kotx.evolutions import Evolutions
from kotx.kaiju import Ability, Card
from kotx.kaiju.view import CityView, MonsterView
from kotx.new_york.view import NewYorkView

MAX_REPEATS = 6
"""In one turn. Some cards can be used, or come back to be bought, without end."""
_YIELD, _STAY = action("yield"), action("stay")


class Brawler:
    """Keeps attacks and the hearts that it can use, and yields or flees at 5 health or less."""

    def __init__(self) -> None:
        self._last_tried: dict[str, int] = {}  # the turn, by card
        self._turn = 0
        self._taken: Counter[Action] = Counter()  # in that turn

    def choose(self, view: CityView) -> Action:
        """Return one of the view's actions."""
        if len(view.actions) == 1:
            return view.actions[0]
        if view.moment == "roll":
            return self._power_card(view) or _reroll(view.actions, _unwanted(view))
        if isinstance(view, NewYorkView) and (choice := _in_new_york(view)):
            return choice
        if view.moment == "yield":
            return _YIELD if view.me.health - _escapable(view) <= LOW_HEALTH else _STAY
        cards = _offered(view)
        if view.moment == "keep" and cards:
            return max(cards, key=lambda keep: _rank(cards[keep]))
        for play, card in cards.items():
            # A card can come back to the hand, and trying it for ever would stall the game.
            if self._last_tried.get(card.id) != view.turn and _worth_playing(card, view.me):
                self._last_tried[card.id] = view.turn
                return play
        return self._power_card(view) or view.actions[0]

    def __repr__(self) -> str:
        return "Brawler()"

    def _power_card(self, view: CityView) -> Action | None:
        """A card to use or to buy, if any is worth it."""
        if (seen := view.plugins.get(Cards.name)) is None:
            return None
        if view.turn != self._turn:
            self._turn, self._taken = view.turn, Counter()
        offers = (a for a in view.actions if a.startswith(("use", "buy", "sweep")))
        if not (fresh := [offer for offer in offers if self._taken[offer] < MAX_REPEATS]):
            return None
        if choice := best_buy(view, seen, fresh) or best_use(view, seen, fresh, _unwanted(view)):
            self._taken[choice] += 1
        return choice


def _escapable(view: CityView) -> int:
    """With Jets it is asked to yield before the blow lands."""
    seen: CardsView | None = view.plugins.get(Cards.name)
    held = seen.seats[view.seat].cards if seen else ()
    return view.dice.count(view.city.attack) * any("jets" in (h.id, h.copying) for h in held)


def _in_new_york(view: NewYorkView) -> Action | None:
    low = view.me.health <= LOW_HEALTH
    match view.moment:
        case "start" | "move" | "leave":
            return new_york.safest_borough(view, view.actions)
        case "yield":
            flights = tuple(flight for flight in view.actions if flight != _STAY)
            return new_york.safest_borough(view, flights) if low and flights else _STAY
        case "destroy":
            return new_york.best_target(view, low)
        case "resolve":
            return new_york.next_face(view)
    return None


def _unwanted(view: CityView) -> Dice:
    me, city = view.me, view.city
    seen: CardsView | None = view.plugins.get(Cards.name)
    curable = sum(token != "web" for token in seen.seats[view.seat].tokens) if seen else 0
    usable = 0 if me.inside else me.max_health - me.health + curable
    spare_hearts = (city.heal,) * (view.dice.count(city.heal) - usable)
    return (*(face for face in view.dice if face not in (city.attack, city.heal)), *spare_hearts)


@lru_cache(maxsize=4096)
def _reroll(actions: tuple[Action, ...], unwanted: Dice) -> Action:
    """As many of the unwanted dice as the rules allow. Stopping is a reroll of none."""
    spare = Counter(unwanted)
    rerolls = [a for a in actions if a.verb in ("stop", "reroll")]
    if fitting := [reroll for reroll in rerolls if Counter(reroll.args) <= spare]:
        return max(fitting, key=lambda reroll: len(reroll.args))
    # A card forbids it to stop.
    return min(rerolls, key=lambda reroll: len(reroll.args), default=actions[0])


def _offered(view: CityView) -> dict[Action, Card]:
    evolutions = view.plugins.get(Evolutions.name)
    cards = evolutions.cards[view.seat] if evolutions else {}
    return {a: cards[word] for a in view.actions for word in a.args if word in cards}


def _rank(card: Card) -> tuple[bool, bool]:
    """A rescue is the best card to keep, and then one that lasts."""
    return any(ability.revive for ability in card.effects), card.kind == "permanent"


def _worth_playing(card: Card, me: MonsterView) -> bool:
    if card.kind == "permanent":
        return True
    if card.behaviour:  # the data does not say what it does, so it is kept for an hour of need
        return me.health <= LOW_HEALTH
    return any(_helps(ability, me) for ability in card.effects)


def _helps(ability: Ability, me: MonsterView) -> bool:
    low = me.health <= LOW_HEALTH
    if ability.inside not in (None, me.inside):
        return False
    if ability.to == "others":
        robs = ability.stars < 0 or ability.energy < 0
        return robs or ability.damage > 0 or ability.skip_turn or ability.leave
    if ability.revive or ability.win:
        return True
    if ability.damage >= me.health:
        return False
    if ability.heal or ability.heal_fully:
        return low or 0 < ability.heal <= me.max_health - me.health
    if ability.enter:
        return not low
    if ability.leave:
        return low and me.inside
    return ability.stars > 0 or ability.energy > 0
