"""Catching a plugin in the act of editing what it may only read."""

from collections.abc import Callable, Iterator
from typing import Any

import attrs

from kotx.core.chance import Rng
from kotx.core.table import BaseTable, Listener
from kotx.formats.saves import plain
from kotx.testing.breach import Breach
from kotx.testing.contents import contents


class Watched:
    """Stands in for a plugin or one of its rules, and sees that its functions edit nothing."""

    def __init__(self, inner: Any, plugin: str) -> None:
        self._inner, self._plugin = inner, plugin

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._inner, name)
        return self._watch(member) if name in ("view", "redeal") else member

    def register(self, hooks: Any) -> tuple[Listener, ...]:
        return tuple(
            attrs.evolve(one, call=self._watch(one.call)) for one in self._inner.register(hooks)
        )

    def resume_at(self, name: str) -> Callable[..., Any]:
        return self._watch(self._inner.resume_at(name))

    def awake(self, state: object) -> Any:
        return self._inner.awake(state)

    def same_rules(self, old: object, new: object) -> Any:
        return self._inner.same_rules(old, new)

    def in_force(self, state: object) -> Any:
        return self._inner.in_force(state)

    def rule(self, name: str) -> "Watched":
        return Watched(self._inner.rule(name), self._plugin)

    def _watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(table: BaseTable, *args: object) -> object:
            def shared() -> object:
                kept = [arg for arg in args if not isinstance(arg, Rng)]
                return contents([table.states.get(self._plugin), kept])

            laid, states, held = plain(table), {**table.states}, shared()
            answer = function(table, *args)
            if isinstance(answer, Iterator):
                answer = [*answer]
            culprit = getattr(function, "__qualname__", self._inner.name)
            if plain(table) != laid or table.states != states:
                raise Breach("the read-only table", f"{culprit} edited the table")
            if shared() != held:
                seen = f"{culprit} edited its state or its arguments, which clones share"
                raise Breach("cloning", seen)
            return answer

        return watched
