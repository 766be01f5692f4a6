"""Each word of a card's data, on a power card and on an evolution alike."""

import random

import pytest
from designing import NOTHING, SMASH, card, duel, reach, take, token, turn, write

import kotx
from kotx.cli.play.board import draw_city
from kotx.match.updates import cards_in_sight

CITY = {"place": "city"}


class Designer:
    """Makes games with one card, Gadget, which is in the deck of this `sort`."""

    def __init__(self, sort, folder):
        self.sort, self.path = sort, folder / "gadget.toml"
        self.get = "buy gadget" if sort == "cards" else "play gadget"

    def write(self, effects, keys):
        deck = [card("Gadget", *effects, **keys)]
        decks = {self.sort: deck if self.sort == "cards" else {"rob": deck}}
        return write(self.path, tokyo={"tokens": [token("Spore")], **decks})

    def holding(self, *effects, me=(), dice=(), table=(), **keys):
        """Rob has the card in play."""
        me, table = {self.sort: ["gadget"], **dict(me)}, {"market": [], "deck": [], **dict(table)}
        return duel(self.write(effects, keys), me, None, dice, table)

    def offered(self, *effects, me=(), dice=(), **keys):
        """Rob can buy the card, or play it."""
        cards = ["gadget"] * keys.get("copies", 1)
        market, hand = (cards, []) if self.sort == "cards" else ([], cards)
        me, table = {"hand": hand, **dict(me)}, {"market": market, "deck": []}
        return duel(self.write(effects, keys), me, None, dice, table)

    def attacked(self, *effects, me=(), **keys):
        """Rob has the card and is in Tokyo, and Mantis is about to roll two smashes."""
        return self.holding(*effects, me=CITY | dict(me), dice=[SMASH], table={"active": 1}, **keys)


@pytest.fixture(params=["cards", "evolutions"])
def make(request, tmp_path):
    return Designer(request.param, tmp_path)


def test_a_wound_can_hurt_the_attacker(make):
    me, rival = turn(make.attacked({"when": "wounded", "to": "them", "damage": 1}))
    assert (me["health"], rival["health"]) == (8, 9)


def test_a_card_gives_tokens(make):
    game = make.attacked({"when": "wounded", "to": "them", "token": "spore"})
    assert turn(game)[1]["tokens"] == {"spore": 1}


def test_an_ability_with_a_cost_is_offered_while_it_can_be_paid(make):
    game = make.holding({"when": "own-turn", "cost": 2, "stars": 3}, me=CITY | {"energy": 5})
    take(game, "use gadget", "use gadget")
    assert (game.view(0).me.energy, game.view(0).me.stars) == (1, 2 + 6)
    assert not reach(game, "use gadget")


@pytest.mark.parametrize(("actions", "energy"), [([], 0), (["use gadget"], 2)])
def test_may_leaves_the_choice(make, actions, energy):
    game = make.holding({"when": "end-of-turn", "may": True, "energy": 2})
    assert turn(game, *actions)[0]["energy"] == energy


def test_the_last_counter_takes_the_card_with_it(make):
    game = make.offered({"when": "own-turn", "spend": True, "energy": 1}, counters=2)
    assert turn(game, make.get, "use gadget")[0]["counters"] == {"gadget": 1}
    turn(game)
    me, _ = turn(game, "use gadget")
    assert (me["energy"], me[make.sort]) == (2, [])


def test_once_limits_each_named_ability_to_one_use_a_turn(make):
    once = {"when": "own-turn", "once": True}
    game = make.holding(
        once | {"name": "eat", "energy": 1}, once | {"name": "nap", "heal": 1}, me={"health": 5}
    )
    take(game, "use gadget eat", "use gadget nap")
    assert not reach(game, "use gadget eat")
    turn(game)
    me, _ = turn(game, "use gadget eat")
    assert (me["energy"], me["health"]) == (2, 6)


