"""Cthulhu's cultists: the rules that expansion.toml cannot state as data.

cases.toml shows each clause, CTH-1 to CTH-8.
"""

from collections import Counter

from kotx.kaiju import (
    BeforeResolve,
    CardRule,
    Damage,
    Effects,
    EndOfTurn,
    GainEnergy,
    GiveTokens,
    NewCards,
    Offers,
    Plugin,
    Stage,
    Table,
    cards_in_play,
    count_tokens,
    hook,
)

CULTIST = "cultist"
ALIKE = 4


class Cultists(Plugin[None]):
    """Gives any monster a cultist for each face that it rolled four times or more."""

    name = "cultists"
    ignores_face_order = True

    @hook(order=Stage.LAST)  # after cards have added their faces
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        if sets := sum(count >= ALIKE for count in Counter(table.faces()).values()):
            yield GiveTokens(event.seat, CULTIST, sets, "the dice")


class Cultist(CardRule):
    """Offers the energy at one moment that `any-time` lacks: when Opportunist can buy a card."""

    worth = 0

    @hook
    def new_cards(self, table: Table, moment: NewCards) -> Offers:
        own = [held.acts_as for held in cards_in_play(table) if held.holder == self.seat]
        if "cards:opportunist" in own and table.may_gain(self.seat, "energy"):
            yield self.offer(self.spend(table), GainEnergy(self.seat, 1, self.why), words="energy")


class DreadCult(CardRule):
    """As its holder's turn ends, hurts each monster that has fewer cultists."""

    numbers = ("damage",)
    worth = 0.6

    @hook
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        own = count_tokens(table, self.seat, CULTIST)
        for other in table.others(self.seat):
            if count_tokens(table, other, CULTIST) < own:
                yield Damage(other, self.number("damage"), self.seat, self.why)
