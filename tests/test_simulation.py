import pytest

import kotx
from kotx.kaiju import Damage
from kotx.roster import usual_monsters
from kotx.simulation import MOST_TURNS, play_game, simulate

PAIR = ["king-kong", "gigazaur"]


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("bot", ["random", "brawler"])
def test_every_game_is_counted(bot, seats):
    summary = simulate("tokyo", usual_monsters("tokyo", seats), bot, 10, seed=1)
    assert len(summary.wins) == seats
    assert sum(summary.reasons.values()) + summary.nobody_won == summary.games == 10
    assert sum(summary.wins) >= 10 - summary.nobody_won
    assert set(summary.reasons) <= {"stars", "last-standing", "tower", "evolution"}


def test_a_seed_gives_the_same_games():
    first, again, other = (simulate("tokyo", PAIR, "random", 20, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_each_game_can_be_played_alone_in_any_order():
    games = [play_game("tokyo", PAIR, "random", 5, number) for number in reversed(range(12))]
    summary = simulate("tokyo", PAIR, "random", 12, 5)
    assert summary.wins == tuple(sum(seat in game.winners for game in games) for seat in (0, 1))
    assert summary.mean_turns == sum(game.turn for game in games) / 12
    assert len({kotx.dumps(game) for game in games}) == 12


def test_the_brawler_beats_the_random_bot_from_either_seat():
    twins = ["gigazaur", "alienoid"]
    assert simulate("tokyo", twins, ["brawler", "random"], 50).wins[0] > 40
    assert simulate("tokyo", twins, ["random", "brawler"], 50).wins[1] > 40


def test_games_that_nobody_wins_are_counted_apart():
    class Meteor(kotx.Plugin):
        name = "meteor"

        @kotx.hook
        def end_of_turn(self, table, event):
            return [Damage(0, 10), Damage(1, 10)]

    summary = simulate("tokyo", PAIR, games=5, evolutions=False, plugins=[Meteor])
    assert (summary.wins, summary.nobody_won, summary.reasons) == ((0, 0), 5, {})
    assert summary.mean_turns == 1


@pytest.mark.parametrize("games", [0, -1, 2.5, "3"])
def test_the_number_of_games_is_a_whole_number_from_one(games):
    with pytest.raises(kotx.BadInput, match="games"):
        simulate("tokyo", PAIR, games=games)


def test_racers_race_by_default():
    summary = simulate("race", ["ann", "bob", "cy"], games=20)
    assert summary == simulate("race", ["ann", "bob", "cy"], "racer", 20)
    assert (sum(summary.wins), summary.reasons, summary.truncated) == (20, {"capture": 20}, 0)


def test_a_game_past_the_limit_of_turns_is_truncated_and_is_no_result():
    board = {  # it takes some forty lucky spins in a row
        "spinner": [{"outer": 1, "inner": 1}, {"outer": 2, "inner": 1}],
        "paths": [{"name": "gauntlet", "spaces": ".P" * 40 + "."}],
        "red_cross": ["gauntlet-1"],
        "kong": {"footprints": 1},
    }
    summary = simulate("race", ["ann", "bob"], games=1, board=board)
    assert (summary.truncated, summary.nobody_won, summary.mean_turns) == (1, 0, None)
    assert (summary.wins, summary.reasons) == ((0, 0), {})
    assert play_game("race", ["ann", "bob"], "random", 0, 0, board=board).turn == MOST_TURNS + 1


@pytest.mark.parametrize("limit", ["MOST_TURNS", "MOST_DECISIONS"])
def test_truncated_games_are_left_out_of_the_other_figures(monkeypatch, limit):
    monkeypatch.setattr(f"kotx.simulation.{limit}", 45)
    games = [play_game("race", ["ann", "bob"], None, 0, number) for number in range(20)]
    turns = [game.turn for game in games if game.over]
    summary = simulate("race", ["ann", "bob"], games=20)
    assert 0 < summary.truncated == 20 - len(turns) == 20 - sum(summary.wins)
    assert (summary.mean_turns, summary.nobody_won) == (sum(turns) / len(turns), 0)
