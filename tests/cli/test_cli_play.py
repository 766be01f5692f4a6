"""What a person types and sees in `kotx play`."""

import json
import re
import runpy
from pathlib import Path

import designing
import pytest
from test_cli import TEXTS, save_new_york, save_position, squeezed

import kotx
from kotx.assembly.packs import load_content
from kotx.bots import make_bot, strong
from kotx.cli.play.human import HumanPlayer
from kotx.cli.play.parsing import interpret
from kotx.cli.play.questions import default_option
from kotx.cli.screen import console
from kotx.match.updates import make_update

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


def update(game, seat=None):
    return make_update(game, game.decider if seat is None else seat, (), 0, 0)


def meant(game, typed):
    return interpret(typed, update(game))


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
        ("1", "Say which: 'keep 1' or 'reroll 1'. Or type stop."),
        ("4", "Say which: 'keep #4' or 'reroll #4'"),
        ("stpo", "Did you mean 'Stop'"),
        ("udno", "Did you mean 'undo'"),
        ("h", "could be 'hint' or 'help'"),
        ("x" * 201, "at most 200"),
    ],
)
def test_what_is_not_understood_gets_advice(play, typed, advice):
    kotx.save(tokyo({}), "game.json")
    assert advice in squeezed(play(f"{typed}\n"))


def test_at_a_roll_a_card_has_a_key_and_no_number_chooses_anything(play):
    game = tokyo({"cards": ["smoke-cloud"]})
    kotx.save(game, "game.json")
    assert "left. stop keep FACES reroll FACES reroll #1 #2 hint c1 Use Smoke" in squeezed(play())
    assert meant(game, "c1") == "use smoke-cloud"
    for typed in ("1", "2", "1 2", "1,2", "12"):
        with pytest.raises(kotx.IllegalAction, match="Say which"):
            meant(game, typed)


def test_a_long_menu_has_labels_with_their_common_start_given_once(play):
    game = tokyo({"cards": ["stretchy"], "energy": 2})
    game.apply("stop")
    kotx.save(game, "game.json")
    assert "1 Pass Use Stretchy: 2 turn 1 into 2 3 turn" in squeezed(play())
    assert meant(game, "turn 1 into heart") == "use stretchy 1 heart"


def test_new_yorks_dice_need_no_hash(play):
    save_new_york({"place": "queens"}, {"place": "lower"})
    assert meant(kotx.load("game.json"), "reroll 1 6") == "reroll celebrity energy"


def test_a_choice_may_be_shortened_but_a_stray_key_buys_nothing():
    game = tokyo({"energy": 9}, market=["extra-head", "energy-drink"])
    game.apply("stop")
    assert {meant(game, typed) for typed in ("b ex", "extra", "head")} == {"buy extra-head"}
    assert meant(game, "e") not in game.legal_actions()
    with pytest.raises(kotx.IllegalAction, match="be 'Buy Extra Head' or 'Buy Energy Drink'"):
        meant(game, "buy e")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("buy wings", "Wings costs 6, and you have 3."),
        ("wing", "Wings costs 6, and you have 3."),
        ("buy jets", "Jets is not on sale."),
        ("reroll 1", "You are not rolling now."),
        ("by hael", "Did you mean 'Buy Heal'?"),
    ],
)
def test_a_refused_choice_gets_its_reason(play, typed, answer):
    kotx.save(tokyo({"energy": 3}, market=["wings", "heal"]), "game.json")
    assert answer in play(f"stop\n{typed}\n")


def test_a_card_named_in_full_is_not_taken_for_a_cheaper_one_that_starts_alike(play):
    costs, gain = {"Gadget": 9, "Gadget Bag": 1}, {"when": "start-of-turn", "stars": 1}
    cards = [designing.card(name, gain, cost=cost) for name, cost in costs.items()]
    designing.write(Path("mine.toml"), tokyo={"cards": cards})
    position = {"seats": [{"energy": 3}, {}], "market": ["gadget", "gadget-bag"]}
    options = {"position": position, "dice": ["1 1 2 2 3 3"], "expansions": ["mine.toml"]}
    kotx.save(kotx.new_game("tokyo", KONGS, **options), "game.json")
    assert "Gadget costs 9, and you have 3." in play("stop\nbuy gadget\n")


def test_enter_resolves_new_yorks_faces_in_the_usual_order(play):
    dice = "destruction destruction ouch attack heal heal"
    city = {"stacks": {"queens": [["hospital-2"]]}, "units": {"queens": ["jet"]}}
    save_new_york({"place": "queens", "health": 5}, {"place": "lower"}, dice, **city)
    out = play("stop\n\n")
    assert (out.count("resolve next?"), "Queens" in out, "does nothing" in out) == (1, True, False)
    assert kotx.load("game.json").view(0).moment == "move"


def test_enter_passes_only_when_that_gives_nothing_up():
    assert default_option(update(tokyo({"hand": ["jet-club"]}))).label == "Pass"
    game = tokyo({"energy": 9})
    assert default_option(update(game)) is None
    game.apply("stop")
    assert default_option(update(game)) is None
    for health, passes in ((3, True), (2, False)):
        game = tokyo({"hand": ["jet-club"], "health": health}, {"place": "city"}, active=1)
        game.apply("stop")
        assert bool(default_option(update(game))) == passes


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


