"""A guess at the chance of winning: the bot's share of all strength, if it lives to play again."""

from functools import cache, reduce
from math import comb, exp, fsum
from operator import add
from typing import NamedTuple

from kotx import odds
from kotx.bots.strong.kit import Kit
from kotx.bots.strong.weights import Weights, weights_for
from kotx.cards import Cards
from kotx.kaiju.table import DICE, HEALTH, STARS_TO_WIN, City, Reward
from kotx.kaiju.view import CityView, MonsterView
from kotx.new_york.board import ZONES

_USEFUL_ENERGY = 9  # more than this counts for a third
_ABOUT_TO_WIN = 2.0
_MAX_EDGE = 30.0  # keeps the sums finite, whatever a pack's cards promise
_ZONE_INCOME = {place: Reward(zone.stars, zone.energy) for place, zone in ZONES.items()}


class Change(NamedTuple):
    """What a choice does. `blow` and `theft` are the health and stars that each rival loses."""

    stars: int = 0
    energy: int = 0
    heal: int = 0
    damage: int = 0
    points: float = 0
    blow: int = 0
    theft: int = 0
    enter: bool = False
    leave: bool = False
    evict: bool = False
    win: bool = False


def combined(*changes: Change) -> Change:
    """Add up changes, field by field."""
    return reduce(lambda total, change: Change._make(map(add, total, change)), changes, Change())


class Outlook:
    def __init__(self, view: CityView) -> None:
        self.view, self.me, self.kit = view, view.me, Kit(view, view.seat)
        self.weights = weights_for(view)
        around = view.monsters[view.seat + 1 :] + view.monsters[: view.seat]
        self.rivals = [monster for monster in around if monster.alive]
        self.kits = {rival.seat: Kit(view, rival.seat) for rival in self.rivals}
        self.spare_life = max((a.revive for c in self.kit.hand for a in c.effects), default=0)
        self.energy_worth = self.weights.energy if Cards.name in view.plugins else 0.001
        self._bodies: dict[tuple[int, int, bool], tuple[float, float]] = {}

    def after(self, change: Change) -> float:
        """The chance of winning after a change, with the rivals to play next."""
        me = self.me
        if change.win:
            return 1
        health = min(me.health + change.heal, me.max_health) - change.damage
        inside = bool(change.enter or (me.inside and not change.leave))
        paid = self.view.city.entry if inside and not me.inside else Reward()
        stars = me.stars + change.stars + paid.stars
        field = fsum(
            self.rival(r, r.health - change.blow, r.stars - change.theft, r.inside > change.evict)
            for r in self.rivals
        )
        energy = me.energy + change.energy + paid.energy
        edge = self.savings(energy) + self.weights.point * change.points
        return self.chance(health, stars, inside, edge, field)

    def chance(self, health: int, stars: int, inside: bool, edge: float, field: float) -> float:
        """`edge` is the logarithm of its other assets, and `field` its rivals' total strength."""
        if health <= 0 and not self.spare_life:
            return 0
        if stars >= STARS_TO_WIN or not field:
            return 1
        if (key := (health, stars, inside)) not in self._bodies:
            self._bodies[key] = self._body(max(health, 0) + self.spare_life, stars, inside)
        strength, safety = self._bodies[key]
        strength *= exp(edge if edge < _MAX_EDGE else _MAX_EDGE)
        return safety * strength / (strength + field)

    def rival(self, rival: MonsterView, health: int, stars: int, inside: bool) -> float:
        if health <= 0:
            return 0
        w, due = self.weights, income(self.view.city, rival).stars * inside
        return _vigour(w, health, inside, w.spite) * _fame(w, stars + due)

    def savings(self, energy: int) -> float:
        return self.energy_worth * min(energy, (energy + 2 * _USEFUL_ENERGY) / 3)

    def blows(self, rival: MonsterView, inside: bool) -> tuple[int, int]:
        """The dice with which a rival attacks from there, and the attacks that its cards add."""
        kit, attack = self.kits[rival.seat], self.view.city.attack
        adders = (a for a in kit.abilities if a.add and a.inside in (None, inside))
        return kit.dice, sum(a.add.count(attack) for a in adders if set(a.rolled) <= {attack})

    def _body(self, health: int, stars: int, inside: bool) -> tuple[float, float]:
        """Its strength, and its chance to outlive one attack: after that it could leave."""
        w = self.weights
        attackers = [r for r in self.rivals if inside or r.inside] or self.rivals
        dice, added = self.blows(attackers[0], not inside)
        safety = 1 - w.caution * at_least(health - added, dice)
        fame = _fame(w, stars)
        if inside:
            holds = 1 - at_least(health - added, DICE * len(attackers))
            fame *= (_fame(w, stars + income(self.view.city, self.me).stars) / fame) ** holds
        return _vigour(w, health, inside, 1) * fame, safety


def income(city: City, monster: MonsterView) -> Reward:
    """Return the pay for a turn begun in the centre, where the monster stands or would enter."""
    return city.income or _ZONE_INCOME.get(monster.place) or _ZONE_INCOME[city.inside[0]]


@cache
def at_least(attacks: int, dice: int) -> float:
    """The chance that a monster that rerolls for nothing else ends with so many attacks."""
    hit = odds.at_least(1, dice=1)
    counts = range(max(attacks, 0), dice + 1)
    return fsum(comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in counts)


def _vigour(w: Weights, health: int, inside: bool, care: float) -> float:
    hoped = health if inside else health + w.rest * max(0, HEALTH - health)
    return float((hoped / HEALTH) ** (w.health * care)) * exp(w.centre * inside)


def _fame(w: Weights, stars: int) -> float:
    stars = max(0, min(stars, STARS_TO_WIN))
    sprint = w.sprint * (stars / STARS_TO_WIN) ** 4
    return exp(w.star * stars + sprint + _ABOUT_TO_WIN * (stars == STARS_TO_WIN))
