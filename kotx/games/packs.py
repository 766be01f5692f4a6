"""Reading a pack file: its towers, evolutions and Beauty card."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any

import attrs

from kotx.core.errors import raise_if_errors
from kotx.evolutions import BEHAVIOURS, BeautyCard, Evolution, PowerUp
from kotx.formats.files import bundled_text, check_version, parse_toml
from kotx.formats.reading import Name, Reader, known, label
from kotx.games.roster import roster
from kotx.kaiju import City
from kotx.new_york import NEW_YORK
from kotx.tokyo import TOKYO
from kotx.towers import Tower

VERSION = 1
BUNDLED = "kingkong_pack.toml"
MAX_EVOLUTIONS = MAX_MONSTERS = 200
_NEW_YORKS = ("destroy", "superstar")
CITIES = {city.game: city for city in (TOKYO, NEW_YORK)}


@attrs.frozen
class Half:
    """What a pack has for one game."""

    tower: Tower | None = None
    evolutions: Mapping[str, tuple[Evolution, ...]] = attrs.field(factory=dict)


@attrs.frozen
class PackFile:
    monsters: Mapping[str, str]
    beauty: BeautyCard | None
    power_up: PowerUp | None
    games: Mapping[str, Half]


@cache
def bundled_pack() -> PackFile:
    return read_pack(bundled_text(BUNDLED), BUNDLED)


@lru_cache(maxsize=32)
def read_pack(text: str, source: str) -> PackFile:
    """The pack in some TOML text. BadInput lists every fault."""
    reader = Reader()
    kinds = dict.fromkeys(("version", "monsters", "beauty", "power_up", *CITIES), Any)
    raw = reader.keys(parse_toml(text, source), kinds, "")
    check_version(raw.get("version", VERSION), VERSION, source)
    monsters = roster(reader.read(raw.get("monsters", ()), tuple[Name, ...], "monsters") or ())
    if len(monsters) > len(roster()) + MAX_MONSTERS:
        raise_if_errors([f"monsters: a pack adds at most {MAX_MONSTERS}"], source)
    reader.words = {"monster": [*monsters]}
    beauty = reader.read(raw.get("beauty"), BeautyCard | None, "beauty")
    power_up = reader.read(raw.get("power_up"), PowerUp | None, "power_up")
    games = {game: _half(reader, raw.get(game, {}), city) for game, city in CITIES.items()}
    cards = [card for half in games.values() for deck in half.evolutions.values() for card in deck]
    if cards and "power_up" not in raw:
        reader.fault("power_up", "this table is missing, and the evolutions need it")
    if "beauty" not in raw and any(card.behaviour == "hunt-for-beauty" for card in cards):
        reader.fault("beauty", "this table is missing, and hunt-for-beauty needs it")
    if not raw.keys() - {"version"} and not reader.faults:
        reader.fault("", "the pack is empty: it has no tower, evolution or monster")
    raise_if_errors(reader.faults, source)
    return PackFile(monsters, beauty, power_up, games)


def _half(reader: Reader, raw: object, city: City) -> Half:
    reader.words = {**reader.words, **city.words()}
    place = city.game
    keys = reader.keys(raw, {"tower": Tower, "evolutions": dict[str, Any]}, place)
    if tower := keys.get("tower"):
        _note(reader, f"{place}.tower", tower.faults())
    decks = {}
    for name, cards in keys.get("evolutions", {}).items():
        if reader.full:
            break
        monster = reader.read(name, Annotated[str, known("monster")], f"{place}.evolutions")
        if monster and monster in decks:
            reader.fault(f"{place}.evolutions", f"{monster!r} is given in two spellings")
        decks[monster] = _deck(reader, cards, f"{place}.evolutions.{name}", city)
    return Half(tower, decks)


def _deck(reader: Reader, raw: object, place: str, city: City) -> tuple[Evolution, ...]:
    entries = reader.read(raw, tuple[Any, ...], place) or ()
    if len(entries) > MAX_EVOLUTIONS:
        reader.fault(place, f"a deck has at most {MAX_EVOLUTIONS} cards, not {len(entries)}")
        return ()
    cards: dict[str, Evolution] = {}
    for index, entry in enumerate(entries):
        here = place + label(index, entry)
        if card := reader.read(entry, Evolution, here):
            _note(reader, here, card.faults(BEHAVIOURS))
            for when in (a.when for a in card.effects if a.when in _NEW_YORKS and not city.tiles):
                reader.fault(here, f'when = "{when}" never happens in {city.game}')
            if cards.setdefault(card.id, card) is not card:
                reader.fault(here, f"another card already has the id {card.id!r}")
    return tuple(cards.values())


def _note(reader: Reader, place: str, faults: Iterable[tuple[str, str]]) -> None:
    for within, cause in faults:
        reader.fault(place + within, cause)
