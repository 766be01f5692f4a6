"""Claiming and seizing levels, their bonuses, and the win at the top."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import attrs

from kotx.kaiju import (
    IN_CATALOGUE,
    AfterResolve,
    BadInput,
    Effects,
    Event,
    GainEnergy,
    GainStars,
    Heal,
    Keys,
    OnElimination,
    Plugin,
    Position,
    Segment,
    Stage,
    StartOfTurn,
    Table,
    Win,
    hook,
    known,
    step,
)
from kotx.towers.tower import Tower


@attrs.frozen
class Holders:
    """Who holds each level, bottom first."""

    seats: tuple[int | None, ...]
    before_fall: tuple[int | None, ...] = ()
    """The same, as the last roller was knocked out: its dice still claim (R-2)."""


@attrs.frozen
class TowerView:
    """The view of the `tower` plugin, which is the same for every seat."""

    tower: Tower = attrs.field(repr=False, metadata=IN_CATALOGUE)
    holders: dict[str, int | None]
    """The seat that holds each level, or None, by the level's name."""


@step("event.level-claimed")
class LevelClaimed(Event):
    """A monster claimed a level of the tower. `seized_from` is the previous holder, if any."""

    seat: int
    level: str
    tower: str
    seized_from: int | None

    def __str__(self) -> str:
        level = f"the {self.level} level of {self.tower}"
        if self.seized_from is None:
            return f"{self.who(self.seat)} claims {level}."
        return f"{self.who(self.seat)} seizes {level} from {self.who(self.seized_from)}."


class Towers(Plugin[Holders]):
    """The plugin for the game's tower, named `tower`."""

    name = "tower"
    ignores_face_order = True
    seat_keys: Keys = {"levels": tuple[Annotated[str, known("level")], ...]}  # noqa: RUF012

    def __init__(self, tower: Tower) -> None:
        self.tower = tower
        self.levels = [level.name for level in tower.levels]

    @hook
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        """Pay the bonuses of the levels that the monster holds."""
        holders = self.state(table).seats
        return self._bonuses(event.seat, holders) if event.seat in holders else ()

    def _bonuses(self, seat: int, holders: Sequence[int | None]) -> Effects:
        """TOW-6: each level pays by itself."""
        for level, holder in zip(self.tower.levels, holders, strict=True):
            if holder == seat:
                bonuses = ((Heal, level.heal), (GainEnergy, level.energy), (GainStars, level.stars))
                yield from (gain(seat, n, self.tower.name) for gain, n in bonuses if n)

    @hook(order=Stage.EARLY)  # a win at the top comes before anything else that the dice earn
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        """TOW-2: claim a level for a roll with enough of the tower's face."""
        tower = self.tower
        if event.place in table.city.inside and event.dice.count(tower.face) >= tower.count:
            return self._claim(table, event.seat)
        return ()

    def _claim(self, table: Table, seat: int) -> Effects:
        """TOW-3: the lowest level that it does not hold, from whoever has it."""
        state, alive = self.state(table), table.monsters[seat].alive
        held = state.seats if alive else state.before_fall or state.seats
        level = next(level for level, holder in enumerate(held) if holder != seat)
        seats = list(state.seats)
        seats[level] = seat if alive else None
        yield self.store(Holders(tuple(seats)))
        yield LevelClaimed(seat, self.levels[level], self.tower.name, state.seats[level])
        if level == len(seats) - 1:
            yield Win(seat, "tower", f"the top of {self.tower.name}")

    @hook
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        """R-3: its levels become unowned."""
        state = self.state(table)
        if event.seat in state.seats:
            seats = tuple(None if holder == event.seat else holder for holder in state.seats)
            rolling = event.seat == table.active
            yield self.store(Holders(seats, state.seats if rolling else state.before_fall))

    def public_view(self, table: Table) -> TowerView:
        return TowerView(self.tower, dict(zip(self.levels, self.state(table).seats, strict=True)))

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        def rows(holders: Any) -> list[list[int]]:
            return [[] if seat is None else [seat] for seat in holders.values()]

        grid = Segment.grid("tower.holders", self.levels, seats, rows)
        return Segment.within(lambda v: v.plugins[self.name].holders, [grid])

    def words(self) -> Mapping[str, Sequence[str]]:
        return {"level": self.levels}

    def start(self, table: Table, position: Position) -> Holders:
        holders: dict[str, int | None] = dict.fromkeys(self.levels)
        for seat, given in enumerate(position.seats):
            for level in given.get("levels", ()):
                if fault := self._cannot_hold(table, seat, level, holders[level]):
                    raise BadInput(f"{table.players[seat].id}.levels: {fault}", source="position")
                holders[level] = seat
        return Holders(tuple(holders.values()))

    def _cannot_hold(self, table: Table, seat: int, level: str, holder: int | None) -> str | None:
        if holder is not None:
            return f"the {level} level is already held by {table.players[holder].id}"
        if level == self.levels[-1]:
            return f"whoever holds the {level} level has already won"
        return None if table.monsters[seat].alive else "an eliminated monster holds no level"

    def describe_seat(self, table: Table, seat: int) -> Mapping[str, Any]:
        holders = self.public_view(table).holders
        return {"levels": [level for level, holder in holders.items() if holder == seat]}

    def faults(self, table: Table) -> Iterator[str]:
        state, levels = self.state(table), len(self.levels)
        if len(state.seats) != levels or len(state.before_fall) not in (0, levels):
            yield f"{self.tower.name} has {levels} levels"
        for level, holder in zip(self.levels, state.seats, strict=False):
            if holder is not None and not table.may_hold(holder):
                yield f"levels: the {level} level is with seat {holder}, which is not in the game"

    def start_faults(self, table: Table) -> Iterator[str]:
        if self.state(table).seats[-1] is not None:
            yield f"levels: whoever holds the {self.levels[-1]} level has already won"
