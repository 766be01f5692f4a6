"""The base of a curse's behaviour, with what several curses do."""

from kotx.cards import MarketRule
from kotx.expansions.anubis.fate import OnFate
from kotx.expansions.anubis.scarab import Scarab, TakeScarab, scarab_holder
from kotx.kaiju import (
    IN_PLAY,
    Choose,
    CityView,
    DiscardCard,
    Effects,
    Enter,
    Forecast,
    KeepOut,
    Leave,
    MoveIn,
    Offers,
    Table,
    call,
    hook,
    resumable,
)


class Curse(MarketRule):
    """The base of a curse's behaviour. `self.seat` is the monster that the curse is acting on."""

    def ankh(self, table: Table) -> Effects:
        """Return what the Ankh does, apart from the card's data. Override this."""
        return ()

    def snake(self, table: Table) -> Effects:
        """Return what the Snake does, apart from the card's data. Override this."""
        return ()

    @hook
    def on_fate(self, table: Table, event: OnFate) -> Effects:
        return self.ankh(table) if event.face == "ankh" else self.snake(table)

    def has_scarab(self, table: Table) -> bool:
        """Return True if the monster holds the Scarab."""
        return scarab_holder(table) == self.seat

    def other_holder(self, table: Table) -> int | None:
        """Return the seat that holds the Scarab, if that is another monster."""
        return None if self.has_scarab(table) else scarab_holder(table)

    def take_scarab(self) -> Effects:
        """Return the effects that give the monster the Scarab."""
        return [TakeScarab(self.seat, self.why)]

    def take_tokyo(self, table: Table) -> Effects:
        """ANU-9: return the effects by which all others leave, and the monster takes the City."""
        leaving = [Leave(seat, self.why) for seat in table.others(self.seat) if table.inside(seat)]
        return [*leaving, MoveIn(self.seat, self.why)]

    def leave_tokyo(self) -> Effects:
        """ANU-9: return the effects by which the monster leaves, and stays out in this turn."""
        return [Leave(self.seat, self.why), KeepOut(self.seat, self.why)]

    def discard_a_keep_card(self) -> Effects:
        """ANU-13: return the effects by which it picks a card to lose, with `use CURSE CARD`."""
        return [Choose(call(self.cards_to_lose))]

    @resumable
    def cards_to_lose(self, table: Table) -> Offers:
        """Offer each of the monster's Keep cards."""
        for held in self.keep_cards(table):
            if held.holder == self.seat and self.catalogue[held.key].kind == "keep":
                yield self.offer(DiscardCard(self.seat, held.ref, self.why), words=held.id)

    # For bots.

    def seen_holder(self, view: CityView) -> int | None:
        """Return the seat that holds the Scarab, if any."""
        holder: int | None = view.plugins[Scarab.name].holder
        return holder

    def foresee_taking_tokyo(self, view: CityView) -> Forecast:
        """Return the forecast of `take_tokyo`."""
        leaving = [Leave(m.seat) for m in view.monsters if m.inside and m.seat != self.seat]
        return Forecast(effects=(*leaving, Enter(self.seat)))

    def foresee_discarding(self, view: CityView) -> Forecast:
        """Return the forecast of `discard_a_keep_card`."""
        own = [held for held in view.plugins[IN_PLAY].held if held.holder == self.seat]
        return Forecast(-2 * any(self.catalogue[held.key].kind == "keep" for held in own))
