"""Cards about other cards: buying, selling and copying them."""

from kotx.cards.effects import Peek
from kotx.cards.market import price
from kotx.cards.rule import MarketRule
from kotx.cards.state import Sale, market_of
from kotx.kaiju import (
    BeforeBuy,
    BeforeRoll,
    Buy,
    Choose,
    CopyCard,
    DiscardCard,
    Effects,
    EndOfTurn,
    NewCards,
    Offer,
    Offers,
    Pay,
    Stage,
    Step,
    Table,
    TakeEnergy,
    call,
    find_held,
    hook,
    resumable,
)

Sales = tuple[Sale, ...]


class MadeInALab(MarketRule):
    """Sees the top of the deck, and may buy it. A copy adds the next card."""

    worth = 0.1

    @hook
    def before_buy(self, table: Table, event: BeforeBuy) -> Effects:
        return [Peek()] if market_of(table) else ()

    @hook
    def buy(self, table: Table, moment: Buy) -> Offers:
        """R-14: ask whenever the card on top might be affordable."""
        deck = self.market(table).deck.cards if self.sales(table, self.seat) else ()
        prices = (price(table, self.seat, self.power_card(card)) for card in deck)
        if deck and (table.funds(self.seat) or 0 in prices):
            yield Offer(self.seat, "pass")

    @hook
    def peeks(self, table: Table, seat: int, cards: int) -> int:
        return cards + 1

    @hook
    def for_sale(self, table: Table, seat: int, sales: Sales) -> Sales:
        market = self.market(table)
        seen = market.deck.top[: market.peeked[seat]]
        depth = sum(sale.source == "deck" for sale in sales)
        return (*sales, Sale(seen[depth], "deck")) if depth < len(seen) else sales


class ParasiticTentacles(MarketRule):
    """May buy other monsters' cards."""

    worth = 0.1

    @hook
    def for_sale(self, table: Table, seat: int, sales: Sales) -> Sales:
        owned = sorted(self.keep_cards(table), key=lambda held: held.holder)
        theirs = (Sale(held.id, "monster", held.holder) for held in owned if held.holder != seat)
        return (*sales, *dict.fromkeys(theirs))


class Opportunist(MarketRule):
    """May buy a card as it is turned up."""

    worth = 0.1

    @hook
    def new_cards(self, table: Table, moment: NewCards) -> Offers:
        on_sale = [sale.card for sale in self.sales(table, self.seat) if sale.source == "market"]
        for card in moment.still_in(tuple(on_sale)):
            yield from self.ways_to_buy(table, Sale(card))


class Metamorph(MarketRule):
    """`use metamorph CARD` sells a card for its printed cost."""

    worth = 0

    @hook(order=Stage.FIRST)  # TIM-6
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if table.may_gain(self.seat, "energy"):  # ANU-17
            yield Choose(call(self.options))

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer each of the holder's cards for sale."""
        yield Offer(self.seat, "pass")
        cards = self.keep_cards(table)
        for held in cards:
            if held.holder == self.seat:
                sold = find_held(cards, self.seat, held.id) or held  # of two, the one not copied
                refund = TakeEnergy(self.seat, self.catalogue[held.key].cost, self.why)
                more = [] if held.ref == self.ref else [Choose(call(self.options))]
                yield self.offer(DiscardCard(self.seat, sold.ref), refund, *more, words=held.id)


class Mimic(MarketRule):
    """CARD-4: `use mimic CARD` has it act as that card."""

    numbers = ("cost",)
    worth = 1
    can_copy = True
    prepares = True

    def played(self, table: Table) -> Effects:
        yield Choose(call(self.options))

    @hook
    def before_roll(self, table: Table, moment: BeforeRoll) -> Offers:
        if not self.noted(table) and self.can_pay(table, cost := self.number("cost")):
            yield from self.options(table, self.note(), Pay(self.seat, cost, self.why))

    @resumable
    def options(self, table: Table, *first: Step) -> Offers:
        """Offer each other card to copy. Each offer has the effects `first` too."""
        for held in sorted(self.keep_cards(table), key=lambda held: held.holder):
            if held.key not in (self.key, self.held(table).acts_as):
                yield self.offer(*first, CopyCard(self.seat, self.ref, held.id), words=held.id)
