"""The curses that favour whoever holds the Scarab."""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement
from typing import ClassVar

from kotx.cards import Sale
from kotx.expansions.anubis.curse import Curse
from kotx.expansions.anubis.fate import AboutToRoll
from kotx.expansions.anubis.scarab import TakeScarab
from kotx.kaiju import (
    BeforeResolve,
    Choose,
    CityView,
    Damage,
    Dice,
    Effects,
    Forecast,
    Gain,
    GainEnergy,
    GainKind,
    GainStars,
    GiveUpHealth,
    Heal,
    Loss,
    Offer,
    Offers,
    Reroll,
    Stage,
    Step,
    Table,
    call,
    hook,
    replace,
    resumable,
)


class ScarabCurse(Curse):
    """The base of the curses whose Ankh takes the Scarab."""

    def ankh(self, table: Table) -> Effects:
        return self.take_scarab()

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        is_holder, without_it = self.seen_holder(view) == self.seat, self.without_scarab()
        if when == "always":
            return Forecast() if is_holder else without_it
        if when == "ankh":  # it lifts the curse at once, and passes it to a rival
            return Forecast(0 if is_holder else -1.5 * without_it.worth, barred=(), blank=())
        return None

    def without_scarab(self) -> Forecast:
        """Return what the curse does to the others in each turn, for bots. Override this."""
        return Forecast(-1.0)


class IsissDisgrace(ScarabCurse):
    """Only the holder can heal."""

    worth = 0.0
    barred: ClassVar[GainKind] = "health"

    @hook(order=Stage.LAST)  # after the cards that add to a gain
    def gain(self, table: Table, seat: int, gain: Gain) -> Gain:
        is_barred = gain.kind == self.barred and not self.has_scarab(table)
        return replace(gain, amount=0) if is_barred else gain

    def without_scarab(self) -> Forecast:
        return Forecast(-0.6, barred=(self.barred,))


class ThotsBlindness(IsissDisgrace):
    """Only the holder can gain energy."""

    worth = 0.0
    barred: ClassVar[GainKind] = "energy"


class TutankhamunsCurse(IsissDisgrace):
    """Only the holder can gain stars."""

    worth = 0.0
    barred: ClassVar[GainKind] = "stars"


class HotepsPeace(ScarabCurse):
    """ANU-10: only the holder can attack."""

    worth = 0.0

    @hook
    def counted_faces(self, table: Table, seat: int, faces: Dice) -> Dice:
        peaceful = tuple([face for face in faces if face != self.city.attack])
        return faces if self.has_scarab(table) else peaceful

    def without_scarab(self) -> Forecast:
        return Forecast(-1.5, blank=(self.city.attack,))


class ForbiddenLibrary(ScarabCurse):
    """Only the holder can buy. The Snake costs a Keep card."""

    worth = 0.0

    @hook(order=Stage.LAST)
    def for_sale(self, table: Table, seat: int, sales: tuple[Sale, ...]) -> tuple[Sale, ...]:
        return sales if self.has_scarab(table) else ()

    def snake(self, table: Table) -> Effects:
        return self.discard_a_keep_card()

    def without_scarab(self) -> Forecast:
        return Forecast(-0.4, barred=("purchases",))

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        return self.foresee_discarding(view) if when == "snake" else super().foresee(view, when)


