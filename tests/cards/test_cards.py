"""The power decks as a whole. What each card does is shown by the bundled cases."""

import inspect
import re
from pathlib import Path
from statistics import median

import pytest
from kotx.cards.decks import behaviours
from playing import DECKS, MONSTER_GAMES, NOTHING, check, duel, play, seat, whole_deck

import kotx
from kotx.cards import PowerRule
from kotx.games.packs import CITIES

SOURCE = Path(kotx.__file__).parent
ALSO_PLAIN_WORDS = {"heal", "tank", "jets", "overload"}
"""A face, an effect, units and a decorator of Python's have these names too."""


@pytest.mark.parametrize(("game", "keep", "discard"), [("tokyo", 48, 18), ("new-york", 46, 18)])
def test_the_decks_are_whole(game, keep, discard):
    kinds = [card.kind for card in whole_deck(game)]
    assert (kinds.count("keep"), kinds.count("discard")) == (keep, discard)
    assert len({card.id for card in DECKS[game].cards}) == len(DECKS[game].cards)


@pytest.mark.parametrize("game", MONSTER_GAMES)
def test_each_card_and_token_is_described_in_one_line(game):
    for card in (*DECKS[game].cards, *DECKS[game].tokens):
        assert re.fullmatch(r"[^|\n]{5,160}\.", card.text), card.name


def test_most_cards_are_data_alone():
    cards = [card for game in MONSTER_GAMES for card in whole_deck(game)]
    assert sum(card.behaviour is None for card in cards) > len(cards) / 2


@pytest.mark.parametrize("game", MONSTER_GAMES)
def test_the_median_behaviour_is_short_and_none_is_unused(game):
    def lines(behaviour):
        """Its own, and those of any base that it shares with others."""
        classes = behaviour.__mro__[: behaviour.__mro__.index(PowerRule)]
        return sum(len(inspect.getsourcelines(cls)[0]) for cls in classes)

    written = behaviours(CITIES[game])
    assert median(map(lines, written.values())) <= 15
    assert {card.behaviour for card in (*DECKS[game].cards, *DECKS[game].tokens)} >= written.keys()


@pytest.mark.parametrize("package", ["core", "kaiju", "tokyo", "new_york"])
def test_no_card_is_named_in_the_core_or_a_base_game(package):
    ids = {card.id for deck in DECKS.values() for card in deck.cards}
    spellings = (card.replace("-", "[-_ ]?") for card in ids - ALSO_PLAIN_WORDS)
    names = re.compile(rf"(?<![a-z])(?:{'|'.join(spellings)})(?![a-z])", re.IGNORECASE)
    texts = {path.name: path.read_text("utf-8") for path in (SOURCE / package).glob("*.py")}
    assert texts
    assert [(file, name) for file, text in texts.items() for name in names.findall(text)] == []


def listening(game):
    return {one.rule for listeners in game.table.listeners.values() for one in listeners}


@pytest.mark.parametrize("game", MONSTER_GAMES)
def test_cards_that_nobody_owns_add_no_listener(game):
    seats = [{"place": "queens"}, {"place": "lower"}] if game == "new-york" else []
    for card in DECKS[game].cards:
        position = {"seats": seats, "market": [card.id]}
        table = kotx.new_game(game, ["rob", "kong"], position=position, stepwise=True)
        rules = {rule for rule in listening(table) if rule.startswith("cards/")}
        assert len(rules) == (card.id == "new-york-marathon")  # which acts from the market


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
