import pickle
import random
from collections import Counter
from copy import copy, deepcopy

import pytest

pytest.importorskip("pyspiel")

import attrs
import numpy as np
import openspiel_search
import pyspiel
from adapting import EIGHT_DECKS, EXPANSIONS, GAMES, import_without
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import evaluate_bots, generate_playthrough, mcts, tabular_qlearner
from open_spiel.python.bots.uniform_random import UniformRandomBot
from open_spiel.python.observation import make_observation

import kotx
import kotx.adapters.openspiel
from kotx.assembly.setups import Setup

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


@pytest.mark.parametrize("monsters", EIGHT_DECKS)
def test_openspiels_random_sim_test_with_a_draft(monsters):
    game = pyspiel.load_game(f"kotx_tokyo(monsters={'+'.join(monsters)},draft=true,max_turns=6)")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_some_monsters_alone_may_have_decks():
    name = str(pyspiel.load_game("kotx_tokyo(players=3,evolutions_for=king-kong+alienoid)"))
    assert [len(deck) for deck in after(name).view(0).plugins["evolutions"].cards] == [8, 0, 8]
    with pytest.raises(kotx.BadInput, match="switched off"):
        pyspiel.load_game("kotx_tokyo(evolutions=false,evolutions_for=king-kong)")


def test_a_draft_pick_is_known_only_to_its_seat():
    start = after("kotx_tokyo(draft=true,cards=false)")
    state = next(state for state in wander(start) if not state.is_chance_node())
    assert (state.current_player(), state.view(0).moment) == (0, "draft")
    one, other = (state.child(action) for action in state.legal_actions()[:2])
    assert knowledge(one, 0) != knowledge(other, 0)
    assert knowledge(one, 1) == knowledge(other, 1)


def test_information_set_search_plays_a_whole_game():
    end = openspiel_search.play(simulations=2)
    assert not end.truncated
    assert sorted(end.returns()) == [-1, 1]
    assert end.view(0).outcome.winners == (end.returns().index(1),)


@pytest.mark.parametrize("name", NAMES)
def test_openspiels_playthrough(name):
    text = generate_playthrough.playthrough(f"{name}(max_turns=1)", None, seed=1)
    assert "IsTerminal() = True" in text


@pytest.mark.parametrize("name", NAMES)
def test_pythons_mcts_plays_through_evaluate_bots(name):
    game, luck = pyspiel.load_game(name, {"max_turns": 3}), np.random.RandomState(1)
    searcher = mcts.MCTSBot(game, 1.4, 2, mcts.RandomRolloutEvaluator(1, luck), random_state=luck)
    state = game.new_initial_state()
    evaluate_bots.evaluate_bots(state, [searcher, UniformRandomBot(1, luck)], luck)
    assert state.is_terminal()


@pytest.mark.parametrize("name", NAMES)
def test_the_random_bots_of_cpp_play_a_whole_game(name):
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in (0, 1)]
    assert sorted(pyspiel.evaluate_bots(after(name), bots, 1)) == [-1, 1]


@pytest.mark.parametrize("name", NAMES)
def test_q_learners_play_a_whole_game_in_the_rl_environment(name):
    np.random.seed(1)  # the learners have no generator of their own
    table = rl_environment.Environment(name)
    table.seed(1)
    actions = table.action_spec()["num_actions"]
    learners = [tabular_qlearner.QLearner(seat, actions) for seat in (0, 1)]
    step = table.reset()
    while not step.last():
        step = table.step([learners[step.current_player()].step(step).action])
    assert sorted(step.rewards) == [-1, 1]


@pytest.mark.parametrize(
    ("public", "private"), [(True, "NONE"), (False, "SINGLE_PLAYER"), (True, "ALL_PLAYERS")]
)
def test_an_unsupported_observer_is_none(public, private):
    private = getattr(pyspiel.PrivateInfoType, private)
    kind = pyspiel.IIGObservationType(
        public_info=public, perfect_recall=False, private_info=private
    )
    assert make_observation(pyspiel.load_game(PLAIN), kind) is None


