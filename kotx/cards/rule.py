"""The base of a behaviour that deals in power cards."""

from kotx.cards.effects import BuyCard
from kotx.cards.market import price
from kotx.cards.state import NAME, Market, Sale, market_of
from kotx.kaiju import Card, CardRule, Deck, Held, Offer, Table, cards_in_play, deck_of


class MarketRule(CardRule):
    """The base of a behaviour that reads the market, the deck or the power cards in play."""

    also_needs = ("the market",)

    def market(self, table: Table) -> Market:
        """Return the deck, the market and the discards. Without power cards, all are empty."""
        return market_of(table) or Market(Deck(), (), (), (0,) * len(table.players))

    def keep_cards(self, table: Table) -> list[Held]:
        """Return every monster's power cards in play."""
        return [h for h in cards_in_play(table) if h.zone == "play" and deck_of(h.key) == NAME]

    def power_card(self, card: str) -> Card:
        """Return the data of a power card."""
        return self.catalogue[f"{NAME}:{card}"]

    def sales(self, table: Table, seat: int) -> tuple[Sale, ...]:
        """Return the cards that a monster may buy in its buy phase, affordable or not."""
        return table.value("for_sale", seat, tuple(map(Sale, self.market(table).market)))

    def price_if_affordable(self, table: Table, card: str) -> int | None:
        """Return what the holder pays for a card, or None if it cannot buy it."""
        cost = price(table, self.seat, self.power_card(card))
        return cost if cost is not None and self.can_pay(table, cost) else None

    def ways_to_buy(self, table: Table, sale: Sale) -> list[Offer]:
        """Return the holder's offers for a card: `buy CARD` if it can pay, and any `bargains`."""
        if (cost := price(table, self.seat, self.power_card(sale.card), sale.off)) is None:
            return []
        purchase = BuyCard(self.seat, sale.card, cost, sale.source, sale.seller)
        usual = (
            [Offer(self.seat, f"buy {sale.card}", purchase)] if self.can_pay(table, cost) else []
        )
        return table.value("bargains", purchase, usual)
