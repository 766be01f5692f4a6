"""Both monster bots play an evolution when it helps, and not when it hurts."""

import pytest

import kotx
from kotx.bots import make_bot

pytestmark = pytest.mark.parametrize("bot", ["brawler", "strong"])
OWNERS = ["space-penguin", "alienoid", "cyber-kitty", "the-king", "gigazaur", "meka-dragon"]
OWNERS += ["pandakai"]
DECKS = kotx.new_game("tokyo", OWNERS[:4]).view(0).plugins["evolutions"].cards
DECKS += kotx.new_game("tokyo", OWNERS[4:]).view(0).plugins["evolutions"].cards
OWNER = {card: owner for owner, deck in zip(OWNERS, DECKS, strict=True) for card in deck}
IN = {"place": "city"}
BLANK = "1 1 2 2 3 3"
ONE, THREE = "1 1 2 2 3 smash", "1 2 3 smash smash smash"


def taken(bot, action, me, rival, dice=BLANK, active="me", throws=(), **table):
    """Return the bot's actions in one turn, with no reroll and a passive rival.

    The card that `action` names is in the bot's hand if it is to be played, and else in play.
    """
    verb, card = action.split()[:2]
    seats = {"me": {"hand" if verb == "play" else "evolutions": [card], **me}, "rival": rival}
    position = {"active": active, "seats": seats, "market": [], "deck": [], **table}
    players = {"me": OWNER[card], "rival": "king-kong"}
    game = kotx.new_game("tokyo", players, seed=1, position=position, dice=[dice, *throws])
    player, actions = make_bot(bot), []
    while not game.over and game.turn == 1:
        view = game.view(game.decider)
        if view.seat == 0 and view.moment != "roll":
            actions.append(player.choose(view))
            game.apply(actions[-1])
        else:
            wish = (a for a in view.actions if a.verb == "buy")
            game.apply(next(wish, view.actions[0]))
    return actions


MINE = [  # the action, then the bot, its rival and its dice where that helps, and where not
    ("play giant-banana", ({"health": 6}, IN), ({}, IN)),
    ("play tune-up", ({"health": 3}, IN), ({"health": 9}, IN)),
    ("play tune-up", ({"health": 3, "stars": 9}, {}), ({"health": 3, "stars": 19}, {})),
    ("play tune-up", ({"health": 3}, IN), ({"health": 3}, {**IN, "health": 1})),
    ("play primal-bellow", ({}, {"stars": 17}), ({}, {"stars": 1})),
    ("play mega-purr", ({}, {"energy": 2}), ({}, {})),
    ("play mecha-blast", ({}, IN, ONE), ({}, IN, BLANK)),
    ("play destructive-analysis", ({}, IN, THREE), ({}, IN, ONE)),
    ("play saurian-adaptability", ({}, IN, "1 1 1 2 2 3"), ({}, IN, "smash " * 6)),
    (
        "play twas-beauty-killed-the-beast",
        ({**IN, "stars": 12}, {}),
        ({**IN, "stars": 8, "health": 3}, {}),
    ),
    (
        "use exotic-arms",
        ({"energy": 2}, {**IN, "health": 5}),
        ({"energy": 2, "health": 2}, {**IN, "health": 5}),
    ),
    ("use mothership-support", ({"energy": 1, "health": 4}, IN), ({"energy": 1}, IN)),
    ("use chest-thumping rival", ({}, IN, ONE), ({"health": 2}, {**IN, "health": 4}, ONE)),
    ("use gamma-breath 3", ({}, IN, "3 " + "smash " * 5), ({"stars": 17}, IN, "3 3 3 1 1 2")),
    ("use tail-sweep 1 2", ({}, IN, "1 2 2 smash smash smash"), ({}, IN, "1 1 1 3 3 3")),
    ("use yin-yang", ({}, IN, "1 2 energy energy energy energy"), ({}, IN, THREE)),
    (
        "use bamboo-supply take",
        ({"counters": {"bamboo-supply": 4}}, IN),
        ({"counters": {"bamboo-supply": 0}}, IN),
    ),
]
THEIRS = [
    ("play detachable-tail", (IN, {}, THREE), (IN, {}, ONE)),
    ("play simian-scamper", ({**IN, "health": 4}, {}, THREE), (IN, {}, ONE)),
]


