"""A whole run: the written cases, and then generated scenarios or random games."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

import attrs

from kotx.assembly.discovery import PluginLike
from kotx.assembly.new import Source
from kotx.conformance.boxes import Box, boxes_for
from kotx.conformance.case import ADAPTER, Case
from kotx.conformance.case_files import Selection, bundled_cases
from kotx.conformance.improvising import improvise
from kotx.conformance.names import CHANGED_WITH_ITS_NAME
from kotx.conformance.random_games import whole_game
from kotx.conformance.referee import Fitted, play
from kotx.conformance.results import (
    ERRORS,
    FAILS_RUN,
    FAILURES,
    Result,
    Run,
    Verdict,
    apply_known_failures,
    first_difference,
)
from kotx.conformance.runner import EngineLike, Runner
from kotx.conformance.scenarios import Scenarios
from kotx.conformance.simplifying import from_turn
from kotx.conformance.tracing import Tracer
from kotx.conformance.verdicts import Judge, read_waivers, size
from kotx.core.errors import BadInput, raise_if_errors

MAX_TURNS = 100
MAX_SHRUNK = 300
"""A run that has failed stops generating once it has shrunk so many more disagreements."""
Progress = Callable[[int, int], None]
"""Hears how many scenarios or games are done, and how many there are."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.run = run
        """The results so far, with the remaining cases marked as not run."""


def certify(
    engine: EngineLike | None,
    cases: Iterable[Case] | None = None,
    *,
    scenarios: int | None = None,
    **options: Any,
) -> Run:
    """Run cases and generated scenarios on an engine, and return the results.

    Raise BadInput if the engine's handshake fails, and Interrupted on Ctrl-C.

    Args:
        engine: a command, a callable such as an `Adapter`, or None for kotx's own engine.
        cases: the cases to run. By default, the bundled ones.
        scenarios: how many to generate. By default that suits the engine's cards, or is 0 if
            `cases` are given.
        options: `strict=True` fails the engine on disputed cases too, and `waive` lists its house
            rules. `seed`, `expansions` and `plugins` are for the scenarios. `log` is an open text
            file for every message. For a command, `timeout` is the seconds allowed for a reply,
            and `restarts` is how often it may be restarted.
    """
    scenarios = 0 if cases is not None and scenarios is None else scenarios
    cases = bundled_cases() if cases is None else tuple(cases)
    if engine is None:
        return _run_on_kotx(cases, **options)
    with trial(engine, cases, **options) as run:
        run.try_cases(cases)
        run.try_scenarios(scenarios)
        return run.so_far()


def _run_on_kotx(cases: Sequence[Case], known: Collection[str] = (), **options: object) -> Run:
    raise_if_errors(f"{name}: it needs an engine" for name in options if name != "strict")
    results: list[Result] = []
    try:
        for case in cases:
            wrong = first_difference(case, play(case))
            result = (
                Result(case, Verdict.FAIL, wrong.text, wrong.turn)
                if wrong
                else Result(case, Verdict.PASS)
            )
            results.append(apply_known_failures(result, known))
    except KeyboardInterrupt:
        raise Interrupted(Run(None, (*results, *_not_run(cases[len(results) :])))) from None
    return Run(None, tuple(results))


def _not_run(cases: Iterable[Case]) -> Iterator[Result]:
    return (Result(case, Verdict.NOT_RUN, "the run was interrupted") for case in cases)


@contextmanager
def trial(
    engine: EngineLike,
    cases: Sequence[Case] = (),
    *,
    strict: bool = False,
    waive: Iterable[str] = (),
    known: Collection[str] = (),
    listing: bool = False,
    selection: Selection = Selection(),  # noqa: B008
    seed: int = 0,
    expansions: Sequence[Source] = (),
    plugins: Sequence[PluginLike] = (),
    progress: Progress | None = None,
    **options: Any,
) -> Iterator["Trial"]:
    """Start an engine for a run of these cases, or of others. Turn Ctrl-C into Interrupted.

    With `listing`, the run takes no short cut past a failure, and so finds all that a later run
    will need to have `known`.
    """
    with Runner(engine, **options) as runner:
        boxes = boxes_for(runner.capabilities, selection, expansions, plugins)
        cards = {piece.card.id for box in boxes for piece in box.pieces}
        waived = read_waivers(waive, cases, cards)
        run = Trial(runner, boxes, strict, waived, known, listing, seed, progress)
        try:
            yield run
        except KeyboardInterrupt:
            run.results += _not_run(cases[len(run.results) :])
            run.cut_short = "the run was interrupted"
            raise Interrupted(run.so_far()) from None


