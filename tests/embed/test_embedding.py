"""Another engine hosts the pack: it describes its table, and gets effects and requests back."""

import copy
import itertools
import json
import pickle
import subprocess
import sys
from collections import Counter

import attrs
import pytest

import kotx
from kotx.embed import (
    MOMENTS,
    AddFaces,
    Choose,
    Damage,
    Draw,
    Enter,
    GainEnergy,
    GainStars,
    Heal,
    Leave,
    OutOfOrder,
    Pack,
    Revive,
    Roll,
    SkipTurn,
    Win,
)
from kotx.formats.files import bundled_text
from kotx.kaiju import Plugin, hook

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


# Each part alone.


def test_the_tower_alone_needs_three_calls():
    pack = Pack("tokyo", [None, None], evolutions=False, moments=TOWER)
    hurt = table(5, 10, inside=0)
    turns = [plain(pack.start_of_turn(hurt, 0)) + resolve(pack, ONES, hurt) for _ in range(3)]
    assert turns == [[], [Heal(0, 1)], [Heal(0, 1), Heal(0, 1), GainEnergy(0, 1), Win(0, "tower")]]


def test_beauty_alone_needs_three_calls():
    only = {"tower": False, "evolutions": False, "moments": BEAUTY}
    pack = Pack("tokyo", ["king-kong", None], beauty=KONG, **only)
    pack.start_of_turn(table(), KONG)
    assert pack.dice_count(table()) == 7
    pack.start_of_turn(table(), ANN)
    pack.on_damage(table(8, 10), KONG, 2, source=ANN, attack=True)
    assert (beauty(pack), pack.dice_count(table(8, 10))) == (ANN, 6)


def test_the_evolutions_alone_draw_at_the_start_and_on_three_hearts():
    pack = Pack("tokyo", ["king-kong", None], tower=False, seed=1, policy=last_option)
    assert pack.start_of_game(table()) == pack.start_of_turn(table(), KONG) == []
    assert len(held(pack, "hand")[KONG]) == 1
    resolve(pack, ["heart"] * 3 + ["1"] * 4, table(inside=KONG))
    assert len(held(pack, "hand")[KONG]) == 2
    assert "tower" not in pack.view(KONG)


@pytest.mark.parametrize(
    ("moments", "part"), [(TOWER, {}), (BEAUTY, {"tower": False, "beauty": KONG})]
)
def test_a_part_names_each_moment_that_it_lacks(moments, part):
    for lacking in moments:
        rest = set(moments) - {lacking}
        with pytest.raises(kotx.BadInput, match=f"cannot work without {lacking}"):
            Pack("tokyo", ["king-kong", None], evolutions=False, moments=rest, **part)


@pytest.mark.parametrize(
    ("lacking", "card"),
    [
        ({"at_zero"}, KIKO),
        ({"after_yield"}, SKULL_ISLAND),
        ({"before_enter", "buy"}, "monkey-leap"),
        ({"locked_faces"}, HUNT),
        ({"attack_targets"}, HUNT),
        ({"on_damage"}, HUNT),
    ],
)
def test_set_up_names_the_card_that_cannot_work_and_plays_without_it(lacking, card):
    moments = set(MOMENTS) - lacking
    with pytest.raises(kotx.BadInput) as error:
        Pack("tokyo", ["king-kong", None], moments=moments)
    assert f"leave_out={[card]}" in str(error.value)
    pack = Pack("tokyo", ["king-kong", None], moments=moments, leave_out=[card])
    deck = held(pack, "evolution_deck")[KONG]
    assert len(deck) == 7
    assert card not in deck


# The cards.


def test_kiko_revives_before_the_removal_and_beauty_still_passes():
    pack = mid_turn({"hand": [KIKO], "beauty": True}, {}, active=ANN)
    assert plain(pack.at_zero(table(-3, 10, inside=KONG), KONG)) == [["pass", f"play {KIKO}"]]
    assert plain(pack.answer(f"play {KIKO}")) == [Revive(KONG, 4), Leave(KONG)]
    pack.on_damage(table(4, 10), KONG, 5, source=ANN, attack=True)
    assert beauty(pack) == ANN


