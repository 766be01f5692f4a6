"""The first edition's names for Tokyo's cards, and translating messages for an engine with them."""

from collections.abc import Iterable, Mapping
from typing import Any

FORMER_NAMES = {
    "alien-metabolism": "alien-origin",
    "dedicated-news-team": "media-friendly",
    "drop-from-high-altitude": "death-from-above",
    "fire-blast": "flame-thrower",
    "monster-batteries": "battery-monster",
    "omnivore": "detritivore",
    "tanks": "tank",
    "telepath": "energy-drink",
}
"""KOT-34: each with the id that the card has now."""

CHANGED_WITH_ITS_NAME = ("monster-batteries",)
"""KOT-35: these had another price and effect, so an engine with them may differ from our cases."""


def todays_ids(cards: Iterable[str]) -> tuple[str, ...]:
    """Return the ids of these cards, whichever edition's names they have."""
    return tuple(dict.fromkeys(FORMER_NAMES.get(card, card) for card in cards))


def former_names_in(cards: Iterable[str]) -> dict[str, str]:
    """Return the former names among these cards, each with today's id."""
    cards = [*cards]
    return {old: new for old, new in FORMER_NAMES.items() if old in cards and new not in cards}


def translate(data: Any, names: Mapping[str, str]) -> Any:
    """Return plain data with each word that is in `names` replaced, in keys and in values."""
    if isinstance(data, dict):
        return {names.get(key, key): translate(item, names) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [translate(item, names) for item in data]
    return names.get(data, data) if isinstance(data, str) else data
