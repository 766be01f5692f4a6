"""A case: a position, whole turns of scripted dice and choices, and what must be true after."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any, Self

import attrs

from kotx.assembly.setups import Setup
from kotx.core.actions import Action
from kotx.core.chance import Dice
from kotx.core.components import MID_TURN, Keys
from kotx.formats.reading import Basis

TABLE = "table"
ADAPTER = "ADAPTER"
"""What a case cites, in place of a clause, if it checks an adapter and not its engine."""
_MAX_DEPTH = 6


def is_deck(key: str) -> bool:
    """Return True if a key lists cards from the top, unless KEY_shuffled is true."""
    return key == "deck" or key.endswith("_deck")


def _check_depth(raw: object, depth: int = 0) -> object:
    if depth > _MAX_DEPTH:
        raise ValueError("nested too deeply")
    if isinstance(raw, dict | list):
        for item in raw.values() if isinstance(raw, dict) else raw:
            _check_depth(item, depth + 1)
    return raw


_Keys = dict[str, Annotated[object, _check_depth]]


@attrs.frozen
class State:
    """A position, or part of one: what a case gives or expects, or what an engine reports.

    The values are not validated: an engine's health of -2 is a wrong answer, not a crash.
    """

    seats: dict[str, _Keys]
    table: _Keys = attrs.field(factory=dict)

    @classmethod
    def from_position(cls, position: dict[str, Any]) -> Self:
        """Convert a position from `Game.position()`, leaving out whose turn it is, and when."""
        table = {key: position[key] for key in position if key not in ("seats", "active", MID_TURN)}
        return cls(position["seats"], table)

    @classmethod
    def from_sections(cls, sections: dict[str, _Keys]) -> Self:
        """Return the state whose `sections` these are."""
        return cls(
            {name: keys for name, keys in sections.items() if name != TABLE}, sections[TABLE]
        )

    def to_position(self, active: str | None) -> dict[str, Any]:
        """Return the position that starts a game in this state, with `active` to play."""
        return {"active": active, "seats": self.seats, **self.table}

    def sections(self) -> dict[str, _Keys]:
        """Return each seat's keys under its name, and the table's under `table`."""
        return {**self.seats, TABLE: self.table}

    def filter(self, keep: Callable[[str], bool]) -> "State":
        """Return a copy with only the keys for which `keep` is true."""
        sections = self.sections().items()
        return State.from_sections({name: {k: s[k] for k in s if keep(k)} for name, s in sections})


@attrs.frozen
class Choice:
    """A seat's action in a case's script. With a `moment`, it applies only at that moment."""

    seat: str
    action: Action
    moment: str | None = None

    def applies_to(self, seat: str, moment: str) -> bool:
        """Return True if this choice is for the given seat and moment."""
        return seat == self.seat and self.moment in (None, moment)

    def forbids(self, legal: Action) -> bool:
        """Return True if this `never` matches an action: by prefix, or a reroll by its faces."""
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
    """One turn of a case, or its set-up. docs/reference/cases.md describes the keys."""

    by: str | None = None
    """The seat whose turn it is. For the set-up, the seat that must go first."""
    dice: Dice | None = None
    """The first roll."""
    throws: tuple[Dice, ...] = ()
    """Every other throw, in order."""
    spins: tuple[str, ...] = ()
    draws: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    never: tuple[Choice, ...] = ()
    """The choices that must not be legal at any moment of the turn."""
    refused: tuple[Choice, ...] = ()
    """The choices that are tried once the listed ones are used up, and must not be taken."""
    winners: tuple[str, ...] | None = None
    """The seats that must have won when the turn ends, or None if the game must go on."""
    expect: State = attrs.field(factory=lambda: State({}))
    """What must be true when the turn ends."""


@attrs.frozen(kw_only=True, repr=False)
class Case:
    """One test of a rule. docs/reference/cases.md describes the keys that it is read from."""

    id: str
    says: str
    """The point of the case, in a sentence."""
    rules: tuple[str, ...]
    """The clauses of the rules that the case shows."""
    basis: Basis
    agreed: bool = False
    """True if no rulebook that we have read states the rule, but all our sources agree on it."""
    price_of: str | None = None
    """The card whose price is the case's one point."""
    effect_of: str | None = None
    """The card whose effect is the case's one point."""
    sentence: int = 1
    """With `effect_of`, the sentence of the card's text that the case shows, counted from 1."""
    any_card: tuple[str, ...] = ()
    """The cards that any other could replace. An engine that lacks one is sent one that it has."""
    generated: bool = False
    """True for a scenario or a random game, whose expected results are those of kotx's engine."""
    game: str
    uses: tuple[str, ...]
    """The parts that are switched on, such as `tower` and `cards`."""
    seats: tuple[str, ...]
    options: Keys
    position: State | None
    """The starting state, or None if the first of `turns` is the game's set-up."""
    turns: tuple[Turn, ...]
    setup: Setup
    outside: tuple[Any, ...] = ()
    """The plugins and behaviours that it is played with, besides the bundled ones."""
    source: str
    """The file that the case was read from."""

    @property
    def required(self) -> bool:
        """True if every faithful engine must pass the case. The other cases are open to dispute."""
        return self.basis == "rulebook" or self.agreed

    def turn_label(self, index: int) -> str:
        """Return the name of a turn in messages, such as `turn 2` or `set-up`."""
        number = index + (self.position is not None)
        return f"turn {number}" if number else "set-up"

    def __str__(self) -> str:
        return self.id

    def __repr__(self) -> str:
        return f"<Case {self.id}>"
