"""A game's history: how it began, and every action and chance outcome since."""

from typing import Any, Literal

import attrs


@attrs.frozen
class Start:
    """How a game begins, apart from its rules."""

    key: int
    """The key of its generator."""
    position: dict[str, Any] | None = None
    first: int | None = None
    dice: tuple[str, ...] = ()
    chance: Literal["seeded", "manual"] = "seeded"
    stepwise: bool = False


@attrs.frozen(repr=False)
class Record:
    """Moves read `king-kong: reroll 1 2` for a seat, and `roll 3 smash` for chance."""

    setup: Any
    start: Start
    moves: list[str] = attrs.field(factory=list)

    def __repr__(self) -> str:
        return f"<record of {self.setup.game}, {len(self.moves)} moves>"
