"""The part of the cards plugin that keeps what each monster has, and the rules that it brings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from kotx.cards.card import PLUGIN, PowerDeck
from kotx.cards.events import CardDiscarded, TokensChanged
from kotx.cards.rule import PowerRule
from kotx.cards.state import Held, Holdings, State, replaced
from kotx.core.chance import without
from kotx.core.errors import BadInput
from kotx.core.frozen import frozen_dict
from kotx.core.table import changed
from kotx.kaiju import City, Effects, OnElimination, Plugin, Rule, Table, Trim, hook, resumable

_MARKET = "market"
_TOKEN = "token"  # in place of a carrier, since a token may have the name of a card


class Holder(Plugin[State]):
    """A rule is named `cards/SEAT/CARRIER/CARD/N`: the Nth of that card, or of that token."""

    name = PLUGIN

    def __init__(self, city: City, deck: PowerDeck, behaviours: Mapping[str, type[PowerRule]]):
        self.city = city
        self.deck = deck
        self.behaviours = behaviours
        self.cards = frozen_dict({card.id: card for card in deck.cards})
        self.box = Counter({card.id: card.copies for card in deck.cards})
        self.tokens = {token.id: token for token in deck.tokens}
        self.market_rules = {
            card.id: rule
            for card in deck.cards
            if card.behaviour
            and (
                rule := behaviours[card.behaviour].in_market(f"{PLUGIN}/{_MARKET}/{card.id}", card)
            )
        }

    def in_force(self, state: State) -> Sequence[str]:
        names = []
        if self.market_rules:
            names += [self.market_rules[c].name for c in state.market if c in self.market_rules]
        for seat, holdings in enumerate(state.seats):
            if holdings.cards or holdings.tokens or holdings.lingering:
                names += self._names(seat, holdings)
        return names

    def same_rules(self, old: State, new: State) -> bool:
        on_show = old.market + new.market
        return old.seats is new.seats and self.market_rules.keys().isdisjoint(on_show)

    def _names(self, seat: int, holdings: Holdings) -> list[str]:
        names = []
        ids: list[str] = []
        for held in holdings.cards:
            names.append(_name(seat, held.id, held.id, ids.count(held.id)))
            ids.append(held.id)
            if held.copying and (
                self.cards[held.copying].stacks or not holdings.held(held.copying)
            ):
                names.append(_name(seat, held.id, held.copying))
        if holdings.tokens or holdings.lingering:
            names += [_name(seat, _TOKEN, token) for token in dict.fromkeys(holdings.tokens)]
            names += [_name(seat, c, c) for c in dict.fromkeys(holdings.lingering) if c not in ids]
        return names

    def rule(self, name: str) -> Rule:
        _, seat, carrier, *rest = name.split("/")
        if seat == _MARKET and carrier in self.market_rules:
            return self.market_rules[carrier]
        card = (self.tokens if carrier == _TOKEN else self.cards).get(rest[0]) if rest else None
        if card is None:
            raise BadInput(f"the power deck has no rule {name!r}")
        behaviour = self.behaviours[card.behaviour] if card.behaviour else PowerRule
        return behaviour(name, card, int(seat), self.city, carrier)

    def coming_into_play(self, seat: int, card: str, carrier: str | None = None) -> Effects:
        rule = self.rule(_name(seat, carrier or card, card))
        return rule.coming_into_play() if isinstance(rule, PowerRule) else ()

    # Changing what a monster has.

    def with_holdings(self, state: State, seat: int, **changes: Any) -> State:
        return changed(
            state, seats=replaced(state.seats, seat, changed(state.seats[seat], **changes))
        )

    def _with_held(self, state: State, seat: int, old: Held, *new: Held) -> State:
        cards = state.seats[seat].cards
        return self.with_holdings(state, seat, cards=replaced(cards, cards.index(old), *new))

    def taken_from(self, state: State, seat: int, card: str) -> tuple[State, Held]:
        """The state without one of a monster's cards. Of two alike, it keeps the copied one."""
        alike = [held for held in state.seats[seat].cards if held.id == card]
        held = min(alike, key=lambda held: held.copied)
        state = self._with_held(state, seat, held)
        return (self._uncopied(state) if held.copying else state), held

    def _uncopied(self, state: State) -> State:
        """CARD-4: the copy goes blank, and the mark comes off."""
        for seat, held in state.in_play():
            if held.copying or held.copied:
                blank = Held(held.id) if held.copying else changed(held, copied=False)
                state = self._with_held(state, seat, held, blank)
        return state

    def trims(self, table: Table) -> Effects:
        """After a card is lost, which may have raised somebody's maximum health."""
        return [Trim(monster.seat) for monster in table.monsters if "max_health" in table.listeners]

    @resumable
    def discard(self, table: Table, seat: int, card: str) -> Effects:
        state = self.state(table)
        if state.seats[seat].held(card):
            state, held = self.taken_from(state, seat, card)
            state = self.after_losing(table, state, seat, [held])
            yield self.store(changed(state, discards=(*state.discards, card)))
            yield CardDiscarded(seat, card, self.cards[card].name)
            yield from self.trims(table)

    @hook(order=-10)  # before any card could react to its own monster's end
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        state = self.state(table)
        lost = state.seats[event.seat].cards
        discards = (*state.discards, *(held.id for held in lost))
        state = changed(
            state, seats=replaced(state.seats, event.seat, Holdings()), discards=discards
        )
        yield self.store(self.after_losing(table, state, event.seat, lost))
        yield from self.trims(table)

    def after_losing(self, table: Table, state: State, seat: int, lost: Sequence[Held]) -> State:
        """R-10: the copy of a card that a blow took lasts until that blow is over."""
        struck = not table.monsters[seat].health
        blank = any(held.copying or (held.copied and not struck) for held in lost)
        return self._uncopied(state) if blank else state

    @resumable
    def end_copy(self, table: Table) -> Effects:
        state = self.state(table)
        if not any(held.copied for _, held in state.in_play()):
            yield self.store(self._uncopied(state))
            yield from self.trims(table)

    @resumable
    def copy(self, table: Table, seat: int, carrier: str, card: str) -> Effects:
        state = self._uncopied(self.state(table))
        yield self.store(self.copying(state, table, seat, carrier, card))
        yield from self.trims(table)
        yield from self.coming_into_play(seat, card, carrier)

    def copying(self, state: State, table: Table, seat: int, carrier: str, card: str) -> State:
        """The state once one card copies another: of two alike, the nearer one clockwise."""
        for owner in table.clockwise(seat):
            if original := state.seats[owner].held(card):
                state = self._with_held(state, owner, original, changed(original, copied=True))
                break
        if held := state.seats[seat].held(carrier):
            copy = Held(carrier, self.cards[card].counters, copying=card)
            state = self._with_held(state, seat, held, copy)
        return state

    @resumable
    def add_counters(self, table: Table, seat: int, card: str, amount: int) -> Effects:
        state = self.state(table)
        if held := state.seats[seat].held(card):
            counted = changed(held, counters=max(0, held.counters + amount))
            yield self.store(self._with_held(state, seat, held, counted))

    @resumable
    def mark(self, table: Table, seat: int, card: str, word: str) -> Effects:
        state = self.state(table)
        if held := state.seats[seat].held(card):
            marked = changed(held, marks=(*held.marks, word))
            yield self.store(self._with_held(state, seat, held, marked))

    @resumable
    def give_tokens(self, table: Table, seat: int, token: str, amount: int) -> Effects:
        state = self.state(table)
        tokens = state.seats[seat].tokens
        if table.monsters[seat].alive and (amount := max(amount, -tokens.count(token))):
            others = [other for other in tokens if other != token]
            tokens = tuple(sorted(others + [token] * (tokens.count(token) + amount)))
            yield self.store(self.with_holdings(state, seat, tokens=tokens))
            yield TokensChanged(seat, token, amount)

    @resumable
    def linger(self, table: Table, seat: int, card: str, lasting: bool) -> Effects:
        state = self.state(table)
        now = state.seats[seat].lingering
        if table.monsters[seat].alive and (lasting or card in now):
            lingering = (*now, card) if lasting else without(now, card)
            yield self.store(self.with_holdings(state, seat, lingering=lingering))


@cache
def _name(seat: int, carrier: str, card: str, copy: int = 0) -> str:
    return f"{PLUGIN}/{seat}/{carrier}/{card}/{copy}"