@pytest.mark.parametrize("twin_of", [copy, deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copied_game_is_whole(twin_of):
    game = pyspiel.load_game(
        "kotx_tokyo", {"monsters": "King Kong, rob, mantis", "tower_face": "2"}
    )
    twin = twin_of(game)
    assert (str(twin), twin.words) == (str(game), game.words)
    assert knowledge(twin.new_initial_state(), 2) == knowledge(game.new_initial_state(), 2)


def test_all_that_decides_the_rules_is_a_parameter():
    parameters = pyspiel.load_game(PLAIN).get_parameters()
    for_old_saves = {"stand_ins"}
    assert attrs.fields_dict(Setup).keys() - parameters.keys() == {"game", "seats", *for_old_saves}


@pytest.mark.parametrize("skip", [False, True])
def test_skip_passes_leaves_no_seat_with_only_a_pass(skip):
    game = pyspiel.load_game("kotx_tokyo", {**KONGS, "skip_passes": skip, "max_turns": 20})
    only_pass = [game.words.index("pass")]
    states = wander(after(str(game)))
    assert any(state.legal_actions() == only_pass for state in states) != skip


def test_the_two_player_variant_pays_energy_for_entering():
    name = "kotx_tokyo(evolutions=false,cards=false,two_player_variant=true)"
    me = after(name, f"{FIRST} 1 1 2 2 3 3 stop").view(0).me
    assert (me.place, me.stars, me.energy) == ("city", 0, 1)


def test_a_pack_beauty_and_a_tower_face_survive_the_games_name(tmp_path):
    pack = tmp_path / "my pack.toml"
    pack.write_text("""
        version = 1
        [tokyo.tower]
        name = "The Stump"
        face = "1"
        count = 2
        levels = [{ name = "top" }]
        basis = "adapted"
    """)

    def plugins(**params):
        name = str(pyspiel.load_game("kotx_tokyo", params))
        return after(name).view(0).plugins

    tower = plugins(pack=str(pack), tower_face="2")["tower"].tower
    assert (tower.name, tower.face) == ("The Stump", "2")
    assert plugins(beauty=0)["beauty"].holder == 0


@pytest.mark.parametrize("parameter", ["pack", "expansions"])
@pytest.mark.parametrize("name", ["moth (1).toml", "a,b=c.toml", "100%28.toml", "(100%28).toml"])
def test_a_path_may_hold_the_punctuation_of_a_games_name(tmp_path, parameter, name):
    (file := tmp_path / name).write_text('monsters = ["Big Moth"]')
    params = {parameter: str(file), "monsters": "big-moth+rob", "tower": False}
    game = pyspiel.load_game("kotx_tokyo", params)
    state = game.new_initial_state()
    copies = (
        state.clone(),
        pickle.loads(pickle.dumps(state)),
        pyspiel.load_game(str(game)).new_initial_state(),
    )
    assert [copy.view(0).me.name for copy in copies] == ["Big Moth"] * 3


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


@pytest.mark.parametrize(("name", "skip"), [*[(name, False) for name in NAMES], (NAMES[0], True)])
def test_resampling_never_changes_the_players_own_information_state(name, skip):
    luck, watched = random.Random(0), 0
    kongs = {"players": 3} if "race" in name else {"monsters": "king-kong+king-kong+king-kong"}
    params = {**kongs, "max_turns": 6, "skip_passes": skip}
    for state in wander(pyspiel.load_game(name, params).new_initial_state()):
        if (chance := state.play.episode.game.chance) and chance.verb == "draw":
            continue
        for seat in range(3):
            guess = state.resample_from_infostate(seat, luck.random)
            assert guess.current_player() == state.current_player()
            assert knowledge(guess, seat) == knowledge(state, seat)
            watched += state.current_player() not in (seat, -1)
    assert watched > 5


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


@pytest.mark.parametrize("seat", [-1, 2])
def test_the_tensor_is_openspiels_own_and_only_a_seat_has_one(seat):
    state = after(PLAIN, f"{FIRST} 1 1 1 2 2 3 reroll")
    assert state.observation_tensor() == pyspiel.State.observation_tensor(state, 0)
    with pytest.raises(kotx.BadInput, match="seats are numbered 0 to 1"):
        state.observation_tensor(seat)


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
        ("kotx_tokyo(board=missing.toml)", "missing.toml"),
        ("kotx_tokyo(plugins=one+two)", "unknown plugin 'one'"),
        ("kotx_new_york(two_player_variant=true)", "only Tokyo"),
        ("kotx_race(skip_passes=true)", "the race has no such option"),
        ("kotx_tokyo(max_turns=0)", "max_turns"),
    ],
)
def test_bad_parameters_are_refused(name, message):
    with pytest.raises(kotx.KotxError, match=message):
        pyspiel.load_game(name)


