"""`new_game`, and the checking of its options."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from kotx.core.actions import action
from kotx.core.chance import Rng
from kotx.core.errors import BadInput, describe_unknown, quote, raise_if_errors
from kotx.core.game import Game
from kotx.core.record import Start
from kotx.core.table import parse_seat
from kotx.core.words import slug
from kotx.formats.files import FilePath, parse_toml, read_text
from kotx.formats.reading import Reader
from kotx.formats.starting import begin
from kotx.games.discovery import (
    Outside,
    PluginLike,
    find_plugins,
    installed_expansion,
    only_plugins,
)
from kotx.games.packs import CITIES, File, load_content
from kotx.games.roster import Seating
from kotx.games.setups import RACE, Setup, board_of, rules_for

MAX_EXPANSIONS = 20
Players = Sequence[str | None] | Mapping[str, str | None]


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
    pack: FilePath | None = None,
    expansions: Iterable[FilePath] = (),
    board: FilePath | Mapping[str, Any] | None = None,
    plugins: Iterable[PluginLike] = (),
    first: int | str | None = None,
    position: Mapping[str, Any] | None = None,
    dice: Sequence[str | Sequence[str]] = (),
    chance: Literal["seeded", "manual"] = "seeded",
    stepwise: bool = False,
    record: bool = False,
) -> Game[Any]:
    """Begin a game, and play it up to its first decision.

    Args:
        game: `"tokyo"`, `"new-york"` or `"race"`.
        players: the monsters, clockwise, or a dict from players' names to their monsters.
            None is a monster that is not on the roster, and has no evolutions.
            The race takes a list of players' names.
        seed: the same seed and actions always give the same game.
        tower: play with the game's tower.
        evolutions: play with Power Up!, and so with Beauty. A list gives decks to those
            monsters alone.
        draft: deal all the evolutions out anew, and have each seat pick its deck.
        cards: play with the market of power cards.
        beauty: the seat that holds Beauty from the start, or True to let `position` say.
        tower_face: claim the tower with this face and not the pack's.
        two_player_variant: Tokyo pays energy in place of stars.
        pack: a pack file of your own, in place of King Kong's.
        expansions: more content: files in the pack format, or the names of installed packages.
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
    )
    rules = rules_for(setup, outside)
    if first is not None and position is not None:
        raise BadInput("first: a position says who starts, with its key 'active'")
    start = Start(
        Rng.seeded(seed).key,
        position,  # type: ignore[arg-type]
        None if first is None else parse_seat(first, rules.players, "first"),
        _throws(dice, rules.words().get("face")) if dice else (),
        "manual" if is_manual(chance) else "seeded",
        bool(stepwise),
    )
    return begin(rules, start, record)


def is_manual(chance: str) -> bool:
    """Return True for `chance="manual"`, and raise BadInput for an unknown value."""
    if chance not in ("seeded", "manual"):
        raise BadInput(f"chance: {describe_unknown('value', chance, ('seeded', 'manual'))}")
    return chance == "manual"


def make_setup(
    game: str,
    players: Players,
    *,
    pack: FilePath | None = None,
    expansions: Iterable[FilePath] = (),
    board: FilePath | Mapping[str, Any] | None = None,
    plugins: Iterable[PluginLike] = (),
    **options: Any,
) -> tuple[Setup, tuple[Outside, ...]]:
    """Check the options of `new_game`, and return them as plain data, with the caller's code."""
    outside = find_plugins(plugins) if plugins else ()
    if pack is not None or expansions:
        files, brought = _read_expansions(expansions)
        names = [getattr(plugin, "name", "") for plugin in only_plugins(outside)]
        outside += find_plugins([name for name in brought if name not in names])
        own = None if pack is None else (str(pack), read_text(pack))
        load_content(next(iter(CITIES)), own, files, outside)  # so that a fault names the file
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
        seats = tuple([(player, None) if named else (None, player) for player in players])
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


def _read_expansions(expansions: Iterable[FilePath]) -> tuple[tuple[File, ...], list[str]]:
    """Return each expansion's name and text, and the plugins that the installed ones bring."""
    if isinstance(expansions, str) or not isinstance(expansions, Iterable):
        raise BadInput(f"expansions: expected a list, not {quote(expansions)}")
    files: list[File] = []
    plugins: list[str] = []
    for given in expansions:
        if isinstance(given, str) and re.fullmatch(r"[\w-]+", given) and not os.path.isfile(given):
            text, brought = installed_expansion(given)
            plugins += brought
        else:
            text = read_text(given)
        files.append((str(given), text))
        if len(files) > MAX_EXPANSIONS:
            raise BadInput(f"expansions: a game has at most {MAX_EXPANSIONS}")
    return tuple(files), plugins


def _board_text(board: FilePath | Mapping[str, Any]) -> str:
    """Check a board, and return it in the form in which a save carries it."""
    if isinstance(board, Mapping):
        return _checked_board(board, "board")
    return _board_file(read_text(board), str(board))


@lru_cache(maxsize=16)
def _board_file(text: str, source: str) -> str:
    return _checked_board(parse_toml(text, source), source)


def _checked_board(raw: Mapping[str, Any], source: str) -> str:
    try:
        text = json.dumps(dict(raw), default=str)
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


def _throws(dice: Sequence[str | Sequence[str]], faces: Sequence[str] | None) -> tuple[str, ...]:
    listed = isinstance(dice, Sequence) and not isinstance(dice, str)
    if not listed or not all(isinstance(throw, Sequence) for throw in dice):
        raise BadInput(f"dice: expected a list of throws such as ['1 2 smash'], not {quote(dice)}")
    throws = [throw if isinstance(throw, str) else " ".join(map(str, throw)) for throw in dice]
    given = dict.fromkeys(face for throw in throws for face in action(f"roll {throw}").args)
    if faces:
        raise_if_errors(
            f"dice: {describe_unknown('face', face, faces)}" for face in given if face not in faces
        )
    return tuple(throws)
