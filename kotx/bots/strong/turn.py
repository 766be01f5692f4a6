"""The payoff of each final hand: the chance of winning once its faces are resolved."""

from math import inf
from typing import NamedTuple

from kotx import odds
from kotx.bots.strong.boroughs import Rewards, best_rewards
from kotx.bots.strong.evaluator import Evaluator
from kotx.bots.strong.hands import HandScorer, Tally, all_tallies
from kotx.bots.strong.market import buying_power
from kotx.bots.valuation import LOW_HEALTH, POINTS, Valuation
from kotx.core.chance import Dice
from kotx.evolutions import Beauty, BeautyView, Evolutions
from kotx.kaiju.base.table import MONSTERS_FOR_TWO_INSIDE, STARS_TO_WIN, Reward
from kotx.kaiju.view import CityView, MonsterView
from kotx.new_york import faces
from kotx.new_york.board import BOROUGH_OF
from kotx.new_york.view import NewYorkView
from kotx.towers import Towers, TowerView

_EVOLUTION = 0.75  # points a turn
_SUPERSTAR = 0.5  # points a turn
_MAX_ENERGY = 8  # that a roll is expected to bring
_SURE = 0.999  # a win that still has to be bought
_NOTHING = Rewards()


class Fight(NamedTuple):
    """Holds the position after a hand's attacks and Ouch! faces."""

    opposition: float
    most_health: int
    kills: bool
    inside: bool
    stars: int
    energy: int
    points: float


