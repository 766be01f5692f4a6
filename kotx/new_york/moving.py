"""Starting boroughs, the move phase, and the ways out of Manhattan."""

from functools import cache
from itertools import pairwise
from typing import Literal

from kotx.core.actions import Action, action
from kotx.core.game import Game
from kotx.core.steps import Decision, Step, step
from kotx.kaiju.base.effects import DISPLACED
from kotx.kaiju.base.gains import gain
from kotx.kaiju.base.hooks import AfterYield, OnStay
from kotx.kaiju.base.moves import STAY_OR_YIELD, may_yield, move, yield_choices
from kotx.kaiju.base.table import Monster
from kotx.kaiju.base.turn_effects import Pay
from kotx.new_york.board import MANHATTAN, NAMES, ZONES
from kotx.new_york.table import NewYorkTable

Reason = Literal["start", "move", "yield", "leave"]
_SENTENCES = {"start": "starts in", "move": "moves to", "yield": "flees to", "leave": "leaves for"}
_TOLL = "the move"
_NEXT_ZONE = dict(pairwise(ZONES))


def enter(game: Game[NewYorkTable], monster: Monster) -> None:
    """NY-36, NY-41: always at the lowest zone, on the second track if the first is taken."""
    if not game.table.is_vacant():
        game.table.second = monster.seat
    lowest = next(iter(ZONES))
    move(game, monster, lowest, "enter", f"enters {NAMES[lowest]}")
    gain(game, monster, "stars", game.table.city.entry.stars, NAMES[MANHATTAN])


@step("new-york.move")
class MovePhase(Step):
    """NY-33: advance in Manhattan, or enter it if there is room, or else roam at will."""

    def run(self, game: Game[NewYorkTable]) -> None:
        table = game.table
        monster = table.monsters[table.active]
        if not monster.alive:
            return
        if monster.place in ZONES:
            if zone := _NEXT_ZONE.get(monster.place):
                move(game, monster, zone, "advance", f"advances to {NAMES[zone]}")
        elif _has_room(table):
            enter(game, monster)
        else:
            game.agenda.append(PickBorough(monster.seat, "move"))


def extra_move(table: NewYorkTable) -> tuple[Step, ...]:
    """Return the effects of an extra move for the active monster, or () if it cannot make one.

    The move follows the rules of the move phase, and pays any toll (NY-88).
    """
    place, toll = table.monsters[table.active].place, pay_toll(table)
    if toll is None or (place in ZONES and place not in _NEXT_ZONE):
        return ()
    roams = place not in ZONES and not _has_room(table)  # and so pays as it picks its borough
    return (MovePhase(),) if roams else (toll, MovePhase())


def pay_toll(table: NewYorkTable) -> Pay | None:
    """Return the effect that pays the active monster's toll for a move, or None if unaffordable."""
    toll = table.value("toll", table.active, 0)
    return Pay(table.active, toll, _TOLL) if toll <= table.funds(table.active) else None


def _has_room(table: NewYorkTable) -> bool:
    return table.has_room() and DISPLACED not in table.notes


@step("new-york.flights")
class Flights(Step):
    """NY-38: those whom the attack wounded in Manhattan may flee, the first track first (NY-82)."""

    def run(self, game: Game[NewYorkTable]) -> None:
        seats = may_yield(game.table)
        if len(seats) > 1:
            seats.sort(key=lambda seat: seat == game.table.second)
        for seat in reversed(seats):
            game.agenda.append(PickBorough(seat, "yield"))


@step("new-york.pick-borough")
class PickBorough(Step):
    """Have a monster pick an outer borough, or stay if the move is optional."""

    seat: int
    reason: Reason

    def run(self, game: Game[NewYorkTable]) -> Decision | None:
        table, seat, reason = game.table, self.seat, self.reason
        if not table.in_game(seat) or (reason in ("yield", "leave") and not table.inside(seat)):
            return None
        choices = yield_choices(table, seat) if reason == "yield" else STAY_OR_YIELD
        if "yield" not in choices:
            game.push(*([PickBorough(seat, "leave")] if "leave" in choices else []))
            return None
        optional = reason in ("move", "yield") and "stay" in choices
        toll = table.value("toll", seat, 0) if optional else 0
        affordable = not toll or toll <= table.funds(seat)  # NY-89
        boroughs = table.open_boroughs(seat) if affordable else ()
        return game.ask(seat, reason, _options(seat, reason, optional, boroughs, toll))


@cache
def _options(
    seat: int, reason: Reason, optional: bool, boroughs: tuple[str, ...], toll: int
) -> dict[Action, tuple[Step, ...]]:
    options: dict[Action, tuple[Step, ...]] = {}
    if optional:
        options[action("stay")] = (OnStay(seat),) if reason == "yield" and boroughs else ()
    for borough in boroughs:
        going = (*([Pay(seat, toll, _TOLL)] if toll else []), _Go(seat, borough, reason))
        if reason == "yield":
            options[action(f"flee {borough}")] = (*going, AfterYield(seat))
        else:
            options[action(f"move {borough}")] = going
    return options


@step("new-york.go")
class _Go(Step):
    seat: int
    borough: str
    reason: Reason

    def run(self, game: Game[NewYorkTable]) -> None:
        monster = game.table.monsters[self.seat]
        if monster.place in ZONES:
            game.table.second = None  # NY-43: whoever stays is on the first track
        move(
            game,
            monster,
            self.borough,
            self.reason,
            f"{_SENTENCES[self.reason]} {NAMES[self.borough]}",
        )


def close_second_track(game: Game[NewYorkTable]) -> None:
    """NY-44: with too few monsters left, the one on the second track must go."""
    table = game.table
    if len(table.living_in(MANHATTAN)) < 2:
        table.second = None
    elif table.second is not None and not table.has_two_places():
        game.push(PickBorough(table.second, "leave"))
