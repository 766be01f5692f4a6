"""What each of New York's six faces does."""

from collections.abc import Callable

from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.kaiju.base import damage, gains
from kotx.kaiju.base.table import FROM_DICE, Loss, Monster
from kotx.new_york.destruction import Destroy
from kotx.new_york.events import TitleTaken
from kotx.new_york.hooks import OnSuperstar
from kotx.new_york.moving import Flights
from kotx.new_york.table import NewYorkTable

FACES_FOR_SUPERSTAR = 3
FACES_FOR_BOROUGH_FIRE = 2
FACES_FOR_CITY_FIRE = 3
STATUE_STARS = 3
SUPERSTAR, STATUE = "Superstar", "the Statue of Liberty"
UNIT_FIRE = "the army's fire"


def energy(game: Game[NewYorkTable], monster: Monster, faces: int) -> None:
    """NY-17: gain an energy for each face."""
    gains.gain(game, monster, "energy", faces, FROM_DICE, "dice")


def heal(game: Game[NewYorkTable], monster: Monster, faces: int) -> None:
    """NY-18: heal 1 for each face, but not in Manhattan."""
    if game.table.hearts_heal(monster.seat):
        gains.gain(game, monster, "health", faces, FROM_DICE, "dice")


def attack(game: Game[NewYorkTable], monster: Monster, faces: int) -> None:
    """NY-19: attack, and then let the wounded flee."""
    game.agenda.append(_FLIGHTS)
    damage.attack(game, monster.seat, faces)


def destruction(game: Game[NewYorkTable], monster: Monster, faces: int) -> None:
    """NY-21: spend the faces on buildings and units."""
    game.agenda.append(Destroy(faces))


def celebrity(game: Game[NewYorkTable], monster: Monster, faces: int) -> None:
    """NY-27, NY-28: its holder scores every face. Taking it scores the third and those after."""
    table = game.table
    if table.superstar == monster.seat:
        gains.gain(game, monster, "stars", faces, SUPERSTAR, "dice")
    elif faces >= table.value("superstar_faces", monster.seat, FACES_FOR_SUPERSTAR):
        game.agenda.append(OnSuperstar(monster.seat, table.superstar))
        game.events.append(TitleTaken(monster.seat, SUPERSTAR, table.superstar))
        table.superstar = monster.seat
        gains.gain(game, monster, "stars", faces - FACES_FOR_SUPERSTAR + 1, SUPERSTAR, "dice")


def ouch(game: Game[NewYorkTable], monster: Monster, faces: int) -> None:
    """NY-30: each monster under fire loses a health for each unit in its own borough."""
    table = game.table
    if faces >= FACES_FOR_CITY_FIRE:
        game.agenda.append(_TakeStatue())
    losses = [
        Loss(seat, len(units), None, False, UNIT_FIRE, "dice")
        for seat in under_fire(table, monster.seat, faces)
        if (units := table.units[table.borough(seat)])
    ]
    if losses:
        damage.hurt(game, losses)


def under_fire(table: NewYorkTable, roller: int, faces: int) -> list[int]:
    """Return the seats that so many Ouch! faces put under fire."""
    if faces < FACES_FOR_BOROUGH_FIRE:
        return [roller]
    seats = [*table.others(roller), roller]
    if faces >= FACES_FOR_CITY_FIRE:
        return seats
    return [seat for seat in seats if table.borough(seat) == table.borough(roller)]


@step("new-york.take-statue")
class _TakeStatue(Step):
    """NY-31, NY-77: after the fire, if the roller lives."""

    def run(self, game: Game[NewYorkTable]) -> None:
        table = game.table
        monster, holder = table.monsters[table.active], table.statue
        if monster.alive and holder != monster.seat:
            table.statue = monster.seat
            game.events.append(TitleTaken(monster.seat, STATUE, holder))
            if holder is not None:
                gains.gain(game, table.monsters[holder], "stars", -STATUE_STARS, STATUE)
            gains.gain(game, monster, "stars", STATUE_STARS, STATUE)


_FLIGHTS = Flights()
EFFECTS: dict[str, Callable[[Game[NewYorkTable], Monster, int], None]] = {
    face.__name__: face for face in (energy, heal, attack, destruction, celebrity, ouch)
}
