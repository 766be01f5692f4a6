"""From a plain description of a game to its rules, with the pack's plugins put in.

The race and the power cards are imported on first use, to keep `import kotx` quick.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import attrs

from kotx.assembly.declarations import check_references
from kotx.assembly.discovery import Behaviours, Outside, is_bundled, is_for, only_plugins
from kotx.assembly.packs import Content, File, load_content
from kotx.assembly.roster import player_ids, seat_monsters
from kotx.core.errors import BadInput, describe_unknown, quote, raise_if_errors
from kotx.core.plugins import Plugin
from kotx.core.rules import Rules
from kotx.core.table import MAX_SEATS, Player, parse_seat
from kotx.core.words import join_words, slug
from kotx.evolutions import STAND_IN, Beauty, EvolutionDeck, Evolutions, PowerUp, deck_of_monster
from kotx.formats.files import as_int, parse_json
from kotx.formats.reading import Id, Name, Reader
from kotx.kaiju import MARKET_HOOKS, CardSource, City, Face, Held, rule_id
from kotx.kaiju.runtime.hooks import RUNTIME_HOOKS
from kotx.kaiju.runtime.plugin import CardsInPlay
from kotx.tokyo import Tokyo, TokyoForTwo
from kotx.towers import Towers

if TYPE_CHECKING:
    from kotx.race import Board

R = TypeVar("R", bound=Rules[Any])
RACE = "race"
GAMES = ("tokyo", "new-york", RACE)
SEATS = range(2, MAX_SEATS + 1)
RACE_SEATS = range(2, 5)
CARD_HOOKS = (*MARKET_HOOKS, *RUNTIME_HOOKS)
"""A rule may listen to these with the cards switched off."""
_NOT_IN_RACE = (
    *("beauty", "tower_face", "two_player_variant"),
    *("pack", "expansions", "draft", "skip_passes"),
)


def _switch_or_ids(raw: object) -> bool | tuple[str, ...]:
    if isinstance(raw, bool):
        return raw
    if not isinstance(raw, list | tuple) or not all(isinstance(name, str) for name in raw):
        raise ValueError(f"expected true, false or a list of monsters, not {quote(raw)}")
    return tuple(map(slug, raw))


@attrs.frozen(kw_only=True, cache_hash=True)
class Setup:
    """All that decides a game's rules. Saves and records carry it."""

    game: Id
    seats: tuple[tuple[Name | None, str | None], ...]
    tower: bool = True
    evolutions: Annotated[bool | tuple[str, ...], _switch_or_ids] = True
    """True for every monster, or the ids of those that have a deck."""
    draft: bool = False
    cards: bool = True
    beauty: Annotated[bool | int | str, as_int] = attrs.field(default=False, eq=repr)
    """The seat that starts with Beauty, or True if that is left to the position.

    Compared as written, since Python takes the seats 0 and 1 for False and True.
    """
    tower_face: Annotated[str, str] | None = None
    two_player_variant: bool = False
    pack: str | None = None
    """The text of a user's pack file."""
    expansions: tuple[tuple[str, str], ...] = ()
    """The name and the text of each expansion."""
    board: str | None = None
    """A user's race board, as JSON."""
    plugins: tuple[str, ...] = ()
    """The names of the plugins that the caller or an expansion brought."""
    stand_ins: tuple[int, ...] = ()
    """The seats that play the stand-in deck, whatever their monster."""
    skip_passes: bool = False


def seats_in(game: str) -> range:
    """Return how many can play a game."""
    return RACE_SEATS if game == RACE else SEATS


@lru_cache(maxsize=256)
def rules_for(setup: Setup, outside: tuple[Outside, ...] = ()) -> Rules[Any]:
    """Build the rules that a set-up describes, or return those already built."""
    if setup.game not in GAMES:
        raise BadInput(describe_unknown("game", setup.game, GAMES))
    check_games(setup, outside)
    rules = _race(setup, only_plugins(outside)) if setup.game == RACE else _city(setup, outside)
    return with_outside(rules, setup, outside)


