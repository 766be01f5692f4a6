"""Deciding each case's verdict, from its expectations and the list of known failures."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import StrEnum

import attrs

from kotx.conformance.case import TABLE, Case, Turn, is_deck
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.protocol import Capabilities, TurnResult
from kotx.conformance.referee import Fitted, TracedTurn, play
from kotx.core.errors import BadInput, describe_unknown, quote
from kotx.formats.files import FilePath, read_text
from kotx.kaiju.runtime.positions import CARD_DETAILS


class Verdict(StrEnum):
    """How a case went. The values are the words of the JSON report."""

    PASS = "pass"
    FAIL = "fail"
    DIFFERS = "differs"
    """The engine failed a case that is open to dispute, and the run is not strict."""
    UNSUPPORTED = "unsupported"
    """The case needs something that the engine lacks."""
    CRASH = "crash"
    TIMEOUT = "timeout"
    NOT_RUN = "not-run"
    """The engine had used up its restarts, or the run was interrupted."""
    WAIVED = "waived"
    """The engine went wrong only in a clause, card or key that was waived."""
    KNOWN = "known-failure"
    """The case failed, and is listed as a known failure."""
    UNEXPECTED = "unexpected-pass"
    """The case passed, but is listed as a known failure."""


ERRORS = (Verdict.CRASH, Verdict.TIMEOUT)
DISAGREEMENTS = (Verdict.FAIL, Verdict.DIFFERS)
FAILURES = (*DISAGREEMENTS, *ERRORS)
FAILS_RUN = (Verdict.FAIL, *ERRORS, Verdict.NOT_RUN, Verdict.UNEXPECTED)
SCRIPT, WINNERS, ORDER = "script", "winners", "by"
"""Keys of the table that no state has: what was asked and thrown, who won, and who played."""
Check = tuple[str, str]
"""A seat, or the table, and one of its keys."""
GENERATED = "generated"
"""The first word in the id of a generated case."""
AS_KOTX_DOES = "The engine plays these turns as kotx does."
"""What every generated case says."""
_COMMENT = re.compile(r"(^|\s)#.*")
_UNJUDGED = (Verdict.UNSUPPORTED, *ERRORS, Verdict.NOT_RUN)


@attrs.frozen
class Comparison:
    """The turn in which an engine went wrong: both results, and each check that failed."""

    ours: TracedTurn
    theirs: TurnResult
    wrong: Mapping[Check, str]


@attrs.frozen
class Blame:
    """What remains of a failure once it has been shrunk."""

    clause: str
    """The clause at work, if no card remains."""
    cards: tuple[str, ...]
    """The cards that remain."""
    key: str
    """The first key that differs."""
    words: str = attrs.field(eq=False)
    """When the engine goes wrong, or its crash's message."""
    alike: tuple[str, ...] = attrs.field(default=(), eq=False)
    """The cards that fail in the same way as the only one that remains."""
    least: "Result | None" = attrs.field(default=None, eq=False)
    """The result of the shrunk case."""
    confirmed: bool = attrs.field(default=False, eq=False)
    """True if the engine also fails a written case that is about the clause."""
    whole: bool = attrs.field(default=False, eq=False)
    """True if the failure needs every card that its case had, and so is what the case is about."""

    @property
    def name(self) -> str:
        """The cards or the clause, as a waiver gives them."""
        return "+".join(self.cards) or self.clause


@attrs.frozen(repr=False)
class Result:
    """The outcome of one case. `explain` describes it in full."""

    case: Case
    verdict: Verdict
    reason: str = ""
    """What went wrong, or why the case was not judged in full."""
    turn: int | None = None
    """The index of the turn with the first difference."""
    stderr: str = ""
    """The end of what the engine wrote to stderr during a case that went wrong."""
    needs: tuple[str, ...] = ()
    """For an unsupported case, what the engine is known to lack."""
    sent: Fitted | None = attrs.field(default=None, eq=False)
    comparison: Comparison | None = attrs.field(default=None, eq=False)
    blame: Blame | None = attrs.field(default=None, eq=False)

    def __repr__(self) -> str:
        reason = f", {quote(self.reason)}" if self.reason else ""
        return f"<Result of {self.case}: {self.verdict}{reason}>"


