"""What a seat sees of New York. Of a stack it sees the top and the height."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar, NamedTuple

import attrs

from kotx.core.chance import Dice
from kotx.core.view import Prompt
from kotx.kaiju import view as kaiju
from kotx.new_york.prompts import NewYorkPrompter
from kotx.new_york.table import Stack


class StackView(NamedTuple):
    """The top building of a stack, and how many it has."""

    top: str | None
    height: int


@attrs.define(weakref_slot=False)
class NewYorkView(kaiju.CityView):
    """A seat's view of King of New York."""

    tag: ClassVar[str] = "view.new-york"

    stacks: Mapping[str, tuple[StackView, ...]]
    """The stacks of buildings in each borough. Each shows its `top` tile and its `height`."""
    units: Mapping[str, tuple[str, ...]]
    """The ids of the units in each borough."""
    superstar: int | None
    """The seat that holds Superstar, if any."""
    statue: int | None
    """The seat that holds the Statue of Liberty, if any."""
    second_track: int | None
    """The seat on Manhattan's second track, if any."""
    unresolved: Dice
    """The faces that have yet to resolve in this turn."""

    def make_prompt(self) -> Prompt:
        return NewYorkPrompter(self, self.units, self.unresolved).prompt()


@lru_cache(maxsize=4096)
def from_above(stacks: tuple[Stack, ...]) -> tuple[StackView, ...]:
    """Return what can be seen of a borough's stacks."""
    return tuple(StackView(stack[0] if stack else None, len(stack)) for stack in stacks)
