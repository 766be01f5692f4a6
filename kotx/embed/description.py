"""Reading a host's description of its table."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import index
from typing import Any, cast

from kotx.core.chance import Dice
from kotx.core.errors import BadInput, describe_unknown, quote, raise_if_errors
from kotx.core.table import MAX_SEATS, parse_seat
from kotx.core.words import slug
from kotx.embed.host import HostTable
from kotx.formats.reading import Reader
from kotx.kaiju import Face
from kotx.kaiju.base.table import HEALTH, OUTSIDE, City, Monster
from kotx.new_york.board import MANHATTAN, NAMES, NEW_YORK

Described = Mapping[str, Any] | None
Description = Sequence[Described] | Mapping[Any, Described]
"""The host's monsters as dicts, in seat order or keyed by seat.

Each has keys such as `health` and `place`. A monster that is None or omitted is eliminated.
"""

_ALSO_KNOWN_AS = {
    NEW_YORK.game: {slug(name): place for place, name in NAMES.items()}
    | {MANHATTAN: NEW_YORK.inside[0], OUTSIDE: NEW_YORK.outside[0]}
}
"""The pack asks only who is in Manhattan, so any zone or outer borough can stand for another."""
_KEYS = frozenset(("health", "max_health", "stars", "energy", "place", "inside", "eliminated"))
_SEATS = [frozenset(range(count)) for count in range(MAX_SEATS + 1)]
_UNREAD = object()
_LIKENESS = 0.81  # `energi` is like `energy`, but `stats` and `start` are not like `stars`


class TableReader:
    """Takes in a host's descriptions. Most differ little from the last, so it reads only that."""

    __slots__ = ("_seats", "last")

    def __init__(self, seats: int) -> None:
        self.last: object = _UNREAD
        """A copy of the description that the table agrees with."""
        self._seats: list[object] = [_UNREAD] * seats

    def forget(self, seat: int | None = None) -> None:
        """Read a seat, or every seat, anew from the next description."""
        self.last = _UNREAD
        for each in range(len(self._seats)) if seat is None else (seat,):
            self._seats[each] = _UNREAD

    def update(self, host: HostTable, description: Any) -> bool:
        """Bring the table up to date. If a monster has fallen or two are inside, return False."""
        seats, known, inside = self._seats, host.monsters, host.city.inside
        listed = _in_seat_order(host, description)
        changed, moved = [], False
        for seat, given in enumerate(listed):
            try:
                if given == seats[seat]:
                    continue
            except Exception:  # a value of the host's own, such as an array
                return False
            monster, most = _read_monster(host, seat, given, ())
            if known[seat].alive and not monster.health:
                return False
            moved = moved or monster.place != known[seat].place
            changed.append((monster, most))
        if moved:
            places = {monster.seat: monster.place for monster, _ in changed}
            before = [monster.place in inside for monster in known].count(True)
            after = [places.get(m.seat, m.place) in inside for m in known].count(True)
            if before > 1 or after > 1:
                return False
        maxima = host.maxima or (HEALTH,) * len(known)
        for monster, most in changed:
            host.replace_monster(monster)
            seat, given = monster.seat, listed[monster.seat]
            if most != maxima[seat]:
                maxima = (*maxima[:seat], most, *maxima[seat + 1 :])
            # A number of another type could change in place, and so in the copy too.
            seats[seat] = given and ({**given} if type(given.get("health")) is int else _UNREAD)
        host.maxima = maxima
        if type(description) is list:
            self.last = seats.copy()
        elif type(description) is dict:
            self.last = {seat: keys for seat, keys in enumerate(seats) if keys is not None}
        return True


def read_table(host: HostTable, description: Description) -> tuple[list[Monster], tuple[int, ...]]:
    """Return the monsters and their maximum health. `alive` is False for those that are gone."""
    monsters, maxima = [], []
    taken: list[str] = []
    for seat, given in enumerate(_in_seat_order(host, description)):
        monster, most = _read_monster(host, seat, given, taken)
        if monster.health and monster.place in host.city.inside:
            taken.append(monster.place)
        monsters.append(monster)
        maxima.append(most)
    raise_if_errors(host.city.crowding(taken), "table")
    return monsters, tuple(maxima)


