"""King of Tokyo's rules, and its variant for two."""

from collections.abc import Iterator
from typing import ClassVar

from kotx.core.game import Game
from kotx.core.steps import Step
from kotx.core.words import join_words
from kotx.kaiju.base.gains import gain
from kotx.kaiju.base.moves import move
from kotx.kaiju.base.table import MONSTERS_FOR_TWO_INSIDE, OUTSIDE, Monster, Reward, Table
from kotx.kaiju.rules import MonsterRules
from kotx.tokyo import places
from kotx.tokyo.dice import Resolve
from kotx.tokyo.places import BAY, CITY, NAMES, TOKYO, TOKYO_FOR_TWO
from kotx.tokyo.view import TokyoView

VALUE_HOOKS = {
    "dice_result": (
        "The roller's seat",
        "The stars, healing, energy or smashes that its dice give, each in turn",
    ),
}
"""The subject and the value of each value hook."""


class Tokyo(MonsterRules[Table]):
    """The rules of King of Tokyo."""

    title = "King of Tokyo"
    city = TOKYO
    table_type = Table
    view_type = TokyoView
    new_hooks: ClassVar = (*MonsterRules.new_hooks, *VALUE_HOOKS)

    def resolving(self) -> tuple[Step, ...]:
        return (Resolve(), places.Yields())

    def moving(self) -> tuple[Step, ...]:
        return (places.EnterPhase(),)

    def reward(self, game: Game[Table], monster: Monster, reward: Reward) -> None:
        """Pay a monster for entering Tokyo, or for starting its turn there."""
        if reward.stars:
            gain(game, monster, "stars", reward.stars, NAMES[monster.place])
        if reward.energy:
            gain(game, monster, "energy", reward.energy, NAMES[monster.place])

    def pay_income(self, game: Game[Table], monster: Monster) -> None:
        self.reward(game, monster, self.city.income or Reward())

    def enter(self, game: Game[Table], monster: Monster) -> None:
        place = CITY if game.table.is_vacant() else BAY
        if monster.place == BAY:
            move(game, monster, place, "move", f"moves up to {NAMES[place]}")
        else:
            move(game, monster, place, "enter", f"enters {NAMES[place]}")
            self.reward(game, monster, self.city.entry)

    def leave(self, game: Game[Table], monster: Monster) -> None:
        move(game, monster, OUTSIDE, "leave", f"leaves {NAMES[monster.place]}")

    def after_elimination(self, game: Game[Table]) -> None:
        places.close_bay(game)

    def faults(self, table: Table) -> Iterator[str]:
        yield from super().faults(table)
        for place, name in NAMES.items():
            there = [self.players[m.seat].id for m in table.monsters if m.place == place]
            if len(there) > 1:
                yield f"place: {name} holds one monster, but {join_words(there)} are in it"

    def start_faults(self, table: Table) -> Iterator[str]:
        yield from super().start_faults(table)
        if table.occupant(BAY) is not None and not table.has_two_places():
            yield f"place: Tokyo Bay is open only while {MONSTERS_FOR_TWO_INSIDE} monsters live"


class TokyoForTwo(Tokyo):
    """KOT-32: entering Tokyo, or starting a turn there, gives 1 energy in place of stars."""

    city = TOKYO_FOR_TWO