def test_monkey_leap_needs_a_vacant_city():
    pack = mid_turn({"hand": ["monkey-leap"]}, {}, {}, active=ANN, policy=last_option)
    assert pack.before_enter(table(10, 10, 10, inside=BOB)) == []
    assert plain(pack.before_enter(table(10, 10, 10))) == [Enter(KONG)]


def test_cards_in_play_answer_before_the_dice_resolve():
    pack = mid_turn({"evolutions": ["jet-club", "8th-wonder-of-the-world"]}, {})
    dice = "smash smash smash 1 2 3"
    assert resolve(pack, dice, table(inside=KONG)) == [AddFaces(0, ("smash",)), GainStars(0, 1)]


# Positions, copies and saves.


def test_a_position_reads_back_and_needs_no_opening():
    pack = mid_turn({"hand": [KIKO], "levels": ["middle"]}, {"beauty": True, "levels": ["bottom"]})
    again = Pack("tokyo", ["king-kong", None], position=json.loads(json.dumps(pack.position())))
    assert again.position() == pack.position()
    assert plain(again.start_of_turn(table(10, 4), ANN)) == [Heal(ANN, 1)]


def test_a_position_in_mid_turn_keeps_king_kong_on_the_hunt():
    pack = mid_turn({"evolutions": [HUNT], "levels": ["bottom"]}, {}, {"beauty": True})
    now = table(5, 10, 10, inside=ANN)
    assert pack.before_roll(now) == []
    assert (pack.locked_faces(now), pack.attack_targets(now, [ANN])) == (("smash",), [BOB])


def test_a_position_of_our_own_engine_serves():
    game = kotx.new_game(
        "tokyo", ["king-kong", None], seed=3, beauty=ANN, cards=False, stepwise=True
    )
    while game.turn < 4 or "begin" not in game.legal_actions():
        game.apply(game.legal_actions()[0])
    pack = Pack("tokyo", ["king-kong", None], position=game.position())
    for key in ("hand", "levels", "beauty"):
        assert held(pack, key) == [seat[key] for seat in game.position()["seats"].values()]


def reloaded(pack, **options):
    return Pack.loads(pack.dumps(), **options)


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("twin_of", [Pack.copy, copy.copy, copy.deepcopy, reloaded, pickled])
def test_a_twin_with_a_request_open_goes_its_own_way(twin_of):
    pack = mid_turn({"hand": [SACRIFICE]}, {}, chance="manual")
    pack.buy(table(5, 10))
    for answer in (f"play {SACRIFICE}", ["heart", "heart", "energy", 1, 2, 3]):
        twin, before = twin_of(pack), pack.dumps()
        assert (twin.request, twin.view(ANN)) == (pack.request, pack.view(ANN))
        given = twin.answer(answer)
        assert pack.dumps() == before
        assert pack.answer(answer) == given
    assert plain(given) == [GainEnergy(KONG, 1), Heal(KONG, 2)]


def test_a_copy_dealt_anew_asks_the_same_seat():
    pack = mid_turn({"hand": [SACRIFICE]}, {})
    pack.buy(table())
    requests = [pack.copy(seed, seen_by=ANN).request for seed in range(20)]
    assert {(request.seat, request.moment) for request in requests} == {(KONG, "buy")}
    assert ("pass",) in {request.options for request in requests}


@pytest.mark.parametrize("card", [KIKO, SKULL_ISLAND, SACRIFICE])
def test_a_seat_is_asked_for_a_rescue_whatever_it_holds(card):
    (request,) = mid_turn({"hand": [card]}, {}, active=ANN).at_zero(table(0, 10), KONG)
    assert request.options == (("pass", f"play {KIKO}") if card == KIKO else ("pass",))


def test_a_table_with_the_fallen_still_on_it_is_saved():
    pack, now = mid_turn({}, {}, {}), table(10, 10, -2, inside=BOB)
    now[BOB]["energy"] = 3
    pack.on_damage(now, BOB, 12, source=KONG, attack=True)
    pack.dice_count(now)
    assert held(reloaded(pack), "eliminated") == [False, False, True]


class Host:
    def __init__(self):
        self.pack = mid_turn({}, {}, policy=self.choose)

    def choose(self, request):
        return request.options[0]


