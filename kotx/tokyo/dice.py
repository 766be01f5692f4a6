"""Resolving Tokyo's dice: numbers, hearts, energy and smashes, in that order."""

from functools import lru_cache

from kotx.core.chance import Dice
from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.kaiju.damage import attack
from kotx.kaiju.gains import gain_energy, gain_stars, heal
from kotx.kaiju.hooks import AfterResolve
from kotx.kaiju.table import OUTSIDE, Table


def number_stars(dice: Dice) -> int:
    """KOT-9: three of a number score that number, and each further one a star."""
    counts = {value: dice.count(str(value)) for value in (1, 2, 3)}
    return sum(value + count - 3 for value, count in counts.items() if count >= 3)


@lru_cache(maxsize=8192)
def _tally(dice: Dice) -> tuple[int, int, int, int]:
    return number_stars(dice), dice.count("heart"), dice.count("energy"), dice.count("smash")


@step("tokyo.resolve")
class Resolve(Step):
    def run(self, game: Game[Table]) -> None:
        table = game.table
        monster = table.monsters[table.active]
        if not monster.alive:
            return
        if AfterResolve.hook in table.listeners:
            game.agenda.append(AfterResolve(monster.seat, table.dice, monster.place))
        stars, hearts, energy, smashes = _tally(table.dice)
        if stars:
            gain_stars(game, monster, stars, "the dice")
        if hearts and monster.place == OUTSIDE:
            heal(game, monster, hearts, "the dice")
        if energy:
            gain_energy(game, monster, energy, "the dice")
        if smashes:
            attack(game, monster.seat, smashes)
