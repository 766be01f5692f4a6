"""Short scenarios for an engine's own cards: none at first, then each alone, then each pair."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from kotx.assembly.setups import RACE
from kotx.conformance.boxes import Box, Piece
from kotx.conformance.case import Case
from kotx.conformance.dealing import Dealer, Holding
from kotx.conformance.improvising import improvise
from kotx.conformance.random_games import whole_game
from kotx.conformance.referee import Fitted
from kotx.conformance.simplifying import without_cards

_BARE = 600
"""The scenarios with no card in play, for each game."""
_RACES = 40
_TABLES = 32
"""Each card is tried at the same so many tables, in two seats, to learn where it matters."""
_ALONE = 2 * _TABLES + 16
_PAIRS, _FEWEST_FOR_A_PAIR, _MOST_FOR_A_PAIR = 9000, 2, 30
"""The scenarios for all the pairs of cards, and the limits for each pair."""
_CROWDS, _CROWD = 20, 5
"""For each card, the scenarios with a crowd of random cards, and the size of a crowd."""
_TRIES = 5
_TURNS_OF_A_RACE = 30


class _Batch(NamedTuple):
    box: Box
    pieces: tuple[Piece, ...] | None
    """The cards to deal, or None for a new crowd each time."""
    size: int


class Scenarios:
    """The scenarios for one engine. The same seed and handshake give the same ones."""

    def __init__(self, boxes: Sequence[Box], seed: int, count: int | None = None) -> None:
        self._seed = seed
        self._batches = [*_scaled([*_usual_batches(boxes)], count)]
        self._matters: dict[Piece, set[tuple[int, int]]] = {}
        """For each card, the tables and seats at which it changed kotx's game."""

    def __len__(self) -> int:
        return sum(batch.size for batch in self._batches)

    def deal(self, avoids: Callable[[Collection[str]], bool]) -> Iterator[Fitted | None]:
        """Yield each scenario, or None for one with cards to avoid or that could not be dealt."""
        for box, pieces, size in self._batches:
            ids = [piece.card.id for piece in pieces or ()]
            for number in range(size):
                rng = Random(
                    f"{self._seed} {box.game} {ids if pieces is not None else ''} {number}"
                )
                dealt = _crowd(box, rng) if pieces is None else pieces
                if avoids([piece.card.id for piece in dealt]):
                    yield None
                else:
                    tries = (self._one(box, dealt, number, rng, avoids) for _ in range(_TRIES))
                    yield next(filter(None, tries), None)

    def _one(
        self,
        box: Box,
        pieces: Sequence[Piece],
        number: int,
        rng: Random,
        avoids: Callable[[Collection[str]], bool],
    ) -> Fitted | None:
        if box.game == RACE:
            return whole_game(box, rng, _TURNS_OF_A_RACE)
        learning = len(pieces) == 1 and number < 2 * _TABLES
        table, seats = (number // 2, [number % 2]) if learning else self._seating(pieces, rng)
        holdings = [
            Holding(piece, seat, in_play=learning or rng.random() < 0.75)
            for piece, seat in zip(pieces, seats, strict=True)
        ]
        sketch = Dealer(box).sketch(
            _table_rng(self._seed, table) if table is not None else rng, holdings, rng, avoids
        )
        ids = [piece.card.id for piece in pieces]
        played = improvise(sketch, box.engine, rng, ids)
        if played and learning and _story(played) != _story(_without(played.case, ids, box)):
            self._matters.setdefault(pieces[0], set()).add((number // 2, number % 2))
        return played

    def _seating(self, pieces: Sequence[Piece], rng: Random) -> tuple[int | None, list[int]]:
        """Return a table, or None for a new one, and the seats. Favour those where cards matter."""
        seats = [rng.randrange(2) for _ in pieces]
        if len(pieces) != 2 or (luck := rng.random()) < 0.2:
            return None, seats
        first, second = (sorted(self._matters.get(piece, ())) for piece in pieces)
        both = [(table, [a, b]) for table, a in first for other, b in second if table == other]
        either = [
            [(table, [seat, seats[1]]) for table, seat in first],
            [(table, [seats[0], seat]) for table, seat in second],
        ]
        found = (both if luck < 0.6 else []) or rng.choice(either)
        return rng.choice(found) if found else (None, seats)


def _table_rng(seed: int, table: int) -> Random:
    return Random(seed * _TABLES + table)


def _without(case: Case, cards: Collection[str], box: Box) -> Fitted | None:
    return improvise(without_cards(case, cards), box.engine)


def _story(played: Fitted | None) -> object:
    """Return what happened, apart from cards that left play."""
    events = (event for turn in (played.turns if played else ()) for event in turn.events)
    return [event for event in events if event.tag != "event.card-discarded" and not event.minor]


def _crowd(box: Box, rng: Random) -> Sequence[Piece]:
    """Return a few cards, with the evolutions among them from one deck."""
    monster = rng.choice(box.pieces).monster
    able = [piece for piece in box.pieces if piece.monster in (None, monster)]
    return rng.sample(able, min(_CROWD, len(able)))


def _usual_batches(boxes: Sequence[Box]) -> Iterator[_Batch]:
    pairs = [(box, pair) for box in boxes for pair in combinations(box.pieces, 2)]
    pairs.sort(key=lambda each: (each[0].game, *(p.monster or "" for p in each[1])))  # few set-ups
    each = max(_FEWEST_FOR_A_PAIR, min(_PAIRS // (len(pairs) or 1), _MOST_FOR_A_PAIR))
    yield from (_Batch(box, (), _RACES if box.game == RACE else _BARE) for box in boxes)
    yield from (_Batch(box, (piece,), _ALONE) for box in boxes for piece in box.pieces)
    yield from (_Batch(box, pair, each) for box, pair in pairs)
    yield from (_Batch(box, None, _CROWDS * len(box.pieces)) for box in boxes if box.pieces[2:])


def _scaled(batches: Sequence[_Batch], count: int | None) -> Iterator[_Batch]:
    """Share `count` scenarios among the batches, in proportion to their sizes."""
    usual, so_far, given = sum(batch.size for batch in batches), 0, 0
    for batch in batches:
        so_far += batch.size
        size = so_far * (usual if count is None else count) // usual - given
        given += size
        yield batch._replace(size=size)
