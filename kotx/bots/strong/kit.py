"""What a monster has to play with, gathered from the plugins' views."""

from kotx.cards import Cards, CardsView
from kotx.evolutions import Beauty, BeautyView, Evolutions, EvolutionsView
from kotx.kaiju import Card
from kotx.kaiju.table import DICE
from kotx.kaiju.view import CityView


class Kit:
    """One seat's cards in play and tokens, and its hand if the view is its own."""

    def __init__(self, view: CityView, seat: int) -> None:
        self.cards: list[Card] = []
        self.hand: list[Card] = []
        self.tokens: tuple[str, ...] = ()
        self.can_evolve = False
        power: CardsView | None = view.plugins.get(Cards.name)
        evolutions: EvolutionsView | None = view.plugins.get(Evolutions.name)
        beauty: BeautyView | None = view.plugins.get(Beauty.name)
        if power:
            self.cards += [power.cards[h.copying or h.id] for h in power.seats[seat].cards]
            self.tokens = power.seats[seat].tokens
        if evolutions:
            piles, texts = evolutions.seats[seat], evolutions.cards[seat]
            self.cards += [texts[card] for card in piles.in_play]
            self.hand = [texts[card] for card in evolutions.hand if seat == view.seat]
            self.can_evolve = piles.deck_size + piles.discards_size > 0
        self.behaviours = {card.behaviour: card for card in self.cards if card.behaviour}
        self.abilities = [ability for card in self.cards for ability in card.effects]
        self.dice = DICE + sum(a.dice for a in self.abilities) - self.tokens.count("shrink")
        if beauty and beauty.holder == seat and beauty.side == "king-kong":
            self.dice += beauty.card.extra_dice

    def number(self, behaviour: str, name: str, otherwise: int = 0) -> int:
        card = self.behaviours.get(behaviour)
        return card.numbers[name] if card else otherwise
