"""A numbered series of games, played a chunk at a time."""

import pickle
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from typing import Annotated, Any, Self

import attrs

from kotx.assembly.new import Players, new_game
from kotx.assembly.setups import Setup, rules_for
from kotx.bots import (
    Bot,
    BotLike,
    RandomBot,
    ask,
    derived_seed,
    for_each_seat,
    make_bot,
    usual_bot,
)
from kotx.core.chance import Rng, check_seed
from kotx.core.errors import BadInput, KotxError, quote, raise_if_errors
from kotx.core.game import Game
from kotx.core.record import Start
from kotx.formats.reading import Reader, between
from kotx.formats.starting import begin
from kotx.simulation.summary import Summary, bot_name, conditions_of
from kotx.simulation.workers import map_tasks

MAX_GAMES = 10**12
MAX_JOBS = 1024
MAX_TURNS = 10_000
MAX_DECISIONS = 200_000  # a plugin can ask forever within one turn
CHUNK = 25

Bots = BotLike | Sequence[BotLike] | None
Progress = Callable[[Summary], object]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a simulation."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary)
        self.summary = summary
        """The results of the games that had finished."""


class WorkerDied(KotxError, BrokenProcessPool):
    """A worker process was killed or crashed."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary)
        self.summary = summary
        """The results of the games that had finished."""

    def __str__(self) -> str:
        return f"a worker process died after the first {self.summary.games} games"


@attrs.frozen(repr=False)
class Simulation:
    """A series of independent games, numbered from 0. Create one with `Simulation.of`."""

    setup: Setup
    plugins: tuple[Any, ...]
    start: Start
    bots: tuple[BotLike, ...]
    """The bot for each seat."""
    seed: int
    record: bool
    """True if each game keeps a record."""
    rotate: bool = False
    """True if the bots move one seat clockwise after each game."""
    _names: tuple[str, ...] = attrs.field(init=False)

    @_names.default
    def _name_bots(self) -> tuple[str, ...]:
        # Named once, since a name may hold an object's address, which differs in a worker.
        return tuple(map(bot_name, self.bots))

    @classmethod
    def of(
        cls, game: str, monsters: Players, bots: Bots = None, seed: int = 0, **options: Any
    ) -> Self:
        """Create a simulation from the arguments of `simulate`. Raise BadInput for a bad one."""
        seed = check_seed(seed)
        record, rotate = options.pop("record", False), options.pop("rotate", False)
        if not isinstance(rotate, bool):
            raise BadInput(f"rotate: expected True or False, not {quote(rotate)}")
        model = new_game(game, monsters, seed=seed, record=True, **options)
        assert model.record is not None
        setup, start = model.record.setup, model.record.start
        if start.chance == "manual":
            raise BadInput("chance: a simulation throws its own dice, so it cannot be 'manual'")
        given: Any = usual_bot(setup.game) if bots is None else bots
        seated = for_each_seat(given if isinstance(given, Sequence) else [given], len(setup.seats))
        simulation = cls(setup, model.rules.outside, start, tuple(seated), seed, record, rotate)
        simulation._create_bots(0)  # so that a bad one is refused now
        return simulation

    def begin(self, number: int) -> Game[Any]:
        """Return the game with this number, at its first decision."""
        start = attrs.evolve(self.start, key=Rng.seeded(derived_seed(self.seed, number)).key)
        return begin(rules_for(self.setup, self.plugins), start, self.record)

    def play(self, number: int) -> Game[Any]:
        """Play the game with this number, and return it with its whole history in `events`."""
        return play_out(self.begin(number), self._create_bots(number))

    def run(
        self,
        games: int,
        *,
        jobs: int | None = None,
        executor: Executor | None = None,
        chunk: int = CHUNK,
        progress: Progress | None = None,
    ) -> Summary:
        """Play games 0 to `games - 1` and summarise them. The arguments are those of `simulate`."""
        reader = Reader()
        games = reader.read(games, _Games, "games")
        chunk = reader.read(chunk, _Games, "chunk")
        jobs = reader.read(jobs, _Jobs | None, "jobs")
        raise_if_errors(reader.faults)
        if executor is None and jobs not in (None, 1):
            self._check_picklable()
        starts = range(0, games, chunk)
        chunks = (range(first, min(first + chunk, games)) for first in starts)
        summary = attrs.evolve(self._empty_summary(), conditions=self._conditions())
        jobs = jobs and min(jobs, len(starts))
        try:
            with closing(map_tasks(self._summarise, chunks, jobs, executor)) as parts:
                for part in parts:
                    summary += part
                    if progress is not None:
                        progress(summary)
        except KeyboardInterrupt:
            raise Interrupted(summary) from None
        except BrokenProcessPool as error:
            raise WorkerDied(summary) from error
        return summary

    def __repr__(self) -> str:
        bots = ", ".join(getattr(bot, "__name__", str(bot)) for bot in self.bots)
        return f"<Simulation of {self.setup.game} between {bots}, seed {self.seed}>"

    def _summarise(self, numbers: range) -> Summary:
        games = (Summary.of(self.play(n), self._seated(self._names, n)) for n in numbers)
        return sum(games, self._empty_summary())

    def _seated(self, bots: tuple[BotLike, ...], number: int) -> tuple[BotLike, ...]:
        """Return the bots, or their names, in the order of their seats in a game."""
        moved = number % len(bots) if self.rotate else 0
        return bots[-moved:] + bots[:-moved]

    def _create_bots(self, number: int) -> list[Bot]:
        return [
            make_bot(bot, derived_seed(self.seed, number, seat), self.setup.game)
            for seat, bot in enumerate(self._seated(self.bots, number))
        ]

    def _empty_summary(self) -> Summary:
        return Summary(0, (0,) * len(self.bots), bot_wins=dict.fromkeys(self._names, 0))

    def _conditions(self) -> dict[str, Any]:
        """Who starts is left out, so that runs in which each seat starts can be added."""
        position = self.start.position and {**self.start.position, "active": None}
        return {
            **conditions_of(rules_for(self.setup, self.plugins)),
            "bots": self._names,
            "rotate": self.rotate,
            "position": position,
            "dice": self.start.dice,
        }

    def _check_picklable(self) -> None:
        try:
            pickle.dumps(self)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            advice = "define bots and plugins at the top level of a module"
            raise BadInput(f"jobs: to use several processes, {advice}: {error}") from None


_Games = Annotated[int, between(1, MAX_GAMES)]
_Jobs = Annotated[int, between(1, MAX_JOBS)]


def play_out(game: Game[Any], bots: Sequence[Bot]) -> Game[Any]:
    """Play a game to its end or to the limit, and put its whole history in `events`."""
    events = game.events.copy()
    for _ in range(MAX_DECISIONS):
        if (seat := game.decider) is None or game.turn > MAX_TURNS:
            break
        bot = bots[seat]
        # The random bot reads only `actions`, which the decision has without a costly view.
        pending: Any = game.pending
        events += game.apply(bot.choose(pending) if type(bot) is RandomBot else ask(bot, game))
    game.events = events
    return game
