"""What a card is worth in no position in particular. A point is about one star or one health."""

from collections.abc import Mapping
from functools import cache
from math import fsum, sqrt

from kotx import odds
from kotx.bots.situation import Situation
from kotx.kaiju import Ability, Card
from kotx.kaiju.base.table import DICE, STARS_TO_WIN

UNKNOWN = 0.2
"""The points for an effect or an ability key that no table here lists."""
POINTS: Mapping[str, float] = {
    "stars": 1,
    "energy": 0.5,
    "heal": 1,
    "heal_fully": 5,
    "damage": -1,
    "revive": 1.5,
    "enter": 1,
    "leave": 0,
    "extra_turn": 5,
    "skip_turn": -3,
    "end_turn": -4,
    "win": STARS_TO_WIN,
    "add": 0.6,
    "change_die": 0.3,
    "extra_roll": 1,
    "dice": 1.2,
    "rolls": 0.7,
    "one_roll": -1,
    "no_yield": -0.5,
    "locked": -0.6,
    "max_health": 0.15,
    "extra_healing": 0.6,
    "extra_energy": 0.5,
    "discount": 0.3,
    "weakens": 0.1,
    "prevent": 1,
    "immune": 3,
    "discard": 0,
}
"""The points for one unit of each key of an `Ability`, to the monster that it affects."""
FREQUENCY: Mapping[str, float] = {
    **dict.fromkeys(("always", "start-of-turn", "roll", "end-of-turn"), 1),
    **dict.fromkeys(("any-time", "own-turn", "before-roll", "rolling", "after-roll"), 1),
    **dict.fromkeys(("attack", "wounding", "damaging", "wounded", "damaged", "before-loss"), 0.7),
}
"""How many times a turn each `when` comes. Any other comes one turn in four."""
ATTACK = 1.5
"""The points for one attack face."""


class CardValues(Situation):
    """Turns cards into points."""

    def unspent_share(self) -> float:
        """Return the share of its best use that a token, counter or one-use card is worth."""
        return 0.6

    def card_points(self, card: Card) -> float:
        """Return the points for all that a card does, in no position in particular."""
        once = [self.ability_points(a) for a in card.effects if a.when == "played"]
        return self.lasting_points(card) + (0 if card.waits else fsum(once))

    def lasting_points(self, card: Card, counters: int | None = None) -> float:
        """Return the points that a card in play will bring in the rest of the game."""
        each_turn, uses, once = [card.worth or 0], [0.0], [0.0]
        for ability in card.effects:
            if ability.when == "played" and not card.waits:
                continue
            points = self.ability_points(ability, gives_tokens=card.kind != "token")
            if ability.spend:
                uses.append(points)
            elif ability.discard or ability.when == "played":
                once.append(points)
            else:
                each_turn.append(points * self._frequency(ability))
        counters = card.counters if counters is None else counters
        unspent = (2 * sqrt(counters) - 1 if counters else 0) * max(uses)  # each adds less
        copies = counters if card.kind == "token" and counters else 1
        return self.turns * fsum(each_turn) * copies + self.unspent_share() * (unspent + fsum(once))

    def _token_points(self, token: str, count: int) -> float:
        card = self.catalogue.get(f"tokens:{token}")
        return (card and count and self.lasting_points(card, count)) or UNKNOWN * count

    def ability_points(self, ability: Ability, gives_tokens: bool = True) -> float:
        """Return the points for one use of an ability, to its holder."""
        attacks = (*ability.add, *ability.change_die).count(self.view.city.attack)
        terms = [(ATTACK - POINTS["add"]) * attacks]
        for key, amount in amounts(ability):
            if key == "token" and ability.token and gives_tokens:
                terms.append(self.unspent_share() * self._token_points(ability.token, 1))
            else:
                terms.append(POINTS.get(key, UNKNOWN) * amount)
        points = fsum(terms) * {"self": 1, "everyone": 0}.get(ability.to, -1)
        # An optional ability is used when it helps most, which makes up for half of its cost.
        return max(0, points - POINTS["energy"] * ability.cost / 2) if ability.optional else points

    def _frequency(self, ability: Ability) -> float:
        often = FREQUENCY.get(ability.when, 0.25) * (0.3 if ability.given else 1)
        if ability.when == "zero" and len(self.rivals) == 1:
            often /= 10  # the game goes on only if the rival is rescued
        if ability.inside is not None:
            often *= 0.5 if len(self.rivals) == 1 else 0.3 if ability.inside else 0.7
        return often * _roll_chance(tuple(sorted(ability.rolled.values())) or (ability.alike or 0,))

    def curable_tokens(self) -> list[Card]:
        """Return the bot's harmful tokens that a heart may remove."""
        heart = self.view.city.heal
        cards = [
            self.catalogue[held.key]
            for held in self.held
            if (held.zone, held.holder) == ("token", self.me.seat) and held.key in self._behaviours
            if getattr(self._behaviours[held.key], "cure", heart) == heart
            for _ in range(held.counters)
        ]
        return [card for card in cards if self.lasting_points(card) < 0]


def amounts(ability: Ability) -> list[tuple[str, int]]:
    """Return each of an ability's effects, with its size."""
    values = ((key, getattr(ability, key)) for key in ability.effect_names())
    return [(k, len(v) if type(v) is tuple else v if type(v) is int else 1) for k, v in values]


@cache
def _roll_chance(counts: tuple[int, ...]) -> float:
    """Return how often a turn ends with so many of some faces. Few try for a hard roll."""
    if not any(counts):
        return 1
    wanted = list(zip("123456", counts, strict=False))
    best = odds.chance(
        lambda hand: all(hand.count(f) >= n for f, n in wanted), DICE, faces=range(1, 7)
    )
    return best * (0.4 + 0.5 * best)
