"""The market, once for both games: buying, sweeping, refilling and reshuffling."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

from kotx.cards import positions
from kotx.cards.card import PowerCard, PowerDeck
from kotx.cards.events import CardBought, CardGained, CardRevealed, MarketSwept
from kotx.cards.holdings import Holder
from kotx.cards.rule import PowerRule
from kotx.cards.state import CardsView, Held, Sale, Source, State
from kotx.core.chance import without
from kotx.core.steps import Step
from kotx.core.table import changed
from kotx.kaiju import (
    Buy,
    City,
    Deck,
    Draw,
    Effects,
    GainEnergy,
    NewCards,
    Offer,
    Offers,
    OnPurchase,
    OnReveal,
    Pay,
    Position,
    Rng,
    Table,
    call,
    hook,
    resumable,
)


def price(table: Table, seat: int, card: PowerCard, off: int = 0) -> int | None:
    """What a card costs a monster, or None if it may not buy it."""
    if card.only_given or card.cheaper_given:
        facts = table.facts(seat)
        if card.only_given and card.only_given not in facts:
            return None
        off += not {*facts}.isdisjoint(card.cheaper_given)
    cost = card.cost - off
    if "price" in table.listeners:
        cost = table.value("price", seat, cost)
    return cost if cost > 0 else 0


class Cards(Holder):
    seat_keys: ClassVar = positions.SEAT_KEYS
    table_keys: ClassVar = positions.TABLE_KEYS

    def __init__(self, city: City, deck: PowerDeck, behaviours: Mapping[str, type[PowerRule]]):
        super().__init__(city, deck, behaviours)
        self.in_market = {card: Sale(card) for card in self.cards}
        self.to_buy, self.to_sweep = cache(self._to_buy), cache(self._to_sweep)

    # Buying.

    @hook(order=-10)
    def buy(self, table: Table, moment: Buy) -> Offers:
        seat, state = moment.seat, self.state(table)
        funds, sales = table.funds(seat), tuple(map(self.in_market.__getitem__, state.market))
        offers: dict[str, Offer] = {}
        for sale in table.value("for_sale", seat, sales):
            cost = price(table, seat, self.cards[sale.card], sale.off)
            if cost is not None and cost <= funds:
                where = ""
                if sale.card in offers and sale.source != "market":  # it is on sale in two places
                    where = sale.source if sale.seller is None else table.players[sale.seller].id
                offer = self.to_buy(seat, sale.card, sale.source, sale.seller, cost, where)
                offers[sale.card + where] = offer
        if funds >= self.deck.sweep_cost and (state.market or state.deck.next or state.discards):
            return [*offers.values(), self.to_sweep(seat)]
        return [*offers.values()]

    def _to_buy(
        self, seat: int, card: str, source: Source, seller: int | None, cost: int, where: str
    ) -> Offer:
        buying = call(self.purchase, seat, card, source, seller, cost)
        return Offer(seat, f"buy {card} {where}", buying)

    def _to_sweep(self, seat: int) -> Offer:
        return Offer(seat, "sweep", call(self.sweep, seat))

    @resumable
    def purchase(
        self, table: Table, seat: int, card: str, source: Source, seller: int | None, cost: int
    ) -> Effects:
        """TIM-5: pay, take the card, refill, let it act, and only then offer the new card."""
        name = self.cards[card].name
        yield CardBought(seat, card, name, seller)
        yield Pay(seat, cost, name)
        yield OnPurchase(seat, card)
        yield call(self.take, seat, card, source, seller, cost)

    @resumable
    def take_free(self, table: Table, seat: int, card: str) -> Effects:
        yield CardGained(seat, card, self.cards[card].name)
        yield call(self.take, seat, card, "market", None)

    @resumable
    def take(
        self, table: Table, seat: int, card: str, source: Source, seller: int | None, cost: int = 0
    ) -> Effects:
        state, copied = self.state(table), False
        if seller is not None:
            state, held = self.taken_from(state, seller, card)
            copied = held.copied
        elif source == "deck":
            state = self._off_the_deck(state, card)
        elif source == "discards":
            state = changed(state, discards=without(state.discards, card))
        else:
            state = changed(state, market=without(state.market, card))
        keep = self.cards[card].kind == "keep" and table.monsters[seat].alive
        if keep:
            held = Held(card, self.cards[card].counters, copied=copied)
            state = self.with_holdings(state, seat, cards=(*state.seats[seat].cards, held))
        else:
            state = changed(state, bought=(*state.bought, card))
        yield self.store(state)
        if seller is not None:
            yield from self.trims(table)
            yield GainEnergy(seller, cost, self.cards[card].name)  # once the card has gone
        if source == "market":
            yield from self._drawing(table, state, 1)
        if not keep:
            yield call(self.spend, card)
        yield from self.coming_into_play(seat, card)
        yield call(self.announce, len(state.market))

    @resumable
    def spend(self, table: Table, card: str) -> Effects:
        state = self.state(table)
        bought, discards = without(state.bought, card), (*state.discards, card)
        yield self.store(changed(state, bought=bought, discards=discards))

    @resumable
    def sweep(self, table: Table, seat: int) -> Effects:
        state = self.state(table)
        state = changed(state, market=(), discards=state.discards + state.market)
        yield self.store(state)
        yield MarketSwept(seat)
        yield Pay(seat, self.deck.sweep_cost, "the sweep")
        yield from self._drawing(table, state, self.deck.market)
        yield call(self.announce, 0)

    # The deck.

    def setup_steps(self, table: Table, position: Position) -> Sequence[Step]:
        dealing = "market" not in position.table
        return self._drawing(table, self.state(table), self.deck.market) if dealing else ()

    def _drawing(self, table: Table, state: State, cards: int) -> list[Step]:
        """KOT-25: from the discards once the deck is empty. With neither, the market is short."""
        if candidates := state.deck.next:
            return [Draw(table.active, candidates, call(self.turn_up, cards), "a power card")]
        if not state.discards:
            return []
        state = changed(state, deck=Deck(pool=state.discards), discards=())
        return [self.store(state), *self._drawing(table, state, cards)]

    @resumable
    def turn_up(self, table: Table, cards: int, card: str) -> Effects:
        state = self.state(table)
        state = self._off_the_deck(state, card, market=(*state.market, card))
        rest = self._drawing(table, state, cards - 1) if cards > 1 else ()
        return [self.store(state), CardRevealed(card, self.cards[card].name), *rest]

    @resumable
    def announce(self, table: Table, older: int) -> Effects:
        """Tell the rules of the market's cards after the first so many."""
        market = self.state(table).market
        if OnReveal.hook in table.listeners:
            yield from map(OnReveal, market[older:])
        if NewCards.hook in table.listeners and market[older:]:
            yield NewCards(market[older:], market[:older])
        if "peeks" in table.listeners:
            yield call(self.peek)

    @resumable
    def peek(self, table: Table, card: str | None = None) -> Effects:
        """Settle as much of the top of the deck as the active monster may look at."""
        state, seat = self.state(table), table.active
        top, pool = state.deck.top, state.deck.pool
        if card is not None:
            top, pool = (*top, card), without(pool, card)
        wanted = table.value("peeks", seat, 0)
        if wanted and not top and not pool:
            pool, state = state.discards, changed(state, discards=())
        peeked = max(state.seats[seat].peeked, min(wanted, len(top)))
        yield self.store(
            self.with_holdings(changed(state, deck=Deck(top, pool)), seat, peeked=peeked)
        )
        if peeked < wanted and pool:
            yield Draw(seat, pool, call(self.peek), "a look at the deck")

    def _off_the_deck(self, state: State, card: str, **changes: object) -> State:
        deck = state.deck
        if not deck.top:
            return changed(state, deck=deck.after_drawing(card), **changes)
        depth = deck.top.index(card)
        seats = tuple(
            changed(s, peeked=s.peeked - 1) if s.peeked > depth else s for s in state.seats
        )
        return changed(state, deck=Deck(without(deck.top, card), deck.pool), seats=seats, **changes)

    # Views and positions.

    def view(self, table: Table, seat: int) -> CardsView:
        state = self.state(table)
        deck = state.deck
        peeked, size = deck.top[: state.seats[seat].peeked], len(deck.top) + len(deck.pool)
        return CardsView(state.market, state.seats, state.discards, size, peeked, self.cards)

    def redeal(self, table: Table, seat: int, rng: Rng) -> State:
        state = self.state(table)
        known = state.deck.top[: state.seats[seat].peeked]
        pool = sorted(state.deck.cards[len(known) :])
        by_others = max(holdings.peeked for holdings in state.seats) - len(known)
        top = known + tuple(pool.pop(rng.below(len(pool))) for _ in range(by_others))
        return changed(state, deck=Deck(top, tuple(pool)))

    def words(self) -> Mapping[str, Sequence[str]]:
        return {"card": [*self.cards], "token": [*self.tokens], "pile": ("deck", "discards")}

    def start(self, table: Table, position: Position) -> State:
        return positions.read(self, table, position)

    def faults(self, table: Table) -> Iterator[str]:
        return positions.faults(self, table, self.state(table))

    def describe_seat(self, table: Table, seat: int) -> Mapping[str, Any]:
        return positions.describe_seat(self.state(table).seats[seat])

    def describe_table(self, table: Table) -> Mapping[str, Any]:
        return positions.describe_table(self.state(table))
