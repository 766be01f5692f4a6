import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import LONGEST_GAME, MONSTER_GAMES, positions

import kotx
from kotx.bots import Brawler, for_each_seat, make_bot
from kotx.bots.monster import MAX_REPEATS
from kotx.simulation import simulate

SEATS = {"kong": "king-kong", "ann": "gigazaur"}
BLANK = "1 2 3 3 energy energy"


def game_at(dice, active="kong", kong=None, ann=None, **options):
    position = {"active": active, "seats": {"kong": kong or {}, "ann": ann or {}}}
    return kotx.new_game("tokyo", SEATS, seed=1, position=position, dice=[dice], **options)


def brawler_choice(game):
    return make_bot("brawler").choose(game.view(game.decider))


def pass_until(game, moment):
    while game.view(0).moment != moment:
        game.apply(game.legal_actions()[0])
    return game


@pytest.mark.parametrize(
    ("kong", "choice"),
    [
        ({"health": 10}, "reroll 1 energy heart heart heart"),
        ({"health": 8}, "reroll 1 energy heart"),
        ({"health": 2}, "reroll 1 energy"),
        ({"health": 2, "place": "city"}, "reroll 1 energy heart heart heart"),
    ],
)
def test_the_brawler_keeps_smashes_and_only_the_hearts_that_it_can_use(kong, choice):
    assert brawler_choice(game_at("1 energy heart heart heart smash", kong=kong)) == choice


def test_the_brawler_stops_when_it_wants_every_die():
    game = game_at("heart smash smash smash smash smash", kong={"health": 9})
    assert brawler_choice(game) == "stop"


def test_the_brawler_rerolls_around_a_locked_face():
    class StickyOnes(kotx.Plugin):
        name = "sticky-ones"

        @kotx.hook
        def locked_faces(self, table, seat, faces):
            return (*faces, "1")

    game = game_at("1 1 2 energy smash smash", plugins=[StickyOnes])
    assert brawler_choice(game) == "reroll 2 energy"


@pytest.mark.parametrize(("health", "choice"), [(7, "stay"), (6, "yield")])
def test_the_brawler_yields_at_5_health_or_less(health, choice):
    game = game_at("1 2 3 3 energy smash", "ann", kong={"health": health, "place": "city"})
    assert brawler_choice(pass_until(game, "yield")) == choice


def test_the_brawler_always_plays_its_rescue():
    kong = {"health": 1, "place": "city", "hand": ["son-of-kong-kiko"]}
    game = pass_until(game_at("1 2 3 3 energy smash", "ann", kong=kong), "at-zero")
    assert brawler_choice(game) == "play son-of-kong-kiko"


@pytest.mark.parametrize(
    ("card", "health", "active", "played"),
    [
        ("jet-club", 10, "kong", True),
        ("islander-sacrifice", 4, "kong", True),
        ("monkey-leap", 10, "ann", True),
        ("monkey-leap", 4, "ann", False),
    ],
)
def test_the_brawler_plays_a_card_when_it_helps(card, health, active, played):
    game = game_at(BLANK, active, kong={"health": health, "hand": [card]})
    pass_until(game, "before-roll" if active == "kong" else "before-enter")
    assert brawler_choice(game) == (f"play {card}" if played else "pass")


def test_the_brawler_keeps_a_rescue_before_any_other_card():
    kong = {"evolution_deck": ["jet-club", "son-of-kong-kiko"]}
    game = pass_until(game_at("1 2 3 heart heart heart", kong=kong), "keep")
    assert brawler_choice(game) == "keep son-of-kong-kiko"


def test_the_brawler_does_not_stall_on_a_card_that_comes_back():
    game = game_at(BLANK, kong={"health": 4, "hand": ["islander-sacrifice"]})
    bot = make_bot("brawler")
    assert [bot.choose(game.view(0)) for _ in range(2)] == ["play islander-sacrifice", "pass"]


def new_york_at(dice, kong, ann="lower", active="kong", **city):
    """The dice are filled up with energy. King Kong is in Queens, unless he is put elsewhere."""
    seats = {"kong": {"place": "queens", **kong}, "ann": {"place": ann}}
    position = {"active": active, "seats": seats, "stacks": {}, **city}
    throw = dice + " energy" * (6 - len(dice.split()))
    return kotx.new_game("new-york", SEATS, seed=1, position=position, dice=[throw])


