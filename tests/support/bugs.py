"""Bugs of the kinds that real engines have, as edits to a copy of the example host."""

import importlib
import shutil
import sys
from typing import NamedTuple

from engines import EXAMPLES, altered


class Bug(NamedTuple):
    cause: str
    """The clause that it breaks, and the card if it is one card's."""
    old: str
    new: str
    file: str = "engine.py"


def in_market(cause, old, new):
    return Bug(cause, old, new, "market.py")


ENTER = 'monster.update(zone=zone, vp=monster["vp"] + 1)'
HEAL = 'me["hp"] = min(MAX_HP, me["hp"] + dice.count("heart"))'
IF_OUTSIDE = 'if not me["zone"]:\n                me["hp"]'
SCORE = 'me["vp"] += number + count - 3'
LIVING_WINS = 'self.roller["hp"] > 0 and self.roller["vp"] >= WINNING_VP'
TARGETS = 'if bool(m["zone"]) != bool(self.roller["zone"])'
STRIKE = "self.strike(self.targets(),"
WIN_NOW = 'me["vp"] >= 20 and self.end_game([me])'
YIELD = 'monster["zone"] = None\n                self.yielded'

BUGS = {
    "no income": Bug("KOT-6", 'me["vp"] += 2', "pass"),
    "an income of 1": Bug("KOT-6", 'me["vp"] += 2', 'me["vp"] += 1'),
    "one reroll": Bug("KOT-7", "return 2\n", "return 1\n"),
    "three rerolls": Bug("KOT-7", "return 2\n", "return 3\n"),
    "a triple scores 1": Bug("KOT-9", SCORE, 'me["vp"] += count - 2'),
    "nothing for a fourth die": Bug("KOT-9", SCORE, 'me["vp"] += number'),
    "only one triple scores": Bug("KOT-9", SCORE, f"{SCORE}; break"),
    "energy is not kept": Bug(
        "KOT-10",
        'me["energy"] += dice.count("energy")',
        'me["energy"] = dice.count("energy") or me["energy"]',
    ),
    "no energy in Tokyo": Bug(
        "KOT-10", 'me["energy"] += dice', 'me["energy"] += (not me["zone"]) * dice'
    ),
    "healing in Tokyo": Bug("KOT-11", IF_OUTSIDE, 'if True:\n                me["hp"]'),
    "hearts heal only 1": Bug("KOT-11", 'dice.count("heart"))', '("heart" in dice))'),
    "healing stops at 9": Bug("KOT-12", HEAL, HEAL.replace("MAX_HP", 'max(me["hp"], 9)')),
    "entering before healing": Bug(
        "KOT-5",
        IF_OUTSIDE,
        'if not me["zone"] and self.occupant("city"):\n                me["hp"]',
    ),
    "an attack hits everyone": Bug("KOT-13", TARGETS, 'if m["zone"] or self.occupant("city")'),
    "an attack hits one target": Bug(
        "KOT-13", "self.strike(self.targets(),", "self.strike(self.targets()[:1],"
    ),
    "an attack on an empty Tokyo hurts": Bug(
        "KOT-14", TARGETS, f'{TARGETS} or not any(o["zone"] for o in self.living)'
    ),
    "yielding unhurt": Bug("KOT-15", 'if asked and monster["zone"] and', 'if monster["zone"] and'),
    "yielding heals the wound": Bug(
        "KOT-15", YIELD, f'monster["hp"] += self.dice.count("smash"); {YIELD}'
    ),
    "no yielding": Bug("KOT-15", 'if asked and monster["zone"] and', "if False and"),
    "no star for entering": Bug("KOT-16", ENTER, "monster.update(zone=zone)"),
    "no star after a yield": Bug(
        "KOT-16", YIELD, f'self.roller["vp"] -= not self.roller["zone"]; {YIELD}'
    ),
    "entering only on a smash": Bug(
        "KOT-16", "if self.may_enter and not", 'if "smash" in self.dice and self.may_enter and not'
    ),
    "no Bay": Bug(
        "KOT-19", '("city", "bay") if len(self.living) >= 5', '("city",) if len(self.living) >= 5'
    ),
    "the Bay never closes": Bug("KOT-21", "if len(self.living) < 5 and", "if False and"),
    "the dead keep their energy": Bug("KOT-26", "zone=None, energy=0,", "zone=None,"),
    "the dead win": Bug("KOT-28", LIVING_WINS, 'self.roller["vp"] >= WINNING_VP'),
    "a win needs 21": Bug("KOT-27", "WINNING_VP = 20", "WINNING_VP = 21"),
    "an instant win at 20": Bug("KOT-27", STRIKE, f"{WIN_NOW}; {STRIKE}"),
    "an instant win by a card": in_market(
        "KOT-27", 'me["energy"] += effects', f'{WIN_NOW}; me["energy"] += effects'
    ),
    "every purchase fails": in_market(
        "KOT-22", "for card in market if", "for card in market if False and"
    ),
    "a sweep costs 1": in_market("KOT-22", "SWEEP_COST = 2", "SWEEP_COST = 1"),
    "the market is not refilled": in_market("KOT-23", "self.turn_up(1)", "pass"),
    "a free card": in_market("KOT-22 gourmet", '"gourmet": {"cost": 4}', '"gourmet": {"cost": 0}'),
    "a dear card": in_market("KOT-22 tank", '"tanks": {"cost": 4', '"tanks": {"cost": 5'),
    "a cheap card": in_market(
        "KOT-22 skyscraper", '"skyscraper": {"cost": 6', '"skyscraper": {"cost": 5'
    ),
    "too few stars": in_market("CARD-0 commuter-train", '4, "vp": 2}', '4, "vp": 1}'),
    "too much damage": in_market("CARD-0 flame-thrower", '"hurts_others": 2', '"hurts_others": 3'),
    "too little healing": in_market("CARD-0 heal", '3, "hp": 2', '3, "hp": 1'),
    "a Keep card does nothing": in_market(
        "CARD-0 extra-head", '.count("extra-head")', '.count("")'
    ),
    "a Keep card pays too much": in_market("CARD-0 gourmet", 'me["vp"] += 2', 'me["vp"] += 3'),
}


def host_with(folder, monkeypatch, *bugs, **limits):
    """Import a copy of the example host with these bugs, and return its adapter."""
    shutil.copytree(EXAMPLES / "host", folder / "host", ignore=shutil.ignore_patterns("__py*"))
    for bug in bugs:
        altered(folder / "host" / bug.file, folder / "host" / bug.file, (bug.old, bug.new))
    with monkeypatch.context() as patch:
        patch.syspath_prepend(folder)
        real = {
            name: sys.modules.pop(name) for name in [*sys.modules] if name.split(".")[0] == "host"
        }
        try:
            engine = importlib.import_module("host.adapter").engine
        finally:
            for name in [name for name in sys.modules if name.split(".")[0] == "host"]:
                del sys.modules[name]
            sys.modules.update(real)
    engine.capabilities |= limits
    return engine
