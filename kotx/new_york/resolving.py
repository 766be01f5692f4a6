"""Resolving the faces in the roller's order, which is asked only when it can matter."""

from collections.abc import Iterator

from kotx.core.actions import action
from kotx.core.game import Game
from kotx.core.steps import Decision, Step, step
from kotx.kaiju.hooks import AfterResolve
from kotx.new_york import faces
from kotx.new_york.board import NEW_YORK, OUTER
from kotx.new_york.destruction import targets
from kotx.new_york.table import Table


@step("new-york.resolve")
class Resolve(Step):
    def run(self, game: Game[Table]) -> None:
        table = game.table
        monster = table.monsters[table.active]
        if monster.alive:
            table.unresolved = table.dice
            if AfterResolve.hook in table.listeners:
                game.agenda.append(AfterResolve(monster.seat, table.dice, monster.place))
            game.agenda.append(_NEXT)


@step("new-york.next-face")
class _NextFace(Step):
    """Resolve the faces whose place in the order is all one, and ask about the others."""

    def run(self, game: Game[Table]) -> Decision | None:
        table = game.table
        left = [face for face in NEW_YORK.faces if face in table.unresolved]
        if not left or not table.monsters[table.active].alive:
            return None
        contested = left if game.stepwise else contested_faces(table)
        if free := [_FACES[face] for face in left if face not in contested]:
            game.push(*free, *([self] if contested else []))
            return None
        options = {action(f"resolve {face}"): (_FACES[face], self) for face in left}
        return game.ask(table.active, "resolve", options)


@step("new-york.face")
class _Face(Step):
    face: str

    def run(self, game: Game[Table]) -> None:
        table, face = game.table, self.face
        monster, count = table.monsters[table.active], table.unresolved.count(face)
        if monster.alive and count:
            first = table.unresolved.index(face)
            table.unresolved = table.unresolved[:first] + table.unresolved[first + count :]
            faces.EFFECTS[face](game, monster, count)


_NEXT = _NextFace()
_FACES = {face: _Face(face) for face in NEW_YORK.faces}


def contested_faces(table: Table) -> tuple[str, ...]:
    """The unresolved faces whose order can change what happens. It rests on nothing secret."""
    tangled = tuple(_tangled_with_ouch(table)) if "ouch" in table.unresolved else ()
    return table.value("contested_faces", table.active, (*tangled, "ouch") if tangled else ())


def _tangled_with_ouch(table: Table) -> Iterator[str]:
    """NY-16, NY-39: the faces that may do otherwise before the army's fire than after it."""
    count, seat = table.unresolved.count, table.active
    monster, borough, inside = table.monsters[seat], table.borough(seat), table.inside(seat)
    wrecks = any(targets(table, borough, count("destruction")))
    worst = len(table.units[borough]) + (count("destruction") if wrecks else 0)
    may_fall = worst >= monster.health
    if wrecks:
        yield "destruction"
    overflows = monster.health + count("heal") > table.max_health(seat)
    if count("heal") and (may_fall or (worst and not inside and (overflows or wrecks))):
        yield "heal"
    famous = table.superstar == seat or count("celebrity") >= faces.FACES_FOR_SUPERSTAR
    if count("celebrity") and famous and may_fall:
        yield "celebrity"
    if count("attack") and (may_fall or _fire_meets_attack(table, count("ouch"), worst)):
        yield "attack"


def _fire_meets_attack(table: Table, ouches: int, nearby_units: int) -> bool:
    """Whether a monster could be hit by both, or flee into the fire or out of it."""
    if ouches < faces.FACES_FOR_BOROUGH_FIRE:
        return False
    seat = table.active
    victims = [other for other in table.others(seat) if table.inside(other) != table.inside(seat)]
    if not table.value("attack_targets", seat, tuple(victims)):
        return False
    if ouches >= faces.FACES_FOR_CITY_FIRE:
        return nearby_units > 0 or any(table.units.values())
    return nearby_units > 0 and (table.borough(seat) in OUTER or table.second is not None)
