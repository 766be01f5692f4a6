"""The pack in a host's own King of New York, where the army's fire is a second kind of blow."""

import pytest

import kotx
from kotx.embed import Enter, Leave, Pack, Revive, Win

KONG, ANN, BOB = range(3)
OUCHES = ["ouch"] * 4 + ["energy", "heal"]
ATTACKS = ["attack"] * 4 + ["energy", "heal"]
BOTH = ["attack"] * 3 + ["ouch"] * 3
FIRE = {"source": None, "attack": False}
KIKO = "son-of-kong-kiko"


def table(*places):
    return [{"health": 10, "place": place} for place in places]


def mid_turn(*seats, active=KONG, **options):
    players = ["king-kong"] + [None] * (len(seats) - 1)
    return Pack("new-york", players, position={"active": active, "seats": seats}, **options)


def levels_after(dice, place, **options):
    pack, monsters = mid_turn({}, {}, **options), table(place, "queens")
    pack.before_resolve(monsters, dice)
    pack.after_resolve(monsters)
    return pack.position()["seats"]["king-kong"]["levels"]


def beauty(pack):
    return pack.view(KONG)["beauty"].holder


@pytest.mark.parametrize("place", ["lower", "midtown", "upper", "manhattan", "Upper Manhattan"])
def test_four_ouches_claim_a_level_anywhere_in_manhattan(place):
    assert levels_after(OUCHES, place) == ["bottom"]


@pytest.mark.parametrize("place", ["bronx", "The Bronx", "Staten Island", "outside", None])
def test_they_claim_nothing_outside_it(place):
    assert levels_after(OUCHES, place) == []


def test_attack_claims_only_under_the_other_reading():
    assert levels_after(ATTACKS, "lower") == []
    assert levels_after(ATTACKS, "lower", tower_face="attack") == ["bottom"]
    assert levels_after(OUCHES, "lower", tower_face="attack") == []


def test_manhattan_holds_two_monsters_even_in_one_zone():
    pack = mid_turn({}, {}, {})
    assert pack.dice_count(table("manhattan", "lower", "queens")) == 6
    with pytest.raises(kotx.BadInput, match="Manhattan holds at most two"):
        pack.dice_count(table("manhattan", "lower", "upper"))


def test_a_misspelt_place_is_refused_with_a_suggestion():
    with pytest.raises(kotx.BadInput, match="did you mean 'manhattan'"):
        mid_turn({}, {}).dice_count(table("manhatan", "queens"))


@pytest.mark.parametrize("fallen", [None, {"health": -1, "place": "upper"}])
def test_a_top_level_claim_wins_though_its_fire_kills_the_claimant(fallen):
    pack = mid_turn({}, {"levels": ["bottom", "middle"]}, {}, active=ANN)
    monsters = table("queens", "upper", "bronx")
    monsters[ANN]["health"] = 1
    pack.before_resolve(monsters, OUCHES)
    monsters[ANN] = fallen
    assert pack.on_damage(monsters, ANN, 2, **FIRE) == []
    assert pack.after_resolve(monsters) == [
        Win(ANN, "tower", "the top of the Empire State Building")
    ]


@pytest.mark.parametrize("source", [None, ANN])
def test_unit_fire_moves_no_beauty(source):
    pack, monsters = mid_turn({"beauty": True}, {}, active=ANN), table("lower", "queens")
    pack.before_resolve(monsters, OUCHES)
    monsters[KONG]["health"] -= 2
    pack.on_damage(monsters, KONG, 2, source=source, attack=False)
    assert beauty(pack) == KONG


def test_beauty_returns_from_a_holder_killed_by_fire_and_the_attack_then_takes_it():
    pack = mid_turn({}, {"beauty": True}, {}, active=BOB)
    monsters = table("lower", "queens", "bronx")
    pack.before_resolve(monsters, BOTH)
    monsters[ANN] = None
    pack.on_damage(monsters, ANN, 10, **FIRE)
    assert beauty(pack) == KONG
    monsters[KONG]["health"] -= 3
    pack.on_damage(monsters, KONG, 3, source=BOB, attack=True)
    assert beauty(pack) == BOB


def test_so_it_does_when_king_kong_is_rescued_from_the_same_fire():
    pack = mid_turn({"hand": [KIKO]}, {"beauty": True}, {}, active=BOB)
    monsters = table("bronx", "queens", "lower")
    pack.before_resolve(monsters, BOTH)
    monsters[KONG]["health"], monsters[ANN] = 0, None
    pack.at_zero(monsters, KONG)
    pack.answer(f"play {KIKO}")
    monsters[KONG]["health"] = 4
    for seat in (KONG, ANN):
        pack.on_damage(monsters, seat, 10, **FIRE)
    assert beauty(pack) == KONG
    monsters[KONG]["health"] -= 3
    pack.on_damage(monsters, KONG, 3, source=BOB, attack=True)
    assert beauty(pack) == BOB


@pytest.mark.parametrize(("place", "leaves"), [("midtown", True), ("bronx", False)])
def test_kiko_has_the_host_take_king_kong_out_of_manhattan(place, leaves):
    pack, monsters = mid_turn({"hand": [KIKO]}, {}, active=ANN), table(place, "queens")
    pack.before_resolve(monsters, OUCHES)
    monsters[KONG]["health"] = 0
    pack.at_zero(monsters, KONG)
    why = "Son of Kong Kiko"
    assert pack.answer(f"play {KIKO}") == [Revive(KONG, 4, why)] + [Leave(KONG, why)] * leaves


def test_monkey_leap_needs_all_of_manhattan_empty():
    pack = mid_turn({"hand": ["monkey-leap"]}, {}, {}, active=ANN)
    assert pack.before_enter(table("bronx", "queens", "upper")) == []
    [request] = pack.before_enter(table("bronx", "queens", "brooklyn"))
    assert (request.seat, request.options) == (KONG, ("pass", "play monkey-leap"))
    assert pack.answer("play monkey-leap") == [Enter(KONG, "Monkey Leap")]
    assert str(pack.events[0]) == "King Kong plays Monkey Leap (our adaptation)."
