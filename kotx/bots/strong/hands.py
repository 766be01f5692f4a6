"""What each final hand shows, once the roller's cards have added to it and read it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import attrs
import numpy as np

from kotx import odds
from kotx.bots.situation import table_with
from kotx.bots.strong.net import Array
from kotx.core.chance import Dice
from kotx.kaiju import Ability, Die
from kotx.kaiju.base.table import City

Shown = tuple[Dice, tuple[int, ...]]
"""The extra faces that do more than count as ordinary ones, and how often each ability applies."""


class Tally(NamedTuple):
    """Counts what a final hand brings, or with arrays many hands. `damage` goes to each rival."""

    attacks: Any
    hearts: Any
    energy: Any
    destruction: Any
    celebrity: Any
    ouches: Any
    claims: Any
    draws: Any
    stars: Any
    # From cards alone.
    health: Any
    damage: Any
    extra_turn: Any
    wins: Any
    shown: Any
    """The place of the hand's extra faces in `Hands.shown`."""


class Hands(NamedTuple):
    """The different tallies of some hands, and which of them each hand has."""

    tallies: Tally
    shown: list[Shown]
    which: Array


class ExtraFace(NamedTuple):
    """A face that does more than count as ordinary ones, with its abilities that read the dice."""

    face: str
    abilities: tuple[Ability, ...]
    blank: Dice | None
    """The faces that do nothing beside it, if it changes them."""


@attrs.frozen
class HandScorer:
    """Tallies hands for one roller. `claim` and `draw` are the face and count that each needs."""

    city: City
    place: str
    claim: tuple[str, int] | None
    draw: tuple[str, int] | None
    abilities: tuple[Ability, ...] = ()
    frozen: Dice = ()
    blank: Dice = ()
    extra: tuple[ExtraFace, ...] = ()

    def tally(self, hands: Iterable[Dice]) -> Hands:
        """Return the tallies of these final hands, with the roller's abilities applied."""
        shown: dict[Shown, int] = {((), ()): 0}
        places: dict[Tally, int] = {}
        which = [places.setdefault(self._tally(hand, shown), len(places)) for hand in hands]
        return Hands(Tally._make(np.array([*places], int).T.copy()), [*shown], np.array(which))

    def _tally(self, hand: Dice, known: dict[Shown, int]) -> Tally:
        stars = energy = health = damage = 0
        extra_turn = wins = False
        city, blank, hand = self.city, self.blank, hand + self.frozen
        shown: Dice = ()
        applied: tuple[int, ...] = ()
        for extra in self.extra:
            if extra.face in hand:
                shown += (extra.face,) * hand.count(extra.face)
                blank = blank if extra.blank is None else extra.blank
                if extra.abilities:
                    table = table_with(city, self.place, hand)
                    applied += tuple([ability.times(table, 0) for ability in extra.abilities])
        hand = _without(city.counted(hand), blank)
        if self.abilities:
            idle = tuple([face for face in shown if not city.counts_as(face)])
            table = table_with(city, self.place, hand + idle)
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
            count(city.attack),
            count(city.heal),
            max(0, count("energy") + energy),
            count("destruction"),
            count("celebrity"),
            count("ouch"),
            self.claim is not None and count(self.claim[0]) >= self.claim[1],
            self.draw is not None and count(self.draw[0]) >= self.draw[1],
            odds.number_stars(hand) + stars,
            health,
            damage,
            extra_turn,
            wins,
            known.setdefault((shown, applied), len(known)),
        )


def _without(dice: Dice, blank: Dice) -> Dice:
    return tuple([face for face in dice if face not in blank]) if blank else dice


@lru_cache(maxsize=1024)
def all_hands(scorer: HandScorer, dice: int, extra: tuple[Die, ...] = ()) -> Hands:
    """Return the tallies of `odds.hands`."""
    return scorer.tally(odds.hands(dice, scorer.city.faces, extra))
