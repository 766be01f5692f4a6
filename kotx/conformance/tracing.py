"""Blaming a failure on the cards that remain once it is shrunk, or on a clause if none does."""

from collections.abc import Collection
from functools import cache

import attrs

from kotx.conformance.case import ADAPTER
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.clauses import AtWork, clauses_at_work
from kotx.conformance.fitting import swap_card
from kotx.conformance.needs import cards_of
from kotx.conformance.results import SCRIPT, Blame, Check, Result, Verdict
from kotx.conformance.runner import Runner
from kotx.conformance.shrinking import (
    Failure,
    crash_message,
    experiment,
    failure_of,
    in_full,
    shrink,
    shrink_to_its_root,
)
from kotx.conformance.simplifying import cards_at_work, token_givers, without_cards

CRASH = "crash"
_KEY_OF_EVENT = {
    "event.stars-changed": "stars",
    **dict.fromkeys(("event.energy-changed", "event.paid"), "energy"),
    **dict.fromkeys(("event.healed", "event.damaged", "event.revived"), "health"),
}
_Ids = tuple[str, ...]


class Tracer:
    """Traces one engine's failures. Give it the simplest first, since later ones may repeat them.

    Unless `excusing` is set, a clause whose required cases fail has failed the run. Then nothing
    is lost by blaming it for whatever needs that clause at work, so that one bug is one cause.
    """

    def __init__(self, runner: Runner, excusing: bool) -> None:
        self._runner, self._excusing = runner, excusing
        self.shrunk = 0
        """How many disagreements it has had to shrink."""
        self._found: dict[tuple[Blame, str], Blame] = {}
        self._errors: set[tuple[Blame, object]] = set()
        """The ways in which each clause has been seen to err."""
        self._crashes: dict[str, Blame] = {}
        self._names: dict[tuple[_Ids, str], tuple[_Ids, _Ids]] = {}
        self._failed_cases = cache(self._run_cases_of)

    def trace(self, result: Result) -> list[Result]:
        """Return a failure with its `blame`, once for each key that may be another bug."""
        failure, case = failure_of(result), result.case
        if not failure.wrong:
            return [attrs.evolve(result, blame=self._blame_crash(failure))]
        whole, traced = in_full(self._runner, failure), []
        for key in failure.roots:
            if whole:  # which may differ in an earlier turn, on a key that the case did not check
                shown = key if key in whole.symptoms else whole.roots[0]
                blame = self._as_before(whole, whole.check_of(shown)) or self._blame(whole, shown)
            else:  # it starts from the set-up, or expects something that kotx does not
                cards = tuple(filter(None, [case.price_of or case.effect_of]))
                clause = "" if cards else "".join(case.rules[:1])
                blame = Blame(clause, cards, key, case.says, confirmed=True, whole=True)
            reason = failure.wrong[failure.check_of(key)]
            traced.append(attrs.evolve(result, reason=reason, blame=blame))
        return traced

    def _as_before(self, failure: Failure, check: Check) -> Blame | None:
        """Return a clause already blamed, if it is at work and errs as it did, with no card."""
        key = check[1]
        for row in _at_work(failure, check):
            blame = self._found.get((Blame(row.clause, (), key, ""), row.words))
            if blame and self._errs_alike(blame, failure, check):
                if not (cards := cards_at_work(failure.case)):
                    return attrs.evolve(blame, whole=True)
                bare = experiment(self._runner, without_cards(failure.case, cards), [key])
                if bare and check in bare.wrong and self._errs_alike(blame, bare, check):
                    return attrs.evolve(blame, whole=False)
        return None

    def _errs_alike(self, blame: Blame, failure: Failure, check: Check) -> bool:
        return self._has_failed(blame) or (blame, _error(failure, check)) in self._errors

    def _has_failed(self, blame: Blame) -> bool:
        game = blame.least.case.game if blame.least else ""
        return not self._excusing and True in self._failed_cases(game, blame.clause)

    def _blame(self, failure: Failure, key: str) -> Blame:
        self.shrunk += 1
        least, key = shrink_to_its_root(self._runner, failure, key)
        check, left = least.check_of(key), tuple(cards_at_work(least.case))
        if not (blame := self._earlier_clause(least, left, check)):
            cards, alike = self._name_cards(least, left, check[1])
            row = _at_work(least, check)[0]
            clause, words = ("", least.wrong[check].partition(": ")[2]) if cards else row[:2]
            shown = attrs.evolve(least.result, reason=least.wrong[check])
            confirmed = bool(self._failed_cases(least.case.game, clause))
            blame = Blame(clause, cards, check[1], words, alike, shown, confirmed)
            fewer = (b for b in self._found.values() if b.cards and {*b.cards} < {*cards})
            blame = next((earlier for earlier in fewer if earlier.key == blame.key), blame)
            blame = self._found.setdefault((blame, "" if blame.cards else words), blame)
        if not left:
            self._errors.add((blame, _error(least, check)))
        return attrs.evolve(blame, whole=len(left) >= len(cards_at_work(failure.case)))

    def _earlier_clause(self, least: Failure, cards: _Ids, check: Check) -> Blame | None:
        """Return a clause already blamed that a shrunk case cannot do without."""
        seat, key = check
        for blame in self._found.values():
            rows = _at_work(least, check) + _at_work(least, (seat, blame.key))
            row = next((r for r in rows if r[:2] == (blame.clause, blame.words)), None)
            if row is None:
                continue
            related = key == blame.key or SCRIPT in (key, blame.key)
            if row.particular and related and self._has_failed(blame):
                return blame
            changed = _changed_by(least, cards)
            alike = (row.particular and all(changed)) or (
                blame,
                _error(least, check),
            ) in self._errors
            if key == blame.key and alike and not any(check in checks for checks in changed):
                return blame  # the cards only set the scene
        return None

    def _name_cards(self, least: Failure, left: _Ids, key: str) -> tuple[_Ids, _Ids]:
        """Return the cards that no other can replace, and any that can replace the last of them.

        The last is left out too if most cards of its kind fail in its place.
        """
        if (left, key) not in self._names:
            named, alike = [*left], []
            for card in left:
                others, same = self._replacements(least, card, left, key)
                if same and (named[1:] or 1 < len(others) <= 2 * len(same)):
                    named.remove(card)
                elif not named[1:]:
                    alike = same
            self._names[left, key] = tuple(named), tuple(alike)
        return self._names[left, key]

    def _replacements(
        self, least: Failure, card: str, left: _Ids, key: str
    ) -> tuple[list[str], list[str]]:
        """Return the engine's other cards of a kind, and those that fail in this card's place."""
        runner, cards = self._runner, cards_of(least.case)
        if card in token_givers(least.case):  # another card would leave its tokens there
            return [], []
        known = (c for c in cards if runner.capabilities.has_card(c) and c not in left)
        others = [other for other in known if cards[other].kind == cards[card].kind]
        rest, same = [other for other in left if other != card], []
        for other in others:
            swapped = swap_card(least.case, cards[card], cards[other])
            if experiment(runner, swapped, [key]):
                by_itself = rest and experiment(runner, without_cards(swapped, rest), [key])
                same += [] if by_itself else [other]
        return others, same

    def _run_cases_of(self, game: str, clause: str) -> set[bool]:
        """Run the cases of a clause that need no card, and say if each failure is required."""
        cases = [case for case in bundled_cases() if case.game == game and clause in case.rules]
        cases = [case for case in cases if {*cards_at_work(case)} <= {*case.any_card}]
        results = (self._runner.run(case, experiment=True) for case in cases)
        return {result.case.required for result in results if result.verdict == Verdict.FAIL}

    def _blame_crash(self, failure: Failure) -> Blame:
        """Crashes with one message have one cause, so only the first is shrunk."""
        message = crash_message(failure.result)
        if message not in self._crashes:
            crashed = failure.result.verdict == Verdict.CRASH  # each timeout would cost seconds
            whole = in_full(self._runner, failure) if crashed else None
            least = shrink(self._runner, whole, [message]) if whole else failure
            cards = tuple(cards_at_work(least.case)) if whole else ()
            self._crashes[message] = Blame("", cards, CRASH, message, least=least.result)
        return self._crashes[message]


