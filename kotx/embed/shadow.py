"""kotx's copy of a host's table, and the rules that hand effects over in place of playing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

import attrs

from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.position import Keys
from kotx.core.steps import Pause, Step, step
from kotx.core.table import Player
from kotx.kaiju import effects
from kotx.kaiju.rules import Rules
from kotx.kaiju.table import HEALTH, OUTSIDE, City, Monster, Table

Stage = Literal["set-up", "between-turns", "rolling", "resolving", "resolved"]
IDLE = Pause()
_AMOUNTS = {effects.Heal: "health", effects.GainEnergy: "energy", effects.GainStars: "stars"}


@attrs.define(weakref_slot=False)
class Shadow(Table):
    """The table as last described, with the effects since then applied."""

    stage: Stage = "between-turns"
    roller_place: str = OUTSIDE
    maxima: tuple[int, ...] = ()
    offered_rescue: tuple[int, ...] = ()
    outbox: tuple[effects.Effect, ...] = ()

    def max_health(self, seat: int) -> int:
        return self.maxima[seat] if self.maxima else HEALTH


@step("embed.return")
class Return(Step):
    """The end of one of the host's calls."""

    def run(self, game: Game[Shadow]) -> Pause:
        return IDLE


@step("embed.await-damage")
class AwaitDamage(Step):
    """The host deals damage in its own way, so what follows it waits for the host's report."""

    seat: int

    def run(self, game: Game[Shadow]) -> Pause:
        return IDLE


class HostRules(Rules):
    title = "the King Kong pack"
    table_type = Shadow

    def __init__(
        self, city: City, players: tuple[Player, ...], plugins: Sequence[Plugin[Any]], setup: Any
    ) -> None:
        self.city = city
        super().__init__(players, plugins, setup)

    def phases(self, seat: int) -> tuple[Step, ...]:
        return ()

    def carry_out(self, game: Game[Any], effect: effects.Effect) -> None:
        """Try an effect on the shadow, and pass on as much of it as had any effect."""
        table: Shadow = game.table
        monster = table.monsters[effect.seat]
        if not effect.applies(table, monster):
            return
        if isinstance(effect, effects.Damage):
            game.push(AwaitDamage(effect.seat))
        elif counter := _AMOUNTS.get(type(effect)):
            before = getattr(monster, counter)
            effect.apply(game, monster)
            if not (amount := getattr(monster, counter) - before):
                return
            effect = attrs.evolve(effect, amount=amount)  # type: ignore[misc]
        else:
            effect.apply(game, monster)
        table.outbox += (effect,)

    def enter(self, game: Game[Table], monster: Monster) -> None:
        monster.place = self.city.inside[0]

    def leave(self, game: Game[Table], monster: Monster) -> None:
        monster.place = OUTSIDE

    def shrink(self, game: Game[Table]) -> None:
        """The host closes its own Bay."""

    def describe_seat(self, table: Table, seat: int) -> Keys:
        return {"eliminated": not table.monsters[seat].alive}

    def start_faults(self, table: Table) -> Iterator[str]:
        return iter(())

    def view(self, table: Table, *common: Any) -> Any:
        plugins: Mapping[str, Any] = common[-1]
        return plugins
