"""Names that differ are different players, in any script."""

import pytest

import kotx

PAIRS = [("राम", "रीमा"), ("Ann_", "Ann."), ("🦖", "🦍"), ("José", "Jose"), ("かぎ", "かき")]


@pytest.mark.parametrize("names", PAIRS)
def test_each_name_finds_its_own_seat(names):
    players = dict.fromkeys(names)
    game = kotx.new_game("tokyo", players, position={"seats": {names[1]: {"stars": 5}}})
    assert [(m.name, m.stars) for m in game.view(0).monsters] == [(names[0], 0), (names[1], 5)]
    assert kotx.new_game("race", names, first=names[1], stepwise=True).decider == 1


@pytest.mark.parametrize("names", PAIRS)
def test_a_record_tells_them_apart(names):
    game = kotx.new_game("tokyo", dict.fromkeys(names), seed=1, record=True)
    while not game.over:
        game.apply(game.legal_actions()[0])
    again = kotx.replay(kotx.loads(kotx.dumps(game.record)).record)
    assert again.position() == game.position()


def test_an_id_that_could_mean_either_player_means_neither():
    with pytest.raises(kotx.BadInput, match="unknown seat 'ann'"):
        kotx.new_game("race", ["Ann_", "Ann."], first="ann")


def test_names_that_differ_only_in_letter_case_are_the_same():
    with pytest.raises(kotx.BadInput, match="two players are named 'ann'"):
        kotx.new_game("race", ["Ann", "ANN"])