def _error(failure: Failure, check: Check) -> object:
    """Return how the engine errs on a key: by how much for a number, or else in words."""
    assert failure.result.comparison
    turns, (seat, key) = (failure.result.comparison.ours, failure.result.comparison.theirs), check
    ours, theirs = (t.state.sections().get(seat, {}).get(key) if t.state else None for t in turns)
    if isinstance(ours, int) and isinstance(theirs, int):
        return theirs - ours
    return failure.wrong[check].partition(": ")[2].replace(f"{seat}.", "")


def _at_work(failure: Failure, check: Check) -> list[AtWork]:
    """Return what bears on a key: first any sign of a faulty adapter, and then the clauses."""
    assert failure.result.comparison
    turn, theirs, rows = failure.case.turns[-1], failure.result.comparison.theirs, []
    if len(theirs.leftovers) < len(turn.refused) and failure.symptoms == {SCRIPT} and theirs.state:
        rows.append(AtWork(ADAPTER, "a choice is left over, but is not in `leftovers`", True))
    if "is not reported" in failure.wrong.get(check, ""):
        rows.append(AtWork(ADAPTER, f"`{check[1]}` is not reported", True))
    return rows + clauses_at_work(failure.case, turn, failure.sent.turns[-1], check)


def _changed_by(failure: Failure, cards: Collection[str]) -> list[set[tuple[str, str | None]]]:
    """Return the seats and keys that each card changes in kotx's game, as far as events say."""
    acted: dict[str, set[tuple[str, str | None]]] = {}
    for event in (event for turn in failure.sent.turns for event in turn.events):
        if why := getattr(event, "why", ""):
            changed = failure.case.seats[getattr(event, "seat", 0)], _KEY_OF_EVENT.get(event.tag)
            acted.setdefault(why, set()).add(changed)
    return [acted.get(cards_of(failure.case)[card].name, set()) for card in cards]
