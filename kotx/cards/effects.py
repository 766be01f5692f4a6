"""Buying, sweeping, refilling and looking at the deck, as steps."""

from typing import Literal

from kotx.cards.events import (
    CardBought,
    CardGained,
    CardPutUnder,
    CardRevealed,
    CardTurnedOver,
    DeckShuffled,
    MarketSwept,
    Peeked,
)
from kotx.cards.state import NAME, CardPiles, Market, Source, market_of
from kotx.kaiju import (
    BeforePurchase,
    Call,
    Deck,
    Effect,
    GainEnergy,
    Game,
    Monster,
    NewCards,
    OnPurchase,
    OnReveal,
    Pay,
    Said,
    Skip,
    Step,
    Table,
    cards_in_play,
    find_held,
    replace,
    step,
    without,
)


def _market(game: Game[Table]) -> tuple[CardPiles, Market]:
    return game.rules.plugin(CardPiles), game.table.states[NAME]


def _restocked(game: Game[Table]) -> tuple[CardPiles, Market]:
    """KOT-25: return `_market`, once the discards have become a new deck if the deck is empty."""
    plugin, state = _market(game)
    if state.discards and not state.deck.next:
        state = Market(Deck(pool=state.discards), state.market, (), state.peeked, state.bought)
        plugin.update(game, state)
        game.events.append(DeckShuffled())
    return plugin, state


@step("cards.buy")
class BuyCard(Effect):
    """Have a monster buy a card for `price`. The card comes into play with any `marks`."""

    seat: int
    card: str
    price: int
    source: Source = "market"
    seller: int | None = None
    marks: tuple[str, ...] = ()
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        taking = _TakeCard(self.seat, self.card, self.source, self.seller, self.price, self.marks)
        game.push(BeforePurchase(self.seat, self.card), _Purchase(taking))

    def price_to(self, seat: int) -> int:
        return self.price if seat == self.seat else 0


@step("cards.cancel-purchase")
class CancelPurchase(Step):
    """Cancel the purchase at `before_purchase`, then call `then` with the card's id."""

    then: Call

    def run(self, game: Game[Table]) -> None:
        for purchase in game.waiting(_Purchase)[-1:]:
            seat, card = purchase.taking.seat, purchase.taking.card
            said = Said(seat, f"is kept from buying {_market(game)[0].cards[card].name}")
            game.push(Skip(_Purchase.tag, (said, *self.then.answer(game, card))))


@step("cards.take-free")
class TakeFree(Effect):
    """Give a monster a card for free from `source`, or from the monster in seat `seller`."""

    seat: int
    card: str
    source: Source
    seller: int | None = None
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        plugin = _market(game)[0]
        name, key = plugin.cards[self.card].name, plugin.keys[self.card]
        game.events.append(CardGained(self.seat, self.card, name, self.seller, self.source, key))
        game.push(_TakeCard(self.seat, self.card, self.source, self.seller))


@step("cards.take-top")
class TakeTopCard(Effect):
    """Give a monster the top card of the deck for free, if the game has power cards."""

    seat: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        if market_of(game.table) and (candidates := _restocked(game)[1].deck.next):
            card = game.rng.draw(candidates, self.seat, "a power card")
            game.push(TakeFree(self.seat, card, "deck", None, self.why))


@step("cards.move-from-deck")
class MoveFromDeck(Step):
    """Move a card from the deck to the `discards`, face up, or to the `bottom`, unseen."""

    card: str
    to: Literal["discards", "bottom"]

    def run(self, game: Game[Table]) -> None:
        plugin, state = _market(game)
        state = state.without(self.card, "deck")
        if self.to == "bottom":
            state.deck = replace(state.deck, bottom=(*state.deck.bottom, self.card))
            game.events.append(CardPutUnder())
        else:
            state.discards += (self.card,)
            name = plugin.cards[self.card].name
            game.events.append(CardTurnedOver(self.card, name, plugin.keys[self.card]))
        plugin.update(game, state)


