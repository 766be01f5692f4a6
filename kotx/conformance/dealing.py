"""Dealing seeded games that suit an engine, with kotx as the referee."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import attrs
import tomli_w

from kotx.conformance.case import Case, Choice
from kotx.conformance.case_files import read_cases
from kotx.conformance.judge import is_ordered
from kotx.conformance.needs import cards_of, only
from kotx.conformance.protocol import Capabilities
from kotx.conformance.referee import Asked, start
from kotx.conformance.requests import state_of, worth_listing
from kotx.conformance.selection import Selection
from kotx.core.chance import Pick, Throw
from kotx.core.errors import BadInput
from kotx.core.game import Game
from kotx.core.steps import Decision
from kotx.games.setups import RACE, seats_in
from kotx.kaiju.rolling import FIRST_ROLL
from kotx.kaiju.table import MONSTERS_FOR_TWO_INSIDE
from kotx.tokyo import TOKYO

MAX_TURNS = 100
Raw = dict[str, Any]
"""A table of a case file."""

_SAYS = "A dealt game goes as it does on kotx's engine."
_NAMES = ("kong", "b", "c", "d", "e", "f")
_PART_IS_ON = 0.7
_LOADS = (0, 0, 2, 6)  # more sides with one face, since fair dice seldom show four alike


@attrs.frozen
class Deal:
    """A game's turns, each with the position before it."""

    head: Raw
    positions: Sequence[Raw]
    turns: Sequence[Raw]

    def text(self, name: str, first: int, last: int) -> str:
        """The case file of these turns."""
        state = state_of(self.positions[first])
        turns = self.turns[first : last + 1]
        return _text(name, {**self.head, **state["table"], "given": state["seats"], "turn": turns})


def deal(engine: Capabilities, selection: Selection, rng: Random) -> Deal:
    head = _head(engine, selection, rng)
    skipping = head["game"] == RACE or "evolutions" in head["uses"]

    def compared(key: str) -> bool:
        """Not the decks, which each engine keeps in its own way, nor skips that nothing causes."""
        deck = is_ordered(key.removesuffix("_shuffled"))
        return engine.has_key(key) and not deck and (skipping or key != "skips")

    game = _opening(head, engine, rng)
    positions: list[Raw] = []
    turns: list[Raw] = []
    while not game.over and len(turns) < MAX_TURNS:
        after = game.clone()
        turn = _turn(after, engine, compared, rng)
        if engine.enter == "always" or not _entered_without_smash(game, after):
            positions.append(game.position())
            turns.append(turn)
            game = after
    return Deal(head, positions, turns)


def _text(name: str, case: Raw) -> str:
    return tomli_w.dumps(_pruned({"case": [{"id": name, "says": _SAYS, **case}]}, {None}))


def _pruned(value: Any, unwanted: set[Any]) -> Any:
    def wanted(item: object) -> bool:
        return isinstance(item, dict | list | tuple) or item not in unwanted

    if isinstance(value, dict):
        return {key: _pruned(item, unwanted) for key, item in value.items() if wanted(item)}
    if isinstance(value, list | tuple):
        return [_pruned(item, unwanted) for item in value if wanted(item)]
    return value


def _head(engine: Capabilities, selection: Selection, rng: Random) -> Raw:
    sizes = {game: _sizes(engine, game) for game in selection.games or engine.games}
    games = [g for g in engine.games if sizes.get(g) and not (g == RACE and selection.parts)]
    if not games or not {*selection.parts} <= {*engine.parts}:
        raise BadInput("random: no game suits both the engine and the filters")
    game = rng.choice(games)
    seats = rng.sample(_NAMES[: (size := rng.choice(sizes[game]))], size)
    if game == RACE:
        return {"game": game, "seats": [*"abcd"][:size]}
    uses = [p for p in engine.parts if p in selection.parts or rng.random() < _PART_IS_ON]
    head: Raw = {"game": game, "uses": uses, "seats": seats}
    for_two = game == TOKYO.game and size == 2 and "two_player_variant" in engine.options
    if for_two and rng.choice((True, False)):
        head["options"] = {"two_player_variant": True}
    return head


def _sizes(engine: Capabilities, game: str) -> list[int]:
    most = engine.max_seats if engine.bay else min(engine.max_seats, MONSTERS_FOR_TWO_INSIDE - 1)
    return [n for n in seats_in(game) if engine.min_seats <= n <= most]


def _opening(head: Raw, engine: Capabilities, rng: Random) -> Game[Any]:
    """A game that has been set up, less the cards that the engine does not know."""
    case: Case = read_cases(_text("set-up", {**head, "setup": {}}))[0]
    game = start(case)
    _improvise(game, engine, rng)
    strange = set() if engine.cards is None else cards_of(case) - {*engine.cards}
    position = _pruned(game.position(), {None, *strange})
    if "beauty" in case.uses and "evolutions" not in case.uses:  # no card would bring her in
        position["seats"][rng.choice(case.seats)]["beauty"] = True
    return start(attrs.evolve(case, position=position))


def _turn(
    game: Game[Any], engine: Capabilities, compared: Callable[[str], bool], rng: Random
) -> Raw:
    ids = [player.id for player in game.players]
    turn: Raw = {"by": ids[game.table.active]}
    game.apply("begin")
    turn |= _improvise(game, engine, rng)
    if game.over:
        turn["winners"] = [ids[seat] for seat in game.winners]
    state = state_of(game.position())
    shown = {name: only(keys, compared) for name, keys in state["seats"].items()}
    return turn | {"expect": shown | {"table": only(state["table"], compared) or None}}


def _improvise(game: Game[Any], engine: Capabilities, rng: Random) -> Raw:
    """Play on at random until a turn is to begin, and return the script of it."""
    script: Raw = {}
    asked = []
    favourite, load = rng.random(), rng.choice(_LOADS)
    while True:
        match game.pending:
            case Throw(count=count, faces=faces, why=why):
                loaded = (*faces, *[faces[int(favourite * len(faces))]] * load)
                dice = " ".join(sorted(rng.choices(loaded, k=count)))
                if why == FIRST_ROLL:
                    script["dice"] = dice
                else:
                    script.setdefault("throws", []).append(dice)
                game.apply(f"roll {dice}")
            case Pick(verb=verb, cards=cards):
                script.setdefault(f"{verb}s", []).append(card := rng.choice(cards))
                game.apply(f"{verb} {card}")
            case Decision() as decision if decision.moment != "begin":
                asked.append(_decide(decision, game.players[decision.seat].id, engine, rng))
                game.apply(asked[-1].choice.action)
            case _:
                return script | {"choices": [*map(str, worth_listing(asked))] or None}


def _decide(decision: Decision, seat: str, engine: Capabilities, rng: Random) -> Asked:
    legal, passive = decision.actions, decision.passive
    idle = not engine.has_moment(decision.moment) or rng.random() < 1 / 3
    chosen = passive if passive and idle else rng.choice(legal)
    listed = chosen != passive and len(legal) > 1
    return Asked(Choice(seat, chosen, decision.moment), legal, listed)


def _entered_without_smash(before: Game[Any], after: Game[Any]) -> bool:
    if before.rules.setup.game != TOKYO.game or TOKYO.attack in after.table.dice:
        return False
    seat = before.table.active
    return bool(after.table.inside(seat) and not before.table.inside(seat))
