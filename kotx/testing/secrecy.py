"""Checking that what a seat is shown does not change with what it cannot see."""

from collections import Counter
from typing import Any

import attrs

from kotx.core.chance import Pick, Rng, Throw
from kotx.core.errors import quote
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.table import BaseTable
from kotx.formats.saves import plain
from kotx.formats.starting import begin
from kotx.testing.guard import ContractViolation, decision_key, snapshot
from kotx.testing.reference import ReferenceGame


def check_secrecy(reference: ReferenceGame) -> None:
    """Replay the game with hidden state varied, and raise ContractViolation on a leak."""
    _vary_draws(reference, begin(reference.rules, attrs.evolve(reference.start, chance="manual")))
    game = begin(reference.rules, reference.start)
    seen_kinds: Counter[object] = Counter()
    for move in reference.moves:
        before, should_probe = game.clone(), reference.should_probe(game, seen_kinds)
        seat = reference.rng.randrange(len(game.players))
        if should_probe:
            _check_views(reference, game, seat)
        reference.advance(game)
        if should_probe:
            _check_events(reference, before, move, seat)
        if reference.plugin.state(game.table) is not reference.plugin.state(before.table):
            _check_divergence(
                reference, game, _after(before, reference.rng.choice(before.legal_actions()))
            )
            before.rng.manual = True
            _vary_draws(reference, _after(before, move))


def _redealt(reference: ReferenceGame, table: BaseTable, seat: int, seed: int) -> BaseTable:
    """Return the table of `clone(seed, seen_by=seat)`, without asking its question again."""
    table, rng = table.copy(), Rng.seeded(seed)
    for name, plugin in reference.rules.plugins.items():
        redeal = reference.rules.checked(plugin, plugin.redeal, "redeal", "state")
        reference.rules.store(table, name, redeal(table, seat, rng))
    return table


def _check_views(reference: ReferenceGame, game: Game[Any], seat: int) -> None:
    def shown(table: BaseTable) -> object:
        twin = game.clone()
        twin.table = table
        return reference.view(table, seat), attrs.evolve(twin.view(seat), plugins={})

    one, again = (_redealt(reference, game.table, seat, reference.move_number) for _ in range(2))
    if snapshot(reference.plugin.state(one)) != snapshot(reference.plugin.state(again)):
        raise ContractViolation(
            "determinism", "`redeal` dealt differently with the same random numbers"
        )
    if shown(one) != shown(game.table):
        raise ContractViolation(
            "secrecy", f"the view of seat {seat} changes in clone(seen_by={seat})"
        )
    if game.clone(reference.move_number, seen_by=seat).decider != game.decider:
        raise ContractViolation("secrecy", f"who is asked depends on what seat {seat} cannot see")
    redealt = game.clone(reference.move_number, seen_by=game.decider)
    if (redealt.decider, {*redealt.legal_actions()}) != (
        game.decider,
        {*game.legal_actions()},
    ):
        seen = f"the legal actions of seat {game.decider} depend on what it cannot see"
        raise ContractViolation("secrecy", seen)


def _check_events(reference: ReferenceGame, game: Game[Any], move: str, seat: int) -> None:
    """Check that a move's events reveal no secret that the move leaves unchanged."""
    redealt = game.clone(reference.move_number, seen_by=seat)
    if not _same_point(game, redealt) or move not in redealt.legal_actions():
        return
    redealt.rng = game.rng.copy()
    real, other = game.table.states, redealt.table.states
    secrets = [name for name in real if real[name] != other[name]]
    one, two = _after(game, move), _after(redealt, move)
    kept = all(one.table.states[n] is real[n] and two.table.states[n] is other[n] for n in secrets)
    if kept and _same_point(one, two) and (leak := _differing_event(one, two)):
        raise ContractViolation(
            "secrecy", f"an event depends on what seat {seat} cannot see: {leak}"
        )


def _vary_draws(reference: ReferenceGame, game: Game[Any]) -> None:
    """Answer a game's chance up to its next decision, trying two cards at each draw."""
    while chance := game.chance:
        if isinstance(chance, Throw):
            game.apply(f"roll {' '.join(map(reference.rng.choice, chance.dice))}")
        elif isinstance(chance, Pick):
            one, other = reference.rng.sample(chance.cards, 2)
            seeded = game.clone()
            seeded.rng.manual = False
            games = (_after(seeded, f"draw {card}") for card in (one, other))
            _check_divergence(reference, *games, drawn=True)
            game.apply(f"draw {one}")


def _check_divergence(
    reference: ReferenceGame, one: Game[Any], other: Game[Any], *, drawn: bool = False
) -> None:
    """Check for leaks in two games that differ by one draw or choice that some seats cannot see."""
    if not _same_point(one, other):
        return
    states = [snapshot(reference.plugin.state(game.table)) for game in (one, other)]
    views, others = reference.views(one.table), reference.views(other.table)
    blind = [seat for seat, view in enumerate(views) if view == others[seat]]
    if states[0] == states[1] or not blind:
        return
    seat, leak = blind[0], _differing_event(one, other)
    if len(blind) == len(views) and (leak or not drawn):
        return  # it shows nobody a choice or a public draw, which need not be a secret
    if not leak and type(reference.plugin).redeal is Plugin.redeal:
        seen = f"its view hides something from seat {seat}, but it has no `redeal`"
        raise ContractViolation("secrecy", f"{seen}, so clone(seen_by={seat}) gives that away")
    if leak and any(
        reference.views(_redealt(reference, one.table, seat, n)) == others for n in range(40)
    ):
        raise ContractViolation(
            "secrecy", f"an event reveals what `redeal` hides from seat {seat}: {leak}"
        )


def _after(game: Game[Any], move: str) -> Game[Any]:
    clone = game.clone()
    clone.apply(move)
    return clone


def _same_point(one: Game[Any], other: Game[Any]) -> bool:
    """Return True if two games are at the same point, ignoring plugin state."""
    return decision_key(one) == decision_key(other) and plain(one.table) == plain(other.table)


def _differing_event(one: Game[Any], other: Game[Any]) -> str | None:
    """Return an event that only one of the two games has just reported, or None."""
    for game, twin in ((one, other), (other, one)):
        reported = [*map(snapshot, twin.events)]
        for event in game.events:
            if snapshot(event) not in reported:
                return quote(str(event))
    return None