@pytest.mark.parametrize("twin_of", [copy.deepcopy, pickled])
def test_a_copied_host_answers_its_own_requests(twin_of):
    twin = twin_of(Host())
    assert twin.pack.policy.__self__ is twin


# Requests.


def test_the_host_supplies_the_draws():
    pack = Pack("tokyo", ["king-kong", None], chance="manual")
    (first,) = pack.start_of_game(table())
    assert isinstance(first, Draw)
    assert len(first.cards) == 8
    (second,) = pack.answer(KIKO)
    assert set(second.cards) == set(first.cards) - {KIKO}
    refused(pack, lambda: pack.answer(KIKO), "this draw .* cannot be")
    assert plain(pack.answer("jet-club")) == [[f"keep {KIKO}", "keep jet-club"]]
    assert pack.view(ANN)["evolutions"].drawn == ()
    assert pack.answer("keep jet-club") == []
    assert held(pack, "hand") == [["jet-club"], []]


def defers(request):
    return None


def fails(request):
    raise ZeroDivisionError


def cheats(request):
    return "play jet-club"


@pytest.mark.parametrize("then", [defers, fails, cheats])
@pytest.mark.parametrize("twin_of", [lambda pack: pack, Pack.copy, reloaded])
def test_no_effect_is_lost_when_a_policy_gives_no_answer(then, twin_of):
    answers = iter([f"play {SACRIFICE}", "energy 1 1 2 2 3"])  # too few, so it is offered again
    pack = mid_turn({"hand": [SACRIFICE]}, {}, chance="manual")
    pack.policy = lambda request: next(answers, None) or then(request)
    if then is defers:
        *effects, request = pack.buy(table())
        assert request == pack.request
    else:
        effects = []
        with pytest.raises(ZeroDivisionError if then is fails else kotx.IllegalAction):
            pack.buy(table())
    assert plain(effects + twin_of(pack).answer("pass")) == [GainEnergy(KONG, 1)]


# The quirks of real engines.


def test_an_attacker_that_moves_in_while_resolving_claims_nothing():
    pack = mid_turn({}, {})
    resolve(pack, ONES, table(inside=ANN), after=table(inside=KONG))
    assert held(pack, "levels") == [[], []]


@pytest.mark.parametrize("left", [0, -2, None])
def test_a_claimant_of_the_top_wins_though_knocked_out(left):
    pack = mid_turn({"levels": ["bottom", "middle"]}, {}, {}, evolutions=False)
    pack.before_resolve(table(1, 10, 10, inside=KONG), ONES)
    pack.on_damage(table(left, 9, 9), KONG, 1, source=ANN, attack=False)
    assert plain(pack.after_resolve(table(left, 9, 9))) == [Win(KONG, "tower")]


def test_a_host_may_play_out_the_turn_in_which_it_was_won():
    pack = mid_turn({"levels": ["bottom", "middle"], "hand": [SACRIFICE]}, {})
    assert resolve(pack, ONES, table(inside=KONG)) == [Win(KONG, "tower")]
    for won in (reloaded(pack), pack):
        assert won.buy(table()) == won.end_of_turn(table()) == []
        assert won.on_damage(table(0, 10), KONG, 10, source=ANN, attack=False) == []
    refused(pack, lambda: pack.start_of_turn(table(0, 10), ANN), "ended with the Win")


@pytest.mark.parametrize(("amount", "attack"), [(0, True), (2, False)])
def test_only_an_attack_that_costs_health_moves_beauty(amount, attack):
    pack = mid_turn({"beauty": True}, {}, active=ANN)
    pack.on_damage(table(10 - amount, 10), KONG, amount, source=ANN, attack=attack)
    assert beauty(pack) == KONG


def test_no_card_is_offered_before_a_loss_of_nothing():
    pack = mid_turn({"hand": [SACRIFICE]}, {}, active=ANN)
    assert pack.before_loss(table(), KONG, 0, source=ANN, attack=True) == []
    (request,) = pack.before_loss(table(), KONG, 1, source=ANN, attack=True)
    assert request.seat == KONG


