"""Prompting one person for a move, and running commands such as `hint` meanwhile."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from kotx.cli.escaping import escape_controls
from kotx.cli.play import cards, race
from kotx.cli.play.board import draw_city
from kotx.cli.play.hints import draw_hint
from kotx.cli.play.parsing import advice, interpret
from kotx.cli.play.questions import question, shows_dice
from kotx.cli.play.recap import last_turns, recap, rivals_cards
from kotx.cli.screen import console, height, is_interactive, label_grid, plain_text, read_line
from kotx.core.errors import IllegalAction, quote
from kotx.core.events import Event
from kotx.core.words import capitalise
from kotx.kaiju.view import CityView
from kotx.match import Match, Update
from kotx.race.view import RaceView

_HELP = {
    "2, or its words": "A listed choice. The start of each word will do, if only one fits.",
    "Enter": "Spin, or take the choice that is marked (Enter).",
    "hint": "A bot's advice, and at a roll the exact odds.",
    "table, or ?": "The table again, in full.",
    "undo": "Take back your last choice, and all that followed.",
    "resign": "Leave the game for good.",
    "quit": "Save and stop. So does Ctrl-C.",
}
_MONSTERS_HELP = {
    "keep FACES": "Throw the other dice again. Name a face once for each die, or add * for all "
    "that show it. A first letter will do. An extra die goes by its face or its own name.",
    "reroll FACES": "Throw those dice again. Also: reroll #1 #4, reroll all.",
    "stop, c1": "At a roll: keep all the dice, or use the card with that key.",
    "?CARD, cards": "The text of a card, a die or a face, or of all the cards in sight.",
}


class Quit(Exception):
    """The person asked to stop."""


def pause(prompt: str) -> str:
    """Wait for Enter, and return the line. Raise Quit if it is quit."""
    if (typed := read_line(f"{prompt} ").lower()) in ("q", "quit", "exit"):
        raise Quit
    return typed


def confirm(question: str) -> bool:
    """Ask until the answer is yes or no."""
    while (typed := pause(f"{question} Type yes or no:")) not in ("y", "yes", "n", "no"):
        pass
    return typed.startswith("y")


def draw_refusal(refusal: IllegalAction) -> Text:
    """Draw an error as a sentence."""
    said = capitalise(str(refusal))
    return Text(said if said.endswith((".", "?")) else f"{said}.", "red")


def draw_table(update: Update, in_full: bool = False) -> RenderableType:
    """Draw the table of any game, followed by what other plugins show."""
    if isinstance(view := update.view, RaceView):
        table: RenderableType = race.draw_board(view, in_full)
    else:
        table = draw_city(view, update.cards)
    rows = [(capitalise(name), escape_controls(t)) for name, t in update.plugin_texts.items()]
    return Group(table, label_grid(rows)) if rows else table


class HumanPlayer:
    """The person in one seat, who is shown only that seat's updates."""

    def __init__(self, match: Match, seat: int, resumed: bool) -> None:
        self._match, self._seat, self._resumed = match, seat, resumed
        self._catalogue = match.catalogue()
        self._since: int | None = None  # the revision that the person was last told of
        self._read = ""  # all that they have been shown
        self._drawn: object = None
        self._lines_down = 0  # from the top of the table that was drawn last
        self._rerolled_in: int | None = None  # the turn, if the last choice was a reroll

    def forget_table(self) -> None:
        """Draw the table anew before the next question."""
        self._drawn = self._rerolled_in = None

    def catch_up(self) -> tuple[Update, list[RenderableType]]:
        """Return the seat's update, and a recap of what the person has not been told."""
        update = self._match.update(self._seat, self._since)
        events: Sequence[Event] = update.events
        if self._resumed and self._since is None:
            events = last_turns(events, len(self._catalogue.players))
        self._since = update.revision
        texts = rivals_cards(events, self._seat, self._catalogue.cards, self._read)
        return update, [*recap(events, self._seat, shows_dice(update.view)), *texts]

    def decide(self) -> str:
        """Show the recap, the table and the question. Return the choice that changed the match."""
        update, recent = self.catch_up()
        asked = [*question(update)]
        self._show_updates(update, recent, asked)
        self._show(*asked)
        while True:
            typed = read_line(f"{self._catalogue.players[self._seat].name}> ")
            self._lines_down += 1
            try:
                choice = self._answer(typed, update)
            except IllegalAction as refusal:
                self._show(draw_refusal(refusal))
            if self._match.revision != update.revision:
                self._rerolled_in = update.view.turn if choice.startswith("reroll") else None
                return choice

    def _show_updates(
        self, update: Update, recent: Sequence[RenderableType], asked: Sequence[RenderableType]
    ) -> None:
        """Print the recap, and draw the table if it has changed or scrolled away."""
        table = draw_table(update)
        looks = console.render_lines(table)
        self._show(*recent)
        scrolled_off = is_interactive() and self._lines_down + height(*asked) >= console.height
        between_rerolls = update.view.moment == "roll" and update.view.turn == self._rerolled_in
        if between_rerolls or (looks == self._drawn and not scrolled_off):
            return
        if self._drawn is None:
            table = draw_table(update, in_full=True)
        spare = console.height - height(*recent, table, *asked) - 1  # one line is the prompt's
        if spare < 0 and recent and is_interactive():
            pause("Press Enter for the table.")
        gap = [""] if spare >= 2 else []
        self._show(*gap)
        self._drawn, self._lines_down = looks, 0
        self._show(table, *gap)

    def _answer(self, typed: str, update: Update) -> str:
        view = update.view
        if typed.startswith("?") and typed != "?" and isinstance(view, CityView):
            self._show(cards.look_up(view, update, self._catalogue, typed[1:].strip()))
            return typed
        match choice := interpret(typed, update):
            case "quit":
                raise Quit
            case "undo":
                self._match.undo(self._seat, update.revision)
            case "resign":
                if confirm("Resign, and leave the game for good?"):
                    self._match.resign(self._seat)
            case "hint":
                self._show(*draw_hint(self._match.hint(self._seat), view))
            case "help":
                entries = _HELP | _MONSTERS_HELP if isinstance(view, CityView) else _HELP
                self._show(label_grid(entries.items()), *question(update))
            case "cards" if isinstance(view, CityView):
                self._show(cards.list_visible(view, update, self._catalogue), *question(update))
            case "cards":
                raise IllegalAction("A Danger card is read out as it is drawn.")
            case "table":
                self._lines_down = 0
                self._show(draw_table(update, in_full=True), *question(update))
            case _:
                self._move(choice, update)
        return choice

    def _move(self, choice: str, update: Update) -> None:
        try:
            self._match.move(self._seat, update.revision, choice)
        except IllegalAction as refusal:
            if not str(refusal).startswith(quote(choice)):  # it gives a reason
                raise
            raise IllegalAction(advice(choice, update)) from None

    def _show(self, *parts: RenderableType) -> None:
        for part in parts:
            console.print(part)
        self._lines_down += height(*parts)
        self._read += f" {plain_text(*parts)}"
