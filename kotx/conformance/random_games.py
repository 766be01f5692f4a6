"""Testing an engine on seeded random games, and saving a case for each cause of a failure."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import attrs
import tomli_w

from kotx.conformance.case import Case, Choice, State, Turn
from kotx.conformance.case_files import Selection, read_case
from kotx.conformance.causes import find_causes
from kotx.conformance.evidence import Evidence, Suspect
from kotx.conformance.needs import ENTERING, cards_of
from kotx.conformance.protocol import Capabilities
from kotx.conformance.referee import Answer, start_game
from kotx.conformance.requests import choices_to_list
from kotx.conformance.results import ERRORS, FAILURES, ORDERED_KEYS, Result, Run, Verdict, check
from kotx.conformance.runner import Runner
from kotx.conformance.script import default_action
from kotx.core.actions import Action
from kotx.core.chance import Pick, Throw
from kotx.core.errors import BadInput
from kotx.core.game import Game
from kotx.core.steps import Decision
from kotx.formats.files import write_text
from kotx.games.packs import CITIES
from kotx.games.roster import roster
from kotx.games.setups import RACE, seats_in
from kotx.kaiju.rolling import FIRST_ROLL
from kotx.kaiju.table import MONSTERS_FOR_TWO_INSIDE
from kotx.tokyo import TOKYO

MAX_TURNS = 100
MAX_DISAGREEMENTS = 10_000
_TURNS_AFTER_ONE = 8  # sent at once, so that a common fault does not send each turn many times
Raw = dict[str, Any]
"""A table of a case file."""

_SAYS = "A dealt game goes as it does on kotx's engine."
_NAMES = ("kong", "b", "c", "d", "e", "f")
_PART_PROBABILITY = 0.7
_BOOKKEEPING = ("peeked", "extra_turns", "interrupted", "marks", "lingering")
"""Engines keep these in their own ways, so they are compared only if `keys` names them."""
_SEEN_BY_ALL = ("evolution_shown", "evolution_spent")
"""These decide only who is asked to pass, which no script shows, so no engine is sent them."""
_FIRST_ENERGY = (0, 0, 6, 15)  # or few cards would ever be bought
_EXTRA_SIDES = (0, 0, 2, 6)  # more sides with one face, since fair dice seldom show four alike


@attrs.frozen
class Deal:
    """A random game: its turns, and the position before each."""

    header: Raw
    positions: Sequence[State]
    turns: Sequence[Raw]

    def case(self, name: str, first: int, last: int) -> Case:
        """Return the case with the turns from `first` to `last`, inclusive."""
        state = self.positions[first]
        keys = {**state.table, "given": state.seats, "turn": self.turns[first : last + 1]}
        return _case(name, self.header | keys)


def random_games(runner: Runner, count: int, seed: int, selection: Selection) -> Iterator[Result]:
    """Yield a pass for each game in which the engine agrees, and else each disagreement in it."""
    found = 0
    for number in range(1, count + 1):
        dealt = deal(runner.capabilities, selection, Random(f"{seed} {number}"))
        for result in _compare(runner, dealt, f"random-{seed}-{number}"):
            yield result
            found += result.verdict in FAILURES
            if found == MAX_DISAGREEMENTS or result.verdict == Verdict.NOT_RUN:
                return


def _compare(runner: Runner, dealt: Deal, name: str) -> list[Result]:
    """Play a game on the engine. After a disagreement, go on from kotx's position."""
    whole = runner.run(dealt.case(name, 0, len(dealt.turns) - 1))
    if whole.verdict not in FAILURES:
        return [whole]
    results: list[Result] = []
    cleared: list[Suspect] = []
    first, result = 0, whole
    while True:
        cleared += result.evidence.cleared if result.evidence else ()
        if result.verdict in FAILURES and check(result.case) is None:
            last, cut = _shrink(runner, dealt, name, first, result)
            results.append(cut)
            first = last + 1
        else:  # it agrees, or the position lacks something that kotx remembered from earlier turns
            first += len(result.case.turns)
        if first >= len(dealt.turns) or result.verdict in (*ERRORS, Verdict.NOT_RUN):
            break
        result = runner.run(dealt.case(name, first, first + _TURNS_AFTER_ONE - 1))
    if results and (evidence := results[0].evidence):  # the turns in which it was right count too
        results[0] = attrs.evolve(results[0], evidence=Evidence(tuple(cleared), evidence.blamed))
    return results or [whole]


def _shrink(
    runner: Runner, dealt: Deal, name: str, first: int, result: Result
) -> tuple[int, Result]:
    """Return the turn that fails, and the fewest that show it: one, unless some state is hidden."""
    if result.turn is None:  # a crash does not say in which turn
        spans = [(turn, turn) for turn in range(first, first + len(result.case.turns))]
    else:
        last = first + result.turn
        spans = [(start, last) for start in range(last, first - 1, -1)]
    for start, last in spans:
        case = dealt.case(f"{name}-turn-{last + 1}", start, last)
        if check(case) is None and (cut := runner.run(case)).verdict == result.verdict:
            return last, cut
    return first + len(result.case.turns) - 1, result