def _read_monster(
    host: HostTable, seat: int, given: Any, taken: Sequence[str]
) -> tuple[Monster, int]:
    """Return a monster and its maximum health. `taken` has the earlier seats' places inside."""
    city, known = host.city, host.monsters[seat]
    try:
        if given is None or given.get("eliminated"):
            return Monster(seat, 0, known.stars, alive=False), HEALTH
        if not _KEYS.issuperset(given):
            _check_spelling(*given)
        health, most = index(given["health"]), index(given.get("max_health", HEALTH))
        stars, energy = index(given.get("stars", 0)), index(given.get("energy", 0))
        place = given.get("place") or _some_place(city, given, taken)
        if place not in city.outside and place not in city.inside:
            place = _tidy_place(city, place, health)
        if "inside" in given and health > 0 and given.get("place"):
            _check_agree(given["inside"], place in city.inside)
    except (AttributeError, KeyError, TypeError):
        raise _fault(host, seat, _what_is_wrong(given)) from None
    except ValueError as error:
        raise _fault(host, seat, str(error)) from None
    if health > most and health > host.value("max_health", seat, HEALTH):
        raise _fault(host, seat, f"health {health} is above {most}; give its max_health")
    if stars < 0 or energy < 0:
        stars, energy = max(stars, 0), max(energy, 0)
    if known.alive:
        return Monster(seat, health if health > 0 else 0, stars, energy, place), most
    if health > 0:
        cause = "it was eliminated, but has health again; rescue it before you report the blow"
        raise _fault(host, seat, cause)
    return Monster(seat, 0, stars, alive=False), most


def _in_seat_order(host: HostTable, description: Any) -> Sequence[Described]:
    count = len(host.monsters)
    if type(description) is not list:
        if type(description) is dict and _SEATS[count].issuperset(description):
            return [*map(description.get, range(count))]
        if isinstance(description, Mapping):
            seats = {parse_seat(key, host.players, "table"): m for key, m in description.items()}
            if len(seats) < len(description):
                raise BadInput("a seat is described twice; give each once", source="table")
            return [*map(seats.get, range(count))]
        if not isinstance(description, Sequence) or isinstance(description, str):
            cause = f"expected a list with a dict for each monster, not {quote(description)}"
            raise BadInput(cause, source="table")
    if len(description) != count:
        cause = f"describe all {count} seats, with None for a monster that is gone"
        raise BadInput(f"{cause}, or pass a dict by seat", source="table")
    return cast("Sequence[Described]", description)


@lru_cache(maxsize=256)  # a host has the same keys in every call
def _check_spelling(*keys: object) -> None:
    """Raise ValueError if a host's own key resembles one of ours that is missing."""
    from difflib import SequenceMatcher

    for key in (key for key in keys if isinstance(key, str) and key not in _KEYS):
        for missing in sorted(_KEYS.difference(keys)):
            typed, meant = (slug(word[:80]).replace("-", "") for word in (key, missing))
            alike = SequenceMatcher(None, typed, meant).ratio() >= _LIKENESS
            if alike or sorted(typed) == sorted(meant):
                cure = f"If the key is your own, give {missing!r} as well"
                raise ValueError(f"unknown key {quote(key)}; did you mean {missing!r}? {cure}")


def _some_place(city: City, given: Mapping[str, Any], taken: Sequence[str]) -> str:
    inside = given.get("inside") if "place" in given else given["inside"]  # no place is outside
    if inside not in (True, False, None):
        raise ValueError(f"'inside' should be True or False, not {quote(inside)}")
    if not inside:
        return city.outside[0]
    return city.inside[1] if city.inside[0] in taken else city.inside[0]


def _check_agree(inside: object, by_place: bool) -> None:
    if inside is not None and inside != by_place:
        raise ValueError("'inside' and 'place' disagree; give one of them")


def _tidy_place(city: City, place: object, health: int) -> str:
    if health <= 0:
        return OUTSIDE
    places = {name: name for name in (*city.inside, *city.outside)}
    places |= _ALSO_KNOWN_AS.get(city.game, {})
    if not isinstance(place, str) or slug(place) not in places:
        raise ValueError(
            f"{describe_unknown('place', place, places)} (or give inside=True or False)"
        )
    return places[slug(place)]


def _what_is_wrong(given: object) -> str:
    if not isinstance(given, Mapping):
        return f"expected a dict such as {{'health': 10, 'inside': False}}, not {quote(given)}"
    if "health" not in given:
        return "give its 'health'"
    for key in ("health", "max_health", "stars", "energy"):
        if not hasattr(given.get(key, 0), "__index__"):
            return f"{key} should be a whole number, not {quote(given[key])}"
    return "give its 'place', or 'inside' as True or False"


def _fault(host: HostTable, seat: int, cause: str) -> BadInput:
    return BadInput(f"seat {seat} ({host.players[seat].id}): {cause}", source="table")


def read_dice(city: City, dice: Any) -> Dice:
    """Return a host's dice as sorted faces, or raise BadInput."""
    if isinstance(dice, dict):  # a count of each face would read as one of each
        raise BadInput(f"dice: expected a list with a face for each die, not {quote(dice)}")
    try:
        return _dice(city.faces, *(dice.split() if isinstance(dice, str) else dice))
    except TypeError:
        raise BadInput(f"dice: expected a list of faces, not {quote(dice)}") from None


@lru_cache(maxsize=65536)
def _dice(faces: tuple[str, ...], *dice: object) -> Dice:
    if all(face in faces for face in dice):
        return tuple(sorted(map(str, dice)))
    reader = Reader(face=faces)
    read = reader.read(dice, tuple[Face, ...], "dice")
    raise_if_errors(reader.faults)
    return tuple(sorted(read))
