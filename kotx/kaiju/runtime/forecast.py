"""What a behaviour tells bots about itself, since they cannot read its code."""

from typing import Literal, NamedTuple

from kotx.core.chance import Dice
from kotx.core.steps import Step
from kotx.kaiju.runtime.abilities import Ability

Barred = Literal["health", "energy", "stars", "purchases", "cards", "losses"]
"""A kind of gain, buying power cards, the work of cards in play, or any loss of health."""


class Forecast(NamedTuple):
    """What a behaviour expects to do. `CardRule.foresee` returns one. No rule ever reads it."""

    worth: float = 0.0
    """The value to the monster, in stars, of all that the other fields leave out."""
    effects: tuple[Step | Ability, ...] = ()
    """The effects to expect, or abilities that would do much the same."""
    options: tuple[Step, ...] = ()
    """The effects of which the monster will then pick one."""
    barred: tuple[Barred, ...] | None = None
    """All that the card keeps from the monster. None means the same as at `always`."""
    blank: Dice | None = None
    """The ordinary faces that do nothing for the monster. None means the same as at `always`."""
    hearts_heal: bool | None = None
    """Whether the monster's dice can heal it, if the card decides that."""
