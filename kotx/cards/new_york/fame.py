"""Cards about Superstar, and that deal in stars."""

from collections import Counter

from kotx.cards.rule import PowerRule
from kotx.kaiju import (
    Choose,
    Damage,
    Dice,
    Effects,
    GainEnergy,
    GainStars,
    Heal,
    Offers,
    call,
    hook,
    resumable,
)
from kotx.new_york.faces import FACES_FOR_SUPERSTAR
from kotx.new_york.hooks import OnSuperstar
from kotx.new_york.order import may_fall
from kotx.new_york.table import NewYorkTable


def _challenged(table: NewYorkTable) -> bool:
    """Whether the roller has the usual faces to take Superstar from another monster."""
    enough = table.unresolved.count("celebrity") >= FACES_FOR_SUPERSTAR
    return enough and table.superstar not in (None, table.active)


class Diva(PowerRule):
    numbers = ("faces",)

    @hook
    def superstar_faces(self, table: NewYorkTable, seat: int, faces: int) -> int:
        return self.number("faces") if table.superstar == self.seat else faces

    @hook
    def contested_faces(self, table: NewYorkTable, seat: int, faces: Dice) -> Dice:
        """Superstar comes cheaper once its holder has fallen."""
        at_stake = table.superstar == self.seat and _challenged(table) and may_fall(table)
        return table.unresolved if at_stake else faces


class ViolentStar(PowerRule):
    numbers = ("taking", "losing")

    @hook
    def on_superstar(self, table: NewYorkTable, event: OnSuperstar) -> Effects:
        if event.taken_from == self.seat:
            yield Damage(event.seat, self.number("losing"), self.seat, self.why)
        elif self.mine(event) and event.taken_from is not None:
            yield Damage(event.taken_from, self.number("taking"), self.seat, self.why)

    @hook
    def contested_faces(self, table: NewYorkTable, seat: int, faces: Dice) -> Dice:
        violent = self.seat in (seat, table.superstar) and _challenged(table)
        return table.unresolved if violent else faces


class NextStage(PowerRule):
    """`use next-stage heal N` trades N stars for health, and the rest for energy."""

    def played(self, table: NewYorkTable) -> Effects:
        if self.owner(table).stars:
            yield Choose(call(self.trades))

    @resumable
    def trades(self, table: NewYorkTable) -> Offers:
        seat, owner = self.seat, self.owner(table)
        for health in range(min(owner.stars, table.max_health(seat) - owner.health) + 1):
            yield self.offer(
                GainStars(seat, -owner.stars, self.why),
                Heal(seat, health, self.why),
                GainEnergy(seat, owner.stars - health, self.why),
                words=f"heal {health}",
            )


class PhotoOp(PowerRule):
    numbers = ("stars",)

    def played(self, table: NewYorkTable) -> Effects:
        yield Choose(call(self.poses))

    @resumable
    def poses(self, table: NewYorkTable) -> Offers:
        dealt: Counter[int] = Counter()
        for loss in table.losses:
            if loss.source == self.seat != loss.seat:
                dealt[loss.seat] += loss.amount
        for seat, amount in dealt.most_common():
            stars = GainStars(self.seat, amount * self.number("stars"), self.why)
            yield self.offer(stars, words=table.players[seat].id)
