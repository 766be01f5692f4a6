"""A whole number is one in any form: JSON's 1.0, and NumPy's integers."""

import json
import zlib

import attrs
import numpy as np
import pytest
from playing import duel, play

import kotx
from kotx.bots import RandomBot, make_bot
from kotx.embed import Pack
from kotx.kaiju import Plugin
from kotx.odds import at_least
from kotx.simulation import play_game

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


def choices(bot):
    game = kotx.new_game("tokyo", PLAYERS, seed=1, evolutions=False)
    return [bot.choose(game.view(game.decider)) for _ in range(9)]


def hosted(n):
    pack = Pack("tokyo", PLAYERS, beauty=n(0), evolutions=False, seed=n(1), tower_face=n(2))
    table = [{"health": n(9), "stars": n(1), "inside": False}] * 2
    pack.start_of_game(table)
    pack.start_of_turn(table, n(0))
    return pack.dice_count(table, n(6)), pack.copy(n(4)).dumps()


def started(n):
    position = {"active": n(1), "seats": {n(1): {"stars": n(3), "tokens": {"poison": n(1)}}}}
    game = kotx.new_game("tokyo", PLAYERS, seed=n(1), beauty=n(0), position=position, record=True)
    return kotx.dumps(game), kotx.dumps(game.clone(n(2), seen_by=n(0)))


@pytest.mark.parametrize(
    "use",
    [
        lambda n: choices(RandomBot(n(5))),
        lambda n: choices(make_bot("random", n(5))),
        lambda n: choices(make_bot(lambda seed: RandomBot(json.dumps(seed)), n(5))),
        lambda n: kotx.simulate("tokyo", PLAYERS, "random", n(2), n(1), jobs=n(1), chunk=n(1)),
        lambda n: kotx.dumps(play_game("tokyo", PLAYERS, "random", n(1), n(2))),
        lambda n: at_least(n(4), n(6), n(3), face=n(1)),
        lambda n: kotx.new_game("tokyo", PLAYERS, first=n(1), dice=[[n(1)] * 6], seed=1).position(),
        hosted,
        started,
    ],
)
def test_numpys_integers_do_what_pythons_do(use):
    assert use(np.int64) == use(int)
