"""A house rule: each wound adds an energy to a pot, and a roll of 1, 2 and 3 takes it all."""

import attrs

from kotx.kaiju import AfterResolve, Effects, GainEnergy, OnDamage, Plugin, Table, hook


@attrs.frozen
class Pot:
    energy: int = 0


class Jackpot(Plugin[Pot]):
    name = "jackpot"

    @hook
    def on_damage(self, table: Table, event: OnDamage) -> Effects:
        if event.attack:
            yield self.store(Pot(self.state(table).energy + 1))

    @hook
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        if {"1", "2", "3"} <= set(event.dice):
            yield self.store(Pot(0))
            yield GainEnergy(event.seat, self.state(table).energy, "the jackpot")

    def view(self, table: Table, seat: int) -> Pot:
        return self.state(table)
