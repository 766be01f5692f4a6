"""Events: what happened, as records that read as sentences. No event holds a secret."""

from typing import TYPE_CHECKING, Any, ClassVar

from kotx.core.steps import Step, step
from kotx.core.table import Player
from kotx.core.words import join_words

if TYPE_CHECKING:
    from kotx.core.game import Game


class Event(Step):
    """A public report of something that happened. A plugin can yield one as an effect."""

    __slots__ = ("players",)
    players: tuple[Player, ...]
    """The game's players, which are set when the game reports the event."""
    also_in_dict: ClassVar[dict[str, str]] = {"type": "tag", "text": "sentence", "minor": "minor"}
    minor: ClassVar[bool] = False
    """True for bookkeeping, such as a counter put on a card, which a summary can leave out."""

    @property
    def sentence(self) -> str:
        """What happened, in words. `str(event)` gives the same."""
        return str(self)

    def run(self, game: "Game[Any]") -> None:
        game.events.append(self)

    def who(self, seat: int) -> str:
        """Return the name of the player in a seat, or `Seat N` until a game reports the event."""
        return self.players[seat].name if hasattr(self, "players") else f"Seat {seat}"


@step("event.said")
class Said(Event):
    """A plugin reported a sentence of its own about a seat, as in `Said(0, "takes the pot")`."""

    seat: int
    words: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} {self.words}."


@step("event.narrated")
class Narrated(Event):
    """Something happened under earlier rules, and only the sentence is left of it."""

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
    """The game ended. `how` says how in words, such as `with 20 stars`."""

    winners: tuple[int, ...]
    reason: str
    how: str

    def __str__(self) -> str:
        if not self.winners:
            return f"Nobody wins: {self.how}."
        verb = "wins" if len(self.winners) == 1 else "share the win"
        return f"{join_words(map(self.who, self.winners))} {verb} {self.how}".rstrip() + "."
