"""The King's evolutions."""

from kotx.kaiju import (
    STAY_OR_YIELD,
    AfterTurn,
    CardRule,
    Choose,
    Effects,
    GainStars,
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
