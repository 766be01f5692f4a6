"""Tables, packs and checks for the tests of an embedded pack."""

import pickle

import attrs
import pytest

import kotx
from kotx.embed import Choose, Pack

KONG, ANN, BOB = range(3)
ONES = ["1", "1", "1", "1", "2", "3"]
NOTHING = ["1", "1", "2", "2", "3", "3"]
TOWER = ["start_of_turn", "before_resolve", "after_resolve"]
BEAUTY = ["start_of_turn", "dice_count", "on_damage"]
KIKO, SKULL_ISLAND, SACRIFICE = "son-of-kong-kiko", "king-of-skull-island", "islander-sacrifice"
HUNT = "it-was-beauty-killed-the-beast"


def table(*health, inside=None):
    """A host's monsters, which have no energy. One with None for its health has been removed."""
    return [
        None if left is None else {"health": left, "inside": seat == inside}
        for seat, left in enumerate(health or (10, 10))
    ]


def mid_turn(*seats, active=KONG, **options):
    """The pack in a turn that has begun, with King Kong in the first of these seats."""
    players = ["king-kong"] + [None] * (len(seats) - 1)
    return Pack("tokyo", players, position={"active": active, "seats": seats}, **options)


def plain(answer):
    """Effects without their wording, and a choice as its options."""
    return [
        [*item.options] if isinstance(item, Choose) else attrs.evolve(item, why="")
        for item in answer
    ]


def held(pack, key):
    return [seat[key] for seat in pack.position()["seats"].values()]


def beauty(pack):
    return pack.view(KONG)["beauty"].holder


def resolve(pack, dice, before, after=None):
    return plain(pack.before_resolve(before, dice) + pack.after_resolve(after or before))


def last_option(request):
    return request.options[-1]


def refused(pack, call, saying):
    before = pack.dumps()
    with pytest.raises(kotx.KotxError, match=saying):
        call()
    assert pack.dumps() == before


def reloaded(pack, **options):
    return Pack.loads(pack.dumps(), **options)


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))
