"""What became of each case, and of a whole run."""

from collections import Counter
from enum import StrEnum

import attrs

from kotx.conformance.case import Case
from kotx.core.errors import quote


class Verdict(StrEnum):
    """How a case went. The values are the words of the JSON report."""

    PASS = "pass"
    FAIL = "fail"
    DIFFERS = "differs"
    """It failed a case that rests on our ruling or adaptation, in a run that is not strict."""
    UNSUPPORTED = "unsupported"
    CRASH = "crash"
    TIMEOUT = "timeout"
    NOT_RUN = "not-run"
    """The engine had been given up on, or the run was interrupted."""
    KNOWN = "known-failure"
    UNEXPECTED = "unexpected-pass"


BROKEN = (Verdict.CRASH, Verdict.TIMEOUT)
WRONG = (Verdict.FAIL, Verdict.DIFFERS, *BROKEN)
BAD = (Verdict.FAIL, *BROKEN, Verdict.NOT_RUN, Verdict.UNEXPECTED)
_UNJUDGED = (Verdict.UNSUPPORTED, *BROKEN, Verdict.NOT_RUN)


@attrs.frozen(repr=False)
class Result:
    """What became of one case. `explain` tells it in full."""

    case: Case
    verdict: Verdict
    reason: str = ""
    turn: int | None = None
    """The index of the turn with the first difference."""
    stderr: str = ""

    def __repr__(self) -> str:
        reason = f", {quote(self.reason)}" if self.reason else ""
        return f"<Result of {self.case}: {self.verdict}{reason}>"


@attrs.frozen(repr=False)
class Run:
    """An engine's result for each case, in order."""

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
        """Whether some case was judged, and none counts against the engine."""
        return self.judged and not any(result.verdict in BAD for result in self.results)

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts.most_common())
        return f"<Run of {self.engine or 'kotx'}: {counts or 'no cases'}>"
