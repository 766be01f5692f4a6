"""Cards about Superstar, and that deal in stars."""

from collections import Counter

from kotx.kaiju import (
    CardRule,
    Choose,
    Damage,
    Effects,
    GainEnergy,
    GainStars,
    Heal,
    Offers,
    Table,
    call,
    hook,
    resumable,
)
from kotx.new_york import NewYorkTable, OnSuperstar


class Diva(CardRule):
    """It takes more faces to get Superstar from its holder."""

    numbers = ("faces",)
    worth = 0.1

    @hook(anyone=True)
    def superstar_faces(self, table: NewYorkTable, seat: int, faces: int) -> int:
        return self.number("faces") if table.superstar == self.seat else faces


class ViolentStar(CardRule):
    """Hurts the other monster whenever Superstar passes to or from its holder."""

    numbers = ("taking", "losing")
    worth = 0.1

    @hook(anyone=True)
    def on_superstar(self, table: Table, event: OnSuperstar) -> Effects:
        if event.taken_from == self.seat:
            yield Damage(event.seat, self.number("losing"), self.seat, self.why)
        elif event.seat == self.seat and event.taken_from is not None:
            yield Damage(event.taken_from, self.number("taking"), self.seat, self.why)


class NextStage(CardRule):
    """`use next-stage heal N` trades N stars for health, and the rest for energy."""

    worth = -99

    def played(self, table: Table) -> Effects:
        if self.monster(table).stars:
            yield Choose(call(self.options))

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer each mix of health and energy."""
        seat, monster = self.seat, self.monster(table)
        for health in range(min(monster.stars, table.max_health(seat) - monster.health) + 1):
            yield self.offer(
                GainStars(seat, -monster.stars, self.why),
                Heal(seat, health, self.why),
                GainEnergy(seat, monster.stars - health, self.why),
                words=f"heal {health}",
            )


class PhotoOp(CardRule):
    """`use photo-op SEAT` scores the health that the buyer has cost that monster in this turn."""

    numbers = ("stars",)
    worth = 0

    def played(self, table: Table) -> Effects:
        yield Choose(call(self.options))

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer each monster that the buyer has hurt."""
        dealt: Counter[int] = Counter()
        for loss in table.losses:
            if loss.source == self.seat != loss.seat:
                dealt[loss.seat] += loss.amount
        for seat, amount in dealt.most_common():
            stars = GainStars(self.seat, amount * self.number("stars"), self.why)
            yield self.offer(stars, words=table.players[seat].id)
