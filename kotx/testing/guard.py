"""Detecting a plugin that edits what it may only read, by comparing snapshots."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cache
from inspect import ismethod
from types import NoneType
from typing import Any

import attrs

from kotx.core.chance import Rng
from kotx.core.game import Game
from kotx.core.plugins import Rule
from kotx.core.rules import Rules
from kotx.core.table import BaseTable
from kotx.formats.saves import plain

USUAL_CAUSES = {
    "play": "a bug in the plugin's own code, which the traceback shows",
    "spelling": "a word that is missing from the plugin's words() or a behaviour's action_words,"
    " which PettingZoo and OpenSpiel number actions by",
    "the read-only table": "an assignment in place of an effect such as GainEnergy or self.store",
    "determinism": "the use of `random` in place of Roll and Draw, or state kept on the plugin"
    " object or in a global in place of self.store",
    "cloning": "state edited in place; make it frozen, and yield self.store(a new state). Change a"
    " Gain or a Loss with `replace`",
    "saving": "state that is not of the type in Plugin[State], or that holds, or passes to `call`,"
    " more than numbers, text, tuples and frozen attrs classes",
    "secrecy": "a view, offer or event that shows what `redeal` hides or another plugin's hand, or"
    " a `redeal` that does not redeal exactly what the seat has not seen",
}


class ContractViolation(Exception):
    """A plugin broke its contract. The arguments are the property and the evidence."""


_BEFORE_PLAY = ("start", "setup_steps")
_SCALARS = frozenset((NoneType, bool, int, str))


def snapshot(value: Any) -> object:
    """Return a deep copy that compares by content, even if the value's class does not."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return _snapshot_each(value)
    cls: Any = type(value)
    if (names := _compared_fields(cls)) is not None:
        return cls, _snapshot_each([getattr(value, name) for name in names])
    if isinstance(value, Mapping):
        return {key: snapshot(item) for key, item in value.items()}
    if isinstance(value, Set):
        return frozenset(value)
    return snapshot(value.__getstate__()) if cls.__repr__ is object.__repr__ else repr(value)


def _snapshot_each(items: Iterable[object]) -> list[object]:
    """Snapshot each item, skipping the call for scalars, of which a view can hold many."""
    return [item if type(item) in _SCALARS else snapshot(item) for item in items]


@cache
def _compared_fields(cls: Any) -> list[str] | None:
    return [field.name for field in attrs.fields(cls) if field.eq] if attrs.has(cls) else None


def decision_key(game: Game[Any]) -> tuple[object, ...]:
    """Return who must decide, at which moment, and about what."""
    return game.decider, getattr(game.pending, "moment", None), getattr(game.pending, "about", None)


def guarded_rules(rules: Rules[Any], plugin: str) -> Rules[Any]:
    """Return the same rules, made to check that a plugin and the rules it brings edit nothing."""
    base: Any = type(rules)

    class Guarded(base):  # type: ignore[misc]
        def checked(self, rule: Rule, function: Any, name: str, kind: str = "trigger") -> Any:
            if plugin in rule.name.split("/")[:2] and name not in _BEFORE_PLAY:
                function = read_only(function, plugin, f"{rule}.{name}")
            return base.checked(self, rule, function, name, kind)

    twin: Rules[Any] = Guarded(
        rules.players, [*rules.plugins.values()], rules.setup, rules.idle_hooks
    )
    twin.outside, twin.skip_passes = rules.outside, rules.skip_passes
    return twin


def read_only(function: Callable[..., Any], plugin: str, name: str) -> Callable[..., Any]:
    """Return a plugin's function, made to raise ContractViolation if it edits what it is given."""
    culprit = function.__qualname__ if ismethod(function) else name

    def guarded(table: BaseTable, *args: object) -> object:
        def shared() -> object:
            kept = [arg for arg in args if not isinstance(arg, Rng | Rule)]
            return snapshot([table.states.get(plugin), kept])

        before, states, held = plain(table), {**table.states}, shared()
        answer = function(table, *args)
        if isinstance(answer, Iterator):
            answer = [*answer]
        if plain(table) != before or table.states != states:
            raise ContractViolation("the read-only table", f"{culprit} edited the table")
        if shared() != held:
            seen = f"{culprit} edited its state or its arguments, which clones share"
            raise ContractViolation("cloning", seen)
        return answer

    return guarded
