"""Nothing that a seat is shown depends on what it cannot know."""

import random
from collections import Counter
from itertools import takewhile

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from playing import (
    BOX,
    DECKS,
    KONG_CARDS,
    MONSTER_GAMES,
    NOTHING,
    check,
    duel,
    play,
    positions,
    random_actions,
    seat,
    seeds,
    setups,
    views,
)

import kotx
from kotx.evolutions import DiscardEvolution
from kotx.evolutions.events import EvolutionReturned

CARDS = KONG_CARDS["tokyo"]
HIDDEN = ("hand", "evolution_discards", "evolution_deck")


@st.composite
def lookalikes(draw):
    """Two games in which the others' hidden cards, and every deck, are dealt differently."""
    game = draw(st.sampled_from(MONSTER_GAMES))
    setup = draw(positions(game=game, evolutions=True, chance="seeded"))
    observer = draw(st.integers(0, len(setup["players"]) - 1))
    table = kotx.new_game(**setup | {"stepwise": True}).position()
    seats = list(table["seats"].values())
    assume(any(keys["hand"] for number, keys in enumerate(seats) if number != observer))
    others = []
    for number, keys in enumerate(seats):
        piles = () if number == observer else HIDDEN  # its own draws would tell it the deck
        cards = iter(draw(st.permutations([card for pile in piles for card in keys[pile]])))
        others.append(keys | {pile: [next(cards) for _ in keys[pile]] for pile in piles})
    games = [kotx.new_game(**setup | {"position": table | {"seats": s}}) for s in (seats, others)]
    return observer, games


def refusal(game, action):
    with pytest.raises(kotx.IllegalAction) as refused:
        game.apply(action)
    return str(refused.value)


def test_a_refusal_names_no_card_of_a_hand_or_of_a_deck():
    game = duel({"hand": ["jet-club"]}, dice=[NOTHING])
    while "play jet-club" not in game.legal_actions():
        game.apply(game.legal_actions()[0])
    assert "jet" not in refusal(game, "play nothing")
    game = kotx.new_game("tokyo", ["king-kong", "rob"], first=0, cards=False, chance="manual")
    assert "jet-club" in game.chance.cards
    for action in ("pass", "draw jet-clb"):
        assert not any(card in refusal(game, action) for card in game.chance.cards)


def must_show_a_card(game):
    """ANU-14: a curse may have a monster discard an evolution from its hand, face up."""
    effects = game.view(game.decider).effects.values()
    return any(isinstance(effect, DiscardEvolution) for each in effects for effect in each)


def experience(game, observer, seed):
    """All that a seat meets while the others play no card: deciders, events, views, and clones.

    With it comes False if a secret card ended that early, by acting for all to see.
    """
    rng, met = random.Random(seed), [*game.events]
    while not game.over:
        actions = game.legal_actions()
        met += [game.decider, game.view(observer), refusal(game, "keep nothing")]
        if game.decider != observer and must_show_a_card(game):
            return met, False
        if game.decider == observer or "pass" in actions:
            met.append(kotx.dumps(game.clone(seed, seen_by=observer)))
        secret = game.decider != observer and actions[0].verb in ("pass", "keep")
        for event in game.apply(actions[0] if secret else rng.choice(actions)):
            if isinstance(event, EvolutionReturned) and event.card == "heart-of-the-rabbit":
                return met, False  # BUN-2: it shows itself, from discards that were secret
            met.append(event)
    return [*met, game.view(observer)], True


@settings(max_examples=50)
@given(lookalikes(), seeds)
def test_games_that_differ_only_in_secrets_are_the_same_to_a_seat(lookalikes, seed):
    observer, (one, other) = lookalikes
    (met, whole), (met_too, whole_too) = (experience(g, observer, seed) for g in (one, other))
    end = None if whole and whole_too else min(len(met), len(met_too))
    assert met[:end] == met_too[:end]


@pytest.mark.parametrize(
    ("card", "health"), [("son-of-kong-kiko", 1), ("king-of-skull-island", 5), ("monkey-leap", 5)]
)
def test_an_offer_that_is_passed_up_leaves_no_trace(card, health):
    def watch(card):
        kong = {"hand": [card], "place": "city", "health": health}
        game = duel(kong, active=1, dice=["smash 1 1 2 2 3"])
        events, offered = [*game.events], []
        while game.turn == 1 and not game.over:
            actions = game.legal_actions()
            offered += actions
            events += game.apply("yield" if "yield" in actions else actions[0])
        while not game.over and game.decider == 0 and "pass" in game.legal_actions():
            events += game.apply("pass")
        assert f"play {card}" in offered
        return events, game.view(1)

    assert watch(card) == watch("jet-club")


