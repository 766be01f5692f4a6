"""Gigazaur's evolutions."""

from kotx.kaiju import (
    CardRule,
    ChangeDice,
    Choose,
    CityView,
    Effects,
    Forecast,
    Offers,
    Table,
    call,
    resumable,
)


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

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        faces, dice = self.city.faces, view.dice
        alike = [(old,) * dice.count(old) for old in dict.fromkeys(dice) if old in faces]
        turns = [ChangeDice(self.seat, old, (new,) * len(old)) for old in alike for new in faces]
        return Forecast(options=tuple(turns)) if when == "played" else None
