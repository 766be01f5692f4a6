"""Every gain passes through one value hook, and is reported by one trigger."""

import pytest
from playing import duel, seat

from kotx.kaiju import Plugin, Said, Stage, hook, replace

ROLL = "3 3 3 heart energy energy"


class Hears(Plugin):
    name = "hears"

    @hook
    def on_gain(self, table, event):
        yield Said(event.seat, f"heard {event.amount} {event.kind} {event.cause} {event.source}")


def changing(change):
    class Changes(Plugin):
        name = "changes"

        @hook(order=Stage.LAST)
        def gain(self, table, seat, gain):
            return change(gain)

    return Changes


def roll(*plugins, kong=None):
    kong = {"health": 9, **(kong or {})}
    game = duel(
        kong, {"place": "city", "health": 5}, dice=[ROLL], plugins=plugins, evolutions=False
    )
    events = game.apply("stop")
    return game, [event.words for event in events if isinstance(event, Said)]


def test_a_rule_hears_what_was_really_gained_of_each_kind():
    _, heard = roll(Hears, kong={"cards": ["regeneration", "friend-of-children"]})
    assert heard[:3] == [f"heard {gain} dice None" for gain in ("3 stars", "1 health", "3 energy")]


@pytest.mark.parametrize(
    ("kind", "left"), [("stars", (10, 0, 2)), ("health", (9, 3, 2)), ("energy", (10, 3, 0))]
)
def test_a_rule_can_bar_each_kind(kind, left):
    game, _ = roll(changing(lambda gain: replace(gain, amount=0) if gain.kind == kind else gain))
    assert {event.kind for event in game.events if event.tag == "event.gain-barred"} == {kind}
    assert tuple(seat(game, 0)[key] for key in ("health", "stars", "energy")) == left


def test_a_gain_that_is_passed_on_comes_from_the_monster_that_would_have_had_it():
    passes = changing(lambda gain: replace(gain, seat=1) if gain.kind == "health" else gain)
    game, heard = roll(passes, Hears)
    assert (seat(game, 0)["health"], seat(game, 1)["health"]) == (9, 6)
    assert "heard 1 health dice 0" in heard
