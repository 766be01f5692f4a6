import pickle
import random
from copy import deepcopy
from functools import partial

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
from adapting import EIGHT_DECKS, EXPANSIONS, GAMES, import_without
from pettingzoo.test import api_test, render_test, seed_test
from weather import WEATHER

import kotx
from kotx.adapters.episode import Episode
from kotx.adapters.pettingzoo import env
from kotx.assembly.roster import roster
from kotx.core.actions import PASS
from kotx.core.steps import Decision, Step, step
from kotx.kaiju import Offer, Plugin, Segment

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # of dict observations
PLAIN = {"evolutions": False, "cards": False}
ARRAYS = [np.array([0]), np.array([2.0]), np.array([2, 3]), np.array([], int)]
ROLL = ["1 1 2 heart smash smash"]


def allowed(table):
    mask = table.observe(table.agent_selection)["action_mask"]
    return [table.words[number] for number in mask.nonzero()[0]]


def say(table, words):
    for word in words.split():
        table.step(table.words.index(word))


def seen(table, agent):
    return table.features.split(table.observe(agent)["observation"])


def wander(table, steps):
    """Take random steps, and yield before each."""
    luck = random.Random(0)
    for _ in range(steps):
        if table.game.over:
            table.reset()
        yield
        say(table, luck.choice(allowed(table)))


def endings(table):
    """Each agent's last reward, termination and truncation."""
    found = {}
    for agent in table.agent_iter():
        found[agent] = table.last()[1:4]
        table.step(None)
    return found


def all_that_can_be_spelt(prefix):
    for word in prefix.branches:
        said = prefix.after(word)
        yield from [said] if isinstance(said, str) else all_that_can_be_spelt(said)


class Offering(kotx.Plugin):
    """Offers these actions in the buy phase, without end."""

    name = "offering"

    def __init__(self, *texts):
        self.texts = texts

    @kotx.hook
    def buy(self, table, moment):
        return [Offer(moment.seat, text) for text in self.texts]


def offered(*texts, **options):
    table = env("tokyo", 3, first=1, plugins=[Offering(*texts)], **PLAIN, **options)
    say(table, "stop")
    return table


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("players", "max_turns"), [(2, 1000), (4, 1000), (3, 2)])
def test_pettingzoos_api_test(game, players, max_turns):
    api_test(env(game, players, max_turns=max_turns, render_mode="ansi"), num_cycles=150)


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_seed_test(game):
    seed_test(lambda: env(game, 3), num_cycles=50)


def test_a_seed_gives_the_librarys_game_and_settles_later_resets():
    one, other = env("race"), env("race")
    one.reset(seed=np.int64(7))
    other.reset(seed=7)
    first = kotx.dumps(one.game)
    assert first == kotx.dumps(kotx.new_game("race", ["player-0", "player-1"], seed=7))
    one.reset()
    other.reset()
    assert kotx.dumps(one.game) == kotx.dumps(other.game) != first


def test_a_reroll_is_spelt_die_by_die():
    table = env("tokyo", first=0, dice=[*ROLL, "3 3 3"], **PLAIN)
    assert allowed(table) == ["reroll", "stop"]
    say(table, "reroll")
    assert allowed(table) == ["1", "2", "heart", "smash"]
    say(table, "1 1")
    assert allowed(table) == ["(end)", "2", "heart", "smash"]
    assert seen(table, "player_0")["spelt"][table.words.index("1")] == 2
    assert not seen(table, "player_1")["spelt"].any()
    assert not table.observe("player_1")["action_mask"].any()
    say(table, "smash (end)")
    assert table.game.view(0).dice == ("2", "3", "3", "3", "heart", "smash")


def test_forced_words_are_skipped_but_every_decision_takes_a_step():
    table = env("race", first=0, dice=["3 2"])
    assert allowed(table) == ["spin"]
    say(table, "spin")
    assert allowed(table) == ["sixth-avenue-3", "broadway-3", "west-street-3"]
    say(table, "broadway-3")
    assert table.game.view(0).markers[0] == "broadway-3"


