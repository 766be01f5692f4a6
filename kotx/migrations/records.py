"""Replaying a format 1 record, which holds only moves, under the rulings of its day."""

from typing import Any

from kotx.core.actions import PASS
from kotx.core.game import Game
from kotx.core.record import Record
from kotx.core.rules import Rules
from kotx.core.steps import Decision
from kotx.formats import records, saves
from kotx.kaiju import NewCards
from kotx.migrations.face_order import unasked_faces
from kotx.migrations.old_rulings import ActiveFirst, old_rules
from kotx.migrations.steps import finish_old_turn
from kotx.new_york.moving import PickBorough


def open_record(rules: Rules[Any], record: Record, source: str) -> Game[Any]:
    """Return the game at the end of the record. It goes on under today's `rules`."""
    old = records.replay(old_rules(rules), record, source, _OldQuestions().catch_up)
    assert old.record
    state = saves.plain_state(old)
    state["plugins"] = {name: state["plugins"][name] for name in rules.plugins}
    finish_old_turn(state)
    fields = {"state": state, "checksum": saves.checksum({"state": state})}
    return old.record.attach(saves.from_fields(rules, fields, source, check=False))


class _OldQuestions:
    """Answers what nobody used to be asked, and has seats asked in the order that was usual."""

    def __init__(self) -> None:
        self.faces: list[str] = []  # that were to resolve next, unasked
        self.turn = 0

    def catch_up(self, game: Game[Any]) -> None:
        while isinstance(asked := game.pending, Decision):
            if asked.moment == "before-turn" or (asked.actions == (PASS,) and asked.about):
                game.apply(PASS)
            elif asked.moment == "resolve" and not game.stepwise and (face := self._face(game)):
                game.apply(f"resolve {face}")
            elif _reorder_seats(game):
                game.run()
            else:
                return

    def _face(self, game: Game[Any]) -> str | None:
        table = game.table
        if self.turn != game.turn or "resolving" in table.listeners:
            self.faces = []
        self.turn = game.turn
        self.faces = [face for face in self.faces if face in table.unresolved] or unasked_faces(
            game
        )
        return self.faces[0] if self.faces else None


def _reorder_seats(game: Game[Any]) -> bool:
    agenda, table = game.agenda, game.table
    if type(top := agenda[-1]) is NewCards:
        agenda[-1] = ActiveFirst(top.cards, top.older)
        return True
    if isinstance(top, PickBorough) and top.reason == "yield":  # it was clockwise from the attacker
        order = [PickBorough(seat, "yield") for seat in table.clockwise(table.active)]
        if agenda[-2] in order[: order.index(top)]:
            agenda[-2:] = top, agenda[-2]
            return True
    return False
