"""Deciding whether a traced disagreement fails an engine, only differs, or is waived."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import attrs

from kotx.conformance.case import Case
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.names import todays_ids
from kotx.conformance.needs import cards_of
from kotx.conformance.parts import all_parts, expansions_in
from kotx.conformance.results import (
    AS_KOTX_DOES,
    DISAGREEMENTS,
    GENERATED,
    SCRIPT,
    Blame,
    Result,
    Verdict,
)
from kotx.conformance.simplifying import cards_at_work
from kotx.core.errors import describe_unknown, raise_if_errors
from kotx.core.words import slug
from kotx.new_york.rules import NewYork
from kotx.race import Race

_Fault = tuple[str, tuple[str, ...]]
"""The clause that was at work, or else the cards, as the experiments found them."""


class Judge:
    """Judges the written cases, and then each generated disagreement by what they showed."""

    def __init__(self, strict: bool, waived: Collection[str], changed: Collection[str]) -> None:
        """`changed` are the cards that the engine has from another edition, with other rules."""
        self._strict, self._waived, self._changed = strict, waived, changed
        self._names: dict[_Fault, str] = {}
        self._written: set[tuple[_Fault, str, Verdict]] = set()
        self._wrong_alone: set[str] = set()

    def written(self, cases: Sequence[Sequence[Result]]) -> list[Result]:
        """Return each written case's result: the worst of those that it was traced to."""
        traced = [r for results in cases for r in results if r.verdict in DISAGREEMENTS]
        for result in sorted(traced, key=size):
            blame = _blame(result)
            self._wrong_alone.update(blame.cards if len(blame.cards) == 1 else ())
            if not blame.confirmed and result.case.rules:
                self._names.setdefault(_fault(blame), result.case.rules[0])
        judged = ([self._written_case(result) for result in results] for results in cases)
        return [
            min(each, key=lambda r: (r.verdict == Verdict.WAIVED, r.verdict == Verdict.DIFFERS))
            for each in judged
        ]

    def _written_case(self, result: Result) -> Result:
        if result.verdict not in DISAGREEMENTS:
            return result
        case, found = result.case, _blame(result)
        blame, subject = self._named(found), case.price_of or case.effect_of
        ruling = "".join(case.rules[:1]) if blame.cards and blame.whole and not subject else None
        if self._is_waived(blame) or ruling in self._waived or subject in self._waived:
            verdict = Verdict.WAIVED
        else:
            verdict = self._fails_if(case.required, blame)
        if found.whole or verdict == Verdict.FAIL:
            self._written.add((_fault(found), found.key, verdict))
        return attrs.evolve(result, verdict=verdict, blame=blame)

    def generated(self, result: Result) -> Result:
        """Return a generated failure as its simplest case, under a name that stays the same."""
        found = _blame(result)
        blame = self._named(found)
        least = found.least if found.least and found.least.case.generated else result
        assert least.sent
        verdict, shown = least.verdict, self._shown_in_writing(found)
        if verdict in DISAGREEMENTS:
            excused = bool(shown) and Verdict.FAIL not in shown
            waived = self._is_waived(blame) or shown == {Verdict.WAIVED}
            verdict = Verdict.WAIVED if waived else self._fails_if(not excused, blame)
            name = f"{blame.name}.{blame.key}"
        else:
            name = f"{verdict}.{slug(blame.words)[:50]}"
        case = attrs.evolve(
            least.sent.case,
            id=f"{GENERATED}.{least.sent.case.game}.{name}",
            says=AS_KOTX_DOES,
            rules=(blame.clause,) if blame.clause else (),
            source=GENERATED,
            basis="ruling",
            agreed=False,
            price_of=None,
            effect_of=None,
        )
        sent = attrs.evolve(least.sent, case=case)
        return attrs.evolve(least, case=case, verdict=verdict, sent=sent, blame=blame)

    def _shown_in_writing(self, blame: Blame) -> set[Verdict]:
        """Return the verdicts of the written cases with this fault, in the same key.

        A clause that breaks the script, as by another draw, shows in no key, so then any will do.
        """
        any_key = blame.key == SCRIPT and not blame.cards
        return {
            verdict
            for fault, key, verdict in self._written
            if fault == _fault(blame) and (any_key or key == blame.key)
        }

    def _fails_if(self, required: bool, blame: Blame) -> Verdict:
        required = required and not any(card in self._changed for card in blame.cards)
        return Verdict.FAIL if self._strict or required else Verdict.DIFFERS

    def _named(self, blame: Blame) -> Blame:
        """Unless the clause at work fails its own cases, take that of the simplest that fails."""
        name = None if blame.confirmed else self._names.get(_fault(blame))
        return attrs.evolve(blame, clause=name or blame.clause)

    def _is_waived(self, blame: Blame) -> bool:
        """A card's waiver covers a pair only if the engine has a house rule for that card alone."""
        cards = self._wrong_alone.intersection(blame.cards)
        return any(name in self._waived for name in (blame.name, blame.key, *cards))


def _blame(result: Result) -> Blame:
    assert result.blame
    return result.blame


def _fault(blame: Blame) -> _Fault:
    if blame.clause in all_parts():  # it has many clauses, and one must not excuse another
        return f"{blame.clause} {blame.key} {blame.words}", blame.cards
    return blame.clause, blame.cards


def size(result: Result) -> tuple[object, ...]:
    """Order failures from the simplest: a small written case that is about what is to blame."""
    case, blame = result.case, result.blame
    about = blame and (case.price_of or case.effect_of or "".join(case.rules[:1])) == blame.name
    given = [*case.position.sections().values()] if case.position else []
    rest = len(case.uses), len(case.seats), len(case.turns), len(str((given, case.turns)))
    return case.generated, not about, len(cards_at_work(case)), not case.required, *rest


def read_waivers(
    names: Iterable[str], cases: Iterable[Case] = (), cards: Iterable[str] = ()
) -> frozenset[str]:
    """Return the clauses, cards, sets of cards and keys that are named, or raise BadInput."""
    if not (given := [*([names] if isinstance(names, str) else names)]):
        return frozenset()
    every = (*bundled_cases(), *cases)
    parts: tuple[Any, ...] = (NewYork, Race, *all_parts().values())
    known = {slug(key): key for part in parts for key in (*part.seat_keys, *part.table_keys)}
    known |= {name: name for name in expansions_in(all_parts())}
    known |= {card: card for case in every for card in cards_of(case)} | {c: c for c in cards}
    known |= {slug(clause): clause for case in every for clause in case.rules}
    waivers = [todays_ids(map(slug, str(name).split("+"))) for name in given]
    unknown = (word for words in waivers for word in words if word not in known)
    raise_if_errors(f"waive: {describe_unknown('clause, card or key', n, known)}" for n in unknown)
    return frozenset("+".join(sorted(known[word] for word in words)) for words in waivers)
