"""The power cards' part of a position."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any

from attrs import evolve

from kotx.cards.holdings import Holder
from kotx.cards.state import Held, Holdings, State
from kotx.core.errors import describe_unknown, raise_if_errors
from kotx.formats.positions import Keys
from kotx.formats.reading import Id, between, known
from kotx.kaiju import Deck, Position, Table
from kotx.kaiju.abilities import Count

_Card = Annotated[str, known("card")]
_Cards = tuple[_Card, ...]
_NOTHING = Holdings()
SEAT_KEYS = {
    "cards": _Cards,
    "tokens": dict[Annotated[str, known("token")], Count],
    "counters": dict[_Card, Count],
    "marks": dict[_Card, tuple[Id, ...]],
    "copying": dict[_Card, _Card],
    "lingering": _Cards,
    "peeked": Annotated[int, between(0, 9)],
}
TABLE_KEYS = {"market": _Cards, "deck": _Cards, "deck_shuffled": bool, "discards": _Cards}


def read(plugin: Holder, table: Table, position: Position) -> State:
    """A deck that is not given is all the other cards, shuffled. Cards peeked at stay on top."""
    given = position.table
    seats = tuple(_holdings(plugin, keys) for keys in position.seats)
    cards = given.get("deck", ())
    known = max(s.peeked for s in seats) if given.get("deck_shuffled") else len(cards)
    deck = Deck(cards[:known], cards[known:])
    state = State(seats, deck, given.get("market", ()), given.get("discards", ()))
    if "deck" not in given:
        rest = plugin.box - Counter(state.cards)
        state = evolve(state, deck=Deck(pool=tuple(rest.elements())))
    raise_if_errors(
        [*faults(plugin, table, state), *_key_faults(plugin, table, position, state)], "position"
    )
    for seat, keys in enumerate(position.seats):
        for carrier, card in keys.get("copying", {}).items():
            state = plugin.copying(state, table, seat, carrier, card)
            cards = (_as_given(held, keys) for held in state.seats[seat].cards)
            state = plugin.with_holdings(state, seat, cards=tuple(cards))
    return state


def _holdings(plugin: Holder, keys: Keys) -> Holdings:
    cards = (_as_given(Held(c, plugin.cards[c].counters), keys) for c in keys.get("cards", ()))
    tokens: list[str] = sorted(Counter(keys.get("tokens", {})).elements())
    return Holdings(tuple(cards), tuple(tokens), keys.get("lingering", ()), keys.get("peeked", 0))


def _as_given(held: Held, keys: Keys) -> Held:
    counters = keys.get("counters", {}).get(held.id, held.counters)
    return evolve(held, counters=counters, marks=keys.get("marks", {}).get(held.id, ()))


def faults(plugin: Holder, table: Table, state: State) -> Iterator[str]:
    if len(state.seats) != len(table.players) or state.deck.bottom:
        yield f"cards: the piles do not fit a game of {len(table.players)} seats"
        return
    if len(state.market) > plugin.deck.market:
        yield f"market: it has at most {plugin.deck.market} cards"
    for card, copies in Counter(state.cards).items():
        if card not in plugin.box:
            yield f"cards: {describe_unknown('card', card, plugin.cards)}"
        elif copies > plugin.box[card]:
            yield f"the deck has only {plugin.box[card]} of {card}"
    for seat, holdings in enumerate(state.seats):
        if holdings != _NOTHING:
            who = table.players[seat].id
            if not table.may_hold(seat):
                yield f"{who}: an eliminated monster has no cards or tokens"
            if not 0 <= holdings.peeked <= len(state.deck.top):
                yield f"{who}.peeked: give those cards in `deck`"
            yield from (f"{who}.{fault}" for fault in _holding_faults(plugin, holdings))


def _holding_faults(plugin: Holder, holdings: Holdings) -> Iterator[str]:
    for held in holdings.cards:
        if plugin.cards[held.id].kind != "keep":
            yield f"cards: {held.id} is a Discard card, so nobody keeps it"
        if held.counters < 0:
            yield f"counters: {held.id} cannot have {held.counters}"
        if held.copying and not _behaviour_has(plugin, held.id, "copies"):
            yield f"copying: {held.id} cannot act as another card"
    for card in holdings.lingering:
        if not _behaviour_has(plugin, card, "lingers"):
            yield f"lingering: {card} has no effect that lasts"


def _key_faults(plugin: Holder, table: Table, position: Position, state: State) -> Iterator[str]:
    in_play = [held.id for _, held in state.in_play()]
    for seat, keys in enumerate(position.seats):
        who, holdings = table.players[seat].id, state.seats[seat]
        for key in ("counters", "marks", "copying"):
            yield from (
                f"{who}.{key}: it has no {c}" for c in keys.get(key, ()) if not holdings.held(c)
            )
        for carrier, card in keys.get("copying", {}).items():
            if (
                not _behaviour_has(plugin, carrier, "copies")
                or card == carrier
                or card not in in_play
            ):
                yield f"{who}.copying: {carrier} cannot act as {card}, or nobody has that card"


def _behaviour_has(plugin: Holder, card: str, trait: str) -> bool:
    return bool(getattr(plugin.behaviours.get(plugin.cards[card].behaviour or ""), trait, False))


def describe_seat(holdings: Holdings) -> dict[str, Any]:
    cards = holdings.cards
    return {
        "cards": [held.id for held in cards],
        "tokens": dict(Counter(holdings.tokens)),
        "counters": {held.id: held.counters for held in cards if held.counters},
        "marks": {held.id: [*held.marks] for held in cards if held.marks},
        "copying": {held.id: held.copying for held in cards if held.copying},
        "lingering": [*holdings.lingering],
        "peeked": holdings.peeked,
    }


def describe_table(state: State) -> dict[str, Any]:
    return {
        "market": [*state.market],
        "deck": [*state.deck.cards],
        "deck_shuffled": bool(state.deck.pool),
        "discards": [*state.discards, *state.bought],
    }
