"""What an agent observes of the power cards and the tokens."""

from collections.abc import Sequence
from typing import Any

from kotx.cards.state import NAME
from kotx.kaiju import IN_PLAY, Held, Segment, deck_of

_OTHER = "other"


def of_cards(
    seats: range, ids: Sequence[str], tokens: Sequence[str], marks: Sequence[str]
) -> list[Segment]:
    """Return the segments. `marks` are the words on a card that are told apart."""

    def marked(view: Any) -> list[Any]:
        return [
            ((s, m if m in marks else _OTHER), 1) for s, card in _held(view) for m in card.marks
        ]

    return [
        Segment.counts("cards.market", ids, lambda v: v.plugins[NAME].market),
        Segment.counts("cards.discards", ids, lambda v: v.plugins[NAME].discards),
        Segment.number("cards.deck_size", lambda v: v.plugins[NAME].deck_size),
        Segment.order("cards.peeked", ids, lambda v: v.plugins[NAME].peeked),
        Segment.by_seat("cards.peeks", seats, lambda v: [s.peeked for s in v.plugins[NAME].seats]),
        Segment("cards.held", (seats, ids), lambda v: [((s, c.id), 1) for s, c in _held(v)]),
        Segment("cards.counters", (ids,), lambda v: [(c.id, c.counters) for _, c in _held(v)]),
        Segment.counts(
            "cards.copying", ids, lambda v: [c.copying for _, c in _held(v) if c.copying]
        ),
        Segment("cards.marks", (seats, (*marks, _OTHER)), marked),
        Segment.grid(
            "cards.tokens", seats, tokens, lambda v: [s.tokens for s in v.plugins[NAME].seats]
        ),
        Segment("cards.marked", (ids,), lambda v: [(c.id, len(c.marks)) for _, c in _held(v)]),
        Segment("cards.lingering", (seats, ids), _lingering),
        Segment.one_hot("about.card", ids, lambda v: getattr(v.about, "card", None)),
        Segment.counts("about.cards", ids, lambda v: getattr(v.about, "cards", ())),
    ]


def _held(view: Any) -> list[tuple[int, Held]]:
    return [(seat, card) for seat, its in enumerate(view.plugins[NAME].seats) for card in its.cards]


def _lingering(view: Any) -> list[Any]:
    effects = [held for held in view.plugins[IN_PLAY].held if held.zone == "effect"]
    return [((held.holder, held.id), 1) for held in effects if deck_of(held.key) == NAME]
