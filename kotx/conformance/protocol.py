"""An engine's handshake and its reply to a case. See docs/reference/certifying.md."""

from collections.abc import Iterator, Sequence
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin

import attrs

from kotx.assembly.packs import CITIES
from kotx.assembly.setups import GAMES, SEATS
from kotx.conformance.case import Choice, State, Turn
from kotx.conformance.parts import all_parts
from kotx.core.errors import KotxError, quote
from kotx.core.words import pluralize
from kotx.formats.reading import Id, Name, Reader, between, known
from kotx.new_york.rules import NewYork
from kotx.race import Race

PROTOCOL = 1
HELLO = {"type": "hello", "protocol": PROTOCOL}
MOMENTS = tuple(dict.fromkeys((*NewYork.own_moments, *Race.own_moments)))
FACES = tuple(dict.fromkeys(face for city in CITIES.values() for face in city.faces))
Message = dict[str, Any]
"""A request or reply of the protocol, as parsed JSON."""

_MAX_FAULTS = 5
_SeatCount = Annotated[int, between(1, 99)]


class Unsupported(KotxError):
    """A case needs something that an engine lacks. Raise it in an adapter to decline the case."""

    def __init__(self, reason: str = "", needs: Sequence[str] = ()) -> None:
        """Create the error from the `reason` to report, and what the engine lacks."""
        super().__init__(reason)
        self.needs = tuple(needs)
        """The names of what the engine lacks, if known."""


class Crash(KotxError):
    """An engine died, or said something that the protocol does not allow."""


class Timeout(Crash):
    """An engine did not answer in time."""


@attrs.frozen(kw_only=True)
class Capabilities:
    """An engine's answer to `hello`. None means no restriction."""

    protocol: Annotated[int, between(PROTOCOL, PROTOCOL)] = PROTOCOL
    name: Name = "the engine"
    games: tuple[Annotated[str, known("game")], ...]
    parts: tuple[Annotated[str, known("part")], ...] = ()
    min_seats: _SeatCount = SEATS[0]
    max_seats: _SeatCount = SEATS[-1]
    energy: bool = True
    bay: bool = True
    enter: Literal["always", "on-smash"] = "always"
    faces: tuple[Annotated[str, known("face")], ...] | None = None
    cards: tuple[Id, ...] | None = None
    monsters: tuple[Id, ...] = ()
    """The monsters whose evolutions it has, besides King Kong."""
    refuses: bool = False
    setup: bool = False
    options: tuple[str, ...] = ()
    moments: tuple[Annotated[str, known("moment")], ...] | None = None
    keys: tuple[str, ...] | None = None

    def has_card(self, card: str) -> bool:
        """Return True if the engine knows this power card or evolution."""
        return self.cards is None or card in self.cards

    def lacks_face(self, word: str) -> bool:
        """Return True if a word is a face of the dice, but not of this engine's."""
        return self.faces is not None and word in FACES and word not in self.faces

    def has_moment(self, moment: str | None) -> bool:
        """Return True if the engine asks for choices at this moment."""
        return self.moments is None or moment is None or moment in self.moments

    def has_key(self, key: str) -> bool:
        """Return True if the engine reads and reports this key of a position."""
        if key == "energy" and not self.energy:
            return False
        for name, part in all_parts().items():
            if name not in self.parts and key in part.keys:
                return False
        return self.keys is None or key.removesuffix("_shuffled") in self.keys


@attrs.frozen(kw_only=True)
class TurnResult:
    """The result of one turn on any engine. `stuck` says why the script could not be followed."""

    by: str | None = None
    state: State | None = None
    winners: tuple[str, ...] | None = None
    attempts: tuple[Literal["accepted", "refused"], ...] = ()
    leftovers: tuple[str, ...] = ()
    stuck: str | None = None

    def script_errors(self, turn: Turn) -> Iterator[str]:
        """Yield the ways in which the engine failed to follow the turn's script."""
        for attempt, answer in zip(turn.never, self.attempts, strict=False):
            if answer == "accepted":
                yield f"'{attempt}' must be refused, but is accepted"
        if self.stuck:
            yield f"the engine is stuck: {self.stuck}"

    def leftover_errors(self, turn: Turn) -> Iterator[str]:
        """Yield an error unless what the engine left over is the turn's `refused` choices."""
        tried = [f"{choice.seat} {choice.action}" for choice in turn.refused]
        if len(self.leftovers) < len(tried):
            taken = min(tried, key=lambda c: any(c in leftover for leftover in self.leftovers))
            yield f"'{taken}' must be refused, but is not among the engine's `leftovers`"
        elif len(self.leftovers) > len(tried):
            unused = min(self.leftovers, key=lambda leftover: any(c in leftover for c in tried))
            why = "the engine did not offer it, or refused it"
            why = why if self.winners is None else "the engine had already ended the game"
            yield f"{describe_leftover(unused)}: {why}"


@attrs.frozen(kw_only=True)
class Reply:
    """An engine's answer to a case, with exactly one of `turns`, `unsupported` and `error`."""

    seq: int
    turns: tuple[TurnResult, ...] | None = None
    unsupported: str | None = None
    error: str | None = None


def describe_leftover(leftover: str) -> str:
    """Return the error message for a part of a script that was not used."""
    return f"'{leftover}' is in the script, but was never used"


def read_capabilities(raw: object) -> Capabilities:
    """Parse an engine's answer to `hello`. Raise Crash if it is invalid."""
    capabilities: Capabilities = _read(raw, Capabilities, "hello")
    return capabilities


def read_reply(raw: object, seq: int, attempts: Sequence[Sequence[Choice]]) -> Reply:
    """Parse the reply to a case, given each turn's attempts. Raise Crash if it is invalid."""
    reply: Reply = _read(raw, Reply, "reply")
    for fault in _faults(reply, seq, attempts):
        raise Crash(f"reply: {fault}")
    return reply


def _read(raw: object, kind: type, place: str) -> Any:
    parts = all_parts()
    moments = (*MOMENTS, *(moment for part in parts.values() for moment in part.moments))
    faces = (*FACES, *(face for part in parts.values() for face in part.faces))
    reader = Reader(game=GAMES, part=[*parts], moment=moments, face=faces)
    record = reader.read(_fill_nulls(raw, kind), kind, place)
    if reader.faults:
        raise Crash("\n".join(reader.faults[:_MAX_FAULTS]))
    return record


def _fill_nulls(raw: object, kind: Any) -> object:
    """Replace null with an empty list or map wherever one is required: Go writes them so."""
    if not (raw is None or isinstance(raw, list | dict)) or get_origin(kind) is Annotated:
        return raw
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
            yield f"turns[#{number}] needs 'by' and 'state', or else 'stuck'"
        if len(turn.attempts) != len(tried):
            yield f"turns[#{number}].attempts needs one answer for each of the {len(tried)} sent"