def kong_with(card, **options):
    """Rob is about to resolve a smash, and Kong, in Tokyo, has this card in his hand."""
    position = {"active": 0, "seats": [{}, {"place": "city", "hand": [card]}]}
    options |= {"position": position, "dice": ROLL * 2, "cards": False, "seed": 1}
    return env("tokyo", ["rob", "king-kong"], evolutions=["king-kong"], **options)


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_the_environment_takes_the_forced_passes_and_no_other_decision(game):
    table, passes = env(game, 3, seed=1, render_mode="ansi"), 0
    twin = kotx.new_game(game, [player.id for player in table.game.players], seed=1)
    luck, events = random.Random(0), [*twin.events]
    while twin.turn < 12:
        if twin.legal_actions() == ("pass",):
            events += twin.apply("pass")
            passes += 1
            continue
        assert table.agent_selection == f"player_{twin.decider}"
        assert table.game.position() == twin.position()
        assert table.render().startswith("\n".join(map(str, events)))
        action = luck.choice(twin.legal_actions())
        events, before = [*twin.apply(action)], table.game.events
        while table.game.events is before:
            prefix = table._episode.prefix
            table.step(next(w for w, to in prefix.branches.items() if action in dict(to).values()))
    assert passes


def test_an_agent_cannot_tell_a_rivals_forced_pass_from_a_chosen_one():
    def robs_observations(table):
        observed, asked = [], 0
        while table.game.turn < 2:
            if table.agent_selection == "player_0":
                observed.append(table.last()[0]["observation"].tolist())
            else:
                asked += 1
            say(table, next(word for word in ("stop", "pass", "stay") if word in allowed(table)))
        return observed, asked

    unplayable, playable = map(robs_observations, map(kong_with, ("son-of-kong-kiko", "jet-club")))
    assert playable[0] == unplayable[0]
    assert playable[1] > unplayable[1]


@step("test.nagging")
class Nag(Step):
    """Has seat 0 pass without end, or fails after the first pass."""

    fails: bool
    asked: bool = False

    def run(self, game):
        if self.fails and self.asked:
            raise RuntimeError("no more")
        return Decision(0, "nag", {PASS: (Nag(self.fails, asked=True),)})


def nagged(fails):
    table = env("tokyo", first=0, dice=ROLL, max_turns=1, plugins=[Offering()], **PLAIN)
    table.game.agenda.insert(-1, Nag(fails))
    return table


def test_forced_passes_without_end_truncate():
    say(table := nagged(fails=False), "stop")
    assert [*endings(table).values()] == [(0, False, True)] * 2


def test_an_agent_cannot_go_on_after_a_forced_pass_that_failed():
    table = nagged(fails=True)
    with pytest.raises(RuntimeError, match="no more"):
        say(table, "stop")
    with pytest.raises(kotx.IllegalAction, match="a pass failed"):
        say(table, "pass")


def test_seats_are_spelt_clockwise_from_the_speaker_and_big_numbers_in_twenties():
    table = offered("use king-kong 1", "use alienoid 3", "use alienoid 43", "use alienoid 44")
    say(table, "use")
    assert allowed(table) == ["seat+1", "seat+2"]
    say(table, "seat+1")
    assert allowed(table) == ["3", "20+"]
    say(table, "20+")
    assert allowed(table) == ["3", "4"]


def test_a_word_that_no_plugin_declares_is_reported():
    with pytest.raises(kotx.PluginError, match=r"'gadget' in the action 'use gadget'.*words\(\)"):
        offered("use gadget")


@pytest.mark.parametrize("game", GAMES)
def test_every_legal_action_can_be_spelt_in_one_way_and_nothing_else(game):
    table = env(game, 4, seed=1)
    for _ in wander(table, 600):
        prefix = Episode.begin(table.game, 1000).prefix
        assert sorted(all_that_can_be_spelt(prefix)) == sorted(table.game.legal_actions())


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_every_power_card_can_be_spelt_and_observed_in_play(game):
    ids = env(game).game.rules.plugins["cards"].cards
    keeps = [card for card in ids if ids[card].kind == "keep"]
    places = ["city", "outside", "outside"] if game == "tokyo" else ["lower", "queens", "bronx"]
    for start in range(0, len(keeps), 9):
        seats = {
            name: {"place": places[n], "energy": 30, "cards": keeps[start + n : start + 9 : 3]}
            for n, name in enumerate(["king-kong", "rob", "mantis"])
        }
        table = env(game, [*seats], position={"seats": seats}, seed=start)
        assert seen(table, "player_0")["cards.held"].sum() == len(keeps[start : start + 9])
        for _ in wander(table, 300):
            assert allowed(table)


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_action_numbers_do_not_depend_on_options_or_seats(game):
    bare = env(game, ["rob", "mantis", "sheriff"], tower=False, **PLAIN)
    assert bare.words == env(game).words == env(game, EIGHT_DECKS[1], draft=True).words


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_every_bundled_deck_has_its_words_in_the_fixed_list(game):
    for monster in roster():
        assert env(game, [monster, "rob"]).words == env(game).words, "add them to numbering.toml"


