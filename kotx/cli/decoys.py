"""Stops that hide what a hand holds.

A game stops for a hand only when one of its cards can be played, which tells everyone else. So a
twin plays along in which each person with a secret card holds every card that it could be. Where
only the twin stops, that person is asked all the same, and can only pass.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

from attrs import evolve

from kotx import Game
from kotx.core.actions import PASS, Action
from kotx.core.events import Event
from kotx.core.hooks import as_all_know_it
from kotx.core.steps import Decision
from kotx.evolutions import Evolutions
from kotx.kaiju.view import View


class Stretch(NamedTuple):
    """Some events, and perhaps a question to ask after them for show."""

    events: list[Event]
    decoy: View | None = None


def apply_with_decoys(game: Game[Any], choice: Action, people: Collection[int]) -> list[Stretch]:
    if Evolutions.name not in game.rules.plugins or len(people) < 2:
        return [Stretch(game.apply(choice))]
    twin = _holding_every_card(game, people, choice)
    hands = {seat: game.view(seat).plugins[Evolutions.name].hand for seat in people}
    events, stretches, told = game.apply(choice), [], 0
    reached = len(twin.apply(choice))
    while (seat := twin.decider) is not None and seat in people:
        view = twin.view(seat)
        caught_up = reached == len(events) and _alike(twin, game)
        if caught_up or reached > len(events) or PASS not in view.actions:
            break
        if choice.verb in ("play", "keep"):
            hands[seat] = game.view(seat).plugins[Evolutions.name].hand
        stretches.append(Stretch(events[told:reached], _decoy(view, hands[seat], game)))
        told = reached
        reached += len(twin.apply(PASS))
    return [*stretches, Stretch(events[told:])]


def _holding_every_card(game: Game[Any], people: Collection[int], choice: Action) -> Game[Any]:
    twin, asked = game.clone(), game.decider
    assert asked is not None
    state = [*game.table.states[Evolutions.name]]
    for seat in people:
        piles = state[seat]
        secret = {*piles.unseen(piles.hand), *piles.drawn}
        if seat == asked and choice.verb == "play":
            secret -= {*choice.args}
        if secret:
            others = piles.unseen(piles.deck.cards + piles.discards + piles.drawn)
            state[seat] = evolve(piles, hand=piles.hand + others)
    twin.rules.store(twin.table, Evolutions.name, tuple(state))
    twin.agenda[-1] = as_all_know_it(twin.agenda[-1], twin.table, asked)
    twin.run()
    return twin


def _alike(twin: Game[Any], game: Game[Any]) -> bool:
    ours, theirs = twin.pending, game.pending
    if not (isinstance(ours, Decision) and isinstance(theirs, Decision)):
        return False
    return (ours.seat, ours.moment, ours.about) == (theirs.seat, theirs.moment, theirs.about)


def _decoy(view: View, hand: tuple[str, ...], game: Game[Any]) -> View:
    """The twin's view, with the true hands."""
    true = evolve(game.view(view.seat).plugins[Evolutions.name], hand=hand, drawn=())
    return evolve(view, actions=(PASS,), plugins={**view.plugins, Evolutions.name: true})