@pytest.mark.parametrize(
    ("holder", "health", "ends_with"),
    [
        (ANN, (5, 1), KONG),  # it returns to him, and the same attack does not take it on
        (ANN, (5, 5), BOB),
        (KONG, (5, 1), BOB),
        (ANN, (1, 5), None),
        (KONG, (1, 5), None),
        (ANN, (1, 1), None),
    ],
)
def test_one_attack_moves_beauty_the_same_however_it_is_reported(holder, health, ends_with):
    habits = itertools.product(
        itertools.permutations([KONG, ANN]), ["before", "after", "never"], *[[True, False]] * 3
    )
    for habit in habits:
        victims, elimination, together, removes, yields = habit
        pack = mid_turn({}, {}, {}, {}, active=BOB, beauty=holder, evolutions=False)
        now = dict(enumerate(table(*health, 10, 10, inside=BOB)))
        for seat in victims:
            for struck in victims if together else [seat]:
                if struck in now:
                    now[struck]["health"] = health[struck] - 3
            if removes:
                now = {seat: monster for seat, monster in now.items() if monster["health"] > 0}
            if yields:
                pack.after_yield(now, 3)
            if health[seat] == 1 and elimination == "before":
                pack.on_elimination(now, seat)
            pack.on_damage(now, seat, 3, source=BOB, attack=True)
            if health[seat] == 1 and elimination == "after":
                pack.on_elimination(now, seat)
        assert beauty(pack) == ends_with, habit


def test_one_victim_may_yield_before_another_is_rescued():
    pack = mid_turn({"hand": [KIKO]}, {}, {}, active=BOB, policy=last_option)
    assert pack.after_yield(table(0, 5, 10), ANN) == []
    assert plain(pack.at_zero(table(0, 5, 10), KONG)) == [Revive(KONG, 4)]


@pytest.mark.parametrize("next_turn_first", [False, True])
def test_a_yield_may_be_answered_later(next_turn_first):
    pack = mid_turn({"hand": [SKULL_ISLAND]}, {}, {}, active=ANN, policy=last_option)
    resolve(pack, NOTHING, table(10, 10, 10, inside=KONG), after=table(7, 10, 10, inside=KONG))
    if next_turn_first:
        pack.start_of_turn(table(7, 10, 10, inside=KONG), BOB)
    effects = pack.after_yield(table(7, 10, 10, inside=ANN), KONG)
    assert plain(effects) == [Heal(KONG, 3), SkipTurn(KONG)]


def test_a_dict_table_may_just_drop_a_monster():
    players = {"kong": "king-kong", "ann": None, "bob": None}
    pack = Pack("tokyo", players, position={"seats": {"bob": {"levels": ["bottom"]}}}, beauty="bob")
    pack.start_of_turn(dict(zip(["kong", "ann"], table(), strict=True)), "ann")
    assert (held(pack, "levels"), beauty(pack)) == ([[], [], []], KONG)


def test_an_evolution_that_acts_as_a_turn_starts_can_be_played_in_time():
    position = {"active": 1, "seats": [{"hand": ["defender-of-tokyo"]}, {"stars": 3}]}
    beyond_hosts = ["detachable-tail", "saurian-adaptability", "gamma-breath", "tail-sweep"]
    decks = {"evolutions": ["gigazaur"], "leave_out": beyond_hosts}
    pack = Pack("tokyo", ["gigazaur", None], position=position, **decks)
    now = [{"health": 10, "inside": True}, {"health": 10, "inside": False, "stars": 3}]
    assert plain(pack.start_of_turn(now, 0)) == [["pass", "play defender-of-tokyo"]]
    assert plain(pack.answer("play defender-of-tokyo")) == [GainStars(1, -1)]


def test_a_deck_with_no_rescue_needs_no_call_before_a_removal():
    pack = mid_turn({"beauty": True}, {}, {}, active=ANN, leave_out=[KIKO])
    pack.on_damage(table(None, 10, 10), KONG, 10, source=ANN, attack=True)
    assert pack.view(ANN)["beauty"].removed


# A user's pack, and plugins.

MINE = {
    "Quake": ("temporary", '{ damage = 2, to = "others" }, { stars = 1 }'),
    "Strain": ("temporary", "{ damage = 1 }, { energy = 3 }"),
    "Bulk": ("permanent", '{ when = "always", max_health = 2 }, { heal = 2 }'),
    "Slip": ("permanent", '{ when = "roll", leave = true }'),
}


