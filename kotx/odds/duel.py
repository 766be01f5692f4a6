"""Exact chances of winning, and best moves, in a Tokyo duel with no cards or evolutions."""

from functools import lru_cache
from math import fsum
from typing import TYPE_CHECKING, Any

import attrs

from kotx.core.actions import Action
from kotx.core.chance import Throw, less
from kotx.core.errors import BadInput, describe_unknown, quote
from kotx.core.game import Game
from kotx.core.steps import Decision
from kotx.core.words import join_words
from kotx.kaiju.base.rolling import FIRST_ROLL
from kotx.kaiju.base.table import DICE, HEALTH, STARS_TO_WIN, Table
from kotx.odds.solver import ROUNDING, Solution, check_number, get_pool
from kotx.tokyo import TOKYO
from kotx.towers import Tower, Towers

if TYPE_CHECKING:
    from kotx.odds.duel_table import Turn

_LEVELS = ("bottom", "middle")
_TOKYO_TOWER = ("1", 4, [(1, 0), (1, 0), (0, 0)])
"""The face and the count that claim a level, and each level's health and stars."""
_MAX_STARS = 99


def _as_health(health: int) -> int:
    return check_number("health", health, 1, HEALTH)


def _as_stars(stars: int) -> int:
    return check_number("stars", stars, 0, _MAX_STARS)


def _as_levels(levels: Any) -> tuple[str, ...]:
    if not isinstance(levels, list | tuple | set | frozenset):
        raise BadInput(f"levels: expected a list such as ['bottom'], not {quote(levels)}")
    for level in levels:
        if level not in _LEVELS:
            raise BadInput(f"levels: {describe_unknown('level', level, _LEVELS)}")
    return tuple(levels)


@attrs.frozen(kw_only=True)
class Duelist:
    """One monster of a duel, in the middle of a turn. Energy plays no part."""

    health: int = attrs.field(default=HEALTH, converter=_as_health)
    stars: int = attrs.field(default=0, converter=_as_stars)
    """The roller's stars include any that it gained as its turn started."""
    inside: bool = False
    """True if it is in Tokyo."""
    levels: tuple[str, ...] = attrs.field(default=(), converter=_as_levels)
    """The tower's levels that it holds: `bottom`, `middle` or both."""


def solve_duel(roller: Duelist, rival: Duelist, *, tower: bool = True) -> Solution:
    """Return the roller's best rerolling. Its values are chances of winning, under best play."""
    return _solve(_turn(roller, rival, tower), bool(tower))


def yield_chances(wounded: Duelist, attacker: Duelist, *, tower: bool = True) -> dict[str, float]:
    """Return the chance of winning for `stay` and for `yield`, after a wound in Tokyo."""
    from kotx.odds.duel_table import at_end, load, on_entering

    turn = _turn(attacker, wounded, tower)
    if not wounded.inside:
        raise BadInput("inside: only a monster in Tokyo can yield")
    choices = {"stay": at_end, "yield": on_entering}
    return {name: 1 - float(after(load(bool(tower)), turn)) for name, after in choices.items()}


def win_chance(game: Game[Any], seat: int | str) -> float:
    """Return a seat's chance of winning a duel if both play perfectly from here.

    It does not look at the dice to come. Raise BadInput unless the game is a plain Tokyo duel.
    """
    return _chance(_open_copy(game), game.view(seat).seat)


def move_chances(game: Game[Any]) -> dict[str, float]:
    """Return the decider's chance of winning after each legal action, in a plain Tokyo duel."""
    twin = _open_copy(game)
    if not isinstance(twin.pending, Decision):
        raise BadInput("game: no monster has a decision to make")
    return _moves(twin, twin.pending.seat)


def best_move(game: Game[Any]) -> Action:
    """Return the decider's best action in a plain Tokyo duel. A tie goes to the earliest."""
    chances = move_chances(game)
    enough = max(chances.values()) - ROUNDING
    return next(action for action in game.legal_actions() if chances[action] >= enough)


def is_tokyo_tower(tower: Tower) -> bool:
    """Return True if a tower plays in a duel without cards as the one in the table does."""
    return (tower.face, tower.count, [(n.heal, n.stars) for n in tower.levels]) == _TOKYO_TOWER


