"""A case: a position, whole turns of scripted dice and choices, and what must be true after."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import attrs

from kotx.core.actions import Action
from kotx.core.chance import Dice
from kotx.formats.positions import Keys
from kotx.formats.reading import Basis
from kotx.games.setups import Setup


@attrs.frozen
class Choice:
    """A seat's action, at any moment or only at one."""

    seat: str
    action: Action
    moment: str | None = None

    def concerns(self, seat: str, moment: str) -> bool:
        return seat == self.seat and self.moment in (None, moment)

    def bars(self, legal: Action) -> bool:
        """As a `never`: a reroll bars those that include its faces, others what they begin."""
        words, others = self.action.args, legal.args
        if legal.verb != self.action.verb:
            return False
        if legal.verb == "reroll":
            return Counter(words) <= Counter(others)
        return others[: len(words)] == words

    def __str__(self) -> str:
        return f"{self.seat} {self.action}" + (f" @{self.moment}" if self.moment else "")


@attrs.frozen(kw_only=True)
class Turn:
    """One turn of a case, or its set-up, for which `by` is the seat that must go first."""

    by: str | None = None
    dice: Dice | None = None
    throws: tuple[Dice, ...] = ()
    spins: tuple[str, ...] = ()
    draws: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    never: tuple[Choice, ...] = ()
    winners: tuple[str, ...] | None = None
    expect: Mapping[str, Keys] = attrs.field(factory=dict)
    """By seat, and under `table` for the rest of the table."""


@attrs.frozen(kw_only=True, repr=False)
class Case:
    """One example of a rule. `says` is the rule in a sentence, and `source` is its file."""

    id: str
    says: str
    rules: tuple[str, ...]
    basis: Basis
    game: str
    uses: tuple[str, ...]
    seats: tuple[str, ...]
    options: Keys
    position: dict[str, Any] | None
    """None if the case begins with the game's set-up, which is then the first of `turns`."""
    turns: tuple[Turn, ...]
    setup: Setup
    source: str

    def name_of(self, index: int) -> str:
        """What a message calls one of `turns`."""
        number = index + (self.position is not None)
        return f"turn {number}" if number else "set-up"

    def __str__(self) -> str:
        return self.id

    def __repr__(self) -> str:
        return f"<Case {self.id}>"
