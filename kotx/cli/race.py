"""Showing the race: the paths, Kong's trail and the markers, and what a choice would mean."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from kotx.cli.screen import console
from kotx.core.actions import Action
from kotx.core.words import counted, listed
from kotx.race.board import Board
from kotx.race.plan import (
    BUILDING,
    HOSPITAL,
    RED_CROSS,
    START,
    SYMBOLS,
    TRAIL,
    TUNNEL,
    Path,
    numbered,
)
from kotx.race.table import View

_WIDTH = 80
_MARGIN = 4  # for the number of a row's first space
_SYMBOL_OF = {kind: symbol for symbol, kind in SYMBOLS.items()}
_LEGEND = "F Face: draw a card   P footprint: Hospital   X arrow   K Kong   1-{seats} markers"
_HAZARDS = {"face": ", a Face: draw a card", "footprint": ", a footprint: no marker stays there"}


def show_race(view: View) -> None:
    width = min(console.width, _WIDTH)
    row = 10 * max(1, (width - _MARGIN + 1) // 11)  # in tens, with a gap between them
    console.print()
    for line in (*_paths(view, row), *_trail(view, row), "", *_standings(view)):
        console.print(line, width=width)


def question(view: View) -> str:
    match view.moment:
        case "spin" if view.skips[view.seat]:
            return "You lose this turn. Press Enter to spin for Kong."
        case "spin":
            return "Press Enter to spin."
        case "move":
            return f"You spun {view.spin[0]}. Where do you move?"
        case "attack":
            return f"Kong reaches {counted(view.spin[1], 'space')}. Whom does he attack?"
    return "What do you do?"


def meaning(view: View, choice: Action) -> str:
    board = view.board
    match choice.split():
        case ["move", space] if space in board.kinds:
            return f"{board.distance[space]} to go{_HAZARDS.get(board.kinds[space], '')}"
        case ["attack", name] if name == view.players[view.seat].id:
            return "your own marker"
    return ""


def _paths(view: View, row: int) -> Iterator[str]:
    markers: dict[str, str] = {}
    for seat, space in enumerate(view.markers, start=1):
        markers[space] = f"{markers.get(space, '')}{seat}"
    for path in view.board.plan.paths:
        yield _heading(view.board, path)
        symbols = [_SYMBOL_OF[kind] for kind in path.spaces]
        yield from _track(path.ids, symbols, markers, row)


def _heading(board: Board, path: Path) -> str:
    leaves = "" if path.leaves == START else f", from {board.names[path.leaves]}"
    joins = "" if path.joins == BUILDING else f", to {board.names[path.joins]}"
    return path.name + leaves + joins


def _trail(view: View, row: int) -> Iterator[str]:
    kong = view.board.plan.kong
    stretches = [("Kong's trail", numbered(TRAIL, kong.footprints))]
    stretches += [
        (f"His detour {detour.name}, to {detour.joins}", numbered(detour.name, detour.footprints))
        for detour in kong.detours
    ]
    for heading, footprints in stretches:
        yield heading
        symbols = ["X" if footprint in kong.arrows else "." for footprint in footprints]
        yield from _track(footprints, symbols, {view.kong: "K"}, row)
    yield _LEGEND.format(seats=len(view.markers))
    if kong.arrows:
        yield "Arrows: " + ", ".join(f"{x} > {target}" for x, target in kong.arrows.items())


def _track(
    spaces: Sequence[str], symbols: Sequence[str], pieces: Mapping[str, str], row: int
) -> Iterator[str]:
    """Rows of symbols, with the pieces on each space stacked under it."""
    for first in range(0, len(spaces), row):
        yield f"{first + 1:>{_MARGIN - 1}} {_in_tens(symbols[first : first + row])}"
        stacks = (pieces.get(space, "") for space in spaces[first : first + row])
        for layer in zip_longest(*stacks, fillvalue=" "):
            yield " " * _MARGIN + _in_tens(layer)


def _in_tens(symbols: Sequence[str]) -> str:
    return " ".join("".join(symbols[n : n + 10]) for n in range(0, len(symbols), 10)).rstrip()


def _standings(view: View) -> Iterator[str]:
    board = view.board
    start, hospital, red_cross = (
        " ".join(str(seat) for seat, at in enumerate(view.markers, start=1) if at == space) or " "
        for space in (START, HOSPITAL, RED_CROSS)
    )
    yield f"Start [{start}]   Hospital [{hospital}]   Red Cross [{red_cross}]"
    yield f"The Red Cross leads to {listed(board.names[s] for s in board.plan.red_cross)}."
    for seat, (player, space) in enumerate(zip(view.players, view.markers, strict=True)):
        you = " (you)" if seat == view.seat else ""
        lost = f", misses {counted(view.skips[seat], 'turn')}" if view.skips[seat] else ""
        where = f"{board.names[space]}, {board.distance[space]} to go"
        yield f"{seat + 1} {player.name}{you}: {where}{lost}"
    lair = {TUNNEL: "the tunnel", BUILDING: board.names[BUILDING]}.get(view.kong, view.kong)
    crossing = board.plan.kong.crossings.get(view.kong)
    danger = f"; landing on {board.names[crossing]} means Start" if crossing else ""
    yield f"K Kong: {lair}{danger}"
