"""All that never changes in one game, which a front end fetches once."""

from collections.abc import Mapping
from typing import Any, ClassVar

import attrs

from kotx.assembly.glossary import Term, glossary
from kotx.core.game import Game
from kotx.core.plain import Plain
from kotx.core.table import Player
from kotx.evolutions import Beauty, BeautyCard
from kotx.kaiju import IN_PLAY, Card, City
from kotx.kaiju.base.table import STARS_TO_WIN
from kotx.new_york import board as new_york
from kotx.race import Race
from kotx.race.plan import Kind, Plan
from kotx.towers import Tower, Towers


@attrs.frozen
class Boroughs:
    """New York's map and tiles."""

    names: Mapping[str, str]
    """Of each borough, and each zone of Manhattan."""
    zones: Mapping[str, new_york.Zone]
    tiles: Mapping[str, new_york.Tile]


@attrs.frozen
class Space:
    """A place for a marker in the race. `distance` is the fewest steps to the Building."""

    name: str
    kind: Kind
    distance: int
    exits: tuple[str, ...]


@attrs.frozen
class RaceBoard:
    """The race's board file, and what follows from it for each space and footprint."""

    plan: Plan
    spaces: Mapping[str, Space]
    trail: Mapping[str, str]
    """The footprint after each of Kong's, if he follows no arrow."""


@attrs.frozen
class Catalogue(Plain):
    """The players, the cards' texts and the board. It holds no secret."""

    tag: ClassVar[str] = "catalogue"

    title: str
    players: tuple[Player, ...]
    cards: Mapping[str, Card]
    """By key: `cards:ID`, `tokens:ID`, or `DECK:ID` for a plugin's deck. See also `evolutions`."""
    evolutions: tuple[Mapping[str, str], ...]
    """For each seat, the key of each evolution that it could have, by id."""
    city: City | None
    tower: Tower | None
    beauty: BeautyCard | None
    boroughs: Boroughs | None
    board: RaceBoard | None
    stars_to_win: int | None
    """The winning score, or None in the race."""
    glossary: Mapping[str, Term]
    """By id, the faces and places, and the `tower`, `beauty`, `superstar` and `statue`."""


def catalogue(game: Game) -> Catalogue:
    """Return the game's fixed data, such as card texts and the board, which view dicts omit."""
    rules = game.rules
    plugins: Mapping[str, Any] = rules.plugins
    runtime = plugins.get(IN_PLAY)
    tower = plugins[Towers.name].tower if Towers.name in plugins else None
    beauty = plugins[Beauty.name].card if Beauty.name in plugins else None
    city = getattr(rules, "city", None)
    boroughs = Boroughs(dict(new_york.NAMES), dict(new_york.ZONES), dict(new_york.TILES))
    return Catalogue(
        rules.title,
        rules.players,
        dict(runtime.catalogue) if runtime else {},
        runtime.own_cards if runtime else tuple({} for _ in rules.players),
        city,
        tower,
        beauty,
        boroughs if city and city.game == new_york.NEW_YORK.game else None,
        _race_board(rules) if isinstance(rules, Race) else None,
        STARS_TO_WIN if city else None,
        glossary(city, tower, beauty) if city else {},
    )


def _race_board(race: Race) -> RaceBoard:
    board = race.board
    spaces = {
        space: Space(
            name, board.kinds.get(space, "plain"), board.distance[space], board.exits[space]
        )
        for space, name in board.names.items()
    }
    return RaceBoard(board.plan, spaces, board.trail)
