"""A user's code, which test_types.py type-checks and nothing runs.

mypy must reject each line that has an `# error:` comment, in those words, and accept the rest.
"""

from typing import assert_type

import kotx
from kotx.bots import Bot, RandomBot
from kotx.kaiju import Plugin, Table
from kotx.towers import TowerView

tokyo = kotx.new_game("tokyo", ["king-kong", "rob"])
new_york = kotx.new_game("new-york", ["king-kong", "rob"])
race = kotx.new_game("race", ["ann", "bob"])


class TokyoBot:
    def choose(self, view: kotx.TokyoView) -> str:
        return view.actions[0 if view.me.health > 5 else -1]


class NewYorkBot:
    def choose(self, view: kotx.NewYorkView) -> str:
        return view.actions[0 if view.stacks["queens"] else -1]


class RaceBot:
    def choose(self, view: kotx.RaceView) -> str:
        return view.actions[0 if view.markers[view.my_seat] == "hospital" else -1]


class CityBot:
    def choose(self, view: kotx.CityView) -> str:
        return view.actions[0 if view.me.inside else -1]


def each_game_takes_its_own_bots_and_more_general_ones() -> None:
    tokyo_bots: list[Bot[kotx.TokyoView]] = [TokyoBot(), CityBot(), RandomBot()]
    new_york_bots: list[Bot[kotx.NewYorkView]] = [NewYorkBot(), CityBot(), RandomBot()]
    race_bots: list[Bot[kotx.RaceView]] = [RaceBot(), RandomBot()]
    tokyo.apply(tokyo_bots[0].choose(tokyo.view(0)))
    new_york.apply(new_york_bots[0].choose(new_york.view(0)))
    race.apply(race_bots[0].choose(race.view(0)))


def a_bot_does_not_fit_another_game(bot: Bot[kotx.TokyoView]) -> Bot[kotx.RaceView]:
    bot.choose(race.view(0))  # error: incompatible type "RaceView"; expected "TokyoView"
    return TokyoBot()  # error: got "TokyoBot", expected "Bot[RaceView]"


def views_are_typed_by_game() -> None:
    assert_type(tokyo.view(0), kotx.TokyoView)
    assert_type(new_york.view(0), kotx.NewYorkView)
    assert_type(race.view(0), kotx.RaceView)
    assert_type(tokyo.view(0).me.health, int)
    print(tokyo.view(0).me.helth)  # error: has no attribute "helth"
    print(tokyo.view(0).stacks)  # error: "TokyoView" has no attribute "stacks"
    print(race.view(0).me)  # error: "RaceView" has no attribute "me"


def new_game_checks_its_options() -> None:
    game = kotx.new_game(game="tokyo", players=["king-kong", "rob"])
    assert_type(game.view(0), kotx.TokyoView)
    kotx.new_game("tokyo", ["king-kong", "rob"], tower=False)
    kotx.new_game("tokyo", ["king-kong", "rob"], towr=False)  # error: keyword argument "towr"


def a_plugins_view_is_typed_by_its_class() -> None:
    tower = tokyo.view(0).plugins.of(TowerView)
    assert_type(tower, TowerView | None)
    if tower is not None:
        print(tower.holders)
        print(tower.holdrs)  # error: "TowerView" has no attribute "holdrs"


class Stateless(Plugin):
    def public_view(self, table: Table) -> None:
        assert_type(self.state(table), None)
