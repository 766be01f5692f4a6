"""Plugins: Power Up!'s evolutions, King Kong's cards among them, and Beauty."""

from kotx.evolutions.beauty import Beauty, BeautyCard, BeautyMoved, BeautyView
from kotx.evolutions.piles import EvolutionsView
from kotx.evolutions.power_up import EvolutionPlayed, Evolutions, PlayEvolution, PowerUp

__all__ = [
    "Beauty",
    "BeautyCard",
    "BeautyMoved",
    "BeautyView",
    "EvolutionPlayed",
    "Evolutions",
    "EvolutionsView",
    "PlayEvolution",
    "PowerUp",
]
