"""The table of a monster game."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any, Literal, Self

import attrs

from kotx.core import table as core
from kotx.core.chance import Dice, less
from kotx.core.dice import Die
from kotx.core.errors import PluginError, describe_unknown, quote
from kotx.core.plugins import Plugin
from kotx.formats.reading import between

DICE = 6
MAX_DICE = 20
MAX_EXTRA_DICE = 6
MAX_FACES = 100
"""In one roll, with those that cards add."""
MAX_TURNS_OWED = 99
"""Extra turns that wait, or turns that one monster is to miss."""
ROLLS = 3
HEALTH = 10
STARS_TO_WIN = 20
MONSTERS_FOR_TWO_INSIDE = 5
OUTSIDE = "outside"
ORDINARY = "ordinary"
"""The id of the game's own kind of die."""
FROM_DICE = "the dice"
"""The `why` of what faces give."""
FROZEN = "frozen:"
"""With a face after it, the note that one die showing that face cannot be thrown again."""
Cause = Literal["dice", "effect", "stored"]
"""Whether a gain or loss comes from a face, from anything else, or from energy set aside."""
GainKind = Literal["health", "energy", "stars"]


@attrs.frozen
class Reward:
    """What the centre pays."""

    stars: int = 0
    energy: int = 0


@cache
def _ordinary_die(faces: Dice) -> Die:
    return Die(ORDINARY, "a die", faces, {face: (face,) for face in faces})


@attrs.frozen
class City:
    """The fixed data in which Tokyo and New York differ, so that one rule can work in both."""

    game: str
    """The game's id: `tokyo` or `new-york`."""
    centre: str
    """The name of the place that the monsters fight over: Tokyo or Manhattan."""
    faces: tuple[str, ...]
    """The faces of an ordinary die."""
    attack: str
    """The face that attacks."""
    heal: str
    """The face that heals."""
    inside: tuple[str, ...]
    """The places that count as the centre."""
    outside: tuple[str, ...]
    """The places outside the centre."""
    main: tuple[str, ...]
    """The places that the centre's first occupant may be in. If all are empty, it is vacant."""

    facts: tuple[str, ...] = ()
    """The further words that `Table.facts` can return in this game, such as `superstar`."""
    tiles: tuple[str, ...] = ()
    """The ids of New York's buildings and units."""
    entry: Reward = Reward(stars=1)
    """The reward for entering the centre."""
    income: Reward | None = None
    """The reward for starting a turn in the centre. None in New York, where it varies by zone."""
    extra_dice: tuple[Die, ...] = ()
    """The kinds of die that plugins add."""

    @property
    def dice_by_face(self) -> dict[str, Die]:
        """The kind of die that each face is on, the ordinary faces first."""
        dice = (_ordinary_die(self.faces), *self.extra_dice)
        return {face: die for die in dice for face in die.sides}

    def die_of(self, face: str) -> Die:
        """Return the kind of die that a face is on."""
        for die in self.extra_dice:
            if face in die.sides:
                return die
        return _ordinary_die(self.faces)

    def extra_die(self, die: str) -> Die:
        """Return the extra die with this id, or raise PluginError."""
        dice = {each.id: each for each in self.extra_dice}
        if die not in dice:
            raise PluginError(f"{describe_unknown('die', die, dice)} (list it in new_dice)")
        return dice[die]

    def counts_as(self, face: str) -> Dice:
        """Return the ordinary faces that a face resolves as."""
        return (face,) if face in self.faces else self.die_of(face).counts_as.get(face, ())

    def counted(self, dice: Dice, singles: bool = False) -> Dice:
        """Return the ordinary faces that a roll counts as. `singles` leaves out double faces."""
        if not self.extra_dice:
            return dice
        each = [faces for faces in map(self.counts_as, dice) if len(faces) == 1 or not singles]
        return tuple(sorted([face for faces in each for face in faces]))

    def with_dice_of(self, plugins: Iterable[Plugin[Any]]) -> "City":
        """Return the city with these plugins' dice, or raise PluginError if one is faulty."""
        dice: list[Die] = []
        for plugin in plugins:
            declared: Sequence[Any] = plugin.new_dice
            for die in declared:
                if not isinstance(die, Die):
                    raise PluginError(f"{plugin}.new_dice: expected a Die, not {quote(die)}")
                for fault in die.faults(self.faces):
                    raise PluginError(f"{plugin}.new_dice: {die.name}: {fault}")
                if any(old.id == die.id or {*old.sides} & {*die.sides} for old in dice):
                    raise PluginError(f"{plugin}.new_dice: another die has the id {die.id!r}")
                dice.append(die)
        return attrs.evolve(self, extra_dice=tuple(sorted(dice, key=lambda die: die.id)))

    def words(self) -> dict[str, Sequence[str]]:
        """Return the ids that a card may use in this game, by kind."""
        facts = (*self.inside, *self.outside, self.centre.lower(), *self.facts, "entered")
        return {"face": tuple(self.dice_by_face), "fact": facts, "tile": self.tiles}

    def crowding(self, places: Sequence[str]) -> Iterator[str]:
        """Yield an error if monsters cannot stand in these places of the centre together."""
        if len(places) > 2:
            yield f"{self.centre} holds at most two monsters, not {len(places)}"
        elif len(self.main) == 1 and len(set(places)) < len(places):
            yield f"the {places[0]} holds one monster; move the other out first"


