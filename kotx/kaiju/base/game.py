"""What the steps of a monster game ask of its rules, which each city answers in its own way."""

from typing import Any, TypeVar

from kotx.core.game import Game
from kotx.core.rules import Rules
from kotx.core.steps import Step
from kotx.kaiju.base.table import City, Monster, Table

T = TypeVar("T", bound=Table)


class CityRules(Rules[T]):
    """The part of a monster game's rules that its steps call."""

    city: City
    agendas: list[list[Step]]
    """The steps of each seat's turn, the first one last."""

    def apply_effect(self, game: Game[T], effect: Any) -> None:
        """Apply an `Effect`, if it can do anything."""
        monster = game.table.monsters[effect.seat]
        if effect.applies(game.table, monster):
            effect.apply(game, monster)

    # What each game defines.

    def resolving(self) -> tuple[Step, ...]:
        """Return the steps that resolve the dice, and fire `after_resolve`."""
        raise NotImplementedError

    def moving(self) -> tuple[Step, ...]:
        """Return the steps in which the active monster moves."""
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

    def after_elimination(self, game: Game[T]) -> None:
        """Close the centre's second place if too few monsters remain."""
        raise NotImplementedError


MonsterGame = Game[Table, Any, CityRules[Any]]
"""A game as a step that calls those rules sees it."""
