"""The cards, tokens and lasting effects in a position."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import TYPE_CHECKING, Annotated, Any

from kotx.core.components import Keys, Position
from kotx.core.errors import raise_if_errors
from kotx.core.table import replace
from kotx.formats.reading import Id, known
from kotx.kaiju.cards.abilities import Count
from kotx.kaiju.cards.held import Held, deck_of, find_held
from kotx.kaiju.table import Table

if TYPE_CHECKING:
    from kotx.kaiju.cards.runtime import CardsInPlay, CardSource

_Card = Annotated[str, known("card or evolution")]
CARD_DETAILS = {
    "tokens": dict[Annotated[str, known("token")], Count],
    "counters": dict[_Card, Count],
    "marks": dict[_Card, tuple[Id, ...]],
    "copying": dict[_Card, _Card],
    "lingering": tuple[_Card, ...],
    "lent": dict[_Card, Annotated[str, known("seat")]],
}


def seat_keys(sources: Sequence["CardSource[Any]"]) -> Keys:
    """Return the type of each key of a seat."""
    listed: Any = tuple
    return {s.name: listed[Annotated[str, known(s.word)], ...] for s in sources} | CARD_DETAILS


def numbered(cards: Sequence[Held], held: Held) -> Held:
    """Return a card with its own number if that is free, or else the next that is."""
    taken = [other.number for other in cards if other.key == held.key]
    return (
        replace(held, number=next(n for n in count(held.number) if n not in taken))
        if taken
        else held
    )


def read(runtime: "CardsInPlay", table: Table, position: Position) -> tuple[Held, ...]:
    """Return what a position has in play, or raise BadInput."""
    cards: list[Held] = []
    errors: list[str] = []
    for seat, keys in enumerate(position.seats):
        for listed in _listed(runtime, seat, keys, errors, table.players[seat].id):
            cards.append(numbered(cards, listed))
    for seat, keys in enumerate(position.seats):
        for key in ("copying", "counters", "marks", "lent"):
            for card, value in keys.get(key, {}).items():
                own = (held for held in cards if (held.owner, held.id) == (seat, card))
                if key == "marks" and (aimed := [h for h in own if _is_aimed(runtime, h)]):
                    for effect, marks in zip(aimed, _shares(value, len(aimed)), strict=True):
                        cards[cards.index(effect)] = replace(effect, marks=marks)
                    continue
                held = find_held(cards, seat, card)
                if held and (new := _with_detail(runtime, table, cards, held, key, value)):
                    cards[cards.index(held)] = new
                else:
                    cause = f"{card} cannot act as {value}, or nobody has that card"
                    errors.append(
                        f"{table.players[seat].id}.{key}: {cause if held else f'it has no {card}'}"
                    )
    raise_if_errors(errors, "position")
    return tuple(cards)


def _is_aimed(runtime: "CardsInPlay", held: Held) -> bool:
    """Return True for a lasting effect with marks of its own, such as whom it affects."""
    aimed = any(a.until and a.to == "them" for a in runtime.catalogue[held.key].effects)
    return held.zone == "effect" and (aimed or runtime.behaviour_of(held.key).listens_in("effect"))


def _shares(marks: tuple[str, ...], parts: int) -> list[tuple[str, ...]]:
    """Split marks evenly, in order, among a card's lasting effects."""
    ends = [-(-len(marks) * part // parts) for part in range(parts + 1)]
    return [marks[start:end] for start, end in pairwise(ends)]


def _listed(
    runtime: "CardsInPlay", seat: int, keys: Keys, errors: list[str], who: str
) -> Iterator[Held]:
    any_key = dict(runtime.tokens)
    for source in runtime.sources.values():
        any_key |= (own := source.keys_for(seat))
        for card in keys.get(source.name, ()):
            if card in own:  # or else its source reports it
                yield Held(own[card], seat, seat, counters=runtime.catalogue[own[card]].counters)
    for token, amount in keys.get("tokens", {}).items():
        if amount:
            yield Held(runtime.tokens[token], seat, seat, 0, "token", amount)
    for card in keys.get("lingering", ()):
        key = any_key.get(card)
        until = runtime.behaviour_of(key).until(runtime.catalogue[key]) if key else None
        if key and (until or runtime.behaviour_of(key).listens_in("effect")):
            yield Held(key, seat, seat, 0, "effect", until=until)
        else:
            errors.append(f"{who}.lingering: {card} has no effect that lasts")


def _with_detail(
    runtime: "CardsInPlay", table: Table, cards: list[Held], held: Held, key: str, value: Any
) -> Held | None:
    if key == "copying":
        can_copy = runtime.behaviour_of(held.key).can_copy
        return runtime.copy_of(tuple(cards), held, value) if can_copy else None
    if key == "lent":
        return replace(held, holder=[player.id for player in table.players].index(value))
    return replace(held, **{key: value})


def faults(runtime: "CardsInPlay", table: Table) -> Iterator[str]:
    """Yield an error for each thing in play that cannot be there."""
    for held in runtime.state(table):
        who, card = table.players[held.owner].id, runtime.catalogue[held.key]
        if not table.may_hold(held.holder) or not table.may_hold(held.owner):
            yield f"{who}: an eliminated monster has no cards, evolutions or tokens"
        if held.zone == "play" and not card.stays:
            yield f"{who}.{deck_of(held.key)}: {card.id} is a {card.kind} card, so nobody keeps it"


def describe(runtime: "CardsInPlay", table: Table, seat: int) -> Keys:
    """Return a seat's keys. Without power cards or tokens, empty details are left out."""
    own = [held for held in runtime.state(table) if held.owner == seat]
    cards = [held for held in own if held.zone != "token"]
    details = {
        "tokens": {h.id: h.counters for h in sorted(own, key=lambda h: h.key) if h.zone == "token"},
        "counters": {
            held.id: held.counters
            for held in cards
            if held.counters or (held.zone == "play" and runtime.catalogue[held.key].counters)
        },
        "marks": {held.id: _marks(held, cards) for held in cards if held.marks},
        "copying": {held.id: held.copying for held in cards if held.copying},
        "lingering": [held.id for held in cards if held.zone == "effect"],
    }
    if "cards" not in runtime.sources and not runtime.tokens:
        details = {key: value for key, value in details.items() if value}
    if lent := {held.id: table.players[held.holder].id for held in cards if held.holder != seat}:
        details["lent"] = lent
    in_play = [held for held in cards if held.zone != "effect"]
    return {
        name: [h.id for h in in_play if deck_of(h.key) == name] for name in runtime.sources
    } | details


def _marks(held: Held, cards: Sequence[Held]) -> list[str]:
    """Return a card's marks, or for a lasting effect those of all the card's effects."""
    effects = (other for other in cards if (other.id, other.zone) == (held.id, "effect"))
    return [mark for each in (effects if held.zone == "effect" else [held]) for mark in each.marks]
