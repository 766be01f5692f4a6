"""Cards about buildings, units and the army's fire."""

from kotx.cards.rule import PowerRule
from kotx.kaiju import (
    AddFaces,
    AfterRoll,
    Damage,
    Dice,
    Effects,
    GainStars,
    Loss,
    Offers,
    Pay,
    Resolving,
    hook,
)
from kotx.new_york.board import BOROUGHS, BUILDINGS, UNITS
from kotx.new_york.destruction import Target, targets_in
from kotx.new_york.faces import UNIT_FIRE
from kotx.new_york.hooks import OnDestroy
from kotx.new_york.table import NewYorkTable

Targets = list[Target]


class AirForceOne(PowerRule):
    """NY-87, NY-91: this is the buyer's card damage, and no Ouch!."""

    numbers = ("damage",)

    def played(self, table: NewYorkTable) -> Effects:
        for seat in (*table.others(self.seat), self.seat):
            units = table.units[table.borough(seat)]
            yield Damage(seat, len(units) * self.number("damage"), self.seat, self.why)


class Bulletproof(PowerRule):
    numbers = ("less",)

    @hook
    def loss(self, table: NewYorkTable, loss: Loss, amount: int) -> int:
        return amount - self.number("less") if self.mine(loss) and loss.why == UNIT_FIRE else amount


class Leveler(PowerRule):
    numbers = ("stars",)

    @hook
    def on_destroy(self, table: NewYorkTable, event: OnDestroy) -> Effects:
        buildings = sum(tile in BUILDINGS for _, tile in table.wrecked)
        if self.mine(event) and event.tile in BUILDINGS and buildings == 1:
            yield GainStars(self.seat, self.number("stars"), self.why)


class HailingCabs(PowerRule):
    numbers = ("destruction",)

    @hook
    def after_roll(self, table: NewYorkTable, moment: AfterRoll) -> Offers:
        if self.mine(moment) and not self.noted(table):
            faces = ("destruction",) * self.number("destruction")
            yield self.offer(self.note(), AddFaces(self.seat, faces, self.why))

    @hook(order=10)
    def wreck_targets(self, table: NewYorkTable, seat: int, targets: Targets) -> Targets:
        return [t for t in targets if t.tile in UNITS] if self.noted(table) else targets


class SeismicRay(PowerRule):
    """NY-68: once a turn, and for all of the faces."""

    numbers = ("cost",)

    @hook
    def resolving(self, table: NewYorkTable, moment: Resolving) -> Offers:
        ready = self.mine(moment) and "destruction" in table.unresolved and not self._aim(table)
        if ready and self.can_pay(table, self.number("cost")):
            pay = Pay(self.seat, self.number("cost"), self.why)
            for borough in BOROUGHS:
                if borough != table.borough(self.seat):
                    yield self.offer(pay, self.note(borough), words=borough)

    @hook(order=-10)
    def wreck_targets(self, table: NewYorkTable, seat: int, targets: Targets) -> Targets:
        return targets_in(table, borough) if (borough := self._aim(table)) else targets

    @hook
    def contested_faces(self, table: NewYorkTable, seat: int, faces: Dice) -> Dice:
        """New units may fire in any borough."""
        anywhere = seat == self.seat and {"destruction", "ouch"} <= {*table.unresolved}
        return table.unresolved if anywhere else faces

    def _aim(self, table: NewYorkTable) -> str | None:
        return next((borough for borough in BOROUGHS if self.noted(table, borough)), None)


class SharpShooter(PowerRule):
    """NY-100: it need not take a distant jet."""

    @hook
    def wreck_targets(self, table: NewYorkTable, seat: int, targets: Targets) -> Targets:
        if seat != self.seat:
            return targets
        jets = (t for borough in BOROUGHS for t in targets_in(table, borough) if t.tile == "jet")
        return targets + [jet._replace(optional=True) for jet in jets if jet not in targets]
