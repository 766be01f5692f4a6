"""Beginning a game, and playing a recorded one again."""

from typing import Any

import attrs

from kotx.core.actions import action
from kotx.core.chance import CHANCE, Luck
from kotx.core.errors import BadInput, IllegalAction
from kotx.core.game import Game
from kotx.core.hooks import StartOfGame
from kotx.core.record import Record, Start
from kotx.core.rules import Rules, T
from kotx.core.steps import Step
from kotx.core.turns import Contest, NextTurn
from kotx.core.words import slug


def begin(rules: Rules[T], start: Start, record: bool = False) -> Game[T]:
    """A new game, played up to its first pause."""
    agenda: list[Step]
    if start.position is None:
        table = rules.blank_table.copy()
        seats = tuple(range(len(rules.players)))
        if start.first not in (None, *seats):
            raise BadInput(f"first: there is no seat {start.first}")
        agenda = [Contest(seats if start.first is None else (start.first,)), StartOfGame()]
        agenda += rules.blank_arrival[::-1]
    else:
        reader = rules.reader()
        position = reader.position(start.position)
        table = rules.table_at(position)
        rules.check_start(table)
        agenda = [NextTurn(table.active), *rules.arrivals(table, position)[::-1]]
        if record:
            start = attrs.evolve(start, position=reader.plain(position))
    supplied = tuple(action(f"{rules.throw_verb} {throw}") for throw in start.dice)
    luck = Luck(start.key, 0, start.chance == "manual", supplied)
    game = Game(rules, table, agenda, luck, start.stepwise)
    if record:
        game.record = Record(rules.setup, start)
        luck.log = game.record.moves
    game.run()
    return game


def replay(rules: Rules[Any], record: Record, source: str) -> Game[Any]:
    """The game after its recorded moves, still recording, with every event so far in `events`."""
    start = record.start
    game = begin(rules, attrs.evolve(start, dice=(), chance="manual"), record=True)
    events = game.events
    for number, move in enumerate(record.moves, start=1):
        who, _, text = move.rpartition(":")
        decider = game.decider
        due = "" if decider is None or decider == CHANCE else game.players[decider].id
        try:
            if slug(who) != due and not game.over:
                raise IllegalAction(f"it is for {due or 'chance'} to move, not {who or 'chance'}")
            events += game.apply(text.strip())
        except IllegalAction as error:
            raise BadInput(f"moves[{number}]: {error}", source=source) from None
    moves = game.luck.log or []
    throws = sum(move.startswith(f"{rules.throw_verb} ") for move in moves)
    game.record = Record(rules.setup, start, moves)
    game.luck.log = moves
    game.luck.manual = start.chance == "manual"
    game.luck.supplied = tuple(
        action(f"{rules.throw_verb} {throw}") for throw in start.dice[throws:]
    )
    game.events = events + game.run()
    return game
