"""What a case needs of an engine, and how much of it a partial engine can run.

Some needs can be read off a case. For the others, kotx plays the case with the engine's limits:
a limit is allowed if it changes nothing that the case checks.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from kotx.conformance.case import Case
from kotx.conformance.protocol import Capabilities, Message, Unsupported
from kotx.conformance.referee import TracedTurn, play, start_game
from kotx.conformance.requests import (
    attempts_of,
    build_request,
    choices_of,
    options_of,
    other_monsters,
)
from kotx.conformance.results import first_difference
from kotx.core.errors import BadInput
from kotx.core.words import join_words
from kotx.games.setups import rules_for
from kotx.kaiju import AfterResolve, Effects, Plugin, Remember, Table, hook
from kotx.kaiju.effects import DISPLACED
from kotx.tokyo import TOKYO

_KINDS_OF_CARD = ("evolution", "card")


class EnterOnSmash(Plugin[None]):
    """The rule of engines in which only a smash takes a monster into Tokyo."""

    name = "enter-on-smash"

    @hook
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        """Keep the monster out of Tokyo unless it rolled a smash."""
        return () if TOKYO.attack in event.dice else [Remember(DISPLACED)]


_ON_SMASH = (EnterOnSmash(),)


@attrs.frozen(kw_only=True)
class Needs:
    """The capabilities that an engine needs to run the whole of a case."""

    game: str
    parts: tuple[str, ...]
    seats: int
    setup: bool
    bay: bool
    options: tuple[str, ...]
    keys: tuple[str, ...]
    monsters: tuple[str, ...]
    cards: tuple[str, ...]
    moments: tuple[str, ...]
    refuses: bool
    enters_always: bool


def needs_of(case: Case, traced_turns: Sequence[TracedTurn]) -> Needs:
    """Work out a case's needs from the case and its dry run."""
    table, first_turn = start_game(case).table, case.position is None
    choices = [choice for turn in traced_turns for choice in choices_of(turn)]
    actions = [c.action.args for c in (*choices, *(n for t in case.turns for n in t.never))]
    expected = [keys for turn in case.turns for keys in turn.expect.sections().values()]
    given = case.position.sections() if case.position else {}
    named = {*_strings_in([given, expected, actions, [turn.draws for turn in traced_turns]])}
    if (monsters := other_monsters(case)) and case.position is None:  # the decks are whole
        named |= {*rules_for(case.setup, case.outside).all_words()["evolution"]}
    return Needs(
        game=case.game,
        parts=case.uses,
        seats=len(case.seats),
        setup=case.position is None,
        bay=isinstance(table, Table) and table.has_two_places() and bool(case.turns[first_turn:]),
        options=tuple(options_of(case)),
        keys=tuple(sorted({key for keys in expected for key in keys})),
        monsters=tuple(monsters),
        cards=tuple(sorted(named & cards_of(case))),
        moments=tuple(sorted({str(choice.moment) for choice in choices})),
        refuses=any(turn.never for turn in case.turns),
        enters_always=case.game == TOKYO.game and not _same_outcome(case, traced_turns, _ON_SMASH),
    )


def cards_of(case: Case) -> set[str]:
    """Return the id of every card in the case's game."""
    words = rules_for(case.setup, case.outside).all_words()
    return {card for kind in _KINDS_OF_CARD for card in words.get(kind, ())}


def dry_run(case: Case) -> list[TracedTurn]:
    """Play a case on kotx's engine. Raise Unsupported if its script cannot be followed."""
    results = [*play(case)]
    if error := results[-1].stuck:
        raise Unsupported(f"kotx cannot play its script, to find each choice's moment: {error}")
    return results


