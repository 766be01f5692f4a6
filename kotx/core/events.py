"""Events: what happened, as records that read as sentences. No event holds a secret."""

from typing import TYPE_CHECKING, Any, ClassVar

from kotx.core.steps import Step, step
from kotx.core.table import Player
from kotx.core.words import join_words

if TYPE_CHECKING:
    from kotx.core.game import Game


class Event(Step):
    """Something that every seat may know. A plugin reports one by returning it as an effect."""

    __slots__ = ("players",)
    players: tuple[Player, ...]
    also_in_dict: ClassVar[dict[str, str]] = {"type": "tag", "text": "sentence"}

    @property
    def sentence(self) -> str:
        """What happened, in words. `str(event)` gives the same."""
        return str(self)

    def run(self, game: "Game[Any]") -> None:
        game.events.append(self)

    def who(self, seat: int) -> str:
        """Return the name of the player in a seat, once a game has reported this event."""
        return self.players[seat].name if hasattr(self, "players") else f"Seat {seat}"


@step("event.said")
class Said(Event):
    """A plugin's own sentence about a seat: `Said(0, "takes the pot")`."""

    seat: int
    words: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} {self.words}."


@step("event.narrated")
class Narrated(Event):
    """A sentence from a record that today's rules would play differently."""

    text: str

    def __str__(self) -> str:
        return self.text


@step("event.goes-first")
class GoesFirst(Event):
    """A seat won the throw for the first turn."""

    seat: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} goes first."


@step("event.turn-started")
class TurnStarted(Event):
    """A turn began."""

    seat: int
    turn: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} begins turn {self.turn}."


@step("event.resigned")
class Resigned(Event):
    """A player left the game."""

    seat: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} resigns."


@step("event.game-ended")
class GameEnded(Event):
    """The game is over. `how` completes the sentence."""

    winners: tuple[int, ...]
    reason: str
    how: str

    def __str__(self) -> str:
        if not self.winners:
            return f"Nobody wins: {self.how}."
        verb = "wins" if len(self.winners) == 1 else "share the win"
        return f"{join_words(map(self.who, self.winners))} {verb} {self.how}".rstrip() + "."
