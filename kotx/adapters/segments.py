"""The segments of an observation: each game's own, and then those that its plugins bring."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from kotx.assembly.setups import RACE, content_of
from kotx.bots.spelling import fixed_orders, words_of_all_decks
from kotx.core.rules import Rules
from kotx.core.segments import Segment

Words = Mapping[str, Sequence[str]]
OTHER = "other"


def segments(rules: Rules[Any]) -> Iterator[Segment]:
    """Yield the segments of an observation for these rules, in order."""
    seats = range(len(rules.players))
    words = _words(rules)
    moments = (*rules.moments, OTHER)

    def known(moment: str) -> str:
        return moment if moment in moments else OTHER

    yield Segment.one_hot("seat", [*map(str, seats)], lambda v: str(v.seat))
    yield Segment.number("turn", lambda v: v.turn)
    yield Segment.one_hot("active", seats, lambda v: v.active)
    yield Segment.counts("winners", seats, lambda v: v.outcome.winners if v.outcome else ())
    yield Segment.one_hot("moment", moments, lambda v: v.moment and known(v.moment))
    for part in _GAMES[rules.setup.game]:
        yield from part(seats, words)
    for name in dict.fromkeys((*fixed_orders()["observed"], *rules.plugins)):
        if name in rules.plugins:
            yield from rules.plugins[name].segments(seats, words)


def _words(rules: Rules[Any]) -> Words:
    """Return the game's ids by kind, which are the same whichever monsters are seated."""
    words = rules.own_words()
    for kind, ids in words_of_all_decks(rules).items():
        words[kind] = [*dict.fromkeys((*ids, *words[kind]))]
    if rules.setup.game != RACE:
        words["monster"] = [*content_of(rules.setup, rules.outside).monsters]
    return words


def _monsters(seats: range, words: Words) -> Iterator[Segment]:
    def each(field: str) -> Segment:
        return Segment.by_seat(field, seats, partial(map, attrgetter(field)))

    fields = ("alive", "health", "max_health", "stars", "energy", "inside", "skips")
    axes = (seats, words["place"])
    place = Segment("place", axes, lambda monsters: [((m.seat, m.place), 1) for m in monsters])
    monster = Segment(
        "monster",
        (seats, words["monster"]),
        lambda monsters: [((m.seat, m.monster), 1) for m in monsters if m.monster],
    )
    yield from Segment.within(lambda v: v.monsters, [monster, *map(each, fields), place])
    yield Segment.counts("dice", words["face"], lambda v: v.dice)
    yield Segment.number("rolls_left", lambda v: v.rolls_left)
    about = [
        Segment.one_hot("about.seat", seats, lambda it: getattr(it, "seat", None)),
        Segment.one_hot("about.source", seats, lambda it: getattr(it, "source", None)),
        Segment.number("about.amount", lambda it: getattr(it, "amount", 0)),
        Segment.number("about.attack", lambda it: getattr(it, "attack", 0)),
    ]
    yield from Segment.within(lambda v: v.about, about)


def _new_york(seats: range, words: Words) -> Iterator[Segment]:
    boroughs, buildings = words["borough"], words["building"]

    def heights(stacks: Any) -> list[tuple[tuple[str, str], int]]:
        return [((b, s.top), s.height) for b in boroughs for s in stacks[b] if s.top in known]

    known, axes = {*buildings}, (boroughs, buildings)
    tops = Segment("tops", axes, lambda stacks: [(key, 1) for key, _ in heights(stacks)])
    units = Segment.grid("units", boroughs, words["unit"], lambda by: [by[b] for b in boroughs])
    yield from Segment.within(lambda v: v.stacks, [tops, Segment("heights", axes, heights)])
    yield from Segment.within(lambda v: v.units, [units])
    yield Segment.one_hot("superstar", seats, lambda v: v.superstar)
    yield Segment.one_hot("statue", seats, lambda v: v.statue)
    yield Segment.one_hot("second_track", seats, lambda v: v.second_track)
    yield Segment.counts("unresolved", words["face"], lambda v: v.unresolved)
    yield Segment.number("about.faces", lambda v: getattr(v.about, "faces", 0))


def _race(seats: range, words: Words) -> Iterator[Segment]:
    numbers = ("outer", "inner")
    yield Segment.grid("markers", seats, words["space"], lambda v: [[space] for space in v.markers])
    yield Segment.by_seat(
        "distance", seats, lambda v: [v.board.distance[space] for space in v.markers]
    )
    yield Segment.by_seat("skips", seats, lambda v: v.skips)
    yield Segment.one_hot("kong", words["footprint"], lambda v: v.kong)
    yield Segment("spin", (numbers,), lambda v: zip(numbers, v.spin, strict=False))
    yield Segment.number("unseen_cards", lambda v: v.unseen_cards)
    yield Segment.counts("returned_cards", words["Danger card"], lambda v: v.returned_cards)
    yield Segment.order("returned_order", words["Danger card"], lambda v: v.returned_cards)


_GAMES = {"tokyo": [_monsters], "new-york": [_monsters, _new_york], RACE: [_race]}
