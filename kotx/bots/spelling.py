"""Actions as numbers: each is spelt in words that are fixed for the game."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from kotx.assembly.new import new_game
from kotx.assembly.roster import roster, usual_monsters
from kotx.assembly.setups import RACE, SEATS
from kotx.core.actions import Action
from kotx.core.errors import PluginError
from kotx.core.rules import Rules

END = "(end)"
VERBS = (
    *("begin", "reroll", "resolve", "destroy", "yield", "flee", "move", "buy", "sweep", "play"),
    *("keep", "use", "choose", "spin", "attack", "stop", "stay", "pass", "roll", "draw"),
)
"""Their order fixes the action numbers, which trained policies depend on."""
SEAT_WORDS = tuple(f"seat+{step}" for step in range(SEATS[-1]))
"""Counted clockwise from the seat that speaks or looks, so that one policy can play any seat."""
_NOT_IN_ACTIONS = ("fact", "entered")  # it would move every later word's number
_IN_OTHER_WORDS = {"leave": "move outside"}  # so would a word of its own
_NUMBER_BASE = 20
_NUMBERS = (*map(str, range(_NUMBER_BASE)), f"{_NUMBER_BASE}+")

Numbers = tuple[int, ...]


class Spelling:
    """Numbers a game's words. The bundled ones come first, so no seat or option renumbers them."""

    def __init__(self, rules: Rules[Any]) -> None:
        usual = _bundled_ids(rules.setup.game)
        words = (END, *VERBS, *SEAT_WORDS, *_NUMBERS, *usual, *_ids(rules), *rules.verbs)
        self.words = tuple(dict.fromkeys(words))
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.seats = {player.id: seat for seat, player in enumerate(rules.players)}
        self.encode = lru_cache(maxsize=16384)(self._encode)

    def _encode(self, action: Action, seat: int) -> Numbers:
        return tuple(self.numbers[word] for word in self._words(action, seat))

    def _words(self, action: Action, seat: int) -> Iterator[str]:
        for word in _IN_OTHER_WORDS.get(action, action).split():
            if word in self.numbers:
                yield word
            elif word in self.seats:
                yield SEAT_WORDS[(self.seats[word] - seat) % len(self.seats)]
            elif word.isdecimal() and word == str(int(word)):
                multiples, rest = divmod(int(word), _NUMBER_BASE)
                yield from (*[_NUMBERS[-1]] * multiples, _NUMBERS[rest])
            else:
                advice = "the plugin that offers it must list that word in its words()"
                raise PluginError(f"{word!r} in the action '{action}' has no number: {advice}")
        yield END

    def text(self, numbers: Sequence[int]) -> str:
        """Return the words with these numbers, joined by spaces."""
        return " ".join([self.words[number] for number in numbers])


def default_players(game: str, seats: int) -> list[str]:
    """Return the default players for a game with this many seats."""
    return [f"player-{n}" for n in range(seats)] if game == RACE else usual_monsters(game, seats)


@cache
def _bundled_ids(game: str) -> tuple[str, ...]:
    """Return the words of a game in which only King Kong has a deck, and then of each deck."""
    decks = game != RACE and ["king-kong"]
    first = new_game(game, default_players(game, 2), chance="manual", evolutions=decks)
    pairs = () if game == RACE else pairwise(roster())
    games = (first, *(new_game(game, pair, chance="manual") for pair in pairs))
    return tuple(dict.fromkeys(word for each in games for word in _ids(each.rules)))


def _ids(rules: Rules[Any]) -> Iterator[str]:
    kinds = (item for part in rules.components for item in part.words().items())
    return (word for kind, words in kinds for word in words if (kind, word) != _NOT_IN_ACTIONS)