@pytest.mark.parametrize(("kong_types", "told"), [("stop", True), ("?wings\nstop", False)])
def test_a_rivals_card_comes_with_its_text_unless_the_reader_has_seen_it(play, kong_types, told):
    position = {"seats": [{}, {"energy": 6}], "market": ["wings"]}
    options = {"position": position, "dice": ["1 1 2 2 3 3"] * 2, "evolutions": False}
    kotx.save(kotx.new_game("tokyo", ["kong", "rob"], seed=1, **options), "game.json")
    recap = squeezed(play(f"{kong_types}\nstop\nbuy wings\n", "--bots human")).split("> ")[-2]
    assert ("buys Wings" in recap, TEXTS["wings"] in recap) == (True, told)


def test_a_rivals_evolution_comes_with_its_text(run):
    out = squeezed(run("play --seed 1 --bots human,brawler", "1\n").out)
    played = re.search(r"Gigazaur plays ([\w ]+?)(,| and)", out)[1]
    (card,) = (c for c in load_content("tokyo").evolutions["gigazaur"] if c.name == played)
    assert f"{card.name} {card.text}" in out


def test_a_resumed_game_recalls_only_the_last_round(run, play):
    run("play --no-cards --no-evolutions --seed 1 --record game.json", "stop\n1\n" * 3)
    turn = kotx.load("game.json").turn
    assert turn > 3
    assert set(re.findall(r"Turn (\d+)", play())) == {str(turn - 1), str(turn)}


def test_a_hint_names_a_choice_by_its_label(play):
    kotx.save(tokyo({"energy": 7}, market=["extra-head"]), "game.json")
    assert "bot's choice: Buy Extra Head" in play("stop\nhint\n")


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
    out = run(f"play {game} --seed 4", "hint\ncards\nhelp\ntable\n?bea\n?zz\n1\nstop\n" * 12).out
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
    screens = play("\n1\nstop\n" * 12, "--bots human").split(ERASE)
    public, private = screens[::2], screens[1::2]
    assert not re.search("leap|jet.club", "".join(public), re.I)
    assert "Saved to" in public[-1]
    owners = [re.search(r"keyboard to (King Kong \d)", screen)[1] for screen in public[:-1]]
    assert len(set(owners)) == 2
    for owner, screen in zip(owners, private, strict=True):
        seen = ("Monkey Leap" in screen, "Jet Club" in screen)
        idle = f"{owner}, you have nothing to play" in screen
        assert seen == (owner == "King Kong 1" and not idle, owner == "King Kong 2" and not idle)


def save_with_hand(game, card):
    places = ["queens", "lower"] if game == "new-york" else ["outside", "city"]
    seats = [{"place": places[0]}, {"place": places[1], "hand": [card], "health": 4}]
    position = {"active": 0, "seats": seats}
    kotx.save(kotx.new_game(game, KONGS, seed=1, position=position, cards=False), "game.json")


@pytest.fixture
def asked(monkeypatch):
    """The choices put to people who play no card, and who quit at a draw or in the fifth turn."""
    catch_up, asked, typed = HumanPlayer.catch_up, [], []

    def typing(person):
        update, recent = catch_up(person)
        asked.append((view := update.view).actions)
        if view.moment == "keep" or view.turn > 4:
            typed.append("quit")
        else:
            typed.append("pass" if "pass" in view.actions else make_bot("brawler").choose(view))
        return update, recent

    monkeypatch.setattr(HumanPlayer, "catch_up", typing)
    monkeypatch.setattr("builtins.input", lambda: str(typed.pop()) if typed else "")
    return asked


@pytest.mark.parametrize("game", ["tokyo", "new-york"])
def test_the_shared_screen_is_the_same_whichever_card_is_in_a_hand(play, terminal, asked, game):
    shared = []
    for card in ("jet-club", "monkey-leap", "son-of-kong-kiko"):
        save_with_hand(game, card)
        shared.append(play(options="--bots human").split(ERASE)[::2])
    assert shared[0] == shared[1] == shared[2]
    assert ("pass",) not in asked


def test_a_person_with_nothing_to_play_presses_enter_once_and_one_with_a_choice_does_not(play):
    for card, times in (("son-of-kong-kiko", 1), ("jet-club", 0)):
        seats = [{"place": "city"}, {}, {"hand": [card]}]
        options = {"position": {"seats": seats}, "dice": ["1 1 2 2 3 smash"], "cards": False}
        kotx.save(kotx.new_game("tokyo", ["king-kong"] * 3, seed=1, **options), "game.json")
        out = play("stop\n" + "\n" * 9, "--bots human")
        assert out.count("Pass the keyboard to King Kong 3") == 1
        assert out.count("King Kong 3, you have nothing to play") == times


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
    assert " wins " in run(line, "2\nstop\n1\n" * 2000).out


def test_the_picture_is_made_without_anything_to_fetch():
    script = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "picture.py"))
    picture = script["picture"]()
    assert "choice:" in picture
    assert re.findall(r"https?://[^\"]+", picture) == ["http://www.w3.org/2000/svg"]
