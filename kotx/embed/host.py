"""kotx's copy of a host's table, and the rules that hand effects over in place of playing."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import attrs

from kotx.assembly.setups import CARD_HOOKS
from kotx.core.chance import less
from kotx.core.components import Keys
from kotx.core.converting import to_plain
from kotx.core.effects import Remember
from kotx.core.errors import PluginError
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.steps import Pause, Step, step
from kotx.core.table import Player
from kotx.core.view import PluginViews
from kotx.kaiju.base import effects
from kotx.kaiju.base.hooks import OnMove, StartOfTurn
from kotx.kaiju.base.table import HEALTH, OUTSIDE, City, Monster, Table
from kotx.kaiju.rules import MonsterRules
from kotx.tokyo import Tokyo

Phase = Literal["set-up", "between-turns", "rolling", "resolving", "resolved"]
IDLE = Pause()
HURT, FORCED_OUT, ENDED = "host-hurt", "host-forced-out", "host-ended-turn"
"""The notes of a turn in which health fell, a monster may have left unasked, or that has ended."""
_AMOUNTS: dict[type, str] = {
    effects.Heal: "health",
    effects.GainEnergy: "energy",
    effects.GainStars: "stars",
}


@attrs.define(weakref_slot=False)
class HostTable(Table):
    """The table as last described, with the effects since then applied."""

    stage: Phase = "between-turns"
    roller_place: str = OUTSIDE
    maxima: tuple[int, ...] = ()
    offered_rescue: tuple[int, ...] = ()
    outbox: tuple[effects.Effect, ...] = ()
    stayed_out: tuple[int, ...] = ()
    """The seats that have not been in the centre since the start, or since they last yielded."""
    arrivals: tuple[int, ...] = ()
    """The seats that have entered the centre, of which the rules have yet to hear."""
    missing: tuple[str, ...] = ()
    """The calls that something needs, and that the host has never made. See `omissions`."""
    overdue: tuple[str, ...] = ()
    """Those calls again, once for each turn that had a place for them."""

    def replace_monster(self, monster: Monster) -> None:
        """Take a monster as it is now described, and note how it has changed."""
        seat = monster.seat
        old, self.monsters[seat] = self.monsters[seat], monster
        if monster.place != old.place and monster.place in self.city.inside:
            self.stayed_out = less(self.stayed_out, [seat])
            if self.maxima and monster.health and old.place not in self.city.inside:
                self.entered += (seat,)
                self.arrivals += (seat,) * ("on_move" in self.listeners)
        if self.missing and self.maxima and monster.health < old.health and HURT not in self.notes:
            self.notes += (HURT,)

    def is_heard(self, hook: str, seat: int) -> bool:
        """Return True if any rule listens to a hook for this seat."""
        for listener in self.listeners.get(hook, ()):
            if listener.seat is None or listener.seat == seat:
                return True
        return False

    def max_health(self, seat: int) -> int:
        described = self.maxima[seat] if self.maxima else HEALTH
        if "max_health" in self.listeners:  # a card just played is in no description yet
            return max(described, super().max_health(seat))
        return described

    def just_fell(self, seat: int) -> bool:
        """A host may tell of an elimination at any time, and with no loss."""
        return not self.monsters[seat].alive

    def join_turn(self) -> None:
        """Take up a turn that has begun: its start pays nothing again, but rules remember it."""
        self.stage = "rolling"
        for listener in self.listeners.get(StartOfTurn.hook, ()):
            heard = listener.seat in (None, self.active)
            steps = (heard and listener.call(self, StartOfTurn(self.active))) or ()
            self.notes += tuple(step.note for step in steps if isinstance(step, Remember))


class PackView(PluginViews):
    """What each of a pack's plugins shows to one seat."""

    __slots__ = ()
    tag = "view.pack"

    def to_dict(self) -> dict[str, Any]:
        """Return it as plain JSON data."""
        return {"type": self.tag, "plugins": to_plain(self)}


@step("embed.return")
class Return(Step):
    """The bottom of the agenda, at which each of the host's calls ends."""

    def run(self, game: Game[HostTable]) -> Pause:
        return IDLE


@step("embed.await-damage")
class AwaitDamage(Step):
    """The host deals damage in its own way, so what follows it waits for the host's report."""

    seat: int

    def run(self, game: Game[HostTable]) -> Pause:
        return IDLE


@step("embed.mark-place")
class MarkPlace(Step):
    """R-2: a claim goes by where the roller stands as the dice begin to resolve."""

    def run(self, game: Game[HostTable]) -> None:
        game.table.roller_place = game.table.monsters[game.table.active].place


class HostRules(MonsterRules[Any]):
    """The rules of an embedded pack, which hand effects to the host and play no turn."""

    title = "the King Kong pack"
    table_type = HostTable
    new_hooks = Tokyo.new_hooks  # so that a card which needs one of Tokyo's is named, as others are
    needed: dict[str, str]
    """What needs each call, by the call. Calls of which any one will do are joined by `or`."""
    told_of_zero: tuple[int, ...]
    """The seats that the host must call `at_zero` for."""

    def __init__(
        self, city: City, players: tuple[Player, ...], plugins: Sequence[Plugin[Any]], setup: Any
    ) -> None:
        self.city = city
        super().__init__(players, plugins, setup, CARD_HOOKS)

    def phases(self, seat: int) -> tuple[Step, ...]:
        return ()

    def apply_effect(self, game: Game[Any], effect: effects.Effect) -> None:
        """Apply an effect to kotx's copy of the table, and pass on as much as it changed."""
        table: HostTable = game.table
        monster = table.monsters[effect.seat]
        if effect.in_host == "refused":
            raise PluginError(f"{game.last_caller} returned {effect}, which a host cannot apply")
        if not effect.applies(table, monster):
            return
        if isinstance(effect, effects.Damage):
            if "on_damage" in self.setup.moments:
                game.push(AwaitDamage(effect.seat))
        elif counter := _AMOUNTS.get(type(effect)):
            before = getattr(monster, counter)
            effect.apply(game, monster)
            if not (amount := getattr(monster, counter) - before):
                return
            effect = attrs.evolve(effect, amount=amount)  # type: ignore[misc]
        else:
            effect.apply(game, monster)
        if effect.in_host == "passed on":
            table.outbox += (effect,)

    def enter(self, game: Game[Table], monster: Monster) -> None:
        table: Any = game.table
        origin, monster.place = monster.place, self.city.inside[0]
        table.stayed_out = less(table.stayed_out, [monster.seat])
        if origin not in self.city.inside:
            game.push(OnMove(monster.seat, origin, monster.place, "enter"))

    def leave(self, game: Game[Table], monster: Monster) -> None:
        monster.place = self.city.outside[0]
        game.table.notes += (FORCED_OUT,)

    def after_elimination(self, game: Game[Table]) -> None:
        """The host closes its own Bay, or second track."""

    def describe_seat(self, table: Table, seat: int) -> Keys:
        return {"eliminated": not table.monsters[seat].alive}

    def faults(self, table: HostTable) -> Iterator[str]:
        """The monsters are the host's, and are checked as it describes them."""
        return iter(())
