"""Sending cases to an engine, and restarting it after a crash."""

import json
from collections.abc import Callable
from typing import Any, Self, TextIO

import attrs

from kotx.conformance.case import Case
from kotx.conformance.engines import TIMEOUT, CallableEngine, ProcessEngine
from kotx.conformance.fitting import fit_to_engine
from kotx.conformance.names import former_names_in, todays_ids, translate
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
from kotx.conformance.referee import Fitted
from kotx.conformance.requests import build_request
from kotx.conformance.results import Comparison, Result, Verdict, first_difference
from kotx.core.errors import BadInput
from kotx.core.words import pluralize, printable
from kotx.tokyo import TOKYO

RESTARTS = 10
EngineLike = str | Callable[[Message], Any]
"""A command, or a function from a message to its reply."""


class Runner:
    """Runs cases on another engine. Creating one raises BadInput if the handshake fails."""

    def __init__(
        self,
        engine: EngineLike,
        *,
        timeout: float = TIMEOUT,
        restarts: int = RESTARTS,
        log: TextIO | None = None,
    ) -> None:
        self._engine = (
            ProcessEngine(engine, timeout) if isinstance(engine, str) else CallableEngine(engine)
        )
        self._restarts = restarts if isinstance(engine, str) else None
        self._log = log
        self._seq = self._stops = 0
        self._greeted = True
        try:
            self.declared = read_capabilities(self._ask(HELLO))
        except BaseException as error:
            self._engine.stop()
            if not isinstance(error, Crash):
                raise
            lines = f"no handshake: {error}\n{self._engine.stderr}".splitlines()
            raise BadInput(*map(printable, lines), source="engine") from None
        cards = self.declared.cards
        self.capabilities = attrs.evolve(self.declared, cards=cards and todays_ids(cards))
        """What it declared, with each card under the id that kotx uses."""
        self.our_ids = former_names_in(cards or ())
        """The id that kotx uses for each card that the engine knows by a former name."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._engine.stop(graceful=error is None)

    def run(self, case: Case, experiment: bool = False) -> Result:
        """Fit a case to the engine, send it, and return its result."""
        try:
            fitted = fit_to_engine(case, self.capabilities)
        except Unsupported as lack:
            return Result(case, Verdict.UNSUPPORTED, str(lack), needs=lack.needs)
        return attrs.evolve(self.send(fitted, experiment), case=case)

    def send(self, fitted: Fitted, experiment: bool = False) -> Result:
        """Send a case that fits. Any disagreement is a `fail`. An experiment may crash freely."""
        case = fitted.case
        if self._restarts is not None and self._stops > self._restarts and not experiment:
            reason = f"the engine still failed after {pluralize(self._restarts, 'restart')}"
            return Result(case, Verdict.NOT_RUN, reason)
        try:
            reply = self._reply_to(fitted)
        except Crash as crash:
            self._engine.stop()  # so that a late or stray line cannot spoil the next case
            self._greeted, self._stops = False, self._stops + (not experiment)
            verdict = Verdict.TIMEOUT if isinstance(crash, Timeout) else Verdict.CRASH
            return Result(case, verdict, str(crash), stderr=self._engine.stderr, sent=fitted)
        if reply.unsupported is not None:
            return Result(case, Verdict.UNSUPPORTED, f"the engine says: {reply.unsupported}")
        if reply.turns is None:
            reason = f"the engine says: {reply.error}"
            return Result(case, Verdict.CRASH, reason, stderr=self._engine.stderr, sent=fitted)
        if (difference := first_difference(case, reply.turns)) is None:
            lacking = " and ".join(fitted.left_out)
            return Result(case, Verdict.PASS, lacking and f"without the checks that need {lacking}")
        turn, stderr = difference.turn, self._engine.stderr
        comparison = Comparison(fitted.turns[turn], reply.turns[turn], difference.checks)
        return Result(case, Verdict.FAIL, difference.text, turn, stderr, (), fitted, comparison)

    def _reply_to(self, fitted: Fitted) -> Reply:
        if not self._greeted:
            read_capabilities(self._ask(HELLO))
            self._greeted = True
        self._seq += 1
        request = build_request(fitted.case, fitted.turns)
        if our_ids := self.our_ids if fitted.case.game == TOKYO.game else {}:
            request = translate(request, {ours: theirs for theirs, ours in our_ids.items()})
        raw = self._ask({"type": "run", "seq": self._seq, "case": request})
        raw = translate(raw, our_ids) if our_ids else raw
        return read_reply(raw, self._seq, [turn.never for turn in fitted.case.turns])

    def _ask(self, message: Message) -> Message:
        if self._log is None:
            return self._engine.ask(message)
        print(">", json.dumps(message), file=self._log, flush=True)
        try:
            reply = self._engine.ask(message)
        except Crash as crash:
            print("!", json.dumps(str(crash)), file=self._log, flush=True)
            raise
        print("<", json.dumps(reply), file=self._log, flush=True)
        return reply
