"""A game in progress: a table, an agenda of steps, and the pause at which it stands."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, Generic, Literal, cast

from typing_extensions import TypeVar

from kotx.core.actions import PASS, RESIGN, Action, action
from kotx.core.chance import CHANCE, Chance, Pick, Rng, Unanswered, is_manual
from kotx.core.components import MID_TURN
from kotx.core.errors import (
    BadInput,
    IllegalAction,
    KotxError,
    MalformedAction,
    PluginError,
    describe_unknown,
    quote,
)
from kotx.core.events import Event, GameEnded
from kotx.core.keys import hashable
from kotx.core.record import Record
from kotx.core.rules import Rules
from kotx.core.steps import Decision, Options, Outcome, Pause, Step
from kotx.core.table import BaseTable, Listener, Player, parse_seat, shallow_copy
from kotx.core.turns import Over, Resign
from kotx.core.view import PluginViews, View
from kotx.core.words import join_words, slug

T_co = TypeVar("T_co", bound=BaseTable, covariant=True, default=Any)
V_co = TypeVar("V_co", bound=View, covariant=True, default=Any)
R_co = TypeVar("R_co", bound=Rules[Any], covariant=True, default=Rules[Any])
S = TypeVar("S", bound=Step)
_MAX_STEPS = 20_000  # steps between two pauses; a busy turn takes about a hundred
_RUNNING = Pause()
_BROKEN = (
    "Ctrl-C or an error stopped this game in the middle of an action, so it cannot go on; "
    "go back to a clone or a save, or begin with record=True, which takes such an action back"
)


def _can_only_pass(pause: Pause) -> bool:
    return len(pause.options) == 1 and PASS in pause.options


class Game(Generic[T_co, V_co, R_co]):
    """One game, which is always paused at a decision, at chance or at its end. Use `new_game`."""

    __slots__ = (
        *("rules", "table", "agenda", "rng", "stepwise"),
        *("pending", "over", "events", "record", "last_caller"),
    )
    pickler: ClassVar[Callable[[Any], tuple[Any, ...]]]

    def __init__(
        self, rules: R_co, table: T_co, agenda: list[Step], rng: Rng, stepwise: bool = False
    ) -> None:
        self.rules = rules
        self.table = table
        self.agenda = agenda
        self.rng = rng
        self.stepwise = stepwise
        self.pending = _RUNNING
        self.over = False
        """True once the game has ended."""
        self.events: list[Event] = []
        """The events since the last action, or since the start."""
        self.record: Record | None = None
        """The game's history, if it was begun with `record=True`."""
        self.last_caller: Listener | None = None  # named in errors about its effects

    # Reading the game.

    @property
    def players(self) -> tuple[Player, ...]:
        """The players, by seat."""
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
        self.check_whole()
        return CHANCE if isinstance(self.pending, Chance) else None

    @property
    def chance(self) -> Chance | None:
        """The throw or draw that a game with `chance="manual"` is waiting for."""
        self.check_whole()
        return self.pending if isinstance(self.pending, Chance) else None

    @property
    def outcome(self) -> Outcome | None:
        """The winners and the reason, once the game is over."""
        self.check_whole()
        return self.pending if isinstance(self.pending, Outcome) else None

    @property
    def winners(self) -> list[int]:
        """The seats that won. Empty while the game goes on, and when nobody won."""
        outcome = self.outcome
        return list(outcome.winners) if outcome else []

    @property
    def story(self) -> list[Event]:
        """Every event so far. Raises KotxError unless the game was begun with `record=True`."""
        return [*self._require_record("has a story").story]

    @property
    def broken(self) -> bool:
        """True if Ctrl-C, or a bug in kotx, stopped an unrecorded game in the middle of an action.

        Reading, playing or saving the game then raises KotxError.
        """
        return self.pending is _RUNNING

    def check_whole(self) -> None:
        """Raise KotxError if the game is `broken`."""
        if self.pending is _RUNNING:
            raise KotxError(_BROKEN)

    def legal_actions(self) -> tuple[Action, ...]:
        """Return the decider's legal actions. A passive one, such as `stop`, comes first."""
        if self.pending is _RUNNING:  # written out, as this is in every turn loop
            raise KotxError(_BROKEN)
        return self.pending.actions

    def view(self, seat: int | str | None) -> V_co:
        """Return what a seat may know, as a snapshot. Pass its number, id or name, or None.

        None gives a spectator's view. An unknown seat raises BadInput.
        """
        table, pending = self.table, self.pending
        seat = None if seat is None else self._seat(seat)
        asked: tuple[object, ...] = ((), None, None, {})
        if isinstance(pending, Decision) and pending.seat == seat:
            about = pending.about and shallow_copy(pending.about)
            asked = (pending.actions, pending.moment, about, pending.effects())
        public = (table.turn, table.active, self.decider, table.resigned, self.outcome)
        return cast(V_co, self.rules.view(table, seat, *public, *asked, self.plugin_views(seat)))

    def plugin_views(self, seat: int | None) -> PluginViews:
        """Return what each plugin shows to a seat, or to a spectator."""
        table, views = self.table, PluginViews()
        for name, plugin in self.rules.plugins.items():
            views[name] = plugin.public_view(table) if seat is None else plugin.view(table, seat)
        return views

    def position(self) -> dict[str, Any]:
        """Return the whole table, secrets included, as plain keys.

        At the `begin` pause it is a `position` for `new_game`. At any other it has `mid_turn`.
        """
        self.check_whole()
        position = self.rules.describe(self.table)
        pending = self.pending
        if not (isinstance(pending, Decision) and pending.moment == "begin"):
            position[MID_TURN] = True
        return position

    def key(self) -> Hashable:
        """Return a key for a transposition table. Games with equal keys have the same future.

        It covers the rules, the whole table with its secrets, and what remains of the turn. It
        leaves out the dice to come, the history and, unless a rule may read it, the turn's number.
        """
        self.check_whole()
        table = self.table.copy()
        if self.rules.trusted:
            table.turn = min(table.turn, 1)
        return self.rules.setup, hashable(table), hashable(self.agenda)

    # Playing it.

    def apply(self, action: str) -> list[Event]:
        """Take an action, play on to the next pause, and return the events that followed.

        Raise IllegalAction if the action is not legal. The game is then unchanged, as it is when a
        plugin raises an error.
        """
        cannot_fail = self.record is None and not self.rng.supplied and self.rules.trusted
        if cannot_fail:
            try:
                steps = self.pending.options[action]  # type: ignore[index]
            except (KeyError, TypeError):
                pass
            else:
                self.pending = _RUNNING
                if len(steps) == 1:  # as for every reroll
                    self.agenda[-1] = steps[0]
                else:
                    self.agenda.pop()
                    for step in reversed(steps):
                        self.agenda.append(step)
                return self.run()
        chosen, pending = self.parse_action(action), self.pending
        if isinstance(pending, Decision):
            move = f"{self.players[pending.seat].id}: {chosen}"
            return self._move(pending.options[chosen], move)
        if cannot_fail:
            self.pending = _RUNNING
            self.rng.supplied = (chosen,)
            return self.run()
        return self._move(self.agenda[-1:], answer=chosen)

    def resign(self, seat: int | str) -> list[Event]:
        """Take a player out of the game, play on to the next pause, and return the events.

        A seat may resign whoever is deciding. It loses what it holds, as in an elimination, but no
        card rescues it or rewards anyone (R-16). Raise IllegalAction if the seat is already out or
        the game is over.
        """
        seat = self._seat(seat)
        self._check_not_ended(RESIGN)
        if not self.table.in_game(seat):
            raise IllegalAction(f"{self.players[seat].name} is already out of the game")
        move = f"{self.players[seat].id}: {RESIGN}"
        return self._move((Resign(seat), self.agenda[-1]), move)

    def parse_action(self, text: object) -> Action:
        """Return the legal action that some text means, or raise IllegalAction."""
        if not isinstance(text, str):
            raise MalformedAction(f"an action is text such as 'stop', not {quote(text)}")
        meant, pending = action(text), self.pending
        if meant.verb not in self.rules.verbs and meant not in pending.options:
            cause = describe_unknown("verb", meant.verb, self.rules.verbs)
            raise MalformedAction(f"{quote(text)} is not an action: {cause}")
        if isinstance(pending, Chance):
            pending.check(meant)
            return meant
        self._check_not_ended(text)
        assert isinstance(pending, Decision)
        if meant in pending.options:
            return meant
        for legal in pending.actions:  # "play Monkey Leap"
            if slug(legal) == slug(meant):
                return legal
        # The legal actions can show a hand, and this may be the answer to another seat.
        name = self.players[pending.seat].name
        raise IllegalAction(f"{quote(text)} is not legal now: it is not among {name}'s actions")

    def _check_not_ended(self, move: str) -> None:
        self.check_whole()
        if self.over:
            raise IllegalAction(f"{quote(str(move))} is not legal: the game is over")

    def _move(
        self, steps: Sequence[Step], move: str = "", answer: Action | None = None
    ) -> list[Event]:
        """Run these steps in place of the paused one, with a seat's move or an answer to chance."""

        def play() -> None:
            self.pending = _RUNNING
            self.agenda[-1:] = steps[::-1]
            if answer:
                self.rng.supplied = (answer, *self.rng.supplied)
            if self.record:
                self.record.run(self, move)
            else:
                self.run()

        self.all_or_nothing(play)
        return self.events

    def all_or_nothing(self, change: Callable[[], None]) -> None:
        """Make a change. After any error, Ctrl-C included, the game and record are as they were."""
        before, record = self.clone(), self.record
        before.record = record
        mark = record.mark() if record else None
        try:
            change()
        except BaseException:
            if record and mark:
                record.go_back(mark)
            self.restore(before)
            raise

    def undo(self, seat: int | str | None = None) -> None:
        """Take back the last decision, or with `seat` everything since that seat's last choice.

        A decision with only one action, such as a forced pass, is no choice. The same dice and
        cards will come again, so players may now know them in advance. Raise KotxError if the game
        has no record, and IllegalAction if there is nothing to take back.
        """
        record = self._require_record("can undo")
        earlier = Record.rewinder(self.rules, record, None if seat is None else self._seat(seat))
        earlier.events = []
        self.all_or_nothing(lambda: self.restore(earlier))

    def restore(self, earlier: "Game[Any]") -> None:
        """Go back to a clone that was taken earlier."""
        self.pending = _RUNNING  # a second Ctrl-C must not leave half of each
        for name in ("table", "agenda", "rng", "events", "over", "record", "pending"):
            setattr(self, name, getattr(earlier, name))

    def clone(
        self,
        seed: int | None = None,
        *,
        seen_by: int | str | None = None,
        chance: Literal["seeded", "manual"] | None = None,
        stepwise: bool | None = None,
    ) -> "Game[T_co, V_co, R_co]":
        """Return an independent copy, with the same dice to come unless `seed` gives new ones.

        With `seen_by`, the dice are always new, and whatever that seat cannot see is dealt anew.
        `chance` and `stepwise` are as in `new_game`, and by default as in this game. A clone keeps
        no record.
        """
        same_luck = seed is None and seen_by is None
        rng = self.rng.copy() if same_luck else Rng.seeded(seed, self.rng.manual)
        twin: Game[T_co, V_co, R_co] = Game(
            self.rules, self.table.copy(), self.agenda.copy(), rng, self.stepwise
        )
        twin.pending, twin.over, twin.events = self.pending, self.over, self.events.copy()
        if seen_by is not None:
            twin._redeal(self._seat(seen_by))
        if chance is not None or stepwise is not None:
            twin._change_pace(chance, stepwise)
        return twin

    def _change_pace(self, chance: str | None, stepwise: object) -> None:
        """A throw or draw that the game no longer waits for is made at once."""
        if isinstance(stepwise, bool):
            self.stepwise = stepwise
        elif stepwise is not None:
            raise BadInput(f"stepwise: expected True or False, not {quote(stepwise)}")
        if chance is not None:
            self.rng.manual = is_manual(chance)
        if self.chance and not self.rng.manual:
            self.events = self.events + self.run()

    def _redeal(self, seat: int) -> None:
        if isinstance(chance := self.chance, Pick) and chance.verb == "draw":
            raise KotxError("cards cannot be dealt anew in the middle of a draw: answer it first")
        rules = self.rules
        rules.redeal(self.table, self.rng)
        for name, plugin in rules.plugins.items():
            redeal = rules.checked(plugin, plugin.redeal, "redeal", "state")
            rules.store(self.table, name, redeal(self.table, seat, self.rng))
        self.events = self.events + self.run(True)  # the same seat is asked, with its new hand

    def _seat(self, seat: object) -> int:
        return parse_seat(seat, self.players, "seat")

    def _require_record(self, ability: str) -> Record:
        if self.record is None:
            raise KotxError(f"only a game begun with record=True {ability}")
        return self.record

    def __copy__(self) -> "Game[T_co, V_co, R_co]":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Game[T_co, V_co, R_co]":
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.pickler(self)

    def __repr__(self) -> str:
        if isinstance(self.pending, Decision):
            state = f"{self.players[self.pending.seat].name} to decide ({self.pending.moment})"
        elif isinstance(self.pending, Outcome):
            state = (
                f"won by {join_words([self.players[s].name for s in self.winners] or ['nobody'])}"
            )
        else:
            state = "stopped in the middle of an action" if self.broken else "waiting for chance"
        return f"<{self.rules.title}, turn {self.turn}: {state}>"

    # For steps.

    def run(self, asking_again: bool = False) -> list[Event]:
        """Work through the agenda until a step pauses. A seat asked again is never skipped."""
        agenda = self.agenda
        events = self.events = []
        self.pending = _RUNNING
        done = 0
        try:
            while True:
                step = agenda.pop()
                if (pause := step.run(self)) is not None:
                    if not self.rules.skip_passes or asking_again or not _can_only_pass(pause):
                        break
                    self.push_all(list(pause.options[PASS]))
                if (done := done + 1) == _MAX_STEPS:
                    raise self._runaway()
        except Unanswered as waiting:
            pause = waiting.chance
        agenda.append(step)
        players = self.table.players
        for event in events:
            event.players = players
        self.pending = pause
        return events

    def _runaway(self) -> PluginError:
        names = set()
        for _ in range(500):
            names.add(str(self.last_caller.owner) if self.last_caller else "the rules")
            if not self.agenda or self.agenda.pop().run(self):
                break
        culprits = join_words(sorted(names))
        return PluginError(f"a chain of triggers does not end; it keeps running {culprits}")

    def waiting(self, kind: type[S]) -> list[S]:
        """Return the steps of this class that have yet to run, the next one last."""
        return [step for step in self.agenda if isinstance(step, kind)]

    def push(self, *steps: Step) -> None:
        """Do these steps next, in this order."""
        for step in reversed(steps):
            self.agenda.append(step)

    def push_all(self, steps: list[Any]) -> None:
        """Do these steps next, in this order. The list is used up."""
        steps.reverse()
        self.agenda.extend(steps)

    def ask(
        self, seat: int, moment: str, options: Options, about: Step | None = None
    ) -> Decision | None:
        """Return a decision to pause at, or take the only option unless the game is stepwise."""
        if len(options) > 1 or (self.stepwise and options):
            return Decision(seat, moment, options, about)
        for steps in options.values():
            self.push_all(list(steps))
        return None

    def finish(self, winners: Sequence[int], reason: str, how: str) -> None:
        """End the game now. `how` completes the sentence that says who wins."""
        self.events.append(GameEnded(tuple(winners), reason, how))
        self.agenda[:] = [Over(tuple(winners), reason)]
