"""`new_game`, and the checking of its options."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Concatenate, Literal, ParamSpec, Protocol, cast, overload

import attrs

from kotx.assembly.discovery import (
    Outside,
    PluginLike,
    bundled_expansions,
    find_plugins,
    installed_expansion,
    only_plugins,
)
from kotx.assembly.packs import CITIES, File, load_content
from kotx.assembly.roster import Seating
from kotx.assembly.setups import GAMES, RACE, Setup, board_of, rules_for
from kotx.core.actions import action
from kotx.core.chance import Rng, is_manual
from kotx.core.errors import BadInput, describe_unknown, quote, raise_if_errors
from kotx.core.game import Game
from kotx.core.record import Start
from kotx.core.rules import Rules
from kotx.core.table import parse_seat
from kotx.core.words import join_words, slug
from kotx.evolutions import Beauty
from kotx.formats.files import FilePath, is_file, parse_toml, read_text, with_ints
from kotx.formats.positions import PositionReader
from kotx.formats.reading import Reader
from kotx.formats.starting import begin

if TYPE_CHECKING:
    from kotx.kaiju import Table
    from kotx.new_york.table import NewYorkTable
    from kotx.new_york.view import NewYorkView
    from kotx.race.table import RaceTable
    from kotx.race.view import RaceView
    from kotx.tokyo.view import TokyoView

MAX_EXPANSIONS = 20
Source = FilePath | Mapping[str, Any]
"""The path of a file, or its contents as a dict."""
Players = Sequence[str | tuple[str | None, str | None] | None] | Mapping[str, str | None]


P = ParamSpec("P")


class _TypedByName(Protocol[P]):
    """Tells a type checker which views a game has, without repeating the options."""

    @overload
    def __call__(
        self, game: Literal["tokyo"], *args: P.args, **options: P.kwargs
    ) -> "Game[Table, TokyoView]": ...
    @overload
    def __call__(
        self, game: Literal["new-york"], *args: P.args, **options: P.kwargs
    ) -> "Game[NewYorkTable, NewYorkView]": ...
    @overload
    def __call__(
        self, game: Literal["race"], *args: P.args, **options: P.kwargs
    ) -> "Game[RaceTable, RaceView]": ...
    @overload
    def __call__(self, game: str, *args: P.args, **options: P.kwargs) -> Game: ...


def _typed_by_name(function: Callable[Concatenate[str, P], Game]) -> _TypedByName[P]:
    return cast(_TypedByName[P], function)


@_typed_by_name
def new_game(
    game: str,
    players: Players,
    *,
    seed: int | None = None,
    tower: bool = True,
    evolutions: bool | Sequence[str] = True,
    draft: bool = False,
    cards: bool = True,
    beauty: bool | int | str = False,
    tower_face: str | None = None,
    two_player_variant: bool = False,
    skip_passes: bool = False,
    pack: Source | None = None,
    expansions: Iterable[Source] = (),
    board: Source | None = None,
    plugins: Iterable[PluginLike] = (),
    first: int | str | None = None,
    position: Mapping[str, Any] | None = None,
    dice: Sequence[str | Sequence[str]] = (),
    chance: Literal["seeded", "manual"] = "seeded",
    stepwise: bool = False,
    record: bool = False,
) -> Game[Any]:
    """Begin a game, and play it up to its first decision. Raise BadInput for an invalid option.

    Args:
        game: `"tokyo"`, `"new-york"` or `"race"`.
        players: the monsters in clockwise order, or a dict or pairs of player name and monster.
            None stands for a monster that is not on the roster, and has no evolutions.
            The race takes a list of players' names.
        seed: the same seed and actions always give the same game.
        tower: play with the game's tower.
        evolutions: play with Power Up!, and so with Beauty. A list gives decks to those
            monsters alone.
        draft: deal all the evolutions out anew, and have each seat pick its deck.
        cards: play with the market of power cards.
        beauty: the seat that holds Beauty from the start. True gives her to King Kong, unless
            `position` says who holds her.
        tower_face: claim the tower with this face and not the pack's.
        two_player_variant: Tokyo pays energy in place of stars.
        skip_passes: ask nobody who can only pass. Being asked then hints at a seat's hand.
        pack: a pack file of your own in place of King Kong's, or its contents as a dict.
        expansions: more content: `"anubis"`, `"berserk"`, `"transformation"`, the names of
            installed packages, or packs as in `pack`.
        board: a board file of your own for the race, or its contents as a dict.
        plugins: further plugins, their classes, or the names of installed ones; and the classes
            of any card behaviours that are not installed.
        first: the seat that starts, in place of the throw for it.
        position: start from this table, with no set-up.
        dice: the first throws, each like `"1 1 2 heart smash smash"`. The seed gives the rest.
            In the race they are spins, each like `"3 2"`.
        chance: with `"manual"`, the game waits for you to answer every throw and draw.
        stepwise: also wait before each turn, and at decisions with only one option.
        record: keep the game's history in `game.record`.
    """
    setup, outside = make_setup(
        game,
        players,
        pack=pack,
        expansions=expansions,
        board=board,
        plugins=plugins,
        tower=tower,
        evolutions=evolutions,
        draft=draft,
        cards=cards,
        beauty=beauty,
        tower_face=tower_face,
        two_player_variant=two_player_variant,
        skip_passes=skip_passes,
    )
    rules = rules_for(setup, outside)
    if setup.beauty is True:
        rules = rules_for(with_beauty_given(setup, rules, position), outside)
    if setup.game == RACE and isinstance(setup.evolutions, tuple):
        raise BadInput("evolutions: the race has no such option")
    if first is not None and position is not None:
        raise BadInput("first: a position says who starts, with its key 'active'")
    start = Start(
        Rng.seeded(seed).key,
        position,  # type: ignore[arg-type]
        None if first is None else parse_seat(first, rules.players, "first"),
        _throws(dice, rules.words()) if dice else (),
        "manual" if is_manual(chance) else "seeded",
        bool(stepwise),
    )
    return begin(rules, start, record)


def with_beauty_given(setup: Setup, rules: Rules[Any], position: Mapping[str, Any] | None) -> Setup:
    """Turn `beauty=True` into King Kong's seat, unless the position settles who holds her."""
    given = rules.default_position if position is None else PositionReader(rules).position(position)
    said = [keys.get("beauty") for keys in given.seats]
    if True in said or None not in said:
        return setup
    kong = cast(Beauty, rules.plugins[Beauty.name]).card.monster
    cause = "is not in the game"
    for seat, player in enumerate(rules.players):
        if player.monster == kong and not given.seats[seat].get("eliminated"):
            if said[seat] is None:
                return attrs.evolve(setup, beauty=seat)
            cause = "does not hold her in the position"
    raise BadInput(f"beauty: it gives her to {kong}, who {cause}")


