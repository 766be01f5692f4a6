import builtins
import sys

import attrs
import pytest
import study

import kotx
from kotx.bots import make_bot
from kotx.bots.strong import chances, hint
from kotx.bots.valuation import Valuation
from kotx.kaiju import Offer
from kotx.simulation import play_game

SEATS = {"kong": "king-kong", "ann": "gigazaur"}
BLANK = "1 1 2 2 3 3"


def at(moment, dice, kong=None, ann=None, game="tokyo", active="kong", table=None, **options):
    """The game at Kong's first decision of this kind, with everyone passive until then."""
    position = {"active": active, "seats": {"kong": kong or {}, "ann": ann or {}}, **(table or {})}
    played = kotx.new_game(game, SEATS, seed=1, position=position, dice=[dice], **options)
    while played.view(0).moment != moment:
        played.apply(played.legal_actions()[0])
    assert played.turn == 1
    return played


def choice(game):
    return make_bot("strong").choose(game.view(0))


def finish_turn(game):
    bot, turn = make_bot("strong"), game.turn
    for _ in range(200):
        if game.outcome or game.turn != turn:
            return game
        game.apply(bot.choose(game.view(0)) if game.decider == 0 else game.legal_actions()[0])
    pytest.fail("the turn does not end")


@pytest.mark.parametrize(
    ("dice", "kong", "ann"),
    [
        ("3 3 3 heart energy smash", {"stars": 17}, {"place": "city"}),
        ("1 2 3 heart smash smash", {}, {"place": "city", "health": 2}),
        ("1 1 1 1 2 smash", {"place": "city", "levels": ["bottom", "middle"]}, {}),
    ],
)
def test_it_stops_on_a_win(dice, kong, ann):
    assert choice(at("roll", dice, kong, ann)) == "stop"


def test_it_rolls_for_the_top_of_the_tower():
    kong = {"place": "city", "levels": ["bottom", "middle"]}
    assert choice(at("roll", "1 1 1 2 3 heart", kong)) == "reroll 2 3 heart"


def test_near_death_it_keeps_hearts():
    game = at("roll", "1 2 3 heart heart heart", {"health": 1}, {"place": "city"})
    assert "heart" not in choice(game).args


def test_it_rolls_for_what_its_cards_reward():
    dice, ann = "1 2 3 heart energy smash", {"place": "city"}
    assert choice(at("roll", dice, ann=ann)) != "stop"
    assert choice(at("roll", dice, {"cards": ["complete-destruction"]}, ann)) == "stop"


def test_it_turns_a_die_to_win():
    kong = {"cards": ["plot-twist"], "stars": 17}
    game = at("after-roll", "1 2 3 3 heart heart", kong, {"place": "city"})
    assert finish_turn(game).outcome.winners == (0,)


@pytest.mark.parametrize(
    ("kong", "expected"),
    [({"health": 2}, "yield"), ({"health": 2, "stars": 18}, "stay")],
)
def test_near_death_it_yields_unless_the_income_wins(kong, expected):
    game = at("yield", "1 1 2 2 3 smash", {"place": "city", **kong}, active="ann")
    assert choice(game) == expected


def test_it_buys_two_cards_that_win_together():
    table = {"market": ["extra-head", "commuter-train", "apartment-building"]}
    game = at("buy", BLANK, {"stars": 15, "energy": 9}, {"place": "city"}, table=table)
    assert finish_turn(game).outcome.winners == (0,)


def test_it_does_not_buy_stars_that_kill_it():
    table = {"market": ["tank", "extra-head", "nova-breath"]}
    kong = {"stars": 17, "energy": 4, "health": 3}
    assert choice(at("buy", BLANK, kong, {"place": "city"}, table=table)) == "pass"


@pytest.mark.parametrize(
    ("game", "card", "each_turn"),
    [
        ("tokyo", "friend-of-children", 0.5),
        ("new-york", "can-opener", 0.1),
        ("new-york", "long-neck", 0.1),
    ],
)
def test_it_values_extra_energy_and_weakened_units(game, card, each_turn):
    view = kotx.new_game(game, SEATS, seed=1).view(0)
    valuation = Valuation(view)
    worth = valuation.lasting_points(view.plugins["cards"].cards[card])
    assert worth == pytest.approx(each_turn * valuation.turns)


def test_it_plays_its_rescue():
    kong = {"health": 1, "place": "city", "hand": ["son-of-kong-kiko"]}
    game = at("at-zero", "1 1 2 2 3 smash", kong, active="ann")
    assert choice(game) == "play son-of-kong-kiko"


def test_it_rerolls_an_ouch_that_would_kill_it():
    kong, ann = {"place": "queens", "health": 2}, {"place": "lower"}
    table = {"units": {"queens": ["tank", "tank", "tank"]}}
    dice = "ouch energy energy celebrity celebrity celebrity"
    assert "ouch" in choice(at("roll", dice, kong, ann, "new-york", table=table)).args


