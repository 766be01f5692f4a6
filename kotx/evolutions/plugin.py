"""Power Up!: each monster's own deck of evolutions, and what each seat is told and asked of it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from kotx.evolutions import positions
from kotx.evolutions.decks import EvolutionDeck
from kotx.evolutions.drawing import DrawsEvolutions, PowerUp
from kotx.evolutions.effects import DiscardHand, Reveal
from kotx.evolutions.hand import Hand, HandRuleId, HandRules, OwnMoment, might_hold
from kotx.evolutions.piles import EvolutionsView, Piles, State, redeal
from kotx.evolutions.segments import of_cards_in_play, of_piles
from kotx.kaiju import (
    Deck,
    Effects,
    Held,
    Keys,
    OnElimination,
    Position,
    Rng,
    RuleId,
    Segment,
    Table,
    Zone,
    hook,
    replace,
    rule_id,
)

_LISTENING_ZONES: tuple[Zone, ...] = ("hand", "discards")


class Evolutions(DrawsEvolutions):
    """The plugin for Power Up!, named `evolutions`. It keeps the decks, hands and discards."""

    seat_keys: Keys = positions.SEAT_KEYS

    def __init__(self, rules: PowerUp, decks: Sequence[EvolutionDeck], draft: bool) -> None:
        super().__init__(decks, draft)
        self.rules = rules

    @hook
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        """PU-10: its hand is discarded."""
        return [DiscardHand(event.seat)] if self.state(table)[event.seat].hand else ()

    def reveal(self, seat: int, key: str, zone: Zone) -> Effects:
        return [Reveal(seat, self.catalogue[key].id, zone)]

    # The rules in force, which rest only on what is public.

    def in_force(self, state: State) -> Sequence[RuleId]:
        ids = self._in_piles.copy()
        for seat in self.seats:
            if state[seat].hand:
                ids += self._hand_rules.ids(seat, might_hold(self, state, seat))
        return ids

    @cached_property
    def _hand_rules(self) -> HandRules:
        return HandRules(self)

    @cached_property
    def _in_piles(self) -> list[RuleId]:
        """A card that listens from a secret pile is always in force, and hears only from there."""
        return [
            rule_id(Held(key, seat, seat, seat, zone))
            for seat in self.seats
            for key in self.keys[seat].values()
            for zone in _LISTENING_ZONES
            if self.runtime.behaviour_of(key).listens_in(zone)
        ]

    def same_rules(self, old: State, new: State) -> bool:
        for seat in self.seats:
            a, b = old[seat], new[seat]
            if len(a.hand) != len(b.hand) or a.shown != b.shown:
                return False
            if a.spent != b.spent or a.in_play != b.in_play:
                return False
        return True

    def rule(self, name: RuleId) -> Hand:
        ident = HandRuleId(*name)
        return OwnMoment(self, ident) if ident.card else Hand(self, ident)

    def needs(self) -> Iterator[str]:
        return super().needs() if self.seats else iter(())

    # Views and positions.

    def view(self, table: Table, seat: int) -> EvolutionsView:
        return self._view_with(table, self.state(table)[seat])

    def public_view(self, table: Table) -> EvolutionsView:
        return self._view_with(table, Piles())

    def _view_with(self, table: Table, own: Piles) -> EvolutionsView:
        secret = own.hand, own.drawn, own.discards, tuple(sorted(own.deck.cards))
        public = tuple([piles.public() for piles in self.state(table)])
        return EvolutionsView(*secret, public, self.rules.hearts, self.cards)

    def segments(self, seats: range, words: Mapping[str, Sequence[str]]) -> Sequence[Segment]:
        ids, faces, cards = words["evolution"], words["face"], words.get("card", ())
        return of_piles(seats, ids) + of_cards_in_play(seats, ids, faces, cards)

    def redeal(self, table: Table, seat: int, rng: Rng) -> State:
        state = [*self.state(table)]
        others = [other for other in self.seats if other != seat]
        for group in [others] if self.draft else [[other] for other in others]:
            for other, piles in zip(group, redeal([state[n] for n in group], rng), strict=True):
                state[other] = piles
        own = state[seat].deck.cards
        state[seat] = (
            replace(state[seat], deck=Deck((), tuple(sorted(own)))) if own else state[seat]
        )
        return tuple(state)

    def words(self) -> Mapping[str, Sequence[str]]:
        return {"evolution": [*{card: None for cards in self.cards for card in cards}]}

    def start(self, table: Table, position: Position) -> State:
        return positions.read(self, position)

    def faults(self, table: Table) -> Iterator[str]:
        return positions.faults(self, table)

    def describe_seat(self, table: Table, seat: int) -> Keys:
        return positions.describe(self.state(table)[seat])
