"""The cards, tokens and lasting effects in a position."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import TYPE_CHECKING, Annotated, Any

from kotx.core.components import Keys, Position
from kotx.core.errors import quote, raise_if_errors
from kotx.core.table import replace
from kotx.formats.reading import Id, between, known
from kotx.kaiju.base.table import Table
from kotx.kaiju.runtime.abilities import Count
from kotx.kaiju.runtime.held import Held, deck_of, id_of, originals

if TYPE_CHECKING:
    from kotx.kaiju.runtime.plugin import CardsInPlay, CardSource

_Card = Annotated[str, known("card or evolution")]


def _one_of_several(raw: object) -> str:
    """Read a card's id, with `#2` after it for the second card with that id, and so on."""
    card, numbered, number = raw.partition("#") if isinstance(raw, str) else (raw, "", "")
    if numbered and not (number.strip().isdecimal() and int(number)):
        raise ValueError(f"expected a card's number after '#', counted from 1, not {quote(raw)}")
    return _label(known("card or evolution")(card), int(number or 1) - 1)


def _label(card: str, index: int) -> str:
    return f"{card}#{index + 1}" if index else card


def _pick(cards: Sequence[Held], label: str) -> Held | None:
    index = int(label.partition("#")[2] or 1) - 1
    return cards[index] if index < len(cards) else None


_Label = Annotated[str, _one_of_several]
CARD_DETAILS = {
    "tokens": dict[Annotated[str, known("token")], Count],
    "counters": dict[_Label, Annotated[int, between(0, 9999)]],
    "marks": dict[_Label, tuple[Id, ...]],
    "copying": dict[_Label, _Label],
    "lingering": tuple[_Card, ...],
    "lent": dict[_Label, Annotated[str, known("seat")]],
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
    for key in ("lent", "copying", "counters", "marks"):
        for seat, keys in enumerate(position.seats):
            given = keys.get(key, {})
            if key == "marks":
                given = _shared(runtime, cards, seat, given)
            for label, value in given.items():
                held = _pick(_alike(runtime, cards, seat, label, key), label)
                if held and (new := _with_detail(runtime, table, cards, held, key, value)):
                    cards[cards.index(held)] = new
                else:
                    cause = f"{label} cannot act as {value}, or nobody has that card"
                    errors.append(
                        f"{table.players[seat].id}.{key}: {cause if held else f'it has no {label}'}"
                    )
    raise_if_errors(errors, "position")
    return tuple(cards)


def _alike(
    runtime: "CardsInPlay", cards: Sequence[Held], seat: int, label: str, key: str
) -> list[Held]:
    """Return a seat's cards and lasting effects with one id, in the order that `#` counts them."""
    own = [held for held in cards if (held.owner, held.id) == (seat, label.partition("#")[0])]
    own = [held for held in own if held.zone != "token"] or own
    own.sort(key=lambda h: (key != "marks" or not _is_aimed(runtime, h), h.zone != "play"))
    return own


def _is_aimed(runtime: "CardsInPlay", held: Held) -> bool:
    """Return True for a lasting effect with marks of its own, such as whom it affects."""
    aimed = any(a.until and a.to == "them" for a in runtime.catalogue[held.key].effects)
    return held.zone == "effect" and (aimed or runtime.behaviour_of(held.key).listens_in("effect"))


def _shared(runtime: "CardsInPlay", cards: Sequence[Held], seat: int, marks: Keys) -> Keys:
    """Return marks by label. A card's lasting effects share a lone list evenly, in order."""
    shared = {**marks}
    for card, words in marks.items():
        parts = sum(_is_aimed(runtime, h) for h in cards if (h.owner, h.id) == (seat, card))
        if parts > 1 and not any(label.startswith(f"{card}#") for label in marks):
            ends = pairwise(-(-len(words) * part // parts) for part in range(parts + 1))
            shared |= {_label(card, n): words[start:end] for n, (start, end) in enumerate(ends)}
    return shared


def _listed(
    runtime: "CardsInPlay", seat: int, keys: Keys, errors: list[str], who: str
) -> Iterator[Held]:
    any_key = {id_of(key): key for key in runtime.catalogue}  # a copy's effect is of any deck
    for source in runtime.sources.values():
        any_key |= (own := source.keys_for(seat))
        for card in keys.get(source.name, ()):
            if card in own:  # or else its source reports it
                number = seat if source.personal else 0
                yield Held(
                    own[card], seat, seat, number, "play", runtime.catalogue[own[card]].counters
                )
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
        original = _pick(originals(cards, held, value.partition("#")[0]), value)
        can_copy = runtime.behaviour_of(held.key).can_copy
        return runtime.copy_of(tuple(cards), held, original.ref) if original and can_copy else None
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
    """Return a seat's keys. With only personal decks, empty details are left out."""
    everything = runtime.state(table)
    own = [held for held in everything if held.owner == seat]
    for kind in {(h.key, h.zone) for h in own if h.number}:  # copies act in the order of `number`
        ordered = iter(sorted((h for h in own if (h.key, h.zone) == kind), key=lambda h: h.number))
        own = [next(ordered) if (h.key, h.zone) == kind else h for h in own]
    cards = [held for held in own if held.zone != "token"]

    def labelled(key: str) -> dict[str, Held]:
        if len(by_id := {held.id: held for held in cards}) == len(cards):
            return by_id
        return {_label(h.id, _alike(runtime, cards, seat, h.id, key).index(h)): h for h in cards}

    labels = labelled("counters").items()
    details = {
        "tokens": {h.id: h.counters for h in sorted(own, key=lambda h: h.key) if h.zone == "token"},
        "counters": {
            label: held.counters
            for label, held in labels
            if held.counters or (held.zone == "play" and runtime.catalogue[held.acts_as].counters)
        },
        "marks": _marks(runtime, seat, labelled("marks")),
        "copying": {label: _original(everything, held) for label, held in labels if held.original},
        "lingering": [held.id for held in cards if held.zone == "effect"],
    }
    sources = [source for source in runtime.sources.values() if not source.table_wide]
    if all(source.personal for source in sources) and not runtime.tokens:
        details = {key: value for key, value in details.items() if value}
    if lent := {label: table.players[h.holder].id for label, h in labels if h.holder != seat}:
        details["lent"] = lent
    in_play = [held for held in cards if held.zone != "effect"]
    return {s.name: [h.id for h in in_play if deck_of(h.key) == s.name] for s in sources} | details


def _original(cards: Sequence[Held], copy: Held) -> str:
    card = id_of(copy.acts_as)
    refs = [held.ref for held in originals(cards, copy, card)]
    return _label(card, refs.index(copy.original) if copy.original in refs else 0)


def _marks(runtime: "CardsInPlay", seat: int, labels: dict[str, Held]) -> dict[str, list[str]]:
    """Return one list for each card, if that reads back the same, and else one for each label."""
    marks: dict[str, list[str]] = {}
    for card in dict.fromkeys(held.id for held in labels.values() if held.marks):
        each = {label: [*held.marks] for label, held in labels.items() if held.id == card}
        joined = {card: [mark for words in each.values() for mark in words]}
        read_back = _shared(runtime, [*labels.values()], seat, joined)
        marks |= joined if all(read_back.get(n, []) == each[n] for n in each) else each
    return marks
