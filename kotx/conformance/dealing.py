"""Dealing random tables, near the edges of the rules and within what an engine has."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import NamedTuple, get_args

import attrs

from kotx.conformance.boxes import KING_KONG, SEAT_NAMES, Box, Keys, Piece, spare_cards
from kotx.conformance.case import Case, State, Turn
from kotx.conformance.parts import all_parts, expansions_in
from kotx.kaiju import TableDeck
from kotx.kaiju.base.table import HEALTH, MONSTERS_FOR_TWO_INSIDE
from kotx.new_york.board import BOROUGH_OF, BOX, UNITS
from kotx.new_york.table import HIDDEN
from kotx.tokyo import TOKYO

_SEAT_WEIGHTS = {2: 8, 3: 7, 4: 1, 5: 3, 6: 1}
_HEALTH = (1, 1, 2, 2, 3, 5, 5, 8, 9, 10, 10)
_STARS = (0, 0, 1, 4, 4, 10, 12, 17, 18, 19)
_ENERGY = (0, 0, 1, 2, 3, 5, 6, 8, 12)
_ALIKE = (1, 2, 2, 3, 3, 3, 4, 6)
"""How many dice of a loaded roll show its favourite face."""
_HOLDERS = (0, 1, 1, 1, 1, 1, 2)
"""How many seats get an expansion's key. Where two cannot have it, the table is dealt again."""
_TURNS = (1, 2, 2, 2, 3)


class Holding(NamedTuple):
    """A card for a seat: in play if it can be, or else in its hand or on sale."""

    piece: Piece
    seat: int
    in_play: bool


