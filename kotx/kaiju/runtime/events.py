"""What happens to cards in play, tokens and lasting effects, as sentences."""

from typing import ClassVar

from kotx.core.events import Event
from kotx.core.steps import step
from kotx.core.words import join_words, pluralize


@step("event.card-used")
class CardUsed(Event):
    """A monster used one of its cards."""

    seat: int
    card: str
    name: str
    key: str = ""

    def __str__(self) -> str:
        return f"{self.who(self.seat)} uses {self.name}."


@step("event.card-discarded")
class CardDiscarded(Event):
    """A card left play, for the discards of its `deck`. `owner` differs if it was on loan."""

    seat: int
    card: str
    name: str
    deck: str = "cards"
    owner: int | None = None
    key: str = ""

    def __str__(self) -> str:
        return f"{self.who(self.seat)} discards {self.name}."


@step("event.card-passed")
class CardPassed(Event):
    """A card in play was handed to `seat`."""

    seat: int
    card: str
    name: str
    key: str = ""

    def __str__(self) -> str:
        return f"{self.who(self.seat)} now holds {self.name}."


@step("event.tokens-changed")
class TokensChanged(Event):
    """A monster got tokens, or gave some up if `amount` is negative."""

    seat: int
    token: str
    amount: int
    name: str = ""
    key: str = ""

    def __str__(self) -> str:
        tokens = pluralize(abs(self.amount), f"{self.name or self.token} token")
        return f"{self.who(self.seat)} {'gets' if self.amount > 0 else 'gives up'} {tokens}."


@step("event.counters-changed")
class CountersChanged(Event):
    """A card in play now has so many counters."""

    minor: ClassVar[bool] = True
    seat: int
    card: str
    name: str
    counters: int
    key: str = ""

    def __str__(self) -> str:
        return f"{self.who(self.seat)} has {pluralize(self.counters, 'counter')} on {self.name}."


@step("event.card-marked")
class CardMarked(Event):
    """A card in play, or its lasting effect, now has these marks."""

    minor: ClassVar[bool] = True
    seat: int
    card: str
    name: str
    marks: tuple[str, ...]
    names: tuple[str, ...] = ()
    """The same marks, with a card's or a monster's name in place of its id."""
    key: str = ""

    def __str__(self) -> str:
        marks = join_words(self.names or self.marks) if self.marks else "nothing"
        return f"{self.who(self.seat)} has {marks} noted on {self.name}."


@step("event.card-copied")
class CardCopied(Event):
    """A card now acts as the card with the id `original`, or has gone blank if that is None."""

    minor: ClassVar[bool] = True
    seat: int
    card: str
    name: str
    original: str | None
    original_name: str
    key: str = ""

    def __str__(self) -> str:
        now = f"copies {self.original_name}" if self.original else "goes blank"
        return f"{self.who(self.seat)}'s {self.name} {now}."


@step("event.effect-changed")
class LastingEffectChanged(Event):
    """A card's lasting effect began, or ended if `lasts` is False."""

    minor: ClassVar[bool] = True
    seat: int
    card: str
    name: str
    lasts: bool
    key: str = ""

    def __str__(self) -> str:
        now = "begins" if self.lasts else "ends"
        return f"The effect of {self.who(self.seat)}'s {self.name} {now}."
