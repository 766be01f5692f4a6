"""Cards that reroll, change or read the dice."""

from kotx.kaiju import (
    AfterRoll,
    BeforeResolve,
    CardRule,
    ChangeDice,
    Choose,
    Dice,
    Effects,
    ExtraTurn,
    Game,
    Offer,
    Offers,
    Remember,
    Resolving,
    Roll,
    SeatMoment,
    SpendDice,
    Table,
    VisibleStep,
    call,
    hook,
    resumable,
    step,
    without,
)


@step("tokyo.reroll-die")
class RerollDie(VisibleStep):
    """Show in a view which die an offer throws again. The `Roll` that follows throws it."""

    face: str

    def run(self, game: Game[Table]) -> None:
        """Do nothing."""

    def dice_used(self) -> Dice:
        return (self.face,)


class RollsDice(CardRule):
    """The base of a card with dice of its own. Its holder may reroll its `free_rerolls` there."""

    def throw(self, count: int, about: str = "", kept: Dice = ()) -> Roll:
        """Return the effect that throws dice, like the face `about`, and goes on at `landed`."""
        die = self.city.die_of(about).id if about and about not in self.city.faces else ""
        return Roll(self.seat, count, call(self.thrown, about, kept), self.why, die)

    @resumable
    def thrown(self, table: Table, about: str, kept: Dice, dice: Dice) -> Effects:
        """Go on with the dice, or ask whether to throw some again."""
        free = table.collect("free_rerolls", self.seat)
        dice = tuple(sorted(kept + dice))
        if faces := tuple(face for face in free if face in dice):
            return [Choose(call(self.rerolls, about, dice, faces))]
        return self.landed(table, about, dice)

    @resumable
    def rerolls(self, table: Table, about: str, dice: Dice, faces: Dice) -> Offers:
        """Offer to stop, or to throw one of these faces again."""
        yield Offer(self.seat, "stop", call(self.landed, about, dice))
        for face in faces:
            yield Offer(self.seat, f"reroll {face}", self.throw(1, about, without(dice, face)))

    @resumable
    def landed(self, table: Table, about: str, dice: Dice) -> Effects:
        """Return what the final dice do. `about` is the word that `throw` was given."""
        raise NotImplementedError


class PsychicProbe(RollsDice):
    """`use psychic-probe FACE` throws one of another monster's dice again."""

    worth = 0.7

    @hook(anyone=True)
    def after_roll(self, table: Table, moment: AfterRoll) -> Offers:
        if moment.seat != self.seat and not self.noted(table):
            for face in dict.fromkeys(table.rerollable(self.seat)):
                yield self.offer(self.note(), RerollDie(face), self.throw(1, face), words=face)

    @resumable
    def landed(self, table: Table, about: str, dice: Dice) -> Effects:
        yield ChangeDice(table.active, (about,), dice, self.why)
        if self.city.heal in dice:
            yield self.discard()


class BackgroundDweller(CardRule):
    """Throws one face again, without limit."""

    numbers = ("face",)
    worth = 0.7

    @hook(on=("rolling", "after_roll"))
    def offer_reroll(self, table: Table, moment: SeatMoment) -> Offers:
        if (face := str(self.number("face"))) in table.dice and face not in table.locked(self.seat):
            yield self.offer(RerollDie(face), Roll(self.seat, 1, call(self.replace), self.why))

    @resumable
    def replace(self, table: Table, dice: Dice) -> Effects:
        """Put the new die in the place of the old."""
        yield ChangeDice(self.seat, (str(self.number("face")),), dice, self.why)

    @hook
    def free_rerolls(self, table: Table, seat: int, faces: Dice) -> Dice:
        return (*faces, str(self.number("face")))


class FreezeTime(CardRule):
    """R-15: the turn is earned with the roll, or as the card is gained later in that turn."""

    numbers = ("ones", "fewer-dice")
    worth = 0.3

    def played(self, table: Table) -> Effects:
        rolled = table.active == self.seat and table.faces().count("1") >= self.number("ones")
        if rolled and self.card.id not in table.notes:
            yield Remember(self.card.id)
            yield ExtraTurn(self.seat, self.why, table.fewer_dice + self.number("fewer-dice"))

    @hook
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        return self.played(table)


class RemovedByHeart(CardRule):
    """CARD-5: a heart that could heal may remove one of these tokens instead."""

    worth = 0

    @hook
    def resolving(self, table: Table, moment: Resolving) -> Offers:
        if self.city.heal in table.unresolved and table.hearts_heal(self.seat):
            heart = SpendDice(self.seat, (self.city.heal,))
            yield Offer(self.seat, f"use {self.card.id}", heart, self.spend(table))
