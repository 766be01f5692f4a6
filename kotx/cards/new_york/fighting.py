"""Cards about attacking and being hurt."""

from kotx.kaiju import (
    WINDOWS,
    BeforeResolve,
    CardRule,
    ChangeLoss,
    Dice,
    Effects,
    GainEnergy,
    Heal,
    Offers,
    OnAttack,
    OnDamage,
    Roll,
    SeatMoment,
    Stage,
    Table,
    call,
    hook,
    resumable,
)
from kotx.new_york import NewYorkTable


class Fireball(CardRule):
    """NY-84: an attack that has a target also hits the other monster in the borough."""

    worth = 0.1

    @hook
    def attack_targets(
        self, table: NewYorkTable, seat: int, targets: tuple[int, ...]
    ) -> tuple[int, ...]:
        near = table.living_in(table.borough(seat)) if targets else ()
        return (*targets, *(other for other in near if other != seat))


class TeslaAntennae(CardRule):
    """Adds to an attack on a monster that has more health."""

    numbers = ("more",)
    worth = 0.6

    @hook(order=Stage.ADD_DAMAGE)
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        for target in event.targets:
            if table.monsters[target].health > self.monster(table).health:
                yield ChangeLoss(target, self.number("more"), self.why)


class ShadowDouble(CardRule):
    """Multiplies an attack."""

    numbers = ("times",)
    worth = 3.0

    @hook(order=Stage.MULTIPLY_DAMAGE)
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        for target in event.targets:
            yield from self._multiply(table, target)

    def _multiply(self, table: Table, target: int) -> Effects:
        if loss := table.threat(target):
            yield ChangeLoss(target, loss.amount * (self.number("times") - 1), self.why)


class AntimatterPellets(ShadowDouble):
    """Multiplies an attack on each target that throws an Ouch!."""

    worth = 0.5

    @hook(order=Stage.ROLL_FOR_DAMAGE)
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        return [Roll(target, 1, call(self.landed, target), self.why) for target in event.targets]

    @resumable
    def landed(self, table: Table, target: int, dice: Dice) -> Effects:
        """Multiply the loss if the die shows an Ouch!."""
        return self._multiply(table, target) if "ouch" in dice else ()


class Drain(CardRule):
    """NY-96: takes energy from a monster that wounds its holder."""

    numbers = ("energy",)
    worth = 0.7

    @hook
    def on_damage(self, table: Table, event: OnDamage) -> Effects:
        if event.attack:
            taken = min(self.number("energy"), table.monsters[table.active].energy)
            yield GainEnergy(table.active, -taken, self.why)
            yield GainEnergy(self.seat, taken, self.why, table.active)


class Carapace(CardRule):
    """NY-92: collects Ouch! faces as counters. It heals first, and the maximum falls after."""

    numbers = ("heal",)
    worth = 0.5

    @hook
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        if ouches := table.faces().count("ouch"):
            yield self.add_counters(ouches)

    @hook(on=WINDOWS["any-time"].hooks)
    def offer_healing(self, table: Table, moment: SeatMoment) -> Offers:
        if counters := self.held(table).counters:
            healing = Heal(self.seat, counters * self.number("heal"), self.why)
            yield self.offer(healing, self.discard())
