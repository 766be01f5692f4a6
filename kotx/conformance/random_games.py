"""Testing an engine on seeded random games, and saving each disagreement as a case file."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import attrs
import tomli_w

from kotx.conformance.case import Case, Choice, State, Turn
from kotx.conformance.case_files import Selection, read_cases
from kotx.conformance.needs import cards_of
from kotx.conformance.protocol import Capabilities
from kotx.conformance.referee import Answer, start_game
from kotx.conformance.requests import choices_to_list
from kotx.conformance.results import FAILURES, ORDERED_KEYS, Result
from kotx.conformance.runner import Runner
from kotx.conformance.script import default_action
from kotx.core.chance import Pick, Throw
from kotx.core.errors import BadInput
from kotx.core.game import Game
from kotx.core.steps import Decision
from kotx.formats.files import write_text
from kotx.games.roster import roster
from kotx.games.setups import RACE, seats_in
from kotx.kaiju.rolling import FIRST_ROLL
from kotx.kaiju.table import MONSTERS_FOR_TWO_INSIDE
from kotx.tokyo import TOKYO

MAX_TURNS = 100
MAX_DISAGREEMENTS = 3
Raw = dict[str, Any]
"""A table of a case file."""

_SAYS = "A dealt game goes as it does on kotx's engine."
_NAMES = ("kong", "b", "c", "d", "e", "f")
_PART_PROBABILITY = 0.7
_EXTRA_SIDES = (0, 0, 2, 6)  # more sides with one face, since fair dice seldom show four alike


@attrs.frozen
class Deal:
    """A random game: its turns, and the position before each."""

    header: Raw
    positions: Sequence[State]
    turns: Sequence[Raw]

    def text(self, name: str, first: int, last: int) -> str:
        """Return a case file with the turns from `first` to `last`, inclusive."""
        state = self.positions[first]
        turns = self.turns[first : last + 1]
        return _case_text(name, {**self.header, **state.table, "given": state.seats, "turn": turns})


def random_games(
    runner: Runner, count: int, seed: int, selection: Selection, folder: Path
) -> Iterator[Result]:
    """Yield each game's result, up to the third disagreement. Save disagreements in `folder`."""
    found = 0
    for number in range(1, count + 1):
        dealt = deal(runner.capabilities, selection, Random(f"{seed} {number}"))
        name = f"random-{seed}-{number}"
        text = dealt.text(name, 0, len(dealt.turns) - 1)
        result = runner.run(*read_cases(text, "a dealt game"))
        if result.verdict in FAILURES:
            found += 1
            text, result = _shrink(runner, dealt, text, result)
            path = folder / f"{name}-{zlib.crc32(text.encode()):08x}.toml"
            write_text(path, text)
            result = attrs.evolve(result, case=attrs.evolve(result.case, source=str(path)))
        yield result
        if found == MAX_DISAGREEMENTS:
            return


def _shrink(runner: Runner, dealt: Deal, whole: str, result: Result) -> tuple[str, Result]:
    """Find the fewest turns that still fail: one, unless the engine keeps hidden state."""
    if (last := result.turn) is None:  # a crash does not say in which turn
        spans = [(turn, turn) for turn in range(len(dealt.turns))]
    else:
        spans = [(first, last) for first in range(last, -1, -1)]
    for span in spans:
        text = dealt.text(result.case.id, *span)
        if (cut := runner.run(*read_cases(text))).verdict == result.verdict:
            return text, cut
    return whole, result


def deal(engine: Capabilities, selection: Selection, rng: Random) -> Deal:
    """Play a random game on kotx's engine, within the other engine's capabilities."""
    header = _random_header(engine, selection, rng)
    skipping = header["game"] == RACE or "evolutions" in header["uses"]

    def compared(key: str) -> bool:
        """Skip decks, which engines store differently, and skips if nothing can cause one."""
        deck = key.removesuffix("_shuffled").removesuffix("_bottom") in ORDERED_KEYS
        return engine.has_key(key) and not deck and (skipping or key != "skips")

    game = _set_up(header, engine, rng)
    positions: list[State] = []
    turns: list[Raw] = []
    while not game.over and len(turns) < MAX_TURNS:
        after = game.clone()
        turn = _random_turn(after, engine, compared, rng)
        if engine.enter == "always" or not _entered_without_smash(game, after):
            positions.append(State.from_position(game.position()))
            turns.append(turn)
            game = after
    return Deal(header, positions, turns)


