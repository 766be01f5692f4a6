"""Cards that reroll, change or read the dice."""

from collections.abc import Iterator, Sequence

from kotx.cards.rule import PowerRule
from kotx.core.chance import without
from kotx.core.steps import Step
from kotx.kaiju import (
    AfterRoll,
    BeforeResolve,
    ChangeDice,
    Choose,
    Dice,
    Effects,
    ExtraRoll,
    ExtraTurn,
    Offer,
    Offers,
    Pay,
    Remember,
    Roll,
    Rolling,
    Table,
    call,
    hook,
    resumable,
)


class Thrower(PowerRule):
    """A card with dice of its own. Its monster may throw its `free_rerolls` among them again."""

    def throw(self, count: int, about: str = "", kept: Dice = ()) -> Roll:
        return Roll(self.seat, count, call(self.thrown, about, kept), self.why)

    @resumable
    def thrown(self, table: Table, about: str, kept: Dice, dice: Dice) -> Effects:
        free: Dice = table.value("free_rerolls", self.seat, ())
        dice = tuple(sorted(kept + dice))
        if faces := tuple(face for face in free if face in dice):
            return [Choose(call(self.rerolls, about, dice, faces))]
        return self.landed(table, about, dice)

    @resumable
    def rerolls(self, table: Table, about: str, dice: Dice, faces: Dice) -> Offers:
        yield Offer(self.seat, "stop", call(self.landed, about, dice))
        for face in faces:
            yield Offer(self.seat, f"reroll {face}", self.throw(1, about, without(dice, face)))

    @resumable
    def landed(self, table: Table, about: str, dice: Dice) -> Effects:
        """What the dice do, given the word that `throw` was told they are about."""
        raise NotImplementedError


class PsychicProbe(Thrower):
    @hook
    def after_roll(self, table: Table, moment: AfterRoll) -> Offers:
        if not self.mine(moment) and not self.noted(table):
            for face in dict.fromkeys(table.dice):
                yield self.offer(self.note(), self.throw(1, face), words=face)

    @resumable
    def landed(self, table: Table, about: str, dice: Dice) -> Effects:
        yield ChangeDice(table.active, (about,), dice, self.why)
        if self.city.heal in dice:
            yield self.discard()


class BackgroundDweller(PowerRule):
    numbers = ("face",)

    @property
    def face(self) -> str:
        return str(self.number("face"))

    @hook
    def rolling(self, table: Table, moment: Rolling | AfterRoll) -> Offers:
        if self.mine(moment) and self.face in table.dice:
            yield self.offer(Roll(self.seat, 1, call(self.replace), self.why))

    after_roll = rolling

    @resumable
    def replace(self, table: Table, dice: Dice) -> Effects:
        yield ChangeDice(self.seat, (self.face,), dice, self.why)

    @hook
    def free_rerolls(self, table: Table, seat: int, faces: Dice) -> Dice:
        return (*faces, self.face) if seat == self.seat else faces


class EnergyDrink(PowerRule):
    numbers = ("cost",)

    @hook
    def rolling(self, table: Table, moment: Rolling) -> Offers:
        if self.mine(moment) and table.dice and self.can_pay(table, self.number("cost")):
            yield self.offer(Pay(self.seat, self.number("cost"), self.why), ExtraRoll(self.seat))


class SmokeCloud(PowerRule):
    @hook
    def rolling(self, table: Table, moment: Rolling) -> Offers:
        if self.mine(moment) and table.dice and self.held(table).counters:
            yield self.offer(self.use_up(table, 1), ExtraRoll(self.seat))


class Changer(PowerRule):
    """A card that turns one of its monster's dice to another face."""

    def changes(self, table: Table, faces: Sequence[str], price: Step) -> Iterator[Offer]:
        """`use CARD OLD NEW`, or `use CARD OLD` if there is only one face to turn it to."""
        for old in dict.fromkeys(table.dice):
            for new in faces:
                if new != old:
                    change = ChangeDice(self.seat, (old,), (new,), self.why)
                    yield self.offer(change, price, words=f"{old} {new}" if faces[1:] else old)


class HerdCuller(Changer):
    numbers = ("face",)

    @hook
    def after_roll(self, table: Table, moment: AfterRoll) -> Offers:
        if self.mine(moment) and not self.noted(table):
            yield from self.changes(table, [str(self.number("face"))], self.note())


class PlotTwist(Changer):
    @hook
    def after_roll(self, table: Table, moment: AfterRoll) -> Offers:
        return self.changes(table, self.city.faces, self.discard()) if self.mine(moment) else ()


class Stretchy(Changer):
    numbers = ("cost",)

    @hook
    def after_roll(self, table: Table, moment: AfterRoll) -> Offers:
        if self.mine(moment) and self.can_pay(table, cost := self.number("cost")):
            yield from self.changes(table, self.city.faces, Pay(self.seat, cost, self.why))


class FreezeTime(PowerRule):
    """R-15: the turn is earned with the roll, or as the card is gained later in that turn."""

    numbers = ("ones", "fewer-dice")

    def played(self, table: Table) -> Effects:
        rolled = table.active == self.seat and table.dice.count("1") >= self.number("ones")
        if rolled and self.card.id not in table.notes:
            yield Remember(self.card.id)
            yield ExtraTurn(self.seat, self.why, table.fewer_dice + self.number("fewer-dice"))

    @hook
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        return self.played(table)
