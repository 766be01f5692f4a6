"""When a monster is offered the evolutions in its hand (R-6), and who is asked (R-14)."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from kotx.evolutions.effects import PlayEvolution
from kotx.evolutions.piles import NAME, State
from kotx.evolutions.source import EvolutionSource
from kotx.kaiju import (
    WINDOWS,
    BeforeTurn,
    CardRule,
    Held,
    Interpreter,
    Listener,
    Moment,
    Offer,
    Offers,
    Remember,
    Rule,
    StartOfTurn,
    Table,
    cards_in_play,
    less,
    rule_id,
)

_less = lru_cache(maxsize=4096)(less)


class HandRuleId(NamedTuple):
    """The rule that offers a seat's cards at a `window`, or else one `card` at its own moments."""

    plugin: str
    seat: int
    window: str
    card: str


def might_hold(plugin: EvolutionSource, state: State, seat: int) -> tuple[str, ...]:
    """Return the cards that could be in a seat's hand, for all that the others know."""
    piles = state[seat]
    if len(piles.hand) == len(piles.shown):
        return piles.shown
    face_up = piles.in_play + piles.spent
    if plugin.draft:
        face_up = tuple([card for each in state for card in each.in_play + each.spent])
    return _less(plugin.decks[seat], face_up)


class HandRules:
    """Finds the rules that offer some cards, and remembers them."""

    def __init__(self, plugin: EvolutionSource) -> None:
        self.plugin = plugin
        self.ids = lru_cache(maxsize=4096)(self._find_ids)
        self._has_own_moment = cache(self._find_own_moment)

    def _find_ids(self, seat: int, cards: tuple[str, ...]) -> list[HandRuleId]:
        windows = {(str(self.plugin.cards[seat][card].play), "") for card in cards}
        windows |= {("own-moment", card) for card in cards if self._has_own_moment(seat, card)}
        return [HandRuleId(NAME, seat, window, card) for window, card in sorted(windows)]

    def _find_own_moment(self, seat: int, card: str) -> bool:
        return any(map(_missed_listeners, _rules_once_played(self.plugin, seat, card)))


class Hand(Rule):
    """Offers a monster's cards for one window. It is asked if it might hold any (R-14)."""

    ignores_face_order = True

    def __init__(self, plugin: EvolutionSource, ident: HandRuleId) -> None:
        self.name = f"{NAME}/{ident.seat}/{ident.window}:{ident.card}".rstrip(":")
        self.plugin = plugin
        self.seat = seat = ident.seat
        self.window = ident.window
        at_window = [c.id for c in plugin.cards[seat].values() if c.play == ident.window]
        cards = [ident.card] if ident.card else at_window
        self.rules = {card: _rule_of(plugin, seat, card).behaviour for card in cards}
        self.only_pass = (Offer(seat, "pass"),)
        self.offer_of = cache(self._new_offer)

    def listeners(self) -> Iterator[Listener]:
        seat, applies = self.seat, WINDOWS[self.window].applies

        def if_it_applies(table: Table, moment: Any) -> Offers:
            return self.offers(table, moment) if applies and applies(table, moment, seat) else ()

        for name in WINDOWS[self.window].hooks:
            yield Listener(name, if_it_applies) if applies else Listener(name, self.offers, 0, seat)

    def offers(self, table: Table, moment: Any) -> Offers:
        """Return the cards that can be played now, or `pass` if only others in the deck could."""
        state, offers = self.plugin.state(table), []
        for card in state[self.seat].hand:
            if card in self.rules and (price := self._price(table, moment, card)) is not None:
                offers.append(self.offer_of(card, price))
        if offers:
            return offers
        for card in might_hold(self.plugin, state, self.seat):
            if card in self.rules and self._price(table, moment, card) is not None:
                return self.only_pass
        return ()

    def _price(self, table: Table, moment: Any, card: str) -> int | None:
        """Return what it costs to play a card now, or None if it cannot be played."""
        if not (rule := self.rules[card]).can_play(table, moment):
            return None
        price = rule.card.price_for(table, self.seat)
        return price if not price or rule.can_pay(table, price) else None

    def _new_offer(self, card: str, price: int) -> Offer:
        return Offer(self.seat, f"play {card}", PlayEvolution(self.seat, card, price))


class OwnMoment(Hand):
    """R-6: offers a card where it would act if it were in play, or at a moment that it names."""

    def listeners(self) -> Iterator[Listener]:
        (card,) = self.rules
        for rule in _rules_once_played(self.plugin, self.seat, card):
            for listener in _missed_listeners(rule):
                name = BeforeTurn.hook if listener.hook == StartOfTurn.hook else listener.hook
                yield Listener(
                    name, self._if_it_would_act(rule.behaviour, listener), 0, listener.seat
                )

    def _if_it_would_act(
        self, rule: CardRule, listener: Listener
    ) -> Callable[[Table, Any], Offers]:
        starts, copies = listener.hook == StartOfTurn.hook, rule.card.id not in self.rules

        def offers(table: Table, moment: Any) -> Offers:
            if starts and moment.seat != self.seat:
                return ()
            if copies and all((h.key, h.zone) != (rule.key, "play") for h in cards_in_play(table)):
                return ()
            answer = listener.call(table, StartOfTurn(self.seat) if starts else moment) or ()
            for effect in answer:
                if not isinstance(effect, Remember):
                    return self.offers(table, moment)
            return ()

        return offers


def _rule_of(
    plugin: EvolutionSource, seat: int, card: str, original: str | None = None
) -> Interpreter:
    """Make the rule that a seat's card has once it is played, or as a copy of that key."""
    return plugin.runtime.rule(rule_id(Held(plugin.keys[seat][card], seat, seat), original))


def _rules_once_played(plugin: EvolutionSource, seat: int, card: str) -> list[Interpreter]:
    """Make a card's own rule, and its rule as a copy of each evolution that it might copy."""
    own = _rule_of(plugin, seat, card)
    can_copy, key = own.behaviour.can_copy, own.behaviour.key
    originals = [k for k, c in plugin.catalogue.items() if can_copy and k != key and c.stays]
    return [own, *(_rule_of(plugin, seat, card, original) for original in originals)]


def _missed_listeners(rule: Interpreter) -> list[Listener]:
    """Return a card's listeners to the moments that `any-time` leaves out or comes too late for."""
    code, moments = rule.behaviour, {*_moments(Moment)}
    from_hand = [
        Listener(name, function, 0, None if options.anyone else rule.seat)
        for name, options, function in code.hook_methods()
        if options.zone == "hand" and name in moments
    ]
    if (rule.card.kind, rule.card.play) != ("permanent", "any-time"):
        return from_hand
    usual = WINDOWS["any-time"].hooks
    in_play = [
        listener
        for listener in rule.listeners()
        if listener.hook in moments or listener.hook == StartOfTurn.hook
        if listener.hook not in usual or _is_for_others(code, listener)
    ]
    return in_play + from_hand


def _is_for_others(rule: CardRule, listener: Listener) -> bool:
    """A card's data is offered only at its holder's own `any-time` moments."""
    return any(name == listener.hook and o.anyone for name, o, _ in rule.hook_methods())


def _moments(base: type[Moment]) -> Iterator[str]:
    for moment in base.__subclasses__():
        yield getattr(moment, "hook", "")
        yield from _moments(moment)
