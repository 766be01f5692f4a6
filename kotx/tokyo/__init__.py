"""King of Tokyo: what it does not share with the other monster game."""

from kotx.tokyo.places import TOKYO
from kotx.tokyo.rules import Tokyo, TokyoForTwo

__all__ = ["TOKYO", "Tokyo", "TokyoForTwo"]
