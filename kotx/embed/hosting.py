"""From a host's declaration to the rules that serve it."""

from functools import lru_cache

import attrs

from kotx.assembly.discovery import Outside
from kotx.assembly.packs import CITIES, Content
from kotx.assembly.setups import (
    Setup,
    check_games,
    content_of,
    players_of,
    plugins_for,
    with_outside,
)
from kotx.core.errors import BadInput, describe_unknown, raise_if_errors
from kotx.core.words import slug
from kotx.embed.host import HostRules
from kotx.embed.moments import MOMENTS, needed_calls, seats_told_of_zero, unmet_needs


@attrs.frozen
class HostSetup:
    """All that decides an embedded pack's rules. Its saved state carries it."""

    game: Setup
    moments: tuple[str, ...]
    leave_out: tuple[str, ...]


@lru_cache(maxsize=64)
def with_decks(setup: Setup, outside: tuple[Outside, ...], stand_in: bool) -> Setup:
    """Return the set-up with the decks as a host means them. True is for the pack's decks alone."""
    if setup.game not in CITIES:
        return setup
    if setup.evolutions is True:
        setup = attrs.evolve(setup, evolutions=content_of(setup, outside).decks_in_packs)
    if not stand_in:
        return setup
    own = setup.evolutions if isinstance(setup.evolutions, tuple) else ()
    others = tuple(
        n for n, (_, monster) in enumerate(setup.seats) if slug(monster or "") not in own
    )
    return attrs.evolve(setup, evolutions=own, stand_ins=others)


@lru_cache(maxsize=64)
def host_rules(setup: HostSetup, outside: tuple[Outside, ...]) -> HostRules:
    """Build the rules for a host, or raise BadInput with all that it could not play."""
    game = setup.game
    if game.game not in CITIES:
        raise BadInput(describe_unknown("game", game.game, CITIES))
    strange = (moment for moment in setup.moments if moment not in MOMENTS)
    raise_if_errors(f"moments: {describe_unknown('moment', m, MOMENTS)}" for m in strange)
    check_games(game, outside)
    content = _without(content_of(game, outside), setup.leave_out)
    players = players_of(game, content)
    rules = HostRules(content.city, players, plugins_for(game, content, players, outside), setup)
    raise_if_errors(unmet_needs(rules, setup.moments), "moments")
    rules.needed, rules.told_of_zero = needed_calls(rules), seats_told_of_zero(rules)
    return with_outside(rules, game, outside)


def _without(content: Content, left_out: tuple[str, ...]) -> Content:
    ids = [card.id for deck in content.evolutions.values() for card in deck]
    strange = (card for card in left_out if card not in ids)
    raise_if_errors(f"leave_out: {describe_unknown('evolution', card, ids)}" for card in strange)
    decks = {
        monster: tuple(card for card in deck if card.id not in left_out)
        for monster, deck in content.evolutions.items()
    }
    return attrs.evolve(content, evolutions=decks)
