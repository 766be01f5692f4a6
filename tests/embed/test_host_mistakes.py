"""The pack refuses a host's mistakes, says what to do, and is left as it was."""

import itertools
from collections import Counter

import pytest
from hosting import (
    ANN,
    HUNT,
    KIKO,
    KONG,
    NOTHING,
    ONES,
    SACRIFICE,
    TOWER,
    mid_turn,
    refused,
    reloaded,
    resolve,
    table,
)

import kotx
from kotx.embed import (
    MOMENTS,
    Choose,
    OutOfOrder,
    Pack,
    Roll,
)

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
    "loss": {"seat": ANN, "amount": 1, "source": KONG, "attack": True},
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
SWITCHES = ("stand_in", "skip_passes")


@pytest.mark.parametrize("option", [*OPTIONS.split(), "seed", "chance", "policy", *SWITCHES])
def test_an_option_of_the_wrong_type_is_refused(option):
    for odd in ODD[2:]:
        with pytest.raises(kotx.KotxError):
            Pack(**{"game": "tokyo", "players": ["king-kong", None], option: odd})


def test_only_a_saved_pack_is_loaded():
    edited = mid_turn({}, {}).dumps().replace('"table":{', '"table":{"turn":1,')
    for odd in [*ODD, edited, kotx.dumps(kotx.new_game("tokyo", [None, None]))]:
        with pytest.raises(kotx.BadInput):
            Pack.loads(odd)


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


# Calls at the wrong time, and calls that never come.


@pytest.mark.parametrize("moment", ["buy", "end_of_turn"])
def test_a_turn_has_no_buy_phase_or_end_before_its_roll(moment):
    pack = Pack("tokyo", [None, None], evolutions=False)
    pack.start_of_turn(table(), KONG)
    refused(pack, calling(pack, moment), "call before_resolve first")


def test_a_roller_that_falls_before_its_roll_may_still_end_its_turn():
    pack = Pack("tokyo", [None, None, None], evolutions=False)
    pack.start_of_turn(table(1, 10, 10), KONG)
    assert pack.buy(table(None, 10, 10)) == pack.end_of_turn(table(None, 10, 10)) == []


def test_a_turn_ends_once():
    pack = mid_turn({}, {})
    resolve(pack, NOTHING, table())
    pack.end_of_turn(table())
    refused(pack, calling(reloaded(pack), "end_of_turn"), "cannot come again")
    pack.start_of_turn(table(), ANN)
    resolve(pack, NOTHING, table())
    assert pack.end_of_turn(table()) == []


def test_only_a_monster_that_was_in_tokyo_yields_and_only_once():
    pack = Pack("tokyo", [None, None], evolutions=False)
    pack.start_of_turn(table(inside=ANN), KONG)
    refused(pack, calling(pack, "after_yield", seat=KONG), "seat 0 has not been in Tokyo")
    assert pack.after_yield(table(), ANN) == []
    refused(pack, calling(pack, "after_yield", seat=ANN), "seat 1 has not been in Tokyo")


def bare_turn(pack, seat):
    pack.start_of_turn(table(), seat)
    resolve(pack, NOTHING, table())


def test_a_needed_call_that_two_turns_lacked_is_named_with_its_card():
    position = {"seats": [{}, {}]}
    pack = Pack("tokyo", ["king-kong", None], position=position, leave_out=[HUNT])
    bare_turn(pack, KONG)
    bare_turn(pack := reloaded(pack), ANN)
    saying = "without before_roll or after_roll or buy or before_loss, which Islander Sacrifice"
    refused(pack, calling(pack, "start_of_turn"), saying)
    pack.buy(table())
    assert pack.start_of_turn(table(), KONG) == []


def test_no_call_is_missed_that_nothing_needs():
    pack = Pack("tokyo", ["king-kong", None], evolutions=False)
    for seat in (KONG, ANN) * 3:
        bare_turn(pack, seat)
    assert pack.request is None


def test_a_host_that_declares_its_calls_is_taken_at_its_word():
    pack = Pack("tokyo", ["king-kong", None], position={"seats": [{}, {}]}, moments=MOMENTS)
    for seat in (KONG, ANN) * 2:
        bare_turn(pack, seat)
    assert pack.request is None


def test_a_hosts_card_that_takes_tokyo_is_no_omitted_yield_or_entry():
    others = {"position": {"seats": [{}, {}]}, "leave_out": [HUNT], "skip_passes": True}
    pack = Pack("tokyo", ["king-kong", None], **others)
    for roller, victim in [(KONG, ANN), (ANN, KONG)] * 2:
        pack.start_of_turn(before := table(5, 5, inside=victim), roller)
        pack.before_resolve(before, ["smash"])
        before[victim]["health"] = 4
        pack.on_damage(before, victim, 1, source=roller, attack=True)
        pack.after_resolve(before)
        pack.buy(table(5, 5, inside=roller))
    assert pack.start_of_turn(table(), KONG) == []


def test_a_turn_with_no_roll_is_no_omitted_count_of_dice():
    pack = Pack("tokyo", ["king-kong", None], evolutions=False, beauty=KONG)
    for seat in (KONG, ANN, KONG):
        pack.start_of_turn(table(), seat)
        assert resolve(pack, [], table()) == []


def test_a_fall_without_at_zero_names_a_card_that_needs_it():
    pack = mid_turn({}, {}, {}, stand_in=True, leave_out=[KIKO])
    refused(pack, lambda: pack.before_roll(table(10, 10, None)), "Programmed to Destroy needs it")
