"""A card at work for one monster: its data, carried out, and its behaviour's hooks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import attrs

from kotx.core.effects import Choose, Remember, call, resumables
from kotx.core.hooks import Effects, Kind, Offer, Offers, as_list
from kotx.core.plugins import Rule, resumable
from kotx.core.steps import Step
from kotx.core.table import Listener
from kotx.kaiju.base.dice_effects import ChangeDice
from kotx.kaiju.base.effects import Win
from kotx.kaiju.base.stages import Stage
from kotx.kaiju.base.table import GainKind, Table
from kotx.kaiju.base.turn_effects import EndTurnNow, Pay
from kotx.kaiju.runtime.abilities import MODIFIERS, OVERRIDING, Ability
from kotx.kaiju.runtime.effects import CardAsks, EndBlow
from kotx.kaiju.runtime.held import END_OF_BLOW, CardRuleId
from kotx.kaiju.runtime.occasions import WINDOWS, Occasion
from kotx.kaiju.runtime.rule import CardRule

Condition = Callable[[Table], bool]
_EXPIRY = {"end-of-turn": ("after_turn",), "next-turn": ("start_of_turn", "after_turn")}
"""A turn that is given up has no `start_of_turn`."""
_GAINS: dict[str, GainKind] = {"heal": "health", "energy": "energy", "stars": "stars"}


def acts_on_victims(ability: Ability) -> bool:
    """Return True if an ability does something to the monsters that its holder hurts."""
    return (
        ability.when in ("wounding", "damaging") and ability.to == "them" and not ability.optional
    )


class Interpreter(Rule):
    """The rule that a game runs for a card. It has the name of the card's `behaviour`."""

    def __init__(
        self,
        behaviour: CardRule,
        occasions: Mapping[str, Occasion],
        noun: str,
        condition: Condition | None,
        has_holder: bool,
        reveal: tuple[Step, ...],
    ) -> None:
        """With a `condition`, the card hears nothing while that is false.

        The effects `reveal` come first whenever it acts from a secret pile.
        """
        self.behaviour = behaviour
        """The card's `CardRule`, which is a plain one if the card is all data."""
        self.name = behaviour.name
        self.card = behaviour.card
        self.seat = behaviour.seat
        self._id = behaviour.rule_id()
        self.occasions = occasions
        self._noun = noun
        self._condition = condition
        self._has_holder = has_holder
        self._reveal = reveal

    # What the game asks of any rule.

    @property
    def is_outside(self) -> bool:
        return self.behaviour.is_outside

    def rule_id(self) -> CardRuleId:
        return self._id

    def __str__(self) -> str:
        return self.card.name

    def asker(self) -> Step:
        return CardAsks(self.seat, self._id.acts_as)

    def works_for(self, seat: int) -> bool:
        return seat in (self.seat, self._id.owner)

    def resume_at(self, name: str) -> Callable[..., Any]:
        cls: type = type(self)
        return (
            Rule.resume_at(self, name)
            if name in resumables(cls)
            else self.behaviour.resume_at(name)
        )

    def register(self, hooks: Mapping[str, Kind]) -> tuple[Listener, ...]:
        self.behaviour.register(hooks)  # which checks its methods
        listeners = Rule.register(self, hooks)
        for listener in listeners:
            listener.owner = self.behaviour
            if self._reveal and hooks[listener.hook] == "trigger":
                listener.call = _revealing(self._reveal, listener.call, str(listener))
        if self._id.zone == "hand":  # there a moment only says when the card may be played
            return tuple([one for one in listeners if hooks[one.hook] != "moment"])
        return listeners

    # Listening.

    def listeners(self) -> Iterator[Listener]:
        until = self._id.until
        if until == END_OF_BLOW:
            for number, ability in enumerate(self.card.effects):
                if acts_on_victims(ability):
                    yield from self._listen(ability.when, partial(self._act, number), 0)
        else:
            for listener in (*self._code_listeners(), *self._data_listeners()):
                if self._condition and listener.hook != "card_works":
                    listener.call = _only_if(self._condition, listener.call)
                yield listener
            seat = self.seat if until == "next-turn" else None
            for name in _EXPIRY[until] if until else ():
                yield Listener(name, self._expire, Stage.FIRST, seat)
        if until == END_OF_BLOW or self._id.acts_as != self._id.key:
            yield Listener("after_losses", _end_blow, Stage.LAST)

    def _code_listeners(self) -> Iterator[Listener]:
        for listener in self.behaviour.listeners():
            if not self._has_holder:
                listener.call, listener.seat = _only_about(self.seat, listener.call), None
            yield listener

    def _data_listeners(self) -> Iterator[Listener]:
        zone = "play" if self._id.zone in ("token", "table") else self._id.zone
        for number, ability in enumerate(self.card.effects):
            if ability.lasts and zone == ("effect" if ability.until else "play"):
                yield from self._modifiers(ability)
            if ability.when in self.occasions and zone == ("effect" if ability.waits else "play"):
                yield from self._listen(
                    ability.when, partial(self._act, number), self._stage(ability)
                )
        if zone == "play" and self.card.waits and self.card.play:
            yield from self._listen(self.card.play, self._offer_play, 0)

    def _expire(self, table: Table, event: Any) -> Effects:
        begun_this_turn = self._id.until == "next-turn" and self.behaviour.ref in table.notes
        return () if begun_this_turn else [self.behaviour.discard()]

    def _listen(
        self, when: str, function: Callable[[Table, Any], Any], order: int
    ) -> Iterator[Listener]:
        seat, applies = self.seat, self.occasions[when].applies

        def if_it_applies(table: Table, event: Any) -> Any:
            return function(table, event) if applies and applies(table, event, seat) else ()

        for name in self.occasions[when].hooks:
            yield (
                Listener(name, if_it_applies, order)
                if applies
                else Listener(name, function, order, seat)
            )

    def _stage(self, ability: Ability) -> int:
        if not ability.add or ability.when != "roll":  # TIM-6, ANU-6: after the holders' bonuses
            return Stage.LATE if self._id.zone in ("token", "table") else 0
        if self.behaviour.city.attack in ability.rolled:
            return Stage.ADD_TO_AN_ATTACK
        return Stage.ADD_FOR_OTHER_FACES if ability.rolled else Stage.ADD_FACES

    # Lasting effects.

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
            marks = self.behaviour.held(table).marks
            them = [seat for seat, player in enumerate(table.players) if player.id in marks]
            if getattr(subject, "seat", subject) not in ability.targets(table, self.seat, them):
                return value
        times = 1 if ability.until else self._times(table, ability)
        return combine(value, amount * times) if times else value

    # Acting, and offering to.

    def first_effects(self, table: Table) -> Effects:
        """Return its effects as it is bought or played. Each is judged after the one before."""
        if not self.behaviour.works(table):
            return [self.behaviour.again()] if self.behaviour.prepares else ()
        return () if self.card.waits else self._when_played()

    def _when_played(self) -> Iterator[Step]:
        for number, ability in enumerate(self.card.effects):
            if ability.when == "played":
                yield call(self.use, number)
            elif ability.waits:
                yield self.behaviour.linger()
        if self.card.behaviour:
            yield self.behaviour.again()

    def _offer_play(self, table: Table, moment: Any) -> Offers:
        if self.behaviour.can_play(table, moment):
            yield self.behaviour.offer(self.behaviour.discard(), *self._when_played())

    def _act(self, number: int, table: Table, event: Any) -> Effects | Offers:
        ability = self.card.effects[number]
        if not ability.matches(event):
            return ()
        others = self.occasions[ability.when].them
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
        card = self.behaviour
        if ability.cost and not card.can_pay(table, ability.cost):
            return []
        if ability.to == "them" and not them:
            return []
        done = self._effects(table, ability, them)
        only_a_die = ability.change_die and not ability.once and self._times(table, ability)
        if self._is_pointless(table, ability) or not (done or only_a_die):
            return []
        name, faces = ability.name or "", ability.change_die
        if not faces:
            return [card.offer(*done, words=name)]
        return [
            card.offer(change, *done, words=f"{name} {old} {new if faces[1:] else ''}")
            for old in dict.fromkeys(table.changeable())
            for new in _faces_to_turn_to(table, old, faces)
            if new != old and (change := ChangeDice(self.seat, (old,), (new,), card.why))
        ]

    def _is_pointless(self, table: Table, ability: Ability) -> bool:
        monster = table.monsters[self.seat]
        if not monster.alive or (ability.spend and not self.behaviour.held(table).counters):
            return True
        is_full = ability.heal and monster.health >= table.max_health(self.seat)
        if ability.to == "self" and (is_full or "gain" in table.listeners):
            barred = [
                name
                for name, kind in _GAINS.items()
                if getattr(ability, name) > 0 and not table.may_gain(self.seat, kind)
            ]
            idle = [*barred, *(["heal"] if is_full else [])]
            if idle and {*ability.effect_names()} <= {*idle, "discard"}:
                return True
        return ability.extra_roll and not table.dice

    def _times(self, table: Table, ability: Ability) -> int:
        times = ability.times(table, self.seat)
        if self._id.zone == "token" and not ability.spend:  # each token acts
            return times * self.behaviour.held(table).counters
        return times

    def _effects(self, table: Table, ability: Ability, them: Sequence[int]) -> list[Step]:
        card, seat, why = self.behaviour, self.seat, self.card.name
        times, name = self._times(table, ability), ability.name or ""
        if not times or (ability.once and card.noted(table, name)):
            return []
        done: list[Step] = [card.note(name)] if ability.once else []
        if ability.cost:
            done.append(Pay(seat, ability.cost, why))
        if ability.spend:
            done.append(card.spend(table))
        if ability.until and not ability.waits:
            done += [card.linger(*(table.players[other].id for other in them))] * times
        source = None if self.card.kind in ("token", "table") else seat
        at_once = self._with_copies(table, ability)
        for target in ability.targets(table, seat, them):
            done += at_once.effects(table, target, times, source, why)
        if ability.win:
            done.append(Win(seat, self._noun, why))
        # A card goes with its last counter, and its lasting effect may then take its `ref`.
        if ability.discard and not (ability.spend and card.held(table).counters == 1):
            done.append(card.discard())
        if ability.end_turn:
            done.append(EndTurnNow(seat, why))
        return done

    def _with_copies(self, table: Table, ability: Ability) -> Ability:
        """R-17, CARD-3: a card and its copies cause one loss, and earn one extra turn."""
        by_itself = ability.when == "played" or ability.optional or ability.discard
        if by_itself or not (ability.damage or ability.extra_turn):
            return ability
        if (multiple := self.behaviour.multiple(table)) == 1:
            return ability
        extra_turn = ability.extra_turn and multiple > 0
        return attrs.evolve(ability, damage=ability.damage * multiple, extra_turn=extra_turn)


