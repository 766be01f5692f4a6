"""The draft (PU-11): the decks are dealt out together, and each seat picks one and passes on."""

from kotx.evolutions.piles import piles_of, with_piles
from kotx.evolutions.source import EvolutionSource
from kotx.kaiju import Decision, Deck, Game, Offer, Said, Step, Table, replace, step, without


@step("evolutions.deal")
class Deal(Step):
    """Deal one card from all the decks together, to the seat that has fewest."""

    def run(self, game: Game[Table]) -> None:
        plugin = game.rules.plugin(EvolutionSource)
        state = plugin.state(game.table)
        if not (pool := tuple(sorted(card for piles in state for card in piles.deck.cards))):
            game.push(_PassOn(start=True))
            return
        seat = min(plugin.seats, key=lambda seat: len(state[seat].drawn))
        card = game.rng.draw(pool, seat, "an evolution to draft")
        rest = Deck(pool=without(pool, card))  # kept with one seat, so no deck shows whose it was
        dealt = [
            replace(p, deck=rest if n == plugin.seats[0] else Deck()) for n, p in enumerate(state)
        ]
        dealt[seat] = replace(dealt[seat], drawn=(*dealt[seat].drawn, card))
        plugin.update(game, tuple(dealt))
        game.push(self)


@step("evolutions.pass-on")
class _PassOn(Step):
    """Pass what is left of each seat's cards to the left, and have every seat pick again."""

    start: bool = False

    def run(self, game: Game[Table]) -> None:
        plugin = game.rules.plugin(EvolutionSource)
        state, seats = [*plugin.state(game.table)], plugin.seats
        packets = [state[seat].drawn for seat in seats]
        if not any(packets):
            game.push(
                *(
                    Said(seat, "has drafted a deck of evolutions")
                    for seat in filter(game.table.in_game, seats)
                )
            )
            return
        for seat, packet in zip(
            seats, packets if self.start else [packets[-1], *packets[:-1]], strict=True
        ):
            state[seat] = replace(state[seat], drawn=packet)
        plugin.update(game, tuple(state))
        game.push(*map(_Pick, seats), _PassOn())


@step("evolutions.pick")
class _Pick(Step):
    """Ask whenever there are two cards, even two alike, so that asking tells nothing."""

    seat: int

    def run(self, game: Game[Table]) -> Decision | None:
        packet = piles_of(game.table, self.seat).drawn
        if len(packet) < 2 or self.seat in game.table.resigned:  # so that the others get as many
            game.push(*(_Keep(self.seat, card) for card in packet[:1]))
            return None
        offers = [Offer(self.seat, f"keep {card}", _Keep(self.seat, card)) for card in packet]
        return Decision(self.seat, "draft", {offer.action: offer.effects for offer in offers})


@step("evolutions.keep-drafted")
class _Keep(Step):
    seat: int
    card: str

    def run(self, game: Game[Table]) -> None:
        piles = piles_of(game.table, self.seat)
        deck = Deck(pool=tuple(sorted((*piles.deck.cards, self.card))))
        piles = replace(piles, deck=deck, drawn=without(piles.drawn, self.card))
        game.rules.plugin(EvolutionSource).update(game, with_piles(game.table, self.seat, piles))
