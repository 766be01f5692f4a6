"""Cases as JSON, answers included, for a test suite that runs them without kotx."""

import json
from collections.abc import Iterable
from importlib.resources import files

import attrs

from kotx.conformance.case import Case, Turn
from kotx.conformance.needs import Unsupported, dry_run, needs_of
from kotx.conformance.protocol import PROTOCOL, Message
from kotx.conformance.requests import build_request
from kotx.core.errors import BadInput


def export(cases: Iterable[Case]) -> str:
    """Return the cases as a JSON document, with their needs and expected results."""
    document = {"format": "kotx-cases", "version": PROTOCOL, "cases": [*map(_entry, cases)]}
    return json.dumps(document, indent=1) + "\n"


def schema() -> str:
    """Return the JSON Schema of an export."""
    return (files("kotx.conformance") / "export.schema.json").read_text("utf-8")


def _entry(case: Case) -> Message:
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
        "expected": [*map(_expected, case.turns)],
    }


def _expected(turn: Turn) -> Message:
    state = {"table": turn.expect.table, "seats": turn.expect.seats}
    return {"by": turn.by, "state": state, "winners": turn.winners}
