"""What an engine has of each game, from which scenarios and random games are dealt."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from random import Random
from typing import Any

import attrs

from kotx.assembly.discovery import Behaviours, PluginLike
from kotx.assembly.new import Source, make_setup
from kotx.assembly.packs import CITIES
from kotx.assembly.setups import RACE, content_of, rules_for, seats_in
from kotx.conformance.case import Case, State, Turn
from kotx.conformance.case_files import Selection
from kotx.conformance.parts import SWITCHES, all_parts, expansions_in, switched_off, table_decks
from kotx.conformance.protocol import Capabilities
from kotx.conformance.results import AS_KOTX_DOES, GENERATED
from kotx.evolutions import STAND_IN
from kotx.kaiju import Card, TableDeck
from kotx.kaiju.base.table import MONSTERS_FOR_TWO_INSIDE

KING_KONG = "king-kong"
SEAT_NAMES = "abcdef"
NEED_THE_MARKET = {
    "tokyo": (
        *("adapting-technology", "bamboozle", "deep-dive", "king-of-the-gizmo", "miraculous-catch"),
        *("precision-field-support", "secret-laboratory", "superior-alien-technology"),
    )
}
"""The evolutions whose every case uses the power cards. Reading all the cases takes seconds."""
Keys = dict[str, Any]


@attrs.frozen(eq=False)
class Piece:
    """A card that an engine has."""

    card: Card
    monster: str | None
    """For an evolution, a monster whose deck has it."""
    parts: frozenset[str]
    """The parts that it needs."""
    deck: TableDeck | None = None
    """For a card that binds the whole table, its deck."""


def boxes_for(
    engine: Capabilities,
    selection: Selection,
    expansions: Sequence[Source] = (),
    plugins: Sequence[PluginLike] = (),
) -> list["Box"]:
    """Return a box for each game that the engine and the filters share."""
    games = [game for game in engine.games if game in (selection.games or engine.games)]
    games = [g for g in games if g == RACE or not engine.lacks_face(CITIES[g].attack)]
    wanted = {*selection.parts, *expansions_in(expansions)}
    own = [expansion for expansion in expansions if expansion not in expansions_in(wanted)]
    games = [g for g in games if _seat_counts(engine, g) and wanted <= {*_parts_of(engine, g)}]
    return [Box(game, engine, wanted, own, plugins) for game in games]


def _parts_of(engine: Capabilities, game: str) -> list[str]:
    return [part for part in engine.parts if game in all_parts()[part].games]


def _seat_counts(engine: Capabilities, game: str) -> list[int]:
    most = engine.max_seats if engine.bay else min(engine.max_seats, MONSTERS_FOR_TWO_INSIDE - 1)
    return [n for n in seats_in(game) if engine.min_seats <= n <= most]


class Box:
    """All that an engine has of one game. Every table dealt from it has the `wanted` parts."""

    def __init__(
        self,
        game: str,
        engine: Capabilities,
        wanted: Collection[str],
        expansions: Sequence[Source],
        plugins: Sequence[PluginLike],
    ) -> None:
        self.game, self.engine, self.wanted = game, engine, wanted
        self.sizes = _seat_counts(engine, game)
        self.parts = _parts_of(engine, game)
        self.options: Keys = {}
        self.pieces: list[Piece] = []
        if game == RACE:
            self.setup, self.outside = make_setup(game, ["a", "b"])
            return
        self.setup, self.outside = make_setup(
            game,
            [None, None],
            expansions=[*expansions_in(self.parts), *expansions],
            plugins=plugins,
        )
        self.options = {"expansions": tuple(map(str, expansions))} if expansions else {}
        self.city, content = CITIES[game], content_of(self.setup, self.outside)
        self.faces = [face for face in self.city.faces if not engine.lacks_face(face)]
        self.decks = {
            monster: self._known(
                "evolutions",
                content.evolutions.get(monster) or content.evolutions.get(STAND_IN, ()),
                monster,
            )
            for monster in dict.fromkeys((KING_KONG, *engine.monsters))
            if monster in content.monsters
        }
        self.cards = self._known("cards", content.cards, None)
        self._table_decks = table_decks(rules_for(self.setup, self.outside))
        self.table_cards = [*self._table_cards()]
        evolutions = (piece for deck in self.decks.values() for piece in deck)
        every = (*self.cards, *evolutions, *self.table_cards)
        self.pieces = [*{piece.card.id: piece for piece in reversed(every)}.values()][::-1]
        self.market_size = content.market
        behaviours = Behaviours(self.outside)
        coded = {p.card.id: behaviours[p.card.behaviour] for p in self.pieces if p.card.behaviour}
        self.acting_in_market = {card for card in coded if coded[card].listens_in("market")}
        self.copiers = {card for card in coded if coded[card].can_copy}

    def _known(self, part: str, cards: Iterable[Card], monster: str | None) -> list[Piece]:
        needed = {card: ["cards"] for card in NEED_THE_MARKET.get(self.game, ())}
        pieces = (Piece(c, monster, frozenset([part, *needed.get(c.id, ())])) for c in cards)
        has = self.engine
        return [p for p in pieces if has.has_card(p.card.id) and p.parts <= {*has.parts}]

    def _table_cards(self) -> Iterator[Piece]:
        for deck in self._table_decks:
            key = deck.pile_keys()[0]
            parts = frozenset(part for part in self.parts if key in all_parts()[part].keys)
            for card in deck.catalogue.values():
                if self.engine.has_key(key) and self.engine.has_card(card.id):
                    yield Piece(card, None, parts, deck)

    def table_decks_of(self, uses: Collection[str]) -> list[TableDeck]:
        """Return the decks for the whole table that a game with these parts has."""
        off = {key for part in self.parts if part not in uses for key in all_parts()[part].keys}
        return [deck for deck in self._table_decks if deck.pile_keys()[0] not in off]

    def case(
        self,
        monsters: Sequence[str | None],
        uses: Collection[str],
        position: State,
        turns: Sequence[Turn],
        **options: bool,
    ) -> Case:
        """Return a sketch of a case, with seats named from `a`."""
        options = {name: True for name in options if options[name]}
        switches: Keys = {part: part in uses for part in SWITCHES if self.game != RACE} | options
        setup, outside = switched_off(self.setup, self.outside, {*self.parts} - {*uses})
        seats = tuple(zip(SEAT_NAMES, monsters, strict=False))
        return Case(
            id=GENERATED,
            says=AS_KOTX_DOES,
            rules=(),
            basis="ruling",
            generated=True,
            game=self.game,
            uses=tuple(part for part in all_parts() if part in uses),
            seats=tuple(SEAT_NAMES[: len(seats)]),
            options=self.options | options,
            position=position,
            turns=tuple(turns),
            setup=attrs.evolve(setup, seats=seats, **switches),
            outside=outside,
            source=GENERATED,
        )


def spare_cards(
    pieces: Iterable[Piece],
    rng: Random,
    placed: Collection[str] = (),
    avoids: Callable[[Collection[str]], bool] = lambda cards: False,
) -> list[str]:
    """Return the cards that are not placed or to be avoided, shuffled."""
    cards = [
        piece.card.id
        for piece in pieces
        for _ in range(piece.card.copies - (piece.card.id in placed))
        if not avoids([piece.card.id])
    ]
    rng.shuffle(cards)
    return cards
