"""Tokyo City and Tokyo Bay: entering, yielding, and the closing of the Bay."""

from functools import cache

from kotx.core.actions import action
from kotx.core.game import Game
from kotx.core.steps import Decision, Step, step
from kotx.kaiju.effects import DISPLACED
from kotx.kaiju.events import Moved
from kotx.kaiju.hooks import AfterYield
from kotx.kaiju.table import OUTSIDE, City, Monster, Table

CITY, BAY = "city", "bay"
MONSTERS_FOR_BAY = 5
NAMES = {CITY: "Tokyo City", BAY: "Tokyo Bay"}
TOKYO = City(
    game="tokyo",
    centre="Tokyo",
    faces=("1", "2", "3", "heart", "energy", "smash"),
    attack="smash",
    heal="heart",
    inside=(CITY, BAY),
    outside=(OUTSIDE,),
    main=(CITY,),
)


def bay_is_open(table: Table) -> bool:
    monsters = table.monsters
    return len(monsters) >= MONSTERS_FOR_BAY and sum(m.alive for m in monsters) >= MONSTERS_FOR_BAY


def free_place(table: Table) -> str | None:
    if table.occupant(CITY) is None:
        return CITY
    return BAY if bay_is_open(table) and table.occupant(BAY) is None else None


def move(game: Game[Table], monster: Monster, place: str, how: str) -> None:
    game.events.append(Moved(monster.seat, monster.place, place, how))
    monster.place = place


def close_bay(game: Game[Table]) -> None:
    """KOT-21: its occupant goes to an empty City, or else outside, with no reward."""
    table = game.table
    seat = table.occupant(BAY)
    if seat is None or bay_is_open(table):
        return
    if table.vacant():
        move(game, table.monsters[seat], CITY, "moves to Tokyo City as the Bay closes")
    else:
        move(game, table.monsters[seat], OUTSIDE, "leaves Tokyo as the Bay closes")


@step("tokyo.enter")
class EnterPhase(Step):
    """KOT-16, KOT-19: a monster outside must take a free place, whatever it rolled."""

    def run(self, game: Game[Table]) -> None:
        table = game.table
        monster = table.monsters[table.active]
        if monster.place != OUTSIDE or not monster.alive or DISPLACED in table.notes:
            return
        if free_place(table):
            game.rules.enter(game, monster)


@step("tokyo.yields")
class Yields(Step):
    """KOT-15: those whom the attack wounded in Tokyo may leave, clockwise from the attacker."""

    def run(self, game: Game[Table]) -> None:
        table = game.table
        for loss in table.losses[::-1]:
            if loss.attack and table.monsters[loss.seat].place != OUTSIDE:
                game.agenda.append(_AskYield(loss.seat))


@step("tokyo.ask-yield")
class _AskYield(Step):
    seat: int

    def run(self, game: Game[Table]) -> Decision | None:
        return _stay_or_yield(self.seat) if game.table.inside(self.seat) else None


@cache
def _stay_or_yield(seat: int) -> Decision:
    options = {action("stay"): (), action("yield"): (_Yield(seat), AfterYield(seat))}
    return Decision(seat, "yield", options)


@step("tokyo.yield")
class _Yield(Step):
    seat: int

    def run(self, game: Game[Table]) -> None:
        monster = game.table.monsters[self.seat]
        move(game, monster, OUTSIDE, f"yields {NAMES[monster.place]}")
