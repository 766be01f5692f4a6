"""Resolving the faces in the roller's order, which is asked only when it can matter."""

from kotx.core.actions import action
from kotx.core.game import Game
from kotx.core.steps import Decision, Step, step
from kotx.kaiju.hooks import AfterResolve
from kotx.new_york import faces
from kotx.new_york.board import NEW_YORK
from kotx.new_york.order import contested_faces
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
