"""Chance: the seeded generator, the questions that a caller may answer instead, and decks."""

import os
from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

import attrs

from kotx.core.actions import Action, action
from kotx.core.errors import BadInput, IllegalAction, describe_unknown, quote
from kotx.core.steps import Pause
from kotx.core.words import pluralize

Dice = tuple[str, ...]
"""A tuple of faces in alphabetical order, so that equal throws compare equal."""

CHANCE = -1
"""The value of `Game.decider` while the game waits for its caller to answer a throw or draw."""

T = TypeVar("T")
_MASK = 2**64 - 1
_DICE_PER_NUMBER = 12  # so that 64 bits leave no measurable bias


class Chance(Pause):
    """A throw or a draw that the caller must answer with `Game.apply`."""

    __slots__ = ()
    verb: str
    """The first word of every answer: `roll`, `draw` or `spin`."""

    def outcomes(self) -> dict[Action, float]:
        """Return every possible answer, with its probability."""
        raise NotImplementedError

    def check(self, answer: Action) -> None:
        """Raise IllegalAction if this is not a possible answer."""
        raise NotImplementedError

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(self.outcomes())


@attrs.frozen
class Throw(Chance):
    """A throw of `count` like dice, and any `extra` ones. Answer with `roll FACE ...`."""

    seat: int
    count: int
    faces: tuple[str, ...]
    """The face on each side of one of the like dice."""
    why: str
    """What the throw is for, in words, such as `a reroll`."""
    extra: tuple[tuple[str, ...], ...] = ()
    """The sides of each die of another kind in the same throw."""
    verb = "roll"
    tag: ClassVar[str] = "chance.throw"

    @property
    def dice(self) -> tuple[tuple[str, ...], ...]:
        """The sides of every die in the throw."""
        return (self.faces,) * self.count + self.extra

    def outcomes(self) -> dict[Action, float]:
        ways: dict[Dice, int] = {(): 1}
        for sides in self.dice:
            more: Counter[Dice] = Counter()
            for rolled, count in ways.items():
                for face in sides:
                    more[tuple(sorted((*rolled, face)))] += count
            ways = more
        total = sum(ways.values())
        return {action(f"roll {' '.join(rolled)}"): ways[rolled] / total for rolled in sorted(ways)}

    def check(self, answer: Action) -> None:
        dice, thrown = self.dice, answer.args
        known = self.faces if self.count else ()
        for sides in self.extra:
            known += sides
        if answer.verb != "roll" or len(thrown) != len(dice):
            raise self._misfit(answer)
        for face in thrown:
            if face not in known:
                raise IllegalAction(describe_unknown("face", face, dict.fromkeys(known)))
        for sides in self.extra:  # no two kinds of die share a face
            if sum(face in sides for face in thrown) != dice.count(sides):
                raise self._misfit(answer)

    def _misfit(self, answer: Action) -> IllegalAction:
        others = "".join(f", one of them {' or '.join(dict.fromkeys(s))}" for s in self.extra)
        wanted = pluralize(len(self.dice), "die", "dice") + others
        return IllegalAction(f"this throw ({self.why}) is of {wanted}, not {quote(str(answer))}")


@attrs.frozen
class Pick(Chance):
    """A random draw of one of `cards` for a seat. Each entry is equally likely.

    Answer with `draw CARD`. For the race's spinner, `cards` holds the sectors and the answer is
    `spin OUTER INNER`.
    """

    seat: int
    cards: tuple[str, ...]
    why: str
    """What is drawn, in words, such as `a power card`."""
    verb: str = "draw"
    tag: ClassVar[str] = "chance.pick"

    def outcomes(self) -> dict[Action, float]:
        copies = Counter(self.cards)
        return {action(f"{self.verb} {card}"): n / len(self.cards) for card, n in copies.items()}

    def check(self, answer: Action) -> None:
        if answer.verb != self.verb or " ".join(answer.args) not in self.cards:
            # What is left in a deck would show what is in a hand.
            raise IllegalAction(f"this {self.verb} ({self.why}) cannot be {quote(str(answer))}")


