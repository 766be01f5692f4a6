"""Plugins: the market, and the power decks of both games."""

from kotx.cards.card import PowerCard
from kotx.cards.decks import power_cards, power_deck
from kotx.cards.events import CardBought, CardGained
from kotx.cards.market import Cards
from kotx.cards.rule import PowerRule
from kotx.cards.state import CardsView

__all__ = [
    "CardBought",
    "CardGained",
    "Cards",
    "CardsView",
    "PowerCard",
    "PowerRule",
    "power_cards",
    "power_deck",
]
