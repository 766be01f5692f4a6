"""Playing a case's script on kotx's own engine."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import attrs

from kotx.conformance.case import Case, Choice, Turn
from kotx.core.actions import Action, action
from kotx.core.chance import Chance, Pick, Throw
from kotx.core.errors import KotxError
from kotx.core.events import Event
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.record import Start
from kotx.core.steps import Decision
from kotx.formats.positions import Keys
from kotx.formats.starting import begin
from kotx.games.setups import rules_for
from kotx.kaiju.rolling import FIRST_ROLL


@attrs.frozen
class Asked:
    """A decision and what was chosen, which a script has `listed` or leaves to the default."""

    choice: Choice
    legal: tuple[Action, ...]
    listed: bool


@attrs.define
class Trace:
    """What happened in a turn on kotx's engine."""

    asked: list[Asked] = attrs.field(factory=list)
    draws: list[str] = attrs.field(factory=list)
    events: list[Event] = attrs.field(factory=list)


@attrs.frozen
class Report:
    """How things stand after a turn, or the `fault` for which its script could not be played."""

    by: str | None = None
    state: Mapping[str, Keys] = attrs.field(factory=dict)
    winners: tuple[str, ...] | None = None
    fault: str | None = None
    trace: Trace = attrs.field(factory=Trace)


class OffScript(KotxError):
    """The game does not go as a turn's script says."""


def start(case: Case, plugins: tuple[Plugin[Any], ...] = ()) -> Game[Any]:
    rules = rules_for(case.setup, plugins)
    return begin(rules, Start(0, case.position, chance="manual", stepwise=True))


def play(
    case: Case, plugins: tuple[Plugin[Any], ...] = (), skipping: Collection[str] = ()
) -> Iterator[Report]:
    """A report for each turn, up to the first that goes off its script.

    At the moments in `skipping`, a listed choice is taken only if there is no other.
    """
    game = start(case, plugins)
    for index, turn in enumerate(case.turns):
        in_setup = case.position is None and not index
        by, script = game.table.active, _Script(turn, skipping)
        try:
            if game.over:
                raise OffScript("the game is already over")
            if not in_setup:
                script.trace.events += game.apply("begin")
            script.play(game)
        except KotxError as error:
            seat = None if in_setup or game.over else game.players[by].id
            yield Report(seat, fault=str(error), trace=script.trace)
            return
        yield _report(game, game.table.active if in_setup else by, script.trace)


def _report(game: Game[Any], by: int, trace: Trace) -> Report:
    ids = [player.id for player in game.players]
    position = game.position()
    seats = position.pop("seats")
    winners = tuple(ids[seat] for seat in game.winners) if game.over else None
    return Report(ids[by], {**seats, "table": position}, winners, trace=trace)


class _Script:
    def __init__(self, turn: Turn, skipping: Collection[str]) -> None:
        self.dice = deque([] if turn.dice is None else [turn.dice])
        self.throws = deque(turn.throws)
        self.spins = deque(turn.spins)
        self.draws = deque(turn.draws)
        self.choices = deque(turn.choices)
        self.never = turn.never
        self.skipping = skipping
        self.trace = Trace()

    def play(self, game: Game[Any]) -> None:
        while not game.over:
            pending = game.pending
            if isinstance(pending, Chance):
                answer = self._answer(pending)
            elif isinstance(pending, Decision) and pending.moment != "begin":
                answer = self._ask(pending, game.players[pending.seat].id)
            else:
                break
            self.trace.events += game.apply(answer)
        if self.choices:
            raise OffScript(f"the choice '{self.choices[0]}' was never legal")
        for throw in (*self.dice, *self.throws):
            if throw:
                raise OffScript(f"the dice '{' '.join(throw)}' were never thrown")
        if self.spins:
            raise OffScript(f"'{self.spins[0]}' was never spun")
        if self.draws:
            raise OffScript(f"'{self.draws[0]}' was never drawn")

    def _answer(self, chance: Chance) -> str:
        if chance.verb == "spin":
            if not self.spins:
                raise OffScript("no spin is given")
            return f"spin {self.spins.popleft()}"
        if isinstance(chance, Pick):  # discards that go back into a deck keep their order
            self.trace.draws.append(self.draws.popleft() if self.draws else chance.cards[0])
            return f"draw {self.trace.draws[-1]}"
        assert isinstance(chance, Throw)
        throws = self.dice if chance.why == FIRST_ROLL else self.throws
        if not throws:
            raise OffScript(f"no dice are given for {chance.why}, which takes {chance.count}")
        return f"roll {' '.join(throws.popleft())}"

    def _ask(self, decision: Decision, seat: str) -> str:
        waiting = len(self.choices)
        choice = Choice(seat, action(self._decide(decision, seat)), decision.moment)
        self.trace.asked.append(Asked(choice, decision.actions, len(self.choices) < waiting))
        return choice.action

    def _decide(self, decision: Decision, seat: str) -> str:
        for barred in self.never:
            if barred.concerns(seat, decision.moment) and any(map(barred.bars, decision.actions)):
                raise OffScript(f"'{barred}' must never be legal, but it is at @{decision.moment}")
        if self.choices and (decision.moment not in self.skipping or len(decision.actions) == 1):
            choice = self.choices[0]
            if choice.concerns(seat, decision.moment) and choice.action in decision.options:
                return self.choices.popleft().action
        if decision.passive or len(decision.actions) == 1:
            return decision.actions[0]
        raise OffScript(f"{seat} must choose one of: {', '.join(decision.actions)}")
