"""Playing a reference game with a plugin, and checking that replays of it match."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from kotx.assembly.new import Players, new_game
from kotx.assembly.storage import dumps, loads
from kotx.bots.spelling import Spelling
from kotx.core.actions import action
from kotx.core.errors import BadInput, PluginError
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.table import BaseTable
from kotx.core.words import join_words
from kotx.formats.saves import plain
from kotx.formats.starting import begin
from kotx.testing.guard import (
    USUAL_CAUSES,
    ContractViolation,
    decision_key,
    guarded_rules,
    read_only,
    snapshot,
)

_MAX_MOVES = 400  # a plugin may keep a game from ever ending


class ReferenceGame:
    """One seeded game, replayed once for each property so that a failure names the right one."""

    def __init__(
        self, plugins: Sequence[Plugin[Any]], title: str, players: Players, seed: int
    ) -> None:
        self.plugin, self.plugins = plugins[0], plugins
        self.title, self.players, self.seed = title, players, seed
        self.rng = Random(seed)
        self.moves: list[str] = []
        self.snapshots: list[dict[str, object]] = []
        self.move_number = 0

    @contextmanager
    def testing(self, tested: str) -> Iterator[None]:
        """Turn any error in the block into a PluginError about the property being tested."""
        self.move_number = 0
        try:
            yield
        except ContractViolation as violation:
            raise self.failure(*violation.args) from None
        except Exception as error:
            if isinstance(error, BadInput) and not self.snapshots:  # the caller's own options
                raise
            raise self.failure(tested, f"{type(error).__name__}: {error}") from error

    def failure(self, broken: str, seen: str) -> PluginError:
        """Return a PluginError that says what broke, where, and the usual cause."""
        name = getattr(self.plugin, "name", type(self.plugin).__name__)
        move = (
            f"move {self.move_number} ({self.moves[self.move_number - 1]})"
            if self.move_number
            else "the set-up"
        )
        return PluginError(
            f"{name} breaks {broken}: {seen}.\n"
            f"Where: game={self.title!r}, players={self.players!r}, seed={self.seed}, at {move}.\n"
            f"Usual cause: {USUAL_CAUSES[broken]}."
        )

    def set_up(self, options: Mapping[str, Any]) -> None:
        """Build the game's rules, with a guard on the plugin."""
        ours = {"seed": self.seed, "plugins": self.plugins, "record": True}
        game = new_game(self.title, self.players, **{**options, **ours})
        assert game.record
        self.rules, self.start = guarded_rules(game.rules, self.plugin.name), game.record.start

    def play(self) -> None:
        """Play random moves, recording each move and a snapshot after it."""
        game = begin(self.rules, self.start)
        self.snapshots.append(self.capture(game))
        while not game.over and self.move_number < _MAX_MOVES:
            self.moves.append(self.rng.choice(game.legal_actions()))
            self.advance(game)
            self.snapshots.append(self.capture(game))

    def advance(self, game: Game[Any]) -> None:
        """Apply the next recorded move to a game."""
        self.move_number += 1
        game.apply(self.moves[self.move_number - 1])

    def capture(self, game: Game[Any]) -> dict[str, object]:
        """Return the parts of a game that a replay must reproduce."""
        return {
            "events": snapshot(game.events),
            "table": plain(game.table),
            "state": snapshot(self.plugin.state(game.table)),
            "legal actions": (game.decider, game.legal_actions()),
            "views": self.views(game.table),
        }

    def views(self, table: BaseTable) -> list[object]:
        """Return a snapshot of the plugin's view for every seat."""
        return [self.view(table, seat) for seat in range(len(table.players))]

    def view(self, table: BaseTable, seat: int) -> object:
        """Return a snapshot of the plugin's view for one seat."""
        name = self.plugin.name
        return snapshot(read_only(self.rules.plugins[name].view, name, name)(table, seat))

    def compare(self, game: Game[Any], broken: str, seen: str, skip: str = "") -> None:
        """Raise ContractViolation if a game differs from the reference at the same move."""
        now, first = self.capture(game), self.snapshots[self.move_number]
        if parts := [part for part in first if part != skip and now[part] != first[part]]:
            raise ContractViolation(broken, f"{seen} {join_words(parts)}")

    def should_probe(self, game: Game[Any], seen_kinds: Counter[object]) -> bool:
        """Return True for the first three decisions of each kind, and for a tenth of the rest."""
        kind = decision_key(game)[1], frozenset(move.verb for move in game.legal_actions())
        seen_kinds[kind] += 1
        return seen_kinds[kind] <= 3 or self.rng.random() < 0.1


def check_determinism(reference: ReferenceGame) -> None:
    """Replay the game while playing on clones, which exposes state kept outside the game."""
    game = begin(reference.rules, reference.start)
    while True:
        reference.compare(game, "determinism", "the same seed and moves gave different")
        if reference.move_number == len(reference.moves):
            return
        clone = game.clone(reference.move_number)
        for _ in range(2):
            if not clone.over:
                clone.apply(reference.rng.choice(clone.legal_actions()))
        if (
            snapshot(reference.plugin.state(game.table))
            != reference.snapshots[reference.move_number]["state"]
        ):
            raise ContractViolation("cloning", "playing on a clone changed the original's state")
        reference.advance(game)


def check_saving(reference: ReferenceGame) -> None:
    """Replay the game, saving and loading on the way, and check that nothing changes."""
    game = begin(reference.rules, reference.start)
    seen_kinds: Counter[object] = Counter()
    while True:
        if reference.should_probe(game, seen_kinds):
            game = loads(dumps(game), plugins=reference.plugins)
            reference.compare(game, "saving", "saving and loading changed the", skip="events")
        if reference.move_number == len(reference.moves):
            return
        reference.advance(game)
        reference.compare(game, "saving", "after loading, the game diverged in its")


def check_spelling(reference: ReferenceGame) -> None:
    """Number each legal action and each draw, as PettingZoo and OpenSpiel do."""
    game, spelling = begin(reference.rules, reference.start, record=True), Spelling(reference.rules)
    assert game.record
    seen = 0
    while True:
        moves, seen = game.record.moves[seen:], len(game.record.moves)
        draws = (action(move) for move in moves if move.startswith("draw "))
        try:
            for each in (*draws, *game.legal_actions()):
                spelling.encode(each, 0)
        except PluginError as error:
            raise ContractViolation("spelling", str(error).partition(": ")[0]) from None
        if reference.move_number == len(reference.moves):
            return
        reference.advance(game)
