"""Determinism, cloning and saving: the same moves give the same game."""

from collections import Counter

from kotx.formats.starting import begin
from kotx.games.storage import dumps, loads
from kotx.testing.breach import Breach
from kotx.testing.contents import contents
from kotx.testing.trial import Trial


def replay_among_clones(trial: Trial) -> None:
    """Clones play in between, as they disturb whatever is kept outside the game."""
    game = begin(trial.rules, trial.start)
    while True:
        trial.compare(game, "determinism", "the same seed and moves gave other")
        if trial.made == len(trial.moves):
            return
        clone = game.clone(trial.made)
        for _ in range(2):
            if not clone.over:
                clone.apply(trial.rng.choice(clone.legal_actions()))
        if contents(trial.plugin.state(game.table)) != trial.pictures[trial.made]["state"]:
            raise Breach("cloning", "playing on a clone changed the original's state")
        trial.advance(game)


def replay_through_saves(trial: Trial) -> None:
    game = begin(trial.rules, trial.start)
    met: Counter[object] = Counter()
    while True:
        if trial.probing(game, met):
            game = loads(dumps(game), plugins=trial.plugins)
            trial.compare(game, "saving", "saving and loading changed the", skip="events")
        if trial.made == len(trial.moves):
            return
        trial.advance(game)
        trial.compare(game, "saving", "a loaded game and its unsaved twin came to differ in")
