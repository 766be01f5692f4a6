"""Calls that carry a pack's `state` in place of its `id`."""

import json
import zlib
from base64 import b64encode
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import seeds
from serving import DUEL, TABLE, Client, RemotePack, hosted_calls

from kotx.embed import Pack
from kotx.formats.files import MAX_FILE_SIZE
from kotx.server.stateless import PREFIX

call = Client()
KONG = {"seats": [{"levels": ["bottom"], "hand": ["islander-sacrifice"]}, {}]}
QUERIES = ("dice_count", "locked_faces", "attack_targets", "loss")


def new_state(**options):
    return call("pack.new", **DUEL | {"position": KONG} | options, stateless=True)["state"]


def check_whole_game(seed, seats, most=None, **options):
    """Return the states. No two calls with one go to the same server."""
    options, calls = hosted_calls(seed, seats, **options)
    kept = RemotePack(Client(), **options)
    servers = [Client(), Client()]
    carried, states = RemotePack(call, **options, stateless=True), []
    for number, (name, params, result, events) in enumerate(calls[:most]):
        carried.call = servers[number % 2]
        assert carried(name, **params) == (result, events)
        by_id = kept(name, **params)
        assert by_id[0] == result
        assert by_id[1] == events or name in QUERIES
        states.append(carried.named["state"])
    assert carried("save")[0] == kept("save")[0]
    assert [server("kotx.about")["open"] for server in servers] == [0, 0]
    return states


def test_a_state_gives_the_same_effects_and_events_as_an_id_and_is_small():
    states = check_whole_game(5, 4, most=80, stand_in=True, beauty=True)
    assert median(map(len, states)) < 500


@pytest.mark.slow
@settings(max_examples=25)
@given(
    seeds,
    st.integers(2, 6),
    st.fixed_dictionaries(
        dict.fromkeys(("stand_in", "skip_passes", "beauty"), st.booleans())
        | {"chance": st.sampled_from(["seeded", "manual"])}
    ),
)
def test_whole_games_are_the_same_with_a_state(seed, seats, options):
    check_whole_game(seed, seats, **options)


def test_a_state_holds_an_open_request_and_can_be_used_again():
    state = call("pack.start_of_turn", state=new_state(), table=TABLE, seat=0)["state"]
    asked = call("pack.before_roll", state=state, table=TABLE)
    [choice], state = asked["result"], asked["state"]
    assert call("pack.request", state=state) == {"state": state, "result": choice, "events": []}
    refusal = call.reply("pack.answer", state=state, answer="play jet-club")["error"]
    assert refusal["data"] == {"type": "IllegalAction"}
    played = call("pack.answer", state=state, answer="play islander-sacrifice")
    assert played["events"][0]["text"] == "Ann plays Islander Sacrifice."
    assert call("pack.answer", state=state, answer="pass")["events"] == []
    assert call("pack.answer", state=state, answer="play islander-sacrifice") == played


def test_every_other_method_takes_a_state_too():
    state, pack = new_state(), Pack(**DUEL, position=KONG)
    results = {"save": pack.dumps(), "position": pack.position(), "events": [], "close": None}
    results |= {"catalogue": pack.catalogue().to_dict(), "copy": None}
    for name, result in results.items():
        assert call(f"pack.{name}", state=state) == {"state": state, "result": result, "events": []}
    assert call("pack.view", state=state, seat=0)["result"] == pack.view(0).to_dict()
    assert call("pack.load", text=pack.dumps(), stateless=True)["state"] == state
    copy = call("pack.copy", state=state, seed=2, seen_by=1)["state"]
    assert call("pack.save", state=copy)["result"] == pack.copy(2, seen_by=1).dumps()
    assert call("kotx.about")["open"] == 0


def test_a_users_own_cards_travel_in_the_state():
    card = {"name": "Snäck", "kind": "temporary", "effects": [{"heal": 2}], "basis": "adapted"}
    deck = [card, *(card | {"name": f"Snack {number}"} for number in range(7))]
    expansion = {"tokyo": {"evolutions": {"gigazaur": deck}}}
    state = new_state(expansions=[expansion], position={"seats": [{}, {"hand": ["snack-1"]}]})
    pack = RemotePack(Client(), **DUEL, stateless=True)
    pack.named, table = {"state": state}, TABLE[::-1]
    pack("start_of_turn", table=table, seat=1)
    pack("before_roll", table=table)
    [heal, *_], _ = pack("answer", answer="play snack-1")
    assert (heal["type"], heal["seat"], heal["amount"]) == ("heal", 1, 2)


def test_a_state_that_a_client_has_stored_still_opens():
    stored = (
        "kotx1:eLu/jDI7GwodZ+JbSbh7zcCiAdZOIqIBNNr2GQyd54HpI9KuO4jeMskAWYi7rYG1fjAgvq+Iv3c46DqDSI"
        "Uw8Z09I1MDMxMDQ2PLWgDveKjx"
    )
    [heal] = call("pack.start_of_turn", state=stored, table=TABLE, seat=0)["result"]
    assert (heal["type"], heal["why"]) == ("heal", "Tokyo Tower")


def test_an_omitted_call_is_noticed_across_states():
    pack = RemotePack(call, **DUEL, evolutions=False, beauty=True, stateless=True)
    for seat in (0, 1):
        pack("start_of_turn", table=TABLE, seat=seat)
        pack("before_resolve", table=TABLE, dice=["1", "2", "3"] * 2)
        pack("after_resolve", table=TABLE)
    error = call.reply("pack.start_of_turn", **pack.named, table=TABLE, seat=0)["error"]
    assert (error["code"], error["data"]["type"]) == (-32602, "OutOfOrder")
    assert "without dice_count" in error["message"]


def packed(text):
    return PREFIX + b64encode(zlib.compress(text.encode())).decode()


SAVE = Pack(**DUEL, position=KONG).dumps()


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (lambda: {"state": new_state()}, "expected the `state` of an earlier reply"),
        (lambda: SAVE, "which starts with 'kotx1:'"),
        (lambda: PREFIX, "cut short or altered"),
        (lambda: new_state()[:-8], "cut short or altered"),
        (lambda: new_state() + "AAAA", "cut short or altered"),
        (lambda: new_state() + "é", "cut short or altered"),
        (lambda: packed("[]"), "expected a JSON object"),
        (lambda: packed(" " * 2 * MAX_FILE_SIZE), "larger than the limit"),
        (lambda: packed(SAVE.replace("islander-sacrifice", "jet-club")), "edited or damaged"),
        (lambda: packed(json.dumps(json.loads(SAVE) | {"version": 99})), "a newer version"),
        (lambda: packed(SAVE.replace('"plugins":[]', '"plugins":["os:system"]')), "unknown plugin"),
    ],
)
def test_a_bad_state_is_refused_with_its_cause(state, message):
    error = call.reply("pack.position", state=state())["error"]
    assert error["code"] == -32602
    assert error["message"].startswith("state: ")
    assert message in error["message"]
