"""The output formats: a run as text, JSON or JUnit XML."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from textwrap import indent, shorten, wrap
from xml.etree import ElementTree

import attrs

from kotx.conformance.case import ADAPTER, Case, State, Turn
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.causes import Cause, find_causes
from kotx.conformance.coverage import next_steps, scores, unchecked, unknown_words, untested
from kotx.conformance.referee import play, start_game
from kotx.conformance.requests import other_monsters, turns_as_sent
from kotx.conformance.results import ERRORS, FAILS_RUN, Comparison, Result, Run, Verdict, is_same
from kotx.core.components import Keys
from kotx.core.words import pluralize, printable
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
_REASONS_COUNTED = {Verdict.PASS: "Passed in part:", Verdict.NOT_RUN: "Not run:"}
_ALWAYS_COUNTED = {
    Verdict.UNSUPPORTED: "unsupported",
    Verdict.CRASH: "crashed",
    Verdict.TIMEOUT: "timed out",
}
_COUNTED_IF_ANY = {Verdict.UNEXPECTED: "unexpectedly passed"}
_NOT_CLEAN = {
    Verdict.DIFFERS: "differing from our rulings",
    Verdict.WAIVED: "waived",
    Verdict.KNOWN: "known to fail",
    Verdict.NOT_RUN: "not run",
}
_BASES = {"rulebook": "the rulebook", "ruling": "our ruling", "adapted": "our adaptation"}
_MAX_SHOWN = 10  # causes in full, and lines of any other list
_LABEL_WIDTH = 10
_MAX_REASON_LENGTH = 2_000


def as_text(run: Run, rerun: Rerun, *, every_failure: bool = False) -> str:
    """Format a run for the terminal: causes, coverage, the simplest cases, and totals."""
    causes = find_causes(run.results) if run.engine else []
    shown = [cause.results[0] for cause in causes[:_MAX_SHOWN]]
    shown += [r for r in run.results if r.verdict == Verdict.UNEXPECTED]
    if every_failure or not run.engine:
        shown = [r for verdict in _HEADINGS for r in run.results if r.verdict == verdict]
    waived = (result.case.id for result in run.results if result.verdict == Verdict.WAIVED)
    sections = {
        "The handshake names what kotx does not know:": [*unknown_words(run)],
        "The adapter is at fault, so mend it first:": [
            cause.words for cause in causes if cause.clause == ADAPTER
        ],
        "Causes:": _cause_table(causes),
        **(_coverage(run) if run.engine and not _is_dealt(run) else {}),
        "Waived:": wrap(shorten(", ".join(waived), 900, placeholder=" ..."), 98),
        **{heading: _reasons(run, verdict) for verdict, heading in _REASONS_COUNTED.items()},
    }
    blocks = ["\n  ".join([heading, *lines]) for heading, lines in sections.items() if lines]
    of_result = {id(cause.results[0]): cause for cause in reversed(causes)}
    blocks += [
        explain(r, rerun(r.case), of_result.get(id(r))) for r in {id(r): r for r in shown}.values()
    ]
    if hidden := len({id(r) for cause in causes for r in cause.results} - {*map(id, shown)}):
        blocks.append(f"--all shows the other {pluralize(hidden, 'failure')} in full.")
    if run.counts[Verdict.DIFFERS]:
        blocks.append("What differs is open to dispute, and fails an engine only with --strict.")
    if causes and _is_dealt(run):
        blocks.append("Each pass is a whole game, and each failure is a disagreement, shrunk.")
    return printable("\n\n".join([*blocks, "\n".join(_totals(run))]))


def _is_dealt(run: Run) -> bool:
    return all(result.case.generated for result in run.results)


def _columns(rows: Sequence[Sequence[object]]) -> list[str]:
    """Return a table's lines, or none if it has only its headings."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells] if rows[1:] else []


def _cause_table(causes: Sequence[Cause]) -> list[str]:
    rows: list[Sequence[object]] = [("", "Cause", "Cases", "Simplest", "When")]
    for cause in causes:
        case = cause.results[0].case
        when = shorten(cause.words or case.says, 70, placeholder=" ...")
        rows.append(("fails" if cause.fails else "differs", cause, len(cause.results), case, when))
    return _columns(rows)


