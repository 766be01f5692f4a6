"""A kind of die, as data."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from kotx.core.chance import Dice
from kotx.core.errors import describe_unknown, quote
from kotx.core.frozen import frozen_dict
from kotx.core.words import slug


def _read_only(by_face: Mapping[str, Any]) -> dict[str, Any]:
    return frozen_dict(dict(by_face))


@attrs.frozen
class Die:
    """A kind of die. A plugin declares one in `new_dice`, and adds it to a roll at `extra_dice`."""

    id: str
    """The die's name in lower case with hyphens, such as `fate`."""
    name: str
    """The name that sentences use, such as `the die of Fate`."""
    sides: tuple[str, ...]
    """The face on each side, which may repeat. An extra die's begin with its id: `fate-eye`."""
    counts_as: dict[str, Dice] = attrs.field(factory=dict, converter=_read_only)
    """The ordinary faces that a face resolves as. One that is not listed counts as none."""
    changeable: bool = True
    """False if no card may change, reroll or remove the die. The roller may still reroll it."""
    worth: dict[str, float] = attrs.field(factory=dict, converter=_read_only)
    """What a face is worth to a bot, in stars, unless a card has an ability or forecast for it."""
    text: str = ""
    """For a player: who throws the die, and what its faces do apart from what they count as."""
    harm: dict[str, int] = attrs.field(factory=dict, converter=_read_only)
    """For bots: the health that a face costs the roller."""
    turns_up: dict[str, str] = attrs.field(factory=dict, converter=_read_only)
    """For bots: the name of the `TableDeck` whose card a face replaces."""

    @property
    def faces(self) -> tuple[str, ...]:
        """Each different face, once."""
        return tuple(dict.fromkeys(self.sides))

    def faults(self, ordinary: Dice) -> Iterator[str]:
        """Yield why it cannot be an extra die beside dice with the `ordinary` faces."""
        if not self.sides:
            yield "it has no sides"
        for face in self.faces:
            if not (
                isinstance(face, str) and face == slug(face) and face.startswith(f"{self.id}-")
            ):
                yield f"its faces are ids that begin with '{self.id}-', not {quote(face)}"
        for face in (*self.counts_as, *self.worth, *self.harm, *self.turns_up):
            if face not in self.sides:
                yield describe_unknown("face", face, self.faces)
        for face, counted in self.counts_as.items():
            if not isinstance(counted, tuple) or not {*counted} <= {*ordinary}:
                expected = f"a tuple of the faces {', '.join(ordinary)}"
                yield f"{face} counts as {expected}, not {quote(counted)}"
