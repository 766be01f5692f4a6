"""What a card can say in data: an occasion, conditions, a price and plain effects."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import add, sub
from typing import Annotated, Any, ClassVar

import attrs

from kotx.core.chance import Dice
from kotx.core.frozen import frozen_dict
from kotx.core.steps import Step
from kotx.core.table import replace
from kotx.formats.reading import Id, between, known, one_of
from kotx.kaiju.base import dice_effects, effects, turn_effects
from kotx.kaiju.base.table import MAX_DICE, Gain, Table
from kotx.kaiju.runtime.effects import GiveTokens
from kotx.kaiju.runtime.held import Until
from kotx.kaiju.runtime.occasions import OCCASIONS, TRIGGERS, WINDOWS, Occasion

Face = Annotated[str, known("face")]
"""The name of a face of the game's dice."""
Fact = Annotated[str, known("fact")]
Tile = Annotated[str, known("tile")]
Count = Annotated[int, between(0, 99)]
Change = Annotated[int, between(-99, 99)]
DiceCount = Annotated[int, between(1, MAX_DICE)]
DiceChange = Annotated[int, between(-MAX_DICE, MAX_DICE)]


def _count(table: Table, ordinary: Dice, face: str) -> int:
    """Count an ordinary face among those given, and an extra die's face among the dice."""
    return (ordinary if face in table.city.faces else table.dice).count(face)


def _more_healing(gain: Gain, more: int) -> Gain:
    return replace(gain, amount=gain.amount + more) if gain.kind == "health" else gain


def _more_energy(gain: Gain, more: int) -> Gain:
    is_new = gain.kind == "energy" and gain.cause != "stored"
    return replace(gain, amount=gain.amount + more) if is_new else gain


MODIFIERS: dict[str, tuple[str, Callable[[Any, Any], Any]]] = {
    "dice": ("dice_count", add),
    "rolls": ("roll_count", add),
    "max_health": ("max_health", add),
    "extra_healing": ("gain", _more_healing),
    "locked": ("locked_faces", add),
    "extra_energy": ("gain", _more_energy),
    "weakens": ("weak_tiles", add),
    "discount": ("price", sub),
    "prevent": ("loss", sub),
    "immune": ("loss", lambda loss, _: 0),
    "one_roll": ("roll_count", lambda rolls, _: 1),
    "no_yield": ("yield_choices", lambda choices, _: ("stay",) if choices else ()),
}
"""The value hook that each lasting effect changes, and how."""
OVERRIDING = ("one_roll", "no_yield")
"""These come after whatever adds to their value."""

_NOT_EFFECTS = (
    *("when", "inside", "given", "rolled", "alike", "per", "least", "of", "once"),
    *("may", "cost", "spend", "name", "to", "until"),
)
_HOLDER_ONLY = (
    "add",
    "change_die",
    "extra_roll",
    "revive",
    "enter",
    "win",
    "max_health",
    "end_turn",
)
_ONLY_AT = {
    "add": ("roll", "after-roll"),
    "change_die": ("after-roll",),
    "extra_roll": ("rolling",),
    "end_turn": ("before-turn", "before-roll"),
}


