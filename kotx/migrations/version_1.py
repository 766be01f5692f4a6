"""From format 1 to format 2, on the plain data of a file."""

import json
import re
import unicodedata
from typing import Any

from kotx.core.words import slug

Fields = dict[str, Any]


def upgrade_fields(fields: Fields) -> Fields:
    """Return the fields of a format 1 file with today's ids and steps."""
    fields = _with_new_ids(fields)
    if "state" in fields:
        fields["state"]["rng"] = fields["state"].pop("luck")
        earn_frozen_turn(fields["state"])
    return fields


def _with_new_ids(fields: Fields) -> Fields:
    """Ids used to drop the vowel signs of some scripts."""
    setup = json.dumps(fields.get("setup"), ensure_ascii=False)
    if setup.isascii():
        return fields
    names = re.findall(r"[^\"'\\]+", json.dumps(_decoded(fields["setup"]), ensure_ascii=False))
    ids = {old: slug(name) for name in names if (old := _old_slug(name)) and old != slug(name)}
    rest = json.dumps({**fields, "setup": None}, ensure_ascii=False)
    for old, new in ids.items():
        rest = re.sub(rf'(?<=[\s"/]){re.escape(old)}(?=[\s"/:]|-\d)', new, rest)
    return {**json.loads(rest), "setup": fields["setup"]}


def _decoded(setup: Fields) -> object:
    return [setup, json.loads(setup.get("board") or "null")]


def _old_slug(name: str) -> str:
    plain = re.sub(r"[^\w\s-]", "", unicodedata.normalize("NFKD", name).casefold())
    return unicodedata.normalize("NFC", re.sub(r"[\s_-]+", "-", plain).strip("-"))


def earn_frozen_turn(state: Fields) -> None:
    """Freeze Time used to act as the turn ended, and now acts on the roll."""
    agenda, seat = state["agenda"], state["table"].get("active", 0)
    waiting = [step["step"] for step in agenda]
    if "cards" in state["plugins"] and "end-of-turn" in waiting and "before-resolve" not in waiting:
        for held in state["plugins"]["cards"]["seats"][seat].get("cards", ()):
            if "freeze-time" in (held["id"], held.get("copying")):
                rule = f"cards/{seat}/{held['id']}/freeze-time/0"
                earn = {"step": "call", "rule": rule, "function": "played", "args": []}
                agenda.insert(waiting.index("end-of-turn") + 1, earn)
