"""Dealing whole random games."""

from random import Random

from kotx.assembly.setups import RACE
from kotx.conformance.boxes import KING_KONG, SEAT_NAMES, Box, Keys, spare_cards
from kotx.conformance.case import State, Turn
from kotx.conformance.dealing import Dealer
from kotx.conformance.improvising import improvise
from kotx.conformance.referee import Fitted
from kotx.kaiju.base.table import OUTSIDE
from kotx.new_york.board import BOROUGH_OF, BOX
from kotx.new_york.table import HIDDEN
from kotx.tokyo import TOKYO


def whole_game(box: Box, rng: Random, turns: int) -> Fitted | None:
    """Return the first turns of a random game, from a position like that after the set-up."""
    size = rng.choice(box.sizes)
    if box.game == RACE:
        position = State({name: {} for name in SEAT_NAMES[:size]})
        sketch = box.case([None] * size, (), position, [Turn(by="a")] * turns)
        return improvise(sketch, box.engine, rng)
    uses = [part for part in box.parts if part in box.wanted or rng.random() < 0.7]
    others = [*box.decks][1:] if "evolutions" in uses else []
    monsters = [KING_KONG, *rng.sample(others, len(others)), *[None] * size][:size]
    rng.shuffle(monsters)
    places = [OUTSIDE] * size if box.game == TOKYO.game else rng.sample(box.city.outside * 2, size)
    seats: list[Keys] = [{"place": place} for place in places]
    board: Keys = {}
    if box.game != TOKYO.game:
        board["stacks"] = _dealt_stacks(rng) if box.engine.has_key("stacks") else {}
    if "cards" in uses:
        cards = spare_cards(box.cards, rng)
        board |= {
            "market": cards[: box.market_size],
            "deck": cards[box.market_size :],
            "deck_shuffled": True,
        }
        for keys in seats if box.engine.has_key("energy") else ():
            keys["energy"] = rng.choice((0, 0, 6, 15))  # or few cards would ever be bought
    for keys, monster in zip(seats, monsters, strict=True) if "evolutions" in uses else ():
        deck = spare_cards(box.decks.get(monster or "", ()), rng)
        keys |= {"hand": deck[:1], "evolution_deck": deck[1:], "evolution_deck_shuffled": True}
    if "beauty" in uses and "evolutions" not in uses:  # no card would bring her in
        rng.choice(seats)["beauty"] = True
    board |= Dealer(box).expansions(uses, seats, (), rng)
    for_two = size == 2 and box.game == TOKYO.game and rng.random() < 0.5
    sketch = box.case(
        monsters,
        uses,
        State(dict(zip(SEAT_NAMES, seats, strict=False)), board),
        [Turn(by=rng.choice(SEAT_NAMES[:size]))] * turns,
        two_player_variant=for_two and "two_player_variant" in box.engine.options,
    )
    return improvise(sketch, box.engine, rng)


def _dealt_stacks(rng: Random) -> Keys:
    tops = rng.sample(BOX, len(BOX))
    boroughs = dict.fromkeys(BOROUGH_OF.values())
    return {borough: [[tops.pop(), HIDDEN, HIDDEN] for _ in range(3)] for borough in boroughs}
