"""JSON-RPC 2.0: reading a message, keeping the open games, and writing the reply."""

import json
from importlib.resources import files
from itertools import count
from math import isfinite
from typing import Any, TypeVar

import attrs

import kotx
from kotx.bots import Bot, make_bot, usual_bot
from kotx.core.chance import check_seed
from kotx.core.converting import to_plain
from kotx.core.errors import (
    BadInput,
    IllegalAction,
    KotxError,
    PluginError,
    describe_unknown,
    quote,
)
from kotx.core.game import Game
from kotx.embed import Pack
from kotx.formats.files import FILES_ALLOWED, FilePath, parse_any_json
from kotx.match import Match
from kotx.server.matches import Matches
from kotx.server.methods import Method, library_methods, method
from kotx.server.stateless import read_state, write_state

MAX_OPEN = 10_000
"""Games, matches and packs together."""
MAX_BATCH = 1_000

PARSE_ERROR, INVALID_REQUEST, NO_SUCH_METHOD = -32700, -32600, -32601
INVALID_PARAMS, INTERNAL_ERROR = -32602, -32603

Message = dict[str, Any]
T = TypeVar("T")
_KEYS = ("jsonrpc", "id", "method", "params")
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


@attrs.frozen
class About:
    """kotx's version, and how many games, matches and packs are open."""

    version: str
    open: int


class Server:
    """A JSON-RPC server that keeps games, matches and packs by id, and answers in order."""

    def __init__(self, folder: FilePath | None = None) -> None:
        """Create a server. With a `folder`, it stores each match there before it replies."""
        self._open: dict[int, Game | Match | Pack] = {}
        self._bots: dict[int, dict[object, tuple[object, Bot]]] = {}
        """By game and seat. A bot is kept, since it remembers what it has tried in a turn."""
        self._ids = count(1)
        matches = Matches(folder)
        self._methods = library_methods() | {
            "game.choose": method(self._choose, Game),
            "game.close": method(self._close_game, Game),
            "match.new": method(matches.new),
            "match.load": method(matches.load),
            "match.open": method(matches.open),
            "match.list": method(matches.stored),
            "match.name": method(matches.name, Match),
            "match.close": method(self._close_match, Match),
            "pack.close": method(self._close_pack, Pack),
            "kotx.about": method(self._about),
            "kotx.schema": method(_schema),
            "rpc.discover": method(_discover),
        }

    def handle(self, text: str) -> str:
        """Return the reply to a message, as one line of ASCII, or "" for a notification.

        Whatever the text, this raises nothing, and opens no file outside the server's folder.
        """
        try:
            message = parse_any_json(text, "message")
        except BadInput as error:
            return _error(None, PARSE_ERROR, error)
        if not isinstance(message, list):
            return self._reply(message)
        if not 0 < len(message) <= MAX_BATCH:
            cause = f"a batch has 1 to {MAX_BATCH:,} requests, not {len(message):,}"
            return _error(None, INVALID_REQUEST, BadInput(cause))
        replies = ",".join(filter(None, map(self._reply, message)))
        return replies and f"[{replies}]"

    def _reply(self, request: Any) -> str:
        number = request.get("id") if isinstance(request, dict) else None
        if not _is_an_id(number):
            return _error(None, INVALID_REQUEST, BadInput("id: expected text or a number"))
        if fault := _fault_in(request):
            return _error(number, INVALID_REQUEST, BadInput(fault))
        reply = self._try(number, request["method"], request.get("params", {}))
        return reply if "id" in request else ""

    def _try(self, number: object, name: str, params: Any) -> str:
        # The OpenRPC document has `game_new` for `game.new`.
        called = self._methods.get(name) or self._methods.get(name.replace("_", ".", 1))
        if called is None:
            cause = describe_unknown("method", name, self._methods)
            return _error(number, NO_SUCH_METHOD, BadInput(cause))
        token = FILES_ALLOWED.set(False)
        try:
            result = self._call(called, params)
            return _encode({"jsonrpc": "2.0", "id": number, "result": result})
        except Exception as error:
            ours = isinstance(error, KotxError) and not isinstance(error, PluginError)
            named = isinstance(error, PluginError) and name.endswith(
                ("new", "load", "open", "games")
            )
            return _error(number, INVALID_PARAMS if ours or named else INTERNAL_ERROR, error)
        finally:
            FILES_ALLOWED.reset(token)

    def _call(self, called: Method, params: Any) -> Any:
        given = called.read(params)
        state = given.get("state")
        stateless = state is not None or given.get("stateless")
        receiver: list[Any] = []
        if called.receiver:
            receiver = [
                read_state(state) if stateless else self._find(given["id"], called.receiver)
            ]
        for name in called.for_server:
            given.pop(name, None)
        result = called.function(*receiver, **given)
        if not stateless:
            opens = isinstance(result, Game | Match | Pack)
            return self._keep(result) if opens else _as_json(result)
        pack, result = (result, None) if isinstance(result, Pack) else (receiver[0], result)
        events = to_plain(pack.events)
        return {"state": write_state(pack), "result": _as_json(result), "events": events}

    def _find(self, number: object, kind: type[T]) -> T:
        found = self._open.get(number) if type(number) is int else None
        if not isinstance(found, kind):
            raise BadInput(f"id: no {kind.__name__.lower()} is open with the id {quote(number)}")
        return found

    def _keep(self, opened: Game | Match | Pack) -> Message:
        if len(self._open) >= MAX_OPEN:
            most = f"at most {MAX_OPEN:,} games, matches and packs can be open"
            raise BadInput(f"{most}; close one first")
        self._open[number := next(self._ids)] = opened
        return {"id": number}

    # The methods that the library does not have.

    def _choose(self, game: Game, id: int, bot: str | None = None, seed: int | None = None) -> str:
        """Return the action that a bundled bot would take for the decider, without applying it."""
        if game.over or game.chance:
            state = "is over" if game.over else "waits for chance"
            raise IllegalAction(f"no seat is to decide: the game {state}")
        seed = None if seed is None else check_seed(seed)
        name, bots = game.rules.setup.game, self._bots.setdefault(id, {})
        wanted = (usual_bot(name) if bot is None else str(bot), seed)
        if game.decider not in bots or bots[game.decider][0] != wanted:
            bots[game.decider] = (wanted, make_bot(*wanted, name))
        return bots[game.decider][1].choose(game.view(game.decider))

    def _close_game(self, _: Game, id: int) -> None:
        """Free a game. Its id is never used again."""
        del self._open[id]
        self._bots.pop(id, None)

    def _close_match(self, _: Match, id: int) -> None:
        """Free a match. Its id is never used again, and any file of it stays."""
        del self._open[id]

    def _close_pack(self, _: Pack, id: int | None = None) -> None:
        """Free a pack. Its id is never used again. A `state` needs no closing."""
        if id is not None:
            del self._open[id]

    def _about(self) -> About:
        """Return kotx's version, and how many games, matches and packs are open."""
        return About(kotx.__version__, len(self._open))


