"""What only New York has: the order of faces, the city in a position, and adapted evolutions."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from playing import (
    ARMY,
    BACKS,
    BOROUGHS,
    BOX,
    FACES,
    HUNT,
    KONG_CARDS,
    OUTER,
    ZONES,
    check,
    seat,
    seeds,
    wrecked_city,
)

import kotx
from kotx.formats.files import bundled_text
from kotx.kaiju import Plugin, Win, hook
from kotx.new_york.board import BUILDINGS, UNITS

MONSTERS = ("king-kong", "rob", "mantis", "sheriff", "drakonis", "kong")
QUEENS, BRONX, LOWER = {"place": "queens"}, {"place": "bronx"}, {"place": "lower"}
SECOND = LOWER | {"second_track": True}
TANKS = {"queens": ["tank", "tank"]}


def table(*seats, **city):
    """The arguments for a game from a position, with King Kong to play."""
    position = {"seats": [*seats], **city}
    return {"game": "new-york", "players": MONSTERS[: len(seats)], "position": position, "seed": 1}


def turn(dice, *seats, **city):
    """The same, with his dice filled up with Energy, and no building that is not named."""
    faces = dice.split()
    return table(*seats, **{"stacks": {}} | city) | {
        "dice": [faces + ["energy"] * (6 - len(faces))]
    }


def rolled(setup, **options):
    """The game once its first roll is kept."""
    game = kotx.new_game(**setup | options)
    while game.legal_actions()[0] in ("begin", "pass"):
        game.apply(game.legal_actions()[0])
    if "stop" in game.legal_actions():
        game.apply("stop")
    return game


# The order of faces.


class Whistle(Plugin):
    """Stops the game as the turn ends, so that the next turn's income blurs nothing."""

    name = "whistle"

    @hook
    def end_of_turn(self, table, event):
        yield Win(event.seat, "whistle")


def endings(game, known):
    """Every position in which the turn can end, over all the choices of every seat."""
    if game.over:
        end = game.position()
        end["units"] = {borough: sorted(units) for borough, units in end["units"].items()}
        end["destroyed"].sort()
        return {json.dumps([end, game.outcome.reason])}
    state = repr((game.table, game.table.states, game.agenda))
    if state not in known:
        known[state] = set()
        for action in game.legal_actions():
            twin = game.clone()
            twin.apply(action)
            known[state] |= endings(twin, known)
    return known[state]


def assert_no_ending_is_lost(setup):
    """A stepwise game always asks for the order, and so is the oracle."""
    quick, oracle = (rolled(setup, stepwise=s, plugins=[Whistle]) for s in (False, True))
    assert endings(quick, {}) == endings(oracle, {})


def orders_offered(setup):
    """The faces offered when the order is first asked, if nobody flees or plays a card."""
    game = rolled(setup, plugins=[Whistle])
    while not game.over and game.legal_actions()[0].verb != "resolve":
        game.apply(game.legal_actions()[0])
    return " ".join(action.args[0] for action in game.legal_actions())


def close_call(rng):
    """A turn without chance or cards in hand, in which monsters are often near their end."""
    size = rng.choice([2, 3, 5, 5, 6])
    inside = rng.choices(ZONES, k=rng.choice([0, 1, 1] if size < 5 else [1, 2, 2]))
    places = inside + rng.sample(OUTER * 2, size - len(inside))
    seats = [{"place": p, "health": rng.choice([1, 2, 3, 5, 8, 10]), "stars": 5} for p in places]
    if len(inside) == 2:
        seats[1]["second_track"] = True
    active = rng.choice([rng.choice(seats), seats[1]])
    rng.shuffle(seats)
    number = next(n for n, keys in enumerate(seats) if keys is active)
    for key, value in {"superstar": True, "statue": True, "levels": ["bottom", "middle"]}.items():
        rng.choice([*seats, {}])[key] = value
    seats[0]["evolution_deck"] = []
    if beauty := rng.random() < 0.5:
        rng.choice(seats)["beauty"] = True
        seats[0]["evolutions"] = rng.choice([[], [HUNT]])
    count = 7 if number == 0 and seats[0].get("beauty") else 6
    dice = ["ouch"] * rng.choice([0, 1, 1, 2, 2, 3, 4])
    dice += rng.choices(rng.sample(FACES["new-york"][:5], 3), k=count - len(dice))
    if not (tower := rng.random() < 0.5):
        for keys in seats:
            keys.pop("levels", None)
    city = wrecked_city(rng, rng.choice([0, 0.2, 0.5]), secrecy=0)
    return table(*seats, active=number, **city) | {"dice": [dice], "beauty": beauty, "tower": tower}


