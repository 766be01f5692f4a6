"""The rules that the monster games share, and what each must define."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from attrs import asdict

from kotx.core.components import Keys, Position
from kotx.core.errors import PluginError, describe_unknown, raise_if_errors
from kotx.core.game import Game
from kotx.core.hooks import Moment, Trigger
from kotx.core.plugins import Plugin
from kotx.core.steps import Step
from kotx.core.table import Player
from kotx.formats.reading import between, known
from kotx.kaiju.base import hooks
from kotx.kaiju.base.damage import AfterElimination, take_off_the_table
from kotx.kaiju.base.events import Rolled
from kotx.kaiju.base.gains import trim_health
from kotx.kaiju.base.game import CityRules
from kotx.kaiju.base.rolling import FirstRoll
from kotx.kaiju.base.table import (
    DICE,
    HEALTH,
    MAX_TURNS_OWED,
    OUTSIDE,
    Extra,
    Monster,
    Table,
)
from kotx.kaiju.base.turn import BeginTurn, EndTurn
from kotx.kaiju.view import CityView, attack_fields, monster_views

T = TypeVar("T", bound=Table)
Amount = Annotated[int, between(0, 9999)]


class MonsterRules(CityRules[T]):
    """The base of Tokyo's and New York's rules."""

    new_hooks: ClassVar[Sequence[Any]] = hooks.HOOKS
    new_verbs: ClassVar[Sequence[str]] = (
        "reroll",
        "stop",
        "stay",
        "yield",
        "use",
        "buy",
        "sweep",
        "play",
        "keep",
    )
    passive_verbs: ClassVar = ("stop", "stay", "pass")
    seat_keys: Keys = {  # noqa: RUF012
        "health": Amount,
        "stars": Amount,
        "energy": Amount,
        "place": Annotated[str, known("place")],
        "eliminated": bool,
        "resigned": bool,
        "skips": Annotated[int, between(0, MAX_TURNS_OWED)],
    }
    own_moments: ClassVar[Sequence[str]] = (
        *("before-roll", "roll", "after-roll", "before-loss", "at-zero", "keep"),
        *("yield", "after-yield", "before-enter", "buy", "choice", "resolving", "new-cards"),
        *("before-turn", "before-move", "after-enter", "before-purchase", "turn-ending", "draft"),
        "attacked",
    )
    table_keys: Keys = {  # noqa: RUF012
        "extra_turns": tuple[Extra, ...],
        "interrupted": Annotated[int, between(0, 5)] | None,
    }
    view_type: type[CityView]
    opening_dice = DICE

    def __init__(
        self,
        players: tuple[Player, ...],
        plugins: Sequence[Plugin[Any]],
        setup: Any,
        idle_hooks: Sequence[Any] = (),
    ) -> None:
        super().__init__(players, plugins, setup, idle_hooks)
        self.city = self.city.with_dice_of(plugins)
        self._with_status = [
            plugin
            for plugin in self.plugins.values()
            if plugin.__class__.status is not Plugin.status
        ]
        self.turns = [BeginTurn(seat) for seat in range(len(players))]
        self.agendas = [
            [phase for phase in self._all_phases(seat)[::-1] if self._matters(phase)]
            for seat in range(len(players))
        ]

    def phases(self, seat: int) -> tuple[Step, ...]:
        """Return the steps of a turn, in order."""
        return (
            hooks.BeforeTurn(seat),
            hooks.StartOfTurn(seat),
            hooks.BeforeRoll(seat),
            FirstRoll(),
            hooks.AfterRoll(seat),
            hooks.BeforeResolve(seat),
            *self.resolving(),
            hooks.BeforeMove(seat),
            hooks.BeforeEnter(seat),
            *self.moving(),
            hooks.AfterEnter(seat),
            hooks.BeforeBuy(seat),
            hooks.Buy(seat),
            hooks.TurnEnding(seat),
            hooks.EndOfTurn(seat),
            EndTurn(),
        )

    def _all_phases(self, seat: int) -> list[Step]:
        """Return `phases`, with the plugins' own hooks after those that they follow."""
        phases = [*self.phases(seat)]
        added = [hook for plugin in self.plugins.values() for hook in plugin.new_hooks]
        for hook in added[::-1] if phases else ():
            if follows := getattr(hook, "follows", ""):
                names = [getattr(phase, "hook", "") for phase in phases]
                if follows not in names:
                    cause = describe_unknown("phase", follows, filter(None, names))
                    raise PluginError(f"{hook.__name__}.follows: {cause}")
                phases.insert(names.index(follows) + 1, hook(seat))
        return phases

    def _matters(self, phase: Step) -> bool:
        return not isinstance(phase, Trigger | Moment) or self.may_listen(phase.hook)

    def pass_turn(self, game: Game[T]) -> None:
        if not game.table.extra_turns:  # the usual order had already come round to this seat
            game.table.interrupted = None
        game.push(EndTurn(expired=True))

    def standing(self, table: T) -> tuple[int, ...]:
        return tuple([monster.seat for monster in table.monsters if monster.health])

    def remove(self, game: Game[T], seat: int) -> None:
        take_off_the_table(game.table, game.table.monsters[seat])
        leaving = hooks.OnElimination(seat, False, resigned=True)
        game.push(leaving, AfterElimination(), hooks.AfterLosses())  # at which copies go blank

    def roll_for_first_turn(self, game: Game[T], seat: int) -> int:
        why = "the first turn"
        dice = tuple(sorted(game.rng.throw(self.city.faces, self.opening_dice, seat, why)))
        game.events.append(Rolled(seat, dice, why))
        return dice.count(self.city.attack)

    def update(self, game: Game[T], name: str, state: object) -> None:
        """Health drops at once to any maximum that falls with the new state."""
        had_a_rule = "max_health" in game.table.listeners
        self.store(game.table, name, state)
        if had_a_rule or "max_health" in game.table.listeners:
            trim_health(game)

    # Positions and views.

    def words(self) -> Mapping[str, Sequence[str]]:
        city = self.city
        places = tuple(dict.fromkeys((OUTSIDE, *city.inside, *city.outside)))
        return {"place": places, "face": tuple(city.dice_by_face), "tile": city.tiles}

    def build_table(self, position: Position) -> T:
        monsters = [_monster(seat, given) for seat, given in enumerate(position.seats)]
        table = self.table_type(monsters=monsters)
        table.extra_turns = position.table.get("extra_turns", ())
        table.interrupted = position.table.get("interrupted")
        if table.extra_turns and table.interrupted is None:
            table.interrupted = position.active
        return table

    def table_at(self, position: Position) -> T:
        table = super().table_at(position)
        for monster, given in zip(table.monsters, position.seats, strict=True):
            if "health" not in given:
                monster.health = min(monster.health, table.max_health(monster.seat))
        return table

    def attach(self, table: T, states: dict[str, Any]) -> None:
        table.city = self.city
        super().attach(table, states)

    def describe_seat(self, table: T, seat: int) -> Keys:
        monster = table.monsters[seat]
        return {
            "health": monster.health,
            "stars": monster.stars,
            "energy": monster.energy,
            "place": monster.place,
            "eliminated": not monster.alive,
            "skips": monster.skips,
        }

    def describe_table(self, table: T) -> Keys:
        if not table.extra_turns:
            return {}
        return {"extra_turns": [*map(asdict, table.extra_turns)], "interrupted": table.interrupted}

    def faults(self, table: T) -> Iterator[str]:
        seats, owed = range(len(self.players)), [extra.seat for extra in table.extra_turns]
        if any(seat not in seats for seat in (*owed, table.interrupted or 0)):
            yield "extra_turns: they are for seats of this game"
        if len(owed) > MAX_TURNS_OWED:
            yield f"extra_turns: at most {MAX_TURNS_OWED} can wait, not {len(owed)}"
        for monster, player in zip(table.monsters, self.players, strict=True):
            if monster.health > HEALTH:  # a plugin's lower maximum holds from the next turn on
                yield from _above_maximum(table, monster)
            left = (monster.health, monster.energy, monster.skips, monster.place)
            if not monster.alive and left != (0, 0, 0, OUTSIDE):
                yield f"{player.id}: an eliminated monster has no health, energy, place or turn"

    def check_start(self, table: T) -> None:
        super().check_start(table)
        raise_if_errors(self._why_no_turn_begins(table), "position")

    def _why_no_turn_begins(self, table: T) -> Iterator[str]:
        if not table.monsters[table.active].alive:
            yield f"active: {self.players[table.active].id} is eliminated and takes no turn"
        if table.extra_turns and table.extra_turns[0].seat != table.active:
            yield "extra_turns: the first is for the active seat"
        if sum(monster.alive for monster in table.monsters) < 2:
            yield "fewer than two monsters are alive, so the game is already over"

    def start_faults(self, table: T) -> Iterator[str]:
        for monster, player in zip(table.monsters, self.players, strict=True):
            yield from _above_maximum(table, monster)
            if monster.alive and not monster.health:
                yield f"{player.id}.health: a monster with no health is eliminated; say so"

    def view(self, table: T, *common: Any) -> CityView:
        return self.view_type(*common, *self.view_fields(table))

    def view_fields(self, table: T) -> tuple[Any, ...]:
        """Return the fields of a view that every seat sees alike."""
        monsters = monster_views(table)
        for extra in table.extra_turns:
            monsters[extra.seat].extra_turns += 1
        for plugin in self._with_status:
            for monster in monsters:
                monster.status += tuple(map(str, plugin.status(table, monster.seat)))
        return (self.city, monsters, table.dice, table.rolls_left, *attack_fields(table))


def _above_maximum(table: Table, monster: Monster) -> Iterator[str]:
    if monster.health > (most := table.max_health(monster.seat)):
        who = table.players[monster.seat].id
        yield f"{who}.health: {monster.health} is above the maximum of {most}"


def _monster(seat: int, given: Keys) -> Monster:
    alive = not (given.get("eliminated") or given.get("resigned"))
    return Monster(
        seat,
        health=given.get("health", HEALTH if alive else 0),
        stars=given.get("stars", 0),
        energy=given.get("energy", 0),
        place=given.get("place", OUTSIDE),
        alive=alive,
        skips=given.get("skips", 0),
    )
