"""The base of a card's behaviour: what its code may define, read and return."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from kotx.core.effects import Call, Remember
from kotx.core.errors import describe_unknown
from kotx.core.hooks import Effects, Offer
from kotx.core.plugins import Rule, hook_options, resumable
from kotx.core.steps import Step
from kotx.core.table import Listener
from kotx.kaiju.base.table import City, Monster, Table
from kotx.kaiju.runtime.card import Card, lasting_kind
from kotx.kaiju.runtime.effects import AddCounters, DiscardCard, GiveTokens, Linger, MarkCard
from kotx.kaiju.runtime.events import CardUsed
from kotx.kaiju.runtime.forecast import Forecast
from kotx.kaiju.runtime.held import CardRuleId, Held, Until, cards_in_play, deck_of

if TYPE_CHECKING:
    from kotx.kaiju.view import CityView


class CardRule(Rule):
    """The rule of one card in play. Subclass it to write a card's behaviour.

    By default its hooks hear only about the card's holder. A card that nobody holds, such as a
    table-wide one, has a rule for each seat.
    """

    numbers: ClassVar[tuple[str, ...]] = ()
    """The keys that a behaviour needs in its card's `numbers`."""
    worth: ClassVar[float] = 0.5
    """The behaviour's value to its holder, in stars a turn. Bots judge the card by this."""
    lasts_until: ClassVar[Until | None] = None
    """When the effect from `linger` expires: `end-of-turn`, `next-turn`, or None for never."""
    action_words: ClassVar[tuple[str, ...]] = ()
    """The words that the behaviour's offers use, apart from the game's own ids."""
    can_copy: ClassVar[bool] = False
    """True if a position's `copying` key may make this card act as another."""
    also_needs: ClassVar[tuple[str, ...]] = ()
    """The calls that a host must make for the behaviour, besides those for its hooks."""
    prepares: ClassVar[bool] = False
    """True if `played` only sets the card up, so that it runs even while `card_works` is False."""

    def __init__(self, ident: CardRuleId, catalogue: Mapping[str, Card], city: City) -> None:
        held = Held(
            ident.key, ident.holder, ident.owner, ident.number, ident.zone, until=ident.until
        )
        parts = (ident.plugin, deck_of(ident.key), *ident[1:])
        # Listeners at one stage run in the order of this name, and notes begin with it.
        self.name = "/".join(["" if part is None else str(part) for part in parts])
        self.key = ident.acts_as
        self.card = catalogue[self.key]
        """The card's data. For a card that copies another, the data of the original."""
        self.ref = held.ref
        """The `Held.ref` of the card on the table. For a copy, that is not the original's."""
        self.seat = held.holder
        """The seat that holds the card, or for one that nobody holds, the seat that it acts for."""
        self.owner = held.owner
        """The seat that owns the card, which differs from `seat` while the card is lent."""
        self.zone = held.zone
        self.catalogue = catalogue
        self.city = city
        """The game's fixed data, such as its faces and places."""
        self.why = self.card.name
        """The card's name, to pass as an effect's `why`."""
        self._id = ident
        self._card_id = self.card.id
        self._as_placed = held

    # What a behaviour may define.

    @resumable
    def played(self, table: Any) -> Effects:
        """Return the effects of the card coming into play. Override this."""
        return ()

    @resumable
    def original_lost(self, table: Any) -> Effects:
        """Return the effects of the copied card leaving play. Override this."""
        return ()

    def can_play(self, table: Any, moment: Any) -> bool:
        """Return False if the card may not be played now. The answer must depend on no secret."""
        return True

    def foresee(self, view: "CityView", when: str) -> Forecast | None:
        """Tell bots what the behaviour does for `self.seat`, or return None to let them guess.

        `when` is `played`, `always`, `leave` (the centre), one of the card's `use` actions, or the
        word for a face of an extra die, such as `ankh` for `fate-ankh`.
        """
        return None

    # Reading the table.

    def number(self, key: str) -> int:
        """Return one of the card's `numbers`."""
        return self.card.numbers[key]

    def monster(self, table: Table) -> Monster:
        """Return the monster that holds the card."""
        return table.monsters[self.seat]

    def held(self, table: Table) -> Held:
        """Return the card as it lies on the table. Once discarded, it has no counters or marks."""
        key, number = self._as_placed.key, self._as_placed.number
        for held in cards_in_play(table):
            if held.number == number and held.key == key:
                return held
        return self._as_placed

    def can_pay(self, table: Table, amount: int) -> bool:
        """Return True if the holder can pay this amount of energy."""
        return table.funds(self.seat) >= amount

    def works(self, table: Table) -> bool:
        """Return False if a rule has silenced the card, at `card_works`. Its hooks then rest."""
        return self.zone not in ("play", "token") or table.value("card_works", self, True)

    def noted(self, table: Table, detail: object = "") -> bool:
        """Return True if the effect `note(detail)` has been applied in this turn."""
        return f"{self.name}:{detail}" in table.notes

    def multiple(self, table: Table) -> int:
        """Return how many times over the card deals a loss, since its copies join it (R-17).

        For the first of the holder's cards that act as this one, that is how many there are. For
        the others it is 0.
        """
        alike = [
            held.ref
            for held in (cards_in_play(table) if self.card.stacks else ())
            if (held.acts_as, held.holder, held.zone) == (self.key, self.seat, self.zone)
        ]
        return len(alike) * (alike[0] == self.ref) if self.ref in alike else 1

    # Making effects and offers.

    def note(self, detail: object = "") -> Remember:
        """Return the effect that makes `noted(table, detail)` true for the rest of the turn."""
        return Remember(f"{self.name}:{detail}")

    def offer(self, *effects: Step, words: str = "") -> Offer:
        """Return an offer to the holder of the action `use CARD [WORDS]`, with these effects."""
        return Offer(self.seat, f"use {self._card_id} {words}", self.used(), *effects)

    def used(self) -> CardUsed:
        """Return the event that reports a use of the card. `offer` includes it."""
        return CardUsed(self.seat, self._card_id, self.card.name, self.key)

    def again(self) -> Call:
        """Return the effect that runs `played` once more."""
        return Call(self._id, "played", ())

    def discard(self) -> DiscardCard:
        """Return the effect that discards this card, or ends this lasting effect."""
        return DiscardCard(self.seat, self.ref, self.why)

    def mark(self, *marks: str) -> MarkCard:
        """Return the effect that replaces the card's `marks`."""
        return MarkCard(self.seat, self.ref, marks, self.why)

    def add_counters(self, amount: int) -> AddCounters:
        """Return the effect that adds counters to the card. A negative amount removes them."""
        return AddCounters(self.seat, self.ref, amount, self.why)

    def spend(self, table: Table, counters: int = 1) -> Step:
        """Return the effect that spends tokens or counters. A card goes with its last counter."""
        if self.zone == "token":
            return GiveTokens(self.seat, self.card.id, -counters, self.why)
        last = counters >= self.held(table).counters
        return self.discard() if last else self.add_counters(-counters)

    def linger(self, *marks: str) -> Linger:
        """Return the effect that starts the card's lasting effect: its `zone="effect"` hooks."""
        return Linger(self.seat, self.key, self.until(self.card), marks, self.why)

    @classmethod
    def until(cls, card: Card) -> Until | None:
        """Return when a card's lasting effect expires, or None if its rule ends it."""
        return next((ability.until for ability in card.effects if ability.until), cls.lasts_until)

    # Checks.

    @classmethod
    def card_faults(cls, card: Card) -> Iterator[tuple[str, str]]:
        """Yield a key path and a message for each reason that a card cannot have this behaviour."""
        for key in card.numbers:
            if key not in cls.numbers:
                yield ".numbers", describe_unknown("key", key, cls.numbers)
        for key in cls.numbers:
            if key not in card.numbers:
                yield ".numbers", f"the key {key!r} is missing"
        if not card.stays and cls.listens_in("play"):
            cause = f'{card.behaviour} needs kind = "{lasting_kind(card)}"'
            lasting = ', or zone="effect" on its lasting hooks' * bool(cls.lasts_until)
            yield ".behaviour", cause + lasting

    @classmethod
    def listens_in(cls, zone: str) -> bool:
        """Return True if the behaviour has a hook for this zone."""
        return any(options.zone == zone for options in hook_options(cls).values())

    # For kotx.

    def rule_id(self) -> CardRuleId:
        return self._id

    def __str__(self) -> str:
        return self.card.name

    def listeners(self) -> Iterator[Listener]:
        """Yield the listeners of the zone that the card is in."""
        zone = "play" if self.zone in ("token", "table") else self.zone
        for name, options, function in self.hook_methods():
            if options.zone == zone:
                yield Listener(name, function, options.order, None if options.anyone else self.seat)