@pytest.mark.parametrize(
    ("active", "action", "helps", "hurts"),
    [pytest.param("me", *row, id=row[0]) for row in MINE]
    + [pytest.param("rival", *row, id=row[0]) for row in THEIRS],
)
def test_it_acts_only_when_that_helps(bot, active, action, helps, hurts):
    assert action in taken(bot, action, *helps, active=active)
    assert action not in taken(bot, action, *hurts, active=active)


@pytest.mark.parametrize("card", ["blizzard", "cold-wave", "alien-scourge"])
def test_it_plays_a_card_that_only_helps(bot, card):
    assert f"play {card}" in taken(bot, f"play {card}", {"stars": 14}, IN)


def test_it_plays_for_another_turn(bot):
    assert "play jungle-frenzy" in taken(bot, "play jungle-frenzy", {}, IN, ONE)


def test_it_takes_its_second_life(bot):
    me = {**IN, "health": 1, "stars": 15}
    assert "play nine-lives" in taken(bot, "play nine-lives", me, {}, ONE, "rival")


def test_it_saves_a_cold_wave_that_would_end_before_the_rival_rolls(bot):
    assert "play cold-wave" not in taken(bot, "play cold-wave", IN, {}, ONE, "rival")


@pytest.mark.parametrize(
    ("me", "rival", "face"), [(IN, {}, "smash"), (IN, {"health": 2}, "heart"), ({}, IN, "smash")]
)
def test_it_freezes_the_face_that_the_rival_needs(bot, me, rival, face):
    lent = {**me, "lent": {"freeze-ray": "rival"}}
    assert f"use freeze-ray {face}" in taken(bot, "use freeze-ray", lent, rival, active="rival")


def test_it_leaves_rivals_a_frozen_die_that_is_no_use(bot):
    assert "use encased-in-ice 1" in taken(bot, "use encased-in-ice", {"energy": 1}, IN, THREE)


def test_it_does_not_play_with_food_that_it_can_finish(bot):
    rival = {**IN, "health": 3, "stars": 19, "energy": 5}
    assert "use play-with-your-food rival" not in taken(
        bot, "use play-with-your-food", {}, rival, THREE
    )


@pytest.mark.parametrize(("card", "cancels"), [("extra-head", True), ("corner-store", False)])
def test_it_cancels_only_a_good_purchase(bot, card, cancels):
    actions = taken(bot, "play bamboozle", IN, {"energy": 7}, active="rival", market=[card])
    assert ("play bamboozle" in actions) == cancels


@pytest.mark.parametrize(("card", "sweeps"), [("corner-store", True), ("extra-head", False)])
def test_it_sweeps_for_free_unless_it_is_saving_up(bot, card, sweeps):
    me = {"energy": 2 if sweeps else 5}
    actions = taken(bot, "use adapting-technology", me, IN, market=[card])
    assert ("use adapting-technology" in actions) == sweeps


def test_it_takes_the_best_card_from_a_dive(bot):
    deck = ["corner-store", "acid-attack", "commuter-train"]
    assert "use deep-dive acid-attack" in taken(bot, "play deep-dive", {}, IN, deck=deck)


def test_it_drafts_a_second_life_first(bot):
    game = kotx.new_game("tokyo", ["cyber-kitty", "gigazaur"], seed=1, draft=True)
    while "keep nine-lives" not in game.legal_actions():
        game.apply(game.legal_actions()[0])
    view = game.view(game.decider)
    assert (view.moment, make_bot(bot).choose(view)) == ("draft", "keep nine-lives")


def test_it_rerolls_a_face_that_is_frozen(bot):
    penguin = {**IN, "evolutions": ["freeze-ray"], "lent": {"freeze-ray": "king-kong"}}
    position = {"active": 0, "seats": {"space-penguin": penguin}}
    game = kotx.new_game("tokyo", ["king-kong", "space-penguin"], position=position, dice=[THREE])
    game.apply("use freeze-ray smash")
    assert make_bot(bot).choose(game.view(0)).args.count("smash") == 3
