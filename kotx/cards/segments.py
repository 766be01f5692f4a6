"""What an agent observes of the power cards and the tokens."""

from collections.abc import Sequence
from typing import Any

from kotx.cards.state import NAME, Holdings
from kotx.kaiju import IN_PLAY, Held, Segment, deck_of

_OTHER = "other"
Seats = Sequence[Holdings]


def of_cards(
    seats: range, ids: Sequence[str], tokens: Sequence[str], marks: Sequence[str]
) -> list[Segment]:
    """Return the segments. `marks` are the words on a card that are told apart."""

    def marked(all_seats: Seats) -> list[Any]:
        return [((s, m if m in marks else _OTHER), 1) for s, c in _held(all_seats) for m in c.marks]

    def pile(make: Any, name: str) -> list[Segment]:
        segment = make(f"cards.{name}", ids, lambda cards: cards)
        return Segment.within(lambda v: getattr(v.plugins[NAME], name), [segment])

    holdings = [
        Segment.by_seat("cards.peeks", seats, lambda v: [its.peeked for its in v]),
        Segment("cards.held", (seats, ids), lambda v: [((s, c.id), 1) for s, c in _held(v)]),
        Segment("cards.counters", (ids,), lambda v: [(c.id, c.counters) for _, c in _held(v)]),
        Segment.counts(
            "cards.copying", ids, lambda v: [c.copying for _, c in _held(v) if c.copying]
        ),
        Segment("cards.marks", (seats, (*marks, _OTHER)), marked),
        Segment.grid("cards.tokens", seats, tokens, lambda v: [its.tokens for its in v]),
        Segment("cards.marked", (ids,), lambda v: [(c.id, len(c.marks)) for _, c in _held(v)]),
    ]
    return [
        *pile(Segment.counts, "market"),
        *pile(Segment.counts, "discards"),
        Segment.number("cards.deck_size", lambda v: v.plugins[NAME].deck_size),
        *pile(Segment.order, "peeked"),
        *Segment.within(lambda v: v.plugins[NAME].seats, holdings),
        Segment("cards.lingering", (seats, ids), _lingering),
        Segment.one_hot("about.card", ids, lambda v: getattr(v.about, "card", None)),
        Segment.counts("about.cards", ids, lambda v: getattr(v.about, "cards", ())),
    ]


def _held(seats: Seats) -> list[tuple[int, Held]]:
    return [(seat, card) for seat, its in enumerate(seats) for card in its.cards]


def _lingering(view: Any) -> list[Any]:
    return [
        ((held.holder, held.id), 1)
        for held in view.plugins[IN_PLAY].held
        if held.zone == "effect" and deck_of(held.key) == NAME
    ]
