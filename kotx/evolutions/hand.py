"""When a monster is offered the evolutions in its hand (R-6), and who is asked (R-14)."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from kotx.evolutions.piles import NAME
from kotx.kaiju import (
    WINDOWS,
    BeforeTurn,
    CardRule,
    Effect,
    Game,
    InHost,
    Listener,
    Moment,
    Monster,
    Offer,
    Offers,
    Remember,
    Rule,
    StartOfTurn,
    Table,
    cards_in_play,
    step,
)

if TYPE_CHECKING:
    from kotx.evolutions.power_up import Evolutions

OWN_MOMENT = "own-moment"
"""Stands for a window in the name of the rule that offers permanent cards at their own moments."""


@step("evolutions.play")
class PlayEvolution(Effect):
    """Have a monster play an evolution from its hand, for `price` energy."""

    in_host: ClassVar[InHost] = "applied"
    seat: int
    card: str
    price: int = 0
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.rules.plugins[NAME].play(game, self.seat, self.card, self.price)

    def price_to(self, seat: int) -> int:
        return self.price if seat == self.seat else 0


class Hand(Rule):
    """Offers a monster's cards for one window. It is asked if it might hold any (R-14)."""

    ignores_face_order = True

    def __init__(self, plugin: "Evolutions", seat: int, window: str) -> None:
        self.name = f"{NAME}/{seat}/{window}"
        self.plugin = plugin
        self.seat = seat
        self.window = window
        self.rules = {card: plugin.rule_of(seat, card) for card in self.cards()}
        self.only_pass = (Offer(seat, "pass"),)
        self.offer_of = cache(self._new_offer)

    def cards(self) -> list[str]:
        """Return the ids of the cards that it may offer."""
        return [c.id for c in self.plugin.cards[self.seat].values() if c.play == self.window]

    def listeners(self) -> Iterator[Listener]:
        hooks, applies, _ = WINDOWS[self.window]
        seat = self.seat

        def if_it_applies(table: Table, moment: Any) -> Offers:
            return self.offers(table, moment) if applies and applies(table, moment, seat) else ()

        for name in hooks:
            yield Listener(name, if_it_applies) if applies else Listener(name, self.offers, 0, seat)

    def offers(self, table: Table, moment: Any) -> Offers:
        """Return the cards that can be played now, or `pass` if only others in the deck could."""
        state = self.plugin.state(table)
        prices = [(card, self._price(table, moment, card)) for card in state[self.seat].hand]
        if offers := [self.offer_of(card, price) for card, price in prices if price is not None]:
            return offers
        for card in self.plugin.might_hold(state, self.seat):
            if self._price(table, moment, card) is not None:
                return self.only_pass
        return ()

    def _price(self, table: Table, moment: Any, card: str) -> int | None:
        """Return what it costs to play a card now, or None if it cannot be played."""
        if (rule := self.rules.get(card)) is None or not rule.can_play(table, moment):
            return None
        price = rule.card.price_for(table, self.seat)
        return price if not price or rule.can_pay(table, price) else None

    def _new_offer(self, card: str, price: int) -> Offer:
        return Offer(self.seat, f"play {card}", PlayEvolution(self.seat, card, price))


class OwnMoment(Hand):
    """R-6: offers one permanent card where it would act or make an offer, if it were in play."""

    def cards(self) -> list[str]:
        return [self.window.removeprefix(f"{OWN_MOMENT}:")]

    def listeners(self) -> Iterator[Listener]:
        (card,) = self.rules
        for rule in self.plugin.rules_once_played(self.seat, card):
            for listener in missed_listeners(rule):
                name = BeforeTurn.hook if listener.hook == StartOfTurn.hook else listener.hook
                yield Listener(name, self._if_it_would_act(rule, listener), 0, listener.seat)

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
            acts = any(not isinstance(effect, Remember) for effect in answer)
            return self.offers(table, moment) if acts else ()

        return offers


def missed_listeners(rule: CardRule) -> list[Listener]:
    """Return the listeners of a permanent card that `any-time` may come too late for."""
    if (rule.card.kind, rule.card.play) != ("permanent", "any-time"):
        return []
    usual = WINDOWS["any-time"].hooks
    hooks = {StartOfTurn.hook, *_moments(Moment)}
    in_play = [
        listener
        for listener in rule.listeners()
        if listener.hook in hooks and (listener.hook not in usual or _is_for_others(rule, listener))
    ]
    return in_play + [
        Listener(name, function, 0, None if options.anyone else rule.seat)
        for name, options, function in rule.hook_methods()
        if options.zone == "hand"
    ]


def _is_for_others(rule: CardRule, listener: Listener) -> bool:
    """A card's data is offered only at its holder's own `any-time` moments."""
    return any(name == listener.hook and o.anyone for name, o, _ in rule.hook_methods())


def _moments(base: type[Moment]) -> Iterator[str]:
    for moment in base.__subclasses__():
        yield getattr(moment, "hook", "")
        yield from _moments(moment)
