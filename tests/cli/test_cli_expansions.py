"""Extra dice, table-wide cards and labels at the terminal, ours and a stranger's alike."""

import re
from pathlib import Path

import pytest
from test_cli import squeezed
from test_cli_play import meant
from weather import WEATHER

import kotx

ALL = ["anubis", "berserk", "transformation"]
OPTIONS = " ".join(f"--expansion {name}" for name in ALL)
ROLL = "1 3 3 heart smash smash berserk-double-smash fate-ankh"
SOCKS = """
[[tokyo.curses]]
name = "Sandy Socks"
basis = "adapted"
effects = [{ when = "snake", stars = -1 }]
"""


def cursed(curse="sets-storm", dice=ROLL, rob=None, **kong):
    position = {"seats": [{"berserk": "berserk" in dice, **kong}, rob or {}], "curse": curse}
    options = {"position": position, "dice": [dice], "expansions": ALL, "evolutions": False}
    return kotx.new_game("tokyo", ["king-kong", "rob"], seed=1, **options)


def windy(face="d4-strong-gust"):
    position = {"forecast": "sunshine", "forecast_discards": ["drizzle"]}
    options = {"position": position, "dice": [f"1 2 3 heart energy smash {face}"], **WEATHER}
    return kotx.new_game("tokyo", ["king-kong", "rob"], evolutions=False, **options)


@pytest.fixture
def screen(run):
    def screen(game, typed="", options=""):
        kotx.save(game, "game.json")
        return squeezed(run(f"play --resume game.json --bots human {options}", typed).out)

    return screen


def test_the_table_shows_the_curse_the_labels_and_the_extra_dice_last(screen):
    shown = screen(cursed(rob={"scarab": True, "form": "beast"}))
    assert "Curse: Set's Storm. Lose 1 health as your turn starts." in shown
    assert "Berserk, Biped Rob" in shown
    assert "Golden Scarab, Beast" in shown
    assert "#6[smash] #7[Berserk: double smash] #8[Fate: ankh]" in shown
    assert not re.search("holder:|seats:|beasts:|deck size", shown)


def test_a_strangers_deck_and_die_are_shown_and_explained_too(screen):
    shown = screen(windy(), "?forecast\n?calm\n", "--plugin weather:Weather")
    assert "Forecast: Sunshine. Gain 1 stars a turn." in shown
    assert "#7[D4: strong gust]" in shown
    assert "Deck 1 card. Discarded: Drizzle." in shown
    assert "The wind die Everyone rolls it. Its faces are calm (on 2 sides), 2 and strong" in shown


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("reroll #8", "fate-ankh"),
        ("reroll ankh", "fate-ankh"),
        ("r a", "fate-ankh"),
        ("reroll fate", "fate-ankh"),
        ("reroll Fate: ankh 1", "1 fate-ankh"),
        ("reroll double smash", "berserk-double-smash"),
        ("reroll berserk, heart", "berserk-double-smash heart"),
        ("reroll fate-ankh berserk-double-smash", "berserk-double-smash fate-ankh"),
        ("reroll s s", "smash smash"),
        ("reroll s s s", "berserk-double-smash smash smash"),
        ("keep smash* ankh", "1 3 3 heart"),
        ("keep #123456", "berserk-double-smash fate-ankh"),
    ],
)
def test_an_extra_die_is_named_by_number_by_face_or_by_its_own_name(typed, faces):
    assert meant(cursed(), typed) == f"reroll {faces}"


