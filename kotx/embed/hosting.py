"""From a host's declaration to the rules that serve it."""

from functools import lru_cache
from typing import Any

import attrs

from kotx.core.errors import BadInput, describe_unknown, raise_if_errors
from kotx.core.plugins import Plugin
from kotx.embed.host import HostRules
from kotx.embed.moments import MOMENTS, shortfalls
from kotx.games.packs import CITIES, PackFile
from kotx.games.setups import Setup, pack_of, pack_plugins, players_of


@attrs.frozen
class HostSetup:
    game: Setup
    moments: tuple[str, ...]
    leave_out: tuple[str, ...]


@lru_cache(maxsize=64)
def host_rules(setup: HostSetup, plugins: tuple[Plugin[Any], ...]) -> HostRules:
    game = setup.game
    if game.game not in CITIES:
        raise BadInput(describe_unknown("game", game.game, CITIES))
    raise_if_errors(
        f"moments: {describe_unknown('moment', m, MOMENTS)}"
        for m in setup.moments
        if m not in MOMENTS
    )
    pack = _without(pack_of(game), game.game, setup.leave_out)
    players = players_of(game, pack)
    parts = [*pack_plugins(game, pack, players), *plugins]
    rules = HostRules(CITIES[game.game], players, parts, setup)
    rules.trusted = not plugins and game.pack is None
    raise_if_errors(shortfalls(rules, setup.moments), "moments")
    return rules


def _without(pack: PackFile, game: str, left_out: tuple[str, ...]) -> PackFile:
    half = pack.games[game]
    ids = [card.id for deck in half.evolutions.values() for card in deck]
    raise_if_errors(
        f"leave_out: {describe_unknown('evolution', card, ids)}"
        for card in left_out
        if card not in ids
    )
    decks = {
        monster: tuple(card for card in deck if card.id not in left_out)
        for monster, deck in half.evolutions.items()
    }
    return attrs.evolve(pack, games={game: attrs.evolve(half, evolutions=decks)})
