"""Cards that give or take stars and energy."""

from kotx.cards.rule import PowerRule
from kotx.kaiju import (
    Effects,
    EndOfTurn,
    GainEnergy,
    GainStars,
    Remember,
    StartOfTurn,
    Table,
    TakeEnergy,
    hook,
)


class BatteryMonster(PowerRule):
    numbers = ("energy",)

    @hook
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        if self.mine(event):
            energy = min(self.number("energy"), self.held(table).counters)
            yield TakeEnergy(self.seat, energy, self.why)
            yield self.use_up(table, energy)


class EnergyHoarder(PowerRule):
    numbers = ("energy", "stars")

    @hook
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if self.mine(event):
            hoards = self.owner(table).energy // self.number("energy")
            yield GainStars(self.seat, hoards * self.number("stars"), self.why)


class Herbivore(PowerRule):
    numbers = ("stars",)

    @hook
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if self.mine(event) and all(loss.source != self.seat for loss in table.losses):
            yield GainStars(self.seat, self.number("stars"), self.why)


class Consolation(PowerRule):
    """A bonus for ending one's turn in need. It may end the need, but a copy still pays."""

    def in_need(self, table: Table) -> bool:
        raise NotImplementedError

    def bonus(self) -> GainStars | GainEnergy:
        raise NotImplementedError

    @hook(order=-10)  # TIM-6: before the other bonuses
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if self.mine(event) and (self.card.id in table.notes or self.in_need(table)):
            yield Remember(self.card.id)
            yield self.bonus()


class RootingForTheUnderdog(Consolation):
    numbers = ("stars",)

    def in_need(self, table: Table) -> bool:
        stars = self.owner(table).stars
        return all(table.monsters[other].stars > stars for other in table.others(self.seat))

    def bonus(self) -> GainStars:
        return GainStars(self.seat, self.number("stars"), self.why)


class SolarPowered(Consolation):
    numbers = ("energy",)

    def in_need(self, table: Table) -> bool:
        return not self.owner(table).energy

    def bonus(self) -> GainEnergy:
        return GainEnergy(self.seat, self.number("energy"), self.why)


class VastStorm(PowerRule):
    def played(self, table: Table) -> Effects:
        for other in table.others(self.seat):
            yield GainEnergy(other, -(table.monsters[other].energy // 2), self.why)