@attrs.frozen(repr=False)
class Run:
    """An engine's result for each case, in order, and then for each generated disagreement."""

    engine: str | None
    """The name of the engine, or None for kotx's own."""
    results: tuple[Result, ...]
    capabilities: Capabilities | None = None
    """What the engine declared in its handshake, or None for kotx's own."""
    scenarios: int = 0
    """How many generated scenarios the engine played."""
    cut_short: str = ""
    """Why the scenarios stopped early, if they did."""
    cards: frozenset[str] = frozenset()
    """The engine's cards that scenarios can deal."""

    @property
    def counts(self) -> Counter[Verdict]:
        """The number of results with each verdict."""
        return Counter(result.verdict for result in self.results)

    @property
    def judged(self) -> bool:
        """True if the engine answered any case, rightly or wrongly."""
        return bool(self.scenarios) or any(r.verdict not in _UNJUDGED for r in self.results)

    @property
    def ok(self) -> bool:
        """True if the engine answered some case, and no verdict fails the run."""
        return self.judged and not any(result.verdict in FAILS_RUN for result in self.results)

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts.most_common())
        return f"<Run of {self.engine or 'kotx'}: {counts or 'no cases'}>"


@attrs.frozen
class Difference:
    """A mismatch between a turn's result and what the case expects."""

    turn: int
    """An index into the case's `turns`."""
    text: str
    """The first thing that is wrong in that turn."""
    checks: Mapping[Check, str]
    """All that is, with what was checked."""


def check(case: Case) -> str | None:
    """Run a case on kotx's own engine. Return the first difference, or None if it passes."""
    difference = first_difference(case, play(case))
    return difference.text if difference else None


def first_difference(case: Case, results: Iterable[TurnResult]) -> Difference | None:
    """Return the first turn whose result is not what the case expects, or None."""
    for index, (turn, result) in enumerate(zip(case.turns, results, strict=True)):
        if found := [*_differences(turn, result)]:
            checks: dict[Check, str] = {}
            for check, text in found:
                checks.setdefault(check, f"{case.turn_label(index)}: {text}")
            return Difference(index, checks[found[0][0]], checks)
    return None


def _differences(turn: Turn, result: TurnResult) -> Iterator[tuple[Check, str]]:
    """Yield what is wrong, the most telling first: an early win also leaves choices unused."""
    if result.by is not None and turn.by not in (None, result.by):
        yield (TABLE, ORDER), f"it should be {turn.by} who plays, but it is {result.by}"
    yield from (((TABLE, SCRIPT), error) for error in result.script_errors(turn))
    if result.stuck:
        return
    if not is_same(WINNERS, turn.winners, result.winners):
        wanted, actual = _describe_ending(turn.winners), _describe_ending(result.winners)
        yield (TABLE, WINNERS), f"expected {wanted}, but found {actual}"
    yield from (((TABLE, SCRIPT), error) for error in result.leftover_errors(turn))
    state = result.state.sections() if result.state else {}
    for seat, keys in turn.expect.sections().items():
        for key, value in keys.items():
            reported = key in state.get(seat, ())
            if reported and is_same(key, value, state[seat][key]):
                continue
            expected = _normalize(value, is_ordered(key))
            if reported:
                found = _normalize(state[seat][key], is_ordered(key))
                yield (seat, key), f"{seat}.{key} should be {expected!r}, but is {found!r}"
            elif expected or key not in CARD_DETAILS:  # those may be left out when empty
                missing = "is not reported; report it, or leave it out of `keys`"
                yield (seat, key), f"{seat}.{key} should be {expected!r}, but {missing}"


def is_ordered(key: str) -> bool:
    """Return True if the order of a key's list matters, as it does in any deck."""
    return is_deck(key) or key in ("danger", "returned")


def is_same(key: str, ours: object, theirs: object) -> bool:
    """Return True if an engine's value for a key means what ours does."""
    if ours == theirs:
        return True
    ours, theirs = (_normalize(value, is_ordered(key)) for value in (ours, theirs))
    if theirs is None and key != WINNERS:
        return ours in ([], {})  # Go writes an empty one as null
    return ours == theirs


def _normalize(value: object, in_order: bool = False) -> object:
    if isinstance(value, Mapping):
        return {key: _normalize(item, in_order) for key, item in sorted(value.items()) if item}
    if isinstance(value, list | tuple):
        items = [_normalize(item, True) for item in value]
        return items if in_order else sorted(items, key=str)
    return value


def _describe_ending(winners: tuple[str, ...] | None) -> str:
    if winners is None:
        return "the game going on"
    return f"a win for {', '.join(winners) or 'nobody'}"


def load_known_failures(path: FilePath, cases: Iterable[Case]) -> set[str]:
    """Read the ids in a file, in lower case. Each must name a case, or a generated one."""
    ids = dict.fromkeys(case.id.casefold() for case in (*bundled_cases(), *cases))
    known = set()
    for number, line in enumerate(read_text(path).casefold().splitlines(), start=1):
        name = line.strip() if line.strip() in ids else _COMMENT.sub("", line).strip()
        if name and name not in ids and not name.startswith(f"{GENERATED}."):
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
