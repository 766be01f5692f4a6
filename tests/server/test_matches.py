"""Matches over JSON-RPC."""

import jsonschema
import pytest
from serving import DUEL, Client

import kotx
from kotx.server import Server


def with_folder(folder):
    call = Client()
    call.server = Server(folder)
    return call


def first_move(call, served):
    update = call("match.update", **served, seat=0)
    action = update["view"]["prompt"]["options"][0]["action"]
    return {**served, "seat": 0, "revision": update["revision"], "action": action}


def test_a_repeated_move_is_refused_as_stale():
    call = Client()
    move = first_move(call, call("match.new", **DUEL, played_by=["human", "brawler"]))
    assert call("match.move", **move)["revision"] == 1
    assert call.reply("match.move", **move)["error"]["data"] == {"type": "StaleMove"}


def test_updates_hints_and_the_roster_fit_the_schema(tmp_path):
    call = with_folder(tmp_path)
    served = call("match.new", **DUEL, played_by="human")
    results = [call(f"match.{name}", **served, seat=0) for name in ("update", "hint")]
    validator = jsonschema.Draft202012Validator(kotx.json_schema())
    for result in (*results, *call("kotx.games"), *call("match.list")):
        validator.validate(result)
    assert call("match.catalogue", **served)["stars_to_win"] == 20


def test_with_a_folder_a_move_is_stored_before_the_reply(tmp_path):
    call = with_folder(tmp_path)
    served = call("match.new", **DUEL, played_by="human")
    update = call("match.move", **first_move(call, served))
    name, another = call("match.name", **served), with_folder(tmp_path)
    assert [match["name"] for match in another("match.list")] == [name]
    reopened = another("match.open", name=name)
    assert another("match.update", **reopened, seat=0, since=0) == update


def test_a_match_that_is_opened_twice_is_one_match(tmp_path):
    call = with_folder(tmp_path)
    served = call("match.new", **DUEL, played_by="human")
    again = call("match.open", name=call("match.name", **served))
    call("match.move", **first_move(call, served))
    assert call("match.revision", **again) == 1


@pytest.mark.parametrize("name", ["../game", "{}/game", "game.json", ["game"]])
def test_a_name_leads_to_no_file_outside_the_folder(tmp_path, name):
    kotx.save(kotx.new_game("race", ["a", "b"]), tmp_path / "game.json")
    name = name.format(tmp_path) if isinstance(name, str) else name
    error = with_folder(tmp_path / "games").reply("match.open", name=name)["error"]
    assert "expected the name of a stored match" in error["message"]


def test_without_a_folder_a_match_travels_as_text():
    call = Client()
    served = call("match.new", **DUEL, played_by="human")
    copy = call("match.load", text=call("match.save", **served))
    assert call("match.update", **copy, seat=1) == call("match.update", **served, seat=1)
    assert call("match.name", **served) is None
    assert "--dir" in call.reply("match.list")["error"]["message"]