def _coverage(run: Run) -> dict[str, list[str]]:
    rows: list[Sequence[object]] = [("Part", "Passed", "Failed", "Differing", "Unsupported")]
    for part, counts in scores(run).items():
        others = (counts[Verdict.DIFFERS], counts[Verdict.UNSUPPORTED])
        rows.append((part, counts[Verdict.PASS], _failed(counts), *others))
    steps = [f"{count:5} {need}" for need, count in next_steps(run)]
    declined = Run(run.engine, tuple(result for result in run.results if not result.needs))
    return {
        "Scores:": _columns(rows),
        "What to declare or build next, with the most cases that each would unlock:": steps[
            : _MAX_SHOWN // 2
        ],
        "Declared, but never tested:": wrap(", ".join(untested(run)), 98),
        "What no required case checks, for each declared card:": [
            f"{card}: {'; '.join(gaps)}" for card, gaps in unchecked(run).items()
        ],
        "Unsupported for another reason:": _reasons(declined, Verdict.UNSUPPORTED),
    }


def _reasons(run: Run, verdict: Verdict) -> list[str]:
    reasons = Counter(shorten(r.reason, 200) for r in run.results if r.verdict == verdict)
    return [f"{count:5} {reason}" for reason, count in reasons.most_common(_MAX_SHOWN) if reason]


def _totals(run: Run) -> Iterator[str]:
    counts = run.counts
    if run.cut_short:
        yield f"The scenarios stopped early, since {run.cut_short}."
    others = [pluralize(run.scenarios, "generated scenario")] if run.scenarios else []
    others += [f"{counts[v]} {words}" for v, words in _ALWAYS_COUNTED.items() if run.engine]
    others += [f"{counts[v]} {words}" for v, words in _COUNTED_IF_ANY.items() if counts[v]]
    if others:
        yield f"{run.engine or 'kotx'}: {', '.join(others)}"
    unclean = [f"{counts[v]} {words}" for v, words in _NOT_CLEAN.items() if counts[v]]
    yield ", ".join([f"{counts[Verdict.PASS]} passed", f"{_failed(counts)} failed", *unclean])


def _failed(counts: Counter[Verdict]) -> int:
    return sum(counts[verdict] for verdict in FAILS_RUN if verdict != Verdict.NOT_RUN)


def explain(result: Result, rerun: str = "", cause: Cause | None = None) -> str:
    """Return the report's text for a result: the rule, position, script and what went wrong.

    `rerun` is a command to show for running the case again, and `cause` is from `find_causes`.
    """
    case = result.sent.case if result.sent else result.case
    rows = [("rule", _describe_rule(case, cause))]
    if result.verdict != Verdict.UNEXPECTED:
        rows.append(("position", "\n".join(_describe_position(case))))
        if case.setup.board and isinstance(rules := start_game(case).rules, Race):
            rows.append(("board", "\n".join(_describe_board(rules.board.plan))))
        turns = turns_as_sent(result.sent) if result.sent else case.turns
        turns = turns if result.turn is None else turns[: result.turn + 1]
        rows += [
            (case.turn_label(n), "; ".join(_describe_script(turn))) for n, turn in enumerate(turns)
        ]
    if result.turn is not None:
        ours = [result.comparison.ours] if result.comparison else [*play(case)][result.turn :]
        rows += [("in kotx", "\n".join(map(str, traced.events))) for traced in ours[:1]]
    if result.comparison:
        rows.append(("after it", "\n".join(_side_by_side(result.comparison))))
    rows += [("found", _truncate(result.reason)), ("stderr", result.stderr), ("rerun", rerun)]
    lines = [f"{_HEADINGS.get(result.verdict, result.verdict)} {case.id} ({result.case.source})"]
    for label, text in rows:
        if text.strip():
            lines.append(
                f"  {label:{_LABEL_WIDTH}}{indent(text, ' ' * (_LABEL_WIDTH + 2)).strip()}"
            )
    return printable("\n".join(lines))


