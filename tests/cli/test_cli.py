import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playing import DECKS, pure_only
from rich.cells import cell_len

import kotx
from kotx import conformance
from kotx.assembly.roster import usual_monsters
from kotx.formats.files import bundled_text
from kotx.simulation import simulate

PACK = bundled_text("kingkong_pack.toml")
TEXTS = {card.id: card.text for card in DECKS["tokyo"].cards}
FIRST_CHOICES = "1\nstop\n" * 500
CASE = """
[[case]]
id = "three-twos-{stars}"
says = "Three [bold]2s score 2 stars."
game = "tokyo"
seats = ["ann", "bob"]
given.bob.place = "city"

[[case.turn]]
by = "ann"
dice = "2 2 2 1 3 energy"
expect.ann.stars = {stars}
"""


def save_position(seats, dice="1 2 3 heart smash smash", **options):
    position = {"active": 0, "seats": seats}
    monsters = ["king-kong", "king-kong"]
    game = kotx.new_game("tokyo", monsters, seed=1, position=position, dice=[dice], **options)
    kotx.save(game, "game.json")


def test_version(run):
    build = "pure Python" if kotx.core.game.__file__.endswith(".py") else "compiled"
    assert run("--version").out == f"kotx {kotx.__version__} ({build})\n"


def test_the_commands_in_the_manual_run(run):
    page = (Path(__file__).parents[2] / "docs" / "reference" / "command-line.md").read_text("utf-8")
    commands = [line.removeprefix("kotx") for line in page.splitlines() if line.startswith("kotx")]
    assert {run(command).status for command in commands} == {0}


def test_bots_play_a_whole_game_and_its_record_replays(run):
    played = run("play tokyo --bots brawler,random,random --seed 3 --record game.json")
    game = kotx.load("game.json")
    assert (played.status, game.over, len(game.players)) == (0, True, 3)
    sentences = [str(event) for event in game.events]
    assert [line for line in played.out.splitlines() if line][1:] == sentences
    assert [line for line in run("replay game.json").out.splitlines() if line] == sentences
    assert run("play tokyo --bots brawler,random,random --seed 3").out == played.out


def test_game_options_reach_the_game(run, autosaves):
    run(
        "play tokyo --monsters 'Rob, King Kong' --no-evolutions --beauty 1 --tower-face heart"
        " --two-player-variant"
    )
    game = kotx.load(*autosaves())
    assert [player.id for player in game.players] == ["rob", "king-kong"]
    setup = game.rules.setup
    assert (setup.evolutions, setup.beauty, setup.tower_face) == (False, 1, "heart")
    assert setup.two_player_variant


def test_a_person_sees_the_table_and_their_own_hand_alone(run):
    own = {"hand": ["monkey-leap"], "beauty": True, "levels": ["bottom"]}
    rival = {"hand": ["jet-club"]}
    save_position({"king-kong-1": own, "king-kong-2": rival}, "1 2 3 3 heart smash smash")
    out = squeezed(run("play --resume game.json", "cards\n").out)
    assert "Hand Monkey Leap #1[1] #2[2] #3[3] #4[3] #5[heart] #6[smash] #7[smash]" in out
    assert "Monkey Leap Temporary. In another monster's enter phase" in out
    assert "bottom: King Kong 1 middle: free" in out
    assert "Beauty with King Kong 1, King Kong side up" in out
    assert "outside 1 in hand" in out
    assert "jet" not in out.lower()
    assert out.count("reroll ") < 5


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_the_market_can_be_left_out(run, game):
    assert "Market" in run(f"play {game} --seed 1").out
    assert "market" not in run(f"play {game} --seed 1 --no-cards --record a.json").out.lower()
    printed = json.loads(run(f"simulate {game} --games 20 --no-cards --json").out)
    monsters = usual_monsters(game, 2)
    assert printed["mean_turns"] == simulate(game, monsters, games=20, cards=False).mean_turns
    assert printed["mean_turns"] != simulate(game, monsters, games=20).mean_turns


def at_the_terminal(run, kong, rob, typed="", **table):
    """What is printed, with lines that were broken joined up."""
    position = {"seats": [kong, rob], **table}
    options = {"position": position, "dice": ["1 1 2 2 3 heart"], "evolutions": False, "seed": 1}
    kotx.save(kotx.new_game("tokyo", ["king-kong", "rob"], **options), "game.json")
    return " ".join(run("play --resume game.json", typed).out.split())


