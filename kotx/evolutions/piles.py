"""Where one monster's evolutions are while they are not in play, and who may know it."""

from collections.abc import Mapping

import attrs

from kotx.kaiju import IN_CATALOGUE, Card, Deck, Rng, Table, less, replace, without

NAME = "evolutions"
Ids = tuple[str, ...]


@attrs.frozen
class Piles:
    """One monster's deck, hand and discards of evolutions, by id. Most of it is secret."""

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

    def without_in_hand(self, card: str) -> "Piles":
        """Return them with a card taken from the hand, for all to see."""
        return replace(self, hand=without(self.hand, card), shown=less(self.shown, [card]))

    def with_spent(self, card: str) -> "Piles":
        """Return them with a card added to the discards, for all to see."""
        return replace(self, discards=(*self.discards, card), spent=(*self.spent, card))

    def public(self) -> "PublicPiles":
        """Return what everyone knows of them."""
        sizes = len(self.deck.cards), len(self.hand), len(self.discards)
        return PublicPiles(*sizes, self.in_play, self.shown, self.spent)


State = tuple[Piles, ...]


def piles_of(table: Table, seat: int) -> Piles:
    """Return a monster's evolutions. In a game without any, every pile is empty."""
    state: State | None = table.states.get(NAME)
    return state[seat] if state else Piles()


def with_piles(table: Table, seat: int, piles: Piles) -> State:
    """Return every seat's piles, with one seat's replaced."""
    state: State = table.states[NAME]
    return (*state[:seat], piles, *state[seat + 1 :])


def redeal(seats: list[Piles], rng: Rng) -> list[Piles]:
    """Return these seats' piles with all their secret cards shuffled together and dealt back."""
    pool: list[str] = []
    for p in seats:
        pool += p.deck.cards + p.drawn + less(p.hand + p.discards, p.shown + p.spent)
    pool.sort()  # so that nothing of the true order shows
    dealt = []
    for number, p in enumerate(seats, start=1):
        drawn = _deal(pool, len(p.drawn), (), rng)
        hand = _deal(pool, len(p.hand), p.shown, rng)
        discards = _deal(pool, len(p.discards), p.spent, rng)
        deck = pool if number == len(seats) else sorted(_deal(pool, len(p.deck.cards), (), rng))
        dealt.append(
            Piles(Deck((), tuple(deck)), drawn, hand, discards, p.shown, p.spent, p.in_play)
        )
    return dealt


def _deal(pool: list[str], size: int, known: Ids, rng: Rng) -> Ids:
    """Return a pile of this size: the known cards, and others taken at random from the pool."""
    cards = tuple(sorted(known)) if known else known
    while len(cards) < size:
        cards += (pool.pop(rng.below(len(pool))),)
    return cards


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
    """What a seat sees of the evolutions."""

    hand: Ids
    """The ids of the cards in the seat's hand."""
    drawn: Ids
    """The cards that the seat has just drawn, of which it must keep one."""
    discards: Ids
    """The cards in the seat's own discards."""
    deck: Ids
    """The cards in the seat's own deck, in alphabetical order to hide the true order."""
    seats: tuple[PublicPiles, ...]
    """What everyone knows of each seat's evolutions, such as `in_play` and `hand_size`."""
    hearts: int
    """The number of hearts in a roll that draws an evolution."""
    cards: tuple[Mapping[str, Card], ...] = attrs.field(repr=False, metadata=IN_CATALOGUE)
    """For each seat, the data of the evolutions that it could have, by id."""
