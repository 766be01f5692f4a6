"""The values of `when`: triggers at which an ability acts, and windows for offering it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kotx.kaiju.base.table import Table


class Occasion(NamedTuple):
    """The hooks behind one value of `when`. A card source may bring its own, for triggers."""

    hooks: tuple[str, ...]
    applies: Callable[[Table, Any, int], object] | None = None
    """Given the table, the event and a holder, whether it counts. With None, the holder's do."""
    them: Callable[[Table, Any], Sequence[int]] | None = None
    """The other monsters that an event involves, for `to = "them"`."""
    has_dice: bool = False
    """True if the final dice are on the table, for `rolled`, `alike` and `per`."""


def _subject(table: Table, event: Any) -> Sequence[int]:
    return (event.seat,)


def _source(table: Table, event: Any) -> Sequence[int]:
    return () if event.source in (None, event.seat) else (event.source,)


def _active(table: Table, event: Any) -> Sequence[int]:
    return (table.active,)


def _after_a_loss(table: Table, moment: Any, seat: int) -> bool:
    own = moment.seat == seat or moment.hook == "turn_ending"
    return own and any(loss.seat == seat for loss in table.losses)


def _vacancy(table: Table, moment: Any, seat: int) -> bool:
    enters_anyway = moment.seat == seat and moment.hook == "before_move"
    if enters_anyway or not table.left or table.inside(seat):
        return False
    return table.has_room() and any(other != seat for other in table.left)


_ANY_TIME = ("before_roll", "after_roll", "buy", "before_loss")
TRIGGERS = {
    "start-of-turn": Occasion(("start_of_turn",)),
    "roll": Occasion(("before_resolve",), has_dice=True),
    "end-of-turn": Occasion(("end_of_turn",), has_dice=True),
    "attack": Occasion(
        ("on_attack",), lambda t, e, me: e.seat == me and e.targets, lambda t, e: e.targets
    ),
    "wounded": Occasion(("on_damage",), lambda t, e, me: e.seat == me and e.attack, _source),
    "damaged": Occasion(("on_damage",), None, _source),
    "wounding": Occasion(("on_damage",), lambda t, e, me: e.source == me and e.attack, _subject),
    "damaging": Occasion(("on_damage",), lambda t, e, me: e.source == me != e.seat, _subject),
    "zero": Occasion(("on_zero",), lambda t, e, me: e.seat != me, _subject),
    "rescued": Occasion(("on_zero",), lambda t, e, me: e.seat == me and t.monsters[me].health),
    "enter": Occasion(("on_move",), lambda t, e, me: e.seat == me and e.reason == "enter"),
    "yield": Occasion(("on_move",), lambda t, e, me: e.seat == me and e.reason == "yield", _active),
    "stay": Occasion(("on_stay",), None, _active),
    "purchase": Occasion(("on_purchase",)),
    "destroy": Occasion(("on_destroy",)),
    "superstar": Occasion(("on_superstar",)),
}
WINDOWS = {
    "any-time": Occasion(_ANY_TIME),
    "own-turn": Occasion(_ANY_TIME, lambda t, e, me: e.seat == me == t.active),
    "before-turn": Occasion(("before_turn",)),
    "before-roll": Occasion(("before_roll",)),
    "rolling": Occasion(("rolling",)),
    "after-roll": Occasion(("after_roll",), has_dice=True),
    "rivals-roll": Occasion(("after_roll",), lambda t, e, me: e.seat != me, _subject),
    "resolving": Occasion(("resolving",)),
    "after-loss": Occasion((*_ANY_TIME, "turn_ending"), _after_a_loss),
    "vacancy": Occasion(("before_move", "turn_ending"), _vacancy),
    "after-enter": Occasion(("after_enter",)),
    "rivals-purchase": Occasion(
        ("before_purchase",), lambda t, e, me: t.active == e.seat != me, _subject
    ),
    "attacked": Occasion(("attacked",), None, _source),
    "before-loss": Occasion(("before_loss",), None, _source),
    "at-zero": Occasion(("at_zero",)),
    "after-yield": Occasion(("after_yield",), None, _active),
    "before-enter": Occasion(
        ("before_enter",), lambda t, e, me: e.seat != me and not t.inside(me), _subject
    ),
}
"""The windows in which a card can be played or used, by name, each with the hooks behind it."""
OCCASIONS = TRIGGERS | WINDOWS
