"""One net can play every pairing of monsters."""

import pickle
import random
from itertools import combinations_with_replacement

import pytest

pytest.importorskip("pettingzoo")

import numpy as np

from kotx.adapters import features
from kotx.adapters.pettingzoo import env
from kotx.adapters.vocabulary import ActionPrefix
from kotx.assembly.roster import roster
from kotx.kaiju import Plugin, Segment

CITIES = ["tokyo", "new-york"]
MONSTERS = [*roster(), None]


def deck(name, ability):
    effect = {"when": "own-turn", "name": ability, "cost": 1, "stars": 1}
    return [
        {"name": name, "text": "", "kind": "permanent", "effects": [effect], "basis": "adapted"}
    ]


GARDEN = {
    "monsters": ["Triffid", "Big Moth"],
    "tokyo": {"evolutions": {"triffid": deck("Sap", "ooze"), "big-moth": deck("Dust", "flap")}},
}


def layout(table):
    return table.words, table.features.cells


def observed(table, segment, seat=0):
    """The labels of a segment's entries that are not 0."""
    vector = table.observe(f"player_{seat}")["observation"]
    cells = [table.features.cells[place] for place in vector.nonzero()[0]]
    return [label for name, label in cells if name == segment]


@pytest.mark.slow
@pytest.mark.parametrize("game", CITIES)
def test_every_pairing_has_one_layout_and_shows_its_monsters(game):
    usual = layout(env(game))
    for pair in combinations_with_replacement(MONSTERS, 2):
        for monsters in {pair, pair[::-1]}:
            table = env(game, monsters, seed=1)
            assert layout(table) == usual, monsters
            named = [f"seat+{seat}/{name}" for seat, name in enumerate(monsters) if name]
            assert observed(table, "monster") == named


@pytest.mark.parametrize("game", CITIES)
@pytest.mark.parametrize(
    ("monsters", "options"),
    [
        (["kraken", "kraken"], {}),
        (["rob", "mantis"], {}),
        ([None, None], {}),
        (["pandakai", "king-kong"], {"draft": True}),
        (["pandakai", "king-kong"], {"evolutions": ["pandakai"]}),
        (["pandakai", "king-kong"], {"evolutions": []}),
    ],
)
def test_mirrors_stand_ins_drafts_and_missing_decks_have_the_usual_layout(game, monsters, options):
    assert layout(env(game, monsters, **options)) == layout(env(game))


@pytest.mark.parametrize("game", CITIES)
@pytest.mark.parametrize("seats", range(3, 7))
@pytest.mark.parametrize("options", [{}, {"cards": False}, {"evolutions": False}])
def test_larger_tables_have_one_layout(game, seats, options):
    usual, luck = layout(env(game, seats, **options)), random.Random(seats)
    for _ in range(3):
        assert layout(env(game, luck.choices(MONSTERS, k=seats), **options)) == usual


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{"pack": GARDEN, "tower": False}, {"expansions": [GARDEN, "anubis", "berserk"]}],
    ids=["pack", "expansions"],
)
def test_a_users_decks_have_one_layout_whoever_sits(options):
    usual = env("tokyo", ["rob", "kraken"], **options)
    assert {"sap", "ooze", "dust", "flap"} <= {*usual.words}
    for pair in (["triffid", "big-moth"], ["big-moth", "triffid"], ["king-kong", "triffid"]):
        table = env("tokyo", pair, **options)
        assert layout(table) == layout(usual)
        assert observed(table, "monster") == [f"seat+0/{pair[0]}", f"seat+1/{pair[1]}"]


def test_a_plugin_is_given_the_same_words_whoever_sits():
    given = []

    class Listener(Plugin):
        name = "listener"

        def segments(self, seats, words):
            given.append({kind: [*ids] for kind, ids in words.items()})
            return [Segment.counts("listener.heard", words["evolution"], lambda view: ())]

    for pair in (["king-kong", "kraken"], ["cyber-kitty", None]):
        env("tokyo", pair, plugins=[Listener])
    assert given[0] == given[1]
    assert "nine-lives" in given[0]["evolution"]


def test_the_monsters_and_who_has_a_deck_are_observed_under_players_names():
    players = {"ann": "kraken", "bob": "king-kong", "cy": None}
    table = env("tokyo", players, evolutions=["kraken"], seed=1)
    assert observed(table, "monster", seat=1) == ["seat+0/king-kong", "seat+2/kraken"]
    assert observed(table, "evolutions.has_deck", seat=1) == ["seat+2"]


def test_one_pairings_features_encode_anothers_views():
    position = {"seats": [{"hand": ["nine-lives"]}, {"evolutions": ["freeze-ray"]}]}
    table = env("tokyo", ["cyber-kitty", "space-penguin"], position=position, seed=1)
    vector = env("tokyo").features.vector(table.game.view(0))
    assert np.array_equal(vector, table.observe("player_0")["observation"])
    assert observed(table, "evolutions.hand") == ["nine-lives"]
    assert observed(table, "evolutions.in_play") == ["seat+1/freeze-ray"]


def test_an_environment_keeps_its_layout_while_others_fill_the_cache():
    table = env("tokyo", evolutions=False, cards=False)
    before = table.features
    features.features_of.cache_clear()
    table.reset()
    assert table.features is before


def test_a_half_spelt_action_is_loaded_in_todays_numbers():
    table = env("tokyo", first=0, dice=["1 1 2 heart smash smash"], evolutions=False)
    table.step(table.words.index("reroll"))
    episode = table._episode
    today = episode.prefix
    older = {word + 1: branch for word, branch in today.branches.items()}
    episode.prefix = ActionPrefix((today.chosen[0] + 1,), older)
    assert pickle.loads(pickle.dumps(episode)).prefix == today
