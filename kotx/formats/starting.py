"""Beginning a game from the plain record of how it starts."""

import attrs

from kotx.core.actions import action
from kotx.core.chance import Rng
from kotx.core.errors import BadInput
from kotx.core.game import Game
from kotx.core.hooks import StartOfGame
from kotx.core.record import Record, Start
from kotx.core.rules import Rules, T
from kotx.core.steps import Step
from kotx.core.turns import Contest, NextTurn
from kotx.formats.positions import PositionReader


def begin(rules: Rules[T], start: Start, record: bool = False) -> Game[T]:
    """Return a new game, played up to its first pause."""
    agenda: list[Step]
    if start.position is None:
        table = rules.initial_table.copy()
        seats = tuple(range(len(rules.players)))
        if start.first is not None and start.first not in seats:
            raise BadInput(f"first: there is no seat {start.first}")
        agenda = [Contest(seats if start.first is None else (start.first,)), StartOfGame()]
        agenda += rules.initial_steps[::-1]
    else:
        reader = PositionReader(rules)
        position = reader.position(start.position)
        table = rules.table_at(position)
        rules.check_start(table)
        agenda = [NextTurn(table.active), *rules.all_setup_steps(table, position)[::-1]]
        if record:
            start = attrs.evolve(start, position=reader.plain(position))
    supplied = tuple(action(f"{rules.throw_verb} {throw}") for throw in start.dice)
    rng = Rng(start.key, 0, start.chance == "manual", supplied)
    game = Game(rules, table, agenda, rng, start.stepwise)
    if record:
        game.record = Record(rules.setup, start)
        game.record.run(game)
    else:
        game.run()
    return game