def _discover() -> Any:
    """Return the OpenRPC document. It is made in advance, since compiled code has no types."""
    document = json.loads(files("kotx.server").joinpath("openrpc.json").read_bytes())
    document["info"]["version"] = kotx.__version__
    return document


def _schema() -> Message:
    """Return the JSON Schema of views, events, effects, requests and catalogues."""
    return kotx.json_schema()


def _as_json(result: Any) -> Any:
    return result.to_dict() if hasattr(result, "to_dict") else to_plain(result)


def _is_an_id(value: Any) -> bool:
    return value is None or type(value) in (str, int) or (type(value) is float and isfinite(value))


def _fault_in(request: object) -> str | None:
    if not isinstance(request, dict):
        return f"a request is a JSON object, not {quote(request)}"
    if request.get("jsonrpc") != "2.0":
        return 'a request needs "jsonrpc": "2.0"'
    if not isinstance(request.get("method"), str):
        return "a request needs a method, as text"
    strange = (key for key in request if key not in _KEYS)
    return next((describe_unknown("key", key, _KEYS) for key in strange), None)


def _error(number: object, code: int, error: Exception) -> str:
    kind = type(error).__name__
    message = str(error) if isinstance(error, KotxError) else f"{kind}: {error}"
    described = {"code": code, "message": message, "data": {"type": kind}}
    return _encode({"jsonrpc": "2.0", "id": number, "error": described})
