"""A game's history: how it began, and every action and chance outcome since."""

from typing import TYPE_CHECKING, Any, Literal

import attrs

if TYPE_CHECKING:
    from kotx.core.game import Game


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
    departure: str | None = attrs.field(default=None, init=False, eq=False)
    """For a loaded record that the current rules play differently: at which move, and how."""

    def note(self, game: "Game[Any]") -> None:
        """Add the latest events of a game, and keep the game as it now stands."""
        self.story += game.events
        self.end = game.clone()

    def attach(self, game: "Game[Any]") -> "Game[Any]":
        """Have a game that stands after the last move go on with this record, and return it."""
        game.record, game.rng.log, game.events = self, self.moves, self.story.copy()
        self.end = game.clone()
        return game

    def __repr__(self) -> str:
        return f"<record of {self.setup.game}, {len(self.moves)} moves>"
