"""How long the things around the engine take: start-up, the commands, the adapters, the runner.

./dev --all python benchmarks/interfaces.py
"""

import argparse
import random
import shlex
import subprocess
import sys
from pathlib import Path

import pyspiel
from speed import rates

import kotx.adapters.openspiel  # noqa: F401 - registers the games
from kotx.adapters.pettingzoo import env
from kotx.conformance import bundled_cases

EXAMPLES = Path(__file__).parent.parent / "examples"
FIRST_GAME = """
import random, time
start = time.perf_counter()
import kotx
game = kotx.new_game("tokyo", ["king-kong", "gigazaur"])
while not game.over:
    game.apply(random.choice(game.legal_actions()))
print(time.perf_counter() - start)
"""
# From a small process of its own, since a child's peak memory starts at its parent's.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def first_game():
    """Time it away from the checkout, whose own source would hide an installed build."""
    return float(subprocess.check_output([sys.executable, "-c", FIRST_GAME], cwd=EXAMPLES))


def command(words):
    """The seconds that a kotx command takes, and its peak memory in MB."""
    line = [sys.executable, "-c", MEASURE, sys.executable, "-m", "kotx", *shlex.split(words)]
    seconds, kilobytes = map(float, subprocess.check_output(line, cwd=EXAMPLES).split())
    return seconds, kilobytes / 1024


def pettingzoo_game(table, seed=None):
    table.reset(seed)
    steps = 0
    for _ in table.agent_iter():
        seen, _, terminated, truncated, _ = table.last()
        done = terminated or truncated
        table.step(None if done else random.choice(seen["action_mask"].nonzero()[0]))
        steps += 1
    return (steps,)


def openspiel_game(game):
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(random.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
    return (len(state.history()),)


def rows(games):
    yield "`import kotx` and a first game", f"{min(first_game() for _ in range(7)) * 1000:.0f} ms"
    cases = len(bundled_cases())
    yield f"`kotx conform`, {cases} cases", f"{min(command('conform')[0] for _ in range(3)):.2f} s"
    engine = shlex.quote(shlex.join([sys.executable, "-m", "host.adapter"]))
    yield (
        "The same and the scenarios, on the example host",
        f"{command(f'conform --engine {engine}')[0]:.2f} s",
    )
    for name in ("tokyo", "new-york", "race"):
        table, game = env(name), pyspiel.load_game(f"kotx_{name.replace('-', '_')}")
        (zoo,) = rates(lambda table=table: pettingzoo_game(table), 1)
        (spiel,) = rates(lambda game=game: openspiel_game(game), 1)
        yield f"PettingZoo and OpenSpiel, {name}, 2 seats", f"{zoo:,.0f} and {spiel:,.0f} steps/s"
    simulate = "simulate tokyo --bots random --games"
    one, small = command(f"{simulate} {games} --jobs 1")
    two, _ = command(f"{simulate} {games} --jobs 2")
    yield (
        f"`simulate`, {games:,} games, 1 and 2 jobs",
        f"{one:.1f} and {two:.1f} s: {one / two:.2f} times",
    )
    _, large = command(f"{simulate} {games * 10} --jobs 1")
    yield (
        f"Its peak memory at {games:,} and {games * 10:,} games",
        f"{small:.0f} and {large:.0f} MB",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000, help="in the smaller simulation")
    print("| Work | Measured |\n|---|---|")
    for work, measured in rows(parser.parse_args().games):
        print(f"| {work} | {measured} |", flush=True)
