"""A first playing of a game with a plugin, to hold later playings against."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from kotx.core.errors import BadInput, PluginError
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.table import BaseTable
from kotx.core.words import join_words
from kotx.formats.saves import plain
from kotx.formats.starting import begin
from kotx.games.new import Players, new_game
from kotx.testing.breach import USUAL_CAUSES, Breach
from kotx.testing.contents import contents, pause
from kotx.testing.watching import Watched

_MAX_MOVES = 400  # a plugin may keep a game from ever ending


class Trial:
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

    @contextmanager
    def testing(self, tested: str) -> Iterator[None]:
        self.made = 0
        try:
            yield
        except Breach as breach:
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
            f"Usual cause: {USUAL_CAUSES[broken]}."
        )

    def set_up(self, options: Mapping[str, Any]) -> None:
        """Build the game's rules again, with the plugin under watch."""
        ours = {"seed": self.seed, "plugins": self.plugins, "record": True}
        game = new_game(self.title, self.players, **{**options, **ours})
        assert game.record
        rules, self.start = game.rules, game.record.start
        parts = [Watched(p, p.name) if p is self.plugin else p for p in rules.plugins.values()]
        self.rules = type(rules)(rules.players, parts, rules.setup)

    def play(self) -> None:
        game = begin(self.rules, self.start)
        self.pictures.append(self.picture(game))
        while not game.over and self.made < _MAX_MOVES:
            self.moves.append(self.rng.choice(game.legal_actions()))
            self.advance(game)
            self.pictures.append(self.picture(game))

    def advance(self, game: Game[Any]) -> None:
        self.made += 1
        game.apply(self.moves[self.made - 1])

    def picture(self, game: Game[Any]) -> dict[str, object]:
        return {
            "events": contents(game.events),
            "table": plain(game.table),
            "state": contents(self.plugin.state(game.table)),
            "legal actions": (game.decider, game.legal_actions()),
            "views": self.views(game.table),
        }

    def views(self, table: BaseTable) -> list[object]:
        return [self.view(table, seat) for seat in range(len(table.players))]

    def view(self, table: BaseTable, seat: int) -> object:
        return contents(self.rules.plugins[self.plugin.name].view(table, seat))

    def compare(self, game: Game[Any], broken: str, seen: str, skip: str = "") -> None:
        """Hold a game against the first playing at the same move."""
        now, first = self.picture(game), self.pictures[self.made]
        if parts := [part for part in first if part != skip and now[part] != first[part]]:
            raise Breach(broken, f"{seen} {join_words(parts)}")

    def probing(self, game: Game[Any], met: Counter[object]) -> bool:
        """Costly tests run at the first few decisions of each kind, and then now and again."""
        kind = pause(game)[1], frozenset(move.verb for move in game.legal_actions())
        met[kind] += 1
        return met[kind] <= 3 or self.rng.random() < 0.1
