"""The pack file is the one source of the pack's facts, and a user may bring their own."""

from pathlib import Path

import attrs
import pytest
from playing import NOTHING, duel, play, seat

import kotx
from kotx.embed import GainStars, Pack
from kotx.formats.files import bundled_text
from kotx.kaiju import Ability
from kotx.kaiju.runtime.occasions import OCCASIONS

BUNDLED = bundled_text("kingkong_pack.toml")
CITY = {"place": "city"}


@pytest.fixture
def pack(tmp_path):
    """Writes the bundled pack, with each (old, new) replaced and some text added."""

    def write(*edits, more="", text=BUNDLED, **how):
        for old, new in edits:
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "mine.toml").write_text(text + more, **{"encoding": "utf-8", **how})
        return tmp_path / "mine.toml"

    return write


def card(
    effects, name="Mine", kind="permanent", play="any-time", monster="king-kong", game="tokyo"
):
    return f"""
[[{game}.evolutions.{monster}]]
name = "{name}"
kind = "{kind}"
play = "{play}"
basis = "adapted"
effects = [{{ {effects} }}]
"""


def one_turn(kong, rival=None, dice=NOTHING, choices=(), **options):
    """The game after a turn in which these choices are taken, and otherwise nothing is done."""
    return through_a_turn(duel(kong, rival, dice=[dice], stepwise=True, **options), choices)


def through_a_turn(game, choices):
    game.apply("begin")
    while not game.over and "begin" not in (actions := game.legal_actions()):
        game.apply(next((choice for choice in choices if choice in actions), actions[0]))
    return game


def faults(path):
    with pytest.raises(kotx.BadInput) as refusal:
        duel(pack=path)
    assert refusal.value.source == str(path)
    return refusal.value.faults


# Editing it changes the game.


@pytest.mark.parametrize(
    ("edit", "kong", "dice", "key", "printed", "edited"),
    [
        (("count = 4", "count = 2"), CITY, NOTHING, "levels", [], ["bottom"]),
        (('face = "1"', 'face = "2"'), CITY, "1 1 1 1 2 3", "levels", ["bottom"], []),
        (("heal = 1 }", "stars = 3 }"), CITY | {"levels": ["bottom"]}, NOTHING, "stars", 2, 5),
        (
            ("alike = 4, stars = 1", "alike = 2, stars = 4"),
            CITY | {"evolutions": ["8th-wonder-of-the-world"]},
            *(NOTHING, "stars", 2, 6),
        ),
        (
            ("hearts = 3", "hearts = 1"),
            {"evolution_deck": ["monkey-leap"]},
            *("1 1 2 2 3 heart", "hand", [], ["monkey-leap"]),
        ),
    ],
)
def test_editing_the_pack_changes_the_game(pack, edit, kong, dice, key, printed, edited):
    assert seat(one_turn(kong, dice=dice, pack=pack()), 0)[key] == printed
    assert seat(one_turn(kong, dice=dice, pack=pack(edit)), 0)[key] == edited


def test_beautys_extra_dice_come_from_the_pack(pack):
    assert len(duel({"beauty": True}).view(0).dice) == 7
    more = pack(("extra_dice = 1", "extra_dice = 3"))
    assert len(duel({"beauty": True}, pack=more).view(0).dice) == 9


def test_a_behaviours_figures_come_from_the_pack(pack):
    fewer = pack(("dice = 6, needs", "dice = 2, needs"))
    game = duel({"hand": ["islander-sacrifice"]}, pack=fewer, chance="manual", cards=False)
    game.apply("play islander-sacrifice")
    assert game.chance.count == 2


