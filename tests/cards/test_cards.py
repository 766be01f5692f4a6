"""The power decks as a whole. What each card does is shown by the bundled cases."""

import re

import pytest
from playing import DECKS, MONSTER_GAMES, NOTHING, check, duel, play, seat, whole_deck

import kotx


@pytest.mark.parametrize(("game", "keep", "discard"), [("tokyo", 48, 18), ("new-york", 46, 18)])
def test_the_decks_are_whole(game, keep, discard):
    kinds = [card.kind for card in whole_deck(game)]
    assert (kinds.count("keep"), kinds.count("discard")) == (keep, discard)
    assert len({card.id for card in DECKS[game].cards}) == len(DECKS[game].cards)


@pytest.mark.parametrize("game", MONSTER_GAMES)
def test_each_card_and_token_is_described_in_one_line(game):
    for card in (*DECKS[game].cards, *DECKS[game].tokens):
        assert re.fullmatch(r"[^|\n]{5,160}\.", card.text), card.name


def listening(game):
    return {one.rule for listeners in game.table.listeners.values() for one in listeners}


@pytest.mark.parametrize("game", MONSTER_GAMES)
def test_cards_that_nobody_owns_add_no_listener(game):
    seats = [{"place": "queens"}, {"place": "lower"}] if game == "new-york" else []
    for card in DECKS[game].cards:
        position = {"seats": seats, "market": [card.id]}
        table = kotx.new_game(game, ["rob", "kong"], position=position, stepwise=True)
        rules = {rule for rule in listening(table) if rule.startswith("cards-in-play/")}
        assert bool(rules) == (card.id == "new-york-marathon")  # which acts from the market


def test_a_card_listens_only_while_it_is_held():
    game = duel({"cards": ["extra-head", "plot-twist"]}, dice=[f"{NOTHING} 1"], evolutions=False)
    assert "after_roll" in game.table.listeners
    game.apply("stop")
    game.apply(game.legal_actions()[-1])
    assert seat(game, 0)["cards"] == ["extra-head"]
    assert "after_roll" not in game.table.listeners


@pytest.mark.parametrize("game", MONSTER_GAMES)
def test_a_game_opens_with_a_market_unless_it_is_switched_off(game):
    with_cards = kotx.new_game(game, ["rob", "kong"], seed=1)
    check(with_cards)
    assert len(with_cards.view(0).plugins["cards"].market) == 3
    without = kotx.new_game(game, ["rob", "kong"], seed=1, cards=False)
    assert "cards" not in without.view(0).plugins
    assert not [event for event in play(without) if event.tag.startswith("event.card-")]
