"""A game played one word at a time, with a cap on its length: what the adapters share."""

from numbers import Integral
from typing import Any

import attrs

from kotx.adapters.features import Features, Vector, features_of
from kotx.adapters.spelling import Numbers, Spelling, Vocabulary, usual_players, vocabulary_of
from kotx.core.actions import Action
from kotx.core.chance import CHANCE
from kotx.core.errors import BadInput, IllegalAction, describe_unknown, quote
from kotx.core.game import Game
from kotx.core.words import slug
from kotx.games.new import Players
from kotx.games.setups import GAMES, seats_in

MAX_TURNS = 1000
_MAX_TURNS = 1_000_000  # so that the most steps fit in OpenSpiel's 32 bits
_STEPS_PER_TURN = 200  # a turn takes about twenty, but no rule bounds it
_SET_UP_TURNS = 5
_SILENCE = Spelling()


def seating(game: str, players: Players | int) -> Players:
    """The players as `new_game` takes them. A number stands for so many of the usual ones."""
    if not isinstance(players, int):
        return players
    if (name := slug(str(game))) not in GAMES:
        raise BadInput(describe_unknown("game", game, GAMES))
    if players not in (seats := seats_in(name)):
        raise BadInput(f"players: {name} is for {seats[0]} to {seats[-1]}, not {players}")
    return usual_players(name, players)


@attrs.define
class Episode:
    game: Game[Any]
    max_turns: int
    steps_left: int
    spelling: Spelling = _SILENCE
    truncated: bool = False
    decider: int | None = None
    """As the game's, but also None once the cap is reached."""
    _seen: dict[int, Vector] = attrs.field(factory=dict, init=False)
    """Each seat's view, encoded once for all the words of a decision."""

    @classmethod
    def begin(cls, game: Game[Any], max_turns: int) -> "Episode":
        if type(max_turns) is not int or not 1 <= max_turns <= _MAX_TURNS:
            raise BadInput(f"max_turns: expected 1 to {_MAX_TURNS:,}, not {quote(max_turns)}")
        episode = cls(game, max_turns, _STEPS_PER_TURN * (max_turns + _SET_UP_TURNS))
        episode.settle()
        return episode

    @property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.game.rules)

    @property
    def features(self) -> Features:
        return features_of(self.game.rules)

    def say(self, word: object) -> Action | None:
        """Add the decider's next word. Returns the action, for `take`, once it is whole."""
        if not isinstance(word, Integral) or int(word) not in self.spelling.branches:
            words = self.vocabulary.words
            legal = ", ".join(f"{n} ({words[n]})" for n in self.spelling.branches) or "nothing"
            raise IllegalAction(f"action {quote(word)} is not legal now; the mask allows {legal}")
        said = self.spelling.after(int(word))
        if isinstance(said, Action):
            return said
        self.spelling = said
        self.count_step()
        return None

    def take(self, action: str) -> None:
        self.game.apply(action)
        self.steps_left -= 1
        self.settle()

    def count_step(self) -> None:
        """For a step that leaves the game itself where it is."""
        self.steps_left -= 1
        if not self.steps_left:
            self.settle()

    def settle(self) -> None:
        """Catch up with the game, which has moved on."""
        game = self.game
        self.truncated = not game.over and (game.turn > self.max_turns or not self.steps_left)
        self.decider = seat = None if self.truncated else game.decider
        self.spelling, self._seen = _SILENCE, {}
        if seat is not None and seat != CHANCE:
            self.spelling = self.vocabulary.begin(game.legal_actions(), seat)

    def returns(self) -> list[float]:
        """The winners share 1, and the others share -1. Without both, all get 0."""
        seats, winners = range(len(self.game.players)), self.game.winners
        if not 0 < len(winners) < len(seats):
            return [0.0] * len(seats)
        win, loss = 1 / len(winners), -1 / (len(seats) - len(winners))
        return [win if seat in winners else loss for seat in seats]

    def vector(self, seat: int) -> Vector:
        if seat not in self._seen:
            self._seen[seat] = self.features.vector(self.game.view(seat))
        return self.features.with_words(self._seen[seat], self._spelt(seat))

    def text(self, seat: int) -> str:
        return self.features.text(self.game.view(seat), self._spelt(seat))

    def _spelt(self, seat: int) -> Numbers:
        return self.spelling.spelt if seat == self.decider else ()

    def __deepcopy__(self, memo: object) -> "Episode":
        state = (self.max_turns, self.steps_left, self.spelling, self.truncated, self.decider)
        return Episode(self.game.clone(), *state)

    def __str__(self) -> str:
        """The table as the deciding seat sees it, or else the active one."""
        seat = self.game.table.active if self.decider in (None, CHANCE) else self.decider
        return f"{self.game!r}{' truncated' * self.truncated}\n{self.text(seat)}"
