"""Importing this registers `kotx_tokyo`, `kotx_new_york` and `kotx_race` with OpenSpiel."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any, ClassVar
from urllib import parse

import attrs

from kotx.adapters import requires_extra
from kotx.adapters.choice import Choice
from kotx.assembly.new import new_game
from kotx.assembly.setups import RACE, seats_in
from kotx.core.chance import CHANCE
from kotx.core.errors import BadInput, IllegalAction, quote
from kotx.core.words import slug

with requires_extra("openspiel"):
    import numpy as np
    import pyspiel

    from kotx.adapters.episode import MAX_TURNS, Episode, resolve_players
    from kotx.adapters.features import Features
    from kotx.adapters.vocabulary import Odds

__all__ = ["Game", "State"]

_TEXTS = ("tower_face", "pack", "board")
_LISTS = ("plugins", "expansions", "evolutions_for")
_RESERVED, _ESCAPED = frozenset(",=()\n"), "file:"
_OPTIONS: dict[str, Any] = {
    **dict.fromkeys(("tower", "evolutions", "cards"), True),
    **dict.fromkeys(("two_player_variant", "draft", "skip_passes"), False),
    **dict.fromkeys((*_TEXTS, *_LISTS), ""),
    "beauty": -1,
}
"""`new_game`'s options. OpenSpiel has no None, so "" and -1 stand for an omitted one."""
_DEFAULTS: dict[str, Any] = {"players": 2, "monsters": "", "max_turns": MAX_TURNS, **_OPTIONS}
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)  # its number for chance is the same as ours


@attrs.define
class StateData:
    """All that changes in a state, in one object, since OpenSpiel deep-copies each attribute."""

    episode: Episode
    thrown: tuple[str, ...] = ()
    """The dice that have landed, of a throw that is not yet whole."""
    log: tuple[tuple[int | None, Choice | str], ...] = ()
    """What has happened, each line after the only seat that knows it, or None if all do."""

    def odds(self) -> Odds:
        """Return the probability of each chance outcome, by the number of its word."""
        odds = self.episode.odds
        return odds[len(self.thrown)] if odds else {}

    def act(self, number: int) -> None:
        """Apply a chance outcome, or the next word of the deciding seat's action."""
        episode = self.episode
        if (seat := episode.decider) == CHANCE:
            self._apply_chance(number)
        elif (complete := episode.add_word(number)) and seat is not None:
            self.log += ((seat, Choice(episode.game, seat, complete)),)
            self._apply(complete)

    def _apply_chance(self, number: int) -> None:
        episode = self.episode
        if number not in self.odds():
            raise IllegalAction(f"{quote(number)} is not an outcome of this chance node")
        self.thrown += (episode.vocabulary.words[number],)
        if len(self.thrown) < len(episode.odds):
            episode.count_step()
        else:
            words, self.thrown, chance = sorted(self.thrown), (), episode.game.chance
            assert chance is not None
            self._apply(" ".join((chance.verb, *words)))

    def _apply(self, action: str) -> None:
        self.episode.apply(action)
        self.log_events()

    def log_events(self) -> None:
        """Append the game's latest events to the log."""
        if events := self.episode.game.events:
            self.log += ((None, "\n".join(map(str, events))),)

    def known_to(self, seat: int) -> list[str]:
        """Return the lines of the log that a seat may know."""
        return [str(line) for knower, line in self.log if knower is None or knower == seat]

    def redealt(self, seat: int, seed: int) -> "StateData":
        """Return a copy at the same decision, with all that a seat cannot see redealt."""
        episode = attrs.evolve(self.episode, game=self.episode.game.clone(seed, seen_by=seat))
        if episode.decider != seat:  # another's actions, whole or partial, reveal its hand
            episode.refresh()
        # In words, so that the copy holds none of the true tables.
        log = [(knower, str(line)) for knower, line in self.log if knower in (None, seat)]
        return StateData(episode, self.thrown, tuple(log))

    def __deepcopy__(self, memo: object) -> "StateData":
        return StateData(self.episode.__deepcopy__(memo), self.thrown, self.log)

    def __reduce__(self) -> tuple[Any, ...]:
        log = [(knower, str(line)) for knower, line in self.log]
        return StateData, (self.episode, self.thrown, tuple(log))


