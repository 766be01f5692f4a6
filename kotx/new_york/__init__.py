"""King of New York: what it does not share with the other monster game."""

from kotx.new_york.board import NEW_YORK
from kotx.new_york.rules import NewYork
from kotx.new_york.view import View

__all__ = ["NEW_YORK", "NewYork", "View"]