def make_setup(
    game: str,
    players: Players,
    *,
    pack: Source | None = None,
    expansions: Iterable[Source] = (),
    board: Source | None = None,
    plugins: Iterable[PluginLike] = (),
    **options: Any,
) -> tuple[Setup, tuple[Outside, ...]]:
    """Check the options of `new_game`, and return them as plain data, with the caller's code."""
    outside = find_plugins(plugins) if plugins else ()
    if pack is not None or expansions:
        files, brought = read_expansions(expansions, game)
        names = [getattr(plugin, "name", "") for plugin in only_plugins(outside)]
        outside += tuple(dict.fromkeys(plugin for plugin in brought if plugin.name not in names))
        own = None if pack is None else _read_pack(pack, "pack")
        # Read here first, so that a fault names the file.
        load_content(next(iter(CITIES)), own, files, outside, strict=True)
        options["pack"] = own and own[1]
        options["expansions"] = tuple((os.path.basename(name), text) for name, text in files)
    if outside:
        options["plugins"] = tuple(getattr(plugin, "name", "") for plugin in only_plugins(outside))
    if isinstance(options.get("evolutions"), list):
        options["evolutions"] = tuple(options["evolutions"])  # so that it can be cached
    seats: Seating
    if isinstance(players, Mapping):
        seats = tuple(players.items())
    elif isinstance(players, Iterable) and not isinstance(players, str | set):
        named = isinstance(game, str) and slug(game) == RACE
        seats = tuple([_seat(player, named) for player in players])
    else:
        raise BadInput(
            f"players: expected a list such as ['king-kong', 'rob'], not {quote(players)}"
        )
    if board is not None:
        options["board"] = _board_text(board)
    try:
        return _checked(game=game, seats=seats, **options), outside
    except TypeError:  # something cannot be cached, and so is of a wrong type
        return _checked.__wrapped__(game=game, seats=seats, **options), outside