@pytest.mark.slow
@settings(max_examples=150)
@given(seeds)
def test_asking_only_when_it_can_matter_loses_no_way_to_end_the_turn(seed):
    assert_no_ending_is_lost(close_call(random.Random(seed)))


HURT, FRAIL = {"health": 5}, {"health": 1}
HIGH_RISE = {"queens": [["high-rise-1"]]}
ALL_ONE = {
    "no Ouch!": turn(
        "heal attack destruction", QUEENS | HURT, LOWER, stacks=HIGH_RISE, units=TANKS
    ),
    "no units": turn("heal attack ouch ouch ouch", QUEENS | FRAIL, LOWER),
    "nothing to destroy": turn("destruction ouch", QUEENS, LOWER, units=TANKS),
    "healing far from both limits": turn("heal ouch", QUEENS | HURT, LOWER, units=TANKS),
    "no healing in Manhattan": turn("heal ouch", LOWER, QUEENS, units={"manhattan": ["jet"]}),
    "fire on the roller alone": turn("attack ouch", QUEENS, LOWER, units=TANKS),
    "nobody to attack": turn("attack ouch", QUEENS | FRAIL, BRONX, units=TANKS),
    "victims that neither flee nor fall": turn("attack ouch ouch ouch", LOWER, QUEENS, units=TANKS),
    "too little fame": turn("celebrity celebrity ouch", QUEENS | FRAIL, LOWER, units=TANKS),
    "the second track stays open": turn("heal attack", SECOND | HURT, LOWER, QUEENS, QUEENS, BRONX),
}
CONTESTED = {
    "new units fire": (
        "destruction ouch",
        turn("heal destruction ouch", QUEENS | HURT, LOWER, stacks=HIGH_RISE),
    ),
    "healing at full health": ("heal ouch", turn("heal ouch", QUEENS, LOWER, units=TANKS)),
    "healing saves a life": (
        "heal ouch",
        turn("heal heal ouch", QUEENS | FRAIL, LOWER, units=TANKS),
    ),
    "a last blow": ("attack ouch", turn("attack ouch", QUEENS | FRAIL, LOWER, units=TANKS)),
    "a last bow": (
        "celebrity ouch",
        turn(
            "celebrity celebrity celebrity ouch",
            QUEENS | FRAIL,
            LOWER | {"superstar": True},
            units=TANKS,
        ),
    ),
    "fleeing into the fire": ("attack ouch", turn("attack ouch ouch", QUEENS, LOWER, units=TANKS)),
    "the Statue's holder falls": (
        "attack ouch",
        turn("attack ouch ouch ouch", LOWER, QUEENS | FRAIL | {"statue": True, "stars": 3}),
    ),
    "a kill puts the roller out of Manhattan": (
        "heal attack",
        turn("heal attack", SECOND | HURT, LOWER, QUEENS, QUEENS, BRONX | FRAIL),
    ),
    "a rescue puts the roller out of Manhattan": (
        "heal destruction ouch",
        turn(
            "heal destruction ouch",
            LOWER | FRAIL | {"hand": ["son-of-kong-kiko"]},
            BRONX,
            stacks=HIGH_RISE,
            units={"manhattan": ["tank"]},
        ),
    ),
}


@pytest.mark.parametrize("setup", ALL_ONE.values(), ids=ALL_ONE)
def test_the_order_is_not_asked_when_it_is_all_one(setup):
    assert orders_offered(setup) == ""
    assert_no_ending_is_lost(setup)


@pytest.mark.parametrize(("faces", "setup"), CONTESTED.values(), ids=CONTESTED)
def test_the_order_is_asked_of_the_faces_for_which_it_matters(faces, setup):
    assert orders_offered(setup) == faces
    assert_no_ending_is_lost(setup)


