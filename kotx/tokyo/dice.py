"""Resolving Tokyo's dice: numbers, hearts, energy and smashes, in that order."""

from functools import lru_cache

from kotx.core.chance import Dice
from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.kaiju.base.damage import attack
from kotx.kaiju.base.gains import gain
from kotx.kaiju.base.hooks import AfterResolve, Resolving
from kotx.kaiju.base.table import FROM_DICE, Monster, Table

_Result = tuple[int, int, int, int]
"""The stars, hearts, energy and smashes that a roll gives."""


def number_stars(dice: Dice) -> int:
    """Return the stars that a hand's numbers score (KOT-9).

    Three of a number score that number, and each further one scores 1 more.
    """
    counts = {value: dice.count(str(value)) for value in (1, 2, 3)}
    return sum(value + count - 3 for value, count in counts.items() if count >= 3)


@lru_cache(maxsize=8192)
def _tally(dice: Dice) -> _Result:
    return number_stars(dice), dice.count("heart"), dice.count("energy"), dice.count("smash")


@step("tokyo.resolve")
class Resolve(Step):
    """Resolve the active monster's dice, once rules have had the chance to spend some."""

    def run(self, game: Game[Table]) -> None:
        table = game.table
        monster = table.monsters[table.active]
        if not monster.alive:
            return
        faces, listeners = table.dice, table.listeners
        if table.city.extra_dice or "counted_faces" in listeners:
            faces = table.faces()
        if "after_resolve" in listeners:
            game.agenda.append(AfterResolve(monster.seat, faces, monster.place))
        if "resolving" in listeners:
            table.unresolved = faces
            game.push(Resolving(monster.seat), _ResolveRest())
        elif "dice_result" in listeners or "on_gain" in listeners:
            _resolve(game, monster, faces)
        else:
            _score(game, monster, _tally(faces))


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
    table = game.table
    if "dice_result" in table.listeners:
        stars, hearts, energy, smashes = (
            table.value("dice_result", monster.seat, n) for n in _tally(dice)
        )
    if "on_gain" in table.listeners:
        game.push(_Score(stars), _Score(0, hearts), _Score(0, 0, energy), _Score(0, 0, 0, smashes))
    else:
        _score(game, monster, (stars, hearts, energy, smashes))


@step("tokyo.score")
class _Score(Step):
    """One result of the dice by itself, so that rules hear of each gain before the next result."""

    stars: int = 0
    hearts: int = 0
    energy: int = 0
    smashes: int = 0

    def run(self, game: Game[Table]) -> None:
        if (monster := game.table.monsters[game.table.active]).alive:
            _score(game, monster, (self.stars, self.hearts, self.energy, self.smashes))


def _score(game: Game[Table], monster: Monster, result: _Result) -> None:
    stars, hearts, energy, smashes = result
    if stars:
        gain(game, monster, "stars", stars, FROM_DICE, "dice")
    if hearts and game.table.hearts_heal(monster.seat):
        gain(game, monster, "health", hearts, FROM_DICE, "dice")
    if energy:
        gain(game, monster, "energy", energy, FROM_DICE, "dice")
    if smashes:
        attack(game, monster.seat, smashes)
