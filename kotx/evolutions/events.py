"""What happens to the monsters' evolutions, as sentences. None names a card that is secret."""

from typing import ClassVar

from kotx.kaiju import Basis, Event, mark_adapted, pluralize, step


@step("event.evolution-drawn")
class EvolutionDrawn(Event):
    """A monster drew `drawn` evolutions and kept one. Only its own view says which."""

    seat: int
    drawn: int

    def __str__(self) -> str:
        kept = "it" if self.drawn == 1 else "one"
        return f"{self.who(self.seat)} draws {pluralize(self.drawn, 'evolution')} and keeps {kept}."


@step("event.evolution-played")
class EvolutionPlayed(Event):
    """A monster played an evolution from its hand."""

    seat: int
    card: str
    name: str
    basis: Basis
    key: str = ""

    def __str__(self) -> str:
        return f"{self.who(self.seat)} plays {mark_adapted(self.name, self.basis)}."


@step("event.evolution-returned")
class EvolutionReturned(Event):
    """A monster took an evolution into its hand for all to see, from its `discards` or `deck`."""

    seat: int
    card: str
    name: str
    source: str
    key: str = ""

    def __str__(self) -> str:
        return f"{self.who(self.seat)} takes {self.name} into its hand."


@step("event.evolution-discarded")
class EvolutionDiscarded(Event):
    """A monster discarded an evolution from its hand, for all to see."""

    seat: int
    card: str
    name: str
    key: str = ""

    def __str__(self) -> str:
        return f"{self.who(self.seat)} discards {self.name} from its hand."


@step("event.hand-discarded")
class HandDiscarded(Event):
    """A monster discarded its hand of `count` evolutions."""

    minor: ClassVar[bool] = True
    seat: int
    count: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} discards a hand of {pluralize(self.count, 'evolution')}."


@step("event.evolutions-shuffled")
class EvolutionsShuffled(Event):
    """`count` of a monster's discarded evolutions became its new deck."""

    minor: ClassVar[bool] = True
    seat: int
    count: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} shuffles {pluralize(self.count, 'discard')} into a new deck."