@pytest.mark.parametrize(("until", "health"), [("next-turn", 10), ("end-of-turn", 8)])
def test_an_effect_outlasts_its_card_until_it_expires(make, until, health):
    dice = [NOTHING, SMASH, NOTHING, SMASH]
    game = make.offered({"immune": True, "until": until}, kind="discard", me=CITY, dice=dice)
    turn(game, make.get)
    assert turn(game)[0]["health"] == health
    turn(game)
    assert turn(game)[0]["health"] == health - 2


def test_a_lasting_effect_on_the_attacker_holds_in_play_and_in_a_position(make):
    game = make.attacked({"when": "wounded", "to": "them", "dice": -1, "until": "next-turn"})
    turn(game)
    for each in (game, duel(make.path, position=game.position())):
        assert [monster.dice for monster in each.view(0).monsters] == [6, 5]
        take(each, "begin")
        assert [monster.dice for monster in each.view(0).monsters] == [6, 6]


def test_the_lasting_effect_of_a_token_holds_in_a_position(tmp_path):
    ward = token("Ward", {"when": "own-turn", "spend": True, "immune": True, "until": "next-turn"})
    path = write(tmp_path / "x.toml", tokyo={"tokens": [ward]})
    game = duel(path, CITY | {"tokens": {"ward": 1}})
    turn(game, "use ward")
    assert turn(duel(path, dice=[SMASH], position=game.position()))[0]["health"] == 10


def test_the_terminal_shows_a_lasting_effect(make):
    game = make.offered({"immune": True, "until": "next-turn"}, kind="discard")
    turn(game, make.get)
    monsters = draw_city(view := game.view(0), [*cards_in_sight(view)]).renderables[0]
    assert [*monsters.columns[-1].cells] == ["Gadget (our adaptation, in effect)", ""]


def test_a_lasting_effect_counts_per_die(make):
    ability = {"when": "roll", "per": "1", "prevent": 1, "until": "next-turn"}
    game = make.holding(ability, me=CITY, dice=[NOTHING, "smash smash smash 1 2 3"])
    turn(game)
    assert turn(game)[0]["health"] == 9


def test_prevention_lasts_or_is_bought_for_one_loss(make):
    assert turn(make.attacked({"when": "always", "prevent": 1}))[0]["health"] == 9
    game = make.attacked({"when": "before-loss", "cost": 1, "prevent": 1}, me={"energy": 3})
    me, _ = turn(game, "use gadget", "use gadget")
    assert (me["health"], me["energy"]) == (10, 1)


def test_a_discount_lowers_the_price_of_power_cards(make):
    ability, table = {"when": "always", "discount": 2}, {"market": ["extra-head"]}
    game = make.holding(ability, me={"energy": 5}, table=table)
    assert turn(game, "buy extra-head")[0]["energy"] == 0


@pytest.mark.parametrize(("faces", "words"), [(["energy"], "1"), (["energy", "2"], "1 energy")])
def test_a_die_is_changed(make, faces, words):
    game = make.holding({"when": "after-roll", "once": True, "change_die": faces})
    assert turn(game, f"use gadget {words}")[0]["energy"] == 1


def test_a_card_that_acts_once_changes_a_die(make):
    game = make.offered({"change_die": ["energy"]}, kind="discard", play="after-roll")
    if make.sort == "cards":
        turn(game, make.get)
        turn(game)
    play = "use gadget" if make.sort == "cards" else make.get
    assert turn(game, play, "use gadget 1")[0]["energy"] == 1


def test_an_added_face_is_rolled_but_is_not_a_die(make):
    abilities = [
        {"when": "roll", "add": ["1"]},
        {"when": "roll", "per": "1", "energy": 1},
        {"when": "roll", "rolled": {"1": 3}, "alike": 3, "heal": 1},
    ]
    me = turn(make.holding(*abilities, me={"health": 5}))[0]  # two dice show a 1
    assert (me["energy"], me["health"]) == (2, 6)


