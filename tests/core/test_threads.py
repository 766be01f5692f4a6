"""Games in several threads share no state. As a script, this plays them in a fresh interpreter."""

import json
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import kotx

THREADS = 8
MONSTERS = ["king-kong", "gigazaur", "alienoid", "rob"]
GAMES = [("tokyo", MONSTERS), ("new-york", MONSTERS), ("race", ["Ann", "Bob", "Cy"])]


def saves(seed):
    """Each game's last save, after it was saved, loaded, replayed and cloned along the way."""
    rng, texts = random.Random(seed), []
    for name, players in rng.sample(GAMES, len(GAMES)):
        game = kotx.new_game(name, players, seed=seed, record=True)
        for number in range(150):
            if game.over:
                break
            game.apply(rng.choice(game.legal_actions()))
            if number == 10:
                game = kotx.loads(kotx.dumps(game.record))
            elif number % 30 == 20:
                game = kotx.loads(kotx.dumps(game)).clone(seed, seen_by=0)
        texts.append(kotx.dumps(game))
    return texts


def all_at_once():
    gate = Barrier(THREADS)

    def run(seed):
        gate.wait()
        return saves(seed)

    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(THREADS) as pool:
        return [*pool.map(run, range(THREADS))]


def test_games_played_at_once_from_cold_caches_end_as_they_do_one_by_one():
    done = subprocess.run([sys.executable, __file__], capture_output=True, text=True, check=False)
    assert done.stderr == ""
    one_by_one = [saves(seed) for seed in range(THREADS)]
    assert json.loads(done.stdout) == one_by_one
    assert len({text for texts in one_by_one for text in texts}) == THREADS * len(GAMES)


if __name__ == "__main__":
    print(json.dumps(all_at_once()))
