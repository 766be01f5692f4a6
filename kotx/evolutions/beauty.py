"""The Beauty card: an extra die for King Kong, and a prize for whoever wounds its holder."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, get_args

import attrs

from kotx.kaiju import (
    IN_CATALOGUE,
    BadInput,
    Basis,
    DiceChange,
    Effects,
    Event,
    Game,
    Keys,
    OnDamage,
    OnElimination,
    Plugin,
    Position,
    Remember,
    Segment,
    Step,
    Table,
    hook,
    known,
    step,
)

NAME = "beauty"
Side = Literal["king-kong", "other-monsters"]
_SETTLED = "beauty-settled"


@attrs.frozen
class BeautyCard:
    """The data of the Beauty card, as a pack file gives it."""

    monster: Annotated[str, known("monster")]
    """The id of the monster that Beauty belongs to."""
    extra_dice: DiceChange
    """The dice that Beauty adds to that monster's roll while it holds her."""
    basis: Basis


@attrs.frozen
class Holder:
    """The seat that holds Beauty, if any."""

    holder: int | None = None


@attrs.frozen
class BeautyView:
    """The view of the `beauty` plugin, which is the same for every seat."""

    holder: int | None
    """The seat that holds Beauty, or None if she is set aside or removed."""
    side: Side | None
    """The side of the card that is up, `king-kong` or `other-monsters`, while it is held."""
    removed: bool
    """True if Beauty is out of the game, because no King Kong is alive."""
    card: BeautyCard = attrs.field(repr=False, metadata=IN_CATALOGUE)


@step("event.beauty-moved")
class BeautyMoved(Event):
    """Beauty went to `seat`, or left the game if `seat` is None."""

    seat: int | None
    side: Side | None

    def __str__(self) -> str:
        if self.seat is None:
            return "Beauty leaves the game."
        side = "King Kong" if self.side == "king-kong" else "Other Monsters"
        return f"{self.who(self.seat)} takes Beauty, {side} side up."


@step("give-beauty")
class GiveBeauty(Step):
    """Give Beauty to a monster, if she is in this game."""

    seat: int

    def run(self, game: Game[Table]) -> None:
        if NAME in game.rules.plugins:
            game.push(*game.rules.plugin(Beauty).give(game.table, self.seat))


def beauty_holder(table: Table) -> int | None:
    """Return the seat that holds Beauty, if any."""
    state: Holder | None = table.states.get(NAME)
    return state.holder if state else None


class Beauty(Plugin[Holder]):
    """The plugin for the Beauty card, named `beauty`.

    Beauty gives King Kong an extra die, and passes to a monster whose attack wounds her holder.
    """

    name = NAME
    ignores_face_order = True
    seat_keys: Keys = {"beauty": bool}  # noqa: RUF012

    def __init__(self, card: BeautyCard, from_the_start: bool, first_holder: int | None) -> None:
        self.from_the_start = from_the_start
        self.card = card
        self.first_holder = first_holder

    @hook
    def dice_count(self, table: Table, seat: int, dice: int) -> int:
        """Give King Kong his extra die while he holds her."""
        protected = self.state(table).holder == seat and self._is_kong(table, seat)
        return dice + self.card.extra_dice if protected else dice

    @hook
    def on_damage(self, table: Table, event: OnDamage) -> Effects:
        """R-4, R-10: it passes to the attacker, once. A holder that fell has already lost it."""
        if event.seat != self.state(table).holder or not event.attack:
            return ()
        if event.source is None or _SETTLED in table.notes:
            return ()
        return self.give(table, event.source) if table.monsters[event.source].alive else ()

    @hook
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        """R-4: it leaves the game with King Kong, and returns to him from anyone else."""
        holder, kong = self.state(table).holder, self._living_kong(table)
        if holder is not None and kong is None:
            yield self.store(Holder())
            yield BeautyMoved(None, None)
        elif holder == event.seat and kong is not None:
            yield from self.give(table, kong)
            if event.attack:
                yield Remember(_SETTLED)  # the same attack may have wounded him too

    def give(self, table: Table, seat: int) -> Effects:
        """Return the effects that pass her to a seat."""
        if self.state(table).holder != seat and self._living_kong(table) is not None:
            yield self.store(Holder(seat))
            yield BeautyMoved(seat, self._side(table, seat))

    def needs(self) -> Iterator[str]:
        return super().needs() if self.from_the_start else iter(())

    def awake(self, state: Holder) -> bool:
        return state.holder is not None

    def _is_kong(self, table: Table, seat: int) -> bool:
        return table.players[seat].monster == self.card.monster

    def _living_kong(self, table: Table) -> int | None:
        seats = table.clockwise(table.active)
        return next((s for s in seats if self._is_kong(table, s) and table.monsters[s].alive), None)

    def _side(self, table: Table, seat: int) -> Side:
        return "king-kong" if self._is_kong(table, seat) else "other-monsters"

    def public_view(self, table: Table) -> BeautyView:
        holder = self.state(table).holder
        if holder is None:
            return BeautyView(None, None, self._living_kong(table) is None, self.card)
        return BeautyView(holder, self._side(table, holder), False, self.card)

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        segments = [
            Segment.one_hot("beauty.holder", seats, lambda v: v.holder),
            Segment.one_hot("beauty.side", get_args(Side), lambda v: v.side),
            Segment.number("beauty.removed", lambda v: v.removed),
        ]
        return Segment.within(lambda v: v.plugins[NAME], segments)

    def start(self, table: Table, position: Position) -> Holder:
        holders = {seat for seat, given in enumerate(position.seats) if given.get("beauty")}
        if self.first_holder is not None:
            holders.add(self.first_holder)
        if len(holders) > 1:
            fault = "there is one Beauty card, but more than one monster is said to hold it"
        elif holders and self._living_kong(table) is None:
            fault = f"Beauty is in the game only while {self.card.monster} is"
        elif not all(table.monsters[seat].alive for seat in holders):
            fault = "an eliminated monster cannot hold Beauty"
        else:
            return Holder(*holders)
        raise BadInput(f"beauty: {fault}")

    def faults(self, table: Table) -> Iterator[str]:
        holder = self.state(table).holder
        if holder is not None and not table.may_hold(holder):
            yield f"beauty: it is with seat {holder}, which is not in the game"

    def start_faults(self, table: Table) -> Iterator[str]:
        if self.state(table).holder is not None and self._living_kong(table) is None:
            yield f"beauty: Beauty is in the game only while {self.card.monster} is"

    def describe_seat(self, table: Table, seat: int) -> Mapping[str, Any]:
        return {"beauty": self.state(table).holder == seat}
