"""Gigazaur's evolutions."""

from kotx.kaiju import CardRule, ChangeDice, Choose, Effects, Offers, Table, call, resumable


class SaurianAdaptability(CardRule):
    """`use saurian-adaptability OLD NEW` turns every die that shows one face."""

    worth = 0.6
    also_needs = ("change_die",)

    def can_play(self, table: Table, moment: object) -> bool:
        return bool(table.ordinary_dice())

    def played(self, table: Table) -> Effects:
        yield Choose(call(self.options))

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer each pair of faces."""
        for old in dict.fromkeys(table.ordinary_dice()):
            count = table.dice.count(old)
            for new in (face for face in self.city.faces if face != old):
                change = ChangeDice(self.seat, (old,) * count, (new,) * count, self.why)
                yield self.offer(change, words=f"{old} {new}")
