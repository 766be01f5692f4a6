"""Showing the race: the paths, Kong's trail and the markers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from rich.text import Text

from kotx.cli.screen import console, wrap_items
from kotx.core.words import join_words, pluralize
from kotx.race.board import Board
from kotx.race.plan import (
    BUILDING,
    START,
    SYMBOL_OF,
    TUNNEL,
    Path,
)
from kotx.race.view import RaceView

_WIDTH = 80
_MARGIN = 4  # for the number of a row's first space
_LEGEND = "F Face: draw a card   P footprint: Hospital   X arrow   K Kong   1-{seats} markers"
_SEAT_STYLES = ("bold cyan", "bold green", "bold magenta", "bold blue")
_STYLES = {"F": "yellow", "P": "red", "X": "red", "K": "bold red", ".": "dim"}
_STYLES |= {str(seat): style for seat, style in enumerate(_SEAT_STYLES, start=1)}


def draw_board(view: RaceView, in_full: bool) -> Text:
    """Draw the race board. `in_full` adds the legend and the detours that Kong is not on."""
    width = min(console.width, _WIDTH)
    row = 10 * max(1, (width - _MARGIN + 1) // 11)  # in tens, with a gap between them
    lines = [*_paths(view, row), *_trail(view, row, in_full)]
    lines += map(Text, _legend(view) if in_full else ())
    lines += [wrap_items(_standings(view), margin=console.width - width)]
    return Text("\n").join(Text("\n").join(lines).wrap(console, width))


def _paths(view: RaceView, row: int) -> Iterator[Text]:
    markers: dict[str, str] = {}
    for seat, space in enumerate(view.markers, start=1):
        markers[space] = f"{markers.get(space, '')}{seat}"
    for path in view.board.plan.paths:
        yield Text(_heading(view.board, path), "bold")
        symbols = [SYMBOL_OF[kind] for kind in path.spaces]
        yield from _track(path.ids, symbols, markers, row)


def _heading(board: Board, path: Path) -> str:
    leaves = "" if path.leaves == START else f", from {board.names[path.leaves]}"
    joins = "" if path.joins == BUILDING else f", to {board.names[path.joins]}"
    return path.name + leaves + joins


def _trail(view: RaceView, row: int, in_full: bool) -> Iterator[Text]:
    kong = view.board.plan.kong
    stretches = [("Kong's trail", kong.ids)]
    for detour in kong.detours:
        footprints = detour.ids
        if in_full or view.kong in footprints:
            stretches.append((f"His detour {detour.name}, to {detour.joins}", footprints))
    for heading, footprints in stretches:
        yield Text(heading, "bold")
        symbols = ["X" if footprint in kong.arrows else "." for footprint in footprints]
        yield from _track(footprints, symbols, {view.kong: "K"}, row)


def _legend(view: RaceView) -> Iterator[str]:
    board = view.board
    yield _LEGEND.format(seats=len(view.markers))
    if arrows := board.plan.kong.arrows:
        yield "Arrows: " + ", ".join(f"{x} > {target}" for x, target in arrows.items())
    yield f"The Red Cross leads to {join_words(board.names[s] for s in board.plan.red_cross)}."


def _track(
    spaces: Sequence[str], symbols: Sequence[str], pieces: Mapping[str, str], row: int
) -> Iterator[Text]:
    """Yield rows of symbols, with the pieces on each space stacked under it."""
    for first in range(0, len(spaces), row):
        yield _in_tens(f"{first + 1} ", symbols[first : first + row])
        stacks = (pieces.get(space, "") for space in spaces[first : first + row])
        for layer in zip_longest(*stacks, fillvalue=" "):
            yield _in_tens("", layer)


def _in_tens(label: str, symbols: Sequence[str]) -> Text:
    tens = " ".join("".join(symbols[n : n + 10]) for n in range(0, len(symbols), 10)).rstrip()
    styled = ((symbol, _STYLES.get(symbol, "")) for symbol in tens)
    return Text.assemble((label.rjust(_MARGIN), "dim"), *styled)


def _standings(view: RaceView) -> Iterator[Text]:
    board = view.board
    for seat, (player, space) in enumerate(zip(view.players, view.markers, strict=True)):
        you = " (you)" if seat == view.seat and view.actions else ""
        lost = f", misses {pluralize(view.skips[seat], 'turn')}" if view.skips[seat] else ""
        where = f": {board.names[space]}, {board.distance[space]} to go{lost}"
        yield Text.assemble((f"{seat + 1} {player.name}{you}", _SEAT_STYLES[seat]), where)
    place = {TUNNEL: "the tunnel", BUILDING: board.names[BUILDING]}.get(view.kong, view.kong)
    crossing = board.plan.kong.crossings.get(view.kong)
    danger = f"; landing on {board.names[crossing]} means Start" if crossing else ""
    yield Text.assemble(("K Kong", _STYLES["K"]), f": {place}{danger}")