def save_causes(run: Run, folder: Path) -> Run:
    """Write the simplest case of each cause to a file, and return the run with those as sources."""
    saved: dict[int, Result] = {}
    for cause in find_causes(run.results):
        result = cause.results[0]
        rules = {"rules": [cause.clause]} if cause.clause else {}
        text = tomli_w.dumps({"case": [{**(result.case.dealt or {}), **rules}]})
        path = folder / f"{result.case.id}-{zlib.crc32(text.encode()):08x}.toml"
        write_text(path, text)
        saved[id(result)] = attrs.evolve(result, case=attrs.evolve(result.case, source=str(path)))
    return attrs.evolve(run, results=tuple(saved.get(id(r), r) for r in run.results))


def deal(engine: Capabilities, selection: Selection, rng: Random) -> Deal:
    """Play a random game on kotx's engine, within the other engine's capabilities."""
    header = _random_header(engine, selection, rng)
    skipping = header["game"] == RACE or "evolutions" in header["uses"]

    def compared(key: str) -> bool:
        """Skip decks, which engines store differently, and skips if nothing can cause one."""
        deck = key.removesuffix("_shuffled").removesuffix("_bottom") in ORDERED_KEYS
        if key in _BOOKKEEPING and engine.keys is None:
            return False
        return engine.has_key(key) and not deck and (skipping or key != "skips")

    game = _set_up(header, engine, rng)
    positions: list[State] = []
    turns: list[Raw] = []
    while not game.over and len(turns) < MAX_TURNS:
        after = game.clone()
        turn = _random_turn(after, engine, compared, rng)
        if engine.enter == "always" or not _entered_without_smash(game, after):
            positions.append(_state(game))
            turns.append(turn)
            game = after
    return Deal(header, positions, turns)


def _state(game: Game[Any]) -> State:
    return State.from_position(game.position()).filter(lambda key: key not in _SEEN_BY_ALL)


def _case(name: str, keys: Raw) -> Case:
    raw = _without({"id": name, "says": _SAYS, **keys}, {None})
    return attrs.evolve(read_case(raw, "a dealt game"), dealt=raw)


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
    games = [g for g in games if g == RACE or not engine.lacks_face(CITIES[g].attack)]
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
    case = _case("set-up", {**header, "setup": {}})
    game = start_game(case)
    _play_randomly(game, engine, rng)
    unknown = (card for card in cards_of(case) if not engine.has_card(card))
    position = _without(whole := game.position(), {None, *unknown})
    while position.get("deck") and len(position["market"]) < len(whole["market"]):
        position["market"].append(position["deck"].pop(rng.randrange(len(position["deck"]))))
    for keys in position["seats"].values() if "cards" in case.uses else ():
        keys["energy"] = rng.choice(_FIRST_ENERGY)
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
    state = _state(game).filter(compared)
    return turn | {"expect": {**state.seats, "table": state.table or None}}


def _play_randomly(game: Game[Any], engine: Capabilities, rng: Random) -> Raw:
    """Play at random until the next turn, and return the script of what was played."""
    script: Raw = {}
    asked: list[Answer] = []
    favourite, load = rng.random(), rng.choice(_EXTRA_SIDES)
    while True:
        match game.pending:
            case Throw(count=count, faces=faces, why=why):
                faces = tuple(face for face in faces if not engine.lacks_face(face))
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
                asked.append(_choose_randomly(game, decision, asked, engine, rng))
                game.apply(asked[-1].choice.action)
            case _:
                return script | {"choices": [*map(str, choices_to_list(asked))] or None}


def _choose_randomly(
    game: Game[Any], decision: Decision, asked: Sequence[Answer], engine: Capabilities, rng: Random
) -> Answer:
    legal, default = decision.actions, default_action(decision.actions)
    idle = not engine.has_moment(decision.moment) or rng.random() < 1 / 3
    if decision.moment == ENTERING and engine.enter == "on-smash":
        idle = idle or game.table.city.attack not in game.table.dice
    able = [action for action in legal if not any(map(engine.lacks_face, action.args))]
    if decision.moment == "buy":  # a host offers the pack's cards before its market, or after it
        done = {
            _is_shopping(a.choice.action) for a in asked if a.choice.moment == "buy" and a.listed
        }
        able = [action for action in able if {_is_shopping(action)} >= done]
    chosen = default if default and (idle or not able) else rng.choice(able or legal)
    listed = chosen != default and len(legal) > 1
    return Answer(Choice(game.players[decision.seat].id, chosen, decision.moment), legal, listed)


def _is_shopping(action: Action) -> bool:
    return action.verb != "play"


def _entered_without_smash(before: Game[Any], after: Game[Any]) -> bool:
    if before.rules.setup.game != TOKYO.game or TOKYO.attack in after.table.dice:
        return False
    seat = before.table.active
    return bool(after.table.inside(seat) and not before.table.inside(seat))
