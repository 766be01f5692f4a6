"""Running cases on an engine, and restarting it after a crash."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from kotx.conformance.case import Case
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.engines import TIMEOUT, CallableEngine, ProcessEngine
from kotx.conformance.needs import fit_to_engine
from kotx.conformance.protocol import (
    HELLO,
    Crash,
    Message,
    Reply,
    Timeout,
    Unsupported,
    read_capabilities,
    read_reply,
)
from kotx.conformance.referee import play
from kotx.conformance.reports import printable
from kotx.conformance.results import Difference, Result, Run, Verdict, first_difference
from kotx.core.errors import BadInput
from kotx.core.words import pluralize

RESTARTS = 10
EngineLike = str | Callable[[Message], Any]
"""A command, or a function from a message to its reply."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run. `run` has the results so far, and the other cases as not run."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.run = run


def certify(engine: EngineLike | None, cases: Iterable[Case] | None = None, **options: Any) -> Run:
    """Run cases, by default the bundled ones, on an engine. None is kotx's own.

    The options are those of `Runner`.
    """
    cases = bundled_cases() if cases is None else tuple(cases)
    if engine is None:
        return collect(
            None, (_make_result(c, first_difference(c, play(c)), True) for c in cases), cases
        )
    with Runner(engine, **options) as runner:
        return collect(runner.capabilities.name, map(runner.run, cases), cases)


def collect(engine: str | None, results: Iterable[Result], cases: Sequence[Case] = ()) -> Run:
    """Gather results into a run. On Ctrl-C, raise Interrupted with the results so far."""
    done = []
    try:
        for result in results:
            done.append(result)
    except KeyboardInterrupt:
        rest = [Result(c, Verdict.NOT_RUN, "the run was interrupted") for c in cases[len(done) :]]
        raise Interrupted(Run(engine, (*done, *rest))) from None
    return Run(engine, tuple(done))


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
            self.capabilities = read_capabilities(self._engine.ask(HELLO))
        except BaseException as error:
            self._engine.stop()
            if not isinstance(error, Crash):
                raise
            lines = f"no handshake: {error}\n{self._engine.stderr}".splitlines()
            raise BadInput(*map(printable, lines), source="engine") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._engine.stop(graceful=error is None)

    def run(self, case: Case) -> Result:
        """Send one case to the engine and return its result."""
        try:
            fitted, request, missing = fit_to_engine(case, self.capabilities)
        except Unsupported as lack:
            return Result(case, Verdict.UNSUPPORTED, str(lack))
        if self._restarts is not None and self._stops > self._restarts:
            reason = f"the engine still failed after {pluralize(self._restarts, 'restart')}"
            return Result(case, Verdict.NOT_RUN, reason)
        try:
            reply = self._ask(fitted, request)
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
        difference = first_difference(fitted, reply.turns)
        if difference is None and missing:
            return Result(case, Verdict.PASS, f"the rest needs {' and '.join(missing)}")
        return _make_result(case, difference, self.strict, self._engine.stderr)

    def _ask(self, case: Case, request: Message) -> Reply:
        if not self._greeted:
            read_capabilities(self._engine.ask(HELLO))
            self._greeted = True
        self._seq += 1
        raw = self._engine.ask({"type": "run", "seq": self._seq, "case": request})
        return read_reply(raw, self._seq, [turn.never for turn in case.turns])


def _make_result(
    case: Case, difference: Difference | None, strict: bool, stderr: str = ""
) -> Result:
    if difference is None:
        return Result(case, Verdict.PASS)
    verdict = Verdict.FAIL if strict or case.required else Verdict.DIFFERS
    return Result(case, verdict, difference.text, difference.turn, stderr)
