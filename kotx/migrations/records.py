"""Replaying a format 1 record, which holds only moves, under the rulings of its day."""

from typing import Any

from kotx.core.actions import PASS
from kotx.core.game import Game
from kotx.core.record import Record
from kotx.core.rules import Rules
from kotx.core.steps import Decision
from kotx.formats import records, saves
from kotx.kaiju import NewCards
from kotx.migrations.old_rulings import ActiveFirst, old_rules
from kotx.migrations.version_1 import earn_frozen_turn
from kotx.new_york.moving import PickBorough


def open_record(rules: Rules[Any], record: Record, source: str) -> Game[Any]:
    """Return the game at the end of the record. It goes on under today's `rules`."""
    old = records.replay(old_rules(rules), record, source, _catch_up)
    assert old.record
    fields = saves.to_fields(old, None, moves=[])
    state = fields["state"]
    state["plugins"] = {name: state["plugins"][name] for name in rules.plugins}
    earn_frozen_turn(state)
    fields["checksum"] = saves.checksum(fields)
    return old.record.attach(saves.from_fields(rules, fields, source))


def _catch_up(game: Game[Any]) -> None:
    """Pass where nobody used to be asked, and ask in the order that was usual."""
    while isinstance(asked := game.pending, Decision):
        agenda, table = game.agenda, game.table
        if asked.actions == (PASS,) and asked.about is not None:
            game.apply(PASS)
            continue
        if type(top := agenda[-1]) is NewCards:
            agenda[-1] = ActiveFirst(top.cards, top.older)
        elif isinstance(top, PickBorough) and top.reason == "yield":
            order = [PickBorough(seat, "yield") for seat in table.clockwise(table.active)]
            if agenda[-2] not in order[: order.index(top)]:
                return
            agenda[-2:] = top, agenda[-2]
        else:
            return
        game.run()
