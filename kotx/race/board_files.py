"""Reading a board, and refusing one that cannot be played to its end."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from graphlib import CycleError
from itertools import chain, islice
from typing import Any

from kotx.core.errors import BadInput, describe_unknown, raise_if_errors
from kotx.formats.files import bundled_toml, check_version
from kotx.formats.reading import Reader
from kotx.race.board import Board
from kotx.race.deadlocks import deadlocks
from kotx.race.plan import (
    BUILDING,
    HOSPITAL,
    MAX_SPACES,
    START,
    TUNNEL,
    Plan,
)

VERSION = 1
BUNDLED = "race_board.toml"
MAX_SECTORS = MAX_CARDS = 100
MAX_PATHS = MAX_EXITS = 20
_MAX_FAULTS = 20  # each suggestion searches all of the board's names


@cache
def bundled_board() -> Board:
    """Return the board that comes with kotx."""
    return read_board(bundled_toml(BUNDLED), BUNDLED)


def read_board(raw: Mapping[str, Any], source: str) -> Board:
    """Build a board from a parsed file. Raise BadInput naming any invalid space, sector or card."""
    check_version(raw.get("version", VERSION), VERSION, source)
    reader = Reader()
    plan = reader.read(raw, Plan, "")
    raise_if_errors(reader.faults, source)
    check_version(plan.version, VERSION, source)  # the key may be spelled another way
    raise_if_errors(_size_faults(plan), source)
    faults = chain(_path_faults(plan), _trail_faults(plan), _card_faults(plan))
    raise_if_errors(islice(faults, _MAX_FAULTS), source)
    board = Board(plan)
    try:
        board.spaces_nearest_first()
    except CycleError as error:
        cause = f"{error.args[1][0]} leads back to itself; paths go only toward the Building"
        raise BadInput(f"paths: {cause}", source=source) from None
    raise_if_errors(deadlocks(board), source)
    return board


def _size_faults(plan: Plan) -> Iterator[str]:
    footprints = plan.kong.footprints + sum(detour.footprints for detour in plan.kong.detours)
    sizes = [
        ("paths", len(plan.paths), 1, MAX_PATHS, "paths"),
        ("paths", sum(len(path.spaces) for path in plan.paths), 1, MAX_SPACES, "spaces"),
        ("kong", footprints, 1, MAX_SPACES, "footprints"),
        ("spinner", len(plan.spinner), 2, MAX_SECTORS, "sectors"),
        ("cards", sum(card.copies for card in plan.cards), 0, MAX_CARDS, "cards"),
        ("red_cross", len(plan.red_cross), 1, MAX_EXITS, "exits"),
    ]
    for key, size, least, most, things in sizes:
        if not least <= size <= most:
            yield f"{key}: a board has {least} to {most} {things}, not {size}"
    if len(plan.spinner) > 1 and len(outers := {sector.outer for sector in plan.spinner}) == 1:
        yield f"spinner: every sector's outer number is {outers.pop()}, so opening spins always tie"


def _spaces(plan: Plan) -> dict[str, str]:
    return {s: kind for path in plan.paths for s, kind in zip(path.ids, path.spaces, strict=True)}


def _unknown_name_faults(place: str, kind: str, name: str, names: Collection[str]) -> Iterator[str]:
    if name not in names:
        yield f"{place}: {describe_unknown(kind, name, names)}"


def _duplicate_faults(place: str, names: list[str]) -> Iterator[str]:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        yield f"{place}: two have the same name, so {repeated[0]!r} is ambiguous"


def _path_faults(plan: Plan) -> Iterator[str]:
    spaces = _spaces(plan).keys()
    yield from _duplicate_faults("paths", [path.ids[0] for path in plan.paths])
    leavable, joinable = spaces | {START}, spaces | {BUILDING}
    for path in plan.paths:
        yield from _unknown_name_faults(
            f"paths[{path.name!r}].leaves", "space", path.leaves, leavable
        )
        yield from _unknown_name_faults(
            f"paths[{path.name!r}].joins", "space", path.joins, joinable
        )
    if all(path.leaves != START for path in plan.paths):
        yield "paths: no path leaves from start"
    for space in plan.red_cross:
        yield from _unknown_name_faults("red_cross", "space", space, spaces)


def _trail_faults(plan: Plan) -> Iterator[str]:
    kong, spaces = plan.kong, _spaces(plan)
    prints = kong.ids + [name for detour in kong.detours for name in detour.ids]
    yield from _duplicate_faults("kong.detours", prints)
    footprints = {*prints, TUNNEL}
    ends = footprints | {BUILDING}
    for detour in kong.detours:
        yield from _unknown_name_faults(
            f"kong.detours[{detour.name!r}].joins", "footprint", detour.joins, ends
        )
    for footprint, target in kong.arrows.items():
        yield from _unknown_name_faults("kong.arrows", "footprint", footprint, footprints)
        yield from _unknown_name_faults(f"kong.arrows.{footprint}", "footprint", target, ends)
    for footprint, space in kong.crossings.items():
        yield from _unknown_name_faults("kong.crossings", "footprint", footprint, footprints)
        yield from _unknown_name_faults(f"kong.crossings.{footprint}", "space", space, spaces)
        if spaces.get(space, "footprint") != "footprint":
            yield f"kong.crossings.{footprint}: {space} must be a footprint (P) on its path"


def _card_faults(plan: Plan) -> Iterator[str]:
    spaces = _spaces(plan)
    yield from _duplicate_faults("cards", [card.id for card in plan.cards])
    targets = spaces.keys() | {START, HOSPITAL}
    for card in plan.cards:
        if card.go_to is not None:
            yield from _unknown_name_faults(
                f"cards[{card.name!r}].go_to", "space", card.go_to, targets
            )
            if card.move:
                yield f"cards[{card.name!r}]: give move or go_to, not both"
    if not plan.cards and (faces := [space for space, kind in spaces.items() if kind == "face"]):
        yield f"cards: {faces[0]} is a Face, but the deck is empty"
