"""Kraken's evolutions."""

from typing import ClassVar

from kotx.evolutions.behaviours.cyber_bunny import StrokeOfGenius
from kotx.kaiju import (
    AddUnresolved,
    CardRule,
    Choose,
    CityView,
    Effects,
    EndTurnNow,
    Forecast,
    GainEnergy,
    GainKind,
    GainStars,
    Heal,
    Offer,
    Offers,
    Stage,
    StartOfTurn,
    Table,
    call,
    hook,
    resumable,
)


class DestructiveWave(CardRule):
    """KRA-2: its holder must still be in the centre."""

    worth = 0.0

    def can_play(self, table: Table, moment: object) -> bool:
        return table.inside(self.seat)


class CultWorshippers(StrokeOfGenius):
    """KRA-3: pays stars for the health regained in this turn."""

    worth = 0.4
    counts: ClassVar[GainKind] = "health"

    def played(self, table: Table) -> Effects:
        yield GainStars(self.seat, table.gained(self.seat, self.counts), self.why)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        return Forecast(-1.0, (GainStars(self.seat, self.seen_gains(view)),))  # it can wait for 2


class HighTide(CardRule):
    """KRA-4: each heart die resolves twice, but is still one heart in the roll."""

    worth = 0.3

    def played(self, table: Table) -> Effects:
        hearts = table.rolled_dice().count(self.city.heal)
        yield AddUnresolved(self.seat, (self.city.heal,) * hearts, self.why)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        me, hearts = view.me, self.city.counted(view.dice).count(self.city.heal)
        more = 0 if me.inside else min(hearts, me.max_health - me.health - hearts)
        return Forecast(effects=(Heal(self.seat, max(0, more)),))


class EaterOfSouls(CardRule):
    """KRA-6: raises the maximum health, but never past a limit."""

    numbers = ("more", "limit")
    worth = 0.3

    @hook(order=Stage.LATE)
    def max_health(self, table: Table, seat: int, health: int) -> int:
        return max(health, min(health + self.number("more"), self.number("limit")))


class SunkenTemple(CardRule):
    """KRA-7: outside the centre, its holder may give up a turn for health and energy."""

    numbers = ("heal", "energy")
    worth = 0.4
    also_needs = ("end_turn",)

    @hook(order=Stage.EARLY + 2)  # just after Energy Sword
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        return () if table.inside(self.seat) else [Choose(call(self.options))]

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer to give up the turn."""
        seat, why = self.seat, self.why
        gains = Heal(seat, self.number("heal"), why), GainEnergy(seat, self.number("energy"), why)
        return Offer(seat, "pass"), self.offer(*gains, EndTurnNow(seat, why))