@pytest.mark.parametrize(("game", "number"), [("tokyo", 133), ("new-york", 162)])
def test_new_words_do_not_renumber_those_that_policies_know(game, number):
    assert env(game).words[number] == "top"


@pytest.mark.parametrize("monsters", EIGHT_DECKS)
def test_pettingzoos_api_test_with_a_draft(monsters):
    api_test(env("tokyo", monsters, draft=True, evolutions=monsters[1:], seed=1), num_cycles=100)


@pytest.mark.parametrize("monsters", EIGHT_DECKS)
def test_every_evolution_can_be_spelt_and_observed_in_play(monsters):
    decks = env("tokyo", monsters).game.view(0).plugins["evolutions"].cards
    position = {"seats": [{"hand": [*deck], "energy": 9} for deck in decks]}
    table = env("tokyo", monsters, position=position, seed=1)
    for _ in wander(table, 1000):
        agent = table.agent_selection
        assert table.observation_space(agent).contains(table.observe(agent))


def test_lent_marked_and_copied_evolutions_are_observed():
    penguin = {
        "evolutions": ["freeze-ray", "icy-reflection"],
        "lent": {"freeze-ray": "meka-dragon"},
        "copying": {"icy-reflection": "target-acquired"},
        "lingering": ["encased-in-ice"],
        "marks": {"encased-in-ice": ["heart"]},
    }
    dragon = {"evolutions": ["target-acquired"], "marks": {"target-acquired": ["space-penguin"]}}
    seats = {"space-penguin": penguin, "meka-dragon": dragon, "rob": {}}
    table = env("tokyo", [*seats], position={"active": "rob", "seats": seats}, seed=1)
    assert {
        "evolutions.borrowed: seat+1/freeze-ray=1",
        "evolutions.copying: seat+0/target-acquired=1",
        "evolutions.lingering: seat+0/encased-in-ice=1",
        "evolutions.marked_faces: encased-in-ice/heart=1",
        "evolutions.marked_seats: target-acquired/seat+0=1",
    } <= {*table.features.text(table.game.view(0)).splitlines()}


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
@pytest.mark.parametrize("draft", [False, True])
def test_observations_do_not_depend_on_secrets(game, draft):
    table = env(game, EIGHT_DECKS[1] if draft else ["king-kong"] * 2, draft=draft, seed=2)
    redealt = 0
    for _ in wander(table, 200):
        seat = table.game.decider
        twin = table.game.clone(redealt, seen_by=seat)
        redealt += twin.position() != table.game.position()
        truth, guess = Episode.begin(table.game, 1000), Episode.begin(twin, 1000)
        assert np.array_equal(truth.vector(seat), guess.vector(seat))
        assert truth.prefix == guess.prefix
    assert redealt > 50


def test_deep_dive_shows_its_cards_to_one_seat():
    def after_diving(deck):
        position = {"active": 0, "seats": [{"hand": ["deep-dive"]}, {}], "market": [], "deck": deck}
        table = env("tokyo", ["space-penguin", "rob"], position=position, seed=1)
        say(table, "play")
        return [table.observe(agent)["observation"].tolist() for agent in table.agents]

    one, other = after_diving(["wings", "jets"]), after_diving(["herbivore", "jets"])
    assert (one[0] == other[0], one[1] == other[1]) == (False, True)


