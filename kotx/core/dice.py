"""A kind of die, as data."""

import attrs

from kotx.core.chance import Dice
from kotx.core.frozen import frozen_dict


@attrs.frozen
class Die:
    """A kind of die. A plugin declares one in `new_dice`, and adds it to a roll at `extra_dice`."""

    id: str
    """The die's name in lower case with hyphens, such as `fate`."""
    name: str
    """The name that sentences use, such as `the die of Fate`."""
    sides: tuple[str, ...]
    """The face on each side, which may repeat. An extra die's begin with its id: `fate-eye`."""
    counts_as: dict[str, Dice] = attrs.field(factory=dict, converter=frozen_dict)
    """The ordinary faces that a face resolves as. One that is not listed counts as none."""
    changeable: bool = True
    """False if no card may change, reroll or remove the die. The roller may still reroll it."""
    worth: dict[str, float] = attrs.field(factory=dict, converter=frozen_dict)
    """What a face is worth to a bot, in stars, apart from what it counts as."""

    @property
    def faces(self) -> tuple[str, ...]:
        """Each different face, once."""
        return tuple(dict.fromkeys(self.sides))
