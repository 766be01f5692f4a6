"""The moments that a host may have, and which of them each part and card needs."""

from collections.abc import Collection, Iterator

from kotx.core.errors import KotxError
from kotx.core.plugins import Rule
from kotx.core.words import join_words
from kotx.embed.host import HostRules
from kotx.evolutions import Beauty, Evolutions, HuntForBeauty
from kotx.kaiju.cards import Card
from kotx.kaiju.table import OUTSIDE, City

MOMENTS = (
    *("start_of_game", "start_of_turn", "before_roll", "dice_count", "locked_faces", "after_roll"),
    *("before_resolve", "attack_targets", "before_loss", "at_zero", "on_damage", "on_elimination"),
    *("after_resolve", "after_yield", "before_enter", "buy", "end_of_turn", "max_health"),
)
"""Each is a method of Pack. They are listed in the order of a turn."""
_NEEDING_NO_CALL = ("contested_faces",)  # a host orders the faces in its own way


class OutOfOrder(KotxError):
    """A call that the pack cannot take now. Nothing has changed."""


def shortfalls(rules: HostRules, moments: Collection[str]) -> Iterator[str]:
    """What cannot work in a host with only these moments, and what to do about it."""
    evolutions = rules.plugins.get(Evolutions.name)
    for name, plugin in rules.plugins.items():
        waits_for_its_card = name == Beauty.name and rules.setup.game.beauty is False
        if not waits_for_its_card and not _idle(plugin) and (missing := _missing(moments, plugin)):
            yield f"{name} cannot work without {join_words(missing)}"
        if beyond := _without_a_call(plugin):
            yield _in_no_host(name, beyond)
    if not isinstance(evolutions, Evolutions) or "start_of_turn" not in moments:
        return
    stuck = dict(_stuck_cards(rules, evolutions, moments))
    hopeless = dict(_hopeless_cards(rules, evolutions))
    yield from (f"{card} cannot work without {needs}" for card, needs in stuck.items())
    yield from (_in_no_host(card, beyond) for card, beyond in hopeless.items())
    if stuck or hopeless:
        cure = "play" if hopeless else "add those moments, or play"
        yield f"{cure} without the cards: leave_out={[*stuck | hopeless]}"


def needs_opening(rules: HostRules) -> bool:
    """Whether any part has something to do as a game is set up."""
    return any("start_of_game" in _missing((), p) for p in rules.plugins.values() if not _idle(p))


def may_be_rescued(rules: HostRules, seat: int) -> bool:
    """Whether a seat's deck has a rescue. Its hand is not looked at, since that is secret."""
    evolutions = rules.plugins.get(Evolutions.name)
    cards = evolutions.cards[seat].values() if isinstance(evolutions, Evolutions) else ()
    return any(card.play == "at-zero" for card in cards)


def _idle(plugin: Rule) -> bool:
    return isinstance(plugin, Evolutions) and not plugin.seats


def _stuck_cards(
    rules: HostRules, evolutions: Evolutions, moments: Collection[str]
) -> Iterator[tuple[str, str]]:
    for seat, cards in enumerate(evolutions.cards):
        for card in cards.values():
            in_hand, in_play = evolutions.rules_of(seat, card.id)
            company = [rules.plugins[Beauty.name]] if isinstance(in_play, HuntForBeauty) else []
            missing = _missing(moments, in_play, *company)
            if any(ability.damage for ability in card.effects):
                missing += [] if "on_damage" in {*moments, *missing} else ["on_damage"]
            windows = [hook for hook, _, _ in in_hand.listening()]
            if not any(window in moments for window in windows):
                missing.append(windows[0] if len(windows) == 1 else f"one of {', '.join(windows)}")
            if missing:
                yield card.id, join_words(missing)


def _hopeless_cards(rules: HostRules, evolutions: Evolutions) -> Iterator[tuple[str, list[str]]]:
    for seat, cards in enumerate(evolutions.cards):
        for card in cards.values():
            _, in_play = evolutions.rules_of(seat, card.id)
            if beyond := [*_without_a_call(in_play), *_unknown_to_hosts(card, rules.city)]:
                yield card.id, beyond


def _without_a_call(rule: Rule) -> list[str]:
    return sorted({hook for hook, _, _ in rule.listening()} - {*MOMENTS, *_NEEDING_NO_CALL})


def _unknown_to_hosts(card: Card, city: City) -> Iterator[str]:
    """A host is handed no extra turn, and need say of a place only whether it is the centre."""
    for ability in card.effects:
        if ability.extra_turn:
            yield "extra_turn"
        if ability.given not in (None, OUTSIDE, city.centre.lower()):
            yield f'given = "{ability.given}"'


def _in_no_host(name: str, beyond: list[str]) -> str:
    return f"{name} cannot work in a host: there is no call for {join_words(dict.fromkeys(beyond))}"


def _missing(moments: Collection[str], *rules: Rule) -> list[str]:
    hooks = {hook for rule in rules for hook, _, _ in rule.listening()}
    hooks.add("start_of_turn")
    hooks.discard("on_elimination")  # the described table tells of it too
    if "after_resolve" in hooks:
        hooks.add("before_resolve")  # which says where the roller stood
    return [moment for moment in MOMENTS if moment in hooks and moment not in moments]
