"""Shrinking a failure against the engine: every simpler case is put to kotx and to the engine."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import attrs

from kotx.conformance.case import Case
from kotx.conformance.improvising import improvise
from kotx.conformance.referee import Fitted
from kotx.conformance.requests import turns_as_sent
from kotx.conformance.results import ORDER, SCRIPT, WINNERS, Check, Result, Verdict
from kotx.conformance.runner import Runner
from kotx.conformance.simplifying import WAYS, Simpler, cards_at_work

_MAX_EXPERIMENTS = 300
_OUTCOMES = ("eliminated", WINNERS, ORDER, SCRIPT)
_CAUSAL_ORDER = ("health", "place", "energy", "stars", "", *_OUTCOMES)
"""Keys, each before those that it can affect. The blank stands for all the others."""
_ERROR = re.compile(r"^.*?\b([\w.$]*(?:Error|Exception)\b(?::.*)?|panic(?::|ked) .*)$", re.M)
Symptoms = Collection[str] | None
"""Keys that differ, or a crash's message. None stands for every key."""


class Failure(NamedTuple):
    """A disagreement or a crash, and its case up to the turn that shows it."""

    result: Result
    sent: Fitted

    @property
    def case(self) -> Case:
        """The case that the engine was sent."""
        return self.sent.case

    @property
    def wrong(self) -> Mapping[Check, str]:
        """Each check that failed, with how. A crash has none."""
        return self.result.comparison.wrong if self.result.comparison else {}

    @property
    def symptoms(self) -> set[str]:
        """The keys that differ, or the crash's message."""
        return {key for _, key in self.wrong} or {crash_message(self.result)}

    def check_of(self, key: str) -> Check:
        """Return the first check of a key that failed."""
        return next(check for check in self.wrong if check[1] == key)

    def causes_of(self, key: str, by_cards: bool) -> list[str]:
        """Return the keys whose being wrong could make a key wrong, earliest first.

        `by_cards` counts what only a card passes on, such as stars that are paid for energy.
        """
        if key in _OUTCOMES:
            causes = {"place", *_OUTCOMES, *(() if key == SCRIPT else ("health", "stars"))}
        else:
            by_a_loss = "eliminated" in self.symptoms or key in ("beauty", "tokens")
            causes = {"place", "health"} if by_a_loss else {"place"}
        causes |= {"health", "energy"} if by_cards else set()
        earlier = _CAUSAL_ORDER[: _CAUSAL_ORDER.index(key if key in _CAUSAL_ORDER else "")]
        return [cause for cause in earlier if cause in causes]

    @property
    def roots(self) -> list[str]:
        """The keys that differ, and follow from no other that does. Each may be another bug."""
        if SCRIPT in (keys := dict.fromkeys(key for _, key in self.wrong)):
            return [SCRIPT]  # the state then shows another turn than the one that was meant
        return [key for key in keys if keys.keys().isdisjoint(self.causes_of(key, by_cards=False))]


def failure_of(result: Result) -> Failure:
    """Return the failure in a result that was sent."""
    assert result.sent
    sent = result.sent if result.turn is None else result.sent.until(result.turn + 1)
    return Failure(attrs.evolve(result, sent=sent), sent)


def crash_message(result: Result) -> str:
    """Return the line that says why an engine crashed, without the numbers that vary."""
    found = _ERROR.findall(result.reason) or _ERROR.findall(result.stderr)
    line = found[-1] if found else result.reason.strip().partition("\n")[0]
    return re.sub(r"\b\d+\b", "N", line.strip())[:200]


def experiment(runner: Runner, sketch: Case, symptoms: Symptoms) -> Failure | None:
    """Ask kotx and the engine. Return the failure if the engine shows one of the symptoms."""
    if (played := improvise(sketch, runner.capabilities)) is None:
        return None
    result = runner.send(played, experiment=True)
    if result.verdict not in (Verdict.FAIL, Verdict.CRASH):
        return None
    failure = failure_of(result)
    shows = failure.wrong if symptoms is None else failure.symptoms.intersection(symptoms)
    return failure if shows else None


def in_full(runner: Runner, failure: Failure) -> Failure | None:
    """Return a failure as it is when every key is compared, or None if it cannot be shrunk."""
    if failure.case.generated:
        return failure
    if failure.case.position is None:
        return None
    sketch = attrs.evolve(failure.case, turns=turns_as_sent(failure.sent), generated=True)
    return experiment(runner, sketch, None if failure.wrong else failure.symptoms)


def shrink(runner: Runner, failure: Failure, symptoms: Symptoms) -> Failure:
    """Take each simpler case that still shows a symptom, until there is none."""
    tried: set[str] = set()

    def simpler(way: Simpler) -> Iterator[Failure]:
        tried.add(now := _fingerprint(failure.case))
        for sketch in way(failure.sent, runner.capabilities):
            if (fingerprint := _fingerprint(sketch)) not in tried and len(tried) < _MAX_EXPERIMENTS:
                tried.add(fingerprint)
                found = experiment(runner, sketch, symptoms)
                if found and _fingerprint(found.case) != now:
                    yield found

    before = None
    while failure is not before:
        before = failure
        for way in WAYS:
            while found := next(simpler(way), None):
                failure = found
    return failure


def shrink_to_its_root(runner: Runner, failure: Failure, key: str) -> tuple[Failure, str]:
    """Shrink for a key, and then for each earlier one that it follows from. Return the last."""
    least = shrink(runner, failure, [key])
    causes = least.causes_of(key, by_cards=bool(cards_at_work(least.case)))
    # A broken script hides the state, so a cause shows only once the script is simpler.
    found = shrink(runner, least, causes) if key == SCRIPT else least
    cause = next((cause for cause in causes if cause in found.symptoms), None)
    if cause is None or (key == SCRIPT and SCRIPT in found.symptoms):
        return least, key
    return shrink_to_its_root(runner, found, cause)


def _fingerprint(case: Case) -> str:
    scripts = [(t.dice, t.throws, t.draws, t.choices, t.never, t.refused) for t in case.turns]
    return repr((case.uses, case.options, case.position, scripts))
