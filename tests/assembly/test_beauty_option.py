"""`beauty=True` gives her to King Kong, in a game and in an embedded pack."""

import attrs
import pytest

import kotx
from kotx.assembly.setups import rules_for
from kotx.embed import Pack
from kotx.formats.starting import begin

pytestmark = pytest.mark.parametrize("game", ["tokyo", "new-york"])
MAKERS = pytest.mark.parametrize("make", [kotx.new_game, Pack])
PLAYERS = ["rob", "king-kong", "mantis"]
PLACES = {"tokyo": {}, "new-york": {"place": "queens"}}


def holder(game):
    seats = game.position()["seats"].values()
    return next((seat for seat, keys in enumerate(seats) if keys["beauty"]), None)


@MAKERS
def test_king_kong_starts_with_her(make, game):
    assert holder(make(game, PLAYERS, beauty=True)) == 1


@MAKERS
def test_it_is_refused_without_him(make, game):
    with pytest.raises(kotx.BadInput, match=r"beauty: .* king-kong, who is not in the game"):
        make(game, ["rob", "mantis"], beauty=True)


@MAKERS
def test_a_position_may_say_who_holds_her(make, game):
    def start(rob, kong):
        seats = [PLACES[game] | rob, PLACES[game] | kong]
        return make(game, PLAYERS[:2], beauty=True, position={"seats": seats})

    assert holder(start({}, {})) == 1
    assert holder(start({"beauty": True}, {})) == 0
    assert holder(start({"beauty": False}, {"beauty": False})) is None
    with pytest.raises(kotx.BadInput, match="does not hold her in the position"):
        start({}, {"beauty": False})


def test_a_stored_true_still_leaves_her_with_nobody(game):
    record = kotx.new_game(game, PLAYERS, record=True, seed=1).record
    older = begin(rules_for(attrs.evolve(record.setup, beauty=True), ()), record.start, True)
    for text in map(kotx.dumps, (older, older.record)):
        assert '"beauty":true' in text
        assert holder(kotx.loads(text)) is None
