"""Cards that give or take stars and energy."""

from kotx.kaiju import (
    CardRule,
    Effects,
    EndOfTurn,
    GainEnergy,
    GainStars,
    Remember,
    Stage,
    StartOfTurn,
    Table,
    TakeEnergy,
    hook,
)


class BatteryMonster(CardRule):
    """Hands over some of its counters as energy at the start of each turn."""

    numbers = ("energy",)
    worth = 1

    @hook
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        if table.may_gain(self.seat, "energy"):  # ANU-17
            energy = min(self.number("energy"), self.held(table).counters)
            yield TakeEnergy(self.seat, energy, self.why)
            yield self.spend(table, energy)


class EnergyHoarder(CardRule):
    """Pays stars for energy kept."""

    numbers = ("energy", "stars")
    worth = 0.1

    @hook
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        hoards = self.monster(table).energy // max(1, self.number("energy"))
        yield GainStars(self.seat, hoards * self.number("stars"), self.why)


class Herbivore(CardRule):
    """Pays for a turn in which its holder cost nobody health."""

    numbers = ("stars",)
    worth = 0.3

    @hook
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if all(loss.source != self.seat for loss in table.losses):
            yield GainStars(self.seat, self.number("stars"), self.why)


class RootingForTheUnderdog(CardRule):
    """Pays the monster with the fewest stars. A note lets a copy pay once that is no longer so."""

    numbers = ("stars",)
    worth = 0.4

    @hook(order=Stage.EARLY)  # TIM-6
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        rivals = [table.monsters[other].stars for other in table.others(self.seat)]
        if self.card.id in table.notes or all(
            stars > self.monster(table).stars for stars in rivals
        ):
            yield Remember(self.card.id)
            yield GainStars(self.seat, self.number("stars"), self.why)


class SolarPowered(CardRule):
    """Pays a monster that has no energy. A note lets a copy pay too."""

    numbers = ("energy",)
    worth = 0.3

    @hook(order=Stage.EARLY)  # TIM-6
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if self.card.id in table.notes or not self.monster(table).energy:
            yield Remember(self.card.id)
            yield GainEnergy(self.seat, self.number("energy"), self.why)


class VastStorm(CardRule):
    """The others lose half of their energy."""

    worth = 0

    def played(self, table: Table) -> Effects:
        for other in table.others(self.seat):
            yield GainEnergy(other, -(table.monsters[other].energy // 2), self.why)
