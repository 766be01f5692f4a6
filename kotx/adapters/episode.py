"""The game loop that both adapters share."""

from numbers import Integral
from typing import Any, cast

import attrs

from kotx.adapters.features import Features, Memory, Vector, features_of
from kotx.adapters.vocabulary import ActionPrefix, Odds, Vocabulary
from kotx.assembly.new import Players
from kotx.assembly.roster import usual_monsters
from kotx.assembly.setups import GAMES, RACE, seats_in
from kotx.bots.spelling import Numbers
from kotx.core.actions import Action
from kotx.core.chance import CHANCE, Pick, Throw
from kotx.core.errors import BadInput, IllegalAction, describe_unknown, quote
from kotx.core.game import Game
from kotx.core.words import slug
from kotx.formats.files import as_int

MAX_TURNS = 1000
_MAX_TURNS = 1_000_000  # so that the most steps fit in OpenSpiel's 32 bits
_STEPS_PER_TURN = 200  # a turn takes about twenty, but no rule bounds it
_SET_UP_TURNS = 5
_WHOLE = (int, Integral)  # the first is much quicker to test
_NO_PREFIX = ActionPrefix()


def resolve_players(game: str, players: Players | int) -> Players:
    """Return the players for `new_game`, expanding a number into that many default players."""
    if not isinstance(count := as_int(players), int):
        return cast(Players, players)
    if (name := slug(str(game))) not in GAMES:
        raise BadInput(describe_unknown("game", game, GAMES))
    if count not in (seats := seats_in(name)):
        raise BadInput(f"players: {name} is for {seats[0]} to {seats[-1]}, not {players}")
    return [f"player-{n}" for n in range(count)] if name == RACE else usual_monsters(name, count)


@attrs.define
class Episode:
    """A game played one word at a time, with a cap on its length."""

    game: Game[Any]
    max_turns: int
    steps_left: int
    prefix: ActionPrefix = _NO_PREFIX
    truncated: bool = False
    decider: int | None = None
    """As the game's, but also None once the cap is reached."""
    features: Features = attrs.field(init=False)
    """The layout of this game's observations."""
    vocabulary: Vocabulary = attrs.field(init=False)
    """The numbering of this game's words."""
    odds: tuple[Odds, ...] = attrs.field(init=False)
    """The odds of each die, or of the one draw, if chance is to decide."""
    _seen: dict[int, Vector] = attrs.field(init=False)
    """Each seat's view, encoded once for all the words of a decision."""
    _memory: Memory = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.features = features_of(self.game.rules)
        self.vocabulary, self._seen, self._memory = self.features.vocabulary, {}, {}
        self.odds = self._odds() if self.decider == CHANCE else ()

    @classmethod
    def begin(cls, game: Game[Any], max_turns: int) -> "Episode":
        """Start an episode from a game. Raise BadInput if `max_turns` is out of range."""
        max_turns = as_int(max_turns)
        if type(max_turns) is not int or not 1 <= max_turns <= _MAX_TURNS:
            raise BadInput(f"max_turns: expected 1 to {_MAX_TURNS:,}, not {quote(max_turns)}")
        episode = cls(game, max_turns, _STEPS_PER_TURN * (max_turns + _SET_UP_TURNS))
        episode.refresh()
        return episode

    def add_word(self, word: object) -> Action | None:
        """Add the decider's next word, and return the action once it is complete."""
        if not isinstance(word, _WHOLE) or int(word) not in self.prefix.branches:
            words = self.vocabulary.words
            legal = ", ".join(f"{n} ({words[n]})" for n in self.prefix.branches) or "nothing"
            raise IllegalAction(f"action {quote(word)} is not legal now; the mask allows {legal}")
        result = self.prefix.after(int(word))
        if isinstance(result, Action):
            return result
        self.prefix = result
        self.count_step()
        return None

    def apply(self, action: str) -> None:
        """Apply a complete action to the game."""
        self.game.apply(action)
        self.steps_left -= 1
        self.refresh()

    def count_step(self) -> None:
        """Count a step that does not change the game against the cap."""
        self.steps_left -= 1
        if not self.steps_left:
            self.refresh()

    def refresh(self) -> None:
        """Update the decider, the legal words and `truncated` after the game has changed."""
        game = self.game
        self.truncated = not game.over and (game.turn > self.max_turns or not self.steps_left)
        self.decider = seat = None if self.truncated else game.decider
        self.prefix, self.odds, self._seen = _NO_PREFIX, (), {}
        if seat == CHANCE:
            self.odds = self._odds()
        elif seat is not None:
            self.prefix = self.vocabulary.begin(game.legal_actions(), seat)

    def _odds(self) -> tuple[Odds, ...]:
        if isinstance(chance := self.game.pending, Throw):
            return tuple(map(self.vocabulary.odds, chance.dice))
        return (self.vocabulary.odds(chance.cards),) if isinstance(chance, Pick) else ()

    def returns(self) -> list[float]:
        """Return the rewards: winners share 1 and losers share -1, or all get 0 without both."""
        seats, winners = range(len(self.game.players)), self.game.winners
        if not 0 < len(winners) < len(seats):
            return [0.0] * len(seats)
        win, loss = 1 / len(winners), -1 / (len(seats) - len(winners))
        return [win if seat in winners else loss for seat in seats]

    def vector(self, seat: int) -> Vector:
        """Return a seat's observation as a vector."""
        features = self.features
        if seat not in self._seen:
            self._seen[seat] = features.vector(self.game.view(seat), self._memory)
        return features.with_words(self._seen[seat], self._chosen_words(seat))

    def text(self, seat: int) -> str:
        """Return a seat's observation as text."""
        return self.features.text(self.game.view(seat), self._chosen_words(seat), self._memory)

    def _chosen_words(self, seat: int) -> Numbers:
        return self.prefix.chosen if seat == self.decider else ()

    def __deepcopy__(self, memo: object) -> "Episode":
        state = (self.max_turns, self.steps_left, self.prefix, self.truncated, self.decider)
        twin = Episode(self.game.clone(), *state)
        # Whichever moves on replaces its `_seen`, and all that is in `_memory` stays true.
        twin._seen, twin._memory = self._seen, self._memory
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False, filter=lambda field, _: field.init)

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value)
        self.__attrs_post_init__()
        # Another release may have numbered a pack's words otherwise.
        left = tuple(action for branch in self.prefix.branches.values() for _, action in branch)
        if left:
            self.prefix = self.vocabulary.begin(left, self.decider)

    def __str__(self) -> str:
        """Show the table as the deciding seat sees it, or else as the active one does."""
        seat = self.game.table.active if self.decider in (None, CHANCE) else self.decider
        return f"{self.game!r}{' truncated' * self.truncated}\n{self.text(seat)}"
