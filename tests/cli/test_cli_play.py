"""What a person types and sees in `kotx play`."""

import json
import re
import runpy
from pathlib import Path

import pytest
from test_cli import save_new_york, save_position, squeezed

import kotx
from kotx.bots import make_bot, strong
from kotx.cli.play.human import HumanPlayer
from kotx.cli.play.parsing import parse_action
from kotx.cli.play.questions import default_action, menu
from kotx.cli.screen import console

ERASE = "\x1b[H\x1b[2J\x1b[3J"
KONGS = ["king-kong", "king-kong"]


@pytest.fixture
def play(run):
    return lambda typed="", options="": run(f"play --resume game.json {options}", typed).out


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(console, "_force_terminal", True)
    monkeypatch.setattr(console, "_color_system", None)
    monkeypatch.setattr(console, "_environ", {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"})


def tokyo(kong, rob=None, dice="1 3 3 heart smash smash", **table):
    position = {"active": 0, "seats": [kong, rob or {}], **table}
    return kotx.new_game("tokyo", ["king-kong", "rob"], position=position, dice=[dice], seed=1)


def meant(game, typed):
    view = game.view(game.decider)
    return parse_action(typed, view, menu(view))


@pytest.mark.parametrize(
    ("typed", "choice"),
    [
        ("Reroll Heart, 1", "reroll 1 heart"),
        ("r 13h", "reroll 1 3 heart"),
        ("reroll #1 #4", "reroll 1 heart"),
        ("keep #2356", "reroll 1 heart"),
        ("keep 3 smash", "reroll 1 3 heart smash"),
        ("k 3* s*", "reroll 1 heart"),
        ("reroll all", "reroll 1 3 3 heart smash smash"),
        ("keep none", "reroll 1 3 3 heart smash smash"),
        ("keep all", "stop"),
        ("s", "stop"),
        ("1", "stop"),
        ("hi", "hint"),
    ],
)
def test_dice_are_named_by_face_or_by_number(typed, choice):
    assert meant(tokyo({}), typed) == choice


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("keep", "Name the dice"),
        ("keep 3 3 3", "You have 2 dice showing 3"),
        ("keep energy*", "You have 0 dice showing energy"),
        ("reroll 1 4", "type #4"),
        ("reroll #7", "#1 to #6"),
        ("reroll #1 #1", "each die once"),
        ("3 3", "Say which: 'keep 3 3' or 'reroll 3 3'"),
        ("stpo", "Did you mean 'stop'"),
        ("h", "could be hint or help"),
        ("x" * 201, "at most 200"),
    ],
)
def test_what_is_not_understood_gets_advice(typed, advice):
    with pytest.raises(kotx.IllegalAction, match=re.escape(advice)):
        meant(tokyo({}), typed)


def test_new_yorks_dice_need_no_hash(play):
    save_new_york({"place": "queens"}, {"place": "lower"})
    assert meant(kotx.load("game.json"), "reroll 1 6") == "reroll celebrity energy"


def test_a_choice_may_be_shortened_but_a_stray_key_buys_nothing():
    game = tokyo({"energy": 9}, market=["extra-head", "energy-drink"])
    game.apply("stop")
    assert {meant(game, typed) for typed in ("b ex", "extra", "head")} == {"buy extra-head"}
    for typed in ("e", "buy e"):
        with pytest.raises(kotx.IllegalAction):
            meant(game, typed)


def test_enter_passes_only_when_that_gives_nothing_up():
    assert default_action(tokyo({"hand": ["jet-club"]}).view(0)) == "pass"
    game = tokyo({"energy": 9})
    assert default_action(game.view(0)) is None
    game.apply("stop")
    assert default_action(game.view(0)) is None
    for health, choice in ((3, "pass"), (2, None)):
        game = tokyo({"hand": ["jet-club"], "health": health}, {"place": "city"}, active=1)
        game.apply("stop")
        assert default_action(game.view(0)) == choice


def test_the_table_is_not_drawn_between_rerolls(play):
    save_position({})
    out = play("reroll 1\n")
    assert (out.count("Health"), out.count("#1["), out.count("1 reroll left")) == (1, 2, 1)


def test_the_table_is_drawn_for_a_roll_that_follows_the_last_turns_reroll(play):
    save_position({}, evolutions=False, cards=False)
    assert play("reroll all\nreroll all\n", "--bots human").count("Health") == 2


def test_a_bots_turn_is_told_with_its_last_roll_alone(play):
    game = kotx.new_game(
        "tokyo",
        ["king-kong", "rob"],
        position={"active": 1, "seats": [{}, {"place": "city"}]},
        dice=["1 2 3 smash smash smash", "smash smash smash"],
        seed=1,
    )
    kotx.save(game, "game.json")
    story = "Rob rolls" + " smash" * 6 + ". King Kong loses 6 health to Rob's attack"
    assert story in squeezed(play(options="--bots human,brawler"))


