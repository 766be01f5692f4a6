"""Cyber Bunny's evolutions."""

from typing import ClassVar

from kotx.kaiju import (
    IN_PLAY,
    AddFaces,
    BeforeResolve,
    CardRule,
    Choose,
    CityView,
    Damage,
    Effects,
    Forecast,
    GainEnergy,
    GainKind,
    GiveCard,
    Loss,
    Offer,
    Offers,
    OnMove,
    OnThreat,
    Pay,
    Reroll,
    Stage,
    StartOfTurn,
    Table,
    TurnEnding,
    after_defences,
    call,
    hook,
    resumable,
)


class StrokeOfGenius(CardRule):
    """BUN-1: pays for the energy gained in this turn, and is offered once more as the turn ends."""

    worth = 0.4
    counts: ClassVar[GainKind] = "energy"

    def played(self, table: Table) -> Effects:
        yield GainEnergy(self.seat, table.gained(self.seat, self.counts), self.why)

    @hook(zone="hand", anyone=True)
    def turn_ending(self, table: Table, moment: TurnEnding) -> Offers:
        return [Offer(self.seat, "pass")] if table.gained(self.seat, self.counts) else ()

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        return Forecast(-1.2, (GainEnergy(self.seat, self.seen_gains(view)),))  # it can wait for 3

    def seen_gains(self, view: CityView) -> int:
        """Return what its holder has gained in this turn, of the kind that the card counts."""
        gains = view.plugins[IN_PLAY].gains
        return sum([n for seat, kind, n in gains if (seat, kind) == (self.seat, self.counts)])


class HeartOfTheRabbit(CardRule):
    """BUN-2: `use heart-of-the-rabbit FACE` throws another monster's die again."""

    worth = 0.5

    def can_play(self, table: Table, moment: object) -> bool:
        return bool(table.rerollable(self.seat))

    def played(self, table: Table) -> Effects:
        yield Choose(call(self.options))

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer each die."""
        for face in dict.fromkeys(table.rerollable(self.seat)):
            yield self.offer(Reroll(self.seat, (face,), self.why), words=face)

    @hook(zone="discards")
    def on_move(self, table: Table, event: OnMove) -> Effects:
        if event.reason == "enter":
            yield GiveCard(self.seat, self.key)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        faces = [face for face in dict.fromkeys(view.dice) if self.city.die_of(face).changeable]
        rerolls = tuple([Reroll(self.seat, (face,)) for face in faces])
        return Forecast(-0.6, options=rerolls) if when == "played" else None


class EnergySword(CardRule):
    """BUN-4: in a turn that it is paid for, smash dice give energy and one more smash."""

    numbers = ("cost", "smashes", "energy")
    worth = 0.4
    also_needs = ("cost",)

    @hook(order=Stage.EARLY + 1)  # after the cards that TIM-1 puts first, and before any that pay
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        if self.can_pay(table, self.number("cost")):
            yield Choose(call(self.options))

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer to pay."""
        payment = Pay(self.seat, self.number("cost"), self.why)
        return Offer(self.seat, "pass"), self.offer(self.note(), payment)

    @hook(order=Stage.ADD_FOR_OTHER_FACES)
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        if self.noted(table) and (dice := table.rolled_dice().count(self.city.attack)):
            yield AddFaces(self.seat, (self.city.attack,) * self.number("smashes"), self.why)
            yield GainEnergy(self.seat, dice * self.number("energy"), self.why)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        dice = view.me.dice / 3  # that show a smash in the end
        worth = dice * self.number("energy") / 2 + self.number("smashes") * bool(view.targets)
        return Forecast(worth) if when.startswith("use ") else None


class ElectricCarrot(CardRule):
    """BUN-5: each victim answers `use electric-carrot energy` or `use electric-carrot health`."""

    numbers = ("energy", "damage")
    worth = 0.7
    action_words = ("health",)

    @hook(anyone=True)
    def on_threat(self, table: Table, event: OnThreat) -> Effects:
        if table.active == self.seat and table.inside(self.seat):
            yield after_defences(Choose(call(self.options, event.seat)))

    @resumable
    def options(self, table: Table, target: int) -> Offers:
        """Offer a monster that is about to be wounded its choice."""
        if (loss := table.threat(target)) and loss.attack:
            use, energy = f"use {self.card.id}", self.number("energy")
            if table.monsters[target].energy >= energy:
                given = GainEnergy(self.seat, energy, self.why, target)
                yield Offer(target, f"{use} energy", GainEnergy(target, -energy, self.why), given)
            yield Offer(target, f"{use} health", self.note(target))

    @hook(anyone=True)
    def final_loss(self, table: Table, loss: Loss, amount: int) -> int:
        refused = loss.attack and self.noted(table, loss.seat)
        return amount + self.number("damage") if refused else amount

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        if not when.startswith("use "):
            return None
        wound = self.city.counted(view.dice).count(self.city.attack)
        more = self.number("damage") if when.endswith(" health") else 0
        return Forecast(effects=(Damage(view.my_seat, min(wound, view.me.health - 1) + more),))
