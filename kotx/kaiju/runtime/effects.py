"""The effects that give, take, discard and mark cards and tokens."""

from typing import TYPE_CHECKING, Any, ClassVar, cast

from kotx.core.errors import PluginError
from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.core.table import replace
from kotx.kaiju.base.damage import unfinished_losses
from kotx.kaiju.base.effects import Effect, InHost, NameOf
from kotx.kaiju.base.table import Monster, Table
from kotx.kaiju.runtime.events import CardDiscarded, CardPassed, TokensChanged
from kotx.kaiju.runtime.held import (
    END_OF_BLOW,
    IN_PLAY,
    Held,
    Until,
    cards_in_play,
    deck_of,
    find_held,
)

if TYPE_CHECKING:
    from kotx.kaiju.runtime.plugin import CardsInPlay


def runtime_of(game: Game[Any]) -> "CardsInPlay":
    """Return the plugin that keeps a game's cards, or raise PluginError if it has none."""
    if IN_PLAY not in game.rules.plugins:
        raise PluginError(f"{game.last_caller} acts on a card or token, but this game has none")
    return cast("CardsInPlay", game.rules.plugins[IN_PLAY])


class CardEffect(Effect):
    """A change to a card. `card` is the id of one of the monster's, or a `Held.ref`."""

    __slots__ = ()
    in_host: ClassVar[InHost] = "applied"
    card: str

    def apply(self, game: Game[Table], monster: Monster) -> None:
        if held := find_held(cards_in_play(game.table), self.seat, self.card):
            self.apply_to(game, runtime_of(game), held)

    def apply_to(self, game: Game[Table], runtime: "CardsInPlay", held: Held) -> None:
        """Change the card, which is still in play."""
        raise NotImplementedError


@step("give-card")
class GiveCard(CardEffect):
    """Give a monster a power card for free, from wherever it is, or one of its own evolutions.

    An evolution goes from the monster's deck or discards to its hand.
    """

    seat: int
    card: str
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        runtime = runtime_of(game)
        key = runtime.key_of(self.seat, self.card, game.last_caller)
        runtime.source_of(key).give(game, self.seat, key)


@step("discard-card")
class DiscardCard(CardEffect):
    """Discard a card in play, or end a lasting effect."""

    seat: int
    card: str
    why: str = ""

    def apply_to(self, game: Game[Table], runtime: "CardsInPlay", held: Held) -> None:
        _report_discard(game, held)
        runtime.discard(game, [held])

    def in_words(self, seat: int, name_of: NameOf) -> str:
        name = name_of(self.card.rpartition(":")[2].partition("#")[0])
        return "" if name == self.why else f"discard {name}"  # a card that spends itself says so


def _report_discard(game: Game[Table], held: Held) -> None:
    name = runtime_of(game).catalogue[held.key].name
    if held.zone == "play":
        deck = deck_of(held.key)
        game.events.append(CardDiscarded(held.holder, held.id, name, deck, held.owner, held.key))
    elif held.zone == "token":
        game.events.append(TokensChanged(held.holder, held.id, -held.counters, name, held.key))


@step("pass-card")
class PassCard(CardEffect):
    """Hand a card to the monster in seat `to`. Its rule then works for that monster."""

    seat: int
    card: str
    to: int
    why: str = ""

    def apply_to(self, game: Game[Table], runtime: "CardsInPlay", held: Held) -> None:
        if not game.table.monsters[self.to].alive or self.to == held.holder:
            return
        if held.zone == "token":  # a monster has one pile of each kind
            moves = ((held.holder, -held.counters), (self.to, held.counters))
            game.push(*(GiveTokens(seat, held.id, amount, self.why) for seat, amount in moves))
        else:
            runtime.swap(game, held, replace(held, holder=self.to))
            name = runtime.catalogue[held.key].name
            game.events.append(CardPassed(self.to, held.id, name, held.key))


@step("mark-card")
class MarkCard(CardEffect):
    """Replace a card's `marks`, the words that its rule has noted on it."""

    seat: int
    card: str
    marks: tuple[str, ...]
    why: str = ""

    def apply_to(self, game: Game[Table], runtime: "CardsInPlay", held: Held) -> None:
        runtime.swap(game, held, replace(held, marks=tuple(self.marks)))


@step("add-counters")
class AddCounters(CardEffect):
    """Put counters on a card. A negative amount removes them, down to zero."""

    seat: int
    card: str
    amount: int
    why: str = ""

    def apply_to(self, game: Game[Table], runtime: "CardsInPlay", held: Held) -> None:
        runtime.swap(game, held, replace(held, counters=max(0, held.counters + self.amount)))


@step("copy-card")
class CopyCard(CardEffect):
    """Make a card act as a fresh copy of `original`.

    If two cards in play have that id, the nearer one clockwise is copied.
    """

    seat: int
    card: str
    original: str
    why: str = ""

    def apply_to(self, game: Game[Table], runtime: "CardsInPlay", held: Held) -> None:
        if copy := runtime.copy_of(cards_in_play(game.table), held, self.original):
            runtime.swap(game, held, copy)
            game.push(*runtime.first_effects(game, copy, copy.acts_as))


@step("give-tokens")
class GiveTokens(Effect):
    """Give a monster tokens of one kind. A negative amount removes them, down to zero."""

    in_host: ClassVar[InHost] = "applied"
    seat: int
    token: str
    amount: int = 1
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        runtime = runtime_of(game)
        if amount := runtime.add_tokens(game, self.seat, self.token, self.amount):
            key = runtime.tokens[self.token]
            name = runtime.catalogue[key].name
            game.events.append(TokensChanged(self.seat, self.token, amount, name, key))


@step("linger")
class Linger(Effect):
    """Start the lasting effect of the card whose key is `card`. The effect outlasts the card."""

    in_host: ClassVar[InHost] = "applied"
    seat: int
    card: str
    until: Until | None = None
    marks: tuple[str, ...] = ()
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        effect = Held(self.card, self.seat, self.seat, 0, "effect", 0, self.marks, None, self.until)
        effect = runtime_of(game).add(game, effect)
        if self.until == "next-turn":  # so that it outlasts the rest of this turn
            game.table.notes += (effect.ref,)


@step("discard-all")
class DiscardAll(Step):
    """Take away all that an eliminated monster holds or owns."""

    seat: int

    def run(self, game: Game[Table]) -> None:
        lost = [
            held for held in cards_in_play(game.table) if self.seat in (held.holder, held.owner)
        ]
        for held in lost:
            if held.owner != self.seat:  # `Eliminated` speaks for its own
                _report_discard(game, held)
        runtime_of(game).discard(game, lost)


@step("end-copies")
class EndBlow(Step):
    """R-10: once a blow is over, the cards that were lost in it, and their copies, stop acting."""

    def run(self, game: Game[Table]) -> None:
        if not unfinished_losses(game):
            runtime = runtime_of(game)
            runtime.discard(game, [h for h in cards_in_play(game.table) if h.until == END_OF_BLOW])
            runtime.end_copies(game)


@step("card-asks")
class CardAsks(Step):
    """A view's `about` when a card asks for a choice: the card's `key`, and its `holder`."""

    holder: int
    key: str
