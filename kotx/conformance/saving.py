"""Saving generated failures as case files."""

import os
import zlib
from pathlib import Path
from typing import Any

import attrs
import tomli_w

from kotx.conformance.case import Case, Turn
from kotx.conformance.results import FAILS_RUN, Result, Run
from kotx.formats.files import write_text


def save_generated(run: Run, folder: Path) -> Run:
    """Write each generated case that fails to a file, and return the run with those sources."""

    def saved(result: Result) -> Result:
        if not (result.case.generated and result.blame and result.verdict in FAILS_RUN):
            return result
        text = tomli_w.dumps({"case": [_case(result.case, folder)]})
        path = folder / f"{result.case.id}-{zlib.crc32(text.encode()):08x}.toml"
        write_text(path, text)
        return attrs.evolve(result, case=attrs.evolve(result.case, source=str(path)))

    return attrs.evolve(run, results=tuple(map(saved, run.results)))


def _case(case: Case, folder: Path) -> dict[str, Any]:
    assert case.position
    options = {**case.options}
    if given := options.get("expansions"):  # a case file names them from its own folder
        options["expansions"] = [
            os.path.relpath(x, folder) if os.path.isfile(x) else x for x in given
        ]
    head: dict[str, Any] = {
        "id": case.id,
        "says": case.says,
        "rules": case.rules,
        "game": case.game,
    }
    head |= {"uses": case.uses, "options": options, "seats": case.seats}
    monsters = {seat: monster for seat, monster in case.setup.seats if monster}
    seats = {seat: _given(keys) for seat, keys in case.position.seats.items()}
    table = case.position.table  # with no `buried`, it would have all the other tiles
    table = {key: table[key] for key in table if table[key] or key == "buried"}
    head |= {"monsters": monsters, "given": seats}
    return _given(head) | table | {"turn": [*map(_turn, case.turns)]}


def _turn(turn: Turn) -> dict[str, Any]:
    script: dict[str, Any] = {"by": turn.by, "dice": " ".join(turn.dice or ()), "spins": turn.spins}
    script |= {"throws": [" ".join(throw) for throw in turn.throws], "draws": turn.draws}
    script |= {key: [*map(str, getattr(turn, key))] for key in ("choices", "never", "refused")}
    ending = {} if turn.winners is None else {"winners": turn.winners}
    sections = turn.expect.sections().items()
    expect = {name: {k: s[k] for k in s if s[k] is not None} for name, s in sections}  # no null
    return _given(script) | ending | {"expect": _given(expect)}


def _given(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}
