"""Taking up a saved game. A checksum stops only accidents, so what it holds is checked too."""

from collections.abc import Mapping
from typing import Any

from kotx.core.effects import Store
from kotx.core.errors import BadInput, KotxError, quote
from kotx.core.game import Game

_SEAT_FIELDS = frozenset(("seat", "source", "seats", "winners", "passed", "targets"))


def check_seats(step: Mapping[str, Any], seats: int) -> None:
    """Refuse the fields of a step that is for a seat which the game does not have."""
    for field in step:
        if field in _SEAT_FIELDS:
            for seat in step[field] if type(step[field]) is list else (step[field],):
                if type(seat) is int and not 0 <= seat < seats:
                    raise ValueError(f"{field}: there is no seat {seat}")


def resume(game: Game[Any], states: Mapping[str, Any], source: str, checked: bool) -> None:
    """Give a loaded game its plugins' states, and have it ask its question.

    The end of a record is not `checked`, since today's rules need not allow its table.
    """
    rules, table = game.rules, game.table
    try:
        rules.attach(table, states)
        if checked:
            rules.check_saved(table, game.agenda, source)
        for step in game.agenda:
            if checked and isinstance(step, Store):
                rules.store(later := table.copy(), step.plugin, step.state)
                rules.check(later, source)
    except KotxError:
        raise
    except Exception as error:
        cause = f"state.plugins: they do not fit this game ({quote(error)})"
        raise BadInput(cause, source=source) from error
    game.loaded = (source, table.turn)
    game.run()
