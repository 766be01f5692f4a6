"""Playing a match at one terminal: who has the keyboard, and what all may see."""

from collections.abc import Callable, Sequence

from typer import echo

from kotx.cli.play.human import HumanPlayer, Quit, confirm, draw_refusal, draw_table, pause
from kotx.cli.play.recap import last_turns, recap
from kotx.cli.screen import clear_screen, console, print_events, print_line
from kotx.core.errors import BadInput, IllegalAction
from kotx.core.events import Event, GameEnded
from kotx.evolutions import EvolutionsView
from kotx.match import Match, UndoRequest


class Terminal:
    """Steps a paced match, and asks its people for their moves. With none, it prints each event."""

    def __init__(self, match: Match, resumed: bool) -> None:
        self._match, self._resumed = match, resumed
        self._people = {seat: HumanPlayer(match, seat, resumed) for seat in match.people}
        self._names = [player.name for player in match.game.players]
        self._since: int | None = None  # the revision that the shared screen has reached
        self._last: int | None = None  # the seat that was asked last
        self._private: int | None = None  # the seat whose secrets may be on the screen
        self._idle = False  # whether that seat has had no choice since it took the keyboard

    def play(self, save: Callable[[], object]) -> None:
        """Play until the game is over, or until a person quits and `save` succeeds."""
        if self._people:
            print_line(
                "Type a choice or its number. Also: hint, ?CARD, undo, help, and quit to save."
            )
        else:
            print_events(self._news())
        try:
            while not self._match.game.over:
                try:
                    self._play_on()
                except Quit:
                    if _saves(save):
                        return
        finally:
            self._hide_secrets()
        if self._people:
            self._print_end()

    def _play_on(self) -> None:
        match, seat = self._match, self._match.game.decider or 0
        if match.due == "bot":
            match.step()
            print_events(() if self._people else self._news())
        elif self._request():
            self._settle_undo()
        elif len(self._people) > 1 and seat != self._private and self._has_secrets(seat):
            self._hand_over(seat)  # even for a forced pass, or the others would learn of the hand
        elif match.due:
            match.step()
        else:
            self._ask(seat)

    def _ask(self, seat: int) -> None:
        if seat != self._private:
            self._take_keyboard_back()
            self._since = self._match.revision
        self._last, self._idle = seat, False
        if self._people[seat].decide() == "undo":
            self._settle_undo()

    def _hand_over(self, seat: int) -> None:
        self._take_keyboard_back()
        self._print_recap()
        typed = pause(f"Pass the keyboard to {self._names[seat]}, then press Enter.")
        if typed == "undo" and self._last is not None:  # they still have the keyboard
            try:
                self._match.undo(self._last, self._match.revision)
            except IllegalAction as refusal:
                console.print(draw_refusal(refusal))
            else:
                self._settle_undo()
            return
        clear_screen()
        self._private, self._idle = seat, True
        self._forget_tables()

    def _take_keyboard_back(self) -> None:
        if self._idle and self._private is not None:
            pause(f"{self._names[self._private]}, you have nothing to play. Press Enter.")
            self._last = self._private
        self._hide_secrets()

    def _has_secrets(self, seat: int) -> bool:
        """Return True if the seat sees what another person does not. That fact itself is public."""
        updates = {s: self._match.update(s, self._match.revision) for s in self._people}
        view, cards = updates[seat].view, updates[seat].cards
        evolutions, shown = view.plugins.of(EvolutionsView), updates[seat].plugin_texts
        return (
            any(card.place in ("hand", "peeked") for card in cards)
            or bool(evolutions and evolutions.drawn)
            or any(other.plugin_texts != shown for other in updates.values())
        )

    def _hide_secrets(self) -> None:
        if self._private is not None:
            clear_screen()
            self._forget_tables()
        self._private = None

    def _forget_tables(self) -> None:
        for person in self._people.values():
            person.forget_table()

    def _request(self) -> UndoRequest | None:
        return self._match.update(None, self._match.revision).undo

    def _settle_undo(self) -> None:
        """Ask each person who must agree to an undo, and say where the game then stands."""
        match, game = self._match, self._match.game
        while asked := self._request():
            self._hide_secrets()
            self._print_recap()
            name, other = self._names[asked.seat], asked.waiting_for[0]
            print_line(f"{name} asks to undo a choice, which goes back to {_turn(asked.turn)}.")
            agrees = confirm(f"{self._names[other]}, do you agree?")
            match.answer_undo(other, match.revision, agrees)
            if not agrees:
                print_line(f"{self._names[other]} does not agree, so the game goes on.")
                break
        else:
            again = f"{self._names[game.decider or 0]} chooses again"
            print_line(f"The game is back in {_turn(game.turn)}, where {again}.", "bold")
        self._forget_tables()

    def _news(self) -> Sequence[Event]:
        """Return the events that have not been on the shared screen."""
        events: Sequence[Event] = self._match.update(None, self._since).events
        if self._resumed and self._people and self._since is None:
            events = last_turns(events, len(self._names))
        self._since = self._match.revision
        return events

    def _print_recap(self) -> None:
        for part in recap(self._news(), reader=None, dice_shown=False):
            console.print(part)

    def _print_end(self) -> None:
        update, recent = self._people[min(self._people)].catch_up()
        if len(self._people) > 1:
            recent = recap(self._news(), reader=None, dice_shown=False)
        for part in (*recent, draw_table(update)):
            console.print(part)
        print_events(event for event in update.events if isinstance(event, GameEnded))


def _turn(turn: int) -> str:
    return f"turn {turn}" if turn else "the set-up"


def _saves(save: Callable[[], object]) -> bool:
    try:
        save()
    except BadInput as error:
        echo(f"{error}\nNot saved. Fix that and quit again, or press Ctrl-C.", err=True)
        return False
    return True
