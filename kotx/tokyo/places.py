"""Tokyo City and Tokyo Bay: entering, yielding, and the closing of the Bay."""

from functools import cache

import attrs

from kotx.core.actions import action
from kotx.core.game import Game
from kotx.core.steps import Decision, Step, step
from kotx.kaiju.base.effects import DISPLACED, Leave
from kotx.kaiju.base.game import MonsterGame
from kotx.kaiju.base.hooks import AfterYield, OnStay
from kotx.kaiju.base.moves import may_yield, move, yield_choices
from kotx.kaiju.base.table import OUTSIDE, City, Reward, Table

CITY, BAY = "city", "bay"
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
    income=Reward(stars=2),
)
TOKYO_FOR_TWO = attrs.evolve(TOKYO, entry=Reward(energy=1), income=Reward(energy=1))


def close_bay(game: Game[Table]) -> None:
    """KOT-21: its occupant goes to an empty City, or else outside, with no reward."""
    table = game.table
    seat = table.occupant(BAY)
    if seat is None or table.has_two_places():
        return
    if table.is_vacant():
        move(game, table.monsters[seat], CITY, "move", "moves to Tokyo City as the Bay closes")
    else:
        move(game, table.monsters[seat], OUTSIDE, "leave", "leaves Tokyo as the Bay closes")


@step("tokyo.enter")
class EnterPhase(Step):
    """KOT-16, KOT-19: a monster outside must take a free place, whatever it rolled."""

    def run(self, game: MonsterGame) -> None:
        table = game.table
        monster = table.monsters[table.active]
        if monster.place != OUTSIDE or not monster.alive or DISPLACED in table.notes:
            return
        if table.has_room():
            game.rules.enter(game, monster)


@step("tokyo.yields")
class Yields(Step):
    """KOT-15: those whom the attack wounded in Tokyo may leave, clockwise from the attacker."""

    def run(self, game: Game[Table]) -> None:
        if game.table.losses or "yield_choices" in game.table.listeners:
            for seat in reversed(may_yield(game.table)):
                game.agenda.append(_AskYield(seat))


@step("tokyo.ask-yield")
class _AskYield(Step):
    seat: int

    def run(self, game: Game[Table]) -> Decision | None:
        decision = _decision(self.seat, yield_choices(game.table, self.seat))
        if len(decision.actions) > 1:
            return decision
        game.push_all([step for steps in decision.options.values() for step in steps])
        return None


@cache
def _decision(seat: int, choices: tuple[str, ...]) -> Decision:
    steps: dict[str, tuple[Step, ...]] = {
        "stay": (OnStay(seat),) if len(choices) > 1 else (),
        "yield": (Yield(seat), AfterYield(seat)),
        "leave": (Leave(seat),),
    }
    return Decision(seat, "yield", {action(choice): steps[choice] for choice in choices})


@step("tokyo.yield")
class Yield(Step):
    """A wounded monster leaves Tokyo by choice."""

    seat: int

    def run(self, game: Game[Table]) -> None:
        monster = game.table.monsters[self.seat]
        move(game, monster, OUTSIDE, "yield", f"yields {NAMES[monster.place]}")
