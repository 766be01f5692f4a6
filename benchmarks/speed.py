"""kotx's speed, as ratios to catanatron in the same run, in CPU time.

./dev pip install catanatron==3.2.1 && ./dev python benchmarks/speed.py
"""

import argparse
import itertools
import pickle
import random
import time

import kotx
from kotx.bots import make_bot
from kotx.embed import MOMENTS, Pack

IN_TOKYO = ["king-kong", "gigazaur", "alienoid", "cyber-kitty"]
IN_NEW_YORK = ["king-kong", "captain-fish", "drakonis", "mantis"]
TOWER_ONLY = {"evolutions": False, "cards": False}
KONG_ONLY = {"evolutions": ["king-kong"]}
GAMES = {
    "Tokyo, 2 seats, tower only": ("tokyo", IN_TOKYO[:2], TOWER_ONLY),
    "Tokyo, 4 seats, Kong": ("tokyo", IN_TOKYO, KONG_ONLY),
    "Tokyo, 4 seats, everything on": ("tokyo", IN_TOKYO, {}),
    "New York, 4 seats, Kong": ("new-york", IN_NEW_YORK, KONG_ONLY),
    "New York, 4 seats, everything on": ("new-york", IN_NEW_YORK, {}),
    "The race, 4 players": ("race", ["ann", "bob", "cy", "dee"], {}),
}
KONG = "Tokyo, 4 seats, Kong"
MID_GAME = "Tokyo, 4 seats, everything on"
seeds = itertools.count(random.randrange(10**9))  # no run is tuned to its games


def rates(work, seconds):
    """Repeat some work that returns counts, and give each count a second."""
    results = []
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        results.append(work())
    return [sum(counts) / spent for counts in zip(*results, strict=True)]


def whole_games(name, players, options):
    def work(choice=random.choice):
        turns = decisions = 0
        for seed in itertools.islice(seeds, 20):
            game = kotx.new_game(name, players, seed=seed, **options)
            while not game.over:
                game.apply(choice(game.legal_actions()))
                decisions += 1
            turns += game.turn
        return turns, decisions

    return work


def mid_games(name, players, options, count=50, turn=16):
    games = []
    while len(games) < count:
        game = kotx.new_game(name, players, seed=next(seeds), **options)
        while game.turn < turn and not game.over:
            game.apply(random.choice(game.legal_actions()))
        if not game.over:
            games.append(game)
    return games


def on_each(function, things):
    def work():
        for thing in things:
            function(thing)
        return (len(things),)

    return work


def fair_clone(game):
    return game.clone(1, seen_by=game.decider)


def view_as_dict(game):
    return game.view(game.decider).to_dict()


def strong_choice(game):
    return make_bot("strong").choose(game.view(game.decider))


def idle_hooks():
    """Calls that a host makes all the time, at a table where the pack has nothing to do."""
    table = [{"health": 7, "stars": 5, "inside": True}, {"health": 9, "stars": 3, "inside": False}]
    pack = Pack("tokyo", IN_TOKYO[:2], moments=MOMENTS, position={"active": 0})

    def turn(table):
        pack.before_resolve(table, ("1", "1", "2", "2", "3", "3"))
        pack.after_resolve(table)
        pack.start_of_turn(table, 0)

    calls = {"`before_roll`": pack.before_roll, "turn of three calls": turn}
    return {
        f"Embedded, 2 seats, idle {name}": (on_each(call, [table] * 100), None)
        for name, call in calls.items()
    }


def kotx_work():
    games = mid_games(*GAMES[MID_GAME])
    return {name: (whole_games(*setup), "actions") for name, setup in GAMES.items()} | {
        "Clone": (on_each(kotx.Game.clone, games), "copy"),
        "Clone with `seen_by`": (on_each(fair_clone, games), "copy"),
        "Clone with `seen_by`, Kong": (on_each(fair_clone, mid_games(*GAMES[KONG])), "copy"),
        "Save and load": (on_each(lambda game: kotx.loads(kotx.dumps(game)), games), "pickle"),
        "View": (on_each(lambda game: game.view(0), games), "copy"),
        "The decider's view as a dict": (on_each(view_as_dict, games), None),
        "A new strong bot's decision": (on_each(strong_choice, games), None),
        **idle_hooks(),
    }


def peer_work():
    from catanatron import Color, Game, RandomPlayer

    def play(ticks):
        game = Game([RandomPlayer(color) for color in Color], seed=next(seeds))
        done = 0
        while done < ticks and game.winning_color() is None:
            game.play_tick()
            done += 1
        return game, done

    games = [play(400)[0] for _ in range(10)]
    return {
        "actions": lambda: (play(3000)[1],),
        "copy": on_each(Game.copy, games),
        "pickle": on_each(lambda game: pickle.loads(pickle.dumps(game)), games),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=0.5, help="for each row, in each round")
    parser.add_argument("--rounds", type=int, default=5, help="the best round is reported")
    parser.add_argument("--no-peer", action="store_true", help="leave catanatron out")
    arguments = parser.parse_args()

    ours = kotx_work()
    work = {name: job for name, (job, _) in ours.items()}
    work |= {} if arguments.no_peer else peer_work()
    best = {name: [0] for name in work}
    for _ in range(arguments.rounds):  # interleaved, so that a busy spell hits all alike
        for name, job in work.items():
            best[name] = max(best[name], rates(job, arguments.seconds))

    def figure(name):
        rate, *more = best[name]
        if more:
            return f"{rate:,.0f} turns/s, {more[0]:,.0f} decisions/s"
        return f"{rate:,.0f} actions/s" if name == "actions" else f"{1e6 / rate:,.1f} µs"

    print("| Work | kotx | catanatron | Times as fast |\n|---|---|---|---|")
    for name, (_, peer) in ours.items():
        beside = " | "
        if peer in best:
            beside = f"{figure(peer)} ({peer}) | {best[name][0] / best[peer][0]:.2f}"
        print(f"| {name} | {figure(name)} | {beside} |")


if __name__ == "__main__":
    main()
