"""What moving has in common in every city."""

from typing import Any

from kotx.core.game import Game
from kotx.kaiju.events import Moved
from kotx.kaiju.hooks import OnMove
from kotx.kaiju.table import Monster, Table


def move(game: Game[Any], monster: Monster, place: str, reason: str, how: str) -> None:
    game.events.append(Moved(monster.seat, monster.place, place, how))
    if OnMove.hook in game.table.listeners:
        game.agenda.append(OnMove(monster.seat, monster.place, place, reason))
    monster.place = place


def stood_firm(seat: int) -> str:
    """The note that a monster has already decided to stay under this turn's attack."""
    return f"stood-firm:{seat}"


def wounded_inside(table: Table) -> list[int]:
    """Those in the centre whom this turn's attack has cost health, clockwise from the attacker."""
    seats = []
    for loss in table.losses:
        decided = table.notes and stood_firm(loss.seat) in table.notes
        if loss.attack and table.inside(loss.seat) and not decided:
            seats.append(loss.seat)
    return seats
