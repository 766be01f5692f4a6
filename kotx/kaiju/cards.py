"""A card of any kind: its data, and the rule that it is for the monster that has it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, ClassVar

import attrs

from kotx.core.chance import Dice
from kotx.core.effects import Call, call
from kotx.core.errors import describe_unknown
from kotx.core.frozen import frozen_dict
from kotx.core.hooks import Effects
from kotx.core.plugins import Rule, resumable
from kotx.core.words import slug
from kotx.formats.reading import Basis, Id, Name
from kotx.kaiju.abilities import OCCASIONS, Ability, Count
from kotx.kaiju.hooks import Gain
from kotx.kaiju.table import City, Monster, Table

MAX_EFFECTS = 20


@attrs.frozen(kw_only=True)
class Card:
    """What `effects` cannot say is done by a `behaviour`, which reads its figures in `numbers`."""

    name: Name
    text: str = ""
    basis: Basis
    effects: tuple[Ability, ...] = ()
    behaviour: Id | None = None
    numbers: dict[Id, Count] = attrs.field(factory=dict, converter=frozen_dict)

    @cached_property
    def id(self) -> str:
        return slug(self.name)

    def faults(self, behaviours: Mapping[str, type["CardRule"]]) -> Iterator[tuple[str, str]]:
        """Each fault's place within the card, and its cause."""
        if len(self.effects) > MAX_EFFECTS:
            yield ".effects", f"a card has at most {MAX_EFFECTS} effects, not {len(self.effects)}"
        for number, ability in enumerate(self.effects, start=1):
            yield from ((f".effects[{number}]", cause) for cause in ability.faults())
        if not self.effects and not self.behaviour:
            yield "", "it does nothing; give it effects or a behaviour"
        if self.behaviour and self.behaviour not in behaviours:
            yield ".behaviour", describe_unknown("behaviour", self.behaviour, behaviours)
            return
        needed = behaviours[self.behaviour].numbers if self.behaviour else ()
        yield from (
            (".numbers", describe_unknown("key", n, needed))
            for n in self.numbers
            if n not in needed
        )
        for name in needed:
            if name not in self.numbers:
                yield ".numbers", f"the key {name!r} is missing"


class CardRule(Rule):
    """One monster's card at work. A behaviour is a subclass with hooks of its own."""

    numbers: ClassVar[tuple[str, ...]] = ()
    """The keys that a behaviour needs in its card's `numbers`."""

    def __init__(self, name: str, card: Card, seat: int, city: City, reason: str) -> None:
        self.name = name
        self.card = card
        self.seat = seat
        self.city = city
        self.reason = reason

    def owner(self, table: Table) -> Monster:
        return table.monsters[self.seat]

    @resumable
    def played(self, table: Any) -> Effects:
        """What a behaviour does as its card comes into play."""
        return ()

    def coming_into_play(self) -> Effects:
        """Each ability is judged once the one before it has had its effect."""
        for number, ability in enumerate(self.card.effects):
            if ability.when == "played":
                yield call(self.use, number)
        if self.card.behaviour:
            yield Call(self.name, "played", ())

    @resumable
    def use(self, table: Table, number: int) -> Effects:
        return self.act(table, self.card.effects[number])

    def listening(self) -> Iterator[tuple[str, int, Callable[..., Any]]]:
        yield from super().listening()
        for ability in self.card.effects:
            for name, hook in ability.modifiers.items():
                if amount := getattr(ability, name):
                    yield hook, 0, partial(self._add, ability, amount)
            if occasion := OCCASIONS.get(ability.when):
                react = partial(self._react, ability, occasion.concerns)
                yield occasion.hook, self._order(ability), react
            if ability.when in ("wounded", "wounding"):
                yield "contested_faces", 0, partial(self._contest_attack, ability)

    def act(self, table: Table, ability: Ability, event: object = None) -> Effects:
        if not (times := ability.times(table, self.seat)):
            return ()
        return [
            effect
            for seat in ability.affected(table, self.seat, event)
            for effect in ability.effects(
                table, self.seat, seat, times, self.card.name, self.reason
            )
        ]

    def _order(self, ability: Ability) -> int:
        """Faces are added before any are counted, and those that need an attack last (DMG-3)."""
        if not ability.add:
            return 0
        if self.city.attack in ability.rolled:
            return -10
        return -20 if ability.rolled else -30

    def _add(self, ability: Ability, amount: Any, table: Table, subject: Any, value: Any) -> Any:
        seat = subject.seat if isinstance(subject, Gain) else subject
        return value + amount * ability.times(table, seat) if seat == self.seat else value

    def _react(self, ability: Ability, concerns: Any, table: Table, event: Any) -> Effects:
        if concerns(table, event, self.seat) and ability.fits(event):
            return self.act(table, ability, event)
        return ()

    def _contest_attack(self, ability: Ability, table: Table, seat: int, faces: Dice) -> Dice:
        """What a wound sets off may change what any other face does."""
        concerned = (seat == self.seat) == (ability.when == "wounding")
        return table.unresolved if concerned and self.city.attack in table.unresolved else faces
