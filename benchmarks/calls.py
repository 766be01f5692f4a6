"""How long kotx's calls take, in CPU time, here and in another checkout.

./dev --all python benchmarks/calls.py --against ../older-kotx undo dumps
"""

import argparse
import itertools
import os
import pickle
import random
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from subprocess import PIPE

import speed
from hosted import calls_of_a_host
from speed import GAMES, MID_GAME, mid_games, on_each, rates, whole_games

import kotx

HERE = Path(__file__).resolve().parent
FIRST_GAME = """
import random, time
start = time.process_time()
import kotx
random.seed({seed})
game = kotx.new_game("tokyo", ["king-kong", "gigazaur"], seed={seed})
while not game.over:
    game.apply(random.choice(game.legal_actions()))
print(time.process_time() - start)
"""


class Mine(kotx.Plugin):
    name = "mine"


def timed(work):
    """Return a workload that repeats some work, which returns how many calls or turns it made."""
    return lambda seconds: 1 / rates(work, seconds)[0]


def new_plugin_instance():
    name, players, _ = GAMES[MID_GAME]
    return timed(
        on_each(lambda seed: kotx.new_game(name, players, seed=seed, plugins=[Mine()]), [1])
    )


def late_games(count=5):
    """Return recorded games in their 30th turn."""
    name, players, options = GAMES[MID_GAME]
    return mid_games(name, players, options | {"record": True}, count, turn=30)


def undos(times):
    """Time the undos alone, on new games each round, since one undo may make the next cheaper."""

    def workload(seconds):
        games = late_games(max(1, 10 // times))
        start = time.process_time()
        for game in games * times:
            game.undo()
        return (time.process_time() - start) / len(games)

    return workload


def pickling():
    return timed(on_each(lambda game: pickle.loads(pickle.dumps(game)), late_games()))


def dumps():
    return timed(on_each(kotx.dumps, mid_games(*GAMES[MID_GAME])))


def loads():
    return timed(on_each(kotx.loads, [*map(kotx.dumps, mid_games(*GAMES[MID_GAME]))]))


def pack_calls():
    """Time the pack alone, by making again the calls that the example host made in some games."""
    tapes = [calls_of_a_host(next(speed.seeds)) for _ in range(20)]
    turns = sum(call.__name__ == "start_of_turn" for _, tape in tapes for call, _, _ in tape)

    def work():
        for fresh, tape in tapes:
            pack = fresh.copy()
            for call, arguments, keywords in tape:
                call(pack, *arguments, **keywords)
        return (turns,)

    return timed(work)


def turns(setup):
    """Time a hundred games or more, the same in each round. Only the first round builds rules."""
    play = whole_games(*GAMES[setup])
    return timed(lambda: (sum(play()[0] for _ in range(5)),))


def first_game():
    line = [sys.executable, "-c", FIRST_GAME.format(seed=next(speed.seeds))]
    return lambda seconds: float(subprocess.check_output(line))


def openspiel_games():
    import pyspiel
    from interfaces import openspiel_game

    game = pyspiel.load_game("kotx_tokyo(players=4)")
    return timed(on_each(openspiel_game, [game] * 100))


def pettingzoo_games():
    from interfaces import env, pettingzoo_game

    table = env("tokyo", 4)
    return timed(on_each(partial(pettingzoo_game, table), [*itertools.islice(speed.seeds, 100)]))


# Each function prepares a workload, which takes the seconds to spend and returns those of a call.
WORKLOADS = {
    "The pack's calls in a four-seat turn with evolutions": pack_calls,
    "`new_game` with a new plugin instance": new_plugin_instance,
    "`undo`, late in a game": lambda: undos(1),
    "`undo`, 60 times in a row": lambda: undos(60),
    "Pickling and unpickling a recorded game": pickling,
    "A random four-seat game through OpenSpiel": openspiel_games,
    "The same through PettingZoo, with observations": pettingzoo_games,
    "`dumps`": dumps,
    "`loads`": loads,
    "Import and a first game": first_game,
    "A turn of Tokyo, everything on": lambda: turns("Tokyo, 4 seats, everything on"),
    "A turn of New York, everything on": lambda: turns("New York, 4 seats, everything on"),
}


def serve(seed, seconds):
    """Time each workload that is named on standard input. Every checkout gets the same games."""

    def reseeded(function, *arguments):
        random.seed(seed)
        speed.seeds = itertools.count(seed)
        return function(*arguments)

    prepare = cache(lambda name: reseeded(WORKLOADS[name]))
    for name in sys.stdin:
        print(reseeded(prepare(name.strip()), seconds), flush=True)


def ask(worker, name):
    print(name, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def figure(seconds):
    return f"{seconds * 1e3:,.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:,.1f} µs"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", help="time only the rows with one of these words")
    parser.add_argument("--against", type=Path, help="another checkout, to time as well")
    parser.add_argument("--seconds", type=float, default=0.2, help="for each row, in each round")
    parser.add_argument("--rounds", type=int, default=5, help="the best round is reported")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve(arguments.seed, arguments.seconds)
        return
    trees = [HERE.parent, *([arguments.against.resolve()] if arguments.against else [])]
    if not (trees[-1] / "kotx").is_dir():
        parser.error(f"--against: there is no kotx in {trees[-1]}")

    line = [sys.executable, __file__, "--serve", f"--seed={arguments.seed}"]
    line.append(f"--seconds={arguments.seconds}")
    start = partial(subprocess.Popen, line, stdin=PIPE, stdout=PIPE, text=True, cwd=HERE)
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # an installed kotx has its .pyc files
    workers = [start(env=env | {"PYTHONPATH": str(tree)}) for tree in trees]
    columns = ["Work", "Here", *(["There", "Times as fast"] if arguments.against else [])]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    for name in WORKLOADS:
        if any(word.lower() in name.lower() for word in arguments.words or [""]):
            rounds = [[ask(worker, name) for worker in workers] for _ in range(arguments.rounds)]
            here, *there = map(min, zip(*rounds, strict=True))
            beside = "".join(f" {figure(other)} | {other / here:.2f} |" for other in there)
            print(f"| {name} | {figure(here)} |{beside}", flush=True)
    for worker in workers:
        worker.communicate()


if __name__ == "__main__":
    main()