def test_a_lasting_effect_survives_the_last_counter_and_a_discard(make):
    shield = {"when": "own-turn", "spend": True, "discard": True, "immune": True}
    game = make.holding(shield | {"until": "next-turn"}, counters=1, dice=[NOTHING, SMASH])
    turn(game, "use gadget")
    assert turn(game)[0]["health"] == 10


def test_an_extra_roll_can_cost_the_card(make):
    game = make.holding({"when": "rolling", "extra_roll": True, "discard": True})
    take(game, "use gadget")
    assert game.view(0).rolls_left == 3
    assert turn(game)[0][make.sort] == []


@pytest.mark.parametrize(("choice", "energy"), [("stay", 2), ("yield", 0)])
def test_staying_is_an_occasion(make, choice, energy):
    assert turn(make.attacked({"when": "stay", "energy": 2}), choice)[0]["energy"] == energy


@pytest.mark.parametrize(
    ("window", "moments"),
    [
        ("any-time", ["before-loss", "before-roll", "after-roll", "buy"]),
        ("own-turn", ["before-roll", "after-roll", "buy"]),
        ("before-roll", ["before-roll"]),
        ("rolling", ["roll"]),
        ("after-roll", ["after-roll"]),
        ("before-loss", ["before-loss"]),
        ("after-yield", ["after-yield"]),
        ("before-enter", ["before-enter"]),
    ],
)
def test_a_window_offers_an_ability_at_its_moments(make, window, moments):
    game, found = make.attacked({"when": window, "once": True, "stars": 1}), []
    while game.turn < 2 or game.legal_actions() != ("begin",):
        actions = game.legal_actions()
        if "use gadget" in actions:
            found.append(game.view(0).moment)
        game.apply("yield" if "yield" in actions else actions[0])
    assert found == moments


def test_a_card_in_play_can_rescue_its_holder(make):
    game = make.attacked({"when": "at-zero", "revive": 3, "discard": True}, me={"health": 1})
    me, _ = turn(game, "use gadget")
    assert (me["health"], me[make.sort]) == (3, [])


def test_each_copy_is_paid_for_and_acts(make):
    game = make.offered({"when": "end-of-turn", "energy": 5}, cost=2, copies=2, me={"energy": 4})
    me, _ = turn(game, make.get, make.get)
    assert (me["energy"], me[make.sort]) == (10, ["gadget", "gadget"])


@pytest.mark.parametrize(
    ("keys", "legal"),
    [
        ({"cost": 2}, False),
        ({"only_given": "tokyo"}, True),
        ({"only_given": "outside"}, False),
        ({"cost": 2, "cheaper_given": ["tokyo"]}, True),
        ({"cost": 2, "cheaper_given": ["outside"]}, False),
    ],
)
def test_the_price_and_the_place_decide_who_may_have_a_card(make, keys, legal):
    game = make.offered({"stars": 1}, me=CITY | {"energy": 1}, **keys)
    assert reach(game, make.get) == legal


def test_a_card_with_a_window_waits_for_it(make):
    keys = {"kind": "discard", "play": "before-loss", "me": CITY, "dice": [NOTHING, SMASH]}
    game = make.offered({"prevent": 1}, {"to": "others", "damage": 3}, **keys)
    turn(game, *(["buy gadget"] if make.sort == "cards" else []))
    me, rival = turn(game, "use gadget" if make.sort == "cards" else "play gadget")
    assert (me["health"], rival["health"], me[make.sort]) == (9, 7, [])


@pytest.mark.parametrize(
    ("ability", "keys", "cause"),
    [
        ({"when": "own-turn", "stars": 1}, {}, "could be used without end"),
        ({"when": "own-turn", "spend": True, "stars": 1}, {}, "spend needs counters"),
        ({"when": "roll", "to": "them", "stars": 1}, {}, "involves no other monster"),
        ({"token": "spor"}, {}, "spore"),
        ({"immune": True}, {}, "or an until"),
        ({"stars": 1, "discard": True}, {"kind": "discard"}, "spend and discard need kind"),
        ({"stars": 1, "spend": True}, {"kind": "discard", "counters": 1}, "discard need kind"),
    ],
)
def test_data_that_cannot_work_is_refused(make, ability, keys, cause):
    with pytest.raises(kotx.BadInput, match=cause):
        make.offered(ability, **keys)


