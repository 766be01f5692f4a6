"""Actions as numbers: each is spelt word by word, from a vocabulary that is fixed for the game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

from kotx.core.actions import Action
from kotx.core.errors import PluginError
from kotx.core.rules import Rules
from kotx.games.new import new_game
from kotx.games.roster import usual_monsters
from kotx.games.setups import RACE, SEATS

END = "(end)"
VERBS = (
    *("begin", "reroll", "resolve", "destroy", "yield", "flee", "move", "buy", "sweep", "play"),
    *("keep", "use", "choose", "spin", "attack", "stop", "stay", "pass", "roll", "draw"),
)
"""Their order fixes the action numbers, which trained policies depend on."""
SEAT_WORDS = tuple(f"seat+{step}" for step in range(SEATS[-1]))
"""Counted clockwise from the seat that speaks or looks, so that one policy can play any seat."""
_SCORE = 20
_NUMBERS = (*map(str, range(_SCORE)), f"{_SCORE}+")

Numbers = tuple[int, ...]
Candidate = tuple[Numbers, Action]


@attrs.frozen
class Spelling:
    """A half-spelt action: the words so far, and the legal actions that each next word leads to."""

    spelt: Numbers = ()
    branches: Mapping[int, Sequence[Candidate]] = attrs.field(factory=dict)

    def after(self, word: int) -> "Spelling | Action":
        """The action, as soon as only one is left."""
        left = self.branches[word]
        return left[0][1] if len(left) == 1 else _fork(left)


def _fork(candidates: Sequence[Candidate]) -> Spelling:
    """Skip the words that all these sorted candidates share. A lone one still takes a step."""
    first, last = candidates[0][0], candidates[-1][0]
    depth = next((n for n, word in enumerate(first) if word != last[n]), 0)
    branches: dict[int, list[Candidate]] = {}
    for candidate in candidates:
        branches.setdefault(candidate[0][depth], []).append(candidate)
    return Spelling(first[:depth], branches)


class Vocabulary:
    """The usual game's words come first, so no option, seating or plugin moves their numbers."""

    def __init__(self, rules: Rules[Any]) -> None:
        game = rules.setup.game
        usual = new_game(game, usual_players(game, 2), chance="manual").rules
        words = (END, *VERBS, *SEAT_WORDS, *_NUMBERS, *_ids(usual), *_ids(rules))
        self.words = tuple(dict.fromkeys(words))
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.seats = {player.id: seat for seat, player in enumerate(rules.players)}
        self.begin = lru_cache(maxsize=4096)(self._begin)
        self.spell = lru_cache(maxsize=16384)(self._spell)

    def _begin(self, actions: tuple[Action, ...], seat: int) -> Spelling:
        return _fork(sorted([(self.spell(action, seat), action) for action in actions]))

    def _spell(self, action: Action, seat: int) -> Numbers:
        return tuple(self.numbers[word] for word in self._words(action, seat))

    def _words(self, action: Action, seat: int) -> Iterator[str]:
        for word in action.split():
            if word in self.numbers:
                yield word
            elif word in self.seats:
                yield SEAT_WORDS[(self.seats[word] - seat) % len(self.seats)]
            elif word.isdecimal() and word == str(int(word)):
                scores, rest = divmod(int(word), _SCORE)
                yield from (*[_NUMBERS[-1]] * scores, _NUMBERS[rest])
            else:
                cure = "the plugin that offers it must list that word in its words()"
                raise PluginError(f"{word!r} in the action '{action}' has no number: {cure}")
        yield END

    def text(self, numbers: Sequence[int]) -> str:
        return " ".join([self.words[number] for number in numbers])


vocabulary_of = lru_cache(maxsize=16)(Vocabulary)


def usual_players(game: str, seats: int) -> list[str]:
    return [f"player-{n}" for n in range(seats)] if game == RACE else usual_monsters(game, seats)


def _ids(rules: Rules[Any]) -> Iterator[str]:
    return (word for part in rules.parts for words in part.words().values() for word in words)
