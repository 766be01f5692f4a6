"""The segments of an observation: named counts, each read only from a seat's view."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from kotx.assembly.setups import RACE
from kotx.cards import CardsView
from kotx.core.rules import Rules
from kotx.kaiju import IN_PLAY, Held
from kotx.kaiju.runtime.held import deck_of

Axis = Sequence[str] | range
"""The words that label an axis, or with a range the seats."""
Words = Mapping[str, Sequence[str]]
Read = Callable[[Any], Any]
OTHER = "other"


class Segment(NamedTuple):
    """A named part of an observation. `read` maps a view to (label, amount) pairs."""

    name: str
    axes: tuple[Axis, ...]
    read: Callable[[Any], Iterable[tuple[Any, float]]]


def number(name: str, get: Read) -> Segment:
    """Return a segment that holds one number."""
    return Segment(name, (("",),), lambda view: [("", get(view))])


def by_seat(name: str, seats: range, get: Read) -> Segment:
    """Return a segment that holds a number for each seat."""
    return Segment(name, (seats,), lambda view: enumerate(get(view)))


def one_hot(name: str, axis: Axis, get: Read) -> Segment:
    """Return a one-hot segment, which is all zeros for None."""
    return Segment(name, (axis,), lambda view: () if (it := get(view)) is None else [(it, 1)])


def counts(name: str, axis: Axis, get: Read) -> Segment:
    """Return a segment that counts how often each label occurs."""
    return Segment(name, (axis,), lambda view: [(item, 1) for item in get(view)])


def order(name: str, axis: Axis, get: Read) -> Segment:
    """Return a segment with each card's first position in a pile, counted from 1."""
    return Segment(
        name, (axis,), lambda view: [(c, get(view).index(c) + 1) for c in dict.fromkeys(get(view))]
    )


def grid(name: str, rows: Axis, columns: Axis, get: Read) -> Segment:
    """Return a segment of counts by row and column. `get` gives each row's items."""

    def read(view: Any) -> list[tuple[Any, float]]:
        filled = zip(rows, get(view), strict=True)
        return [((row, item), 1) for row, items in filled for item in items]

    return Segment(name, (rows, columns), read)


def segments(rules: Rules[Any]) -> Iterator[Segment]:
    """Yield the segments of an observation for these rules, in order."""
    seats = range(len(rules.players))
    words = rules.own_words()
    moments = (*rules.moments, OTHER)
    yield one_hot("seat", [*map(str, seats)], lambda v: str(v.seat))
    yield number("turn", lambda v: v.turn)
    yield one_hot("active", seats, lambda v: v.active)
    yield counts("winners", seats, lambda v: v.outcome.winners if v.outcome else ())
    yield one_hot("moment", moments, lambda v: v.moment and _or_other(moments, v.moment))
    for part in _GAMES[rules.setup.game]:
        yield from part(seats, words)
    for plugin, part in _PLUGINS.items():
        if plugin in rules.plugins:
            yield from part(seats, words)


def _or_other(known: Sequence[str], word: str) -> str:
    return word if word in known else OTHER


def _monsters(seats: range, words: Words) -> Iterator[Segment]:
    def each(field: str) -> Segment:
        return by_seat(field, seats, lambda v: [getattr(m, field) for m in v.monsters])

    yield from map(each, ("alive", "health", "max_health", "stars", "energy", "inside", "skips"))
    yield grid("place", seats, words["place"], lambda v: [[m.place] for m in v.monsters])
    yield counts("dice", words["face"], lambda v: v.dice)
    yield number("rolls_left", lambda v: v.rolls_left)
    yield one_hot("about.seat", seats, lambda v: getattr(v.about, "seat", None))
    yield one_hot("about.source", seats, lambda v: getattr(v.about, "source", None))
    yield number("about.amount", lambda v: getattr(v.about, "amount", 0))
    yield number("about.attack", lambda v: getattr(v.about, "attack", 0))


def _new_york(seats: range, words: Words) -> Iterator[Segment]:
    boroughs, buildings = words["borough"], words["building"]

    def stacks(view: Any) -> list[tuple[tuple[str, str], int]]:
        return [((b, s.top), s.height) for b in boroughs for s in view.stacks[b] if s.top in tops]

    tops = {*buildings}
    yield Segment("tops", (boroughs, buildings), lambda v: [(key, 1) for key, _ in stacks(v)])
    yield Segment("heights", (boroughs, buildings), stacks)
    yield grid("units", boroughs, words["unit"], lambda v: [v.units[b] for b in boroughs])
    yield one_hot("superstar", seats, lambda v: v.superstar)
    yield one_hot("statue", seats, lambda v: v.statue)
    yield one_hot("second_track", seats, lambda v: v.second_track)
    yield counts("unresolved", words["face"], lambda v: v.unresolved)
    yield number("about.faces", lambda v: getattr(v.about, "faces", 0))


def _race(seats: range, words: Words) -> Iterator[Segment]:
    numbers = ("outer", "inner")
    yield grid("markers", seats, words["space"], lambda v: [[space] for space in v.markers])
    yield by_seat("distance", seats, lambda v: [v.board.distance[space] for space in v.markers])
    yield by_seat("skips", seats, lambda v: v.skips)
    yield one_hot("kong", words["footprint"], lambda v: v.kong)
    yield Segment("spin", (numbers,), lambda v: zip(numbers, v.spin, strict=False))
    yield number("unseen_cards", lambda v: v.unseen_cards)
    yield counts("returned_cards", words["Danger card"], lambda v: v.returned_cards)
    yield order("returned_order", words["Danger card"], lambda v: v.returned_cards)