class ConfusedSenses(ScarabCurse):
    """`use confused-senses FACE [FACE]` is the holder's reroll. The Snake passes gains to it."""

    numbers = ("dice",)
    worth = 0.0

    @hook(order=Stage.CHANGE_DICE + 1)  # just after Fate
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        return [Choose(call(self.options))] if table.in_game(self.seat) else ()

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer the holder each choice of dice."""
        if (holder := self.other_holder(table)) is not None and (dice := table.rerollable(holder)):
            yield Offer(holder, "pass")
            for count in range(1, self.number("dice") + 1):
                for faces in dict.fromkeys(combinations(dice, count)):
                    action = f"use {self.card.id} {' '.join(faces)}"
                    yield Offer(holder, action, Reroll(holder, faces, self.why))

    def snake(self, table: Table) -> Effects:
        return [self.note()]

    @hook(order=Stage.LAST)
    def gain(self, table: Table, seat: int, gain: Gain) -> Gain:
        """ANU-20: hearts are passed on only if they would have healed the roller."""
        holder = self.other_holder(table)
        if holder is None or gain.kind == "stars" or not self.noted(table):
            return gain
        is_full = self.monster(table).health >= table.max_health(seat)
        is_wasted = is_full and (gain.kind, gain.cause) == ("health", "dice")
        return gain if is_wasted else replace(gain, seat=holder)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        if when == "snake" and self.seen_holder(view) not in (None, self.seat):
            return Forecast(-0.3, barred=("health", "energy"))
        return Forecast() if when == "snake" else super().foresee(view, when)


class GiftCurse(Curse):
    """The base of the curses by which one monster gives another health, energy or stars."""

    action_words = ("health", "star")

    def gifts(self, table: Table, giver: int, taker: int, count: int) -> Offers:
        """Offer the giver each mix of so many, or of all that it has, as `use CURSE KIND ...`."""
        monster = table.monsters[giver]
        has = {"energy": monster.energy, "health": monster.health, "star": monster.stars}
        for mix in combinations_with_replacement(has, min(count, sum(has.values()))):
            if mix and all(mix.count(kind) <= has[kind] for kind in mix):
                action = f"use {self.card.id} {' '.join(mix)}"
                yield Offer(giver, action, *self._handing_over(mix, giver, taker))

    def _handing_over(self, mix: Sequence[str], giver: int, taker: int) -> list[Step]:
        steps: list[Step] = []
        why = self.why
        if energy := mix.count("energy"):
            steps += GainEnergy(giver, -energy, why), GainEnergy(taker, energy, why, giver)
        if stars := mix.count("star"):
            steps += GainStars(giver, -stars, why), GainStars(taker, stars, why, giver)
        if health := mix.count("health"):  # ANU-8: last, since it may be fatal
            steps += Heal(taker, health, why, giver), GiveUpHealth(giver, health, why)
        return steps


class PharaonicSkin(GiftCurse):
    """The holder loses no health. On the Snake, `use pharaonic-skin KIND KIND` pays it."""

    numbers = ("gifts",)
    worth = 0.0

    @hook(order=Stage.LAST)
    def loss(self, table: Table, loss: Loss, amount: int) -> int:
        return 0 if self.has_scarab(table) else amount

    def ankh(self, table: Table) -> Effects:
        return self.take_scarab()

    def snake(self, table: Table) -> Effects:
        return [Choose(call(self.options))]

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer each way to pay the holder."""
        holder = self.other_holder(table)
        return () if holder is None else self.gifts(table, self.seat, holder, self.number("gifts"))

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        holder = self.seen_holder(view)
        if when == "always":
            return Forecast(2.0, barred=("losses",)) if holder == self.seat else None
        if when == "ankh":
            return Forecast(0 if holder == self.seat else 3.0, barred=("losses",))
        if when != "snake" or holder is None or holder == self.seat:
            return Forecast() if when == "snake" else None
        me, gifts = view.monsters[self.seat], self.number("gifts")
        return Forecast(-0.8 * gifts, (Damage(self.seat, max(0, gifts - me.energy - me.stars)),))


class KheprisRebellion(GiftCurse):
    """The holder pays with `use khepris-rebellion KIND`. On the Ankh, `use ... SEAT` picks who."""

    numbers = ("gifts",)
    worth = 0.0

    @hook
    def about_to_roll(self, table: Table, event: AboutToRoll) -> Effects:
        return [Choose(call(self.options))] if table.in_game(self.seat) else ()

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer the holder each way to pay."""
        holder = self.other_holder(table)
        return () if holder is None else self.gifts(table, holder, self.seat, self.number("gifts"))

    def ankh(self, table: Table) -> Effects:
        return [Choose(call(self.holders))]

    @resumable
    def holders(self, table: Table) -> Offers:
        """Offer the Scarab for each living monster."""
        for seat in table.playing(self.seat):
            yield self.offer(TakeScarab(seat, self.why), words=table.players[seat].id)

    def snake(self, table: Table) -> Effects:
        return self.take_scarab()

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        holder, rivals = self.seen_holder(view), sum([m.alive for m in view.monsters]) - 1
        burden = 0.7 * self.number("gifts") * rivals  # in a round
        if when == "always":
            return Forecast(-burden if holder == self.seat else 0)
        if when == "ankh":
            return Forecast(1.5 * burden if holder in (None, self.seat) else 0)
        if when == "snake":
            return Forecast(0 if holder == self.seat else -1.5 * burden)
        for m in view.monsters:
            if when == f"use {self.card.id} {m.id}":  # the leader should pay
                return Forecast(-burden if m.seat == self.seat else (m.stars + m.health) / 20)
        return None
