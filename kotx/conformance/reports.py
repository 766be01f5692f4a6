"""The output formats: a run as text, JSON or JUnit XML, and the cases as a JSON export."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from importlib.resources import files
from textwrap import indent, shorten
from xml.etree import ElementTree

import attrs

from kotx.conformance.case import Case, State, Turn
from kotx.conformance.needs import dry_run, needs_of
from kotx.conformance.protocol import Message, Unsupported
from kotx.conformance.referee import play, start_game
from kotx.conformance.requests import build_request, other_monsters
from kotx.conformance.results import ERRORS, FAILS_RUN, Result, Run, Verdict
from kotx.core.components import Keys
from kotx.core.errors import BadInput
from kotx.race import Race
from kotx.race.plan import SYMBOL_OF, Plan

VERSION = 1
Rerun = Callable[[Case], str]
"""Returns the command that runs one case again."""

_HEADINGS = {
    Verdict.DIFFERS: "DIFFERS",
    Verdict.FAIL: "FAILED",
    Verdict.CRASH: "CRASHED",
    Verdict.TIMEOUT: "TIMED OUT",
    Verdict.UNEXPECTED: "UNEXPECTED PASS",
}
_REASONS_COUNTED = {
    Verdict.PASS: "Passed in part:",
    Verdict.UNSUPPORTED: "Unsupported:",
    Verdict.NOT_RUN: "Not run:",
}
_ALWAYS_COUNTED = {
    Verdict.UNSUPPORTED: "unsupported",
    Verdict.DIFFERS: "differing from our rulings",
    Verdict.CRASH: "crashed",
    Verdict.TIMEOUT: "timed out",
}
_COUNTED_IF_ANY = {
    Verdict.NOT_RUN: "not run",
    Verdict.KNOWN: "known to fail",
    Verdict.UNEXPECTED: "unexpectedly passed",
}
_BASES = {"rulebook": "the rulebook", "ruling": "our ruling", "adapted": "our adaptation"}
_DIFFERS_NOTE = "These rest on our rulings or adaptations, and fail an engine only with --strict:"
_LABEL_WIDTH = 10
_MAX_REASON_LENGTH = 2_000


def printable(text: str) -> str:
    """Escape the control characters in text, so that it is safe for a terminal or XML."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def as_text(run: Run, rerun: Rerun) -> str:
    """Format a run for the terminal: each failure in full, then the totals."""
    blocks = []
    for verdict in _HEADINGS:
        found = [explain(r, rerun(r.case)) for r in run.results if r.verdict == verdict]
        blocks += [_DIFFERS_NOTE, *found] if found and verdict == Verdict.DIFFERS else found
    for verdict, heading in _REASONS_COUNTED.items():
        reasons = Counter(shorten(r.reason, 200) for r in run.results if r.verdict == verdict)
        if lines := [f"{count:5} {reason}" for reason, count in reasons.most_common() if reason]:
            blocks.append(printable("\n".join([heading, *lines])))
    return "\n\n".join([*blocks, "\n".join(_totals(run))])


def _totals(run: Run) -> Iterator[str]:
    counts = run.counts
    others = [f"{counts[v]} {words}" for v, words in _ALWAYS_COUNTED.items() if run.engine]
    others += [f"{counts[v]} {words}" for v, words in _COUNTED_IF_ANY.items() if counts[v]]
    if others:
        yield f"{run.engine or 'kotx'}: {', '.join(others)}"
    yield f"{counts[Verdict.PASS]} passed, {counts[Verdict.FAIL]} failed"


def explain(result: Result, rerun: str = "") -> str:
    """Describe a result: the rule, position, script, what went wrong and how to rerun it."""
    case = result.case
    rows = [("rule", f"{case.says} ({', '.join([*case.rules, _BASES[case.basis]])})")]
    if result.verdict != Verdict.UNEXPECTED:
        rows.append(("position", "\n".join(_describe_position(case))))
        if case.setup.board and isinstance(rules := start_game(case).rules, Race):
            rows.append(("board", "\n".join(_describe_board(rules.board.plan))))
        turns = case.turns if result.turn is None else case.turns[: result.turn + 1]
        rows += [
            (case.turn_label(n), "; ".join(_describe_script(turn))) for n, turn in enumerate(turns)
        ]
    if result.turn is not None:
        for traced in [*play(case)][result.turn :][:1]:
            rows.append(("in kotx", "\n".join(map(str, traced.events))))
    rows += [("found", _truncate(result.reason)), ("stderr", result.stderr), ("rerun", rerun)]
    lines = [f"{_HEADINGS.get(result.verdict, result.verdict)} {case.id} ({case.source})"]
    for label, text in rows:
        if text.strip():
            lines.append(
                f"  {label:{_LABEL_WIDTH}}{indent(text, ' ' * (_LABEL_WIDTH + 2)).strip()}"
            )
    return printable("\n".join(lines))


def _truncate(reason: str) -> str:
    half = _MAX_REASON_LENGTH // 2
    return reason if len(reason) <= _MAX_REASON_LENGTH else f"{reason[:half]} ... {reason[-half:]}"


