"""Plugins: the market, and the behaviours of both games' power cards."""

from kotx.cards.effects import BuyCard, CardBought, CardGained, CardRevealed, Peek, Sweep
from kotx.cards.market import Cards, price
from kotx.cards.rule import MarketRule
from kotx.cards.state import CardsView, Holdings, Sale, market_of

__all__ = [
    "BuyCard",
    "CardBought",
    "CardGained",
    "CardRevealed",
    "Cards",
    "CardsView",
    "Holdings",
    "MarketRule",
    "Peek",
    "Sale",
    "Sweep",
    "market_of",
    "price",
]
