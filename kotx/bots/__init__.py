"""Bots: players that choose from a seat's view, and so know no secret."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from kotx.bots.bot import Bot, RandomBot
from kotx.bots.brawler import Brawler
from kotx.core.errors import BadInput, unknown
from kotx.core.words import slug

__all__ = ["BOTS", "Bot", "Brawler", "RandomBot", "derived_seed", "for_each_seat", "make_bot"]

BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "brawler": lambda seed: Brawler(),
}


def make_bot(name: str, seed: int | None = None) -> Bot:
    """A new bot, for one seat of one game. The same seed always makes the same choices."""
    if (make := BOTS.get(slug(str(name)))) is None:
        raise BadInput(unknown("bot", name, BOTS))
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