def _describe_position(case: Case) -> Iterator[str]:
    options = [f"{name} = {value}" for name, value in case.options.items()]
    if other_monsters(case):
        options += (f"{seat} is {monster}" for seat, monster in case.setup.seats if monster)
    yield ", ".join([case.game, *case.uses, *options])
    if case.position is None:
        yield f"the set-up, for {', '.join(case.seats)}"
        return
    state = State.from_position(start_game(case).position())
    table = {key: value for key, value in state.table.items() if key in case.position.table}
    for name, keys in (*state.seats.items(), ("table", table)):
        if shown := _describe_keys(keys):
            yield f"{name}: {shown}"


def _describe_board(plan: Plan) -> Iterator[str]:
    yield f"spinner: {', '.join(f'{sector.outer} {sector.inner}' for sector in plan.spinner)}"
    for path in plan.paths:
        yield " ".join(
            [f"{path.name}:", path.leaves, *map(SYMBOL_OF.__getitem__, path.spaces), path.joins]
        )
    yield f"red-cross: to {', '.join(plan.red_cross)}"
    yield f"kong: {_describe_keys(attrs.asdict(plan.kong))}"
    for card in plan.cards:
        yield f"card {card.id}: {_describe_keys(attrs.asdict(card) | {'name': None, 'text': None})}"


def _describe_keys(keys: Keys) -> str:
    texts = {key: json.dumps(value, ensure_ascii=False) for key, value in keys.items() if value}
    return ", ".join(f"{key} {text}".replace('"', "") for key, text in texts.items())


def _describe_script(turn: Turn) -> Iterator[str]:
    if turn.by:
        yield f"by {turn.by}"
    rows = {
        "dice": [" ".join(turn.dice)] if turn.dice else [],
        "throws": [" ".join(throw) for throw in turn.throws],
        "spins": turn.spins,
        "draws": turn.draws,
        "choices": [*map(str, turn.choices)],
        "never": [*map(str, turn.never)],
    }
    yield from (f"{key} {', '.join(items)}" for key, items in rows.items() if items)


def as_json(run: Run, rerun: Rerun) -> str:
    """Format a run as a JSON report."""
    results = [
        {
            "id": result.case.id,
            "verdict": result.verdict,
            "says": result.case.says,
            "rules": result.case.rules,
            "basis": result.case.basis,
            "source": result.case.source,
            "reason": _truncate(result.reason),
            "stderr": result.stderr,
            "rerun": rerun(result.case) if result.verdict in _HEADINGS else None,
        }
        for result in run.results
    ]
    counts = dict.fromkeys(Verdict, 0) | run.counts
    head = {"format": "kotx-report", "version": VERSION, "engine": run.engine or "kotx"}
    return json.dumps({**head, "ok": run.ok, "counts": counts, "results": results}, indent=1) + "\n"


def as_junit(run: Run, rerun: Rerun) -> str:
    """Format a run as a JUnit XML report."""
    suites = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(suites, "testsuite", name=printable(run.engine or "kotx"))
    for result in run.results:
        case, verdict = result.case, result.verdict
        names = {"classname": f"{case.game}.{case.basis}", "name": printable(case.id)}
        test = ElementTree.SubElement(suite, "testcase", names)
        if verdict != Verdict.PASS:
            broken = verdict in (*ERRORS, Verdict.NOT_RUN)
            tag = "error" if broken else "failure" if verdict in FAILS_RUN else "skipped"
            message = printable(_truncate(result.reason))
            note = ElementTree.SubElement(test, tag, type=str(verdict), message=message)
            note.text = explain(result, rerun(case)) if verdict in _HEADINGS else None
    suite.set("tests", str(len(suite)))
    for count, tag in {"failures": "failure", "errors": "error", "skipped": "skipped"}.items():
        suite.set(count, str(len(suite.findall(f"*/{tag}"))))
    ElementTree.indent(suites)
    return ElementTree.tostring(suites, "unicode") + "\n"


def export(cases: Iterable[Case]) -> str:
    """Return the cases as a JSON document, with their needs and expected results."""
    document = {"format": "kotx-cases", "version": 2, "cases": [*map(_export_case, cases)]}
    return json.dumps(document, indent=1) + "\n"


def schema() -> str:
    """Return the JSON Schema of an export."""
    return (files("kotx.conformance") / "export.schema.json").read_text("utf-8")


def _export_case(case: Case) -> Message:
    try:
        traced_turns = dry_run(case)
    except Unsupported as error:
        raise BadInput(f"case[{case.id!r}]: {error}", source=case.source) from None
    return {
        "id": case.id,
        "says": case.says,
        "rules": case.rules,
        "basis": case.basis,
        "needs": attrs.asdict(needs_of(case, traced_turns)),
        "case": build_request(case, traced_turns),
        "expected": [*map(_export_expectations, case.turns)],
    }


def _export_expectations(turn: Turn) -> Message:
    state = {"table": turn.expect.table, "seats": turn.expect.seats}
    return {"by": turn.by, "state": state, "winners": turn.winners}
