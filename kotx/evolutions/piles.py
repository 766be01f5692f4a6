"""Where one monster's evolutions are while they are not in play, and who may know it."""

from collections.abc import Mapping, Sequence

import attrs

from kotx.kaiju import IN_CATALOGUE, Card, Deck, Rng, Table, less

NAME = "evolutions"
Ids = tuple[str, ...]


@attrs.frozen
class Piles:
    """One monster's deck, hand and discards."""

    deck: Deck = attrs.field(factory=Deck)
    drawn: Ids = ()
    """Drawn, or in a draft passed to it, and waiting for their owner to keep one."""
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

    def public(self) -> "PublicPiles":
        """Return what everyone knows of them."""
        sizes = len(self.deck.cards), len(self.hand), len(self.discards)
        return PublicPiles(*sizes, self.in_play, self.shown, self.spent)


State = tuple[Piles, ...]


def with_piles(table: Table, seat: int, piles: Piles) -> State:
    """Return every seat's piles, with one seat's replaced."""
    state: State = table.states[NAME]
    return (*state[:seat], piles, *state[seat + 1 :])


def redeal(seats: Sequence[Piles], rng: Rng) -> list[Piles]:
    """Return these seats' piles with all their secret cards shuffled together and dealt back."""
    secret = (
        card
        for p in seats
        for card in p.deck.cards + p.drawn + less(p.hand, p.shown) + less(p.discards, p.spent)
    )
    pool = rng.shuffled(sorted(secret))  # sorted, so that nothing of the true order shows

    def deal(cards: Ids, known: Ids = ()) -> Ids:
        return (*sorted(known), *(pool.pop() for _ in range(len(cards) - len(known))))

    return [
        Piles(
            Deck(pool=tuple(sorted(deal(p.deck.cards)))),
            *(deal(p.drawn), deal(p.hand, p.shown), deal(p.discards, p.spent)),
            *(p.shown, p.spent, p.in_play),
        )
        for p in seats
    ]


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
    deck: Ids
    """The cards in its own deck, in alphabetical order."""
    seats: tuple[PublicPiles, ...]
    hearts: int
    """So many hearts in a roll draw an evolution."""
    cards: tuple[Mapping[str, Card], ...] = attrs.field(repr=False, metadata=IN_CATALOGUE)