def _faces_to_turn_to(table: Table, old: str, named: Sequence[str]) -> Sequence[str]:
    """CYB-7: only a card that turns a die to any face reaches an extra die, among its own faces."""
    if old in table.city.faces:
        return named
    return table.city.die_of(old).faces if {*named} >= {*table.city.faces} else ()


def _end_blow(table: Table, event: object) -> Effects:
    return [EndBlow()]


def _only_if(condition: Condition, function: Callable[..., Any]) -> Callable[..., Any]:
    def listen(table: Table, subject: Any, *value: Any) -> Any:
        return function(table, subject, *value) if condition(table) else value[0] if value else ()

    return listen


def _revealing(
    reveal: tuple[Step, ...], function: Callable[..., Any], name: str
) -> Callable[..., Any]:
    def listen(table: Table, event: Any) -> list[Any]:
        effects = as_list(function(table, event) or (), name)
        is_seen = any(not isinstance(effect, Remember) for effect in effects)
        return [*reveal, *effects] if is_seen else effects

    return listen


def _only_about(seat: int, function: Callable[..., Any]) -> Callable[..., Any]:
    """Of a card's rules for all the seats, one hears: the subject's, or else the active seat's."""

    def listen(table: Table, subject: Any, *value: Any) -> Any:
        about = subject if isinstance(subject, int) else getattr(subject, "seat", table.active)
        return function(table, subject, *value) if about == seat else value[0] if value else ()

    return listen
