"""The two of King Kong's evolutions that data cannot say."""

from kotx.evolutions.beauty import GiveBeauty, beauty_holder
from kotx.kaiju import (
    CardRule,
    Dice,
    Effects,
    GainEnergy,
    GiveCard,
    Heal,
    Roll,
    Stage,
    StartOfTurn,
    Table,
    call,
    hook,
    resumable,
)


class IslanderSacrifice(CardRule):
    """Throws dice for energy and health, and returns to the hand after a poor throw."""

    numbers = ("dice", "needs")
    worth = 0.4

    def played(self, table: Table) -> Effects:
        yield Roll(self.seat, self.number("dice"), call(self.collect), self.why)

    @resumable
    def collect(self, table: Table, dice: Dice) -> Effects:
        """Pay out the dice."""
        energy, hearts = dice.count("energy"), dice.count(self.city.heal)
        yield GainEnergy(self.seat, energy, self.why)
        yield Heal(self.seat, hearts, self.why)
        if energy + hearts < self.number("needs"):
            yield GiveCard(self.seat, self.key)


class HuntForBeauty(CardRule):
    """R-5: in a turn begun without Beauty, attack faces stay and hit her holder alone."""

    worth = 1.2
    prepares = True
    also_needs = ("dice_count", "on_damage")  # for Beauty

    def played(self, table: Table) -> Effects:
        yield GiveBeauty(self.seat)

    @hook
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        if beauty_holder(table) not in (None, self.seat):
            yield self.note()

    @hook
    def locked_faces(self, table: Table, seat: int, faces: Dice) -> Dice:
        return (*faces, self.city.attack) if self.noted(table) else faces

    @hook(order=Stage.LATE)  # it overrides whatever widens an attack
    def attack_targets(self, table: Table, seat: int, targets: tuple[int, ...]) -> tuple[int, ...]:
        holder = beauty_holder(table) if self.noted(table) else None
        return targets if holder is None or holder == seat else (holder,)
