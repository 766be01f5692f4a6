"""Resolving Tokyo's dice: numbers, hearts, energy and smashes, in that order."""

from functools import lru_cache

from kotx.core.chance import Dice
from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.kaiju.base.damage import attack
from kotx.kaiju.base.gains import gain_energy, gain_stars, heal
from kotx.kaiju.base.hooks import AfterResolve, Resolving
from kotx.kaiju.base.table import FROM_DICE, OUTSIDE, Monster, Table


def number_stars(dice: Dice) -> int:
    """Return the stars that a hand's numbers score (KOT-9).

    Three of a number score that number, and each further one scores 1 more.
    """
    counts = {value: dice.count(str(value)) for value in (1, 2, 3)}
    return sum(value + count - 3 for value, count in counts.items() if count >= 3)


@lru_cache(maxsize=8192)
def _tally(dice: Dice) -> tuple[int, int, int, int]:
    return number_stars(dice), dice.count("heart"), dice.count("energy"), dice.count("smash")


@step("tokyo.resolve")
class Resolve(Step):
    """Resolve the active monster's dice, once rules have had the chance to spend some."""

    def run(self, game: Game[Table]) -> None:
        table = game.table
        monster = table.monsters[table.active]
        if not monster.alive:
            return
        if AfterResolve.hook in table.listeners:
            game.agenda.append(AfterResolve(monster.seat, table.dice, monster.place))
        if Resolving.hook in table.listeners:
            table.unresolved = table.dice
            game.push(Resolving(monster.seat), _ResolveRest())
        else:
            _resolve(game, monster, table.dice)


@step("tokyo.resolve-rest")
class _ResolveRest(Step):
    """The faces that were not spent on cards."""

    def run(self, game: Game[Table]) -> None:
        table = game.table
        dice, table.unresolved = table.unresolved, ()
        if table.monsters[table.active].alive:
            _resolve(game, table.monsters[table.active], dice)


def _resolve(game: Game[Table], monster: Monster, dice: Dice) -> None:
    stars, hearts, energy, smashes = _tally(dice)
    if "dice_result" in game.table.listeners:
        value = game.table.value
        stars, hearts, energy, smashes = (
            value("dice_result", monster.seat, n) for n in _tally(dice)
        )
    if stars:
        gain_stars(game, monster, stars, FROM_DICE)
    if hearts and monster.place == OUTSIDE:
        heal(game, monster, hearts, FROM_DICE)
    if energy:
        gain_energy(game, monster, energy, FROM_DICE, "dice")
    if smashes:
        attack(game, monster.seat, smashes)
