"""The payoff of each final hand: the chance of winning once its faces are resolved."""

from collections.abc import Iterator
from math import comb, inf, prod
from typing import NamedTuple

from kotx import odds
from kotx.bots.card_values import POINTS
from kotx.bots.changes import NOTHING, Change, combine
from kotx.bots.situation import LOW_HEALTH, Limits
from kotx.bots.strong.boroughs import Rewards, best_rewards
from kotx.bots.strong.evaluator import Evaluator
from kotx.bots.strong.hands import ExtraFace, HandScorer, Tally, all_tallies
from kotx.bots.strong.market import buying_power
from kotx.bots.valuation import Valuation
from kotx.core.chance import Dice
from kotx.core.dice import Die
from kotx.evolutions import Beauty, BeautyView, Evolutions
from kotx.kaiju.base.table import MONSTERS_FOR_TWO_INSIDE, STARS_TO_WIN, City, Reward
from kotx.kaiju.view import CityView, MonsterView
from kotx.new_york import faces
from kotx.new_york.board import BOROUGH_OF
from kotx.new_york.view import NewYorkView
from kotx.towers import Towers, TowerView

_EVOLUTION = 0.75  # points a turn
_SUPERSTAR = 0.5  # points a turn
_MAX_ENERGY = 8  # that a roll is expected to bring
_SURE = 0.999  # a win that still has to be bought
_MAX_HANDS = 120_000  # of all sizes; eight dice with Fate and Berserk make 90,090
_NO_REWARDS = Rewards()


class Fight(NamedTuple):
    """Holds the position after a hand's attacks and Ouch! faces."""

    opposition: float
    most_health: int
    kills: bool
    inside: bool
    stars: int
    energy: int
    points: float


class Omen(NamedTuple):
    """Holds what the faces of extra dice do, besides counting as ordinary ones."""

    change: Change
    """What comes before the dice resolve."""
    harm: int
    limits: Limits
    shielded: tuple[int, ...]
    """The rivals that can lose no health."""


