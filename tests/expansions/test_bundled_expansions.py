"""The bundled expansions are found, stored and checked as anyone's. The cases test their rules."""

import pytest
from designing import write
from playing import CURSES, EXPANSIONS, NOTHING, duel, play, seat

import kotx
from kotx.embed import Pack
from kotx.testing import check_plugin

PLUGINS = {"curses": "anubis", "scarab": "anubis", "berserk": "berserk"}
PLUGINS["transformation"] = "transformation"


def test_they_are_off_by_default():
    assert PLUGINS.keys().isdisjoint(duel().view(0).plugins)


def test_anubis_has_24_curses():
    assert len({*CURSES}) == 24


def test_a_name_is_read_in_any_letter_case_and_a_slip_is_named():
    assert "berserk" in duel(expansions=["Berserk"]).view(0).plugins
    with pytest.raises(kotx.BadInput, match="did you mean 'anubis'"):
        duel(expansions=["anubi"])


@pytest.mark.parametrize("name", EXPANSIONS)
def test_new_york_and_a_host_refuse_them(name):
    with pytest.raises(kotx.BadInput, match="is for tokyo, not new-york"):
        kotx.new_game("new-york", ["rob", "kong"], expansions=[name])
    with pytest.raises(kotx.BadInput, match="cannot work in a host"):
        Pack("tokyo", ["king-kong", None], expansions=[name])


def test_a_save_and_a_record_open_without_naming_the_plugins():
    game = kotx.new_game(
        "tokyo", ["kraken", "cyber-bunny"], expansions=EXPANSIONS, record=True, seed=1
    )
    play(game, most=60)
    for again in (kotx.loads(kotx.dumps(game)), kotx.replay(game.record)):
        assert again.position() == game.position()


def test_a_users_file_adds_a_curse(tmp_path):
    gold = {"name": "Gold", "basis": "adapted", "effects": [{"when": "ankh", "energy": 5}]}
    mine = write(tmp_path / "mine.toml", tokyo={"curses": [gold]})
    options = {"expansions": ["anubis", mine], "evolutions": False, "cards": False}
    game = duel(position={"curse": "gold"}, dice=[f"{NOTHING} fate-ankh"], **options)
    game.apply("stop")
    assert seat(game, 0)["energy"] == 5


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        ([{"scarab": True}, {"scarab": True}], "there is one Scarab"),
        ([{}, {}, {"eliminated": True, "scarab": True}], "cannot hold the Scarab"),
        ([{}, {}, {"eliminated": True, "berserk": True}], "cannot be berserk"),
        ([{}, {}, {"eliminated": True, "form": "beast"}], "cannot be a Beast"),
        ([{"form": "bird"}], "unknown value 'bird'"),
    ],
)
def test_an_impossible_position_is_refused(seats, message):
    with pytest.raises(kotx.BadInput, match=message):
        kotx.new_game("tokyo", [None] * 3, expansions=EXPANSIONS, position={"seats": seats})


@pytest.mark.slow
@pytest.mark.parametrize("plugin", PLUGINS)
def test_each_plugin_keeps_the_contract(plugin):
    check_plugin(plugin, players=["kraken", "cyber-bunny", "king-kong"], expansions=EXPANSIONS)
