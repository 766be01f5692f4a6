"""Playing a record again, and telling where the replay departs from it."""

from collections.abc import Callable
from typing import Any

import attrs

from kotx.core.actions import RESIGN, action
from kotx.core.chance import CHANCE
from kotx.core.errors import BadInput, IllegalAction
from kotx.core.game import Game
from kotx.core.record import Record
from kotx.core.rules import Rules
from kotx.core.words import slug
from kotx.formats.starting import begin


def replay(
    rules: Rules[Any],
    record: Record,
    source: str,
    catch_up: Callable[[Game[Any]], None] = lambda game: None,
) -> Game[Any]:
    """Return the game after the recorded moves, still recording, with all its events in `events`.

    Raises BadInput at the first move that is illegal or has another result than the record says.
    `catch_up` answers, before each move, the questions that the record knows nothing of.
    """
    start = record.start
    game = begin(rules, attrs.evolve(start, dice=(), chance="manual"), record=True)
    replayed, checked, place = game.record, 0, "start"
    assert replayed
    for number, move in enumerate([None, *record.moves]):
        try:
            if move is not None:
                place = f"moves[#{number}]"
                _apply(game, move)
            catch_up(game)
        except IllegalAction as error:
            raise BadInput(f"{place}: {error}", source=source) from None
        length = len(replayed.story)
        for then, now in zip(record.story[checked:length], replayed.story[checked:], strict=False):
            if str(then) != str(now):
                raise _departure(place, then, now, source)
        checked = length
    if record.end:
        if checked != (told := len(record.story)):
            then, now = [*record.story[checked:], None][0], [*replayed.story[told:], None][0]
            raise _departure(place, then, now, source)
        if (record.end.position(), record.end.decider) != (game.position(), game.decider):
            cause = "the replay departs from the record, and ends at another position"
            raise BadInput(f"{place}: {cause}", source=source)
    throws = sum(move.startswith(f"{rules.throw_verb} ") for move in replayed.moves)
    game.rng.manual = start.chance == "manual"
    game.rng.supplied = tuple(action(f"{rules.throw_verb} {t}") for t in start.dice[throws:])
    replayed.start = start
    replayed.story += game.run()  # with the generator, if the record stops before a throw
    return replayed.attach(game)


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
