"""The hooks that only cards fire. The runtime declares one, and the market the others."""

from kotx.core.hooks import Moment, Trigger
from kotx.core.steps import step
from kotx.kaiju.base.hooks import SeatMoment


@step("on-purchase")
class OnPurchase(Trigger):
    """A monster has paid for a card, and does not have it yet."""

    hook = "on_purchase"
    seat: int
    card: str


@step("on-reveal")
class OnReveal(Trigger):
    """A card was turned up in the market."""

    hook = "on_reveal"
    card: str


@step("new-cards")
class NewCards(Moment):
    """`cards` were just turned up in the market."""

    hook = "new_cards"
    cards: tuple[str, ...]
    older: tuple[str, ...] = ()
    """The rest of the market, which may hold another copy of a new card."""

    def still_in(self, market: tuple[str, ...]) -> list[str]:
        """Return those of the new cards that are still in the market."""
        return [card for card in self.cards if market.count(card) > self.older.count(card)]


@step("before-purchase")
class BeforePurchase(SeatMoment):
    """A monster has chosen a card to buy, and has not yet paid."""

    hook = "before_purchase"
    seat: int
    card: str


VALUE_HOOKS = {
    "price": ("The buyer's seat", "What a power card costs"),
    "for_sale": (
        "The buyer's seat",
        "A tuple of `kotx.cards.Sale`: the cards that it may buy, and from where",
    ),
    "peeks": ("A seat", "How many cards it sees on top of the deck in its buy phase"),
    "bargains": (
        "A `kotx.cards.BuyCard` at the usual price",
        "A list of the offers to buy that card",
    ),
    "may_sweep": ("The buyer's seat", "True if it may sweep the market"),
    "free_rerolls": (
        "A seat",
        "A tuple of faces that it may throw again when it rolls for a power card",
    ),
}
"""The subject and the value of each value hook."""
MARKET_HOOKS = (OnPurchase, OnReveal, NewCards, BeforePurchase, *VALUE_HOOKS)
"""What the `cards` plugin declares."""
RUNTIME_HOOKS = {
    "card_works": (
        "The `CardRule` of a card or token in play",
        "False if it does nothing for now, though it stays in play",
    ),
}
"""What the `cards-in-play` plugin declares."""
