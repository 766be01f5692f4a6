"""No update holds a secret, and the check that says so finds those that are planted."""

import random
from functools import cache

import pytest
from leaks import POSITIONS, leaks

from kotx.match import new_match

PLAYERS = {
    "tokyo": {"Ann": "king-kong", "Bob": "space-penguin", "Cat": "gigazaur"},
    "new-york": {"Ann": "king-kong", "Bob": "rob", "Cat": "mantis"},
    "race": ["Ann", "Bob", "Cat"],
}


def sent(match, seed, most=10_000):
    """Play at random, and return each seat's updates and the position at each."""
    updates, positions, since = {seat: [] for seat in (0, 1, 2, None)}, [], None
    luck = random.Random(seed)
    for _ in range(most):
        for seat, each in updates.items():
            each.append(match.update(seat, since).to_dict())
        positions.append(match.game.position())
        if match.game.over:
            break
        since = match.revision
        match.move(match.game.decider, since, luck.choice(match.game.legal_actions()))
    return updates, positions


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("game", PLAYERS)
def test_a_whole_game_keeps_its_secrets(game, seed):
    position = POSITIONS[game] if seed == 1 else None
    match = new_match(game, PLAYERS[game], "human", seed=seed, position=position)
    updates, positions = sent(match, seed)
    catalogue = match.catalogue().to_dict()
    assert catalogue == opening(game)[0]  # it names every card, however they were dealt
    for seat, each in updates.items():
        assert leaks(seat, catalogue, each, positions) == set()


@cache
def opened(game):
    return new_match(game, PLAYERS[game], "human", seed=1, position=POSITIONS[game])


def opening(game):
    return opened(game).catalogue().to_dict(), [opened(game).game.position()]


@pytest.mark.parametrize("seat", [1, None])
@pytest.mark.parametrize(
    ("game", "words", "secret"),
    [
        ("tokyo", "Ann holds Son of Kong Kiko.", "Son of Kong Kiko"),
        ("tokyo", "evolutions:gigazaur:gamma-breath", "Gamma Breath"),
        ("tokyo", "urbavore", "Urbavore"),
        ("new-york", "hospital-3", "hospital-3"),
        ("race", "Every lamp goes out. Lose a turn.", "Blackout"),
    ],
)
def test_a_secret_in_an_event_is_caught(game, words, secret, seat):
    (catalogue, positions), update = opening(game), opened(game).update(seat).to_dict()
    update["events"].append({"type": "event.said", "text": words})
    assert leaks(seat, catalogue, [update], positions) == {secret}


def test_one_players_update_sent_to_another_is_caught():
    (catalogue, positions), update = opening("tokyo"), opened("tokyo").update(0).to_dict()
    assert {"hand", "Son of Kong Kiko"} <= leaks(2, catalogue, [update], positions)


def test_the_order_of_a_seats_own_deck_and_a_buried_tile_of_a_known_kind_are_caught():
    (catalogue, positions), update = opening("new-york"), opened("new-york").update(0).to_dict()
    own_deck = positions[0]["seats"]["ann"]["evolution_deck"]
    update["view"]["plugins"]["evolutions"]["deck"] = own_deck
    update["view"]["stacks"]["bronx"][0]["below"] = "high-rise-1"
    assert leaks(0, catalogue, [update], positions) == {"deck order", "stacks"}
