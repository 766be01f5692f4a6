"""Checking what an outside rule returns, so that no game plays on with what a save cannot hold.

This module is not compiled, so that both builds give the same errors.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from math import isfinite
from numbers import Integral
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import attrs

from kotx.core.actions import RESIGN, action
from kotx.core.effects import Arguments, Store
from kotx.core.errors import PluginError, describe_unknown, quote
from kotx.core.hooks import Offer, as_list
from kotx.core.plugins import Rule
from kotx.core.rules import Rules
from kotx.core.steps import STEPS, Step
from kotx.formats import saves
from kotx.kaiju import ExtraTurn, Gain, Revive

_NAMES = {int: "a whole number", str: "text", bool: "True or False"}
_SEAT_FIELDS = ("seat", "source", "to", "seller", "holder", "taken_from", "seized_from")
_FACE_FIELDS = ("faces", "old", "new", "dice")
_LIMITS: dict[tuple[type, str], range] = {
    (ExtraTurn, "fewer_dice"): range(100),
    (Revive, "health"): range(2**62),
}
"""The numbers that go onto the table as they are. Every other effect keeps its own in bounds."""
_WORDS: dict[str, tuple[str, Callable[[Any], Sequence[str]]]] = {
    "counted_faces": ("ordinary face", lambda rules: rules.city.faces),
    "extra_dice": ("die of new_dice", lambda rules: [die.id for die in rules.city.extra_dice]),
}
"""The value hooks whose words the game goes on to look up."""


class _Misfit(Exception):
    """A value is not of its type. The argument is the cause."""


class _Fault(Exception):
    """A misfit at its place. The argument completes the sentence `RULE returned ...`."""


def checked(
    rules: Rules[Any], function: Callable[..., Any], rule: Rule, name: str, kind: str
) -> Callable[..., Any]:
    """Return a rule's function, made to raise PluginError if its answer is not of its `kind`.

    That is the kind of a hook, or `state`.
    """
    source, checker = f"{rule}.{name}", _Checker(rules)

    def check(*arguments: Any) -> Any:
        try:
            answer = function(*arguments)
            if kind == "state":
                return checker.state(answer, rule.name)
            if kind == "value":
                return checker.value(answer, name, arguments[-1])
            fit = checker.offer if kind == "moment" else checker.effect
            return [*map(fit, as_list(answer or (), source))]
        except _Misfit as misfit:
            raise PluginError(f"{source} returned {quote(answer)}; {misfit}") from None
        except _Fault as fault:
            raise PluginError(f"{source} returned {fault}") from None

    return check


@attrs.frozen
class _Checker:
    """Each method returns its value as a save would load it: a list as a tuple, True as 1."""

    rules: Rules[Any]

    def effect(self, step: Any) -> Any:
        if not isinstance(step, Step):
            raise _Fault(f"{quote(step)}; expected an effect, such as Heal(...)")
        cls = type(step)
        if STEPS.get(getattr(cls, "tag", ""), NoneType).__qualname__ != cls.__qualname__:
            raise _Fault(f'{cls.__name__}, which cannot be saved; mark it @step("a-unique-tag")')
        step = self.record(step)
        if isinstance(step, Store):
            try:
                self.state(step.state, step.plugin)
            except _Misfit as misfit:
                raise _Fault(f"Store with state={quote(step.state)}; {misfit}") from None
        return step

    def offer(self, offer: Any) -> Offer:
        if not isinstance(offer, Offer):
            raise _Fault(f"{quote(offer)}; expected an Offer")
        if offer.action == RESIGN:
            raise _Fault(f"an offer to {RESIGN!r}, which is how a record writes Game.resign")
        seat = self.field(Offer, "seat", offer.seat)
        return Offer(seat, offer.action, *map(self.effect, offer.effects))

    def state(self, state: Any, plugin: str) -> Any:
        if plugin not in (plugins := self.rules.plugins):
            raise _Misfit(describe_unknown("plugin", plugin, plugins))
        return _reloaded(state, plugins[plugin].state_type, Any)

    def value(self, answer: Any, hook: str, usual: Any) -> Any:
        """Check a value hook's answer, which has the type of the value that it was given."""
        if answer is None:
            raise _Misfit("expected the value")
        outside = (plugin for plugin in self.rules.plugins.values() if plugin.is_outside)
        if any(hook in plugin.new_hooks for plugin in outside):
            return answer  # a plugin's own hook declares no type
        if isinstance(usual, Mapping):
            if not isinstance(answer, Mapping):
                raise _Misfit("expected a mapping from actions to their steps")
            steps = tuple[Step, ...]
            return {action(self.fit(a, str)): self.fit(answer[a], steps) for a in answer}
        if isinstance(usual, Gain):
            if not isinstance(answer, Gain):
                raise _Misfit("expected a Gain, such as replace(gain, amount=0)")
            return self.record(answer)
        if not isinstance(usual, tuple | list):
            return self.fit(answer, type(usual))
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            raise _Misfit(f"expected a {type(usual).__name__}")
        return type(usual)(self.item(item, hook) for item in answer)

    def item(self, item: Any, hook: str) -> Any:
        if isinstance(item, Offer):
            return self.offer(item)
        if _field_types(item.__class__):
            return self.record(item)
        if hook == "attack_targets":
            return self.seat(self.fit(item, int))
        word = self.fit(item, str)
        if hook in _WORDS and word not in (known := _WORDS[hook][1](self.rules)):
            raise _Misfit(describe_unknown(_WORDS[hook][0], word, known))
        return word

    def record(self, record: Any) -> Any:
        cls: Any = type(record)
        old = {name: getattr(record, name) for name in _field_types(cls)}
        new = {name: self.field(cls, name, value) for name, value in old.items()}
        return record if all(new[name] is old[name] for name in old) else cls(**new)

    def field(self, cls: Any, name: str, value: Any) -> Any:
        if (cls, name) == (Store, "state"):
            return value  # its type is its plugin's
        try:
            fitted = self.fit(value, int if cls is Offer else _field_types(cls)[name])
            if name == "seat" or cls.__module__.startswith("kotx."):
                if name in _SEAT_FIELDS and isinstance(fitted, int):
                    self.seat(fitted)
                elif name in _FACE_FIELDS and isinstance(fitted, tuple):
                    self.faces(fitted)
            if (limits := _LIMITS.get((cls, name))) and fitted not in limits:
                raise _Misfit("it is below 0" if fitted < 0 else f"it is above {limits[-1]}")
        except _Misfit as misfit:
            raise _Fault(f"{cls.__name__} with {name}={quote(value)}; {misfit}") from None
        return fitted

    def seat(self, seat: int) -> int:
        if not 0 <= seat < len(self.rules.players):
            raise _Misfit(f"seats are numbered 0 to {len(self.rules.players) - 1}")
        return seat

    def faces(self, faces: tuple[str, ...]) -> None:
        known = self.rules.words().get("face", ())
        for face in faces:
            if face not in known:
                raise _Misfit(describe_unknown("face", face, known))

    def fit(self, value: Any, kind: Any) -> Any:
        if kind is int and isinstance(value, Integral):
            value = int(value)
        if kind in (int, str, bool):
            if not isinstance(value, kind):
                raise _Misfit(f"expected {_NAMES[kind]}")
            if kind is int and value.bit_length() < 64:
                return value
            if kind is bool or (kind is str and value.isascii()):
                return value
        origin, parts = get_origin(kind), get_args(kind)
        if kind == Arguments:
            return _arguments(tuple(value) if isinstance(value, list) else value)
        if origin in (Union, UnionType) and parts[1:] == (NoneType,):
            return None if value is None else self.fit(value, parts[0])
        if origin is tuple and parts[1:] == (...,):
            if not isinstance(value, tuple | list):
                raise _Misfit("expected a tuple")
            items = tuple(self.fit(item, parts[0]) for item in value)
            same = type(value) is tuple and all(a is b for a, b in zip(items, value, strict=True))
            return value if same else items
        if isinstance(kind, type) and issubclass(kind, Step):
            if not isinstance(value, kind):
                raise _Misfit(f"expected a {kind.__name__}")
            return self.effect(value)
        return _reloaded(value, kind, kind)


def _arguments(value: Any) -> Any:
    if type(value) is not tuple:
        raise _Misfit("expected only numbers, text, booleans, None and tuples of those")
    for item in value:
        if not (isinstance(item, int | str | None) or (type(item) is float and isfinite(item))):
            _arguments(item)
    return value


def _reloaded(value: Any, kind: Any, written_as: Any) -> Any:
    """Ask the save's own writer and reader, since a plugin may declare any type that they know."""
    try:
        loaded = saves.round_trip(value, kind, written_as)
    except Exception as error:
        raise _Misfit(f"a save could not hold it: {error}") from None
    if loaded != value and repr(loaded) != repr(value):  # its class may not compare by content
        raise _Misfit(f"a save would load it as {quote(loaded)}")
    return value


@cache
def _field_types(cls: Any) -> dict[str, Any]:
    """Return the declared types of an attrs class or a named tuple, and nothing for any other."""
    if not attrs.has(cls):
        return get_type_hints(cls) if hasattr(cls, "_fields") else {}
    if any(isinstance(field.type, str) for field in attrs.fields(cls)):
        attrs.resolve_types(cls)
    return {field.name: field.type or Any for field in attrs.fields(cls) if field.init}
