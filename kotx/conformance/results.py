"""What became of each case, and of a whole run."""

from collections import Counter
from enum import StrEnum

import attrs

from kotx.conformance.case import Case


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    DIFFERS = "differs"
    """It failed a case that rests on our ruling or adaptation, in a run that is not strict."""
    UNSUPPORTED = "unsupported"
    CRASH = "crash"
    TIMEOUT = "timeout"
    NOT_RUN = "not-run"
    """The engine had been given up on."""
    KNOWN = "known-failure"
    UNEXPECTED = "unexpected-pass"


BROKEN = (Verdict.CRASH, Verdict.TIMEOUT)
WRONG = (Verdict.FAIL, Verdict.DIFFERS, *BROKEN)
BAD = (Verdict.FAIL, *BROKEN, Verdict.NOT_RUN, Verdict.UNEXPECTED)
_UNJUDGED = (Verdict.UNSUPPORTED, *BROKEN, Verdict.NOT_RUN)


@attrs.frozen
class Result:
    case: Case
    verdict: Verdict
    reason: str = ""
    turn: int | None = None
    """The index of the turn with the first difference."""
    stderr: str = ""


@attrs.frozen
class Run:
    engine: str | None
    """The name of a foreign engine, or None for kotx's own."""
    results: tuple[Result, ...]

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(result.verdict for result in self.results)

    @property
    def judged(self) -> bool:
        """Whether any case passed or failed."""
        return any(result.verdict not in _UNJUDGED for result in self.results)

    @property
    def ok(self) -> bool:
        return self.judged and not any(result.verdict in BAD for result in self.results)
