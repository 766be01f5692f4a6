"""Two games have the same key just when they have the same future."""

from hypothesis import given, settings
from playing import NOTHING, duel, random_actions, seeds, setups

import kotx


@settings(max_examples=20)
@given(setups(), seeds)
def test_a_key_survives_a_save_and_goes_with_one_position(setup, seed):
    game, seen = kotx.new_game(**setup), {}
    for action in random_actions(game, seed, most=30):
        future = game.position(), game.decider, game.chance or game.legal_actions()
        assert seen.setdefault(game.key(), future) == future
        game.apply(action)
    assert game.key() == game.clone(seed).key() == kotx.loads(kotx.dumps(game)).key()


def test_two_ways_to_the_same_dice_meet():
    one = duel(dice=["1 1 2 2 3 heart", "3"], cards=False)
    other = duel(dice=["1 1 2 2 3 smash", "3"], cards=False)
    assert one.key() != other.key()
    one.apply("reroll heart")
    other.apply("reroll smash")
    assert one.key() == other.key()
    assert one.key() != duel(dice=[NOTHING], cards=False).key()  # which has one more roll


def test_a_secret_and_an_option_each_make_another_key():
    hands = [duel({"hand": [card]}, dice=[NOTHING]) for card in ("jet-club", "monkey-leap")]
    variant = duel({"hand": ["jet-club"]}, dice=[NOTHING], two_player_variant=True)
    assert len({game.key() for game in (*hands, variant)}) == 3


def test_the_turns_number_counts_only_with_rules_that_might_read_it():
    class Mine(kotx.Plugin):
        name = "mine"

    for plugins, repeats in (([], True), ([Mine], False)):
        options = {"cards": False, "evolutions": False}
        game = kotx.new_game("tokyo", [None] * 2, seed=1, plugins=plugins, **options)
        later = game.clone()
        later.table.turn += 2
        assert (later.key() == game.key()) == repeats
