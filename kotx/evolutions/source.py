"""What each seat's evolutions are, and how they move between its piles and the table."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from kotx.evolutions.decks import EvolutionDeck, pooled
from kotx.evolutions.events import EvolutionPlayed, EvolutionReturned
from kotx.evolutions.piles import NAME, State, with_piles
from kotx.kaiju import (
    CardSource,
    Deck,
    Game,
    Held,
    Pay,
    Table,
    Zone,
    frozen_dict,
    less,
    replace,
    without,
)


class EvolutionSource(CardSource[State]):
    """The part of the `evolutions` plugin that its steps and the card runtime use."""

    name = NAME
    word = "evolution"
    personal: ClassVar[bool] = True

    def __init__(self, decks: Sequence[EvolutionDeck], draft: bool) -> None:
        self.draft = draft
        self.seats = [seat for seat, deck in enumerate(decks) if deck.cards]
        self.own_decks = [deck.ids for deck in decks]
        if draft:
            pool = pooled(decks)
            decks = [pool if deck.cards else deck for deck in decks]
        self.decks = [deck.ids for deck in decks]
        """All that each seat could come to have."""
        self.cards = tuple(frozen_dict({card.id: card for _, card in deck.cards}) for deck in decks)
        self.keys = [{card.id: key for key, card in deck.cards} for deck in decks]
        self.catalogue = {key: card for deck in decks for key, card in deck.cards}

    def play(self, game: Game[Table], seat: int, card_id: str, price: int) -> None:
        """Move a card from the hand into play, or to the discards, and queue its effects."""
        piles, card = self.state(game.table)[seat], self.cards[seat][card_id]
        piles = piles.without_in_hand(card_id)
        piles = (
            replace(piles, in_play=(*piles.in_play, card_id))
            if card.stays
            else piles.with_spent(card_id)
        )
        self.update(game, with_piles(game.table, seat, piles))
        key = self.keys[seat][card_id]
        game.events.append(EvolutionPlayed(seat, card_id, card.name, card.basis, key))
        # Numbered by seat, so that two monsters' copies act in an order that a position keeps.
        effects = self.runtime.bring_into_play(game, seat, key, seat)
        game.push(*([Pay(seat, price, card.name)] if price else []), *effects)

    def keys_for(self, seat: int) -> Mapping[str, str]:
        return self.keys[seat]

    def give(self, game: Game[Table], seat: int, key: str) -> None:
        """Put a card from a monster's discards or deck into its hand, for all to see."""
        piles, card = self.state(game.table)[seat], self.catalogue[key]
        gone, deck = [card.id], piles.deck
        source = "discards" if card.id in piles.discards else "deck"
        if source == "discards":
            piles = replace(
                piles, discards=less(piles.discards, gone), spent=less(piles.spent, gone)
            )
        elif card.id in deck.cards:
            piles = replace(piles, deck=Deck(pool=less(deck.cards, gone)))
        else:
            return
        piles = replace(piles, hand=(*piles.hand, card.id), shown=(*piles.shown, card.id))
        self.update(game, with_piles(game.table, seat, piles))
        game.events.append(EvolutionReturned(seat, card.id, card.name, source, key))

    def put_back(self, game: Game[Table], held: Held) -> None:
        piles = self.state(game.table)[held.owner]
        piles = replace(piles, in_play=without(piles.in_play, held.id)).with_spent(held.id)
        self.update(game, with_piles(game.table, held.owner, piles))

    def is_in_pile(self, seat: int, key: str, zone: Zone, table: Table) -> bool:
        piles = self.state(table)[seat]
        pile = piles.hand if zone == "hand" else piles.discards
        return self.catalogue[key].id in pile and table.in_game(seat)
