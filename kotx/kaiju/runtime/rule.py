"""A card at work for one monster. A behaviour is a subclass with hooks of its own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

import attrs

from kotx.core.effects import Call, Choose, Remember, call
from kotx.core.errors import describe_unknown
from kotx.core.hooks import Effects, Offer, Offers
from kotx.core.plugins import Rule, hook_options, resumable
from kotx.core.steps import Step
from kotx.core.table import Listener
from kotx.kaiju.base.effects import Win
from kotx.kaiju.base.stages import Stage
from kotx.kaiju.base.table import OUTSIDE, City, Monster, Table
from kotx.kaiju.base.turn_effects import ChangeDice, EndTurnNow, Pay
from kotx.kaiju.runtime.abilities import MODIFIERS, OVERRIDING, Ability
from kotx.kaiju.runtime.card import Card, lasting_kind
from kotx.kaiju.runtime.effects import (
    AddCounters,
    CardAsks,
    DiscardCard,
    EndBlow,
    GiveTokens,
    Linger,
    MarkCard,
)
from kotx.kaiju.runtime.events import CardUsed
from kotx.kaiju.runtime.held import END_OF_BLOW, Held, Until, cards_in_play, deck_of
from kotx.kaiju.runtime.occasions import OCCASIONS, TRIGGERS, WINDOWS, Occasion

_EXPIRY = {"end-of-turn": ("after_turn",), "next-turn": ("start_of_turn", "after_turn")}
"""A turn that is given up has no `start_of_turn`."""
_BEYOND_HOSTS = ("cost", "change_die", "extra_roll", "extra_turn", "end_turn")


def acts_on_victims(ability: Ability) -> bool:
    """Return True if an ability does something to the monsters that its holder hurts."""
    return (
        ability.when in ("wounding", "damaging") and ability.to == "them" and not ability.optional
    )


def _end_blow(table: Table, event: object) -> Effects:
    return [EndBlow()]


class CardRule(Rule):
    """The rule of one card in play. Subclass it to write a card's behaviour.

    By default its hooks hear only about the card's holder.
    """

    numbers: ClassVar[tuple[str, ...]] = ()
    """The keys that a behaviour needs in its card's `numbers`."""
    worth: ClassVar[float] = 0.5
    """The behaviour's value to its holder, in stars a turn. Bots judge the card by this."""
    lasts_until: ClassVar[Until | None] = None
    """When the lasting effect from `linger` expires, or None if the behaviour ends it."""
    action_words: ClassVar[tuple[str, ...]] = ()
    """The words that the behaviour's offers use, apart from the game's own ids."""
    can_copy: ClassVar[bool] = False
    """True if a position's `copying` key may make this card act as another."""
    also_needs: ClassVar[tuple[str, ...]] = ()
    """The calls that a host must make for the behaviour, besides those for its hooks."""

    def __init__(
        self, name: str, held: Held, key: str, catalogue: Mapping[str, Card], city: City
    ) -> None:
        self.name = name
        self.key = key
        self.card = catalogue[key]
        """The card's data. For a card that copies another, the data of the original."""
        self.ref = held.ref
        """The `Held.ref` of the card on the table. For a copy, that is not the original's."""
        self.seat = held.holder
        """The seat that holds the card."""
        self.owner = held.owner
        """The seat that owns the card, which differs from `seat` while the card is lent."""
        self.zone = held.zone
        self.catalogue = catalogue
        self.city = city
        """The game's fixed data, such as its faces and places."""
        self.why = self.card.name
        """The card's name, to pass as an effect's `why`."""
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
        return Offer(self.seat, f"use {self.card.id} {words}", self.used(), *effects)

    def used(self) -> CardUsed:
        """Return the event that reports a use of the card. `offer` includes it."""
        return CardUsed(self.seat, self.card.id, self.card.name)

    def again(self) -> Call:
        """Return the effect that runs `played` once more."""
        return Call(self.name, "played", ())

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
            yield ".behaviour", f'{card.behaviour} needs kind = "{lasting_kind(card)}"'

    @classmethod
    def listens_in(cls, zone: str) -> bool:
        """Return True if the behaviour has a hook for this zone."""
        return any(options.zone == zone for options in hook_options(cls).values())

    def asker(self) -> Step:
        return CardAsks(self.seat, self.key)

    def works_for(self, seat: int) -> bool:
        return self.zone != "market" and seat in (self.seat, self.owner)

    def needs(self) -> Iterator[str]:
        yield from (name for name, _, _ in self.hook_methods())
        yield from self.also_needs
        if self.card.cost:
            yield "cost"
        for ability in self.card.effects:
            yield from OCCASIONS[ability.when].hooks if ability.when in TRIGGERS else ()
            yield from (hook for name, (hook, _) in MODIFIERS.items() if getattr(ability, name))
            yield from (name for name in _BEYOND_HOSTS if getattr(ability, name))
            if ability.when in WINDOWS:
                yield WINDOWS[ability.when].hooks[0]
            if ability.damage:
                yield "on_damage"
        given = (ability.given for ability in self.card.effects)
        for fact in (*given, self.card.only_given, *self.card.cheaper_given):
            if fact not in (None, OUTSIDE, self.city.centre.lower()):
                yield f'given = "{fact}"'

    # The card's data at work.

    def coming_into_play(self) -> Effects:
        """Return its effects as it is bought or played. Each is judged after the one before."""
        return () if self.card.waits else self._when_played()

    def _when_played(self) -> Iterator[Step]:
        for number, ability in enumerate(self.card.effects):
            if ability.when == "played":
                yield call(self.use, number)
        if self.card.behaviour:
            yield self.again()

    def listeners(self) -> Iterator[Listener]:
        if self._as_placed.until == END_OF_BLOW:
            return self._listeners_once_lost()
        return self._usual_listeners()

    def _listeners_once_lost(self) -> Iterator[Listener]:
        for number, ability in enumerate(self.card.effects):
            if acts_on_victims(ability):
                yield from self._listen(OCCASIONS[ability.when], partial(self._act, number), 0)
        yield Listener("after_losses", _end_blow, Stage.LAST)

    def _usual_listeners(self) -> Iterator[Listener]:
        zone = "play" if self.zone == "token" else self.zone
        for name, options, function in self.hook_methods():
            if options.zone == zone:
                anyone = options.anyone or zone == "market"  # where a card has no holder
                yield Listener(name, function, options.order, None if anyone else self.seat)
        for number, ability in enumerate(self.card.effects):
            if ability.lasts and zone == ("effect" if ability.until else "play"):
                yield from self._modifiers(ability)
            if zone == "play" and (occasion := OCCASIONS.get(ability.when)):
                yield from self._listen(occasion, partial(self._act, number), self._stage(ability))
        if zone == "play" and self.card.waits and self.card.play:
            yield from self._listen(WINDOWS[self.card.play], self._offer_play, 0)
        if until := self._as_placed.until:
            seat = self.seat if until == "next-turn" else None
            yield from (Listener(name, self._expire, Stage.FIRST, seat) for name in _EXPIRY[until])
        if self.key != self._as_placed.key:
            yield Listener("after_losses", _end_blow, Stage.LAST)

    def _expire(self, table: Table, event: Any) -> Effects:
        begun_this_turn = self._as_placed.until == "next-turn" and self.ref in table.notes
        return () if begun_this_turn else [self.discard()]

    def _listen(
        self, occasion: Occasion, function: Callable[[Table, Any], Any], order: int
    ) -> Iterator[Listener]:
        seat, applies = self.seat, occasion.applies

        def if_it_applies(table: Table, event: Any) -> Any:
            return function(table, event) if applies and applies(table, event, seat) else ()

        for name in occasion.hooks:
            yield (
                Listener(name, if_it_applies, order)
                if applies
                else Listener(name, function, order, seat)
            )

    def _stage(self, ability: Ability) -> int:
        if not ability.add or ability.when != "roll":
            return Stage.LATE if self.zone == "token" else 0  # TIM-6: poison after the bonuses
        if self.city.attack in ability.rolled:
            return Stage.ADD_TO_AN_ATTACK
        return Stage.ADD_FOR_OTHER_FACES if ability.rolled else Stage.ADD_FACES

    def _times(self, table: Table, ability: Ability) -> int:
        times = ability.times(table, self.seat)
        if self.zone == "token" and not ability.spend:  # each token acts
            return times * self.held(table).counters
        return times

    def _modifiers(self, ability: Ability) -> Iterator[Listener]:
        seat = self.seat if ability.to == "self" else None
        for name, (hook, combine) in MODIFIERS.items():
            if amount := getattr(ability, name):
                order = Stage.LATE if name in OVERRIDING else 0
                yield Listener(hook, partial(self._modify, ability, combine, amount), order, seat)

    def _modify(
        self, ability: Ability, combine: Any, amount: Any, table: Table, subject: Any, value: Any
    ) -> Any:
        if ability.to != "self":
            marks = self.held(table).marks
            them = [seat for seat, player in enumerate(table.players) if player.id in marks]
            if getattr(subject, "seat", subject) not in ability.targets(table, self.seat, them):
                return value
        times = 1 if ability.until else self._times(table, ability)
        return combine(value, amount * times) if times else value

    def _act(self, number: int, table: Table, event: Any) -> Effects | Offers:
        ability = self.card.effects[number]
        if not ability.matches(event):
            return ()
        others = OCCASIONS[ability.when].them
        them = tuple(others(table, event)) if others and ability.to == "them" else ()
        if ability.when in WINDOWS:
            return self._offers(table, ability, them)
        return self.use(table, number, them)

    @resumable
    def use(self, table: Table, number: int, them: Sequence[int] = ()) -> Effects:
        """Return an ability's effects, or the question whether its holder wants them."""
        ability = self.card.effects[number]
        if not ability.optional:
            return self._effects(table, ability, them)
        return [Choose(call(self.use_or_pass, number, them))]

    @resumable
    def use_or_pass(self, table: Table, number: int, them: Sequence[int]) -> Offers:
        """Return the offers of an optional ability, and `pass`, if it has any."""
        offers = self._offers(table, self.card.effects[number], them)
        return [Offer(self.seat, "pass"), *offers] if offers else ()

    def _offers(self, table: Table, ability: Ability, them: Sequence[int]) -> list[Offer]:
        if ability.cost and not self.can_pay(table, ability.cost):
            return []
        if ability.to == "them" and not them:
            return []
        done = self._effects(table, ability, them)
        only_a_die = ability.change_die and not ability.once and self._times(table, ability)
        if self._is_pointless(table, ability) or not (done or only_a_die):
            return []
        name, faces = ability.name or "", ability.change_die
        if not faces:
            return [self.offer(*done, words=name)]
        return [
            self.offer(change, *done, words=f"{name} {old} {new if faces[1:] else ''}")
            for old in dict.fromkeys(table.dice)
            for new in faces
            if new != old and (change := ChangeDice(self.seat, (old,), (new,), self.why))
        ]

    def _is_pointless(self, table: Table, ability: Ability) -> bool:
        monster = self.monster(table)
        if not monster.alive or (ability.spend and not self.held(table).counters):
            return True
        if ability.heal and monster.health >= table.max_health(self.seat) and ability.to == "self":
            return {*ability.effect_names()} <= {"heal", "discard"}
        return ability.extra_roll and not table.dice

    def _effects(self, table: Table, ability: Ability, them: Sequence[int]) -> list[Step]:
        times, name = self._times(table, ability), ability.name or ""
        if not times or (ability.once and self.noted(table, name)):
            return []
        seat, why = self.seat, self.why
        done: list[Step] = [self.note(name)] if ability.once else []
        if ability.cost:
            done.append(Pay(seat, ability.cost, why))
        if ability.spend:
            done.append(self.spend(table))
        if ability.until:
            done += [self.linger(*(table.players[other].id for other in them))] * times
        source = None if self.zone == "token" else seat
        at_once = self._with_copies(table, ability)
        for target in ability.targets(table, seat, them):
            done += at_once.effects(table, target, times, source, why)
        if ability.win:
            done.append(
                Win(seat, "evolution" if deck_of(self.key) == "evolutions" else "card", why)
            )
        # A card goes with its last counter, and its lasting effect may then take its `ref`.
        if ability.discard and not (ability.spend and self.held(table).counters == 1):
            done.append(self.discard())
        if ability.end_turn:
            done.append(EndTurnNow(seat, why))
        return done

    def _with_copies(self, table: Table, ability: Ability) -> Ability:
        """R-17, CARD-3: a card and its copies cause one loss, and earn one extra turn."""
        by_itself = ability.when == "played" or ability.optional or ability.discard
        if by_itself or not (ability.damage or ability.extra_turn):
            return ability
        if (multiple := self.multiple(table)) == 1:
            return ability
        extra_turn = ability.extra_turn and multiple > 0
        return attrs.evolve(ability, damage=ability.damage * multiple, extra_turn=extra_turn)

    def _offer_play(self, table: Table, moment: Any) -> Offers:
        if self.can_play(table, moment):
            yield self.offer(self.discard(), *self._when_played())
