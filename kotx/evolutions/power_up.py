"""Power Up!: each monster's own deck of evolutions, drawn at the start and on three hearts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

import attrs

from kotx.core.chance import without
from kotx.core.errors import BadInput, raise_if_errors
from kotx.core.frozen import frozen_dict
from kotx.core.steps import Step
from kotx.core.table import Player, changed
from kotx.core.words import pluralize, slug
from kotx.evolutions.cards import Evolution, EvolutionRule, InHand
from kotx.evolutions.king_kong import BEHAVIOURS
from kotx.evolutions.piles import EvolutionsView, Piles
from kotx.formats.reading import Basis, between, known
from kotx.kaiju import (
    AfterResolve,
    Choose,
    City,
    Deck,
    Draw,
    Effects,
    Event,
    Offer,
    Offers,
    OnElimination,
    Plugin,
    Position,
    Rng,
    Said,
    StartOfGame,
    Table,
    call,
    hook,
    resumable,
    step,
)
from kotx.kaiju.abilities import DiceCount

Listed = tuple[Annotated[str, known("evolution")], ...]
State = tuple[Piles, ...]


@attrs.frozen
class PowerUp:
    """So many hearts draw so many evolutions, of which one is kept."""

    hearts: DiceCount
    draw: Annotated[int, between(1, 8)]
    basis: Basis


@step("event.evolution-drawn")
class EvolutionDrawn(Event):
    """A monster kept one of `drawn` cards. Only its own view says which."""

    seat: int
    drawn: int

    def __str__(self) -> str:
        kept = "it" if self.drawn == 1 else "one"
        return f"{self.who(self.seat)} draws {pluralize(self.drawn, 'evolution')} and keeps {kept}."


@step("event.evolution-played")
class EvolutionPlayed(Event):
    seat: int
    card: str
    name: str
    basis: Basis

    def __str__(self) -> str:
        ours = " (our adaptation)" if self.basis == "adapted" else ""
        return f"{self.who(self.seat)} plays {self.name}{ours}."


class Evolutions(Plugin[State]):
    """`decks` gives the cards of each monster that has any, by the monster's id."""

    name = "evolutions"
    seat_keys: ClassVar = {
        **dict.fromkeys(("hand", "evolutions", "evolution_deck", "evolution_discards"), Listed),
        "evolution_deck_shuffled": bool,
    }

    def __init__(
        self,
        city: City,
        players: Sequence[Player],
        rules: PowerUp,
        decks: Mapping[str, Sequence[Evolution]],
        behaviours: Mapping[str, type[EvolutionRule]] = BEHAVIOURS,
    ) -> None:
        self.city = city
        self.rules = rules
        self.behaviours = behaviours
        self.cards = tuple(
            frozen_dict({card.id: card for card in decks.get(player.monster, ())})
            for player in players
        )
        self.seats = [seat for seat, cards in enumerate(self.cards) if cards]

    # Drawing.

    @hook
    def start_of_game(self, table: Table, event: StartOfGame) -> Effects:
        return [call(self.draw, seat) for seat in self.seats]

    @hook
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        seat = event.seat
        if seat in self.seats and event.dice.count(self.city.heal) >= self.rules.hearts:
            return [call(self.draw, seat)] if table.monsters[seat].alive else ()
        return ()

    @resumable
    def draw(self, table: Table, seat: int) -> Effects:
        """PU-3, PU-6: one card at a time, from the discards once the deck is empty."""
        piles = self.state(table)[seat]
        if len(piles.drawn) == self.rules.draw or not (piles.deck.next or piles.discards):
            yield Choose(call(self.keepable, seat), "keep")
        elif piles.deck.next:
            yield Draw(seat, piles.deck.next, call(self.take, seat), "an evolution")
        else:
            seen = tuple(card for card in piles.seen if card in piles.hand)
            yield self._put(table, seat, deck=Deck(pool=piles.discards), discards=(), seen=seen)
            yield call(self.draw, seat)

    @resumable
    def take(self, table: Table, seat: int, card: str) -> Effects:
        piles = self.state(table)[seat]
        yield self._put(
            table, seat, deck=piles.deck.after_drawing(card), drawn=(*piles.drawn, card)
        )
        yield call(self.draw, seat)

    @resumable
    def keepable(self, table: Table, seat: int) -> Offers:
        drawn = self.state(table)[seat].drawn
        return [Offer(seat, f"keep {card}", call(self.keep, seat, card)) for card in drawn]

    @resumable
    def keep(self, table: Table, seat: int, card: str) -> Effects:
        piles = self.state(table)[seat]
        discards = piles.discards + without(piles.drawn, card)
        yield self._put(table, seat, drawn=(), hand=(*piles.hand, card), discards=discards)
        yield EvolutionDrawn(seat, len(piles.drawn))

    # Playing.

    @resumable
    def play(self, table: Table, seat: int, card_id: str) -> Effects:
        piles, card = self.state(table)[seat], self.cards[seat][card_id]
        hand = without(piles.hand, card_id)
        seen = tuple(other for other in piles.seen if other != card_id)
        if card.kind == "permanent":
            yield self._put(table, seat, hand=hand, in_play=(*piles.in_play, card_id), seen=seen)
        else:
            discards = (*piles.discards, card_id)
            yield self._put(table, seat, hand=hand, discards=discards, seen=(*seen, card_id))
        yield EvolutionPlayed(seat, card_id, card.name, card.basis)
        yield from self._in_play(seat, card_id).coming_into_play()

    @resumable
    def take_back(self, table: Table, seat: int, card: str) -> Effects:
        piles = self.state(table)[seat]
        if card in piles.discards and table.monsters[seat].alive:
            discards = without(piles.discards, card)
            yield self._put(table, seat, hand=(*piles.hand, card), discards=discards)
            yield Said(seat, f"takes {self.cards[seat][card].name} back")

    @hook
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        """PU-10: its evolutions are discarded, and its hand stays secret."""
        piles = self.state(table)[event.seat]
        if piles.hand or piles.in_play:
            discards, seen = piles.discards + piles.hand + piles.in_play, piles.seen + piles.in_play
            yield self._put(table, event.seat, hand=(), in_play=(), discards=discards, seen=seen)

    def _put(self, table: Table, seat: int, **changes: Any) -> Step:
        state = self.state(table)
        return self.store((*state[:seat], changed(state[seat], **changes), *state[seat + 1 :]))

    # The rules that the cards bring.

    def in_force(self, state: State) -> Sequence[str]:
        names = []
        for seat in self.seats:
            possible = state[seat].might_hold(self.cards[seat])
            names += [f"{self.name}/{seat}/{card}/in-hand" for card in possible]
            names += [f"{self.name}/{seat}/{card}" for card in state[seat].in_play]
        return names

    def same_rules(self, old: State, new: State) -> bool:
        return all(
            (old[s].hand, old[s].in_play, old[s].seen) == (new[s].hand, new[s].in_play, new[s].seen)
            for s in self.seats
        )

    def rule(self, name: str) -> InHand | EvolutionRule:
        _, number, card, *in_hand = name.split("/")
        seat = int(number)
        if card not in self.cards[seat]:
            raise BadInput(f"the pack has no evolution {card!r} for seat {seat}")
        return self.rules_of(seat, card)[0 if in_hand else 1]

    def rules_of(self, seat: int, card: str) -> tuple[InHand, EvolutionRule]:
        """What a card is in the hand, and what it is once played."""
        name, play = f"{self.name}/{seat}/{card}/in-hand", call(self.play, seat, card)
        return InHand(name, self.cards[seat][card], seat, play), self._in_play(seat, card)

    def _in_play(self, seat: int, card_id: str) -> EvolutionRule:
        card = self.cards[seat][card_id]
        behaviour = self.behaviours[card.behaviour] if card.behaviour else EvolutionRule
        return behaviour(f"{self.name}/{seat}/{card_id}", card, seat, self.city, "evolution")

    # Views and positions.

    def view(self, table: Table, seat: int) -> EvolutionsView:
        state = self.state(table)
        own, public = state[seat], tuple([piles.public() for piles in state])
        return EvolutionsView(own.hand, own.drawn, own.discards, public, self.cards)

    def redeal(self, table: Table, seat: int, rng: Rng) -> State:
        return tuple(piles.redealt(rng, n == seat) for n, piles in enumerate(self.state(table)))

    def words(self) -> Mapping[str, Sequence[str]]:
        return {"evolution": [*{card: None for cards in self.cards for card in cards}]}

    def start(self, table: Table, position: Position) -> State:
        state = tuple(self._piles(seat, given) for seat, given in enumerate(position.seats))
        raise_if_errors(self._faults(table, state), "position")
        return state

    def _piles(self, seat: int, given: Mapping[str, Any]) -> Piles:
        """A deck that is not given is all the other cards, shuffled."""
        deck = given.get("evolution_deck", ())
        piles = Piles(
            deck=Deck(pool=deck) if given.get("evolution_deck_shuffled") else Deck(top=deck),
            hand=given.get("hand", ()),
            in_play=given.get("evolutions", ()),
            discards=given.get("evolution_discards", ()),
        )
        if "evolution_deck" in given:
            return piles
        rest = tuple(card for card in self.cards[seat] if card not in piles.cards)
        return changed(piles, deck=Deck(pool=rest))

    def faults(self, table: Table) -> Iterator[str]:
        return self._faults(table, self.state(table))

    def _faults(self, table: Table, state: State) -> Iterator[str]:
        if len(state) != len(table.players):
            yield f"evolutions: the piles do not fit {len(table.players)} seats"
            return
        for player, monster, piles in zip(table.players, table.monsters, state, strict=True):
            cards, piled = self.cards[monster.seat], piles.cards
            for card in dict.fromkeys(piled + piles.seen):
                if card not in cards:
                    owner = player.monster or "it"
                    yield f"{player.id}: {slug(card)} is not an evolution of {owner}"
                elif piled.count(card) > 1:
                    yield f"{player.id}: {card} is in two places"
                elif card in piles.in_play and cards[card].kind == "temporary":
                    yield f"{player.id}.evolutions: {card} is temporary, so it never stays in play"
            if (piles.hand or piles.in_play) and not table.may_hold(monster.seat):
                yield f"{player.id}: an eliminated monster has no evolutions"

    def describe_seat(self, table: Table, seat: int) -> Mapping[str, Any]:
        piles = self.state(table)[seat]
        return {
            "hand": [*piles.hand],
            "evolutions": [*piles.in_play],
            "evolution_deck": [*piles.drawn, *piles.deck.cards],
            "evolution_deck_shuffled": bool(piles.deck.pool),
            "evolution_discards": [*piles.discards],
        }
