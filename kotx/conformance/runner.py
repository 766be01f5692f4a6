"""Running cases on an engine, and restarting it after a crash."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Self

import attrs

from kotx.conformance import causes
from kotx.conformance.case import Case
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.engines import TIMEOUT, CallableEngine, ProcessEngine
from kotx.conformance.evidence import weigh
from kotx.conformance.fitting import Fitted, fit_to_engine
from kotx.conformance.names import CHANGED_WITH_ITS_NAME, former_names_in, todays_ids, translate
from kotx.conformance.needs import needs_of
from kotx.conformance.protocol import (
    HELLO,
    Capabilities,
    Crash,
    Message,
    Reply,
    Timeout,
    TurnResult,
    Unsupported,
    read_capabilities,
    read_reply,
)
from kotx.conformance.referee import play
from kotx.conformance.reports import printable
from kotx.conformance.requests import build_request
from kotx.conformance.results import Comparison, Result, Run, Verdict, first_difference
from kotx.core.errors import BadInput
from kotx.core.words import pluralize
from kotx.tokyo import TOKYO

RESTARTS = 10
EngineLike = str | Callable[[Message], Any]
"""A command, or a function from a message to its reply."""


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
    waive: Iterable[str] = (),
    **options: Any,
) -> Run:
    """Run cases on an engine, and return the results.

    Raise BadInput if the engine's handshake fails, and Interrupted on Ctrl-C.

    Args:
        engine: a command, a callable such as an `Adapter`, or None for kotx's own engine.
        cases: the cases to run. By default, the bundled ones.
        waive: the clauses, cards and keys in which the engine has house rules.
        options: `strict=True` fails the engine on disputed cases too. For a command, `timeout` is
            the seconds allowed for a reply, and `restarts` is how often it may be restarted.
    """
    cases = bundled_cases() if cases is None else tuple(cases)
    waived = causes.read_waivers(waive, cases)
    if engine is None:
        return collect(None, map(_run_on_kotx, cases), cases)
    with Runner(engine, **options) as runner:
        return collect(runner.declared, map(runner.run, cases), cases, waived)


def _run_on_kotx(case: Case) -> Result:
    if difference := first_difference(case, play(case)):
        return Result(case, Verdict.FAIL, difference.text, difference.turn)
    return Result(case, Verdict.PASS)


def collect(
    engine: Capabilities | None,
    results: Iterable[Result],
    cases: Sequence[Case] = (),
    waived: Collection[str] = (),
) -> Run:
    """Gather results into a run. On Ctrl-C, raise Interrupted with the results so far."""
    done: list[Result] = []

    def run() -> Run:
        return Run(engine.name if engine else None, tuple(causes.waive(done, waived)), engine)

    try:
        for result in results:
            done.append(result)
    except KeyboardInterrupt:
        done += [Result(c, Verdict.NOT_RUN, "the run was interrupted") for c in cases[len(done) :]]
        raise Interrupted(run()) from None
    return run()


class Runner:
    """Runs cases on another engine. Creating one raises BadInput if the handshake fails."""

    def __init__(
        self,
        engine: EngineLike,
        *,
        strict: bool = False,
        timeout: float = TIMEOUT,
        restarts: int = RESTARTS,
    ) -> None:
        self.strict = strict
        self._engine = (
            ProcessEngine(engine, timeout) if isinstance(engine, str) else CallableEngine(engine)
        )
        self._restarts = restarts if isinstance(engine, str) else None
        self._seq = self._stops = 0
        self._greeted = True
        try:
            self.declared = read_capabilities(self._engine.ask(HELLO))
        except BaseException as error:
            self._engine.stop()
            if not isinstance(error, Crash):
                raise
            lines = f"no handshake: {error}\n{self._engine.stderr}".splitlines()
            raise BadInput(*map(printable, lines), source="engine") from None
        cards = self.declared.cards
        self.capabilities = attrs.evolve(self.declared, cards=cards and todays_ids(cards))
        """What it declared, with each card under the id that kotx uses."""
        self._our_ids = former_names_in(cards or ())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._engine.stop(graceful=error is None)

    def run(self, case: Case) -> Result:
        """Send one case to the engine and return its result."""
        try:
            fitted = fit_to_engine(case, self.capabilities)
        except Unsupported as lack:
            return Result(case, Verdict.UNSUPPORTED, str(lack), needs=lack.needs)
        if self._restarts is not None and self._stops > self._restarts:
            reason = f"the engine still failed after {pluralize(self._restarts, 'restart')}"
            return Result(case, Verdict.NOT_RUN, reason)
        try:
            reply = self._ask(fitted)
        except Crash as crash:
            self._engine.stop()  # so that a late or stray line cannot spoil the next case
            self._greeted, self._stops = False, self._stops + 1
            verdict = Verdict.TIMEOUT if isinstance(crash, Timeout) else Verdict.CRASH
            return Result(case, verdict, str(crash), stderr=self._engine.stderr)
        if reply.unsupported is not None:
            return Result(case, Verdict.UNSUPPORTED, f"the engine says: {reply.unsupported}")
        if reply.turns is None:
            reason = f"the engine says: {reply.error}"
            return Result(case, Verdict.CRASH, reason, stderr=self._engine.stderr)
        return self._judge(case, fitted, reply.turns)

    def _ask(self, fitted: Fitted) -> Reply:
        if not self._greeted:
            read_capabilities(self._engine.ask(HELLO))
            self._greeted = True
        self._seq += 1
        request = build_request(fitted.case, fitted.turns)
        if our_ids := self._our_ids if fitted.case.game == TOKYO.game else {}:
            request = translate(request, {ours: theirs for theirs, ours in our_ids.items()})
        raw = self._engine.ask({"type": "run", "seq": self._seq, "case": request})
        raw = translate(raw, our_ids) if our_ids else raw
        return read_reply(raw, self._seq, [turn.never for turn in fitted.case.turns])

    def _judge(self, case: Case, fitted: Fitted, turns: Sequence[TurnResult]) -> Result:
        difference = first_difference(fitted.case, turns)
        evidence = weigh(fitted.case, fitted.turns, turns, difference, self.capabilities.has_key)
        if difference is None:
            lacking = " and ".join(fitted.left_out)
            reason = lacking and f"without the checks that need {lacking}"
            return Result(case, Verdict.PASS, reason, evidence=evidence)
        changed = {self._our_ids.get(card) for card in CHANGED_WITH_ITS_NAME}
        required = case.required and changed.isdisjoint(needs_of(fitted.case, fitted.turns).cards)
        verdict, turn = (
            Verdict.FAIL if self.strict or required else Verdict.DIFFERS,
            difference.turn,
        )
        comparison = Comparison(fitted.case, fitted.turns[turn], turns[turn], difference.checks)
        stderr = self._engine.stderr
        return Result(case, verdict, difference.text, turn, stderr, (), evidence, comparison)