def test_the_observer_comes_first_and_sees_only_its_own_hand():
    seats = {
        "king-kong": {"health": 7, "hand": ["monkey-leap"], "beauty": True},
        "rob": {"health": 8, "place": "city", "levels": ["bottom"]},
        "mantis": {"health": 9},
    }
    table = env("tokyo", [*seats], position={"active": "rob", "seats": seats}, dice=ROLL)
    kong, rob = seen(table, "player_0"), seen(table, "player_1")
    assert kong["stars"].tolist() == [0, 2, 0]
    assert (kong["health"][[0, 2]].tolist(), rob["health"][1:].tolist()) == ([7, 9], [9, 7])
    assert rob["tower.holders"].tolist() == [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert rob["beauty.holder"].tolist() == rob["evolutions.hand_size"].tolist() == [0, 0, 1]
    assert (kong["evolutions.hand"].sum(), rob["evolutions.hand"].sum()) == (1, 0)
    dice = dict(zip(*table.features.axes["dice"], rob["dice"], strict=True))
    assert dice == {"1": 2, "2": 1, "3": 0, "energy": 0, "heart": 1, "smash": 2}


def test_new_yorks_stacks_and_units_are_observed():
    position = {
        "seats": {"king-kong": {"place": "queens"}, "rob": {"place": "midtown", "superstar": True}},
        "stacks": {"queens": [["high-rise-2", "hidden"]]},
        "units": {"queens": ["infantry", "infantry"]},
    }
    table = env("new-york", ["king-kong", "rob"], position=position, render_mode="ansi")
    assert {
        "tops: queens/high-rise-2=1",
        "heights: queens/high-rise-2=2",
        "units: queens/infantry=2",
        "superstar: seat+1=1",
    } <= {*table.render().splitlines()}


def test_the_winner_gets_what_the_others_lose():
    position = {"seats": {"king-kong": {"stars": 19}}}
    table = env("tokyo", 3, position=position, dice=["1 1 1 2 2 3"], **PLAIN)
    say(table, "stop")
    lost = (-0.5, True, False)
    assert endings(table) == {"player_0": (1, True, False), "player_1": lost, "player_2": lost}


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_render_test(game):
    render_test(partial(env, game))


def test_human_mode_prints_after_each_whole_action(capsys):
    table = env("tokyo", first=0, dice=["1 1 1 2 2 3"], render_mode="human", **PLAIN)
    assert capsys.readouterr().out == ""
    say(table, "stop")
    assert "enters Tokyo City" in capsys.readouterr().out


@pytest.mark.parametrize("wrap", [np.int64, np.array, np.atleast_1d, np.atleast_2d])
def test_numpys_numbers_serve_wherever_pythons_do(wrap):
    table = env("tokyo", wrap(3), max_turns=wrap(5), seed=wrap(7), **PLAIN)
    twin = env("tokyo", 3, max_turns=5, seed=7, **PLAIN)
    table.step(wrap(table.words.index("stop")))
    say(twin, "stop")
    assert table.game.turn == 2
    assert table.game.view(0).monsters == twin.game.view(0).monsters
    assert table.game.view(0).dice == twin.game.view(0).dice


def test_the_cap_on_turns_truncates():
    table = env("tokyo", max_turns=2, dice=["1 1 2 2 3 3"] * 3, first=0, **PLAIN)
    say(table, "stop stop")
    assert allowed(table) == []
    with pytest.raises(kotx.IllegalAction, match="has ended"):
        say(table, "stop")
    assert [*endings(table).values()] == [(0, False, True)] * 2


def test_a_turn_without_end_truncates():
    table = offered("use 1", max_turns=1)
    for _ in range(200 * 6 - 1):
        say(table, "use")
    assert [*endings(table).values()] == [(0, False, True)] * 3


@pytest.mark.parametrize("number", [0, -1, 10**6, None, "stop", 2.0, [2], *ARRAYS])
def test_an_illegal_step_is_refused_and_changes_nothing(number):
    table = env("tokyo", first=0, dice=ROLL, render_mode="ansi", **PLAIN)
    before = table.render()
    with pytest.raises(kotx.IllegalAction, match=r"\(reroll\), \d+ \(stop\)"):
        table.step(number)
    assert (table.render(), allowed(table)) == (before, ["reroll", "stop"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "tokio"}, "did you mean 'tokyo'"),
        ({"players": 9}, "2 to 6, not 9"),
        ({"max_turns": 0}, "max_turns"),
        ({"render_mode": "rgb_array"}, "render_mode"),
        ({"chance": "manual"}, "chance"),
        ({"game": "race", "skip_passes": True}, "the race has no such option"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(kotx.BadInput, match=message):
        env(**options)


@pytest.mark.parametrize("copy", [deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_goes_on_by_itself_from_a_half_spelt_action(copy):
    table = env("tokyo", first=0, dice=ROLL, **PLAIN)
    say(table, "reroll 1")
    twin = copy(table)
    say(twin, "(end)")
    assert table.game.view(0).rolls_left == 2
    say(table, "(end)")
    assert kotx.dumps(twin.game) == kotx.dumps(table.game)


@pytest.mark.parametrize("package", ["numpy", "pettingzoo"])
def test_a_missing_extra_names_the_command(package):
    said = import_without(package, "pettingzoo")
    assert said.startswith("True ")
    assert "pip install 'path/to/kotx[pettingzoo]'" in said


class Stopper:
    """Never rerolls, and remembers the seats whose views it was shown."""

    def __init__(self):
        self.seats = set()

    def choose(self, view):
        self.seats.add(view.seat)
        return "stop" if "stop" in view.actions else view.actions[0]


@pytest.mark.parametrize(
    ("game", "bot"), [("tokyo", "strong"), ("new-york", "brawler"), ("race", "racer")]
)
def test_pettingzoos_tests_with_bots(game, bot):
    api_test(env(game, 4, bots={0: "random", 2: bot}, seed=1), num_cycles=150)
    seed_test(lambda: env(game, 3, bots={0: "random", 2: bot}), num_cycles=50)


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_settles_the_bots_and_the_agent_gets_its_own_seats_reward(game):
    table, games = env(game, 3, bots={0: "random", 2: "random"}), []
    for seed in (1, 2, 1):
        table.reset(seed)
        luck = random.Random(0)
        while not table.game.over:
            assert (table.agent_selection, table.game.decider) == ("player_1", 1)
            say(table, luck.choice(allowed(table)))
        reward = {(): 0, (1,): 1}.get(tuple(table.game.winners), -0.5)
        assert endings(table) == {"player_1": (reward, True, False)}
        games.append(kotx.dumps(table.game))
    assert games[0] == games[2] != games[1]


def rob_about_to_win(active, bot, **options):
    position = {"active": active, "seats": {"rob": {"stars": 19}}}
    dice = ["1 1 2 2 3 3"] * (active != "rob") + ["3 3 3 1 1 2"]
    options |= {"position": position, "dice": dice, "render_mode": "ansi", **PLAIN}
    return env("tokyo", ["rob", "king-kong"], bots={"rob": bot}, **options)


def test_a_game_can_end_in_a_bots_move():
    table = rob_about_to_win("king-kong", bot := Stopper())
    say(table, "stop")
    assert bot.seats == {0}
    assert table.render().index("King Kong enters") < table.render().index("Rob wins")
    assert endings(table) == {"player_1": (-1, True, False)}


def test_a_game_can_end_before_any_agent_has_moved():
    assert endings(rob_about_to_win("rob", Stopper())) == {"player_1": (-1, True, False)}
    table = env("tokyo", 3, bots={0: "random", 1: "random"}, first=0, max_turns=1, **PLAIN)
    assert endings(table) == {"player_2": (0, False, True)}


def test_an_agent_cannot_move_for_a_bot_that_failed():
    bot = Stopper()
    bot.choose = lambda view: "yield"
    table = rob_about_to_win("king-kong", bot)
    with pytest.raises(kotx.IllegalAction, match="yield"):
        say(table, "stop")
    with pytest.raises(kotx.IllegalAction, match="a bot failed to move"):
        say(table, "stop")
    table.reset()
    assert allowed(table) == ["reroll", "stop"]


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("strong", "bots: expected a dict"),
        ({"bob": "strong"}, "bots: unknown seat 'bob'"),
        ({2: "strong"}, "bots: seats are numbered 0 to 1"),
        ({1: "strnog"}, "unknown bot 'strnog'"),
        ({1: "racer"}, "racer cannot play tokyo"),
        ({1: None}, "an instance with choose"),
        ({1: Stopper}, "an instance with choose"),
        ({1: "random", "rob": "strong"}, "given twice"),
        ({0: "random", "rob": "strong"}, "leave at least one for an agent"),
    ],
)
def test_bad_bots_are_refused(bots, message):
    with pytest.raises(kotx.BadInput, match=message):
        env("tokyo", ["king-kong", "rob"], bots=bots)


def test_a_monster_with_jets_can_be_thumped_out_in_a_stepwise_game():
    seats = [{"evolutions": ["chest-thumping"]}, {"place": "city", "cards": ["jets"]}]
    position = {"seats": seats}
    table = env("tokyo", ["the-king", "rob"], position=position, dice=ROLL, stepwise=True)
    while "leave" not in table.game.legal_actions():
        words = allowed(table)
        say(table, next((word for word in ("stop", "use") if word in words), words[-1]))
    assert allowed(table) == ["leave"]
    say(table, "leave")
    assert table.game.table.monsters[1].health == 10


def test_a_plugins_words_leave_the_observed_table_alone():
    class Moon(Plugin):
        name = "moon"

        def words(self):
            return {"place": ["moon"], "face": ["moon"]}

    plain, added = env("tokyo", seed=1), env("tokyo", seed=1, plugins=[Moon])
    assert added.words == (*plain.words, "moon")
    for part in ("place", "dice"):
        assert np.array_equal(seen(plain, "player_0")[part], seen(added, "player_0")[part])


@pytest.mark.parametrize("expansions", EXPANSIONS, ids="+".join)
def test_pettingzoos_api_test_with_expansions(expansions):
    table = env("tokyo", ["kraken", "cyber-bunny"], expansions=expansions, seed=1)
    api_test(table, num_cycles=100)
    assert table.words[: len(env("tokyo").words)] == env("tokyo").words


@pytest.mark.slow
def test_every_action_under_every_curse_can_be_spelt_and_observed():
    seats = [{"berserk": True, "energy": 9}, {"scarab": True, "stars": 3, "cards": ["wings"]}]
    options = {"players": ["kraken", "cyber-bunny"], "expansions": EXPANSIONS[-1]}
    for curse in env("tokyo", **options).features.axes["curses.in_force"][0]:
        table = env("tokyo", position={"seats": seats, "curse": curse}, seed=1, **options)
        for _ in wander(table, 300):
            prefix = Episode.begin(table.game, 1000).prefix
            assert sorted(all_that_can_be_spelt(prefix)) == sorted(table.game.legal_actions())


def test_the_extra_dice_the_curses_the_scarab_berserk_and_the_forms_are_observed():
    seats = [{"berserk": True}, {"scarab": True, "form": "beast"}]
    position = {"seats": seats, "curse": "hoteps-peace", "curse_discards": ["sets-storm"]}
    dice = ["1 1 1 1 1 1 berserk-skull fate-ankh"]
    table = env("tokyo", expansions=EXPANSIONS[-1], position=position, dice=dice, **PLAIN)
    assert {
        "dice: 1=6 berserk-skull=1 fate-ankh=1",
        "curses.in_force: hoteps-peace=1",
        "curses.discards: sets-storm=1",
        "curses.deck_size: 22",
        "scarab.holder: seat+0=1",
        "berserk.seats: seat+1=1",
        "transformation.beasts: seat+0=1",
    } <= {*table.features.text(table.game.view(1)).splitlines()}


def test_a_strangers_die_and_deck_are_spelt_and_observed_with_no_code_for_that():
    position, dice = {"forecast": "thunder"}, ["1 1 1 1 1 1 d4-calm"]
    table = env("tokyo", position=position, dice=dice, **WEATHER, **PLAIN)
    lines = table.features.text(table.game.view(0)).splitlines()
    assert {"dice: 1=6 d4-calm=1", "weather.in_force: thunder=1"} <= {*lines}
    say(table, "reroll")
    assert allowed(table) == ["1", "d4-calm"]


def test_segments_within_a_part_are_read_only_when_it_changes():
    read = []

    class Moon(Plugin):
        name = "moon"

        def public_view(self, table):
            return "full" if table.turn % 2 else "new"

        def segments(self, seats, words):
            phase = Segment.one_hot("moon", ("new", "full"), lambda it: read.append(it) or it)
            return Segment.within(lambda view: view.plugins["moon"], [phase])

    table = env("tokyo", first=0, dice=[*ROLL, "3", *ROLL], plugins=[Moon], **PLAIN)
    phases = []
    for words in ("", "reroll 1 (end)", "stop"):
        say(table, words)
        phases.append(seen(table, "player_0")["moon"].tolist())
    assert (phases, read) == ([[0, 1], [0, 1], [1, 0]], ["full", "new"])


@pytest.mark.parametrize(
    ("game", "expansions"), [("tokyo", EXPANSIONS[-1]), ("new-york", ()), ("race", ())]
)
def test_an_observation_is_that_of_the_view_alone_whatever_came_before(game, expansions):
    table = env(game, 3, expansions=expansions, seed=1)
    for _ in wander(table, 70):
        for seat, agent in enumerate(table.agents):
            observed = table.observe(agent)["observation"][: -len(table.words)]
            fresh = table.features.vector(table.game.view(seat))[: -len(table.words)]
            assert np.array_equal(observed, fresh)


@pytest.mark.parametrize(
    ("name", "message"), [("turn", "two segments are named 'turn'"), ("moon", "has no 'blue'")]
)
def test_a_faulty_segment_is_reported(name, message):
    class Moon(Plugin):
        name = "moon"

        def segments(self, seats, words):
            return [Segment.one_hot(name, ("new", "full"), lambda view: "blue")]

    with pytest.raises(kotx.PluginError, match=message):
        env("tokyo", plugins=[Moon]).observe("player_0")
