"""One game between bots."""

from collections.abc import Sequence
from typing import Any

from kotx.bots import Bot, RandomBot
from kotx.core.game import Game

MAX_TURNS = 10_000
MAX_DECISIONS = 200_000  # a plugin can ask without end in a single turn


def play_out(game: Game[Any], bots: Sequence[Bot]) -> Game[Any]:
    """Play to the end or to the limit, and leave all that happened in the game's `events`."""
    events = game.events.copy()
    for _ in range(MAX_DECISIONS):
        if (seat := game.decider) is None or game.turn > MAX_TURNS:
            break
        bot = bots[seat]
        # The random bot reads only `actions`, which the decision has without a costly view.
        shown = game.pending if type(bot) is RandomBot else game.view(seat)
        events += game.apply(bot.choose(shown))
    game.events = events
    return game
