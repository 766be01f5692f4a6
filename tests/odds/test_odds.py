import subprocess
import sys
from functools import cache
from itertools import combinations, product
from math import comb, inf, nan
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kotx
from kotx import odds
from kotx.cli import main
from kotx.new_york import NEW_YORK


def one_of_each(hand):
    return len(set(hand)) == 6


def four_ones(hand):
    return hand.count("1") >= 4


def test_the_published_figures_for_six_dice_and_three_rolls():
    assert odds.at_least(4, dice=6, rolls=3) == pytest.approx(0.2099289, abs=5e-8)
    assert odds.expectation(odds.number_stars) == pytest.approx(2.2357417, abs=5e-8)
    assert odds.chance(one_of_each) == pytest.approx(0.1968291, abs=5e-8)


@pytest.mark.parametrize(("count", "dice", "rolls"), [(4, 7, 3), (1, 1, 1), (6, 12, 4), (7, 6, 3)])
def test_collecting_a_face_is_binomial(count, dice, rolls):
    hit = 1 - (5 / 6) ** rolls
    tail = sum(comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(count, dice + 1))
    found = odds.at_least(count, dice, rolls, face="Ouch", faces=NEW_YORK.faces)
    assert found == pytest.approx(tail)


def brute_force(payoff, dice, faces, locked):
    """Every choice of dice to keep, and every ordered throw of the others."""

    @cache
    def after_keeping(kept, rolls):
        throws = product(faces, repeat=dice - len(kept))
        return fmean(after_rolling(tuple(sorted(kept + throw)), rolls - 1) for throw in throws)

    def after_rolling(hand, rolls):
        if not rolls:
            return payoff[hand]
        parts = (kept for size in range(dice + 1) for kept in combinations(hand, size))
        legal = (kept for kept in parts if all(kept.count(f) == hand.count(f) for f in locked))
        return max(after_keeping(kept, rolls) for kept in legal)

    return after_keeping, after_rolling


@given(st.data(), st.integers(1, 4), st.integers(1, 3), st.sampled_from(["ab", "cab", "abbc"]))
def test_any_payoff_agrees_with_brute_force(data, dice, rolls, die):
    faces, locked = list(die), data.draw(st.sampled_from([(), ("a",), ("a", "b")]))
    payoff = {hand: data.draw(st.integers(-9, 9)) for hand in odds.hands(dice, faces)}
    after_keeping, after_rolling = brute_force(payoff, dice, faces, locked)
    solution = odds.solve([*payoff.values()], dice, faces=faces, locked=locked)
    assert solution.value(rolls=rolls) == pytest.approx(after_keeping((), rolls))
    for hand in payoff:
        best, kept = after_rolling(hand, rolls), solution.keep(hand, rolls)
        assert solution.value(hand, rolls) == pytest.approx(best)
        assert (payoff[hand] if kept == hand else after_keeping(kept, rolls)) == pytest.approx(best)


def test_a_roll_has_two_more_to_come_and_may_be_written_in_any_way():
    for roll in ("1 1 1 2 2 smash", " Smash,2, 2 1 1 1", [1, 1, 1, 2, 2, "smash"]):
        assert odds.at_least(4, roll=roll) == pytest.approx(1 - (5 / 6) ** 6)
        assert odds.best_keep(four_ones, roll) == ("1", "1", "1")


def test_a_goal_that_is_met_or_out_of_reach_keeps_every_die():
    assert odds.best_keep(four_ones, "1 1 1 1 2 3") == ("1", "1", "1", "1", "2", "3")
    assert odds.best_keep(four_ones, "1 2 3") == ("1", "2", "3")
    assert odds.best_keep(four_ones, "1 1 1 2 2 2", rolls=0) == ("1", "1", "1", "2", "2", "2")


def test_a_locked_face_stays_even_if_it_comes_up_later():
    roll = "1 1 1 2 smash smash"
    assert odds.best_keep(four_ones, roll, locked="smash") == ("1", "1", "1", "smash", "smash")
    assert odds.at_least(4, roll=roll, locked="smash") == pytest.approx(1 / 6 + 4 / 6 * 1 / 6)


