"""Fitting a case to a partial engine.

Each change is tried on kotx's engine, and is kept only if it alters nothing that the case checks.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from kotx.assembly.setups import rules_for
from kotx.cards import Cards
from kotx.conformance.case import ADAPTER, Case, Choice, State, is_deck
from kotx.conformance.names import translate
from kotx.conformance.needs import (
    Needs,
    cards_of,
    dry_run,
    needs_of,
    play_on_smash,
    replay_alike,
    strings_in,
    unmet_needs,
)
from kotx.conformance.protocol import Capabilities, Unsupported
from kotx.conformance.referee import Fitted, TracedTurn
from kotx.conformance.requests import attempts_of
from kotx.conformance.results import first_difference
from kotx.core.actions import action
from kotx.kaiju import Card
from kotx.tokyo import TOKYO


def fit_to_engine(case: Case, engine: Capabilities) -> Fitted:
    """Return a case as this engine can run it, or raise Unsupported."""
    turns = dry_run(case)
    for card in case.any_card:
        if not engine.has_card(card):
            case, turns = _with_another_card(case, turns, card, engine) or (case, turns)
    needs = needs_of(case, turns)
    if unmet := [*dict.fromkeys(unmet_needs(case, needs, engine))]:
        raise _needs(*unmet)
    case, left_out = _without_unsupported_checks(case, engine)
    verdict = first_difference(case, turns)
    case, dropped = _without_unsupported_keys(case, engine.has_key)
    if dropped and not replay_alike(case, verdict):
        raise _needs(*(f"the key {key}" for key in dropped))
    for filled in (*_filled(case, engine), case):
        if limited := _within_limits(filled, verdict, engine):
            return Fitted(filled, limited, left_out)
    raise _limit_that_matters(case, verdict, needs, engine)


def _needs(*needs: str) -> Unsupported:
    return Unsupported(f"needs {needs[0]}", needs)


def _skipped_moments(case: Case, engine: Capabilities) -> list[str]:
    return [m for m in rules_for(case.setup, case.outside).moments if not engine.has_moment(m)]


def _within_limits(case: Case, verdict: object, engine: Capabilities) -> list[TracedTurn] | None:
    """Play a case without the moments that an engine lacks, and by its rule for entering."""
    if engine.enter == "on-smash" and case.game == TOKYO.game:
        return play_on_smash(case, verdict, _skipped_moments(case, engine))
    return replay_alike(case, verdict, (), _skipped_moments(case, engine))


def _limit_that_matters(
    case: Case, verdict: object, needs: Needs, engine: Capabilities
) -> Unsupported:
    skipped = _skipped_moments(case, engine)
    if replay_alike(case, verdict, (), skipped):
        return _needs("a monster to enter Tokyo without a smash")
    used = [moment for moment in needs.moments if moment in skipped]
    return _needs(*(f"the moment {moment}" for moment in used or skipped))


def _without_unsupported_checks(case: Case, engine: Capabilities) -> tuple[Case, list[str]]:
    """Remove the energy checks and the attempts that the engine does not support."""
    turns, missing = [], []
    for turn in case.turns:
        attempts = attempts_of(case, turn)
        never = tuple(a for a in attempts if engine.refuses and engine.has_moment(a.moment))
        refuses = engine.refuses or ADAPTER in case.rules  # there, nobody is asked for the choice
        refused = tuple(c for c in turn.refused if refuses and engine.has_moment(c.moment))
        expect = turn.expect.filter(engine.has_key)
        turns.append(attrs.evolve(turn, never=never, refused=refused, expect=expect))
        if expect != turn.expect:
            missing.append("energy")
        if len(never + refused) < len(attempts) + len(turn.refused):
            missing.append("an attempt's moment" if engine.refuses else "`refuses`")
    order = any(turn.by for turn in turns[case.position is not None :])
    checks = any(
        t.never or t.refused or t.winners is not None or any(t.expect.sections().values())
        for t in turns
    )
    if missing and not (order or checks):
        raise _needs(missing[0])
    return attrs.evolve(case, turns=tuple(turns)), sorted({*missing})


def _without_unsupported_keys(case: Case, has_key: Callable[[str], bool]) -> tuple[Case, list[str]]:
    """Remove unsupported keys from the case's position. Return the case and those keys."""
    if case.position is None:
        return case, []
    given = {key for keys in case.position.sections().values() for key in keys if keys[key]}
    dropped = sorted(key for key in given if not has_key(key))
    position = case.position.filter(lambda key: key not in dropped)
    for name, keys in position.sections().items():
        for deck in {*filter(is_deck, dropped)} & case.position.sections()[name].keys():
            # The engine keeps a deck of its own, so it must be told each card that is drawn.
            keys |= {deck: case.position.sections()[name][deck], f"{deck}_shuffled": True}
    return attrs.evolve(case, position=position), dropped


