"""Who has which evolutions (R-12), the draft (PU-11), and limits that no case can show."""

from collections import Counter

import pytest
from playing import DECKS, MONSTER_GAMES, NOTHING, PILES, seat

import kotx

TOKYO = {monster: [c.id for c in deck] for monster, deck in DECKS["tokyo"].evolutions.items()}
MINE = """
[[tokyo.evolutions.{monster}]]
name = "{name}"
kind = "temporary"
effects = [{{ energy = 1 }}]
basis = "rulebook"
"""


def evolutions(game, number):
    return sorted(card for pile in PILES for card in seat(game, number)[pile])


@pytest.fixture
def mine(tmp_path):
    def write(monster, name="Mine"):
        (path := tmp_path / "mine.toml").write_text(MINE.format(monster=monster, name=name))
        return [path]

    return write


def test_ten_monsters_have_eight_cards_each_in_tokyo_and_no_two_share_one():
    own = [deck for monster, deck in TOKYO.items() if monster != "stand-in"]
    assert [*map(len, own)] == [8] * 10
    assert len({card for deck in own for card in deck}) == 80


@pytest.mark.parametrize("name", MONSTER_GAMES)
def test_the_stand_in_is_eight_borrowed_cards_marked_as_adapted(name):
    cards = kotx.new_game(name, ["rob", None]).view(0).plugins["evolutions"].cards
    printed = {c.id: c for m, d in DECKS["tokyo"].evolutions.items() if m != "stand-in" for c in d}
    assert (len(cards[0]), len(cards[1])) == (8, 0)
    for card in cards[0].values():
        original = printed[card.id]
        assert (card.basis, card.kind, card.effects) == ("adapted", original.kind, original.effects)


def test_a_monster_of_tokyo_borrows_the_stand_in_in_new_york():
    game = kotx.new_game("new-york", ["gigazaur", "rob"])
    assert evolutions(game, 0) == evolutions(game, 1) == sorted(TOKYO["stand-in"])


def test_a_list_gives_decks_to_those_monsters_alone():
    game = kotx.new_game("tokyo", ["king-kong", "gigazaur", "rob"], evolutions=["Gigazaur"])
    assert [evolutions(game, n) for n in range(3)] == [[], sorted(TOKYO["gigazaur"]), []]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"evolutions": ["gigasaur"]}, "evolutions: unknown monster 'gigasaur'.*gigazaur"),
        ({"evolutions": "king-kong"}, "evolutions: expected true, false or a list"),
        ({"evolutions": False, "draft": True}, "draft: the evolutions are switched off"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, message):
    with pytest.raises(kotx.BadInput, match=message):
        kotx.new_game("tokyo", ["king-kong", "rob"], **options)


@pytest.mark.parametrize(("given_to", "has_it"), [("gigazaur", 0), ("rob", 1), ("stand-in", 1)])
def test_a_users_deck_takes_the_place_of_the_bundled_one(mine, given_to, has_it):
    game = kotx.new_game("tokyo", ["gigazaur", "rob"], expansions=mine(given_to))
    assert evolutions(game, has_it) == ["mine"]
    assert len(evolutions(game, 1 - has_it)) == 8


# The draft.

DRAFTERS = ["gigazaur", "alienoid", None, "pandakai"]


def drafting(seed=1):
    return kotx.new_game("tokyo", DRAFTERS, draft=True, seed=seed)


def own(game, number):
    return game.view(number).plugins["evolutions"]


def test_each_seat_picks_one_and_passes_the_rest_to_the_left():
    game, passed = drafting(), {}
    assert [len(own(game, n).drawn) for n in range(4)] == [8, 8, 0, 8]
    for number in (0, 1, 3):
        assert (game.decider, game.view(number).moment) == (number, "draft")
        picked, *passed[number] = own(game, number).drawn
        game.apply(f"keep {picked}")
        assert own(game, number).deck == (picked,)
    assert [[*own(game, n).drawn] for n in (1, 3, 0)] == [passed[0], passed[1], passed[3]]


def test_the_drafted_decks_are_all_the_cards_and_the_first_draw_follows():
    game = drafting()
    while game.view(game.decider).moment == "draft":
        game.apply(game.legal_actions()[0])
    decks = [evolutions(game, number) for number in range(4)]
    assert [*map(len, decks)] == [8, 8, 0, 8]
    assert Counter(sum(decks, [])) == Counter(c for m in DRAFTERS if m for c in TOKYO[m])  # noqa: RUF017
    assert decks[0] != sorted(TOKYO["gigazaur"])
    assert (game.view(0).moment, len(game.legal_actions())) == ("keep", 2)


def test_a_pick_is_secret():
    one, other = drafting(), drafting()
    assert one.apply(one.legal_actions()[0]) == other.apply(other.legal_actions()[-1])
    for number in (1, 2, 3):
        assert one.view(number) == other.view(number)
        imagined = [kotx.dumps(game.clone(5, seen_by=number)) for game in (one, other)]
        assert imagined[0] == imagined[1]


def test_two_different_cards_with_one_id_cannot_be_drafted_together(mine):
    clash = mine("stand-in", "Heat Vision")
    with pytest.raises(kotx.BadInput, match="different cards with one id"):
        kotx.new_game("tokyo", ["gigazaur", "rob"], draft=True, expansions=clash)


# Cards.


def holding(monster, keys, **table):
    position = {"seats": [{"energy": 9, **keys}, {"place": "city"}], **table}
    return kotx.new_game("tokyo", [monster, None], position=position, dice=[NOTHING], seed=1)


@pytest.mark.parametrize(
    ("monster", "card"),
    [
        ("space-penguin", "miraculous-catch"),
        ("space-penguin", "encased-in-ice"),
        ("alienoid", "exotic-arms"),
        ("pandakai", "yin-yang"),
    ],
)
def test_a_card_for_once_a_turn_is_not_offered_again(monster, card):
    game, uses = holding(monster, {"evolutions": [card]}, discards=["jets", "wings"]), 0
    while game.turn == 1 and uses < 2:
        offers = [action for action in game.legal_actions() if action.startswith(f"use {card}")]
        uses += bool(offers)
        game.apply((offers or game.legal_actions())[0])
    assert uses == 1


def test_the_cards_that_deep_dive_puts_back_are_secret():
    def dive(*others):
        game = holding("space-penguin", {"hand": ["deep-dive"]}, market=[], deck=["jets", *others])
        events = game.apply("play deep-dive")
        seen = game.view(1)
        events += game.apply("use deep-dive jets")
        return seen, events, game.view(1), kotx.dumps(game.clone(1, seen_by=1))

    market = ("tank", "heal", "skyscraper")
    assert dive("wings", "mimic", *market) == dive("mimic", "wings", *market)
