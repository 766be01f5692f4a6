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
    # A user's own Kraken or Cyber Bunny had the stand-in deck, unless its file gave it another.
    if stand_ins := [name for name in _NEW_ON_THE_ROSTER if name in slug(str(setup.get("seats")))]:
        setup["stand_ins"] = stand_ins
    if is_whole and "state" in fields:
        _upgrade_steps(fields["state"]["agenda"], _draw_count(setup))
    return fields


def _draw_count(setup: Fields) -> int:
    """Return how many evolutions a monster draws at a time, which a user's files may set."""
    texts = [setup.get("pack") or "", *(text for _, text in setup.get("expansions", ()))]
    count = _USUAL_DRAW
    for text in texts:
        for key, table in parse_toml(text, "pack").items() if text else ():
            if slug(key) == "power-up":
                count = next(int(value) for name, value in table.items() if slug(name) == "draw")
    return count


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