@pytest.mark.parametrize("top", ["solar-powered", "skyscraper"])
def test_who_is_asked_does_not_tell_the_price_of_a_card_that_only_one_seat_has_seen(top):
    lab = {"energy": 1, "cards": ["made-in-a-lab", "alien-origin"]}
    deck = [top, *{"solar-powered", "skyscraper"} - {top}]
    position = {"seats": [lab, {}], "market": [], "deck": deck}
    game = kotx.new_game("tokyo", ["rob", "kong"], position=position, dice=[NOTHING])
    game.apply("stop")
    assert (game.decider, game.view(0).moment) == (0, "buy")


def test_a_seat_is_not_asked_for_a_card_that_all_have_seen_it_spend():
    kong = {"hand": ["king-of-skull-island", "jet-club"], "place": "city"}
    game = duel(kong, active=1, dice=["smash 1 1 2 2 3"], cards=False)
    for action in ("stop", "pass", "yield", "play king-of-skull-island"):
        game.apply(action)
    assert game.view(0).moment == "before-enter"  # and not "after-yield" once more


def test_a_view_does_not_say_that_another_seat_is_deciding_or_what_it_holds():
    game = duel({"hand": ["jet-club"]})
    assert game.view(0).actions == ("pass", "play jet-club")
    view = game.view(1)
    assert (view.actions, view.moment, view.about) == ((), None, None)
    assert view.plugins["evolutions"].seats[0].hand_size == 1
    assert view == duel({"hand": ["climb-tokyo-tower"]}).view(1)


@pytest.mark.parametrize("name", MONSTER_GAMES)
def test_the_opening_draw_is_secret(name):
    game = kotx.new_game(name, ["king-kong", "rob"], first=1, chance="manual")
    while game.chance.why != "an evolution":
        game.apply(game.legal_actions()[0])
    one, other = game, game.clone()
    for _ in range(2):
        one.apply(one.legal_actions()[0])
        other.apply(other.legal_actions()[-1])
    assert set(one.legal_actions()) != set(other.legal_actions())
    assert (one.view(1), one.events) == (other.view(1), other.events)


def test_not_even_its_owner_sees_the_order_of_a_deck_or_the_luck_to_come():
    one = duel({"evolution_deck": CARDS}, dice=[NOTHING], seed=1, cards=False)
    other = duel({"evolution_deck": CARDS[::-1]}, dice=[NOTHING, NOTHING], seed=2, cards=False)
    assert one.view(0) == other.view(0)
    assert kotx.dumps(one.clone(3, seen_by=0)) == kotx.dumps(other.clone(3, seen_by=0))


@settings(max_examples=72)
@given(setups(evolutions=True), seeds)
def test_dealing_anew_keeps_the_view_of_the_seat_that_decides(setup, seed):
    game = kotx.new_game(**setup)
    for number, action in enumerate(random_actions(game, seed, most=60)):
        if not game.chance:
            imagined = game.clone(number, seen_by=game.decider)
            assert imagined.view(game.decider) == game.view(game.decider)
            check(imagined)
        game.apply(action)


@given(setups(chance="seeded"), seeds)
def test_a_spectator_sees_nothing_that_any_seat_could_not(setup, seed):
    game = kotx.new_game(**setup)
    for number, action in enumerate(random_actions(game, seed, most=40)):
        seen = game.view(None)
        assert (seen.seat, seen.actions, seen.about, seen.effects) == (None, (), None, {})
        assert game.clone(number, seen_by=number % len(game.players)).view(None) == seen
        game.apply(action)


def test_a_spectator_sees_what_is_public_and_nothing_of_a_plugin_that_has_only_seats_views():
    class Secret(kotx.Plugin):
        name = "secret"

        def view(self, table, seat):
            return ["mine", "yours"][seat]

    kong = {"hand": ["jet-club"], "evolutions": ["climb-tokyo-tower"], "levels": ["bottom"]}
    seen = duel(kong, plugins=[Secret]).view(None)
    piles = seen.plugins["evolutions"]
    assert (piles.hand, piles.deck, piles.seats[0].hand_size) == ((), (), 1)
    assert piles.seats[0].in_play == ("climb-tokyo-tower",)
    assert (seen.plugins["tower"].holders["bottom"], len(seen.plugins["cards"].market)) == (0, 3)
    assert (seen.plugins["secret"], hasattr(seen, "me")) == (None, False)


