"""How often the strong bot beats brawlers.

./dev python benchmarks/bots.py
"""

import argparse
from itertools import product

import kotx


def row(game, brawlers, monster, games, seed):
    """Return one row of the table. Each game throws for the first player, so seats are equal."""
    monsters = {f"seat-{seat}": monster for seat in range(1 + brawlers)}
    summary = kotx.simulate(game, monsters, ["strong", *["brawler"] * brawlers], games, seed)
    low, high = summary.intervals[0]
    wins = f"{summary.win_rates[0]:.1%} | {low:.1%} to {high:.1%}"
    return f"| {game} | {brawlers} | {monster} | {wins} |"


def main():
    """Print the table of win rates."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=250)
    parser.add_argument("--seed", type=int, default=1933)
    parser.add_argument("--game", choices=("tokyo", "new-york"), help="by default both")
    options = parser.parse_args()
    cities = [options.game] if options.game else ["tokyo", "new-york"]
    print("| Game | Brawlers | Every monster | Strong wins | 95% interval |")
    print("|---|---|---|---|---|")
    for setting in product(cities, (1, 3), ("king-kong", "gigazaur")):
        print(row(*setting, options.games, options.seed), flush=True)


if __name__ == "__main__":
    main()