class State(pyspiel.State):  # type: ignore[misc]
    """A game state. An action is one word of a move; a chance outcome is a die, card or spin."""

    def __init__(self, game: "Game", play: StateData) -> None:
        super().__init__(game)
        self.play = play

    @property
    def truncated(self) -> bool:
        """True if the game was cut off at its length limit. Every return is then 0."""
        return self.play.episode.truncated

    def view(self, player: int) -> Any:
        """Return kotx's own view for a seat."""
        return self.play.episode.game.view(player)

    def current_player(self) -> int:
        """Return the deciding seat, or OpenSpiel's id for chance or a finished game."""
        decider = self.play.episode.decider
        return _TERMINAL if decider is None else decider

    def is_terminal(self) -> bool:
        """Return True if the game is over or truncated."""
        return self.play.episode.decider is None

    def is_chance_node(self) -> bool:
        """Return True if a die, card or spin is to come. OpenSpiel's own goes through C++."""
        return self.play.episode.decider == CHANCE

    def observation_tensor(self, player: int | None = None) -> list[float]:
        """Return a seat's observation. OpenSpiel's own makes a new state to learn its length."""
        seat = self.current_player() if player is None else player
        vector = self.play.episode.vector(seat)
        numbers, places = [0.0] * len(vector), (vector != 0).nonzero()[0]
        # Nearly all are 0, so this is quicker than converting the whole vector.
        for place, amount in zip(places.tolist(), vector[places].tolist(), strict=True):
            numbers[place] = amount
        return numbers

    def returns(self) -> list[float]:
        """Return each seat's final reward."""
        return self.play.episode.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return each chance outcome with its probability."""
        return [*self.play.odds().items()]

    def _legal_actions(self, player: int) -> list[int]:
        return [*self.play.episode.prefix.branches]

    def _apply_action(self, action: int) -> None:
        self.play.act(action)

    def _action_to_string(self, player: int, action: int) -> str:
        words = self.play.episode.vocabulary.words
        if action not in range(len(words)):
            raise IllegalAction(f"actions are numbered 0 to {len(words) - 1}, not {action}")
        return words[action]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """Return a state with the cards that the player cannot see dealt anew, and no history."""
        return State(self.get_game(), self.play.redealt(player, int(sampler() * 2**53)))

    def __repr__(self) -> str:
        return f"<State of {self.play.episode.game!r}>"

    def __str__(self) -> str:
        episode = self.play.episode
        return "\n".join((str(episode), str(episode.game.position()), *self.play.thrown))


class Observer:
    """One seat's observation, or with `recall` its information state, which has no tensor."""

    def __init__(self, features: Features, recall: bool) -> None:
        self.recall = recall
        self.tensor = None if recall else np.zeros(features.size, np.float32)
        self.dict = {} if self.tensor is None else features.split(self.tensor)

    def set_from(self, state: State, player: int) -> None:
        """Fill `tensor` with a player's observation."""
        if self.tensor is not None:
            self.tensor[:] = state.play.episode.vector(player)

    def string_from(self, state: State, player: int) -> str:
        """Return a player's observation or information state as text."""
        log = state.play.known_to(player) if self.recall else []
        return "\n".join([*log, state.play.episode.text(player)])


