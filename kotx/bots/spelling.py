"""Actions as numbers: each is spelt in words that are fixed for the game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from kotx.assembly.setups import content_of
from kotx.core.actions import Action
from kotx.core.errors import PluginError
from kotx.core.rules import Rules
from kotx.core.table import MAX_SEATS
from kotx.evolutions import Evolutions
from kotx.formats.files import bundled_toml

END = "(end)"
SEAT_WORDS = tuple(f"seat+{step}" for step in range(MAX_SEATS))
"""Counted clockwise from the seat that speaks or looks, so that one policy can play any seat."""
_NUMBER_BASE = 20

Numbers = tuple[int, ...]


def fixed_orders() -> Mapping[str, Sequence[str]]:
    """Return the lists that keep words and segments in place from one release to the next."""
    return bundled_toml("numbering.toml")


def words_of_all_decks(rules: Rules[Any]) -> Mapping[str, Sequence[str]]:
    """Return the words of every evolution deck in a game's files, seated or not, by kind."""
    if not isinstance(plugin := rules.plugins.get(Evolutions.name), Evolutions):
        return {}
    decks = content_of(rules.setup, rules.outside).evolutions
    cards = [card for deck in decks.values() for card in deck]
    ids = [*dict.fromkeys(card.id for card in cards)]
    abilities = plugin.runtime.action_words(cards)
    return {"evolution": ids, "card or evolution": ids, "ability": abilities}


class Spelling:
    """Numbers a game's words: the bundled ones, those of every evolution deck, and the rest."""

    def __init__(self, rules: Rules[Any]) -> None:
        fixed = (*fixed_orders()["common"], *fixed_orders()[rules.setup.game])
        parts = (words_of_all_decks(rules), *(part.words() for part in rules.components))
        own = (word for part in parts for ids in part.values() for word in ids)
        self.words = tuple(dict.fromkeys((*fixed, *own, *rules.verbs)))
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.seats = {player.id: seat for seat, player in enumerate(rules.players)}
        self.encode = lru_cache(maxsize=16384)(self._encode)

    def _encode(self, action: Action, seat: int) -> Numbers:
        return tuple(self.numbers[word] for word in self._words(action, seat))

    def _words(self, action: Action, seat: int) -> Iterator[str]:
        for word in action.split():
            if word in self.numbers:
                yield word
            elif word in self.seats:
                yield SEAT_WORDS[(self.seats[word] - seat) % len(self.seats)]
            elif word.isdecimal() and word == str(int(word)):
                multiples, rest = divmod(int(word), _NUMBER_BASE)
                yield from (*[f"{_NUMBER_BASE}+"] * multiples, str(rest))
            else:
                advice = "list that word in the plugin's words(), or the behaviour's action_words"
                raise PluginError(f"{word!r} in the action '{action}' has no number: {advice}")
        yield END

    def text(self, numbers: Sequence[int]) -> str:
        """Return the words with these numbers, joined by spaces."""
        return " ".join([self.words[number] for number in numbers])