def check_games(setup: Setup, outside: tuple[Outside, ...]) -> None:
    """Raise BadInput if a plugin is for another game."""
    for plugin in only_plugins(outside):
        if not is_for(plugin, setup.game):
            games = join_words(plugin.games)
            raise BadInput(f"the plugin {plugin.name!r} is for {games}, not {setup.game}")


def with_outside(rules: R, setup: Setup, outside: tuple[Outside, ...]) -> R:
    """Note on new rules what a user brought, and check the hooks of that user's cards."""
    rules.outside, rules.skip_passes = outside, setup.skip_passes
    ours = all(isinstance(each, Plugin) and not each.is_outside for each in outside)
    our_files = setup.pack is None and all(is_bundled(*file) for file in setup.expansions)
    rules.trusted = ours and our_files
    check_references(rules)
    # Our own cards fit the game, unless a new hook has the name of one of their methods.
    added = (plugin for plugin in only_plugins(outside) if plugin.is_outside)
    may_not_fit = not our_files or any(isinstance(p, CardSource) or p.new_hooks for p in added)
    if may_not_fit and CardsInPlay.name in rules.plugins:
        for key in rules.plugin(CardsInPlay).catalogue:
            rules.rule(rule_id(Held(key, 0, 0)))
    return rules


def _city(setup: Setup, outside: tuple[Outside, ...]) -> Rules[Any]:
    if setup.board is not None:
        raise BadInput("board: only the race has one")
    content = content_of(setup, outside)
    players = players_of(setup, content)
    if setup.two_player_variant and len(players) != 2:
        raise BadInput(f"two_player_variant: it is for 2 monsters, not {len(players)}")
    if setup.two_player_variant and setup.game != "tokyo":
        raise BadInput("two_player_variant: only Tokyo has one")
    plugins = plugins_for(setup, content, players, outside)
    if setup.game == "tokyo":
        return (TokyoForTwo if setup.two_player_variant else Tokyo)(
            players, plugins, setup, CARD_HOOKS
        )
    from kotx.new_york.rules import NewYork

    return NewYork(players, plugins, setup, CARD_HOOKS)


def content_of(setup: Setup, outside: tuple[Outside, ...] = ()) -> Content:
    """Return the cards, monsters and tower of a monster game."""
    pack: File | None = None if setup.pack is None else ("pack", setup.pack)
    return load_content(
        setup.game, pack, setup.expansions, outside, setup.cards, setup.evolutions is not False
    )


def _race(setup: Setup, plugins: Sequence[Plugin[Any]]) -> Rules[Any]:
    from kotx.race import Race, bundled_board

    plain = Setup(game=RACE, seats=setup.seats)
    stray = (
        name for name in _NOT_IN_RACE if repr(getattr(setup, name)) != repr(getattr(plain, name))
    )
    raise_if_errors(f"{name}: the race has no such option" for name in stray)
    if any(name is None or monster is not None for name, monster in setup.seats):
        raise BadInput("players: the race takes a list of names, such as ['ann', 'bob']")
    names = [name or "" for name, _ in setup.seats[:50]]
    players = tuple(map(Player, player_ids(names), names))
    board = bundled_board() if setup.board is None else board_of(setup.board, "board")
    return Race(board, _seated(setup, players, "players"), plugins, setup)


@lru_cache(maxsize=64)
def board_of(text: str, source: str) -> "Board":
    """Return the race board in some JSON text."""
    from kotx.race import read_board

    return read_board(parse_json(text, source), source)


def players_of(setup: Setup, content: Content) -> tuple[Player, ...]:
    """Return the players of a monster game."""
    return _seated(setup, seat_monsters(setup.seats[:50], content.monsters), "monsters")


