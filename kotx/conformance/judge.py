"""Comparing what an engine did with what a case expects."""

from collections.abc import Iterable, Iterator, Mapping

import attrs

from kotx.conformance.case import Case, Turn
from kotx.conformance.referee import Report, play

_IN_ORDER = ("deck", "evolution_deck", "danger", "returned")


@attrs.frozen
class Difference:
    turn: int
    """An index into the case's `turns`."""
    text: str


def is_ordered(key: str) -> bool:
    return key in _IN_ORDER


def check(case: Case) -> str | None:
    """Run a case on kotx's own engine. Returns the first difference, or None if it passes."""
    difference = first_difference(case, play(case))
    return difference.text if difference else None


def first_difference(case: Case, reports: Iterable[Report]) -> Difference | None:
    for index, (turn, report) in enumerate(zip(case.turns, reports, strict=True)):
        for difference in _differences(turn, report):
            return Difference(index, f"{case.name_of(index)}: {difference}")
    return None


def _differences(turn: Turn, report: Report) -> Iterator[str]:
    if report.by is not None and turn.by not in (None, report.by):
        yield f"it should be {turn.by} who plays, but it is {report.by}"
    if report.fault:
        yield report.fault
    if _comparable(turn.winners) != _comparable(report.winners):
        yield f"expected {_ending(turn.winners)}, but found {_ending(report.winners)}"
    for seat, keys in turn.expect.items():
        for key, value in keys.items():
            expected = _comparable(value, is_ordered(key))
            if key not in report.state.get(seat, ()):
                yield f"{seat}.{key} should be {expected!r}, but is not reported"
                continue
            found = _comparable(report.state[seat][key], is_ordered(key))
            if found is None and isinstance(expected, list | dict):
                found = type(expected)()  # Go writes an empty one as null
            if expected != found:
                yield f"{seat}.{key} should be {expected!r}, but is {found!r}"


def _comparable(value: object, in_order: bool = False) -> object:
    if isinstance(value, Mapping):
        return {key: _comparable(item, in_order) for key, item in sorted(value.items()) if item}
    if isinstance(value, list | tuple):
        items = [_comparable(item, True) for item in value]
        return items if in_order else sorted(items, key=str)
    return value


def _ending(winners: tuple[str, ...] | None) -> str:
    if winners is None:
        return "the game going on"
    return f"a win for {', '.join(winners) or 'nobody'}"
