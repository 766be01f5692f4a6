"""A case as it travels to an engine: complete in itself, and without its answers."""

from collections.abc import Sequence
from typing import Any

import attrs

from kotx.conformance.case import Case, Choice, Turn
from kotx.conformance.protocol import Message
from kotx.conformance.referee import Asked, Report, Trace, start
from kotx.core.actions import Action
from kotx.formats.files import parse_toml
from kotx.games.setups import rules_for
from kotx.race import Race
from kotx.race.plan import numbered

_NATURAL_MOMENTS = {
    "reroll": ("roll",),
    "stop": ("roll",),
    "yield": ("yield",),
    "flee": ("yield",),
    "stay": ("yield", "move"),
    "move": ("move", "leave", "start"),
    "keep": ("keep",),
    "resolve": ("resolve",),
    "destroy": ("destroy",),
    "attack": ("attack",),
}


def request(case: Case, rehearsal: Sequence[Report]) -> Message:
    """`rehearsal` is the case as the referee played it, which gives each choice its moment."""
    rules = rules_for(case.setup)
    turns = [_turn(case, *pair) for pair in zip(case.turns, rehearsal, strict=True)]
    if case.position is not None:
        turns[0]["by"] = case.turns[0].by
    return {
        "game": case.game,
        "parts": [*case.uses],
        "options": options_of(case),
        "seats": [*case.seats],
        "king_kong": next((p.id for p in rules.players if p.monster == "king-kong"), None),
        "position": None if case.position is None else state_of(start(case).position()),
        "board": _board(rules) if isinstance(rules, Race) else None,
        "turns": turns,
    }


def state_of(position: dict[str, Any]) -> Message:
    table = {key: value for key, value in position.items() if key not in ("seats", "active")}
    return {"seats": position["seats"], "table": table}


def options_of(case: Case) -> Message:
    options = {name: value for name, value in case.options.items() if value is not False}
    if case.setup.tower_face is not None:
        options["tower_face"] = case.setup.tower_face.strip().lower()
    if case.setup.pack is not None:
        options["pack"] = parse_toml(case.setup.pack, "pack")
    return options


def attempts_of(case: Case, turn: Turn) -> list[Choice]:
    """Each `never` at the moments of its verb. A card's verb has no one moment, so it gets None."""
    moments = rules_for(case.setup).moments
    attempts = []
    for never in turn.never:
        natural = [m for m in _NATURAL_MOMENTS.get(never.action.verb, ()) if m in moments]
        pinned = [attrs.evolve(never, moment=moment) for moment in natural]
        attempts += pinned if pinned and never.moment is None else [never]
    return attempts


def worth_listing(asked: Sequence[Asked]) -> list[Choice]:
    """The listed choices, and any default that keeps the next of them from coming too soon."""
    choices = []
    upcoming: dict[tuple[str, str | None], Action] = {}
    for decision in reversed(asked):
        choice = decision.choice
        if decision.listed or upcoming.get((choice.seat, choice.moment)) in decision.legal:
            choices.append(choice)
            upcoming[choice.seat, choice.moment] = choice.action
    return choices[::-1]


def choices_of(trace: Trace) -> list[Choice]:
    """An engine need not ask a question that has one answer, so those do not travel."""
    return worth_listing([decision for decision in trace.asked if len(decision.legal) > 1])


def _turn(case: Case, turn: Turn, rehearsed: Report) -> Message:
    return {
        "dice": [*(turn.dice or ())],
        "throws": [[*throw] for throw in turn.throws if throw],
        "draws": rehearsed.trace.draws,
        "spins": [[int(number) for number in spin.split()] for spin in turn.spins],
        "choices": [*map(_choice, choices_of(rehearsed.trace))],
        "attempts": [*map(_choice, attempts_of(case, turn))],
    }


def _choice(choice: Choice) -> Message:
    verb, args = choice.action.verb, [*choice.action.args]
    return {"seat": choice.seat, "verb": verb, "args": args, "moment": choice.moment}


def _board(race: Race) -> Message:
    plan = race.board.plan
    paths = [{**attrs.asdict(path), "ids": path.ids} for path in plan.paths]
    cards = [{**attrs.asdict(card), "id": card.id} for card in plan.cards]
    detours = [
        {**attrs.asdict(detour), "ids": numbered(detour.name, detour.footprints)}
        for detour in plan.kong.detours
    ]
    kong = {**attrs.asdict(plan.kong), "detours": detours}
    return {**attrs.asdict(plan), "paths": paths, "cards": cards, "kong": kong}
