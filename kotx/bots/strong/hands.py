"""What each final hand shows, once the roller's cards have added to it and read it."""

from functools import lru_cache
from typing import NamedTuple

import attrs

from kotx import odds
from kotx.core.chance import Dice
from kotx.kaiju import Ability
from kotx.kaiju.base.table import City, Monster, Table


class Tally(NamedTuple):
    """Counts what one final hand brings. `damage` is dealt to each rival."""

    attacks: int
    hearts: int
    energy: int
    destruction: int
    celebrity: int
    ouches: int
    claims: bool
    stars: int
    # From cards alone.
    health: int
    damage: int
    extra_turn: bool
    wins: bool


@attrs.frozen
class HandScorer:
    """Tallies hands for one roller. `claim` is the face and count that would claim a level."""

    city: City
    place: str
    claim: tuple[str, int] | None
    abilities: tuple[Ability, ...]
    frozen: Dice = ()
    blank: Dice = ()

    def tally(self, hand: Dice) -> Tally:
        """Return the tally of a final hand, with the roller's abilities applied."""
        stars = energy = health = damage = 0
        extra_turn = wins = False
        hand = self._without_blanks(hand + self.frozen)
        if self.abilities:
            table = Table(monsters=[Monster(0, place=self.place)], dice=hand)
            table.city, table.listeners = self.city, {}
            for ability in self.abilities:
                added = ability.add * ability.times(table, 0) if ability.add else ()
                table.dice, table.added = table.dice + added, table.added + added
            hand = table.dice = self._without_blanks(table.dice)
            for ability in self.abilities:
                if not (times := ability.times(table, 0)):
                    continue
                if ability.to != "self":
                    damage += ability.damage * times
                if ability.to in ("self", "everyone"):
                    stars += ability.stars * times
                    energy += ability.energy * times
                    health += (ability.heal - ability.damage) * times
                    extra_turn, wins = extra_turn or ability.extra_turn, wins or ability.win
        count = hand.count
        return Tally(
            count(self.city.attack),
            count(self.city.heal),
            max(0, count("energy") + energy),
            count("destruction"),
            count("celebrity"),
            count("ouch"),
            self.claim is not None and count(self.claim[0]) >= self.claim[1],
            odds.number_stars(hand) + stars,
            health,
            damage,
            extra_turn,
            wins,
        )

    def _without_blanks(self, dice: Dice) -> Dice:
        return tuple(face for face in dice if face not in self.blank) if self.blank else dice


@lru_cache(maxsize=256)
def all_tallies(scorer: HandScorer, dice: int) -> tuple[list[Tally], list[int]]:
    """Return the distinct results, and which of them each of `odds.hands` makes."""
    places: dict[Tally, int] = {}
    every = map(scorer.tally, odds.hands(dice, scorer.city.faces))
    which = [places.setdefault(tally, len(places)) for tally in every]
    return [*places], which
