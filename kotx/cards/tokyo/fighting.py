"""Cards that widen an attack, prevent a loss, heal or rescue."""

from kotx.cards.rule import MarketRule
from kotx.cards.tokyo.dice import RollsDice
from kotx.kaiju import (
    STAY_OR_YIELD,
    CardRule,
    ChangeLoss,
    Choose,
    Dice,
    DiscardCard,
    Effects,
    GainEnergy,
    GainStars,
    Heal,
    Leave,
    Loss,
    Offer,
    Offers,
    OnAttack,
    OnStay,
    OnThreat,
    OnZero,
    Pay,
    Resolving,
    Revive,
    SpendDice,
    Stage,
    Table,
    call,
    hook,
    resumable,
)


class NovaBreath(CardRule):
    """Its attack hits every other monster."""

    worth = 0.7

    @hook
    def attack_targets(self, table: Table, seat: int, targets: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(table.others(seat))


class FireBreathing(CardRule):
    """DMG-5: each neighbour loses more, as part of the attack if it is a target."""

    numbers = ("damage",)
    worth = 1.2

    @hook
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        others = table.others(self.seat)
        for neighbour in dict.fromkeys(others[:1] + others[-1:]):
            yield ChangeLoss(neighbour, self.number("damage"), self.why)


class Jets(CardRule):
    """DMG-6: its holder decides before the loss, and leaves when the wounded do (R-10)."""

    worth = 1.6
    lasts_until = "end-of-turn"

    @hook(order=Stage.EARLY)
    def on_threat(self, table: Table, event: OnThreat) -> Effects:
        for loss in table.incoming[-1] if table.inside(self.seat) else ():
            if loss.seat == self.seat and loss.attack and loss.amount:
                yield Choose(call(self.options, loss.amount), "yield")

    @resumable
    def options(self, table: Table, amount: int) -> Offers:
        """Offer to stay and take the loss, or to go unhurt."""
        choices = table.value("yield_choices", self.seat, STAY_OR_YIELD)
        escape = ChangeLoss(self.seat, -amount, self.why)
        for choice in choices if choices != ("stay",) else ():
            effects = [OnStay(self.seat)] if choice == "stay" else [self.used(), escape]
            yield Offer(self.seat, choice, *effects, self.linger(choice))

    @hook(zone="effect", order=Stage.LAST)
    def yield_choices(self, table: Table, seat: int, choices: Dice) -> tuple[str, ...]:
        return tuple(choice for choice in self.held(table).marks if choice != "stay")


class ArmorPlating(CardRule):
    """Blocks a loss of exactly one size."""

    numbers = ("blocks",)
    worth = 0.7

    @hook(order=Stage.LATE)
    def loss(self, table: Table, loss: Loss, amount: int) -> int:
        return 0 if amount == self.number("blocks") else amount


class Camouflage(RollsDice):
    """Throws a die for each health at stake, and each heart saves one."""

    worth = 1.2

    @hook
    def on_threat(self, table: Table, event: OnThreat) -> Effects:
        if loss := table.threat(self.seat):
            yield self.throw(loss.amount)

    @resumable
    def landed(self, table: Table, about: str, dice: Dice) -> Effects:
        yield ChangeLoss(self.seat, -dice.count(self.city.heal), self.why)


class HealingRay(CardRule):
    """`use healing-ray SEAT [HEARTS]`, once for each patient, since it is one healing."""

    numbers = ("fee",)
    worth = 0

    @hook
    def resolving(self, table: Table, moment: Resolving) -> Offers:
        hearts = table.unresolved.count(self.city.heal)
        for patient in table.others(self.seat) if hearts else ():
            if not self.noted(table, patient) and table.may_gain(patient, "health"):
                most = min(hearts, table.max_health(patient) - table.monsters[patient].health)
                yield from (self._treat(table, patient, n) for n in range(1, most + 1))

    def _treat(self, table: Table, patient: int, hearts: int) -> Offer:
        fee = min(hearts * self.number("fee"), table.monsters[patient].energy)
        return self.offer(
            self.note(patient),
            SpendDice(self.seat, (self.city.heal,) * hearts),
            Heal(patient, hearts, self.why, self.seat),
            Pay(patient, fee, self.why),
            GainEnergy(self.seat, fee, self.why, patient),
            words=f"{table.players[patient].id} {hearts if hearts > 1 else ''}",
        )


class ItHasAChild(MarketRule):
    """At 0 health its holder starts again, without its power cards and stars."""

    numbers = ("health",)
    worth = 1.2

    @hook(order=Stage.LATE)  # once the cards that it discards have seen the fall
    def on_zero(self, table: Table, event: OnZero) -> Effects:
        seat, monster = self.seat, self.monster(table)
        if not monster.health:
            yield from (
                DiscardCard(seat, h.ref) for h in self.keep_cards(table) if h.holder == seat
            )
            yield GainStars(seat, -monster.stars, self.why)
            yield Revive(seat, self.number("health"), self.why)
            yield Leave(seat, self.why)
