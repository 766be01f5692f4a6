"""New York's keys in a position: reading, describing and checking them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from kotx.core.components import Keys, Position
from kotx.core.errors import raise_if_errors
from kotx.core.table import Player
from kotx.core.words import join_words
from kotx.formats.reading import known
from kotx.new_york.board import (
    BOROUGHS,
    BOX,
    BUILDINGS,
    HEIGHT,
    MANHATTAN,
    ROOM,
    STACKS,
    ZONES,
)
from kotx.new_york.table import HIDDEN, NewYorkTable, Stack

_Borough = Annotated[str, known("borough")]
_Units = tuple[Annotated[str, known("unit")], ...]
_HELD = {"superstar": "superstar", "statue": "statue", "second_track": "second"}
_FRONTS = Counter(BOX)
_BACKS = Counter(BUILDINGS[tile].back for tile in BOX)
SEAT_KEYS = dict.fromkeys(_HELD, bool)
TABLE_KEYS = {
    "stacks": dict[_Borough, tuple[tuple[Annotated[str, known("stacked tile")], ...], ...]],
    "units": dict[_Borough, _Units],
    "buried": tuple[Annotated[str, known("building")], ...],
    "destroyed": _Units,
}


def build_city(table: NewYorkTable, position: Position, players: Sequence[Player]) -> None:
    """Put the tiles and titles on a new table. Stacks that are not given are dealt."""
    given = position.table
    table.units = {borough: given.get("units", {}).get(borough, ()) for borough in BOROUGHS}
    table.stacks = {borough: given.get("stacks", {}).get(borough, ()) for borough in BOROUGHS}
    table.destroyed = given.get("destroyed", ())
    table.buried = given.get("buried", _unused(table))
    if "stacks" not in given:
        table.stacks = _face_down(len(table.buried))
    for key, field in _HELD.items():
        holders = [seat for seat, keys in enumerate(position.seats) if keys.get(key)]
        if len(holders) > 1:
            names = join_words(players[seat].id for seat in holders)
            raise_if_errors([f"{key}: only one monster can have it, not {names}"], "position")
        setattr(table, field, holders[0] if holders else None)
    inside = table.living_in(MANHATTAN)
    if len(inside) > 1 and table.second is None:  # the one lower down came later
        table.second = min(inside[::-1], key=lambda s: [*ZONES].index(table.monsters[s].place))


def _standing(table: NewYorkTable) -> list[str]:
    return [t for stacks in table.stacks.values() for s in stacks for t in s if t != HIDDEN]


def _flipped(table: NewYorkTable) -> list[str]:
    return [*table.destroyed, *(unit for units in table.units.values() for unit in units)]


def _unused(table: NewYorkTable) -> tuple[str, ...]:
    left = _FRONTS - Counter(_standing(table))
    for unit in _flipped(table):
        fronts = [tile for tile in left if BUILDINGS[tile].back == unit]
        left.subtract(sorted(fronts, key=left.__getitem__)[-1:])
    return tuple(left.elements())


def _face_down(tiles: int) -> dict[str, tuple[Stack, ...]]:
    piles = STACKS * len(BOROUGHS)
    stacks = [(HIDDEN,) * len(range(pile, tiles, piles)) for pile in range(piles)]
    return {b: tuple(stacks[n :: len(BOROUGHS)]) for n, b in enumerate(BOROUGHS)}


def describe_seat(table: NewYorkTable, seat: int) -> Keys:
    """Return which titles a seat holds."""
    return {key: getattr(table, field) == seat for key, field in _HELD.items()}


def describe_city(table: NewYorkTable) -> dict[str, Any]:
    """Return the tiles as position keys."""
    stacks = {b: [[*stack] for stack in stacks if stack] for b, stacks in table.stacks.items()}
    return {
        "stacks": {borough: piles for borough, piles in stacks.items() if piles},
        "units": {borough: [*units] for borough, units in table.units.items() if units},
        "buried": [*table.buried],
        "destroyed": [*table.destroyed],
    }


def tile_faults(table: NewYorkTable) -> Iterator[str]:
    """Yield an error wherever the tiles are not those in the box."""
    for borough, stacks in table.stacks.items():
        if len(stacks) > STACKS or any(len(stack) > HEIGHT for stack in stacks):
            yield f"stacks.{borough}: a borough has at most {STACKS} stacks of {HEIGHT}"
    hidden = sum(stack.count(HIDDEN) for stacks in table.stacks.values() for stack in stacks)
    if hidden > len(table.buried):
        yield f"buried: {hidden} tiles are hidden, but only {len(table.buried)} are left for them"
    fronts = Counter([*_standing(table), *table.buried])
    for tile in fronts - _FRONTS:
        yield f"stacks: the game has only {BUILDINGS[tile].copies} of {tile}"
    backs = Counter([*_flipped(table), *(BUILDINGS[tile].back for tile in fronts.elements())])
    for unit in backs - _BACKS:
        yield f"units: more tiles show {unit}, or have it on their back, than the game has"


def monster_faults(table: NewYorkTable) -> Iterator[str]:
    """Yield an error for each borough that holds too many monsters."""
    for borough in BOROUGHS:
        if len(there := table.living_in(borough)) > ROOM:
            names = join_words(table.players[seat].id for seat in there)
            yield f"place: {borough} holds {ROOM} monsters, but {names} are in it"


def start_faults(table: NewYorkTable) -> Iterator[str]:
    """Yield errors for places and titles that are not valid at the start of a turn."""
    for monster, player in zip(table.monsters, table.players, strict=True):
        if monster.alive and monster.place not in table.city.inside + table.city.outside:
            yield f"{player.id}.place: in New York each living monster needs a borough or a zone"
        if not monster.alive and monster.seat in (table.superstar, table.statue):
            yield f"{player.id}: an eliminated monster has neither Superstar nor the Statue"
    inside = table.living_in(MANHATTAN)
    if len(inside) > 1 and not table.has_two_places():
        yield "place: Manhattan holds two monsters only while five are alive"
    if table.second not in (inside if len(inside) > 1 else [None]):
        yield "second_track: it is for the second of two monsters in Manhattan"
