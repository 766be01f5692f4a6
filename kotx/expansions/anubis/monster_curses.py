"""The curses that act on the monsters' places, counters and cards."""

from typing import ClassVar

from kotx.cards import Cards, TakeTopCard
from kotx.evolutions import DiscardEvolution, DrawEvolution, piles_of
from kotx.expansions.anubis.curse import Curse
from kotx.expansions.anubis.fate import NO_FATE
from kotx.kaiju import (
    CardRule,
    Choose,
    CityView,
    Damage,
    DiscardCard,
    Effects,
    ExtraTurn,
    Forecast,
    GainEnergy,
    GainStars,
    MarkCard,
    Offers,
    Stage,
    StartOfTurn,
    Step,
    Table,
    call,
    cards_in_play,
    hook,
    resumable,
)


class PharaonicEgo(Curse):
    """The Ankh takes the monster out of Tokyo, and the Snake puts it in."""

    worth = 0.0

    def ankh(self, table: Table) -> Effects:
        return self.leave_tokyo()

    def snake(self, table: Table) -> Effects:
        return self.take_tokyo(table)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        if when == "ankh":
            return Forecast(effects=(*self.leave_tokyo(),))
        return self.foresee_taking_tokyo(view) if when == "snake" else None


class ResurrectionOfOsiris(Curse):
    """Hearts work in Tokyo and not outside. The Ankh takes Tokyo, and the Snake leaves it."""

    worth = 0.0

    @hook
    def hearts_heal(self, table: Table, seat: int, usual: bool) -> bool:
        return table.inside(seat)

    def ankh(self, table: Table) -> Effects:
        return self.take_tokyo(table)

    def snake(self, table: Table) -> Effects:
        return self.leave_tokyo()

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        if when == "always":
            inside = view.monsters[self.seat].inside
            return Forecast(0.5 if inside else -0.5, hearts_heal=inside)
        if when == "snake":
            return Forecast(effects=(*self.leave_tokyo(),), hearts_heal=False)
        if when == "ankh":
            return self.foresee_taking_tokyo(view)._replace(hearts_heal=True)
        return None


class BuildersUprising(Curse):
    """ANU-19: outside Tokyo, the Ankh earns a turn without the die of Fate."""

    worth = 0.0

    def ankh(self, table: Table) -> Effects:
        return () if table.inside(self.seat) else [ExtraTurn(self.seat, self.why, note=NO_FATE)]

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        again = () if view.monsters[self.seat].inside else (ExtraTurn(self.seat),)
        return Forecast(effects=again) if when == "ankh" else None


class InadequateOffering(Curse):
    """The Ankh gives the top power card, and the Snake costs a Keep card."""

    worth = 0.0

    def ankh(self, table: Table) -> Effects:
        return [TakeTopCard(self.seat, self.why)]

    def snake(self, table: Table) -> Effects:
        return self.discard_a_keep_card()

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        if when == "ankh":
            return Forecast(2.0 if Cards.name in view.plugins else 0)
        return self.foresee_discarding(view) if when == "snake" else None


class BowBeforeRa(CardRule):
    """ANU-12: lowers the maximum health, whatever has raised it."""

    numbers = ("less",)
    worth = 0.0

    @hook(order=Stage.LAST)
    def max_health(self, table: Table, seat: int, health: int) -> int:
        return health - self.number("less")


class OrdealOfTheMighty(Curse):
    """ANU-7: as a turn starts, and on the Snake, all those tied for most health lose some."""

    numbers = ("loss",)
    worth = 0.0
    counter: ClassVar[str] = "health"

    @hook(order=Stage.LATE)  # ANU-6
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        return self.snake(table)

    def snake(self, table: Table) -> Effects:
        has = {s: getattr(table.monsters[s], self.counter) for s in table.playing(self.seat)}
        return [self.loss_for(seat) for seat in has if has[seat] == max(has.values())]

    def loss_for(self, seat: int) -> Step:
        """Return what one of those with the most suffers."""
        return Damage(seat, self.number("loss"), None, self.why)

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        has = {m.seat: getattr(m, self.counter) for m in view.monsters if m.alive}
        most = [seat for seat in has if has[seat] == max(has.values())]
        if when == "always":
            most = [self.seat] * (self.seat in most)
        losses = tuple([self.loss_for(seat) for seat in most])
        return Forecast(effects=losses) if when in ("always", "snake") else None


class OrdealOfTheWealthy(OrdealOfTheMighty):
    """The same for stars."""

    worth = 0.0
    counter: ClassVar[str] = "stars"

    def loss_for(self, seat: int) -> Step:
        return GainStars(seat, -self.number("loss"), self.why)


class OrdealOfTheSpiritual(OrdealOfTheMighty):
    """The same for energy."""

    worth = 0.0
    counter: ClassVar[str] = "energy"

    def loss_for(self, seat: int) -> Step:
        return GainEnergy(seat, -self.number("loss"), self.why)


class GazeOfTheSphinx(Curse):
    """ANU-22: silences lasting cards. Fate gives or takes energy or an evolution."""

    numbers = ("energy",)
    worth = 0.0
    action_words = ("evolution",)

    @hook
    def card_works(self, table: Table, rule: CardRule, works: bool) -> bool:
        return works and rule.card.kind not in ("keep", "permanent")

    @hook
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        """A lent card is marked for one turn, and cannot clear that mark while it is silent."""
        for held in cards_in_play(table):
            if held.holder == self.seat != held.owner and held.marks:
                yield MarkCard(self.seat, held.ref, (), self.why)

    def ankh(self, table: Table) -> Effects:
        return [Choose(call(self.rewards))]

    @resumable
    def rewards(self, table: Table) -> Offers:
        """Offer `use gaze-of-the-sphinx energy` and `use gaze-of-the-sphinx evolution`."""
        yield self.offer(GainEnergy(self.seat, self.number("energy"), self.why), words="energy")
        piles = piles_of(table, self.seat)
        if piles.deck.next or piles.discards:
            yield self.offer(DrawEvolution(self.seat, self.why), words="evolution")

    def snake(self, table: Table) -> Effects:
        return [Choose(call(self.penalties), secret=True)]

    @resumable
    def penalties(self, table: Table) -> Offers:
        """ANU-14: offer each evolution, and the energy if it has enough or no evolution."""
        seat, energy = self.seat, self.number("energy")
        discards = [
            self.offer(DiscardCard(seat, held.ref, self.why), words=held.id)
            for held in cards_in_play(table)
            if (held.owner, held.zone, self.catalogue[held.key].kind) == (seat, "play", "permanent")
        ]
        for card in piles_of(table, seat).hand:
            discards.append(self.offer(DiscardEvolution(seat, card, self.why), words=card))
        if self.monster(table).energy >= energy or not discards:
            yield self.offer(GainEnergy(seat, -energy, self.why), words="energy")
        yield from discards

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        if when == "always":
            return Forecast(barred=("cards",))
        energy = {"ankh": self.number("energy"), "snake": -self.number("energy")}.get(when)
        return Forecast(effects=(GainEnergy(self.seat, energy),)) if energy else None
