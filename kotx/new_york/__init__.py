"""King of New York: what it does not share with the other monster game.

Only its description is exported here, since every game reads that with the pack.
"""

from kotx.new_york.board import NEW_YORK

__all__ = ["NEW_YORK"]
