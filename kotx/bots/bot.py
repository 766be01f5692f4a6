"""What a bot is, and the simplest one."""

from collections.abc import Callable
from functools import lru_cache
from inspect import isfunction, signature
from random import Random
from typing import Any, Literal, Protocol, cast

from typing_extensions import TypeVar

from kotx.core.actions import Action
from kotx.core.chance import check_seed
from kotx.core.errors import BadInput
from kotx.core.game import Game
from kotx.core.view import View
from kotx.formats.files import as_int

V_contra = TypeVar("V_contra", bound=View, contravariant=True, default=Any)


class Bot(Protocol[V_contra]):
    """A player of one seat in one game. Any object with a `choose` method is a bot."""

    def choose(self, view: V_contra, /) -> str:
        """Return one of `view.actions`. Called only when the bot's seat must decide."""


class Sample(Protocol):
    """Deals a game that agrees with a seat's view. A `choose` that names `sample` is given one."""

    def __call__(
        self,
        seed: int,
        *,
        chance: Literal["seeded", "manual"] | None = None,
        stepwise: bool | None = None,
    ) -> Game[Any]:
        """Return a clone whose secrets and dice to come are from `seed` alone."""


class SearchingBot(Protocol[V_contra]):
    """A bot that looks ahead in games that it cannot tell from the real one."""

    def choose(self, view: V_contra, /, sample: Sample) -> str:
        """Return one of `view.actions`."""


def ask(bot: Bot | SearchingBot, game: Game[Any]) -> str:
    """Return a bot's action for the seat that must decide, showing it only what that seat knows."""
    seat = game.decider
    choose: Any = bot.choose
    function = getattr(choose, "__func__", choose)
    if not (isfunction(function) and _searches(function)):
        return cast(str, choose(game.view(seat)))

    def sample(seed: int, **options: Any) -> Game[Any]:
        return game.clone(check_seed(seed), seen_by=seat, **options)

    return cast(str, choose(game.view(seat), sample=sample))


@lru_cache(maxsize=256)
def _searches(choose: Callable[..., str]) -> bool:
    return "sample" in signature(choose).parameters


def check_view(bot: object, view: object, kind: type[View]) -> None:
    """Raise BadInput unless a view is of this kind, and its seat has a decision to make."""
    if not isinstance(view, kind):
        raise BadInput(f"{bot!r} plays from a {kind.__name__}, not from a {type(view).__name__}")
    if not view.actions:
        raise BadInput(f"{bot!r} has nothing to choose: pass it game.view(game.decider)")


class RandomBot:
    """A bot for any game, which picks each legal action with equal probability."""

    def __init__(self, seed: int | None = None) -> None:
        """Create the bot. The same seed gives the same choices."""
        self._seed = as_int(seed)
        self._random = Random(self._seed)

    def choose(self, view: View) -> Action:
        """Return one of the view's actions. If there is only one, draw no random number."""
        if not (actions := view.actions):
            check_view(self, view, View)
        return self._random.choice(actions) if len(actions) > 1 else actions[0]

    def __repr__(self) -> str:
        return f"RandomBot(seed={self._seed})"
