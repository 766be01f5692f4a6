"""The King's evolutions."""

from math import ceil

from kotx.kaiju import (
    STARS_TO_WIN,
    STAY_OR_YIELD,
    AfterTurn,
    CardRule,
    Choose,
    CityView,
    Effects,
    Enter,
    Forecast,
    GainStars,
    Leave,
    MoveIn,
    Offer,
    Offers,
    OnAttack,
    OnMove,
    Stage,
    Table,
    call,
    hook,
    resumable,
)

Choices = tuple[str, ...]


class MonkeyRush(CardRule):
    """Takes a place that has just been given up. The active monster may still take another."""

    worth = 0.4

    def played(self, table: Table) -> Effects:
        yield MoveIn(self.seat, self.why)


class SimianScamper(CardRule):
    """DMG-6: playing it is the decision to yield, and comes before the loss."""

    worth = 0.4

    def can_play(self, table: Table, moment: object) -> bool:
        choices = table.value("yield_choices", self.seat, STAY_OR_YIELD)
        return table.inside(self.seat) and "yield" in choices

    @hook(zone="effect", order=Stage.LAST)
    def yield_choices(self, table: Table, seat: int, choices: Choices) -> Choices:
        return ("yield",)


class JungleFrenzy(CardRule):
    """Needs a wound in the centre, and no entry."""

    worth = 0.0

    def can_play(self, table: Table, moment: object) -> bool:
        wounded = any(loss.attack and loss.inside for loss in table.losses)
        return wounded and self.seat not in table.entered


class ChestThumping(CardRule):
    """`use chest-thumping SEAT` comes before the blow, so that a card can spare the target."""

    worth = 0.5

    @hook(order=Stage.LAST)
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        for target in event.targets:
            if table.inside(target) and "yield" in table.value(
                "yield_choices", target, STAY_OR_YIELD
            ):
                yield Choose(call(self.options, target))

    @resumable
    def options(self, table: Table, target: int) -> Offers:
        """Offer to force one target out, if the attack wounds it."""
        return Offer(self.seat, "pass"), self.offer(
            self.note(target), words=table.players[target].id
        )

    @hook(anyone=True)
    def yield_choices(self, table: Table, seat: int, choices: Choices) -> Choices:
        return ("leave",) if choices and self.noted(table, seat) else choices

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        for rival in view.monsters:
            if when == f"use {self.card.id} {rival.id}":
                return Forecast(0.2, (Leave(rival.seat), Enter(self.seat)))
        return None


class TwasBeautyKilledTheBeast(CardRule):
    """Pays after every turn, and costs every star when its holder leaves the centre."""

    numbers = ("stars",)
    worth = 0.3

    @hook(anyone=True)
    def after_turn(self, table: Table, event: AfterTurn) -> Effects:
        if table.monsters[event.seat].alive and table.inside(self.seat):
            yield GainStars(self.seat, self.number("stars"), self.why)

    @hook
    def on_move(self, table: Table, event: OnMove) -> Effects:
        if event.origin in self.city.inside and event.place not in self.city.inside:
            yield self.discard()
            yield GainStars(self.seat, -self.monster(table).stars, self.why)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        me, living = view.monsters[self.seat], sum([m.alive for m in view.monsters])
        income = self.number("stars") * living
        if when in ("always", "leave"):
            stars = income if when == "always" else -me.stars
            return Forecast(effects=(GainStars(self.seat, stars),))
        pace = max(1, income + (self.city.income.stars if self.city.income else 0))
        holds_out = me.health > 3 * (living - 1) * ceil((STARS_TO_WIN - me.stars) / pace)
        return Forecast(income if holds_out else -me.stars - 1) if when == "played" else None
