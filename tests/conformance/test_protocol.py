"""What an engine is sent, what it is spared, and the helper that plays a script."""

import json
import re
from pathlib import Path

import attrs
import numpy as np
import pytest
import tomli_w
from engines import Twin, play_on_kotx, random_games

from kotx.conformance import (
    Adapter,
    Script,
    Unsupported,
    Verdict,
    bundled_cases,
    certify,
    explain,
    load_cases,
    read_cases,
)
from kotx.conformance.case_files import select
from kotx.conformance.protocol import Capabilities, Reply, TurnResult
from kotx.conformance.reports import as_text
from kotx.conformance.script import OffScript

MANUAL = (Path(__file__).parents[2] / "docs" / "reference" / "certifying.md").read_text("utf-8")
SMASH = "smash 1 1 2 2 3"
B_INSIDE = 'given.b.place = "city"'
CLUB = 'uses = ["evolutions"]\ngiven.kong = { place = "city", hand = ["jet-club"] }'
UNHURT = "expect.b.health = 10"


def case(given, *turn, dice="1 1 2 2 3 3", seats=("kong", "b")):
    head = f'[[case]]\nid = "x"\nsays = "A secret."\ngame = "tokyo"\nseats = {[*seats]}'
    script = f'[[case.turn]]\nby = "kong"\ndice = "{dice}"'
    return read_cases("\n".join([head, given, script, *turn]))


def result_of(engine, cases):
    return certify(engine, cases, strict=True).results[0]


def sent(cases, **limits):
    twin = Twin(**limits)
    assert result_of(twin, cases).verdict == Verdict.PASS
    return twin.sent[0]


def choice(text, moment):
    seat, verb, *args = text.split()
    return {"seat": seat, "verb": verb, "args": args, "moment": moment}


# Requests.


def test_the_answers_are_withheld():
    later = '[[case.turn]]\nby = "b"\ndice = "3 3 3 1 1 2"\nwinners = ["b"]\nexpect.b.stars = 21'
    request = sent(case("given.b.stars = 18", later))
    assert [turn.get("by") for turn in request["turns"]] == ["kong", None]
    assert not re.search("secret|winners|expect|21", json.dumps(request))


def test_the_exchange_in_the_manual_is_a_real_one():
    hello, capabilities, run, reply = map(json.loads, re.findall(r"(?s)```json\n(.*?)```", MANUAL))
    heard = []

    def engine(message):
        heard.append(message)
        return reply if "seq" in message else capabilities

    cases = case(B_INSIDE, 'choices = ["b yield"]', "expect.b.health = 9", dice=SMASH)
    assert result_of(engine, cases).verdict == Verdict.PASS
    assert heard == [hello, run]


def test_the_manual_names_every_key_and_verdict():
    keys = [
        key for record in (Capabilities, Reply, TurnResult) for key in attrs.fields_dict(record)
    ]
    assert [word for word in (*keys, *Verdict) if f"`{word}`" not in MANUAL] == []


def test_a_choice_travels_with_the_first_moment_that_the_engine_has():
    cases = case(CLUB, 'choices = ["kong play jet-club"]', "expect.b.health = 9")
    for moments, moment in [(None, "before-roll"), (["after-roll", "buy"], "after-roll")]:
        (turn,) = sent(cases, moments=moments)["turns"]
        assert turn["choices"] == [choice("kong play jet-club", moment)]
    assert result_of(Twin(moments=["buy"]), cases).reason == "needs the moment before-roll"


def test_a_never_travels_as_an_attempt_to_an_engine_that_can_refuse():
    cases = case(B_INSIDE, 'never = ["b yield"]', UNHURT)
    assert sent(cases)["turns"][0]["attempts"] == [choice("b yield", "yield")]
    assert sent(cases, refuses=False)["turns"][0]["attempts"] == []


