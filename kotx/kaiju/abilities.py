"""What a card can say in data: a closed vocabulary of occasions, conditions and plain effects."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

import attrs

from kotx.core.frozen import frozen_dict
from kotx.core.steps import Step
from kotx.formats.reading import between, known
from kotx.kaiju import effects
from kotx.kaiju.table import MAX_DICE, Table
from kotx.kaiju.turn_effects import ExtraTurn

Face = Annotated[str, known("face")]
Count = Annotated[int, between(0, 99)]
Change = Annotated[int, between(-99, 99)]
DiceCount = Annotated[int, between(1, MAX_DICE)]
DiceChange = Annotated[int, between(-MAX_DICE, MAX_DICE)]


class Occasion(NamedTuple):
    """A trigger, whether one of its events concerns an owner, and whom it calls `them`."""

    hook: str
    concerns: Callable[[Table, Any, int], object] = lambda table, event, owner: event.seat == owner
    them: Callable[[Table, Any], Sequence[int]] | None = None


def _victim(table: Table, event: Any) -> Sequence[int]:
    return (event.seat,)


OCCASIONS = {
    "start-of-turn": Occasion("start_of_turn"),
    "roll": Occasion("before_resolve"),
    "end-of-turn": Occasion("end_of_turn"),
    "attack": Occasion(
        "on_attack", lambda t, e, me: e.seat == me and e.targets, lambda _, e: e.targets
    ),
    "wounded": Occasion("on_damage", lambda t, e, me: e.seat == me and e.attack),
    "damaged": Occasion("on_damage"),
    "wounding": Occasion("on_damage", lambda t, e, me: e.source == me and e.attack, _victim),
    "damaging": Occasion("on_damage", lambda t, e, me: e.source == me != e.seat, _victim),
    "zero": Occasion("on_zero", lambda t, e, me: e.seat != me),
    "rescued": Occasion("on_zero", lambda t, e, me: e.seat == me and t.monsters[me].health),
    "enter": Occasion("on_move", lambda t, e, me: e.seat == me and e.reason == "enter"),
    "yield": Occasion(
        "on_move", lambda t, e, me: e.seat == me and e.reason == "yield", lambda t, _: (t.active,)
    ),
    "purchase": Occasion("on_purchase"),
    "destroy": Occasion("on_destroy"),
    "superstar": Occasion("on_superstar"),
}
MODIFIERS = {
    "dice": "dice_count",
    "rolls": "roll_count",
    "max_health": "max_health",
    "extra_healing": "healing",
    "locked": "locked_faces",
}
"""The value hook to which each of these is added."""

When = Literal[
    "played",
    "always",
    "start-of-turn",
    "roll",
    "end-of-turn",
    "attack",
    "wounded",
    "damaged",
    "wounding",
    "damaging",
    "zero",
    "rescued",
    "enter",
    "yield",
    "purchase",
    "destroy",
    "superstar",
]
_CONDITIONS = ("when", "inside", "given", "rolled", "alike", "per", "least", "of", "to")
_OWN = ("add", "revive", "enter", "win", *MODIFIERS)


@attrs.frozen(kw_only=True)
class Ability:
    """When something happens, and the conditions hold, do this."""

    modifiers: ClassVar = MODIFIERS

    when: When = "played"

    inside: bool | None = None
    given: Annotated[str, known("fact")] | None = None
    rolled: dict[Face, DiceCount] = attrs.field(factory=dict, converter=frozen_dict)
    alike: DiceCount | None = None
    per: Face | None = None
    least: Count = 0
    of: tuple[Annotated[str, known("tile")], ...] = ()
    to: Literal["self", "others", "everyone", "them"] = "self"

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
    extra_turn: bool = False
    win: bool = False

    dice: DiceChange = 0
    rolls: Annotated[int, between(-2, 9)] = 0
    max_health: Count = 0
    extra_healing: Count = 0
    locked: tuple[Face, ...] = ()

    def doings(self) -> list[str]:
        """The names of the effects that it has."""
        names = (field.name for field in attrs.fields(type(self)))
        return [name for name in names if name not in _CONDITIONS and getattr(self, name)]

    def faults(self) -> Iterator[str]:
        if not (doings := self.doings()):
            yield "it does nothing; give it an effect such as stars, energy or heal"
        for name in doings:
            if (name in self.modifiers) != (self.when == "always"):
                need = "needs" if name in self.modifiers else "cannot have"
                yield f'{name} {need} when = "always"'
            if name in _OWN and self.to != "self":
                yield f'{name} is for the owner alone, so it cannot have to = "{self.to}"'
        if self.add and self.when != "roll":
            yield 'add needs when = "roll"'
        for name in ("add", "locked"):
            if len(getattr(self, name)) > MAX_DICE:
                yield f"{name} has more than {MAX_DICE} faces"
        if (self.rolled or self.alike or self.per) and self.when not in ("roll", "end-of-turn"):
            yield 'rolled, alike and per need when = "roll" or "end-of-turn"'
        if self.max_health and (self.inside is not None or self.given):
            yield "max_health cannot depend on where the monster stands"
        occasion = OCCASIONS.get(self.when)
        if self.to == "them" and not (occasion and occasion.them):
            yield f'when = "{self.when}" involves no other monster for to = "them"'
        if self.least and not (occasion and occasion.hook == "on_damage"):
            yield 'least needs a loss of health, such as when = "damaged"'
        if self.of and self.when != "destroy":
            yield 'of needs when = "destroy"'

    def times(self, table: Table, seat: int) -> int:
        """How many times over it applies now. Zero if a condition fails."""
        if self.inside is not None and self.inside != table.inside(seat):
            return 0
        if self.given and self.given not in table.facts(seat):
            return 0
        dice = table.dice
        for face, least in self.rolled.items():
            if dice.count(face) < least:
                return 0
        if self.alike and max(map(dice.count, dice), default=0) < self.alike:
            return 0
        return dice.count(self.per) if self.per else 1

    def fits(self, event: Any) -> bool:
        """Whether it asks nothing more of the event."""
        return not (self.least and event.amount < self.least) and (
            not self.of or event.tile in self.of
        )

    def affected(self, table: Table, owner: int, event: Any) -> Sequence[int]:
        if self.to == "self":
            return (owner,)
        if self.to == "them" and (them := OCCASIONS[self.when].them):
            return them(table, event)
        return table.others(owner) + ([owner] if self.to == "everyone" else [])

    def effects(
        self, table: Table, owner: int, seat: int, times: int, why: str, reason: str
    ) -> Iterator[Step]:
        """What it does to one seat, for a card named `why` whose wins have this `reason`."""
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
        if self.extra_turn:
            yield ExtraTurn(seat, why)
        if self.win:
            yield effects.Win(seat, reason, why)
