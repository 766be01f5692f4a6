"""The two of King Kong's evolutions that the data vocabulary cannot say."""

from kotx.core.effects import Call
from kotx.evolutions.beauty import Beauty
from kotx.evolutions.cards import EvolutionRule
from kotx.kaiju import (
    Dice,
    Effects,
    GainEnergy,
    Heal,
    Remember,
    Roll,
    StartOfTurn,
    Table,
    call,
    hook,
    resumable,
)


class IslanderSacrifice(EvolutionRule):
    numbers = ("dice", "needs")

    def played(self, table: Table) -> Effects:
        yield Roll(self.seat, self.card.numbers["dice"], call(self.collect), self.card.name)

    @resumable
    def collect(self, table: Table, dice: Dice) -> Effects:
        energy, hearts = dice.count("energy"), dice.count(self.city.heal)
        yield GainEnergy(self.seat, energy, self.card.name)
        yield Heal(self.seat, hearts, self.card.name)
        if energy + hearts < self.card.numbers["needs"]:
            yield self.back_to_hand()


class HuntForBeauty(EvolutionRule):
    """R-5: in a turn begun without Beauty, attack faces stay and hit its holder alone."""

    def played(self, table: Table) -> Effects:
        yield Call(Beauty.name, "give", (self.seat,))

    @hook
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        if event.seat == self.seat and self._rival(table) is not None:
            yield Remember(self.name)

    @hook
    def locked_faces(self, table: Table, seat: int, faces: Dice) -> Dice:
        return (*faces, self.city.attack) if self.name in table.notes else faces

    @hook(order=10)  # it overrides whatever widens an attack
    def attack_targets(self, table: Table, seat: int, targets: tuple[int, ...]) -> tuple[int, ...]:
        rival = self._rival(table) if self.name in table.notes else None
        return targets if rival is None else (rival,)

    def _rival(self, table: Table) -> int | None:
        holder: int | None = table.states[Beauty.name].holder
        return None if holder == self.seat else holder


BEHAVIOURS: dict[str, type[EvolutionRule]] = {
    "islander-sacrifice": IslanderSacrifice,
    "hunt-for-beauty": HuntForBeauty,
}
