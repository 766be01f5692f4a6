"""What the monster games share: the table, hooks, effects, damage and the turn.

The names exported here are all that a plugin needs.
"""

from kotx.core.chance import Deck, Dice, Luck
from kotx.core.effects import Choose, Draw, Remember, call
from kotx.core.events import Event, Said
from kotx.core.hooks import Effects, Offer, Offers, StartOfGame
from kotx.core.plugins import Plugin, Rule, hook, resumable
from kotx.core.position import Position
from kotx.core.steps import step
from kotx.kaiju.effects import (
    AddFaces,
    Damage,
    Enter,
    GainEnergy,
    GainStars,
    Heal,
    Leave,
    Revive,
    Roll,
    SkipTurn,
    Win,
)
from kotx.kaiju.hooks import (
    AfterResolve,
    AfterRoll,
    AfterYield,
    AtZero,
    BeforeEnter,
    BeforeLoss,
    BeforeResolve,
    BeforeRoll,
    Buy,
    EndOfTurn,
    OnDamage,
    OnElimination,
    StartOfTurn,
)
from kotx.kaiju.table import City, Monster, Table

__all__ = [
    "AddFaces",
    "AfterResolve",
    "AfterRoll",
    "AfterYield",
    "AtZero",
    "BeforeEnter",
    "BeforeLoss",
    "BeforeResolve",
    "BeforeRoll",
    "Buy",
    "Choose",
    "City",
    "Damage",
    "Deck",
    "Dice",
    "Draw",
    "Effects",
    "EndOfTurn",
    "Enter",
    "Event",
    "GainEnergy",
    "GainStars",
    "Heal",
    "Leave",
    "Luck",
    "Monster",
    "Offer",
    "Offers",
    "OnDamage",
    "OnElimination",
    "Plugin",
    "Position",
    "Remember",
    "Revive",
    "Roll",
    "Rule",
    "Said",
    "SkipTurn",
    "StartOfGame",
    "StartOfTurn",
    "Table",
    "Win",
    "call",
    "hook",
    "resumable",
    "step",
]
