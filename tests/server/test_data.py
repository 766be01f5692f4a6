"""`to_dict` gives plain JSON that fits the published schema."""

import dataclasses
import enum
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from playing import duel, random_actions, seeds, setups
from weather import WEATHER

import kotx
from kotx.embed import Pack
from kotx.kaiju import IN_CATALOGUE

PUBLISHED = Path(__file__).parents[2] / "docs" / "schema.json"
SCHEMA = json.loads(PUBLISHED.read_text("utf-8"))


@cache
def validator(name):
    return jsonschema.Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{name}"})


def check(record, group):
    data = record.to_dict()
    assert repr(json.loads(json.dumps(data))) == repr(data)  # no tuple, and no subclass of str
    assert {"$ref": f"#/$defs/{data['type']}"} in SCHEMA["$defs"][group].get("anyOf", ()) or (
        group == "Catalogue"
    )
    validator(data["type"]).validate(data)


def check_whole_game(setup, seed, most):
    game = kotx.new_game(**setup)
    check(kotx.catalogue(game), "Catalogue")
    for number, action in enumerate(random_actions(game, seed, most)):
        if game.chance:
            check(game.chance, "Chance")
        elif game.pending.moment != "roll" or not number % 10:  # those are long, and alike
            check(game.view(game.decider), "View")
        for event in game.apply(action):
            check(event, "Event")
    check(game.view(None), "View")


def test_the_published_schema_is_the_generated_one():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert kotx.json_schema() == SCHEMA, "run docs/generate.py"


@settings(max_examples=6)
@given(setups(), seeds)
def test_the_start_of_any_game_fits_the_schema(setup, seed):
    check_whole_game(setup, seed, most=40)


@pytest.mark.slow
@given(setups(), seeds)
def test_whole_games_fit_the_schema(setup, seed):
    check_whole_game(setup, seed, most=5000)


def test_the_schema_refuses_a_wrong_or_missing_field():
    data = duel().view(0).to_dict()
    assert validator("View").is_valid(data)
    assert not validator("View").is_valid(data | {"turn": "1"})
    assert not validator("View").is_valid(data | {"helth": 1})
    assert not validator("Event").is_valid({"type": "event.eliminated", "seat": 0})


def test_an_event_has_its_type_its_fields_and_its_sentence():
    assert duel().resign(1)[0].to_dict() == {
        "type": "event.resigned",
        "text": "Gigazaur resigns.",
        "minor": False,
        "seat": 1,
    }


def test_a_packs_effects_requests_and_views_fit_the_schema():
    table = [{"health": 5, "inside": True}, {"health": 10, "inside": False}]
    kong = {"levels": ["bottom"], "hand": ["islander-sacrifice"]}
    names = {"Ann": "king-kong", "Bob": None}
    pack = Pack("tokyo", names, position={"seats": [kong, {}]}, chance="manual")
    [heal] = pack.start_of_turn(table, "Ann")
    assert heal.to_dict() == {
        "type": "heal",
        "seat": 0,
        "amount": 1,
        "why": "Tokyo Tower",
        "source": None,
    }
    check(heal, "Effect")
    check(*pack.before_roll(table), "Request")
    check(*pack.answer("play islander-sacrifice"), "Request")
    check(pack.view(None), "View")
    check(pack.catalogue(), "Catalogue")


@pytest.mark.parametrize("name", ["tokyo", "new-york", "race"])
def test_a_view_is_small_since_the_texts_and_the_board_are_in_the_catalogue(name):
    players = ["Ann", "Bob"] if name == "race" else ["king-kong", "gigazaur", "alienoid", "rob"]
    game = kotx.new_game(name, players, seed=1)
    for action in random_actions(game, most=60):
        game.apply(action)
    assert len(json.dumps(game.view(None).to_dict())) < 4000
    assert len(json.dumps(kotx.catalogue(game).to_dict())) > 10_000


class Colour(enum.Enum):
    RED = "red"


class Pair(NamedTuple):
    left: int
    right: frozenset


@dataclasses.dataclass
class Box:
    pair: Pair


@attrs.frozen
class Shown:
    by_seat: object
    rules: str = attrs.field(default="a long text", metadata=IN_CATALOGUE)


def test_what_an_outside_plugin_shows_becomes_plain_too():
    class Odd(kotx.Plugin):
        name = "odd"

        def public_view(self, table):
            return Shown({0: Box(Pair(1, frozenset("ba"))), 1: (Colour.RED, range(2))})

    assert duel(plugins=[Odd]).view(0).to_dict()["plugins"]["odd"] == {
        "by_seat": {"0": {"pair": {"left": 1, "right": ["a", "b"]}}, "1": ["red", "range(0, 2)"]}
    }


def test_the_schema_refuses_a_package_that_has_not_been_imported():
    with pytest.raises(kotx.BadInput, match="import 'absent' first"):
        kotx.json_schema(["absent"])


@pytest.mark.parametrize(
    "most", [60, pytest.param(5000, marks=pytest.mark.slow)], ids=["start", "whole"]
)
def test_a_game_with_every_expansion_fits_the_schema(most):
    position = {"seats": [{"berserk": True, "energy": 5}, {"scarab": True}]}
    setup = {"game": "tokyo", "players": ["kraken", "cyber-bunny"], "position": position}
    expansions = ["anubis", "berserk", "transformation"]
    check_whole_game(setup | {"expansions": expansions, "chance": "manual"}, 1, most)


@attrs.frozen
class CardsView:
    """Named as one of kotx's is."""

    pair: tuple[int, str]
    colour: Colour
    letters: frozenset[str]


class Sly(kotx.Plugin):
    name = "sly"

    def view(self, table, seat) -> CardsView:
        return CardsView((seat, "a"), Colour.RED, frozenset("ab"))


def test_a_plugins_view_is_in_the_schema_as_its_annotation_says():
    game = duel(plugins=[Sly, *WEATHER["plugins"]], expansions=WEATHER["expansions"])
    wider = jsonschema.Draft202012Validator(kotx.json_schema([__name__, "weather"]))
    for seat in (0, None):
        wider.validate(game.view(seat).to_dict())
    for name in ("sly", "weather"):
        data = game.view(0).to_dict()
        data["plugins"][name]["stray"] = 1
        assert validator("View").is_valid(data)
        assert not wider.is_valid(data)
