"""The ways to make a case simpler. Each gives a sketch, which kotx then plays afresh."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import attrs

from kotx.assembly.packs import CITIES
from kotx.assembly.setups import rules_for
from kotx.conformance.case import Case, Choice, State, Turn, is_deck
from kotx.conformance.improvising import (
    BOOKKEEPING,
    SEEN_BY_ALL,
    compares,
    improvise,
    is_idle,
    padded,
)
from kotx.conformance.needs import cards_of, strings_in
from kotx.conformance.parts import all_parts, switched_off, table_decks
from kotx.conformance.protocol import Capabilities
from kotx.conformance.referee import Fitted
from kotx.core.chance import less, without
from kotx.kaiju.base.events import Rerolled
from kotx.kaiju.base.table import HEALTH, OUTSIDE
from kotx.kaiju.runtime.positions import CARD_DETAILS
from kotx.tokyo import TOKYO

_HELD = ("cards", "evolutions", "hand", *CARD_DETAILS)
_PLAIN: dict[str, tuple[object, ...]] = {"health": (HEALTH, 5), "stars": (0, 5), "energy": (0,)}
"""The values to try for a number: its default, and then one that is far from any edge."""
_NEEDED = ("place", "space", "eliminated", "evolution_deck", "market", "deck", "stacks", "kong")
_SHORT_DECK = 7  # enough for two sweeps, so that shrinking does not make a deck run out
Simpler = Callable[[Fitted, Capabilities], Iterator[Case]]


def cards_at_work(case: Case) -> list[str]:
    """Return the cards that a case's seats have, choose, are bound by or have tokens of."""
    if case.position is None:
        return []
    held = [keys.get(key) for keys in case.position.seats.values() for key in _HELD]
    tried = [c.action.args for turn in case.turns for c in _every_choice(turn)]
    tables = [case.position.table, *(turn.expect.table for turn in case.turns)]
    in_force = [table.get(keys[0]) for keys in _table_piles(case) for table in tables]
    words = {word.partition("#")[0] for word in strings_in([held, tried, in_force])}
    return sorted(words & cards_of(case).keys() | token_givers(case))


def _table_piles(case: Case) -> list[list[str]]:
    return [deck.pile_keys() for deck in table_decks(rules_for(case.setup, case.outside))]


def token_givers(case: Case) -> set[str]:
    """Return the cards that give the tokens which a case's seats start with."""
    seats = case.position.seats.values() if case.position else ()
    tokens = {*strings_in([keys.get("tokens") for keys in seats])}
    return (
        {card for card in cards_of(case) if _tokens_of(case, [card]) & tokens} if tokens else set()
    )


def _every_choice(turn: Turn) -> tuple[Choice, ...]:
    return (*turn.choices, *turn.never, *turn.refused)


def _tokens_of(case: Case, cards: Collection[str]) -> set[str]:
    return {a.token for card in cards for a in cards_of(case)[card].effects if a.token}


def without_cards(case: Case, cards: Collection[str]) -> Case:
    """Return a case in which no seat has or chooses these cards, or their tokens."""
    assert case.position
    gone = {*cards, *_tokens_of(case, cards)}

    def stays(*words: object) -> bool:
        return all(word.partition("#")[0] not in gone for word in strings_in(words))

    def cleared(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: item for key, item in value.items() if stays(key, item)}
        return [item for item in value if stays(item)]

    seats: dict[str, dict[str, Any]] = {
        name: {key: cleared(value) if key in _HELD else value for key, value in keys.items()}
        for name, keys in case.position.seats.items()
    }
    raised = any(ability.max_health for card in cards for ability in cards_of(case)[card].effects)
    for keys in seats.values() if raised else ():
        keys["health"] = min(keys.get("health", HEALTH), HEALTH) * (not keys.get("eliminated"))
    table = {**case.position.table}
    for in_force, deck, _, discards in _table_piles(case):
        table |= {key: cleared(table[key]) for key in (deck, discards) if key in table}
        if not stays(table.get(in_force)):
            del table[in_force]
    case = attrs.evolve(case, position=State(seats, table))
    return _keeping(case, lambda choice: stays(choice.action.args))


def _keeping(case: Case, keep: Callable[[Choice], bool]) -> Case:
    turns = (
        attrs.evolve(
            turn,
            choices=tuple(filter(keep, turn.choices)),
            never=tuple(filter(keep, turn.never)),
            refused=tuple(filter(keep, turn.refused)),
        )
        for turn in case.turns
    )
    return attrs.evolve(case, turns=tuple(turns))