@pytest.mark.parametrize(
    ("face", "typed"),
    [("d4-strong-gust", "gust"), ("d4-calm", "d4"), ("d4-2", "d4-2"), ("d4-2", "#7")],
)
def test_a_strangers_die_is_named_in_the_same_ways(face, typed):
    assert meant(windy(face), f"reroll {typed}") == f"reroll {face}"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("keep skull", "You have 0 dice showing berserk-skull"),
        ("keep ankh ankh", "You have 1 die showing fate-ankh"),
        ("keep anhk", "did you mean 'ankh'"),
        ("ankh", "Say which: 'keep ankh' or 'reroll ankh'"),
    ],
)
def test_a_wrong_name_for_an_extra_die_gets_advice(typed, advice):
    with pytest.raises(kotx.IllegalAction, match=advice):
        meant(cursed(), typed)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("?curse", "Snake: lose 1 health. Deck 23 cards. Discarded: none."),
        ("?bow before", "Bow Before Ra Your maximum health is 2 lower."),
        ("?ankh", "No card can change it. Set's Storm Lose 1 health"),
        ("?skull", "Skull: lose 1 health."),
        ("?scarab", "Only the Scarab's holder can heal."),
        ("?beast", "A Beast may reroll one die"),
        ("?heart", "[heart] Heal 1, unless you are in Tokyo."),
    ],
)
def test_a_question_mark_explains_a_deck_a_card_a_face_or_a_label(screen, typed, answer):
    assert answer in screen(cursed(scarab=True), f"{typed}\n").partition(typed)[2]


def test_no_goal_of_a_hint_keeps_a_harmful_face_that_does_nothing_for_it(screen):
    shown = screen(cursed("bow-before-ra", "1 2 3 3 heart smash fate-snake"), "hint\n")
    assert re.search(r"Mean smash faces [\d.]+ keep smash The strong bot", shown)


def labels(game, *actions):
    for action in actions:
        game.apply(action)
    return [option.label.partition(": ")[2] for option in game.view(game.decider).prompt.options]


def test_one_card_has_a_label_for_each_kind_of_question():
    ankh, snake = "1 1 1 1 1 fate-ankh", "1 1 1 1 2 fate-snake"
    assert "add [heart]" in labels(cursed("raging-flood", ankh), "stop")
    assert labels(cursed("raging-flood", snake), "stop") == ["drop [1]", "drop [2]"]

    game = cursed("khepris-rebellion", f"1 {ankh}", rob={"scarab": True, "stars": 1})
    assert game.view(1).prompt.text.startswith("Khepri's Rebellion, on King Kong: ")
    assert labels(game) == ["give King Kong 1 health", "give King Kong 1 star"]
    picks = labels(game, "use khepris-rebellion star", "stop")
    assert picks == ["take the Scarab", "give Rob the Scarab"]

    game = cursed(dice="1 1 1 1 1 1 fate-river", form="beast", energy=1)
    assert "reroll [1]" in labels(game)
    assert labels(game, "stop") == ["", "change form"]


def test_a_reroll_that_a_card_restores_is_explained():
    game = cursed("buried-in-sand", "1 1 2 2 3 3 fate-ankh")
    game.apply("reroll 1")
    assert game.view(0).prompt.text == "0 rerolls left, but Buried in Sand gives you one."


@pytest.mark.slow
def test_a_game_with_all_three_is_played_replayed_and_checked(run):
    played = run(f"play {OPTIONS} --bots random --seed 1 --record game.json").out
    assert "The curse is now" in played
    assert run("replay game.json").out.split() == played.partition("\n")[2].split()
    assert "a valid record of King of Tokyo, finished" in run("check game.json").out
    assert run(f"simulate {OPTIONS} --bots random --games 2").out.startswith("2 games")


def test_the_help_names_the_bundled_expansions(run):
    assert "anubis, berserk, transformation" in squeezed(run("play --help").out)


def test_an_expansion_for_another_game_is_refused_by_its_own_name(run):
    result = run("play new-york --expansion anubis")
    assert (result.status, result.err) == (2, "--expansion: 'anubis' is for tokyo, not new-york\n")


def test_a_plugins_own_section_is_checked_once_the_plugin_is_given(run):
    Path("socks.toml").write_text(SOCKS)
    assert "unknown key 'curses'" in run("check socks.toml").err
    for option in ("--expansion anubis", "--plugin curses"):
        summary = run(f"check socks.toml {option}").out
        assert summary == "socks.toml: a valid expansion with 1 curse\n"
    Path("socks.toml").write_text(SOCKS.replace("Sandy Socks", "Set's Storm"))
    assert "is in both anubis and socks.toml" in run("check socks.toml --expansion anubis").err
