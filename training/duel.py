"""Solve the plain Tokyo duel, and write its two tables to kotx/data.

./dev python training/duel.py
"""

from pathlib import Path

import numpy as np

from kotx.kaiju.base.table import DICE, ROLLS, STARS_TO_WIN
from kotx.odds import duel_table
from kotx.odds.duel_table import RIVAL, ROLLER, Turn
from kotx.odds.solver import Lattice
from kotx.tokyo import TOKYO

DATA = Path(__file__).resolve().parents[1] / "kotx" / "data"
LATTICE = Lattice(DICE, tuple(sorted(TOKYO.faces)))
PLACES = range(len(LATTICE.index))
FINAL = len(LATTICE.final)
ONE_MORE = [(place, getter(PLACES)) for place, getter in enumerate(LATTICE.one_more, FINAL)]
"""The place of each partial hand, largest first, and of the hands that have one more die."""


def before_rolling(payoffs):
    """Return the mean payoff under best rerolling. There is a row for each final hand."""
    values = np.empty((len(PLACES), payoffs.shape[1]))
    values[:FINAL] = payoffs
    for roll in range(ROLLS):
        if roll:
            for place, larger in reversed(ONE_MORE):  # a hand is worth its best part
                for hand in larger:
                    np.maximum(values[hand], values[place], out=values[hand])
        for place, larger in ONE_MORE:  # a part is worth the mean of its throws
            values[place] = sum(values[hand] for hand in larger) / len(larger)
        values[:FINAL] = payoffs  # to keep every die is to stop
    return values[-1]


def solve(tower):
    """Fill a table in one pass. A turn leads only to more stars, or from Tokyo to outside."""
    table = np.zeros(duel_table.shape(tower))
    results, of_hand = np.unique(duel_table.results(LATTICE.final), axis=1, return_inverse=True)
    bottom, middle, health, rival_health = np.indices(table.shape[1:5]).reshape(4, -1)
    stars = range(STARS_TO_WIN)
    for total in reversed(range(2 * STARS_TO_WIN - 1)):
        for tokyo in (RIVAL, ROLLER):
            for own in (own for own in stars if total - own in stars):
                turn = Turn(tokyo, bottom, middle, health + 1, rival_health + 1, own, total - own)
                payoffs = duel_table.after_dice(table, turn, results[..., None])
                table[turn.place()] = before_rolling(payoffs[of_hand.ravel()])
    return table


def rounded(table):
    """Round to four bytes, but never to a certain win."""
    nearly = np.nextafter(np.float32(1), np.float32(0))
    return np.where(table < 1, np.minimum(table, nearly), 1).astype(np.float32)


if __name__ == "__main__":
    for tower in (False, True):
        np.savez_compressed(DATA / duel_table.file_name(tower), chances=rounded(solve(tower)))
