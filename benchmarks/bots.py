"""How often the strong bot beats brawlers, and the processor time that it takes to decide.

./dev python benchmarks/bots.py
"""

import argparse
from itertools import product
from time import process_time

import kotx
from kotx.bots import make_bot


class Stopwatch:
    """Makes strong bots, and adds up the time of their decisions."""

    def __init__(self):
        self.seconds = self.decisions = 0

    def __call__(self, seed):
        self.bot = make_bot("strong", seed)
        return self

    def choose(self, view):
        """Return the strong bot's choice, and time it."""
        start = process_time()
        choice = self.bot.choose(view)
        self.seconds += process_time() - start
        self.decisions += 1
        return choice


def row(game, brawlers, monster, games, seed):
    """Return one row of the table. Each game throws for the first player, so seats are equal."""
    watch = Stopwatch()
    monsters = {f"seat-{seat}": monster for seat in range(1 + brawlers)}
    summary = kotx.simulate(game, monsters, [watch, *["brawler"] * brawlers], games, seed)
    low, high = summary.intervals[0]
    wins = f"{summary.win_rates[0]:.1%} | {low:.1%} to {high:.1%}"
    pace = f"{1000 * watch.seconds / watch.decisions:.2f} ms"
    return f"| {game} | {brawlers} | {monster} | {wins} | {pace} |"


def main():
    """Print the table of win rates."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=250)
    parser.add_argument("--seed", type=int, default=1933)
    parser.add_argument("--game", choices=("tokyo", "new-york"), help="by default both")
    options = parser.parse_args()
    cities = [options.game] if options.game else ["tokyo", "new-york"]
    print("| Game | Brawlers | Every monster | Strong wins | 95% interval | Mean decision |")
    print("|---|---|---|---|---|---|")
    for setting in product(cities, (1, 3), ("king-kong", "gigazaur")):
        print(row(*setting, options.games, options.seed), flush=True)


if __name__ == "__main__":
    main()
