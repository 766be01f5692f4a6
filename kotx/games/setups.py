"""From a plain description of a game to its rules, with the pack's plugins put in.

New York, the race and the power cards are imported on first use, to keep `import kotx` quick.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any

import attrs

from kotx.core.errors import BadInput, describe_unknown, quote, raise_if_errors
from kotx.core.plugins import Plugin
from kotx.core.rules import Rules
from kotx.core.table import Player, find_seat
from kotx.evolutions import Beauty, Evolutions
from kotx.formats.files import parse_json
from kotx.formats.reading import Id, Name, Reader
from kotx.games.packs import CITIES, PackFile, bundled_pack, read_pack
from kotx.games.roster import player_ids, seat_monsters
from kotx.kaiju import City
from kotx.kaiju.abilities import Face
from kotx.tokyo import Tokyo, TokyoForTwo
from kotx.towers import Towers

if TYPE_CHECKING:
    from kotx.race import Board

RACE = "race"
GAMES = ("tokyo", "new-york", RACE)
SEATS = range(2, 7)
RACE_SEATS = range(2, 5)


@attrs.frozen(kw_only=True)
class Setup:
    """All that decides a game's rules. Saves and records carry it."""

    game: Id
    seats: tuple[tuple[Name | None, str | None], ...]
    tower: bool = True
    evolutions: bool = True
    cards: bool = True
    beauty: Annotated[bool | int | str, lambda raw: raw] = attrs.field(default=False, eq=repr)
    """Compared as written, since Python takes the seats 0 and 1 for False and True."""
    tower_face: Annotated[str, str] | None = None
    two_player_variant: bool = False
    pack: str | None = None
    """The text of a user's pack file."""
    board: str | None = None
    """A user's race board, as JSON."""
    plugins: tuple[str, ...] = ()
    """The names of plugins from outside kotx."""


def seats_in(game: str) -> range:
    """How many can play a game."""
    return RACE_SEATS if game == RACE else SEATS


@lru_cache(maxsize=64)
def rules_for(setup: Setup, plugins: tuple[Plugin[Any], ...] = ()) -> Rules[Any]:
    """Build the rules that a set-up describes, or return those already built."""
    rules = _build_rules(setup, plugins)
    rules.trusted = not plugins and setup.pack is None
    return rules


def _build_rules(setup: Setup, plugins: tuple[Plugin[Any], ...]) -> Rules[Any]:
    if setup.game not in GAMES:
        raise BadInput(describe_unknown("game", setup.game, GAMES))
    if setup.game == RACE:
        return _race(setup, plugins)
    if setup.board is not None:
        raise BadInput("board: only the race has one")
    pack = pack_of(setup)
    players = players_of(setup, pack)
    if setup.two_player_variant and len(players) != 2:
        raise BadInput(f"two_player_variant: it is for 2 monsters, not {len(players)}")
    if setup.two_player_variant and setup.game != "tokyo":
        raise BadInput("two_player_variant: only Tokyo has one")
    parts = [*pack_plugins(setup, pack, players), *plugins]
    if setup.cards:
        from kotx.cards import power_cards

        parts.append(power_cards(CITIES[setup.game]))
    if setup.game == "tokyo":
        return (TokyoForTwo if setup.two_player_variant else Tokyo)(players, parts, setup)
    from kotx.new_york.rules import NewYork

    return NewYork(players, parts, setup)


def pack_of(setup: Setup) -> PackFile:
    return bundled_pack() if setup.pack is None else read_pack(setup.pack, "pack")


def _race(setup: Setup, plugins: tuple[Plugin[Any], ...]) -> Rules[Any]:
    from kotx.race import Race, bundled_board

    plain = Setup(game=RACE, seats=setup.seats)
    options = ("beauty", "tower_face", "two_player_variant", "pack")
    stray = (name for name in options if getattr(setup, name) is not getattr(plain, name))
    raise_if_errors(f"{name}: the race has no such option" for name in stray)
    if any(name is None or monster is not None for name, monster in setup.seats):
        raise BadInput("players: the race takes a list of names, such as ['ann', 'bob']")
    names = [name or "" for name, _ in setup.seats[:50]]
    players = tuple(map(Player, player_ids(names), names))
    board = bundled_board() if setup.board is None else board_of(setup.board, "board")
    return Race(board, _seated(setup, players, "players"), plugins, setup)


@lru_cache(maxsize=64)
def board_of(text: str, source: str) -> "Board":
    from kotx.race import read_board

    return read_board(parse_json(text, source), source)


def players_of(setup: Setup, pack: PackFile) -> tuple[Player, ...]:
    return _seated(setup, seat_monsters(setup.seats[:50], pack.monsters), "monsters")


def _seated(setup: Setup, players: tuple[Player, ...], what: str) -> tuple[Player, ...]:
    if len(players) not in (seats := seats_in(setup.game)):
        limits = f"{seats[0]} to {seats[-1]}"
        raise BadInput(f"{setup.game} is for {limits} {what}, not {len(setup.seats)}")
    return players


def pack_plugins(setup: Setup, pack: PackFile, players: Sequence[Player]) -> Iterator[Plugin[Any]]:
    city, half = CITIES[setup.game], pack.games[setup.game]
    if setup.tower:
        if half.tower is None:
            raise BadInput(f"tower: the pack has none for {setup.game}; add one, or switch it off")
        yield Towers(attrs.evolve(half.tower, face=_face(setup, city) or half.tower.face))
    elif setup.tower_face is not None:
        raise BadInput("tower_face: the tower is switched off")
    if setup.evolutions and pack.power_up:
        yield Evolutions(city, players, pack.power_up, half.evolutions)
    if pack.beauty and (setup.evolutions or setup.beauty is not False):
        named = not isinstance(setup.beauty, bool)
        yield Beauty(pack.beauty, parse_seat(setup.beauty, players, "beauty") if named else None)
    elif setup.beauty is not False:
        raise BadInput("beauty: the pack has no Beauty card")


def _face(setup: Setup, city: City) -> str | None:
    reader = Reader(face=city.faces)
    face: str | None = reader.read(setup.tower_face, Face | None, "tower_face")
    raise_if_errors(reader.faults)
    return face


def parse_seat(seat: object, players: Sequence[Player], option: str) -> int:
    """The seat that an option names, by number or by id."""
    ids = [player.id for player in players]
    if isinstance(seat, str) and (found := find_seat(seat, players)) is not None:
        return found
    if type(seat) is int and seat in range(len(ids)):
        return seat
    if type(seat) is int:
        raise BadInput(f"{option}: seats are numbered 0 to {len(ids) - 1}, not {quote(seat)}")
    raise BadInput(f"{option}: {describe_unknown('seat', seat, ids)}")
