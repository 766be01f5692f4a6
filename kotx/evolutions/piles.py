"""Where one monster's evolutions are, and who may know it."""

from collections.abc import Iterable, Mapping

import attrs

from kotx.evolutions.cards import Evolution
from kotx.kaiju import Deck, Rng

Cards = tuple[str, ...]


@attrs.frozen
class Piles:
    deck: Deck = attrs.field(factory=Deck)
    drawn: Cards = ()
    """Drawn, and waiting for their owner to keep one."""
    hand: Cards = ()
    in_play: Cards = ()
    discards: Cards = ()
    seen: Cards = ()
    """Those in the hand or the discards that everyone has seen."""

    @property
    def cards(self) -> Cards:
        return self.deck.cards + self.drawn + self.hand + self.in_play + self.discards

    def redealt(self, rng: Rng, own: bool) -> "Piles":
        """Dealt anew for one who sees only what is public, or all but the deck if it is `own`."""
        hidden = self.deck.cards
        if not own:
            hidden += self.drawn + self.unseen(self.hand) + self.unseen(self.discards)
        pool = rng.shuffled(sorted(hidden))  # sorted, so that nothing of the truth shows through

        def deal(cards: Cards) -> Cards:
            known = cards if own else tuple(sorted(card for card in cards if card in self.seen))
            return known + tuple(pool.pop() for _ in range(len(cards) - len(known)))

        drawn, hand, discards = deal(self.drawn), deal(self.hand), deal(self.discards)
        return Piles(Deck(pool=tuple(sorted(pool))), drawn, hand, self.in_play, discards, self.seen)

    def might_hold(self, cards: Iterable[str]) -> list[str]:
        """Return the cards that could be in the hand, for all that the others know."""
        secret = bool(self.unseen(self.hand))
        return [
            card
            for card in cards
            if (card in self.hand if card in self.seen else secret and card not in self.in_play)
        ]

    def unseen(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if card not in self.seen)

    def public(self) -> "PublicPiles":
        if not self.seen:
            shown = spent = self.seen
        else:
            shown = tuple(card for card in self.seen if card in self.hand)
            spent = tuple(card for card in self.seen if card in self.discards)
        deck, hand = len(self.deck.cards), len(self.hand)
        return PublicPiles(deck, hand, len(self.discards), self.in_play, shown, spent)


@attrs.define(weakref_slot=False)
class PublicPiles:
    """What everyone knows of a monster's evolutions."""

    deck_size: int
    hand_size: int
    discards_size: int
    in_play: Cards
    shown: Cards
    """Cards in its hand that it has played and taken back."""
    spent: Cards
    """Cards in its discards that it has played."""


@attrs.define(weakref_slot=False)
class EvolutionsView:
    """A seat's own cards, what is public of each seat's, and each seat's card texts by id."""

    hand: Cards
    drawn: Cards
    discards: Cards
    seats: tuple[PublicPiles, ...]
    cards: tuple[Mapping[str, Evolution], ...] = attrs.field(repr=False)
