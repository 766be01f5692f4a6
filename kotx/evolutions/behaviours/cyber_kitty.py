"""Cyber Kitty's evolutions."""

from kotx.evolutions.effects import DiscardHand
from kotx.evolutions.piles import NAME
from kotx.kaiju import (
    BeforeEnter,
    CardRule,
    ChangeLoss,
    Choose,
    CityView,
    DiscardCard,
    Effects,
    Enter,
    Forecast,
    GainEnergy,
    GainStars,
    Leave,
    Offer,
    Offers,
    OnAttack,
    Revive,
    Stage,
    Table,
    call,
    cards_in_play,
    deck_of,
    hook,
    resumable,
)


class NineLives(CardRule):
    """At 0 health its holder starts again, with no card, evolution or energy."""

    numbers = ("health", "stars")
    worth = 3.0

    def played(self, table: Table) -> Effects:
        seat, monster = self.seat, self.monster(table)
        for held in cards_in_play(table):  # PU-9: an evolution is face up while its effect lasts
            if held.owner == seat and (held.zone == "play" or deck_of(held.key) == NAME):
                yield DiscardCard(seat, held.ref, self.why)
        yield DiscardHand(seat)
        yield GainEnergy(seat, -monster.energy, self.why)
        yield GainStars(seat, self.number("stars") - monster.stars, self.why)
        yield Revive(seat, self.number("health"), self.why)
        yield Leave(seat, self.why)


class MegaPurr(CardRule):
    """Each other monster answers `use mega-purr energy` or `use mega-purr star`."""

    worth = 0.5
    action_words = ("star",)

    def played(self, table: Table) -> Effects:
        return [Choose(call(self.options, other)) for other in table.others(self.seat)]

    @resumable
    def options(self, table: Table, other: int) -> Offers:
        """Offer a monster each thing that it has to give."""
        monster = table.monsters[other]
        for word, gain, has in (
            ("energy", GainEnergy, monster.energy),
            ("star", GainStars, monster.stars),
        ):
            if has:
                yield Offer(
                    other,
                    f"use {self.card.id} {word}",
                    gain(other, -1, self.why),
                    gain(self.seat, 1, self.why, other),
                )

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        has = any(m.stars or m.energy for m in view.monsters if m.alive and m.seat != self.seat)
        return Forecast() if when == "played" and not has else None


class CatNip(CardRule):
    """Multiplies what the turn's dice give."""

    numbers = ("times",)
    worth = 0.3

    @hook(zone="effect")
    def dice_result(self, table: Table, seat: int, amount: int) -> int:
        return amount * self.number("times")


class PlayWithYourFood(CardRule):
    """`use play-with-your-food SEAT` spares a target in the centre some health, and robs it."""

    numbers = ("spared", "stars", "energy")
    worth = 0.5

    @hook(order=Stage.LATE)
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        if table.faces().count(self.city.attack) >= self.number("spared"):
            yield from (
                Choose(call(self.options, seat)) for seat in event.targets if table.inside(seat)
            )

    @resumable
    def options(self, table: Table, target: int) -> Offers:
        """Offer the trade with one target. It takes only what is there."""
        monster, why = table.monsters[target], self.why
        stars, energy = (
            min(self.number("stars"), monster.stars),
            min(self.number("energy"), monster.energy),
        )
        yield Offer(self.seat, "pass")
        yield self.offer(
            ChangeLoss(target, -self.number("spared"), why),
            *(GainStars(target, -stars, why), GainStars(self.seat, stars, why, target)),
            *(GainEnergy(target, -energy, why), GainEnergy(self.seat, energy, why, target)),
            words=table.players[target].id,
        )


class FelineMotor(CardRule):
    """May enter in the active monster's place."""

    worth = 0.5
    also_needs = ("on_move",)  # to know who has left

    @hook(anyone=True)
    def before_enter(self, table: Table, moment: BeforeEnter) -> Offers:
        if moment.seat != self.seat and not table.inside(self.seat) and self.seat not in table.left:
            yield self.offer(Enter(self.seat, self.why))
