"""For plugin authors: `check_plugin` plays a plugin through seeded games and tests its contract."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from inspect import signature
from itertools import product
from random import Random
from typing import Any

import attrs

from kotx.core.chance import Luck, Pick, Throw
from kotx.core.errors import BadInput, PluginError, brief, refuse, unknown
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.saves import plain
from kotx.core.starting import begin
from kotx.core.table import Listener, Table
from kotx.core.words import listed
from kotx.discovery import PluginLike, find_plugins
from kotx.games import Players, is_manual, new_game
from kotx.pack import CITIES
from kotx.roster import usual_monsters
from kotx.setups import SEATS
from kotx.storage import dumps, loads

__all__ = ["check_plugin"]

_MOST_MOVES = 400  # a plugin may keep a game from ever ending
_USUAL_CAUSES = {
    "play": "a fault in the plugin's own code, which the traceback shows",
    "the read-only table": "an assignment in place of an effect such as GainEnergy or self.store",
    "determinism": "the use of `random` in place of Roll and Draw, or state kept on the plugin"
    " object or in a global in place of self.store",
    "cloning": "state edited in place; make it frozen, and yield self.store(a new state)",
    "saving": "state that is not of the type in Plugin[State], or that holds, or passes to `call`,"
    " more than numbers, text, tuples and frozen attrs classes",
    "secrecy": "a view, offer or event that shows what `redeal` hides or another plugin's hand, or"
    " a `redeal` that does not deal anew exactly what the seat has not seen",
}


def check_plugin(
    plugin: PluginLike,
    game: str | Sequence[str] | None = None,
    players: Players | int | None = None,
    *,
    games: int = 3,
    seed: int = 0,
    **options: Any,
) -> None:
    """Play random games with a plugin, and raise PluginError at the first breach of its contract.

    Args:
        plugin: a plugin, its class, or the name of an installed one.
        game: one game or several. By default, every monster game.
        players: as in `new_game`, or a number of seats. By default 2, 4 and 6 seats.
        games: how many to play of each game at each seating.
        seed: that of the first game. The others count up from it.
        options: for `new_game`. Its `plugins` play beside the one that is checked.
    """
    if type(games) is not int or games < 1:
        raise BadInput(f"games: expected a whole number from 1 up, not {brief(games)}")
    if type(seed) is not int:
        raise BadInput(f"seed: expected a whole number, not {brief(seed)}")
    if is_manual(options.get("chance", "seeded")):
        raise BadInput("chance: the check plays seeded games")
    known = signature(new_game).parameters
    refuse(unknown("option", name, known) for name in options if name not in known)
    plugins = find_plugins([plugin]) + find_plugins(options.pop("plugins", ()))
    tables = [(title, seats) for title in _titles(game) for seats in _seatings(title, players)]
    for number, (title, seats) in product(range(seed, seed + games), tables):
        _Trial(plugins, title, seats, number).run(options)


def _titles(game: str | Sequence[str] | None) -> Sequence[str]:
    titles = [*CITIES] if game is None else [game] if isinstance(game, str) else game
    if not isinstance(titles, Sequence) or not titles or any(t not in [*CITIES] for t in titles):
        raise BadInput(f"game: expected some of {', '.join(CITIES)}, not {brief(game)}")
    return titles


def _seatings(game: str, players: Players | int | None) -> list[Players]:
    if players is None:
        return [usual_monsters(game, seats) for seats in (2, 4, 6)]
    if not isinstance(players, int):
        return [players]
    if players not in SEATS:
        raise BadInput(f"players: expected {SEATS[0]} to {SEATS[-1]} seats, not {players}")
    return [usual_monsters(game, players)]


class _Breach(Exception):
    """Its arguments are the property that broke and what was seen."""


class _Trial:
    """One seeded game, played once for each property, so that a fault is put down to its own."""

    def __init__(
        self, plugins: Sequence[Plugin[Any]], title: str, players: Players, seed: int
    ) -> None:
        self.plugin, self.plugins = plugins[0], plugins
        self.title, self.players, self.seed = title, players, seed
        self.rng = Random(seed)
        self.moves: list[str] = []
        self.pictures: list[dict[str, object]] = []
        self.made = 0

    def run(self, options: Mapping[str, Any]) -> None:
        with self.testing("play"):
            self.set_up(options)
            self.play()
        with self.testing("determinism"):
            self.replay_among_clones()
        with self.testing("saving"):
            self.replay_through_saves()
        with self.testing("secrecy"):
            self.replay_with_other_secrets()

    @contextmanager
    def testing(self, tested: str) -> Iterator[None]:
        self.made = 0
        try:
            yield
        except _Breach as breach:
            raise self.failure(*breach.args) from None
        except Exception as error:
            if isinstance(error, BadInput) and not self.pictures:  # the caller's own options
                raise
            raise self.failure(tested, f"{type(error).__name__}: {error}") from error

    def failure(self, broken: str, seen: str) -> PluginError:
        name = getattr(self.plugin, "name", type(self.plugin).__name__)
        move = f"move {self.made} ({self.moves[self.made - 1]})" if self.made else "the set-up"
        return PluginError(
            f"{name} breaks {broken}: {seen}.\n"
            f"Where: game={self.title!r}, players={self.players!r}, seed={self.seed}, at {move}.\n"
            f"Usual cause: {_USUAL_CAUSES[broken]}."
        )

    def set_up(self, options: Mapping[str, Any]) -> None:
        """Build the game's rules again, with the plugin under watch."""
        ours = {"seed": self.seed, "plugins": self.plugins, "record": True}
        game = new_game(self.title, self.players, **{**options, **ours})
        assert game.record
        rules, self.start = game.rules, game.record.start
        parts = [_Watched(p, p.name) if p is self.plugin else p for p in rules.plugins.values()]
        self.rules = type(rules)(rules.players, parts, rules.setup)

    def play(self) -> None:
        game = begin(self.rules, self.start)
        self.pictures.append(self.picture(game))
        while not game.over and self.made < _MOST_MOVES:
            self.moves.append(self.rng.choice(game.legal_actions()))
            self.advance(game)
            self.pictures.append(self.picture(game))

    def advance(self, game: Game[Any]) -> None:
        self.made += 1
        game.apply(self.moves[self.made - 1])

    def picture(self, game: Game[Any]) -> dict[str, object]:
        return {
            "events": _contents(game.events),
            "table": plain(game.table),
            "state": _contents(self.plugin.state(game.table)),
            "legal actions": (game.decider, game.legal_actions()),
            "views": self.views(game.table),
        }

    def views(self, table: Table) -> list[object]:
        return [self.view(table, seat) for seat in range(len(table.players))]

    def view(self, table: Table, seat: int) -> object:
        return _contents(self.rules.plugins[self.plugin.name].view(table, seat))

    def compare(self, game: Game[Any], broken: str, seen: str, skip: str = "") -> None:
        """Hold a game against the first playing at the same move."""
        now, first = self.picture(game), self.pictures[self.made]
        if parts := [part for part in first if part != skip and now[part] != first[part]]:
            raise _Breach(broken, f"{seen} {listed(parts)}")

    def probing(self, game: Game[Any], met: Counter[object]) -> bool:
        """Costly tests run at the first few decisions of each kind, and then now and again."""
        kind = _pause(game)[1], frozenset(move.verb for move in game.legal_actions())
        met[kind] += 1
        return met[kind] <= 3 or self.rng.random() < 0.1

    # Determinism, cloning and saving.

    def replay_among_clones(self) -> None:
        """Clones play in between, as they disturb whatever is kept outside the game."""
        game = begin(self.rules, self.start)
        while True:
            self.compare(game, "determinism", "the same seed and moves gave other")
            if self.made == len(self.moves):
                return
            clone = game.clone(self.made)
            for _ in range(2):
                if not clone.over:
                    clone.apply(self.rng.choice(clone.legal_actions()))
            if _contents(self.plugin.state(game.table)) != self.pictures[self.made]["state"]:
                raise _Breach("cloning", "playing on a clone changed the original's state")
            self.advance(game)

    def replay_through_saves(self) -> None:
        game = begin(self.rules, self.start)
        met: Counter[object] = Counter()
        while True:
            if self.probing(game, met):
                game = loads(dumps(game), plugins=self.plugins)
                self.compare(game, "saving", "saving and loading changed the", skip="events")
            if self.made == len(self.moves):
                return
            self.advance(game)
            self.compare(game, "saving", "a loaded game and its unsaved twin came to differ in")

    # Secrecy.

    def replay_with_other_secrets(self) -> None:
        self.vary_draws(begin(self.rules, attrs.evolve(self.start, chance="manual")))
        game = begin(self.rules, self.start)
        met: Counter[object] = Counter()
        for move in self.moves:
            before, probing = game.clone(), self.probing(game, met)
            seat = self.rng.randrange(len(game.players))
            if probing:
                self.check_views(game, seat)
            self.advance(game)
            if probing:
                self.check_events(before, move, seat)
            if self.plugin.state(game.table) is not self.plugin.state(before.table):
                self.judge(game, _after(before, self.rng.choice(before.legal_actions())))
                before.luck.manual = True
                self.vary_draws(_after(before, move))

    def redealt(self, table: Table, seat: int, seed: int) -> Table:
        """The table of `clone(seed, seen_by=seat)`, before that clone can play on past an offer."""
        table, luck = table.copy(), Luck.seeded(seed)
        for name, plugin in self.rules.plugins.items():
            self.rules.store(table, name, plugin.redeal(table, seat, luck))
        return table

    def check_views(self, game: Game[Any], seat: int) -> None:
        def shown(table: Table) -> object:
            twin = game.clone()
            twin.table = table
            return self.view(table, seat), attrs.evolve(twin.view(seat), plugins={})

        one, again = (self.redealt(game.table, seat, self.made) for _ in range(2))
        if _contents(self.plugin.state(one)) != _contents(self.plugin.state(again)):
            raise _Breach("determinism", "`redeal` dealt differently with the same luck")
        if shown(one) != shown(game.table):
            raise _Breach("secrecy", f"the view of seat {seat} changes in clone(seen_by={seat})")
        imagined = game.clone(self.made, seen_by=game.decider)
        if (imagined.decider, {*imagined.legal_actions()}) != (
            game.decider,
            {*game.legal_actions()},
        ):
            seen = f"the legal actions of seat {game.decider} depend on what it cannot see"
            raise _Breach("secrecy", seen)

    def check_events(self, game: Game[Any], move: str, seat: int) -> None:
        """Events may tell of a secret that acts or is used up, but not of one that lies still."""
        imagined = game.clone(self.made, seen_by=seat)
        if imagined.events or not _alike(game, imagined) or move not in imagined.legal_actions():
            return
        imagined.luck = game.luck.copy()
        real, other = game.table.states, imagined.table.states
        secrets = [name for name in real if real[name] != other[name]]
        one, two = _after(game, move), _after(imagined, move)
        kept = all(
            one.table.states[n] is real[n] and two.table.states[n] is other[n] for n in secrets
        )
        if kept and _alike(one, two) and (told := _told(one, two)):
            raise _Breach("secrecy", f"an event depends on what seat {seat} cannot see: {told}")

    def vary_draws(self, game: Game[Any]) -> None:
        """Answer a game's chance up to its next decision, trying two cards at each draw."""
        while chance := game.chance:
            if isinstance(chance, Throw):
                game.apply(f"roll {' '.join(self.rng.choices(chance.faces, k=chance.count))}")
            elif isinstance(chance, Pick):
                one, other = self.rng.sample(chance.cards, 2)
                seeded = game.clone()
                seeded.luck.manual = False
                self.judge(_after(seeded, f"draw {one}"), _after(seeded, f"draw {other}"))
                game.apply(f"draw {one}")

    def judge(self, one: Game[Any], other: Game[Any]) -> None:
        """Two games parted at one draw or choice, which is secret if only some views show it."""
        if not _alike(one, other):
            return
        states = [_contents(self.plugin.state(game.table)) for game in (one, other)]
        views, others = self.views(one.table), self.views(other.table)
        blind = [seat for seat, view in enumerate(views) if view == others[seat]]
        if states[0] == states[1] or len(blind) in (0, len(views)):
            return
        seat, told = blind[0], _told(one, other)
        if not told and type(self.plugin).redeal is Plugin.redeal:
            seen = f"its view hides something from seat {seat}, but it has no `redeal`"
            raise _Breach("secrecy", f"{seen}, so clone(seen_by={seat}) gives that away")
        if told and any(self.views(self.redealt(one.table, seat, n)) == others for n in range(40)):
            raise _Breach("secrecy", f"an event tells what `redeal` hides from seat {seat}: {told}")


