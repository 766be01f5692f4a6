"""Playing a record again, and telling where the replay departs from it."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import attrs

from kotx.core.actions import RESIGN, action
from kotx.core.chance import CHANCE, Pick, Rng, Throw
from kotx.core.errors import BadInput, IllegalAction, quote
from kotx.core.game import Game
from kotx.core.record import Record, Start
from kotx.core.rules import Rules
from kotx.core.words import slug
from kotx.formats.starting import begin


def replay(
    rules: Rules[Any],
    record: Record,
    source: str,
    catch_up: Callable[[Game[Any]], None] = lambda game: None,
    check_seed: bool = False,
) -> Game[Any]:
    """Return the game after the recorded moves, still recording, with all its events in `events`.

    Raises BadInput at the first move that is illegal or has another result than the record says.
    `catch_up` answers, before each move, the questions that the record knows nothing of. Throws and
    draws are taken as they are written, unless `check_seed` is set.
    """
    start = record.start
    game = begin(rules, attrs.evolve(start, dice=(), chance="manual"), record=True)
    replayed, checked, place = game.record, 0, "start"
    untold = record.story[::-1]
    assert replayed
    for number, move in enumerate([None, *record.moves]):
        try:
            if move is not None:
                place = f"moves[#{number}]"
                if check_seed and game.chance and start.chance == "seeded":
                    _check_chance(game, start, move)
                _apply(game, move)
            catch_up(game)
        except IllegalAction as error:
            raise BadInput(f"{place}: {error}", source=source) from None
        for now in replayed.story[checked:]:
            if untold and _tell_the_same(str(untold[-1]), str(now)):
                untold.pop()
            elif (untold or record.end) and not now.minor:  # a story may leave those out
                raise _departure(place, untold[-1] if untold else None, now, source)
        checked = len(replayed.story)
    if record.end:
        if untold:
            raise _departure(place, untold[-1], None, source)
        if _standing(record.end) != _standing(game):
            cause = "the replay departs from the record, and ends at another position"
            raise BadInput(f"{place}: {cause}", source=source)
    game.rng, replayed.start = _generator(game, start), start
    replayed.run(game)  # with the generator, if the record stops before a throw
    game.events = replayed.story.copy()
    return game


def _tell_the_same(recorded: str, replayed: str) -> bool:
    """A record may have an id where today's sentence has the name."""
    return recorded == replayed or slug(recorded) == slug(replayed)


def verify(rules: Rules[Any], record: Record, source: str) -> Game[Any]:
    """Replay a record, and also refuse a throw or draw that its seed does not give."""
    return replay(rules, record, source, check_seed=True)


def rewind(rules: Rules[Any], record: Record, seat: int | None) -> Game[Any]:
    """Return the game before the last decision, or before a seat's last choice."""
    players = rules.players if seat is None else [rules.players[seat]]
    prefixes = tuple(f"{player.id}: " for player in players)
    for number in reversed(range(len(record.moves))):
        if (move := record.moves[number]).startswith(prefixes):
            earlier = _game_after(number, rules, record)
            if seat is None or move.endswith(f": {RESIGN}") or len(earlier.pending.options) > 1:
                return earlier
            record = earlier.record or record  # it has the checkpoints of any replay
    raise IllegalAction("there is no decision to take back")


def history(rules: Rules[Any], record: Record) -> Iterator[tuple[Game[Any], int]]:
    """Yield the game at each decision and at its end, with the number of events so far."""
    seats = (number for number, move in enumerate(record.moves) if ":" in move)
    game = _game_after(next(seats, len(record.moves)), rules, record)
    assert game.record
    while True:
        if not game.chance:
            yield game.clone(), len(game.record.story)
        if len(game.record.moves) >= len(record.moves):
            return
        _apply(game, record.moves[len(game.record.moves)])


def _game_after(count: int, rules: Rules[Any], record: Record) -> Game[Any]:
    """Play a record's first moves again, from the last checkpoint among them or from the start."""
    shorter = Record(record.setup, record.start, record.moves[:count])
    shorter.story, shorter.checkpoints = record.story.copy(), record.checkpoints.up_to(count)
    if not shorter.checkpoints.marks:
        return replay(rules, shorter, "undo")
    shorter.go_back(shorter.checkpoints.marks[-1])
    game: Game[Any] = shorter.end.clone()
    game.record = shorter
    while len(shorter.moves) < count:
        _apply(game, record.moves[len(shorter.moves)])
    if game.rng.manual:  # as in the checkpoints that a replay leaves
        game.rng = _generator(game, record.start)
        shorter.end = game.clone()
    return game


def _standing(game: Game[Any]) -> object:
    return game.rules.describe(game.table), game.decider, game.outcome


def _generator(game: Game[Any], start: Start) -> Rng:
    """Return the generator that the recorded game had where its replay now stands."""
    assert game.record
    verb, dice = game.rules.throw_verb, start.dice
    throws = (move for move in game.record.moves if move.startswith(f"{verb} "))
    used = len([*islice(throws, len(dice))])
    supplied = tuple(action(f"{verb} {throw}") for throw in dice[used:])
    return Rng(start.key, game.rng.counter, start.chance == "manual", supplied)


def _check_chance(game: Game[Any], start: Start, move: str) -> None:
    if who := move.rpartition(":")[0]:  # nobody can resign before a seeded throw
        raise IllegalAction(f"it is for chance to move, not {who}")
    rng, chance = _generator(game, start), game.chance
    rng.log = []
    if isinstance(chance, Throw):
        rng.throw(chance.faces, chance.count, chance.seat, chance.why, chance.extra)
    elif isinstance(chance, Pick):
        rng.draw(chance.cards, chance.seat, chance.why, chance.verb)
    if action(move) != action(given := rng.log[0]):
        raise IllegalAction(f"the record has {quote(move)} where its seed gives {quote(given)}")


def _apply(game: Game[Any], move: str) -> None:
    who, _, text = move.rpartition(":")
    if slug(text) == RESIGN and slug(who) in (player.id for player in game.players):
        game.resign(who)
        return
    decider = game.decider
    due = "" if decider is None or decider == CHANCE else game.players[decider].id
    if slug(who) != due and not game.over:
        raise IllegalAction(f"it is for {due or 'chance'} to move, not {who or 'chance'}")
    game.apply(text.strip())


def _departure(place: str, recorded: object, replayed: object, source: str) -> BadInput:
    then, now = (f"{str(told)!r}" if told else "nothing more" for told in (recorded, replayed))
    cause = f"the replay departs from the record, which has {then} where the replay has {now}"
    return BadInput(f"{place}: {cause}", source=source)
