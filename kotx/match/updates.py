"""What a match tells one seat: its view, the new events, and what a table shows beside them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal

import attrs

from kotx.cards import Cards, CardsView
from kotx.core.actions import action
from kotx.core.chance import Dice, less
from kotx.core.events import Event, TurnStarted
from kotx.core.game import Game
from kotx.core.plain import Plain
from kotx.core.steps import Decision
from kotx.core.view import Option, View
from kotx.core.words import pluralize
from kotx.evolutions import EvolutionsView
from kotx.kaiju import Held, InPlayView
from kotx.kaiju.base.events import Rerolled, Rolled
from kotx.kaiju.view import CityView
from kotx.match.plugins import describe_plugins
from kotx.match.refusals import why_not_bought, why_not_played
from kotx.match.undoing import UndoRequest
from kotx.new_york.view import NewYorkView
from kotx.race.view import RaceView
from kotx.tokyo.view import TokyoView

USUAL_ORDER = action("resolve the-rest")
Place = Literal["table", "market", "peeked", "play", "token", "effect", "shown", "hand", "picked"]
_DOING = {
    "attack": "is choosing whom Kong attacks",
    "at-zero": "has no health left, and may use a card",
    "before-loss": "is about to lose health, and may use a card",
    "begin": "is about to begin a turn",
    "buy": "may buy or play cards",
    "choice": "is making a choice for a card",
    "destroy": "is choosing what to destroy",
    "draft": "is drafting an evolution",
    "keep": "is choosing an evolution",
    "leave": "is choosing where to go",
    "move": "is choosing where to move",
    "resolve": "is choosing the order of the faces",
    "roll": "is rolling",
    "spin": "is about to spin",
    "start": "is choosing where to start",
    "yield": "is choosing whether to stay",
}


@attrs.frozen
class Waiting:
    """The decision that the game waits for, as far as everyone knows it."""

    seat: int
    moment: str
    """The kind of decision, such as `roll` or `yield`."""
    text: str
    """A sentence, such as `Rob is rolling.`"""


@attrs.frozen
class CardInSight:
    """A card, a pile of tokens or a lasting effect that the seat can see."""

    sparse: ClassVar[bool] = True

    key: str
    """The card's key in the catalogue, as options and events have it."""
    place: Place
    """Where it is. A `shown` card is in another seat's hand, and a `picked` one was drafted."""
    seat: int | None = None
    """The seat that holds it."""
    count: int = 1
    """The number of tokens."""
    price: int | None = None
    """What the viewing seat would pay for a card on sale."""
    notes: tuple[str, ...] = ()
    """Its counters and marks, its owner and what it copies, in words."""
    refusal: str = ""
    """Why the viewing seat cannot buy or play it now, if it is on sale or in its hand."""


@attrs.frozen
class Update(Plain):
    """All that one seat, or a spectator, may know of a match at one revision."""

    tag: ClassVar[str] = "update"

    revision: int
    """Pass it with the next move, and as `since` for the next update."""
    view: TokyoView | NewYorkView | RaceView
    start: int
    """How many earlier events stand before `events`. Drop any others, which were taken back."""
    events: tuple[Event, ...]
    waiting: Waiting | None
    """The pending decision, or None once the game is over."""
    cards: tuple[CardInSight, ...]
    plugin_texts: Mapping[str, str]
    """What each outside plugin shows to the seat, in words, by the plugin's name."""
    kept: Dice
    """The dice that the roller kept at its last reroll."""
    two_places: bool
    """True while Tokyo Bay, or Manhattan's second track, is open."""
    shortcut: Option | None
    """An action that only the match takes: resolving New York's faces in the usual order."""
    undo: UndoRequest | None
    """The request to take a move back that waits for an answer."""


