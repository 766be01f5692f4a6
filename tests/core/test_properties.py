"""Whatever is played, from whatever set-up, the table stays possible and the game ends."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from playing import check, openings, positions, random_actions, seeds

import kotx


class RandomPlay(RuleBasedStateMachine):
    """Every pause is checked, and each game is then played to its end."""

    game = None

    def start(self, setup):
        self.game = kotx.new_game(**setup)
        check(self.game)

    def apply(self, action):
        turn = self.game.turn
        self.game.apply(action)
        assert self.game.turn >= turn
        check(self.game)

    @rule(seed=seeds, decisions=st.integers(1, 12))
    def play_at_random(self, seed, decisions):
        for action in random_actions(self.game, seed, decisions):
            self.apply(action)

    @rule()
    def hold_back(self):
        if self.game.decider not in (None, kotx.CHANCE):
            self.apply(self.game.legal_actions()[0])

    @rule(seed=seeds)
    def go_on_with_fresh_luck(self, seed):
        self.game = self.game.clone(seed)

    @rule(seed=seeds)
    def go_on_as_the_decider_might_imagine_it(self, seed):
        if self.game.decider not in (None, kotx.CHANCE):
            self.game = self.game.clone(seed, seen_by=self.game.decider)
            check(self.game)

    def teardown(self):
        if self.game is not None:
            for action in random_actions(self.game):
                self.apply(action)
            assert self.game.over


class FromTheStart(RandomPlay):
    @initialize(setup=openings())
    def begin(self, setup):
        self.start(setup)


class FromAPosition(RandomPlay):
    @initialize(setup=positions())
    def begin(self, setup):
        self.start(setup)


TestFromTheStart = FromTheStart.TestCase
TestFromTheStart.settings = settings(max_examples=60, stateful_step_count=12)
TestFromAPosition = pytest.mark.slow(FromAPosition.TestCase)
TestFromAPosition.settings = settings(max_examples=120, stateful_step_count=8)
