"""Detecting a plugin that edits what it may only read, by comparing snapshots."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cache
from types import NoneType
from typing import Any

import attrs

from kotx.core.chance import Rng
from kotx.core.game import Game
from kotx.core.plugins import Plugin
from kotx.core.table import BaseTable, Listener
from kotx.formats.saves import plain

USUAL_CAUSES = {
    "play": "a bug in the plugin's own code, which the traceback shows",
    "spelling": "a word that is missing from the plugin's words(), which PettingZoo and OpenSpiel"
    " number actions by",
    "the read-only table": "an assignment in place of an effect such as GainEnergy or self.store",
    "determinism": "the use of `random` in place of Roll and Draw, or state kept on the plugin"
    " object or in a global in place of self.store",
    "cloning": "state edited in place; make it frozen, and yield self.store(a new state)",
    "saving": "state that is not of the type in Plugin[State], or that holds, or passes to `call`,"
    " more than numbers, text, tuples and frozen attrs classes",
    "secrecy": "a view, offer or event that shows what `redeal` hides or another plugin's hand, or"
    " a `redeal` that does not redeal exactly what the seat has not seen",
}


class ContractViolation(Exception):
    """A plugin broke its contract. The arguments are the property and the evidence."""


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


class ReadOnlyGuard(Plugin[Any]):
    """Wraps a plugin or one of its rules, and checks that its functions edit nothing."""

    def __init__(self, inner: Any, plugin: str) -> None:
        self._inner, self._plugin = inner, plugin

    def __getattribute__(self, name: str) -> Any:
        if name in ("register", "resume_at", "rule") or name.startswith("_"):
            return object.__getattribute__(self, name)
        member = getattr(self._inner, name)
        return self._guard(member) if name in ("view", "redeal") else member

    def register(self, hooks: Any) -> tuple[Listener, ...]:
        """Return the plugin's listeners, each guarded."""
        return tuple(
            attrs.evolve(one, call=self._guard(one.call)) for one in self._inner.register(hooks)
        )

    def resume_at(self, name: str) -> Callable[..., Any]:
        """Return the plugin's named method, guarded."""
        return self._guard(self._inner.resume_at(name))

    def rule(self, name: str) -> "ReadOnlyGuard":
        """Return the plugin's named rule, guarded."""
        return ReadOnlyGuard(self._inner.rule(name), self._plugin)

    def _guard(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(table: BaseTable, *args: object) -> object:
            def shared() -> object:
                kept = [arg for arg in args if not isinstance(arg, Rng)]
                return snapshot([table.states.get(self._plugin), kept])

            before, states, held = plain(table), {**table.states}, shared()
            answer = function(table, *args)
            if isinstance(answer, Iterator):
                answer = [*answer]
            culprit = getattr(function, "__qualname__", self._inner.name)
            if plain(table) != before or table.states != states:
                raise ContractViolation("the read-only table", f"{culprit} edited the table")
            if shared() != held:
                seen = f"{culprit} edited its state or its arguments, which clones share"
                raise ContractViolation("cloning", seen)
            return answer

        return guarded
