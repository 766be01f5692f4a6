"""A game's history: how it began, and every action and chance outcome since."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import attrs

from kotx.core.errors import KotxError

if TYPE_CHECKING:
    from kotx.core.game import Game

Mark = tuple[int, int, Any]
"""A place in a record: the number of moves, the number of events, and the game there."""
MAX_CHECKPOINTS = 80


class Checkpoints:
    """Some of the places that a record has passed, from which `undo` plays forward.

    They thin out with age, so a long game keeps no more than a short one.
    """

    def __init__(self, marks: Iterable[Mark] = ()) -> None:
        self.marks = [*marks]

    def add(self, newest: Mark) -> None:
        """Add a place. When full, drop those whose loss leaves a gap of at most half its age."""
        if len(marks := self.marks) >= MAX_CHECKPOINTS:
            kept = marks[:1]
            for mark, after in pairwise([*marks[1:], newest]):
                if 2 * (after[0] - kept[-1][0]) > newest[0] - after[0]:
                    kept.append(mark)
            self.marks = kept
        self.marks.append(newest)

    def up_to(self, moves: int) -> "Checkpoints":
        """Return the places that lie within this many moves of the start."""
        return Checkpoints(self.marks[: bisect_right(self.marks, moves, key=itemgetter(0))])

    def __reduce__(self) -> tuple[Any, ...]:
        return Checkpoints, ()  # a replay brings them back


@attrs.frozen
class Start:
    """How a game begins, apart from its rules."""

    key: int
    """The key of its generator."""
    position: dict[str, Any] | None = None
    first: int | None = None
    dice: tuple[str, ...] = ()
    chance: Literal["seeded", "manual"] = "seeded"
    stepwise: bool = False


@attrs.define(repr=False)
class Record:
    """A game's history: its set-up, and every action and chance outcome since.

    A record also keeps the events and the last state, so it can be read after the rules change.
    """

    setup: Any
    """The game, players and options that the rules were built from."""
    start: Start
    """The random generator's key, and any position, first seat or dice that were given."""
    moves: list[str] = attrs.field(factory=list)
    """The moves in order: `king-kong: reroll 1 2` for a seat, and `roll 3 smash` for chance."""

    story: list[Any] = attrs.field(factory=list, init=False, eq=False)
    """Every event so far."""
    end: Any = attrs.field(default=None, init=False, eq=False)
    """The game after the last move."""
    checkpoints: Checkpoints = attrs.field(factory=Checkpoints, init=False, eq=False)
    """Places to undo from. Every move since the first of them followed today's rules."""

    replayer: ClassVar[Callable[[Any, "Record", str], "Game[Any]"]]
    rewinder: ClassVar[Callable[[Any, "Record", int | None], "Game[Any]"]]

    @property
    def departure(self) -> str | None:
        """At which move, and why, `replay` refuses the record, or None. This replays the game."""
        try:
            if self.end:
                Record.replayer(self.end.rules, self, "")
        except KotxError as error:
            return str(error)
        return None

    def run(self, game: "Game[Any]", move: str = "") -> None:
        """Run a game to its next pause, and add any seat's move and all that followed."""
        moves = game.rng.log = [move] if move else []
        events = game.run()
        self.end = game.clone()
        self.moves += moves
        self.story += events
        self.checkpoints.add(self.mark())

    def mark(self) -> Mark:
        """Return the place that the record has reached, for `go_back`."""
        return len(self.moves), len(self.story), self.end

    def go_back(self, mark: Mark) -> None:
        """Drop whatever was added since a mark."""
        moves, events, self.end = mark
        del self.moves[moves:], self.story[events:]
        self.checkpoints = self.checkpoints.up_to(moves)

    def attach(self, game: "Game[Any]") -> "Game[Any]":
        """Have a game that stands after the last move go on with this record, and return it."""
        self.end = game.clone()
        self.checkpoints = Checkpoints([self.mark()])
        game.record, game.events = self, self.story.copy()
        return game

    def __repr__(self) -> str:
        return f"<record of {self.setup.game}, {len(self.moves)} moves>"
