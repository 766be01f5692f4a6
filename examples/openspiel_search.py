"""OpenSpiel's information-set MCTS plays a whole game of King of Tokyo against a random player.

Usage: python examples/openspiel_search.py [SIMULATIONS]
"""

import sys

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import kotx.adapters.openspiel  # noqa: F401 - registers the games


def play(simulations, seed=1):
    game = pyspiel.load_game("kotx_tokyo", {"monsters": "king-kong+gigazaur"})
    luck = np.random.RandomState(seed)
    rollouts = mcts.RandomRolloutEvaluator(1, luck)
    searcher = ismcts.ISMCTSBot(game, rollouts, 1.4, simulations, random_state=luck)
    # The bot's own sampler has no seed, so the game would not repeat.
    searcher.set_resampler(lambda state, seat: state.resample_from_infostate(seat, luck.uniform))
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(luck.choice(outcomes, p=odds))
        elif state.current_player() == 0:
            state.apply_action(searcher.step(state))
        else:
            state.apply_action(luck.choice(state.legal_actions()))
    return state


if __name__ == "__main__":
    end = play(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
    print(end.information_state_string(0))
    print("Returns:", end.returns())
