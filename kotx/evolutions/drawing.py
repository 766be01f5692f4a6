"""Drawing evolutions: at the start of a game, and on enough hearts."""

from typing import Annotated

import attrs

from kotx.evolutions.draft import Deal
from kotx.evolutions.events import EvolutionDrawn, EvolutionsShuffled
from kotx.evolutions.piles import with_piles
from kotx.evolutions.source import EvolutionSource
from kotx.kaiju import (
    AfterResolve,
    Basis,
    Choose,
    Deck,
    DiceCount,
    Draw,
    Effects,
    Offer,
    Offers,
    StartOfGame,
    Table,
    between,
    call,
    cards_in_play,
    hook,
    less,
    replace,
    resumable,
    without,
)


@attrs.frozen
class PowerUp:
    """The rule for drawing: `hearts` hearts in a roll draw `draw` evolutions, and one is kept."""

    hearts: DiceCount
    draw: Annotated[int, between(1, 8)]
    basis: Basis


class DrawsEvolutions(EvolutionSource):
    """The part of the `evolutions` plugin that draws."""

    rules: PowerUp

    @hook
    def start_of_game(self, table: Table, event: StartOfGame) -> Effects:
        """PU-2: each monster draws its first evolution."""
        return [
            *([Deal()] if self.draft else []),
            *(call(self.draw, seat, self.rules.draw) for seat in self.seats),
        ]

    @hook
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        """PU-3: enough hearts draw another."""
        seat = event.seat
        if event.dice.count(table.city.heal) >= self.rules.hearts and seat in self.seats:
            return [call(self.draw, seat, self.rules.draw)]
        return ()

    @resumable
    def draw(self, table: Table, seat: int, count: int) -> Effects:
        """PU-6: draw one card at a time, from the discards once the deck is empty."""
        if not table.in_game(seat):
            return
        piles = self.state(table)[seat]
        if len(piles.drawn) < count and not piles.deck.next:
            lasting = [
                h.id
                for h in cards_in_play(table)
                if h.owner == seat and h.key in self.catalogue and h.zone == "effect"
            ]
            pool = less(piles.discards, lasting)  # PU-9: those stay face up
            left = less(piles.discards, pool)
            piles = replace(piles, deck=Deck(pool=pool), discards=left, spent=left)
            yield self.store(with_piles(table, seat, piles))
            if pool:
                yield EvolutionsShuffled(seat, len(pool))
        if len(piles.drawn) < count and piles.deck.next:
            yield Draw(seat, piles.deck.next, call(self.take, seat, count), "an evolution")
        else:
            yield Choose(call(self.keepable, seat), "keep", secret=True)

    @resumable
    def take(self, table: Table, seat: int, count: int, card: str) -> Effects:
        """Take a drawn card off the deck, and go on drawing."""
        piles = self.state(table)[seat]
        piles = replace(piles, deck=piles.deck.after_drawing(card), drawn=(*piles.drawn, card))
        return self.store(with_piles(table, seat, piles)), call(self.draw, seat, count)

    @resumable
    def keepable(self, table: Table, seat: int) -> Offers:
        """Offer each drawn card."""
        drawn = self.state(table)[seat].drawn
        return [Offer(seat, f"keep {card}", call(self.keep, seat, card)) for card in drawn]

    @resumable
    def keep(self, table: Table, seat: int, card: str) -> Effects:
        """Put one drawn card in the hand, and discard the others unseen."""
        piles = self.state(table)[seat]
        discards = piles.discards + without(piles.drawn, card)
        kept = replace(piles, drawn=(), hand=(*piles.hand, card), discards=discards)
        return self.store(with_piles(table, seat, kept)), EvolutionDrawn(seat, len(piles.drawn))