@pytest.fixture
def mine(tmp_path):
    cards = (
        f'[[tokyo.evolutions.king-kong]]\nname = "{name}"\nkind = "{kind}"\n'
        f'basis = "adapted"\neffects = [{effects}]'
        for name, (kind, effects) in MINE.items()
    )
    path = tmp_path / "mine.toml"
    path.write_text("\n".join([bundled_text("kingkong_pack.toml"), *cards]), encoding="utf-8")
    return path


def test_what_follows_a_damage_waits_for_its_report(mine):
    pack = mid_turn({"hand": ["quake"]}, {}, {}, pack=mine, policy=last_option)
    now = table(10, 10, 10)
    assert plain(pack.buy(now)) == [Damage(ANN, 2, KONG)]
    refused(pack, lambda: pack.end_of_turn(now), "Damage to seat 1 with on_damage")
    pack = reloaded(pack)
    assert plain(pack.on_damage(now, ANN, 0, source=KONG, attack=False)) == [Damage(BOB, 2, KONG)]
    assert plain(pack.on_damage(now, BOB, 0, source=KONG, attack=False)) == [GainStars(KONG, 1)]
    assert pack.end_of_turn(now) == []


def test_a_damage_nests_with_other_offers(mine):
    pack = mid_turn({"hand": ["strain", "quake", KIKO]}, {}, pack=mine)
    by_a_card = {"source": KONG, "attack": False}
    pack.buy(table(1, 10))
    assert plain(pack.answer("play strain")) == [Damage(KONG, 1, KONG)]
    assert plain(pack.before_loss(table(1, 10), KONG, 1, **by_a_card)) == [["pass", "play quake"]]
    pack = reloaded(pack, policy=last_option)
    assert plain(pack.answer("play quake")) == [Damage(ANN, 2, KONG)]
    assert plain(pack.on_damage(table(1, 8), ANN, 2, **by_a_card)) == [GainStars(KONG, 1)]
    assert plain(pack.at_zero(table(0, 8), KONG)) == [Revive(KONG, 4)]
    assert plain(pack.on_damage(table(4, 8), KONG, 1, **by_a_card)) == [GainEnergy(KONG, 3)]
    assert pack.start_of_turn(table(4, 8), ANN) == []


def test_a_holder_that_falls_to_a_card_leaves_beauty_free_to_pass(mine):
    pack = mid_turn({"hand": ["quake"]}, {"beauty": True}, {}, active=BOB, pack=mine)
    pack.before_loss(table(10, 2, 10), KONG, 1, source=BOB, attack=True)
    pack.answer("play quake")
    pack.on_elimination(table(10, None, 10), ANN)
    for seat in (ANN, BOB):
        pack.on_damage(table(10, None, 8), seat, 2, source=KONG, attack=False)
    assert beauty(pack) == KONG
    pack.on_damage(table(9, None, 8), KONG, 1, source=BOB, attack=True)
    assert beauty(pack) == BOB


def test_a_card_heals_up_to_the_maximum_that_it_has_just_raised(mine):
    pack = mid_turn({"hand": ["bulk"]}, {}, pack=mine, policy=last_option)
    assert plain(pack.buy(table())) == [Heal(KONG, 2)]
    assert pack.max_health(table(), KONG) == 12


def test_a_roller_that_a_card_moves_out_first_claims_nothing(mine):
    pack = mid_turn({"evolutions": ["slip"]}, {}, pack=mine)
    assert resolve(pack, ONES, table(inside=KONG), after=table()) == [Leave(KONG)]
    assert held(pack, "levels") == [[], []]


class Toll(Plugin[int]):
    name = "toll"

    @hook
    def start_of_game(self, table, event):
        yield self.store(1)

    @hook
    def end_of_turn(self, table, event):
        yield self.store(self.state(table) + 1)
        yield Damage(event.seat, self.state(table))