def test_the_choices_of_what_to_keep_are_those_of_the_game():
    roll = "1 1 2 heart smash smash"
    game = kotx.new_game("tokyo", ["rob", "alienoid"], first=0, dice=[roll], evolutions=False)
    keeps = odds.solve(four_ones).keeps(game.view(0).dice)
    assert len(keeps) == len(game.legal_actions()) == 3 * 2 * 2 * 3
    assert next(iter(keeps.items())) == (tuple(roll.split()), 0)


@pytest.mark.parametrize(
    ("ask", "fault"),
    [
        (lambda: odds.at_least(4, dice=13), "dice: .* 0 to 12"),
        (lambda: odds.at_least(4, dice=[6]), "dice"),
        (lambda: odds.at_least(4, faces=range(20)), "more than 20,000 hands"),
        (lambda: odds.at_least(4, faces=[]), "faces: a die has 2 to"),
        (lambda: odds.at_least("4"), "count"),
        (lambda: odds.at_least(4, rolls=0), "rolls: .* 1 to 20"),
        (lambda: odds.at_least(4, face="smahs"), "face: .* did you mean 'smash'"),
        (lambda: odds.at_least(4, locked="ouch"), "locked: unknown face"),
        (lambda: odds.at_least(4, dice=6, roll="1 2"), "roll: expected 6 dice, not 2"),
        (lambda: odds.at_least(4, roll=112), "roll: expected faces"),
        (lambda: odds.chance("1 1 1"), "goal"),
        (lambda: odds.solve([1, 2, 3]), "payoff: .* each of 462 hands"),
        (lambda: odds.solve(lambda hand: None), "payoff"),
        (lambda: odds.solve([nan] * 462), "payoff"),
        (lambda: odds.solve([inf] * 462), "payoff"),
    ],
)
def test_a_bad_question_is_refused(ask, fault):
    with pytest.raises(kotx.BadInput, match=fault):
        ask()


def test_odds_and_simulate_are_imported_on_first_use():
    script = """
import sys, kotx
print({"kotx.odds", "kotx.simulation"} & {*sys.modules}, hasattr(kotx, "evens"))
print(kotx.odds.at_least(0), kotx.simulate("race", ["ann", "bob"], games=2).games)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["set()", "False", "1.0", "2"]


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("", 0, "At least 4 showing 1 0.2099289"),
        ("tokyo", 0, "One of each face 0.1968291"),
        ("", 0, "Mean stars from numbers 2.2357417"),
        ("new-york --at-least 4", 0, "At least 4 showing ouch 0.2099289"),
        ("--at-least 2 --face Heart --dice 2 --rolls 1", 0, "showing heart 0.0277778"),
        ("--at-least 4 --roll 1,1,1,2,3,smash --rolls 1", 0, "0.4212963 1 1 1"),
        ("--at-least 2 --roll 1,1,2", 0, "1.0000000 all: stop"),
        ("--at-least 1 --roll 2,3 --locked 2 --rolls 1", 0, "0.1666667 2"),
        ("race", 2, "unknown dice game"),
        ("new-york --face smash", 2, "face: unknown face"),
        ("--roll 1,1,7", 2, "roll: unknown face '7'"),
        ("--dice 13", 2, "--dice"),
        ("--expansion anubis --face fate-ankh", 0, f"{1 - (3 / 4) ** 3:.7f}"),
        ("--expansion berserk --face smash --dice 1 --rolls 1 --at-least 3", 0, f"{1 / 36:.7f}"),
        ("--expansion anubis --roll 1,fate-eye --rolls 0 --at-least 1", 0, "all: stop"),
        ("--face fate-ankh", 2, "unknown face"),
    ],
)
def test_the_command(capsys, line, status, said):
    with pytest.raises(SystemExit) as stop:
        main(["odds", *line.split()])
    assert stop.value.code == status
    assert said in " ".join(capsys.readouterr()[bool(status)].split())


def test_a_mean_is_rounded_once_and_so_alike_on_every_python():
    assert odds.expectation([0.1] * 10, 1, 1, faces=range(10)) == 0.1


def test_payoffs_too_large_to_add_up_are_refused():
    with pytest.raises(kotx.BadInput, match="payoff"):
        odds.expectation([1e308] * 6, 1)
