"""Cards about attacking and being hurt. The orders of their hooks are NY-85's."""

from kotx.cards.rule import PowerRule
from kotx.kaiju import (
    BeforeResolve,
    ChangeLoss,
    Dice,
    Effects,
    GainEnergy,
    Heal,
    Offers,
    OnAttack,
    OnDamage,
    Roll,
    call,
    hook,
    resumable,
)
from kotx.kaiju.hooks import SeatMoment
from kotx.new_york.order import victims
from kotx.new_york.table import NewYorkTable


class Fireball(PowerRule):
    @hook
    def attack_targets(
        self, table: NewYorkTable, seat: int, targets: tuple[int, ...]
    ) -> tuple[int, ...]:
        if seat != self.seat or not targets:  # NY-84: it only adds to an attack
            return targets
        near = table.living_in(table.borough(seat))
        return (*targets, *(other for other in near if other != seat))


class TeslaAntennae(PowerRule):
    numbers = ("more",)

    @hook(order=10)
    def on_attack(self, table: NewYorkTable, event: OnAttack) -> Effects:
        for target in event.targets if self.mine(event) else ():
            if table.monsters[target].health > self.owner(table).health:
                yield ChangeLoss(target, self.number("more"), self.why)

    @hook(order=10)
    def hardest_hit(self, table: NewYorkTable, seat: int, damage: int) -> int:
        return damage + self.number("more") if seat == self.seat else damage


class _Multiplier(PowerRule):
    numbers = ("times",)

    def multiplied(self, table: NewYorkTable, target: int) -> Effects:
        if loss := table.threat(target):
            yield ChangeLoss(target, loss.amount * (self.number("times") - 1), self.why)

    @hook(order=20)
    def hardest_hit(self, table: NewYorkTable, seat: int, damage: int) -> int:
        return damage * self.number("times") if seat == self.seat else damage


class ShadowDouble(_Multiplier):
    @hook(order=20)
    def on_attack(self, table: NewYorkTable, event: OnAttack) -> Effects:
        for target in event.targets if self.mine(event) else ():
            yield from self.multiplied(table, target)


class AntimatterPellets(_Multiplier):
    @hook(order=30)
    def on_attack(self, table: NewYorkTable, event: OnAttack) -> Effects:
        for target in event.targets if self.mine(event) else ():
            yield Roll(target, 1, call(self.burst, target), self.why)

    @resumable
    def burst(self, table: NewYorkTable, target: int, dice: Dice) -> Effects:
        return self.multiplied(table, target) if "ouch" in dice else ()


class Drain(PowerRule):
    numbers = ("energy",)

    @hook
    def on_damage(self, table: NewYorkTable, event: OnDamage) -> Effects:
        if self.mine(event) and event.attack:
            taken = min(self.number("energy"), table.monsters[table.active].energy)
            yield GainEnergy(table.active, -taken, self.why)
            yield GainEnergy(self.seat, taken, self.why)

    @hook
    def contested_faces(self, table: NewYorkTable, seat: int, faces: Dice) -> Dice:
        """An attacker that is short of energy, or may spend it under fire, can strike first."""
        poor = table.monsters[seat].energy < self.number("energy") or "ouch" in table.unresolved
        return table.unresolved if poor and self.seat in victims(table) else faces


class Carapace(PowerRule):
    """NY-92: it heals first, and the maximum falls after."""

    numbers = ("heal",)

    @hook
    def before_resolve(self, table: NewYorkTable, event: BeforeResolve) -> Effects:
        if self.mine(event) and "ouch" in table.dice:
            yield self.add_counters(table.dice.count("ouch"))

    @hook
    def before_loss(self, table: NewYorkTable, moment: SeatMoment) -> Offers:
        if self.mine(moment) and (counters := self.held(table).counters):
            healing = Heal(self.seat, counters * self.number("heal"), self.why)
            yield self.offer(healing, self.discard())

    before_roll = after_roll = buy = before_loss
