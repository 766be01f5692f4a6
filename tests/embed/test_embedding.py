"""Another engine hosts the pack: it describes its table, and gets effects and requests back."""

import copy
import itertools
import json
import subprocess
import sys

import pytest
from hosting import (
    ANN,
    BEAUTY,
    BOB,
    HUNT,
    KIKO,
    KONG,
    NOTHING,
    ONES,
    SACRIFICE,
    SKULL_ISLAND,
    TOWER,
    beauty,
    held,
    last_option,
    mid_turn,
    pickled,
    plain,
    refused,
    reloaded,
    resolve,
    table,
)

import kotx
from kotx.embed import (
    MOMENTS,
    AddFaces,
    Damage,
    Draw,
    Enter,
    GainEnergy,
    GainStars,
    Heal,
    Leave,
    Pack,
    Revive,
    SkipTurn,
    Win,
)
from kotx.formats.files import bundled_text
from kotx.kaiju import Plugin, hook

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
            if yields and seat == victims[0]:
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


# Options.


def test_a_pack_that_skips_passes_asks_only_where_there_is_a_choice():
    assert plain(mid_turn({"hand": [KIKO]}, {}).buy(table())) == [["pass"]]
    pack = reloaded(mid_turn({"hand": [KIKO]}, {}, skip_passes=True))
    assert pack.buy(table()) == []
    assert plain(pack.at_zero(table(0, 10), KONG)) == [["pass", f"play {KIKO}"]]


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
@pytest.mark.parametrize(
    ("evolutions", "with_stand_in"), [(True, [False, True, True]), (False, [True, True, True])]
)
def test_the_stand_in_deck_goes_to_every_seat_that_has_no_other(game, evolutions, with_stand_in):
    pack = Pack(game, ["king-kong", "gigazaur", None], stand_in=True, evolutions=evolutions)
    decks = held(reloaded(pack), "evolution_deck")
    assert [len(deck) for deck in decks] == [8, 8, 8]
    assert ["giant-banana" in deck for deck in decks] == with_stand_in


def standing_in(card, zone="evolutions", **options):
    """The pack in King Kong's turn, with a card of the stand-in deck at Ann's seat."""
    return mid_turn({}, {zone: [card]}, {}, stand_in=True, **options)


def test_detachable_tail_prevents_every_loss_until_the_next_turn():
    pack, now = standing_in("detachable-tail", "hand"), table(10, 10, 10, inside=KONG)
    blow = {"amount": 3, "source": KONG, "attack": True}
    assert pack.loss(now, ANN, **blow) == 3
    pack.before_loss(now, ANN, **blow)
    pack.answer("play detachable-tail")
    assert (pack.loss(now, ANN, **blow), pack.loss(now, BOB, **blow)) == (0, 3)
    resolve(pack, NOTHING, now)
    pack.start_of_turn(now, ANN)
    assert pack.loss(now, ANN, **blow) == 3


def test_no_card_is_offered_before_a_loss_that_is_prevented():
    seats = {}, {"hand": ["alpha-male"], "lingering": ["detachable-tail"]}
    pack = mid_turn(*seats, stand_in=True)
    assert pack.before_loss(table(), ANN, 3, source=KONG, attack=True) == []


def test_i_am_the_king_pays_at_the_first_call_that_shows_the_entry():
    pack = standing_in("i-am-the-king", active=ANN)
    assert resolve(pack, NOTHING, table(10, 10, 10)) == []
    assert pack.dumps() == reloaded(pack).dumps()
    assert plain(pack.buy(table(10, 10, 10, inside=ANN))) == [GainStars(ANN, 1)]
    assert pack.end_of_turn(table(10, 10, 10, inside=ANN)) == []


def test_programmed_to_destroy_pays_once_for_a_fall():
    pack, now = standing_in("programmed-to-destroy"), table(10, 10, 0)
    assert plain(pack.at_zero(now, BOB)) == [GainStars(ANN, 3), GainEnergy(ANN, 2)]
    assert pack.at_zero(now, BOB) == pack.on_damage(now, BOB, 10, source=KONG, attack=True) == []
    assert pack.at_zero(now, BOB) == pack.at_zero(table(10, 10, None), BOB) == []


class Counting(Pack):
    __slots__ = ("calls",)

    def __init__(self, name):
        super().__init__("tokyo", [None, None])
        self.name, self.calls = name, []


@pytest.mark.parametrize(
    ("twin_of", "shares"),
    [(Pack.copy, True), (copy.copy, True), (copy.deepcopy, False), (pickled, False)],
)
def test_a_copy_of_a_subclass_has_its_attributes(twin_of, shares):
    pack = Counting("final")
    twin = twin_of(pack)
    assert (type(twin), twin.name, twin.calls) == (Counting, "final", [])
    assert (twin.calls is pack.calls) == shares


def test_a_table_that_is_changed_in_place_is_read_again():
    pack, now = mid_turn({"levels": ["bottom"]}, {}, evolutions=False), table(inside=KONG)
    for health, healed in ((10, []), (9, [Heal(KONG, 1)]), (9, [Heal(KONG, 1)]), (10, [])):
        resolve(pack, NOTHING, now)
        now[KONG]["health"] = health
        assert plain(pack.start_of_turn(now, KONG)) == healed


# Names and imports.


def test_the_import_loads_no_command_line_library():
    code = "import sys, kotx.embed; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "kotx.embed" in loaded
    assert not {"typer", "click", "rich"} & set(loaded)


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
