"""The power cards' part of a position."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any

from attrs import evolve

from kotx.cards.holdings import Holder
from kotx.cards.state import Held, Holdings, State
from kotx.core.errors import refuse
from kotx.core.position import Keys
from kotx.core.reading import Id, between, known
from kotx.kaiju import Deck, Position, Table
from kotx.kaiju.abilities import Count

_Card = Annotated[str, known("card")]
_Cards = tuple[_Card, ...]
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
    box = Counter({card.id: card.copies for card in plugin.cards.values()})
    if "deck" not in given:
        state = evolve(state, deck=Deck(pool=tuple((box - Counter(state.cards)).elements())))
    extra = (f"the deck has only {box[card]} of {card}" for card in Counter(state.cards) - box)
    refuse([*extra, *_faults(plugin, table, position, state)], "position")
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


def _faults(plugin: Holder, table: Table, position: Position, state: State) -> Iterator[str]:
    if len(state.market) > plugin.deck.market:
        yield f"market: it has at most {plugin.deck.market} cards"
    in_play = [held.id for _, held in state.in_play()]
    for seat, keys in enumerate(position.seats):
        who, holdings = table.players[seat].id, state.seats[seat]
        if not table.monsters[seat].alive and holdings != Holdings():
            yield f"{who}: an eliminated monster has no cards or tokens"
        for card in keys.get("cards", ()):
            if plugin.cards[card].kind != "keep":
                yield f"{who}.cards: {card} is a Discard card, so nobody keeps it"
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
        for card in holdings.lingering:
            if not _behaviour_has(plugin, card, "lingers"):
                yield f"{who}.lingering: {card} has no effect that lasts"
        if holdings.peeked > len(state.deck.top):
            yield f"{who}.peeked: give those cards in `deck`"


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
