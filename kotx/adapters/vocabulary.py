"""Choosing an action word by word, from a vocabulary fixed for the game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

from kotx.bots.spelling import Numbers, Spelling
from kotx.core.actions import Action
from kotx.core.errors import PluginError
from kotx.core.rules import Rules

Candidate = tuple[Numbers, Action]
Odds = Mapping[int, float]
"""The probability of each outcome of a die, draw or spin, by the number of its word."""


@attrs.frozen
class ActionPrefix:
    """The words chosen so far, and the legal actions that each next word leads to."""

    chosen: Numbers = ()
    branches: Mapping[int, Sequence[Candidate]] = attrs.field(factory=dict)

    def after(self, word: int) -> "ActionPrefix | Action":
        """Add a word, and return the action if only one still fits, or else the longer prefix."""
        left = self.branches[word]
        return left[0][1] if len(left) == 1 else _branch(left)


def _branch(candidates: Sequence[Candidate]) -> ActionPrefix:
    """Group sorted candidates by their first differing word. A lone one still takes a step."""
    first, last = candidates[0][0], candidates[-1][0]
    depth = 0
    while first != last and first[depth] == last[depth]:
        depth += 1
    branches: dict[int, list[Candidate]] = {}
    for candidate in candidates:
        branches.setdefault(candidate[0][depth], []).append(candidate)
    return ActionPrefix(first[:depth], branches)


class Vocabulary(Spelling):
    """A game's numbered words. `begin` spells legal actions, and `odds` equally likely words."""

    def __init__(self, rules: Rules[Any]) -> None:
        super().__init__(rules)
        self.begin = lru_cache(maxsize=4096)(self._begin)
        self.odds = lru_cache(maxsize=256)(self._odds)

    def _begin(self, actions: tuple[Action, ...], seat: int) -> ActionPrefix:
        return _branch(sorted([(self.encode(action, seat), action) for action in actions]))

    def _odds(self, words: tuple[str, ...]) -> Odds:
        if missing := [word for word in words if word not in self.numbers]:
            advice = "the plugin that draws it must list it in its words()"
            raise PluginError(f"the outcome {missing[0]!r} has no number: {advice}")
        copies = Counter(sorted([self.numbers[word] for word in words]))
        return {number: count / len(words) for number, count in copies.items()}
