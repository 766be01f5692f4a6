"""The cases as JSON, for running them without kotx."""

import json
from collections.abc import Iterable
from importlib.resources import files

import attrs

from kotx.conformance.case import Case, Turn
from kotx.conformance.needs import dry_run, needs_of, play_on_smash
from kotx.conformance.protocol import Message, Unsupported
from kotx.conformance.requests import build_request
from kotx.conformance.results import first_difference
from kotx.core.errors import BadInput
from kotx.tokyo import TOKYO


def export(cases: Iterable[Case]) -> str:
    """Return the cases as a JSON document, with their needs and expected results."""
    document = {"format": "kotx-cases", "version": 2, "cases": [*map(_export_case, cases)]}
    return json.dumps(document, indent=1) + "\n"


def schema() -> str:
    """Return the JSON Schema of an export."""
    return (files("kotx.conformance") / "export.schema.json").read_text("utf-8")


def _export_case(case: Case) -> Message:
    case = attrs.evolve(case, turns=tuple(attrs.evolve(turn, refused=()) for turn in case.turns))
    try:
        traced_turns = dry_run(case)
    except Unsupported as error:
        raise BadInput(f"case[{case.id!r}]: {error}", source=case.source) from None
    verdict = first_difference(case, traced_turns)
    enters_always = case.game == TOKYO.game and not play_on_smash(case, verdict)
    return {
        "id": case.id,
        "says": case.says,
        "rules": case.rules,
        "basis": case.basis,
        "required": case.required,
        "needs": attrs.asdict(needs_of(case, traced_turns)) | {"enters_always": enters_always},
        "case": build_request(case, traced_turns),
        "expected": [*map(_export_expectations, case.turns)],
    }


def _export_expectations(turn: Turn) -> Message:
    state = {"table": turn.expect.table, "seats": turn.expect.seats}
    return {"by": turn.by, "state": state, "winners": turn.winners}
