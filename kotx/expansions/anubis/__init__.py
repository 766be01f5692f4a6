"""Anubis's curses, the die of Fate and the Golden Scarab: `expansions=["anubis"]`."""

from kotx.expansions.anubis import dice_curses, holder_curses, monster_curses
from kotx.expansions.anubis.curse import Curse
from kotx.expansions.anubis.fate import DIE_OF_FATE, AboutToRoll, Curses, OnFate
from kotx.expansions.anubis.scarab import Scarab, ScarabTaken, ScarabView, TakeScarab, scarab_holder

PLUGINS = (Curses, Scarab)
MODULES = (dice_curses, holder_curses, monster_curses)
__all__ = [
    "DIE_OF_FATE",
    "AboutToRoll",
    "Curse",
    "Curses",
    "OnFate",
    "Scarab",
    "ScarabTaken",
    "ScarabView",
    "TakeScarab",
    "scarab_holder",
]
