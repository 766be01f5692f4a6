"""The market of power cards, for both games: what is on sale, and at what price."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Annotated, Any

from kotx.cards.effects import BuyCard, Refill, Sweep, TakeFree
from kotx.cards.segments import of_cards
from kotx.cards.state import NAME, CardPiles, CardsView, Holdings, Market, Sale, Source
from kotx.kaiju import (
    MARKET_HOOKS,
    Buy,
    Card,
    CardRule,
    Deck,
    Game,
    Held,
    Keys,
    Offer,
    Offers,
    Position,
    Rng,
    RuleId,
    Segment,
    Stage,
    Step,
    Table,
    between,
    cards_in_play,
    deck_of,
    frozen_dict,
    hook,
    known,
    replace,
)

_Cards = tuple[Annotated[str, known("card")], ...]


def price(table: Table, seat: int, card: Card, off: int = 0) -> int | None:
    """Return what a monster pays for a power card, or None if it may not buy it."""
    if (cost := card.price_for(table, seat)) is None:
        return None
    cost -= off
    if "price" in table.listeners:
        cost = table.value("price", seat, cost)
    return cost if cost > 0 else 0


@lru_cache(maxsize=16384)
def _offer(
    seat: int, card: str, cost: int, source: Source, seller: int | None, where: str
) -> Offer:
    return Offer(seat, f"buy {card} {where}", BuyCard(seat, card, cost, source, seller))


@cache
def _sweep(seat: int, cost: int) -> Offer:
    return Offer(seat, "sweep", Sweep(seat, cost))


class Cards(CardPiles):
    """The plugin for power cards, named `cards`. It keeps the deck, the market and the discards."""

    word = "card"
    new_hooks = MARKET_HOOKS
    seat_keys: Keys = {"peeked": Annotated[int, between(0, 9)]}  # noqa: RUF012
    table_keys: Keys = {  # noqa: RUF012
        "market": _Cards,
        "deck": _Cards,
        "deck_shuffled": bool,
        "deck_bottom": Annotated[int, between(0, 999)],
        "discards": _Cards,
    }

    def __init__(
        self,
        cards: Sequence[Card],
        size: int,
        sweep_cost: int,
        behaviours: Mapping[str, type[CardRule]],
    ) -> None:
        self.size = size
        self.sweep_cost = sweep_cost
        self.cards = {card.id: card for card in cards}
        self._shown = frozen_dict(self.cards)
        self.keys = {card: f"{NAME}:{card}" for card in self.cards}
        self.catalogue = {self.keys[card.id]: card for card in cards}
        self.box = Counter({card.id: card.copies for card in cards})
        self._sales = {card: Sale(card) for card in self.cards}
        coded = [(card.id, behaviours[card.behaviour]) for card in cards if card.behaviour]
        self._in_market = {card for card, rule in coded if rule.listens_in("market")}
        self._in_discards = {card for card, rule in coded if rule.listens_in("discards")}

    # Buying.

    @hook(order=Stage.EARLY)
    def buy(self, table: Table, moment: Buy) -> Offers:
        """Offer each card that the monster can pay for, and the sweep."""
        seat, state = moment.seat, self.state(table)
        funds, sales = table.funds(seat), tuple([self._sales[card] for card in state.market])
        if "for_sale" in table.listeners:
            sales = table.value("for_sale", seat, sales)
        offers: dict[str, Offer] = {}
        for sale in sales:
            cost = price(table, seat, self.cards[sale.card], sale.off)
            if cost is not None and cost <= funds:
                where = ""
                if sale.card in offers and sale.source != "market":  # it is on sale in two places
                    where = sale.source if sale.seller is None else table.players[sale.seller].id
                offer = _offer(seat, sale.card, cost, sale.source, sale.seller, where)
                offers[sale.card + where] = offer
        has_cards = state.market or state.deck.next or state.discards
        if funds >= self.sweep_cost and has_cards and table.value("may_sweep", seat, True):
            return [*offers.values(), _sweep(seat, self.sweep_cost)]
        return list(offers.values())

    # For the card runtime.

    def keys_for(self, seat: int) -> Mapping[str, str]:
        return self.keys

    def give(self, game: Game[Table], seat: int, key: str) -> None:
        state, card = self.state(game.table), self.catalogue[key]
        piles: tuple[Source, ...] = ("market", "discards", "deck")
        places = [TakeFree(seat, card.id, pile) for pile in piles if card.id in state.pile(pile)]
        for held in cards_in_play(game.table):
            if (held.key, held.zone) == (key, "play") and held.holder != seat:
                places.append(TakeFree(seat, card.id, "monster", held.holder))
        game.push(*places[:1])

    def put_back(self, game: Game[Table], held: Held) -> None:
        state = self.state(game.table)
        self.update(game, replace(state, discards=(*state.discards, held.id)))

    def in_force(self, state: Market) -> Sequence[RuleId]:
        ids: list[RuleId] = []
        for card in sorted(self._in_market.intersection(state.market)):
            ids += self.runtime.rules_for_all(self.keys[card], "market")
        for card in sorted(self._in_discards.intersection(state.discards)):
            ids += self.runtime.rules_for_all(self.keys[card], "discards")
        return ids

    def same_rules(self, old: Market, new: Market) -> bool:
        if self._in_discards:
            return False
        return not self._in_market or self._in_market.isdisjoint(old.market + new.market)

    # Views and positions.

    def view(self, table: Table, seat: int) -> CardsView:
        state, seen = self.state(table), self.public_view(table)
        seen.prices = {card: price(table, seat, self.cards[card]) for card in state.market}
        seen.peeked = state.deck.top[: state.peeked[seat]]
        return seen

    def public_view(self, table: Table) -> CardsView:
        state = self.state(table)
        seats = tuple([Holdings(peeked=peeked) for peeked in state.peeked])
        for held in cards_in_play(table):
            if held.zone == "token":
                seats[held.holder].tokens = tuple(
                    sorted(seats[held.holder].tokens + (held.id,) * held.counters)
                )
            elif held.zone == "effect":
                seats[held.holder].lingering += (held.id,)
            elif deck_of(held.key) == NAME:
                seats[held.holder].cards += (held,)
        size = len(state.deck.cards)
        return CardsView(state.market, seats, state.discards, size, (), {}, self._shown)

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        marks = (*words.get("borough", ()), *words["face"])
        return of_cards(seats, [*self.cards], words["token"], marks)

    def redeal(self, table: Table, seat: int, rng: Rng) -> Market:
        state = self.state(table)
        known_top = state.deck.top[: state.peeked[seat]]
        pool = sorted(state.deck.cards[len(known_top) :])
        top = known_top
        while len(top) < max(state.peeked):  # what others have seen
            top += (pool.pop(rng.below(len(pool))),)
        return Market(
            Deck(top, tuple(pool)), state.market, state.discards, state.peeked, state.bought
        )

    def words(self) -> Mapping[str, Sequence[str]]:
        return {"card": [*self.cards]}

    def start(self, table: Table, position: Position) -> Market:
        """An omitted deck is all the other cards, shuffled. Cards peeked at stay on top."""
        given, peeked = position.table, tuple(keys.get("peeked", 0) for keys in position.seats)
        cards = given.get("deck", ())
        in_order = max(peeked) if given.get("deck_shuffled") else len(cards)
        end = max(in_order, len(cards) - given.get("deck_bottom", 0))
        deck = Deck(cards[:in_order], cards[in_order:end], cards[end:])
        state = Market(deck, given.get("market", ()), given.get("discards", ()), peeked)
        if "deck" in given:
            return state
        owned = [card for keys in position.seats for card in keys.get(NAME, ())]
        rest = self.box - Counter((*state.cards, *owned))
        return replace(state, deck=Deck(pool=tuple(rest.elements())))

    def setup_steps(self, table: Table, position: Position) -> Sequence[Step]:
        return () if "market" in position.table else [Refill(self.size)]

    def faults(self, table: Table) -> Iterator[str]:
        state = self.state(table)
        if len(state.market) > self.size:
            yield f"market: it has at most {self.size} cards"
        in_play = [
            h.id for h in cards_in_play(table) if deck_of(h.key) == NAME and h.zone != "effect"
        ]
        found = Counter((*state.cards, *in_play)).items()
        if not found <= self.box.items():  # most tables have every copy of every card
            for card in (card for card, count in found if count > self.box[card]):
                yield f"the deck has only {self.box[card]} of {card}"
        for player, peeked in zip(table.players, state.peeked, strict=True):
            if peeked > len(state.deck.top):
                yield f"{player.id}.peeked: give those cards in `deck`"

    def describe_seat(self, table: Table, seat: int) -> Mapping[str, Any]:
        return {"peeked": self.state(table).peeked[seat]}

    def describe_table(self, table: Table) -> Mapping[str, Any]:
        state = self.state(table)
        return {
            "market": [*state.market],
            "deck": [*state.deck.cards],
            "deck_shuffled": bool(state.deck.pool),
            "discards": [*state.discards, *state.bought],
            **(
                {"deck_bottom": len(state.deck.bottom)}
                if state.deck.pool and state.deck.bottom
                else {}
            ),
        }
