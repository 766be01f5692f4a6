"""Plugins: Power Up!'s evolutions, King Kong's cards among them, and Beauty."""

from kotx.evolutions.beauty import Beauty, BeautyCard, BeautyMoved, BeautyView
from kotx.evolutions.cards import Evolution, EvolutionRule
from kotx.evolutions.king_kong import BEHAVIOURS, HuntForBeauty
from kotx.evolutions.piles import EvolutionsView
from kotx.evolutions.power_up import EvolutionPlayed, Evolutions, PowerUp

__all__ = [
    "BEHAVIOURS",
    "Beauty",
    "BeautyCard",
    "BeautyMoved",
    "BeautyView",
    "Evolution",
    "EvolutionPlayed",
    "EvolutionRule",
    "Evolutions",
    "EvolutionsView",
    "HuntForBeauty",
    "PowerUp",
]
