"""Cards about energy, the market and other cards."""

from typing import Any

from kotx.cards.rule import MarketRule
from kotx.cards.state import Sale
from kotx.kaiju import (
    BeforeLoss,
    CardRule,
    ChangeLoss,
    Choose,
    DiscardCard,
    Effect,
    Effects,
    Gain,
    GainEnergy,
    Game,
    GiveCard,
    Monster,
    Offer,
    Offers,
    OnDebt,
    OnGain,
    OnReveal,
    Paid,
    Pay,
    Table,
    call,
    hook,
    replace,
    resumable,
    step,
)

Sales = tuple[Sale, ...]


@step("new-york.pay-health")
class PayHealth(Effect):
    """Spend health, but never the last of it. It is not a loss."""

    seat: int
    amount: int
    why: str = ""

    def apply(self, game: Game[Any], monster: Monster) -> None:
        if (health := min(self.amount, monster.health - 1)) > 0:
            monster.health -= health
            game.events.append(Paid(self.seat, 0, health, self.why))


class OfAnotherWorld(CardRule):
    """NY-95: health can pay, and `use of-another-world N` gives up N energy to keep N health."""

    worth = 0.6

    @hook
    def funds(self, table: Table, seat: int, funds: int) -> int:
        return funds + max(0, self.monster(table).health - 1)

    @hook
    def on_debt(self, table: Table, event: OnDebt) -> Effects:
        yield PayHealth(self.seat, event.amount, event.why)

    @hook
    def before_loss(self, table: Table, moment: BeforeLoss) -> Offers:
        for n in range(1, min(moment.amount, self.monster(table).energy) + 1):
            saved = ChangeLoss(self.seat, -n, self.why)
            yield self.offer(Pay(self.seat, n, self.why), saved, words=str(n))


class Overload(CardRule):
    """Energy faces give less."""

    numbers = ("less",)
    worth = -0.3

    @hook
    def gain(self, table: Table, seat: int, gain: Gain) -> Gain:
        less = self.number("less") if (gain.kind, gain.cause) == ("energy", "dice") else 0
        return replace(gain, amount=gain.amount - less)


class PowerTap(CardRule):
    """NY-96: it notes each energy that a rival gains in a turn, until that rival has paid."""

    numbers = ("gained", "energy")
    worth = 0.1

    @hook(anyone=True)
    def on_gain(self, table: Table, event: OnGain) -> Effects:
        if event.kind != "energy" or event.cause == "stored":
            return
        tally = self.note(event.seat)
        short = self.number("gained") - table.notes.count(tally.note)
        if event.seat != self.seat and short > 0:
            yield from [tally] * min(short, event.amount)
            if event.amount >= short:
                taken = min(self.number("energy"), table.monsters[event.seat].energy)
                yield GainEnergy(event.seat, -taken, self.why)
                yield GainEnergy(self.seat, taken, self.why, event.seat)


class Scavenger(MarketRule):
    """May buy Keep cards from the discards."""

    numbers = ("off",)
    worth = 0.1

    @hook
    def for_sale(self, table: Table, seat: int, sales: Sales) -> Sales:
        kept = (c for c in self.market(table).discards if self.power_card(c).kind == "keep")
        return (*sales, *(Sale(card, "discards", off=self.number("off")) for card in kept))


class ColumbiaUniversity(MarketRule):
    """NY-98: waits, through any number of turns, to take the next Keep card."""

    worth = 0.6

    def played(self, table: Table) -> Effects:
        yield self.linger()

    @hook(zone="effect")
    def on_reveal(self, table: Table, event: OnReveal) -> Effects:
        if self.power_card(event.card).kind == "keep" and event.card in self.market(table).market:
            yield self.discard()
            yield GiveCard(self.seat, event.card)


class TeslaCannon(MarketRule):
    """Each monster picks a card to lose, with `use tesla-cannon CARD`."""

    worth = 0

    def played(self, table: Table) -> Effects:
        return [Choose(call(self.options, seat)) for seat in table.clockwise(self.seat)]

    @resumable
    def options(self, table: Table, seat: int) -> Offers:
        """Offer a monster each of its cards to lose."""
        for held in self.keep_cards(table):
            if held.holder == seat:
                yield Offer(seat, f"use {self.card.id} {held.id}", DiscardCard(seat, held.ref))
