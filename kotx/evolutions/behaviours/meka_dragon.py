"""Meka Dragon's evolutions."""

from kotx.kaiju import (
    AfterLosses,
    CardRule,
    Choose,
    CityView,
    Damage,
    Dice,
    Effects,
    Forecast,
    GainEnergy,
    Loss,
    Offer,
    Offers,
    OnDamage,
    Roll,
    Stage,
    Table,
    call,
    hook,
    resumable,
)


class MechaBlast(CardRule):
    """DMG-9: adds to each wound of this turn, once prevention is over."""

    numbers = ("damage",)
    worth = 0.5
    lasts_until = "end-of-turn"

    def played(self, table: Table) -> Effects:
        yield self.linger()

    @hook(zone="effect", anyone=True)
    def final_loss(self, table: Table, loss: Loss, amount: int) -> int:
        return amount + self.number("damage") if loss.attack else amount

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        wounded = view.targets if self.city.attack in self.city.counted(view.dice) else ()
        return Forecast(effects=tuple([Damage(seat, self.number("damage")) for seat in wounded]))


class DestructiveAnalysis(CardRule):
    """CARD-2: pays for smash dice, and not for smashes that cards add."""

    numbers = ("energy",)
    worth = 0.4

    def played(self, table: Table) -> Effects:
        smashes = table.rolled_dice().count(self.city.attack)
        yield GainEnergy(self.seat, smashes * self.number("energy"), self.why)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        smashes = self.city.counted(view.dice).count(self.city.attack)
        return Forecast(effects=(GainEnergy(self.seat, smashes * self.number("energy")),))


class BreathOfDoom(CardRule):
    """Once a turn, a loss that its holder causes in the centre spreads to those outside."""

    numbers = ("damage",)
    worth = 0.5

    @hook
    def after_losses(self, table: Table, event: AfterLosses) -> Effects:
        victims = [loss.seat for loss in event.losses if loss.source == self.seat and loss.inside]
        if victims and not self.noted(table):
            damage = self.number("damage") * self.multiple(table)
            yield self.note()
            for seat in table.others(self.seat):
                if not table.inside(seat) and seat not in victims:
                    yield Damage(seat, damage, self.seat, self.why)


class LightningArmor(CardRule):
    """May throw a die for each health lost, to strike back at whoever caused the loss."""

    worth = 0.4

    @hook
    def after_losses(self, table: Table, event: AfterLosses) -> Effects:
        for loss in event.losses:
            hurt = loss.seat == self.seat and loss.source in table.others(self.seat)
            if hurt and (dice := loss.amount * self.multiple(table)):
                yield Choose(call(self.options, dice, loss.source))

    @resumable
    def options(self, table: Table, dice: int, source: int) -> Offers:
        """Offer the throw."""
        yield Offer(self.seat, "pass")
        yield self.offer(Roll(self.seat, dice, call(self.landed, source), self.why))

    @resumable
    def landed(self, table: Table, source: int, dice: Dice) -> Effects:
        """Cost the source a health for each smash."""
        yield Damage(source, dice.count(self.city.attack), self.seat, self.why)


class ClawsOfSteel(CardRule):
    """DMG-9: adds last to a loss, by the turn's running total on that monster."""

    numbers = ("least", "damage")
    worth = 0.6

    @hook(anyone=True, order=Stage.LAST)
    def final_loss(self, table: Table, loss: Loss, amount: int) -> int:
        if not table.active == self.seat == loss.source or loss.seat == self.seat:
            return amount
        before = sum(x.amount for x in table.losses if (x.seat, x.source) == (loss.seat, self.seat))
        return amount + self.number("damage") if before + amount >= self.number("least") else amount


class TargetAcquired(CardRule):
    """Its mark is the id of the monster that has the target token."""

    numbers = ("damage",)
    worth = 0.7

    @hook
    def on_damage(self, table: Table, event: OnDamage) -> Effects:
        attacker = table.players[table.active].id
        if event.attack and attacker not in self.held(table).marks:
            yield Choose(call(self.options, attacker))

    @resumable
    def options(self, table: Table, attacker: str) -> Offers:
        """Offer to move the token."""
        return Offer(self.seat, "pass"), self.offer(self.mark(attacker))

    @hook(anyone=True)
    def final_loss(self, table: Table, loss: Loss, amount: int) -> int:
        marked = table.players[loss.seat].id in self.held(table).marks
        return amount + self.number("damage") if marked and loss.source == self.seat else amount
