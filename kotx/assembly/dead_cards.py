"""Finds the parts of a card that are well formed, but could never change a game.

There are three tests. A condition must be able to hold, an effect must have something to act on,
and a lasting effect must be in force at some point where it counts. Each asks whether two sets of
`Point`s meet.

The sets are generous: other cards may hurt, heal or pay any monster at any time, and move it at
any time once the turn has started.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from kotx.kaiju import Ability, Card, CardRule, City
from kotx.kaiju.runtime.abilities import MODIFIERS

START, BEFORE_ROLL, FIRST_ROLL, ROLLING, ROLLED, RESOLVE, YIELD, ENTER, BUY, END, OVER = range(11)


class Point(NamedTuple):
    """A phase, whether it is of the monster's own turn, and the monster's place."""

    phase: int
    own_turn: bool
    place: str


class Span(NamedTuple):
    """The phases of a monster's own turn and of its rivals' turns, and its side of the board."""

    own: Iterable[int] = ()
    rivals: Iterable[int] = ()
    side: str = "any"


_ALL, _STARTED = range(OVER), range(BEFORE_ROLL, OVER)
_ANYWHERE = Span(_ALL, _ALL)
_OCCASIONS = {
    **dict.fromkeys(("before-turn", "start-of-turn"), Span([START])),
    "before-roll": Span([BEFORE_ROLL]),
    "rolling": Span([ROLLING]),
    **dict.fromkeys(("after-roll", "roll"), Span([ROLLED])),
    **dict.fromkeys(("resolving", "attack", "wounding", "destroy", "superstar"), Span([RESOLVE])),
    **dict.fromkeys(("attacked", "wounded"), Span((), [RESOLVE])),
    "rivals-roll": Span((), [ROLLED]),
    "stay": Span((), [YIELD], "inside"),
    **dict.fromkeys(("yield", "after-yield"), Span((), [YIELD], "outside")),
    "before-enter": Span((), [ENTER], "outside"),
    "vacancy": Span([END], [ENTER, END], "outside"),
    "enter": Span(_STARTED, _STARTED, "entrance"),
    "after-enter": Span([ENTER]),
    **dict.fromkeys(("played", "purchase"), Span([BUY], [BUY])),
    "rivals-purchase": Span((), [BUY]),
    "end-of-turn": Span([END]),
    "own-turn": Span(_ALL),
    "any-time": Span(_ALL, range(RESOLVE, OVER)),
}
"""Where each `when` or `play` falls. The others come with a loss of health, and so anywhere.

A power card is bought in a buy phase, which may be a rival's. In a rival's turn, `any-time` begins
with the attack: a card that is meant for an earlier loss says `before-loss`.
"""
_READ = {
    **dict.fromkeys(
        ("dice", "rolls", "one_roll"), (Span([FIRST_ROLL]), "at a monster's first roll")
    ),
    "locked": (Span([ROLLING]), "while a monster rerolls"),
    "weakens": (Span([RESOLVE, YIELD]), "while a monster resolves its dice"),
    "no_yield": (Span((), [YIELD], "inside"), "when a monster in the centre is attacked"),
    "discount": (Span([BUY], [BUY]), "in a buy phase"),
}
"""Where each lasting effect counts, for the monster that it affects. The others count anywhere."""
_NOT_FOR_TOKENS = ("cost", "counters", "only_given", "cheaper_given")


def dead_parts(card: Card, city: City) -> Iterator[tuple[str, str]]:
    """Yield the place within a card of each part that could never act, and the cause."""
    if card.kind in ("token", "table"):
        noun = "token" if card.kind == "token" else "table-wide card"
        for key in (key for key in _NOT_FOR_TOKENS if getattr(card, key)):
            yield f".{key}", f"a {noun} is never bought or played; remove this key"
    evolution = card.kind in ("permanent", "temporary")
    got = card.play if evolution and card.play else "played"
    for key, facts in (("only_given", [card.only_given]), ("cheaper_given", card.cheaper_given)):
        for fact in filter(None, facts):
            points, why = _holds(fact, city)
            if not points & _falls(got, city):
                yield f".{key}", f'"{fact}" is never true {_at(got, "play")}: {why}'
    if card.cheaper_given and not card.cost and card.kind != "token":
        yield ".cheaper_given", "the card is already free; give it a cost"
    for number, ability in enumerate(card.effects, start=1):
        causes = _Check(card, ability, city).causes()
        yield from ((f".effects[#{number}]", cause) for cause in causes)


def dead_listeners(card: Card, behaviour: type[CardRule]) -> Iterator[tuple[str, str]]:
    """Yield a fault if a table-wide card's behaviour listens from a pile, where it never could."""
    for zone in ("market", "hand", "discards") if card.kind == "table" else ():
        if behaviour.listens_in(zone):
            yield ".behaviour", f'a table-wide card never listens with zone="{zone}"'


