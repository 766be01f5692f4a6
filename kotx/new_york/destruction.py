"""Spending Destruction faces on buildings and units."""

from collections.abc import Iterator

from kotx.core.actions import Action, action
from kotx.core.chance import without
from kotx.core.game import Game
from kotx.core.steps import Decision, Step, step
from kotx.kaiju.gains import gain_energy, gain_stars, heal
from kotx.new_york.board import TILES
from kotx.new_york.events import BuildingUncovered, TileDestroyed
from kotx.new_york.table import HIDDEN, Table


def targets(table: Table, borough: str, faces: int) -> Iterator[tuple[str, int | None]]:
    """Each tile that so many faces can destroy, with its stack if it is a building."""
    for number, stack in enumerate(table.stacks[borough]):
        if stack and TILES[stack[0]].durability <= faces:
            yield stack[0], number
    units = table.units[borough]
    for unit in dict.fromkeys(units):
        if TILES[unit].durability <= faces and units.count(unit) > _arrived(table, borough, unit):
            yield unit, None


def _arrived(table: Table, borough: str, unit: str) -> int:
    """NY-24: a unit is safe in the turn in which it appears."""
    return sum(where == borough and TILES[tile].back == unit for where, tile in table.wrecked)


@step("new-york.destroy")
class Destroy(Step):
    """NY-22: while the faces can pay for a target, one must fall."""

    faces: int

    def run(self, game: Game[Table]) -> Decision | None:
        table = game.table
        if not table.monsters[table.active].alive:
            return None
        borough = table.borough(table.active)
        options: dict[Action, tuple[Step, ...]] = {}
        looks = []
        for tile, number in targets(table, borough, self.faces):
            look = (tile, 0 if number is None else len(table.stacks[borough][number]))
            if look in looks:  # stacks that look alike are one choice
                continue
            looks.append(look)
            name = action(f"destroy {tile}")
            if number is not None and name in options:
                name = action(f"destroy {tile} {number + 1}")
            left = self.faces - TILES[tile].durability
            wreck = _Wreck(borough, tile, number)
            options[name] = (wreck, Destroy(left)) if left else (wreck,)
        return game.ask(table.active, "destroy", options, self) if options else None


@step("new-york.wreck")
class _Wreck(Step):
    borough: str
    tile: str
    stack: int | None

    def run(self, game: Game[Table]) -> None:
        table, borough, tile = game.table, self.borough, TILES[self.tile]
        monster, units = table.monsters[table.active], table.units[borough]
        table.wrecked += ((borough, tile.id),)
        game.events.append(TileDestroyed(monster.seat, tile.id, borough))
        if self.stack is None or tile.back is None:
            table.units = {**table.units, borough: without(units, tile.id)}
            table.destroyed += (tile.id,)
        else:
            table.units = {**table.units, borough: (*units, tile.back)}
            if rest := table.stacks[borough][self.stack][1:]:
                game.agenda.append(Uncover(borough, self.stack, announced=True))
            _restack(table, borough, self.stack, rest)
        why = f"the {tile.name}"
        gain_stars(game, monster, tile.stars, why)
        gain_energy(game, monster, tile.energy, why)
        if tile.heal:
            heal(game, monster, tile.heal, why)


@step("new-york.uncover")
class Uncover(Step):
    """Show the top of a stack, drawing it if it is not yet decided."""

    borough: str
    stack: int
    announced: bool = False

    def run(self, game: Game[Table]) -> None:
        table = game.table
        top, *rest = table.stacks[self.borough][self.stack]
        if top == HIDDEN:
            top = game.luck.draw(table.buried, table.active, "a building")
            table.buried = without(table.buried, top)
            _restack(table, self.borough, self.stack, (top, *rest))
        if self.announced:
            game.events.append(BuildingUncovered(top, self.borough))


def _restack(table: Table, borough: str, number: int, stack: tuple[str, ...]) -> None:
    stacks = table.stacks[borough]
    table.stacks = {**table.stacks, borough: (*stacks[:number], stack, *stacks[number + 1 :])}