@attrs.frozen(kw_only=True)
class Ability:
    """One entry in a card's `effects`: when it acts, on what conditions, and what it does.

    The fields are the keys under "Abilities" in docs/reference/pack-file.md.
    """

    sparse: ClassVar[bool] = True

    when: Annotated[str, one_of("played", "always", *OCCASIONS, also="when")] = "played"

    inside: bool | None = None
    given: Fact | None = None
    rolled: dict[Face, DiceCount] = attrs.field(factory=dict, converter=frozen_dict)
    alike: DiceCount | None = None
    per: Face | None = None
    least: Count = 0
    of: tuple[Tile, ...] = ()
    once: bool = False

    may: bool = False
    cost: Count = 0
    spend: bool = False
    name: Id | None = None

    to: Annotated[str, one_of("self", "others", "outside", "everyone", "them")] = "self"
    until: Until | None = None

    revive: Count = 0
    leave: bool = False
    enter: bool = False
    add: tuple[Face, ...] = ()
    change_die: tuple[Face, ...] = ()
    extra_roll: bool = False
    stars: Change = 0
    energy: Change = 0
    heal: Count = 0
    heal_fully: bool = False
    damage: Count = 0
    token: Annotated[str, known("token")] | None = None
    skip_turn: bool = False
    extra_turn: bool = False
    win: bool = False
    discard: bool = False
    end_turn: bool = False

    dice: DiceChange = 0
    rolls: Annotated[int, between(-2, 9)] = 0
    max_health: Count = 0
    extra_healing: Count = 0
    locked: tuple[Face, ...] = ()
    extra_energy: Count = 0
    weakens: tuple[Tile, ...] = ()
    discount: Change = 0
    prevent: Count = 0
    immune: bool = False
    one_roll: bool = False
    no_yield: bool = False

    @property
    def lasts(self) -> bool:
        """True if the ability stays in force, either always or for as long as `until` says."""
        return self.when == "always" or (self.until is not None and not self.waits)

    @property
    def waits(self) -> bool:
        """True if it acts at `when`, from when the card is played for as long as `until` says."""
        if self.until is None or self.when in ("played", "always"):
            return False
        return not any(getattr(self, name) for name in MODIFIERS)

    @property
    def optional(self) -> bool:
        """True if the holder chooses whether to use the ability, with `use CARD`."""
        chooses = self.may or bool(self.change_die)
        return chooses or self.spend or self.cost > 0 or self.when in WINDOWS

    def effect_names(self) -> list[str]:
        """Return the names of the effects that it has."""
        return [name for name in _EFFECTS if getattr(self, name)]

    def faults(self, window: str | None, occasions: Mapping[str, Occasion]) -> Iterator[str]:
        """Yield what is wrong with it, on a card that is played at this window, if any."""
        when = window if self.when == "played" and window else self.when
        occasion = occasions.get(when)
        if not (names := self.effect_names()):
            yield "it does nothing; give it an effect such as stars, energy or heal"
        for name in names:
            at_once = name == "prevent" and when == "before-loss"
            if name in MODIFIERS and not self.lasts and not at_once:
                yield f'{name} needs when = "always", or an until'
            if name not in MODIFIERS and when == "always":
                yield f'{name} cannot have when = "always"'
            if name in _HOLDER_ONLY and self.to != "self":
                yield f'{name} is for the owner alone, so it cannot have to = "{self.to}"'
            if when not in _ONLY_AT.get(name, (when,)):
                yield f'{name} needs when = "{_ONLY_AT[name][0]}"'
        for name in ("add", "locked", "change_die"):
            if len(getattr(self, name)) > MAX_DICE:
                yield f"{name} has more than {MAX_DICE} faces"
        idle = not self.waits and MODIFIERS.keys().isdisjoint(names)
        if self.until and (when == "always" or idle):
            yield 'until needs a lasting effect, such as dice, or a `when` other than "always"'
        if when == "always" and (self.optional or self.once):
            yield 'may, cost, spend and once cannot have when = "always"'
        if self.when in WINDOWS and not (self.cost or self.spend or self.once or self.discard):
            yield "it could be used without end; give it a cost, spend, once or discard"
        reads_dice = self.rolled or self.alike or self.per
        if reads_dice and not (occasion and occasion.has_dice):
            cause = 'rolled, alike and per need when = "roll", "after-roll" or "end-of-turn"'
            yield (
                cause
                if when in OCCASIONS or not occasion
                else f"{cause}, or has_dice in its Occasion"
            )
        if self.max_health and (self.inside is not None or self.given):
            yield "max_health cannot depend on where the monster stands"
        if self.to == "them" and not (self.when != "played" and occasion and occasion.them):
            yield f'when = "{self.when}" involves no other monster for to = "them"'
        if self.least and not (
            self.when in TRIGGERS and occasion and "on_damage" in occasion.hooks
        ):
            yield 'least needs a loss of health, such as when = "damaged"'
        if self.of and when != "destroy":
            yield 'of needs when = "destroy"'

    def times(self, table: Table, seat: int) -> int:
        """Return how many times over it applies for a holder now, or 0 if a condition fails."""
        if self.inside is not None and self.inside != table.inside(seat):
            return 0
        if self.given and self.given not in table.facts(seat):
            return 0
        if self.rolled:  # CYB-6: a pattern of several faces needs each as a single face
            dice = table.shown(singles=True) if len(self.rolled) > 1 else table.faces()
            for face, least in self.rolled.items():
                if _count(table, dice, face) < least:
                    return 0
        if self.alike and max(map((dice := table.shown()).count, dice), default=0) < self.alike:
            return 0
        return _count(table, table.rolled_dice(), self.per) if self.per else 1

    def matches(self, event: Any) -> bool:
        """Return True if the event is as large, and of the tile, that it asks for."""
        large = not self.least or event.amount >= self.least
        return large and (not self.of or event.tile in self.of)

    def targets(self, table: Table, holder: int, them: Sequence[int]) -> Sequence[int]:
        """Return the seats that it affects."""
        if self.to == "self":
            return (holder,)
        if self.to == "them":
            return them
        if self.to == "outside":
            return [seat for seat in table.others(holder) if not table.inside(seat)]
        return table.others(holder) + ([holder] if self.to == "everyone" else [])

    def effects(
        self, table: Table, seat: int, times: int, source: int | None, why: str
    ) -> Iterator[Step]:
        """Yield what it does to one seat at once, but for a win."""
        giver = None if source == seat else source
        if self.revive:
            yield effects.Revive(seat, self.revive, why)
        if self.leave and table.inside(seat):
            yield effects.Leave(seat, why)
        if self.enter:
            yield effects.Enter(seat, why)
        if self.add:
            yield effects.AddFaces(seat, self.add * times, why)
        if self.extra_roll:
            yield dice_effects.ExtraRoll(seat, why)
        if self.prevent and not self.lasts:
            yield turn_effects.ChangeLoss(seat, -self.prevent * times, why)
        if self.stars:
            yield effects.GainStars(
                seat, self.stars * times, why, giver if self.stars > 0 else None
            )
        if self.energy:
            yield effects.GainEnergy(
                seat, self.energy * times, why, giver if self.energy > 0 else None
            )
        if self.heal or self.heal_fully:
            full = table.max_health(seat)
            yield effects.Heal(seat, full if self.heal_fully else self.heal * times, why, giver)
        if self.damage:
            yield effects.Damage(seat, self.damage * times, source, why)
        if self.token:
            yield GiveTokens(seat, self.token, times, why)
        if self.skip_turn:
            yield effects.SkipTurn(seat, why)
        if self.extra_turn:
            yield turn_effects.ExtraTurn(seat, why)


_EFFECTS = [field.name for field in attrs.fields(Ability) if field.name not in _NOT_EFFECTS]
