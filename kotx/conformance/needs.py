"""What a case needs of an engine."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

from kotx.assembly.setups import RACE, rules_for
from kotx.conformance.case import Case
from kotx.conformance.protocol import Capabilities, Unsupported
from kotx.conformance.referee import TracedTurn, play
from kotx.conformance.requests import choices_of, options_of, other_monsters
from kotx.conformance.results import first_difference
from kotx.core.errors import BadInput
from kotx.core.rules import Rules
from kotx.kaiju import (
    IN_PLAY,
    AfterResolve,
    Card,
    Effects,
    Plugin,
    Remember,
    Table,
    TableCards,
    TableDeck,
    hook,
)
from kotx.kaiju.base.effects import DISPLACED
from kotx.kaiju.base.table import MONSTERS_FOR_TWO_INSIDE
from kotx.tokyo import TOKYO


class EnterOnSmash(Plugin[None]):
    """The rule of engines in which only a smash takes a monster into Tokyo."""

    name = "enter-on-smash"

    @hook
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        """Keep the monster out of Tokyo unless it rolled a smash."""
        return () if TOKYO.attack in event.dice else [Remember(DISPLACED)]


ON_SMASH = (EnterOnSmash(),)
ENTERING = "before-enter"


@attrs.frozen(kw_only=True)
class Needs:
    """The capabilities that an engine needs to run the whole of a case, as far as it shows them."""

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
    faces: tuple[str, ...]
    tokens: tuple[str, ...]


def needs_of(case: Case, traced_turns: Sequence[TracedTurn]) -> Needs:
    """Work out a case's needs from the case and its dry run."""
    choices = [choice for turn in traced_turns for choice in choices_of(turn)]
    actions = [c.action.args for c in (*choices, *(n for t in case.turns for n in t.never))]
    expected = [keys for turn in case.turns for keys in turn.expect.sections().values()]
    given = case.position.sections() if case.position else {}
    named = {*strings_in([given, expected, actions, [turn.draws for turn in traced_turns]])}
    rules = rules_for(case.setup, case.outside)
    if (monsters := other_monsters(case)) and case.position is None:  # the decks are whole
        named |= {*rules.all_words()["evolution"]}
    living = sum(not keys.get("eliminated") for keys in traced_turns[0].before.seats.values())
    plays = case.game != RACE and bool(case.turns[case.position is None :])
    dice = strings_in(
        [[(turn.dice, turn.throws) for turn in case.turns], [c.action.args for c in choices]]
    )
    return Needs(
        game=case.game,
        parts=case.uses,
        seats=len(case.seats),
        setup=case.position is None,
        bay=plays and living >= MONSTERS_FOR_TWO_INSIDE,
        options=tuple(options_of(case)),
        keys=tuple(sorted({key for keys in expected for key in keys})),
        monsters=tuple(monsters),
        cards=tuple(sorted(named & cards_of(case).keys())),
        moments=tuple(sorted({str(choice.moment) for choice in choices})),
        refuses=any(turn.never for turn in case.turns),
        faces=tuple(sorted({*dice} & {*rules.words().get("face", ())})),
        tokens=tuple(sorted({t for keys in (*given.values(), *expected) for t in _tokens(keys)})),
    )


def _tokens(keys: Mapping[str, Any]) -> list[str]:
    return [token for token, count in keys.get("tokens", {}).items() if count]


def cards_of(case: Case) -> Mapping[str, Card]:
    """Return every card that a case's game can deal, by id."""
    return _cards(rules_for(case.setup, case.outside))


@lru_cache(maxsize=64)
def _cards(rules: Rules[Any]) -> Mapping[str, Card]:
    catalogue = getattr(rules.plugins.get(IN_PLAY), "catalogue", {})
    for_all = (plugin for plugin in rules.plugins.values() if isinstance(plugin, TableCards))
    fixed = {key for p in for_all if not isinstance(p, TableDeck) for key in p.catalogue}
    return {c.id: c for key, c in catalogue.items() if c.kind != "token" and key not in fixed}


def unmet_needs(case: Case, needs: Needs, engine: Capabilities) -> Iterator[str]:
    """Yield each thing that an engine must have for a case, and lacks."""
    if needs.game not in engine.games:
        yield f"the game {needs.game}"
    yield from (f"the {part} part" for part in needs.parts if part not in engine.parts)
    if not engine.min_seats <= needs.seats <= engine.max_seats:
        yield f"{needs.seats} seats"
    if needs.setup and not engine.setup:
        yield "the set-up"
    if needs.bay and not engine.bay:
        yield "the Bay" if needs.game == TOKYO.game else "the second track"
    yield from (f"the option {name}" for name in needs.options if name not in engine.options)
    if needs.game not in engine.games or not {*needs.parts} <= {*engine.parts}:
        engine = attrs.evolve(engine, parts=needs.parts, faces=None)  # those would come with it
    yield from (f"the key {k}" for k in needs.keys if k != "energy" and not engine.has_key(k))
    yield from (f"the face {face}" for face in needs.faces if engine.lacks_face(face))
    yield from (f"the evolutions of {m}" for m in needs.monsters if m not in engine.monsters)
    yield from (f"the card {card}" for card in needs.cards if not engine.has_card(card))
    for token in needs.tokens:
        givers = [c.id for c in cards_of(case).values() if token in (a.token for a in c.effects)]
        if givers and not any(map(engine.has_card, givers)) and {*givers}.isdisjoint(needs.cards):
            yield f"the card {givers[0]}"


def dry_run(case: Case) -> list[TracedTurn]:
    """Play a case on kotx's engine. Raise Unsupported if its script cannot be followed."""
    results = [*play(case)]
    if error := results[-1].stuck:
        raise Unsupported(f"kotx cannot play its script, to find each choice's moment: {error}")
    return results


def replay_alike(
    case: Case,
    verdict: object,
    plugins: tuple[Plugin[Any], ...] = (),
    skipping: Sequence[str] = (),
) -> list[TracedTurn] | None:
    """Play a changed case, or one with limits. Return its turns if kotx's verdict is the same."""
    try:
        turns = [*play(case, plugins, skipping)]
    except BadInput:  # the position cannot do without a key, or has too many of a card
        return None
    return turns if not turns[-1].stuck and first_difference(case, turns) == verdict else None


def play_on_smash(
    case: Case, verdict: object, skipping: Sequence[str] = ()
) -> list[TracedTurn] | None:
    """Return `replay_alike` for an engine whose enter phase comes only after a smash."""
    turns = replay_alike(case, verdict, ON_SMASH, skipping)
    for turn in turns or ():
        if TOKYO.attack not in turn.dice and any(c.moment == ENTERING for c in choices_of(turn)):
            return None
    return turns


def strings_in(value: object) -> Iterator[str]:
    """Yield each text in plain data, keys included."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from strings_in([*value.items()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from strings_in(item)