def test_an_outside_plugin_is_hosted_and_saved_like_the_pack():
    options = {"tower": False, "evolutions": False, "plugins": [Toll]}
    with pytest.raises(kotx.BadInput, match="toll cannot work without start_of_game and end_of"):
        Pack("tokyo", [None, None], moments=TOWER, **options)
    moments = ["start_of_game", "start_of_turn", "end_of_turn"]  # no damage is ever reported
    pack = Pack("tokyo", [None, None], moments=moments, **options)
    refused(pack, lambda: pack.start_of_turn(table(), 0), "call start_of_game")
    pack.start_of_game(table())
    for toll in (1, 2):
        pack = pickled(reloaded(pack, plugins=[Toll]))
        assert pack.start_of_turn(table(), 0) + pack.end_of_turn(table()) == [Damage(0, toll)]
    refused(pack, lambda: reloaded(pack), "unknown plugin 'toll'")


def test_a_plugin_that_needs_a_hook_which_no_host_calls_is_named():
    class Ambush(Plugin):
        name = "ambush"

        @hook
        def on_attack(self, table, event):
            yield Damage(event.seat, 1)

    with pytest.raises(kotx.BadInput, match=r"ambush cannot work in a host: .* for on_attack"):
        Pack("tokyo", [None, None], plugins=[Ambush])


def test_an_embedded_pack_has_no_market():
    assert Pack("tokyo", ["king-kong", None]).view(0).keys() == {
        "tower",
        "evolutions",
        "beauty",
        "cards-in-play",
    }


def test_a_plugin_that_fails_leaves_the_pack_as_it_was():
    class Broken(Plugin):
        name = "broken"

        @hook
        def end_of_turn(self, table, event):
            raise ZeroDivisionError

    pack = mid_turn({}, {}, plugins=[Broken])
    before = pack.dumps()
    with pytest.raises(ZeroDivisionError):
        pack.end_of_turn(table(3, 4))
    assert pack.dumps() == before
    assert pack.before_resolve(table(), NOTHING) == []


# Mistakes.

CALLS = {
    "start_of_game": {},
    "start_of_turn": {"seat": KONG},
    "before_roll": {},
    "dice_count": {"dice": 6},
    "locked_faces": {},
    "after_roll": {"dice": NOTHING},
    "before_resolve": {"dice": NOTHING},
    "attack_targets": {"targets": [ANN]},
    "before_loss": {"seat": ANN, "amount": 1, "source": KONG, "attack": True},
    "at_zero": {"seat": ANN},
    "on_damage": {"seat": ANN, "amount": 1, "source": KONG, "attack": True},
    "on_elimination": {"seat": ANN, "attack": True},
    "after_resolve": {},
    "after_yield": {"seat": ANN},
    "before_enter": {},
    "buy": {},
    "end_of_turn": {},
    "max_health": {"seat": ANN, "health": 10},
}
ROLLING = ["before_roll", "dice_count", "locked_faces", "after_roll", "before_resolve"]
ODD = [None, -1, 2.5, "x", b"x", [[]], {"x": []}, object()]


def calling(pack, moment, **changes):
    return lambda: getattr(pack, moment)(**{"table": table(7, 8), **CALLS[moment], **changes})


def test_each_call_out_of_order_says_what_to_do():
    def too_soon_or_late(moments, saying):
        for moment in moments:
            refused(pack, calling(pack, moment), saying)

    pack = Pack("tokyo", ["king-kong", None], seed=1)
    refused(pack, lambda: pack.answer("pass"), "no request")
    too_soon_or_late(["start_of_turn", *ROLLING, "buy"], "call start_of_game")
    (request,) = pack.start_of_game(table())
    too_soon_or_late(MOMENTS[1:], "answer the Choose request")
    pack.answer(request.options[0])
    too_soon_or_late(["start_of_game"], "comes once")
    too_soon_or_late([*ROLLING, "after_resolve", "before_enter", "buy"], "call start_of_turn")
    pack.start_of_turn(table(), ANN)
    too_soon_or_late(["after_resolve"], "call before_resolve")
    pack.before_resolve(table(), NOTHING)
    too_soon_or_late([*ROLLING, "start_of_turn"], "call after_resolve")
    refused(pack, calling(pack, "on_damage", table=table(0, 9), seat=KONG), "call at_zero")
    refused(pack, calling(pack, "after_resolve", table=table(None, 9)), "call at_zero")
    pack.after_resolve(table())
    too_soon_or_late([*ROLLING, "after_resolve"], "call start_of_turn")


