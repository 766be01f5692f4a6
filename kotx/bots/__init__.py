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
    from kotx.bots.strong import Strong  # imported late, to keep start-up fast

    return Strong()


BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "brawler": lambda seed: Brawler(),
    "strong": _strong,
    "racer": lambda seed: Racer(),
}


def usual_bot(game: str) -> str:
    """Return the name of the default bot for a game."""
    return "racer" if game == RACE else "brawler"


def make_bot(name: str, seed: int | None = None, game: str | None = None) -> Bot:
    """Return a new bot for one seat of one game. The same seed always makes the same choices.

    Raise BadInput if the name is unknown, or if `game` is given and the bot cannot play it.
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
    """Return a bot name for each seat, given one name for all or one for each."""
    given = [names] if isinstance(names, str) else list(names)
    if len(given) not in (1, seats):
        raise BadInput(
            f"bots: name one for all, or one for each of {seats} seats, not {len(given)}"
        )
    return given * (seats // len(given))


def derived_seed(*parts: int) -> int:
    """Return a seed that depends only on these numbers. Other numbers give unrelated seeds."""
    return Random("/".join(map(str, parts))).getrandbits(53)
