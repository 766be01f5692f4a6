"""The payoff of each final hand: the outlook once its faces have had their effects."""

from typing import NamedTuple

from kotx import odds
from kotx.bots.shopping import LOW_HEALTH
from kotx.bots.strong.boroughs import Wreckage, wreckage
from kotx.bots.strong.hands import Reader, Tally, tallies
from kotx.bots.strong.market import reaches
from kotx.bots.strong.outlook import Outlook
from kotx.bots.strong.values import DIE, ENERGY, TOKEN, TURN, turns_to_come
from kotx.core.chance import Dice
from kotx.evolutions import Beauty, BeautyView
from kotx.kaiju.table import MONSTERS_FOR_TWO_INSIDE, STARS_TO_WIN, Reward
from kotx.kaiju.view import CityView, MonsterView
from kotx.new_york import faces
from kotx.new_york.board import BOROUGH_OF
from kotx.new_york.view import NewYorkView
from kotx.towers import Towers, TowerView

_HEARTS_TO_EVOLVE = 3  # a pack may change it, but no view says so
_EVOLUTION = 0.75  # points a turn
_SUPERSTAR = 0.5  # points a turn
_MAX_ENERGY = 8  # that a roll is expected to bring
_SURE = 0.999  # a win that still has to be bought
_NOTHING = Wreckage()


class Fight(NamedTuple):
    """What a hand's attacks and Ouch! faces leave behind."""

    field: float
    toughest: int
    kills: bool
    inside: bool
    stars: int
    energy: int
    points: float


class Result(NamedTuple):
    chance: float
    stars: int = 0
    kills: bool = False


