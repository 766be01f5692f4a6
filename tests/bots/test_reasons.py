"""The strong bot's chances are true, and its reasons name what drives its choice."""

import pytest

import kotx
from kotx import odds
from kotx.bots import Racer, make_bot
from kotx.bots.strong import chances, explain

PAIR = ["king-kong", "gigazaur"]
PLAIN = {"cards": False, "evolutions": False}


def rolling(dice, kong=None, rival=None, table=None, **options):
    seats = {"king-kong": kong or {}, "gigazaur": {"place": "city"} if rival is None else rival}
    position = {"active": 0, "seats": seats, **(table or {})}
    return kotx.new_game("tokyo", PAIR, seed=1, position=position, dice=[dice], **options)


def until(moment, game):
    while game.pending.moment != moment:
        game.apply(game.legal_actions()[0])
    return game


def test_stopping_is_no_win_if_the_rival_stays_and_is_paid_first():
    kong, rival = {"health": 4, "stars": 19}, {"place": "city", "health": 2, "stars": 19}
    view = rolling("1 2 3 3 energy smash", kong, rival, **PLAIN).view(0)
    action, reason = explain(view)
    assert action.verb == "reroll"
    assert chances(view)["stop"] == 0
    assert chances(view)[action] == pytest.approx(0.92, abs=0.005)
    assert reason.startswith("Its chance of winning is 91.8%, against 0% for `stop`")


@pytest.mark.parametrize("tower", [False, True])
def test_in_a_plain_duel_its_chances_are_the_exact_ones(tower):
    game, luck = kotx.new_game("tokyo", PAIR, seed=4, tower=tower, **PLAIN), make_bot("random", 1)
    while not game.over:
        view = game.view(game.decider)
        if len(view.actions) > 1:
            exact = odds.move_chances(game)
            assert chances(view) == pytest.approx(exact, abs=1e-6)
            assert exact[explain(view).action] == pytest.approx(max(exact.values()))
        game.apply(luck.choose(view))


@pytest.mark.parametrize(("options", "stated"), [(PLAIN, "is 100%,"), ({}, "at 99.9%,")])
def test_a_win_is_certain_only_if_no_card_can_overturn_it(options, stated):
    view = rolling("3 3 3 heart energy smash", {"stars": 17}, **options).view(0)
    assert explain(view).action == "stop"
    assert stated in explain(view).reason


def test_a_win_that_needs_a_throw_is_never_rounded_up_to_100():
    kong, rival = {"stars": 19}, {"place": "city", "health": 1}
    view = rolling("1 2 3 heart heart energy", kong, rival, **PLAIN).view(0)
    assert 0.99 < max(chances(view).values()) < 1
    assert "100" not in explain(view).reason


def test_a_kill_is_worth_less_if_the_rival_may_hold_a_rescue():
    def chance_of_stopping(hand):
        seats = {"king-kong": {"place": "city", "health": 1, "hand": hand}, "gigazaur": {}}
        position, dice = {"active": 1, "seats": seats}, ["1 1 2 2 3 smash"]
        game = kotx.new_game("tokyo", PAIR, seed=1, position=position, dice=dice)
        return chances(until("roll", game).view(1))["stop"]

    assert chance_of_stopping(["son-of-kong-kiko"]) < 0.99 < chance_of_stopping([])


def test_the_chance_promised_for_a_purchase_is_the_next_one_stated():
    table = {"market": ["extra-head", "corner-store", "nova-breath"]}
    game = until("buy", rolling("1 1 2 2 3 3", {"energy": 9}, table=table, evolutions=False))
    promised = chances(game.view(0))["buy extra-head"]
    game.apply("buy extra-head")
    assert chances(game.view(0))["pass"] == pytest.approx(promised, abs=0.01)


@pytest.mark.parametrize(
    ("dice", "kong", "rival", "aim"),
    [
        ("1 smash smash heart heart heart", {"place": "city"}, {}, "for an evolution draw"),
        ("1 2 3 smash smash smash", {}, {"place": "city", "health": 4}, "for the attack"),
        ("1 2 3 3 heart energy", {"stars": 17}, {"place": "city", "stars": 18}, "for the stars"),
        ("1 1 1 2 3 heart", {"place": "city", "levels": ["bottom", "middle"]}, {}, "the tower"),
    ],
)
def test_a_reason_names_what_the_roll_is_for(dice, kong, rival, aim):
    assert explain(rolling(dice, kong, rival).view(0)).reason.endswith(f"{aim}.")


def test_without_evolutions_it_does_not_keep_hearts_at_full_health():
    view = rolling("1 2 3 heart heart heart", evolutions=False).view(0)
    assert explain(view).action.args.count("heart") == 3


@pytest.mark.parametrize("city", ["tokyo", "new-york"])
def test_every_decision_has_the_bots_choice_and_one_line(city):
    game, luck = kotx.new_game(city, [*PAIR, "pandakai"], seed=2, draft=True), make_bot("random", 1)
    while not game.over:
        action, reason = explain(view := game.view(game.decider))
        assert action == make_bot("strong").choose(view)
        assert reason.endswith(".")
        assert "\n" not in reason
        game.apply(luck.choose(view))


@pytest.mark.parametrize("ask", [chances, explain])
def test_a_seat_with_no_decision_has_no_reason(ask):
    game = kotx.new_game("tokyo", PAIR, seed=1)
    with pytest.raises(kotx.BadInput, match="has a decision to make"):
        ask(game.view(1 - game.decider))


def test_the_racer_gives_its_turns_to_go():
    game, reasons = kotx.new_game("race", ["ann", "bob"], seed=1), []
    while not game.over:
        reasons.append(Racer().reason(view := game.view(game.decider)))
        game.apply(Racer().choose(view))
    assert any("more turns to the Building" in reason for reason in reasons)


def test_it_remembers_an_extra_turn_that_it_has_bought():
    table = {"market": ["frenzy"], "deck": []}
    game = until("buy", rolling("1 1 2 2 3 3", {"energy": 9}, table=table, evolutions=False))
    promised = chances(game.view(0))["buy frenzy"]
    game.apply("buy frenzy")
    assert [monster.extra_turns for monster in game.view(0).monsters] == [1, 0]
    assert chances(game.view(0))["pass"] == pytest.approx(promised)
