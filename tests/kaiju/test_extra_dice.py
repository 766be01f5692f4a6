"""A plugin's own die is thrown, rerolled, counted and saved like the game's."""

from collections import Counter

import attrs
import pytest
from designing import card, turn, write
from designing import duel as duel_with
from playing import NOTHING, duel, seat

import kotx
from kotx.kaiju import ChangeDice, Die, Plugin, hook

STORM = Die(
    "storm",
    "the storm die",
    ("storm-calm", "storm-calm", "storm-calm", "storm-bolt"),
    {"storm-bolt": ("smash", "energy")},
)


def with_die(die):
    class Storm(Plugin):
        name = "storm"
        new_dice = (die,)

        @hook
        def extra_dice(self, table, seat, dice):
            return (*dice, "storm")

    return Storm


Storm = with_die(STORM)
BARE = {"plugins": [Storm], "evolutions": False, "cards": False}


def test_a_repeated_side_is_as_likely_as_its_sides_and_all_throws_sum_to_one():
    game = duel(dice=[f"{NOTHING} storm-calm"], chance="manual", **BARE)
    game.apply("reroll storm-calm")
    assert game.chance.outcomes() == {"roll storm-bolt": 0.25, "roll storm-calm": 0.75}
    game.apply("roll storm-bolt")
    game.apply("reroll 1 1 storm-bolt")
    outcomes = game.chance.outcomes()
    assert sum(outcomes.values()) == pytest.approx(1)
    assert outcomes["roll 1 2 storm-calm"] == pytest.approx(2 / 36 * 3 / 4)


@pytest.mark.parametrize("answer", ["roll 1 2", "roll storm-calm storm-calm", "roll storm-calm"])
def test_a_throw_needs_one_face_from_each_die(answer):
    game = duel(dice=[f"{NOTHING} storm-calm"], chance="manual", **BARE)
    game.apply("reroll 1 storm-calm")
    with pytest.raises(kotx.IllegalAction, match="2 dice, one of them storm-calm or storm-bolt"):
        game.apply(answer)


def test_seeded_throws_follow_the_sides_and_leave_the_ordinary_dice_alone():
    thrown = Counter()
    for seed in range(400):
        dice = duel(seed=seed, **BARE).view(0).dice
        (extra,) = [face for face in dice if face in STORM.sides]
        plain = duel(seed=seed, evolutions=False, cards=False).view(0).dice
        assert sorted([*plain, extra]) == [*dice]
        thrown[extra] += 1
    assert 70 < thrown["storm-bolt"] < 130


def test_a_face_resolves_as_the_faces_that_it_counts_as():
    game = duel(None, {"place": "city"}, dice=["smash 1 1 2 2 energy storm-bolt"], **BARE)
    game.apply("stop")
    assert (seat(game, 0)["energy"], seat(game, 1)["health"]) == (2, 8)


@pytest.mark.parametrize(
    ("condition", "stars"),
    [
        ({"rolled": {"storm-bolt": 1}}, 1),
        ({"rolled": {"storm-calm": 1}}, 0),
        ({"rolled": {"smash": 2}}, 1),
        ({"per": "smash"}, 2),
        ({"per": "storm-bolt"}, 1),
    ],
)
def test_a_card_reads_the_face_and_what_it_counts_as(tmp_path, condition, stars):
    mine = card("Mine", {"when": "roll", "stars": 1, **condition})
    path = write(tmp_path / "mine.toml", tokyo={"cards": [mine]})
    dice = ["smash 1 1 2 2 3 storm-bolt"]
    options = {"dice": dice, "plugins": [Storm], "evolutions": False}
    game = duel_with(path, {"cards": ["mine"]}, {"place": "city"}, **options)
    assert turn(game)[0]["stars"] == stars


def test_no_rule_changes_a_die_that_is_not_changeable():
    class Meddler(Plugin):
        name = "meddler"

        @hook
        def before_resolve(self, table, event):
            yield ChangeDice(0, ("storm-calm",), ("smash",))

    fixed = with_die(attrs.evolve(STORM, changeable=False))
    game = duel(dice=[f"{NOTHING} storm-calm"], **BARE | {"plugins": [fixed, Meddler]})
    assert "reroll storm-calm" in game.legal_actions()
    with pytest.raises(kotx.PluginError, match="changed the storm die, which no rule may change"):
        game.apply("stop")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sides": ()}, "it has no sides"),
        ({"sides": ("calm", "storm-bolt")}, "begin with 'storm-', not 'calm'"),
        ({"worth": {"storm-blot": 1}}, "unknown face 'storm-blot'; did you mean 'storm-bolt'"),
        ({"counts_as": {"storm-bolt": "smash"}}, "storm-bolt counts as a tuple of the faces"),
        ({"counts_as": {"storm-bolt": ("attack",)}}, "storm-bolt counts as a tuple of the faces"),
    ],
)
def test_a_faulty_die_is_refused_as_the_game_is_set_up(changes, message):
    with pytest.raises(kotx.PluginError, match=f"storm.new_dice: the storm die: .*{message}"):
        duel(plugins=[with_die(attrs.evolve(STORM, **changes))])