def _after(game: Game[Any], move: str) -> Game[Any]:
    clone = game.clone()
    clone.apply(move)
    return clone


def _pause(game: Game[Any]) -> tuple[object, ...]:
    return game.decider, getattr(game.pending, "moment", None), getattr(game.pending, "about", None)


def _alike(one: Game[Any], other: Game[Any]) -> bool:
    """Whether two games stand at the same point, whatever their plugins hold."""
    return _pause(one) == _pause(other) and plain(one.table) == plain(other.table)


def _told(one: Game[Any], other: Game[Any]) -> str | None:
    """An event that only one of two games has just reported."""
    for game, twin in ((one, other), (other, one)):
        reported = [*map(_contents, twin.events)]
        for event in game.events:
            if _contents(event) not in reported:
                return brief(str(event))
    return None


def _contents(value: Any) -> object:
    """A deep copy that compares by content, even where the value's own class does not."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return [*map(_contents, value)]
    cls: Any = type(value)
    if attrs.has(cls):
        return cls, [_contents(getattr(value, f.name)) for f in attrs.fields(cls) if f.eq]
    if isinstance(value, Mapping):
        return {key: _contents(item) for key, item in value.items()}
    if isinstance(value, Set):
        return frozenset(value)
    return _contents(value.__getstate__()) if cls.__repr__ is object.__repr__ else repr(value)


class _Watched:
    """Stands in for a plugin or one of its rules, and sees that its functions edit nothing."""

    def __init__(self, inner: Any, plugin: str) -> None:
        self._inner, self._plugin = inner, plugin

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._inner, name)
        return self._watch(member) if name in ("view", "redeal") else member

    def register(self, hooks: Any) -> tuple[Listener, ...]:
        return tuple(
            attrs.evolve(one, call=self._watch(one.call)) for one in self._inner.register(hooks)
        )

    def resume_at(self, name: str) -> Callable[..., Any]:
        return self._watch(self._inner.resume_at(name))

    def in_force(self, state: object) -> Any:
        return self._inner.in_force(state)

    def rule(self, name: str) -> "_Watched":
        return _Watched(self._inner.rule(name), self._plugin)

    def _watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(table: Table, *args: object) -> object:
            def shared() -> object:
                kept = [arg for arg in args if not isinstance(arg, Luck)]
                return _contents([table.states.get(self._plugin), kept])

            laid, states, held = plain(table), {**table.states}, shared()
            answer = function(table, *args)
            if isinstance(answer, Iterator):
                answer = [*answer]
            culprit = getattr(function, "__qualname__", self._inner.name)
            if plain(table) != laid or table.states != states:
                raise _Breach("the read-only table", f"{culprit} edited the table")
            if shared() != held:
                seen = f"{culprit} edited its state or its arguments, which clones share"
                raise _Breach("cloning", seen)
            return answer

        return watched
