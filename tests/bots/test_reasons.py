"""The strong bot's reasons quote the figures that it compared."""

import pytest

import kotx
from kotx.bots import Racer, make_bot
from kotx.bots.strong import explain
from kotx.bots.strong.reasons import _outcomes
from kotx.bots.strong.turn import TurnSolver

PAIR = ["king-kong", "gigazaur"]


def rolling(dice):
    position = {"active": 0, "seats": {"gigazaur": {"place": "city"}}}
    return kotx.new_game("tokyo", PAIR, seed=1, position=position, dice=[dice]).view(0)


def test_it_says_why_it_gives_up_a_star_for_smashes():
    view = rolling("1 1 1 2 smash smash")
    action, reason = explain(view)
    assert action == "reroll 1 1 1 2"
    assert f"against {TurnSolver(view).payoff(view.dice):.1%} for `stop`" in reason
    assert "more smash faces, which outweighs 0." in reason
    assert reason.endswith(" fewer stars.")


@pytest.mark.parametrize("kept", [(), ("smash",), ("1", "2", "3", "energy", "heart", "smash")])
def test_the_outcomes_that_it_quotes_add_up_to_the_chance_that_it_chose_by(kept):
    turn = TurnSolver(view := rolling("1 2 3 heart energy smash"))
    mean = sum(p * turn.result(tally)[0] for tally, p in _outcomes(turn, kept).items())
    assert mean == pytest.approx(turn.solution(6).keeps(view.dice, view.rolls_left)[kept])


@pytest.mark.parametrize("city", ["tokyo", "new-york"])
def test_every_decision_has_the_bots_choice_and_one_line(city):
    game, luck = kotx.new_game(city, [*PAIR, "pandakai"], seed=2, draft=True), make_bot("random", 1)
    while not game.over:
        action, reason = explain(view := game.view(game.decider))
        assert action == make_bot("strong").choose(view)
        assert reason.endswith(".")
        assert "\n" not in reason
        game.apply(luck.choose(view))


def test_a_seat_with_no_decision_has_no_reason():
    game = kotx.new_game("tokyo", PAIR, seed=1)
    with pytest.raises(kotx.BadInput, match="has a decision to make"):
        explain(game.view(1 - game.decider))


def test_the_racer_gives_its_turns_to_go():
    game, reasons = kotx.new_game("race", ["ann", "bob"], seed=1), []
    while not game.over:
        reasons.append(Racer().reason(view := game.view(game.decider)))
        game.apply(Racer().choose(view))
    assert any("more turns to the Building" in reason for reason in reasons)