ARMY = {"bronx": ["jet"], "queens": ["jet", "tank"], "staten-island": ["tank"]}


@pytest.mark.parametrize(
    ("place", "choice"),
    [("queens", "reroll energy heal ouch ouch"), ("lower", "reroll energy heal heal ouch ouch")],
)
def test_in_new_york_the_brawler_keeps_attacks_and_usable_heals(place, choice):
    game = new_york_at("attack heal heal ouch ouch", {"health": 9, "place": place}, "bronx")
    assert brawler_choice(game) == choice


@pytest.mark.parametrize(("health", "choice"), [(7, "stay"), (6, "flee brooklyn")])
def test_the_brawler_flees_at_5_health_or_less_to_the_fewest_units(health, choice):
    game = new_york_at("attack", {"health": health, "place": "upper"}, "bronx", "ann", units=ARMY)
    assert brawler_choice(pass_until(game, "yield")) == choice


@pytest.mark.parametrize(("units", "choice"), [(ARMY, "move brooklyn"), ({}, "stay")])
def test_the_brawler_moves_away_from_units(units, choice):
    assert brawler_choice(pass_until(new_york_at("", {}, units=units), "move")) == choice


@pytest.mark.parametrize(
    ("health", "target"), [(10, "high-rise-2"), (9, "high-rise-2"), (5, "hospital-2")]
)
def test_the_brawler_destroys_for_stars_unless_it_needs_health(health, target):
    stacks = {"queens": [["power-plant-2"], ["hospital-2"], ["high-rise-2"]]}
    game = new_york_at("destruction destruction", {"health": health}, stacks=stacks)
    assert brawler_choice(pass_until(game, "destroy")) == f"destroy {target}"


@pytest.mark.parametrize(
    ("dice", "health", "unit", "left"),
    [
        ("ouch destruction destruction", 10, "tank", 9),  # the new jet comes after the fire
        ("ouch destruction destruction", 10, "infantry", 10),  # the unit falls before it fires
        ("ouch heal", 10, "tank", 10),  # no healing is wasted
        ("ouch heal", 1, "tank", 1),  # or it would be too late
    ],
)
def test_the_brawler_orders_its_faces_to_save_health(dice, health, unit, left):
    city = {"stacks": {"queens": [["high-rise-2"]]}, "units": {"queens": [unit]}}
    game = pass_until(new_york_at(dice, {"health": health}, **city), "resolve")
    while game.view(0).moment in ("resolve", "destroy"):
        game.apply(brawler_choice(game))
    assert game.view(0).me.health == left


@pytest.mark.parametrize("seat", [0, 1])
def test_the_brawler_clearly_beats_the_random_bot_in_new_york(seat):
    bots = ["random", "random"]
    bots[seat] = "brawler"
    assert simulate("new-york", ["king-kong", "rob"], bots, 100, seed=1).wins[seat] >= 75


# Power cards.


def shopping(market, kong, ann=None):
    """King Kong's buy phase, in Tokyo, which has just paid him 2 stars."""
    seats = {"kong": {"place": "city", **kong}, "ann": ann or {}}
    position = {"seats": seats, "market": market, "deck": []}
    game = kotx.new_game("tokyo", SEATS, position=position, dice=["1 1 2 2 3 3"], evolutions=False)
    return pass_until(game, "buy")


@pytest.mark.parametrize(
    ("market", "kong", "ann", "choice"),
    [
        (["corner-store", "acid-attack"], {"energy": 6}, {}, "buy acid-attack"),
        (["heal"], {"energy": 3, "health": 4}, {}, "buy heal"),
        (["heal"], {"energy": 3}, {}, "pass"),
        (["heal"], {"energy": 9}, {}, "sweep"),
        (["acid-attack", "corner-store"], {"energy": 6, "stars": 17}, {}, "buy corner-store"),
        (["acid-attack", "flame-thrower"], {"energy": 6}, {"health": 2}, "buy flame-thrower"),
        (["tank"], {"energy": 4, "stars": 14, "health": 4}, {}, "buy tank"),
        (["tank"], {"energy": 4, "stars": 14, "health": 3}, {}, "pass"),
        (["tank"], {"energy": 4, "stars": 14, "health": 4, "tokens": {"poison": 1}}, {}, "pass"),
        (["high-altitude-bombing"], {"energy": 4, "health": 3}, {"health": 3}, "pass"),
    ],
)
def test_the_brawler_buys_what_wins_or_helps_and_never_its_death(market, kong, ann, choice):
    assert brawler_choice(shopping(market, kong, ann)) == choice


