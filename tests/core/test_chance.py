"""Dice and draws: from the seed, from a list, or from the caller."""

from collections import Counter
from itertools import combinations, pairwise

import pytest
from playing import FACES, KONG_CARDS, NOTHING, duel, play, seat

import kotx
from kotx.core.chance import Rng

DIE = FACES["tokyo"]
CARDS = KONG_CARDS["tokyo"]
CHI_SQUARED_LIMIT = {5: 35.9, 7: 40.5, 35: 89.9}
"""By degrees of freedom: what fair counts exceed once in a million times."""


def assert_even(outcomes, kinds):
    counts = Counter(outcomes)
    expected = counts.total() / kinds
    assert len(counts) == kinds
    assert (
        sum((n - expected) ** 2 / expected for n in counts.values()) < CHI_SQUARED_LIMIT[kinds - 1]
    )


def test_supplied_dice_come_first_and_the_seed_gives_the_rest():
    game = duel(dice=["1 1 2 2 3 3", ["Smash", "heart"]])
    game.apply("reroll 1 1")
    assert game.view(0).dice == ("2", "2", "3", "3", "heart", "smash")
    play(game)
    assert game.over


@pytest.mark.parametrize("record", [False, True])
@pytest.mark.parametrize("action", ["reroll 1", "stop"])
def test_a_supplied_throw_of_the_wrong_size_changes_nothing(action, record):
    game, twin = (duel(dice=[NOTHING, "smash smash"], record=record) for _ in range(2))
    with pytest.raises(kotx.IllegalAction, match=r"is of (1 die|6 dice), not 'roll smash smash'"):
        game.apply(action)
    assert kotx.dumps(game) == kotx.dumps(twin)
    assert game.apply("reroll 1 1") == twin.apply("reroll 1 1")
    assert game.record == twin.record


def test_a_supplied_face_must_be_on_the_die():
    with pytest.raises(kotx.KotxError, match="unknown face 'hart'; did you mean 'heart'"):
        duel(dice=[NOTHING, "1 2 3 1 2 hart"])


def test_manual_chance_waits_for_each_throw():
    game = duel(chance="manual", cards=False)
    assert (game.decider, game.chance.seat, game.chance.count) == (kotx.CHANCE, 0, 6)
    game.apply("roll smash 3 2 1 1 1")
    assert (game.decider, game.chance) == (0, None)
    game.apply("reroll 2 3")
    game.apply("roll heart heart")
    assert game.view(0).dice == ("1", "1", "1", "heart", "heart", "smash")


@pytest.mark.parametrize("answer", ["roll 1", "roll 1 2 3 4 5 6", "stop", "draw jet-club"])
def test_a_wrong_answer_to_chance_changes_nothing(answer):
    game = duel(chance="manual", cards=False)
    with pytest.raises(kotx.IllegalAction):
        game.apply(answer)
    assert kotx.dumps(game) == kotx.dumps(duel(chance="manual", cards=False))


def test_a_throw_lists_its_outcomes_with_their_probabilities():
    game = duel(chance="manual", cards=False)
    outcomes = game.chance.outcomes()
    assert game.legal_actions() == tuple(outcomes)
    assert len(outcomes) == 462  # the ways to take 6 of 6 faces, with repeats
    assert sum(outcomes.values()) == pytest.approx(1)
    assert outcomes["roll 1 1 1 1 1 1"] == pytest.approx(1 / 6**6)
    assert outcomes["roll 1 2 3 energy heart smash"] == pytest.approx(720 / 6**6)


def test_manual_chance_waits_for_each_card():
    game = kotx.new_game("tokyo", ["king-kong", "rob"], chance="manual", cards=False, first=1)
    assert game.chance.outcomes() == {f"draw {card}": 1 / 8 for card in CARDS}
    game.apply("draw jet-club")
    assert game.chance.outcomes() == {f"draw {c}": 1 / 7 for c in CARDS if c != "jet-club"}
    with pytest.raises(kotx.IllegalAction):
        game.apply("draw jet-club")
    game.apply("draw monkey-leap")
    game.apply("keep monkey-leap")
    assert seat(game, 0)["hand"] == ["monkey-leap"]


@pytest.mark.parametrize("count", [1, 2, 3, 4, 6, 7, 12, *range(13, 21)])
def test_every_die_of_a_throw_is_fair_and_independent(count):
    luck = Rng.seeded(count)
    throws = [luck.throw(DIE, count, 0, "a test") for _ in range(1500)]
    dice = list(zip(*throws, strict=True))
    assert len(dice) == count
    for die in dice:
        assert_even(die, 6)
    for one, other in combinations(dice, 2):
        assert_even(zip(one, other, strict=True), 36)
    assert_even(pairwise(dice[0]), 36)


def test_neighbouring_seeds_give_unrelated_dice_and_cards():
    dice = [Rng.seeded(seed).throw(DIE, 1, 0, "a test") for seed in range(2000)]
    assert_even(pairwise(dice), 36)
    assert_even((Rng.seeded(seed).draw(CARDS, 0, "a test") for seed in range(2000)), 8)


def test_games_without_a_seed_differ():
    assert play(duel(seed=None)) != play(duel(seed=None))


def test_a_supplied_spin_that_is_not_on_the_spinner_is_refused_at_once():
    with pytest.raises(kotx.BadInput, match="dice: unknown sector '9 9'"):
        kotx.new_game("race", ["ann", "bob"], first=0, dice=["3 2", "9 9"])


def test_the_generator_is_wyrand():
    luck = Rng(0)  # the numbers are from wyrand in C
    expected = [1233057930238600590, 14892235431655409005, 7060326114132480676]
    assert [luck.below(2**64) for _ in expected] == expected


def test_a_seed_keeps_its_dice():
    """These are what kotx 0.2.0 gives."""
    keys = [Rng.seeded(seed).key for seed in (1, -1, 2**70 + 5)]
    assert keys == [602079067499316, 2044787911414019, 4362895155931396]
    luck = Rng.seeded(1)
    throws = ["".join(luck.throw(tuple("123456"), count, 0, "a test")) for count in (6, 13, 20)]
    assert throws == ["411553", "1566156345561", "65335656161256565656"]
    assert luck.shuffled(range(8)) == [6, 2, 4, 3, 1, 7, 5, 0]
    assert luck.draw(tuple("abcdefg"), 0, "a test") == "g"