def test_a_token_is_never_played(tmp_path):
    path = write(tmp_path / "x.toml", tokyo={"tokens": [token("Spore", {"stars": 1})]})
    with pytest.raises(kotx.BadInput, match="a token is never played"):
        duel(path)


def every_word(attack, centre):
    keep = [
        {"when": "wounded", "to": "them", "damage": 1, "token": "spore"},
        {"when": "damaged", "least": 2, "may": True, "token": "charm"},
        {"when": "damaging", "to": "them", "dice": -1, "until": "next-turn"},
        {"when": "attack", "to": "them", "cost": 1, "stars": -1},
        {"when": "any-time", "spend": True, "heal": 2, "name": "rest"},
        {"when": "own-turn", "cost": 2, "once": True, "immune": True, "until": "next-turn"},
        {"when": "before-roll", "once": True, "max_health": 2, "heal": 2, "until": "end-of-turn"},
        {"when": "before-loss", "spend": True, "prevent": 2},
        {"when": "before-loss", "once": True, "to": "them", "damage": 1},
        {"when": "always", "discount": 1, "extra_energy": 1, "extra_healing": 1},
        {"when": "always", "to": "others", "rolls": -1, "locked": [attack]},
        {"when": "after-roll", "once": True, "change_die": [attack, "energy"]},
        {"when": "rolling", "spend": True, "extra_roll": True},
        {"when": "rolling", "spend": True, "to": "everyone", "damage": 2},
        {"when": "roll", "alike": 3, "add": [attack], "token": "charm"},
        {"when": "roll", "per": "energy", "prevent": 1, "until": "next-turn"},
        {"when": "stay", "to": "them", "damage": 1},
        {"when": "stay", "may": True, "leave": True},
        {"when": "at-zero", "revive": 2, "discard": True},
        {"when": "after-yield", "discard": True, "to": "them", "skip_turn": True},
        {"when": "before-enter", "spend": True, "enter": True},
        {"when": "zero", "extra_turn": True, "discard": True},
    ]
    cards = [card(f"K{n}", a, counters=2, copies=2, cost=n % 2) for n, a in enumerate(keep)]
    cards += [
        card("D1", {"prevent": 3}, kind="discard", play="before-loss"),
        card("D2", {"revive": 3}, kind="discard", play="at-zero", copies=2),
        card("D3", {"prevent": 1, "until": "next-turn"}, kind="discard", only_given=centre),
        card(
            "D4",
            {"to": "everyone", "token": "charm"},
            kind="discard",
            cost=1,
            cheaper_given=[centre],
        ),
    ]
    spend = {"when": "any-time", "spend": True}
    tokens = [
        token("Spore", {"when": "start-of-turn", "spend": True, "energy": -1}),
        token(
            "Charm",
            spend | {"name": "ward", "prevent": 1, "until": "next-turn"},
            {"when": "any-time", "discard": True, "name": "cash", "energy": 1},
        ),
    ]
    return {"cards": cards, "evolutions": {"rob": cards}, "tokens": tokens}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tokyo", "new-york"])
def test_random_games_with_every_word_end_and_can_be_saved_anywhere(tmp_path, name):
    tokyo, new_york = every_word("smash", "tokyo"), every_word("attack", "manhattan")
    path = write(tmp_path / "all.toml", tokyo=tokyo, new_york=new_york)
    ids = [entry["name"].lower() for entry in tokyo["cards"]]
    for seed in range(100):
        rng = random.Random(seed)
        players = ["rob", "rob", "king-kong", "mantis", "rob"][: rng.randint(2, 5)]
        seats = [
            {"energy": 4, "place": place if name == "new-york" else "outside"}
            | {"hand": rng.sample(ids, 6) if monster == "rob" else []}
            for monster, place in zip(players, ["bronx", "queens", "brooklyn"] * 2, strict=False)
        ]
        deck = [*rng.sample(ids, 12), *(["mimic", "metamorph"] if name == "tokyo" else [])]
        position = {"seats": seats, "deck": deck, "deck_shuffled": True}
        game = kotx.new_game(name, players, seed=seed, expansions=[path], position=position)
        for _ in range(5000):
            if game.over:
                break
            action = rng.choice(game.legal_actions())
            twin = kotx.loads(kotx.dumps(game)) if rng.random() < 0.01 else None
            events = game.apply(action)
            if twin:
                assert twin.apply(action) == events, seed
                assert kotx.dumps(twin) == kotx.dumps(game), seed
                assert all(m.health <= m.max_health for m in game.view(0).monsters), seed
        assert game.over, seed