# Positions.

FALLEN = {"eliminated": True}
THREE = (QUEENS, QUEENS, BRONX)
IMPOSSIBLE = {
    "place: queens holds 2 monsters": table(QUEENS, QUEENS, QUEENS),
    "place: manhattan holds 2 monsters": table(LOWER, LOWER, {"place": "upper"}, *THREE),
    "only while five are alive": table(LOWER, LOWER, QUEENS, BRONX, FALLEN),
    "rob.place: .* needs a borough or a zone": table(QUEENS, {}),
    "place.*'city'": table(QUEENS, {"place": "city"}),
    "rob: an eliminated monster has no .* place": table(QUEENS, FALLEN | LOWER, BRONX),
    "superstar: only one .* king-kong and rob": table(*[QUEENS | {"superstar": True}] * 2),
    "statue: only one": table(*[QUEENS | {"statue": True}] * 2),
    "second_track: only one": table(SECOND, SECOND, *THREE),
    "rob: .* neither Superstar": table(QUEENS, FALLEN | {"superstar": True}, BRONX),
    "rob: .* nor the Statue": table(QUEENS, FALLEN | {"statue": True}, BRONX),
    "second_track: it is for the second": table(SECOND, QUEENS, *THREE[1:], BRONX),
    "second_track: .* in Manhattan": table(LOWER, LOWER, *THREE, BRONX | {"second_track": True}),
    "stacks.queens: .* at most 3 stacks": table(*THREE, stacks={"queens": [["high-rise-1"]] * 4}),
    "stacks.bronx: .* stacks of 3": table(*THREE, stacks={"bronx": [["high-rise-1"] * 4]}),
    "only 3 of hospital-2": table(*THREE, stacks={"bronx": [["hospital-2"] * 2] * 2}),
    "only 3 of high-rise-3": table(*THREE, buried=["high-rise-3"] * 4),
    "buried: 2 tiles are hidden": table(*THREE, stacks={"bronx": [["hidden"] * 2]}, buried=[]),
    "units: more tiles show tank": table(*THREE, units=TANKS, destroyed=["tank"] * 8),
    "borough.*'harlem'": table(*THREE, units={"harlem": ["jet"]}),
    "unit.*'hospital-2'": table(*THREE, units={"bronx": ["hospital-2"]}),
    "tile.*'jet'": table(*THREE, stacks={"bronx": [["jet"]]}),
}


@pytest.mark.parametrize(("cause", "setup"), IMPOSSIBLE.items(), ids=IMPOSSIBLE)
def test_an_impossible_position_is_refused_with_its_cause(cause, setup):
    with pytest.raises(kotx.BadInput, match=cause) as refusal:
        kotx.new_game(**setup)
    assert refusal.value.source == "position"


def test_a_position_without_stacks_deals_a_fresh_city():
    one, other = (kotx.new_game(**table(QUEENS, LOWER) | {"seed": seed}) for seed in (1, 2))
    view = one.view(0)
    heights = {borough: [stack.height for stack in view.stacks[borough]] for borough in BOROUGHS}
    assert heights == {borough: [3, 3, 3] for borough in BOROUGHS}
    assert not any(view.units.values())
    tops = [stack.top for stacks in view.stacks.values() for stack in stacks]
    assert Counter(tops + one.position()["buried"]) == BOX
    assert view.stacks != other.view(0).stacks


def test_a_fresh_city_is_dealt_without_the_tiles_that_are_units():
    game = kotx.new_game(**table(QUEENS, LOWER, units=TANKS, destroyed=["jet"]))
    assert sum(stack.height for stacks in game.view(0).stacks.values() for stack in stacks) == 42
    check(game)


@pytest.mark.parametrize(("zones", "second"), [(("lower", "upper"), 0), (("upper", "midtown"), 1)])
def test_unless_a_position_says_the_lower_monster_is_on_the_second_track(zones, second):
    game = kotx.new_game(**table(*({"place": zone} for zone in zones), *THREE))
    assert game.view(0).second_track == second