@attrs.define(weakref_slot=False)
class Monster:
    """One monster's health, stars, energy and place."""

    seat: int
    health: int = HEALTH
    stars: int = 0
    energy: int = 0
    place: str = OUTSIDE
    alive: bool = True
    skips: int = 0
    """The number of turns that the monster has yet to miss."""

    def copy(self) -> "Monster":
        """Return a copy."""
        return Monster(
            self.seat, self.health, self.stars, self.energy, self.place, self.alive, self.skips
        )


@attrs.define(weakref_slot=False)
class Loss:
    """Health that a monster is about to lose, or has lost."""

    seat: int
    amount: int
    source: int | None
    """The seat that caused the loss, if any."""
    attack: bool
    """True if the loss comes from an attack."""
    why: str = ""
    """The cause, as the game's sentences name it."""
    cause: Cause = "effect"
    """`dice` if the loss comes from resolving faces, or else `effect`."""
    inside: bool = False
    """True if the monster was in the centre. This is set only once the loss has landed."""
    side: bool = False
    """True while it waits as a side loss: one that a card added for a monster with no other."""


@attrs.define(weakref_slot=False)
class Gain:
    """Health, energy or stars that a monster is about to gain. Change it with `replace`."""

    seat: int
    kind: GainKind
    amount: int
    source: int | None = None
    """The seat that gives it, if that is another monster."""
    cause: Cause = "effect"
    """`dice` if it comes from resolving faces, `stored` if it was set aside, or else `effect`."""
    why: str = ""
    """The cause, as the game's sentences name it."""


@attrs.frozen
class Extra:
    """An extra turn that a monster is owed."""

    seat: Annotated[int, between(0, 5)]
    fewer_dice: Annotated[int, between(0, 99)] = 0
    note: str = ""


