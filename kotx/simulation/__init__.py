"""Playing many games between bots, and summarising the results."""

from concurrent.futures import Executor
from typing import Any

from kotx.assembly.new import Players
from kotx.core.game import Game
from kotx.simulation.series import CHUNK, Bots, Interrupted, Progress, Simulation, WorkerDied
from kotx.simulation.summary import Comparison, Summary

__all__ = [
    "Comparison",
    "Interrupted",
    "Simulation",
    "Summary",
    "WorkerDied",
    "play_game",
    "simulate",
]


def simulate(
    game: str,
    monsters: Players,
    bots: Bots = None,
    games: int = 1000,
    seed: int = 0,
    *,
    rotate: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    chunk: int = CHUNK,
    progress: Progress | None = None,
    **options: Any,
) -> Summary:
    """Have bots play many games, and summarise them. The number of workers changes no result.

    Raise Interrupted on Ctrl-C, and WorkerDied if a worker process dies.

    Args:
        game, monsters, options: as for `new_game`.
        bots: one for each seat, or one for all. By default the game's usual bot.
        games: how many to play.
        seed: the same seed gives the same games.
        rotate: move the bots one seat on after each game, so that each plays every monster.
        jobs: how many processes to start, or how many workers `executor` has.
        executor: an executor to play on, which is left open afterwards.
        chunk: how many games a worker is given at a time.
        progress: a function that is called with the summary so far, after each chunk.
    """
    simulation = Simulation.of(game, monsters, bots, seed, rotate=rotate, **options)
    return simulation.run(games, jobs=jobs, executor=executor, chunk=chunk, progress=progress)


def play_game(
    game: str, monsters: Players, bots: Bots, seed: int, number: int, **options: Any
) -> Game[Any]:
    """Play one game of a simulation, numbered from 0, to its end or to the turn limit."""
    return Simulation.of(game, monsters, bots, seed, **options).play(number)
