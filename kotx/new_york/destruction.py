"""Spending Destruction faces on buildings and units."""

from functools import lru_cache
from typing import NamedTuple

from kotx.core.actions import Action, action
from kotx.core.chance import Dice, without
from kotx.core.game import Game
from kotx.core.steps import Decision, Step, step
from kotx.kaiju.base.effects import VisibleStep
from kotx.kaiju.base.gains import gain
from kotx.new_york.board import TILES
from kotx.new_york.events import BuildingUncovered, TileDestroyed, UnitMoved
from kotx.new_york.hooks import OnDestroy
from kotx.new_york.table import HIDDEN, NewYorkTable, Stack


class Target(NamedTuple):
    """A building or unit that the roller may destroy."""

    borough: str
    tile: str
    cost: int
    """The number of Destruction faces that destroying the tile takes."""
    stack: int | None = None
    """The index of a building's stack in its borough, or None for a unit."""
    optional: bool = False
    """True if the roller may stop rather than destroy this tile."""


def targets_in(table: NewYorkTable, borough: str) -> list[Target]:
    """Return a borough's targets: the top of each stack, and each kind of unit.

    A unit that appeared in this turn is not a target (NY-24).
    """
    units = table.units[borough]
    if table.wrecked:
        arrived = [TILES[tile].back for where, tile in table.wrecked if where == borough]
        units = tuple([unit for unit in units if units.count(unit) > arrived.count(unit)])
    return [*_buildings(borough, table.stacks[borough]), *_units(borough, units)]


@lru_cache(maxsize=16384)
def _buildings(borough: str, stacks: tuple[Stack, ...]) -> list[Target]:
    tops = ((number, stack[0]) for number, stack in enumerate(stacks) if stack)
    return [Target(borough, top, TILES[top].durability, number) for number, top in tops]


@lru_cache(maxsize=4096)
def _units(borough: str, units: tuple[str, ...]) -> list[Target]:
    return [Target(borough, unit, TILES[unit].durability) for unit in dict.fromkeys(units)]


def targets(table: NewYorkTable, faces: int) -> list[Target]:
    """Return what the active monster can destroy with so many faces."""
    if not faces:
        return []
    found = targets_in(table, table.borough(table.active))
    if "wreck_targets" in table.listeners:
        found = table.value("wreck_targets", table.active, found)
    if "weak_tiles" in table.listeners:
        weak = table.collect("weak_tiles", table.active)
        found = [target._replace(cost=target.cost - weak.count(target.tile)) for target in found]
    return [target for target in found if target.cost <= faces]


@step("new-york.destroy")
class Destroy(Step):
    """NY-22: while the faces can pay for a target, one must fall."""

    faces: int

    def run(self, game: Game[NewYorkTable]) -> Decision | None:
        table = game.table
        if not table.monsters[table.active].alive:
            return None
        if not (found := targets(table, self.faces)):
            return None
        options: dict[Action, tuple[Step, ...]] = {}
        if all(target.optional for target in found):
            options[action("stop")] = ()
        looks = []
        for target in found:
            borough, tile, _, stack, _ = target
            look = (borough, tile, 0 if stack is None else len(table.stacks[borough][stack]))
            if look in looks:  # stacks that look alike are one choice
                continue
            looks.append(look)
            name, steps = _option(target, self.faces)
            if stack is not None and name in options:
                name = action(f"{name} {stack + 1}")
            options[name] = steps
        return game.ask(table.active, "destroy", options, self)


@lru_cache(maxsize=4096)
def _option(target: Target, faces: int) -> tuple[Action, tuple[Step, ...]]:
    borough, tile, cost, stack, optional = target
    name = action(f"destroy {tile} {borough if optional else ''}")
    wreck = Wreck(borough, tile, stack, cost)
    return name, (wreck, Destroy(faces - cost)) if faces > cost else (wreck,)


@step("new-york.wreck")
class Wreck(VisibleStep):
    """Spend `cost` Destruction faces on a tile: the top of a `stack`, or else a unit."""

    borough: str
    tile: str
    stack: int | None
    cost: int = 0

    def dice_used(self) -> Dice:
        return ("destruction",) * self.cost

    def run(self, game: Game[NewYorkTable]) -> None:
        table, borough, tile = game.table, self.borough, TILES[self.tile]
        monster, units = table.monsters[table.active], table.units[borough]
        table.wrecked += ((borough, tile.id),)
        game.events.append(TileDestroyed(monster.seat, tile.id, borough))
        if OnDestroy.hook in table.listeners:
            game.agenda.append(OnDestroy(monster.seat, tile.id, borough))
        if self.stack is None or tile.back is None:
            table.units = {**table.units, borough: without(units, tile.id)}
            table.destroyed += (tile.id,)
        else:
            table.units = {**table.units, borough: (*units, tile.back)}
            if rest := table.stacks[borough][self.stack][1:]:
                game.agenda.append(Uncover(borough, self.stack, announced=True))
            _restack(table, borough, self.stack, rest)
        why = f"the {tile.name}"
        if tile.stars:
            gain(game, monster, "stars", tile.stars, why)
        if tile.energy:
            gain(game, monster, "energy", tile.energy, why)
        if tile.heal:
            gain(game, monster, "health", tile.heal, why)


@step("new-york.uncover")
class Uncover(Step):
    """Show the top of a stack, drawing it if it is not yet decided."""

    borough: str
    stack: int
    announced: bool = False

    def run(self, game: Game[NewYorkTable]) -> None:
        table = game.table
        top, *rest = table.stacks[self.borough][self.stack]
        if top == HIDDEN:
            top = game.rng.draw(table.buried, table.active, "a building")
            table.buried = without(table.buried, top)
            _restack(table, self.borough, self.stack, (top, *rest))
        if self.announced:
            game.events.append(BuildingUncovered(top, self.borough))


def _restack(table: NewYorkTable, borough: str, number: int, stack: tuple[str, ...]) -> None:
    stacks = table.stacks[borough]
    table.stacks = {**table.stacks, borough: (*stacks[:number], stack, *stacks[number + 1 :])}


@step("new-york.move-unit")
class MoveUnit(Step):
    """Move a unit from the borough `origin` to `borough`."""

    unit: str
    origin: str
    borough: str

    def run(self, game: Game[NewYorkTable]) -> None:
        table = game.table
        left, joined = without(table.units[self.origin], self.unit), table.units[self.borough]
        table.units = {**table.units, self.origin: left, self.borough: (*joined, self.unit)}
        game.events.append(UnitMoved(self.unit, self.borough, self.origin))
