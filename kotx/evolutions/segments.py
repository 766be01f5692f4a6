"""What an agent observes of the evolutions."""

from collections.abc import Callable, Sequence
from typing import Any

from kotx.evolutions.piles import NAME
from kotx.kaiju import IN_PLAY, Held, Segment, deck_of


def of_piles(seats: range, ids: Sequence[str]) -> list[Segment]:
    """Return the segments for the observer's own piles, and for what all know of each seat's."""

    def own(field: str) -> Segment:
        return Segment.counts(f"{NAME}.{field}", ids, lambda v: getattr(v, field))

    def public(field: str) -> Callable[[Any], list[Any]]:
        return lambda v: [getattr(piles, field) for piles in v.seats]

    sizes, known = ("deck_size", "hand_size", "discards_size"), ("in_play", "shown", "spent")
    segments = [
        Segment.by_seat(f"{NAME}.has_deck", seats, lambda v: map(bool, v.cards)),
        *[own(field) for field in ("hand", "drawn", "discards", "deck")],
        *[Segment.by_seat(f"{NAME}.{field}", seats, public(field)) for field in sizes],
        *[Segment.grid(f"{NAME}.{field}", seats, ids, public(field)) for field in known],
    ]
    return Segment.within(lambda v: v.plugins[NAME], segments)


def of_cards_in_play(
    seats: range, ids: Sequence[str], faces: Sequence[str], cards: Sequence[str]
) -> list[Segment]:
    """Return the segments for what is on the played evolutions. `cards` are the power cards."""

    def each(name: str, axes: Any, read: Callable[[Held], Any]) -> Segment:
        return Segment(
            f"{NAME}.{name}", axes, lambda held: [p for h in _ours(held) for p in read(h)]
        )

    def by_holder(name: str, amount: Callable[[Held], Any]) -> Segment:
        return each(name, (seats, ids), lambda h: [((h.holder, h.id), amount(h))])

    by_seat = [
        by_holder("borrowed", lambda h: h.holder != h.owner),
        by_holder("lingering", lambda h: h.zone == "effect"),
        by_holder("counters", lambda h: h.counters),
        each("copying", (seats, ids), lambda h: [((h.holder, h.copying), h.copying in ids)]),
    ]
    marks = [
        each("marked_faces", (ids, faces), lambda h: [((h.id, m), m in faces) for m in h.marks]),
        each("marked_cards", (cards,), lambda h: [(m, m in cards) for m in h.marks]),
    ]
    return [
        *Segment.within(_in_play, by_seat),
        Segment(f"{NAME}.marked_seats", (ids, seats), _marked_seats),
        *Segment.within(_in_play, marks),
    ]


def _in_play(view: Any) -> Any:
    return view.plugins[IN_PLAY].held


def _ours(in_play: Sequence[Held]) -> list[Held]:
    return [held for held in in_play if deck_of(held.key) == NAME]


def _marked_seats(view: Any) -> list[Any]:
    return [
        ((held.id, monster.seat), monster.id in held.marks)
        for held in _in_play(view)
        if held.marks and deck_of(held.key) == NAME
        for monster in view.monsters
    ]
