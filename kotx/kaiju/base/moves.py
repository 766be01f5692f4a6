"""What moving has in common in every city."""

from kotx.core.game import Game
from kotx.kaiju.base.events import Moved
from kotx.kaiju.base.hooks import OnMove
from kotx.kaiju.base.table import Monster, Table


def move(game: Game[Table], monster: Monster, place: str, reason: str, how: str) -> None:
    """Put a monster in a place. `reason` is for `on_move`, and `how` for the sentence."""
    game.events.append(Moved(monster.seat, monster.place, place, how))
    if "on_move" in game.table.listeners:
        game.agenda.append(OnMove(monster.seat, monster.place, place, reason))
    centre = game.table.city.inside
    if monster.place in centre and place not in centre:
        game.table.left += (monster.seat,)
    elif monster.place not in centre and place in centre:
        game.table.entered += (monster.seat,)
    monster.place = place


STAY_OR_YIELD: tuple[str, ...] = ("stay", "yield")
"""The usual value of the `yield_choices` hook for a monster that was wounded in the centre."""


def yield_choices(table: Table, seat: int) -> tuple[str, ...]:
    """Return what a monster may do after this turn's attack: usually stay or yield, if wounded.

    A rule can also force it to `leave`, which does not count as yielding.
    """
    if not table.inside(seat):
        return ()
    choices: tuple[str, ...] = ()
    for loss in table.losses:
        if loss.attack and loss.seat == seat:
            choices = STAY_OR_YIELD
    return table.value("yield_choices", seat, choices)


def may_yield(table: Table) -> list[int]:
    """Return the seats that have a choice after this turn's attack, clockwise from the attacker."""
    if "yield_choices" in table.listeners:
        return [seat for seat in table.others(table.active) if yield_choices(table, seat)]
    return [loss.seat for loss in table.losses if loss.attack and table.inside(loss.seat)]
