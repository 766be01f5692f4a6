"""The deck of curses, and the die of Fate that changes the curse or applies it (ANU-1 to ANU-4)."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from kotx.kaiju import (
    BeforeResolve,
    Dice,
    Die,
    Effects,
    Occasion,
    Stage,
    Table,
    TableDeck,
    Trigger,
    hook,
    step,
)

EYE, RIVER, SNAKE, ANKH = "fate-eye", "fate-river", "fate-snake", "fate-ankh"
DIE_OF_FATE = Die(
    id="fate",
    name="the die of Fate",
    sides=(EYE, RIVER, SNAKE, ANKH),
    changeable=False,
    worth={SNAKE: -0.8, ANKH: 0.8},
    text="Every monster rolls it, and it resolves first. Eye: the next curse takes the place of "
    "this one. River: nothing happens. Snake and Ankh: do as the curse says.",
    turns_up={EYE: "curses"},
)
"""The die that every monster adds to its roll."""
NO_FATE = "no-die-of-fate"
"""The note of a turn that is played without the die."""


@step("anubis.on-fate")
class OnFate(Trigger):
    """The die of Fate shows the `ankh` or the `snake`, and the other dice have yet to resolve."""

    hook = "on_fate"
    seat: int
    face: Literal["ankh", "snake"]


@step("anubis.about-to-roll")
class AboutToRoll(Trigger):
    """ANU-6: the `before_roll` moment is over, and the dice have not been counted."""

    hook = "about_to_roll"
    follows = "before_roll"
    seat: int


def _shows_ankh(table: Table, event: OnFate, seat: int) -> bool:
    return (event.seat, event.face) == (seat, "ankh")


def _shows_snake(table: Table, event: OnFate, seat: int) -> bool:
    return (event.seat, event.face) == (seat, "snake")


class Curses(TableDeck):
    """The plugin for the curses and the die of Fate, named `curses`."""

    name = "curses"
    word = "curse"
    games: ClassVar[Sequence[str]] = ("tokyo",)
    new_dice: ClassVar[Sequence[Die]] = (DIE_OF_FATE,)
    new_hooks: ClassVar[Sequence[Any]] = (OnFate, AboutToRoll)
    occasions: ClassVar[Mapping[str, Occasion]] = {
        "ankh": Occasion((OnFate.hook,), _shows_ankh, has_dice=True),
        "snake": Occasion((OnFate.hook,), _shows_snake, has_dice=True),
    }

    @hook
    def extra_dice(self, table: Table, seat: int, dice: Dice) -> Dice:
        """ANU-3: the die of Fate joins the roll."""
        return dice if NO_FATE in table.notes else (*dice, DIE_OF_FATE.id)

    @hook(order=Stage.CHANGE_DICE)
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        """ANU-4: Fate resolves before anything reads the other dice."""
        if not table.in_game(event.seat):
            return
        if EYE in table.dice:
            yield self.turn_up()
        elif ANKH in table.dice:
            yield OnFate(event.seat, "ankh")
        elif SNAKE in table.dice:
            yield OnFate(event.seat, "snake")