class _Check:
    """Judges one ability."""

    def __init__(self, card: Card, ability: Ability, city: City) -> None:
        self.card, self.ability, self.city = card, ability, city
        played = ability.when == "played"
        self.when = card.play if played and card.play else ability.when
        self.at = _at(self.when, "play" if played else "when")
        others = [other for other in card.effects if other is not ability]
        self.moved = bool(card.behaviour) or any(other.enter or other.leave for other in others)
        """True if the rest of the card may have moved monsters just before."""

    def causes(self) -> Iterator[str]:
        if self.ability.waits and self.ability.until == "end-of-turn" and self._comes_too_late():
            yield f'{self.at} never comes in the rest of the turn; write until = "next-turn"'
            return
        ability, city, names = self.ability, self.city, self.ability.effect_names()
        if self.when in ("destroy", "superstar") and not city.tiles:
            yield f'when = "{self.when}" never happens in {city.game}'
            return
        points, context = self._occasion(), self.at
        for condition, (holds, why) in self._conditions():
            if not points & holds:
                yield f"{condition} is never true {context}: {why}"
                return
            points, context = points & holds, f"{context}, with {condition}"
        for name in names:
            if name in MODIFIERS and ability.lasts:
                yield from self._lasting(name, points, context)
            elif cause := self._idle(name, points):
                yield f"{name} could do nothing {context}: {cause}"

    def _comes_too_late(self) -> bool:
        starts, falls = (
            _falls(when, self.city) for when in (self.card.play or "played", self.when)
        )
        return not any(
            a.own_turn == b.own_turn and a.phase <= b.phase for a in starts for b in falls
        )

    def _occasion(self) -> set[Point]:
        if self.moved and self.when == "enter":  # even as the turn starts
            return _points(_ANYWHERE, self.city)
        turned_up = self.card.kind == "table" and self.when == "played"
        points = _points(_ANYWHERE, self.city) if turned_up else _falls(self.when, self.city)
        if self.moved:
            places = _places("any", self.city)
            return {point._replace(place=place) for point in points for place in places}
        if (fact := self.card.only_given) and self.ability.when == "played" and not self.card.waits:
            return points & _holds(fact, self.city)[0] or points  # or the card's fault says it
        return points

    def _conditions(self) -> Iterator[tuple[str, tuple[set[Point], str]]]:
        inside, given = self.ability.inside, self.ability.given
        if inside is not None:
            side = Span(_ALL, _ALL, "inside" if inside else "outside")
            why = f"the owner is then {'outside' if inside else 'in'} the centre; remove it"
            yield f"inside = {str(inside).lower()}", (_points(side, self.city), why)
        if given and not (self.moved and given == "entered"):
            yield f'given = "{given}"', _holds(given, self.city)

    def _targets(self, owner: Point) -> set[Point]:
        """Return where the monsters that the ability affects may be, given where its owner is."""
        to, city = self.ability.to, self.city
        if to == "self":
            return {owner}
        turns = [False] if owner.own_turn else [True, False]
        if to == "them" and not owner.own_turn and self.when in _OCCASIONS:
            turns = [True]  # only a loss can involve a monster whose turn it is not
        places = _places("outside" if to == "outside" else "any", city)
        if self.when == "before-enter" and not self.moved:  # the centre is vacant
            places = [place for place in places if place not in city.main]
        rivals = {Point(owner.phase, turn, place) for turn in turns for place in places}
        return rivals | {owner} if to == "everyone" else rivals

    def _idle(self, name: str, points: set[Point]) -> str | None:
        """Return why an effect that happens at once has nothing to act on, if that is so."""
        ability, centre = self.ability, self.city.inside
        targets = (target for point in points for target in self._targets(point))
        if name == "leave" and all(target.place not in centre for target in targets):
            return "no monster that it affects is in the centre; change `to` or `when`"
        if name == "enter" and not ability.leave and all(p.place in self.city.main for p in points):
            return 'the owner is already in the centre; use a window such as "before-enter"'
        if name == "prevent" and ability.to == "them":
            return 'they cause the loss, and do not take it; remove to = "them"'
        rescues = any(a.revive or a.heal or a.heal_fully for a in self.card.effects)
        if name == "damage" and (self.when, ability.to) == ("at-zero", "self") and not rescues:
            return 'the owner has no health to lose; write to = "others", or revive it'
        return None

    def _lasting(self, name: str, points: set[Point], context: str) -> Iterator[str]:
        ability = self.ability
        span, where = _READ.get(name, (_ANYWHERE, "during a turn"))
        read = _points(span, self.city)
        if self._counts(read, points, ability.until):
            return
        if ability.until and self._counts(read, points, "next-turn"):
            advice = 'write until = "next-turn"'
        elif ability.until and ability.to != "outside":
            advice = 'start it earlier, such as at "before-roll", or write when = "always"'
        else:
            advice = "change `to` or the conditions"
        late = f' would come too late for until = "{ability.until}"' if ability.until else ""
        yield (
            f'{name} with to = "{ability.to}" {context}{late or " would never count"}: '
            f"it counts only {where}; {advice}"
        )

    def _counts(self, read: set[Point], points: set[Point], until: str | None) -> bool:
        """Return True if a lasting effect that begins at one of these points is ever read."""
        ability = self.ability
        places = _places("outside" if ability.to == "outside" else "any", self.city)
        # Before the owner's next turn, any rival may have one.
        between = (p for p in read if ability.to != "self" or not p.own_turn)
        if until == "next-turn" and any(point.place in places for point in between):
            return True
        for owner in points:
            for target in self._targets(owner):
                rest = product(self._rest_of_turn(owner.phase), [target.own_turn], places)
                if not read.isdisjoint(rest if until else [target]):
                    return True
        return False

    def _rest_of_turn(self, phase: int) -> Iterable[int]:
        ability = self.ability
        if ability.end_turn:  # all that is left is the ability's own effects
            own = ability.energy or ability.heal or ability.damage or ability.heal_fully
            return [phase] if own else []
        has_chosen = phase == YIELD and ability.to == "self"  # to stay or to yield
        return range(phase + has_chosen, OVER)


