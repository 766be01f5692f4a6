"""Whether a race on a board can always be finished.

Kong must be able to arrive, and one marker to capture him from wherever it can come to rest.
An attack may be declined, so no way out that needs one is counted.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from kotx.race.board import Board
from kotx.race.plan import BUILDING, HOSPITAL, RED_CROSS, START, TUNNEL, Card

N = TypeVar("N", bound=Hashable)
_MOST_STATES = 100_000  # searched, over all orders of the deck


def deadlocks(board: Board) -> Iterator[str]:
    yield from _kong_never_arrives(board)
    yield from _nobody_captures_him(board)


def _kong_never_arrives(board: Board) -> Iterator[str]:
    inners = sorted({inner for _, inner in board.sectors.values()})
    if inners == [0]:
        yield "spinner: every sector's inner number is 0, so Kong never leaves the tunnel"
    elif lost := _lost([TUNNEL], lambda at: [board.kong_after(at, n) for n in inners], BUILDING):
        yield f"kong: from {lost[-1]} no spins bring him to the Building; see its arrows and joins"


class _State(NamedTuple):
    space: str
    drawing: bool = False
    next_card: int = 0


_WON = _State(BUILDING)


def _nobody_captures_him(board: Board) -> Iterator[str]:
    """A board that can be won whatever the cards say is sound. Else try the deck's orders."""
    if not (at_worst := _stuck(board, None)):
        return
    orders = _MOST_STATES // (len(board.kinds) * max(len(board.deck), 1))
    effects = [
        Card("any", move=c.move, go_to=c.go_to) for c in map(board.cards.__getitem__, board.deck)
    ]
    tried = [*islice(_orders(effects[:1], Counter(effects[1:])), orders + 1)]
    for order in tried:
        if stuck := _stuck(board, order):
            yield _explain(board, stuck)
            return
    if len(tried) > orders:
        face = next(state.space for state in at_worst if state.drawing)
        cause = "every way to the Building needs a lucky card, so some order of the deck may bar it"
        yield f"{face}: {cause}; let a spin pass this Face"


def _orders(first: list[Card], left: Counter[Card]) -> Iterator[list[Card]]:
    if not left:
        yield first
    for card in left:
        yield from _orders([*first, card], left - Counter([card]))


def _stuck(board: Board, order: Sequence[Card] | None) -> list[_State]:
    """The states with no way to win, given the deck's order, or with None the worst of cards."""
    outers = sorted({outer for outer, _ in board.sectors.values()})

    def rest(space: str, next_card: int) -> _State:
        hurt = space == HOSPITAL or board.kinds[space] == "footprint"
        return _State(RED_CROSS if hurt else space, False, next_card)

    def moves(state: _State) -> Iterator[_State]:
        space, drawing, top = state
        if drawing and order is None:
            yield from (rest(board.after_card(space, card), 0) for card in board.cards.values())
        elif drawing and order:
            yield rest(board.after_card(space, order[top]), (top + 1) % len(order))
        else:
            for end in (end for n in outers for end in board.destinations(space, n, True)):
                if end == BUILDING:
                    yield _WON
                else:
                    yield _State(end, True, top) if board.kinds[end] == "face" else rest(end, top)

    tops = range(len(order or "1"))
    starts = [_State(space, False, top) for space in (START, RED_CROSS) for top in tops]
    return _lost(starts, moves, _WON, lambda state: state.drawing)


def _explain(board: Board, stuck: list[_State]) -> str:
    nearest = min(stuck, key=lambda state: (board.distance[state.space], not state.drawing))
    space = nearest.space
    if nearest.drawing:
        cause = "this Face cannot be passed, and its cards can send a marker back for ever"
    elif board.distance[space] <= board.reach:
        outers = sorted({outer for outer, _ in board.sectors.values()})
        cause = f"no spins of the outer numbers {outers} lead from here to an exact finish"
    else:
        cause = "no spins lead from here past the footprints ahead, or to an exact finish"
    return f"{space}: {cause}"


def _lost(
    starts: Iterable[N],
    moves: Callable[[N], Iterable[N]],
    goal: N,
    needs_all: Callable[[N], bool] = lambda _: False,
) -> list[N]:
    """The reachable states that do not lead to the goal by one move, or by all where needed."""
    found = [*starts]
    seen = {goal, *found}
    sources: dict[N, list[N]] = defaultdict(list)
    missing: dict[N, int] = {}
    for state in found:
        ends = [*dict.fromkeys(moves(state))]
        missing[state] = len(ends) if needs_all(state) else 1
        for end in ends:
            sources[end].append(state)
            if end not in seen:
                seen.add(end)
                found.append(end)
    won = [goal]
    for state in won:
        for source in sources[state]:
            missing[source] -= 1
            if not missing[source]:
                won.append(source)
    return [state for state in found if missing[state] > 0]