@attrs.frozen
class Dealer:
    """Deals the sketches of scenarios from a box."""

    box: Box

    def sketch(
        self,
        table: Random,
        holdings: Sequence[Holding],
        rng: Random,
        avoids: Callable[[Collection[str]], bool],
    ) -> Case:
        """Return a scenario's sketch, whose position may yet be impossible.

        `table` decides the monsters and the first rolls, whatever the cards, and `rng` the rest.
        """
        seats, active = self._monsters(table)
        turns = [Turn(dice=self._loaded_roll(table)) for _ in range(table.choice(_TURNS))]
        turns[0] = attrs.evolve(turns[0], by=SEAT_NAMES[active])
        board = self._tiles(table, seats) if self.box.game != TOKYO.game else {}
        chances = {"tower": 0.2, "beauty": 0.15, "evolutions": 0.1, "cards": 0.15}
        uses = {part for part in self.box.parts if rng.random() < chances.get(part, 0.25)}
        uses = uses.union(self.box.wanted, *(holding.piece.parts for holding in holdings))
        monsters: list[str | None] = [None] * len(seats)
        holdings, drafted = self._seat_monsters(holdings, monsters)
        needs_kong = "beauty" in uses or ("evolutions" in uses and not any(monsters))
        if needs_kong and KING_KONG not in monsters and None in monsters:
            monsters[monsters.index(None)] = KING_KONG
        living = [keys for keys in seats if not keys.get("eliminated")]
        for level in ("bottom", "middle") if "tower" in uses else ():
            if rng.random() < 0.6:
                rng.choice(living).setdefault("levels", []).append(level)
        if "beauty" in uses and KING_KONG in monsters and rng.random() < 0.8:
            rng.choice(living)["beauty"] = True
        market: list[str] = []
        for holding in (holding for holding in holdings if not holding.piece.deck):
            self._hold(holding, seats, market, rng)
        _aim_copies(seats, self.box, rng)
        placed = [holding.piece.card.id for holding in holdings]
        if "cards" in uses:
            board |= self._piles(market, spare_cards(self.box.cards, rng, placed, avoids), rng)
        for keys, monster in zip(seats, monsters, strict=True) if "evolutions" in uses else ():
            deck = spare_cards(self.box.decks.get(monster or "", ()), rng, placed, avoids)
            keys |= self._deck("evolution_deck", [] if keys.get("eliminated") else deck, rng)
        board |= self.expansions(uses, living, [h.piece for h in holdings], rng, avoids)
        for keys in seats:
            for key in [key for key in keys if not self._can_give(key)]:
                del keys[key]
        for_two = len(seats) == 2 and self.box.game == TOKYO.game and rng.random() < 0.1
        return self.box.case(
            monsters,
            uses,
            State(dict(zip(SEAT_NAMES, seats, strict=False)), board),
            turns,
            draft=drafted,
            two_player_variant=for_two and "two_player_variant" in self.box.engine.options,
        )

    def expansions(
        self,
        uses: Collection[str],
        living: Sequence[Keys],
        dealt: Sequence[Piece],
        rng: Random,
        avoids: Callable[[Collection[str]], bool] = lambda cards: False,
    ) -> Keys:
        """Give a seat or two each of the expansions' keys, and return the keys of their decks."""
        for name in expansions_in(uses):
            for key, kind in all_parts()[name].seat_keys.items():
                values = (True,) if kind is bool else get_args(kind)[1:]
                holders = rng.sample(living, rng.choice(_HOLDERS))
                for keys in holders if values and self.box.engine.has_key(key) else ():
                    keys[key] = rng.choice(values)
        board: Keys = {}
        for deck in self.box.table_decks_of(uses):
            first = [piece.card.id for piece in dealt if piece.deck is deck]
            own = (piece for piece in self.box.table_cards if piece.deck is deck)
            cards = [*first, *spare_cards(own, rng, first, avoids)]
            board |= self._table_deck(deck, cards, rng)
        return board

    def _table_deck(self, deck: TableDeck, cards: list[str], rng: Random) -> Keys:
        """Put the first card in force. Now and then the deck has run out."""
        in_force, pile, _, discards = deck.pile_keys()
        board: Keys = {in_force: next(iter(cards), None)}
        if rng.random() < 0.1 and all(map(self.box.engine.has_key, (pile, discards))):
            return board | {pile: [], discards: cards[1:4]}
        return board | self._deck(pile, cards[1:], rng)

    def _can_give(self, key: str) -> bool:
        return key == "place" or key.startswith("evolution_deck") or self.box.engine.has_key(key)

    def _monsters(self, rng: Random) -> tuple[list[Keys], int]:
        """Return each seat's keys, and the seat that plays first. Seats 0 and 1 are alive."""
        (size,) = rng.choices(self.box.sizes, [_SEAT_WEIGHTS[size] for size in self.box.sizes])
        living = [*range(size)]
        if size > 2 and rng.random() < 0.1 and self.box.engine.has_key("eliminated"):
            living.remove(rng.randrange(2, size))
        seats: list[Keys] = [{"eliminated": True} for _ in range(size)]
        outside = (
            rng.sample(self.box.city.outside * size, size)
            if self.box.game == TOKYO.game
            else rng.sample(self.box.city.outside[:3] * 2, size)
        )
        for seat in living:
            dials = {"health": _HEALTH, "stars": _STARS, "energy": _ENERGY}
            seats[seat] = {key: rng.choice(dials[key]) for key in dials} | {"place": outside[seat]}
        waiting = sorted(living, key=lambda seat: rng.random() * (1 if seat < 2 else 2))
        for number in range(2 if len(living) >= MONSTERS_FOR_TWO_INSIDE else 1):
            if rng.random() < 0.8:
                places = (
                    self.box.city.inside[number : number + 1]
                    if self.box.game == TOKYO.game
                    else self.box.city.inside
                )
                seats[waiting.pop(0)]["place"] = rng.choice(places)
        return seats, rng.choice([0, 0, 1, 1, rng.choice(living)])

    def _loaded_roll(self, rng: Random) -> tuple[str, ...]:
        """Return the first faces of a roll: one of each, or several alike and often an attack."""
        if rng.random() < 0.07:
            return tuple(self.box.faces)
        favourite = rng.choice([*self.box.faces, *[self.box.city.attack] * 2])
        return (favourite,) * rng.choice(_ALIKE) + (self.box.city.attack,) * rng.choice(
            (0, 0, 1, 2)
        )

    def _tiles(self, rng: Random, seats: Sequence[Keys]) -> Keys:
        """Return a few tiles for the boroughs where monsters stand, and hand out the titles."""
        living = [keys for keys in seats if not keys.get("eliminated")]
        for title in ("superstar", "statue"):
            if rng.random() < 0.3:
                rng.choice(living)[title] = True
        tiles, stacks, units = rng.sample(BOX, len(BOX)), {}, {}
        for borough in dict.fromkeys(BOROUGH_OF[keys["place"]] for keys in living):
            under = [rng.choice([[], [HIDDEN]]) for _ in range(rng.randrange(4))]
            stacks[borough] = [[tiles.pop(), *rest] for rest in under]
            units[borough] = rng.choices([*UNITS], k=rng.choice((0, 1, 1, 2)))
        board = {"stacks": stacks, "units": units}
        return {key: board[key] if self.box.engine.has_key(key) else {} for key in board}

    def _seat_monsters(
        self, holdings: Sequence[Holding], monsters: list[str | None]
    ) -> tuple[list[Holding], bool]:
        """Seat each evolution's monster. Also return True if one is held by another, by a draft."""
        seated, drafted = [], False
        for holding in holdings:
            monster, seat = holding.piece.monster, holding.seat
            if monster in monsters[:2] and monster:
                seat = monsters.index(monster)
            elif monster and monsters[seat]:
                monsters[1 - seat] = monster
                drafted = "draft" in self.box.engine.options
                seat = seat if drafted else 1 - seat
            elif monster:
                monsters[seat] = monster
            seated.append(holding._replace(seat=seat))
        return seated, drafted

    def _hold(self, holding: Holding, seats: list[Keys], market: list[str], rng: Random) -> None:
        card, keys = holding.piece.card, seats[holding.seat]
        pile = "evolutions" if holding.piece.monster else "cards"
        if card.stays and holding.in_play and rng.random() < 0.95:
            keys.setdefault(pile, []).append(card.id)
            if card.counters and rng.random() < 0.5:
                keys.setdefault("counters", {})[card.id] = rng.randint(1, 2)
            if any(ability.max_health for ability in card.effects) and keys["health"] > 8:
                keys["health"] = HEALTH + rng.randint(0, 2)
        elif holding.piece.monster:
            keys.setdefault("hand", []).append(card.id)
        elif len(market) < self.box.market_size:
            market.append(card.id)
            keys["energy"] += card.cost - rng.choice((0, 0, 0, 1)) * bool(card.cost)
        for token in {ability.token for ability in card.effects if ability.token}:
            if rng.random() < 0.5:
                rng.choice(seats[:2]).setdefault("tokens", {})[token] = rng.randint(1, 2)

    def _piles(self, market: list[str], spare: list[str], rng: Random) -> Keys:
        spare = [card for card in spare if card not in self.box.acting_in_market]
        if not self.box.engine.has_key("market"):
            return {"market": [], "deck": []}
        room = self.box.market_size - len(market)
        piles, spare = {"market": [*market, *spare[:room]]}, spare[room:]
        if (
            rng.random() < 0.1
            and self.box.engine.has_key("deck")
            and self.box.engine.has_key("discards")
        ):
            left = rng.randrange(2)  # a deck that runs out
            return piles | {"deck": spare[:left], "discards": spare[left:][:4]}
        return piles | self._deck("deck", spare, rng)

    def _deck(self, key: str, cards: list[str], rng: Random) -> Keys:
        """An engine that does not read a deck has all its cards in it, and is told each draw."""
        if not self.box.engine.has_key(key):
            return {key: cards, f"{key}_shuffled": True}
        return {key: cards[:9]} | ({f"{key}_shuffled": True} if rng.random() < 0.2 else {})


def _aim_copies(seats: Sequence[Keys], box: Box, rng: Random) -> None:
    """Have each card that copies, and is in play, copy another of its kind if there is one."""
    for pile in ("cards", "evolutions"):
        in_play = [card for keys in seats for card in keys.get(pile, ())]
        for keys in seats:
            for card in box.copiers.intersection(keys.get(pile, ())):
                if others := [other for other in in_play if other != card]:
                    keys.setdefault("copying", {})[card] = rng.choice(others)
