"""A board, its spinner and its deck, as a board file describes them."""

from typing import Annotated, ClassVar, Literal

import attrs

from kotx.core.errors import quote
from kotx.core.frozen import frozen_dict
from kotx.core.words import slug
from kotx.formats.reading import Basis, Id, Name, between

START, BUILDING, HOSPITAL, RED_CROSS = "start", "building", "hospital", "red-cross"
TUNNEL, TRAIL = "tunnel", "trail"
MAX_SPACES = 500
MAX_SPIN = 20

Kind = Literal["plain", "face", "footprint"]
SYMBOLS: dict[str, Kind] = {".": "plain", "F": "face", "P": "footprint"}
SYMBOL_OF = {kind: symbol for symbol, kind in SYMBOLS.items()}


def _parse_spaces(raw: object) -> tuple[Kind, ...]:
    if not isinstance(raw, str):
        raise ValueError(f"expected text such as '. . F . P', not {quote(raw)}")
    symbols = "".join(raw.upper().split())
    for number, symbol in enumerate(symbols, start=1):
        if symbol not in SYMBOLS:
            raise ValueError(f"space {number} is {symbol!r}; use . (plain), F (Face) or P (print)")
    if not 1 <= len(symbols) <= MAX_SPACES:
        raise ValueError(f"a path has 1 to {MAX_SPACES} spaces, not {len(symbols)}")
    return tuple(SYMBOLS[symbol] for symbol in symbols)


SpinNumber = Annotated[int, between(0, MAX_SPIN)]
Length = Annotated[int, between(1, MAX_SPACES)]


@attrs.frozen
class Sector:
    """A sector of the spinner, which gives both numbers. `size` is its relative weight."""

    outer: SpinNumber
    inner: SpinNumber
    size: Annotated[int, between(1, 100)] = 1


@attrs.frozen
class Path:
    """A run of spaces for markers. They are named after the path: `broadway-1`, and so on."""

    also_in_dict: ClassVar[dict[str, str]] = {"ids": "ids"}

    name: Name
    spaces: Annotated[tuple[Kind, ...], _parse_spaces]
    leaves: Id = START
    joins: Id = BUILDING

    @property
    def ids(self) -> list[str]:
        """Return the ids of the path's spaces, in order."""
        return numbered(self.name, len(self.spaces))


@attrs.frozen
class Detour:
    """Footprints that Kong reaches only by an arrow."""

    also_in_dict: ClassVar[dict[str, str]] = {"ids": "ids"}

    name: Name
    footprints: Length
    joins: Id

    @property
    def ids(self) -> list[str]:
        """Return the ids of the detour's footprints, in order."""
        return numbered(self.name, self.footprints)


@attrs.frozen
class Trail:
    """Kong's route from `tunnel` through `trail-1` onward. Arrows start at footprints with an X."""

    also_in_dict: ClassVar[dict[str, str]] = {"ids": "ids"}

    footprints: Length
    arrows: dict[Id, Id] = attrs.field(factory=dict, converter=frozen_dict)
    crossings: dict[Id, Id] = attrs.field(factory=dict, converter=frozen_dict)
    """The space of a player's path that a footprint lies on."""
    detours: tuple[Detour, ...] = ()

    @property
    def ids(self) -> list[str]:
        """Return the ids of the trail's footprints, in order."""
        return numbered(TRAIL, self.footprints)


@attrs.frozen
class Card:
    """A Danger card. It moves a marker along its path or to a named space, or costs a turn."""

    also_in_dict: ClassVar[dict[str, str]] = {"id": "id"}

    name: Name
    text: str = ""
    move: Annotated[int, between(-99, 99)] = 0
    go_to: Id | None = None
    lose_turn: bool = False
    copies: Annotated[int, between(1, 20)] = 1

    @property
    def id(self) -> str:
        """Return the card's name as an id, such as `deep-puddle`."""
        return slug(self.name)


@attrs.frozen(kw_only=True)
class Plan:
    """The contents of a board file."""

    version: int = 1
    name: Name = "a board"
    basis: Basis = "adapted"
    spinner: tuple[Sector, ...]
    paths: tuple[Path, ...]
    red_cross: tuple[Id, ...]
    """The spaces that the Red Cross leads to."""
    kong: Trail
    cards: tuple[Card, ...] = ()


def numbered(name: str, count: int) -> list[str]:
    """Return the ids `name-1` to `name-<count>`."""
    return [f"{slug(name)}-{number}" for number in range(1, count + 1)]
