"""What an engine says: its capabilities, and its reply to a case. See docs/certifying.md."""

from collections.abc import Iterator, Sequence
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin

import attrs

from kotx.conformance.case import Choice
from kotx.conformance.case_files import PARTS
from kotx.conformance.referee import Report
from kotx.core.errors import KotxError, quote
from kotx.core.words import pluralize
from kotx.formats.reading import Id, Name, Reader, between, known
from kotx.games.setups import GAMES, SEATS
from kotx.new_york.rules import NewYork
from kotx.race import Race

PROTOCOL = 1
HELLO = {"type": "hello", "protocol": PROTOCOL}
MOMENTS = tuple(dict.fromkeys((*NewYork.moments, *Race.moments)))
Message = dict[str, Any]

_DEEPEST = 6
_MAX_FAULTS = 5
_SeatCount = Annotated[int, between(1, 99)]


class Crash(KotxError):
    """An engine died, or said something that the protocol does not allow."""


class Timeout(Crash):
    """An engine did not answer in time."""


@attrs.frozen(kw_only=True)
class Capabilities:
    """An engine's answer to `hello`. None stands for all that there are."""

    protocol: Annotated[int, between(PROTOCOL, PROTOCOL)] = PROTOCOL
    name: Name = "the engine"
    games: tuple[Annotated[str, known("game")], ...]
    parts: tuple[Annotated[str, known("part")], ...] = ()
    min_seats: _SeatCount = SEATS[0]
    max_seats: _SeatCount = SEATS[-1]
    energy: bool = True
    bay: bool = True
    enter: Literal["always", "on-smash"] = "always"
    cards: tuple[Id, ...] | None = None
    refuses: bool = False
    setup: bool = False
    options: tuple[str, ...] = ()
    moments: tuple[Annotated[str, known("moment")], ...] | None = None
    keys: tuple[str, ...] | None = None

    def has_moment(self, moment: str | None) -> bool:
        return self.moments is None or moment is None or moment in self.moments

    def has_key(self, key: str) -> bool:
        if key == "energy" and not self.energy:
            return False
        for name, part in PARTS.items():
            if name not in self.parts and key in (*part.seat_keys, *part.table_keys):
                return False
        return self.keys is None or key.removesuffix("_shuffled") in self.keys


def _shallow(raw: object, depth: int = 0) -> object:
    if depth > _DEEPEST:
        raise ValueError("nested too deeply")
    if isinstance(raw, dict | list):
        for item in raw.values() if isinstance(raw, dict) else raw:
            _shallow(item, depth + 1)
    return raw


_Keys = dict[str, Annotated[object, _shallow]]


@attrs.frozen
class State:
    """The values are not checked here: a health of -2 is a wrong answer, not a crash."""

    seats: dict[str, _Keys]
    table: _Keys = attrs.field(factory=dict)


@attrs.frozen(kw_only=True)
class Played:
    """One turn of a reply. With `stuck`, the engine could not follow the script to its end."""

    by: str | None = None
    state: State | None = None
    winners: tuple[str, ...] | None = None
    attempts: tuple[Literal["accepted", "refused"], ...] = ()
    leftovers: tuple[str, ...] = ()
    stuck: str | None = None


@attrs.frozen(kw_only=True)
class Reply:
    seq: int
    turns: tuple[Played, ...] | None = None
    unsupported: str | None = None
    error: str | None = None


def read_capabilities(raw: object) -> Capabilities:
    capabilities: Capabilities = _read(raw, Capabilities, "hello")
    return capabilities


def read_reply(raw: object, seq: int, attempts: Sequence[Sequence[Choice]]) -> Reply:
    """The reply to a case, given the attempts of each of its turns."""
    reply: Reply = _read(raw, Reply, "reply")
    for fault in _faults(reply, seq, attempts):
        raise Crash(f"reply: {fault}")
    return reply


def _read(raw: object, kind: type, place: str) -> Any:
    reader = Reader(game=GAMES, part=[*PARTS], moment=MOMENTS)
    record = reader.read(_fill_nulls(raw, kind), kind, place)
    if reader.faults:
        raise Crash("\n".join(reader.faults[:_MAX_FAULTS]))
    return record


def _fill_nulls(raw: object, kind: Any) -> object:
    """Replace null with an empty list or map wherever one is required: Go writes them so."""
    origin, inner = get_origin(kind), get_args(kind)
    if raw is None:
        return origin() if origin in (tuple, dict) else None
    if origin is UnionType:
        return _fill_nulls(raw, inner[0])
    if origin is tuple and isinstance(raw, list):
        return [_fill_nulls(item, inner[0]) for item in raw]
    if origin is dict and isinstance(raw, dict):
        return {key: _fill_nulls(item, inner[1]) for key, item in raw.items()}
    if attrs.has(kind) and isinstance(raw, dict):
        kinds = {field.name: field.type for field in attrs.fields(kind)}
        return {key: _fill_nulls(item, kinds.get(key)) for key, item in raw.items()}
    return raw


def _faults(reply: Reply, seq: int, attempts: Sequence[Sequence[Choice]]) -> Iterator[str]:
    if reply.seq != seq:
        yield f"seq should be {seq}, as in the request, but is {quote(reply.seq)}"
    if (reply.turns, reply.unsupported, reply.error).count(None) != 2:
        yield "it needs exactly one of the keys 'turns', 'unsupported' and 'error'"
    if (turns := reply.turns) is None:
        return
    cut_short = turns and (turns[-1].stuck or turns[-1].winners is not None)
    if len(turns) > len(attempts) or (len(turns) < len(attempts) and not cut_short):
        yield f"the case has {pluralize(len(attempts), 'turn')}, but the reply has {len(turns)}"
    for number, (turn, tried) in enumerate(zip(turns, attempts, strict=False), start=1):
        if turn.stuck:
            return
        if turn.by is None or turn.state is None:
            yield f"turns[{number}] needs 'by' and 'state', or else 'stuck'"
        if len(turn.attempts) != len(tried):
            yield f"turns[{number}].attempts needs one answer for each of the {len(tried)} sent"


def as_report(turn: Played, attempts: Sequence[Choice]) -> Report:
    answers = zip(attempts, turn.attempts, strict=False)
    faults = (
        *(f"'{tried}' must be refused, but is accepted" for tried, a in answers if a == "accepted"),
        turn.stuck and f"the engine is stuck: {turn.stuck}",
        *(f"'{leftover}' is in the script, but was never used" for leftover in turn.leftovers),
    )
    state = {**turn.state.seats, "table": turn.state.table} if turn.state else {}
    return Report(turn.by, state, turn.winners, next(filter(None, faults), None))
