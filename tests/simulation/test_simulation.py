from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest

import kotx
from kotx.assembly.roster import usual_monsters
from kotx.bots import RandomBot
from kotx.formats.files import bundled_text
from kotx.kaiju import Damage
from kotx.simulation import Interrupted, Summary, play_game, simulate
from kotx.simulation.series import MAX_TURNS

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
    assert play_game("race", ["ann", "bob"], "random", 0, 0, board=board).turn == MAX_TURNS + 1


@pytest.mark.parametrize("limit", ["MAX_TURNS", "MAX_DECISIONS"])
def test_truncated_games_are_left_out_of_the_other_figures(monkeypatch, limit):
    monkeypatch.setattr(f"kotx.simulation.series.{limit}", 45)
    games = [play_game("race", ["ann", "bob"], None, 0, number) for number in range(20)]
    turns = [game.turn for game in games if game.over]
    summary = simulate("race", ["ann", "bob"], games=20)
    assert 0 < summary.truncated == 20 - len(turns) == 20 - sum(summary.wins)
    assert (summary.mean_turns, summary.nobody_won) == (sum(turns) / len(turns), 0)


class Stopper:
    """Keeps its first roll, and does nothing that it need not."""

    def __init__(self, seed):
        pass

    def choose(self, view):
        return view.actions[0]


class Idle(kotx.Plugin):
    name = "idle"


class Counting(Executor):
    """Works at once, and counts what it was given."""

    submitted = 0

    def submit(self, work, *args):
        self.submitted += 1
        future = Future()
        future.set_result(work(*args))
        return future


def mixed(**how):
    position = {"seats": {"king-kong": {"hand": ["jet-club"], "beauty": True}}}
    options = {"position": position, "plugins": [Idle]}
    return simulate("tokyo", PAIR, ["random", RandomBot], 30, seed=3, **options, **how)


def test_results_do_not_depend_on_processes_threads_or_chunks():
    with ThreadPoolExecutor(3) as threads:
        shared = [mixed(jobs=2, chunk=4), mixed(executor=threads, chunk=1), mixed(chunk=7)]
    assert {repr(summary) for summary in shared} == {repr(mixed())}


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_results():
    dask = pytest.importorskip("distributed")
    cluster = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "scheduler_port": 0}
    no_dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}  # nor its fixed port
    with dask.Client(**cluster, dashboard_address=None, scheduler_kwargs=no_dashboard) as client:
        assert mixed(executor=client.get_executor(), chunk=4) == mixed()


def test_ctrl_c_keeps_the_first_games_and_only_a_few_more_were_handed_out():
    def press(summary):
        if summary.games == 6:
            raise KeyboardInterrupt

    workers = Counting()
    with pytest.raises(Interrupted) as stop:
        simulate("tokyo", PAIR, games=10**12, executor=workers, jobs=2, chunk=2, progress=press)
    assert stop.value.summary == simulate("tokyo", PAIR, games=6)
    assert workers.submitted <= 3 + 2 * 4


def test_progress_is_told_after_each_chunk():
    seen = []
    summary = simulate("tokyo", PAIR, games=10, chunk=4, progress=seen.append)
    assert ([part.games for part in seen], seen[-1]) == ([4, 8, 10], summary)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"bots": "brawlr"}, "did you mean 'brawler'"),
        ({"bots": ["random"] * 3}, "one for each of 2 seats"),
        ({"bots": RandomBot()}, "pass the class RandomBot, not an instance"),
        ({"bots": lambda seed: None}, "no choose"),
        ({"position": {"active": "rob"}}, "position"),
        ({"chance": "manual"}, "chance"),
        ({"seed": "1"}, "seed"),
        ({"jobs": 0}, "jobs"),
        ({"chunk": 0}, "chunk"),
    ],
)
def test_bad_options_are_refused_before_any_work(options, fault):
    workers = Counting()
    with pytest.raises(kotx.BadInput, match=fault):
        simulate("tokyo", PAIR, executor=workers, **options)
    assert workers.submitted == 0


def test_a_bot_that_cannot_reach_another_process_is_refused():
    with pytest.raises(kotx.BadInput, match="top level of a module"):
        simulate("tokyo", PAIR, lambda seed: RandomBot(seed), jobs=2)


def test_a_pack_file_is_read_once(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text(bundled_text("kingkong_pack.toml"), encoding="utf-8")
    summary = simulate(
        "tokyo", PAIR, games=2, chunk=1, pack=pack, progress=lambda _: pack.write_text("spoilt")
    )
    assert summary == simulate("tokyo", PAIR, games=2)


def test_the_random_bot_plays_the_same_with_a_view_as_without():
    class Viewing(RandomBot):
        pass

    assert simulate("tokyo", PAIR, Viewing, 10) == simulate("tokyo", PAIR, "random", 10)


def test_claims_and_beautys_moves_are_counted():
    kong = {"levels": ["bottom", "middle"], "place": "city", "beauty": True}
    position = {"active": "gigazaur", "seats": {"king-kong": kong}}
    dice = ["smash 1 2 2 3 3", "1 1 1 1 2 3"]  # Gigazaur takes Beauty, then Kong takes the top
    summary = simulate("tokyo", PAIR, Stopper, 3, position=position, dice=dice)
    assert (summary.wins, summary.reasons) == ((3, 0), {"tower": 3})
    assert (summary.mean_turns, summary.mean_claims, summary.mean_beauty_moves) == (2, 1, 1)


def test_beauty_leaving_the_game_is_no_move():
    kong = {"health": 1, "place": "city", "beauty": True}
    position = {"active": "gigazaur", "seats": {"king-kong": kong}}
    summary = simulate(
        "tokyo", [*PAIR, "rob"], "brawler", 1, position=position, dice=["smash " * 6]
    )
    assert (summary.wins[0], summary.beauty_moves) == (0, 0)


@pytest.mark.parametrize(("wins", "games"), [(81, 263), (1, 29), (0, 20), (20, 20)])
def test_each_end_of_an_interval_is_where_the_result_is_just_significant(wins, games):
    ((low, high),) = Summary(games, (wins,)).intervals
    assert 0 <= low <= wins / games <= high <= 1
    assert low < high
    for end in (low, high):
        variance = end * (1 - end) / games
        assert (wins / games - end) ** 2 == pytest.approx(1.959964**2 * variance, rel=1e-6)


def test_summaries_of_different_seatings_do_not_add_up():
    with pytest.raises(kotx.BadInput, match="2 seats and one of 3"):
        Summary(1, (1, 0)) + Summary(1, (0, 0, 1))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "race", "monsters": ["ann", "bob"]}, "game"),
        ({"monsters": PAIR[::-1]}, "seats"),
        ({"bots": "brawler"}, "bots"),
        ({"tower": False}, "tower"),
    ],
)
def test_summaries_of_different_games_cannot_be_added(change, cause):
    usual = {"game": "tokyo", "monsters": PAIR, "bots": "random", "games": 1}
    with pytest.raises(kotx.BadInput, match=f"differ in {cause}"):
        simulate(**usual) + simulate(**usual | change)


def test_summaries_that_differ_in_seed_first_seat_or_spelling_can_be_added():
    one = simulate("tokyo", PAIR, "random", 1, seed=1, first=0, beauty=True)
    other = simulate("Tokyo", ["King Kong", "gigazaur"], RandomBot, 2, first=1, beauty="king-kong")
    assert (one + other).games == 3
