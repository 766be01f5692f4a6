"""Cards about other cards: buying, selling and copying them."""

from kotx.cards.decks import power_cards
from kotx.cards.market import price
from kotx.cards.rule import PowerRule
from kotx.cards.state import Sale
from kotx.core.effects import Call
from kotx.core.steps import Step
from kotx.kaiju import (
    AfterLosses,
    BeforeBuy,
    BeforeRoll,
    Buy,
    Choose,
    Effects,
    EndOfTurn,
    NewCards,
    Offer,
    Offers,
    Pay,
    Table,
    TakeEnergy,
    call,
    hook,
    resumable,
)

Sales = tuple[Sale, ...]


class AlienOrigin(PowerRule):
    numbers = ("discount",)

    @hook
    def price(self, table: Table, seat: int, cost: int) -> int:
        return cost - self.number("discount") if seat == self.seat else cost


class MadeInALab(PowerRule):
    @hook
    def before_buy(self, table: Table, event: BeforeBuy) -> Effects:
        return [self.peek()] if self.mine(event) else ()

    @hook
    def buy(self, table: Table, moment: Buy) -> Offers:
        """R-14: ask whenever the card on top might be affordable."""
        if self.mine(moment):
            cards = power_cards(self.city).cards
            prices = (price(table, self.seat, cards[card]) for card in self.cards(table).deck.cards)
            if any(cost is not None and self.can_pay(table, cost) for cost in prices):
                yield Offer(self.seat, "pass")

    @hook
    def peeks(self, table: Table, seat: int, cards: int) -> int:
        return cards + 1 if seat == self.seat else cards

    @hook
    def for_sale(self, table: Table, seat: int, sales: Sales) -> Sales:
        """A copy puts the next card on sale too."""
        if seat != self.seat:
            return sales
        seen = self.cards(table).deck.top[: self.holdings(table).peeked]
        depth = sum(sale.source == "deck" for sale in sales)
        return (*sales, Sale(seen[depth], "deck")) if depth < len(seen) else sales


class ParasiticTentacles(PowerRule):
    @hook
    def for_sale(self, table: Table, seat: int, sales: Sales) -> Sales:
        if seat != self.seat:
            return sales
        owned = (Sale(held.id, "monster", owner) for owner, held in self.cards(table).in_play())
        return (*sales, *dict.fromkeys(sale for sale in owned if sale.seller != seat))


class Opportunist(PowerRule):
    @hook
    def new_cards(self, table: Table, moment: NewCards) -> Offers:
        for card in moment.still_in(self.cards(table).market):
            cost = price(table, self.seat, power_cards(self.city).cards[card])
            if cost is not None and self.can_pay(table, cost):
                yield Offer(self.seat, f"buy {card}", self.purchase(card, cost))


class Metamorph(PowerRule):
    @hook(order=-20)  # TIM-6: before the turn's bonuses
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        return [Choose(call(self.sales))] if self.mine(event) else ()

    @resumable
    def sales(self, table: Table) -> Offers:
        yield Offer(self.seat, "pass")
        for held in self.holdings(table).cards:
            refund = TakeEnergy(self.seat, power_cards(self.city).cards[held.id].cost, self.why)
            more = [] if held.id == self.carrier else [Choose(call(self.sales))]
            yield self.offer(self.discard(held.id), refund, *more, words=held.id)


class Mimic(PowerRule):
    """CARD-4."""

    numbers = ("cost",)
    copies = True

    def played(self, table: Table) -> Effects:
        yield Choose(call(self.marks))

    @hook
    def before_roll(self, table: Table, moment: BeforeRoll) -> Offers:
        cost = self.number("cost")
        if self.mine(moment) and not self.noted(table) and self.can_pay(table, cost):
            yield from self.marks(table, self.note(), Pay(self.seat, cost, self.why))

    @hook
    def after_losses(self, table: Table, event: AfterLosses) -> Effects:
        return [Call("cards", "end_copy", ())] if self.held(table).copying else ()

    @resumable
    def marks(self, table: Table, *first: Step) -> Offers:
        for card in dict.fromkeys(held.id for _, held in self.cards(table).in_play()):
            if card not in (self.card.id, self.held(table).copying):
                yield self.offer(*first, self.copy(card), words=card)