def test_a_call_that_was_not_declared_is_refused():
    with pytest.raises(OutOfOrder, match="add it"):
        mid_turn({}, {}, evolutions=False, moments=TOWER).buy(table())


FINE = {"health": 5, "inside": False}
CITY = {"health": 5, "place": "city"}


@pytest.mark.parametrize(
    ("described", "saying"),
    [
        ([FINE, FINE], "describe all 4 seats"),
        ([CITY, CITY, FINE, None], "move the other out"),
        ([{**FINE, "inside": True}] * 3 + [None], "at most two"),
        ([{**FINE, "health": 11}, FINE, FINE, None], "seat 0 .*give its max_health"),
        ([FINE, {"health": 5}, FINE, None], "seat 1 .*'place', or 'inside'"),
        ([FINE, {"inside": True}, FINE, None], "give its 'health'"),
        ([FINE, {**FINE, "inside": "no"}, FINE, None], "True or False"),
        ([FINE, {**FINE, "stars": "2"}, FINE, None], "stars should be a whole number"),
        ([FINE, {**CITY, "place": "citty"}, FINE, None], "did you mean 'city'"),
        ([FINE, 5, FINE, None], "expected a dict"),
        ([FINE] * 4, "has health again"),
        ([FINE, None, FINE, None], "takes no turn"),
        ({0: FINE, 7: FINE}, "numbered 0 to 3"),
        ({0: FINE, "king-kong": FINE, 1: FINE}, "described twice"),
    ],
)
def test_an_impossible_table_says_what_to_do(described, saying):
    pack = mid_turn({}, {}, {}, {"eliminated": True})
    refused(pack, lambda: pack.start_of_turn(described, ANN), saying)


def test_dice_are_not_taken_as_a_count_of_each_face():
    pack = mid_turn({}, {})
    refused(pack, calling(pack, "before_resolve", dice=Counter(ONES)), "a face for each die")


@pytest.mark.parametrize("moment", MOMENTS)
def test_an_argument_of_the_wrong_type_is_refused(moment):
    pack = Pack("tokyo", [None, None]) if moment == "start_of_game" else mid_turn({}, {})
    if moment == "after_resolve":
        pack.before_resolve(table(), NOTHING)
    for name, odd in itertools.product({"table", *CALLS[moment]} - {"attack"}, ODD):
        refused(pack, calling(pack, moment, **{name: odd}), "table|seat|dice|targets|" + name)


def test_an_answer_of_the_wrong_type_is_refused():
    pack = mid_turn({"hand": [SACRIFICE]}, {}, chance="manual")
    pack.buy(table())
    for answer in (f"play {SACRIFICE}", NOTHING):
        for odd in ODD:
            refused(pack, lambda odd=odd: pack.answer(odd), ".")
        assert isinstance(pack.request, Roll if answer is NOTHING else Choose)
        pack.answer(answer)


OPTIONS = "game players moments tower evolutions beauty leave_out tower_face pack plugins position"


@pytest.mark.parametrize("option", [*OPTIONS.split(), "seed", "chance", "policy"])
def test_an_option_of_the_wrong_type_is_refused(option):
    for odd in ODD[2:]:
        with pytest.raises(kotx.KotxError):
            Pack(**{"game": "tokyo", "players": ["king-kong", None], option: odd})


def test_only_a_saved_pack_is_loaded():
    edited = mid_turn({}, {}).dumps().replace('"table":{', '"table":{"turn":1,')
    for odd in [*ODD, edited, kotx.dumps(kotx.new_game("tokyo", [None, None]))]:
        with pytest.raises(kotx.BadInput):
            Pack.loads(odd)


def test_the_import_loads_no_command_line_library():
    code = "import sys, kotx.embed; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "kotx.embed" in loaded
    assert not {"typer", "click", "rich"} & set(loaded)


