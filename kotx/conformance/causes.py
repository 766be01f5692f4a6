"""Grouping an engine's failures by their likely cause, and waiving its house rules.

A cause is the suspect that explains the most failures and was least often at work where the engine
was right. Its failures are set aside, and the rest are explained in the same way.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import attrs

from kotx.conformance.case import Case
from kotx.conformance.case_files import PARTS, bundled_cases
from kotx.conformance.evidence import Suspect
from kotx.conformance.names import todays_ids
from kotx.conformance.needs import cards_of
from kotx.conformance.results import ERRORS, FAILS_RUN, SCRIPT, Check, Result, Verdict
from kotx.core.errors import describe_unknown, raise_if_errors
from kotx.core.words import slug
from kotx.new_york.rules import NewYork
from kotx.race import Race

_DISAGREEMENTS = (Verdict.FAIL, Verdict.DIFFERS)
_LEAST_GUILT = 0.2
"""A suspect explains a failure only if the engine went wrong in this share of its turns."""
_Failure = tuple[int, Check]
"""The index of a result, and a check that failed in it."""


@attrs.frozen(repr=False)
class Cause:
    """A group of failures that one bug in the engine would explain."""

    clause: str
    """The clause that the engine breaks, or "" for a crash or if no clause can be named."""
    card: str | None
    """The card involved, if any."""
    words: str
    """A description of when the engine goes wrong."""
    results: tuple[Result, ...]
    """The failures, simplest first."""

    @property
    def fails(self) -> bool:
        """True if these failures fail the run, and are not only differences from our rulings."""
        return any(result.verdict in FAILS_RUN for result in self.results)

    def __str__(self) -> str:
        crashed = self.results[0].verdict in ERRORS
        return " ".join(filter(None, (self.clause, self.card))) or (
            "crash" if crashed else "unknown"
        )

    def __repr__(self) -> str:
        return f"<Cause {self}, in {len(self.results)} of the cases>"


def find_causes(results: Sequence[Result]) -> list[Cause]:
    """Group an engine's failures by their likely cause.

    The causes that fail the run come first, and then those that explain the most cases.
    """
    groups: dict[tuple[str, str | None, str], dict[int, None]] = {}
    words: dict[tuple[str, str | None], str] = {}
    for (index, _), suspect in _blame(results).items():
        name = (suspect.clause, suspect.card)
        words[name] = words.get(name) or suspect.words
        groups.setdefault((*name, "" if suspect.clause else suspect.words), {})[index] = None
    for index, result in enumerate(results):
        if result.verdict in ERRORS:
            last_line = re.sub(r"\d+|\(.*?\)", "_", result.reason.strip().splitlines()[-1])
            groups.setdefault(("", None, last_line), {})[index] = None
    causes = [
        Cause(
            clause,
            card,
            when or words[clause, card],
            tuple(sorted(map(results.__getitem__, group), key=partial(_size, clause, card))),
        )
        for (clause, card, when), group in groups.items()
    ]
    return sorted(causes, key=lambda cause: (not cause.fails, -len(cause.results)))


def _size(clause: str, card: str | None, result: Result) -> tuple[Any, ...]:
    """Order cases from the simplest: one that fails the run, is about the cause, and is small."""
    case = result.case
    given = [*case.position.sections().values()] if case.position else []
    about = _subject(case) == (clause, card or "")
    size = (len(case.turns), len(case.uses), len(case.seats), len(str((given, case.turns))))
    return result.verdict not in FAILS_RUN, not about, *size


def _blame(results: Sequence[Result], waived: Collection[str] = ()) -> dict[_Failure, Suspect]:
    """Return the likeliest suspect for each failed check."""
    cleared = Counter(s for result in results if result.evidence for s in result.evidence.cleared)
    left = {
        (index, check): suspects
        or frozenset([Suspect("", None, f"{check[1]} is wrong", "", False)])
        for index, result in enumerate(results)
        if result.evidence and result.verdict in _DISAGREEMENTS
        for check, suspects in result.evidence.blamed.items()
    }
    blamed: dict[_Failure, Suspect] = {}
    while left:
        blamed |= _likeliest(results, left, cleared, waived)
        left = {failure: suspects for failure, suspects in left.items() if failure not in blamed}
    return blamed


def _likeliest(
    results: Sequence[Result],
    failures: Mapping[_Failure, frozenset[Suspect]],
    cleared: Counter[Suspect],
    waived: Collection[str],
) -> dict[_Failure, Suspect]:
    """Return the failures that the likeliest cause explains, each with its suspect."""
    cases = Counter(
        s for _, s in {(n, s) for (n, _), suspects in failures.items() for s in suspects}
    )
    guilt = {s: count / (count + cleared[s] + 0.5) for s, count in cases.items()}
    best: dict[tuple[str, str], dict[_Failure, Suspect]] = {}
    for failure, suspects in failures.items():
        for suspect in sorted(suspects, key=lambda s: (guilt[s], s.words, s.key, s.changed)):
            best.setdefault((suspect.clause, suspect.card or ""), {})[failure] = suspect

    def likelihood(name: tuple[str, str]) -> tuple[float, tuple[str, str]]:
        by_case = {index: suspect for (index, _), suspect in best[name].items()}
        score = sum(guilt[suspect] ** 4 for suspect in by_case.values())
        is_about = any(_subject(results[index].case) == name for index in by_case)
        excused = any(_is_waived(suspect, waived) for suspect in by_case.values())
        direct = any(suspect.key == SCRIPT for suspect in by_case.values())  # the rest follows
        return score * (1.1 if direct else 1) * (1.5 if is_about else 1) * (
            4 if excused else 1
        ), name

    found = best[max(best, key=likelihood)]
    most = max(guilt[suspect] for suspect in found.values())

    def is_best(failure: _Failure, suspect: Suspect) -> bool:
        """Leave a failure to any rival that is much likelier, on more than a case or two."""
        rival = max(cases[s] / (cases[s] + cleared[s] + 2) for s in failures[failure])
        return guilt[suspect] >= min(most, max(_LEAST_GUILT, 0.75 * rival))

    by_guilt = sorted(found.items(), key=lambda item: -guilt[item[1]])
    return {failure: suspect for failure, suspect in by_guilt if is_best(failure, suspect)}


def _subject(case: Case) -> tuple[str, str]:
    """Return the clause and the card that a case is about."""
    return "".join(case.rules[:1]), case.price_of or case.effect_of or ""


def _is_waived(suspect: Suspect, waived: Collection[str]) -> bool:
    return any(name in waived for name in (suspect.clause, suspect.card, suspect.key))


def waive(results: Sequence[Result], waived: Collection[str]) -> Iterator[Result]:
    """Yield the results, with those that went wrong only by a house rule marked as waived."""
    excused = {
        (index, check)
        for (index, check), suspect in (_blame(results, waived) if waived else {}).items()
        if check[1] in waived
        or _is_waived(suspect, waived)
        or any(name in waived for name in _subject(results[index].case))
    }
    touched = {index for index, _ in excused}
    for index, result in enumerate(results):
        if index in touched and result.evidence and result.comparison:
            left = {c: s for c, s in result.evidence.blamed.items() if (index, c) not in excused}
            result = attrs.evolve(
                result,
                verdict=result.verdict if left else Verdict.WAIVED,
                reason=result.comparison.wrong[next(iter(left))] if left else result.reason,
                evidence=attrs.evolve(result.evidence, blamed=left),
            )
        yield result


def read_waivers(names: Iterable[str], cases: Iterable[Case] = ()) -> frozenset[str]:
    """Return the clauses, cards and keys that are named, or raise BadInput for an unknown one."""
    if not (given := [*([names] if isinstance(names, str) else names)]):
        return frozenset()
    every = (*bundled_cases(), *cases)
    parts = (NewYork, Race, *PARTS.values())
    known = {slug(key): key for part in parts for key in (*part.seat_keys, *part.table_keys)}
    known |= {card: card for case in every for card in cards_of(case)}
    known |= {slug(clause): clause for case in every for clause in case.rules}
    ids = todays_ids(slug(str(name)) for name in given)
    unknown = (describe_unknown("clause, card or key", n, known) for n in ids if n not in known)
    raise_if_errors(f"waive: {fault}" for fault in unknown)
    return frozenset(known[name] for name in ids)
