"""Cards that widen an attack, prevent a loss, heal or rescue."""

from kotx.cards.rule import PowerRule
from kotx.cards.tokyo.dice import Thrower
from kotx.kaiju import (
    BeforeLoss,
    ChangeLoss,
    Choose,
    Dice,
    Effects,
    EndOfTurn,
    GainEnergy,
    GainStars,
    Heal,
    Leave,
    Loss,
    Offer,
    Offers,
    OnAttack,
    OnThreat,
    OnZero,
    Pay,
    Remember,
    Resolving,
    Revive,
    SpendDice,
    Table,
    call,
    hook,
    resumable,
)
from kotx.kaiju.hooks import SeatMoment
from kotx.kaiju.moves import stood_firm
from kotx.tokyo.places import will_yield


class NovaBreath(PowerRule):
    @hook
    def attack_targets(self, table: Table, seat: int, targets: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(table.others(seat)) if seat == self.seat else targets


class FireBreathing(PowerRule):
    numbers = ("damage",)

    @hook
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        if self.mine(event):
            others = table.others(self.seat)
            for neighbour in dict.fromkeys(others[:1] + others[-1:]):
                yield ChangeLoss(neighbour, self.number("damage"), self.why)


class Jets(PowerRule):
    """Its owner decides early, but leaves with the wounded, once the attack has landed (R-10)."""

    @hook(order=-10)  # DMG-6: before anything prevents the loss
    def on_threat(self, table: Table, event: OnThreat) -> Effects:
        if self.mine(event) and table.inside(self.seat):
            for loss in table.incoming[-1]:
                if self.mine(loss) and loss.attack:
                    yield Choose(call(self.stay_or_yield, loss.amount), "yield")

    @resumable
    def stay_or_yield(self, table: Table, amount: int) -> Offers:
        seat = self.seat
        yield Offer(seat, "stay", Remember(stood_firm(seat)))
        escape = ChangeLoss(seat, -amount, self.why)
        yield Offer(seat, "yield", self.used(), escape, Remember(will_yield(seat)))


class ArmorPlating(PowerRule):
    numbers = ("blocks",)

    @hook
    def loss(self, table: Table, loss: Loss, amount: int) -> int:
        return 0 if self.mine(loss) and amount == self.number("blocks") else amount


class Camouflage(Thrower):
    @hook
    def on_threat(self, table: Table, event: OnThreat) -> Effects:
        if self.mine(event) and (loss := table.threat(self.seat)):
            yield self.throw(loss.amount)

    @resumable
    def landed(self, table: Table, about: str, dice: Dice) -> Effects:
        yield ChangeLoss(self.seat, -dice.count(self.city.heal), self.why)


class Wings(PowerRule):
    """Once paid for, it lingers to the end of the turn, whatever becomes of the card."""

    numbers = ("cost",)
    lingers = True

    @hook
    def before_loss(self, table: Table, moment: BeforeLoss) -> Offers:
        if self.mine(moment) and self.can_pay(table, cost := self.number("cost")):
            yield self.offer(Pay(self.seat, cost, self.why), self.linger())

    @hook
    def loss(self, table: Table, loss: Loss, amount: int) -> int:
        return 0 if self.mine(loss) and self.card.id in self.holdings(table).lingering else amount

    @hook(order=20)  # TIM-6: after poison
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        return [self.linger(False)] if self.card.id in self.holdings(table).lingering else ()


class RapidHealing(PowerRule):
    """Its "any time" is the four moments of R-6."""

    numbers = ("cost", "heal")

    @hook
    def before_loss(self, table: Table, moment: SeatMoment) -> Offers:
        seat, cost = self.seat, self.number("cost")
        if self.mine(moment) and self.can_pay(table, cost) and _missing_health(table, seat):
            yield self.offer(Pay(seat, cost, self.why), Heal(seat, self.number("heal"), self.why))

    before_roll = after_roll = buy = before_loss


class HealingRay(PowerRule):
    """`use healing-ray SEAT [HEARTS]`, once for each patient, since it is one healing."""

    numbers = ("fee",)

    @hook
    def resolving(self, table: Table, moment: Resolving) -> Offers:
        if self.mine(moment) and (hearts := table.unresolved.count(self.city.heal)):
            for patient in table.others(self.seat):
                if not self.noted(table, patient):
                    most = min(hearts, _missing_health(table, patient))
                    yield from (self._treat(table, patient, n) for n in range(1, most + 1))

    def _treat(self, table: Table, patient: int, hearts: int) -> Offer:
        fee = min(hearts * self.number("fee"), table.monsters[patient].energy)
        return self.offer(
            self.note(patient),
            SpendDice(self.seat, (self.city.heal,) * hearts),
            Heal(patient, hearts, self.why),
            Pay(patient, fee, self.why),
            GainEnergy(self.seat, fee, self.why),
            words=f"{table.players[patient].id} {hearts if hearts > 1 else ''}",
        )


class ItHasAChild(PowerRule):
    numbers = ("health",)

    @hook(order=10)  # once the cards that it discards have seen the fall
    def on_zero(self, table: Table, event: OnZero) -> Effects:
        if self.mine(event) and not self.owner(table).health:
            yield from (self.discard(held.id) for held in self.holdings(table).cards)
            yield GainStars(self.seat, -self.owner(table).stars, self.why)
            yield Revive(self.seat, self.number("health"), self.why)
            yield Leave(self.seat, self.why)


def _missing_health(table: Table, seat: int) -> int:
    return table.max_health(seat) - table.monsters[seat].health
