"""A game between people and bots, with all that a front end needs above the rules."""

from kotx.match.folder import Folder, StoredMatch
from kotx.match.hints import Goal, Hint
from kotx.match.match import Match, StaleMove, new_match
from kotx.match.offered import Choice, OfferedGame, offered_games
from kotx.match.seats import HUMAN
from kotx.match.undoing import UndoRequest
from kotx.match.updates import CardInSight, Update, Waiting

__all__ = [
    "HUMAN",
    "CardInSight",
    "Choice",
    "Folder",
    "Goal",
    "Hint",
    "Match",
    "OfferedGame",
    "StaleMove",
    "StoredMatch",
    "UndoRequest",
    "Update",
    "Waiting",
    "new_match",
    "offered_games",
]
