"""What moving has in common in every city."""

from typing import Any

from kotx.core.game import Game
from kotx.kaiju.events import Moved
from kotx.kaiju.table import Monster, Table

ENTRY_STARS = 1


def move(game: Game[Any], monster: Monster, place: str, how: str) -> None:
    game.events.append(Moved(monster.seat, monster.place, place, how))
    monster.place = place


def wounded_inside(table: Table) -> list[int]:
    """Those in the centre whom this turn's attack has cost health, clockwise from the attacker."""
    return [loss.seat for loss in table.losses if loss.attack and table.inside(loss.seat)]