def fit_to_engine(case: Case, engine: Capabilities) -> tuple[Case, Message, list[str]]:
    """Return the case trimmed for an engine, its request, and the capabilities missing."""
    whole = needs_of(case, dry_run(case))
    for need in _unmet_needs(whole, engine):
        raise Unsupported(f"needs {need}")
    case, missing = _drop_unsupported_checks(case, engine)
    traced_turns = dry_run(case)

    case, dropped = _drop_unsupported_keys(case, engine.has_key)
    if dropped and not _same_outcome(case, traced_turns):
        raise Unsupported(f"needs the key {join_words(dropped)}")
    skipping = [
        moment
        for moment in rules_for(case.setup, case.outside).moments
        if not engine.has_moment(moment)
    ]
    if skipping and not _same_outcome(case, traced_turns, skipping=skipping):
        missed = [moment for moment in whole.moments if moment in skipping]
        raise Unsupported(f"needs the moment {join_words(missed or skipping)}")
    plugins = _ON_SMASH if engine.enter == "on-smash" and case.game == TOKYO.game else ()
    if plugins and not _same_outcome(case, traced_turns, plugins, skipping):
        raise Unsupported("needs a monster to enter Tokyo without a smash")
    return case, build_request(case, [*play(case, plugins, skipping)]), missing


def _unmet_needs(needs: Needs, engine: Capabilities) -> Iterator[str]:
    if needs.game not in engine.games:
        yield f"the game {needs.game}"
    yield from (f"the part {part}" for part in needs.parts if part not in engine.parts)
    if not engine.min_seats <= needs.seats <= engine.max_seats:
        yield f"{needs.seats} seats"
    if needs.setup and not engine.setup:
        yield "the set-up"
    if needs.bay and not engine.bay:
        yield "the Bay" if needs.game == TOKYO.game else "the second track"
    yield from (f"the option {name}" for name in needs.options if name not in engine.options)
    yield from (
        f"the key {key}" for key in needs.keys if key != "energy" and not engine.has_key(key)
    )
    if not {*needs.monsters} <= {*engine.monsters}:
        yield "another monster's evolutions"
    if engine.cards is not None:
        yield from (f"the card {card}" for card in needs.cards if card not in engine.cards)


def _drop_unsupported_checks(case: Case, engine: Capabilities) -> tuple[Case, list[str]]:
    """Remove the energy checks and the attempts that the engine does not support."""
    turns, missing = [], []
    for turn in case.turns:
        attempts = attempts_of(case, turn)
        never = tuple(a for a in attempts if engine.refuses and engine.has_moment(a.moment))
        expect = turn.expect.filter(engine.has_key)
        turns.append(attrs.evolve(turn, never=never, expect=expect))
        if expect != turn.expect:
            missing.append("energy")
        if len(never) < len(attempts):
            missing.append("an attempt's moment" if engine.refuses else "refusing an attempt")
    order = any(turn.by for turn in turns[case.position is not None :])
    checks = any(
        t.never or t.winners is not None or any(t.expect.sections().values()) for t in turns
    )
    if missing and not (order or checks):
        raise Unsupported(f"needs {missing[0]}")
    return attrs.evolve(case, turns=tuple(turns)), sorted({*missing})


def _drop_unsupported_keys(case: Case, has_key: Callable[[str], bool]) -> tuple[Case, list[str]]:
    """Remove unsupported keys from the case's position. Return the case and those keys."""
    if case.position is None:
        return case, []
    given = {key for keys in case.position.sections().values() for key in keys if keys[key]}
    dropped = sorted(key for key in given if not has_key(key))
    position = case.position.filter(lambda key: key not in dropped)
    return attrs.evolve(case, position=position), dropped


def _same_outcome(
    case: Case,
    traced_turns: Sequence[TracedTurn],
    plugins: tuple[Plugin[Any], ...] = (),
    skipping: Sequence[str] = (),
) -> bool:
    """Return True if playing the case with these limits gives the dry run's verdict."""
    try:
        limited = [*play(case, plugins, skipping)]
    except BadInput:  # the position cannot do without a key
        return False
    same = first_difference(case, limited) == first_difference(case, traced_turns)
    return same and not limited[-1].stuck


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _strings_in([*value.items()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _strings_in(item)