def test_a_person_sees_the_market_and_what_each_monster_has(run):
    kong = {"cards": ["smoke-cloud"], "counters": {"smoke-cloud": 2}, "tokens": {"poison": 2}}
    rob = {"cards": ["mimic", "jets"], "copying": {"mimic": "jets"}, "peeked": 1}
    out = at_the_terminal(run, kong, rob, "cards\n", market=["wings", "tank"], deck=["frenzy"])
    table, texts, _ = out.split("King Kong> ")
    assert "Market Wings (6) Tank (4)" in table
    assert "Smoke Cloud (2 counters), 2 poison tokens" in table
    assert "Mimic (as Jets), Jets" in table
    assert "hint c1 Use Smoke Cloud" in table
    assert TEXTS["wings"] not in table
    assert f"Wings 6 energy, Keep. {TEXTS['wings']} Tank 4 energy, Discard." in texts
    assert "Frenzy" not in out


def test_a_person_buys_with_the_cards_texts_and_their_peek_in_sight(run):
    kong = {"cards": ["made-in-a-lab"], "energy": 4}
    table = {"market": ["wings", "tank"], "deck": ["frenzy", "jets", "heal"]}
    out = at_the_terminal(run, kong, {}, "stop\nbuy Tank\n", **table)
    prompt = out.split("King Kong> ")[1]
    assert "Market Wings (6) Tank (4) Peek Frenzy (7)" in prompt
    assert "You have 4 energy." in prompt
    assert f"2 Buy Tank 4 energy, Discard. {TEXTS['tank']} " in prompt
    assert "Sweep Pay 2 energy" in prompt
    assert "King Kong buys Tank" in out


@pytest.mark.parametrize(
    ("kong", "typed", "question"),
    [
        ({"tokens": {"poison": 1}}, "stop", "Use a card on them first? 1 Pass 2 Use Poison "),
        ({"cards": ["metamorph"]}, "stop", "cost. 1 Pass 2 Use Metamorph: sell Metamorph"),
        ({"cards": ["opportunist"], "energy": 5}, "stop\nsweep", "at once? 1 Pass 2 Buy Heal"),
    ],
)
def test_each_moment_of_the_cards_has_its_question(run, kong, typed, question):
    assert question in at_the_terminal(run, kong, {}, f"{typed}\n", market=[], deck=["heal"])


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_a_person_with_every_card_is_shown_lines_that_fit(run, game):
    cards = [card.id for card in DECKS[game].cards if card.kind == "keep"]
    places = ("queens", "lower") if game == "new-york" else ("outside", "city")
    tokens = {token.id: 1 for token in DECKS[game].tokens}
    kong = {"cards": cards, "energy": 30, "tokens": tokens, "place": places[0]}
    position = {"seats": [kong, {"place": places[1]}]}
    kotx.save(kotx.new_game(game, ["king-kong", "rob"], position=position, seed=1), "game.json")
    result = run("play --resume game.json", "2\nc1\nstop\n1\n1\n" * 12)
    menus = [line for line in result.out.splitlines() if line.startswith(" ")]
    assert (result.status, "What do you do?" in result.out) == (0, False)
    assert len(menus) > len(cards)
    assert max(map(cell_len, menus)) <= 80


def test_a_typo_asks_again(run):
    save_position({})
    typed = "rerlol 1\nreroll smsh\nreroll energy\n99\n[/x]\n\nREROLL Smash, 1\n"
    result = run("play --resume game.json", typed)
    assert "did you mean 'smash'" in result.out
    assert "'[/x]' is not a choice" in result.out
    assert "Did you mean 'reroll 1'?" in result.out
    assert kotx.load("game.json").view(0).rolls_left == 1


def test_an_adapted_card_is_marked_and_its_text_is_not_markup(run):
    pack = PACK.replace('basis = "ruling"', 'basis = "adapted"').replace("In Tokyo,", "[/b] :star:")
    Path("pack.toml").write_text(pack)
    save_position({"king-kong-1": {"hand": ["jet-club"]}}, pack="pack.toml")
    out = run("play --resume game.json", "play Jet Club\n?jet\n").out
    assert "You are about to roll." in out
    assert "Hand   Jet Club (our adaptation)" in out
    assert out.count("Permanent (our adaptation). [/b] :star:") == 2  # the offer, and the look-up


def last_lines(result):
    """The end of a finished game, without the command that replays it."""
    return result.out.partition("\nTo read the whole game")[0].splitlines()[-20:]