class Game(pyspiel.Game):  # type: ignore[misc]
    """The game that `pyspiel.load_game` returns. `words` maps action numbers to words."""

    name: ClassVar[str]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = {**_DEFAULTS, **(params or {})}
        players = self._players(params["players"], params["monsters"])
        game = new_game(self.name, players, seed=0, chance="manual", **_options(params))
        self.start = StateData(episode := Episode.begin(game, params["max_turns"]))
        self.start.log_events()
        self.words = episode.vocabulary.words
        self.features = episode.features
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.words),
            max_chance_outcomes=len(self.words),
            num_players=len(players),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=episode.steps_left,
        )
        if params["monsters"]:  # in the form that OpenSpiel can read back from a game's name
            params |= {"players": len(players), "monsters": "+".join(map(slug, players))}
        for name in _TEXTS:
            params[name] = _escape(params[name])
        for name in _LISTS:
            params[name] = "+".join(map(_escape, params[name].split("+")))
        if params["tower_face"].isdecimal():  # or it would be read back as a number
            params["tower_face"] = f"'{params['tower_face']}'"
        super().__init__(self.game_type(), info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling restores only the C++ half of a game.
        return type(self), (self.get_parameters(),)

    def _players(self, count: int, monsters: str) -> Any:
        if not monsters:
            return resolve_players(self.name, count)
        if self.name == RACE:
            raise BadInput("monsters: the race has none; give the number of players")
        named = monsters.replace(",", "+").split("+")
        if count not in (_DEFAULTS["players"], len(named)):
            raise BadInput(f"monsters: expected {count}, joined by '+', not {quote(monsters)}")
        return named

    @classmethod
    def game_type(cls) -> Any:
        """Return the GameType that describes this game to OpenSpiel."""
        kind, race = pyspiel.GameType, cls.name == RACE
        seats, information = seats_in(cls.name), kind.Information
        return kind(
            short_name=f"kotx_{cls.name.replace('-', '_')}",
            long_name=f"kotx: {cls.name}",
            dynamics=kind.Dynamics.SEQUENTIAL,
            chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
            information=(
                information.PERFECT_INFORMATION if race else information.IMPERFECT_INFORMATION
            ),
            utility=kind.Utility.ZERO_SUM,
            reward_model=kind.RewardModel.TERMINAL,
            max_num_players=seats[-1],
            min_num_players=seats[0],
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification=_DEFAULTS,
        )

    def new_initial_state(self) -> State:
        """Return the state before the first throw or draw."""
        return State(self, deepcopy(self.start))

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> Observer | None:
        """Return an observer of one seat's whole view, or None for any other type."""
        if params:
            raise BadInput(f"an observation takes no parameters, not {quote(params)}")
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        own = wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return (
            Observer(self.features, wanted.perfect_recall) if own and wanted.public_info else None
        )


def _escape(text: str) -> str:
    """Percent-encode text that OpenSpiel could not read back from a game's name.

    A state is cloned and serialised with that name, which has no way to quote.
    """
    return _ESCAPED + parse.quote(text) if _RESERVED & set(text) else text


def _unescape(text: str) -> str:
    return parse.unquote(text.removeprefix(_ESCAPED)) if text.startswith(_ESCAPED) else text


def _options(params: Mapping[str, Any]) -> dict[str, Any]:
    """Turn OpenSpiel's parameters into options of `new_game`."""
    options = {name: params[name] for name, usual in _OPTIONS.items() if params[name] != usual}
    for name in options.keys() & _TEXTS:
        options[name] = _unescape(options[name])
    for name in options.keys() & _LISTS:
        options[name] = [*map(_unescape, options[name].split("+"))]
    if "evolutions_for" in options:  # a parameter has one type, so the list has a name of its own
        if not params["evolutions"]:
            raise BadInput("evolutions_for: the evolutions are switched off")
        options["evolutions"] = options.pop("evolutions_for")
    if "tower_face" in options:
        options["tower_face"] = options["tower_face"].strip("'")
    return options


class Tokyo(Game):
    """King of Tokyo, registered as `kotx_tokyo`."""

    name = "tokyo"


class NewYork(Game):
    """King of New York, registered as `kotx_new_york`."""

    name = "new-york"


class Race(Game):
    """The 1963 race, registered as `kotx_race`."""

    name = RACE


for _game in (Tokyo, NewYork, Race):
    pyspiel.register_game(_game.game_type(), _game)
