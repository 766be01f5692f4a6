"""The JSON-RPC server, as a function and as `kotx serve`."""

import gc
import json
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import DUEL, TABLE, Client, request

import kotx
from kotx.embed import MOMENTS
from kotx.formats.files import MAX_FILE_SIZE
from kotx.server import rpc

METHODS = {
    method["name"]: {param["name"]: param["required"] for param in method["params"]}
    for method in Client()("rpc.discover")["methods"]
}


@pytest.fixture
def call():
    return Client()


@pytest.mark.parametrize("name", ["tokyo", "new-york", "race"])
def test_a_served_game_is_the_librarys_game(call, name):
    options = {**DUEL, "game": name} | ({"players": ["Ann", "Bob"]} if name == "race" else {})
    game, served = kotx.new_game(**options), call("game.new", **options)
    while not game.over:
        assert call("game.view", **served, seat=game.decider) == game.view(game.decider).to_dict()
        action = call("game.choose", **served)
        events = [event.to_dict() for event in game.apply(action)]
        assert call("game.apply", **served, action=action) == events
    assert call("game.winners", **served) == game.winners
    assert call("game.save", **served) == kotx.dumps(game)


def test_a_save_opens_in_another_server_with_its_story(call):
    served, other = call("game.new", **DUEL, record=True), Client()
    call("game.apply", **served, action=call("game.legal_actions", **served)[0])
    again = other("game.load", text=call("game.save", **served))
    assert other("game.view", **again, seat="Bob") == call("game.view", **served, seat=1)
    stories = other("game.story", **again), call("game.story", **served)
    assert [e["text"] for e in stories[0]] == [e["text"] for e in stories[1]] != []


def test_a_clone_gets_an_id_of_its_own(call):
    first = call("game.new", **DUEL)
    second = call("game.clone", **first, seen_by="Ann")
    call("game.resign", **second, seat="Ann")
    assert (call("game.over", **first), call("game.over", **second)) == (False, True)


def test_a_pack_gives_effects_and_requests(call):
    seats = [{"levels": ["bottom"], "hand": ["king-of-skull-island"]}, {}]
    pack = call("pack.new", **DUEL, position={"seats": seats})
    [heal] = call("pack.start_of_turn", **pack, table=TABLE, seat=0)
    [choice] = call("pack.before_roll", **pack, table=TABLE)
    assert (heal["type"], choice["type"]) == ("heal", "choose")
    again = call("pack.load", text=call("pack.save", **pack))
    assert call("pack.request", **again) == choice
    assert call("pack.answer", **again, answer="pass") == []


def test_the_methods_and_their_parameters_are_the_librarys(call):
    assert {f"pack_{moment}" for moment in MOMENTS} <= METHODS.keys()
    assert " ".join(METHODS["pack_loss"]) == "table seat amount source attack id state"
    assert {"two_player_variant", "skip_passes"} <= METHODS["game_new"].keys()
    assert {"stand_in", "skip_passes", "stateless"} <= METHODS["pack_new"].keys()
    assert call("kotx.about") == {"version": kotx.__version__, "open": 0}


