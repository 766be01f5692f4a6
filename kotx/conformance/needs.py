"""What a case needs of an engine, and as much of the case as a partial engine can fairly run.

Some needs can be read off a case. For the others the referee rehearses it with the engine's
limits: a limit that changes nothing the case looks at is no obstacle.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from kotx.conformance.case import Case
from kotx.conformance.judge import first_difference
from kotx.conformance.protocol import Capabilities, Message
from kotx.conformance.referee import Report, play, start
from kotx.conformance.requests import attempts_of, choices_of, options_of, request
from kotx.core.errors import BadInput, KotxError
from kotx.core.words import join_words
from kotx.formats.positions import Keys
from kotx.games.setups import rules_for
from kotx.kaiju import AfterResolve, Effects, Plugin, Remember, Table, hook
from kotx.kaiju.effects import DISPLACED
from kotx.tokyo import TOKYO

_KINDS_OF_CARD = ("evolution", "card")


class Unsupported(KotxError):
    """A case needs something that an engine lacks."""


class EnterOnSmash(Plugin[None]):
    """The rule of engines in which only a smash takes a monster into Tokyo."""

    name = "enter-on-smash"

    @hook
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        return () if TOKYO.attack in event.dice else [Remember(DISPLACED)]


_ON_SMASH = (EnterOnSmash(),)


@attrs.frozen(kw_only=True)
class Needs:
    """What a case asks of an engine if it is to run whole, in the words of the handshake."""

    game: str
    parts: tuple[str, ...]
    seats: int
    setup: bool
    bay: bool
    options: tuple[str, ...]
    keys: tuple[str, ...]
    cards: tuple[str, ...]
    moments: tuple[str, ...]
    refuses: bool
    enters_always: bool


def needs_of(case: Case, rehearsal: Sequence[Report]) -> Needs:
    table, first_turn = start(case).table, case.position is None
    traces = [report.trace for report in rehearsal]
    choices = [choice for trace in traces for choice in choices_of(trace)]
    actions = [c.action.args for c in (*choices, *(n for t in case.turns for n in t.never))]
    expected = [keys for turn in case.turns for keys in turn.expect.values()]
    named = {*_words([case.position, expected, actions, [trace.draws for trace in traces]])}
    return Needs(
        game=case.game,
        parts=case.uses,
        seats=len(case.seats),
        setup=case.position is None,
        bay=isinstance(table, Table) and table.has_two_places() and bool(case.turns[first_turn:]),
        options=tuple(options_of(case)),
        keys=tuple(sorted({key for keys in expected for key in keys})),
        cards=tuple(sorted(named & cards_of(case))),
        moments=tuple(sorted({str(choice.moment) for choice in choices})),
        refuses=any(turn.never for turn in case.turns),
        enters_always=case.game == TOKYO.game and not _as_good(case, rehearsal, _ON_SMASH),
    )


def cards_of(case: Case) -> set[str]:
    """The id of every card in the case's game."""
    words = rules_for(case.setup).reader().words
    return {card for kind in _KINDS_OF_CARD for card in words.get(kind, ())}


def rehearse(case: Case) -> list[Report]:
    reports = [*play(case)]
    if fault := reports[-1].fault:
        raise Unsupported(f"kotx cannot play its script, to find each choice's moment: {fault}")
    return reports


def fit(case: Case, engine: Capabilities) -> tuple[Case, Message, list[str]]:
    """The case less what the engine cannot be asked, its request, and the lacks that cut it."""
    whole = needs_of(case, rehearse(case))
    for lack in _lacks(whole, engine):
        raise Unsupported(f"needs {lack}")
    case, lacks = _trimmed(case, engine)
    rehearsal = rehearse(case)

    case, dropped = _without_given(case, engine.has_key)
    if dropped and not _as_good(case, rehearsal):
        raise Unsupported(f"needs the key {join_words(dropped)}")
    skipping = [moment for moment in rules_for(case.setup).moments if not engine.has_moment(moment)]
    if skipping and not _as_good(case, rehearsal, skipping=skipping):
        missed = [moment for moment in whole.moments if moment in skipping]
        raise Unsupported(f"needs the moment {join_words(missed or skipping)}")
    plugins = _ON_SMASH if engine.enter == "on-smash" and case.game == TOKYO.game else ()
    if plugins and not _as_good(case, rehearsal, plugins, skipping):
        raise Unsupported("needs a monster to enter Tokyo without a smash")
    return case, request(case, [*play(case, plugins, skipping)]), lacks


def _lacks(needs: Needs, engine: Capabilities) -> Iterator[str]:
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
    if engine.cards is not None:
        yield from (f"the card {card}" for card in needs.cards if card not in engine.cards)


def _trimmed(case: Case, engine: Capabilities) -> tuple[Case, list[str]]:
    """Without the energy that the engine lacks, and the attempts that it cannot answer."""
    turns, lacks = [], []
    for turn in case.turns:
        attempts = attempts_of(case, turn)
        never = tuple(a for a in attempts if engine.refuses and engine.has_moment(a.moment))
        expect = {seat: only(keys, engine.has_key) for seat, keys in turn.expect.items()}
        turns.append(attrs.evolve(turn, never=never, expect=expect))
        if expect != turn.expect:
            lacks.append("energy")
        if len(never) < len(attempts):
            lacks.append("an attempt's moment" if engine.refuses else "refusing an attempt")
    order = any(turn.by for turn in turns[case.position is not None :])
    checks = any(t.never or t.winners is not None or any(t.expect.values()) for t in turns)
    if lacks and not (order or checks):
        raise Unsupported(f"needs {lacks[0]}")
    return attrs.evolve(case, turns=tuple(turns)), sorted({*lacks})


def _without_given(case: Case, has_key: Callable[[str], bool]) -> tuple[Case, list[str]]:
    """The case with the defaults for the keys that an engine lacks, and those keys."""
    if case.position is None:
        return case, []
    seats = case.position["seats"]
    given = {key for keys in (case.position, *seats.values()) for key in keys if keys[key]}
    dropped = sorted(key for key in given - {"active", "seats"} if not has_key(key))

    def rest(keys: Keys) -> dict[str, Any]:
        return only(keys, lambda key: key not in dropped)

    position = rest(case.position) | {"seats": {seat: rest(keys) for seat, keys in seats.items()}}
    return attrs.evolve(case, position=position), dropped


def _as_good(
    case: Case,
    rehearsal: Sequence[Report],
    plugins: tuple[Plugin[Any], ...] = (),
    skipping: Sequence[str] = (),
) -> bool:
    """Whether the case is judged as in the rehearsal, when it is played with these limits."""
    try:
        limited = [*play(case, plugins, skipping)]
    except BadInput:  # the position cannot do without a key
        return False
    same = first_difference(case, limited) == first_difference(case, rehearsal)
    return same and not limited[-1].fault


def only(keys: Keys, wanted: Callable[[str], bool]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if wanted(key)}


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _words([*value.items()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _words(item)