class Unanswered(Exception):
    """Raised by Rng to pause the game at a throw or draw that the caller must answer."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance


@attrs.define(weakref_slot=False)
class Rng:
    """A game's seeded source of throws and draws. A plugin's `redeal` is given one."""

    key: int
    counter: int = 0
    manual: bool = False
    supplied: tuple[Action, ...] = ()
    log: list[str] | None = attrs.field(default=None, init=False, eq=False, repr=False)

    @classmethod
    def seeded(cls, seed: Any, manual: bool = False) -> Self:
        """Return a generator for a seed. With None, the operating system supplies the seed."""
        if seed is None:
            seed = int.from_bytes(os.urandom(8))
        elif not isinstance(seed, int):
            seed = check_seed(seed)
        return cls(_number(0, seed) >> 11, 0, manual)  # 53 bits pass through any JSON reader

    def copy(self) -> "Rng":
        """Return a copy that gives the same numbers, and keeps no log."""
        return Rng(self.key, self.counter, self.manual, self.supplied)

    def throw(
        self,
        faces: tuple[str, ...],
        count: int,
        seat: int,
        why: str,
        extra: tuple[tuple[str, ...], ...] = (),
    ) -> tuple[str, ...]:
        """Throw dice and return their faces. The arguments are the fields of the `Throw`."""
        if not count and not extra:
            return ()
        if self.manual or self.supplied:
            return self._answer(Throw(seat, count, faces, why, extra))
        self.counter += 1
        number = _number(self.key, self.counter)
        if count > _DICE_PER_NUMBER:
            for part in range(count // _DICE_PER_NUMBER):
                number = number << 64 | _number(number & _MASK, part)
        thrown = _read_dice(faces, count, number)
        if extra:
            key = _number(self.key, self.counter)
            for place, sides in enumerate(extra, start=1):
                thrown += (sides[_number(key, -place) % len(sides)],)
        if self.log is not None:
            self.log.append(f"roll {' '.join(sorted(thrown))}")
        return thrown

    def draw(self, cards: tuple[str, ...], seat: int, why: str, verb: str = "draw") -> str:
        """Return one of the cards at random. `seat`, `why` and `verb` describe the `Pick`."""
        if len(cards) == 1:
            return cards[0]
        if self.manual or (self.supplied and self.supplied[0].verb == verb):
            return " ".join(self._answer(Pick(seat, cards, why, verb)))
        self.counter += 1
        card = cards[_number(self.key, self.counter) % len(cards)]
        if self.log is not None:
            self.log.append(f"{verb} {card}")
        return card

    def below(self, limit: int) -> int:
        """Return a random whole number from 0 up to, but not including, `limit`."""
        self.counter += 1
        return _number(self.key, self.counter) % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items in a random order."""
        left = list(items)
        return [left.pop(self.below(size)) for size in range(len(left), 0, -1)]

    def _answer(self, chance: Chance) -> tuple[str, ...]:
        if not self.supplied or self.supplied[0].verb != chance.verb:
            raise Unanswered(chance)
        answer = self.supplied[0]
        try:
            chance.check(answer)
        except IllegalAction as error:
            if self.manual:
                raise
            raise IllegalAction(f"the next entry of `dice` does not fit: {error}") from None
        self.supplied = self.supplied[1:]
        self.counter += 1  # a replayed game then goes on with the same luck as the original
        if self.log is not None:
            self.log.append(str(answer))
        return answer.args


def is_manual(chance: object) -> bool:
    """Return True for `chance="manual"`, and raise BadInput for an unknown value."""
    if chance not in ("seeded", "manual"):
        raise BadInput(f"chance: {describe_unknown('value', chance, ('seeded', 'manual'))}")
    return chance == "manual"


def check_seed(seed: Any) -> int:
    """Return a seed as an int, or raise BadInput. NumPy's integers are whole numbers too."""
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise BadInput(f"seed: expected a whole number, not {quote(seed)}")
    return int(seed)


def _number(key: int, counter: int) -> int:
    """Return the wyrand generator's output at a point in its stream.

    Keep it to arithmetic, as compiling/generator.py writes it out as C.
    """
    state = (key + counter * 0xA0761D6478BD642F) & _MASK
    mixed = state * (state ^ 0xE7037ED1A0B428DB)
    return (mixed >> 64) ^ (mixed & _MASK)


def _read_dice(faces: tuple[str, ...], count: int, number: int) -> tuple[str, ...]:
    """Return a face for each of a number's last digits, whose base is the number of sides."""
    thrown: tuple[str, ...] = ()
    sides = len(faces)
    while count > 2:  # three at a time, as a large number is slow to divide
        ways = sides * sides * sides
        way = number % ways
        thrown += (faces[way // sides // sides], faces[way // sides % sides], faces[way % sides])
        if not (count := count - 3):
            return thrown
        number //= ways
    if count == 2:
        thrown += (faces[number // sides % sides],)
    if count > 0:
        thrown += (faces[number % sides],)
    return thrown


@attrs.frozen
class Deck:
    """An immutable deck. The order of its shuffled part is not decided until a card is drawn."""

    top: tuple[str, ...] = ()
    """The cards on top, in a known order."""
    pool: tuple[str, ...] = ()
    """The shuffled cards, which lie between `top` and `bottom`."""
    bottom: tuple[str, ...] = ()
    """The cards at the bottom, in a known order."""

    @property
    def cards(self) -> tuple[str, ...]:
        """All the cards: `top`, then `pool`, then `bottom`."""
        return self.top + self.pool + self.bottom

    @property
    def next(self) -> tuple[str, ...]:
        """The cards that could be drawn next."""
        return self.top[:1] if self.top else self.pool or self.bottom[:1]

    def after_drawing(self, card: str) -> "Deck":
        """Return the deck without the card just drawn."""
        if self.top:
            return Deck(self.top[1:], self.pool, self.bottom)
        if self.pool:
            return Deck((), without(self.pool, card), self.bottom)
        return Deck((), (), self.bottom[1:])


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Return `items` without the first occurrence of `item`. Raise ValueError if it is absent."""
    left = list(items)
    left.remove(item)
    return tuple(left)


def less(items: tuple[T, ...], gone: Iterable[T]) -> tuple[T, ...]:
    """Return `items` with one occurrence of each of `gone` removed. Absent ones are ignored."""
    left = [*items]
    for item in gone:
        if item in left:
            left.remove(item)
    return tuple(left)
