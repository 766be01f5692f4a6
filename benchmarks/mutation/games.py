"""Seeded random games, which show whether a mutant plays as the original does."""

import random
from collections.abc import Iterator

import hypothesis

PAUSES = 80  # many short games meet more of the rules than a few long ones
LOADS = (0.9, 0.5)  # fair dice seldom show four of a face, and almost never six
"""On alternate turns, the chance that a die shows the turn's favourite face."""


def deal(games: tuple[str, ...], count: int) -> list[dict]:
    """Arguments for `new_game`: one opening to every seven positions."""
    from playing import openings, positions

    dealt = []
    for game in games:
        for setups, share in ((positions, 7 / 8), (openings, 1 / 8)):
            dealt += _examples(
                setups(game=game, chance="manual"), round(count * share / len(games))
            )
    random.Random(0).shuffle(dealt)
    return dealt


def _examples(setups, count: int) -> list[dict]:
    found = []

    @hypothesis.seed(0)
    @hypothesis.settings(
        max_examples=2 * count,
        suppress_health_check=list(hypothesis.HealthCheck),
        database=None,
        deadline=None,
    )
    @hypothesis.given(setups)
    def collect(setup):
        found.append(setup)

    collect()
    return found[-count:]  # Hypothesis begins with its plainest examples


def course(setup: dict, seed: int) -> Iterator[object]:
    """What counts as play: who may do what, what chance may bring, positions and winners."""
    import kotx  # the mutant, which is loaded after this module

    game, rng, turn = kotx.new_game(**setup), random.Random(seed), None
    for _ in range(PAUSES):
        if game.turn != turn:
            turn, favourite = game.turn, rng.random()
            yield game.position()
        if game.over:
            yield game.winners, game.position()
            return
        if faces := getattr(game.chance, "faces", None):
            count, load = game.chance.count, LOADS[turn % 2]
            yield count
            shares = [favourite if rng.random() < load else rng.random() for _ in range(count)]
            rolled = [faces[int(share * len(faces))] for share in shares]
            yield game.chance.extra
            game.apply("roll " + " ".join([*rolled, *map(rng.choice, game.chance.extra)]))
        else:
            actions = sorted(map(str, game.legal_actions()))
            yield game.decider, actions, sorted(getattr(game.chance, "cards", ()))
            game.apply(rng.choice(actions))
