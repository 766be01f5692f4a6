"""The runner fails the cases that it should, and the reader refuses faulty files."""

import re
from pathlib import Path

import pytest

from kotx.conformance import check, load_cases, read_cases
from kotx.core.errors import BadInput
from kotx.new_york.rules import NewYork
from kotx.race import Race

MANUAL = (Path(__file__).parents[2] / "docs" / "reference" / "cases.md").read_text("utf-8")
HEAD = '[[case]]\nid = "x"\nsays = "A test."\ngame = "tokyo"\nseats = ["kong", "b"]\n'
QUIET = "1 1 2 2 3 3"
SMASH = "smash 1 1 2 2 3"
HEARTS = "heart heart heart 1 2 3"
B_INSIDE = 'given.b = { place = "city" }'
EVOLUTIONS = 'uses = ["evolutions"]\n'
CLUB = EVOLUTIONS + 'given.kong = { place = "city", hand = ["jet-club"] }'
DECK = EVOLUTIONS + 'given.kong.evolution_deck = ["jet-club", "monkey-leap"]'


def turn(*lines, by="kong", dice=QUIET):
    return "\n".join(["[[case.turn]]", f'by = "{by}"', f'dice = "{dice}"', *lines])


def case(*parts):
    return HEAD + "\n".join(parts) + "\n"


def run(*parts):
    (only,) = read_cases(case(*parts))
    return check(only)


def refusal(text):
    with pytest.raises(BadInput) as caught:
        read_cases(text, "mine.toml")
    return str(caught.value)


# The runner.


def test_a_wrong_expectation_names_the_turn_and_the_key():
    assert run(turn("expect.kong.stars = 1")) is None
    failure = run(turn(), turn("expect.kong.stars = 2", by="b"))
    assert failure == "turn 2: kong.stars should be 2, but is 1"


def test_only_decks_compare_in_order():
    hand = EVOLUTIONS + 'given.kong.hand = ["jet-club", "monkey-leap"]'
    assert run(hand, turn('expect.kong.hand = ["monkey-leap", "jet-club"]')) is None
    assert "kong.hand" in run(hand, turn('expect.kong.hand = ["jet-club"]'))
    turned = turn('expect.kong.evolution_deck = ["monkey-leap", "jet-club"]')
    assert "kong.evolution_deck" in run(DECK, turned)


@pytest.mark.parametrize("dice", ["1 1 2 2 3", "1 1 2 2 3 3 3"])
def test_the_wrong_number_of_dice_fails(dice):
    assert "6 dice" in run(turn(dice=dice))


@pytest.mark.parametrize(
    ("line", "failure"),
    [
        ('throws = ["smash"]', "'roll smash' is in the script, but was never used"),
        ('choices = ["kong reroll 1"]', "no dice are given for a reroll"),
        ('choices = ["b yield"]', "'b yield' was never legal"),
        ('draws = ["jet-club"]', "'draw jet-club' is in the script, but was never used"),
    ],
)
def test_a_script_that_does_not_fit_the_turn_fails(line, failure):
    assert failure in run(EVOLUTIONS, turn(line))


def test_choices_are_taken_in_their_order():
    def script(choices):
        return turn(f"choices = {choices}", 'throws = ["2"]', dice=SMASH)

    assert run(B_INSIDE, script(["kong reroll 1", "b yield"])) is None
    assert "'kong reroll 1' was never legal" in run(B_INSIDE, script(["b yield", "kong reroll 1"]))


def test_a_never_fails_when_the_choice_is_legal_though_not_taken():
    assert run(B_INSIDE, turn('never = ["b yield"]')) is None
    assert run(B_INSIDE, turn('never = ["kong yield"]', dice=SMASH)) is None
    assert "must never be legal" in run(B_INSIDE, turn('never = ["b yield"]', dice=SMASH))


def test_a_never_reroll_counts_its_faces():
    assert run(turn('never = ["kong reroll 1 1 1"]')) is None
    assert "must never be legal" in run(turn('never = ["kong reroll 2 1 1"]'))


def test_a_never_bars_every_action_that_it_begins():
    assert "must never be legal" in run(CLUB, turn('never = ["kong play"]'))


@pytest.mark.parametrize(("pin", "health"), [("", 9), ("@after-roll", 9), ("@buy", 10)])
def test_a_pin_holds_a_choice_back_until_its_moment(pin, health):
    choices = f'choices = ["kong play jet-club {pin}"]'
    assert run(CLUB, turn(choices, f"expect.b.health = {health}")) is None


