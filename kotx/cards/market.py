"""The market, once for both games: buying, sweeping, refilling and reshuffling."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from attrs import evolve

from kotx.cards import positions
from kotx.cards.card import PowerCard
from kotx.cards.events import CardBought, CardGained, CardRevealed, MarketSwept
from kotx.cards.holdings import Holder
from kotx.cards.state import CardsView, Held, Sale, Source, State
from kotx.core.chance import without
from kotx.core.steps import Step
from kotx.kaiju import (
    BeforeBuy,
    Buy,
    Deck,
    Draw,
    Effects,
    GainEnergy,
    Luck,
    NewCards,
    Offer,
    Offers,
    OnPurchase,
    OnReveal,
    Pay,
    Position,
    Table,
    call,
    hook,
    resumable,
)


def price(table: Table, seat: int, card: PowerCard, off: int = 0) -> int | None:
    """What a card costs a monster, or None if it may not buy it or cannot pay."""
    if card.only_given or card.cheaper_given:
        facts = table.facts(seat)
        if card.only_given and card.only_given not in facts:
            return None
        off += any(fact in facts for fact in card.cheaper_given)
    cost = max(0, table.value("price", seat, card.cost - off))
    return cost if cost <= table.funds(seat) else None


class Cards(Holder):
    seat_keys: ClassVar = positions.SEAT_KEYS
    table_keys: ClassVar = positions.TABLE_KEYS

    # Buying.

    @hook(order=-10)
    def buy(self, table: Table, moment: Buy) -> Offers:
        seat, state = moment.seat, self.state(table)
        offers: dict[str, Offer] = {}
        for sale in table.value("for_sale", seat, tuple(map(Sale, state.market))):
            if (cost := price(table, seat, self.cards[sale.card], sale.off)) is not None:
                text = f"buy {sale.card}"
                if text in offers and sale.source != "market":  # it is to be had in two places
                    text += (
                        f" {sale.source if sale.seller is None else table.players[sale.seller].id}"
                    )
                buying = call(self.purchase, seat, sale.card, sale.source, sale.seller, cost)
                offers[text] = Offer(seat, text, buying)
        if table.funds(seat) >= self.deck.sweep_cost and (state.market or self._any_left(state)):
            offers["sweep"] = Offer(seat, "sweep", call(self.sweep, seat))
        return [*offers.values()]

    @resumable
    def purchase(
        self, table: Table, seat: int, card: str, source: Source, seller: int | None, cost: int
    ) -> Effects:
        """TIM-5: pay, take the card, refill, let it act, and only then offer the new card."""
        name = self.cards[card].name
        yield CardBought(seat, card, name, seller)
        yield Pay(seat, cost, name)
        if seller is not None:
            yield GainEnergy(seller, cost, name)
        yield OnPurchase(seat, card)
        yield call(self.take, seat, card, source, seller)

    @resumable
    def take_free(self, table: Table, seat: int, card: str) -> Effects:
        yield CardGained(seat, card, self.cards[card].name)
        yield call(self.take, seat, card, "market", None)

    @resumable
    def take(
        self, table: Table, seat: int, card: str, source: Source, seller: int | None
    ) -> Effects:
        state, copied = self.state(table), False
        if seller is not None:
            state, held = self.taken_from(state, seller, card)
            copied = held.copied
        elif source == "deck":
            state = self._off_the_deck(state, card)
        elif source == "discards":
            state = evolve(state, discards=without(state.discards, card))
        else:
            state = evolve(state, market=without(state.market, card))
        keep = self.cards[card].kind == "keep" and table.monsters[seat].alive
        if keep:
            held = Held(card, self.cards[card].counters, copied=copied)
            state = self.with_holdings(state, seat, cards=(*state.seats[seat].cards, held))
        yield self.store(state if keep else evolve(state, bought=(*state.bought, card)))
        if seller is not None:
            yield from self.trims(table)
        if source == "market":
            yield call(self.refill, 1)
        if not keep:
            yield call(self.spend, card)
        yield from self.coming_into_play(seat, card)
        yield call(self.announce)

    @resumable
    def spend(self, table: Table, card: str) -> Effects:
        state = self.state(table)
        bought, discards = without(state.bought, card), (*state.discards, card)
        yield self.store(evolve(state, bought=bought, discards=discards))

    @resumable
    def sweep(self, table: Table, seat: int) -> Effects:
        state = self.state(table)
        yield self.store(evolve(state, market=(), discards=state.discards + state.market))
        yield MarketSwept(seat)
        yield Pay(seat, self.deck.sweep_cost, "the sweep")
        yield call(self.refill, self.deck.market)
        yield call(self.announce)

    # The deck.

    def arrival(self, table: Table, position: Position) -> Sequence[Step]:
        return () if "market" in position.table else (call(self.refill, self.deck.market, False),)

    @resumable
    def refill(self, table: Table, cards: int, fresh: bool = True) -> Effects:
        """KOT-25: from the discards once the deck is empty. With neither, the market is short."""
        state = self.state(table)
        if cards and state.deck.next:
            yield Draw(
                table.active, state.deck.next, call(self.turn_up, cards, fresh), "a power card"
            )
        elif cards and state.discards:
            yield self.store(evolve(state, deck=Deck(pool=state.discards), discards=()))
            yield call(self.refill, cards, fresh)

    @resumable
    def turn_up(self, table: Table, cards: int, fresh: bool, card: str) -> Effects:
        state = self._off_the_deck(self.state(table), card)
        news = (*state.fresh, card) if fresh else state.fresh
        yield self.store(evolve(state, market=(*state.market, card), fresh=news))
        yield CardRevealed(card, self.cards[card].name)
        if cards > 1:
            yield call(self.refill, cards - 1, fresh)

    @resumable
    def announce(self, table: Table) -> Effects:
        state = self.state(table)
        if state.fresh:
            yield self.store(evolve(state, fresh=()))
            yield from map(OnReveal, state.fresh)
            yield NewCards(state.fresh, state.market[: -len(state.fresh)])
        if "peeks" in table.listeners:
            yield call(self.peek)

    @hook
    def before_buy(self, table: Table, event: BeforeBuy) -> Effects:
        return [call(self.peek)] if "peeks" in table.listeners else ()

    @resumable
    def peek(self, table: Table, card: str | None = None) -> Effects:
        """Settle as much of the top of the deck as the active monster may look at."""
        state, seat = self.state(table), table.active
        top, pool = state.deck.top, state.deck.pool
        if card is not None:
            top, pool = (*top, card), without(pool, card)
        wanted = table.value("peeks", seat, 0)
        if wanted and not top and not pool:
            pool, state = state.discards, evolve(state, discards=())
        peeked = max(state.seats[seat].peeked, min(wanted, len(top)))
        yield self.store(
            self.with_holdings(evolve(state, deck=Deck(top, pool)), seat, peeked=peeked)
        )
        if peeked < wanted and pool:
            yield Draw(seat, pool, call(self.peek), "a look at the deck")

    def _off_the_deck(self, state: State, card: str) -> State:
        deck = state.deck
        if not deck.top:
            return evolve(state, deck=deck.after_drawing(card))
        depth = deck.top.index(card)
        seats = tuple(
            evolve(s, peeked=s.peeked - 1) if s.peeked > depth else s for s in state.seats
        )
        return evolve(state, deck=Deck(without(deck.top, card), deck.pool), seats=seats)

    def _any_left(self, state: State) -> bool:
        return bool(state.deck.next or state.discards)

    # Views and positions.

    def view(self, table: Table, seat: int) -> CardsView:
        state = self.state(table)
        deck = state.deck
        peeked, size = deck.top[: state.seats[seat].peeked], len(deck.top) + len(deck.pool)
        return CardsView(state.market, state.seats, state.discards, size, peeked, self.cards)

    def redeal(self, table: Table, seat: int, luck: Luck) -> State:
        state = self.state(table)
        known = state.deck.top[: state.seats[seat].peeked]
        pool = sorted(state.deck.cards[len(known) :])
        by_others = max(holdings.peeked for holdings in state.seats) - len(known)
        top = known + tuple(pool.pop(luck.below(len(pool))) for _ in range(by_others))
        return evolve(state, deck=Deck(top, tuple(pool)))

    def words(self) -> Mapping[str, Sequence[str]]:
        return {"card": [*self.cards], "token": [*self.tokens], "pile": ("deck", "discards")}

    def start(self, table: Table, position: Position) -> State:
        return positions.read(self, table, position)

    def describe_seat(self, table: Table, seat: int) -> Mapping[str, Any]:
        return positions.describe_seat(self.state(table).seats[seat])

    def describe_table(self, table: Table) -> Mapping[str, Any]:
        return positions.describe_table(self.state(table))
