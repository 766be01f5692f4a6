"""Rotating bots through the seats, comparing them, and letting them search."""

import json
import pickle
from functools import partial
from types import SimpleNamespace

import pytest

import kotx
from kotx.bots import ask
from kotx.cli import main
from kotx.simulation import Simulation, Summary, play_game, simulate

PLAIN = {"cards": False, "evolutions": False}
SURE_WIN = {"active": 0, "seats": [{"stars": 19, "place": "city"}, {}, {}]}


class Passive:
    def choose(self, view):
        return view.actions[0]


def test_each_bot_takes_each_seat_in_turn():
    options = {"position": SURE_WIN, **PLAIN}
    bots = [Passive, "random", "random"]
    fixed, rotated = (
        simulate("tokyo", [None] * 3, bots, 6, rotate=r, **options) for r in (False, True)
    )
    assert fixed.wins == rotated.wins == (6, 0, 0)
    assert [[*summary.bot_wins.values()] for summary in (fixed, rotated)] == [[6, 0], [2, 4]]
    result = rotated.compare(Passive, "random")
    assert result.share == result.even == 1 / 3
    with pytest.raises(kotx.BadInput, match="differ in rotate"):
        fixed + rotated


def test_one_game_of_a_rotated_run_can_be_played_again():
    again = play_game("tokyo", [None] * 2, [Passive, "random"], 1, 1, rotate=True, **PLAIN)
    assert again.events == play_game("tokyo", [None] * 2, ["random", Passive], 1, 1, **PLAIN).events


def test_a_comparison_leaves_out_the_other_bots_wins():
    conditions = {"bots": ("strong", "brawler", "random", "brawler")}
    wins = {"strong": 81, "brawler": 182, "random": 37}
    summary = Summary(300, (0,) * 4, conditions=conditions, bot_wins=wins)
    result = summary.compare("strong", "brawler")
    # Newcombe's worked example of Wilson's interval is 81 in 263.
    assert [round(n, 4) for n in (result.share, *result.interval)] == [0.308, 0.2553, 0.3662]
    assert result.even == 1 / 3
    for other, cause in (("strong", "both bots"), ("racer", "unknown bot")):
        with pytest.raises(kotx.BadInput, match=cause):
            summary.compare("strong", other)


def test_the_command_compares_the_bots_that_it_rotates(capsys):
    with pytest.raises(SystemExit):
        main(["simulate", "tokyo", "--bots", "brawler,random", "--games", "4", "--rotate"])
    assert "that brawler or random won, brawler won" in " ".join(capsys.readouterr().out.split())


def test_the_commands_json_compares_bots_and_one_under_two_names_is_one(capsys):
    bots = "brawler,random,kotx.bots:RandomBot"
    with pytest.raises(SystemExit):
        main(["simulate", "tokyo", "--bots", bots, "--games", "3", "--rotate", "--json"])
    results = json.loads(capsys.readouterr().out)
    (comparison,), wins = results["comparisons"], results["bot_wins"]
    assert (comparison["bots"], comparison["even"]) == (["brawler", "random"], 1 / 3)
    assert comparison["share"] == wins["brawler"] / sum(wins.values())


def passive_with(seed, net):
    return Passive()


def test_a_worker_counts_wins_under_the_names_that_the_caller_knows():
    bots = [partial(passive_with, net=object()), "random", "random"]  # named with an address
    here = Simulation.of("tokyo", [None] * 3, bots, position=SURE_WIN, **PLAIN)
    in_a_worker = pickle.loads(pickle.dumps(here))
    assert in_a_worker.run(2).compare(bots[0], "random").share == 1


class Searcher:
    def __init__(self):
        self.games = []

    def choose(self, view, sample):
        self.games = [sample(seed) for seed in range(8)]
        assert all(game.view(view.seat).monsters == view.monsters for game in self.games)
        assert sample(0, chance="manual", stepwise=True).stepwise
        return view.actions[0]


class ClassSearcher:
    @classmethod
    def choose(cls, view, sample):
        return sample(0).legal_actions()[0]


@pytest.mark.parametrize(
    "bot", [ClassSearcher(), SimpleNamespace(choose=lambda view, sample: view.actions[0])]
)
def test_a_choose_that_is_no_ordinary_method_may_search_too(bot):
    game = kotx.new_game("tokyo", ["king-kong", "rob"], seed=1)
    assert ask(bot, game) == game.legal_actions()[0]


def test_a_search_learns_nothing_of_a_rivals_hand_or_of_the_dice_to_come():
    def futures(card, seed, face):
        position = {"active": 1, "seats": [{"hand": [card]}, {}]}
        dice = ["1 1 2 2 3 3", f"{face} " * 6]
        options = {"seed": seed, "position": position, "dice": dice, "cards": False}
        ask(bot := Searcher(), kotx.new_game("tokyo", ["king-kong", None], **options))
        return [(g.apply(g.legal_actions()[-1]), g.position()) for g in bot.games]

    seen = futures("jet-club", 1, "smash")
    assert seen == futures("monkey-leap", 2, "heart")
    assert len({position["seats"]["king-kong"]["hand"][0] for _, position in seen}) > 1


def test_a_simulation_seats_a_bot_that_searches():
    assert simulate("tokyo", [None] * 2, [Searcher, "random"], 1, **PLAIN).truncated == 0


def test_a_bot_with_arguments_is_named_by_them():
    class Tuned(Passive):
        def __init__(self, seed, depth):
            pass

    bots = [partial(Tuned, depth=1), partial(Tuned, depth=2)]
    summary = simulate("tokyo", [None] * 2, bots, 2, rotate=True, **PLAIN)
    assert [name.rpartition(".")[2] for name in summary.bot_wins] == [
        "Tuned(depth=1)",
        "Tuned(depth=2)",
    ]
    assert summary.compare(*summary.bot_wins) == summary.compare(*bots)