def test_an_engine_that_offers_what_must_never_be_legal_fails():
    def play(case, script):
        script.first_roll(6)
        script.yields("b")
        yield {"by": "kong", "state": case["position"]}

    engine = Adapter(play, games=["tokyo"], refuses=True)
    result = result_of(engine, case(B_INSIDE, 'never = ["b yield"]'))
    assert result.reason == "turn 1: 'b yield @yield' must be refused, but is accepted"
    result = result_of(engine, case(B_INSIDE, 'choices = ["kong reroll 1"]', 'throws = ["2"]'))
    assert "'kong reroll 1 @roll' is in the script, but was never used" in result.reason


def test_a_race_carries_its_board():
    twin = Twin(games=["race"], max_seats=2)
    random_games(twin, 1)
    (race,) = twin.sent
    spinner = [[sector["outer"], sector["inner"]] for sector in race["board"]["spinner"]]
    assert race["turns"][0]["spins"][0] in spinner
    spaces = {space for path in race["board"]["paths"] for space in path["ids"]}
    assert next(c for turn in race["turns"] for c in turn["choices"])["args"][0] in spaces


RACE = """
[[case]]
id = "x"
says = "A card carries a marker back."
game = "race"
seats = ["a", "b"]
[case.board]
spinner = [{ outer = 1, inner = 1 }, { outer = 2, inner = 1 }]
paths = [{ name = "Mott Street", spaces = ". F . P ." }]
red_cross = ["mott-street-1"]
kong.footprints = 3
kong.arrows = { trail-1 = "city-hall-1" }
kong.detours = [{ name = "City Hall", footprints = 2, joins = "trail-3" }]
cards = [{ name = "Deep Puddle", move = -1 }]
[[case.turn]]
by = "a"
spin = "2 1"
expect.a.space = "mott-street-1"
"""


def test_a_case_carries_its_own_board_with_every_id():
    board = sent(read_cases(RACE))["board"]
    (path,), (detour,), (card,) = board["paths"], board["kong"]["detours"], board["cards"]
    assert path["spaces"] == ["plain", "face", "plain", "footprint", "plain"]
    assert path["ids"] == [f"mott-street-{number}" for number in range(1, 6)]
    assert detour["ids"] == ["city-hall-1", "city-hall-2"]
    assert (card["id"], card["move"]) == ("deep-puddle", -1)


def test_a_failed_race_shows_its_board():
    wrong = RACE.replace('space = "mott-street-1"', 'space = "start"')
    text = explain(result_of(Twin(), read_cases(wrong)))
    for row in ("spinner: 1 1, 2 1", "start . F . P . building", "card deep-puddle: move -1"):
        assert row in text


def test_a_case_carries_its_pack(tmp_path):
    tower = {"name": "Stump", "face": "2", "count": 3, "basis": "adapted"}
    pack = {"version": 1, "tokyo": {"tower": tower | {"levels": [{"name": "top"}]}}}
    (tmp_path / "pack.toml").write_text(tomli_w.dumps(pack))
    turn = {"by": "a", "dice": "2 2 2 1 1 3", "winners": ["a"]}
    head = {"id": "x", "says": "Three 2s win.", "game": "tokyo", "seats": ["a", "b"]}
    given = {"uses": ["tower"], "options": {"pack": "pack.toml"}, "given": {"a": {"place": "city"}}}
    (tmp_path / "x.toml").write_text(tomli_w.dumps({"case": [head | given | {"turn": [turn]}]}))
    cases = load_cases(tmp_path / "x.toml")
    assert sent(cases)["options"] == {"pack": pack}
    assert result_of(Twin(options=[]), cases).reason == "needs the option pack"


# Needs.

FIVE = ("kong", "b", "c", "d", "e")
SKIPPED = '[[case.turn]]\nby = "kong"\ndice = "1 1 2 2 3 3"'
LATER = '[[case.turn]]\ndice = "smash 1 1 2 2 3"\nexpect.kong.health = 9'
PINNED = 'choices = ["kong play jet-club @buy"]'


