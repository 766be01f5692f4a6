"""Many positions at once, as arrays with a row for each monster and a column for each position."""

from collections.abc import Sequence
from math import fsum
from typing import Self

import numpy as np

from kotx.bots.card_values import POINTS
from kotx.bots.changes import Change
from kotx.bots.strong.appraisal import Appraisal
from kotx.bots.strong.boroughs import prospects
from kotx.bots.strong.net import INPUT_STEP, Array
from kotx.evolutions import Beauty, Evolutions
from kotx.kaiju.base.table import Reward
from kotx.new_york.board import BOROUGH_OF, ZONES
from kotx.new_york.view import NewYorkView
from kotx.towers import Towers

OUT_FOR_GOOD = 1e9
"""The loss of health that stands for a rival's outright win. No rescue returns from it."""
_ZONES = {zone: number for number, zone in enumerate(ZONES, 1)}


class Positions:
    """Named views of one array. The first row is the active monster, and the rest go clockwise."""

    def __init__(self, data: Array) -> None:
        self.data = data
        self.health, self.stars = data[:2]
        self.zone = data[2]
        """0 outside the centre, and from 1 up inside it."""
        self.units, self.loot, self.superstar, self.statue, self.beauty = data[3:8]
        self.rescue = data[8]
        """The chance that the monster can come back from 0 health."""
        self.evolves, self.energy, self.points, self.max_health = data[9:13]
        self.may_yield, self.again = data[13:15]
        self.due = data[15]
        """The health that the monster will lose as its turn ends."""
        self.gone = data[16]
        """A bit for each card of the market that the monster can no longer buy."""
        self.levels = data[17:]
        """For each level of the tower below the top, whether the monster holds it."""

    @classmethod
    def of(cls, appraisal: Appraisal, seats: Sequence[int]) -> Self:
        """Return the one position that a view shows."""
        view, plugins = appraisal.view, appraisal.view.plugins
        tower, beauty, piles = map(plugins.get, (Towers.name, Beauty.name, Evolutions.name))
        holders = ([*tower.holders.values()][:-1] if tower else []) or [None]
        rows = []
        for seat in seats:
            m, city = view.monsters[seat], (0, 0, False, False)
            if isinstance(view, NewYorkView) and m.place in BOROUGH_OF:
                titles = (view.superstar == seat, view.statue == seat)
                city = (*prospects(view, BOROUGH_OF[m.place]), *titles)
            hand, rescue = appraisal.hand_of(seat)
            held = [appraisal.held_points(h) for h in appraisal.held if h.holder == seat]
            evolves = piles and piles.seats[seat].deck_size + piles.seats[seat].discards_size
            row = (
                *(m.health, m.stars, _ZONES.get(m.place, m.inside), *city),
                bool(beauty and beauty.holder == seat),
                round(rescue / INPUT_STEP) * INPUT_STEP,
                *(bool(evolves), m.energy, fsum([hand, *held, m.skips * POINTS["skip_turn"]])),
                *(m.max_health, 0, m.extra_turns, 0, 0),
                *[holder == seat for holder in holders],
            )
            rows.append(row)
        return cls(np.array(rows, float).T[..., None])

    @property
    def just_fallen(self) -> Array:
        """True for each monster that has no health left, unless a rival has won outright."""
        fallen: Array = (self.health <= 0) & (self.health > -OUT_FOR_GOOD / 2)
        return fallen

    def take(self, columns: Array) -> "Positions":
        """Return copies of these positions."""
        return Positions(self.data.take(columns, 2))

    def __len__(self) -> int:
        return int(self.data.shape[2])

    def change(self, changes: Array, entry: Reward) -> None:
        """Make one change, from `as_array`, to each position."""
        heal, damage, stars, energy, points, enter, leave, again = changes
        self.health[:] = np.minimum(self.health + heal, self.max_health) - damage
        enters = (enter > 0) & (self.zone == 0)
        self.zone[:] = (self.zone + enters) * (leave == 0)
        self.stars[:] = np.maximum(self.stars + stars + entry.stars * enters, 0)
        self.energy[:] = np.maximum(self.energy + energy + entry.energy * enters, 0)
        self.points += points
        self.again += again


def as_array(changes: Sequence[Change], seat: int, seats: Sequence[int]) -> Array:
    """Return one seat's changes in the layout of positions. A win fells every rival."""
    data, row = np.zeros((len(changes), len(seats), 8)), seats.index(seat)
    for rows, c in zip(data, changes, strict=True):
        for hit in c.hits:
            if hit.seat in seats:
                healed, lost = max(0, -hit.damage), max(0, hit.damage)
                rows[seats.index(hit.seat)] += healed, lost, -hit.stars, 0, 0, 0, hit.leave, 0
        if c.win:
            rows[:, 1] = OUT_FOR_GOOD
        rows[row] = c.heal, c.damage, c.stars, c.energy, c.points, c.enter, c.leave, c.extra_turn
    return data.T