def test_a_choice_pinned_to_a_moment_that_never_comes_fails():
    assert "was never legal" in run(CLUB, turn('choices = ["kong play jet-club @before-loss"]'))


def test_a_pinned_never_bars_only_its_moment():
    assert run(CLUB, turn('never = ["kong play jet-club @roll"]')) is None
    assert "at @buy" in run(CLUB, turn('never = ["kong play jet-club @buy"]'))


def test_a_passive_choice_lets_a_moment_go_by():
    choices = 'choices = ["kong stop", "kong pass", "kong play jet-club"]'
    assert run(CLUB, turn(choices, "expect.b.health = 10")) is None


def test_the_wrong_seat_in_by_fails():
    assert run(turn(), turn()) == "turn 2: it should be kong who plays, but it is b"


def test_the_wrong_first_player_fails():
    setup = f'[case.setup]\nthrows = ["{QUIET}", "{SMASH}"]'
    assert run(setup, 'by = "b"') is None
    assert run(setup, 'by = "kong"') == "set-up: it should be kong who plays, but it is b"


@pytest.mark.parametrize(
    ("stars", "line", "failure"),
    [
        (19, "", "expected the game going on, but found a win for kong"),
        (19, 'winners = ["b"]', "expected a win for b, but found a win for kong"),
        (19, "winners = []", "expected a win for nobody, but found a win for kong"),
        (0, 'winners = ["kong"]', "expected a win for kong, but found the game going on"),
    ],
)
def test_the_wrong_ending_fails(stars, line, failure):
    assert run(f"given.kong.stars = {stars}", turn(line)) == f"turn 1: {failure}"


def test_a_turn_after_the_end_fails():
    failure = run("given.kong.stars = 19", turn('winners = ["kong"]'), turn(by="b"))
    assert failure == "turn 2: the game is already over"


def test_a_decision_with_no_passive_option_needs_a_listed_choice():
    failure = run(DECK, turn(dice=HEARTS))
    assert failure == "turn 1: kong must choose one of: keep jet-club, keep monkey-leap"


def test_a_seat_that_skips_misses_its_turn():
    assert run("given.b.skips = 1", turn(), turn(), turn(by="b")) is None


def test_the_tower_face_is_an_option():
    given = 'uses = ["tower"]\ngiven.kong.place = "city"'
    claim = turn('expect.kong.levels = ["bottom"]', dice="2 2 2 2 1 3")
    assert run(given, 'options.tower_face = "2"', claim) is None
    assert "kong.levels" in run(given, claim)


def test_a_pack_is_found_beside_the_case_file(tmp_path):
    (tmp_path / "pack.toml").write_text(
        '[tokyo.tower]\nname = "Mast"\nface = "3"\ncount = 2\nbasis = "adapted"\n'
        'levels = [{ name = "foot" }, { name = "tip" }]\n'
    )
    given = 'uses = ["tower"]\noptions.pack = "pack.toml"\ngiven.kong.place = "city"'
    (tmp_path / "mine.toml").write_text(case(given, turn('expect.kong.levels = ["foot"]')))
    assert [*map(check, load_cases(tmp_path / "mine.toml"))] == [None]


