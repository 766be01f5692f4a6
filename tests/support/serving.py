"""A client of a server in this process."""

import inspect
import json
import random

from host.engine import new_monster
from host.full_glue import FullGame

from kotx.core.converting import to_plain
from kotx.server import Server

DUEL = {"game": "tokyo", "players": {"Ann": "king-kong", "Bob": "gigazaur"}, "seed": 1}
TABLE = [{"health": 5, "inside": True}, {"health": 10, "inside": False}]


def request(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 7, "method": method, "params": params})


class Client:
    def __init__(self):
        self.server = Server()

    def reply(self, method, /, **params):
        return json.loads(self.server.handle(request(method, **params)))

    def __call__(self, method, /, **params):
        reply = self.reply(method, **params)
        assert "error" not in reply, reply
        return reply["result"]


class RemotePack:
    """Has a Pack's calls, and makes them on a server, with an `id` or a `state`."""

    def __init__(self, call, **options):
        self.call, reply = call, call("pack.new", **options)
        self.named = {key: reply[key] for key in ("id", "state") if key in reply}

    def __call__(self, method, /, **params):
        """Return the result and the events."""
        reply = self.call(f"pack.{method}", **self.named, **params)
        if "id" in self.named:
            return reply, self.call("pack.events", **self.named)
        self.named = {"state": reply["state"]}
        return reply["result"], reply["events"]


def hosted_calls(seed, seats, **options):
    """Play a game in the example host, with a Pack of the library's.

    Return the options of `pack.new`, and each call's name, parameters, result and events as JSON.
    """
    calls = []

    class Spy:
        def __getattr__(self, name):
            found = getattr(pack, name)

            def call(*args, **keys):
                params = to_plain(inspect.signature(found).bind(*args, **keys).arguments)
                before = pack.events
                result = found(*args, **keys)
                events = [] if pack.events is before else pack.events  # a query has none
                calls.append((name, params, to_plain(result), to_plain(events)))
                return result

            return call if callable(found) else found

    random.seed(seed)
    names = ["King Kong", "Gigazaur", "Alienoid", "Meka Dragon", "Kraken", "Rob"][:seats]
    options = {"seed": seed, "chance": "manual", "evolutions": True} | options
    game = FullGame([*map(new_monster, names)], options)
    pack, game.pack = game.pack, Spy()
    game.play()
    return {"game": "tokyo", "players": names, "moments": FullGame.moments, **options}, calls