def make_update(
    game: Game[Any],
    seat: int | None,
    story: Sequence[Event],
    start: int,
    revision: int,
    undo: UndoRequest | None = None,
) -> Update:
    """Return a seat's update, with the events of the story from `start` on."""
    view = game.view(seat)
    in_city = isinstance(view, CityView)
    return Update(
        revision,
        view,
        start,
        tuple(story[start:]),
        _waiting(game),
        tuple(cards_in_sight(view)) if in_city else (),
        describe_plugins(view),
        _kept(view.dice, story) if in_city else (),
        in_city and game.table.has_two_places(),
        shortcut(view),
        undo,
    )


def shortcut(view: View) -> Option | None:
    """Return the option that resolves the faces in the order in which the game lists them."""
    if not isinstance(view, NewYorkView) or view.moment != "resolve":
        return None
    order = ", then ".join(choice.args[0] for choice in view.actions)
    return Option(USUAL_ORDER, "The rest in the usual order", order)


def _waiting(game: Game[Any]) -> Waiting | None:
    if not isinstance(asked := game.pending, Decision):
        return None
    doing = _DOING.get(asked.moment, "may use a card" if asked.about else "is deciding")
    return Waiting(asked.seat, asked.moment, f"{game.players[asked.seat].name} {doing}.")


def _kept(dice: Dice, story: Sequence[Event]) -> Dice:
    for event in reversed(story):
        if isinstance(event, Rerolled):
            return less(event.kept, less(event.kept, dice))  # a card may have changed some since
        if isinstance(event, TurnStarted) or (isinstance(event, Rolled) and not event.why):
            break
    return ()


def cards_in_sight(view: CityView) -> Iterator[CardInSight]:
    """Yield the cards of the whole table, those on sale, those in play and those in hands."""
    if not (in_play := view.plugins.of(InPlayView)):
        return
    yield from (CardInSight(key, "table") for key in in_play.on_table)
    if market := view.plugins.of(CardsView):
        yield from (_on_sale(view, market, card, "market") for card in market.market)
        yield from (_on_sale(view, market, card, "peeked") for card in market.peeked)
    for held in sorted(in_play.held, key=lambda held: held.holder):
        if held.zone == "token":
            yield CardInSight(held.key, "token", held.holder, held.counters)
        elif held.zone in ("play", "effect"):
            notes = tuple(_notes(view, in_play, held))
            yield CardInSight(held.key, held.zone, held.holder, notes=notes)
    if evolutions := view.plugins.of(EvolutionsView):
        for seat, (piles, keys) in enumerate(
            zip(evolutions.seats, in_play.evolutions, strict=True)
        ):
            if seat != view.seat:
                yield from (CardInSight(keys[card], "shown", seat) for card in piles.shown)
                continue
            for card in evolutions.hand:
                legal = f"play {card}" in view.actions
                refusal = "" if legal else why_not_played(view, evolutions, card)
                yield CardInSight(keys[card], "hand", seat, refusal=refusal)
            if view.moment == "draft":
                yield from (CardInSight(keys[card], "picked", seat) for card in evolutions.deck)


def _on_sale(view: CityView, market: CardsView, card: str, place: Place) -> CardInSight:
    price = market.prices.get(card)
    can_buy = view.seat is None or f"buy {card}" in view.actions
    return CardInSight(
        f"{Cards.name}:{card}",
        place,
        price=market.cards[card].cost if price is None else price,
        refusal="" if can_buy else why_not_bought(view, market, card),
    )


def _notes(view: CityView, in_play: InPlayView, held: Held) -> Iterator[str]:
    if held.zone == "effect":
        yield "in effect"
    if held.owner != held.holder:
        yield f"from {view.monsters[held.owner].name}"
    if held.copying:
        yield f"as {in_play.catalogue[held.acts_as].name}"
    if held.counters:
        yield pluralize(held.counters, "counter")
    if held.marks:
        names = {monster.id: monster.name for monster in view.monsters}
        names |= {card.id: card.name for card in in_play.catalogue.values()}
        yield from (names.get(mark, mark) for mark in held.marks)
