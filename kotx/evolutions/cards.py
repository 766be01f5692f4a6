"""An evolution: its data, its offer from the hand, and its rule once it is played."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

import attrs

from kotx.core.effects import Call
from kotx.kaiju import Offer, Offers, Rule, Table
from kotx.kaiju.cards import Card, CardRule

Play = Literal["any-time", "at-zero", "after-yield", "before-enter"]
_HOOKS = {
    "any-time": ("before_roll", "after_roll", "buy", "before_loss"),
    "at-zero": ("at_zero",),
    "after-yield": ("after_yield",),
    "before-enter": ("before_enter",),
}


@attrs.frozen(kw_only=True)
class Evolution(Card):
    kind: Literal["temporary", "permanent"]
    play: Play = "any-time"

    def faults(self, behaviours: Mapping[str, type[CardRule]]) -> Iterator[tuple[str, str]]:
        yield from super().faults(behaviours)
        for number, ability in enumerate(self.effects, start=1):
            place, played = f".effects[{number}]", ability.when == "played"
            if self.kind == "temporary" and not played:
                yield place, f'when = "{ability.when}" needs kind = "permanent"'
            if ability.revive and not (played and self.play == "at-zero"):
                yield place, 'revive works only as the card is played, with play = "at-zero"'
            if ability.enter and not (played and self.play == "before-enter"):
                yield place, 'enter works only as the card is played, with play = "before-enter"'
        behaviour = behaviours.get(self.behaviour or "")
        if self.kind == "temporary" and behaviour and behaviour.has_hooks():
            yield ".behaviour", f'{self.behaviour} needs kind = "permanent"'


class EvolutionRule(CardRule):
    """The base of an evolution's behaviour."""

    def back_to_hand(self) -> Call:
        """The effect that returns this card, just played, to its owner's hand."""
        return Call(self.name.partition("/")[0], "take_back", (self.seat, self.card.id))


class InHand(Rule):
    """A card that a monster might hold. It is asked at the card's moments either way (R-14)."""

    def __init__(self, name: str, card: Evolution, seat: int, play: Call) -> None:
        self.name = name
        self.card = card
        self.seat = seat
        self.plugin = play.rule
        self.held = (Offer(seat, f"play {card.id}", play),)
        self.not_held = (Offer(seat, "pass"),)

    def listening(self) -> Iterator[tuple[str, int, Callable[..., Any]]]:
        offer = self._in_anothers_turn if self.card.play == "before-enter" else self._to_its_owner
        return ((hook, 0, offer) for hook in _HOOKS[self.card.play])

    def _to_its_owner(self, table: Table, moment: Any) -> Offers:
        return self._offers(table) if moment.seat == self.seat else ()

    def _in_anothers_turn(self, table: Table, moment: Any) -> Offers:
        outside = moment.seat != self.seat and not table.inside(self.seat)
        return self._offers(table) if outside else ()

    def _offers(self, table: Table) -> Offers:
        hand = table.states[self.plugin][self.seat].hand
        return self.held if self.card.id in hand else self.not_held