@pytest.mark.parametrize("monster", ["gigazaur", "big-moth"])
def test_any_monster_may_be_given_a_deck(pack, monster):
    listed = ("version = 1", 'version = 1\nmonsters = ["Big Moth"]')
    mine = pack(listed, more=card("energy = 5", kind="temporary", monster=monster))
    game = kotx.new_game("tokyo", [monster, None], pack=mine, first=0, seed=1)
    events = game.apply("play mine")
    assert str(events[0]).endswith("plays Mine (our adaptation).")
    assert seat(game, 0)["energy"] == 5


# The vocabulary. King Kong starts in Tokyo with 5 health, so his turn pays 2 stars.

HIT = "1 1 2 2 3 smash"
HURT = CITY | {"health": 5}
OWN_TURN = [
    ('when = "played", stars = 3', {"stars": 5}, {"stars": 0}),
    ("stars = -9", {"stars": 0}, {}),
    ("heal = 2", {"health": 7}, {}),
    ("heal_fully = true", {"health": 10}, {}),
    ("skip_turn = true", {"skips": 1}, {}),
    ('to = "others", damage = 3', {"health": 5}, {"health": 6}),
    ('to = "everyone", energy = 3', {"energy": 3}, {"energy": 3}),
    ("inside = true, energy = 1", {"energy": 1}, {}),
    ("inside = false, energy = 1", {"energy": 0}, {}),
    ("leave = true", {"stars": 3}, {"health": 10}),  # he hits nobody, and enters again
    ('when = "roll", add = ["smash", "energy"]', {"energy": 1}, {"health": 8}),
    ('when = "roll", rolled = { 1 = 2, smash = 1 }, energy = 1', {"energy": 1}, {}),
    ('when = "roll", rolled = { 1 = 2, smash = 2 }, energy = 1', {"energy": 0}, {}),
    ('when = "roll", alike = 2, energy = 1', {"energy": 1}, {}),
    ('when = "roll", alike = 3, energy = 1', {"energy": 0}, {}),
    ('when = "end-of-turn", per = "2", energy = 3', {"energy": 6}, {}),
    ('when = "wounding", energy = 1', {"energy": 1}, {}),
    ('when = "wounded", energy = 1', {"energy": 0}, {}),
    ('given = "city", energy = 1', {"energy": 1}, {}),
    ('given = "bay", energy = 1', {"energy": 0}, {}),
    ('when = "attack", to = "them", energy = 2', {"energy": 0}, {"energy": 2}),
    ('when = "damaging", to = "them", energy = 2', {"energy": 0}, {"energy": 2}),
    ('when = "damaging", least = 2, energy = 1', {"energy": 0}, {}),
    ('damage = 2 }, { when = "damaged", least = 2, energy = 1', {"energy": 1}, {}),
    ('damage = 2 }, { when = "wounded", energy = 1', {"energy": 0}, {}),
    ('to = "others", damage = 10 }, { when = "zero", energy = 3', {"energy": 3}, {"health": 0}),
    ('to = "others", damage = 10 }, { when = "rescued", energy = 3', {"energy": 0}, {"health": 0}),
    ('leave = true }, { when = "enter", energy = 2', {"energy": 2}, {}),
    ('leave = true }, { when = "yield", energy = 2', {"energy": 0}, {}),
    ('heal = 1 }, { when = "always", extra_healing = 2', {"health": 8}, {}),
]
RIVALS_TURN = [
    ('when = "wounded", energy = 1', "any-time", {"energy": 1}),
    ('when = "wounding", energy = 1', "any-time", {"energy": 0}),
    ('when = "damaged", energy = 1', "any-time", {"energy": 1}),
    ('when = "yield", energy = 2', "any-time", {"energy": 2}),
    ("revive = 7", "at-zero", {"health": 7}),
    ("energy = 1", "after-yield", {"energy": 1, "place": "outside"}),
    ("enter = true", "before-enter", {"stars": 1, "place": "city"}),
]
IN_PLAY = [
    ('when = "always", dice = -2', lambda game: len(game.view(0).dice) == 4),
    ('when = "always", max_health = 2', lambda game: game.view(0).me.max_health == 12),
    ('when = "start-of-turn", energy = 2', lambda game: game.view(0).me.energy == 2),
    ('when = "start-of-turn", win = true', lambda game: game.winners == [0]),
    ('when = "always", rolls = 2', lambda game: game.view(0).rolls_left == 4),
    ('when = "always", locked = ["1"]', lambda game: "reroll 1" not in game.legal_actions()),
    ('when = "start-of-turn", extra_turn = true', lambda game: "extra_turns" in game.position()),
]
IN_NEW_YORK = [
    ('when = "destroy", energy = 1', "destruction destruction", 2),
    ('when = "destroy", of = ["high-rise-1"], energy = 1', "destruction heal", 1),
    ('when = "destroy", of = ["jet", "tank"], energy = 1', "destruction heal", 0),
    ('when = "superstar", energy = 3', "celebrity celebrity celebrity", 3),
    ('when = "superstar", energy = 3', "celebrity celebrity", 0),
    ('when = "end-of-turn", given = "destroyed-high-rise-1", energy = 1', "destruction", 1),
]
ON_BUYING = 'when = "purchase", energy = 2'


