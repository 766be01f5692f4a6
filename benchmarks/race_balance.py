"""How fair and how long the race is on a board, from seeded games.

./dev python benchmarks/race_balance.py
"""

import argparse
import random
from statistics import mean, median, quantiles
from typing import NamedTuple

import kotx
from kotx.core.words import slug

NAMES = ("ann", "bob", "cy", "dee")
CLOSE = 5  # rounds between Kong's arrival and the leader's


class Result(NamedTuple):
    won: bool
    """By seat 0."""
    rounds: float
    kong: float
    """The round in which he reaches the Building."""
    leader: float
    """The round in which a marker first stands within one spin of it."""


def choose(game, path):
    """Keep to one path wherever there is a choice, and set Kong on any rival."""
    actions = game.legal_actions()
    me = game.players[game.decider].id
    wanted = (
        action
        for action in actions
        if action.startswith(f"move {path}-") or (action.verb == "attack" and me not in action.args)
    )
    return next(wanted, actions[0])


def race(paths, seed, board):
    game = kotx.new_game("race", NAMES[: len(paths)], seed=seed, board=board)
    table, distance, reach = game.table, game.rules.board.distance, game.rules.board.reach
    kong = leader = 0
    while not game.over:
        now = game.turn / len(paths)
        game.apply(choose(game, paths[game.decider]))
        if not kong and table.kong == "building":
            kong = now
        if not leader and min(map(distance.get, table.markers)) <= reach:
            leader = now
    return Result(game.winners == [0], now, kong, leader)


def simulate(players, games, board=None):
    """For each path from Start, games in which seat 0 takes it and each rival one of the others."""
    plan = kotx.new_game("race", NAMES, board=board).rules.board.plan
    paths = [slug(path.name) for path in plan.paths if path.leaves == "start"]
    rng = random.Random(players)
    results = {}
    for path in paths:
        others = [other for other in paths if other != path] or paths
        results[path] = [
            race([path, *rng.choices(others, k=players - 1)], rng.getrandbits(32), board)
            for _ in range(games)
        ]
    return results


def figures(results):
    games = [game for of_path in results.values() for game in of_path]
    rounds = [game.rounds for game in games]
    least, *_, most = quantiles(rounds, n=10)
    close = mean(abs(game.kong - game.leader) <= CLOSE for game in games)
    return {
        **{f"Wins by `{path}`": f"{mean(g.won for g in of):.0%}" for path, of in results.items()},
        "Rounds, median": f"{median(rounds):.0f}",
        "Rounds, 10th to 90th percentile": f"{least:.0f} to {most:.0f}",
        "Round in which the leader arrives, median": f"{median(g.leader for g in games):.0f}",
        "Round in which Kong arrives, median": f"{median(g.kong for g in games):.0f}",
        f"Games in which they arrive within {CLOSE} rounds of each other": f"{close:.0%}",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000, help="for each path and table size")
    parser.add_argument("--board", help="a board file, in place of the bundled one")
    arguments = parser.parse_args()

    columns = [figures(simulate(n, arguments.games, arguments.board)) for n in (2, 3, 4)]
    print("| Figure | 2 players | 3 players | 4 players |\n|---|---|---|---|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")


if __name__ == "__main__":
    main()