def _turn(roller: Duelist, rival: Duelist, tower: bool) -> "Turn":
    from kotx.odds.duel_table import NOBODY, RIVAL, ROLLER, Turn  # NumPy is slow to import

    def holder(what: str, by_roller: bool, by_rival: bool) -> int:
        if by_roller and by_rival:
            raise BadInput(f"only one of the two monsters can {what}")
        return ROLLER if by_roller else RIVAL if by_rival else NOBODY

    if not isinstance(roller, Duelist) or not isinstance(rival, Duelist):
        raise BadInput(f"expected two of kotx.odds.Duelist, not {quote([roller, rival])}")
    if rival.stars >= STARS_TO_WIN:
        raise BadInput(f"stars: a monster with {STARS_TO_WIN} has won by the other's turn")
    if not tower and (roller.levels or rival.levels):
        raise BadInput("nobody can hold a level in a duel without the tower")
    tokyo = holder("be in Tokyo", roller.inside, rival.inside)
    bottom, middle = (
        holder(f"hold the {level} level", level in roller.levels, level in rival.levels)
        for level in _LEVELS
    )
    return Turn(tokyo, bottom, middle, roller.health, rival.health, roller.stars, rival.stars)


@lru_cache(maxsize=256)
def _solve(turn: "Turn", tower: bool) -> Solution:
    from kotx.odds.duel_table import after_dice, load, results

    pool = get_pool(DICE, TOKYO.faces, ())
    return Solution(pool, after_dice(load(tower), turn, results(pool.final())).tolist(), ())


def _open_copy(game: Game[Any]) -> Game[Table]:
    """Return a copy whose dice to come are unknown, or raise BadInput if it is no plain duel."""
    if not isinstance(game, Game):
        raise BadInput(f"game: expected a game, not {quote(game)}")
    game.check_whole()
    if cause := _why_not_a_duel(game):
        raise BadInput(f"exact chances are known only for a plain Tokyo duel, but {cause}")
    return game.clone(0, chance="manual")


def _why_not_a_duel(game: Game[Any]) -> str:
    table, plugins = game.table, game.rules.plugins
    if game.rules.setup.game != TOKYO.game:
        return f"this is {game.rules.title}"
    if others := [name for name in plugins if type(plugins[name]) is not Towers]:
        return f"this game has {join_words(others)}; it may have only the tower"
    if game.rules.setup.two_player_variant:
        return "this game has the two-player variant"
    if plugins and not is_tokyo_tower(game.rules.plugin(Towers).tower):
        return "this game has another tower"
    if (living := sum(monster.alive for monster in table.monsters)) > 2:
        return f"this game has {living} monsters left"
    if any(monster.skips for monster in table.monsters):
        return "a monster has a turn to miss"
    if not table.turn and game.chance:
        return "the throw for the first turn is not over"
    return ""


def _chance(game: Game[Table], seat: int) -> float:
    """Play on until a roll, which the table knows, and take the best or the mean on the way."""
    if game.over:
        return float(seat in game.winners)
    if isinstance(game.pending, Decision):
        chances = _moves(game, seat).values()
        return max(chances) if game.pending.seat == seat else min(chances)
    throw = game.chance
    assert isinstance(throw, Throw)
    if throw.why == FIRST_ROLL:
        return _for_seat(game, seat, _solution(game).value())
    outcomes = throw.outcomes()
    weighted = [odds * _chance(_after(game, roll), seat) for roll, odds in outcomes.items()]
    return fsum(weighted) / fsum(outcomes.values())  # so that a certain win is exactly 1


def _moves(game: Game[Table], seat: int) -> dict[str, float]:
    actions, dice = game.legal_actions(), game.table.dice
    if not (isinstance(game.pending, Decision) and game.pending.moment == "roll"):
        return {action: _chance(_after(game, action), seat) for action in actions}
    keeps = _solution(game).keeps(dice, game.table.rolls_left)
    return {action: _for_seat(game, seat, keeps[less(dice, action.args)]) for action in actions}


def _after(game: Game[Table], action: Action) -> Game[Table]:
    twin = game.clone()
    twin.apply(action)
    return twin


def _for_seat(game: Game[Table], seat: int, rollers: float) -> float:
    table = game.table
    return rollers if seat == table.active else (1 - rollers) * table.monsters[seat].alive


def _solution(game: Game[Table]) -> Solution:
    table = game.table
    holders = table.states[Towers.name].seats[:-1] if game.rules.plugins else ()
    roller, rival = (
        Duelist(
            health=table.monsters[seat].health,
            stars=table.monsters[seat].stars,
            inside=table.inside(seat),
            levels=[_LEVELS[level] for level, holder in enumerate(holders) if holder == seat],
        )
        for seat in table.playing(table.active)
    )
    return solve_duel(roller, rival, tower=bool(holders))
