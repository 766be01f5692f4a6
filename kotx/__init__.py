"""Board-game rules: King of Tokyo with the King Kong Monster Pack. An unofficial fan work."""

from kotx.core.actions import Action
from kotx.core.chance import CHANCE
from kotx.core.errors import BadInput, IllegalAction, KotxError, MalformedAction, PluginError
from kotx.core.events import Event
from kotx.core.game import Game
from kotx.core.plugins import Plugin, hook
from kotx.core.record import Record
from kotx.core.steps import Outcome
from kotx.core.view import View
from kotx.games import new_game
from kotx.storage import dumps, load, loads, replay, save

__version__ = "0.1.0"
__all__ = [
    "CHANCE",
    "Action",
    "BadInput",
    "Event",
    "Game",
    "IllegalAction",
    "KotxError",
    "MalformedAction",
    "Outcome",
    "Plugin",
    "PluginError",
    "Record",
    "View",
    "dumps",
    "hook",
    "load",
    "loads",
    "new_game",
    "replay",
    "save",
]
