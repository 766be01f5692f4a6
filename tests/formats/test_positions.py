"""Starting from a table that is set up by hand."""

import pytest
from playing import KONG_CARDS, NOTHING, duel, seat

import kotx

MONSTERS = ["king-kong", "gigazaur", "rob"]
OUT = {"eliminated": True}


def start(position, monsters=MONSTERS, **options):
    return kotx.new_game("tokyo", monsters, position=position, stepwise=True, **options)


def test_a_position_is_the_table_that_the_game_shows():
    kong = {"health": 3, "stars": 19, "energy": 2, "levels": ["middle"], "hand": ["monkey-leap"]}
    rob = {"place": "city", "beauty": True, "skips": 1}
    game = start({"active": "rob", "seats": {"king-kong": kong, "gigazaur": OUT, "rob": rob}})
    assert game.decider == 2
    for number, given in enumerate([kong, OUT, rob]):
        assert given.items() <= seat(game, number).items()


def test_what_is_not_given_is_as_at_the_start_with_no_opening_draw():
    game = start({})
    kong = seat(game, 0)
    assert game.decider == 0
    assert (kong["health"], kong["stars"], kong["energy"], kong["place"]) == (10, 0, 0, "outside")
    assert (kong["hand"], kong["levels"], kong["beauty"]) == ([], [], False)
    assert sorted(kong["evolution_deck"]) == sorted(KONG_CARDS["tokyo"])


def test_a_position_stands_before_the_turn_and_its_income():
    assert seat(duel({"place": "city", "stars": 5}, dice=[NOTHING]), 0)["stars"] == 7


@pytest.mark.parametrize(
    "seats",
    [
        {0: {"place": "city", "hand": ["jet-club"]}},
        [{"place": "city", "hand": ("jet-club",)}],
        {"King Kong": {"Place": " CITY ", "hand": ["Jet Club"]}},
    ],
)
def test_seats_and_words_may_be_written_in_any_way(seats):
    plain = start({"seats": {"king-kong": {"place": "city", "hand": ["jet-club"]}}}, seed=1)
    assert start({"seats": seats}, seed=1).position() == plain.position()


def test_the_bay_may_be_taken_with_five_alive():
    five = [*MONSTERS, "kong", "mantis"]
    assert seat(start({"seats": [{"place": "bay"}]}, five), 0)["place"] == "bay"
    with pytest.raises(kotx.BadInput, match="only while 5 monsters live"):
        start({"seats": [{"place": "bay"}, OUT]}, five)


@pytest.mark.parametrize(
    ("seats", "cause"),
    [
        ([{"health": 11}], "king-kong.health: 11 is above the maximum of 10"),
        ([{"health": 0}], "no health is eliminated"),
        ([{"stars": -1}], "king-kong.stars: expected a whole number from 0"),
        ([{"energy": "3"}], "king-kong.energy: expected a whole number"),
        ([{"energy": True}], "king-kong.energy: expected a whole number"),
        ([{"helth": 3}], "unknown key 'helth'; did you mean 'health'"),
        ([{"place": "sity"}], "did you mean 'city'"),
        ([{"place": "city"}, {"place": "city"}], "king-kong and gigazaur are in it"),
        ([{"place": "bay"}], "Tokyo Bay is open only while 5"),
        ([{}, OUT | {"health": 2}], "an eliminated monster has no health"),
        ([{}, OUT | {"place": "city"}], "an eliminated monster has no health, energy, place"),
        ([OUT], "active: king-kong is eliminated"),
        ([{}, OUT, OUT], "already over"),
        ([{}, {}, {}, {}], "seats are numbered 0 to 2, not 3"),
        ({"gigazor": {}}, "did you mean 'gigazaur'"),
        ({0: {}, "king-kong": {}}, "'king-kong' is given twice"),
        ([{"levels": ["bottom"]}, {"levels": ["bottom"]}], "already held by king-kong"),
        ([{"levels": ["top"]}], "has already won"),
        ([{"levels": "bottom"}], "levels: expected a list"),
        ([{}, OUT | {"levels": ["bottom"]}], "an eliminated monster holds no level"),
        ([{"beauty": True}, {"beauty": True}], "there is one Beauty card"),
        ([{}, OUT | {"beauty": True}], "an eliminated monster cannot hold Beauty"),
        ([OUT, {"beauty": True}], "Beauty is in the game only while king-kong is"),
        ([{"hand": ["jet-clob"]}], "did you mean 'jet-club'"),
        ([{"hand": ["jet-club"], "evolutions": ["jet-club"]}], "jet-club is in two places"),
        ([{"evolutions": ["monkey-leap"]}], "monkey-leap is a temporary card"),
        ([{}, {"hand": ["jet-club"]}], "jet-club is not an evolution of gigazaur"),
        ([OUT | {"hand": ["jet-club"]}], "an eliminated monster has no evolutions"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(seats, cause):
    with pytest.raises(kotx.BadInput, match=cause):
        start({"seats": seats})


def test_a_part_that_is_switched_off_has_no_keys():
    with pytest.raises(kotx.BadInput, match="unknown key 'levels'"):
        start({"seats": [{"levels": ["bottom"]}]}, tower=False)


def test_every_fault_is_listed():
    with pytest.raises(kotx.BadInput) as refusal:
        start({"active": 9, "seats": [{"stars": -1}, {"place": "moon"}]})
    places = [fault.partition(":")[0] for fault in refusal.value.faults]
    assert places == ["active", "seats.king-kong.stars", "seats.gigazaur.place"]


def test_a_shuffled_deck_is_still_shuffled_in_a_game_begun_from_its_position():
    position = duel({"place": "city"}, stepwise=True).position()
    offers = set()
    for seed in range(10):
        game = duel(position=position, seed=seed, dice=["heart heart heart 1 2 3"])
        game.apply("stop")
        offers.add(game.legal_actions())
    assert len(offers) > 1
