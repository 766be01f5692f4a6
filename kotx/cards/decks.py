"""The two bundled decks: their data, and the behaviours that it names."""

from collections.abc import Mapping
from functools import cache

from kotx.cards.card import PowerDeck
from kotx.cards.market import Cards
from kotx.cards.rule import PowerRule
from kotx.core.errors import raise_if_errors
from kotx.core.words import slug
from kotx.formats.files import bundled_text, parse_toml
from kotx.formats.reading import Reader
from kotx.kaiju import City


@cache
def power_cards(city: City) -> Cards:
    """The plugin with a game's whole deck."""
    return Cards(city, power_deck(city), behaviours(city))


@cache
def power_deck(city: City) -> PowerDeck:
    name = f"{_stem(city)}_cards.toml"
    raw = parse_toml(bundled_text(name), name)
    tokens = [slug(token.get("name", "")) for token in raw.get("tokens", ())]
    reader = Reader(token=tokens, **city.words())
    deck: PowerDeck = reader.read(raw, PowerDeck, "")
    raise_if_errors(reader.faults, name)
    for card in (*deck.cards, *deck.tokens):
        for place, cause in card.faults(behaviours(city)):
            reader.fault(card.name + place, cause)
    raise_if_errors(reader.faults, name)
    return deck


def behaviours(city: City) -> Mapping[str, type[PowerRule]]:
    """Each game's are imported only when it is played."""
    if city.game == "tokyo":
        from kotx.cards.tokyo import BEHAVIOURS
    else:
        from kotx.cards.new_york import BEHAVIOURS
    return BEHAVIOURS


def _stem(city: City) -> str:
    return city.game.replace("-", "_")
