"""What a seat sees of a race, and its decisions in words."""

from typing import ClassVar

import attrs

from kotx.core.actions import Action
from kotx.core.plain import IN_CATALOGUE
from kotx.core.table import Player
from kotx.core.view import Option, Prompt, View
from kotx.core.words import capitalise, pluralize
from kotx.race.board import Board

_HAZARDS = {"face": ", a Face: draw a card", "footprint": ", a footprint: no marker stays there"}


@attrs.define(weakref_slot=False)
class RaceView(View):
    """A seat's view of the race."""

    tag: ClassVar[str] = "view.race"

    board: Board = attrs.field(repr=False, eq=False, metadata=IN_CATALOGUE)
    players: tuple[Player, ...] = attrs.field(repr=False, metadata=IN_CATALOGUE)
    markers: tuple[str, ...]
    """The space that each seat's marker is on."""
    skips: tuple[int, ...]
    """The number of turns that each seat has yet to miss."""
    kong: str
    """The id of the place where Kong stands."""
    spin: tuple[int, ...]
    """The outer and inner number of the latest spin."""
    unseen_cards: int
    """The number of Danger cards in the deck that nobody has seen."""
    returned_cards: tuple[str, ...]
    """The Danger cards that went back under the deck, in the order in which they will be drawn."""

    def make_prompt(self) -> Prompt:
        match self.moment:
            case "spin" if self.skips[self.my_seat]:
                text = "You lose this turn, but still spin for Kong."
            case "spin":
                text = "It is your turn to spin."
            case "move":
                text = f"You spun {self.spin[0]}. Where do you move?"
            case "attack":
                text = f"Kong reaches {pluralize(self.spin[1], 'space')}. Whom does he attack?"
            case _:
                return View.make_prompt(self)
        return Prompt(text, tuple(map(self._option, self.actions)))

    def _option(self, action: Action) -> Option:
        board, ids = self.board, [player.id for player in self.players]
        match action.split():
            case ["move", space]:
                hazard = _HAZARDS.get(board.kinds.get(space, "plain"), "")
                detail = f"{board.distance[space]} to go{hazard}"
                return Option(action, f"Move to {board.names[space]}", detail, place=space)
            case ["attack", victim]:
                seat = ids.index(victim)
                detail = "your own marker" if seat == self.seat else ""
                return Option(action, f"Attack {self.players[seat].name}", detail, seat=seat)
        return Option(action, capitalise(action))