class Turn:
    """The bot's own turn, from before its dice resolve."""

    def __init__(self, view: CityView) -> None:
        self.view, self.me = view, view.me
        self.outlook = outlook = Outlook(view)
        self.kit, self.turns = outlook.kit, turns_to_come(outlook)
        self.new_york = view if isinstance(view, NewYorkView) else None
        self.beauty: BeautyView | None = view.plugins.get(Beauty.name)
        holder = self.beauty.holder if self.beauty else None
        hunting = "hunt-for-beauty" in self.kit.behaviours and holder != view.seat
        self.quarry = holder if hunting else None
        self.locked = {face for ability in self.kit.abilities for face in ability.locked}
        self.locked |= {view.city.attack} if self.quarry is not None else set()

        tower: TowerView | None = view.plugins.get(Towers.name)
        claim = (tower.tower.face, tower.tower.count) if tower and self.me.inside else None
        self.level, self.summit = self._next_level(tower) if tower else (0.0, False)
        reading = tuple(a for a in self.kit.abilities if a.when == "roll")
        self.reader = Reader(view.city, self.me.place, claim, reading)

        self._reaches = reaches(outlook, _MAX_ENERGY)
        self._poison = self.kit.tokens.count("poison")
        self._tokens = 0 if self.me.inside else self._poison + self.kit.tokens.count("shrink")
        self._mending = sum(ability.extra_healing for ability in self.kit.abilities)
        self._fights: dict[tuple[int, int, int], Fight] = {}
        self._wrecks: dict[tuple[int, bool], Wreckage] = {}
        self._solutions: dict[int, odds.Solution] = {}

    def solution(self, dice: int) -> odds.Solution:
        if dice not in self._solutions:
            different, which = tallies(self.reader, dice)
            chances = [self.result(tally).chance for tally in different]
            self._solutions[dice] = odds.solve(
                [chances[place] for place in which],
                dice,
                faces=self.view.city.faces,
                locked=self.locked,
            )
        return self._solutions[dice]

    def payoff(self, hand: Dice) -> float:
        return self.result(self.reader.tally(hand)).chance

    def result(self, tally: Tally) -> Result:
        attacks, hearts, energy, wrecking, fame, ouches, claims, stars, mend, blow, again, wins = (
            tally
        )
        me, outlook = self.me, self.outlook
        if (key := (attacks, ouches, blow)) not in self._fights:
            self._fights[key] = self._fight(*key)
        field, toughest, kills, inside, prize, pay, points = self._fights[key]
        stars, energy = stars + prize, energy + pay
        points += claims * self.level + again * TURN
        if hearts >= _HEARTS_TO_EVOLVE and self.kit.can_evolve:
            points += _EVOLUTION * self.turns
        poison, fire = self._poison, 0
        if self._tokens and hearts:
            cured = min(hearts, self._tokens)
            hearts, poison = hearts - cured, max(0, poison - cured)
            points += cured * TOKEN * self.turns
        healing = hearts + self._mending if hearts and not me.inside else 0
        if city := self.new_york:
            wreck = self._wreck(city, wrecking, ouches > 0) if wrecking else _NOTHING
            stars, energy, healing = (
                stars + wreck.stars,
                energy + wreck.energy,
                healing + wreck.heal,
            )
            if ouches:  # it faces the army before it raises units, and after it destroys some
                fire = len(city.units[BOROUGH_OF[me.place]]) + min(0, wreck.units)
            if city.superstar == me.seat:
                stars += fame
            elif fame >= faces.FACES_FOR_SUPERSTAR:
                stars += fame - faces.FACES_FOR_SUPERSTAR + 1
                points += _SUPERSTAR * self.turns
        if wins or (claims and self.summit):
            return Result(1, stars, kills)
        health = min(me.health + healing + mend - fire, me.max_health) - poison
        edge, for_sale, bought_blow = self._reaches[min(energy, _MAX_ENERGY)]
        total = me.stars + stars
        chance = outlook.chance(health, total, inside, edge + outlook.weights.point * points, field)
        if chance and (total + for_sale >= STARS_TO_WIN or toughest <= bought_blow):
            chance = max(chance, _SURE)
        return Result(chance, stars, kills)

    def _wreck(self, view: NewYorkView, count: int, firing: bool) -> Wreckage:
        if (count, firing) not in self._wrecks:
            self._wrecks[count, firing] = wreckage(view, BOROUGH_OF[self.me.place], count, firing)
        return self._wrecks[count, firing]

    def _fight(self, attacks: int, ouches: int, blow: int) -> Fight:
        me, outlook, city = self.me, self.outlook, self.new_york
        statue = city is not None and ouches >= faces.FACES_FOR_CITY_FIRE and city.statue != me.seat
        field, points, staying, healths = 0.0, 0.0, 0, []
        for rival in outlook.rivals:
            wound = self._wound(rival, attacks) if attacks else 0
            health = rival.health - wound - blow - (self._fire(rival, ouches) if ouches else 0)
            inside = rival.inside and health > (LOW_HEALTH if wound else 0)
            robbed = statue and city is not None and city.statue == rival.seat
            field += outlook.rival(rival, health, rival.stars - faces.STATUE_STARS * robbed, inside)
            staying += inside
            healths.append(health)
            if wound and self.beauty and self.beauty.holder == rival.seat:
                points += DIE * self.beauty.card.extra_dice
        room = 1 + (sum(health > 0 for health in healths) + 1 >= MONSTERS_FOR_TWO_INSIDE)
        enters = not me.inside and staying < room
        paid = self.view.city.entry if enters else Reward()
        stars = paid.stars + faces.STATUE_STARS * statue
        toughest, kills = max(healths, default=0), any(health <= 0 for health in healths)
        return Fight(field, toughest, kills, me.inside or enters, stars, paid.energy, points)

    def _wound(self, rival: MonsterView, attacks: int) -> int:
        if self.quarry is not None:
            reached = rival.seat == self.quarry
        else:
            reached = rival.inside != self.me.inside or "nova-breath" in self.kit.behaviours
        wound = attacks * reached * self.kit.number("shadow-double", "times", 1)
        wound += self.kit.number("fire-breathing", "damage") * reached
        blocked = self.outlook.kits[rival.seat].number("armor-plating", "blocks")
        return 0 if wound == blocked else wound

    def _fire(self, rival: MonsterView, ouches: int) -> int:
        borough = BOROUGH_OF[rival.place]
        near = borough == BOROUGH_OF[self.me.place]
        needed = faces.FACES_FOR_BOROUGH_FIRE if near else faces.FACES_FOR_CITY_FIRE
        return len(self.new_york.units[borough]) if self.new_york and ouches >= needed else 0

    def _next_level(self, seen: TowerView) -> tuple[float, bool]:
        """The points for the next claim, and whether it is of the top."""
        levels = seen.tower.levels
        lacking = [level for level in levels if seen.holders[level.name] != self.me.seat]
        if len(lacking) <= 1:
            return 0, True
        level = lacking[0]
        bonus = self.turns * (level.stars + level.heal + ENERGY * level.energy)
        seized = seen.holders[level.name] is not None
        share = 1 / len(self.outlook.rivals) if seized and self.outlook.rivals else 0
        return bonus * (1 + share) + 4 / (len(lacking) - 1) ** 2, False