@pytest.mark.parametrize(
    ("limits", "cases", "need"),
    [
        ({"games": ["race"]}, case(""), "the game tokyo"),
        ({"parts": []}, case(CLUB), "the evolutions part"),
        ({"min_seats": 3}, case(""), "2 seats"),
        ({"bay": False}, case("", seats=FIVE), "the Bay"),
        (
            {"options": []},
            case("options.two_player_variant = true"),
            "the option two_player_variant",
        ),
        ({"cards": ["monkey-leap"]}, case(CLUB), "the card jet-club"),
        ({"energy": False}, case("", "expect.kong.energy = 0"), "energy"),
        ({"keys": ["stars"]}, case("", UNHURT), "the key health"),
        ({"keys": []}, case("given.b.skips = 1", SKIPPED), "the key skips"),
        ({"moments": ["before-roll"]}, case(CLUB, PINNED), "the moment buy"),
        ({"refuses": False}, case(B_INSIDE, 'never = ["b yield"]'), "`refuses`"),
        ({"enter": "on-smash"}, case("", "expect.kong.stars = 1"), "a monster to enter"),
        ({"enter": "on-smash"}, case("", LATER), "a monster to enter"),
    ],
)
def test_a_need_that_is_not_met_is_unsupported(limits, cases, need):
    assert result_of(Twin(), cases).verdict == Verdict.PASS
    result = result_of(Twin(**limits), cases)
    assert result.verdict == Verdict.UNSUPPORTED
    assert result.reason.startswith(f"needs {need}")


@pytest.mark.parametrize(
    ("limits", "cases"),
    [
        ({"bay": False}, case("given.e.eliminated = true", seats=FIVE)),
        ({"cards": ["jet-club"]}, case(CLUB)),
        ({"energy": False}, case("given.b.energy = 3", "expect.b = { energy = 3, stars = 0 }")),
        ({"keys": ["health"]}, case("given.b.skips = 1", UNHURT)),
        ({"enter": "on-smash"}, case("", UNHURT)),
        ({"enter": "on-smash"}, case("", "expect.kong.stars = 1", dice=SMASH)),
    ],
)
def test_a_limit_that_does_not_matter_is_no_obstacle(limits, cases):
    assert result_of(Twin(**limits), cases).verdict == Verdict.PASS


def test_a_pass_says_what_was_left_out():
    cases = case(B_INSIDE, 'never = ["b yield"]', "expect.b = { energy = 0, health = 10 }")
    run = certify(Twin(energy=False, refuses=False), cases)
    assert run.ok
    assert "Passed in part:\n      1 without the checks that need `refuses` and energy" in as_text(
        run, str
    )
    assert "in part" not in as_text(certify(Twin(), cases), str)


def test_dealt_games_compare_skips_only_if_a_card_could_cause_one(tmp_path):
    def without_skips(case, script):
        for turn in play_on_kotx(case, script):
            for seat in turn["state"]["seats"].values():
                del seat["skips"]
            yield turn

    for part, verdict in [("tower", Verdict.PASS), ("evolutions", Verdict.FAIL)]:
        engine = Adapter(without_skips, games=["tokyo"], parts=[part])
        assert random_games(engine, 1, parts=[part]).results[0].verdict == verdict


def test_dealt_games_keep_within_an_engines_limits(tmp_path):
    twin = Twin(games=["tokyo"], max_seats=3, cards=["jet-club"], moments=["roll", "keep", "buy"])
    results = random_games(twin, 4, parts=["evolutions"]).results
    assert {result.verdict for result in results} == {Verdict.PASS}
    assert "jet-club" in str(twin.sent)
    assert not re.search("monkey-leap|before-roll|'yield'", str(twin.sent))


def test_an_engine_gets_other_monsters_only_if_it_declares_them():
    head = 'uses = ["evolutions"]\nmonsters.b = "gigazaur"\ngiven.b.evolution_deck = ["tail-sweep"]'
    cases = case(head, UNHURT)
    assert sent(cases)["monsters"] == {"kong": "king-kong", "b": "gigazaur"}
    for limits in ({"monsters": []}, {"monsters": ["alienoid"]}, {"cards": ["jet-club"]}):
        twin = Twin(**limits)
        assert (result_of(twin, cases).verdict, twin.sent) == (Verdict.UNSUPPORTED, [])


def test_a_set_up_needs_the_cards_that_stay_in_the_decks():
    (opening,) = select(ids=["power-up.own-decks"]).apply(bundled_cases())
    twin = Twin(cards=opening.turns[0].draws)
    assert "needs the card" in result_of(twin, [opening]).reason


