"""What a bot is, and the simplest one."""

from random import Random
from typing import Any, Protocol

from kotx.core.actions import Action
from kotx.core.view import View


class Bot(Protocol):
    def choose(self, view: Any) -> Action:
        """One of `view.actions`. It is asked only when its seat must decide."""


class RandomBot:
    """Takes each legal action as often as the next, in any game."""

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)

    def choose(self, view: View) -> Action:
        return self.random.choice(view.actions)
