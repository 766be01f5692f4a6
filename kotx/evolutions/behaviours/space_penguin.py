"""Space Penguin's evolutions."""

from collections import Counter

from kotx.cards import MarketRule, MoveFromDeck, Peek, Sale, TakeFree
from kotx.kaiju import (
    FROZEN,
    AfterLosses,
    BeforeResolve,
    Buy,
    CardRule,
    ChangeDice,
    Choose,
    CopyCard,
    DiscardCard,
    Draw,
    Effects,
    EndOfTurn,
    Held,
    Offer,
    Offers,
    PassCard,
    Pay,
    Remember,
    Resolving,
    Said,
    Stage,
    StartOfTurn,
    Table,
    call,
    cards_in_play,
    hook,
    less,
    resumable,
)


class FreezeRay(CardRule):
    """Goes to a monster wounded in the centre. `use freeze-ray FACE` then blanks that face."""

    worth = 1.2

    @hook
    def after_losses(self, table: Table, event: AfterLosses) -> Effects:
        wounds = [x for x in event.losses if x.attack and x.inside and x.source == self.seat]
        if self.seat == self.owner and (
            seats := [x.seat for x in wounds if table.monsters[x.seat].alive]
        ):
            yield Choose(call(self.victims, tuple(seats)))

    @resumable
    def victims(self, table: Table, seats: tuple[int, ...]) -> Offers:
        """Offer each monster that the card may go to."""
        return [
            self.offer(PassCard(self.seat, self.ref, s), words=table.players[s].id) for s in seats
        ]

    @hook(order=Stage.EARLY)
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        return [Choose(call(self.faces))] if self.seat != self.owner else ()

    @resumable
    def faces(self, table: Table) -> Offers:
        """Offer its owner each face."""
        for face in self.city.faces:
            named = Said(self.owner, f"freezes the face {face} with {self.why}")
            yield Offer(self.owner, f"use {self.card.id} {face}", named, self.mark(face))

    @hook(order=Stage.BLANK_FACES)
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        if frozen := table.dice_counting_as(self.held(table).marks):
            yield ChangeDice(self.seat, frozen, (), self.why)

    @hook(on=("before_resolve",), order=Stage.BLANK_ADDED_FACES)
    def blank_added_faces(self, table: Table, event: BeforeResolve) -> Effects:
        return self.before_resolve(table, event)

    @hook(order=Stage.EARLY)
    def end_of_turn(self, table: Table, event: EndOfTurn) -> Effects:
        if self.held(table).marks:
            yield self.mark()
            yield PassCard(self.seat, self.ref, self.owner)


class MiraculousCatch(MarketRule):
    """Once a turn, turns up a random discard, which its holder may buy for less."""

    numbers = ("off",)
    worth = 0.2

    @hook
    def buy(self, table: Table, moment: Buy) -> Offers:
        if (discards := self.market(table).discards) and not self.noted(table):
            yield self.offer(self.note(), Draw(self.seat, discards, call(self.caught), self.why))

    @resumable
    def caught(self, table: Table, card: str) -> Effects:
        """Show the card, and offer it."""
        yield Said(self.seat, f"finds {self.power_card(card).name} among the discards")
        yield Choose(call(self.options, card))

    @resumable
    def options(self, table: Table, card: str) -> Offers:
        """Offer the card, if the holder can buy it."""
        sale = Sale(card, "discards", off=self.number("off"))
        yield Offer(self.seat, "pass")
        found: tuple[Sale, ...] = (sale,)
        if sale in table.value("for_sale", self.seat, found):
            yield from self.ways_to_buy(table, sale)


class DeepDive(MarketRule):
    """Looks at the top of the deck. `use deep-dive CARD` takes one, and the rest go under."""

    numbers = ("cards",)
    worth = 1.0

    def can_play(self, table: Table, moment: object) -> bool:
        return bool(self.market(table).deck.next)

    def played(self, table: Table) -> Effects:
        return Peek(self.seat, self.number("cards")), Choose(call(self.options), secret=True)

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer each card seen."""
        seen = self.market(table).deck.top[: self.number("cards")]
        for index, card in enumerate(seen):
            under = (MoveFromDeck(other, "bottom") for other in seen[:index] + seen[index + 1 :])
            yield self.offer(*under, TakeFree(self.seat, card, "deck"), words=card)


class EncasedInIce(CardRule):
    """`use encased-in-ice FACE` freezes a die. Others throw one fewer, and it joins their dice."""

    numbers = ("cost",)
    worth = 0.3
    lasts_until = "next-turn"

    @hook
    def resolving(self, table: Table, moment: Resolving) -> Offers:
        if not self.noted(table) and self.can_pay(table, cost := self.number("cost")):
            for face in Counter(less(table.ordinary_dice(), table.added)) - self._frozen(table):
                yield self.offer(
                    self.note(), Pay(self.seat, cost, self.why), self.linger(face), words=face
                )

    @hook(zone="effect", anyone=True)
    def dice_count(self, table: Table, seat: int, dice: int) -> int:
        return dice - len(self.held(table).marks)

    @hook(zone="effect", anyone=True, order=Stage.PLACE_DICE)
    def before_resolve(self, table: Table, event: BeforeResolve) -> Effects:
        faces = tuple(face for face in self.held(table).marks if face in self.city.faces)
        yield ChangeDice(event.seat, (), faces, self.why)
        yield from (Remember(FROZEN + face) for face in faces)

    def _frozen(self, table: Table) -> Counter[str]:
        """Return the faces of the dice that are frozen already, by this card or by a copy."""
        in_play = cards_in_play(table)
        return Counter(face for held in in_play if held.id == self.card.id for face in held.marks)


class IcyReflection(CardRule):
    """`use icy-reflection CARD` has it act as that evolution, for as long as that one stays."""

    worth = 1.0
    can_copy = True
    prepares = True
    also_needs = ("after_losses",)  # where it learns that its original fell

    def can_play(self, table: Table, moment: object) -> bool:
        return bool(self._originals(table))

    def played(self, table: Table) -> Effects:
        yield Choose(call(self.options))

    @resumable
    def options(self, table: Table) -> Offers:
        """Offer each evolution that it could copy."""
        for held in self._originals(table):
            yield self.offer(CopyCard(self.seat, self.ref, held.id), words=held.id)

    def original_lost(self, table: Table) -> Effects:
        """PU-9: go with the original, and end what this card had begun as its copy."""
        yield self.discard()
        own = [held for held in cards_in_play(table) if held.holder == self.seat]
        face_up = {held.acts_as for held in own if held.zone == "play"}
        for held in own:
            if self.catalogue[held.key].kind == "permanent" and held.key not in face_up:
                yield DiscardCard(self.seat, held.ref, self.why)

    def _originals(self, table: Table) -> list[Held]:
        in_play = (held for held in cards_in_play(table) if held.zone == "play")
        return [
            h for h in in_play if self.catalogue[h.key].kind == "permanent" and h.id != self.card.id
        ]