# Real positions have a full market and a deck.


def _filled(case: Case, engine: Capabilities) -> Iterator[Case]:
    """Yield the case with the engine's other cards in the market and deck, then in the deck."""
    market: Any = rules_for(case.setup, case.outside).plugins.get(Cards.name)
    if market is None or case.position is None or not engine.has_key("market"):
        return
    table: dict[str, Any] = case.position.table
    placed = Counter(strings_in([*case.position.sections().values()]))
    named = {*strings_in([c.action.args for t in case.turns for c in (*t.choices, *t.never)])}
    spare = [
        card
        for card in (market.box - placed).elements()
        if engine.has_card(card) and card not in named
        if not market.runtime.behaviour_of(market.keys[card]).listens_in("market")
    ]
    first = zlib.crc32(case.id.encode()) % (len(spare) or 1)  # so that cases differ
    spare = spare[first:] + spare[:first]
    for room in dict.fromkeys((market.size - len(table["market"]), 0)) if spare else ():
        piles: dict[str, Any] = {"market": (*table["market"], *spare[:room])}
        if not table.get("deck_bottom"):
            piles["deck"] = (*table["deck"], *spare[room:])
        if not engine.has_key("deck"):
            piles["deck_shuffled"] = True
        yield attrs.evolve(case, position=State(case.position.seats, table | piles))


# A card that stands for any other.


def _with_another_card(
    case: Case, turns: list[TracedTurn], card: str, engine: Capabilities
) -> tuple[Case, list[TracedTurn]] | None:
    """Return the case with one of the engine's cards in place of this one, if any will do."""
    cards, named = cards_of(case), needs_of(case, turns).cards
    others = [c for c in cards.values() if engine.has_card(c.id) and c.id not in named]
    others.sort(key=lambda c: (c.kind != cards[card].kind, c.cost != cards[card].cost))
    for other in others:
        swapped = swap_card(case, cards[card], other)
        if replayed := replay_alike(swapped, None):
            return swapped, replayed
    return None


def swap_card(case: Case, old: Card, new: Card) -> Case:
    """Return a case with two cards exchanged, and the old one's buyer's energy changed to suit."""
    names = {old.id: new.id, new.id: old.id}

    def state(given: State) -> State:
        return State(translate(given.seats, names), translate(given.table, names))

    def choices(listed: tuple[Choice, ...]) -> tuple[Choice, ...]:
        texts = (" ".join(translate(choice.action.split(), names)) for choice in listed)
        return tuple(attrs.evolve(c, action=action(t)) for c, t in zip(listed, texts, strict=True))

    turns = tuple(
        attrs.evolve(
            turn,
            draws=tuple(translate(turn.draws, names)),
            choices=choices(turn.choices),
            never=choices(turn.never),
            refused=choices(turn.refused),
            expect=state(turn.expect),
        )
        for turn in case.turns
    )
    position = case.position and state(case.position)
    buyers = {c.seat for t in case.turns for c in t.choices if c.action.startswith(f"buy {old.id}")}
    seats: dict[str, dict[str, Any]] = position.seats if position else {}
    for keys in (seats[seat] for seat in buyers & seats.keys()):
        keys["energy"] = max(0, keys.get("energy", 0) + new.cost - old.cost)
    return attrs.evolve(case, position=position, turns=turns)
