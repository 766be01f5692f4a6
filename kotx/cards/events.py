"""What happens to power cards and tokens, as sentences."""

from kotx.core.words import pluralize
from kotx.kaiju import Event, step


@step("event.card-revealed")
class CardRevealed(Event):
    card: str
    name: str

    def __str__(self) -> str:
        return f"The market turns up {self.name}."


@step("event.card-bought")
class CardBought(Event):
    seat: int
    card: str
    name: str
    seller: int | None

    def __str__(self) -> str:
        seller = "" if self.seller is None else f" from {self.who(self.seller)}"
        return f"{self.who(self.seat)} buys {self.name}{seller}."


@step("event.card-gained")
class CardGained(Event):
    """A monster got a card without buying it."""

    seat: int
    card: str
    name: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} gets {self.name} for nothing."


@step("event.card-used")
class CardUsed(Event):
    seat: int
    card: str
    name: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} uses {self.name}."


@step("event.card-discarded")
class CardDiscarded(Event):
    seat: int
    card: str
    name: str

    def __str__(self) -> str:
        return f"{self.who(self.seat)} discards {self.name}."


@step("event.market-swept")
class MarketSwept(Event):
    seat: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} sweeps the market."


@step("event.tokens-changed")
class TokensChanged(Event):
    seat: int
    token: str
    amount: int

    def __str__(self) -> str:
        tokens = pluralize(abs(self.amount), f"{self.token} token")
        return f"{self.who(self.seat)} {'gets' if self.amount > 0 else 'sheds'} {tokens}."
