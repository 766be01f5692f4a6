"""The humans who share a terminal: the events each has missed, and who may see the screen."""

from collections.abc import Sequence, Set
from typing import Any, Self

from kotx import Game
from kotx.cards import Cards
from kotx.cli.play.human import HumanPlayer, draw_table, pause, player_name
from kotx.cli.play.plugins import describe_plugins
from kotx.cli.play.questions import shows_dice
from kotx.cli.play.recap import recap
from kotx.cli.screen import clear_screen, console, print_events, print_line
from kotx.core.actions import PASS, Action
from kotx.core.events import Event, GameEnded
from kotx.evolutions import Evolutions
from kotx.kaiju.view import CityView
from kotx.race.view import RaceView


class Terminal:
    """Asks the human players for their choices. With no humans, it prints every event."""

    def __init__(self, game: Game[Any], humans: Set[int]) -> None:
        self._game, self._humans = game, humans
        self._player = HumanPlayer()
        self._events: list[Event] = []
        self._printed = 0  # how many of the events have been on the screen
        self._seen_by = dict.fromkeys(humans, 0)  # and how many each seat knew as it last decided
        self._private: int | None = None  # the seat whose secrets may be on the screen

    def __enter__(self) -> Self:
        if self._humans:
            print_line(
                "Type a choice or its number. Also: hint, ?CARD, table, help, and quit to save."
            )
        self.add_events(self._game.events)
        return self

    def __exit__(self, *_: object) -> None:
        self._hide_secrets()
        if self._humans and self._game.over:
            self._print_recap()
            console.print(draw_table(self._game.view(min(self._humans))))
            print_events(event for event in self._events if isinstance(event, GameEnded))

    def add_events(self, events: Sequence[Event]) -> None:
        """Queue events for the next human's recap, or print them if only bots play."""
        self._events += events
        if not self._humans:
            print_events(events)

    def choose(self, view: CityView | RaceView) -> Action:
        """Ask the seat's human for an action, unless the only human can only pass."""
        if len(self._humans) == 1 and view.actions == (PASS,):
            return PASS
        if len(self._humans) > 1 and view.seat != self._private:
            self._pass_keyboard(view)
        recent = recap(self._events[self._printed :], view.seat, shows_dice(view))
        self._printed = self._seen_by[view.my_seat] = len(self._events)
        return self._player.choose(view, recent)

    def _pass_keyboard(self, view: CityView | RaceView) -> None:
        erased = self._hide_secrets()
        if _has_secrets(view) or self._plugins_show_secrets(view):
            self._print_recap()
            pause(f"Pass the keyboard to {player_name(view)}, then press Enter.")
            self._private = view.seat
            clear_screen()
        elif not erased:
            return
        self._player, self._printed = HumanPlayer(), self._seen_by[view.my_seat]

    def _plugins_show_secrets(self, view: CityView | RaceView) -> bool:
        shown = describe_plugins(view)
        return any(describe_plugins(self._game.view(seat)) != shown for seat in self._humans)

    def _hide_secrets(self) -> bool:
        if shown := self._private is not None:
            clear_screen()
        self._private = None
        return shown

    def _print_recap(self) -> None:
        for part in recap(self._events[self._printed :], reader=None, dice_shown=False):
            console.print(part)
        self._printed = len(self._events)


def _has_secrets(view: CityView | RaceView) -> bool:
    """Return True if the seat has hidden cards. That fact itself is public."""
    evolutions, cards = view.plugins.get(Evolutions.name), view.plugins.get(Cards.name)
    return bool((evolutions and (evolutions.hand or evolutions.drawn)) or (cards and cards.peeked))
