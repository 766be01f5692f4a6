"""The King Kong pack, for an engine with its own state and turn loop. See docs/guides/embed.md."""

from kotx.embed.description import Description
from kotx.embed.moments import MOMENTS, OutOfOrder
from kotx.embed.pack import Pack
from kotx.embed.requests import Choose, Draw, Policy, Request, Roll
from kotx.embed.state import Answer
from kotx.kaiju.base.effects import (
    AddFaces,
    Damage,
    Effect,
    Enter,
    GainEnergy,
    GainStars,
    Heal,
    Leave,
    Revive,
    SkipTurn,
    Win,
)

__all__ = [
    "MOMENTS",
    "AddFaces",
    "Answer",
    "Choose",
    "Damage",
    "Description",
    "Draw",
    "Effect",
    "Enter",
    "GainEnergy",
    "GainStars",
    "Heal",
    "Leave",
    "OutOfOrder",
    "Pack",
    "Policy",
    "Request",
    "Revive",
    "Roll",
    "SkipTurn",
    "Win",
]
