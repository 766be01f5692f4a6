"""Cards about energy, the market and other cards."""

from typing import Any

from kotx.cards.decks import power_cards
from kotx.cards.rule import PowerRule
from kotx.cards.state import Sale
from kotx.core.game import Game
from kotx.kaiju import (
    BeforeLoss,
    ChangeLoss,
    Choose,
    Dice,
    Effects,
    Gain,
    GainEnergy,
    Monster,
    Offer,
    Offers,
    OnDebt,
    OnEnergy,
    OnReveal,
    Pay,
    call,
    hook,
    resumable,
    step,
)
from kotx.kaiju.effects import Effect
from kotx.kaiju.events import Paid
from kotx.kaiju.table import FROM_DICE
from kotx.new_york.board import NEW_YORK
from kotx.new_york.order import may_fall
from kotx.new_york.table import NewYorkTable

Sales = tuple[Sale, ...]


def _is_keep(card: str) -> bool:
    return power_cards(NEW_YORK).cards[card].kind == "keep"


@step("new-york.pay-health")
class PayHealth(Effect):
    """Spend health, but never the last of it. It is no loss."""

    seat: int
    amount: int
    why: str = ""

    def apply(self, game: Game[Any], monster: Monster) -> None:
        if (health := min(self.amount, monster.health - 1)) > 0:
            monster.health -= health
            game.events.append(Paid(self.seat, 0, health, self.why))


class OfAnotherWorld(PowerRule):
    """NY-95. `use of-another-world N` gives up N energy to keep N health."""

    @hook
    def funds(self, table: NewYorkTable, seat: int, funds: int) -> int:
        return funds + max(0, self.owner(table).health - 1) if seat == self.seat else funds

    @hook
    def on_debt(self, table: NewYorkTable, event: OnDebt) -> Effects:
        if self.mine(event):
            yield PayHealth(self.seat, event.amount, event.why)

    @hook
    def before_loss(self, table: NewYorkTable, moment: BeforeLoss) -> Offers:
        if self.mine(moment):
            for n in range(1, min(moment.amount, self.owner(table).energy) + 1):
                saved = ChangeLoss(self.seat, -n, self.why)
                yield self.offer(Pay(self.seat, n, self.why), saved, words=str(n))


class Overload(PowerRule):
    numbers = ("less",)

    @hook
    def energy_gain(self, table: NewYorkTable, gain: Gain, amount: int) -> int:
        return amount - self.number("less") if self.mine(gain) and gain.why == FROM_DICE else amount


class PowerTap(PowerRule):
    """NY-96. It notes each energy that a rival gains in a turn, until that rival has paid."""

    numbers = ("gained", "energy")

    @hook
    def on_energy(self, table: NewYorkTable, event: OnEnergy) -> Effects:
        tally = self.note(event.seat)
        short = self.number("gained") - table.notes.count(tally.note)
        if not self.mine(event) and short > 0:
            yield from [tally] * min(short, event.amount)
            if event.amount >= short:
                taken = min(self.number("energy"), table.monsters[event.seat].energy)
                yield GainEnergy(event.seat, -taken, self.why)
                yield GainEnergy(self.seat, taken, self.why)

    @hook
    def contested_faces(self, table: NewYorkTable, seat: int, faces: Dice) -> Dice:
        """It matters when the energy is handed over, if it can be spent or somebody can fall."""
        spendable = "toll" in table.listeners or "funds" in table.listeners
        return table.unresolved if spendable or may_fall(table) else faces


class Scavenger(PowerRule):
    numbers = ("off",)

    @hook
    def for_sale(self, table: NewYorkTable, seat: int, sales: Sales) -> Sales:
        if seat != self.seat:
            return sales
        kept = filter(_is_keep, self.cards(table).discards)
        return (*sales, *(Sale(card, "discards", off=self.number("off")) for card in kept))


class ColumbiaUniversity(PowerRule):
    """NY-98: the claim waits, through any number of turns, for a Keep card."""

    lingers = True

    def played(self, table: NewYorkTable) -> Effects:
        yield self.linger()

    @hook
    def on_reveal(self, table: NewYorkTable, event: OnReveal) -> Effects:
        if _is_keep(event.card) and event.card in self.cards(table).market:
            yield self.linger(False)
            yield self.take_free(event.card)


class TeslaCannon(PowerRule):
    """Each monster picks its own loss, with `use tesla-cannon CARD`."""

    def played(self, table: NewYorkTable) -> Effects:
        return [Choose(call(self.losses, seat)) for seat in table.clockwise(self.seat)]

    @resumable
    def losses(self, table: NewYorkTable, seat: int) -> Offers:
        for held in self.cards(table).seats[seat].cards:
            yield Offer(seat, f"use {self.card.id} {held.id}", self.discard(held.id, seat))
