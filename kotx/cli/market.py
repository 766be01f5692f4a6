"""Showing the power cards: the market, what each monster has, and those that a choice names."""

from collections import Counter
from collections.abc import Iterator, Mapping

from kotx.cards import Cards, CardsView, PowerCard, power_deck
from kotx.cards.state import Held
from kotx.core.actions import Action
from kotx.core.words import counted
from kotx.kaiju.cards import Card
from kotx.kaiju.view import View

_NAMING_CARDS = ("buy", "use", "choose")


def power_cards(view: View, seen: CardsView) -> Iterator[str]:
    yield f"Market, with {counted(seen.deck_size, 'card')} in the deck:"
    yield from [f"  {_text(seen.cards[card])}" for card in seen.market] or ["  empty"]
    yield from _peek(seen)
    tokens = _tokens(view)
    for monster, holdings in zip(view.monsters, seen.seats, strict=True):
        lines = [_held(held, seen.cards) for held in holdings.cards]
        lines += [f"Still in effect: {_text(seen.cards[card])}" for card in holdings.lingering]
        lines += [
            f"{counted(count, f'{token} token')}. {tokens[token].text}"
            for token, count in Counter(holdings.tokens).items()
        ]
        if lines:
            yield f"{monster.name} has:"
            yield from (f"  {line}" for line in lines)


def shop_window(view: View) -> Iterator[str]:
    """What a buyer should know of the cards that its choices do not name."""
    if seen := view.plugins.get(Cards.name):
        offered = {choice.args[0] for choice in view.actions if choice.verb == "buy"}
        if others := [card for card in seen.market if card not in offered]:
            yield "In the market, but not on offer to you now:"
            yield from (f"  {_text(seen.cards[card])}" for card in others)
        yield from _peek(seen)


def texts(view: View, choice: Action) -> list[str]:
    """A line for each power card or token that a choice names."""
    if (seen := view.plugins.get(Cards.name)) is None or choice.verb not in _NAMING_CARDS:
        return []
    cards = {**_tokens(view), **seen.cards}
    return [_text(cards[word]) for word in choice.args if word in cards]


def meaning(view: View, choice: Action) -> str:
    if choice.verb != "sweep" or Cards.name not in view.plugins:
        return ""
    return f"pay {power_deck(view.city).sweep_cost} energy for a new market"


def _peek(seen: CardsView) -> Iterator[str]:
    if seen.peeked:
        yield "On top of the deck, as you have seen:"
        yield from (f"  {_text(seen.cards[card])}" for card in seen.peeked)


def _tokens(view: View) -> dict[str, Card]:
    return {token.id: token for token in power_deck(view.city).tokens}


def _text(card: Card) -> str:
    if isinstance(card, PowerCard):
        return f"{card.name} ({card.cost} energy, {card.kind.title()}). {card.text}"
    return f"{card.name} token. {card.text}"


def _held(held: Held, cards: Mapping[str, PowerCard]) -> str:
    details = [f"as {cards[held.copying].name}"] if held.copying else []
    details += [counted(held.counters, "counter")] if held.counters else []
    details += held.marks
    on_it = f" ({', '.join(details)})" if details else ""
    return f"{cards[held.id].name}{on_it}. {cards[held.copying or held.id].text}"