class TurnSolver:
    """Works out the chance of winning after each way that the bot's roll can end."""

    def __init__(self, view: CityView) -> None:
        self.view, self.me = view, view.me
        valuation = Valuation(view)
        self.evaluator, self.turns = Evaluator(valuation), valuation.turns
        self.new_york = view if isinstance(view, NewYorkView) else None
        self.beauty: BeautyView | None = view.plugins.get(Beauty.name)
        always = valuation.abilities(view.my_seat, "always")
        self.locked, self.targets = {*view.locked}, view.targets
        if view.active != view.seat:  # a turn to come, of which the view says nothing
            self.locked = {face for ability in always for face in ability.locked}
            self.targets = tuple(r.seat for r in valuation.rivals if r.inside != self.me.inside)
        piles = view.plugins.get(Evolutions.name)
        can_evolve = (
            piles and piles.seats[view.seat].deck_size + piles.seats[view.seat].discards_size
        )
        self._hearts_to_evolve: float = piles.hearts if piles and can_evolve else inf

        tower: TowerView | None = view.plugins.get(Towers.name)
        claim = (tower.tower.face, tower.tower.count) if tower and self.me.inside else None
        self.level, self.summit = self._next_level(tower) if tower else (0.0, False)
        abilities = tuple(valuation.abilities(view.my_seat, "roll"))
        frozen, blank = valuation.frozen_dice(), valuation.blank_faces()
        self.scorer = HandScorer(view.city, self.me.place, claim, abilities, frozen, blank)

        self._buying_power = buying_power(self.evaluator, _MAX_ENERGY)
        self._damage_due = valuation.end_of_turn_damage()
        self._cures = [  # the damage and the points that each heart spent on a token saves
            (
                sum(a.damage for a in c.effects if a.when == "end-of-turn"),
                -valuation.lasting_points(c),
            )
            for c in (() if self.me.inside else valuation.curable_tokens())
        ]
        self._cures.sort(reverse=True)
        self._extra_healing = sum(ability.extra_healing for ability in always)
        self._fights: dict[tuple[int, int, int], Fight] = {}
        self._rewards: dict[tuple[int, bool], Rewards] = {}
        self._solutions: dict[int, odds.Solution] = {}

    def solution(self, dice: int) -> odds.Solution:
        """Return the best way to reroll so many dice."""
        if dice not in self._solutions:
            different, which = all_tallies(self.scorer, dice)
            chances = [self.result(tally)[0] for tally in different]
            self._solutions[dice] = odds.solve(
                [chances[place] for place in which],
                dice,
                faces=self.view.city.faces,
                locked=self.locked,
            )
        return self._solutions[dice]

    def chance(self, dice: Dice, rolls: int) -> float:
        """Return the chance of winning from a roll, with so many rerolls left."""
        if rolls and 0 < len(dice) <= odds.MAX_DICE and {*dice} <= {*self.view.city.faces}:
            return self.solution(len(dice)).value(dice, min(rolls, odds.MAX_ROLLS))
        return self.payoff(dice)

    def payoff(self, hand: Dice) -> float:
        """Return the chance of winning after a final hand."""
        return self.result(self.scorer.tally(hand))[0]

    def result(self, tally: Tally) -> tuple[float, int, bool]:
        """Return a hand's chance of winning, its stars, and whether it eliminates a rival."""
        attacks, hearts, energy, destruction, celebrity, ouches = tally[:6]
        claims, stars, bonus_health, damage, again, wins = tally[6:]
        me, evaluator = self.me, self.evaluator
        if (key := (attacks, ouches, damage)) not in self._fights:
            self._fights[key] = self._fight(*key)
        opposition, most_health, kills, inside, prize, pay, points = self._fights[key]
        stars, energy = stars + prize, energy + pay
        points += claims * self.level + again * POINTS["extra_turn"]
        if hearts >= self._hearts_to_evolve:
            points += _EVOLUTION * self.turns
        due, fire = self._damage_due, 0
        for saved, relief in self._cures and self._cures[:hearts]:
            hearts, due, points = hearts - 1, max(0, due - saved), points + relief
        healing = hearts + self._extra_healing if hearts and not me.inside else 0
        if city := self.new_york:
            rewards = self._destroy(city, destruction, ouches > 0) if destruction else _NOTHING
            stars, energy = stars + rewards.stars, energy + rewards.energy
            healing += rewards.heal
            if ouches:  # it faces the army before it raises units, and after it destroys some
                fire = len(city.units[BOROUGH_OF[me.place]]) + min(0, rewards.units)
            if city.superstar == me.seat:
                stars += celebrity
            elif celebrity >= faces.FACES_FOR_SUPERSTAR:
                stars += celebrity - faces.FACES_FOR_SUPERSTAR + 1
                points += _SUPERSTAR * self.turns
        if wins or (claims and self.summit):
            return 1, stars, kills
        health = min(me.health + healing + bonus_health - fire, me.max_health) - due
        advantage, for_sale, bought_damage = self._buying_power[
            energy if energy < _MAX_ENERGY else -1
        ]
        total = me.stars + stars
        chance = evaluator.chance(
            health, total, inside, advantage + evaluator.weights.point * points, opposition
        )
        if chance and (total + for_sale >= STARS_TO_WIN or most_health <= bought_damage):
            chance = max(chance, _SURE)
        return chance, stars, kills

    def _destroy(self, view: NewYorkView, count: int, firing: bool) -> Rewards:
        if (count, firing) not in self._rewards:
            self._rewards[count, firing] = best_rewards(
                view, BOROUGH_OF[self.me.place], count, firing
            )
        return self._rewards[count, firing]

    def _fight(self, attacks: int, ouches: int, damage: int) -> Fight:
        me, evaluator, city = self.me, self.evaluator, self.new_york
        statue = city is not None and ouches >= faces.FACES_FOR_CITY_FIRE and city.statue != me.seat
        opposition, points, staying, healths = 0.0, 0.0, 0, []
        for rival in evaluator.rivals:
            wound = attacks if rival.seat in self.targets else 0
            health = rival.health - wound - damage - (self._fire(rival, ouches) if ouches else 0)
            inside = rival.inside and health > (LOW_HEALTH if wound else 0)
            robbed = statue and city is not None and city.statue == rival.seat
            opposition += evaluator.rival_strength(
                rival, health, rival.stars - faces.STATUE_STARS * robbed, inside
            )
            staying += inside
            healths.append(health)
            if wound and self.beauty and self.beauty.holder == rival.seat:
                points += POINTS["dice"] * self.beauty.card.extra_dice
        room = 1 + (sum(health > 0 for health in healths) + 1 >= MONSTERS_FOR_TWO_INSIDE)
        enters = not me.inside and staying < room
        paid = self.view.city.entry if enters else Reward()
        stars = paid.stars + faces.STATUE_STARS * statue
        most_health, kills = max(healths, default=0), any(health <= 0 for health in healths)
        return Fight(
            opposition, most_health, kills, me.inside or enters, stars, paid.energy, points
        )

    def _fire(self, rival: MonsterView, ouches: int) -> int:
        borough = BOROUGH_OF[rival.place]
        near = borough == BOROUGH_OF[self.me.place]
        needed = faces.FACES_FOR_BOROUGH_FIRE if near else faces.FACES_FOR_CITY_FIRE
        return len(self.new_york.units[borough]) if self.new_york and ouches >= needed else 0

    def _next_level(self, seen: TowerView) -> tuple[float, bool]:
        """Return the points for claiming the next level, and whether that level is the top."""
        levels = seen.tower.levels
        lacking = [level for level in levels if seen.holders[level.name] != self.me.seat]
        if len(lacking) <= 1:
            return 0, True
        level = lacking[0]
        bonus = self.turns * (level.stars + level.heal + POINTS["energy"] * level.energy)
        seized = seen.holders[level.name] is not None
        share = 1 / len(self.evaluator.rivals) if seized and self.evaluator.rivals else 0
        return bonus * (1 + share) + 4 / (len(lacking) - 1) ** 2, False
