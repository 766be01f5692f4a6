"""A monster that rolls enough smashes throws the Berserk die too, until it heals."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

import attrs

from kotx.kaiju import (
    AfterResolve,
    BeforeResolve,
    ChangeDice,
    Damage,
    Dice,
    Die,
    Effects,
    Event,
    Keys,
    OnAttack,
    OnElimination,
    OnGain,
    Plugin,
    Position,
    Remember,
    Segment,
    Stage,
    Table,
    hook,
    step,
)

SMASHES = 4
SKULL = "berserk-skull"
BERSERK_DIE = Die(
    id="berserk",
    name="the Berserk die",
    sides=(
        *("berserk-energy", "berserk-double-energy"),
        *("berserk-smash", "berserk-smash", "berserk-double-smash"),
        SKULL,
    ),
    counts_as={
        "berserk-energy": ("energy",),
        "berserk-double-energy": ("energy", "energy"),
        "berserk-smash": ("smash",),
        "berserk-double-smash": ("smash", "smash"),
    },
    text=f"A monster that rolls {SMASHES} or more smashes goes berserk, and then also rolls this "
    "die until it heals. Skull: lose 1 health.",
    harm={SKULL: 1},
)
"""The die that a berserk monster adds to its roll."""
_RESOLVING = "berserk-die-resolves"


@attrs.frozen
class BerserkView:
    """The state of the `berserk` plugin, which every seat sees."""

    shown_as_status: ClassVar[bool] = True

    seats: tuple[int, ...] = ()
    """The monsters that are berserk."""


@step("event.berserk-changed")
class BerserkChanged(Event):
    """A monster went berserk, or stopped being so."""

    seat: int
    berserk: bool

    def __str__(self) -> str:
        return f"{self.who(self.seat)} {'goes berserk' if self.berserk else 'calms down'}."


class Berserk(Plugin[BerserkView]):
    """The plugin for the Berserk die, named `berserk`."""

    name = "berserk"
    games: ClassVar[Sequence[str]] = ("tokyo",)
    new_dice: ClassVar[Sequence[Die]] = (BERSERK_DIE,)
    seat_keys: Keys = {"berserk": bool}  # noqa: RUF012

    @hook
    def extra_dice(self, table: Table, seat: int, dice: Dice) -> Dice:
        """CYB-2: a berserk monster throws the die."""
        return (*dice, BERSERK_DIE.id) if seat in self.state(table).seats else dice

    @hook(order=Stage.FIRST)
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        """CYB-1, CYB-5: the smashes come after the hearts, which may have ended it."""
        enough = table.faces().count(table.city.attack) >= SMASHES
        return self._change(table, event.seat, True) if enough else ()

    @hook(order=Stage.BLANK_FACES - 1)
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        """CYB-5: from here on, the die resolves whatever heals the roller."""
        return [Remember(_RESOLVING)] if event.seat in self.state(table).seats else ()

    @hook
    def on_gain(self, table: Table, event: OnGain) -> Effects:
        """CYB-4: health that a monster regains by its own means ends it."""
        seat = event.seat
        if event.kind == "health" and event.source is None and seat in self.state(table).seats:
            yield from self._change(table, seat, False)
            thrown = tuple([face for face in table.dice if face in BERSERK_DIE.sides])
            if thrown and seat == table.active and _RESOLVING not in table.notes:
                yield ChangeDice(seat, thrown, (), "healing")

    @hook(order=Stage.EARLY + 5)  # after a Tower claim, and before the evolution draw
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        """CYB-3: the skull costs the roller 1 health."""
        return [Damage(event.seat, 1, event.seat, BERSERK_DIE.name)] if SKULL in table.dice else ()

    @hook
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        """A monster that is out is not berserk."""
        yield self.store(
            BerserkView(tuple([s for s in self.state(table).seats if s != event.seat]))
        )

    def _change(self, table: Table, seat: int, berserk: bool) -> Effects:
        seats = self.state(table).seats
        if (seat in seats) != berserk:
            yield self.store(BerserkView(tuple(sorted({*seats} ^ {seat}))))
            yield BerserkChanged(seat, berserk)

    def public_view(self, table: Table) -> BerserkView:
        return self.state(table)

    def status(self, table: Table, seat: int) -> Sequence[str]:
        return ["Berserk"] if seat in self.state(table).seats else []

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        return [Segment.counts("berserk.seats", seats, lambda v: v.plugins[self.name].seats)]

    def start(self, table: Table, position: Position) -> BerserkView:
        return BerserkView(
            tuple([n for n, keys in enumerate(position.seats) if keys.get("berserk")])
        )

    def describe_seat(self, table: Table, seat: int) -> Keys:
        return {"berserk": seat in self.state(table).seats}

    def faults(self, table: Table) -> Iterator[str]:
        if not all(map(table.may_hold, self.state(table).seats)):
            yield "berserk: an eliminated monster cannot be berserk"
