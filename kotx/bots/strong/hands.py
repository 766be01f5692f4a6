"""What each final hand shows, once the roller's cards have added to it and read it."""

from functools import lru_cache
from typing import NamedTuple

import attrs

from kotx import odds
from kotx.core.chance import Dice
from kotx.kaiju import Ability, Die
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
    extra: Dice = ()
    """The faces of extra dice that do more than count as ordinary ones."""
    times: tuple[int, ...] = ()
    """How many times over each ability of those faces applies."""


class ExtraFace(NamedTuple):
    """A face that does more than count as ordinary ones, with its abilities that read the dice."""

    face: str
    abilities: tuple[Ability, ...]
    blank: Dice | None
    """The faces that do nothing beside it, if it changes them."""


@attrs.frozen
class HandScorer:
    """Tallies hands for one roller. `claim` is the face and count that would claim a level."""

    city: City
    place: str
    claim: tuple[str, int] | None
    abilities: tuple[Ability, ...]
    frozen: Dice = ()
    blank: Dice = ()
    extra: tuple[ExtraFace, ...] = ()

    def tally(self, hand: Dice) -> Tally:
        """Return the tally of a final hand, with the roller's abilities applied."""
        stars = energy = health = damage = 0
        extra_turn = wins = False
        blank, hand = self.blank, hand + self.frozen
        shown: Dice = ()
        applied: tuple[int, ...] = ()
        for extra in self.extra:
            if extra.face in hand:
                shown += (extra.face,) * hand.count(extra.face)
                blank = blank if extra.blank is None else extra.blank
                if extra.abilities:
                    table = self._table(hand)
                    applied += tuple([ability.times(table, 0) for ability in extra.abilities])
        hand = _without(self.city.counted(hand), blank)
        if self.abilities:
            table = self._table(hand + tuple([f for f in shown if not self.city.counts_as(f)]))
            for ability in self.abilities:
                added = ability.add * ability.times(table, 0) if ability.add else ()
                table.dice, table.added = table.dice + added, table.added + added
            hand = table.dice = _without(table.dice, blank)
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
            shown,
            applied,
        )

    def _table(self, dice: Dice) -> Table:
        table = Table(monsters=[Monster(0, place=self.place)], dice=dice)
        table.city, table.listeners = self.city, {}
        return table


def _without(dice: Dice, blank: Dice) -> Dice:
    return tuple([face for face in dice if face not in blank]) if blank else dice


@lru_cache(maxsize=256)
def all_tallies(
    scorer: HandScorer, dice: int, extra: tuple[Die, ...] = ()
) -> tuple[list[Tally], list[int]]:
    """Return the distinct results, and which of them each of `odds.hands` makes."""
    places: dict[Tally, int] = {}
    every = map(scorer.tally, odds.hands(dice, scorer.city.faces, extra))
    which = [places.setdefault(tally, len(places)) for tally in every]
    return [*places], which
