"""What a page that sets a match up can offer: the games, monsters, bots and options."""

from collections.abc import Iterable, Sequence
from inspect import signature
from pathlib import PurePath
from typing import ClassVar

import attrs

from kotx.assembly.discovery import (
    Outside,
    PluginLike,
    bundled_expansions,
    find_plugins,
    is_for,
)
from kotx.assembly.new import Source, new_game, read_expansions
from kotx.assembly.packs import load_content
from kotx.assembly.roster import boxes
from kotx.assembly.setups import GAMES, RACE, seats_in
from kotx.bots import bots_for
from kotx.core.plain import Plain
from kotx.core.words import capitalise, slug

_SWITCHES = {
    "tower": "The tower",
    "evolutions": "Evolutions",
    "cards": "Power cards",
    "draft": "Draft the evolutions",
    "beauty": "King Kong starts with Beauty",
    "two_player_variant": "The two-player variant",
    "skip_passes": "Skip forced passes, though being asked then hints at a hand",
}


@attrs.frozen
class Choice:
    """A monster, an option or an expansion that a game can have."""

    id: str
    name: str
    default: bool = False
    """True for an option that is on unless it is switched off."""


@attrs.frozen
class OfferedGame(Plain):
    """One of the games, and what can be chosen as it is set up."""

    tag: ClassVar[str] = "offered-game"

    id: str
    title: str
    fewest_seats: int
    most_seats: int
    monsters: tuple[Choice, ...]
    """The roster, with King Kong and the game's own monsters first. The race has none."""
    bots: tuple[str, ...]
    """The bundled bots that can play it, the best first."""
    options: tuple[Choice, ...]
    """The options of `new_game` that are true or false."""
    expansions: tuple[Choice, ...]


def offered_games(
    expansions: Sequence[Source] = (), plugins: Iterable[PluginLike] = ()
) -> list[OfferedGame]:
    """Return each game with its roster, bots, options and expansions.

    Further `expansions`, as in `new_game`, are offered beside the bundled ones under their file's
    name, and their monsters join the roster. `plugins` are those that they need.
    """
    read_expansions(expansions)  # refuses what is not a list of them
    outside = find_plugins(plugins)
    return [_offered(game, [*bundled_expansions(), *expansions], outside) for game in GAMES]


def expansion_id(source: Source) -> str:
    """Return the id under which an expansion is offered."""
    (name, _), *_ = read_expansions([source])[0]
    return slug(PurePath(name).stem)


def _offered(game: str, sources: list[Source], plugins: tuple[Outside, ...]) -> OfferedGame:
    monsters: dict[str, str] = {}
    expansions, switches = {}, []
    if game != RACE:
        monsters = {slug(name): name for name in (*boxes()["pack"], *boxes()[game])}
        switches = [name for name in _SWITCHES if name != "two_player_variant" or game == "tokyo"]
        for source in sources:
            if (brought := _monsters_with(game, source, plugins)) is not None:
                monsters |= brought
                name = expansion_id(source)
                expansions[name] = Choice(name, capitalise(name.replace("-", " ")))
        monsters |= load_content(game).monsters
    defaults = signature(new_game).parameters
    return OfferedGame(
        game,
        new_game(game, [*monsters][:2] or ["a", "b"]).rules.title,
        seats_in(game)[0],
        seats_in(game)[-1],
        tuple(Choice(*monster) for monster in monsters.items()),
        bots_for(game),
        tuple(Choice(name, _SWITCHES[name], defaults[name].default) for name in switches),
        tuple(expansions.values()),
    )


def _monsters_with(
    game: str, source: Source, plugins: tuple[Outside, ...]
) -> dict[str, str] | None:
    """Return the roster with an expansion, or None if the expansion is for another game."""
    files, brought = read_expansions([source])
    if not all(is_for(plugin, game) for plugin in brought):
        return None
    return dict(load_content(game, None, files, (*plugins, *brought)).monsters)