@pytest.mark.parametrize(("effects", "kong", "rival"), OWN_TURN)
def test_a_card_played_in_its_owners_turn(pack, effects, kong, rival):
    mine = pack(more=card(effects))
    game = one_turn(HURT | {"hand": ["mine"]}, dice=HIT, choices=["play mine"], pack=mine)
    assert seat(game, 0)["evolutions"] == ["mine"]
    assert kong.items() <= seat(game, 0).items()
    assert rival.items() <= seat(game, 1).items()


@pytest.mark.parametrize(("effects", "moment", "kong"), RIVALS_TURN)
def test_a_card_played_in_an_attackers_turn(pack, effects, moment, kong):
    mine = pack(more=card(effects, play=moment))
    given = CITY | {"hand": ["mine"], "health": 1 if moment == "at-zero" else 5}
    game = one_turn(given, dice=HIT, choices=["play mine", "yield"], active=1, pack=mine)
    assert seat(game, 0)["evolutions"] == ["mine"]
    assert kong.items() <= seat(game, 0).items()


@pytest.mark.parametrize(("effects", "holds"), IN_PLAY)
def test_a_card_in_play_as_its_owners_turn_starts(pack, effects, holds):
    mine = pack(more=card(effects))
    dice = [] if "dice =" in effects else [NOTHING]
    assert holds(duel({"evolutions": ["mine"]}, pack=mine, dice=dice))
    assert not holds(duel({}, {}, pack=mine, dice=dice))


@pytest.mark.parametrize(("effects", "dice", "energy"), IN_NEW_YORK)
def test_a_card_in_play_in_new_york(pack, effects, dice, energy):
    seats = [{"place": "queens", "evolutions": ["mine"]}, {"place": "lower"}]
    position = {"seats": seats, "stacks": {"queens": [["high-rise-1"], ["high-rise-1"]]}}
    options = {"pack": pack(more=card(effects, game="new-york")), "stepwise": True}
    throw = dice + " attack" * (6 - len(dice.split()))
    game = kotx.new_game(
        "new-york", ["king-kong", "rob"], position=position, dice=[throw], **options
    )
    assert seat(through_a_turn(game, ()), 0)["energy"] == energy


def test_a_card_in_play_as_its_owner_buys(pack):
    position = {"seats": [{"evolutions": ["mine"], "energy": 7}], "market": ["extra-head"]}
    mine = pack(more=card(ON_BUYING))
    game = one_turn(None, choices=["buy extra-head"], position=position, pack=mine)
    assert (seat(game, 0)["cards"], seat(game, 0)["energy"]) == (["extra-head"], 2)