def _seated(setup: Setup, players: tuple[Player, ...], what: str) -> tuple[Player, ...]:
    if len(players) not in (seats := seats_in(setup.game)):
        limits = f"{seats[0]} to {seats[-1]}"
        raise BadInput(f"{setup.game} is for {limits} {what}, not {len(setup.seats)}")
    return players


def plugins_for(
    setup: Setup, content: Content, players: Sequence[Player], outside: tuple[Outside, ...]
) -> list[Plugin[Any]]:
    """Return the bundled plugins that a set-up switches on, and the caller's."""
    behaviours = Behaviours(outside)
    sources: list[CardSource[Any]] = []
    if setup.cards:
        from kotx.cards import Cards

        sources.append(Cards(content.cards, content.market, content.sweep_cost, behaviours))
    if power_up := _power_up(setup, content):
        sources.append(Evolutions(power_up, _decks(setup, content, players), setup.draft))
    elif setup.draft:
        raise BadInput("draft: the evolutions are switched off")
    plugins = [*_tower(setup, content), *_beauty(setup, content, players), *sources]
    plugins += only_plugins(outside)
    if not setup.expansions and not any(isinstance(plugin, CardSource) for plugin in plugins):
        return plugins
    cards = {**content.decks, "tokens": content.tokens}
    runtime = CardsInPlay(content.city, range(len(players)), plugins, cards, behaviours)
    for name in content.decks:
        if not runtime.sources[name].catalogue:
            cure = f"list them as [[{setup.game}.{name}]] in a file of `expansions`"
            raise BadInput(f"the plugin {name!r} has no cards for {setup.game}; {cure}")
    return [*runtime.plugins, runtime]


def _power_up(setup: Setup, content: Content) -> PowerUp | None:
    """Return the rule for drawing evolutions: the pack's, or the usual one if decks need it."""
    if (setup.evolutions or setup.stand_ins) and not content.power_up:
        content = load_content(setup.game, cards=False)
    return None if setup.evolutions is False else content.power_up


def _decks(setup: Setup, content: Content, players: Sequence[Player]) -> list[EvolutionDeck]:
    """R-12: each monster on the roster has its own deck, or else the stand-in."""
    chosen = setup.evolutions if isinstance(setup.evolutions, tuple) else tuple(content.monsters)
    strange = (monster for monster in chosen if monster not in content.monsters)
    raise_if_errors(
        f"evolutions: {describe_unknown('monster', m, content.monsters)}" for m in strange
    )
    decks = []
    for seat, player in enumerate(players):
        is_own = player.monster in content.evolutions and seat not in setup.stand_ins
        name, has_deck = player.monster if is_own else STAND_IN, player.monster in chosen
        cards = content.evolutions.get(name, ()) if has_deck or seat in setup.stand_ins else ()
        decks.append(deck_of_monster(name, cards))
    return decks


def _tower(setup: Setup, content: Content) -> Iterator[Plugin[Any]]:
    if setup.tower:
        if (tower := content.tower) is None:
            raise BadInput(f"tower: the pack has none for {setup.game}; add one, or switch it off")
        yield Towers(attrs.evolve(tower, face=_face(setup, content.city) or tower.face))
    elif setup.tower_face is not None:
        raise BadInput("tower_face: the tower is switched off")


def _beauty(setup: Setup, content: Content, players: Sequence[Player]) -> Iterator[Plugin[Any]]:
    from_the_start = setup.beauty is not False
    if content.beauty and (setup.evolutions is not False or from_the_start):
        named = not isinstance(setup.beauty, bool)
        holder = parse_seat(setup.beauty, players, "beauty") if named else None
        yield Beauty(content.beauty, from_the_start, holder)
    elif from_the_start:
        raise BadInput("beauty: the pack has no Beauty card")


def _face(setup: Setup, city: City) -> str | None:
    reader = Reader(face=city.faces)
    face: str | None = reader.read(setup.tower_face, Face | None, "tower_face")
    raise_if_errors(reader.faults)
    return face
