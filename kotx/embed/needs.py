"""Which of a host's calls a card needs, from its data and its behaviour."""

from collections.abc import Iterator

from kotx.kaiju import WINDOWS, Interpreter
from kotx.kaiju.base.table import OUTSIDE
from kotx.kaiju.runtime.abilities import MODIFIERS

_BEYOND_HOSTS = ("cost", "change_die", "extra_roll", "extra_turn", "end_turn")
_CALLS = {"zero": ["at_zero"], "rescued": ["at_zero"], "enter": ["end_of_turn"]}
"""The occasions that have no call of their own. Any call shows an entry, and the last must."""


def card_needs(rule: Interpreter) -> Iterator[str]:
    """Yield the `Pack` methods that a card needs, and whatever it needs that no method gives."""
    card, behaviour = rule.card, rule.behaviour
    yield from (name for name, _, _ in behaviour.hook_methods())
    yield from behaviour.also_needs
    if card.cost:
        yield "cost"
    for ability in card.effects:
        if occasion := rule.occasions.get(ability.when):
            hooks = occasion.hooks[:1] if ability.when in WINDOWS else occasion.hooks
            yield from _CALLS.get(ability.when, hooks)
        if ability.prevent and not ability.lasts:
            yield "prevent without until"
        yield from (hook for name, (hook, _) in MODIFIERS.items() if getattr(ability, name))
        yield from (name for name in _BEYOND_HOSTS if getattr(ability, name))
        if ability.damage:
            yield "on_damage"
    given = (ability.given for ability in card.effects)
    for fact in (*given, card.only_given, *card.cheaper_given):
        if fact not in (None, OUTSIDE, behaviour.city.centre.lower()):
            yield f'given = "{fact}"'
