"""Whether a race on a board can always be finished.

Kong must be able to arrive, and one marker to capture him from wherever it can come to rest.
An attack may be declined, so no way out that needs one is counted.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from kotx.race.board import Board
from kotx.race.plan import BUILDING, HOSPITAL, RED_CROSS, START, TUNNEL, Card

N = TypeVar("N", bound=Hashable)
_MAX_MOVES = 300_000  # searched, over all orders of the deck


@lru_cache(maxsize=64)  # a simulation starts every game from one position
def deadlocks(board: Board, markers: tuple[str, ...] = (), kong: str = TUNNEL) -> tuple[str, ...]:
    """Return the reasons why a race could get stuck, from the start or from the given position."""
    resting = (RED_CROSS if space == HOSPITAL else space for space in markers)
    return (*_kong_deadlocks(board, kong), *_capture_deadlocks(board, (START, RED_CROSS, *resting)))


def _kong_deadlocks(board: Board, kong: str) -> Iterator[str]:
    inners = sorted({inner for _, inner in board.sectors.values()})
    trail = _explore([kong], lambda at: [board.kong_after(at, n) for n in inners])
    if inners == [0]:
        yield "spinner: every sector's inner number is 0, so Kong never leaves the tunnel"
    elif lost := _dead_ends(trail, BUILDING):
        yield f"kong: from {lost[-1]} no spins bring him to the Building; see its arrows and joins"


class _State(NamedTuple):
    space: str
    drawing: bool = False
    next_card: int = 0


_Moves = Mapping[_State, Sequence[_State]]
_WON = _State(BUILDING)


def _capture_deadlocks(board: Board, starts: Sequence[str]) -> Iterator[str]:
    """Yield an error if a marker can get stuck. Try deck orders only if the draws matter."""
    cards = [board.cards[name] for name in board.deck]
    deck = [Card("any", move=card.move, go_to=card.go_to) for card in cards]
    moves = _moves(board, starts, [dict.fromkeys(deck)])
    if stuck := _dead_ends(moves, _WON):
        yield _explain(board, stuck)
    elif at_worst := _dead_ends(_without_retries(moves), _WON, lambda state: state.drawing):
        affordable = _MAX_MOVES // (len(deck) * sum(map(len, moves.values())))
        orders = _orders(deck[:1], Counter(deck[1:]))
        for order in islice(orders, affordable):
            if stuck := _dead_ends(_moves(board, starts, [[card] for card in order]), _WON):
                yield _explain(board, stuck)
                return
        if next(orders, None):
            face = [state.space for state in at_worst if state.drawing][-1]
            cause = "the way on needs lucky cards, and the deck has too many orders to try"
            yield f"{face}: {cause}; let a spin pass this Face"


def _orders(first: list[Card], left: Counter[Card]) -> Iterator[list[Card]]:
    if not left:
        yield first
    for card in left:
        yield from _orders([*first, card], left - Counter([card]))


def _moves(board: Board, starts: Sequence[str], draws: Sequence[Iterable[Card]]) -> _Moves:
    """Build the graph of a marker's moves. `draws` cycles through each draw's possible cards."""

    def rest(space: str, next_card: int) -> _State:
        hurt = space == HOSPITAL or board.kinds[space] == "footprint"
        return _State(RED_CROSS if hurt else space, False, next_card)

    def moves(state: _State) -> Iterator[_State]:
        space, drawing, top = state
        if drawing:
            for card in draws[top]:
                yield rest(board.after_card(space, card), (top + 1) % len(draws))
            return
        for end in (end for n in board.outers for end in board.destinations(space, n, True)):
            if end == BUILDING:
                yield _WON
            else:
                yield _State(end, True, top) if board.kinds[end] == "face" else rest(end, top)

    tops = range(len(draws))
    return _explore([_State(at, False, top) for at in starts for top in tops], moves)


def _without_retries(moves: _Moves) -> _Moves:
    """Drop the draws after which a marker can walk back to the same Face and draw again."""
    walks = _predecessors({state: ends for state, ends in moves.items() if not state.drawing})
    decisive = dict(moves)
    for draw in (state for state in moves if state.drawing):
        retries = _explore([draw], walks.__getitem__)
        decisive[draw] = [end for end in moves[draw] if end not in retries] or moves[draw]
    return decisive


def _explain(board: Board, stuck: list[_State]) -> str:
    nearest = min(stuck, key=lambda state: (board.distance[state.space], not state.drawing))
    space = nearest.space
    if nearest.drawing:
        cause = "this Face cannot be passed, and its cards can send a marker back for ever"
    elif board.distance[space] <= board.reach:
        cause = f"no spins of the outer numbers {[*board.outers]} lead from here to an exact finish"
    else:
        cause = "no spins lead from here past the footprints ahead, or to an exact finish"
    return f"{space}: {cause}"


def _explore(starts: Iterable[N], moves: Callable[[N], Iterable[N]]) -> dict[N, list[N]]:
    """Map each reachable state to the states that follow it."""
    found = [*starts]
    graph: dict[N, list[N]] = {}
    for state in found:
        if state not in graph:
            graph[state] = [*dict.fromkeys(moves(state))]
            found += graph[state]
    return graph


def _predecessors(graph: Mapping[N, Sequence[N]]) -> defaultdict[N, list[N]]:
    sources = defaultdict(list)
    for state, ends in graph.items():
        for end in ends:
            sources[end].append(state)
    return sources


def _dead_ends(
    graph: Mapping[N, Sequence[N]], goal: N, needs_all: Callable[[N], bool] = lambda _: False
) -> list[N]:
    """Return the states that cannot reach the goal by any move, or by all if `needs_all`."""
    missing = {state: len(ends) if needs_all(state) else 1 for state, ends in graph.items()}
    missing[goal] = 0
    sources, won = _predecessors(graph), [goal]
    for state in won:
        for source in sources[state]:
            missing[source] -= 1
            if not missing[source]:
                won.append(source)
    return [state for state in graph if missing[state] > 0]
