"""Turning a sketch of a case into a whole one, by playing it on kotx's engine.

A sketch's dice and choices are only wishes. What does not fit is dropped, and what is missing is
made up: at random in a new scenario, and as idly as possible in one that is being shrunk.
"""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any

import attrs

from kotx.assembly.setups import RACE
from kotx.conformance.case import Case, Choice, State, Turn
from kotx.conformance.needs import ENTERING
from kotx.conformance.parts import all_parts
from kotx.conformance.protocol import Capabilities
from kotx.conformance.referee import Answer, Fitted, TracedTurn, start_game
from kotx.conformance.requests import choices_of
from kotx.conformance.results import is_ordered
from kotx.conformance.script import default_action
from kotx.core.actions import Action, action
from kotx.core.chance import Dice, Pick, Throw, without
from kotx.core.errors import BadInput
from kotx.core.game import Game
from kotx.core.steps import Decision
from kotx.kaiju.base.events import Moved, Rerolled, Rolled
from kotx.kaiju.base.rolling import FIRST_ROLL
from kotx.tokyo import TOKYO

BOOKKEEPING = ("peeked", "extra_turns", "interrupted", "marks", "lingering")
"""Engines keep these in their own ways, so they are compared only if `keys` names them."""
SEEN_BY_ALL = ("evolution_shown", "evolution_spent")
"""These decide only who is asked to pass, which no script shows, so no engine hears of them."""
_IDLE = ("1", "2", "3", "celebrity", "destruction", "ouch")
"""Two of any of these faces do nothing, at a bare table."""
_ORDERLY_ENDINGS = ("stars", "last-standing", "no-survivor", "capture")
"""Any other win comes at once, and no rule says how much of the turn has happened by then."""
_EXTRA_SIDES = (0, 0, 2, 6)  # more sides with one face, since fair dice seldom show four alike


class _Unplayable(Exception):
    """The turn needs something that the engine lacks."""


def improvise(
    sketch: Case, engine: Capabilities, rng: Random | None = None, eager_for: Collection[str] = ()
) -> Fitted | None:
    """Return a sketch with its whole script, and with kotx's results as what it expects.

    It ends before the first turn that the engine could not play. Return None if that leaves no
    turn, or if the position is impossible. Random choices favour the cards in `eager_for`.
    """
    try:
        game = start_game(sketch)
    except BadInput:
        return None
    state, turns, traces = State.from_position(game.position()), [], []
    for wishes in sketch.turns:
        if game.over:
            break
        try:
            turn, trace = _Improviser(game, engine, wishes, rng, eager_for).play(state)
        except _Unplayable:
            break
        assert trace.state
        state = trace.state
        turns.append(turn)
        traces.append(trace)
    return Fitted(attrs.evolve(sketch, turns=tuple(turns)), traces) if turns else None


def compares(engine: Capabilities, key: str) -> bool:
    """Return True if an engine must report a key as kotx has it."""
    if key in BOOKKEEPING and engine.keys is None:
        return False
    return key not in SEEN_BY_ALL and engine.has_key(key)


def is_idle(face: str, dice: Sequence[str]) -> bool:
    """Return True if a face of these dice does nothing by the base rules."""
    return face in _IDLE and dice.count(face) <= 2


def padded(dice: Sequence[str], count: int, faces: Sequence[str]) -> Dice:
    """Return so many dice, by dropping or adding the faces that do least."""
    dice = tuple(dice)
    while len(dice) > count:
        dice = without(dice, max(dice[::-1], key=lambda face: is_idle(face, dice)))
    while len(dice) < count:
        dice += (min(faces, key=lambda face: not is_idle(face, (*dice, face))),)
    return dice