@pytest.mark.parametrize(
    ("card", "kong"),
    [
        ("natural-selection", {"energy": 2, "health": 3}),
        ("subterranean-cable", {"energy": 2, "health": 4}),
        ("towering-titan", {"health": 10, "cards": ["of-another-world"]}),
    ],
)
def test_nor_does_the_brawler_buy_its_ruin_in_new_york(card, kong):
    game = pass_until(new_york_at("celebrity attack attack", kong, market=[card]), "buy")
    assert f"buy {card}" in game.legal_actions()
    assert brawler_choice(game) == "pass"


@pytest.mark.parametrize(
    ("kong", "active", "moment", "choice"),
    [
        ({"cards": ["stretchy"]}, "kong", "after-roll", "use stretchy 1 smash"),
        ({"cards": ["rapid-healing"], "health": 3}, "kong", "before-roll", "use rapid-healing"),
        ({"cards": ["rapid-healing"], "health": 9}, "kong", "before-roll", "pass"),
        ({"cards": ["wings"]}, "ann", "before-loss", "use wings"),
        ({"cards": ["jets"]}, "ann", "yield", "yield"),
        ({"cards": ["psychic-probe"]}, "ann", "after-roll", "use psychic-probe smash"),
    ],
)
def test_the_brawler_uses_a_card_when_it_helps(kong, active, moment, choice):
    kong = {"place": "city", "energy": 2, **kong}
    game = game_at("1 smash smash smash smash smash", active, kong)
    assert brawler_choice(pass_until(game, moment)) == choice


def test_the_brawler_keeps_a_heart_for_its_poison_and_spends_it():
    game = game_at("1 heart heart smash smash smash", kong={"tokens": {"poison": 1}})
    assert brawler_choice(game) == "reroll 1 heart"
    assert brawler_choice(pass_until(game, "resolving")) == "use poison"


def test_the_brawler_gives_up_on_an_offer_that_never_ends():
    view, bot = game_at(BLANK, kong={"cards": ["background-dweller"]}).view(0), Brawler()
    choices = [bot.choose(view).verb for _ in range(MAX_REPEATS + 1)]
    assert choices == ["use"] * MAX_REPEATS + ["reroll"]


@pytest.mark.slow
@pytest.mark.parametrize("name", MONSTER_GAMES)
@settings(max_examples=40)
@given(data=st.data())
def test_rich_and_laden_brawlers_finish_their_game(name, data):
    game = kotx.new_game(**data.draw(positions(game=name, cards=True, chance="seeded")))
    bots = [Brawler() for _ in game.players]
    for _ in range(LONGEST_GAME):
        if not game.over:
            game.apply(bots[game.decider].choose(game.view(game.decider)))
    assert game.over


class Miser(Brawler):
    def choose(self, view):
        actions = tuple(action for action in view.actions if action.verb not in ("buy", "sweep"))
        return super().choose(attrs.evolve(view, actions=actions))