def _at(when: str, key: str) -> str:
    return "as the card is bought" if when == "played" else f'at {key} = "{when}"'


def _falls(when: str, city: City) -> set[Point]:
    return _points(_OCCASIONS.get(when, _ANYWHERE), city)


def _holds(fact: str, city: City) -> tuple[set[Point], str]:
    """Return the points at which a fact can be true, and the reason that it is false elsewhere."""
    later = 'use a later point, such as "end-of-turn"'
    if fact == "entered":
        why = f"it means that the owner has entered in this turn; {later}"
        return _points(Span(_STARTED, _STARTED), city), why
    if fact.startswith("destroyed-"):
        why = f"it holds in the owner's turn, once its dice resolve; {later}"
        return _points(Span(range(RESOLVE, OVER)), city), why
    points = _points(_ANYWHERE, city)
    if fact in city.facts:  # a title, which is held anywhere
        return points, ""
    places = city.inside if fact == city.centre.lower() else (fact,)
    return {p for p in points if p.place in places}, "the owner is then elsewhere; remove it"


def _places(side: str, city: City) -> list[str]:
    entrance = [city.main[0], *(place for place in city.inside if place not in city.main)]
    sides = {"inside": city.inside, "outside": city.outside, "entrance": entrance}
    return [*sides.get(side, city.inside + city.outside)]


def _points(span: Span, city: City) -> set[Point]:
    turns = [*product(span.own, [True]), *product(span.rivals, [False])]
    return {Point(*turn, place) for turn in turns for place in _places(span.side, city)}
