"""Resolving the faces in the roller's order, which is asked only when it can matter."""

from functools import lru_cache

from kotx.core.actions import action
from kotx.core.chance import Dice
from kotx.core.game import Game
from kotx.core.steps import Decision, Step, step
from kotx.kaiju.base.hooks import AfterResolve, Resolving
from kotx.new_york import faces
from kotx.new_york.board import NEW_YORK
from kotx.new_york.order import faces_to_order
from kotx.new_york.table import NewYorkTable

_Steps = tuple[Step, ...]


@step("new-york.resolve")
class Resolve(Step):
    """Resolve the active monster's dice."""

    def run(self, game: Game[NewYorkTable]) -> None:
        table = game.table
        monster = table.monsters[table.active]
        if monster.alive:
            table.unresolved = table.faces()
            if AfterResolve.hook in table.listeners:
                game.agenda.append(_Resolved(monster.place))
            game.agenda.append(_NEXT)
            if Resolving.hook in table.listeners:
                game.agenda.append(Resolving(monster.seat))


@step("new-york.resolved")
class _Resolved(Step):
    """The dice are read only now, since a card may change them between two kinds of face."""

    place: str

    def run(self, game: Game[NewYorkTable]) -> None:
        AfterResolve(game.table.active, game.table.faces(), self.place).run(game)

    def lapses(self, game: Game[NewYorkTable], seat: int) -> bool:
        return seat == game.table.active


@step("new-york.next-face")
class _NextFace(Step):
    """Resolve the faces whose order cannot matter, and ask about the others."""

    def run(self, game: Game[NewYorkTable]) -> Decision | None:
        table = game.table
        left = _kinds(table.unresolved)
        if not left or not table.monsters[table.active].alive:
            return None
        ordered = left if game.stepwise or len(left) < 2 else faces_to_order(game)
        heard = Resolving.hook in table.listeners
        steps, decision = _next(table.active, left, ordered, heard, game.stepwise)
        game.agenda.extend(steps)
        return decision


@lru_cache(maxsize=8192)
def _next(
    seat: int, left: Dice, ordered: Dice, heard: bool, stepwise: bool
) -> tuple[_Steps, Decision | None]:
    """Return the steps that need no choice, the first one last, or else the decision."""
    then: _Steps = (Resolving(seat), _NEXT) if heard else (_NEXT,)
    if free := tuple([_FACES[face] for face in left if face not in ordered]):
        steps = (free[0], *then) if heard else (*free, *then) if ordered else free
        return steps[::-1], None
    if len(left) == 1 and not stepwise:
        return (_FACES[left[0]], *then)[::-1], None
    return (), Decision(seat, "resolve", {_ACTIONS[face]: (_FACES[face], *then) for face in left})


@lru_cache(maxsize=8192)
def _kinds(dice: Dice) -> Dice:
    return tuple(face for face in NEW_YORK.faces if face in dice)


@step("new-york.face")
class _Face(Step):
    face: str

    def run(self, game: Game[NewYorkTable]) -> None:
        table, face = game.table, self.face
        monster, count = table.monsters[table.active], table.unresolved.count(face)
        if monster.alive and count:
            first = table.unresolved.index(face)
            table.unresolved = table.unresolved[:first] + table.unresolved[first + count :]
            table.resolved += (face,)
            faces.EFFECTS[face](game, monster, count)


_NEXT = _NextFace()
_ACTIONS = {face: action(f"resolve {face}") for face in NEW_YORK.faces}
_FACES = {face: _Face(face) for face in NEW_YORK.faces}
