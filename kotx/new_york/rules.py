"""King of New York's rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from kotx.core.chance import Rng
from kotx.core.components import Keys, Position
from kotx.core.game import Game
from kotx.core.steps import Step
from kotx.kaiju.base.gains import gain
from kotx.kaiju.base.table import Monster
from kotx.kaiju.rules import MonsterRules
from kotx.new_york import moving, positions
from kotx.new_york.board import BOROUGHS, BUILDINGS, NEW_YORK, UNITS, ZONES
from kotx.new_york.destruction import Uncover
from kotx.new_york.hooks import HOOKS
from kotx.new_york.resolving import Resolve
from kotx.new_york.table import HIDDEN, NewYorkTable
from kotx.new_york.view import NewYorkView, from_above


class NewYork(MonsterRules[NewYorkTable]):
    """The rules of King of New York."""

    title = "King of New York"
    city = NEW_YORK
    table_type = NewYorkTable
    view_type = NewYorkView
    opening_dice = 8
    own_moments: ClassVar = (
        *MonsterRules.own_moments,
        "start",
        "resolve",
        "destroy",
        "move",
        "leave",
    )
    seat_keys: Keys = {**MonsterRules.seat_keys, **positions.SEAT_KEYS}  # noqa: RUF012
    table_keys: Keys = {**MonsterRules.table_keys, **positions.TABLE_KEYS}  # noqa: RUF012
    new_hooks: ClassVar = (*MonsterRules.new_hooks, *HOOKS)
    new_verbs: ClassVar = (*MonsterRules.new_verbs, "resolve", "destroy", "flee", "move")

    def setup_steps(self, table: NewYorkTable, position: Position) -> Sequence[Step]:
        return [
            Uncover(borough, number)
            for borough, stacks in table.stacks.items()
            for number, stack in enumerate(stacks)
            if stack[:1] == (HIDDEN,)
        ]

    def opening(self, table: NewYorkTable, first: int) -> Sequence[Step]:
        return [moving.PickBorough(seat, "start") for seat in table.clockwise(first)]

    def resolving(self) -> tuple[Step, ...]:
        return (Resolve(),)

    def moving(self) -> tuple[Step, ...]:
        return (moving.MovePhase(),)

    def pay_income(self, game: Game[NewYorkTable], monster: Monster) -> None:
        zone = ZONES[monster.place]
        gain(game, monster, "stars", zone.stars, zone.name)
        gain(game, monster, "energy", zone.energy, zone.name)

    def enter(self, game: Game[NewYorkTable], monster: Monster) -> None:
        moving.enter(game, monster)

    def leave(self, game: Game[NewYorkTable], monster: Monster) -> None:
        game.push(moving.PickBorough(monster.seat, "leave"))

    def after_elimination(self, game: Game[NewYorkTable]) -> None:
        """NY-79: the fallen also give up Superstar and the Statue."""
        table = game.table
        if table.superstar is not None and not table.monsters[table.superstar].alive:
            table.superstar = None
        if table.statue is not None and not table.monsters[table.statue].alive:
            table.statue = None
        moving.close_second_track(game)

    # Secrets, views and positions.

    def attach(self, table: NewYorkTable, states: dict[str, Any]) -> None:
        """A save may list the boroughs in any order."""
        table.stacks = {b: table.stacks[b] for b in BOROUGHS if b in table.stacks} | table.stacks
        table.units = {b: table.units[b] for b in BOROUGHS if b in table.units} | table.units
        super().attach(table, states)

    def redeal(self, table: NewYorkTable, rng: Rng) -> None:
        under = [tile for stacks in table.stacks.values() for s in stacks for tile in s[1:]]
        table.buried = tuple(sorted(t for t in (*table.buried, *under) if t != HIDDEN))
        table.stacks = {
            borough: tuple(stack[:1] + (HIDDEN,) * (len(stack) - 1) for stack in stacks)
            for borough, stacks in table.stacks.items()
        }

    def view_fields(self, table: NewYorkTable) -> tuple[Any, ...]:
        stacks = {borough: from_above(stacks) for borough, stacks in table.stacks.items()}
        titles = (table.superstar, table.statue, table.second)
        return (*super().view_fields(table), stacks, dict(table.units), *titles, table.unresolved)

    def words(self) -> Mapping[str, Sequence[str]]:
        return {
            **super().words(),
            "borough": BOROUGHS,
            "unit": [*UNITS],
            "building": [*BUILDINGS],
            "stacked tile": [*BUILDINGS, HIDDEN],
        }

    def build_table(self, position: Position) -> NewYorkTable:
        table = super().build_table(position)
        positions.build_city(table, position, self.players)
        return table

    def describe_seat(self, table: NewYorkTable, seat: int) -> Keys:
        return {**super().describe_seat(table, seat), **positions.describe_seat(table, seat)}

    def describe_table(self, table: NewYorkTable) -> Keys:
        return {**super().describe_table(table), **positions.describe_city(table)}

    def faults(self, table: NewYorkTable) -> Iterator[str]:
        yield from super().faults(table)
        yield from positions.monster_faults(table)
        yield from positions.tile_faults(table)

    def start_faults(self, table: NewYorkTable) -> Iterator[str]:
        yield from super().start_faults(table)
        yield from positions.start_faults(table)
