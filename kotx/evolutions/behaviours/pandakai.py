"""Pandakai's evolutions."""

from kotx.cards import BuyCard, CancelPurchase, MarketRule, Sale, price
from kotx.kaiju import (
    AfterRoll,
    BeforeResolve,
    CardRule,
    ChangeDice,
    Choose,
    Effects,
    GainStars,
    Offers,
    Stage,
    StartOfTurn,
    Table,
    TakeEnergy,
    call,
    hook,
    resumable,
)

_OPPOSITES = {"1": "3", "3": "1", "2": "heart", "heart": "2", "smash": "energy", "energy": "smash"}


class Bamboozle(MarketRule):
    """Cancels a purchase and bars that card. `use bamboozle CARD` picks the one to buy instead."""

    worth = 0.4
    lasts_until = "end-of-turn"

    def played(self, table: Table) -> Effects:
        yield CancelPurchase(call(self.cancelled))

    @resumable
    def cancelled(self, table: Table, card: str) -> Effects:
        """Bar the card, and have another bought."""
        return self.linger(card), Choose(call(self.options))

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer each market card that the active monster can buy."""
        buyer = table.active
        for sale in self.sales(table, buyer):
            cost = price(table, buyer, self.power_card(sale.card))
            if sale.source == "market" and cost is not None and cost <= table.funds(buyer):
                yield self.offer(BuyCard(buyer, sale.card, cost), words=sale.card)

    @hook(zone="effect", anyone=True, order=Stage.LAST)
    def for_sale(self, table: Table, seat: int, sales: tuple[Sale, ...]) -> tuple[Sale, ...]:
        barred = self.held(table).marks if seat == table.active else ()
        return tuple(sale for sale in sales if sale.card not in barred)


class BambooSupply(CardRule):
    """`use bamboo-supply put` adds a counter, and `use bamboo-supply take` takes them as energy."""

    numbers = ("energy",)
    worth = 0.35
    also_needs = ("stored energy",)
    action_words = ("put", "take")

    @hook(order=Stage.EARLY)  # TIM-1
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        yield Choose(call(self.options))

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer both, of which one must be taken."""
        stored = self.held(table).counters
        yield self.offer(self.add_counters(self.number("energy")), words="put")
        if table.may_gain(self.seat, "energy"):
            taken = TakeEnergy(self.seat, stored, self.why)
            yield self.offer(self.add_counters(-stored), taken, words="take")


class Pandarwinism(CardRule):
    """Pays for so many hearts, and for each further one."""

    numbers = ("hearts", "stars")
    worth = 0.4

    @hook
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        paid = table.faces().count(self.city.heal) - self.number("hearts") + 1
        yield GainStars(self.seat, max(0, paid) * self.number("stars"), self.why)


class YinYang(CardRule):
    """Once a turn, turns every die to its opposite face."""

    worth = 0.6
    also_needs = ("change_die",)

    @hook
    def after_roll(self, table: Table, moment: AfterRoll) -> Offers:
        if (dice := table.ordinary_dice()) and not self.noted(table):
            flipped = tuple(_OPPOSITES.get(face, face) for face in dice)
            yield self.offer(self.note(), ChangeDice(self.seat, dice, flipped, self.why))