def test_dealing_anew_can_give_any_hidden_card_and_never_a_public_one():
    game = duel({"hand": ["monkey-leap"], "evolutions": ["jet-club"]}, active=1)
    before = kotx.dumps(game)
    hands = {card for n in range(100) for card in seat(game.clone(n, seen_by=1), 0)["hand"]}
    assert hands == set(CARDS) - {"jet-club"}
    assert all(seat(game.clone(n, seen_by=0), 0)["hand"] == ["monkey-leap"] for n in range(20))
    assert kotx.dumps(game) == before


def test_a_card_that_everyone_saw_go_back_to_the_hand_stays_there():
    game = duel({"hand": ["islander-sacrifice"]}, dice=[NOTHING])
    game.apply("play islander-sacrifice")
    assert game.view(1).plugins["evolutions"].seats[0].shown == ("islander-sacrifice",)
    for seed in range(20):
        assert seat(game.clone(seed, seen_by=1), 0)["hand"] == ["islander-sacrifice"]


def test_dealing_anew_does_not_betray_whether_an_earlier_seat_passed_up_an_offer():
    def second_kong_may_leap(card):
        position = {"seats": [{}, {"hand": [card]}, {"hand": ["monkey-leap"]}]}
        monsters = ["rob", "king-kong", "king-kong"]
        game = kotx.new_game("tokyo", monsters, position=position, dice=[NOTHING], seed=1)
        while game.decider != 2:
            game.apply(game.legal_actions()[0])
        return game

    passed, never_asked = second_kong_may_leap("monkey-leap"), second_kong_may_leap("jet-club")
    assert passed.view(2) == never_asked.view(2)
    for seed in range(30):
        one, other = passed.clone(seed, seen_by=2), never_asked.clone(seed, seen_by=2)
        assert one.view(2) == other.view(2) == passed.view(2)
        assert kotx.dumps(one) == kotx.dumps(other)


# The power deck.


@pytest.mark.parametrize("name", MONSTER_GAMES)
def test_dealing_anew_can_turn_up_any_card_of_the_deck_and_never_a_discard(name):
    first, *deck, discard = (card.id for card in DECKS[name].cards[:6])
    places = ("queens", "lower") if name == "new-york" else ("outside", "city")
    seats = [{"energy": 2, "place": places[0]}, {"place": places[1]}]
    position = {"seats": seats, "market": [first], "deck": deck, "discards": [discard]}
    game = kotx.new_game(name, ["rob", "kong"], position=position, seed=1)
    while "sweep" not in game.legal_actions():
        game.apply(game.legal_actions()[0])

    def turned_up(game):
        return next(e.card for e in game.apply("sweep") if e.tag == "event.card-revealed")

    assert {turned_up(game.clone(n, seen_by=0)) for n in range(60)} == {*deck}
    assert {turned_up(game.clone(n)) for n in range(20)} == {deck[0]}


def peeking(deck):
    seats = [{"cards": ["made-in-a-lab"], "energy": 2}, {"place": "city"}]
    game = duel(position={"seats": seats, "market": [], "deck": deck}, dice=[NOTHING])
    return game, game.apply("stop")


def test_a_peek_at_the_deck_is_for_one_seat_alone():
    (one, told), (other, also_told) = peeking(["jets", "wings"]), peeking(["wings", "jets"])
    assert [game.view(0).plugins["cards"].peeked for game in (one, other)] == [
        ("jets",),
        ("wings",),
    ]
    assert (one.view(1), told) == (other.view(1), also_told)
    assert one.view(1).plugins["cards"].peeked == ()
    assert kotx.dumps(one.clone(5, seen_by=1)) == kotx.dumps(other.clone(5, seen_by=1))


def test_dealing_anew_keeps_a_seats_own_peek_and_not_anothers():
    game, _ = peeking(["jets", "wings", "tank"])

    def peeks(observer):
        return {game.clone(n, seen_by=observer).position()["deck"][0] for n in range(40)}

    assert (peeks(0), peeks(1)) == ({"jets"}, {"jets", "wings", "tank"})


# New York's buried tiles, the order of the power deck, and the race's Danger cards.


