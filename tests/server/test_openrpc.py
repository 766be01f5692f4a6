"""The document that `rpc.discover` returns. test_javascript.py generates a client from it."""

import json
import re
import runpy
from functools import cache
from pathlib import Path

import jsonschema
import pytest
from playing import pure_only
from serving import DUEL, TABLE, Client, RemotePack, hosted_calls

import kotx
from kotx.embed import description

DOCUMENT = Client()("rpc.discover")
METHODS = {method["name"]: method for method in DOCUMENT["methods"]}
SCHEMAS = DOCUMENT["components"]["schemas"]


@cache
def validator(name, part):
    method = METHODS[name.replace(".", "_")]
    params = {
        "properties": {param["name"]: param["schema"] for param in method["params"]},
        "required": [param["name"] for param in method["params"] if param["required"]],
        "additionalProperties": False,
    }
    schema = params if part == "params" else method["result"]["schema"]
    return jsonschema.Draft7Validator({"allOf": [schema], "components": DOCUMENT["components"]})


class CheckedClient(Client):
    """Checks each request and reply against the document."""

    def __call__(self, method, /, **params):
        validator(method, "params").validate(json.loads(json.dumps(params)))
        result = super().__call__(method, **params)
        validator(method, "result").validate(result)
        return result


@pure_only
def test_the_document_is_up_to_date():
    script = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "openrpc.py"))
    assert script["PATH"].read_text("utf-8") == script["document"](), "run docs/generate.py"


def test_it_has_the_version_and_every_method_with_a_summary():
    assert DOCUMENT["info"]["version"] == kotx.__version__
    served = {name.replace(".", "_") for name in Client().server._methods}
    assert served == {*METHODS, "rpc_discover"}
    assert all(method["summary"] for method in METHODS.values())


def test_nothing_is_left_without_a_type():
    untyped = [name for name, method in METHODS.items() if "{}" in json.dumps(method)]
    assert untyped == ["kotx_schema"]
    assert [name for name, schema in SCHEMAS.items() if "{}" in json.dumps(schema)] == []
    assert SCHEMAS["HostMonster"]["properties"].keys() == description._KEYS


def test_no_two_names_become_one_in_a_generated_client():
    names = [re.sub(r"[\W_]", "", name).lower() for name in (*METHODS, *SCHEMAS)]
    assert len(names) == len({*names})


GAMES = [
    {"game": "tokyo", "players": [["Ann", "king-kong"], ["Bob", None]], "beauty": "Ann"},
    {"game": "new-york", "players": ["king-kong", "rob", None], "chance": "manual"},
    {"game": "race", "players": ["Ann", "Bob"], "dice": ["3 2"], "first": 1},
    DUEL | {"expansions": ["anubis", "berserk", "transformation"], "skip_passes": True},
]


@pytest.mark.parametrize(
    "most", [2, pytest.param(5000, marks=pytest.mark.slow)], ids=["start", "whole"]
)
@pytest.mark.parametrize("options", GAMES, ids=["tokyo", "new-york", "race", "expansions"])
def test_a_games_requests_and_replies_fit(options, most):
    call = CheckedClient()
    game = call("game.new", **options | {"seed": 1}, record=True, stepwise=True)
    for number in range(most):
        if (seat := call("game.decider", **game)) is None:
            break
        actions = call("game.legal_actions", **game)
        if not number % 7:
            call("game.view", **game, seat=None if seat < 0 else seat)
            call("game.chance", **game)
            position = call("game.position", **game)
            if "mid_turn" not in position:
                call("game.new", **options | {"first": None}, position=position)
        action = actions[number * 37 % len(actions)] if seat < 0 else call("game.choose", **game)
        call("game.apply", **game, action=action)
    for name in ("players", "turn", "over", "winners", "outcome", "events", "story", "position"):
        call(f"game.{name}", **game)
    if most > 2:
        call("game.catalogue", **game)
        call("game.undo", **game)
        call("game.resign", **call("game.clone", **game, seen_by=0), seat=0)
    call("game.close", **call("game.load", text=call("game.save", **game)))


@pytest.mark.parametrize("most", [15, pytest.param(None, marks=pytest.mark.slow)])
@pytest.mark.parametrize("stateless", [False, True])
def test_a_packs_requests_and_replies_fit(stateless, most):
    options, calls = hosted_calls(3, 3, stand_in=True, beauty=True)
    call = CheckedClient()
    pack = RemotePack(call, **options, stateless=stateless)
    for name, params, *_ in calls[:most]:
        pack(name, **params)
    pack("view", seat="Gigazaur")
    call("pack.new", **options, position=pack("position")[0])
    call("pack.load", text=pack("save")[0], stateless=stateless)
    for name in ("request", "catalogue", "events", "copy", "close"):
        call(f"pack.{name}", **pack.named)
    call("kotx.about")


@pytest.mark.parametrize(
    "table",
    [
        {"Ann": {"health": 3, "place": "city", "mine": []}},
        [{"health": 3, "place": None}, None],
        [{"health": 12, "max_health": 12, "inside": True}, {"eliminated": True}],
    ],
)
def test_each_form_of_a_table_fits(table):
    pack = RemotePack(CheckedClient(), **DUEL, position={"active": "Ann"})
    assert pack("max_health", table=table, seat=0)[0] == 10


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("pack.buy", {"table": "city"}),
        ("pack.buy", {"table": [{"health": "5", "inside": True}, None]}),
        ("pack.buy", {"table": [{"health": 5}, None]}),
        ("pack.buy", {"table": {"0": {"inside": True}}}),
        ("pack.start_of_turn", {"table": TABLE}),
        ("pack.start_of_turn", {"table": TABLE, "seat": [0]}),
        ("pack.answer", {"answer": {}}),
        ("pack.new", DUEL | {"game": "race"}),
        ("pack.new", DUEL | {"moments": ["lunch"]}),
        ("game.new", DUEL | {"players": [["Ann", "rob", "kong"], None]}),
        ("game.new", DUEL | {"position": {"seats": [{"health": "full"}, {}]}}),
        ("game.new", DUEL | {"position": {"seats": {"Ann": {"hand": "jet-club"}}}}),
        ("game.new", DUEL | {"position": {"market": [1.5]}}),
        ("game.new", DUEL | {"towr": True}),
    ],
)
def test_a_request_that_does_not_fit_is_one_that_the_server_refuses(method, params):
    call = Client()
    if not method.endswith(".new"):
        params |= call("pack.new", **DUEL, evolutions=False, tower=False, position={"active": 0})
    assert not validator(method, "params").is_valid(params)
    assert call.reply(method, **params)["error"]["code"] == -32602


@pytest.mark.parametrize(
    ("method", "result"),
    [
        ("pack.buy", [{"type": "heal", "seat": 0}]),
        ("pack.dice_count", {"state": "", "result": [], "events": []}),
        ("pack.dice_count", {"result": 6, "events": []}),
        ("game.apply", [{"type": "event.unheard-of", "text": ""}]),
        ("game.view", {"type": "view.pack", "plugins": {"cards-in-play": 1}}),
    ],
)
def test_a_wrong_reply_does_not_fit(method, result):
    assert not validator(method, "result").is_valid(result)