class _Improviser:
    """Plays one turn, and writes down its script."""

    def __init__(
        self,
        game: Game[Any],
        engine: Capabilities,
        wishes: Turn,
        rng: Random | None,
        eager_for: Collection[str],
    ) -> None:
        self.game, self.engine, self.wishes = game, engine, wishes
        self.rng, self.eager_for = rng, eager_for
        self.ids = [player.id for player in game.players]
        self.throws, self.choices = [*wishes.throws], [*wishes.choices]
        self.draws = [*wishes.draws, *(spin.replace(" ", "-") for spin in wishes.spins)]
        self.asked: list[Answer] = []
        self.restless = rng is not None and rng.random() < 0.2
        """True if the roller takes nearly every reroll, as it must to reach its last."""

    def play(self, before: State) -> tuple[Turn, TracedTurn]:
        game, by = self.game, self.ids[self.game.table.active]
        dice, throws, draws, spins = None, [], [], []
        events = [*game.apply("begin")] if "begin" in game.pending.options else []
        while True:
            match game.pending:
                case Throw() as throw:
                    faces = self._throw(throw)
                    if throw.why == FIRST_ROLL:
                        dice = faces
                    else:
                        throws.append(faces)
                    answer = f"roll {' '.join(faces)}"
                case Pick(verb="spin", cards=sectors):
                    spins.append(self._draw(sectors).replace("-", " "))
                    answer = f"spin {spins[-1]}"
                case Pick(cards=cards):
                    draws.append(self._draw(cards))
                    answer = f"draw {draws[-1]}"
                case Decision() as decision if decision.moment != "begin":
                    answer = self._choose(decision)
                case _:
                    break
            events += game.apply(answer)
        state = State.from_position(game.position())
        trace = TracedTurn(
            by=by,
            before=before,
            state=state,
            winners=tuple(self.ids[seat] for seat in game.winners) if game.over else None,
            dice=getattr(game.table, "dice", ()),
            asked=self.asked,
            draws=draws,
            events=events,
        )
        if self.engine.enter == "on-smash" and self._entered_without_smash(trace):
            raise _Unplayable
        tried = self._temptations(trace) if self.rng else self.wishes.refused
        turn = Turn(
            by=by,
            dice=dice,
            throws=tuple(throws),
            spins=tuple(spins),
            draws=tuple(draws),
            choices=tuple(choices_of(trace)),
            never=tuple(never for never in self.wishes.never if not self._came_up(never)),
            refused=tuple(choice for choice in tried if not trace.allows(choice)),
            winners=trace.winners,
            expect=self._expected(state),
        )
        return turn, trace

    def _throw(self, throw: Throw) -> Dice:
        faces = [face for face in throw.faces if not self.engine.lacks_face(face)]
        if throw.why == FIRST_ROLL:
            wished = self.wishes.dice or ()
        else:
            wished = self.throws.pop(0) if self.throws else ()
        extra = []
        for sides in throw.extra:
            face = next((face for face in wished if face in sides), None)
            wished = without(wished, face) if face else wished
            extra.append(face or (self.rng.choice(sides) if self.rng else sides[0]))
        wished = tuple(face for face in wished if face in throw.faces)
        if self.rng is None or not throw.count:
            return (*padded(wished, throw.count, faces), *extra)
        loaded = (*faces, *[self.rng.choice(faces)] * self.rng.choice(_EXTRA_SIDES))
        return (*(*wished, *self.rng.choices(loaded, k=throw.count))[: throw.count], *extra)

    def _draw(self, cards: Sequence[str]) -> str:
        for card in self.draws:
            if card in cards:
                self.draws.remove(card)
                return card
        return self.rng.choice(cards) if self.rng else cards[0]

    def _choose(self, decision: Decision) -> Action:
        seat, moment, legal = self.ids[decision.seat], decision.moment, decision.actions
        default, wish = default_action(legal), None
        if len(legal) == 1:
            chosen = legal[0]
        elif not self.engine.has_moment(moment):
            if default is None:
                raise _Unplayable
            chosen = default
        elif wish := self._wish(seat, moment, legal):
            chosen = wish
        else:
            chosen = (
                self._at_random(self.rng, decision, default) if self.rng else default or legal[0]
            )
        if any(map(self.engine.lacks_face, chosen.args)):
            raise _Unplayable
        # A `stay` that is listed can be followed by a `yield` that must be refused.
        insists = wish or (self.rng and moment == "yield" and self.rng.random() < 0.5)
        listed = (
            len(legal) > 1
            and self.engine.has_moment(moment)
            and (chosen != default or bool(insists))
        )
        self.asked.append(Answer(Choice(seat, chosen, moment), legal, listed))
        return chosen

    def _wish(self, seat: str, moment: str, legal: Sequence[Action]) -> Action | None:
        for choice in self.choices:
            if choice.applies_to(seat, moment) and choice.action in legal:
                self.choices.remove(choice)
                return choice.action
        return None

    def _at_random(self, rng: Random, decision: Decision, default: Action | None) -> Action:
        able = [a for a in decision.actions if a != default and self._is_able(a, decision.moment)]
        eager = [a for a in able if a.verb != "play" and a.args and a.args[0] in self.eager_for]
        if eager and rng.random() < 0.7:
            return rng.choice(eager)
        keen = {"roll": 0.95 if self.restless else 0.15, "buy": 0.3 if self.eager_for else 0.6}
        if default and not (able and rng.random() < keen.get(decision.moment, 0.6)):
            return default
        if decision.moment == "roll":  # the fewer are thrown again, the more of a loaded roll stays
            return min(rng.choices(able, k=3), key=len)
        return rng.choice(able or decision.actions)

    def _is_able(self, chosen: Action, moment: str) -> bool:
        if moment == "buy":  # a host offers the pack's cards before its market, or after it
            done = (a.choice for a in self.asked if a.choice.moment == "buy" and a.listed)
            return all((c.action.verb == "play") == (chosen.verb == "play") for c in done)
        return self.engine.faces is None or not any(map(self.engine.lacks_face, chosen.args))

    def _came_up(self, never: Choice) -> bool:
        asked = (a for a in self.asked if never.applies_to(a.choice.seat, str(a.choice.moment)))
        return any(never.forbids(legal) for answer in asked for legal in answer.legal)

    def _entered_without_smash(self, trace: TracedTurn) -> bool:
        if self.game.rules.setup.game != TOKYO.game or TOKYO.attack in trace.dice:
            return False
        moves = (event for event in trace.events if isinstance(event, Moved))
        entered = any(m.place in TOKYO.inside and self.ids[m.seat] == trace.by for m in moves)
        return entered or any(a.listed and a.choice.moment == ENTERING for a in self.asked)

    def _temptations(self, trace: TracedTurn) -> Iterator[Choice]:
        """Yield one more reroll, a yield and a purchase, which may or may not be legal."""
        assert self.rng and trace.state  # noqa: PT018
        if not self.engine.refuses or self.game.rules.setup.game == RACE:
            return
        city, roller, tried = self.game.table.city, str(trace.by), []
        rolls = [e for e in trace.events if isinstance(e, Rerolled | Rolled)]
        for roll in [e for e in rolls if e.dice and not getattr(e, "why", "")][-1:]:
            tried.append(Choice(roller, action(f"reroll {self.rng.choice(roll.dice)}"), "roll"))
        leave = "yield" if city.game == TOKYO.game else f"flee {self.rng.choice(city.outside)}"
        for seat, keys in trace.before.seats.items():
            if keys["place"] in city.inside and seat != roller:
                tried.append(Choice(seat, action(leave), "yield"))
        market: Any = trace.state.table.get("market")
        if market and self.engine.has_key("market"):
            purchase = self.rng.choice([f"buy {market[0]}", f"buy {market[-1]}", "sweep"])
            tried.append(Choice(roller, action(purchase), "buy"))
        yield from (choice for choice in tried if self.engine.has_moment(choice.moment))

    def _expected(self, state: State) -> State:
        """Leave out shuffled decks, which have no order, and `skips` if nothing can cause one."""
        setup, outcome = self.game.rules.setup, self.game.outcome
        if outcome and outcome.reason not in _ORDERLY_ENDINGS:
            return State({})
        own = any(name not in all_parts() for name, _ in setup.expansions)
        skipping = setup.game == RACE or setup.evolutions or own
        kept = {}
        for name, keys in state.sections().items():
            kept[name] = {
                key: value
                for key, value in keys.items()
                if compares(self.engine, key)
                and not key.endswith(("_shuffled", "_bottom"))
                and not (is_ordered(key) and keys.get(f"{key}_shuffled"))
                and (skipping or key != "skips")
            }
        return State.from_sections(kept)
