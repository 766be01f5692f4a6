"""A game in progress: a table, an agenda of steps, and the pause at which it stands."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, ClassVar, Generic, Self, TypeVar

from kotx.core.actions import Action, action
from kotx.core.chance import CHANCE, Chance, Pick, Rng, Unanswered
from kotx.core.errors import BadInput, IllegalAction, KotxError, MalformedAction, PluginError, quote
from kotx.core.events import Event, GameEnded
from kotx.core.record import Record
from kotx.core.rules import Rules
from kotx.core.steps import Decision, Options, Outcome, Pause, Step
from kotx.core.table import BaseTable, Player
from kotx.core.turns import Over
from kotx.core.words import join_words, slug

T_co = TypeVar("T_co", bound=BaseTable, covariant=True)
_MAX_STEPS = range(20_000)  # steps between two pauses; a busy turn takes about a hundred
_RUNNING = Pause()


class Game(Generic[T_co]):
    """One game, always paused at a decision, at chance, or at its end. Made by `new_game`."""

    __slots__ = (
        *("rules", "table", "agenda", "rng", "stepwise"),
        *("pending", "over", "events", "record", "answered", "loaded"),
    )
    rules: Any  # each game's steps know their own kind of Rules
    pickler: ClassVar[Callable[[Any], tuple[Any, ...]]]

    def __init__(
        self, rules: Rules[Any], table: T_co, agenda: list[Step], rng: Rng, stepwise: bool = False
    ) -> None:
        self.rules = rules
        self.table = table
        self.agenda = agenda
        self.rng = rng
        self.stepwise = stepwise
        self.pending = _RUNNING
        self.over = False
        self.events: list[Event] = []
        """What has happened since the last action, or since the start."""
        self.record: Record | None = None
        """The game's history, if it was begun with `record=True`."""
        self.answered = ""  # the last rule to give effects, for naming a runaway chain
        self.loaded: tuple[str, int] | None = None  # the save that it came from, and in which turn

    # Reading the game.

    @property
    def players(self) -> tuple[Player, ...]:
        return self.table.players

    @property
    def turn(self) -> int:
        """The number of turns begun so far."""
        return self.table.turn

    @property
    def decider(self) -> int | None:
        """The seat that must decide, CHANCE for a throw or draw, or None once the game is over."""
        if isinstance(self.pending, Decision):
            return self.pending.seat
        return CHANCE if isinstance(self.pending, Chance) else None

    @property
    def chance(self) -> Chance | None:
        """The throw or draw that a game with `chance="manual"` is waiting for."""
        return self.pending if isinstance(self.pending, Chance) else None

    @property
    def outcome(self) -> Outcome | None:
        """The winners and the reason, once the game is over."""
        return self.pending if isinstance(self.pending, Outcome) else None

    @property
    def winners(self) -> list[int]:
        """The seats that won. Empty while the game goes on, and when nobody won."""
        return list(self.pending.winners) if isinstance(self.pending, Outcome) else []

    @property
    def broken(self) -> bool:
        """True if Ctrl-C, or a fault in kotx, stopped the game half-way through a step."""
        return self.pending is _RUNNING

    def legal_actions(self) -> tuple[Action, ...]:
        """What the decider may do. An action that does nothing, if there is one, comes first."""
        return self.pending.actions

    def view(self, seat: int) -> Any:
        """What a seat may know, as the game's own kind of `View`."""
        table, pending = self.table, self.pending
        self._check_seat(seat)
        asked: tuple[object, ...] = ((), None, None)
        if isinstance(pending, Decision) and pending.seat == seat:
            asked = (pending.actions, pending.moment, pending.about and copy(pending.about))
        plugins = {name: plugin.view(table, seat) for name, plugin in self.rules.plugins.items()}
        return self.rules.view(table, seat, table.turn, table.active, self.outcome, *asked, plugins)

    def position(self) -> dict[str, Any]:
        """The whole table, secrets included, in the keys that `new_game(position=...)` takes."""
        position: dict[str, Any] = self.rules.describe(self.table)
        return position

    # Playing it.

    def apply(self, action: str) -> list[Event]:
        """Take an action, or its text, and play on to the next pause. Returns what happened.

        An action that is not legal raises IllegalAction and changes nothing. Nor does one in the
        course of which a plugin fails.
        """
        if self.record is None and not self.rng.supplied and self.rules.trusted:
            try:
                steps = self.pending.options[action]  # type: ignore[index]
            except (KeyError, TypeError):
                pass
            else:
                self.agenda[-1:] = steps[::-1]
                return self.run()
        return self._apply_with_care(self.parse_action(action))

    def parse_action(self, text: object) -> Action:
        """The legal action that some text means."""
        if not isinstance(text, str):
            raise MalformedAction(f"an action is text such as 'stop', not {quote(text)}")
        meant, pending = action(text), self.pending
        if isinstance(pending, Chance):
            pending.check(meant)
            return meant
        if not isinstance(pending, Decision):
            state = "is over" if self.over else "was stopped by an error"
            raise IllegalAction(f"{quote(text)} is not legal: the game {state}")
        if meant in pending.options:
            return meant
        for legal in pending.actions:  # "play Monkey Leap"
            if slug(legal) == slug(meant):
                return legal
        some = ", ".join(pending.actions[:8]) + (", ..." if len(pending.actions) > 8 else "")
        name = self.players[pending.seat].name
        raise IllegalAction(f"{quote(text)} is not legal now; {name} may: {some}")

    def _apply_with_care(self, chosen: Action) -> list[Event]:
        """Keep the record, and undo everything if a plugin fails or supplied dice do not fit."""
        before, log, pending = self.clone(), self.rng.log, self.pending
        logged = len(log or ())
        if isinstance(pending, Decision):
            self.agenda[-1:] = pending.options[chosen][::-1]
            if log is not None:
                log.append(f"{self.players[pending.seat].id}: {chosen}")
        else:
            self.rng.supplied = (chosen, *self.rng.supplied)
        try:
            events = self.run()
        except BaseException:
            self.restore(before)
            if log is not None:
                del log[logged:]
                self.rng.log = log
            raise
        if self.record:
            self.record.note(self)
        return events

    def restore(self, earlier: "Game[Any]") -> None:
        """Go back to a clone that was taken earlier."""
        for name in ("table", "agenda", "rng", "pending", "events", "over"):
            setattr(self, name, getattr(earlier, name))

    def clone(self, seed: int | None = None, *, seen_by: int | None = None) -> Self:
        """An independent copy, with the same luck unless a seed gives it new luck.

        With `seen_by`, the luck is always new, and whatever that seat cannot see is dealt anew.
        A clone keeps no record.
        """
        twin = type(self)(
            self.rules, self.table.copy(), self.agenda.copy(), self.rng.copy(), self.stepwise
        )
        twin.pending, twin.over, twin.events = self.pending, self.over, self.events.copy()
        twin.loaded = self.loaded
        if seed is not None or seen_by is not None:
            twin.rng = Rng.seeded(seed, self.rng.manual)
        if seen_by is not None:
            twin._redeal(seen_by)
        return twin

    def _redeal(self, seat: int) -> None:
        self._check_seat(seat)
        if isinstance(self.pending, Pick) and self.pending.verb == "draw":
            raise KotxError("cards cannot be dealt anew in the middle of a draw: answer it first")
        self.rules.redeal(self.table, self.rng)
        for name, plugin in self.rules.plugins.items():
            self.rules.store(self.table, name, plugin.redeal(self.table, seat, self.rng))
        self.events = self.events + self.run()  # the same seat is asked, with its new hand

    def _check_seat(self, seat: int) -> None:
        if seat not in range(len(self.players)):
            last = len(self.players) - 1
            raise BadInput(f"there is no seat {quote(seat)}: seats are numbered 0 to {last}")

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.pickler(self)

    def __repr__(self) -> str:
        if isinstance(self.pending, Decision):
            state = f"{self.players[self.pending.seat].name} to decide ({self.pending.moment})"
        elif self.over:
            state = (
                f"won by {join_words([self.players[s].name for s in self.winners] or ['nobody'])}"
            )
        else:
            state = "waiting for chance" if self.chance else "stopped by an error"
        return f"<{self.rules.title}, turn {self.turn}: {state}>"

    # For steps.

    def run(self) -> list[Event]:
        """Work through the agenda until a step pauses."""
        agenda = self.agenda
        events = self.events = []
        self.pending = _RUNNING
        try:
            for _ in _MAX_STEPS:
                step = agenda.pop()
                if (pause := step.run(self)) is not None:
                    break
            else:
                raise self._runaway()
        except Unanswered as waiting:
            pause = waiting.chance
        except Exception as error:
            if isinstance(error, AttributeError) and not isinstance(step, Step):
                cause = f"{self.answered} gave {quote(step)}, which is no effect"
                raise PluginError(cause) from None
            self._blame_the_save(error)
            raise
        agenda.append(step)
        self.pending = pause
        players = self.rules.players
        for event in events:
            event.players = players
        return events

    def _blame_the_save(self, error: Exception) -> None:
        """Saved steps show their faults only as they run, or in the round that follows."""
        if not self.loaded or isinstance(error, KotxError):
            return
        source, turn = self.loaded
        if self.turn <= turn + len(self.players):
            cause = f"the saved turn cannot go on ({quote(error)})"
            fault = f"state.agenda: {cause}; the save was edited, or a plugin failed"
            raise BadInput(fault, source=source) from error

    def _runaway(self) -> PluginError:
        names = {self.answered}
        for _ in range(500):
            if not self.agenda or self.agenda.pop().run(self):
                break
            names.add(self.answered)
        culprits = join_words(sorted(name for name in names if name) or ["the rules"])
        return PluginError(f"a chain of triggers does not end; it keeps running {culprits}")

    def push(self, *steps: Step) -> None:
        """Do these steps next, in this order."""
        self.agenda += steps[::-1]

    def ask(
        self, seat: int, moment: str, options: Options, about: Step | None = None
    ) -> Decision | None:
        """A decision to pause at. With one option, only a stepwise game asks."""
        if len(options) > 1 or (self.stepwise and options):
            return Decision(seat, moment, options, about)
        self.push(*next(iter(options.values())))
        return None

    def finish(self, winners: Sequence[int], reason: str, how: str) -> None:
        self.events.append(GameEnded(tuple(winners), reason, how))
        self.agenda[:] = [Over(tuple(winners), reason)]
