"""Playing a case's script on kotx's own engine."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import attrs

from kotx.assembly.setups import rules_for
from kotx.conformance.case import Case, Choice, State, Turn
from kotx.conformance.parts import table_decks
from kotx.conformance.protocol import TurnResult, describe_leftover
from kotx.conformance.script import OffScript, Script
from kotx.core.actions import Action, action
from kotx.core.chance import Chance, Pick, Throw
from kotx.core.errors import KotxError
from kotx.core.events import Event
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.record import Start
from kotx.core.steps import Decision
from kotx.formats.starting import begin
from kotx.kaiju.base.rolling import FIRST_ROLL


@attrs.frozen
class Answer:
    """A choice and the actions that were legal. `listed` is False if it was the default."""

    choice: Choice
    legal: tuple[Action, ...]
    listed: bool


@attrs.frozen(kw_only=True)
class TracedTurn(TurnResult):
    """A turn's result on kotx's engine, with its decisions, draws and events."""

    before: State = attrs.field(factory=lambda: State({}))
    never: tuple[Choice, ...] = ()
    dice: tuple[str, ...] = ()
    """The final dice."""
    asked: list[Answer] = attrs.field(factory=list)
    draws: list[str] = attrs.field(factory=list)
    events: list[Event] = attrs.field(factory=list)

    def script_errors(self, turn: Turn) -> Iterator[str]:
        """Yield the ways in which kotx could not follow the script."""
        if self.stuck:
            yield self.stuck
        yield from (f"'{c}' must be refused, but is legal" for c in turn.refused if self.allows(c))

    def leftover_errors(self, turn: Turn) -> Iterator[str]:
        """Yield nothing, since kotx is stuck if it has anything left over."""
        return iter(())

    def allows(self, choice: Choice) -> bool:
        """Return True if a choice would be taken, were it listed after all the others."""
        for answer in reversed(self.asked):
            if choice.applies_to(answer.choice.seat, str(answer.choice.moment)):
                if answer.listed and len(answer.legal) > 1:
                    return False
                if choice.action in answer.legal:
                    return True
        return False


@attrs.frozen
class Fitted:
    """A case as an engine is sent it, and how kotx plays that."""

    case: Case
    turns: Sequence[TracedTurn]
    left_out: Sequence[str] = ()
    """What the engine would need for the checks that were dropped."""

    def until(self, turns: int) -> "Fitted":
        """Return only the first so many turns."""
        return Fitted(attrs.evolve(self.case, turns=self.case.turns[:turns]), self.turns[:turns])


def start_game(case: Case, plugins: tuple[Plugin[Any], ...] = ()) -> Game[Any]:
    """Create the case's game, paused at its position or its set-up."""
    rules = rules_for(case.setup, case.outside + plugins)
    position = None
    if case.position is not None:  # a card is in force only if the case says so
        none_in_force = {deck.pile_keys()[0]: None for deck in table_decks(rules)}
        position = none_in_force | case.position.to_position(case.turns[0].by)
    return begin(rules, Start(0, position, chance="manual", stepwise=True))


def play(
    case: Case, plugins: tuple[Plugin[Any], ...] = (), skipping: Collection[str] = ()
) -> Iterator[TracedTurn]:
    """Play a case and yield each turn's result, up to the first that is stuck.

    At the moments in `skipping`, a listed choice is taken only if there is no other.
    """
    game, script = start_game(case, plugins), Script(strict=True, skipping=skipping)
    ids = [player.id for player in game.players]
    state = State.from_position(game.position())
    for index, turn in enumerate(case.turns):
        in_setup = case.position is None and not index
        by, trace = game.table.active, TracedTurn(before=state, never=turn.never)
        script.start(turn)
        try:
            if game.over:
                raise OffScript("the game is already over")
            if not in_setup:
                trace.events.extend(game.apply("begin"))
            _play_turn(game, script, trace)
        except KotxError as error:
            seat = None if in_setup or game.over else ids[by]
            yield attrs.evolve(trace, by=seat, stuck=str(error))
            return
        state = State.from_position(game.position())
        yield attrs.evolve(
            trace,
            by=ids[game.table.active if in_setup else by],
            state=state,
            dice=getattr(game.table, "dice", ()),
            winners=tuple(ids[seat] for seat in game.winners) if game.over else None,
        )


def _play_turn(game: Game[Any], script: Script, trace: TracedTurn) -> None:
    """Answer each pause from the script until the next turn, and record it in `trace`."""
    while not game.over:
        match game.pending:
            case Chance(verb="spin"):
                answer = "spin {} {}".format(*script.spin())
            case Pick(cards=cards):  # discards that go back into a deck keep their order
                trace.draws.append(script.draw(cards) if script.draws else cards[0])
                answer = f"draw {trace.draws[-1]}"
            case Throw(dice=dice, why=why):
                count = len(dice)
                faces = script.first_roll(count) if why == FIRST_ROLL else script.throw(count, why)
                answer = f"roll {' '.join(faces)}"
            case Decision(seat=seat, moment=moment, actions=legal) if moment != "begin":
                name, unused = game.players[seat].id, len(script.choices)
                answer = script.choose(name, moment, legal)
                choice = Choice(name, action(answer), moment)
                trace.asked.append(Answer(choice, legal, len(script.choices) < unused))
            case _:
                break
        trace.events.extend(game.apply(answer))
    if script.choices:
        raise OffScript(f"the choice '{script.choices[0]}' was never legal")
    if leftovers := script.leftovers():
        raise OffScript(describe_leftover(leftovers[0]))
