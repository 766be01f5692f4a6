"""The table of a monster game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

import attrs

from kotx.core import table as core
from kotx.core.chance import Dice
from kotx.formats.reading import between

DICE = 6
MAX_DICE = 20
MAX_FACES = 100
"""In one roll, with those that cards add."""
MAX_TURNS_OWED = 99
"""Extra turns that wait, or turns that one monster is to miss."""
ROLLS = 3
HEALTH = 10
STARS_TO_WIN = 20
MONSTERS_FOR_TWO_INSIDE = 5
OUTSIDE = "outside"
FROM_DICE = "the dice"
"""The `why` of what faces give."""
Cause = Literal["dice", "effect"]
"""Whether a gain or loss comes from resolving a face, or from anything else."""


@attrs.frozen
class Reward:
    """What the centre pays."""

    stars: int = 0
    energy: int = 0


@attrs.frozen
class City:
    """The fixed data in which Tokyo and New York differ, so that one rule can work in both."""

    game: str
    """The game's id: `tokyo` or `new-york`."""
    centre: str
    """The name of the place that the monsters fight over: Tokyo or Manhattan."""
    faces: tuple[str, ...]
    """The faces of one die."""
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

    def words(self) -> dict[str, Sequence[str]]:
        """Return the ids that a card may use in this game, by kind."""
        facts = (*self.inside, *self.outside, self.centre.lower(), *self.facts, "entered")
        return {"face": self.faces, "fact": facts, "tile": self.tiles}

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
    """This turn's dice, including the faces that cards added."""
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
        self.entered = self.left = ()
        self.rolls_left = self.fewer_dice = 0

    def facts(self, seat: int) -> tuple[str, ...]:
        """Return the words that are true of a monster, which a card's `given` can test.

        They are its place, `tokyo` or `manhattan` if it is in the centre, and `entered` if it
        entered in this turn. New York adds `superstar`, `statue` and `destroyed-TILE`.
        """
        place = self.monsters[seat].place
        facts = (place, self.city.centre.lower()) if self.inside(seat) else (place,)
        return (*facts, "entered") if seat in self.entered else facts

    def rolled_dice(self) -> Dice:
        """Return the faces of the turn's dice, without those that cards added."""
        return tuple((Counter(self.dice) - Counter(self.added)).elements())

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