def test_a_missing_extra_names_the_command():
    said = import_without("pyspiel", "openspiel")
    assert said.startswith("True ")
    assert "pip install 'path/to/kotx[openspiel]'" in said


@pytest.mark.parametrize("expansions", ["+".join(names) for names in EXPANSIONS])
def test_openspiels_random_sim_test_with_expansions(expansions):
    game = pyspiel.load_game(f"kotx_tokyo(expansions={expansions},max_turns=4)")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    text = pyspiel.serialize_game_and_state(game, game.new_initial_state())
    twin, _ = pyspiel.deserialize_game_and_state(text)
    assert twin.get_parameters()["expansions"] == expansions


def test_each_extra_die_is_a_chance_node_with_the_odds_of_its_sides():
    name = "kotx_tokyo(evolutions=false,cards=false,expansions=anubis+berserk)"
    smashes = "smash smash smash smash 1 2 fate-river stop"
    state = after(name, f"hoteps-peace {FIRST} 1 1 2 2 3 3 fate-river stop {smashes} stay")
    for word in ["1", "1", "2", "2", "3", "3", "fate-river", "stop", "1", "1", "1", "1", "1", "1"]:
        state.apply_action(state.string_to_action(word))
    once = ("energy", "double-energy", "double-smash", "skull")
    sides = {f"berserk-{face}": 1 / 6 for face in once} | {"berserk-smash": 2 / 6}
    assert odds(state) == pytest.approx(sides)
    state.apply_action(state.string_to_action("berserk-skull"))
    assert odds(state) == {f"fate-{face}": 1 / 4 for face in ("eye", "river", "snake", "ankh")}
    state.apply_action(state.string_to_action("fate-eye"))
    assert state.view(1).dice == (*"111111", "berserk-skull", "fate-eye")


def test_a_seat_recalls_the_card_that_it_drew_and_did_not_keep():
    state = after("kotx_tokyo(cards=false)", "jet-club monkey-leap jet-club")
    assert "monkey-leap" in state.information_state_string(0).partition(": keep jet-club")[0]


@pytest.mark.parametrize("name", NAMES[:2])
def test_an_information_state_is_the_same_however_late_it_is_first_read(name):
    early, late = (after(f"{name}(max_turns=3)") for _ in range(2))
    for state in wander(early):
        state.information_state_string(0)
    for action in early.history():
        late.apply_action(action)
    assert knowledge(late.clone(), 0) == knowledge(early, 0)
    assert knowledge(pickle.loads(pickle.dumps(late)), 1) == knowledge(early, 1)


def test_a_resampled_state_holds_none_of_the_true_tables():
    state = after("kotx_tokyo(cards=false)", "jet-club monkey-leap jet-club")
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    guess = state.resample_from_infostate(0, random.Random(0).random)
    assert {type(line) for _, line in guess.play.log} == {str}


def test_a_clone_that_moves_on_leaves_the_originals_observation_alone():
    state = after(PLAIN, f"{FIRST} 1 1 1 2 2 3")
    child = state.child(state.string_to_action("stop"))
    moved = child.observation_tensor(0)
    assert state.observation_tensor(0) == after(PLAIN, f"{FIRST} 1 1 1 2 2 3").observation_tensor(0)
    assert state.observation_tensor(0) != moved == child.observation_tensor(0)
