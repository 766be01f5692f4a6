"""Which side of its Transformation card each monster shows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Literal

import attrs

from kotx.kaiju import (
    Effect,
    Effects,
    Event,
    Game,
    Keys,
    Monster,
    NameOf,
    OnElimination,
    Position,
    Segment,
    Table,
    TableCards,
    hook,
    step,
)

NAME = "transformation"
Form = Literal["biped", "beast"]


@attrs.frozen
class FormsView:
    """The state of the `transformation` plugin, which every seat sees."""

    shown_as_status: ClassVar[bool] = True

    beasts: tuple[int, ...] = ()
    """The monsters that are Beasts. The others are Bipeds."""


def form_of(table: Table, seat: int) -> Form:
    """Return the side of the card that a monster shows."""
    return "beast" if seat in table.states[NAME].beasts else "biped"


@step("event.transformed")
class Transformed(Event):
    """A monster turned its Transformation card over."""

    seat: int
    form: Form

    def __str__(self) -> str:
        return f"{self.who(self.seat)} becomes a {self.form.title()}."


@step("transformation.transform")
class Transform(Effect):
    """Turn a monster's Transformation card over."""

    seat: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        plugin = game.rules.plugin(Forms)
        beasts = {*plugin.state(game.table).beasts} ^ {self.seat}
        plugin.update(game, FormsView(tuple(sorted(beasts))))
        game.events.append(Transformed(self.seat, form_of(game.table, self.seat)))

    def in_words(self, seat: int, name_of: NameOf) -> str:
        return "change form"


class Forms(TableCards[FormsView]):
    """The plugin for the Transformation card, named `transformation`."""

    name = NAME
    word = "transformation"
    games: ClassVar[Sequence[str]] = ("tokyo",)
    seat_keys: Keys = {"form": Form}  # noqa: RUF012

    @hook
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        """A monster that is out is no Beast."""
        yield self.store(FormsView(tuple([s for s in self.state(table).beasts if s != event.seat])))

    def public_view(self, table: Table) -> FormsView:
        return self.state(table)

    def status(self, table: Table, seat: int) -> Sequence[str]:
        return [form_of(table, seat).title()] if table.in_game(seat) else []

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        return [Segment.counts("transformation.beasts", seats, lambda v: v.plugins[NAME].beasts)]

    def start(self, table: Table, position: Position) -> FormsView:
        forms = [keys.get("form") for keys in position.seats]
        return FormsView(tuple([seat for seat, form in enumerate(forms) if form == "beast"]))

    def describe_seat(self, table: Table, seat: int) -> Keys:
        return {"form": form_of(table, seat)}

    def faults(self, table: Table) -> Iterator[str]:
        if not all(map(table.may_hold, self.state(table).beasts)):
            yield "form: an eliminated monster cannot be a Beast"