def _seat(player: Any, named: bool) -> tuple[str | None, str | None]:
    """Return a seat's name and monster, from both or from either."""
    if isinstance(player, list | tuple) and len(player) == 2:
        return player[0], player[1]
    return (player, None) if named else (None, player)


def read_expansions(
    expansions: Iterable[Source], game: object = None
) -> tuple[tuple[File, ...], list[Outside]]:
    """Return each expansion's name and text, and the plugins that the installed ones bring."""
    if isinstance(expansions, str | Mapping) or not isinstance(expansions, Iterable):
        raise BadInput(f"expansions: expected a list, not {quote(expansions)}")
    files: list[File] = []
    plugins: list[Outside] = []
    for number, given in enumerate(expansions, start=1):
        if isinstance(given, str) and re.fullmatch(r"[\w-]+", given) and not is_file(given):
            name = slug(given) if slug(given) in bundled_expansions() else given
            text, brought = installed_expansion(name)
            for games in (plugin.games for plugin in brought if plugin.games):
                if (wanted := slug(str(game))) in GAMES and wanted not in games:
                    raise BadInput(f"expansions: {name!r} is for {join_words(games)}, not {wanted}")
            files.append((name, text))
            plugins += brought
        else:
            files.append(_read_pack(given, f"expansions[#{number}]"))
        if len(files) > MAX_EXPANSIONS:
            raise BadInput(f"expansions: a game has at most {MAX_EXPANSIONS}")
    return tuple(files), plugins


def _read_pack(given: Source, option: str) -> File:
    """Return the name and text of a pack file, or of one with these contents."""
    if not isinstance(given, Mapping):
        return str(given), read_text(given)
    import tomli_w

    try:
        return option, tomli_w.dumps(with_ints(given))
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"not what a TOML file can hold: {error}", source=option) from None


def _board_text(board: Source) -> str:
    """Check a board, and return it in the form in which a save carries it."""
    if isinstance(board, Mapping):
        return _checked_board(board, "board")
    return _board_file(read_text(board), str(board))


@lru_cache(maxsize=16)
def _board_file(text: str, source: str) -> str:
    return _checked_board(parse_toml(text, source), source)


def _checked_board(raw: Mapping[str, Any], source: str) -> str:
    try:
        text = json.dumps(with_ints(raw), default=str)
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"not plain data: {error}", source=source) from None
    board_of(text, source)
    return text


@lru_cache(maxsize=64, typed=True)
def _checked(**fields: object) -> Setup:
    reader = Reader()
    setup: Setup = reader.read(fields, Setup, "")
    raise_if_errors(reader.faults)
    return setup


def _throws(
    dice: Sequence[str | Sequence[str]], words: Mapping[str, Sequence[str]]
) -> tuple[str, ...]:
    listed = isinstance(dice, Sequence) and not isinstance(dice, str)
    if not listed or not all(isinstance(throw, Sequence) for throw in dice):
        raise BadInput(f"dice: expected a list of throws such as ['1 2 smash'], not {quote(dice)}")
    throws = [throw if isinstance(throw, str) else " ".join(map(str, throw)) for throw in dice]
    if "sector" in words:
        kind, given = "sector", [" ".join(action(f"spin {spin}").args) for spin in throws]
    else:
        kind, given = "face", [face for throw in throws for face in action(f"roll {throw}").args]
    unknown = (word for word in dict.fromkeys(given) if word not in words[kind])
    raise_if_errors(f"dice: {describe_unknown(kind, word, words[kind])}" for word in unknown)
    return tuple(throws)
