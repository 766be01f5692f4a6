"""The monsters that can be played, and seating them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from kotx.core.errors import describe_unknown, raise_if_errors
from kotx.core.table import Player
from kotx.core.words import slug
from kotx.formats.files import bundled_toml

Seating = tuple[tuple[str | None, str | None], ...]
"""For each seat, the name of its player and its monster, each if it has one."""


def boxes() -> Mapping[str, Sequence[str]]:
    """Return the names of the monsters, by the box that they come in."""
    return bundled_toml("monsters.toml")


def roster() -> dict[str, str]:
    """Return each bundled monster's name, by its id."""
    return {slug(name): name for names in boxes().values() for name in names}


def usual_monsters(game: str, seats: int) -> list[str]:
    """Return King Kong and monsters of this game, for so many seats."""
    return [slug(name) for name in (*boxes()["pack"], *boxes()[game])][:seats]


def seat_monsters(seating: Seating, names: Mapping[str, str]) -> tuple[Player, ...]:
    """Return the players. A monster that sits twice is numbered."""
    monsters = [slug(monster or "") for _, monster in seating]
    strangers = (typed for _, typed in seating if typed is not None and slug(typed) not in names)
    raise_if_errors(describe_unknown("monster", typed, names) for typed in strangers)
    titles = []
    seated: Counter[str] = Counter()
    for (name, _), monster in zip(seating, monsters, strict=True):
        seated[monster] += 1
        if name is None:
            number = f" {seated[monster]}" if monsters.count(monster) > 1 else ""
            name = names.get(monster, "Monster") + number
        titles.append(name)
    return tuple(map(Player, player_ids(titles), titles, monsters))


def player_ids(names: Sequence[str]) -> list[str]:
    """Return an id for each name. Names that differ only in punctuation or accents are numbered."""
    folded = Counter(name.casefold() for name in names)
    raise_if_errors(
        f"two players are named {name!r}" for name, seats in folded.items() if seats > 1
    )
    plain = [slug(name) for name in names]
    ids: list[str] = []
    for stem in plain:
        numbered = (f"{stem}-{number}" for number in count(1))
        free = (new for new in numbered if new not in plain and new not in ids)
        ids.append(next(free) if plain.count(stem) > 1 else stem)
    return ids