def test_the_manual_has_every_word_of_the_vocabulary():
    page = (Path(__file__).parents[2] / "docs" / "reference" / "pack-file.md").read_text("utf-8")
    words = [*attrs.fields_dict(Ability), *OCCASIONS]
    assert [word for word in words if f"`{word}`" not in page and f"`{word} =" not in page] == []


# Faults.


def test_every_fault_is_listed_with_its_place_and_what_was_meant(pack):
    found = faults(
        pack(
            ("extra_dice", "extra_dise"),
            ("hearts = 3", 'hearts = "3"'),
            ('face = "1"', 'face = "smsh"'),
            ("heal = 1, energy = 1", "heal = 1, enrgy = 1"),
            ('add = ["smash"]', 'ad = ["smash"]'),
            ('behaviour = "hunt-for-beauty"', 'behaviour = "hunt-for-booty"'),
        )
    )
    deck = "tokyo.evolutions.king-kong"
    assert set(found) == {
        "beauty: the key 'extra_dice' is missing",
        "beauty: unknown key 'extra_dise'; did you mean 'extra_dice'?",
        "power_up.hearts: expected a whole number from 1 to 20, not '3'",
        "tokyo.tower.face: unknown face 'smsh'; did you mean 'smash'?",
        "tokyo.tower.levels['middle']: unknown key 'enrgy'; did you mean 'energy'?",
        f"{deck}['Jet Club'].effects[#1]: unknown key 'ad'; did you mean 'add'?",
        f"{deck}['It Was Beauty Killed the Beast'].behaviour: "
        "unknown behaviour 'hunt-for-booty'; did you mean 'hunt-for-beauty'?"
        " (to add one, install it or pass it in plugins)",
    }


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("version = 1", "version = 2"), "newer version of kotx"),
        (("[tokyo.tower]", "[tokio.tower]"), "did you mean 'tokyo'"),
        (("[tokyo.tower]", "[tokyo.tower"), "not valid TOML"),
        (("[power_up]", "[tokyo.power_up]"), "unknown key 'power_up'"),
        (("evolutions.king-kong]]", "evolutions.king-kung]]"), "did you mean 'king-kong'"),
        (("count = 4", "count = 21"), "count: expected a whole number from 1 to 20"),
        (("count = 4", "count = 4\nCount = 5"), "given twice"),
        (('"middle"', '"bottom"'), "two levels have the same name"),
        (('name = "top"', 'name = "top", heal = 1'), "pays no bonus"),
        (("levels = [", "levels = [" + '{ name = "x" },' * 18), "1 to 20 levels, not 21"),
        (('"Jet Club"', '"Monkey leap!"'), "already has the id 'monkey-leap'"),
        (('"Jet Club"', f'"{"x" * 81}"'), "at most 80 characters"),
        (("dice = 6, needs = 2", "dice = 6"), "the key 'needs' is missing"),
        (('basis = "rulebook"', ""), "the key 'basis' is missing"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_cause(pack, edit, cause):
    assert cause in "\n".join(faults(pack(edit)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (card("inside = true"), "it does nothing"),
        (card("stars = 100"), "from -99 to 99"),
        (card("dice = 1"), 'dice needs when = "always"'),
        (card('when = "always", stars = 1'), 'stars cannot have when = "always"'),
        (card('add = ["1"]'), 'add needs when = "roll"'),
        (card("alike = 3, stars = 1"), 'need when = "roll", "after-roll" or'),
        (card('to = "others", win = true'), "for the owner alone"),
        (card('to = "them", stars = 1'), "involves no other monster"),
        (card("least = 2, stars = 1"), "least needs a loss of health"),
        (card('given = "queens", stars = 1'), "unknown fact 'queens'"),
        (card("revive = 4"), 'play = "at-zero"'),
        (card("enter = true"), 'play = "before-enter"'),
        (card('when = "roll", stars = 1', kind="temporary"), 'needs kind = "permanent"'),
    ],
    ids=lambda text: "card" if "[[" in text else text,
)
def test_a_card_that_could_not_work_is_refused(pack, text, cause):
    (fault,) = faults(pack(more=text))
    assert fault.startswith("tokyo.evolutions.king-kong['Mine'].effects[#1]")
    assert cause in fault


@pytest.mark.parametrize(
    ("game", "effects", "lacking"),
    [
        ("tokyo", 'when = "attack", stars = 1', "on_attack"),
        ("tokyo", 'when = "yield", stars = 1', "on_move"),
        ("tokyo", ON_BUYING, "on_purchase"),
        ("tokyo", 'when = "always", rolls = 1, extra_healing = 1', "gain and roll_count"),
        ("tokyo", "extra_turn = true", "extra_turn"),
        ("new-york", 'when = "destroy", stars = 1', "on_destroy"),
        ("new-york", 'when = "superstar", stars = 1', "on_superstar"),
        ("new-york", 'given = "queens", stars = 1', 'given = "queens"'),
    ],
)
def test_a_card_that_no_host_could_serve_is_named_at_set_up(pack, game, effects, lacking):
    mine = pack(more=card(effects, game=game))
    with pytest.raises(kotx.BadInput) as refusal:
        Pack(game, ["king-kong", None], pack=mine)
    assert [*refusal.value.faults] == [
        f"mine cannot work in a host: there is no call for {lacking}",
        "play without the cards: leave_out=['mine']",
    ]
    without = Pack(game, ["king-kong", None], pack=mine, leave_out=["mine"])
    assert len(without.position()["seats"]["king-kong"]["evolution_deck"]) == 8


def test_a_host_is_served_the_words_that_its_calls_can_carry(pack):
    effects = 'when = "always", given = "tokyo", locked = ["1"] }, { when = "wounded", stars = 1'
    position = {"active": 0, "seats": [{"evolutions": ["mine"]}]}
    hosted = Pack("tokyo", ["king-kong", None], pack=pack(more=card(effects)), position=position)
    table = [{"health": 9, "inside": True}, {"health": 9, "inside": False}]
    assert hosted.locked_faces(table) == ("1",)
    assert hosted.locked_faces(table[::-1]) == ()
    assert hosted.on_damage(table, 0, 1, source=1, attack=True) == [GainStars(0, 1, "Mine")]


def test_an_empty_pack_and_an_endless_deck_are_refused(pack):
    assert "the pack is empty" in faults(pack(text=""))[0]
    cards = "".join(card("stars = 1", name=f"Card {n}") for n in range(193))
    assert "at most 200 cards, not 201" in faults(pack(more=cards))[0]


def test_a_pack_as_people_save_it_gives_the_same_game(pack):
    untidy = pack(
        ("[tokyo.tower]", "[tokyo.Tower]"),
        ("[power_up]", "[Power-Up]"),
        ('face = "1"', "Face = 1"),
        ('monster = "king-kong"', 'monster = "King Kong"'),
        ('kind = "permanent"', 'KIND = " Permanent "'),
        ('add = ["smash"]', 'Add = ["Smash"]'),
        ('"Jet Club"', '" Jet  Club "'),
        encoding="utf-8-sig",
        newline="\r\n",
    )
    kong = CITY | {"evolutions": ["jet-club"], "beauty": True}
    assert duel(kong, pack=untidy).view(0) == duel(kong).view(0)
    assert play(duel(kong, pack=untidy)) == play(duel(kong))


def test_a_card_that_waits_for_what_its_game_lacks_is_refused():
    text = """
        power_up = { hearts = 3, draw = 2, basis = "ruling" }
        [[tokyo.evolutions.rob]]
        name = "Wrecker"
        kind = "permanent"
        effects = [{ when = "destroy", stars = 1 }]
        basis = "adapted"
    """
    with pytest.raises(kotx.BadInput, match='"destroy" never happens in tokyo'):
        kotx.assembly.packs.load_content("tokyo", ("mine.toml", text), strict=True)
