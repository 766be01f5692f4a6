"""Prompting a human for an action, and running commands such as `hint` meanwhile."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from kotx.cli.escaping import escape_controls
from kotx.cli.play import cards, race
from kotx.cli.play.board import draw_city
from kotx.cli.play.parsing import parse_action
from kotx.cli.play.plugins import describe_plugins
from kotx.cli.play.questions import default_action, menu, question
from kotx.cli.screen import console, height, is_interactive, label_grid, read_line
from kotx.core.actions import Action
from kotx.core.errors import IllegalAction
from kotx.core.words import capitalise
from kotx.kaiju.view import CityView
from kotx.race.view import RaceView

_HELP = {
    "2, or its words": "A listed choice. The start of each word will do, if only one fits.",
    "Enter": "Spin, or pass where the menu says so.",
    "hint": "A bot's advice, and at a roll the exact odds.",
    "table, or ?": "The table again, in full.",
    "quit": "Save and stop. So does Ctrl-C.",
}
_MONSTERS_HELP = {
    "keep FACES": "Throw the other dice again. Name a face once for each die, or add * for all "
    "that show it. A first letter will do. An extra die goes by its face or its own name.",
    "reroll FACES": "Throw those dice again. Also: reroll #1 #4, reroll all.",
    "?CARD, cards": "The text of a card, a die or a face, or of all the cards in sight.",
}


class Quit(Exception):
    """The person asked to stop."""


def pause(prompt: str) -> None:
    """Wait for Enter. Raise Quit if the player types quit."""
    if read_line(f"{prompt} ").lower() in ("q", "quit", "exit"):
        raise Quit


def draw_table(view: CityView | RaceView, in_full: bool = False) -> RenderableType:
    """Draw the table of any game, followed by what other plugins show."""
    table = race.draw_board(view, in_full) if isinstance(view, RaceView) else draw_city(view)
    rows = [
        (capitalise(name), escape_controls(text)) for name, text in describe_plugins(view).items()
    ]
    return Group(table, label_grid(rows)) if rows else table


def player_name(view: CityView | RaceView) -> str:
    """Return the name of the player whose view this is."""
    return view.players[view.my_seat].name if isinstance(view, RaceView) else view.me.name


class HumanPlayer:
    """The player at the keyboard, who like a bot is shown only a view."""

    def __init__(self) -> None:
        self._drawn: object = None
        self._lines_down = 0  # from the top of the table that was drawn last
        self._rerolled_in: int | None = None  # the turn, if the last choice was a reroll

    def choose(self, view: CityView | RaceView, recent: Sequence[RenderableType]) -> Action:
        """Show the recap, the table and the question, and prompt until an action is legal."""
        asked = [*question(view)]
        self._show_updates(view, recent, asked)
        self._show(*asked)
        while True:
            typed = read_line(f"{player_name(view)}> ")
            self._lines_down += 1
            try:
                if choice := self._answer(typed, view):
                    self._rerolled_in = view.turn if choice.verb == "reroll" else None
                    return choice
            except IllegalAction as typo:
                self._show(Text(str(typo), "red"))

    def _show_updates(
        self,
        view: CityView | RaceView,
        recent: Sequence[RenderableType],
        asked: Sequence[RenderableType],
    ) -> None:
        """Print the recap, and draw the table if it has changed or scrolled away."""
        table = draw_table(view)
        looks = console.render_lines(table)
        self._show(*recent)
        scrolled_off = is_interactive() and self._lines_down + height(*asked) >= console.height
        between_rerolls = view.moment == "roll" and view.turn == self._rerolled_in
        if between_rerolls or (looks == self._drawn and not scrolled_off):
            return
        if self._drawn is None:
            table = draw_table(view, in_full=True)
        spare = console.height - height(*recent, table, *asked) - 1  # one line is the prompt's
        if spare < 0 and recent and is_interactive():
            pause("Press Enter for the table.")
        gap = [""] if spare >= 2 else []
        self._show(*gap)
        self._drawn, self._lines_down = looks, 0
        self._show(table, *gap)

    def _answer(self, typed: str, view: CityView | RaceView) -> Action | None:
        if not typed:
            if (passive := default_action(view)) is None:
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
                self._show(label_grid(entries.items()), *question(view))
            case "cards" if isinstance(view, CityView):
                self._show(cards.list_visible(view), *question(view))
            case "cards":
                raise IllegalAction("A Danger card is read out as it is drawn.")
            case _:
                self._lines_down = 0
                self._show(draw_table(view, in_full=True), *question(view))
        return None

    def _show(self, *parts: RenderableType) -> None:
        for part in parts:
            console.print(part)
        self._lines_down += height(*parts)
