"""Buying and sweeping."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from kotx.bots.shopping import RICH
from kotx.bots.strong.outlook import Change, Outlook, combined
from kotx.bots.strong.values import gained
from kotx.cards import Cards, CardsView
from kotx.core.actions import Action, action
from kotx.kaiju import Card

_SWEEP = action("sweep")
_MAX_CARDS = 3


class Basket(NamedTuple):
    """Cards bought together. The change includes paying for them."""

    first: str
    cost: int
    change: Change


def baskets(outlook: Outlook, cards: Iterable[str], budget: int) -> Iterator[Basket]:
    seen: CardsView = outlook.view.plugins[Cards.name]
    singles = [
        Basket(card, cost, combined(gained(outlook, seen.cards[card]), Change(energy=-cost)))
        for card in cards
        if (cost := _price(outlook, seen.cards[card])) <= budget
    ]
    yield from singles
    for size in range(2, _MAX_CARDS + 1):
        for some in combinations(singles, size):
            if (cost := sum(single.cost for single in some)) <= budget:
                yield Basket(some[0].first, cost, combined(*(single.change for single in some)))


def best_purchase(outlook: Outlook) -> Action | None:
    view, me = outlook.view, outlook.me
    if Cards.name not in view.plugins:
        return None
    known = view.plugins[Cards.name].cards
    offers = {
        a.args[0]: a for a in view.actions if a.verb == "buy" and a.args[:1] and a.args[0] in known
    }
    if not offers and _SWEEP not in view.actions:
        return None
    poison = Change(damage=outlook.kit.tokens.count("poison") * (view.active == view.seat))
    choice, best = None, outlook.after(poison)
    if best == 1:
        return None
    for basket in baskets(outlook, offers, me.energy):
        if (chance := outlook.after(combined(basket.change, poison))) > best:
            choice, best = offers[basket.first], chance
    if choice is None and me.energy >= RICH and _SWEEP in view.actions:
        return _SWEEP
    return choice


def _price(outlook: Outlook, card: Card) -> int:
    me = outlook.me
    here = (me.place, outlook.view.city.centre.lower()) if me.inside else (me.place,)
    off = any(fact in card.cheaper_given for fact in here)
    return max(0, card.cost - off - outlook.kit.number("alien-origin", "discount"))


class Reach(NamedTuple):
    """What so much energy can do this turn: its worth, and the most stars or harm it can buy."""

    edge: float
    stars: int
    blow: int


def reaches(outlook: Outlook, most: int) -> list[Reach]:
    """For each gain of energy, from none up to `most`."""
    seen: CardsView | None = outlook.view.plugins.get(Cards.name)
    me, point = outlook.me, outlook.weights.point
    market = [card for card in seen.market if not seen.cards[card].only_given] if seen else []
    safe = [
        (cost, change)
        for _, cost, change in (baskets(outlook, market, me.energy + most) if market else ())
        if change.damage < me.health and change.points >= 0
    ]
    found = []
    for energy in range(me.energy, me.energy + most + 1):
        changes = [Change(), *(change for cost, change in safe if cost <= energy)]
        edge = max(
            outlook.savings(energy + c.energy)
            + point * (c.points + 0.7 * c.stars + 1.5 * (c.blow - c.damage))
            for c in changes
        )
        found.append(Reach(edge, max(c.stars for c in changes), max(c.blow for c in changes)))
    return found