@step("cards.take")
class _TakeCard(Step):
    """Move a card to a monster. A seller is paid once the card has gone."""

    seat: int
    card: str
    source: Source
    seller: int | None = None
    price: int = 0
    marks: tuple[str, ...] = ()

    def run(self, game: Game[Table]) -> None:
        (plugin, state), card, number = _market(game), self.card, 0
        key, data = plugin.keys[card], plugin.cards[card]
        steps: list[Step] = []
        if self.seller is not None:
            own = [held for held in cards_in_play(game.table) if held.key == key or held.original]
            if (held := find_held(own, self.seller, card)) is None:
                return
            plugin.runtime.swap(game, held)
            number = held.number  # so that a copy of it stays one
            steps.append(GainEnergy(self.seller, self.price, data.name, self.seat))
        elif card in state.pile(self.source):
            state = state.without(card, self.source)
        else:  # a rule took it while it was being paid for
            return
        if self.source == "market":
            steps.append(Refill(1))
        if not (data.stays and game.table.monsters[self.seat].alive):
            state = replace(state, bought=(*state.bought, card))
            steps.append(_ToDiscards(card))
        plugin.update(game, state)
        steps += plugin.runtime.bring_into_play(game, self.seat, key, number, self.marks)
        game.push(*steps, _Announce(len(state.market)))

    def lapses(self, game: Game[Table], seat: int) -> bool:
        return seat in (self.seat, self.seller)


@step("cards.purchase")
class _Purchase(Step):
    """TIM-5: pay, take the card, refill, let the card act, and only then offer the new one."""

    taking: _TakeCard

    def run(self, game: Game[Table]) -> None:
        taking, plugin = self.taking, _market(game)[0]
        seat, card, name = taking.seat, taking.card, plugin.cards[taking.card].name
        if not game.table.monsters[seat].alive or game.table.funds(seat) < taking.price:
            return  # a rival's card acted at `before_purchase`
        game.events.append(
            CardBought(seat, card, name, taking.seller, taking.source, plugin.keys[card])
        )
        game.push(Pay(seat, taking.price, name), OnPurchase(seat, card), taking)

    def lapses(self, game: Game[Table], seat: int) -> bool:
        return self.taking.lapses(game, seat)


@step("cards.to-discards")
class _ToDiscards(Step):
    card: str

    def run(self, game: Game[Table]) -> None:
        plugin, state = _market(game)
        discards, bought = (*state.discards, self.card), without(state.bought, self.card)
        plugin.update(game, Market(state.deck, state.market, discards, state.peeked, bought))


@step("cards.sweep")
class Sweep(Effect):
    """Have a monster pay `price` to discard the market and turn up a new one."""

    seat: int
    price: int
    why: str = "the sweep"

    def apply(self, game: Game[Table], monster: Monster) -> None:
        plugin, state = _market(game)
        discards = state.discards + state.market
        plugin.update(game, Market(state.deck, (), discards, state.peeked, state.bought))
        game.events.append(MarketSwept(self.seat))
        game.push(Pay(self.seat, self.price, self.why), Refill(plugin.size), _Announce(0))

    def price_to(self, seat: int) -> int:
        return self.price if seat == self.seat else 0


@step("cards.refill")
class Refill(Step):
    """Turn up so many cards. With no deck and no discards, the market stays short."""

    count: int

    def run(self, game: Game[Table]) -> None:
        plugin, state = _restocked(game)
        if candidates := state.deck.next:
            card = game.rng.draw(candidates, game.table.active, "a power card")
            plugin.update(game, state.without(card, "deck", (card,)))
            game.events.append(CardRevealed(card, plugin.cards[card].name, plugin.keys[card]))
            if self.count > 1:
                game.agenda.append(Refill(self.count - 1))


@step("cards.announce")
class _Announce(Step):
    """Tell the rules of the market's cards after the first `older`."""

    older: int

    def run(self, game: Game[Table]) -> None:
        listeners, market = game.table.listeners, _market(game)[1].market
        if "peeks" in listeners:
            game.agenda.append(Peek())
        if "new_cards" in listeners and market[self.older :]:
            game.agenda.append(NewCards(market[self.older :], market[: self.older]))
        if "on_reveal" in listeners:
            game.push(*map(OnReveal, market[self.older :]))


@step("cards.peek")
class Peek(Step):
    """Show a monster the top `count` cards of the deck.

    By default the seat is the active one, and the count is the value of the `peeks` hook.
    """

    seat: int | None = None
    count: int = 0

    def run(self, game: Game[Table]) -> None:
        seat = game.table.active if self.seat is None else self.seat
        if not (wanted := self.count or game.table.value("peeks", seat, 0)):
            return
        plugin, state = _restocked(game)
        deck = state.deck
        if len(deck.top) < wanted and (rest := Deck((), deck.pool, deck.bottom)).next:
            card = game.rng.draw(rest.next, seat, "a look at the deck")
            deck = replace(rest.after_drawing(card), top=(*deck.top, card))
            game.agenda.append(self)
        peeked = [*state.peeked]
        if (count := min(wanted, len(deck.top))) > peeked[seat]:
            peeked[seat] = count
            game.events.append(Peeked(seat, count))
        plugin.update(game, replace(state, deck=deck, peeked=tuple(peeked)))