class TurnSolver:
    """Works out the chance of winning after each way that the bot's roll can end."""

    def __init__(self, view: CityView) -> None:
        self.view, self.me = view, view.me
        self.valuation = valuation = Valuation(view)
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
        limits = valuation.limits(self.me.seat)
        extra = tuple(self._extra_faces(blank))
        self.scorer = HandScorer(
            view.city, self.me.place, claim, abilities, frozen, blank + limits.blank, extra
        )
        self._omens: dict[tuple[Dice, tuple[int, ...]], Omen] = {}
        shielded = [r.seat for r in valuation.rivals if "losses" in valuation.limits(r.seat).barred]
        self._no_omen = Omen(NOTHING, 0, limits, tuple(shielded))

        self._buying_power = buying_power(self.evaluator, _MAX_ENERGY)
        self._damage_due = valuation.end_of_turn_damage()
        self._cures = [  # the damage and the points that each heart spent on a token saves
            (
                sum(a.damage for a in c.effects if a.when == "end-of-turn"),
                -valuation.lasting_points(c),
            )
            for c in (
                valuation.curable_tokens()
                if limits._replace(barred=()).heals(self.me.inside)
                else ()
            )
        ]
        self._cures.sort(reverse=True)
        self._extra_healing = sum(ability.extra_healing for ability in always)
        self._fights: dict[tuple[object, ...], Fight] = {}
        self._rewards: dict[tuple[int, bool], Rewards] = {}
        self._solutions: dict[tuple[int, tuple[Die, ...]], odds.Solution] = {}

    def solution(self, dice: int, extra: tuple[Die, ...] = ()) -> odds.Solution:
        """Return the best way to reroll so many ordinary dice, and the extra ones."""
        if (dice, extra) not in self._solutions:
            different, which = all_tallies(self.scorer, dice, extra)
            chances = [self.result(tally)[0] for tally in different]
            self._solutions[dice, extra] = odds.solve(
                [chances[place] for place in which],
                dice,
                faces=self.view.city.faces,
                locked=self.locked_among(extra),
                extra=extra,
            )
        return self._solutions[dice, extra]

    def locked_among(self, extra: tuple[Die, ...]) -> set[str]:
        """Return the locked faces that are on the ordinary dice or on these."""
        return self.locked & {*self.view.city.faces, *(f for die in extra for f in die.sides)}

    def chance(self, dice: Dice, rolls: int) -> float:
        """Return the chance of winning from a roll, with so many rerolls left."""
        if rolls and dice and is_solvable(city := self.view.city, dice):
            return self.solution(*pool_of(city, dice)).value(dice, min(rolls, odds.MAX_ROLLS))
        return self.payoff(dice)

    def payoff(self, hand: Dice) -> float:
        """Return the chance of winning after a final hand."""
        return self.result(self.scorer.tally(hand))[0]

    def result(self, tally: Tally) -> tuple[float, int, bool]:
        """Return a hand's chance of winning, its stars, and whether it eliminates a rival."""
        attacks, hearts, energy, destruction, celebrity, ouches = tally[:6]
        claims, stars, bonus_health, damage, again, wins = tally[6:12]
        me, evaluator = self.me, self.evaluator
        early, harm, limits, shielded = self._omen(tally.extra, tally.times)
        if (key := (attacks, ouches, damage, tally.extra, tally.times)) not in self._fights:
            self._fights[key] = self._fight(attacks, ouches, damage, early, shielded)
        opposition, most_health, kills, inside, prize, pay, points = self._fights[key]
        stars, energy = stars + prize, energy + pay
        claims = claims and not early.leave
        points += claims * self.level + again * POINTS["extra_turn"]
        if hearts >= self._hearts_to_evolve:
            points += _EVOLUTION * self.turns
        due, fire = self._damage_due, 0
        for saved, relief in self._cures and self._cures[:hearts]:
            hearts, due, points = hearts - 1, max(0, due - saved), points + relief
        heals = hearts and limits.heals(bool(early.enter or (me.inside and not early.leave)))
        healing = hearts + self._extra_healing if heals else 0
        if city := self.new_york:
            rewards = self._destroy(city, destruction, ouches > 0) if destruction else _NO_REWARDS
            stars, energy = stars + rewards.stars, energy + rewards.energy
            healing += rewards.heal
            if ouches:  # it faces the army before it raises units, and after it destroys some
                fire = len(city.units[BOROUGH_OF[me.place]]) + min(0, rewards.units)
            if city.superstar == me.seat:
                stars += celebrity
            elif celebrity >= faces.FACES_FOR_SUPERSTAR:
                stars += celebrity - faces.FACES_FOR_SUPERSTAR + 1
                points += _SUPERSTAR * self.turns
        health, due = min(me.health + early.heal, me.max_health) - early.damage, due + harm
        if barred := limits.barred:
            stars, energy = stars * ("stars" not in barred), energy * ("energy" not in barred)
            due *= "losses" not in barred
        if health > 0 and (wins or early.win or (claims and self.summit)):
            return 1, stars, kills
        if health > 0 or not early.damage:  # else it falls before its dice can heal it
            health = min(health + healing + bonus_health - fire, me.max_health) - due
        energy += early.energy
        advantage, for_sale, bought_damage = self._buying_power[max(0, min(energy, _MAX_ENERGY))]
        if energy < 0:
            advantage += evaluator.energy_worth * energy
        total, points = me.stars + stars + early.stars, points + early.points
        chance = evaluator.chance(
            health, total, inside, advantage + evaluator.weights.point * points, opposition
        )
        if chance and (total + for_sale >= STARS_TO_WIN or most_health <= bought_damage):
            chance = max(chance, _SURE)
        return chance, stars, kills

    def _extra_faces(self, blank: Dice) -> Iterator[ExtraFace]:
        valuation, seat = self.valuation, self.me.seat
        for die in self.view.city.extra_dice:
            for face in die.faces:
                change, abilities = valuation.of_face(face)
                limits = valuation.limits(seat, face)
                differs = limits != valuation.limits(seat)
                is_plain = die.counts_as.get(face) and face not in die.harm
                if differs or abilities or change != NOTHING or not is_plain:
                    yield ExtraFace(face, abilities, blank + limits.blank if differs else None)

    def _omen(self, faces: Dice, times: tuple[int, ...]) -> Omen:
        if not faces:
            return self._no_omen
        if (faces, times) not in self._omens:
            valuation, city = self.valuation, self.view.city
            changes = [valuation.of_face(face)[0] for face in faces]
            abilities = [a for face in dict.fromkeys(faces) for a in valuation.of_face(face)[1]]
            changes += [
                valuation.of_ability(a, times=n) for a, n in zip(abilities, times, strict=False)
            ]
            change = combine(changes)
            added = valuation.points(Change(added=change.added)) if change.added else 0
            limits = valuation.limits(self.me.seat, valuation.limiting_face(faces))
            # A shield goes with its card, and is taken to pass to the bot if the bot gains one.
            lifted = any(face in city.die_of(face).turns_up for face in faces)
            lifted = lifted or "losses" in {*limits.barred} - {*self._no_omen.limits.barred}
            self._omens[faces, times] = Omen(
                change._replace(points=change.points + added),
                sum(city.die_of(face).harm.get(face, 0) for face in faces),
                limits,
                () if lifted else self._no_omen.shielded,
            )
        return self._omens[faces, times]

    def _destroy(self, view: NewYorkView, count: int, firing: bool) -> Rewards:
        if (count, firing) not in self._rewards:
            self._rewards[count, firing] = best_rewards(
                view, BOROUGH_OF[self.me.place], count, firing
            )
        return self._rewards[count, firing]

    def _fight(
        self, attacks: int, ouches: int, damage: int, early: Change, shielded: tuple[int, ...]
    ) -> Fight:
        me, evaluator, city = self.me, self.evaluator, self.new_york
        statue = city is not None and ouches >= faces.FACES_FOR_CITY_FIRE and city.statue != me.seat
        opposition, points, staying, healths = 0.0, 0.0, 0, []
        there = bool(early.enter or (me.inside and not early.leave))
        for rival in evaluator.rivals:
            hit = early.hit_on(rival.seat)
            inside = rival.inside and not hit.leave
            is_target = rival.seat in self.targets if there == me.inside else inside != there
            wound = attacks if is_target else 0
            loss = wound + damage + hit.damage + (self._fire(rival, ouches) if ouches else 0)
            if rival.seat in shielded:
                wound = loss = 0
            health = rival.health - loss
            inside = inside and health > (LOW_HEALTH if wound else 0)
            robbed = statue and city is not None and city.statue == rival.seat
            opposition += evaluator.rival_strength(
                rival, health, rival.stars - hit.stars - faces.STATUE_STARS * robbed, inside
            )
            staying += inside
            healths.append(health)
            if wound and self.beauty and self.beauty.holder == rival.seat:
                points += POINTS["dice"] * self.beauty.card.extra_dice
        room = 1 + (sum(health > 0 for health in healths) + 1 >= MONSTERS_FOR_TWO_INSIDE)
        enters = not me.inside and not early.leave and (there or staying < room)
        paid = self.view.city.entry if enters else Reward()
        stars = paid.stars + faces.STATUE_STARS * statue
        most_health, kills = max(healths, default=0), any(health <= 0 for health in healths)
        return Fight(opposition, most_health, kills, there or enters, stars, paid.energy, points)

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


def pool_of(city: City, roll: Dice) -> tuple[int, tuple[Die, ...]]:
    """Return the number of ordinary dice in a roll, and its extra dice."""
    extra = odds.dice_shown(roll, city.extra_dice)
    return len(roll) - len(extra), extra


def is_solvable(city: City, roll: Dice) -> bool:
    """Return True if a roll has few enough dice for exact odds to be quick."""
    dice, extra = pool_of(city, roll)
    hands = comb(dice + len(city.faces), dice) * prod([len(die.faces) + 1 for die in extra])
    return dice <= odds.MAX_DICE and hands <= _MAX_HANDS
