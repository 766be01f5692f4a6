"""Many games between bots, summed up."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from kotx.bots import derived_seed, for_each_seat, make_bot, usual_bot
from kotx.core.errors import BadInput, brief
from kotx.core.game import Game
from kotx.games import Players, new_game

MOST_TURNS = 10_000
MOST_DECISIONS = 200_000  # a plugin can ask without end in a single turn


@attrs.frozen
class Summary:
    games: int
    wins: tuple[int, ...]
    """How many games each seat won. A shared win counts for each of its winners."""
    nobody_won: int
    truncated: int
    """How many games were stopped at MOST_TURNS or MOST_DECISIONS. They count only in `games`."""
    reasons: dict[str, int]
    """How many games were won for each `outcome.reason`, the commonest first."""
    mean_turns: float | None
    """Of the games that ended, or None if none did."""


def simulate(
    game: str,
    monsters: Players,
    bots: str | Sequence[str] | None = None,
    games: int = 1000,
    seed: int = 0,
    **options: Any,
) -> Summary:
    """Play games with a bot named for each seat, or one for all, and `new_game`'s options.

    By default every seat has the game's usual bot.
    """
    if type(games) is not int or games < 1:
        raise BadInput(f"games: expected a whole number from 1 up, not {brief(games)}")
    wins: Counter[int] = Counter()
    reasons: Counter[str] = Counter()
    turns = ended = 0
    for number in range(games):
        played = play_game(game, monsters, bots, seed, number, **options)
        if played.over:
            ended += 1
            turns += played.turn
        if played.outcome and played.winners:
            wins.update(played.winners)
            reasons[played.outcome.reason] += 1
    return Summary(
        games=games,
        wins=tuple(wins[seat] for seat in range(len(played.players))),
        nobody_won=ended - reasons.total(),
        truncated=games - ended,
        reasons=dict(reasons.most_common()),
        mean_turns=turns / ended if ended else None,
    )


def play_game(
    game: str,
    monsters: Players,
    bots: str | Sequence[str] | None,
    seed: int,
    number: int,
    **options: Any,
) -> Game[Any]:
    """One game of a simulation, played to its end or to the limit. It depends on no other game."""
    played = new_game(game, monsters, seed=derived_seed(seed, number), **options)
    game = played.rules.setup.game
    names = for_each_seat(usual_bot(game) if bots is None else bots, len(played.players))
    seated = [
        make_bot(name, derived_seed(seed, number, seat), game) for seat, name in enumerate(names)
    ]
    for _ in range(MOST_DECISIONS):
        if (seat := played.decider) is None or played.turn > MOST_TURNS:
            break
        view = played.view(seat)
        played.apply(seated[seat].choose(view))
    return played