def test_a_turn_whose_dice_were_never_reported_cannot_be_followed_by_another():
    pack = Pack("tokyo", ["king-kong", None], evolutions=False)
    table = [{"health": 10, "place": "city"}, {"health": 10, "place": None}]
    pack.start_of_turn(table, 0)
    with pytest.raises(OutOfOrder, match="call before_resolve first"):
        pack.start_of_turn(table, 1)
    assert pack.start_of_turn([None, table[1]], 1) == []  # the roller fell before its dice


def test_a_plugins_effect_that_no_host_knows_is_refused_by_name():
    class Again(kotx.Plugin):
        name = "again"

        @kotx.hook
        def start_of_turn(self, table, event):
            yield kotx.kaiju.ExtraTurn(event.seat)

    pack = Pack("tokyo", [None, None], plugins=[Again])
    with pytest.raises(kotx.PluginError, match=r"again.* returned ExtraTurn.*a host cannot apply"):
        pack.start_of_turn([{"health": 10, "inside": False}] * 2, 0)


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_players_names_reach_events_seats_positions_and_saves(game):
    players = {"Ann Lee": "king-kong", "Bob": None}
    hosts = dict(zip(["ann-lee", "Bob"], table(7, 10), strict=True))
    pack = Pack(game, players, beauty="Bob", evolutions=["king-kong"], seed=1)
    [request] = pack.start_of_game(hosts)
    events, pack = pack.events, Pack.loads(pack.dumps())
    pack.answer(request.options[0])
    assert any(str(event).startswith("Ann Lee draws") for event in events + pack.events)
    assert pack.view("Ann Lee")["beauty"].holder == 1
    position = pack.position()
    assert [*position["seats"]] == ["ann-lee", "bob"]
    position["seats"]["ann-lee"] |= {"levels": ["bottom"], "hand": []}
    pack = Pack.loads(Pack(game, players, beauty=True, position=position).dumps())
    assert pack.start_of_turn(hosts, "ann-lee")[0].seat == 0
    assert "Ann Lee" in str(pack.events[0])


def test_a_table_may_be_keyed_by_seat_numbers_as_json_writes_them():
    pack = Pack("tokyo", ["king-kong", None], position={"seats": {"1": {"levels": ["bottom"]}}})
    table = {"0": {"health": 10, "inside": False}, "1": {"health": 5, "inside": True}}
    assert pack.start_of_turn(table, 1) == [Heal(1, 1, "Tokyo Tower")]


def test_a_place_that_contradicts_inside_is_refused():
    pack = Pack("tokyo", ["king-kong", None], evolutions=False)
    table = [{"health": 10, "place": "city", "inside": False}, {"health": 10, "inside": False}]
    with pytest.raises(kotx.BadInput, match="'inside' and 'place' disagree"):
        pack.start_of_turn(table, 0)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Stars", "stars"),
        ("star", "stars"),
        ("maxHealth", "max_health"),
        ("max-health", "max_health"),
        ("enregy", "energy"),
        ("Eliminated", "eliminated"),
        ("isEliminated", "eliminated"),
    ],
)
def test_a_key_that_resembles_a_missing_one_is_refused(typed, meant):
    kong, other = table()
    with pytest.raises(kotx.BadInput, match=f"unknown key '{typed}'; did you mean '{meant}'"):
        mid_turn({}, {}).dice_count([kong | {typed: 1}, other])
    assert (
        mid_turn({}, {}).dice_count([kong | {typed: 1, meant: 10 * (meant[0] == "m")}, other]) == 6
    )


def test_a_hosts_own_keys_are_ignored():
    own = dict.fromkeys(("name", "id", "stats", "start", "status", "player", "enemy", "cards", 7))
    assert mid_turn({}, {}).dice_count([monster | own for monster in table()]) == 6


def test_nothing_that_a_host_may_log_shows_a_hand():
    pack = Pack("tokyo", ["king-kong", None], seed=1)
    request = pack.start_of_game(table())[-1]
    with pytest.raises(OutOfOrder) as early:
        pack.start_of_turn(table(), KONG)
    with pytest.raises(kotx.MalformedAction) as malformed:
        pack.answer(7)
    cards = [option.removeprefix("keep ") for option in request.options]
    assert len(cards) == 2
    for text in (str(early.value), str(malformed.value), repr(pack)):
        assert "the Choose request for seat 0" in text
        assert not any(card in text for card in cards)
