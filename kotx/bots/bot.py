"""What a bot is, and the simplest one."""

from random import Random
from typing import Any, Protocol

from typing_extensions import TypeVar

from kotx.core.actions import Action
from kotx.core.view import View

V_contra = TypeVar("V_contra", bound=View, contravariant=True, default=Any)


class Bot(Protocol[V_contra]):
    """Plays one seat of one game. Any object with `choose` is a bot."""

    def choose(self, view: V_contra, /) -> str:
        """Return one of `view.actions`. Called only when the bot's seat must decide."""


class RandomBot:
    """Takes each legal action as often as the next, in any game."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed, self._random = seed, Random(seed)

    def choose(self, view: View) -> Action:
        """Return one of the view's actions. A forced one uses no random number."""
        return self._random.choice(view.actions) if len(view.actions) > 1 else view.actions[0]

    def __repr__(self) -> str:
        return f"RandomBot(seed={self._seed})"
