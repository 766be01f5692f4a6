"""`kotx odds duel`: the exact chance of winning, and the best move."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

import attrs

import kotx
from kotx import odds
from kotx.core.chance import less
from kotx.core.errors import BadInput
from kotx.core.words import pluralize
from kotx.kaiju.base.table import ROLLS
from kotx.odds.solver import parse_hand
from kotx.tokyo import TOKYO

_MOVES_SHOWN = 5
_CLOSEST = 0.000001  # the nearest that four decimals of a percentage come to a certainty


class Who(StrEnum):
    """One of the two monsters."""

    YOU = "you"
    RIVAL = "rival"


@attrs.frozen
class Duel:
    """A position as the options give it. Each pair is yours and then your rival's."""

    health: tuple[int, int]
    stars: tuple[int, int]
    inside: Who | None
    bottom: Who | None
    middle: Who | None
    tower: bool

    def duelists(self) -> list[odds.Duelist]:
        """Return your monster and your rival's."""
        holders = {"bottom": self.bottom, "middle": self.middle}
        return [
            odds.Duelist(
                health=health,
                stars=stars,
                inside=self.inside == who,
                levels=[level for level, holder in holders.items() if holder == who],
            )
            for who, health, stars in zip(Who, self.health, self.stars, strict=True)
        ]


def print_roll(duel: Duel, roll: str | None, rolls: int | None) -> None:
    """Print your chance before your first roll, or after one with the best ways to go on."""
    solution = odds.solve_duel(*duel.duelists(), tower=duel.tower)
    if roll is None:
        _print_chances({"Before you roll, your": solution.value(None, rolls)}, {})
        return
    dice = parse_hand("roll", roll, TOKYO.faces)
    rolls = ROLLS - 1 if rolls is None else rolls
    moves = {
        " ".join(("reroll", *less(dice, kept))) if kept != dice else "stop": chance
        for kept, chance in solution.keeps(dice, rolls).items()
    }
    start = f"From {' '.join(dice)}, with {pluralize(rolls, 'roll')} to come, your"
    _print_chances({start: max(moves.values())}, moves)


def print_yield(duel: Duel) -> None:
    """Print your chance if you stay and if you yield."""
    you, rival = attrs.evolve(duel, inside=duel.inside or Who.YOU).duelists()
    moves = odds.yield_chances(you, rival, tower=duel.tower)
    _print_chances({"Your": max(moves.values())}, moves)


def print_save(file: Path) -> None:
    """Print each monster's chance in a stored game, and the decider's best moves."""
    game = kotx.load(file)
    try:
        seats = game.table.playing(0)
        chances = {f"{game.players[n].name}'s": odds.win_chance(game, n) for n in seats}
    except BadInput as error:
        raise BadInput(str(error), source=str(file)) from None
    if game.over or game.chance:
        _print_chances(chances, {})
    else:
        _print_chances(chances, odds.move_chances(game), game.players[game.decider or 0].name)


def _print_chances(chances: Mapping[str, float], moves: Mapping[str, float], who: str = "") -> None:
    from kotx.cli.screen import console, print_line, table

    for whose, chance in chances.items():
        print_line(f"{whose} chance of winning is {_percentage(chance)}.")
    print_line("That is exact, if both play perfectly with no cards or evolutions.")
    if len(moves) > 1:
        rows = table("Move", "Wins", numbers=["Wins"])
        for move in sorted(moves, key=lambda move: -round(moves[move], 12))[:_MOVES_SHOWN]:
            rows.add_row(str(move), _percentage(moves[move]))
        print_line(who and f"\n{who} is to move.")
        console.print(rows)


def _percentage(chance: float) -> str:
    """Only a certainty reads 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return f"{min(max(chance, _CLOSEST), 1 - _CLOSEST):.4%}"