def test_a_hint_gives_exact_odds_and_the_dice_to_keep(play):
    kotx.save(tokyo({"place": "city"}, {"health": 6}, "1 1 1 smash smash smash"), "game.json")
    out = squeezed(play("hint\n"))
    assert f"Claim a tower level {1 - (5 / 6) ** 6:.1%} keep 1 1 1 " in out
    assert f"Knock a rival out {(11 / 36) ** 3:.1%} keep smash smash smash " in out
    assert re.search("The strong bot's choice: (keep|stop)", out)
    assert "It puts its chance of winning at" in out


def test_a_hint_never_counts_on_rerolling_a_face_that_a_plugin_locks():
    class StickyTwos(kotx.Plugin):
        name = "sticky-twos"

        @kotx.hook
        def locked_faces(self, table, seat, faces):
            return (*faces, "2")

    dice = ["2 2 smash smash smash smash"]
    game = kotx.new_game("tokyo", KONGS, position={"active": 0}, dice=dice, plugins=[StickyTwos])
    assert strong.hint(game.view(0)).attacks == 4


@pytest.mark.parametrize("game", ["tokyo", "new-york", "race"])
def test_every_command_works_at_every_decision(run, game):
    out = run(f"play {game} --seed 4", "hint\ncards\nhelp\ntable\n?bea\n?zz\n1\n" * 12).out
    assert out.count("bot's choice: ") >= 10


def test_any_card_can_be_looked_up(play):
    save_position({})
    out = squeezed(play("?extra h\n?tower\n?wngs\n"))
    assert "Extra Head 7 energy, Keep. You roll one more die." in out
    assert "In Tokyo, 4 dice showing 1 claim the next level." in out
    assert "did you mean 'wings'" in out


def test_a_save_remembers_who_was_a_bot(run, play):
    save_position({})
    play(options="--bots human,random")
    assert "King Kong 2 (random)" in play()
    assert "King Kong 2 (human)" in play(options="--bots human")
    saved = json.loads(Path("game.json").read_text())
    Path("game.json").write_text(json.dumps({**saved, "played_by": 3}))
    assert "played_by: expected a list" in run("play --resume game.json").err


def test_a_record_remembers_who_was_a_bot(run, play):
    run("play --monsters rob,kong --bots random,human --seed 1 --record game.json")
    assert "Rob (random), Kong (human)" in play()
    assert run("replay game.json").status == 0


def test_each_hand_is_shown_only_between_its_owners_enter_and_an_erasure(play, terminal):
    hands = {"king-kong-1": {"hand": ["monkey-leap"]}, "king-kong-2": {"hand": ["jet-club"]}}
    save_position({seat: {**hand, "evolution_deck": []} for seat, hand in hands.items()})
    screens = play("\n1\n" * 12, "--bots human").split(ERASE)
    public, private = screens[::2], screens[1::2]
    assert not re.search("leap|jet.club", "".join(public), re.I)
    assert "Saved to" in public[-1]
    owners = [re.search(r"keyboard to (King Kong \d)", screen)[1] for screen in public[:-1]]
    assert len(set(owners)) == 2
    for owner, screen in zip(owners, private, strict=True):
        seen = ("Monkey Leap" in screen, "Jet Club" in screen)
        assert seen == (owner == "King Kong 1", owner == "King Kong 2")


def save_with_hand(game, card):
    places = ["queens", "lower"] if game == "new-york" else ["outside", "city"]
    seats = [{"place": places[0]}, {"place": places[1], "hand": [card], "health": 4}]
    position = {"active": 0, "seats": seats}
    kotx.save(kotx.new_game(game, KONGS, seed=1, position=position, cards=False), "game.json")


@pytest.fixture
def asked(monkeypatch):
    """The choices put to people who play no card, and who quit at a draw or in the fifth turn."""
    choose, asked, typed = HumanPlayer.choose, [], []

    def typing(person, view, news):
        asked.append(view.actions)
        if view.moment == "keep" or view.turn > 4:
            typed.append("quit")
        else:
            typed.append("pass" if "pass" in view.actions else make_bot("brawler").choose(view))
        return choose(person, view, news)

    monkeypatch.setattr(HumanPlayer, "choose", typing)
    monkeypatch.setattr("builtins.input", lambda: str(typed.pop()) if typed else "")
    return asked


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_the_shared_screen_is_the_same_whichever_card_is_in_a_hand(play, terminal, asked, game):
    shared = []
    for card in ("jet-club", "monkey-leap", "son-of-kong-kiko"):
        save_with_hand(game, card)
        shared.append(play(options="--bots human").split(ERASE)[::2])
    assert shared[0] == shared[1] == shared[2]
    assert ("pass",) in asked


def test_a_person_alone_with_bots_is_not_asked_only_to_pass(play, asked):
    save_with_hand("tokyo", "son-of-kong-kiko")
    play(options="--bots brawler,human")
    assert asked
    assert ("pass",) not in asked


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_people_at_one_keyboard_finish_a_game(run, game):
    line = (
        f"play {game} --monsters king-kong,king-kong,king-kong --bots human,human,random --seed 5"
    )
    assert " wins " in run(line, "2\n1\n" * 2000).out.splitlines()[-1]


def test_the_picture_is_made_without_anything_to_fetch():
    script = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "picture.py"))
    picture = script["picture"]()
    assert "choice:" in picture
    assert re.findall(r"https?://[^\"]+", picture) == ["http://www.w3.org/2000/svg"]
