"""Building the request for a case: all that an engine needs, without the expected results."""

from collections import Counter
from collections.abc import Sequence

import attrs

from kotx.assembly.setups import rules_for
from kotx.conformance.case import Case, Choice, Turn
from kotx.conformance.protocol import Message
from kotx.conformance.referee import Answer, Fitted, TracedTurn
from kotx.core.actions import Action
from kotx.formats.files import parse_toml
from kotx.race import Race

_MOMENTS_BY_VERB = {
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


def build_request(case: Case, traced_turns: Sequence[TracedTurn]) -> Message:
    """Build the request for a case. Its dry run, `traced_turns`, gives each choice's moment."""
    rules = rules_for(case.setup, case.outside)
    turns = [_encode_turn(case, *pair) for pair in zip(case.turns, traced_turns, strict=True)]
    position = None
    if case.position is not None:
        turns[0]["by"] = case.turns[0].by
        state = traced_turns[0].before
        position = {"seats": state.seats, "table": state.table}
    monsters = {player.id: player.monster for player in rules.players if player.monster}
    return {
        "game": case.game,
        "parts": [*case.uses],
        "options": options_of(case),
        "seats": [*case.seats],
        "king_kong": next((p.id for p in rules.players if p.monster == "king-kong"), None),
        **({"monsters": monsters} if other_monsters(case) else {}),
        "position": position,
        "board": _encode_board(rules) if isinstance(rules, Race) else None,
        "turns": turns,
    }


def other_monsters(case: Case) -> list[str]:
    """Return the monsters whose evolutions are in a case, besides those of its `king_kong`."""
    players = rules_for(case.setup, case.outside).players
    monsters = [p.monster for p in players if p.monster and "evolutions" in case.uses]
    return sorted(Counter(monsters) - Counter(["king-kong"]))


def options_of(case: Case) -> Message:
    """Return the options that a case turns on, as they appear in a request."""
    options = {name: value for name, value in case.options.items() if value is not False}
    options.pop("expansions", None)  # an engine declares their cards instead
    if case.setup.tower_face is not None:
        options["tower_face"] = case.setup.tower_face.strip().lower()
    if case.setup.pack is not None:
        options["pack"] = parse_toml(case.setup.pack, "pack")
    return options


def attempts_of(case: Case, turn: Turn) -> list[Choice]:
    """Return each `never` once for each moment of its verb. Card verbs keep a moment of None."""
    moments = rules_for(case.setup, case.outside).moments
    attempts = []
    for never in turn.never:
        usual = [m for m in _MOMENTS_BY_VERB.get(never.action.verb, ()) if m in moments]
        pinned = [attrs.evolve(never, moment=moment) for moment in usual]
        attempts += pinned if pinned and never.moment is None else [never]
    return attempts


def choices_to_list(asked: Sequence[Answer]) -> list[Choice]:
    """Return the listed choices, plus any default that stops the next being taken early."""
    choices = []
    upcoming: dict[tuple[str, str | None], Action] = {}
    for decision in reversed(asked):
        choice = decision.choice
        if decision.listed or upcoming.get((choice.seat, choice.moment)) in decision.legal:
            choices.append(choice)
            upcoming[choice.seat, choice.moment] = choice.action
    return choices[::-1]


def choices_of(turn: TracedTurn) -> list[Choice]:
    """Return the choices to send for a turn, omitting decisions with one legal action."""
    return choices_to_list([decision for decision in turn.asked if len(decision.legal) > 1])


def turns_as_sent(fitted: Fitted) -> tuple[Turn, ...]:
    """Return a case's turns as an engine gets them: with every draw, and each choice's moment."""
    return tuple(
        attrs.evolve(turn, choices=tuple(choices_of(traced)), draws=tuple(traced.draws))
        for turn, traced in zip(fitted.case.turns, fitted.turns, strict=True)
    )


def _encode_turn(case: Case, turn: Turn, traced: TracedTurn) -> Message:
    return {
        "dice": [*(turn.dice or ())],
        "throws": [[*throw] for throw in turn.throws if throw],
        "draws": traced.draws,
        "spins": [[int(number) for number in spin.split()] for spin in turn.spins],
        "choices": [*map(_encode_choice, (*choices_of(traced), *turn.refused))],
        "attempts": [*map(_encode_choice, attempts_of(case, turn))],
    }


def _encode_choice(choice: Choice) -> Message:
    verb, args = choice.action.verb, [*choice.action.args]
    return {"seat": choice.seat, "verb": verb, "args": args, "moment": choice.moment}


def _encode_board(race: Race) -> Message:
    plan = race.board.plan
    paths = [{**attrs.asdict(path), "ids": path.ids} for path in plan.paths]
    cards = [{**attrs.asdict(card), "id": card.id} for card in plan.cards]
    detours = [{**attrs.asdict(detour), "ids": detour.ids} for detour in plan.kong.detours]
    kong = {**attrs.asdict(plan.kong), "detours": detours}
    return {**attrs.asdict(plan), "paths": paths, "cards": cards, "kong": kong}
