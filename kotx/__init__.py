"""King of Tokyo, King of New York, their King Kong pack and the 1963 race. Unofficial fan work."""

from importlib import import_module
from typing import TYPE_CHECKING

from kotx.core.actions import Action
from kotx.core.chance import CHANCE
from kotx.core.errors import BadInput, IllegalAction, KotxError, MalformedAction, PluginError
from kotx.core.events import Event
from kotx.core.game import Game
from kotx.core.plugins import Plugin, hook
from kotx.core.record import Record
from kotx.core.steps import Outcome
from kotx.core.view import View
from kotx.games.new import new_game
from kotx.games.storage import dumps, load, loads, replay, save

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
    "odds",
    "replay",
    "save",
    "simulate",
]

if TYPE_CHECKING:
    from kotx import odds
    from kotx.simulation import simulate
else:

    def __getattr__(name: str) -> object:
        """The tools for study, which are imported only when they are first used."""
        if name == "simulate":
            return import_module("kotx.simulation").simulate
        if name in ("odds", "simulation"):
            return import_module(f"kotx.{name}")
        raise AttributeError(f"module 'kotx' has no attribute {name!r}")