@pytest.mark.parametrize("record", ["", "--record game.json"])
@pytest.mark.parametrize("ending", ["", "quit\n"])
def test_a_stopped_game_goes_on_as_if_it_had_never_stopped(run, ending, record):
    whole = run("play tokyo --seed 2", FIRST_CHOICES)
    stopped = run(f"play tokyo --seed 2 {record}", "1\n1\n" + ending)
    resumed = run(stopped.out.splitlines()[-1].strip().removeprefix("kotx"), FIRST_CHOICES)
    assert (stopped.status, resumed.status) == (0, 0)
    assert " wins " in last_lines(whole)[-1]
    assert last_lines(resumed) == last_lines(whole)
    assert not record or kotx.load("game.json").over


def test_stopping_never_overwrites_another_game(run, autosaves):
    run("play tokyo --seed 1")
    (first,) = autosaves()
    text = first.read_text()
    run("play tokyo --seed 1", "1\n")
    assert "exists already" in run(f"play tokyo --record '{first}'").err
    assert (len(autosaves()), first.read_text()) == (2, text)


@pure_only
def test_ctrl_c_in_the_middle_of_an_action_saves_the_game_before_it(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    save_position({})
    before = Path("game.json").read_text()
    with monkeypatch.context() as patch:
        patch.setattr("kotx.core.chance.Rng.throw", interrupt)
        result = run("play --resume game.json", "reroll 1\n")
    assert (result.status, "Saved to game.json" in result.out) == (0, True)
    assert kotx.dumps(kotx.load("game.json")) == before


def test_simulate_reports_what_the_library_counts(run):
    line = "simulate tokyo --games 20 --seed 4 --monsters rob,king-kong --bots random --no-tower"
    summary = simulate("tokyo", ["rob", "king-kong"], "random", 20, 4, tower=False)
    report = json.loads(run(f"{line} --json").out)
    assert (report["games"], report["wins"]) == (20, list(summary.wins))
    assert f"Rob random {summary.wins[0]} " in " ".join(run(line).out.split())


NOTICE = "King Kong's New York evolutions are our adaptation, not the printed cards."
QUIET = "energy energy energy energy celebrity celebrity"


def save_new_york(kong, rob, dice=QUIET, active=0, **city):
    position = {"active": active, "seats": {"king-kong": kong, "rob": rob}, **city}
    game = kotx.new_game("new-york", ["king-kong", "rob"], seed=1, position=position, dice=[dice])
    if active:
        game.apply("stop")
    kotx.save(game, "game.json")


def squeezed(text):
    return " ".join(text.split())


def test_new_york_is_played_and_replayed_with_one_notice_of_the_adaptation(run):
    monsters = "--monsters king-kong,rob,king-kong --evolutions-for king-kong"
    played = run(f"play new-york {monsters} --bots brawler --seed 1 --record game.json").out
    story = [NOTICE, *map(str, kotx.load("game.json").events)]
    assert [line for line in played.splitlines() if line][1:] == story
    assert [line for line in run("replay game.json").out.splitlines() if line] == story


def test_simulate_gives_the_notice_and_keeps_it_out_of_the_json(run):
    assert run("simulate new-york --games 2").out.startswith(NOTICE)
    result = run("simulate new-york --games 2 --json")
    assert json.loads(result.out)["games"] == 2
    assert result.err.startswith(NOTICE + "\n")


@pytest.mark.parametrize(
    "game",
    [
        "tokyo",
        "new-york --no-evolutions",
        "tokyo --monsters king-kong,rob --evolutions-for king-kong",
    ],
)
def test_there_is_no_notice_without_an_adapted_card(run, game):
    assert "adaptation" not in run(f"play {game} --bots brawler --seed 1").out


def test_the_notice_follows_the_pack_file(run):
    Path("pack.toml").write_text('basis = "rulebook"'.join(PACK.rsplit('basis = "adapted"', 1)))
    assert run("simulate new-york --games 1 --pack pack.toml").out.startswith(f"Some of {NOTICE}")


def test_new_yorks_board_shows_the_boroughs_but_no_buried_tile(run):
    kong = {"place": "midtown", "superstar": True, "hand": ["climb-manhattan"]}
    city = {
        "stacks": {"queens": [["power-plant-2", "hospital-3"], ["high-rise-1"]]},
        "units": {"queens": ["jet", "tank", "jet"]},
    }
    save_new_york(kong, {"place": "queens", "statue": True, "stars": 3}, **city)
    out = squeezed(run("play --resume game.json").out)
    assert "Queens power-plant-2 x2 high-rise-1 x1 - 2 jet, 1 tank" in out
    assert "Midtown Superstar" in out
    assert "Queens Statue of Liberty" in out
    assert "Hand Climb Manhattan (our adaptation)" in out
    assert "hospital" not in out


def test_a_person_plays_new_york_to_the_end_in_80_columns(run, monkeypatch):
    monkeypatch.setattr("kotx.cli.screen.console.width", 80)
    monkeypatch.setattr("kotx.cli.screen.console._force_terminal", True)
    monkeypatch.setattr("kotx.cli.screen.console._color_system", None)
    out = run(
        "play new-york --bots human,random,random,random,random,random --seed 1", FIRST_CHOICES
    )
    assert "In which borough do you start?" in out.out
    assert "Saved to" not in out.out
    assert "What do you do?" not in out.out
    assert "…" not in out.out
    assert max(map(len, out.out.splitlines()[:-1])) <= 80  # the last is a command, to be copied


@pytest.mark.parametrize(
    ("dice", "prompt"),
    [
        (QUIET, "Stay, or move to another borough? 1 Stay 1 jet 2 Move to the Bronx"),
        (
            "destruction destruction destruction energy energy energy",
            "What do you destroy? You have 3 faces left to spend."
            " 1 Destroy hospital-2 2 faces for 2 health; brings 1 jet"
            " 2 Destroy jet 3 faces for 2 energy",
        ),
        (
            "destruction destruction ouch energy energy energy",
            "resolve next? 1 The rest in the usual order (Enter) destruction, then ouch"
            " 2 Resolve destruction 2 dice 3 Resolve ouch 1 die",
        ),
    ],
)
def test_new_yorks_choices_are_explained(run, dice, prompt):
    city = {"stacks": {"queens": [["hospital-2"]]}, "units": {"queens": ["jet"]}}
    save_new_york({"place": "queens"}, {"place": "lower"}, dice, **city)
    assert prompt in squeezed(run("play --resume game.json", "stop\n").out)


@pytest.mark.parametrize(
    ("kong", "typed", "prompt"),
    [
        ({}, "flee staten island", "Stay in Manhattan, or flee to another borough?"),
        (
            {"health": 1, "hand": ["son-of-kong-kiko"]},
            "play son of kong kiko\nmove staten island",
            "You must leave Manhattan. For which borough?",
        ),
    ],
)
def test_a_person_picks_the_way_out_of_manhattan(run, kong, typed, prompt):
    dice = "attack energy energy energy energy energy"
    save_new_york({"place": "upper", **kong}, {"place": "queens"}, dice, active=1)
    assert prompt in run("play --resume game.json", typed + "\n").out
    assert kotx.load("game.json").view(0).me.place == "staten-island"


OUR_BOARD = "This board, its spinner and its cards are our invention, not the printed ones."
BOARD = """
Spinner = [{ outer = 1, inner = 1 }, { outer = 2, inner = 1 }]
Red_Cross = ["lane-1"]
Cards = [{ name = "Puddle", move = -1 }]
Paths = [
  { name = "Lane", spaces = ". . F . P . . . . . . F" },
  { name = "[b]Alley", spaces = "F", leaves = "lane-2", joins = "lane-6" },
]
Kong = { footprints = 4, arrows = { trail-2 = "trail-4" }, crossings = { trail-3 = "lane-5" } }
"""


def save_race(spaces, spin="1 1", kong="trail-3", board=BOARD):
    Path("board.toml").write_text(board, "utf-8")
    position = {"kong": kong, "seats": [{"space": space} for space in spaces]}
    players = ["ann", "bob", "cy", "dee"][: len(spaces)]
    game = kotx.new_game(
        "race", players, board="board.toml", position=position, dice=[spin], seed=1
    )
    kotx.save(game, "game.json")


def test_a_race_is_played_and_replayed_with_one_notice_of_the_invention(run):
    played = run("play race --players ann,bob,cy --bots racer --seed 1 --record game.json").out
    story = [OUR_BOARD, *map(str, kotx.load("game.json").events)]
    assert [line for line in played.splitlines() if line][1:] == story
    assert [line for line in run("replay game.json").out.splitlines() if line] == story
    assert "capturing King Kong" in story[-1]


def test_a_race_on_a_users_board_is_resumed_without_the_file(run):
    Path("board.toml").write_text(BOARD)
    line, keys = "play race --board board.toml --seed 2", "\n1\n" * 300
    whole, stopped = run(line, keys), run(f"{line} --record game.json", "quit\n")
    Path("board.toml").unlink()
    resumed = run("play --resume game.json", keys)
    assert "Ann (human), Bob (racer)" in resumed.out
    assert "invention" not in stopped.out
    assert "capturing King Kong" in last_lines(whole)[-1]
    assert last_lines(resumed) == last_lines(whole)


def test_the_race_is_drawn_with_each_piece_under_its_space(run):
    save_race(["lane-12", "hospital", "lane-12", "lane-2"])
    out = run("play --resume game.json").out
    drawing = [
        "Lane",
        "  1 ..F.P..... .F",
        "     4          1",
        "                3",
        "[b]Alley, from Lane 2, to Lane 6",
        "  1 F",
        "Kong's trail",
        "  1 .X..",
        "      K",
        "F Face: draw a card",
    ]
    assert "\n".join(drawing) in out
    assert "Arrows: trail-2 > trail-4" in out
    assert "2 bob: the Hospital, " in out
    assert "1 ann (you): Lane 12, 1 to go" in out
    assert "K Kong: trail-3; landing on Lane 5 means Start" in out


def test_an_odd_board_is_drawn_whole_in_80_columns(run, monkeypatch):
    monkeypatch.setattr("kotx.cli.screen.console.width", 200)
    board = BOARD.replace('. . F" }', f'. . F{"." * 486}F" }}').replace("[b]Alley", "街" * 40)
    save_race(["lane-499", "start"], board=board.replace("footprints = 4", "footprints = 500"))
    lines = run("play --resume game.json").out.splitlines()
    assert max(map(cell_len, lines)) <= 80
    assert lines[lines.index("491 ........F") + 1] == "            1"
    assert "491 .........." in lines


@pytest.mark.parametrize(
    ("ann", "spin", "prompt"),
    [
        ("lane-2", "1 1", "You spun 1. Where do you move? 1 Move to Lane 3 10 to go, a Face"),
        ("lane-12", "2 1", "attack? 1 Pass 2 Attack ann your own marker 3 Attack bob ann>"),
    ],
)
def test_enter_spins_and_the_races_choices_are_explained(run, ann, spin, prompt):
    save_race([ann, "lane-12"], spin, "building")
    assert prompt in squeezed(run("play --resume game.json", "\n").out)


def test_simulate_races_and_says_which_games_it_cut_short(run, monkeypatch):
    report = json.loads(run("simulate race --games 5 --json").out)
    assert (report["reasons"], report["truncated"]) == ({"capture": 5}, 0)
    monkeypatch.setattr("kotx.simulation.series.MAX_TURNS", 3)
    out = squeezed(run("simulate race --games 5").out)
    assert f"{OUR_BOARD} 5 games Player Bot" in out
    assert "nobody: 0. Truncated, with no result after 3 turns or 200,000 decisions: 5." in out


def test_check_accepts_a_sound_board_and_lists_the_faults_of_another(run):
    Path("a").write_text(BOARD)
    Path("b").write_text(BOARD.replace('"lane-1"', '"lain-1"').replace('"trail-4"', '"trail-9"'))
    Path("c").write_text(BOARD.replace("inner = 1", "inner = 0"))
    assert run("check a").out == "a: a valid race board with 2 paths, 13 spaces and 1 Danger card\n"
    typos, endless = run("check b"), run("check c")
    assert (typos.status, endless.status) == (2, 2)
    assert "did you mean 'lane-1'" in typos.err
    assert "kong.arrows.trail-2" in typos.err
    assert "Kong" in endless.err


def test_conform_prints_each_failure_and_the_count(run):
    Path("good.toml").write_text(CASE.format(stars=2))
    Path("bad.toml").write_text(CASE.format(stars=3))
    good, both = run("conform good.toml"), run("conform good.toml bad.toml")
    assert (good.status, good.out) == (0, "1 passed, 0 failed\n")
    assert (both.status, both.out.splitlines()[-1]) == (1, "1 passed, 1 failed")
    for part in ("three-twos-3", "Three [bold]2s score", "ann.stars should be 3, but is 2"):
        assert part in both.out


def test_conform_runs_the_bundled_cases_by_default(run):
    assert run("conform").out == f"{len(conformance.bundled_cases())} passed, 0 failed\n"


def test_check_knows_each_kind_of_file_by_its_content(run):
    Path("a").write_text(PACK, encoding="utf-8-sig", newline="\r\n")
    Path("b").write_text(CASE.format(stars=2))
    run("play tokyo --bots random --record c")
    save_position({})
    assert run("check a").out == "a: a valid pack with 2 towers, 16 evolutions and Beauty\n"
    assert run("check b").out == "b: a valid case file with 1 case\n"
    assert run("check c").out.startswith("c: a valid record of King of Tokyo, finished")
    assert run("check game.json").out.startswith("game.json: a valid save")


def test_check_calls_a_file_without_a_tower_an_expansion(run):
    card = 'name = "Snack"\ntext = ""\nkind = "discard"\ncost = 1\neffects = [{ heal = 1 }]'
    Path("a").write_text(f'[[tokyo.cards]]\n{card}\nbasis = "adapted"')
    Path("b").write_text('monsters = ["Big Moth"]')
    assert run("check a").out == "a: a valid expansion with 1 card\n"
    assert run("check b").out == "b: a valid expansion with 1 monster\n"


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("play new-york --two-player-variant", "--two-player-variant"),
        ("simulate --tower-face 7", "--tower-face"),
        ("simulate race --draft", "--draft"),
        ("simulate --evolutions-for moth", "--evolutions-for"),
        ("simulate --expansion absent", "--expansion"),
        ("simulate --games 0", "--games"),
        ("odds --face 7", "--face"),
    ],
)
def test_an_error_names_the_option_as_it_is_typed(run, line, option):
    assert run(line).err.startswith(f"{option}: ")