# The reader.


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (case(turn("expect.b.helth = 1")), "turn[#1].expect.b", "did you mean 'health'?"),
        (case(turn('expect.b.health = "x"')), "turn[#1].expect.b.health", "a whole number"),
        (case(turn("expect.b.levels = []")), "turn[#1].expect.b", "needs 'tower' in `uses`"),
        (case(turn("expect.kog.health = 1")), "turn[#1].expect", "did you mean 'kong'?"),
        (case(turn("expect.table.moon = 1")), "turn[#1].expect.table", "unknown key 'moon'"),
        (case(turn(), turn(dice="smsh")), "turn[#2].dice", "did you mean 'smash'?"),
        (case(turn("choises = []")), "turn[#1]", "did you mean 'choices'?"),
        (case(turn('choices = ["kong roll 1"]')), "turn[#1].choices", "rolls and draws go in"),
        (case(turn('never = ["b yeild"]')), "turn[#1].never", "did you mean 'yield'?"),
        (case(turn('never = ["b yield @bye"]')), "turn[#1].never", "did you mean 'buy'?"),
        (case(CLUB, turn('never = ["kong play jet-clb"]')), "never", "did you mean 'jet-club'?"),
        (case('given.b.place = "cty"', turn()), "given.b.place", "did you mean 'city'?"),
        (case("given.b.health = 11", turn()), "b.health", "above the maximum"),
        (case('uses = ["towr"]', turn()), "uses", "did you mean 'tower'?"),
        (case(B_INSIDE, "[case.setup]"), "setup", "not both"),
        (case(), "turn", "needs a first turn"),
        (case(turn()).replace('says = "A test."', ""), "'says'", "is missing"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_fault_is_refused_with_its_place_and_cause(text, place, cause):
    message = refusal(text)
    assert message.startswith("mine.toml: case['x']: ")
    assert place in message
    assert cause in message


@pytest.mark.parametrize("never", ["b yield smash", "kong play city", "kong keep 1"])
def test_a_never_that_no_action_could_match_is_refused(never):
    assert never in refusal(case(CLUB, turn(f'never = ["{never}"]')))


def test_a_missing_pack_is_named():
    assert "absent.toml" in refusal(case('options.pack = "absent.toml"', turn()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no [[case]]"),
        (HEAD + "uses =\n", "line 6"),
        (case(turn()) * 2, "the id 'x' is already used"),
        ("version = 9\n" + case(turn()), "newer version"),
    ],
    ids=["empty", "not TOML", "one id twice", "newer"],
)
def test_a_faulty_file_is_refused_by_name(text, cause):
    assert re.match(f"mine.toml: .*{re.escape(cause)}", refusal(text))


def test_every_fault_is_listed():
    text = case(turn("expect.b.helth = 1"), turn(dice="smsh")) + case().replace('"x"', '"y"')
    assert len(refusal(text).splitlines()) == 3


def test_a_file_reads_the_same_as_people_save_it(tmp_path):
    script = turn(
        'choices = [" Kong  REROLL 2 1", "B Yield @Yield"]',
        'throws = ["Energy, SMASH"]',
        'expect.B = { place = "Outside", health = 8 }',
        by="KONG",
        dice=" Smash 1  1 2 2 3 ",
    )
    path = tmp_path / "mine.toml"
    path.write_text(case('given.B.place = " City"', script), "utf-8-sig", newline="\r\n")
    assert [*map(check, load_cases(path))] == [None]


# New York.


def new_york(*lines, dice="destruction ouch energy energy heal heal"):
    city = 'stacks.queens = [["high-rise-1", "hospital-2", "high-rise-3"], ["high-rise-2"]]'
    given = 'given.kong.place = "queens"\ngiven.b.place = "lower"'
    return case(city, given, turn(*lines, dice=dice)).replace("tokyo", "new-york")


def run_new_york(*lines, **dice):
    return check(*read_cases(new_york(*lines, **dice)))


def test_stacks_compare_in_any_order_but_their_tiles_do_not():
    stacks = 'expect.table.stacks.queens = [["high-rise-2"], {}]'
    assert run_new_york(stacks.format(["hospital-2", "high-rise-3"])) is None
    assert "table.stacks" in run_new_york(stacks.format(["high-rise-3", "hospital-2"]))


def test_expected_units_cover_the_whole_city():
    assert run_new_york('expect.table.units.queens = ["infantry"]') is None
    assert "table.units" in run_new_york("expect.table.units = {}")


def test_faces_resolve_in_the_listed_order_unless_a_choice_says_otherwise():
    assert run_new_york("expect.kong.health = 9") is None
    assert run_new_york('choices = ["kong resolve ouch"]', "expect.kong.health = 10") is None


def test_a_choice_of_tiles_must_be_listed():
    failure = run_new_york(dice="destruction destruction energy energy heal heal")
    assert failure == "turn 1: kong must choose one of: destroy high-rise-1, destroy high-rise-2"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('never = ["b flee queen"]', "did you mean 'queens'?"),
        ('never = ["kong destroy tnak"]', "did you mean 'tank'?"),
        ('never = ["kong resolve smash"]', "unknown face 'smash'"),
        ('expect.table.units.queens = ["high-rise-1"]', "unknown unit 'high-rise-1'"),
    ],
)
def test_a_wrong_word_of_new_york_is_refused(line, cause):
    assert cause in refusal(new_york(line))


# The race.

BOARD = """
spinner = [{ outer = 1, inner = 1 }, { outer = 2, inner = 1 }]
paths = [{ name = "East", spaces = ". F . ." }, { name = "West", spaces = ". . . ." }]
red_cross = ["east-1"]
kong.footprints = 3
cards = [{ name = "Taxi", move = 1 }, { name = "Puddle", move = -1 }, { name = "Dud" }]
"""
ON_EAST = 'given.a.space = "east-1"\n'


def race(*lines, given=ON_EAST, board="[case.board]" + BOARD, step='[[case.turn]]\nby = "a"'):
    head = HEAD.replace("tokyo", "race").replace("kong", "a")
    return "\n".join([head, given, board, step, *lines])


