"""Many games between bots, summed up."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from kotx.bots import derived_seed, for_each_seat, make_bot
from kotx.core.errors import BadInput, brief
from kotx.core.game import Game
from kotx.games import Players, new_game


@attrs.frozen
class Summary:
    games: int
    wins: tuple[int, ...]
    """How many games each seat won. A shared win counts for each of its winners."""
    nobody_won: int
    reasons: dict[str, int]
    """How many games were won for each `outcome.reason`, the commonest first."""
    mean_turns: float


def simulate(
    game: str,
    monsters: Players,
    bots: str | Sequence[str] = "brawler",
    games: int = 1000,
    seed: int = 0,
    **options: Any,
) -> Summary:
    """Play games with a bot named for each seat, or one for all, and `new_game`'s options."""
    if type(games) is not int or games < 1:
        raise BadInput(f"games: expected a whole number from 1 up, not {brief(games)}")
    wins: Counter[int] = Counter()
    reasons: Counter[str] = Counter()
    turns = 0
    for number in range(games):
        played = play_game(game, monsters, bots, seed, number, **options)
        turns += played.turn
        if played.outcome and played.winners:
            wins.update(played.winners)
            reasons[played.outcome.reason] += 1
    return Summary(
        games=games,
        wins=tuple(wins[seat] for seat in range(len(played.players))),
        nobody_won=games - reasons.total(),
        reasons=dict(reasons.most_common()),
        mean_turns=turns / games,
    )


def play_game(
    game: str, monsters: Players, bots: str | Sequence[str], seed: int, number: int, **options: Any
) -> Game[Any]:
    """One game of a simulation, played to its end. It depends on no other game."""
    played = new_game(game, monsters, seed=derived_seed(seed, number), **options)
    names = for_each_seat(bots, len(played.players))
    seated = [make_bot(name, derived_seed(seed, number, seat)) for seat, name in enumerate(names)]
    while (seat := played.decider) is not None:
        view = played.view(seat)
        played.apply(seated[seat].choose(view))
    return played
