"""A position taken between two turns goes on exactly. One taken at any other pause is refused."""

import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import NOTHING, any_action, duel, seat, seeds, setups

import kotx

TWINS = ["pandakai", "pandakai", "space-penguin", "space-penguin", "meka-dragon"]
PACE = {"stepwise": True, "chance": "manual"}


def restarted(game, setup):
    again = {"position": game.position(), "first": None}
    if setup.get("beauty", False) is not False:
        again["beauty"] = True
    return kotx.new_game(**setup | again)


def in_play(game):
    """All that is in play, with the card that each copy follows."""
    held = getattr(game.view(None).plugins.get("cards-in-play"), "held", ())
    plain = {card.ref: attrs.evolve(card, number=0, original=None) for card in held}
    return sorted(repr((plain[card.ref], plain.get(card.original))) for card in held)


def check_round_trips(setup, seed, most=250):
    """Between any two turns, a game started from the position plays that turn alike."""
    game, rng, twin = kotx.new_game(**setup), random.Random(seed), None
    for _ in range(most):
        if game.over:
            break
        if rng.random() < 0.004:
            game.resign(leaver := rng.choice(game.table.playing(0)))
            if twin:
                twin.resign(leaver)
            continue
        action = any_action(game, rng)
        if action == "begin":
            twin = restarted(game, setup)
            assert twin.position() == game.position()
        if twin:
            assert (twin.decider, in_play(twin)) == (game.decider, in_play(game))
            assert game.chance or set(twin.legal_actions()) == set(game.legal_actions())
            twin.apply(action)
        game.apply(action)


@st.composite
def drafted(draw):
    """Repeated monsters, whose whole decks are dealt out among their hands."""
    players = draw(st.lists(st.sampled_from(TWINS), min_size=2, max_size=4))
    dealt = kotx.new_game("tokyo", players, **PACE).position()["seats"]
    cards = draw(st.permutations([c for keys in dealt.values() for c in keys["evolution_deck"]]))
    seats = [{"hand": cards[n :: len(players)], "energy": 9} for n in range(len(players))]
    return {"game": "tokyo", "players": players, "draft": True, "position": {"seats": seats}} | PACE


@settings(max_examples=30)
@given(setups(**PACE) | drafted(), seeds)
def test_a_position_taken_between_two_turns_goes_on_exactly(setup, seed):
    check_round_trips(setup, seed)


def test_a_position_taken_in_a_turn_is_refused_with_the_way_to_do_it():
    position = duel({"place": "city"}).position()
    with pytest.raises(kotx.BadInput, match=r"mid_turn: .*kotx\.dumps.*stepwise=True"):
        duel(position=position)
    del position["mid_turn"]
    assert seat(duel(position=position), 0)["stars"] == 4


def test_a_position_remembers_which_evolutions_were_spent():
    kong = {"health": 1, "hand": ["son-of-kong-kiko"]}
    game = duel(kong, {"place": "city"}, active=1, dice=["smash 1 1 2 2 3"], stepwise=True)
    game.apply("begin")
    while "begin" not in (actions := game.legal_actions()):
        game.apply("play son-of-kong-kiko" if "play son-of-kong-kiko" in actions else actions[0])
    seen = duel(position=game.position()).view(1).plugins["evolutions"]
    assert seen.seats[0].spent == ("son-of-kong-kiko",)


def two_pandas(**keys):
    position = {"seats": [{"evolutions": ["bamboo-supply"] * 2, **keys}, {}]}
    options = {"draft": True, "stepwise": True, "dice": [NOTHING]}
    return kotx.new_game("tokyo", ["pandakai"] * 2, position=position, **options)


def test_each_of_two_copies_has_its_own_counters():
    counters = {"bamboo-supply": 1, "bamboo-supply#2": 3}
    game = two_pandas(counters=counters)
    assert [held.counters for held in game.view(0).plugins["cards-in-play"].held] == [1, 3]
    assert seat(game, 0)["counters"] == counters


@pytest.mark.parametrize(
    ("label", "error"),
    [("bamboo-supply#3", "it has no bamboo-supply#3"), ("bamboo-supply#0", "counted from 1")],
)
def test_a_copy_that_is_not_there_is_refused(label, error):
    with pytest.raises(kotx.BadInput, match=error):
        two_pandas(counters={label: 1})
