"""Taking a move back: where the game returns to, and who must agree."""

from collections.abc import Container
from typing import Any

import attrs

from kotx.core.errors import IllegalAction
from kotx.core.game import Game
from kotx.formats import records

_DEALS = 24  # a card that is one of two goes unnoticed once in 17 million times


@attrs.frozen
class UndoRequest:
    """A person's request to take back their last choice."""

    seat: int
    turn: int
    """The turn that the game would go back to."""
    start: int
    """The number of events that would stay."""
    waiting_for: tuple[int, ...]
    """The people who have yet to agree."""


def before_last_choice(game: Game[Any], seat: int, automatic: Container[int]) -> Game[Any]:
    """Return the game as it was before a seat's last choice, or raise IllegalAction.

    The moves at the `automatic` places in its record were made for the seat, and are no choices.
    """
    if game.record is None:
        raise IllegalAction("this game was begun without a record, so no move can be taken back")
    if seat in game.table.resigned:
        raise IllegalAction("you have resigned")
    while True:
        assert game.record
        game = records.rewind(game.rules, game.record, seat)
        if game.record and len(game.record.moves) not in automatic:
            return game


def must_agree(
    game: Game[Any], earlier: Game[Any], seat: int, people: tuple[int, ...]
) -> tuple[int, ...]:
    """Return the people who must agree before a seat takes the game back to an earlier point."""
    others = tuple(other for other in people if other != seat and earlier.table.in_game(other))
    return others if others and _has_revealed(game, earlier, seat) else ()


def _has_revealed(game: Game[Any], earlier: Game[Any], seat: int) -> bool:
    """Return True after a throw, a draw, another seat's move or the sight of a hidden card.

    Another seat's forced pass counts, or the answer would tell whether it had a choice.
    """
    assert game.record
    assert earlier.record
    own = f"{game.players[seat].id}: "
    moves = game.record.moves[len(earlier.record.moves) :]
    if not all(move.startswith(own) for move in moves):
        return True
    actions = [move.removeprefix(own) for move in moves]
    seen = _what_follows(earlier.clone(), seat, actions)
    deals = (earlier.clone(deal, seen_by=seat) for deal in range(_DEALS))
    return any(_what_follows(dealt, seat, actions) != seen for dealt in deals)


def _what_follows(game: Game[Any], seat: int, actions: list[str]) -> object:
    """Return all that a seat can learn from its actions, such as who can then play a card."""
    events = []
    try:
        for action in actions:
            events += game.apply(action)
    except IllegalAction:
        return None
    return events, game.view(seat).to_dict(), {*game.legal_actions()}
