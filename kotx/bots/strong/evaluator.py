"""Estimates the chance of winning: the bot's share of all strength, if it survives to play."""

from functools import cache
from math import comb, exp, fsum
from typing import NamedTuple

from kotx import odds
from kotx.bots.changes import Change
from kotx.bots.valuation import Valuation
from kotx.cards import Cards
from kotx.kaiju.base.table import DICE, HEALTH, STARS_TO_WIN, City, Reward
from kotx.kaiju.view import MonsterView
from kotx.new_york.board import ZONES

_USEFUL_ENERGY = 9  # more than this counts for a third
_ABOUT_TO_WIN = 2.0
_MAX_ADVANTAGE = 30.0  # keeps the sums finite, whatever a pack's cards promise
_ZONE_INCOME = {place: Reward(zone.stars, zone.energy) for place, zone in ZONES.items()}


class Weights(NamedTuple):
    """Holds how much each feature counts. Most add to the logarithm of strength."""

    health: float
    """Strength grows as health to this power."""
    recovery: float
    """The share of its wounds that a monster outside can hope to heal."""
    star: float
    endgame: float
    """What the last few stars add, beyond that."""
    energy: float
    point: float
    """A point of lasting advantage. Cards and tower levels are valued in points."""
    centre: float
    """Standing in the centre, apart from its income."""
    caution: float
    """How likely a rival is to roll for nothing but attacks."""
    aggression: float
    """How much of a rival's lost health counts, against the bot's own."""


WEIGHTS = {
    ("tokyo", "duel"): Weights(1.5, 0.2, 0.08, 2, 0.06, 0.14, -0.05, 0.7, 1),
    ("tokyo", "crowd"): Weights(1.1, 0.25, 0.07, 2, 0.06, 0.1, -0.2, 0.45, 0.7),
    ("new-york", "duel"): Weights(1.5, 0.2, 0.07, 2, 0.05, 0.14, 0.1, 0.85, 1),
    ("new-york", "crowd"): Weights(1.1, 0.25, 0.08, 2, 0.07, 0.1, -0.2, 0.55, 0.7),
}


class Evaluator:
    """Estimates the bot's chance of winning from positions near the one in a view."""

    def __init__(self, valuation: Valuation) -> None:
        view = valuation.view
        self.valuation, self.view, self.me, self.rivals = valuation, view, view.me, valuation.rivals
        self.weights = WEIGHTS[view.city.game, "crowd" if len(self.rivals) > 1 else "duel"]
        revivals = (ability.revive for card in valuation.hand for ability in card.effects)
        self.revival = max(revivals, default=0) if self.me.health else 0
        self.energy_worth = self.weights.energy if Cards.name in view.plugins else 0.001
        self._strengths: dict[tuple[int, int, bool], tuple[float, float]] = {}

    def after(self, change: Change) -> float:
        """Return the chance of winning after a change, with the rivals to play next."""
        me = self.me
        if change.win:
            return 1
        health = min(me.health + change.heal, me.max_health) - change.damage
        inside = bool(change.enter or (me.inside and not change.leave))
        paid = self.view.city.entry if inside and not me.inside else Reward()
        barred = self.valuation.limits(me.seat).barred
        stars = me.stars + change.stars + paid.stars * ("stars" not in barred)
        opposition = fsum(
            self.rival_strength(
                r, r.health - hit.damage, r.stars - hit.stars, r.inside and not hit.leave
            )
            for r in self.rivals
            for hit in [change.hit_on(r.seat)]
        )
        energy = me.energy + change.energy + paid.energy
        advantage = self.energy_advantage(energy) + self.weights.point * change.points
        return self.chance(health, stars, inside, advantage, opposition)

    def chance(
        self, health: int, stars: int, inside: bool, advantage: float, opposition: float
    ) -> float:
        """Return the chance of winning against rivals whose strengths add up to `opposition`.

        `advantage` is the logarithm of the factor by which energy and cards multiply strength.
        """
        if health <= 0 and not self.revival:
            return 0
        if stars >= STARS_TO_WIN or not opposition:
            return 1
        if (key := (health, stars, inside)) not in self._strengths:
            self._strengths[key] = self._own_strength(max(health, 0) + self.revival, stars, inside)
        strength, safety = self._strengths[key]
        strength *= exp(advantage if advantage < _MAX_ADVANTAGE else _MAX_ADVANTAGE)
        return safety * strength / (strength + opposition)

    def rival_strength(self, rival: MonsterView, health: int, stars: int, inside: bool) -> float:
        """Return the strength that a rival would have with this health, stars and place."""
        if health <= 0:
            return 0
        w, due = self.weights, income(self.view.city, rival).stars * inside
        return _health_strength(w, health, inside, w.aggression) * _star_strength(w, stars + due)

    def energy_advantage(self, energy: int) -> float:
        """Return the advantage of having so much energy unspent."""
        return self.energy_worth * min(energy, (energy + 2 * _USEFUL_ENERGY) / 3)

    def attack_of(self, rival: MonsterView, inside: bool) -> tuple[int, int]:
        """Return a rival's number of dice, and the attack faces that its cards add from there."""
        abilities, attack = self.valuation.abilities(rival.seat, "roll"), self.view.city.attack
        adders = (a for a in abilities if a.add and a.inside in (None, inside))
        return rival.dice, sum(a.add.count(attack) for a in adders if set(a.rolled) <= {attack})

    def _own_strength(self, health: int, stars: int, inside: bool) -> tuple[float, float]:
        """Return the bot's strength, and its chance to survive the attack before it can leave."""
        w = self.weights
        attackers = [r for r in self.rivals if inside or r.inside] or self.rivals
        dice, added = self.attack_of(attackers[0], not inside)
        safety = 1 - w.caution * attack_chance(health - added, dice)
        from_stars = _star_strength(w, stars)
        if inside:
            holds = 1 - attack_chance(health - added, DICE * len(attackers))
            from_stars *= (
                _star_strength(w, stars + income(self.view.city, self.me).stars) / from_stars
            ) ** holds
        return _health_strength(w, health, inside, 1) * from_stars, safety


def income(city: City, monster: MonsterView) -> Reward:
    """Return the pay for a turn begun in the centre, where the monster stands or would enter."""
    return city.income or _ZONE_INCOME.get(monster.place) or _ZONE_INCOME[city.inside[0]]


@cache
def attack_chance(attacks: int, dice: int) -> float:
    """Return the chance of at least so many attacks, for a monster that rolls only for them."""
    hit = odds.at_least(1, dice=1)
    counts = range(max(attacks, 0), dice + 1)
    return fsum(comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in counts)


def _health_strength(w: Weights, health: int, inside: bool, care: float) -> float:
    hoped = health if inside else health + w.recovery * max(0, HEALTH - health)
    return float((hoped / HEALTH) ** (w.health * care)) * exp(w.centre * inside)


def _star_strength(w: Weights, stars: int) -> float:
    stars = max(0, min(stars, STARS_TO_WIN))
    endgame = w.endgame * (stars / STARS_TO_WIN) ** 4
    return exp(w.star * stars + endgame + _ABOUT_TO_WIN * (stars == STARS_TO_WIN))