def _case_text(name: str, case: Raw) -> str:
    return tomli_w.dumps(_without({"case": [{"id": name, "says": _SAYS, **case}]}, {None}))


def _without(value: Any, unwanted: set[Any]) -> Any:
    def wanted(item: object) -> bool:
        return isinstance(item, dict | list | tuple) or item not in unwanted

    if isinstance(value, dict):
        return {key: _without(item, unwanted) for key, item in value.items() if wanted(item)}
    if isinstance(value, list | tuple):
        return [_without(item, unwanted) for item in value if wanted(item)]
    return value


def _random_header(engine: Capabilities, selection: Selection, rng: Random) -> Raw:
    sizes = {game: _seat_counts(engine, game) for game in selection.games or engine.games}
    games = [g for g in engine.games if sizes.get(g) and not (g == RACE and selection.parts)]
    if not games or not {*selection.parts} <= {*engine.parts}:
        raise BadInput("random: no game matches both the engine and the filters")
    game = rng.choice(games)
    seats = rng.sample(_NAMES[: (size := rng.choice(sizes[game]))], size)
    if game == RACE:
        return {"game": game, "seats": [*"abcd"][:size]}
    uses = [p for p in engine.parts if p in selection.parts or rng.random() < _PART_PROBABILITY]
    header: Raw = {"game": game, "uses": uses, "seats": seats}
    if "evolutions" in uses and (known := [m for m in roster() if m in engine.monsters]):
        others = [seat for seat in seats if seat != "kong"]
        known = [monster for monster in known if monster != "king-kong"]
        header["monsters"] = dict(zip(others, rng.sample(known, len(known)), strict=False))
    for_two = game == TOKYO.game and size == 2 and "two_player_variant" in engine.options
    if for_two and rng.choice((True, False)):
        header["options"] = {"two_player_variant": True}
    return header


def _seat_counts(engine: Capabilities, game: str) -> list[int]:
    most = engine.max_seats if engine.bay else min(engine.max_seats, MONSTERS_FOR_TWO_INSIDE - 1)
    return [n for n in seats_in(game) if engine.min_seats <= n <= most]


def _set_up(header: Raw, engine: Capabilities, rng: Random) -> Game[Any]:
    """Set up a game, and remove the cards that the engine does not know."""
    case: Case = read_cases(_case_text("set-up", {**header, "setup": {}}))[0]
    game = start_game(case)
    _play_randomly(game, engine, rng)
    unknown = set() if engine.cards is None else cards_of(case) - {*engine.cards}
    position = _without(game.position(), {None, *unknown})
    if "beauty" in case.uses and "evolutions" not in case.uses:  # no card would bring her in
        position["seats"][rng.choice(case.seats)]["beauty"] = True
    turns = (Turn(by=position["active"]),)
    return start_game(attrs.evolve(case, position=State.from_position(position), turns=turns))


def _random_turn(
    game: Game[Any], engine: Capabilities, compared: Callable[[str], bool], rng: Random
) -> Raw:
    ids = [player.id for player in game.players]
    turn: Raw = {"by": ids[game.table.active]}
    game.apply("begin")
    turn |= _play_randomly(game, engine, rng)
    if game.over:
        turn["winners"] = [ids[seat] for seat in game.winners]
    state = State.from_position(game.position()).filter(compared)
    return turn | {"expect": {**state.seats, "table": state.table or None}}


def _play_randomly(game: Game[Any], engine: Capabilities, rng: Random) -> Raw:
    """Play at random until the next turn, and return the script of what was played."""
    script: Raw = {}
    asked = []
    favourite, load = rng.random(), rng.choice(_EXTRA_SIDES)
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
                asked.append(
                    _choose_randomly(decision, game.players[decision.seat].id, engine, rng)
                )
                game.apply(asked[-1].choice.action)
            case _:
                return script | {"choices": [*map(str, choices_to_list(asked))] or None}


def _choose_randomly(decision: Decision, seat: str, engine: Capabilities, rng: Random) -> Answer:
    legal, default = decision.actions, default_action(decision.actions)
    idle = not engine.has_moment(decision.moment) or rng.random() < 1 / 3
    chosen = default if default and idle else rng.choice(legal)
    listed = chosen != default and len(legal) > 1
    return Answer(Choice(seat, chosen, decision.moment), legal, listed)


def _entered_without_smash(before: Game[Any], after: Game[Any]) -> bool:
    if before.rules.setup.game != TOKYO.game or TOKYO.attack in after.table.dice:
        return False
    seat = before.table.active
    return bool(after.table.inside(seat) and not before.table.inside(seat))