def _describe_rule(case: Case, cause: Cause | None) -> str:
    """Return what a case shows. For a generated one that is its cause, with the clause's basis."""
    if case.generated and cause:
        citing = {c.basis for c in bundled_cases() if c.rules[0] == cause.clause}
        basis = next((f" ({words})" for basis, words in _BASES.items() if basis in citing), "")
        return f"{cause}: {cause.words}{basis}"
    if case.generated or ADAPTER in case.rules:
        return case.says
    agreed = ", on which the sources agree" if case.agreed else ""
    return f"{case.says} ({', '.join([*case.rules, _BASES[case.basis]])}{agreed})"


def _side_by_side(comparison: Comparison) -> list[str]:
    """Return a table of all that the engine reports otherwise than kotx, checked or not."""
    ours, theirs = comparison.ours, comparison.theirs
    if ours.state is None or theirs.state is None:
        return []
    rows: list[Sequence[object]] = [("key", "before", "kotx", "the engine")]
    before, reported = ours.before.sections(), theirs.state.sections()
    for seat, keys in ours.state.sections().items():
        for key in filter(reported.get(seat, {}).__contains__, keys):
            values = (before[seat].get(key), keys[key], reported[seat][key])
            if not is_same(key, *values[1:]):
                rows.append((f"{seat}.{key}", *map(_brief, _without_common_items(*values))))
    if not is_same("winners", ours.winners, theirs.winners):
        rows.append(("winners", "", _brief(ours.winners), _brief(theirs.winners)))
    return _columns(rows)


def _without_common_items(before: object, ours: object, theirs: object) -> Sequence[object]:
    """Return three values. Of long lists, keep only the items in which the engine differs."""
    if not (isinstance(ours, list) and isinstance(theirs, list) and ours[3:] + theirs[3:]):
        return before, ours, theirs
    one, other = Counter(map(str, ours)), Counter(map(str, theirs))
    return "...", [*(one - other).elements(), "..."], [*(other - one).elements(), "..."]


def _brief(value: object) -> str:
    text = "none" if value is None else json.dumps(value, ensure_ascii=False).replace('"', "")
    return text if len(text) <= 40 else f"{text[:36]} ..."


def _truncate(reason: str) -> str:
    half = _MAX_REASON_LENGTH // 2
    return reason if len(reason) <= _MAX_REASON_LENGTH else f"{reason[:half]} ... {reason[-half:]}"


def _describe_position(case: Case) -> Iterator[str]:
    options = [f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in case.options.items()]
    if other_monsters(case):
        options += (f"{seat} is {monster}" for seat, monster in case.setup.seats if monster)
    yield ", ".join([case.game, *case.uses, *options])
    if case.position is None:
        yield f"the set-up, for {', '.join(case.seats)}"
        return
    state = State.from_position(start_game(case).position())
    table = {key: value for key, value in state.table.items() if key in case.position.table}
    if isinstance(deck := table.get("deck"), list) and len(deck) > _MAX_SHOWN:
        table["deck"] = [*deck[:3], f"and {len(deck) - 3} more"]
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
        "refused": [*map(str, turn.refused)],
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
            "required": result.case.required,
            "source": result.case.source,
            "reason": _truncate(result.reason),
            "blamed": result.blame.name if result.blame else None,
            "stderr": result.stderr,
            "rerun": rerun(result.case) if result.verdict in _HEADINGS else None,
        }
        for result in run.results
    ]
    counts = dict.fromkeys(Verdict, 0) | run.counts
    head = {"format": "kotx-report", "version": VERSION, "engine": run.engine or "kotx"}
    causes = [
        {
            "clause": c.clause,
            "card": c.card,
            "when": c.words,
            "cases": [r.case.id for r in c.results],
        }
        for c in find_causes(run.results)
    ]
    summary = {
        "ok": run.ok,
        "counts": counts,
        "causes": causes,
        "scores": scores(run),
        "next": dict(next_steps(run)),
        "untested": [*untested(run)],
        "unchecked": unchecked(run),
        "scenarios": run.scenarios,
        "unknown": [*unknown_words(run)],
    }
    return json.dumps({**head, **summary, "results": results}, indent=1) + "\n"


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
