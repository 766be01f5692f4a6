"""The strong bot's points for cards: what each declares, corrected by what training found."""

from collections.abc import Hashable
from math import fsum

import attrs

from kotx.bots.changes import Change
from kotx.bots.strong.net import Net
from kotx.bots.valuation import Valuation
from kotx.cards import Cards
from kotx.cards.effects import BuyCard, Sweep
from kotx.core.actions import PASS, Action
from kotx.evolutions import Evolutions
from kotx.kaiju import Card, Held
from kotx.kaiju.view import CityView

_TURNS = 3  # the net learns how much of the game is left, so the points need not say
_IN_HAND = 0.25  # the share of its points that a card for any moment has before it is played
_PATIENCE = 1.5  # how much more than the brawler it asks of a card for a special moment
_SELDOM_HELD = 0.2  # how likely a card that needs no special moment is to be still in a hand
_RESCUE = "at-zero"


class Appraisal(Valuation):
    """A valuation whose points for a card are the same all through a game."""

    def __init__(self, view: CityView, net: Net, known: dict[Hashable, float]) -> None:
        """`known` keeps the points of cards from one view of a game to the next."""
        super().__init__(view)
        self.net, self.known, self.turns = net, known, _TURNS

    def for_seat(self, seat: int) -> "Appraisal":
        """Return the appraisal that a seat would make, as far as this view shows it."""
        view = self.view
        if seat == view.seat:
            return self
        plugins = type(view.plugins)(view.plugins)
        if piles := plugins.get(Evolutions.name):
            plugins[Evolutions.name] = attrs.evolve(piles, hand=())
        return Appraisal(attrs.evolve(view, seat=seat, plugins=plugins), self.net, self.known)

    def card_points(self, card: Card) -> float:
        key = id(card), len(self.rivals)  # a card is slow to hash, and its game keeps it alive
        if (points := self.known.get(key)) is None:
            points = self.known[key] = super().card_points(card)
        return points

    def lasting_points(self, card: Card, counters: int | None = None) -> float:
        key = id(card), len(self.rivals), counters
        if (points := self.known.get(key)) is None:
            correction = self.net.corrections.get(card.name, 0) * copies(card, counters)
            points = self.known[key] = super().lasting_points(card, counters) + correction
        return points

    def unspent_share(self) -> float:
        return 1  # the bot spends a token when that is worth more than usual

    def points_in_hand(self, card: Card) -> float:
        if card.play == _RESCUE:
            return 0  # the evaluator counts it
        can_be_wasted = any(a.heal or a.heal_fully or a.stars < 0 for a in card.effects)
        kept = self.card_points(card) * (1 if can_be_wasted and not card.stays else _IN_HAND)
        return max(kept, _PATIENCE * super().points_in_hand(card))

    def points_for_waiting(self, card: Card, now: Change) -> float:
        # An evolution has them in hand already, so playing it costs no more than it is worth there.
        return 0 if card.kind == "temporary" else super().points_for_waiting(card, now)

    def of_action(self, action: Action) -> Change:
        """Also say which of the market's cards the bot can no longer buy."""
        view, change = self.view, super().of_action(action)
        if cards := view.plugins.get(Cards.name):
            effects = view.effects.get(action, ())
            gone = tuple([effect.card for effect in effects if isinstance(effect, BuyCard)])
            done = action == PASS and view.moment == "buy" and view.active == view.seat
            swept = any(isinstance(effect, Sweep) for effect in effects)
            return change._replace(gone=cards.market if done or swept else gone)
        return change

    def held_points(self, held: Held) -> float:
        """Return the points for a card, some tokens or a lasting effect, to their holder."""
        card = self.catalogue[held.acts_as]
        if held.zone != "effect":
            return self.lasting_points(card, held.counters)
        lasting = (a for a in card.effects if a.until == "next-turn")
        return fsum(map(self.ability_points, lasting))

    def unplayed(self, seat: int) -> list[Card]:
        """Return the evolutions that a seat has not been seen to play."""
        if (piles := self.view.plugins.get(Evolutions.name)) is None:
            return []
        seen = (*piles.seats[seat].in_play, *piles.seats[seat].spent)
        return [card for name, card in piles.cards[seat].items() if name not in seen]

    def hand_of(self, seat: int) -> tuple[float, float]:
        """Return the points for a seat's hand, and the chance that it holds a rescue."""
        piles = self.view.plugins.get(Evolutions.name)
        if not piles or not (size := piles.seats[seat].hand_size):
            return 0, 0
        if seat == self.view.seat:
            chances = [(card, 1.0) for card in self.hand]
        else:
            cards = self.unplayed(seat)
            weights = [1 if card.play else _SELDOM_HELD for card in cards]
            share = size / (fsum(weights) or 1)
            chances = [(c, min(1, w * share)) for c, w in zip(cards, weights, strict=True)]
        points = fsum([chance * self.points_in_hand(card) for card, chance in chances])
        return points, max([chance for card, chance in chances if card.play == _RESCUE], default=0)

    def draw_points(self) -> float:
        """Return the points for drawing an evolution."""
        cards = self.unplayed(self.me.seat)
        return fsum(map(self.card_points, cards)) / (len(cards) or 1)


def copies(card: Card, counters: int | None) -> int:
    """Return how many times a card's correction counts: once, or once for each token."""
    return (counters or 0) if card.kind == "token" else int(card.stays)