@attrs.define(weakref_slot=False)
class Table(core.BaseTable):
    """The state of a monster game, as hooks receive it. A rule reads it and must never edit it."""

    monsters: list[Monster] = attrs.field(factory=list)
    """The monsters by seat, including the eliminated ones."""
    extra_turns: tuple[Extra, ...] = ()
    """The extra turns that are owed, in the order in which they will be played."""
    interrupted: int | None = None
    """During extra turns, the seat after which the usual order of play resumes."""

    # Of the turn in progress.
    fewer_dice: int = 0
    """The number of dice that the roller goes without in this extra turn."""
    dice: Dice = ()
    """This turn's dice as they lie, including the faces that cards added."""
    added: Dice = ()
    """The faces in `dice` that cards added."""
    unresolved: Dice = ()
    """The faces that have yet to resolve, at the `resolving` moment."""
    rolls_left: int = 0
    """The number of rerolls that the active monster has left."""
    incoming: tuple[tuple[Loss, ...], ...] = ()
    """The losses that have yet to land, in groups that land together. The last group is next."""
    losses: tuple[Loss, ...] = ()
    """The losses of health that have landed in this turn."""
    gains: tuple[tuple[int, str, int], ...] = ()
    """The seat, kind and amount of each gain in this turn. `gained` adds them up."""
    entered: tuple[int, ...] = ()
    """The seats that entered the centre in this turn."""
    left: tuple[int, ...] = ()
    """The seats that left the centre in this turn, or were eliminated in it."""

    city: City = attrs.field(init=False, repr=False)
    """The game's fixed data, such as its faces and places."""

    def copy(self) -> Self:
        twin = core.BaseTable.copy(self)
        twin.monsters = [monster.copy() for monster in self.monsters]
        twin.city = self.city
        return twin

    def begin_turn(self, seat: int) -> None:
        """Make a seat active, and forget the last turn."""
        self.active = seat
        self.turn += 1
        self.notes = self.dice = self.added = self.unresolved = self.losses = ()
        self.entered = self.left = self.gains = ()
        self.rolls_left = self.fewer_dice = 0

    def facts(self, seat: int) -> tuple[str, ...]:
        """Return the words that are true of a monster, which a card's `given` can test.

        They are its place, `tokyo` or `manhattan` if it is in the centre, and `entered` if it
        entered in this turn. New York adds `superstar`, `statue` and `destroyed-TILE`.
        """
        place = self.monsters[seat].place
        facts = (place, self.city.centre.lower()) if self.inside(seat) else (place,)
        return (*facts, "entered") if seat in self.entered else facts

    def faces(self) -> Dice:
        """Return the ordinary faces that the roll resolves as, after the `counted_faces` hook."""
        faces = self.city.counted(self.dice) if self.city.extra_dice else self.dice
        if "counted_faces" in self.listeners:
            return tuple(sorted(self.value("counted_faces", self.active, faces)))
        return faces

    def shown(self, singles: bool = False) -> Dice:
        """Return the ordinary faces that make a pattern: the dice's, and added ones that work."""
        dice = self.dice
        if "counted_faces" in self.listeners:
            dice = less(dice, [face for face in self.added if face not in self.faces()])
        return self.city.counted(dice, singles)

    def rolled_dice(self, singles: bool = False) -> Dice:
        """Return the ordinary faces that the dice count as, without those that cards added."""
        return self.city.counted(less(self.dice, self.added), singles)

    def locked(self, seat: int) -> Dice:
        """Return the faces that a seat may not reroll, and the extra faces that count as one."""
        locked, city = self.collect("locked_faces", seat), self.city
        for die in city.extra_dice if locked else ():
            locked += tuple([face for face in die.faces if {*city.counts_as(face)} & {*locked}])
        return locked

    def ordinary_dice(self) -> Dice:
        """Return the dice without the extra ones. A card that names a face reaches only these."""
        faces = self.city.faces
        return tuple([face for face in self.dice if face in faces])

    def changeable(self) -> Dice:
        """Return the dice that a card may change or remove."""
        return tuple([face for face in self.dice if self.city.die_of(face).changeable])

    def dice_counting_as(self, faces: Sequence[str]) -> Dice:
        """Return the `changeable` dice that count as any of these ordinary faces."""
        counts_as = self.city.counts_as
        return tuple([face for face in self.changeable() if {*counts_as(face)} & {*faces}])

    def rerollable(self, seat: int) -> Dice:
        """Return the dice that a card may let this seat throw again."""
        locked = self.locked(seat)
        return less(
            tuple([face for face in self.changeable() if face not in locked]), self.frozen()
        )

    def frozen(self) -> Dice:
        """Return the dice that nobody may throw again, which have a `FROZEN` note."""
        return tuple([note.removeprefix(FROZEN) for note in self.notes if note.startswith(FROZEN)])

    def hearts_heal(self, seat: int) -> bool:
        """Return True if a monster's dice can heal it. Usually they can outside the centre."""
        usual = self.monsters[seat].place not in self.city.inside
        return self.value("hearts_heal", seat, usual) if "hearts_heal" in self.listeners else usual

    def gained(self, seat: int, kind: GainKind) -> int:
        """Return how much `health`, `energy` or `stars` a monster has gained in this turn."""
        return sum([amount for who, what, amount in self.gains if who == seat and what == kind])

    def after_changes(self, gain: Gain) -> Gain:
        """Return a gain as the `gain` hook leaves it. Passed to another seat, it starts anew."""
        changed = self.value("gain", gain.seat, gain)
        if changed.seat == gain.seat:
            return changed
        passed_on = core.replace(gain, seat=changed.seat, source=gain.seat)
        return self.value("gain", changed.seat, passed_on)

    def may_gain(self, seat: int, kind: GainKind) -> bool:
        """Return False if a rule bars a monster from gaining `health`, `energy` or `stars`."""
        return "gain" not in self.listeners or self.after_changes(Gain(seat, kind, 1)).amount > 0

    def funds(self, seat: int) -> int:
        """Return the most energy that a monster can pay, which the `funds` hook may raise."""
        energy = self.monsters[seat].energy
        return self.value("funds", seat, energy) if "funds" in self.listeners else energy

    def after_prevention(self, loss: Loss) -> Loss:
        """Return a loss with its amount changed by the listeners to the `loss` hook."""
        if "loss" not in self.listeners:
            return loss
        amount = max(0, self.value("loss", loss, loss.amount))
        return Loss(loss.seat, amount, loss.source, loss.attack, loss.why, loss.cause)

    def threat(self, seat: int) -> Loss | None:
        """Return the loss that is about to land on a monster, if any."""
        for loss in self.incoming[-1] if self.incoming else ():
            if loss.seat == seat and (loss := self.after_prevention(loss)).amount:
                return loss
        return None

    def inside(self, seat: int) -> bool:
        """Return True if a monster is in Tokyo or Manhattan."""
        return self.monsters[seat].place in self.city.inside

    def in_game(self, seat: int) -> bool:
        """Return True if a seat has neither resigned nor been eliminated."""
        return self.monsters[seat].alive

    def others(self, seat: int) -> list[int]:
        """Return the other living monsters, clockwise from this one."""
        return [other for other in self.clockwise(seat)[1:] if self.monsters[other].alive]

    def just_fell(self, seat: int) -> bool:
        """Return True if a monster fell to 0 health in this turn, and is still at 0."""
        return not self.monsters[seat].health and any(loss.seat == seat for loss in self.losses)

    def may_hold(self, seat: int) -> bool:
        """Return True if a monster may still hold things: it lives, just fell or has resigned."""
        return 0 <= seat < len(self.monsters) and (
            self.monsters[seat].alive or self.just_fell(seat) or seat in self.resigned
        )

    def occupant(self, place: str) -> int | None:
        """Return the seat of the monster in a place, if any."""
        for monster in self.monsters:
            if monster.place == place:
                return monster.seat
        return None

    def max_health(self, seat: int) -> int:
        """Return a monster's maximum health."""
        return self.value("max_health", seat, HEALTH) if "max_health" in self.listeners else HEALTH

    def is_vacant(self) -> bool:
        """Return True if nobody is in Tokyo City or Manhattan."""
        main = self.city.main
        for monster in self.monsters:  # noqa: SIM110 - thrice as fast as any()
            if monster.place in main:
                return False
        return True

    def has_room(self) -> bool:
        """Return True if the centre has a free place."""
        if self.is_vacant():
            return True
        return self.has_two_places() and sum(map(self.inside, range(len(self.monsters)))) < 2

    def has_two_places(self) -> bool:
        """Return True if the centre holds two monsters, because five or more are alive."""
        monsters, enough = self.monsters, MONSTERS_FOR_TWO_INSIDE
        return len(monsters) >= enough and sum(monster.alive for monster in monsters) >= enough
