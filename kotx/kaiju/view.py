"""What a seat sees of a monster game."""

import attrs

from kotx.core import view as core
from kotx.core.chance import Dice
from kotx.core.plain import IN_CATALOGUE
from kotx.kaiju.base.damage import attack_targets
from kotx.kaiju.base.rolling import dice_count
from kotx.kaiju.base.table import DICE, City, Table
from kotx.kaiju.prompts import Prompter


@attrs.define(weakref_slot=False)
class MonsterView:
    """What everyone sees of a monster."""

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
    dice: int
    """How many dice it would throw in its first roll, apart from extra dice."""
    monster: str = attrs.field(default="", metadata=IN_CATALOGUE)
    """Which monster it is, as in `Player.monster`. `id` and `name` may be its player's."""
    status: tuple[str, ...] = ()
    """Short labels that plugins show beside the monster, such as `Berserk`."""
    extra_turns: int = 0
    """How many extra turns it is owed."""


@attrs.define(weakref_slot=False)
class CityView(core.View):
    """A seat's view of King of Tokyo or King of New York."""

    city: City = attrs.field(repr=False, metadata=IN_CATALOGUE)
    """The game's fixed data, such as its faces and places."""
    monsters: tuple[MonsterView, ...]
    """What everyone sees of each monster, by seat."""
    dice: Dice
    """The active monster's dice."""
    rolls_left: int
    """The number of rerolls that the active monster has left."""
    locked: Dice
    """The faces that the active monster may not reroll."""
    targets: tuple[int, ...]
    """The seats that the active monster's attack would hit."""

    @property
    def me(self) -> MonsterView:
        """The viewing seat's monster. A spectator's view raises AttributeError."""
        if self.seat is None:
            raise AttributeError("a spectator has no monster, so its view has no `me`")
        return self.monsters[self.seat]

    def make_prompt(self) -> core.Prompt:
        return Prompter(self).prompt()


def monster_views(table: Table) -> tuple[MonsterView, ...]:
    """Return what everyone sees of each monster."""
    centre, counted = table.city.inside, "dice_count" in table.listeners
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
            dice_count(table, m.seat) if counted else DICE,
            player.monster,
        )
        for m, player in zip(table.monsters, table.players, strict=True)
    ]
    return tuple(views)


def attack_fields(table: Table) -> tuple[Dice, tuple[int, ...]]:
    """Return a view's `locked` and `targets`."""
    return table.locked(table.active), tuple(attack_targets(table, table.active))
