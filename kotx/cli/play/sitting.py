"""The people at one terminal: what each has yet to hear, and who may look at the screen."""

from collections.abc import Sequence, Set
from typing import Any, Self

from kotx import Game
from kotx.cards import Cards
from kotx.cli.play.person import Person, name_of, pause, picture
from kotx.cli.play.plugins import describe_plugins
from kotx.cli.play.questions import shows_dice
from kotx.cli.play.story import story
from kotx.cli.screen import console, erase, narrate, say
from kotx.core.actions import PASS, Action
from kotx.core.events import Event, GameEnded
from kotx.evolutions import Evolutions
from kotx.kaiju.view import CityView
from kotx.race.table import RaceView


class Sitting:
    """With no people, it narrates every event as it comes."""

    def __init__(self, game: Game[Any], people: Set[int]) -> None:
        self._game, self._people = game, people
        self._person = Person()
        self._events: list[Event] = []
        self._told = 0  # how many of the events have been on the screen
        self._heard = dict.fromkeys(people, 0)  # and how many each seat knew as it last decided
        self._private: int | None = None  # the seat whose secrets may be on the screen

    def __enter__(self) -> Self:
        if self._people:
            say("Type a choice or its number. Also: hint, ?CARD, table, help, and quit to save.")
        self.follow(self._game.events)
        return self

    def __exit__(self, *_: object) -> None:
        self._hide()
        if self._people and self._game.over:
            self._tell()
            console.print(picture(self._game.view(min(self._people))))
            narrate(event for event in self._events if isinstance(event, GameEnded))

    def follow(self, events: Sequence[Event]) -> None:
        """Keep events for the next person's story, or narrate them if nobody plays."""
        self._events += events
        if not self._people:
            narrate(events)

    def choose(self, view: CityView | RaceView) -> Action:
        """Ask the seat's person, unless they are alone with bots and can only pass."""
        if len(self._people) == 1 and view.actions == (PASS,):
            return PASS
        if len(self._people) > 1 and view.seat != self._private:
            self._hand_over(view)
        news = story(self._events[self._told :], view.seat, shows_dice(view))
        self._told = self._heard[view.seat] = len(self._events)
        return self._person.choose(view, news)

    def _hand_over(self, view: CityView | RaceView) -> None:
        erased = self._hide()
        if _has_secrets(view) or self._plugins_show_secrets(view):
            self._tell()
            pause(f"Pass the keyboard to {name_of(view)}, then press Enter.")
            self._private = view.seat
            erase()
        elif not erased:
            return
        self._person, self._told = Person(), self._heard[view.seat]

    def _plugins_show_secrets(self, view: CityView | RaceView) -> bool:
        shown = describe_plugins(view)
        return any(describe_plugins(self._game.view(seat)) != shown for seat in self._people)

    def _hide(self) -> bool:
        if shown := self._private is not None:
            erase()
        self._private = None
        return shown

    def _tell(self) -> None:
        for part in story(self._events[self._told :], reader=None, dice_shown=False):
            console.print(part)
        self._told = len(self._events)


def _has_secrets(view: CityView | RaceView) -> bool:
    """Everyone knows whether a seat has, so asking gives nothing away."""
    evolutions, cards = view.plugins.get(Evolutions.name), view.plugins.get(Cards.name)
    return bool((evolutions and (evolutions.hand or evolutions.drawn)) or (cards and cards.peeked))
