"""Asking a person for a choice, and answering their commands meanwhile."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from kotx.cli.play import cards, race
from kotx.cli.play.board import board
from kotx.cli.play.plugins import describe_plugins
from kotx.cli.play.questions import menu, on_enter, question
from kotx.cli.play.typed import parse_action
from kotx.cli.screen import capitalised, console, height, is_watched, labelled, read
from kotx.core.actions import Action
from kotx.core.errors import IllegalAction
from kotx.kaiju.view import CityView
from kotx.race.table import RaceView

_HELP = {
    "2, or its words": "A listed choice. The start of each word will do, if only one fits.",
    "Enter": "Spin, or pass where the menu says so.",
    "hint": "A bot's advice, and at a roll the exact odds.",
    "table, or ?": "The table again, in full.",
    "quit": "Save and stop. So does Ctrl-C.",
}
_MONSTERS_HELP = {
    "keep FACES": "Throw the other dice again. Name a face once for each die, or add * for all "
    "that show it. A first letter will do.",
    "reroll FACES": "Throw those dice again. Also: reroll #1 #4, reroll all.",
    "?CARD, cards": "The text of one card, or of all in sight.",
}


class Quit(Exception):
    """The person asked to stop."""


def pause(prompt: str) -> None:
    if read(f"{prompt} ").lower() in ("q", "quit", "exit"):
        raise Quit


def picture(view: CityView | RaceView, in_full: bool = False) -> RenderableType:
    table = race.drawing(view, in_full) if isinstance(view, RaceView) else board(view)
    rows = [(capitalised(name), text) for name, text in describe_plugins(view).items()]
    return Group(table, labelled(rows)) if rows else table


def name_of(view: CityView | RaceView) -> str:
    return view.players[view.seat].name if isinstance(view, RaceView) else view.me.name


class Person:
    """Whoever is at the keyboard. Like a bot, they are shown a view and nothing else."""

    def __init__(self) -> None:
        self._drawn: object = None
        self._lines_down = 0  # from the top of the table that was drawn last
        self._rerolled_in: int | None = None  # the turn, if the last choice was a reroll

    def choose(self, view: CityView | RaceView, news: Sequence[RenderableType]) -> Action:
        asked = [*question(view)]
        self._catch_up(view, news, asked)
        self._show(*asked)
        while True:
            typed = read(f"{name_of(view)}> ")
            self._lines_down += 1
            try:
                if choice := self._answer(typed, view):
                    self._rerolled_in = view.turn if choice.verb == "reroll" else None
                    return choice
            except IllegalAction as typo:
                self._show(Text(str(typo), "red"))

    def _catch_up(
        self,
        view: CityView | RaceView,
        news: Sequence[RenderableType],
        asked: Sequence[RenderableType],
    ) -> None:
        """Tell the news, and draw the table if it has changed or would be out of sight."""
        table = picture(view)
        looks = console.render_lines(table)
        self._show(*news)
        scrolled_off = is_watched() and self._lines_down + height(*asked) >= console.height
        between_rerolls = view.moment == "roll" and view.turn == self._rerolled_in
        if between_rerolls or (looks == self._drawn and not scrolled_off):
            return
        if self._drawn is None:
            table = picture(view, in_full=True)
        spare = console.height - height(*news, table, *asked) - 1  # one line is the prompt's
        if spare < 0 and news and is_watched():
            pause("Press Enter for the table.")
        gap = [""] if spare >= 2 else []
        self._show(*gap)
        self._drawn, self._lines_down = looks, 0
        self._show(table, *gap)

    def _answer(self, typed: str, view: CityView | RaceView) -> Action | None:
        if not typed:
            if (passive := on_enter(view)) is None:
                raise IllegalAction("Enter alone does nothing here. Type a choice, or help.")
            return passive
        if typed.startswith("?") and typed != "?" and isinstance(view, CityView):
            self._show(cards.look_up(view, typed[1:].strip()))
            return None
        match parse_action(typed, view, menu(view)):
            case Action() as choice:
                return choice
            case "quit":
                raise Quit
            case "hint":
                from kotx.cli.play.hints import hint

                self._show(*hint(view))
            case "help":
                entries = _HELP | _MONSTERS_HELP if isinstance(view, CityView) else _HELP
                self._show(labelled(entries.items()), *question(view))
            case "cards" if isinstance(view, CityView):
                self._show(cards.in_sight(view), *question(view))
            case "cards":
                raise IllegalAction("A Danger card is read out as it is drawn.")
            case _:
                self._lines_down = 0
                self._show(picture(view, in_full=True), *question(view))
        return None

    def _show(self, *parts: RenderableType) -> None:
        for part in parts:
            console.print(part)
        self._lines_down += height(*parts)
