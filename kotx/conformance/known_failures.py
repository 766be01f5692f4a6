"""The file of cases that an engine is known to fail: one id a line, with `#` comments."""

import re
from collections.abc import Collection, Iterable

import attrs

from kotx.conformance.case import Case
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.results import FAILURES, Result, Run, Verdict
from kotx.core.errors import BadInput, describe_unknown
from kotx.formats.files import FilePath, read_text

_COMMENT = re.compile(r"(^|\s)#.*")


def load_known_failures(path: FilePath, cases: Iterable[Case]) -> set[str]:
    """Read the ids in a file, in lower case. Each must name a given or bundled case."""
    ids = dict.fromkeys(case.id.casefold() for case in (*bundled_cases(), *cases))
    known = set()
    for number, line in enumerate(read_text(path).casefold().splitlines(), start=1):
        name = line.strip() if line.strip() in ids else _COMMENT.sub("", line).strip()
        if name and name not in ids:
            raise BadInput(
                f"line {number}: {describe_unknown('case', name, ids)}", source=str(path)
            )
        known.add(name)
    return known - {""}


def apply_known_failures(result: Result, known: Collection[str]) -> Result:
    """Turn a listed case's failure into a known one, and its pass into an unexpected one."""
    if result.case.id.casefold() not in known:
        return result
    if result.verdict in FAILURES:
        return attrs.evolve(result, verdict=Verdict.KNOWN)
    if result.verdict == Verdict.PASS:
        reason = "the case passes now, so remove it from the known failures"
        return attrs.evolve(result, verdict=Verdict.UNEXPECTED, reason=reason)
    return result


def known_failures_text(run: Run) -> str:
    """Return a known-failures file that lists the cases that failed in a run."""
    ids = (result.case.id for result in run.results if result.verdict in (*FAILURES, Verdict.KNOWN))
    return "\n".join(["# Cases that the engine is known to fail, for --known-failures.", *ids, ""])
