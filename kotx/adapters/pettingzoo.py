"""The three games as PettingZoo AEC environments."""

from collections.abc import Mapping
from math import prod
from typing import Any

from kotx.adapters import requires_extra
from kotx.assembly.new import Players, new_game
from kotx.bots import Bot, ask, derived_seed, make_bot
from kotx.core.actions import PASS
from kotx.core.chance import Rng, is_manual
from kotx.core.errors import BadInput, IllegalAction, describe_unknown, quote
from kotx.core.game import Game
from kotx.core.table import parse_seat

with requires_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

    from kotx.adapters.episode import MAX_TURNS, Episode, resolve_players
    from kotx.adapters.features import Features

__all__ = ["Env", "env"]

_SEEDS = 2**53
_RENDER_MODES = ("ansi", "human")


class Env(AECEnv):  # type: ignore[misc]
    """A game as a PettingZoo AEC environment.

    Each step plays one word of an action. The agent `player_N` has seat N. An agent that can only
    pass is not selected: the environment passes for it.
    """

    def __init__(
        self,
        game: str = "tokyo",
        players: Players | int = 2,
        *,
        bots: Mapping[Any, str | Bot] | None = None,
        max_turns: int = MAX_TURNS,
        render_mode: str | None = None,
        seed: int | None = None,
        **options: Any,
    ) -> None:
        """Create the environment and reset it. Raise BadInput if an argument is invalid.

        Args:
            game: `"tokyo"`, `"new-york"` or `"race"`.
            players: as for `kotx.new_game`, or a number of seats to fill with the usual players.
            bots: the seats that are not agents, by id or number, each with a bundled bot's name or
                an object with `choose(view)`. They move inside `reset` and `step`.
            max_turns: a game that lasts longer than this is truncated, with no rewards.
            render_mode: `"ansi"` makes `render` return text, and `"human"` prints it after each
                action.
            seed: the seed for the first `reset`.
            options: any other options of `kotx.new_game`, except manual chance.
        """
        if render_mode not in (None, *_RENDER_MODES):
            raise BadInput(f"render_mode: {describe_unknown('mode', render_mode, _RENDER_MODES)}")
        if is_manual(options.get("chance", "seeded")):
            raise BadInput("chance: the environment throws its own dice; OpenSpiel's does not")
        if not isinstance(bots, Mapping | None):
            raise BadInput(f"bots: expected a dict such as {{1: 'random'}}, not {quote(bots)}")
        self._given_bots = dict(bots or {})
        self.render_mode = render_mode
        self._max_turns = _to_python(max_turns)
        self._options = {
            "game": game,
            "players": resolve_players(game, _to_python(players)),
            **options,
        }
        self._seeds = Rng.seeded(None)
        self.reset(seed)
        name = f"kotx_{self.game.rules.setup.game.replace('-', '_')}_v2"
        self.metadata = {"name": name, "render_modes": [*_RENDER_MODES], "is_parallelizable": False}
        self.action_spaces = {a: spaces.Discrete(len(self.words)) for a in self.possible_agents}
        self.observation_spaces = {a: self._observation_space() for a in self.possible_agents}

    def _observation_space(self) -> spaces.Dict:
        counts = spaces.Box(0, np.finfo(np.float32).max, (self.features.size,), np.float32)
        mask = spaces.Box(0, 1, (len(self.words),), np.int8)
        return spaces.Dict({"observation": counts, "action_mask": mask})

    @property
    def game(self) -> Game[Any]:
        """The underlying game, secrets included. Change it only through `step`."""
        return self._episode.game

    @property
    def words(self) -> tuple[str, ...]:
        """The word that each action number stands for."""
        return self._episode.vocabulary.words

    @property
    def features(self) -> Features:
        """The layout of an observation."""
        return self._episode.features

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return an agent's space of observations and action masks."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return an agent's action space, which has one action for each word."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Begin the game that `new_game` gives for this seed. It also seeds the later resets."""
        if (seed := _to_python(seed)) is None:
            seed = self._seeds.below(_SEEDS)
        else:
            self._seeds = Rng.seeded(seed)
        game = new_game(seed=seed, **self._options)
        self._episode = Episode.begin(game, self._max_turns)
        self._bots = _seat_bots(self._given_bots, game, seed)
        self._seats = {f"player_{n}": n for n in range(len(game.players)) if n not in self._bots}
        self.possible_agents, self.agents = [*self._seats], [*self._seats]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._play_on()
        self._select()

    def step(self, action: Any) -> None:
        """Play the selected agent's next word, given as a number or a one-element array."""
        episode = self._episode
        if episode.decider in self._bots or self._must_pass():
            cause = "a bot failed to move" if episode.decider in self._bots else "a pass failed"
            raise IllegalAction(f"{cause}, so the game cannot go on; call reset()")
        if episode.decider is not None:
            if complete := episode.add_word(_to_python(action)):
                episode.apply(complete)
                self._play_on()
            self._select()
            if complete and self.render_mode == "human":
                self.render()
        elif action is None and self.agents:
            self._was_dead_step(None)
        else:
            leave = "each agent left steps once with None, and then reset() begins another"
            raise IllegalAction(f"action {quote(action)} is not legal: the game has ended; {leave}")

    def _play_on(self) -> None:
        """Play bots' moves and agents' forced passes, and keep the events for `render`."""
        episode, game = self._episode, self.game
        self._events = game.events.copy()
        while (seat := episode.decider) is not None:
            if seat in self._bots:
                episode.apply(ask(self._bots[seat], game))
            elif self._must_pass():
                episode.apply(PASS)
            else:
                break
            self._events += game.events

    def _must_pass(self) -> bool:
        return self._episode.decider is not None and self.game.legal_actions() == (PASS,)

    def _select(self) -> None:
        episode = self._episode
        if episode.decider is not None:
            self.agent_selection = f"player_{episode.decider}"
        else:
            self.agent_selection, returns = self.agents[0], episode.returns()
            self.rewards = {agent: returns[seat] for agent, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, not episode.truncated)
            self.truncations = dict.fromkeys(self.agents, episode.truncated)
            self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return an agent's observation vector and action mask."""
        if agent not in self._seats:
            raise BadInput(describe_unknown("agent", agent, self._seats))
        episode, seat = self._episode, self._seats[agent]
        mask = np.zeros(len(episode.vocabulary.words), np.int8)
        for word in episode.prefix.branches if seat == episode.decider else ():
            mask[word] = 1
        return {"observation": episode.vector(seat), "action_mask": mask}

    def render(self) -> str | None:
        """Return or print the events since an agent's last action, and the table."""
        text = "\n".join(map(str, (*self._events, self._episode)))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing, as the environment holds no resources."""

    def __repr__(self) -> str:
        return f"<Env {self.metadata['name']} of {self.game!r}>"


def _seat_bots(given: Mapping[Any, str | Bot], game: Game[Any], seed: int) -> dict[int, Bot]:
    """Return the bots by seat number. Bundled ones are made anew, from the game's seed."""
    bots: dict[int, Bot] = {}
    for key, bot in given.items():
        if (seat := parse_seat(_to_python(key), game.players, "bots")) in bots:
            raise BadInput(f"bots: seat {seat} ({game.players[seat].id}) is given twice")
        if isinstance(bot, str):
            bot = make_bot(bot, derived_seed(seed, seat), game.rules.setup.game)
        elif isinstance(bot, type) or not hasattr(bot, "choose"):
            expected = "a bot's name or an instance with choose(view)"
            raise BadInput(f"bots: expected {expected}, not {quote(bot)}")
        bots[seat] = bot
    if len(bots) == len(game.players):
        raise BadInput("bots: every seat has a bot; leave at least one for an agent")
    return bots


def _to_python(number: Any) -> Any:
    """Return the Python number in a NumPy scalar, or in an array or tensor of one element."""
    return number.item() if hasattr(number, "shape") and prod(number.shape) == 1 else number


env = Env
"""An alias of `Env`, under the name that PettingZoo's own environments use."""
