"""Cybertooth's Transformation card, for King of Tokyo: `expansions=["transformation"]`."""

from kotx.expansions.transformation import card
from kotx.expansions.transformation.plugin import Forms, FormsView, Transform, Transformed

PLUGINS = (Forms,)
MODULES = (card,)
__all__ = ["Forms", "FormsView", "Transform", "Transformed"]