@pytest.mark.slow
@pytest.mark.parametrize("name", MONSTER_GAMES)
def test_the_brawler_beats_one_that_never_buys(name):
    """Were they equals, 400 games would give 224 wins or more less than once in 100 tries."""
    wins = 0
    for number in range(400):
        game, buyer = kotx.new_game(name, ["rob", "kong"], seed=number // 2), number % 2
        bots = {buyer: Brawler(), 1 - buyer: Miser()}
        while not game.over:
            game.apply(bots[game.decider].choose(game.view(game.decider)))
        wins += game.winners == [buyer]
    assert wins >= 224


def test_the_random_bot_follows_its_seed_and_reaches_every_action():
    view = game_at("1 1 1 1 2 2").view(0)

    def choices(seed):
        bot = make_bot("random", seed)
        return [bot.choose(view) for _ in range(300)]

    assert choices(1) == choices(1) != choices(2)
    assert set(choices(1)) == set(view.actions)


def test_a_misspelt_bot_is_refused_with_a_suggestion():
    with pytest.raises(kotx.BadInput, match="did you mean 'brawler'"):
        make_bot("brawlr")


def test_bots_are_named_once_for_all_or_once_for_each():
    assert for_each_seat("random", 2) == for_each_seat(["random"], 2) == ["random", "random"]
    with pytest.raises(kotx.BadInput, match="3 seats, not 2"):
        for_each_seat(["random", "brawler"], 3)


def race_after(spin, position, board=None):
    game = kotx.new_game("race", ["ann", "bob"], position=position, dice=[spin], board=board)
    game.apply("spin")
    return make_bot("racer").choose(game.view(0))


@pytest.mark.parametrize(
    ("left", "right", "choice"),
    [
        ("......", "...", "right"),  # shorter
        ("......", "P...", "left"),  # no footprint to land on
        ("......", ".P.P.", "left"),  # nor any ahead
        ("......", "F...", "left"),  # the only card leads back to Start
    ],
)
def test_the_racer_weighs_a_routes_length_against_its_dangers(left, right, choice):
    board = {
        "spinner": [{"outer": 1, "inner": 1}, {"outer": 2, "inner": 1}],
        "paths": [{"name": "left", "spaces": left}, {"name": "right", "spaces": right}],
        "red_cross": ["left-1"],
        "kong": {"footprints": 1},
        "cards": [{"name": "Back", "go_to": "start"}],
    }
    assert race_after("1 1", {}, board) == f"move {choice}-1"


@pytest.mark.parametrize(("bob", "choice"), [("broadway-50", "attack bob"), ("start", "pass")])
def test_the_racer_attacks_a_rival_and_never_itself(bob, choice):
    seats = [{"space": "west-street-60"}, {"space": bob}]
    assert race_after("4 1", {"kong": "building", "seats": seats}) == choice


@pytest.mark.parametrize("seat", [0, 1])
def test_the_racer_beats_the_random_bot(seat):
    bots = ["random", "random"]
    bots[seat] = "racer"
    assert simulate("race", ["ann", "bob"], bots, 300, seed=1).wins[seat] > 165


@pytest.mark.parametrize(
    ("bot", "game", "better"),
    [
        ("brawler", "race", "racer"),
        ("racer", "tokyo", "strong, brawler"),
        ("Racer", "new-york", "strong, brawler"),
    ],
)
def test_a_bot_that_cannot_play_a_game_is_refused(bot, game, better):
    with pytest.raises(kotx.BadInput, match=f"cannot play {game}; use one of {better}, random$"):
        simulate(game, ["rob", "kong"], bot)


@pytest.mark.parametrize(
    ("name", "game"), [("brawler", "race"), ("strong", "race"), ("racer", "tokyo")]
)
def test_a_bot_refuses_the_view_of_a_game_that_it_cannot_play(name, game):
    game = kotx.new_game(game, ["rob", "kong"], seed=1)
    with pytest.raises(kotx.BadInput, match=r"plays from a \w+View, not from a \w+View"):
        make_bot(name).choose(game.view(game.decider))


@pytest.mark.parametrize("name", ["brawler", "strong", "random"])
def test_a_bot_refuses_the_view_of_a_seat_that_is_not_deciding(name):
    with pytest.raises(kotx.BadInput, match="has nothing to choose"):
        make_bot(name).choose(game_at(BLANK).view("ann"))


class Passive:
    def choose(self, view):
        return view.actions[0]


@attrs.define
class Searcher(Passive):
    depth: int = 3


@attrs.define
class SeededSearcher(Searcher):
    seed: int = 0


@attrs.define
class Lucky(Passive):
    luck: int


def test_a_class_is_given_the_seed_only_if_it_asks_for_one():
    assert make_bot(Searcher, 7) == Searcher(depth=3)
    assert make_bot(SeededSearcher, 7) == SeededSearcher(depth=3, seed=7)
    assert make_bot(Lucky, 7) == Lucky(7)
    assert simulate("race", ["ann", "bob"], Passive, games=2).games == 2


def test_a_function_that_takes_no_seed_is_refused():
    with pytest.raises(kotx.BadInput, match=r"bots: cannot create <lambda>: TypeError"):
        simulate("race", ["ann", "bob"], lambda: Passive(), games=2)