def test_check_lists_every_fault(run):
    pack = PACK.replace("extra_dice", "extra_dise").replace('face = "1"', 'face = "7"')
    Path("pack.toml").write_text(pack)
    result = run("check pack.toml")
    assert result.status == 2
    assert "did you mean 'extra_dice'" in result.err
    assert "tokyo.tower.face" in result.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play tokio", "did you mean 'tokyo'"),
        ("play tokyo --monsters king-kog,rob", "did you mean 'king-kong'"),
        ("play tokyo --bots humen", "did you mean 'human'"),
        ("play tokyo --monsters rob,kong --bots human,random,random", "2 seats, not 3"),
        ("play tokyo --beauty 5", "seats are numbered 0 to 1"),
        ("play tokyo --plugin nothing", "unknown plugin"),
        ("play tokyo --record no/folder.json", "cannot be written"),
        ("play tokyo --resume game.json --no-tower", "--resume"),
        ("play tokyo --resume game.json --record new.json", "without a record"),
        ("play tokio --resume game.json", "a game of tokyo"),
        ("simulate tokyo --bots a,b,c,d,e,f,g,h", "at most 6 seats, not 8"),
        ("simulate tokyo --games 0", "games"),
        ("simulate tokyo --games many", "--games"),
        ("simulate tokyo --bots human", "unknown bot"),
        ("simulate tokyo --pack missing.toml", "missing.toml: cannot be read"),
        ("play race --bots human,brawler", "brawler cannot play race; use one of racer, random"),
        ("play --resume game.json --bots racer", "racer cannot play tokyo"),
        ("play race --players ann", "2 to 4 players, not 1"),
        ("play race --board missing.toml", "missing.toml: cannot be read"),
        ("play race --resume game.json", "a game of tokyo"),
        ("simulate race --bots a,b,c,d,e", "at most 4 seats, not 5"),
        ("replay game.json", "this is a save"),
        ("conform game.json", "not valid TOML"),
        ("check [/bold]", "[/bold]: cannot be read"),
    ],
)
def test_bad_input_gives_a_message_and_status_2(run, line, message):
    save_position({})
    result = run(line)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def errors_with_a_closed_pipe(line, folder):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "kotx", *line.split()]
    result = subprocess.run(command, input=b"", stdout=writer, stderr=subprocess.PIPE, cwd=folder)
    os.close(writer)
    return result.stderr


@pytest.mark.parametrize(("bots", "saves"), [("random", 0), ("human", 1)])
def test_a_closed_pipe_gives_no_traceback_and_keeps_a_persons_game(
    tmp_path, autosaves, bots, saves
):
    assert b"Error" not in errors_with_a_closed_pipe(f"play tokyo --bots {bots}", tmp_path)
    assert len([kotx.load(path) for path in autosaves()]) == saves


@pytest.mark.parametrize("line", ["simulate --games 1", "replay game.json"])
def test_a_closed_pipe_ends_a_report_in_silence(tmp_path, line):
    kotx.save(kotx.new_game("tokyo", ["rob", "kong"], record=True).record, tmp_path / "game.json")
    assert errors_with_a_closed_pipe(line, tmp_path) == b""
