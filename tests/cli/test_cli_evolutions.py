"""Every monster's evolutions at the command line: the options, the notices and the prompts."""

import json
import random
from pathlib import Path

import pytest
from test_cli_play import ERASE, play, terminal, update  # noqa: F401

import kotx
from kotx.assembly.packs import load_content
from kotx.cli.play.human import draw_table
from kotx.cli.play.questions import question
from kotx.cli.screen import console

# ruff: noqa: F811
STAND_IN = "are a stand-in deck: our adaptation"
MY_DECK = """
version = 1
[[tokyo.evolutions.rob]]
name = "Spare Parts"
text = "Heal 2."
kind = "temporary"
effects = [{ heal = 2 }]
basis = "rulebook"
"""


def shown(*parts):
    with console.capture() as capture:
        for part in parts:
            console.print(part)
    return " ".join(capture.get().split())


def test_the_stand_in_is_marked_by_every_command(run):
    played = run("play --monsters rob,mantis --bots brawler --seed 1 --record game.json")
    later = ["replay game.json", "check game.json", "simulate --monsters rob,mantis --games 1"]
    for result in (played, *map(run, later)):
        assert f"Rob and Mantis {STAND_IN}" in result.out
        assert "[[tokyo.evolutions.mantis]]" in result.out


def test_the_notice_says_truly_how_to_replace_the_stand_in(run):
    line = "simulate --monsters rob,gigazaur --games 1 --draft"
    assert f"of Rob {STAND_IN}" in run(line).out
    Path("mine.toml").write_text(MY_DECK)
    result = run(f"{line} --expansion mine.toml")
    assert "1 game" in result.out
    assert "adaptation" not in result.out


def test_simulate_passes_on_the_decks_and_the_draft(run):
    monsters, decks = ["alienoid", "gigazaur", "rob"], ["alienoid", "gigazaur"]
    line = f"--monsters {','.join(monsters)} --evolutions-for {','.join(decks)} --draft"
    report = json.loads(run(f"simulate {line} --games 6 --jobs 2 --json").out)
    summary = kotx.simulate("tokyo", monsters, games=6, evolutions=decks, draft=True)
    assert (report["wins"], report["mean_turns"]) == ([*summary.wins], summary.mean_turns)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--evolutions-for gigazor", "did you mean 'gigazaur'"),
        ("--evolutions-for rob --no-evolutions", "switched off"),
        ("--draft --no-evolutions", "switched off"),
        ("race --draft", "no such option"),
        ("race --skip-passes", "--skip-passes: the race has no such option"),
    ],
)
def test_options_that_cannot_be_met_are_refused(run, options, message):
    assert message in run(f"play {options}").err


def test_simulate_passes_on_skip_passes(run):
    report = json.loads(run("simulate --skip-passes --bots random --games 4 --json").out)
    summary = kotx.simulate("tokyo", ["king-kong", "gigazaur"], "random", 4, skip_passes=True)
    assert (report["turns"], summary.conditions["skip_passes"]) == (summary.turns, True)


@pytest.mark.parametrize("skip", [False, True])
def test_a_resumed_game_hands_over_the_keyboard_for_a_forced_pass_unless_it_skips_them(play, skip):
    position = {"active": 0, "seats": [{}, {"hand": ["king-of-skull-island"]}]}
    options = {"position": position, "dice": ["1 1 2 2 3 3"], "cards": False, "skip_passes": skip}
    game = kotx.new_game("tokyo", ["rob", "king-kong"], evolutions=["king-kong"], seed=1, **options)
    kotx.save(game, "game.json")
    before = play("stop\n", "--bots human").partition("Pass the keyboard to King Kong")[0]
    assert (kotx.load("game.json").turn, "Rob> stop" in before) == (2 if skip else 1, True)


def test_draft_picks_are_secret_at_one_keyboard(play, terminal):
    game = kotx.new_game("tokyo", ["gigazaur", "alienoid"], seed=1, draft=True)
    kotx.save(game, "game.json")
    mine, theirs = (game.view(seat).plugins["evolutions"] for seat in (0, 1))
    screens = play("\n1\n\n1\n\nquit\n", "--bots human").split(ERASE)
    first, second, third = (screen for screen in screens if "do you draft" in screen)
    for seen, own, other in ((mine, first, second), (theirs, second, first)):
        names = [f"Keep {seen.cards[0][card].name}" for card in seen.drawn]
        assert all(name in own and name not in other for name in names)
    assert "Picked" in third
    assert mine.cards[0][mine.drawn[0]].text[:20] in " ".join(first.split())


def test_deep_dives_cards_are_secret_at_one_keyboard(play, terminal):
    seats = [{"hand": ["deep-dive"]}, {"hand": ["alien-scourge"]}]
    position = {"active": 0, "seats": seats, "market": [], "deck": ["wings", "jets", "herbivore"]}
    game = kotx.new_game("tokyo", ["space-penguin", "alienoid"], position=position, seed=1)
    game.apply("play deep-dive")
    kotx.save(game, "game.json")
    assert "Jets" not in shown(draw_table(update(game, 1)))
    *before, mine, after = play("\nquit\n", "--bots human").split(ERASE)
    assert "Use Deep Dive: take Wings" in mine
    assert "Jets" in mine
    assert "Jets" not in "".join([*before, after])


def test_lent_marked_and_copied_evolutions_are_on_the_table():
    seats = {
        "space-penguin": {
            "evolutions": ["freeze-ray", "icy-reflection"],
            "lent": {"freeze-ray": "meka-dragon"},
            "copying": {"icy-reflection": "target-acquired"},
        },
        "meka-dragon": {
            "evolutions": ["target-acquired"],
            "marks": {"target-acquired": ["space-penguin"]},
        },
    }
    game = kotx.new_game("tokyo", [*seats], position={"active": 0, "seats": seats}, seed=1)
    table = shown(draw_table(update(game, 0)))
    assert "Freeze Ray (from Space Penguin)" in table
    assert "Icy Reflection (as Target Acquired)" in table
    assert "Target Acquired (Space Penguin)" in table


@pytest.mark.parametrize("monster", sorted(load_content("tokyo").evolutions.keys() - {"stand-in"}))
def test_every_question_has_a_sentence_and_every_evolution_its_text(monster):
    cards = {card.id: card for card in load_content("tokyo").evolutions[monster]}
    position = {"active": 0, "seats": [{"hand": [*cards], "energy": 9}, {"energy": 9}, {}]}
    game = kotx.new_game("tokyo", [monster, "rob", "mantis"], position=position, seed=1)
    luck = random.Random(1)
    while not game.over and game.turn < 13:
        view = game.view(game.decider)
        offered = [a for a in view.actions if a.verb in ("play", "use") and a.args[0] in cards]
        if offered:
            asked = shown(*question(update(game)))
            assert "What do you do?" not in asked
            for choice in offered if view.seat == 0 else ():
                assert cards[choice.args[0]].text in asked or len(choice.args) > 1
        game.apply(luck.choice(offered or view.actions))
