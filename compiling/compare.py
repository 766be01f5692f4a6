"""Check that two builds play the same games, and open each other's saves.

one/bin/python compiling/compare.py write games.json
other/bin/python compiling/compare.py check games.json
"""

import json
import random
import sys
import zlib
from pathlib import Path

import kotx
from kotx.assembly.roster import roster
from kotx.bots import make_bot
from kotx.core.native import is_compiled

GAMES = 300


def digest(text, so_far=0):
    return zlib.crc32(text.encode(), so_far)


def play_on(game, seed, most):
    """Play at random, or with bots in every tenth game. Return a digest of all that is told."""
    rng, told, name = random.Random(seed), 0, game.rules.setup.game
    bots = [make_bot("racer" if name == "race" else "strong") for _ in game.players]
    for _ in range(most):
        if game.over:
            break
        view = game.view(game.decider)
        if seed % 10 == 1:
            told = digest(json.dumps(view.to_dict()), told)
        action = rng.choice(view.actions) if seed % 10 else bots[game.decider].choose(view)
        told = digest(json.dumps([event.to_dict() for event in game.apply(action)]), told)
    return told


def story(name, seed):
    """Return a digest of a game's first part, its save there, and a digest of the rest."""
    rng = random.Random(seed)
    players = rng.sample([*roster()], rng.randint(2, 4 if name == "race" else 6))
    game = kotx.new_game(name, players, seed=seed, draft=name != "race" and not seed % 7)
    first = play_on(game, seed, rng.randrange(100))
    return {"first": first, "save": kotx.dumps(game), "rest": ending(game, seed)}


def ending(game, seed):
    return digest(kotx.dumps(game), play_on(game, seed, 10_000)), digest(kotx.dumps(game))


def main(command, path):
    names = ("tokyo", "new-york", "race")
    ours = {f"{name} {seed}": story(name, seed) for name in names for seed in range(GAMES)}
    if command == "write":
        Path(path).write_text(json.dumps({"compiled": is_compiled(), "games": ours}))
        return
    theirs = json.loads(Path(path).read_text())
    assert theirs["compiled"] != is_compiled(), "both are the same build"
    for key, game in theirs["games"].items():
        assert json.loads(json.dumps(ours[key])) == game, f"{key} goes differently"
        resumed = ending(kotx.loads(game["save"]), int(key.split()[1]))
        assert [*resumed] == game["rest"], f"the other build's save of {key} goes on differently"
    print(f"{len(ours)} games and their saves are the same in both builds")


if __name__ == "__main__":
    main(*sys.argv[1:])
