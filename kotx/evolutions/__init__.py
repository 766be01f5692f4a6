"""Plugins: Power Up!'s evolutions, King Kong's cards among them, and Beauty."""

from kotx.evolutions.beauty import Beauty, BeautyCard, BeautyMoved, BeautyView
from kotx.evolutions.decks import STAND_IN, EvolutionDeck, deck_of_monster
from kotx.evolutions.events import EvolutionPlayed
from kotx.evolutions.hand import PlayEvolution
from kotx.evolutions.piles import EvolutionsView
from kotx.evolutions.power_up import (
    DiscardHand,
    Evolutions,
    PowerUp,
)

__all__ = [
    "STAND_IN",
    "Beauty",
    "BeautyCard",
    "BeautyMoved",
    "BeautyView",
    "DiscardHand",
    "EvolutionDeck",
    "EvolutionPlayed",
    "Evolutions",
    "EvolutionsView",
    "PlayEvolution",
    "PowerUp",
    "deck_of_monster",
]