def _with_turn(case: Case, index: int, **changes: Any) -> Case:
    turn = attrs.evolve(case.turns[index], **changes)
    return attrs.evolve(case, turns=(*case.turns[:index], turn, *case.turns[index + 1 :]))


def _with_keys(case: Case, changes: Mapping[str, Mapping[str, object]]) -> Case:
    """Return a case with some keys of its seats, or of the table, changed. None removes one."""
    assert case.position
    sections = {
        name: {k: v for k, v in {**keys, **changes.get(name, {})}.items() if v is not None}
        for name, keys in case.position.sections().items()
    }
    return attrs.evolve(case, position=State.from_sections(sections))


def from_turn(played: Fitted, index: int, engine: Capabilities) -> Case | None:
    """Return a case from one of its turns on, or None if the engine cannot be set to it."""
    state = played.turns[index].before.filter(lambda key: key not in SEEN_BY_ALL)
    for keys in state.sections().values():
        for key, value in keys.items():
            unknown = not compares(engine, key) and (
                key in BOOKKEEPING or key in _HELD or key == "skips"
            )
            if unknown and value:
                return None
    return attrs.evolve(played.case, position=state, turns=played.case.turns[index:])


def fewer_turns(played: Fitted, engine: Capabilities) -> Iterator[Case]:
    """Yield the last turn alone, the turns but the first, and the turns but the last."""
    if last := len(played.turns) - 1:
        yield from filter(None, (from_turn(played, n, engine) for n in sorted({last, 1})[::-1]))
        yield attrs.evolve(played.case, turns=played.case.turns[:-1])


def fewer_cards(played: Fitted, engine: Capabilities) -> Iterator[Case]:
    """Yield the case with no cards, and without each."""
    cards = cards_at_work(played.case)
    if cards[1:]:
        yield without_cards(played.case, cards)
    yield from (without_cards(played.case, [card]) for card in cards)


def fewer_parts(played: Fitted, engine: Capabilities) -> Iterator[Case]:
    """Yield the case without each part that has no card at work, and without each option."""
    case = played.case
    assert case.position
    for name in case.uses:
        uses = tuple(part for part in case.uses if part != name)
        gone = {name, *all_parts()[name].keys}
        gone |= set() if {"cards", "evolutions"} & {*uses} else {*CARD_DETAILS}
        setup, outside = switched_off(case.setup, case.outside, [name])
        position = case.position.filter(lambda key: key not in gone)  # noqa: B023
        shops = ("buy", "sweep") if name == "cards" else ()
        simpler = attrs.evolve(case, uses=uses, setup=setup, outside=outside, position=position)
        yield _keeping(simpler, lambda choice: choice.action.verb not in shops)  # noqa: B023
    for name in ("two_player_variant", "draft"):
        if case.options.get(name):
            options = {key: value for key, value in case.options.items() if key != name}
            setup = attrs.evolve(case.setup, **{name: False})  # type: ignore[arg-type]
            yield attrs.evolve(case, options=options, setup=setup)


def fewer_choices(played: Fitted, engine: Capabilities) -> Iterator[Case]:
    """Yield the case with its last dice as the first roll, and without some choices."""
    case = played.case
    for index, (turn, trace) in enumerate(zip(case.turns, played.turns, strict=True)):
        if turn.never or turn.refused:
            yield _with_turn(case, index, never=(), refused=())
        if rerolls := [event for event in trace.events if isinstance(event, Rerolled)]:
            choices = tuple(choice for choice in turn.choices if choice.moment != "roll")
            throws = turn.throws[len(rerolls) :]
            yield _with_turn(case, index, dice=rerolls[-1].dice, throws=throws, choices=choices)
        for key in ("choices", "never", "refused"):
            listed = getattr(turn, key)
            for n in reversed(range(len(listed))):
                yield _with_turn(case, index, **{key: listed[:n] + listed[n + 1 :]})


def fewer_seats(played: Fitted, engine: Capabilities) -> Iterator[Case]:
    """Yield the case without each seat that does not play first."""
    case = played.case
    assert case.position
    if len(case.seats) <= max(2, engine.min_seats) or case.position.table.get("extra_turns"):
        return
    for index, seat in reversed([*enumerate(case.seats)]):
        if seat != case.turns[0].by:
            seats = {name: keys for name, keys in case.position.seats.items() if name != seat}
            setup = attrs.evolve(
                case.setup, seats=case.setup.seats[:index] + case.setup.seats[index + 1 :]
            )
            position = State(seats, case.position.table)
            simpler = attrs.evolve(case, seats=tuple(seats), setup=setup, position=position)
            yield _keeping(simpler, lambda c: seat not in (c.seat, *c.action.args))  # noqa: B023


