"""The effects on a monster's deck and hand of evolutions."""

from typing import ClassVar

from kotx.evolutions.events import EvolutionDiscarded, HandDiscarded
from kotx.evolutions.piles import NAME, piles_of, with_piles
from kotx.evolutions.source import EvolutionSource
from kotx.kaiju import Call, Effect, Game, InHost, Monster, NameOf, Step, Table, replace, step


@step("evolutions.play")
class PlayEvolution(Effect):
    """Have a monster play an evolution from its hand, for `price` energy."""

    in_host: ClassVar[InHost] = "applied"
    seat: int
    card: str
    price: int = 0
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.rules.plugin(EvolutionSource).play(game, self.seat, self.card, self.price)

    def price_to(self, seat: int) -> int:
        return self.price if seat == self.seat else 0


@step("evolutions.draw")
class DrawEvolution(Effect):
    """Put the top evolution of a monster's deck into its hand, if it has a deck."""

    in_host: ClassVar[InHost] = "applied"
    seat: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        if NAME in game.rules.plugins:
            game.push(Call(NAME, "draw", (self.seat, 1)))

    def in_words(self, seat: int, name_of: NameOf) -> str:
        return "draw an evolution" if self.seat == seat else ""


@step("evolutions.discard")
class DiscardEvolution(Effect):
    """Discard one evolution from a monster's hand, face up. `DiscardCard` is for one in play."""

    in_host: ClassVar[InHost] = "applied"
    seat: int
    card: str
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        seat, card = self.seat, self.card
        if card in (piles := piles_of(game.table, seat)).hand:
            plugin, piles = game.rules.plugin(EvolutionSource), piles.without_in_hand(card)
            plugin.update(game, with_piles(game.table, seat, piles.with_spent(card)))
            name, key = plugin.cards[seat][card].name, plugin.keys[seat][card]
            game.events.append(EvolutionDiscarded(seat, card, name, key))

    def in_words(self, seat: int, name_of: NameOf) -> str:
        return f"discard {name_of(self.card)}"


@step("evolutions.discard-hand")
class DiscardHand(Step):
    """Discard a monster's hand of evolutions, without revealing the secret ones."""

    seat: int

    def run(self, game: Game[Table]) -> None:
        plugin = game.rules.plugin(EvolutionSource)
        piles = plugin.state(game.table)[self.seat]
        if piles.hand:
            game.events.append(HandDiscarded(self.seat, len(piles.hand)))
        discards, spent = piles.discards + piles.hand, piles.spent + piles.shown
        piles = replace(piles, hand=(), shown=(), discards=discards, spent=spent)
        plugin.update(game, with_piles(game.table, self.seat, piles))


@step("evolutions.reveal")
class Reveal(Step):
    """Let everyone know that a card is in a monster's `hand` or `discards`."""

    seat: int
    card: str
    pile: str

    def run(self, game: Game[Table]) -> None:
        piles = piles_of(game.table, self.seat)
        if self.pile == "hand" and self.card not in piles.shown:
            piles = replace(piles, shown=(*piles.shown, self.card))
        elif self.pile == "discards" and self.card not in piles.spent:
            piles = replace(piles, spent=(*piles.spent, self.card))
        game.rules.plugin(EvolutionSource).update(game, with_piles(game.table, self.seat, piles))
