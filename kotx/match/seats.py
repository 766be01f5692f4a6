"""Who plays each seat of a match: a person, or a bot."""

from collections.abc import Sequence
from typing import Any

from kotx.bots import BOTS, Bot, BotLike, bots_for, derived_seed, for_each_seat, make_bot
from kotx.core.chance import check_seed
from kotx.core.errors import BadInput, describe_unknown, quote
from kotx.core.game import Game
from kotx.core.words import slug

HUMAN = "human"
"""Stands for a person in a match's `played_by`."""
PlayedBy = str | Sequence[BotLike]


def best_bot(game: str) -> str:
    """Return the name of a game's default opponent, which also gives the hints."""
    return bots_for(game)[0]


class Seats:
    """The people and bots of one game."""

    def __init__(self, game: Game[Any], played_by: PlayedBy | None, seed: int | None) -> None:
        self._game, size = game.rules.setup.game, len(game.players)
        self._seed = None if seed is None else check_seed(seed)
        if played_by is None:
            played_by = [HUMAN, *[best_bot(self._game)] * (size - 1)]
        if not isinstance(played_by, Sequence):
            wanted = f"a list such as ['{HUMAN}', '{best_bot(self._game)}']"
            raise BadInput(f"played_by: expected {wanted}, not {quote(played_by)}")
        self._makers = [*map(_checked, for_each_seat(played_by, size))]
        self.names = tuple(map(_name, self._makers))
        self.people = tuple(seat for seat, name in enumerate(self.names) if name == HUMAN)
        self.bots: dict[int, Bot] = {}
        self.renew_bots()

    def renew_bots(self) -> None:
        """Make each bot anew, since a bot remembers what it has tried in a turn."""
        for seat, maker in enumerate(self._makers):
            if seat not in self.people:
                seed = None if self._seed is None else derived_seed(self._seed, seat)
                self.bots[seat] = make_bot(maker, seed, self._game)


def _checked(maker: BotLike) -> BotLike:
    if not isinstance(maker, str):
        return maker
    if slug(maker) not in (HUMAN, *BOTS):
        raise BadInput(describe_unknown("bot", maker, (HUMAN, *BOTS)))
    return slug(maker)


def _name(maker: BotLike) -> str:
    if isinstance(maker, str):
        return maker
    named = maker if hasattr(maker, "__qualname__") else type(maker)
    return f"{named.__module__}:{named.__qualname__}"