class Trial:
    """One engine's run, as it goes on."""

    def __init__(
        self,
        runner: Runner,
        boxes: Sequence[Box],
        strict: bool,
        waived: Collection[str],
        known: Collection[str],
        listing: bool,
        seed: int,
        progress: Progress | None,
    ) -> None:
        self._runner, self._boxes, self._known, self._seed = runner, boxes, known, seed
        self._progress = progress or (lambda done, total: None)
        self._listing = listing
        self._tracer = Tracer(runner, excusing=bool(waived or known or listing))
        changed = [runner.our_ids[card] for card in CHANGED_WITH_ITS_NAME if card in runner.our_ids]
        self._judge = Judge(strict, waived, changed)
        self.results: list[Result] = []
        self.cut_short = ""
        self._scenarios = 0
        self._ids: set[str] = set()
        self._culprits: set[frozenset[str]] = set()
        """The cards that fail or are waived, which more scenarios would only blame again."""

    def so_far(self) -> Run:
        """Return the results so far."""
        engine, cards = self._runner.declared, {p.card.id for b in self._boxes for p in b.pieces}
        results = tuple(self.results)
        return Run(engine.name, results, engine, self._scenarios, self.cut_short, frozenset(cards))

    def try_cases(self, cases: Sequence[Case]) -> None:
        """Run written cases, and trace their failures, the simplest first."""
        start = len(self.results)
        for case in cases:
            self.results.append(self._runner.run(case))
        results = [[result] for result in self.results[start:]]
        for each in sorted(
            (r for r in results if r[0].verdict in FAILURES), key=lambda r: size(r[0])
        ):
            each[:] = self._tracer.trace(each[0])
        self.results[start:] = map(self._note, self._judge.written(results))

    def _note(self, result: Result) -> Result:
        crashed, result = result.verdict in ERRORS, apply_known_failures(result, self._known)
        settled = crashed or result.verdict == Verdict.WAIVED or self._ends_the_search(result)
        if settled and result.blame and result.blame.cards:
            self._culprits.add(frozenset(result.blame.cards))
        return result

    def _ends_the_search(self, result: Result) -> bool:
        return result.verdict in FAILS_RUN and not self._listing

    def try_scenarios(self, count: int | None) -> None:
        """Run so many generated scenarios, or the usual number for the engine's cards."""
        if count == 0 or not self._boxes:
            return
        if any(result.blame and result.blame.clause == ADAPTER for result in self.results):
            self.cut_short = "the adapter is at fault"
            return
        scenarios = Scenarios(self._boxes, self._seed, count)
        total, limit = len(scenarios), self._tracer.shrunk + MAX_SHRUNK
        for done, scenario in enumerate(scenarios.deal(self._avoids), start=1):
            self._progress(done, total)
            if scenario is None:
                continue
            result = self._send(scenario)
            if result.verdict == Verdict.NOT_RUN:
                self.results.append(result)
                self.cut_short = result.reason
            elif result.verdict != Verdict.UNSUPPORTED:
                self._scenarios += 1
                tired = result.verdict in FAILURES and self._tracer.shrunk > limit
                if tired and any(map(self._ends_the_search, self.results)):
                    self.cut_short = "too many of them fail"
            if self.cut_short:
                return

    def _avoids(self, cards: Collection[str]) -> bool:
        return any(culprits.issubset(cards) for culprits in self._culprits)

    def _send(self, scenario: Fitted) -> Result:
        """Send a generated case, and keep one result for each name that a failure gets."""
        result = self._runner.send(scenario)
        for traced in self._tracer.trace(result) if result.verdict in FAILURES else ():
            least = self._judge.generated(traced)
            if least.case.id not in self._ids:
                self._ids.add(least.case.id)
                self.results.append(self._note(least))
        return result

    def try_random_games(self, count: int) -> None:
        """Play whole games. After a disagreement, a game goes on from kotx's position."""
        if not self._boxes:
            raise BadInput("random: no game matches both the engine and the filters")
        for number in range(1, count + 1):
            rng = Random(f"{self._seed} {number}")
            box = rng.choice(self._boxes)
            tries = (whole_game(box, rng, MAX_TURNS) for _ in range(MAX_TURNS))
            if game := next(filter(None, tries), None):
                result = first = self._send(game)
                while result.turn is not None and (game := self._rest_of(game, result.turn + 1)):
                    result = self._send(game)
                if first.verdict not in FAILURES:
                    case = attrs.evolve(first.case, id=f"random-{self._seed}-{number}", turns=())
                    self.results.append(attrs.evolve(first, case=case))
                if first.verdict == Verdict.NOT_RUN:
                    return
            self._progress(number, count)

    def _rest_of(self, game: Fitted, turn: int) -> Fitted | None:
        engine = self._runner.capabilities
        sketches = (from_turn(game, later, engine) for later in range(turn, len(game.turns)))
        return next((improvise(sketch, engine) for sketch in sketches if sketch), None)
