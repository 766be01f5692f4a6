"""The calls that the example host makes to its pack in a random game."""

import sys
from copy import deepcopy
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from host.engine import new_monster
from host.full_glue import FullGame

from kotx.embed import Pack

MONSTERS = ("king-kong", "gigazaur", "alienoid", "cyber-kitty")


class Recorder:
    """Stands in for a pack, and keeps each call."""

    def __init__(self, pack):
        self.pack, self.tape = pack, []

    @property
    def events(self):
        return self.pack.events

    def loss(self, table, seat, amount, **cause):
        return amount  # none of King Kong's cards needs this call

    def __getattr__(self, name):
        def call(*arguments, **keywords):
            self.tape.append((getattr(Pack, name), deepcopy(arguments), keywords))
            return getattr(self.pack, name)(*arguments, **keywords)

        return call


def calls_of_a_host(seed):
    """Return a new pack, and each call's method, arguments and keywords."""
    host = FullGame([*map(new_monster, MONSTERS)], {"chance": "seeded", "seed": seed})
    fresh, host.pack = host.pack.copy(), Recorder(host.pack)
    host.play()
    return fresh, host.pack.tape