def test_parameters_may_come_in_a_list_where_null_is_the_default(call):
    def listed(method, *params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return json.loads(call.server.handle(json.dumps(message)))["result"]

    assert listed("game_new", "tokyo", DUEL["players"], 1, None, False) == {"id": 1}
    game = kotx.new_game(**DUEL, evolutions=False)
    assert listed("game.save", 1) == kotx.dumps(game)
    assert listed("game_view", 1, None) == game.view(None).to_dict()


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("{", -32700, "not valid JSON"),
        ("[" * 100_000, -32700, "nested too deeply"),
        (" " * (MAX_FILE_SIZE + 1), -32700, "larger than the limit"),
        ("3", -32600, "a JSON object"),
        ("[]", -32600, "1 to 1,000 requests"),
        (json.dumps([1] * 1001), -32600, "not 1,001"),
        ('{"id": 1, "method": "kotx.about"}', -32600, '"jsonrpc": "2.0"'),
        ('{"jsonrpc": "2.0", "id": NaN, "method": "kotx.about"}', -32600, "id: expected"),
        ('{"jsonrpc": "2.0", "id": 1, "method": "kotx.about", "param": {}}', -32600, "'params'?"),
        ('{"jsonrpc": "2.0", "id": 1, "method": "game.new", "params": 1}', -32602, "or a list"),
        ('{"jsonrpc": "2.0", "id": 1, "method": "game.turn", "params": [1, 1]}', -32602, "most 1"),
        (request("pack.buy", table=TABLE), -32602, "either the pack's 'id' or its 'state'"),
        (request("pack.view", id=1, state="", seat=0), -32602, "either the pack's 'id' or"),
        (request("game.view", state="", seat=0), -32602, "unknown parameter 'state'"),
        (request("game.aply"), -32601, "did you mean 'game.apply'"),
        (request("game.run", id=1), -32601, "unknown method"),
        (request("game.apply", id=1), -32602, "'action' is missing"),
        (request("game.apply", id=1, action="yield"), -32602, "'yield' is not legal now"),
        (request("game.view", id=2, seat=0), -32602, "no game is open with the id 2"),
        (request("game.view", id=True, seat=0), -32602, "no game is open"),
        (request("pack.buy", id=1, table=TABLE), -32602, "no pack is open"),
        (request("game.undo", id=1), -32602, "record=True"),
        (request("game.choose", id=1, bot="racer"), -32602, "racer cannot play tokyo"),
        (request("game.new", **DUEL, record="no"), -32602, "record: expected true or false"),
        (request("game.new", **DUEL, towr=True), -32602, "did you mean 'tower'"),
        (request("game.new", **DUEL, plugins=["os:system"]), -32602, "unknown plugin"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_a_standard_code_and_changes_nothing(call, text, code, message):
    served = call("game.new", **DUEL)
    before = call("game.save", **served)
    error = json.loads(call.server.handle(text))["error"]
    assert error["code"] == code
    assert message in error["message"]
    assert (call("game.save", **served), call("kotx.about")["open"]) == (before, 1)


WORDS = st.sampled_from(["tokyo", "race", "king-kong", "Ann", "pass", "health", "seats", "\ud800"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2**70) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)
SOUND = DUEL | {"table": TABLE, "seat": 0, "amount": 1, "source": 1, "attack": True}
SOUND |= {"dice": ["1"], "targets": [1], "action": "stop", "answer": "pass", "text": "{}"}
SOUND |= {"revision": 0, "agree": True, "step": 0, "name": "a"}


@settings(max_examples=400)
@given(st.sampled_from(sorted(METHODS)), ANY_JSON, st.data())
def test_no_value_of_any_parameter_is_an_internal_error_or_half_applied(name, value, data):
    call, kind = Client(), name.partition("_")[0].replace("kotx", "game")
    opened = call(f"{kind}.new", **DUEL, position={"active": 0})
    before = call(f"{kind}.save", **opened)
    known = METHODS[name]
    params = {key: (SOUND | opened)[key] for key in known if known[key] or key == "id"}
    params[key := data.draw(st.sampled_from([*known, "id"]))] = value
    if key == "state":
        del params["id"]
    if error := call.reply(name, **params).get("error"):
        assert error["code"] == -32602, error
        assert call(f"{kind}.save", **opened) == before


def test_batches_and_notifications(call):
    notification = {"jsonrpc": "2.0", "method": "game.new", "params": DUEL}
    assert call.server.handle(json.dumps(notification)) == ""
    assert call.server.handle(json.dumps([notification])) == ""
    batch = json.dumps([notification, json.loads(request("game.turn", id=3)), 5])
    turn, fault = json.loads(call.server.handle(batch))
    assert (turn, fault["error"]["code"]) == ({"jsonrpc": "2.0", "id": 7, "result": 0}, -32600)


@pytest.mark.parametrize(
    "options",
    [{"pack": "mine"}, {"expansions": ["./mine"]}, {"game": "race", "board": "mine"}],
    ids=str,
)
def test_no_file_that_a_message_names_is_read(call, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").write_text('monsters = ["Blob"]')
    assert "no file is read" in call.reply("game.new", **DUEL | options)["error"]["message"]
    error = call.reply("game.new", **DUEL, expansions=["mine"])["error"]
    assert "unknown installed expansion" in error["message"]
    assert kotx.new_game(**DUEL, expansions=["mine"])


def test_a_packs_contents_can_be_sent_in_place_of_its_file(call):
    card = {
        "name": "Pie",
        "kind": "discard",
        "cost": 1,
        "effects": [{"heal": 1}],
        "basis": "adapted",
    }
    served = call("game.new", **DUEL, expansions=[{"tokyo": {"cards": [card]}}])
    again = call("game.load", text=call("game.save", **served))
    assert call("game.catalogue", **again)["cards"]["cards:pie"]["name"] == "Pie"


def test_only_so_many_can_be_open(call, monkeypatch):
    monkeypatch.setattr(rpc, "MAX_OPEN", 2)
    first, _ = call("game.new", **DUEL), call("pack.new", **DUEL)
    assert "close one first" in call.reply("game.clone", **first)["error"]["message"]
    call("game.close", **first)
    assert call("game.new", **DUEL) != first


@pytest.mark.slow
def test_closed_games_leave_no_memory_behind(call):
    def memory_after(games):
        for _ in range(games):
            served = call("game.new", **DUEL, record=True)
            call("game.apply", **served, action=call("game.choose", **served))
            call("game.close", **served)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    memory_after(1)
    tracemalloc.start()
    try:
        early = memory_after(20)
        assert memory_after(200) - early < 10_000  # one open game takes more
    finally:
        tracemalloc.stop()


def test_kotx_serve_answers_each_line_and_goes_on_after_bad_ones():
    named = {**DUEL, "players": {"Zoë": "king-kong", "金刚": "rob"}}
    lines = [
        b"\xef\xbb\xbf" + request("game.new", **named).encode() + b"\r",
        b"",
        b"\xff\xfe",
        b"x" * (2 * MAX_FILE_SIZE + 5),
        request("game.resign", id=1, seat="Zoë").replace("\\u00eb", "ë").encode(),
    ]
    command = [sys.executable, "-m", "kotx", "serve"]
    done = subprocess.run(command, input=b"\n".join(lines), capture_output=True, check=True)
    opened, not_text, too_long, resigned = map(json.loads, done.stdout.splitlines())
    assert opened["result"] == {"id": 1}
    assert [reply["error"]["code"] for reply in (not_text, too_long)] == [-32700, -32700]
    assert resigned["result"][-1]["text"] == "金刚 wins as the last one left."


def test_named_players_keep_their_order_as_pairs(call):
    served = call("game.new", game="tokyo", players=[["2", "king-kong"], ["1", None]])
    assert [player["name"] for player in call("game.players", **served)] == ["2", "1"]


def test_whole_numbers_may_have_a_point(call):
    served = call("game.new", **DUEL | {"seed": 1.0, "first": 1.0, "beauty": 0.0})
    assert call("game.save", id=float(served["id"])) == kotx.dumps(
        kotx.new_game(**DUEL, first=1, beauty=0)
    )
    assert call("game.view", id=1.0, seat=1.0)["seat"] == 1
    assert call("game.choose", id=1.0, bot="random", seed=3.0) in call("game.legal_actions", id=1)
    pack = call(
        "pack.new", game="tokyo", players=["king-kong", None], beauty=True, evolutions=False
    )
    table = [{"health": 5.0, "inside": True}, {"health": 1e1, "inside": False}]
    call("pack.start_of_game", **pack, table=table)
    call("pack.start_of_turn", **pack, table=table, seat=0.0)
    assert call("pack.dice_count", **pack, table=table, dice=6.0) == 7


@pytest.mark.parametrize("number", [2.5, 2.0**53])
def test_a_fraction_or_a_rounded_number_is_refused(call, number):
    assert "seed" in call.reply("game.new", **DUEL | {"seed": number})["error"]["message"]


def test_a_client_may_write_all_its_requests_before_it_reads():
    count, command = 5000, [sys.executable, "-m", "kotx", "serve"]  # far more than two pipes hold
    lines = (
        json.dumps({"jsonrpc": "2.0", "id": n, "method": 1, "x": "x" * 99}) for n in range(count)
    )
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        (deadline := threading.Timer(60, server.kill)).start()
        server.stdin.write("\n".join(lines).encode())
        server.stdin.close()
        replies = [json.loads(line)["id"] for line in server.stdout]
        deadline.cancel()
    assert (replies, server.returncode) == ([*range(count)], 0)


def test_a_client_names_bundled_expansions_but_never_a_file(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("anubis", "mine"):
        Path(name).write_text('monsters = ["Intruder"]')
    served = call("game.new", **DUEL, expansions=["anubis", "berserk", "transformation"])
    catalogue = call("game.catalogue", **served)
    assert [die["id"] for die in catalogue["city"]["extra_dice"]] == ["berserk", "fate"]
    assert catalogue["cards"]["curses:sets-storm"]["kind"] == "table"
    while not call("game.over", **served):
        call("game.apply", **served, action=call("game.choose", **served, bot="random", seed=1))
    opened = Client()
    twin = opened("game.load", text=call("game.save", **served))
    assert opened("game.view", **twin, seat=0) == call("game.view", **served, seat=0)
    for name in ("mine", "./anubis", "kotx.expansions.anubis"):
        refusal = call.reply("game.new", **DUEL, expansions=[name])["error"]
        assert refusal["code"] == rpc.INVALID_PARAMS