@st.composite
def reburied(draw):
    """Two games whose stacks look alike from above, with other tiles under their tops."""
    setup = draw(positions(game="new-york", chance="seeded"))
    table = kotx.new_game(**setup | {"stepwise": True}).position()
    under = [tile for stacks in table["stacks"].values() for stack in stacks for tile in stack[1:]]
    pool = [tile for tile in under + table["buried"] if tile != "hidden"]
    random.Random(draw(seeds)).shuffle(pool)
    stacks = {
        borough: [[top, *(pool.pop() for _ in rest)] for top, *rest in stacks]
        for borough, stacks in table["stacks"].items()
    }
    tables = (table, table | {"stacks": stacks, "buried": pool})
    return [kotx.new_game(**setup | {"position": table}) for table in tables]


@st.composite
def restacked(draw):
    """Two games whose power decks lie in different orders."""
    game = draw(st.sampled_from(MONSTER_GAMES))
    setup = draw(positions(game=game, cards=True, chance="seeded"))
    table = setup["position"]
    deck, table["deck_shuffled"] = table["deck"], False
    assume(len(deck) > 1)
    orders = (deck, deck[1:] + deck[:1])
    return [kotx.new_game(**setup | {"position": table | {"deck": order}}) for order in orders]


@st.composite
def reshuffled(draw):
    """Two races whose unseen Danger cards lie in different orders."""
    setup = draw(positions(game="race", chance="seeded"))
    table, board = setup["position"], kotx.new_game(**setup).view(0).board
    unseen = [*(Counter(board.deck) - Counter(table["returned"])).elements()]
    tables = (table, table | {"danger": draw(st.permutations(unseen))})
    return [kotx.new_game(**setup | {"position": table}) for table in tables]


def covered(events):
    """The events before a building is uncovered or a card is turned up."""
    reveals = ("event.building-uncovered", "event.danger-drawn", "event.card-revealed")
    return [*takewhile(lambda event: event.tag not in reveals, events)]


def has_peeked(game):
    return any(keys.get("peeked") for keys in game.position()["seats"].values())


PAIRS = {"tiles": reburied(), "power-cards": restacked(), "danger-cards": reshuffled()}


@pytest.mark.parametrize("pairs", PAIRS.values(), ids=PAIRS)
@settings(max_examples=40)
@given(data=st.data(), seed=seeds)
def test_nothing_depends_on_what_is_face_down_until_it_is_turned_up(pairs, data, seed):
    one, other = games = data.draw(pairs)
    for action in random_actions(one, seed):
        if has_peeked(one):
            break
        assert views(one) == views(other)
        assert (one.decider, one.legal_actions()) == (other.decider, other.legal_actions())
        imagined = [kotx.dumps(game.clone(seed, seen_by=one.decider)) for game in games]
        assert imagined[0] == imagined[1]
        assert covered(one.apply(action)) == covered(other.apply(action))
        if covered(one.events) != one.events:
            break


def test_dealing_anew_can_put_any_unseen_building_under_a_top():
    hospitals = [["hospital-3"]] * 3
    position = {
        "seats": [{"place": "queens"}, {"place": "lower"}],
        "stacks": {"queens": [["high-rise-1", "high-rise-2"]], "bronx": hospitals},
    }
    dice = ["destruction energy energy energy energy energy"]
    game = kotx.new_game("new-york", ["rob", "kong"], position=position, dice=dice, seed=1)

    def uncovered(game):
        game.apply("stop")
        return game.view(0).stacks["queens"][0].top

    assert {uncovered(game.clone(n, seen_by=0)) for n in range(200)} == {*BOX} - {"hospital-3"}
    assert {uncovered(game.clone(n)) for n in range(20)} == {"high-rise-2"}


def test_dealing_anew_can_bring_up_any_unseen_danger_card_and_never_a_returned_one():
    position = {"danger": ["tugboat"], "returned": ["blackout"]}
    game = kotx.new_game("race", ["ann", "bob"], position=position, seed=1)

    def first_cards(games):
        draws = ([e.card for e in play(g, most=30) if e.tag == "event.danger-drawn"] for g in games)
        return {cards[0] for cards in draws if cards}

    unseen = {*game.view(0).board.deck} - {"blackout"}
    assert first_cards(game.clone(n, seen_by=0) for n in range(200)) == unseen
    assert first_cards(game.clone(n) for n in range(20)) == {"tugboat"}
