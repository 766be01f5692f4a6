import pickle
import random
from collections import Counter

import openspiel_search
import pyspiel
import pytest
from adapting import GAMES, import_without
from open_spiel.python.observation import make_observation

import kotx
import kotx.adapters.openspiel

NAMES = [f"kotx_{game.replace('-', '_')}" for game in GAMES]
PLAIN = "kotx_tokyo(evolutions=false,cards=false)"
FIRST = "smash 1 1 1 1 1  1 1 1 1 1 1"  # the throws that have seat 0 start
KONGS = {"monsters": "king-kong+king-kong"}


def after(name, words=""):
    state = pyspiel.load_game(name).new_initial_state()
    for word in words.split():
        state.apply_action(state.string_to_action(word))
    return state


def wander(state, seed=0):
    """Take random steps to the end, and yield before each."""
    luck = random.Random(seed)
    while not state.is_terminal():
        yield state
        state.apply_action(luck.choice(state.legal_actions()))


def odds(state):
    return {state.action_to_string(outcome): p for outcome, p in state.chance_outcomes()}


def knowledge(state, seat):
    strings = state.information_state_string(seat), state.observation_string(seat)
    return (*strings, state.observation_tensor(seat), state.legal_actions(seat))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("params", [{}, {"players": 4, "max_turns": 8}])
def test_openspiels_random_sim_test(name, params):
    game = pyspiel.load_game(name, params)
    pyspiel.random_sim_test(game, num_sims=1 if params else 2, serialize=True, verbose=False)


def test_information_set_search_plays_a_whole_game():
    end = openspiel_search.play(simulations=2)
    assert not end.truncated
    assert sorted(end.returns()) == [-1, 1]
    assert end.view(0).outcome.winners == (end.returns().index(1),)


def test_a_throw_die_by_die_has_the_engines_odds():
    state = after(PLAIN, f"{FIRST} 1 1 2 2 3 smash reroll 1 2 3 (end)")
    engine = state.play.episode.game.chance.outcomes()
    found = Counter()

    def throw(state, chance):
        if state.is_chance_node():
            for outcome, p in state.chance_outcomes():
                throw(state.child(outcome), chance * p)
        else:
            new = Counter(state.view(0).dice) - Counter(["1", "2", "smash"])
            found[f"roll {' '.join(sorted(new.elements()))}"] += chance

    throw(state, 1)
    assert found == pytest.approx(engine)
    assert found["roll 1 2 3"] == pytest.approx(6 / 216)


@pytest.mark.parametrize("name", NAMES)
def test_draws_and_spins_have_the_engines_odds(name):
    picks = 0
    for state in wander(after(name)):
        chance = state.play.episode.game.chance
        if chance and chance.verb != "roll":
            picks += 1
            ours = {f"{chance.verb} {word}": p for word, p in odds(state).items()}
            assert ours == pytest.approx(chance.outcomes())
    assert picks > 2


@pytest.mark.parametrize("name", NAMES[:2])
def test_resampling_changes_only_what_the_player_cannot_know(name):
    luck, changed = random.Random(0), 0
    for state in wander(pyspiel.load_game(name, {**KONGS, "max_turns": 8}).new_initial_state()):
        if (seat := state.current_player()) >= 0:
            guess = state.resample_from_infostate(seat, luck.random)
            assert knowledge(guess, seat) == knowledge(state, seat)
            assert guess.history() == []
            assert "\n> " not in guess.information_state_string(1 - seat)
            changed += guess.observation_string(1 - seat) != state.observation_string(1 - seat)
    assert changed > 5


def test_a_rivals_draws_and_choice_of_evolution_stay_secret_and_are_recalled():
    def play(pick):
        state = after("kotx_tokyo(cards=false)")
        for _ in range(3):  # two draws, and keeping one
            state.apply_action(state.legal_actions()[pick])
        return state

    one, other = play(0), play(-1)
    assert knowledge(one, 1) == knowledge(other, 1)
    assert one.observation_string(0) != other.observation_string(0)
    assert f": keep {one.view(0).plugins['evolutions'].hand[0]}" in one.information_state_string(0)


def test_the_cap_is_a_truncation_and_no_result():
    name = "kotx_tokyo(evolutions=false,cards=false,max_turns=1)"
    state = after(name, f"{FIRST} 1 1 2 2 3 3")
    assert not state.truncated
    state.apply_action(state.string_to_action("stop"))
    assert (state.is_terminal(), state.truncated, state.returns()) == (True, True, [0, 0])
    assert state.view(0).outcome is None


def test_no_history_outgrows_the_stated_length_though_ties_could_go_on_for_ever():
    state = after("kotx_tokyo(evolutions=false,cards=false,max_turns=1)")
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert state.truncated
    assert len(state.history()) == state.get_game().max_game_length()


@pytest.mark.parametrize("words", ["smash 1", f"{FIRST} 1 1 2 2 3 3 reroll 1"])
def test_a_state_in_mid_throw_or_mid_action_clones_pickles_and_refuses_the_illegal(words):
    state = after(PLAIN, words)
    before = str(state), state.history()
    with pytest.raises(kotx.IllegalAction):
        state.apply_action(state.get_game().words.index("sweep"))
    twins = [state.clone(), pickle.loads(pickle.dumps(state))]
    for twin in twins:
        assert [*wander(twin)]
    assert (str(state), state.history()) == before
    assert knowledge(twins[0], 0) == knowledge(twins[1], 0)


def test_an_observation_has_named_segments():
    state = after(PLAIN, f"{FIRST} 1 1 1 2 2 3 stop")
    observation = make_observation(state.get_game())
    observation.set_from(state, 1)
    assert observation.dict["stars"].tolist() == [0, 2]  # three 1s, and entering Tokyo
    assert observation.tensor.tolist() == state.observation_tensor(1)


def test_monsters_are_named_in_text_that_survives_the_games_name():
    game = pyspiel.load_game("kotx_new_york", {"monsters": "King Kong, rob, mantis"})
    again = pyspiel.load_game(str(game)).new_initial_state()
    assert [monster.id for monster in again.view(0).monsters] == ["king-kong", "rob", "mantis"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("kotx_race(players=5)", "2 to 4, not 5"),
        ("kotx_race(monsters=rob+mantis)", "the race has none"),
        ("kotx_tokyo(players=3,monsters=rob+mantis)", "expected 3"),
        ("kotx_tokyo(monsters=rob+mantiss)", "did you mean 'mantis'"),
        ("kotx_tokyo(max_turns=0)", "max_turns"),
    ],
)
def test_bad_parameters_are_refused(name, message):
    with pytest.raises(kotx.BadInput, match=message):
        pyspiel.load_game(name)


def test_a_missing_extra_names_the_command():
    said = import_without("pyspiel", "openspiel")
    assert said.startswith("True ")
    assert "pip install 'path/to/kotx[openspiel]'" in said
