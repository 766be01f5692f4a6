"""The parts that a case can switch on: the options of `new_game`, and the bundled expansions."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

import attrs

from kotx.assembly.discovery import Outside, bundled_expansions, installed_expansion
from kotx.assembly.new import make_setup
from kotx.assembly.packs import CITIES
from kotx.assembly.setups import Setup, rules_for
from kotx.cards import Cards
from kotx.core.rules import Rules
from kotx.evolutions import Beauty, Evolutions
from kotx.kaiju import Card, Plugin, TableDeck
from kotx.towers import Towers

SWITCHES = {plugin.name: plugin for plugin in (Towers, Beauty, Evolutions, Cards)}


@attrs.frozen
class Part:
    """What a part brings to a game. An engine that declares the part has all but its cards."""

    games: tuple[str, ...]
    seat_keys: Mapping[str, Any]
    table_keys: Mapping[str, Any]
    faces: tuple[str, ...] = ()
    """The faces of its extra dice."""
    cards: tuple[Card, ...] = ()
    """The cards of an expansion's decks. One that is always in force comes with the part."""
    moments: tuple[str, ...] = ()

    @property
    def keys(self) -> tuple[str, ...]:
        """Its keys of a position."""
        return (*self.seat_keys, *self.table_keys)


@cache
def all_parts() -> Mapping[str, Part]:
    """Return every part by name."""
    parts = {name: Part((*CITIES,), p.seat_keys, p.table_keys) for name, p in SWITCHES.items()}
    return parts | {name: _expansion(name) for name in bundled_expansions()}


def _expansion(name: str) -> Part:
    brought = installed_expansion(name)[1]
    games = tuple(game for game in CITIES if all(game in (p.games or CITIES) for p in brought))
    rules = rules_for(*make_setup(games[0], [None, None], expansions=[name]))
    plugins: list[Plugin[Any]] = [rules.plugins[plugin.name] for plugin in brought]
    return Part(
        games,
        {key: kind for plugin in plugins for key, kind in plugin.seat_keys.items()},
        {key: kind for plugin in plugins for key, kind in plugin.table_keys.items()},
        tuple(face for plugin in plugins for die in plugin.new_dice for face in die.faces),
        tuple(c for deck in table_decks(rules) for c in deck.catalogue.values()),
        rules.moments,
    )


def switches_for(uses: Collection[str], expansions: Iterable[Any] = ()) -> dict[str, Any]:
    """Return the options of `new_game` for just these parts, and any further expansions."""
    every = [*expansions_in(uses), *expansions]
    return {name: name in uses for name in SWITCHES} | {"expansions": every}


def expansions_in(names: Collection[object]) -> list[str]:
    """Return the bundled expansions among these names."""
    return [name for name in bundled_expansions() if name in names]


def switched_off(
    setup: Setup, outside: tuple[Outside, ...], parts: Collection[str]
) -> tuple[Setup, tuple[Outside, ...]]:
    """Return a set-up and its plugins without these parts."""
    gone = {plugin.name for name in expansions_in(parts) for plugin in installed_expansion(name)[1]}
    changes: dict[str, Any] = {name: False for name in parts if name in SWITCHES}
    changes["expansions"] = tuple(e for e in setup.expansions if e[0] not in expansions_in(parts))
    changes["plugins"] = tuple(name for name in setup.plugins if name not in gone)
    kept = tuple(each for each in outside if getattr(each, "name", "") not in gone)
    return attrs.evolve(setup, **changes), kept


def table_decks(rules: Rules[Any]) -> list[TableDeck]:
    """Return the decks of which one card at a time is in force for the whole table."""
    return [plugin for plugin in rules.plugins.values() if isinstance(plugin, TableDeck)]
