"""The 1963 King Kong race game."""

from kotx.race.board import Board
from kotx.race.board_files import bundled_board, read_board
from kotx.race.rules import Race

__all__ = ["Board", "Race", "bundled_board", "read_board"]