def test_an_engine_that_declares_no_monsters_is_sent_nothing_new(tmp_path):
    twin = Twin(monsters=[], options=["tower_face", "two_player_variant", "pack"])
    power_up = [case for case in bundled_cases() if case.source == "power-up.toml"]
    assert certify(twin, power_up, strict=True).ok
    assert random_games(twin, 2, parts=["evolutions"]).results
    assert not re.search("monsters|draft", str(twin.sent))


def test_dealt_games_seat_the_monsters_that_an_engine_declares(tmp_path):
    twin = Twin(games=["tokyo"], monsters=["space-penguin", "pandakai", "cthulhu"])
    results = random_games(twin, 3, parts=["evolutions"]).results
    assert {result.verdict for result in results} == {Verdict.PASS}
    seated = {monster for case in twin.sent for monster in case["monsters"].values()}
    assert seated == {"king-kong", "space-penguin", "pandakai"}


def test_extra_turns_can_be_given_and_expected():
    owed = "extra_turns = [{ seat = 0 }, { seat = 1, fewer_dice = 1 }]"
    assert sent(case(owed, "expect.table.extra_turns = [{ seat = 1, fewer_dice = 1 }]"))


def test_a_case_that_kotx_cannot_play_is_unsupported():
    result = result_of(Twin(), case("", 'choices = ["b yield"]'))
    assert result.verdict == Verdict.UNSUPPORTED
    assert "'b yield' was never legal" in result.reason


# The helper.


def script_of(**turn):
    script = Script()
    script.load(
        dict.fromkeys(("dice", "throws", "draws", "spins", "choices", "attempts"), ()) | turn
    )
    return script


def test_rerolls_come_by_face_or_by_index_and_then_stop():
    script = script_of(choices=[choice("a reroll 1 1 smash", "roll")] * 2)
    dice = ["smash", "1", "2", "1", "1"]
    assert script.reroll("a", dice, locked=["smash"]) == []
    assert script.reroll("a", dice) == ["1", "1", "smash"]
    assert script.reroll_indices("a", dice) == [0, 1, 3]
    assert script.reroll("a", dice) == script.leftovers() == []


def test_seats_may_be_asked_in_any_order():
    script = script_of(choices=[choice("b yield", "yield"), choice("c yield", "yield")])
    assert [script.yields(seat) for seat in "cdb"] == [True, False, True]


def test_a_throw_of_the_wrong_size_is_off_the_script():
    with pytest.raises(OffScript, match="takes 3 dice, but the script gives 2"):
        script_of(dice=["1", "2"]).first_roll(3)


@pytest.mark.parametrize(
    ("error", "verdict"), [(Unsupported, Verdict.UNSUPPORTED), (KeyError, Verdict.CRASH)]
)
def test_an_adapter_reports_what_its_engine_raises(error, verdict):
    def play(case, script):
        raise error("not today")

    result = result_of(Adapter(play, games=["tokyo"]), case(""))
    assert result.verdict == verdict
    assert "not today" in result.reason


def test_an_engine_may_write_whole_numbers_with_a_point():
    twin = Twin(max_seats=6)

    def engine(message):
        return json.loads(json.dumps(twin(message)), parse_int=float)

    assert result_of(engine, case("", UNHURT)).verdict == Verdict.PASS
    wrong = result_of(engine, case("", "expect.b.health = 9"))
    assert wrong.reason.endswith("b.health should be 9, but is 10")


def test_a_fraction_is_no_sequence_number():
    twin = Twin()

    def engine(message):
        return twin(message) | ({"seq": 2.5} if "seq" in message else {})

    assert "seq: expected a whole number, not 2.5" in result_of(engine, case("")).reason


def test_an_adapter_may_report_numpys_integers():
    def play(case, script):
        for turn in play_on_kotx(case, script):
            turn["state"]["seats"]["b"]["health"] = np.int64(10)
            yield turn

    engine = Adapter(play, games=["tokyo"], max_seats=np.int8(4))
    assert result_of(engine, case("", UNHURT)).verdict == Verdict.PASS
