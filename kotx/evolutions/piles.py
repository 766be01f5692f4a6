"""Where one monster's evolutions are while they are not in play, and who may know it."""

from collections.abc import Iterable, Mapping

import attrs

from kotx.kaiju import Card, Deck, Rng

Ids = tuple[str, ...]


@attrs.frozen
class Piles:
    """One monster's deck, hand and discards."""

    deck: Deck = attrs.field(factory=Deck)
    drawn: Ids = ()
    """Drawn, and waiting for their owner to keep one."""
    hand: Ids = ()
    discards: Ids = ()
    shown: Ids = ()
    """Those in the hand that everyone has seen."""
    spent: Ids = ()
    """Those in the discards that everyone has seen."""
    in_play: Ids = ()
    """Those that have been played, and are in none of these piles."""

    @property
    def cards(self) -> Ids:
        """All of its evolutions."""
        return self.deck.cards + self.drawn + self.hand + self.in_play + self.discards

    def might_hold(self, whole_deck: Ids) -> Ids:
        """Return the cards that could be in the hand, for all that the others know."""
        if len(self.hand) == len(self.shown):
            return self.shown
        return less(whole_deck, self.in_play + self.spent)

    def redealt(self, rng: Rng, own: bool) -> "Piles":
        """Return them dealt anew for one who sees only what is public, or all but an `own` deck."""
        if own:
            return attrs.evolve(self, deck=Deck(pool=tuple(sorted(self.deck.cards))))
        secret = self.drawn + less(self.hand, self.shown) + less(self.discards, self.spent)
        pool = rng.shuffled(sorted(self.deck.cards + secret))  # sorted, so that no order shows

        def deal(cards: Ids, known: Ids) -> Ids:
            return (*sorted(known), *(pool.pop() for _ in range(len(cards) - len(known))))

        drawn, hand = deal(self.drawn, ()), deal(self.hand, self.shown)
        discards = deal(self.discards, self.spent)
        deck = Deck(pool=tuple(sorted(pool)))
        return Piles(deck, drawn, hand, discards, self.shown, self.spent, self.in_play)

    def public(self) -> "PublicPiles":
        """Return what everyone knows of them."""
        sizes = len(self.deck.cards), len(self.hand), len(self.discards)
        return PublicPiles(*sizes, self.in_play, self.shown, self.spent)


def less(cards: Ids, gone: Iterable[str]) -> Ids:
    """Return the cards without one copy for each that is gone."""
    left = [*cards]
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)


@attrs.define(weakref_slot=False)
class PublicPiles:
    """What everyone knows of a monster's evolutions."""

    deck_size: int
    hand_size: int
    discards_size: int
    in_play: Ids
    shown: Ids
    """Cards in its hand that it has played and taken back."""
    spent: Ids
    """Cards in its discards that it has played."""


@attrs.define(weakref_slot=False)
class EvolutionsView:
    """A seat's own cards, what is public of each seat's, and each seat's card data by id."""

    hand: Ids
    drawn: Ids
    discards: Ids
    seats: tuple[PublicPiles, ...]
    hearts: int
    """So many hearts in a roll draw an evolution."""
    cards: tuple[Mapping[str, Card], ...] = attrs.field(repr=False)
