"""The rules that the monster games share, and what each must say for itself."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Annotated, Any, ClassVar, TypeVar

from attrs import asdict

from kotx.core import rules as core
from kotx.core.errors import describe_unknown, quote, raise_if_errors
from kotx.core.game import Game
from kotx.core.hooks import Kind, Moment, Trigger
from kotx.core.plugins import Plugin
from kotx.core.steps import Step
from kotx.core.table import Player
from kotx.core.turns import Contest
from kotx.formats.positions import Keys, Position
from kotx.formats.reading import between, known
from kotx.kaiju import hooks
from kotx.kaiju.damage import Settle, Shrink
from kotx.kaiju.effects import Effect
from kotx.kaiju.events import Rolled
from kotx.kaiju.rolling import FirstRoll
from kotx.kaiju.table import (
    DICE,
    HEALTH,
    MAX_FACES,
    MAX_TURNS_OWED,
    OUTSIDE,
    City,
    Extra,
    Monster,
    Table,
)
from kotx.kaiju.turn import BeginTurn, EndTurn
from kotx.kaiju.view import CityView, monster_views

T = TypeVar("T", bound=Table)
Amount = Annotated[int, between(0, 9999)]


class MonsterRules(core.Rules[T]):
    hooks: ClassVar[Mapping[str, Kind]] = hooks.HOOKS
    seat_keys: ClassVar[Keys] = {
        "health": Amount,
        "stars": Amount,
        "energy": Amount,
        "place": Annotated[str, known("place")],
        "eliminated": bool,
        "skips": Annotated[int, between(0, MAX_TURNS_OWED)],
    }
    moments: ClassVar[Sequence[str]] = (
        *("before-roll", "roll", "after-roll", "before-loss", "at-zero", "keep"),
        *("yield", "after-yield", "before-enter", "buy", "choice", "resolving", "new-cards"),
    )
    table_keys: ClassVar[Keys] = {
        "extra_turns": tuple[Extra, ...],
        "interrupted": Annotated[int, between(0, 5)] | None,
    }
    view_type: type[CityView] = CityView
    city: City
    opening_dice = DICE
    unsettled: ClassVar[tuple[type[Step], ...]] = (Contest, Settle, Shrink)
    """One of these is on the agenda during the set-up, and while a monster falls."""

    def __init__(
        self, players: tuple[Player, ...], plugins: Sequence[Plugin[Any]], setup: Any
    ) -> None:
        super().__init__(players, plugins, setup)
        self.turns = [BeginTurn(seat) for seat in range(len(players))]
        self.agendas = [
            [phase for phase in self.phases(seat)[::-1] if self._matters(phase)]
            for seat in range(len(players))
        ]

    def phases(self, seat: int) -> tuple[Step, ...]:
        """A turn, in order."""
        return (
            hooks.StartOfTurn(seat),
            hooks.BeforeRoll(seat),
            FirstRoll(),
            hooks.AfterRoll(seat),
            hooks.BeforeResolve(seat),
            *self.resolving(),
            hooks.BeforeEnter(seat),
            *self.moving(),
            hooks.BeforeBuy(seat),
            hooks.Buy(seat),
            hooks.EndOfTurn(seat),
            EndTurn(),
        )

    def _matters(self, phase: Step) -> bool:
        return not isinstance(phase, Trigger | Moment) or self.may_listen(phase.hook)

    def turn(self, seat: int) -> Step:
        return self.turns[seat]

    def roll_for_first_turn(self, game: Game[T], seat: int) -> int:
        why = "the first turn"
        dice = tuple(sorted(game.rng.throw(self.city.faces, self.opening_dice, seat, why)))
        game.events.append(Rolled(seat, dice, why))
        return dice.count(self.city.attack)

    def carry_out(self, game: Game[T], effect: Effect) -> None:
        monster = game.table.monsters[effect.seat]
        if effect.applies(game.table, monster):
            effect.apply(game, monster)

    # What each game says for itself.

    def resolving(self) -> tuple[Step, ...]:
        """The steps that resolve the dice, and fire `after_resolve`."""
        raise NotImplementedError

    def moving(self) -> tuple[Step, ...]:
        """The steps in which the active monster moves."""
        raise NotImplementedError

    def pay_income(self, game: Game[T], monster: Monster) -> None:
        """Reward a monster that starts its turn in the centre."""
        raise NotImplementedError

    def enter(self, game: Game[T], monster: Monster) -> None:
        """Move a monster into the centre, which has room, and reward it."""
        raise NotImplementedError

    def leave(self, game: Game[T], monster: Monster) -> None:
        """Move a monster out of the centre."""
        raise NotImplementedError

    def shrink(self, game: Game[T]) -> None:
        """After an elimination, close the centre's second place if too few monsters remain."""
        raise NotImplementedError

    # Positions and views.

    def words(self) -> Mapping[str, Sequence[str]]:
        places = (OUTSIDE, *self.city.inside, *self.city.outside)
        return {"place": tuple(dict.fromkeys(places)), **self.city.words()}

    def build_table(self, position: Position) -> T:
        monsters = [_monster(seat, given) for seat, given in enumerate(position.seats)]
        table = self.table_type(monsters=monsters)
        table.extra_turns = position.table.get("extra_turns", ())
        table.interrupted = position.table.get("interrupted")
        if table.extra_turns and table.interrupted is None:
            table.interrupted = position.active
        return table

    def attach(self, table: T, states: Mapping[str, Any]) -> None:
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

    def misfits(self, table: T) -> Iterator[str]:
        """The seats and faces on a table that this game does not have."""
        seats = range(len(self.players))
        if [monster.seat for monster in table.monsters] != [*seats] or table.active not in seats:
            yield f"the monsters do not fit {len(seats)} seats"
        owed = [extra.seat for extra in table.extra_turns]
        if any(seat not in seats for seat in (*owed, table.interrupted or 0)):
            yield "extra_turns: they are for seats of this game"
        if len(owed) > MAX_TURNS_OWED:
            yield f"extra_turns: at most {MAX_TURNS_OWED} can wait, not {len(owed)}"
        for loss in chain(table.losses, *table.incoming):
            if loss.seat not in seats or (loss.source or 0) not in seats or loss.amount < 0:
                yield f"losses: {quote(loss)} cannot happen in this game"
        for face in sorted({*table.dice, *table.added, *table.unresolved} - {*self.city.faces}):
            yield f"dice: {describe_unknown('face', face, self.city.faces)}"

    def faults(self, table: T) -> Iterator[str]:
        if misfits := [*self.misfits(table)]:
            yield from misfits
            return
        if max(len(table.dice), len(table.unresolved)) > MAX_FACES or table.rolls_left < 0:
            yield f"dice: a roll has at most {MAX_FACES} faces, and 0 or more rolls left"
        places = (OUTSIDE, *self.city.inside, *self.city.outside)
        for monster, player in zip(table.monsters, self.players, strict=True):
            if monster.place not in places:
                yield f"{player.id}.place: {describe_unknown('place', monster.place, places)}"
            if min(monster.health, monster.stars, monster.energy, monster.skips) < 0:
                yield f"{player.id}: health, stars, energy and skips are never below 0"
            if monster.skips > MAX_TURNS_OWED:
                yield f"{player.id}.skips: it misses at most {MAX_TURNS_OWED} turns"
            if monster.health > (most := table.max_health(monster.seat)):
                yield f"{player.id}.health: {monster.health} is above the maximum of {most}"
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

    def at_rest(self, table: T, agenda: Sequence[Step]) -> bool:
        return not any(isinstance(step, self.unsettled) for step in agenda)

    def start_faults(self, table: T) -> Iterator[str]:
        for monster, player in zip(table.monsters, self.players, strict=True):
            if monster.alive and not monster.health:
                yield f"{player.id}.health: a monster with no health is eliminated; say so"

    def view(self, table: T, *common: Any) -> CityView:
        return self.view_type(*common, *self.shown(table))

    def shown(self, table: T) -> tuple[Any, ...]:
        """The fields of a view that every seat sees alike."""
        return (self.city, monster_views(table), table.dice, table.rolls_left)


def _monster(seat: int, given: Keys) -> Monster:
    alive = not given.get("eliminated")
    return Monster(
        seat,
        health=given.get("health", HEALTH if alive else 0),
        stars=given.get("stars", 0),
        energy=given.get("energy", 0),
        place=given.get("place", OUTSIDE),
        alive=alive,
        skips=given.get("skips", 0),
    )
