"""King of New York. The names exported here are what a card for this game alone may need."""

from kotx.new_york.board import BOROUGHS, BUILDINGS, NEW_YORK, UNITS
from kotx.new_york.destruction import MoveUnit, Target, targets_in
from kotx.new_york.hooks import OnDestroy, OnSuperstar
from kotx.new_york.moving import extra_move, pay_toll
from kotx.new_york.table import NewYorkTable

__all__ = [
    "BOROUGHS",
    "BUILDINGS",
    "NEW_YORK",
    "UNITS",
    "MoveUnit",
    "NewYorkTable",
    "OnDestroy",
    "OnSuperstar",
    "Target",
    "extra_move",
    "pay_toll",
    "targets_in",
]
