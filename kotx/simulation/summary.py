"""The results of simulated games, as integer totals that can be added in any order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from math import sqrt
from operator import add
from typing import Any, Self

import attrs

from kotx.bots import BOTS, BotLike
from kotx.core.errors import BadInput, describe_unknown
from kotx.core.game import Game
from kotx.core.rules import Rules
from kotx.core.table import parse_seat
from kotx.core.words import join_words, slug
from kotx.evolutions import BeautyMoved
from kotx.towers import LevelClaimed

_Z_95 = 1.959963984540054


@attrs.frozen
class Comparison:
    """How two bots shared the games that either of them won."""

    share: float
    """The first bot's share of those wins."""
    interval: tuple[float, float]
    """The 95% confidence interval of that share."""
    even: float
    """Its share of the two bots' seats, which it would win if they played equally well."""


@attrs.frozen
class Summary:
    """The totals for some games. `+` adds those of the same game, seats, bots and options."""

    games: int
    wins: tuple[int, ...]
    """How many games each seat won. A shared win counts for each of its winners."""
    nobody_won: int = 0
    """How many games ended with no winner."""
    truncated: int = 0
    """How many games were cut off at 10,000 turns or 200,000 decisions. They count in `games`."""
    reasons: dict[str, int] = attrs.field(factory=dict)
    """How many games were won for each `outcome.reason`, the commonest first."""
    turns: int = 0
    """The total number of turns in the finished games."""
    claims: int = 0
    """How often a level of the tower was claimed or seized."""
    beauty_moves: int = 0
    """How often a monster took Beauty."""
    conditions: Mapping[str, Any] = attrs.field(factory=dict, eq=False, repr=False)
    """What the games had in common, such as `game` and `bots`, as far as it is known."""
    bot_wins: dict[str, int] = attrs.field(factory=dict, eq=False)
    """How many games each bot won, by its name, in whichever seat it sat."""

    @classmethod
    def of(cls, game: Game[Any], bots: Sequence[BotLike] = ()) -> Self:
        """Summarise one game, whose `events` must hold its whole history. `bots` are by seat."""
        winners = game.winners
        wins = tuple(int(seat in winners) for seat in range(len(game.players)))
        if game.outcome is None:
            return cls(1, wins, truncated=1, conditions=conditions_of(game.rules))
        noted = [event for event in game.events if type(event) in (LevelClaimed, BeautyMoved)]
        return cls(
            games=1,
            wins=wins,
            nobody_won=0 if winners else 1,
            reasons={game.outcome.reason: 1} if winners else {},
            turns=game.turn,
            claims=sum(isinstance(event, LevelClaimed) for event in noted),
            beauty_moves=sum(isinstance(e, BeautyMoved) and e.seat is not None for e in noted),
            conditions=conditions_of(game.rules),
            bot_wins={bot_name(bot): 1 for seat, bot in enumerate(bots) if seat in winners},
        )

    def __add__(self, other: "Summary") -> "Summary":
        if len(self.wins) != len(other.wins):
            seats = f"{len(self.wins)} seats and one of {len(other.wins)}"
            raise BadInput(f"a summary of {seats} cannot be added")
        conditions = {**self.conditions, **other.conditions}
        if differ := [name for name, own in self.conditions.items() if own != conditions[name]]:
            raise BadInput(f"summaries that differ in {join_words(differ)} cannot be added")
        reasons = Counter(self.reasons) + Counter(other.reasons)
        return Summary(
            games=self.games + other.games,
            wins=tuple(map(add, self.wins, other.wins)),
            nobody_won=self.nobody_won + other.nobody_won,
            truncated=self.truncated + other.truncated,
            reasons=dict(sorted(reasons.items(), key=lambda item: (-item[1], item[0]))),
            turns=self.turns + other.turns,
            claims=self.claims + other.claims,
            beauty_moves=self.beauty_moves + other.beauty_moves,
            conditions=conditions,
            bot_wins={
                name: self.bot_wins.get(name, 0) + other.bot_wins.get(name, 0)
                for name in self.bot_wins | other.bot_wins
            },
        )

    def compare(self, one: BotLike, other: BotLike) -> Comparison:
        """Return how two of the bots shared their wins. Give each as it was given to `simulate`."""
        seated = self.conditions.get("bots", ())
        names = [bot_name(one), bot_name(other)]
        for name in names:
            if name not in seated:
                raise BadInput(describe_unknown("bot", name, dict.fromkeys(seated)))
        if names[0] == names[1]:
            raise BadInput(f"both bots are named {names[0]}; compare two with different names")
        wins, losses = (self.bot_wins.get(name, 0) for name in names)
        ours, theirs = map(seated.count, names)
        even = ours / (ours + theirs)
        share = wins / (wins + losses) if wins + losses else even
        return Comparison(share, wilson(wins, wins + losses), even)

    @property
    def win_rates(self) -> tuple[float, ...]:
        """Each seat's wins as a share of all the games, or 0 if there are none."""
        return tuple(wins / (self.games or 1) for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% confidence interval of each win rate."""
        return tuple(wilson(wins, self.games) for wins in self.wins)

    @property
    def mean_turns(self) -> float | None:
        """The turns per finished game, or None if none finished."""
        return self._mean(self.turns)

    @property
    def mean_claims(self) -> float | None:
        """The tower claims per finished game, or None if none finished."""
        return self._mean(self.claims)

    @property
    def mean_beauty_moves(self) -> float | None:
        """Beauty's moves per finished game, or None if none finished."""
        return self._mean(self.beauty_moves)

    def plain(self) -> dict[str, Any]:
        """Return the totals, rates and means as a dict for JSON."""
        derived = ("win_rates", "intervals", "mean_turns", "mean_claims", "mean_beauty_moves")
        totals = attrs.asdict(self, filter=attrs.filters.exclude("conditions"))
        return totals | {name: getattr(self, name) for name in derived}

    def _mean(self, total: int) -> float | None:
        ended = self.games - self.truncated
        return total / ended if ended else None


@lru_cache(maxsize=16)
def conditions_of(rules: Rules[Any]) -> Mapping[str, Any]:
    """Return a game's options by name, with each seat in one spelling."""
    options = attrs.asdict(rules.setup, recurse=False) | {"seats": rules.players}
    if not isinstance(holder := options["beauty"], bool):
        options["beauty"] = rules.players[parse_seat(holder, rules.players, "beauty")]
    return options


def bot_name(bot: BotLike) -> str:
    """Return the name under which a bot's wins are counted."""
    if isinstance(bot, str):
        return slug(bot) if slug(bot) in BOTS else bot
    if isinstance(bot, partial):
        keywords = (f"{key}={value!r}" for key, value in bot.keywords.items())
        return f"{bot_name(bot.func)}({', '.join((*map(repr, bot.args), *keywords))})"
    if bundled := [name for name, make in BOTS.items() if make is bot]:
        return bundled[0]
    return f"{bot.__module__}:{bot.__qualname__}" if hasattr(bot, "__qualname__") else repr(bot)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Return Wilson's 95% score interval, which suits few trials and rates near 0 or 1."""
    if not trials:
        return 0.0, 1.0
    middle = successes + _Z_95**2 / 2
    margin = _Z_95 * sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    low, high = (bound / (trials + _Z_95**2) for bound in (middle - margin, middle + margin))
    return low if successes else 0.0, high if successes < trials else 1.0
