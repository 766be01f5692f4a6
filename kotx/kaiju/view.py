"""What a seat sees of a monster game."""

import attrs

from kotx.core import view as core
from kotx.core.chance import Dice
from kotx.kaiju.table import City, Table


@attrs.define(weakref_slot=False)
class MonsterView:
    seat: int
    id: str
    name: str
    health: int
    max_health: int
    stars: int
    energy: int
    place: str
    inside: bool
    alive: bool
    skips: int


@attrs.define(weakref_slot=False)
class CityView(core.View):
    city: City = attrs.field(repr=False)
    monsters: tuple[MonsterView, ...]
    dice: Dice
    rolls_left: int

    @property
    def me(self) -> MonsterView:
        return self.monsters[self.seat]


def monster_views(table: Table) -> tuple[MonsterView, ...]:
    centre = table.city.inside
    views = [
        MonsterView(
            m.seat,
            player.id,
            player.name,
            m.health,
            table.max_health(m.seat),
            m.stars,
            m.energy,
            m.place,
            m.place in centre,
            m.alive,
            m.skips,
        )
        for m, player in zip(table.monsters, table.players, strict=True)
    ]
    return tuple(views)
