"""What a card can say in data: a closed vocabulary of conditions and plain effects."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

import attrs

from kotx.core.reading import between, known
from kotx.core.steps import Step
from kotx.kaiju import effects
from kotx.kaiju.table import MOST_DICE, Table

Face = Annotated[str, known("face")]
Count = Annotated[int, between(0, 99)]
Change = Annotated[int, between(-99, 99)]
DiceCount = Annotated[int, between(1, MOST_DICE)]
DiceChange = Annotated[int, between(-MOST_DICE, MOST_DICE)]
When = Literal["played", "always", "start-of-turn", "roll", "end-of-turn", "wounded", "wounding"]

_CONDITIONS = ("when", "inside", "rolled", "alike", "per", "to")
_MODIFIERS = ("dice", "max_health")
_OWN = ("add", "revive", "enter", "win", *_MODIFIERS)


@attrs.frozen(kw_only=True)
class Ability:
    """When something happens, and the conditions hold, do this."""

    when: When = "played"

    inside: bool | None = None
    rolled: dict[Face, DiceCount] = attrs.field(factory=dict)
    alike: DiceCount | None = None
    per: Face | None = None
    to: Literal["self", "others", "everyone"] = "self"

    revive: Count = 0
    leave: bool = False
    enter: bool = False
    add: tuple[Face, ...] = ()
    stars: Change = 0
    energy: Change = 0
    heal: Count = 0
    heal_fully: bool = False
    damage: Count = 0
    skip_turn: bool = False
    win: bool = False

    dice: DiceChange = 0
    max_health: Count = 0

    def given(self) -> list[str]:
        """The names of the effects that it has."""
        names = (field.name for field in attrs.fields(Ability))
        return [name for name in names if name not in _CONDITIONS and getattr(self, name)]

    def faults(self) -> Iterator[str]:
        given = self.given()
        if not given:
            yield "it does nothing; give it an effect such as stars, energy or heal"
        for name in given:
            if (name in _MODIFIERS) != (self.when == "always"):
                need = "needs" if name in _MODIFIERS else "cannot have"
                yield f'{name} {need} when = "always"'
            if name in _OWN and self.to != "self":
                yield f'{name} is for the owner alone, so it cannot have to = "{self.to}"'
        if self.add and self.when != "roll":
            yield 'add needs when = "roll"'
        if len(self.add) > MOST_DICE:
            yield f"add has more than {MOST_DICE} faces"
        if (self.rolled or self.alike or self.per) and self.when not in ("roll", "end-of-turn"):
            yield 'rolled, alike and per need when = "roll" or "end-of-turn"'
        if self.max_health and self.inside is not None:
            yield "max_health cannot depend on where the monster stands"

    def times(self, table: Table, seat: int) -> int:
        """How many times over it applies now. Zero if a condition fails."""
        if self.inside is not None and self.inside != table.inside(seat):
            return 0
        dice = table.dice
        for face, least in self.rolled.items():
            if dice.count(face) < least:
                return 0
        if self.alike and max(Counter(dice).values(), default=0) < self.alike:
            return 0
        return dice.count(self.per) if self.per else 1

    def effects(self, table: Table, owner: int, why: str, reason: str) -> Iterator[Step]:
        """What it does now, for a card named `why` whose wins have this `reason`."""
        if not (times := self.times(table, owner)):
            return
        seats = [] if self.to == "self" else table.others(owner)
        for seat in seats if self.to == "others" else [*seats, owner]:
            if self.revive:
                yield effects.Revive(seat, self.revive, why)
            if self.leave and table.inside(seat):
                yield effects.Leave(seat, why)
            if self.enter:
                yield effects.Enter(seat, why)
            if self.add:
                yield effects.AddFaces(seat, self.add * times, why)
            if self.stars:
                yield effects.GainStars(seat, self.stars * times, why)
            if self.energy:
                yield effects.GainEnergy(seat, self.energy * times, why)
            if self.heal or self.heal_fully:
                full = table.max_health(seat)
                yield effects.Heal(seat, full if self.heal_fully else self.heal * times, why)
            if self.damage:
                yield effects.Damage(seat, self.damage * times, owner, why)
            if self.skip_turn:
                yield effects.SkipTurn(seat, why)
            if self.win:
                yield effects.Win(seat, reason, why)
