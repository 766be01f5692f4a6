"""King of Tokyo, King of New York, their King Kong pack and the 1963 race. Unofficial fan work."""

from importlib import import_module
from typing import TYPE_CHECKING

from kotx.assembly.new import new_game
from kotx.assembly.storage import dumps, load, loads, replay, save
from kotx.core.actions import Action
from kotx.core.chance import CHANCE, Chance, Pick, Throw
from kotx.core.errors import BadInput, IllegalAction, KotxError, MalformedAction, PluginError
from kotx.core.events import Event
from kotx.core.game import Game
from kotx.core.plugins import Plugin, hook
from kotx.core.record import Record
from kotx.core.steps import Outcome
from kotx.core.view import Option, Prompt, View
from kotx.kaiju.view import CityView
from kotx.tokyo.view import TokyoView

__version__ = "0.9.0"
__all__ = [
    "CHANCE",
    "Action",
    "BadInput",
    "Chance",
    "CityView",
    "Event",
    "Game",
    "IllegalAction",
    "KotxError",
    "MalformedAction",
    "NewYorkView",
    "Option",
    "Outcome",
    "Pick",
    "Plugin",
    "PluginError",
    "Prompt",
    "RaceView",
    "Record",
    "Throw",
    "TokyoView",
    "View",
    "catalogue",
    "dumps",
    "hook",
    "json_schema",
    "load",
    "loads",
    "new_game",
    "odds",
    "replay",
    "save",
    "simulate",
]

_LAZY = {
    "NewYorkView": "kotx.new_york.view",
    "RaceView": "kotx.race.view",
    "catalogue": "kotx.assembly.catalogue",
    "json_schema": "kotx.server.schema",
    "simulate": "kotx.simulation",
}

if TYPE_CHECKING:
    from kotx import odds
    from kotx.assembly.catalogue import catalogue
    from kotx.new_york.view import NewYorkView
    from kotx.race.view import RaceView
    from kotx.server.schema import json_schema
    from kotx.simulation import simulate
else:

    def __getattr__(name: str) -> object:
        """Import what few programs need only when it is first used."""
        if name in _LAZY:
            return getattr(import_module(_LAZY[name]), name)
        if name in ("odds", "simulation"):
            return import_module(f"kotx.{name}")
        raise AttributeError(f"module 'kotx' has no attribute {name!r}")
