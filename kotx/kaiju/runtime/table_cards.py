"""Cards that nobody holds, and that are in force for the whole table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast

import attrs

from kotx.core.chance import Deck, Rng
from kotx.core.components import Keys, Position
from kotx.core.effects import RuleId
from kotx.core.events import Event
from kotx.core.game import Game
from kotx.core.segments import Segment
from kotx.core.steps import Step, step
from kotx.core.words import slug
from kotx.formats.reading import known
from kotx.kaiju.base.table import Table
from kotx.kaiju.runtime.card import Card
from kotx.kaiju.runtime.effects import runtime_of
from kotx.kaiju.runtime.held import IN_PLAY, Held, deck_of, id_of
from kotx.kaiju.runtime.plugin import CardsInPlay, CardSource

S = TypeVar("S")


class TableCards(CardSource[S]):
    """The base of a plugin whose cards bind every monster. By default all of them are in force."""

    table_wide: ClassVar[bool] = True

    def on_table(self, state: S) -> Sequence[str]:
        return [*self.catalogue]

    def in_force(self, state: S) -> Sequence[RuleId]:
        keys = self.on_table(state)
        return [rule for key in keys for rule in self.runtime.rules_for_all(key, "table")]

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        """By default an agent observes which of the cards are in force."""

        def in_force(view: Any) -> list[str]:
            return [id_of(k) for k in view.plugins[IN_PLAY].on_table if deck_of(k) == self.name]

        return [Segment.counts(f"{self.name}.in_force", [*map(id_of, self.catalogue)], in_force)]


@attrs.frozen
class TableDeckState:
    """The card in force, if any, and the ids of the others."""

    card: str | None
    deck: Deck
    discards: tuple[str, ...] = ()


@attrs.frozen
class TableDeckView:
    """The view of a `TableDeck`, which is the same for every seat."""

    card: str | None
    """The id of the card in force."""
    deck_size: int
    discards: tuple[str, ...]
    word: str = "card"
    """The noun for one of the cards, such as `curse`."""


class TableDeck(TableCards[TableDeckState]):
    """A shuffled deck of which one card at a time is in force, for every monster.

    Set `name` and `word`, and yield `turn_up()` to change the card. A position has the keys WORD,
    WORD_deck, WORD_deck_shuffled and WORD_discards.
    """

    def turn_up(self) -> "TurnUp":
        """Return the effect that discards the card in force and turns up the next."""
        return TurnUp(self.name)

    def adopted_by(self, runtime: CardsInPlay, cards: Sequence[Card]) -> Self:
        twin = super().adopted_by(runtime, cards)
        card: Any = Annotated[str, known(self.word)]
        listed: Any = tuple
        kinds = (card | None, listed[card, ...], bool, listed[card, ...])
        twin.table_keys = {**dict(zip(self.pile_keys(), kinds, strict=True)), **self.table_keys}
        return twin

    def pile_keys(self) -> list[str]:
        """Return the position keys for the card in force, the deck, its flag and the discards."""
        word = slug(self.word).replace("-", "_")
        return [word, f"{word}_deck", f"{word}_deck_shuffled", f"{word}_discards"]

    def _box(self) -> Counter[str]:
        return Counter({card.id: card.copies for card in self.catalogue.values()})

    def on_table(self, state: TableDeckState) -> Sequence[str]:
        return [f"{self.name}:{state.card}"] if state.card else []

    def public_view(self, table: Table) -> TableDeckView:
        state = self.state(table)
        return TableDeckView(state.card, len(state.deck.cards), state.discards, self.word)

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        name, ids = self.name, [*map(id_of, self.catalogue)]
        return [
            *super().segments(seats, words),
            Segment.counts(f"{name}.discards", ids, lambda v: v.plugins[name].discards),
            Segment.number(f"{name}.deck_size", lambda v: v.plugins[name].deck_size),
        ]

    def redeal(self, table: Table, seat: int, rng: Rng) -> TableDeckState:
        state = self.state(table)
        return attrs.evolve(state, deck=Deck(pool=tuple(sorted(state.deck.cards))))

    def words(self) -> Mapping[str, Sequence[str]]:
        return {self.word: [*map(id_of, self.catalogue)]}

    def start(self, table: Table, position: Position) -> TableDeckState:
        """An omitted deck is all the other cards, shuffled."""
        card, deck, shuffled, discards = map(position.table.get, self.pile_keys())
        if deck is None:
            placed = Counter(filter(None, (card, *(discards or ()))))
            deck, shuffled = (self._box() - placed).elements(), True
        cards = tuple(deck)
        return TableDeckState(card, Deck(pool=cards) if shuffled else Deck(cards), discards or ())

    def setup_steps(self, table: Table, position: Position) -> Sequence[Step]:
        return () if self.pile_keys()[0] in position.table else [self.turn_up()]

    def describe_table(self, table: Table) -> Keys:
        state = self.state(table)
        values = (state.card, [*state.deck.cards], bool(state.deck.pool), [*state.discards])
        return dict(zip(self.pile_keys(), values, strict=True))

    def faults(self, table: Table) -> Iterator[str]:
        state, box = self.state(table), self._box()
        placed = Counter(filter(None, (state.card, *state.deck.cards, *state.discards)))
        for card in placed - box:
            yield f"{self.pile_keys()[1]}: the game has only {box[card]} of {card}"


@step("event.table-card-turned-up")
class TableCardTurnedUp(Event):
    """A card of the plugin `deck` came into force for the whole table, in place of the last."""

    deck: str
    word: str
    card: str
    name: str
    key: str = ""

    def __str__(self) -> str:
        return f"The {self.word} is now {self.name}."


@step("turn-up")
class TurnUp(Step):
    """Change the card of the `TableDeck` named `deck`. An empty deck is made of its discards."""

    deck: str

    def run(self, game: Game[Table]) -> None:
        table, runtime = game.table, runtime_of(game)
        source = cast(TableDeck, runtime.sources[self.deck])
        state = source.state(table)
        deck, discards = state.deck, (*state.discards, *filter(None, [state.card]))
        if not deck.next:
            deck, discards = Deck(pool=discards), ()
        if not deck.next:
            return
        card = game.rng.draw(deck.next, table.active, f"the next {source.word}")
        key, seat = f"{self.deck}:{card}", table.active
        game.events.append(
            TableCardTurnedUp(self.deck, source.word, card, source.catalogue[key].name, key)
        )
        game.rules.update(game, self.deck, TableDeckState(card, deck.after_drawing(card), discards))
        game.push(*runtime.first_effects(game, Held(key, seat, seat, 0, "table")))
