"""Bots: players that choose from a seat's view, and so know no secret."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from kotx.bots.bot import Bot, RandomBot
from kotx.bots.brawler import Brawler
from kotx.bots.racer import Racer
from kotx.core.errors import BadInput, describe_unknown
from kotx.core.words import slug
from kotx.games.setups import RACE

__all__ = [
    "BOTS",
    "Bot",
    "Brawler",
    "Racer",
    "RandomBot",
    "derived_seed",
    "for_each_seat",
    "make_bot",
    "usual_bot",
]


def _strong(seed: int | None) -> Bot:
    from kotx.bots.strong import Strong  # only those who use it wait for it to load

    return Strong()


BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "brawler": lambda seed: Brawler(),
    "strong": _strong,
    "racer": lambda seed: Racer(),
}


def usual_bot(game: str) -> str:
    """The bot that plays this game unless another is named."""
    return "racer" if game == RACE else "brawler"


def make_bot(name: str, seed: int | None = None, game: str | None = None) -> Bot:
    """A new bot, for one seat of one game. The same seed always makes the same choices.

    Given the game's name, it refuses a bot that cannot play it.
    """
    if (make := BOTS.get(slug(str(name)))) is None:
        raise BadInput(describe_unknown("bot", name, BOTS))
    if game is not None:
        able = ("racer", "random") if slug(game) == RACE else ("strong", "brawler", "random")
        if slug(name) not in able:
            usual = usual_bot(slug(game))
            raise BadInput(f"bots: {slug(name)} cannot play {game}; use {usual} or random")
    return make(seed)


def for_each_seat(names: str | Sequence[str], seats: int) -> list[str]:
    """A bot's name for each seat, from one for each or one for all."""
    given = [names] if isinstance(names, str) else list(names)
    if len(given) not in (1, seats):
        raise BadInput(
            f"bots: name one for all, or one for each of {seats} seats, not {len(given)}"
        )
    return given * (seats // len(given))


def derived_seed(*parts: int) -> int:
    """A seed that depends on these numbers alone, and is unrelated to that of any others."""
    return Random("/".join(map(str, parts))).getrandbits(53)