def test_the_tiles_are_those_of_the_box():
    """NY-26. A building pays its durability, in what its kind gives."""
    assert {tile.id: tile.copies for tile in BUILDINGS.values()} == BOX
    assert {tile.id: tile.back for tile in BUILDINGS.values()} == BACKS
    assert Counter(BACKS[tile] for tile in BOX.elements()) == ARMY
    figures = {
        t.id: (t.durability, t.stars, t.energy, t.heal) for t in (BUILDINGS | UNITS).values()
    }
    assert figures == {
        **{f"high-rise-{n}": (n, n, 0, 0) for n in (1, 2, 3)},
        **{f"power-plant-{n}": (n, 0, n, 0) for n in (2, 3)},
        **{f"hospital-{n}": (n, 0, 0, n) for n in (2, 3)},
        "infantry": (2, 0, 0, 1),
        "jet": (3, 0, 2, 0),
        "tank": (4, 3, 0, 0),
    }


# King Kong's evolutions.

MOMENTS = {
    "son-of-kong-kiko": lambda kong: turn("attack", kong | LOWER | FRAIL, QUEENS, active=1),
    "king-of-skull-island": lambda kong: turn("attack", kong | LOWER, QUEENS, active=1),
    "monkey-leap": lambda kong: turn("", kong | BRONX, QUEENS, active=1),
}


def playing_of(card, game):
    """The event of playing a card at the first chance. A wounded monster flees."""
    while f"play {card}" not in (actions := game.legal_actions()):
        game.apply(next((action for action in actions if action.verb == "flee"), actions[0]))
    return game.apply(f"play {card}")[0]


@pytest.mark.parametrize("card", KONG_CARDS["new-york"])
def test_each_bundled_evolution_says_that_it_is_adapted(card):
    kong = {"hand": [card]}
    setup = MOMENTS[card](kong) if card in MOMENTS else table(kong | QUEENS, LOWER)
    game = kotx.new_game(**setup)
    cards = game.view(0).plugins["evolutions"].cards[0]
    assert sorted(cards) == sorted(KONG_CARDS["new-york"])
    event = playing_of(card, game)
    assert cards[card].basis == event.basis == "adapted"
    assert str(event) == f"King Kong plays {cards[card].name} (our adaptation)."


def test_an_owner_replaces_an_evolution_by_editing_the_pack_file_alone(tmp_path):
    bundled = bundled_text("kingkong_pack.toml")
    start = bundled.index('name = "Climb Manhattan"')
    end = bundled.index('basis = "adapted"', start) + len('basis = "adapted"')
    printed = """name = "Wrecking Ball"
text = "Each Destruction face earns 2 energy."
kind = "permanent"
effects = [{ when = "roll", per = "destruction", energy = 2 }]
basis = "rulebook"
"""
    pack = tmp_path / "mine.toml"
    pack.write_text(bundled[:start] + printed + bundled[end:], encoding="utf-8")
    setup = turn("destruction destruction", QUEENS | {"hand": ["wrecking-ball"]}, LOWER)
    game = kotx.new_game(**setup, pack=pack)
    assert str(playing_of("wrecking-ball", game)) == "King Kong plays Wrecking Ball."
    game.apply("stop")
    assert seat(game, 0)["energy"] == 2 * 2 + 4
    assert {*seat(game, 0)["evolution_deck"]} == {*KONG_CARDS["new-york"]} - {"climb-manhattan"}


def test_a_card_that_reacts_to_a_wound_makes_the_order_of_faces_a_choice(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text("""
        power_up = { hearts = 3, draw = 2, basis = "ruling" }
        [[new-york.evolutions.rob]]
        name = "Thorns"
        kind = "permanent"
        effects = [{ when = "wounded", to = "others", damage = 1 }]
        basis = "adapted"
    """)
    seats = {"mantis": {"place": "queens"}, "rob": {"place": "lower", "evolutions": ["thorns"]}}
    game = kotx.new_game(
        "new-york",
        ["mantis", "rob"],
        tower=False,
        pack=pack,
        position={"seats": seats},
        dice=["attack heal heal heal heal heal"],
    )
    game.apply("stop")
    assert game.legal_actions() == ("resolve heal", "resolve attack")
