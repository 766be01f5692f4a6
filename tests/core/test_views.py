"""A view is a snapshot: nothing that a bot does to it reaches any game."""

import copy
import pickle
from contextlib import suppress

import attrs
import pytest
from playing import random_actions

import kotx
from kotx.embed import Pack

GAMES = [("tokyo", ["king-kong", "rob"]), ("new-york", ["king-kong", "rob"]), ("race", ["a", "b"])]


def parts(thing):
    if isinstance(thing, dict):
        return [*thing.values()]
    if isinstance(thing, list | tuple | set):
        return [*thing]
    return [getattr(thing, name) for name in names(thing)]


def names(thing):
    if attrs.has(type(thing)):
        return [*attrs.fields_dict(type(thing))]
    return [] if callable(thing) else [*getattr(thing, "__dict__", ())]


def wreck(thing):
    """Empty or overwrite all that allows it."""
    for part in parts(thing):
        wreck(part)
    with suppress(AttributeError, TypeError):
        thing.clear()
    for name in names(thing):
        with suppress(AttributeError, TypeError):  # a compiled field keeps its type
            setattr(thing, name, None)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "players"), GAMES)
def test_wrecking_views_changes_neither_this_game_nor_later_ones(name, players):
    def story(treat):
        game, seen = kotx.new_game(name, players, seed=3), []
        for action in random_actions(game, most=60):
            view = game.view(game.decider)
            seen += [pickle.dumps(view), kotx.dumps(game)]
            treat(view)
            game.apply(action)
        return [repr(pickle.loads(s)) if isinstance(s, bytes) else s for s in seen]

    assert story(copy.deepcopy) == story(wreck) == story(copy.deepcopy)


def test_the_cards_in_a_view_cannot_be_edited():
    view = kotx.new_game("tokyo", ["king-kong", "rob"]).view(0)
    cards = view.plugins["cards"].cards
    for shared in (cards, cards["wings"].numbers, view.plugins["evolutions"].cards[0]):
        with pytest.raises(TypeError, match="cannot be edited"):
            shared.popitem()


def test_wrecking_the_view_and_request_of_an_embedded_pack_changes_nothing():
    pack = Pack(
        "tokyo", ["king-kong", None], position={"active": 0, "seats": [{"hand": ["jet-club"]}]}
    )
    wreck(pack.before_roll([{"health": 10, "inside": False}] * 2))
    before = pack.dumps()
    wreck([pack.view(0), pack.request])
    assert Pack.loads(before).request.about.seat == 0
    assert pack.dumps() == before
