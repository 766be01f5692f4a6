"""The moments that a host may have, and which of them each part and card needs."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from kotx.core.errors import KotxError
from kotx.core.words import join_words
from kotx.embed.host import HostRules
from kotx.embed.needs import card_needs
from kotx.evolutions import Evolutions
from kotx.kaiju import WINDOWS, Card, CardSource, Held, Plugin, rule_id

MOMENTS = (
    *("start_of_game", "start_of_turn", "before_roll", "dice_count", "locked_faces", "after_roll"),
    *("before_resolve", "attack_targets", "before_loss", "loss", "at_zero", "on_damage"),
    *("on_elimination", "after_resolve", "after_yield", "before_enter", "buy", "end_of_turn"),
    "max_health",
)
"""The names of the `Pack` methods that a host calls during play, in the order of a turn."""


class OutOfOrder(KotxError):
    """A `Pack` method was called at the wrong point in a turn. The pack is unchanged."""


def unmet_needs(rules: HostRules, moments: Collection[str]) -> Iterator[str]:
    """Yield what cannot work in a host with only these moments, and what to do about it."""
    for name, plugin in rules.plugins.items():
        yield from _errors(name, {*plugin.needs(), *_needs_of_deck(plugin)}, moments)
    if "start_of_turn" not in moments:
        return
    errors: dict[str, list[str]] = {}
    cards = [*_cards(rules)]
    for card, needs in cards:
        if found := [*_errors(card.id, needs, moments, WINDOWS[str(card.play)].hooks)]:
            errors[card.id] = found
    yield from (error for found in errors.values() for error in found)
    if errors:
        hopeless = any(not needs <= {*MOMENTS} for _, needs in cards)
        cure = "play" if hopeless else "add those moments, or play"
        yield f"{cure} without the cards: leave_out={[*errors]}"


def needs_opening(rules: HostRules) -> bool:
    """Return True if any plugin has something to do as a game is set up."""
    return any("start_of_game" in plugin.needs() for plugin in rules.plugins.values())


def needed_calls(rules: HostRules) -> dict[str, str]:
    """Return the name of a plugin or card that needs each call, as `HostRules.needed` has it."""
    needed: dict[str, str] = {}
    for name, plugin in rules.plugins.items():
        needed = dict.fromkeys((*plugin.needs(), *_needs_of_deck(plugin)), name) | needed
    for card, needs in _cards(rules):
        windows = [hook for hook in WINDOWS[str(card.play)].hooks if hook in MOMENTS]
        needed = dict.fromkeys((*sorted(needs), " or ".join(windows)), card.name) | needed
    return needed


def seats_told_of_zero(rules: HostRules) -> tuple[int, ...]:
    """Return the seats whose fall some card could act on. Hands are secret, so decks are used."""
    evolutions: Any = rules.plugins.get(Evolutions.name)
    decks = evolutions.cards if evolutions else ()
    whens = [
        {w for c in deck.values() for w in (c.play, *(a.when for a in c.effects))} for deck in decks
    ]
    anyones = any("zero" in each for each in whens)
    return tuple(n for n, own in enumerate(whens) if anyones or own & {"at-zero", "rescued"})


def _needs_of_deck(plugin: Plugin[Any]) -> Iterator[str]:
    """Yield what the cards of a plugin's own deck need. A host can leave out single evolutions."""
    if isinstance(plugin, CardSource) and not isinstance(plugin, Evolutions):
        for key in plugin.catalogue:
            yield from card_needs(plugin.runtime.rule(rule_id(Held(key, 0, 0))))


def _cards(rules: HostRules) -> Iterator[tuple[Card, set[str]]]:
    """Yield each seat's evolutions, with what they and the tokens that they give need."""
    evolutions: Any = rules.plugins.get(Evolutions.name)
    for seat, cards in enumerate(evolutions.cards if evolutions else ()):
        runtime = evolutions.runtime
        for card in cards.values():
            keys = [evolutions.keys_for(seat)[card.id]]
            for key in keys:  # it grows, since a token may give another
                given = (runtime.tokens[a.token] for a in runtime.catalogue[key].effects if a.token)
                keys += [token for token in given if token not in keys]
            card_rules = (runtime.rule(rule_id(Held(key, seat, seat))) for key in keys)
            yield card, {need for rule in card_rules for need in card_needs(rule)}


def _errors(
    name: str, needs: set[str], moments: Collection[str], one_of: Iterable[str] = ()
) -> Iterator[str]:
    """`one_of` are the moments of which any will do for playing a card."""
    if needs:
        needs = needs - {"on_elimination"} | {"start_of_turn"}  # every call tells of eliminations
    if "after_resolve" in needs:
        needs.add("before_resolve")  # which says where the roller stood
    windows = [window for window in one_of if window in MOMENTS]
    missing = [moment for moment in MOMENTS if moment in needs and moment not in moments]
    if windows and not any(window in moments for window in windows):
        missing.append(windows[0] if len(windows) == 1 else f"one of {', '.join(windows)}")
    if missing:
        yield f"{name} cannot work without {join_words(dict.fromkeys(missing))}"
    if beyond := sorted(needs - {*MOMENTS} | {*(() if windows else one_of)}):
        yield f"{name} cannot work in a host: there is no call for {join_words(beyond)}"
