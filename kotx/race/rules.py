"""The race's rules on one board."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from kotx.core.chance import Deck, Rng
from kotx.core.components import Keys, Position
from kotx.core.errors import raise_if_errors
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.rules import Rules
from kotx.core.table import Player
from kotx.formats.reading import between, known
from kotx.race.board import Board
from kotx.race.deadlocks import deadlocks
from kotx.race.plan import BUILDING, START, TUNNEL
from kotx.race.table import RaceTable
from kotx.race.turn import BeginTurn, spin
from kotx.race.view import RaceView

_Cards = tuple[Annotated[str, known("Danger card")], ...]


class Race(Rules[RaceTable]):
    """The rules of the 1963 race, for one board and one set of players."""

    title = "King Kong (1963)"
    table_type = RaceTable
    throw_verb = "spin"
    own_moments: ClassVar = ("spin", "move", "attack")
    new_verbs: ClassVar = ("spin", "move", "attack")
    seat_keys: Keys = {  # noqa: RUF012
        "space": Annotated[str, known("space")],
        "skips": Annotated[int, between(0, 99)],
        "resigned": bool,
    }
    table_keys: Keys = {  # noqa: RUF012
        "kong": Annotated[str, known("footprint")],
        "danger": _Cards,
        "returned": _Cards,
    }

    def __init__(
        self, board: Board, players: tuple[Player, ...], plugins: Sequence[Plugin[Any]], setup: Any
    ) -> None:
        super().__init__(players, plugins, setup)
        self.board = board
        self.turns = [BeginTurn(seat) for seat in range(len(players))]

    def roll_for_first_turn(self, game: Game[RaceTable], seat: int) -> int:
        return spin(game, seat)[0]

    def remove(self, game: Game[RaceTable], seat: int) -> None:
        game.table.markers[seat] = START  # where Kong attacks nobody

    def view(self, table: RaceTable, *common: Any) -> RaceView:
        deck = table.deck
        shown: tuple[Any, ...] = (
            *(*common, self.board, self.players, tuple(table.markers), table.skips),
            *(table.kong, table.spin, len(deck.top) + len(deck.pool), deck.bottom),
        )
        return RaceView(*shown)

    def redeal(self, table: RaceTable, rng: Rng) -> None:
        deck = table.deck
        table.deck = Deck((), tuple(sorted(deck.top + deck.pool)), deck.bottom)

    def words(self) -> Mapping[str, Sequence[str]]:
        return {
            "space": [*self.board.kinds, BUILDING],
            "footprint": [*self.board.trail, BUILDING],
            "sector": [*self.board.sectors],
            "Danger card": [*self.board.cards],
        }

    def build_table(self, position: Position) -> RaceTable:
        """Build the table for a position. Unlisted cards are shuffled in below `danger`."""
        top, bottom = position.table.get("danger", ()), position.table.get("returned", ())
        pool = tuple((Counter(self.board.deck) - Counter(top + bottom)).elements())
        return RaceTable(
            markers=[given.get("space", START) for given in position.seats],
            skips=tuple(given.get("skips", 0) for given in position.seats),
            kong=position.table.get("kong", TUNNEL),
            deck=Deck(top, pool, bottom),
        )

    def attach(self, table: RaceTable, states: dict[str, Any]) -> None:
        table.board = self.board
        super().attach(table, states)

    def describe_seat(self, table: RaceTable, seat: int) -> Keys:
        return {"space": table.markers[seat], "skips": table.skips[seat]}

    def describe_table(self, table: RaceTable) -> Keys:
        return {"kong": table.kong, "danger": [*table.deck.top], "returned": [*table.deck.bottom]}

    def faults(self, table: RaceTable) -> Iterator[str]:
        if Counter(table.deck.cards) != Counter(self.board.deck):
            yield "danger: the deck must hold exactly the board's cards"

    def start_faults(self, table: RaceTable) -> Iterator[str]:
        if len(table.playing(0)) < 2:
            yield "fewer than two players are left, so the game is already over"
        if any(table.markers[seat] != START for seat in table.resigned):
            yield "space: a player who has resigned has no marker on the board"
        for player, space in zip(self.players, table.markers, strict=True):
            if space == BUILDING:
                yield f"{player.id}.space: a marker in the Building has already won"
            elif self.board.kinds[space] == "footprint":
                yield f"{player.id}.space: {space} is a footprint, where a marker cannot stop"

    def check_start(self, table: RaceTable) -> None:
        super().check_start(table)
        raise_if_errors(deadlocks(self.board, tuple(table.markers), table.kong), "position")
