"""Which cards can be bought together, and what a gain of energy could buy."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from kotx.bots.changes import NOTHING, Change, combine
from kotx.bots.strong.evaluator import Evaluator
from kotx.cards import Cards

_MAX_CARDS = 3


class Purchase(NamedTuple):
    """One or more cards, named by the first to buy. The change includes paying for them."""

    first: str
    price: int
    change: Change


class BuyingPower(NamedTuple):
    """The advantage that some energy gives, and the most stars or damage to all that it buys."""

    advantage: float
    stars: int
    damage: int


def affordable_sets(singles: Sequence[Purchase], budget: int) -> Iterator[Purchase]:
    """Yield each set of two or three purchases that a budget covers."""
    for size in range(2, _MAX_CARDS + 1):
        for some in combinations(singles, size):
            if (price := sum(single.price for single in some)) <= budget:
                yield Purchase(some[0].first, price, combine(single.change for single in some))


def buying_power(evaluator: Evaluator, most: int) -> list[BuyingPower]:
    """Return the bot's buying power after each gain of energy, from none up to `most`."""
    valuation, me, point = evaluator.valuation, evaluator.me, evaluator.weights.point
    cards, budget = valuation.view.plugins.get(Cards.name), me.energy + most
    if "purchases" in valuation.limits(me.seat).barred:
        cards = None
    singles = []
    for card, price in cards.prices.items() if cards else ():
        if cards and price is not None and price <= budget:
            change = valuation.of_purchase(cards.cards[card])
            singles.append(Purchase(card, price, change._replace(energy=change.energy - price)))
    options = [
        (price, c, min((c.hit_on(rival.seat).damage for rival in valuation.rivals), default=0))
        for _, price, c in (("", 0, NOTHING), *singles, *affordable_sets(singles, budget))
        if c is NOTHING or (c.damage < me.health and c.points >= 0)
    ]
    powers = []
    for energy in range(me.energy, budget + 1):
        within = [(change, damage) for price, change, damage in options if price <= energy]
        advantage = max(
            evaluator.energy_advantage(energy + c.energy)
            + point * (c.points + 0.7 * c.stars + 1.5 * (damage - c.damage))
            for c, damage in within
        )
        stars = max(change.stars for change, _ in within)
        powers.append(BuyingPower(advantage, stars, max(damage for _, damage in within)))
    return powers
