"""Checking what an outside plugin or behaviour declares, so that a slip is not silently ignored."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from kotx.core.errors import PluginError, describe_unknown, quote
from kotx.core.plugins import Plugin, hook_options
from kotx.core.rules import Rules
from kotx.kaiju import CardSource, Occasion, TableDeck
from kotx.kaiju.runtime.held import Until

_ZONES = ("play", "market", "hand", "discards", "effect")
_TUPLES = ("games", "new_dice", "new_hooks", "new_verbs", "numbers", "action_words", "also_needs")


def check_class(cls: type) -> None:
    """Raise PluginError if a class declares something that kotx could not use."""
    for fault in _class_faults(cls):
        raise PluginError(f"{cls.__name__}.{fault}")


def _class_faults(cls: Any) -> Iterator[str]:
    for name in _TUPLES:
        value = getattr(cls, name, ())
        is_ours = hasattr(Plugin, name) or not issubclass(cls, Plugin)
        if is_ours and (isinstance(value, str) or not hasattr(value, "__iter__")):
            yield f"{name}: expected a tuple, not {quote(value)}; one item needs a comma after it"
    for name, options in hook_options(cls).items():
        if options.zone not in _ZONES:
            yield f"{name}: {describe_unknown('zone', options.zone, _ZONES)}"
    if issubclass(cls, CardSource) and not isinstance(getattr(cls, "word", None), str):
        yield "word: give the noun for one of its cards, such as 'curse'"
    if not issubclass(cls, Plugin) and cls.lasts_until not in (None, *get_args(Until)):
        yield f"lasts_until: {describe_unknown('value', cls.lasts_until, get_args(Until))}"


def check_references(rules: Rules[Any]) -> None:
    """Raise PluginError if a plugin's die or `when` word refers to nothing in this game."""
    decks = [name for name, plugin in rules.plugins.items() if isinstance(plugin, TableDeck)]
    for plugin in rules.plugins.values():
        faults = (
            [*_occasion_faults(plugin.occasions, rules)] if isinstance(plugin, CardSource) else []
        )
        for die in plugin.new_dice:
            unknown = (deck for deck in die.turns_up.values() if deck not in decks)
            faults += (f"new_dice: turns_up: {describe_unknown('deck', d, decks)}" for d in unknown)
        for fault in faults:
            raise PluginError(f"{type(plugin).__name__}.{fault}")


def _occasion_faults(occasions: Mapping[str, Any], rules: Rules[Any]) -> Iterator[str]:
    triggers = [name for name, kind in rules.hooks.items() if kind == "trigger"]
    for word, occasion in occasions.items():
        place = f"occasions[{word!r}]"
        if not isinstance(occasion, Occasion) or isinstance(occasion.hooks, str):
            yield f'{place}: expected an Occasion with a tuple of hooks: Occasion(("on_move",))'
            continue
        for hook in (hook for hook in occasion.hooks if hook not in triggers):
            if hook in rules.hooks:
                yield f"{place}: {hook} is a {rules.hooks[hook]} hook; expected a trigger"
            else:
                yield f"{place}: {describe_unknown('trigger', hook, triggers)}"
