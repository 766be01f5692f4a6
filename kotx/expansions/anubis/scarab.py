"""The Golden Scarab, which does only what the curse in force says (ANU-5)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

import attrs

from kotx.kaiju import (
    BadInput,
    Effect,
    Effects,
    Event,
    Game,
    Keys,
    Monster,
    NameOf,
    OnElimination,
    Plugin,
    Position,
    Segment,
    Step,
    Table,
    hook,
    step,
)

NAME = "scarab"


@attrs.frozen
class ScarabView:
    """The state of the `scarab` plugin, which every seat sees."""

    shown_as_status: ClassVar[bool] = True

    holder: int | None = None
    """The seat that holds the Scarab, if any."""


def scarab_holder(table: Table) -> int | None:
    """Return the seat that holds the Scarab, if any."""
    holder: int | None = table.states[NAME].holder
    return holder if holder is not None and table.in_game(holder) else None


@step("event.scarab-taken")
class ScarabTaken(Event):
    """A monster now holds the Golden Scarab."""

    seat: int

    def __str__(self) -> str:
        return f"{self.who(self.seat)} takes the Golden Scarab."


@step("anubis.take-scarab")
class TakeScarab(Effect):
    """Give a monster the Golden Scarab."""

    seat: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        if scarab_holder(game.table) != self.seat:
            game.push(
                game.rules.plugin(Scarab).store(ScarabView(self.seat)), ScarabTaken(self.seat)
            )

    def in_words(self, seat: int, name_of: NameOf) -> str:
        return "take the Scarab" if self.seat == seat else f"give {name_of(self.seat)} the Scarab"


class Scarab(Plugin[ScarabView]):
    """The plugin for the Golden Scarab, named `scarab`."""

    name = NAME
    games: ClassVar[Sequence[str]] = ("tokyo",)
    seat_keys: Keys = {"scarab": bool}  # noqa: RUF012

    def opening(self, table: Table, first: int) -> Sequence[Step]:
        """ANU-1: the last to play takes it."""
        return [TakeScarab(table.playing(first)[-1])]

    @hook
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        """ANU-5: nobody holds it until it is next taken."""
        return [self.store(ScarabView())] if self.state(table).holder == event.seat else ()

    def public_view(self, table: Table) -> ScarabView:
        return ScarabView(scarab_holder(table))

    def status(self, table: Table, seat: int) -> Sequence[str]:
        return ["Golden Scarab"] if scarab_holder(table) == seat else []

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        return [Segment.one_hot("scarab.holder", seats, lambda v: v.plugins[NAME].holder)]

    def start(self, table: Table, position: Position) -> ScarabView:
        holders = [seat for seat, keys in enumerate(position.seats) if keys.get("scarab")]
        if len(holders) > 1:
            cause = "there is one Scarab, but more than one monster is said to hold it"
            raise BadInput(f"scarab: {cause}", source="position")
        return ScarabView(*holders)

    def describe_seat(self, table: Table, seat: int) -> Keys:
        return {"scarab": scarab_holder(table) == seat}

    def faults(self, table: Table) -> Iterator[str]:
        holder = self.state(table).holder
        if holder is not None and not table.may_hold(holder):
            yield "scarab: an eliminated monster cannot hold the Scarab"
