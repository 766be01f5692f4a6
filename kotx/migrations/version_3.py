"""From formats 2 and 3 to format 4, on the plain data of a save, record or embedded state."""

from typing import Any

from kotx.core.words import slug
from kotx.formats.files import parse_toml
from kotx.kaiju import IN_PLAY

Fields = dict[str, Any]
_NEW_ON_THE_ROSTER = ("cyber-bunny", "kraken")
_USUAL_DRAW = 2


def upgrade_fields(fields: Fields, is_whole: bool) -> Fields:
    """Return the fields with today's set-up, and today's steps unless the file was edited."""
    setup = fields.get("setup")
    if not isinstance(setup, dict):
        return fields  # reading it names the fault
    setup = setup["game"] if isinstance(setup.get("game"), dict) else setup
    if is_whole and (stand_ins := _stand_ins(setup)):
        setup["stand_ins"] = stand_ins
    if is_whole and "state" in fields:
        drawn = _in_files(setup, "power-up", "draw")
        _upgrade_steps(fields["state"]["agenda"], int(drawn[-1]) if drawn else _USUAL_DRAW)
    return fields


def _stand_ins(setup: Fields) -> list[int]:
    """A user's own Kraken or Cyber Bunny had the stand-in deck, unless a file gave it another."""
    chosen = setup.get("evolutions", True)
    return [
        seat
        for seat, (_, typed) in enumerate(setup["seats"])
        if (monster := slug(typed or "")) in _NEW_ON_THE_ROSTER
        if chosen is True or monster in (chosen or ())
        if not _in_files(setup, setup["game"], "evolutions", monster)
    ]


def _in_files(setup: Fields, *keys: str) -> list[Any]:
    """Return what each of a user's files has under these keys."""
    texts = [setup.get("pack"), *(text for _, text in setup.get("expansions", ()))]
    found: list[Any] = [parse_toml(text, "pack") for text in texts if text]
    for key in keys:
        found = [value for table in found for name, value in table.items() if slug(name) == key]
    return found


def _upgrade_steps(data: Any, draw_count: int) -> None:
    if isinstance(data, dict) and data.get("step") != "store":
        if data.get("step") == "on-energy":
            data.update(step="on-gain", kind="energy")
        if "function" in data and isinstance(rule := data.get("rule"), str):
            data["rule"] = _rule_id(rule)
            if rule == "evolutions" and data["function"] in ("draw", "take"):
                data["args"] = [*data["args"], draw_count]
        data = [*data.values()]
    for item in data if isinstance(data, list) else ():
        _upgrade_steps(item, draw_count)


def _rule_id(name: str) -> Any:
    """A card's rule was named by its parts, joined with slashes."""
    if not name.startswith(f"{IN_PLAY}/"):
        return name
    plugin, _, holder, key, number, zone, owner, until, acts_as = name.split("/")
    return [plugin, int(holder), key, int(number), zone, int(owner), until or None, acts_as]