def _tower(seats: range, words: Words) -> Iterator[Segment]:
    def holders(view: Any) -> list[list[int]]:
        return [[] if seat is None else [seat] for seat in view.plugins["tower"].holders.values()]

    yield grid("tower.holders", words["level"], seats, holders)


def _beauty(seats: range, words: Words) -> Iterator[Segment]:
    yield one_hot("beauty.holder", seats, lambda v: v.plugins["beauty"].holder)
    yield one_hot(
        "beauty.side", ("king-kong", "other-monsters"), lambda v: v.plugins["beauty"].side
    )
    yield number("beauty.removed", lambda v: v.plugins["beauty"].removed)


def _evolutions(seats: range, words: Words) -> Iterator[Segment]:
    def own(field: str) -> Read:
        return lambda v: getattr(v.plugins["evolutions"], field)

    def public(field: str) -> Read:
        return lambda v: [getattr(piles, field) for piles in v.plugins["evolutions"].seats]

    for field in ("hand", "drawn", "discards", "deck"):
        yield counts(f"evolutions.{field}", words["evolution"], own(field))
    for field in ("deck_size", "hand_size", "discards_size"):
        yield by_seat(f"evolutions.{field}", seats, public(field))
    for field in ("in_play", "shown", "spent"):
        yield grid(f"evolutions.{field}", seats, words["evolution"], public(field))
    yield from _played_evolutions(seats, words)


def _played_evolutions(seats: range, words: Words) -> Iterator[Segment]:
    ids = words["evolution"]

    def each(name: str, axes: tuple[Axis, ...], read: Callable[[Any, Held], Any]) -> Segment:
        return Segment(
            f"evolutions.{name}",
            axes,
            lambda v: [pair for held in _held(v, "evolutions") for pair in read(v, held)],
        )

    def by_holder(name: str, amount: Callable[[Held], int]) -> Segment:
        return each(name, (seats, ids), lambda v, h: [((h.holder, h.id), amount(h))])

    def marked_seats(view: Any, held: Held) -> list[tuple[tuple[str, int], int]]:
        return [((held.id, m.seat), m.id in held.marks) for m in view.monsters if held.marks]

    faces, cards = words["face"], words.get("card", ())
    yield by_holder("borrowed", lambda h: h.holder != h.owner)
    yield by_holder("lingering", lambda h: h.zone == "effect")
    yield by_holder("counters", lambda h: h.counters)
    yield each("copying", (seats, ids), lambda v, h: [((h.holder, h.copying), h.copying in ids)])
    yield each("marked_seats", (ids, seats), marked_seats)
    yield each(
        "marked_faces", (ids, faces), lambda v, h: [((h.id, m), m in faces) for m in h.marks]
    )
    yield each("marked_cards", (cards,), lambda v, h: [(m, m in cards) for m in h.marks])


def _held(view: Any, deck: str) -> list[Held]:
    """Return the cards and lasting effects in play that come from one kind of deck."""
    return [held for held in view.plugins[IN_PLAY].held if deck_of(held.key) == deck]


def _cards(seats: range, words: Words) -> Iterator[Segment]:
    ids = words["card"]
    marks = (*words.get("borough", ()), *words["face"], OTHER)

    def cards(view: Any) -> CardsView:
        shown: CardsView = view.plugins["cards"]
        return shown

    def held(view: Any) -> list[tuple[int, Held]]:
        return [(seat, card) for seat, its in enumerate(cards(view).seats) for card in its.cards]

    def marked(view: Any) -> list[tuple[tuple[int, str], int]]:
        return [((seat, _or_other(marks, m)), 1) for seat, card in held(view) for m in card.marks]

    yield counts("cards.market", ids, lambda v: cards(v).market)
    yield counts("cards.discards", ids, lambda v: cards(v).discards)
    yield number("cards.deck_size", lambda v: cards(v).deck_size)
    yield order("cards.peeked", ids, lambda v: cards(v).peeked)
    yield by_seat("cards.peeks", seats, lambda v: [its.peeked for its in cards(v).seats])
    yield Segment("cards.held", (seats, ids), lambda v: [((s, c.id), 1) for s, c in held(v)])
    yield Segment("cards.counters", (ids,), lambda v: [(c.id, c.counters) for _, c in held(v)])
    yield counts("cards.copying", ids, lambda v: [c.copying for _, c in held(v) if c.copying])
    yield Segment("cards.marks", (seats, marks), marked)
    yield grid("cards.tokens", seats, words["token"], lambda v: [s.tokens for s in cards(v).seats])
    yield Segment("cards.marked", (ids,), lambda v: [(c.id, len(c.marks)) for _, c in held(v)])
    yield Segment(
        "cards.lingering",
        (seats, ids),
        lambda v: [((h.holder, h.id), h.zone == "effect") for h in _held(v, "cards")],
    )
    yield one_hot("about.card", ids, lambda v: getattr(v.about, "card", None))
    yield counts("about.cards", ids, lambda v: getattr(v.about, "cards", ()))


_GAMES = {"tokyo": [_monsters], "new-york": [_monsters, _new_york], RACE: [_race]}
_PLUGINS = {"tower": _tower, "beauty": _beauty, "evolutions": _evolutions, "cards": _cards}
