"""Secrecy: what a seat is shown stays the same when what it cannot see is changed."""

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
from kotx.testing.breach import Breach
from kotx.testing.contents import contents, pause
from kotx.testing.trial import Trial


def replay_with_other_secrets(trial: Trial) -> None:
    _vary_draws(trial, begin(trial.rules, attrs.evolve(trial.start, chance="manual")))
    game = begin(trial.rules, trial.start)
    met: Counter[object] = Counter()
    for move in trial.moves:
        before, probing = game.clone(), trial.probing(game, met)
        seat = trial.rng.randrange(len(game.players))
        if probing:
            _check_views(trial, game, seat)
        trial.advance(game)
        if probing:
            _check_events(trial, before, move, seat)
        if trial.plugin.state(game.table) is not trial.plugin.state(before.table):
            _judge(trial, game, _after(before, trial.rng.choice(before.legal_actions())))
            before.rng.manual = True
            _vary_draws(trial, _after(before, move))


def _redealt(trial: Trial, table: BaseTable, seat: int, seed: int) -> BaseTable:
    """Return the table of `clone(seed, seen_by=seat)`, without asking its question again."""
    table, luck = table.copy(), Rng.seeded(seed)
    for name, plugin in trial.rules.plugins.items():
        trial.rules.store(table, name, plugin.redeal(table, seat, luck))
    return table


def _check_views(trial: Trial, game: Game[Any], seat: int) -> None:
    def shown(table: BaseTable) -> object:
        twin = game.clone()
        twin.table = table
        return trial.view(table, seat), attrs.evolve(twin.view(seat), plugins={})

    one, again = (_redealt(trial, game.table, seat, trial.made) for _ in range(2))
    if contents(trial.plugin.state(one)) != contents(trial.plugin.state(again)):
        raise Breach("determinism", "`redeal` dealt differently with the same luck")
    if shown(one) != shown(game.table):
        raise Breach("secrecy", f"the view of seat {seat} changes in clone(seen_by={seat})")
    if game.clone(trial.made, seen_by=seat).decider != game.decider:
        raise Breach("secrecy", f"who is asked depends on what seat {seat} cannot see")
    imagined = game.clone(trial.made, seen_by=game.decider)
    if (imagined.decider, {*imagined.legal_actions()}) != (
        game.decider,
        {*game.legal_actions()},
    ):
        seen = f"the legal actions of seat {game.decider} depend on what it cannot see"
        raise Breach("secrecy", seen)


def _check_events(trial: Trial, game: Game[Any], move: str, seat: int) -> None:
    """Events may tell of a secret that acts or is used up, but not of one that lies still."""
    imagined = game.clone(trial.made, seen_by=seat)
    if not _alike(game, imagined) or move not in imagined.legal_actions():
        return
    imagined.rng = game.rng.copy()
    real, other = game.table.states, imagined.table.states
    secrets = [name for name in real if real[name] != other[name]]
    one, two = _after(game, move), _after(imagined, move)
    kept = all(one.table.states[n] is real[n] and two.table.states[n] is other[n] for n in secrets)
    if kept and _alike(one, two) and (told := _told(one, two)):
        raise Breach("secrecy", f"an event depends on what seat {seat} cannot see: {told}")


def _vary_draws(trial: Trial, game: Game[Any]) -> None:
    """Answer a game's chance up to its next decision, trying two cards at each draw."""
    while chance := game.chance:
        if isinstance(chance, Throw):
            game.apply(f"roll {' '.join(trial.rng.choices(chance.faces, k=chance.count))}")
        elif isinstance(chance, Pick):
            one, other = trial.rng.sample(chance.cards, 2)
            seeded = game.clone()
            seeded.rng.manual = False
            _judge(trial, _after(seeded, f"draw {one}"), _after(seeded, f"draw {other}"))
            game.apply(f"draw {one}")


def _judge(trial: Trial, one: Game[Any], other: Game[Any]) -> None:
    """Two games parted at one draw or choice, which is secret if only some views show it."""
    if not _alike(one, other):
        return
    states = [contents(trial.plugin.state(game.table)) for game in (one, other)]
    views, others = trial.views(one.table), trial.views(other.table)
    blind = [seat for seat, view in enumerate(views) if view == others[seat]]
    if states[0] == states[1] or len(blind) in (0, len(views)):
        return
    seat, told = blind[0], _told(one, other)
    if not told and type(trial.plugin).redeal is Plugin.redeal:
        seen = f"its view hides something from seat {seat}, but it has no `redeal`"
        raise Breach("secrecy", f"{seen}, so clone(seen_by={seat}) gives that away")
    if told and any(trial.views(_redealt(trial, one.table, seat, n)) == others for n in range(40)):
        raise Breach("secrecy", f"an event tells what `redeal` hides from seat {seat}: {told}")


def _after(game: Game[Any], move: str) -> Game[Any]:
    clone = game.clone()
    clone.apply(move)
    return clone


def _alike(one: Game[Any], other: Game[Any]) -> bool:
    """Whether two games stand at the same point, whatever their plugins hold."""
    return pause(one) == pause(other) and plain(one.table) == plain(other.table)


def _told(one: Game[Any], other: Game[Any]) -> str | None:
    """An event that only one of two games has just reported."""
    for game, twin in ((one, other), (other, one)):
        reported = [*map(contents, twin.events)]
        for event in game.events:
            if contents(event) not in reported:
                return quote(str(event))
    return None
