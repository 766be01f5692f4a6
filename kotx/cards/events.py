"""What happens to the market and the deck of power cards, as sentences."""

from typing import ClassVar

from kotx.cards.state import Source
from kotx.kaiju import Event, pluralize, step


@step("event.card-revealed")
class CardRevealed(Event):
    """A card was turned up in the market."""

    card: str
    name: str
    key: str = ""

    def __str__(self) -> str:
        return f"The market turns up {self.name}."


@step("event.card-turned-over")
class CardTurnedOver(Event):
    """A card went from the deck to the discards."""

    card: str
    name: str
    key: str = ""

    def __str__(self) -> str:
        return f"The deck turns up {self.name}, which is discarded."


@step("event.card-bought")
class CardBought(Event):
    """A monster bought a card, from another monster if there is a `seller`."""

    seat: int
    card: str
    name: str
    seller: int | None
    source: Source = "market"
    key: str = ""

    def __str__(self) -> str:
        seller = "" if self.seller is None else f" from {self.who(self.seller)}"
        return f"{self.who(self.seat)} buys {self.name}{seller}."


@step("event.card-gained")
class CardGained(Event):
    """A monster got a card without buying it, from another monster if there is a `seller`."""

    seat: int
    card: str
    name: str
    seller: int | None = None
    source: Source = "market"
    key: str = ""

    def __str__(self) -> str:
        return f"{self.who(self.seat)} gets {self.name} for nothing."


@step("event.market-swept")
class MarketSwept(Event):
    """A monster swept the market, discarding its cards."""

    seat: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} sweeps the market."


@step("event.deck-shuffled")
class DeckShuffled(Event):
    """The discards became a new deck."""

    minor: ClassVar[bool] = True

    def __str__(self) -> str:
        return "The discards are shuffled into a new deck."


@step("event.card-put-under")
class CardPutUnder(Event):
    """A card went from the top of the deck to the bottom, unseen."""

    minor: ClassVar[bool] = True

    def __str__(self) -> str:
        return "A card goes under the deck."


@step("event.peeked")
class Peeked(Event):
    """A monster now knows the top `count` cards of the deck."""

    minor: ClassVar[bool] = True
    seat: int
    count: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} has seen {pluralize(self.count, 'card')} on top of the deck."
