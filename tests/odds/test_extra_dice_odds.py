from functools import cache
from itertools import product
from math import comb
from random import Random
from statistics import fmean

import pytest

import kotx
from kotx import odds
from kotx.core.dice import Die

COIN = Die("coin", "the coin", ("coin-heads", "coin-tails"))
CLAW = Die(
    "claw",
    "the claw die",
    ("claw-miss", "claw-one", "claw-one", "claw-two"),
    counts_as={"claw-one": ("smash",), "claw-two": ("smash", "smash")},
)


def brute_force(payoff, dice, locked):
    """Every ordered throw, and every choice of which dice to throw again. None is not thrown."""

    @cache
    def after_keeping(kept, rolls):
        throws = product(
            *(sides if f is None else [f] for f, sides in zip(kept, dice, strict=True))
        )
        return fmean(after_rolling(throw, rolls - 1) for throw in throws)

    @cache
    def after_rolling(hand, rolls):
        keeps = product(*([f] if f in locked or not rolls else [f, None] for f in hand))
        stop = payoff[tuple(sorted(hand))]
        return max(stop if kept == hand else after_keeping(kept, rolls) for kept in keeps)

    return after_keeping, after_rolling


@pytest.mark.parametrize("locked", [(), ("a", "claw-one")])
@pytest.mark.parametrize(
    ("count", "extra"), [(2, [CLAW]), (1, [CLAW, COIN]), (1, [CLAW, CLAW]), (0, [COIN, CLAW])]
)
def test_any_payoff_agrees_with_brute_force(count, extra, locked):
    faces, luck = ("a", "z", "z"), Random(count)
    dice = [faces] * count + [die.sides for die in extra]
    payoff = {hand: luck.randint(-9, 9) for hand in odds.hands(count, faces, extra)}
    assert {*payoff} == {tuple(sorted(throw)) for throw in product(*dice)}
    after_keeping, after_rolling = brute_force(payoff, dice, locked)
    solution = odds.solve([*payoff.values()], count, faces=faces, locked=locked, extra=extra)
    assert solution.value() == pytest.approx(after_keeping((None,) * len(dice), 3))
    for hand, rolls in product({*product(*dice)}, range(3)):
        assert solution.value(hand, rolls) == pytest.approx(after_rolling(hand, rolls))


def test_what_an_extra_face_counts_as_is_counted():
    def tail(least):
        return sum(comb(3, n) * 5 ** (3 - n) for n in range(least, 4)) / 6**3

    found = odds.at_least(3, dice=3, rolls=1, face="smash", extra=[CLAW])
    assert found == pytest.approx(tail(3) / 4 + tail(2) / 2 + tail(1) / 4)
    assert odds.counted(("1", "claw-two", "coin-heads"), [CLAW, COIN]) == ("1", "smash", "smash")


def test_an_extra_face_can_be_the_goal():
    assert odds.at_least(1, dice=1, face="coin-heads", extra=[COIN]) == pytest.approx(7 / 8)


def test_a_roll_has_only_the_extra_dice_that_it_shows():
    def three(hand):
        return odds.counted(hand, [CLAW]).count("smash") >= 3

    roll, extra = "smash Claw-One", [COIN, CLAW]
    assert odds.chance(three, roll=roll, rolls=1, extra=extra) == pytest.approx(1 / 4)
    assert odds.best_keep(three, roll, extra=extra) == ("smash",)
    assert odds.chance(three, roll=roll, extra=extra, locked="claw-one") == 0


def test_a_solution_names_its_extra_dice():
    solution = odds.solve(len, 1, faces="a b", extra=[COIN])
    assert repr(solution) == "<Solution for 1 die of a b and the coin>"


@pytest.mark.parametrize(
    ("ask", "fault"),
    [
        (lambda: odds.at_least(1, extra=COIN), "extra: expected a list of"),
        (lambda: odds.at_least(1, extra=["coin"]), "extra: expected a list of"),
        (lambda: odds.at_least(1, extra=[Die("x", "X", ())]), "X needs 1 to 100 sides"),
        (lambda: odds.at_least(1, extra=[Die("x", "X", ("1",))]), "X shares the face '1'"),
        (lambda: odds.at_least(1, extra=[CLAW] * 6), "more than 1,000,000 hands"),
        (lambda: odds.solve(len, 1, extra=[COIN]).value("1"), "each extra die: the coin"),
        (lambda: odds.solve(len, 1, extra=[COIN]).value("coin-heads"), "1 die besides the extra"),
    ],
)
def test_a_bad_question_is_refused(ask, fault):
    with pytest.raises(kotx.BadInput, match=fault):
        ask()
