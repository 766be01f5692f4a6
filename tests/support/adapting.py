"""What the tests of both adapters share."""

import subprocess
import sys

GAMES = ["tokyo", "new-york", "race"]
EXPANSIONS = [["anubis"], ["berserk"], ["transformation"], ["anubis", "berserk", "transformation"]]
EIGHT_DECKS = [
    ["king-kong", "gigazaur", "alienoid", "cyber-kitty"],
    ["the-king", "meka-dragon", "space-penguin", "pandakai"],
]


def import_without(package, adapter):
    """What importing an adapter says where a package is missing, and what `kotx` itself loads."""
    script = f"""
import sys, kotx
assert not {{"numpy", "pyspiel", "pettingzoo", "kotx.adapters"}} & sys.modules.keys()
sys.modules["{package}"] = None
try:
    import kotx.adapters.{adapter}
except kotx.KotxError as error:
    print(isinstance(error, ImportError), error)
"""
    return subprocess.check_output([sys.executable, "-c", script], text=True)
