"""How well the strong bot's stated chances agree with what happens, and how long it takes.

./dev python benchmarks/hints.py
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean, median, quantiles

from bots import line_up

import kotx
from kotx.bots.strong import Strong, chances

SEAT_COUNTS = (2, 2, 2, 3, 4, 4, 5, 6)
ASKED = 0.25
"""The share of decisions at which a chance is stated."""


def play(city, seed):
    """Play a game between strong bots.

    Return each stated chance with its result, how far the next chance was from the one promised
    for playing a card, and the seconds that each decision took.
    """
    seats, random = SEAT_COUNTS[seed % len(SEAT_COUNTS)], Random(seed)
    game = kotx.new_game(city, line_up(city, seats, seed), seed=seed)
    bots = [Strong() for _ in range(seats)]
    stated, jumps, seconds, promise = [], [], [], None
    while not game.over:
        seat, choice = game.decider, game.legal_actions()[0]
        if len(game.legal_actions()) > 1:
            view, start = game.view(seat), time.process_time()
            choice = bots[seat].choose(view)
            seconds.append(time.process_time() - start)
            asked, follows = random.random() < ASKED, promise and promise[0] == seat
            chance = (
                chances(view).get(choice) if asked or follows or choice.verb == "play" else None
            )
            if chance is not None:
                stated += [(seat, chance)] * asked
                jumps += [chance - promise[1]] if follows else []
            promise = (seat, chance) if choice.verb == "play" and chance is not None else None
        events = game.apply(choice)
        if any(event.tag in ("event.rolled", "event.turn-started") for event in events):
            promise = None  # the dice have changed the chance
    share = 1 / (len(game.winners) or 1)
    return [(chance, share * (seat in game.winners)) for seat, chance in stated], jumps, seconds


def report(city, games):
    """Print a city's figures."""
    stated, jumps, seconds = ([x for game in games for x in game[n]] for n in range(3))
    print(f"\n{city}, {len(games)} games\n")
    print("| Tenth | Chances | Mean stated | Won | Difference |\n|---|---|---|---|---|")
    for tenth in range(10):
        if some := [pair for pair in stated if min(int(pair[0] * 10), 9) == tenth]:
            said, won = map(fmean, zip(*some, strict=True))
            figures = f"{len(some)} | {said:.1%} | {won:.1%} | {100 * (won - said):+.1f}"
            print(f"| {10 * tenth}% to {10 * tenth + 10}% | {figures} |")
    if len(jumps) > 1:
        sizes = [100 * abs(jump) for jump in jumps]
        mean = f"{100 * fmean(jumps):+.1f} points on average"
        spread = (
            f"{median(sizes):.1f} at the median and {quantiles(sizes)[-1]:.1f} at three quarters"
        )
        print(f"\nAfter {len(jumps)} cards played, the next chance moved by {mean}: {spread}.")
    for seats in sorted(set(SEAT_COUNTS)):
        some = [s for n, game in enumerate(games) if SEAT_COUNTS[n % 8] == seats for s in game[2]]
        print(f"{seats} seats: {1000 * fmean(some or [0]):.2f} ms a decision")
    print(f"All: {1000 * fmean(seconds):.2f} ms, and {1000 * median(seconds):.2f} at the median")


def main():
    """Print the figures for both cities."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=5000, help="in each city")
    parser.add_argument("--seed", type=int, default=1933)
    options = parser.parse_args()
    first = options.seed * 10**6
    with ProcessPoolExecutor() as pool:
        for city in ("tokyo", "new-york"):
            seeds = range(first, first + options.games)
            report(city, [*pool.map(partial(play, city), seeds, chunksize=8)])


if __name__ == "__main__":
    main()