def test_it_takes_the_statue_to_win():
    kong, ann = {"place": "queens", "stars": 17}, {"place": "lower"}
    game = at("roll", "ouch ouch ouch energy heal attack", kong, ann, "new-york")
    assert finish_turn(game).outcome.winners == (0,)


def test_it_does_not_loop_on_an_offer_that_always_comes_back():
    class Treadmill(kotx.Plugin):
        name = "treadmill"

        @kotx.hook
        def buy(self, table, moment):
            return [Offer(moment.seat, "use poison"), Offer(moment.seat, "use treadmill")]

    game = at("buy", BLANK, plugins=[Treadmill])
    assert finish_turn(game).turn == 2


def test_it_plays_with_more_dice_than_the_odds_can_take():
    class Handful(kotx.Plugin):
        name = "handful"

        @kotx.hook
        def dice_count(self, table, seat, dice):
            return 13

    game = at("roll", "smash " * 12 + "1", plugins=[Handful])
    assert hint(game.view(0)).action == "reroll 1"
    assert hint(game.view(0)).stars is None


def test_a_hint_gives_the_best_chance_of_each_goal():
    game = at("roll", "1 1 1 2 3 heart", {"place": "city"}, {"health": 6})
    advice, a_die = hint(game.view(0)), 1 - (5 / 6) ** 2
    assert advice.action == choice(game)
    assert advice.claim == pytest.approx(1 - (1 - a_die) ** 3)
    assert advice.kill == pytest.approx(a_die**6)
    assert advice.stars > 1


@pytest.mark.parametrize(("variant", "star"), [(False, 1), (True, 0)])
def test_at_19_stars_it_stops_to_enter_only_if_entering_pays_a_star(variant, star):
    game = at("roll", "1 1 2 2 3 heart", {"stars": 19}, two_player_variant=variant)
    advice = hint(game.view(0))
    assert (advice.action == "stop") == (not variant)
    assert advice.stars == pytest.approx(advice.face_stars + star)


@pytest.mark.parametrize(("energy", "wins"), [(1, False), (2, True)])
def test_in_the_variant_it_counts_the_energy_for_entering(energy, wins):
    table = {"market": ["corner-store", "extra-head", "nova-breath"]}  # 1 star for 3 energy
    kong, ann = {"stars": 19, "energy": energy}, {"stars": 17}
    game = at("roll", "1 1 2 2 3 heart", kong, ann, table=table, two_player_variant=True)
    assert (chances(game.view(0))["stop"] > 0.99) == wins


@pytest.mark.parametrize("variant", [False, True])
def test_at_18_stars_it_counts_on_tokyos_income_only_if_that_is_stars(variant):
    kong, dice = {"place": "city", "health": 2, "stars": 18}, "1 1 2 2 3 smash"
    game = at("yield", dice, kong, active="ann", two_player_variant=variant)
    assert (chances(game.view(0))["stay"] > 0.98) == (not variant)


@pytest.mark.parametrize("variant", [False, True])
def test_yielding_to_a_rival_with_19_stars_loses_only_if_entering_pays_a_star(variant):
    kong, ann = {"place": "city", "health": 2, "stars": 17}, {"stars": 19}
    game = at("yield", "1 1 2 2 3 smash", kong, ann, active="ann", two_player_variant=variant)
    assert (chances(game.view(0))["yield"] < 0.01) == (not variant)


