"""For Python adapters: the engine's side of the protocol."""

import json
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from typing import Any

from kotx.conformance.needs import Unsupported
from kotx.conformance.protocol import PROTOCOL, Message
from kotx.conformance.script import OffScript, Script

Play = Callable[[Message, Script], Iterator[Message]]


class Adapter:
    """A Python engine that `certify` can call, and that `serve` runs as a program.

    `play(case, script)` is a generator that plays one turn at a time, and after each yields
    `by`, `state` and `winners`. It may raise Unsupported. The keywords are the capabilities.
    """

    def __init__(self, play: Play, **capabilities: Any) -> None:
        self.play = play
        self.capabilities = capabilities

    def __call__(self, message: Message) -> Message:
        """Return the reply to a protocol message."""
        if message["type"] == "hello":
            return {"protocol": PROTOCOL, **self.capabilities}
        try:
            return {"seq": message["seq"], "turns": [*self._turns(message["case"])]}
        except Unsupported as lack:
            return {"seq": message["seq"], "unsupported": str(lack)}
        except Exception:
            return {"seq": message["seq"], "error": traceback.format_exc()}

    def serve(self) -> None:
        """Answer on stdout until stdin ends. What the engine prints goes to stderr."""
        for line in sys.stdin:
            with redirect_stdout(sys.stderr):
                reply = self(json.loads(line))
            print(json.dumps(reply), flush=True)

    def __repr__(self) -> str:
        return f"<Adapter for {self.capabilities.get('name', 'an engine')}>"

    def _turns(self, case: Message) -> Iterator[Message]:
        script = Script()
        game = self.play(case, script)
        for turn in case["turns"]:
            script.load(turn)
            try:
                played = next(game)
            except OffScript as error:
                yield {"stuck": str(error), "attempts": script.attempts()}
                return
            reply = {**played, "attempts": script.attempts(), "leftovers": script.leftovers()}
            yield json.loads(json.dumps(reply))  # a copy, since the engine goes on with its state
            if played.get("winners") is not None:
                return