def test_an_effect_begun_before_the_turn_lasts_until_the_next(make):
    ability = {"when": "before-turn", "cost": 1, "until": "next-turn", "dice": 1}
    game = make.holding(ability, me={"energy": 1}, dice=[f"{NOTHING} heart"])
    take(game, "use gadget", "stop")
    assert len(game.view(0).dice) == 7
    assert turn(game)[0]["lingering"] == ["gadget"]
    turn(game)
    assert not turn(game)[0].get("lingering")


@pytest.mark.parametrize(
    ("effects", "cause"),
    [
        (
            [
                {"when": "start-of-turn", "until": "end-of-turn", "inside": True, "dice": 2},
                {"when": "start-of-turn", "until": "end-of-turn", "inside": False, "dice": -1},
            ],
            "only one may have an until",
        ),
        (
            [
                {"when": "any-time", "cost": 1, "stars": 1},
                {"when": "before-loss", "cost": 1, "prevent": 1},
            ],
            "two are offered at once",
        ),
        ([{"when": "rolling", "cost": 1, "until": "end-of-turn", "rolls": 1}], "too late"),
    ],
)
def test_abilities_that_could_not_all_work_are_refused(make, effects, cause):
    with pytest.raises(kotx.BadInput, match=cause):
        make.holding(*effects)


def test_an_effect_ends_even_if_the_next_turn_is_given_up(make):
    shield = {"when": "end-of-turn", "immune": True, "until": "next-turn"}
    game = make.holding(shield, {"when": "before-turn", "end_turn": True, "once": True})
    assert turn(game)[0]["lingering"] == ["gadget"]
    turn(game)
    assert not turn(game, "use gadget")[0].get("lingering")


def test_a_position_keeps_every_victim_of_a_lasting_effect(make):
    file = make.write([{"when": "wounding", "to": "them", "dice": -1, "until": "next-turn"}], {})
    options = {"expansions": [file], "stepwise": True, "players": ["rob", "mantis", "kong"]}
    seats = [CITY | {make.sort: ["gadget"]}, {}, {}]
    turn(game := kotx.new_game("tokyo", position={"seats": seats}, dice=[SMASH], **options))
    again = kotx.new_game("tokyo", position=game.position(), **options)
    assert [monster.dice for monster in again.view(0).monsters] == [6, 5, 5]
    assert again.position() == game.position()


@pytest.mark.parametrize("harm", [{"energy": -9}, {"damage": 10}])
def test_a_purchase_lapses_if_the_buyer_can_no_longer_make_it(make, harm):
    file = make.write([{"when": "rivals-purchase", "to": "them", "once": True, **harm}], {})
    table = {"active": 1, "market": ["skyscraper"], "deck": []}
    game = duel(file, CITY | {make.sort: ["gadget"]}, {"energy": 6}, table=table)
    assert turn(game, "buy skyscraper", "use gadget")[1]["stars"] == 0
    assert game.position()["market"] == ["skyscraper"]


def test_an_ability_aimed_at_nobody_is_not_offered(make):
    revenge = {"when": "before-loss", "to": "them", "damage": 1, "cost": 1}
    assert not reach(make.holding(revenge, me={"energy": 1, "tokens": {"poison": 1}}), "use gadget")