def plainer_table(played: Fitted, engine: Capabilities) -> Iterator[Case]:
    """Yield the case with plain values: for all the seats' numbers at once, then key by key."""
    case = played.case
    assert case.position
    changes = [
        (name, key, plain)
        for name, keys in case.position.sections().items()
        for key, value in keys.items()
        for plain in _plainer(key, value, keys, engine)
    ]
    numbers: dict[str, dict[str, object]] = {}
    for name, key, plain in changes:
        if key in _PLAIN and plain == _PLAIN[key][0]:
            numbers.setdefault(name, {})[key] = plain
    if sum(map(len, numbers.values())) > 1:
        yield _with_keys(case, numbers)
    yield from (_with_keys(case, {name: {key: plain}}) for name, key, plain in changes)


def _plainer(
    key: str, value: Any, keys: Mapping[str, Any], engine: Capabilities
) -> Sequence[object]:
    if key in _PLAIN:
        plain = () if keys.get("eliminated") else _PLAIN[key]
        return plain[: plain.index(value)] if value in plain else plain
    if not value or key in ("cards", "evolutions", "hand", "buried"):
        return ()
    if is_deck(key.removesuffix("_shuffled")):
        if not engine.has_key(key):
            return ()
        return [None] if value is True else [value[:_SHORT_DECK]] * (len(value) > _SHORT_DECK)
    if key in ("stacks", "units"):
        return [
            {},
            *({b: value[b] for b in value if b != gone} for gone in value if len(value) > 1),
        ]
    return () if key in _NEEDED else [None]


def quieter_places(played: Fitted, engine: Capabilities) -> Iterator[Case]:
    """Yield the case with the roller outside a full centre, so that it neither earns nor enters."""
    case = played.case
    if not case.position or case.game not in CITIES:
        return
    city, roller, seats = CITIES[case.game], str(case.turns[0].by), played.turns[0].before.seats
    places = {name: keys["place"] for name, keys in seats.items() if not keys["eliminated"]}
    others = [name for name in places if name != roller and places[name] not in city.inside]
    if others and places[roller] in city.inside:
        swap = {roller: {"place": places[others[0]]}, others[0]: {"place": places[roller]}}
        yield _with_keys(case, {name: keys | {"second_track": None} for name, keys in swap.items()})
    elif others and {*city.main}.isdisjoint(places.values()):
        yield _with_keys(case, {others[-1]: {"place": city.main[0]}})
    if case.game == TOKYO.game:
        in_bay = (name for name in places if places[name] not in (*city.main, OUTSIDE))
        yield from (_with_keys(case, {name: {"place": OUTSIDE}}) for name in in_bay)


def idler_dice(played: Fitted, engine: Capabilities) -> Iterator[Case]:
    """Yield the case with all the dice of a face made idle, and with just one."""
    case = played.case
    for index, turn in enumerate(case.turns):
        extra = [face for face in turn.dice or () if face not in CITIES[case.game].faces]
        dice = less(turn.dice or (), extra)
        faces = (
            [face for face in CITIES[case.game].faces if not engine.lacks_face(face)]
            if dice
            else []
        )
        for face in (face for face in dict.fromkeys(dice) if not is_idle(face, dice)):
            for kept in dict.fromkeys((tuple(d for d in dice if d != face), without(dice, face))):
                idler = padded(kept, len(dice), faces)
                if _busy(idler) < _busy(dice):
                    yield _with_turn(case, index, dice=(*idler, *extra))


def quieter_extra_dice(played: Fitted, engine: Capabilities) -> Iterator[Case]:
    """Yield the case with an extra die on each other face at which less happens."""
    case = played.case
    plugins = rules_for(case.setup, case.outside).plugins.values()
    for die in (die for plugin in plugins for die in plugin.new_dice):
        for index, turn in enumerate(case.turns):
            dice = turn.dice or ()
            for old, new in product([face for face in dice if face in die.sides], die.faces):
                other = _with_turn(case, index, dice=(*without(dice, old), new))
                if (quieter := improvise(other, engine)) and _events(quieter) < _events(played):
                    yield other


def _events(played: Fitted) -> int:
    return sum(len(turn.events) for turn in played.turns)


def _busy(dice: Sequence[str]) -> int:
    return sum(not is_idle(face, dice) for face in dice)


WAYS: tuple[Simpler, ...] = (
    *(fewer_turns, fewer_cards, fewer_parts, fewer_choices),
    *(fewer_seats, plainer_table, idler_dice, quieter_extra_dice, quieter_places),
)
