"""Bots: players that choose from a seat's view, and so know no secret."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from random import Random, getrandbits
from typing import Any, TypeVar

from kotx.assembly.setups import RACE
from kotx.bots.bot import Bot, RandomBot, Sample, SearchingBot, ask
from kotx.bots.brawler import Brawler
from kotx.bots.racer import Racer
from kotx.core.errors import BadInput, describe_unknown, quote
from kotx.core.words import slug
from kotx.formats.files import as_int

__all__ = [
    "BOTS",
    "Bot",
    "Brawler",
    "Racer",
    "RandomBot",
    "Sample",
    "SearchingBot",
    "ask",
    "derived_seed",
    "for_each_seat",
    "make_bot",
    "usual_bot",
]

BotLike = str | Callable[..., Bot | SearchingBot]
"""A bundled bot's name, a bot's class, or a function from a seed to a new bot."""
B = TypeVar("B", bound=BotLike)


def _strong(seed: int | None) -> Bot:
    from kotx.bots.strong import Strong  # imported late, to keep start-up fast

    return Strong()


BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "brawler": lambda seed: Brawler(),
    "strong": _strong,
    "racer": lambda seed: Racer(),
}
"""The bundled bots by name, each as a function from a seed to a new bot."""


def usual_bot(game: str) -> str:
    """Return the name of the default bot for a game."""
    return "racer" if game == RACE else "brawler"


def bots_for(game: str) -> tuple[str, ...]:
    """Return the names of the bundled bots that can play a game, the best first."""
    return ("racer", "random") if slug(game) == RACE else ("strong", "brawler", "random")


def make_bot(name: BotLike, seed: int | None = None, game: str | None = None) -> Bot:
    """Return a new bot for one seat of one game. The same seed always makes the same choices.

    `name` may also be a class of your own, which is given the seed if it takes one, or a function
    from a seed to a bot. Raise BadInput if the bot is unknown, or cannot play `game`.
    """
    if callable(name):
        return _own_bot(name, getrandbits(53) if seed is None else as_int(seed))
    if hasattr(name, "choose"):
        kind = type(name).__name__
        raise BadInput(f"bots: each game needs a new bot; pass the class {kind}, not an instance")
    if (make := BOTS.get(slug(str(name)))) is None:
        raise BadInput(describe_unknown("bot", name, BOTS))
    if game is not None and slug(name) not in (able := bots_for(game)):
        raise BadInput(f"bots: {slug(name)} cannot play {game}; use one of {', '.join(able)}")
    return make(seed)


def _own_bot(make: Callable[..., Any], seed: int) -> Bot:
    name = getattr(make, "__name__", None) or quote(make)
    try:
        bot: Bot = _construct(make, seed) if isinstance(make, type) else make(seed)
    except Exception as error:
        raise BadInput(f"bots: cannot create {name}: {type(error).__name__}: {error}") from error
    if not hasattr(bot, "choose"):
        raise BadInput(f"bots: {name} returned {quote(bot)}, which has no choose(view)")
    return bot


def _construct(cls: Callable[..., Bot], seed: int) -> Bot:
    """Pass the seed as `seed` or as a required argument, but never in place of another default."""
    parameters = signature(cls).parameters
    if "seed" in parameters:
        return cls(seed=seed)
    required = (p.default is p.empty and p.kind < p.VAR_POSITIONAL for p in parameters.values())
    return cls(seed) if any(required) else cls()


def for_each_seat(names: str | Sequence[B], seats: int) -> list[B | str]:
    """Return a bot name for each seat, given one name for all or one for each."""
    given: list[B | str] = [names] if isinstance(names, str) else list(names)
    if len(given) not in (1, seats):
        raise BadInput(
            f"bots: name one for all, or one for each of {seats} seats, not {len(given)}"
        )
    return given * (seats // len(given))


def derived_seed(*parts: int) -> int:
    """Return a seed that depends only on these numbers. Other numbers give unrelated seeds."""
    return Random("/".join(str(as_int(part)) for part in parts)).getrandbits(53)
