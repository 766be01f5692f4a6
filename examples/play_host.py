"""Narrate a game in the host engine, with the whole pack: python examples/play_host.py [SEED]"""

import random
import sys

from host.engine import new_monster
from host.full_glue import FullGame

if __name__ == "__main__":
    random.seed(sys.argv[1] if sys.argv[1:] else None)
    monsters = [new_monster(name) for name in ("King Kong", "Gigazaur", "Alienoid")]
    FullGame(monsters, say=print).play()
