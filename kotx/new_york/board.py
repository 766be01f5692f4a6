"""The boroughs, Manhattan's zones and the tiles, from data/new_york.toml."""

import attrs

from kotx.core.words import slug
from kotx.formats.files import bundled_toml
from kotx.kaiju.base.table import City

MANHATTAN = "manhattan"


@attrs.frozen
class Zone:
    """A zone of Manhattan, and its income."""

    id: str
    name: str
    stars: int
    energy: int


@attrs.frozen
class Tile:
    """One side of a tile: a building, which has a unit on its `back`, or a unit."""

    id: str
    name: str
    durability: int
    stars: int = 0
    energy: int = 0
    heal: int = 0
    copies: int = 0
    back: str | None = None


_DATA = bundled_toml("new_york.toml")
ROOM: int = _DATA["monsters_per_borough"]
STACKS: int = _DATA["stacks_per_borough"]
HEIGHT: int = _DATA["stack_height"]
ZONES = {zone["id"]: Zone(**zone) for zone in _DATA["zones"]}
BUILDINGS = {tile["id"]: Tile(**tile) for tile in _DATA["buildings"]}
"""The data of each building, by id."""
UNITS = {tile["id"]: Tile(**tile) for tile in _DATA["units"]}
"""The data of each unit, by id."""
TILES = BUILDINGS | UNITS
BOX = tuple(tile.id for tile in BUILDINGS.values() for _ in range(tile.copies))

OUTER = {
    slug(name.removeprefix("The ")): name.replace("The ", "the ")
    for name in _DATA["outer_boroughs"]
}
BOROUGHS = (MANHATTAN, *OUTER)
"""The ids of the five boroughs, Manhattan first."""
BOROUGH_OF = dict.fromkeys(ZONES, MANHATTAN) | {borough: borough for borough in OUTER}
NAMES = {MANHATTAN: "Manhattan"} | OUTER | {zone.id: zone.name for zone in ZONES.values()}

NEW_YORK = City(
    game="new-york",
    centre="Manhattan",
    faces=("energy", "heal", "attack", "destruction", "celebrity", "ouch"),
    attack="attack",
    heal="heal",
    inside=tuple(ZONES),
    outside=tuple(OUTER),
    main=tuple(ZONES),
    facts=("superstar", "statue", *(f"destroyed-{tile}" for tile in TILES)),
    tiles=tuple(TILES),
)
"""New York's `City`."""
