"""A whole number is one in any form: JSON's 1.0, and NumPy's integers."""

import json
import zlib

import attrs
import pytest
from playing import duel, play

import kotx
from kotx.embed import Pack
from kotx.kaiju import Plugin

PLAYERS = ["king-kong", "rob"]


def as_gson_writes(text):
    return json.dumps(json.loads(text, parse_int=float))


def as_javascript_writes(text):
    return text.replace(".0,", ",").replace(".0}", "}")


@attrs.frozen
class Odds:
    whole: float = 0.0
    half: float = 0.0


class Bookie(Plugin[Odds]):
    name = "bookie"

    def start(self, table, position):
        return Odds(2.0, 0.5)


def test_saves_and_records_open_with_points_in_their_numbers():
    game = duel({"hand": ["jet-club"]}, {"place": "city"}, record=True)
    play(game, most=8)
    for text in map(kotx.dumps, (game, game.record)):
        assert kotx.dumps(kotx.loads(as_gson_writes(text))) == kotx.dumps(game)


def test_a_packs_state_opens_with_points_in_its_numbers():
    text = Pack("tokyo", PLAYERS, beauty=0, seed=1).dumps()
    assert Pack.loads(as_gson_writes(text)).dumps() == text


@pytest.mark.parametrize("rewrite", [str, as_gson_writes, as_javascript_writes])
def test_a_plugins_floats_pass_through_any_library(rewrite):
    text = kotx.dumps(kotx.new_game("tokyo", PLAYERS, plugins=[Bookie], seed=1))
    assert kotx.dumps(kotx.loads(rewrite(text), plugins=[Bookie])) == text
    with pytest.raises(kotx.BadInput, match="checksum"):
        kotx.loads(rewrite(text.replace('"whole":2.0', '"whole":3.0')), plugins=[Bookie])


def test_an_older_checksum_of_a_plugins_floats_still_holds():
    text = kotx.dumps(kotx.new_game("tokyo", PLAYERS, plugins=[Bookie], seed=1))
    save = json.loads(text)
    parts = json.dumps([save["setup"], save["state"]], separators=(",", ":"), sort_keys=True)
    older = json.dumps(save | {"checksum": zlib.crc32(parts.encode())})
    assert kotx.dumps(kotx.loads(older, plugins=[Bookie])) == text
