"""Noticing a call that something needs, and that a host never makes.

One turn without a call proves little, since a host's own cards can move and hurt monsters. So a
call is omitted once several turns have had a place for it, and the host has never made it.
"""

from collections.abc import Iterator

from kotx.core.words import join_words
from kotx.embed.host import FORCED_OUT, HURT, HostRules, HostTable
from kotx.embed.moments import OutOfOrder

_AT_THE_ROLL = ("before_roll", "dice_count", "after_roll")
_IN_EVERY_TURN = ("buy", "end_of_turn")
_ON_A_CONDITION = (
    "attack_targets",
    "before_loss",
    "loss",
    "on_damage",
    "after_yield",
    "before_enter",
)
_TURNS = 2
_MORE_TURNS = {"after_yield": 5, "before_enter": 5}
"""A card that moves a monster looks just like a yield or an entry."""


def calls_to_watch(rules: HostRules) -> tuple[str, ...]:
    """Return the needed calls whose place in a turn the pack can see."""
    watched = (*_AT_THE_ROLL, *_IN_EVERY_TURN, *_ON_A_CONDITION)
    return tuple(calls for calls in rules.needed if calls.partition(" ")[0] in watched)


def note_call(host: HostTable, call: str) -> None:
    """Stop watching for a call, since the host has made it."""
    host.missing = tuple([calls for calls in host.missing if call not in calls.split()])
    host.overdue = tuple([calls for calls in host.overdue if calls in host.missing])


def overdue_calls(host: HostTable) -> tuple[str, ...]:
    """Return `host.overdue`, with the missing calls that the last turn had a place for."""
    due = {*_had_a_place(host)}
    return host.overdue + tuple(
        [calls for calls in host.missing if not due.isdisjoint(calls.split())]
    )


def check_omissions(rules: HostRules, host: HostTable) -> None:
    """Raise OutOfOrder if the host omits a call."""
    overdue = overdue_calls(host)
    omitted = [c for c in host.missing if overdue.count(c) >= _MORE_TURNS.get(c, _TURNS)]
    if omitted:
        needs = join_words(f"{calls}, which {rules.needed[calls]} needs" for calls in omitted)
        cure = "make the call, or list your calls in `moments` to learn what to leave out"
        raise OutOfOrder(f"several turns have gone by without {needs}; {cure}")


def _had_a_place(host: HostTable) -> Iterator[str]:
    if host.turn and host.monsters[host.active].health:
        yield from _IN_EVERY_TURN
        if host.dice or host.stage == "rolling":  # else the host reported a turn with no roll
            yield from _AT_THE_ROLL
    if host.active in host.entered:
        yield "before_enter"
    if HURT in host.notes:
        yield "on_damage"
    for loss in host.losses:
        yield from ("before_loss", "loss")
        if loss.attack:
            yield "attack_targets"
            if loss.inside and not host.inside(loss.seat) and FORCED_OUT not in host.notes:
                yield "after_yield"