def run_race(*lines, **parts):
    return check(*read_cases(race(*lines, **parts)))


def test_a_spin_moves_the_marker_and_kong():
    spin = 'spin = " 2,  1"'
    assert run_race(spin, 'expect.a.space = "East 3"', 'expect.table.kong = "trail-1"') is None
    assert "a.space should be 'east-2'" in run_race(spin, 'expect.a.space = "east-2"')
    assert "table.kong should be 'tunnel'" in run_race(spin, 'expect.table.kong = "tunnel"')


def test_a_turn_needs_its_spin():
    assert run_race() == "turn 1: no spin is given"


def test_a_choice_of_paths_must_be_listed():
    failure = run_race('spin = "1 1"', given="")
    assert failure == "turn 1: a must choose one of: move east-1, move west-1"


def test_an_attack_is_declined_unless_it_is_listed():
    near = 'kong = "building"\ngiven.a.space = "east-4"\ngiven.b.space = "west-4"'
    spin = 'spin = "2 1"'
    assert run_race(spin, 'expect.b.space = "west-4"', given=near) is None
    attack = 'choices = ["a attack b"]\nexpect.b.space = "hospital"'
    assert run_race(spin, attack, given=near) is None
    assert "at @attack" in run_race(spin, 'never = ["a attack"]', given=near)


@pytest.mark.parametrize(
    ("key", "before", "cards"),
    [
        ("danger", ["taxi", "puddle", "dud"], ["puddle", "dud"]),
        ("returned", ["puddle", "dud"], ["puddle", "dud", "taxi"]),
    ],
)
def test_the_danger_deck_compares_in_order(key, before, cards):
    given = f"{ON_EAST}{key} = {before}"
    assert run_race('spin = "1 1"', f"expect.table.{key} = {cards}", given=given) is None
    assert key in run_race('spin = "1 1"', f"expect.table.{key} = {cards[::-1]}", given=given)


@pytest.mark.parametrize(
    ("spins", "failure"),
    [
        (["1 1", "2 1"], None),
        (["2 1", "1 1"], "set-up: it should be b who plays, but it is a"),
        (["1 1", "1 1"], "set-up: no spin is given"),
        (["1 1", "2 1", "1 1"], "set-up: 'spin 1 1' is in the script, but was never used"),
    ],
)
def test_the_opening_spins_must_fit(spins, failure):
    assert run_race(f"spins = {spins}", given="", step='[case.setup]\nby = "b"') == failure


def test_a_board_is_found_beside_the_case_file(tmp_path):
    (tmp_path / "board.toml").write_text(BOARD)
    text = race('spin = "2 1"', 'expect.a.space = "east-3"', board='board = "board.toml"')
    (tmp_path / "mine.toml").write_text(text)
    assert [*map(check, load_cases(tmp_path / "mine.toml"))] == [None]


def test_a_race_without_a_board_plays_on_the_bundled_one():
    script = 'spin = "3 2"\nchoices = ["a move broadway-3"]'
    assert run_race(script, given="", board="") is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (race('spin = "2 2"'), "unknown sector '2 2'"),
        (race('never = ["a move eaast-1"]'), "did you mean 'east-1'?"),
        (race('never = ["a attack c"]'), "unknown seat 'c'"),
        (race('never = ["a attack @buy"]'), "unknown moment 'buy'"),
        (race("expect.a.health = 9"), "unknown key 'health'"),
        (race(given='kong = "trail-4"'), "unknown footprint 'trail-4'"),
        (race(given='danger = ["taxi", "taxi"]'), "danger: "),
        (race(given='given.a.space = "building"'), "already won"),
        (race(given='uses = ["tower"]'), "no `uses` or `options`"),
        (race(board='board = "absent.toml"'), "absent.toml"),
        (race().replace("inner = 1", "inner = 0"), "Kong never leaves"),
        (case('board = "board.toml"', turn()), "only a race"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_faulty_race_is_refused(text, cause):
    message = refusal(text)
    assert message.startswith("mine.toml: case['x']: ")
    assert cause in message


# The manual.


def test_the_case_files_in_the_manual_pass():
    blocks = re.findall(r"^```toml\n(.*?)^```", MANUAL, re.M | re.S)
    assert {check(case) for block in blocks for case in read_cases(block)} == {None}


def test_the_manual_lists_every_verb_and_moment():
    words = [
        *NewYork.new_verbs,
        *Race.new_verbs,
        *(f"@{m}" for m in (*NewYork.own_moments, *Race.own_moments)),
    ]
    assert [word for word in words if f"`{word}`" not in MANUAL] == []
