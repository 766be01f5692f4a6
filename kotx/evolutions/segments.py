"""What an agent observes of the evolutions."""

from collections.abc import Callable, Sequence
from typing import Any

from kotx.evolutions.piles import NAME
from kotx.kaiju import IN_PLAY, Held, Segment, deck_of


def of_piles(seats: range, ids: Sequence[str]) -> list[Segment]:
    """Return the segments for the observer's own piles, and for what all know of each seat's."""

    def own(field: str) -> Segment:
        return Segment.counts(f"{NAME}.{field}", ids, lambda v: getattr(v.plugins[NAME], field))

    def public(field: str) -> Callable[[Any], list[Any]]:
        return lambda v: [getattr(piles, field) for piles in v.plugins[NAME].seats]

    sizes, known = ("deck_size", "hand_size", "discards_size"), ("in_play", "shown", "spent")
    return [
        *[own(field) for field in ("hand", "drawn", "discards", "deck")],
        *[Segment.by_seat(f"{NAME}.{field}", seats, public(field)) for field in sizes],
        *[Segment.grid(f"{NAME}.{field}", seats, ids, public(field)) for field in known],
    ]


def of_cards_in_play(
    seats: range, ids: Sequence[str], faces: Sequence[str], cards: Sequence[str]
) -> list[Segment]:
    """Return the segments for what is on the played evolutions. `cards` are the power cards."""

    def each(name: str, axes: Any, read: Callable[[Any, Held], Any]) -> Segment:
        return Segment(f"{NAME}.{name}", axes, lambda v: [p for h in _held(v) for p in read(v, h)])

    def by_holder(name: str, amount: Callable[[Held], Any]) -> Segment:
        return each(name, (seats, ids), lambda v, h: [((h.holder, h.id), amount(h))])

    return [
        by_holder("borrowed", lambda h: h.holder != h.owner),
        by_holder("lingering", lambda h: h.zone == "effect"),
        by_holder("counters", lambda h: h.counters),
        each("copying", (seats, ids), lambda v, h: [((h.holder, h.copying), h.copying in ids)]),
        each("marked_seats", (ids, seats), _marked_seats),
        each("marked_faces", (ids, faces), lambda v, h: [((h.id, m), m in faces) for m in h.marks]),
        each("marked_cards", (cards,), lambda v, h: [(m, m in cards) for m in h.marks]),
    ]


def _held(view: Any) -> list[Held]:
    return [held for held in view.plugins[IN_PLAY].held if deck_of(held.key) == NAME]


def _marked_seats(view: Any, held: Held) -> list[Any]:
    return [((held.id, m.seat), m.id in held.marks) for m in view.monsters if held.marks]
