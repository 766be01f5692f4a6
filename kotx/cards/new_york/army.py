"""Cards about buildings, units and the army's fire."""

from kotx.kaiju import (
    AddFaces,
    AfterRoll,
    CardRule,
    Damage,
    Effects,
    GainStars,
    Loss,
    Offers,
    Pay,
    Resolving,
    Stage,
    hook,
)
from kotx.new_york import BOROUGHS, BUILDINGS, UNITS, NewYorkTable, OnDestroy, Target, targets_in

Targets = list[Target]


class AirForceOne(CardRule):
    """NY-87, NY-91: every monster loses health to the units, but as damage by the buyer's card."""

    numbers = ("damage",)
    worth = -99

    def played(self, table: NewYorkTable) -> Effects:
        for seat in (*table.others(self.seat), self.seat):
            units = table.units[table.borough(seat)]
            yield Damage(seat, len(units) * self.number("damage"), self.seat, self.why)


class Bulletproof(CardRule):
    """Lessens the losses that Ouch! faces cause."""

    numbers = ("less",)
    worth = 0.5

    @hook
    def loss(self, table: NewYorkTable, loss: Loss, amount: int) -> int:
        return amount - self.number("less") if loss.cause == "dice" and not loss.attack else amount


class Leveler(CardRule):
    """Pays for the first building destroyed in a turn."""

    numbers = ("stars",)
    worth = 0.6

    @hook
    def on_destroy(self, table: NewYorkTable, event: OnDestroy) -> Effects:
        if event.tile in BUILDINGS and sum(tile in BUILDINGS for _, tile in table.wrecked) == 1:
            yield GainStars(self.seat, self.number("stars"), self.why)


class HailingCabs(CardRule):
    """NY-100: may add Destruction faces, and then only units can be destroyed."""

    numbers = ("destruction",)
    worth = 0.5

    @hook
    def after_roll(self, table: NewYorkTable, moment: AfterRoll) -> Offers:
        if not self.noted(table):
            faces = ("destruction",) * self.number("destruction")
            yield self.offer(self.note(), AddFaces(self.seat, faces, self.why))

    @hook(order=Stage.LATE)
    def wreck_targets(self, table: NewYorkTable, seat: int, targets: Targets) -> Targets:
        return [t for t in targets if t.tile in UNITS] if self.noted(table) else targets


class SeismicRay(CardRule):
    """NY-68: `use seismic-ray BOROUGH` sends all of the turn's Destruction faces there."""

    numbers = ("cost",)
    worth = 0

    @hook
    def resolving(self, table: NewYorkTable, moment: Resolving) -> Offers:
        ready = "destruction" in table.unresolved and not self._aim(table)
        if ready and self.can_pay(table, cost := self.number("cost")):
            for borough in BOROUGHS:
                if borough != table.borough(self.seat):
                    yield self.offer(
                        Pay(self.seat, cost, self.why), self.note(borough), words=borough
                    )

    @hook(order=Stage.EARLY)
    def wreck_targets(self, table: NewYorkTable, seat: int, targets: Targets) -> Targets:
        return targets_in(table, borough) if (borough := self._aim(table)) else targets

    def _aim(self, table: NewYorkTable) -> str | None:
        return next((borough for borough in BOROUGHS if self.noted(table, borough)), None)


class SharpShooter(CardRule):
    """NY-100: may destroy a jet in any borough, but need not."""

    worth = 0.1

    @hook
    def wreck_targets(self, table: NewYorkTable, seat: int, targets: Targets) -> Targets:
        jets = (t for borough in BOROUGHS for t in targets_in(table, borough) if t.tile == "jet")
        return targets + [jet._replace(optional=True) for jet in jets if jet not in targets]
