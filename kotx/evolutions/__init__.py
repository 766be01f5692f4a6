"""Plugins: Power Up!'s evolutions, King Kong's cards among them, and Beauty."""

from kotx.evolutions.beauty import Beauty, BeautyCard, BeautyMoved, BeautyView
from kotx.evolutions.decks import STAND_IN, EvolutionDeck, deck_of_monster
from kotx.evolutions.drawing import PowerUp
from kotx.evolutions.effects import DiscardEvolution, DiscardHand, DrawEvolution, PlayEvolution
from kotx.evolutions.events import EvolutionPlayed
from kotx.evolutions.piles import EvolutionsView, Piles, piles_of
from kotx.evolutions.plugin import Evolutions

__all__ = [
    "STAND_IN",
    "Beauty",
    "BeautyCard",
    "BeautyMoved",
    "BeautyView",
    "DiscardEvolution",
    "DiscardHand",
    "DrawEvolution",
    "EvolutionDeck",
    "EvolutionPlayed",
    "Evolutions",
    "EvolutionsView",
    "Piles",
    "PlayEvolution",
    "PowerUp",
    "deck_of_monster",
    "piles_of",
]
