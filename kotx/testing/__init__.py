"""For plugin authors: `check_plugin` plays a plugin through seeded games and tests its contract."""

from collections.abc import Mapping, Sequence
from inspect import signature
from itertools import product
from typing import Any

from kotx.assembly.discovery import PluginLike, find_plugins
from kotx.assembly.new import Players, new_game
from kotx.assembly.packs import CITIES
from kotx.assembly.roster import usual_monsters
from kotx.assembly.setups import SEATS
from kotx.core.chance import check_seed, is_manual
from kotx.core.errors import BadInput, describe_unknown, quote, raise_if_errors
from kotx.core.plugins import Plugin
from kotx.formats.files import as_int
from kotx.testing.reference import ReferenceGame, check_determinism, check_saving, check_spelling
from kotx.testing.secrecy import check_secrecy

__all__ = ["check_plugin"]


def check_plugin(
    plugin: PluginLike,
    game: str | Sequence[str] | None = None,
    players: Players | int | None = None,
    *,
    games: int = 3,
    seed: int = 0,
    **options: Any,
) -> None:
    """Play random games with a plugin, and raise PluginError at the first contract violation.

    Args:
        plugin: a plugin, its class, or the name of an installed one.
        game: one game or several. By default, the plugin's `games`, or every monster game.
        players: as in `new_game`, or a number of seats. By default 2, 4 and 6 seats.
        games: how many to play of each game at each seating.
        seed: the seed of the first game. The others count up from it.
        options: for `new_game`. Its `plugins` play beside the one that is checked.
    """
    games, players = as_int(games), as_int(players)
    if type(games) is not int or games < 1:
        raise BadInput(f"games: expected a whole number from 1 up, not {quote(games)}")
    seed = check_seed(seed)
    if is_manual(options.get("chance", "seeded")):
        raise BadInput("chance: the check plays seeded games")
    known = signature(new_game).parameters
    raise_if_errors(
        describe_unknown("option", name, known) for name in options if name not in known
    )
    plugins = find_plugins([plugin]) + find_plugins(options.pop("plugins", ()))
    if not isinstance(plugins[0], Plugin):
        raise BadInput("plugin: expected a plugin; pass a card's behaviour in plugins=[...]")
    if game is None and plugins[0].games:
        game = plugins[0].games
    tables = [
        (title, seats) for title in _game_names(game) for seats in _player_lists(title, players)
    ]
    for number, (title, seats) in product(range(seed, seed + games), tables):
        _check(ReferenceGame(plugins, title, seats, number), options)


def _check(reference: ReferenceGame, options: Mapping[str, Any]) -> None:
    with reference.testing("play"):
        reference.set_up(options)
        reference.play()
    with reference.testing("determinism"):
        check_determinism(reference)
    with reference.testing("saving"):
        check_saving(reference)
    with reference.testing("secrecy"):
        check_secrecy(reference)
    with reference.testing("spelling"):
        check_spelling(reference)


def _game_names(game: str | Sequence[str] | None) -> Sequence[str]:
    titles = [*CITIES] if game is None else [game] if isinstance(game, str) else game
    if not isinstance(titles, Sequence) or not titles or any(t not in [*CITIES] for t in titles):
        raise BadInput(f"game: expected some of {', '.join(CITIES)}, not {quote(game)}")
    return titles


def _player_lists(game: str, players: Players | int | None) -> list[Players]:
    if players is None:
        return [usual_monsters(game, seats) for seats in (2, 4, 6)]
    if not isinstance(players, int):
        return [players]
    if players not in SEATS:
        raise BadInput(f"players: expected {SEATS[0]} to {SEATS[-1]} seats, not {players}")
    return [usual_monsters(game, players)]