def test_it_plays_out_a_turn_whose_last_rival_fell_before_the_roll(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text("""
        version = 1
        power_up = { hearts = 3, draw = 2, basis = "ruling" }
        [[tokyo.evolutions.king-kong]]
        name = "Roar"
        text = "All others lose 1 health."
        kind = "temporary"
        effects = [{ damage = 1, to = "others" }]
        basis = "adapted"
    """)
    game = at("before-roll", BLANK, {"hand": ["roar"]}, {"health": 1}, pack=pack, tower=False)
    game.apply("play roar")
    view = game.view(0)
    assert (view.moment, view.monsters[1].alive) == ("roll", False)
    assert hint(view).kill == 0
    assert finish_turn(game).outcome.winners == (0,)


def views_of(game, players, decisions):
    """Yield the decider's views in random games."""
    luck, played = make_bot("random", 1), None
    for seed in range(decisions):
        if played is None or played.over:
            played = kotx.new_game(game, players, seed=seed)
        yield (view := played.view(played.decider))
        played.apply(luck.choose(view))


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_the_bots_answer_any_question_with_no_rival_left(game):
    for view in views_of(game, SEATS, 300):
        fallen = (attrs.evolve(m, alive=False, health=0) for m in view.monsters)
        monsters = tuple(view.me if m.seat == view.seat else m for m in fallen)
        for bot in ("strong", "brawler"):
            assert make_bot(bot).choose(attrs.evolve(view, monsters=monsters)) in view.actions


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_no_bot_adds_floats_with_sum_whose_rounding_differs_between_pythons(game, monkeypatch):
    def whole_sum(numbers, start=0, real=sum):
        total = real(numbers, start)
        assert not isinstance(total, float)
        return total

    with monkeypatch.context() as patch:
        patch.setattr(builtins, "sum", whole_sum)
        for view in views_of(game, {**SEATS, "bob": "king-kong"}, 200):
            make_bot("strong").choose(view)
            make_bot("brawler").choose(view)


@pytest.mark.parametrize("bot", kotx.bots.BOTS)
def test_a_bot_takes_a_lone_action(bot):
    game, players = ("race", ["Ann", "Bob"]) if bot == "racer" else ("tokyo", ["rob", "mantis"])
    view = kotx.new_game(game, players, position={}, stepwise=True).view(0)
    assert make_bot(bot).choose(view) == "begin"


def test_a_hint_needs_a_roll():
    with pytest.raises(kotx.BadInput, match="deciding what to reroll"):
        hint(at("roll", BLANK).view(1))


def test_it_does_not_race():
    with pytest.raises(kotx.BadInput, match="strong cannot play race"):
        make_bot("strong", game="race")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_it_beats_the_brawler(game):
    kongs = dict.fromkeys(SEATS, "king-kong")
    assert kotx.simulate(game, kongs, ["strong", "brawler"], 30, seed=2).wins[0] >= 20


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
@pytest.mark.parametrize("options", [{}, {"tower": False, "evolutions": False, "cards": False}])
def test_it_finishes_a_game_of_six(game, options):
    monsters = {f"seat-{n}": "king-kong" for n in range(6)}
    assert play_game(game, monsters, ["strong", "random"] * 3, 3, 0, **options).outcome


def test_it_reads_a_users_tower_and_evolutions(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text("""
        version = 1
        power_up = { hearts = 3, draw = 2, basis = "ruling" }
        [tokyo.tower]
        name = "The Stump"
        face = "2"
        count = 2
        levels = [{ name = "top" }]
        basis = "adapted"
        [[tokyo.evolutions.king-kong]]
        name = "Encore"
        text = "Gain 3 stars."
        kind = "temporary"
        effects = [{ stars = 3 }]
        basis = "adapted"
    """)
    assert choice(at("roll", "1 2 2 3 heart energy", {"place": "city"}, pack=pack)) == "stop"
    game = at("before-roll", BLANK, {"stars": 17, "hand": ["encore"]}, pack=pack)
    assert choice(game) == "play encore"


def test_the_studys_ignorer_passes_up_the_top_of_the_tower():
    kong = {"place": "city", "levels": ["bottom", "middle"]}
    view = at("roll", "1 1 1 1 2 3", kong).view(0)
    assert make_bot("strong").choose(view) == "stop"
    assert study.Ignorer(0).choose(view) != "stop"


def test_the_studys_chaser_rerolls_all_but_its_ones_in_tokyo():
    view = at("roll", "1 2 3 smash smash smash", {"place": "city"}).view(0)
    assert study.Chaser(0).choose(view) == "reroll 2 3 smash smash smash"
    assert study.Chaser(0, start=2).choose(view) == make_bot("strong").choose(view)


def test_the_strong_bot_gives_nothing_away_in_a_plain_duel_and_the_brawler_does():
    assert study.given_away("strong", seed=1) == pytest.approx(0, abs=1e-4)
    assert study.given_away("brawler", seed=1) > 1


def test_the_study_compares_games_in_pairs():
    before, after = ([study.Played(won, 0, 0) for won in wins] for wins in ([0, 0, 1, 1], [1] * 4))
    standard_error = 100 * (1 / 3) ** 0.5 / 2
    assert study.Change.between(before, after) == pytest.approx((50, 1.96 * standard_error), 1e-4)
    assert study.Change.between(before, before) == (0, 0)


@pytest.mark.slow
def test_the_study_runs(monkeypatch, capsys, tmp_path):
    pytest.importorskip("matplotlib")
    plot = tmp_path / "study.png"
    monkeypatch.setattr(sys, "argv", ["study.py", "--games=2", "--jobs=1", f"--plot={plot}"])
    study.main()
    assert capsys.readouterr().out.count("% |") == 9 * 2 + 4 + 4
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_it_keeps_six_threes_that_bring_it_near_a_win():
    assert choice(at("roll", "3 3 3 3 3 3", {"stars": 12}, {"place": "city"})) == "stop"


@pytest.mark.parametrize(("token", "cured"), [("web", False), ("curse", True)])
def test_a_heart_is_kept_only_for_a_token_that_it_removes(token, cured):
    kong, ann = {"place": "queens", "tokens": {token: 1}}, {"place": "bronx"}
    view = at("roll", "heal attack attack attack attack attack", kong, ann, "new-york").view(0)
    assert make_bot("brawler").choose(view) == ("stop" if cured else "reroll heal")
