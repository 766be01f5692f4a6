"""Cybertooth's Berserk die, for King of Tokyo: `expansions=["berserk"]`."""

from kotx.expansions.berserk.plugin import BERSERK_DIE, Berserk, BerserkChanged, BerserkView

PLUGINS = (Berserk,)
MODULES = ()
__all__ = ["BERSERK_DIE", "Berserk", "BerserkChanged", "BerserkView"]
