"""Ctrl-C at any line leaves a game as it was, as it would have been, or marked as broken."""

import sys
from itertools import count
from pathlib import Path

import pytest
from playing import NOTHING, duel, pure_only

import kotx

pytestmark = pure_only
PACKAGE = str(Path(kotx.__file__).parent)
HISTORY = tuple(str(Path(PACKAGE, "core", name)) for name in ("game.py", "record.py"))
SMASH = "1 1 2 2 3 smash"


def interrupted(change, game, line, files):
    """Raise KeyboardInterrupt at the nth line that runs. Return False if there are fewer."""
    lines, tracer = count(), sys.gettrace()

    def trace(frame, event, _):
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return trace if frame.f_code.co_filename.startswith(files) else None

    sys.settrace(trace)
    try:
        change(game)
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(tracer)
    return False


def small(**options):
    rival = {"place": "city", "health": 1}
    return duel(None, rival, tower=False, cards=False, evolutions=False, **options)


def after(action, game):
    game.apply(action)
    return game


CHANGES = {
    "a reroll": (small, lambda game: game.apply(game.legal_actions()[-1])),
    "a turn's end": (lambda **k: small(dice=[NOTHING], **k), lambda game: game.apply("stop")),
    "a win": (
        lambda **k: after("reroll 3", small(dice=[SMASH, "3"], **k)),
        lambda game: game.apply("stop"),
    ),
    "a throw": (lambda **k: small(chance="manual", **k), lambda game: game.apply(f"roll {SMASH}")),
    "a resignation": (small, lambda game: game.resign(1)),
}
UNDOING = {"an undo": (CHANGES["a win"][0], lambda game: game.undo(0))}
everywhere = pytest.mark.parametrize(
    "files", [HISTORY, pytest.param(PACKAGE, marks=pytest.mark.slow)], ids=["history", "all"]
)


def state(game):
    events = [*map(str, game.events)]
    return kotx.dumps(game), game.record and kotx.dumps(game.record), game.over, events


def each_interruption(begin, change, files, **options):
    """Yield the game after Ctrl-C at each line, if it is neither as before nor as after."""
    whole = [state(game := begin(**options))]
    change(game)
    whole.append(state(game))
    for line in count():
        if not interrupted(change, game := begin(**options), line, files):
            assert line > 20
            return
        if game.broken or state(game) not in whole:
            yield game


@everywhere
@pytest.mark.parametrize("name", CHANGES | UNDOING)
def test_a_recorded_game_is_changed_whole_or_not_at_all(name, files):
    assert not [*each_interruption(*(CHANGES | UNDOING)[name], files, record=True)]


@everywhere
@pytest.mark.parametrize("name", CHANGES)
def test_an_unrecorded_game_is_whole_or_else_broken(name, files):
    assert all(game.broken for game in each_interruption(*CHANGES[name], files))


@pytest.mark.parametrize(
    "use",
    [
        *(lambda game: game.decider, lambda game: game.chance, lambda game: game.legal_actions()),
        *(lambda game: game.winners, lambda game: game.outcome, lambda game: game.view(None)),
        *(lambda game: game.position(), lambda game: game.clone(seen_by=0), kotx.dumps),
        *(lambda game: game.apply("stop"), lambda game: game.resign(0)),
    ],
)
def test_a_broken_game_says_what_happened(use):
    game = next(each_interruption(*CHANGES["a win"], HISTORY))
    assert "stopped in the middle of an action" in repr(game)
    with pytest.raises(kotx.KotxError, match=r"Ctrl-C .* in the middle of an action"):
        use(game)
