"""The decks, hands and discards of evolutions in a position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from kotx.evolutions.piles import NAME, Piles, State
from kotx.evolutions.source import EvolutionSource
from kotx.kaiju import Deck, Keys, Position, Table, known, less, replace

_Listed = tuple[Annotated[str, known("evolution")], ...]
SEAT_KEYS: Keys = {
    **dict.fromkeys(("hand", "evolution_deck", "evolution_discards"), _Listed),
    "evolution_deck_shuffled": bool,
    **dict.fromkeys(("evolution_shown", "evolution_spent"), _Listed),
}


def read(plugin: EvolutionSource, position: Position) -> State:
    """Return each seat's piles. A deck that is not given is the other cards, shuffled."""
    state = [_read_piles(given) for given in position.seats]
    for seat, given in enumerate(position.seats):
        if "evolution_deck" not in given:
            free = Counter(plugin.decks[seat]) - Counter(_placed(plugin, state, seat))
            unplaced = Counter(plugin.own_decks[seat]) - Counter(state[seat].cards)
            pool = tuple((unplaced & free).elements())
            state[seat] = replace(state[seat], deck=Deck(pool=pool))
    return tuple(state)


def _read_piles(given: Keys) -> Piles:
    deck = given.get("evolution_deck", ())
    return Piles(
        deck=Deck(pool=deck) if given.get("evolution_deck_shuffled") else Deck(top=deck),
        hand=given.get("hand", ()),
        discards=given.get("evolution_discards", ()),
        shown=given.get("evolution_shown", ()),
        spent=given.get("evolution_spent", ()),
        in_play=given.get(NAME, ()),
    )


def _placed(plugin: EvolutionSource, state: Sequence[Piles], seat: int) -> tuple[str, ...]:
    """Return the cards that come from the same deck as a seat's."""
    return tuple([c for piles in state for c in piles.cards]) if plugin.draft else state[seat].cards


def faults(plugin: EvolutionSource, table: Table) -> Iterator[str]:
    """Yield an error for each evolution that cannot be where it is."""
    state = plugin.state(table)
    for seat, (player, piles) in enumerate(zip(table.players, state, strict=True)):
        for card in dict.fromkeys(less(_placed(plugin, state, seat), plugin.decks[seat])):
            if card not in piles.cards:
                continue  # in a draft, it is another seat's
            if card in plugin.cards[seat]:
                yield f"{player.id}: {card} is in two places"
            else:
                yield f"{player.id}: {card} is not an evolution of {player.monster or 'it'}"
        for card in less(piles.shown, piles.hand):
            yield f"{player.id}.evolution_shown: {card} is not in `hand`"
        for card in less(piles.spent, piles.discards):
            yield f"{player.id}.evolution_spent: {card} is not in `evolution_discards`"
        if piles.hand and not table.may_hold(seat):
            yield f"{player.id}: an eliminated monster has no evolutions"


def describe(piles: Piles) -> Keys:
    """Return a seat's keys."""
    seen = {"evolution_shown": piles.shown, "evolution_spent": piles.spent}
    return {key: [*cards] for key, cards in seen.items() if cards} | {
        "hand": [*piles.hand],
        "evolution_deck": [*piles.drawn, *piles.deck.cards],
        "evolution_deck_shuffled": bool(piles.deck.pool),
        "evolution_discards": [*piles.discards],
    }
