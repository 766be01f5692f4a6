"""Each monster's chance of winning between two turns, from the duel's table and from the net."""

from typing import NamedTuple

import numpy as np

from kotx.bots.strong import net
from kotx.bots.strong.net import Array, Net
from kotx.bots.strong.positions import OUT_FOR_GOOD, Positions
from kotx.cards import Cards
from kotx.kaiju.base.table import HEALTH, MONSTERS_FOR_TWO_INSIDE, STARS_TO_WIN
from kotx.kaiju.view import CityView
from kotx.new_york.board import ZONES
from kotx.odds import duel_table
from kotx.odds.duel import is_tokyo_tower
from kotx.tokyo import TOKYO
from kotx.towers import Towers

_RESCUED_HEALTH = 4
_DOUBT = 1 / 32  # added to the table's chances where cards may overturn them
_MUCH_ENERGY = 16  # so much is worth half of what it would be at the rate of the first
_MIXER = np.random.RandomState(0).randint(1 << 62, size=(6, len(net.INPUTS), 1), dtype=np.int64)


class Inputs(NamedTuple):
    """All that the net is told of some positions."""

    board: Array
    energy: Array
    points: Array
    prior: Array


class Evaluator:
    """Judges positions of the game that a view shows."""

    def __init__(self, view: CityView, weights: Net) -> None:
        city, tower = view.city, view.plugins.get(Towers.name)
        self.net, self.has_cards = weights, Cards.name in view.plugins
        self.levels = tower.tower.levels[:-1] if tower else ()
        self.zones = [city.income] if city.income else [*ZONES.values()]
        self.has_table = city.income == TOKYO.income
        self.usual_tower = bool(tower and is_tokyo_tower(tower.tower))
        self.flags = (self.has_cards, bool(tower), bool(city.income and not self.has_table))
        plain = len(view.plugins) == self.usual_tower and not any(
            m.skips or m.extra_turns for m in view.monsters
        )
        self.is_plain = self.has_table and plain
        """True if the table has the exact chances once two monsters are left."""

    def after_turn(self, positions: Positions) -> Array:
        """Return the chances if the active monster's turn ends here."""
        positions = Positions(positions.data.copy())
        positions.health -= positions.due
        odds = (positions.rescue * positions.just_fallen).max(0)
        if not len(doubtful := np.flatnonzero(odds)):
            return self._pass_turn(positions)
        count = len(positions)
        both = positions.take(np.concatenate((np.arange(count), doubtful)))
        saved = both.just_fallen & (both.rescue > 0)
        saved[:, :count] = False
        both.health[saved], both.zone[saved], both.rescue[saved] = _RESCUED_HEALTH, 0, 0
        chances = self._pass_turn(both)
        chances[:, doubtful] += odds[doubtful] * (chances[:, count:] - chances[:, doubtful])
        return chances[:, :count]

    def _pass_turn(self, p: Positions) -> Array:
        alive = p.health > 0
        living, stars = alive.sum(0), p.stars * alive
        stars[0] += OUT_FOR_GOOD * (stars[0] >= STARS_TO_WIN)
        most = stars.max(0)
        winners = alive & (stars == most)
        chances: Array = winners / np.maximum(winners.sum(0), 1)
        if len(going := np.flatnonzero((living > 1) & (most < STARS_TO_WIN))):
            p, alive = p.take(going), alive[:, going]
            again = alive & (p.again > 0)
            mover = np.where(again.any(0), again.argmax(0), alive[1:].argmax(0) + 1)
            self.pay_income(p, mover)
            chances[:, going] = self.before_roll(p, mover)
        return chances

    def pay_income(self, p: Positions, mover: Array) -> None:
        """Give the monster in row `mover` what the centre and the tower pay as a turn starts."""
        at = mover, np.arange(len(p))
        pay = np.array([(0, 0), *[(zone.stars, zone.energy) for zone in self.zones]])
        stars, energy = pay[p.zone[at].astype(int)].T
        for level, holds in zip(self.levels, p.levels, strict=False):
            if (held := holds[at]).any():
                stars, energy = stars + level.stars * held, energy + level.energy * held
                p.health[at] = np.minimum(p.health[at] + level.heal * held, p.max_health[at])
        p.stars[at] += stars
        p.energy[at] += energy

    def before_roll(self, p: Positions, mover: Array) -> Array:
        """Return the chances if the monster in row `mover` has its income, and is about to roll."""
        board, energy, points, prior = self.inputs(p, mover)
        if self.is_plain and len(board) == 2:
            return prior
        # Many positions differ only in energy and points, which the layers do not see.
        keys = ((board / net.INPUT_STEP).astype(np.int64) * _MIXER[: len(board)]).sum((0, 1))
        _, different, which = np.unique(keys, return_index=True, return_inverse=True)
        outputs = self.net.outputs(board.take(different, 2)).take(which, 2)
        chances = net.chances(outputs, energy, points, prior)
        return np.where((p.health > 0).sum(0) == 2, prior, chances) if self.is_plain else chances

    def inputs(self, p: Positions, mover: Array) -> Inputs:
        """Return what the net needs to know of positions in which `mover` is about to roll."""
        alive, at = p.health > 0, (mover, np.arange(len(p)))
        living, inside = alive.sum(0), alive & (p.zone > 0)
        inside &= (inside.cumsum(0) == 1) | (living >= MONSTERS_FOR_TWO_INSIDE)

        def before_its_turn(some: Array) -> Array:
            """Count, for each monster, those of `some` that play before it does."""
            earlier = some.cumsum(0) - some
            later = np.arange(len(some))[:, None] < mover
            counts: Array = earlier - earlier[at] + later * some.sum(0)
            return counts

        wait, from_inside = before_its_turn(alive), before_its_turn(inside)
        prior, duel = alive.astype(float), np.zeros(alive.shape)
        if self.has_table and len(duels := np.flatnonzero(living == 2)):
            roller, rival = mover[duels], (wait * alive)[:, duels].argmax(0)
            chance = self._from_table(p, inside, (roller, duels), (rival, duels))
            duel[roller, duels], duel[rival, duels] = chance, 1 - chance
            prior[:, duels] *= duel[:, duels] + _DOUBT * (not self.is_plain)
        board = np.empty((len(alive), len(net.INPUTS), len(p)))
        board[:, :10] = p.data[:10].transpose(1, 0, 2)
        board[:, 2] *= inside
        rest = (
            *(p.levels[0], p.levels[-1], *self.flags),
            np.rint(duel / net.INPUT_STEP) * net.INPUT_STEP,
            *(wait, np.where(inside, wait - from_inside, from_inside), living),
        )
        for row, values in enumerate(rest, 10):
            board[:, row] = values
        energy = p.energy / (1 + p.energy / _MUCH_ENERGY) * (1 if self.has_cards else 0.01)
        return Inputs(board, energy, p.points, prior)

    def _from_table(
        self, p: Positions, inside: Array, roller: tuple[Array, Array], rival: tuple[Array, Array]
    ) -> Array:
        def holder(holds: Array) -> Array:
            held: Array = duel_table.ROLLER * holds[roller] + duel_table.RIVAL * holds[rival]
            return held.astype(int)

        bottom, middle = map(holder, p.levels) if self.usual_tower else (0, 0)
        health = np.minimum(p.health, HEALTH).astype(int)
        stars = np.minimum(p.stars, STARS_TO_WIN - 1).astype(int)
        figures = health[roller], health[rival], stars[roller], stars[rival]
        turn = duel_table.Turn(holder(inside), bottom, middle, *figures)
        chance = duel_table.load(self.usual_tower)[turn.place()]
        return np.where(p.stars[roller] >= STARS_TO_WIN, 1, chance)
