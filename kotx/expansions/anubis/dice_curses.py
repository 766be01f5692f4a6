"""The curses that change how the dice are rolled, or what they do."""

from itertools import combinations
from typing import Any

from kotx.expansions.anubis.curse import Curse
from kotx.expansions.anubis.fate import ANKH, DIE_OF_FATE
from kotx.kaiju import (
    ROLLS,
    Ability,
    AfterResolve,
    BeforeResolve,
    ChangeDice,
    Choose,
    CityView,
    Damage,
    Dice,
    Effects,
    Forecast,
    Offer,
    Offers,
    Reroll,
    Rolling,
    Stage,
    Table,
    call,
    hook,
    less,
    resumable,
    ways_to_reroll,
    without,
)

_NUMBERS = ("1", "2", "3")


class BuriedInSand(Curse):
    """ANU-11: takes a roll away, but offers it on the Ankh. The Snake bars the attack."""

    worth = 0.0

    @hook(order=Stage.LAST)
    def roll_count(self, table: Table, seat: int, rolls: int) -> int:
        return rolls - 1  # the game raises 0 to 1, and then no roll was lost

    @hook
    def rolling(self, table: Table, moment: Rolling) -> Offers:
        if table.rolls_left or ANKH not in table.dice or self.noted(table, "restored"):
            return
        if table.value("roll_count", self.seat, ROLLS) > 0:
            for faces in ways_to_reroll(table):
                effects = self.note("restored"), Reroll(self.seat, faces, self.why)
                yield Offer(self.seat, f"reroll {' '.join(faces)}", *effects)

    def snake(self, table: Table) -> Effects:
        return [self.note()]

    @hook
    def counted_faces(self, table: Table, seat: int, faces: Dice) -> Dice:
        return tuple([f for f in faces if f != self.city.attack]) if self.noted(table) else faces

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        return {"ankh": Forecast(0.3), "snake": Forecast(blank=(self.city.attack,))}.get(when)


class RagingFlood(Curse):
    """`use raging-flood FACE` adds a die on the Ankh, and drops one on the Snake."""

    worth = 0.0

    def ankh(self, table: Table) -> Effects:
        return [Choose(call(self.dice_to_add))]

    @resumable
    def dice_to_add(self, table: Table) -> Offers:
        """Offer each face."""
        for face in self.city.faces:
            yield self.offer(ChangeDice(self.seat, (), (face,), self.why), words=face)

    def snake(self, table: Table) -> Effects:
        return [Choose(call(self.dice_to_drop))]

    @resumable
    def dice_to_drop(self, table: Table) -> Offers:
        """Offer each die."""
        for face in dict.fromkeys(table.changeable()):
            yield self.offer(ChangeDice(self.seat, (face,), (), self.why), words=face)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        return {"ankh": Forecast(1.3), "snake": Forecast(-0.3)}.get(when)


class BodySpiritAndKa(Curse):
    """ANU-21: blanks the numbers, or on the Snake all other faces. On the Ankh it blanks none."""

    worth = 0.0

    def ankh(self, table: Table) -> Effects:
        return [self.note("ankh")]

    def snake(self, table: Table) -> Effects:
        return [self.note("snake")]

    @hook(order=Stage.BLANK_FACES)
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        others = [face for face in self.city.faces if face not in _NUMBERS]
        blank = table.dice_counting_as(others if self.noted(table, "snake") else _NUMBERS)
        if blank and not self.noted(table, "ankh"):
            yield ChangeDice(self.seat, blank, (), self.why)

    @hook(on=("before_resolve",), order=Stage.BLANK_ADDED_FACES)
    def blank_added_faces(self, table: Table, event: BeforeResolve) -> Effects:
        return self.before_resolve(table, event)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        others = tuple([face for face in self.city.faces if face not in _NUMBERS])
        blank: dict[str, Dice] = {"always": _NUMBERS, "ankh": (), "snake": others}
        return Forecast(blank=blank[when]) if when in blank else None


class FalseBlessing(Curse):
    """ANU-16: each different face costs health. Fate has dice rerolled or dropped."""

    numbers = ("damage", "dice")
    worth = 0.0
    action_words = ("reroll", "drop")

    @hook(order=Stage.EARLY + 5)  # after a Tower claim, and before the evolution draw
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        shown = set()
        for face in less(table.dice, (*table.added, *DIE_OF_FATE.sides)):
            counts_as = self.city.counts_as(face)
            shown.add(counts_as[0] if len(counts_as) == 1 else face)
        yield Damage(self.seat, len(shown) * self.number("damage"), None, self.why)

    def ankh(self, table: Table) -> Effects:
        return [Choose(call(self.changes, table.changeable(), self.number("dice")))]

    @resumable
    def changes(self, table: Table, untouched: Dice, left: int) -> Offers:
        """Offer `use false-blessing reroll FACE` and `use false-blessing drop FACE`."""
        yield Offer(self.seat, "pass")
        for face in dict.fromkeys(untouched):
            again = [Choose(call(self.changes, without(untouched, face), left - 1))] * (left > 1)
            if face in table.rerollable(self.seat) and face in less(untouched, table.frozen()):
                reroll = Reroll(self.seat, (face,), self.why)
                yield self.offer(reroll, *again, words=f"reroll {face}")
            drop = ChangeDice(self.seat, (face,), (), self.why)
            yield self.offer(drop, *again, words=f"drop {face}")

    def snake(self, table: Table) -> Effects:
        return [Choose(call(self.picks))]

    @resumable
    def picks(self, table: Table) -> Offers:
        """Offer the next monster `use false-blessing FACE FACE`."""
        for rival in table.others(self.seat)[:1]:
            dice = table.rerollable(rival)
            for faces in dict.fromkeys(combinations(dice, min(self.number("dice"), len(dice)))):
                if faces:
                    action = f"use {self.card.id} {' '.join(faces)}"
                    yield Offer(rival, action, Reroll(rival, faces, self.why))

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        if when == "always":
            damage = self.number("damage")
            shown: list[Any] = [{face: 1} for face in self.city.faces]
            costs = [Ability(when="roll", rolled=face, damage=damage) for face in shown]
            return Forecast(effects=(*costs,))
        return {"ankh": Forecast(1.2), "snake": Forecast(-2.0)}.get(when)


class ScribesPerseverance(Curse):
    """ANU-15: the roller cannot reroll 1s, though a rival's card can. The Snake drops one."""

    worth = 0.0

    @hook
    def locked_faces(self, table: Table, seat: int, faces: Dice) -> Dice:
        return (*faces, "1") if seat == table.active else faces

    def snake(self, table: Table) -> Effects:
        return [ChangeDice(self.seat, ("1",), (), self.why)] if "1" in table.dice else ()

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        return Forecast(-0.2) if when == "snake" else None
