"""Plugins: the market, and the behaviours of both games' power cards."""

from kotx.cards.effects import (
    BuyCard,
    CancelPurchase,
    MoveFromDeck,
    Peek,
    Sweep,
    TakeFree,
    TakeTopCard,
)
from kotx.cards.events import CardBought, CardGained, CardRevealed
from kotx.cards.market import Cards, price
from kotx.cards.rule import MarketRule
from kotx.cards.state import CardsView, Holdings, Sale, market_of

__all__ = [
    "BuyCard",
    "CancelPurchase",
    "CardBought",
    "CardGained",
    "CardRevealed",
    "Cards",
    "CardsView",
    "Holdings",
    "MarketRule",
    "MoveFromDeck",
    "Peek",
    "Sale",
    "Sweep",
    "TakeFree",
    "TakeTopCard",
    "market_of",
    "price",
]
