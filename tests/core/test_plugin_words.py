"""A plugin's words and keys, in positions and in cases."""

from typing import Annotated

import attrs
import pytest

import kotx
from kotx.conformance import check, read_cases
from kotx.formats.reading import known
from kotx.kaiju import Offer, Plugin, hook
from kotx.testing import check_plugin


@attrs.frozen
class Orbit:
    laps: int = 0
    place: str = "moon"


class Rocket(Plugin[Orbit]):
    name = "rocket"
    new_verbs = ("launch",)
    table_keys = {"orbit": Orbit, "over": Annotated[str, known("place")]}  # noqa: RUF012

    def words(self):
        return dict.fromkeys(("place", "card", "level", "token", "seat", "space"), ("moon",))

    def start(self, table, position):
        return position.table.get("orbit", Orbit(place=position.table.get("over", "moon")))

    def describe_table(self, table):
        return {"orbit": attrs.asdict(self.state(table))}

    @hook
    def before_roll(self, table, moment):
        if (orbit := self.state(table)).laps == 1:
            yield Offer(table.active, "launch moon", self.store(Orbit(2, orbit.place)))


def start(**position):
    return kotx.new_game("tokyo", ["king-kong", "rob"], plugins=[Rocket], position=position)


def test_the_games_words_stay():
    seats = start(seats={"rob": {"place": "city", "cards": ["jets"]}}).position()["seats"]
    assert (seats["rob"]["place"], seats["rob"]["cards"]) == ("city", ["jets"])


@pytest.mark.parametrize("place", ["moon", "city"])
def test_its_keys_take_its_words_and_the_games(place):
    assert start(over=place).position()["orbit"]["place"] == place


@pytest.mark.parametrize(
    "keys", [{"place": "moon"}, {"cards": ["moon"]}, {"levels": ["moon"]}, {"tokens": {"moon": 1}}]
)
def test_the_games_keys_refuse_its_words(keys):
    with pytest.raises(kotx.BadInput, match=r"unknown \w+ 'moon'"):
        start(seats={"rob": keys})


CASE = """
[[case]]
id = "launch"
says = "A launch is a lap."
game = "tokyo"
seats = ["a", "b"]
orbit = { place = "city", laps = 1 }

[[case.turn]]
by = "a"
dice = "1 1 2 2 3 3"
choices = ["a launch moon"]
expect.table.orbit = { place = "city", laps = 2 }
"""


def test_a_case_gives_and_expects_its_table_keys():
    def run(text):
        return check(*read_cases(text, plugins=[Rocket]))

    assert run(CASE) is None
    assert "table.orbit should be" in run(CASE.replace("laps = 2", "laps = 3"))
    with pytest.raises(kotx.BadInput, match="unknown key 'orbt'; did you mean 'orbit'"):
        run(CASE.replace("\norbit", "\norbt"))
    with pytest.raises(kotx.BadInput, match="unknown key 'orbit'"):
        read_cases(CASE)


def test_check_plugin_reads_a_position_in_the_games_words():
    position = {"seats": {"rob": {"place": "city", "levels": ["bottom"]}}, "over": "moon"}
    check_plugin(Rocket, "tokyo", ["king-kong", "rob"], games=1, position=position, cards=False)
