"""Resolving the faces in the roller's order, which is asked only when it can matter."""

from kotx.core.actions import action
from kotx.core.game import Game
from kotx.core.steps import Decision, Step, step
from kotx.kaiju.hooks import AfterResolve, Resolving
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
                game.agenda.append(_Resolved(monster.place))
            game.agenda.append(_NEXT)
            if Resolving.hook in table.listeners:
                game.agenda.append(Resolving(monster.seat))


@step("new-york.resolved")
class _Resolved(Step):
    """The dice are read only now, since a card may change them between two kinds of face."""

    place: str

    def run(self, game: Game[Table]) -> None:
        AfterResolve(game.table.active, game.table.dice, self.place).run(game)


@step("new-york.next-face")
class _NextFace(Step):
    """Resolve the faces whose place in the order is all one, and ask about the others."""

    def run(self, game: Game[Table]) -> Decision | None:
        table = game.table
        left = [face for face in NEW_YORK.faces if face in table.unresolved]
        if not left or not table.monsters[table.active].alive:
            return None
        contested = left if game.stepwise else contested_faces(table)
        free = [_FACES[face] for face in left if face not in contested]
        between = (Resolving(table.active),) if Resolving.hook in table.listeners else ()
        if not free:
            options = {action(f"resolve {face}"): (_FACES[face], *between, self) for face in left}
            return game.ask(table.active, "resolve", options)
        if between:
            game.push(free[0], *between, self)
        else:
            game.push(*free, *([self] if contested else []))
        return None


@step("new-york.face")
class _Face(Step):
    face: str

    def run(self, game: Game[Table]) -> None:
        table, face = game.table, self.face
        monster, count = table.monsters[table.active], table.unresolved.count(face)
        if monster.alive and count:
            first = table.unresolved.index(face)
            table.unresolved = table.unresolved[:first] + table.unresolved[first + count :]
            table.resolved += (face,)
            faces.EFFECTS[face](game, monster, count)


_NEXT = _NextFace()
_FACES = {face: _Face(face) for face in NEW_YORK.faces}
