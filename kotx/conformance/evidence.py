"""Comparing an engine's turns with kotx's, to tell which clauses it got right and which wrong."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import attrs

from kotx.conformance.case import TABLE, Case, State
from kotx.conformance.protocol import TurnResult
from kotx.conformance.referee import TracedTurn
from kotx.conformance.results import ORDER, SCRIPT, WINNERS, Check, Difference, is_same
from kotx.conformance.suspects import Situation, situations

_ALWAYS_COMPARED = (
    *("health", "stars", "energy", "place", "eliminated", "levels", "beauty"),
    *("cards", "tokens", "discards", "deck"),
)
_LEADS_TO = {"stars": (WINNERS,), "health": ("eliminated", "beauty", SCRIPT), "energy": (SCRIPT,)}
"""A wrong number explains a failure on another key only by way of one of these."""


class Suspect(NamedTuple):
    """A situation with one of its keys, and whether kotx changed that key in the turn."""

    clause: str
    card: str | None
    words: str
    key: str
    changed: bool


@attrs.frozen
class Evidence:
    """What one case shows of an engine."""

    cleared: tuple[Suspect, ...] = ()
    """Those that were at work where the engine agreed with kotx."""
    blamed: Mapping[Check, frozenset[Suspect]] = attrs.field(factory=dict)
    """For each check that failed, those that would explain it."""


def weigh(
    case: Case,
    ours: Sequence[TracedTurn],
    theirs: Sequence[TurnResult],
    difference: Difference | None,
    has_key: Callable[[str], bool],
) -> Evidence:
    """Compare each turn up to the one that failed, on more keys than the case checks."""
    checked = {
        key for turn in case.turns for keys in turn.expect.sections().values() for key in keys
    }
    keys = [*filter(has_key, dict.fromkeys((*_ALWAYS_COMPARED, *sorted(checked))))]
    cleared: list[Suspect] = []
    wrong: set[Check] = set()
    implicated: dict[Suspect, set[Check]] = {}
    last = len(case.turns) if difference is None else difference.turn + 1
    for index, (our, their) in enumerate(zip(ours[:last], theirs, strict=False)):
        agrees = dict(_comparisons(our, their, keys))
        if difference and index == difference.turn:
            agrees |= dict.fromkeys(difference.checks, False)
        if not agrees[TABLE, SCRIPT]:  # perhaps for want of energy or health, which no state shows
            keys_at_stake = ("energy",) * ("cards" in case.uses) + ("health",) * bool(their.stuck)
            agrees |= {
                (seat, key): False
                for seat in case.seats
                for key in keys_at_stake
                if their.stuck or seat == our.by
            }
        agrees = {check: agreed for check, agreed in agrees.items() if check not in wrong}
        wrong |= {check for check in agrees if not agrees[check]}
        for suspect, checks in _suspects(case, our, agrees).items():
            if failed := {check for check in checks if not agrees[check]}:
                implicated.setdefault(suspect, set()).update(failed)
            else:
                cleared.append(suspect)
    blamed = {
        check: frozenset(s for s, failed in implicated.items() if _explains(failed, check, wrong))
        for check in (difference.checks if difference else ())
    }
    return Evidence(tuple(cleared), blamed)


def _comparisons(
    ours: TracedTurn, theirs: TurnResult, keys: Sequence[str]
) -> Iterator[tuple[Check, bool]]:
    """Yield each thing that both report, and whether they agree on it."""
    yield (TABLE, SCRIPT), not (theirs.stuck or "accepted" in theirs.attempts)
    if ours.state is None or theirs.state is None:
        return
    yield (TABLE, ORDER), ours.by == theirs.by
    yield (TABLE, WINNERS), is_same(WINNERS, ours.winners, theirs.winners)
    reported = theirs.state.sections()
    for seat, section in ours.state.sections().items():
        for key in keys:
            if key in section and key in reported.get(seat, ()):
                in_any_order = "" if key == "deck" else key  # a shuffled one has no order
                yield (seat, key), is_same(in_any_order, section[key], reported[seat][key])


def _suspects(
    case: Case, turn: TracedTurn, known: Mapping[Check, bool]
) -> dict[Suspect, list[Check]]:
    """Return the suspects of a turn, each with what it was at work on."""
    before, after = turn.before.sections(), (turn.state or State({})).sections()
    changed = {(seat, key) for seat, key in known if before[seat].get(key) != after[seat].get(key)}
    card, every_key = case.price_of or case.effect_of, [*{key: None for _, key in known}]
    cited = [Situation(clause, "", [*after], every_key, card) for clause in case.rules[:1]]
    suspects: dict[Suspect, list[Check]] = {}
    for clause, words, seats, keys, card in (*situations(case, turn), *cited):
        for key in keys:
            for seat in seats:
                if (seat, key) in known:
                    suspect = Suspect(clause, card, words, key, (seat, key) in changed)
                    suspects.setdefault(suspect, []).append((seat, key))
    return suspects


def _explains(failed: set[Check], check: Check, wrong: set[Check]) -> bool:
    wrong_keys = {key for _, key in wrong}
    leads_to = (result for _, key in failed for result in _LEADS_TO.get(key, (key,)))
    return check in failed or not wrong_keys.isdisjoint(leads_to)
