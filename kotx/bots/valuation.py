"""What offers, effects and dice are worth to a bot in the position that it sees."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from math import fsum, sqrt
from typing import Any

from kotx import kaiju, odds
from kotx.bots.card_values import ATTACK, POINTS, UNKNOWN, CardValues, amounts
from kotx.bots.changes import NOTHING, Change, Hit, combine, replace_dice, throws
from kotx.bots.situation import LOW_HEALTH
from kotx.cards import Cards
from kotx.cards.effects import BuyCard, MoveFromDeck, Sweep, TakeFree
from kotx.cards.tokyo.dice import RerollDie
from kotx.core.actions import PASS, Action
from kotx.evolutions.effects import DiscardEvolution, DrawEvolution, PlayEvolution
from kotx.kaiju import Ability, Card, Dice, Forecast, Held, Step, less
from kotx.kaiju.base.table import DICE, STARS_TO_WIN
from kotx.kaiju.runtime.abilities import MODIFIERS
from kotx.kaiju.view import CityView, MonsterView

_NEVER, _WIN, _KILL, _SPARE_DIE = -99, 1000, 5, 0.45
_SWEEP_ENERGY = 7  # with this much, a bot sweeps a market in which it wants nothing
_BARS = {"heal": "health", "energy": "energy", "stars": "stars", "damage": "losses"}
_EVOLUTION = 2.5  # the points for one that is not yet known
_MAX_RELIEF = 4.0  # the most points for replacing the table's card, since the next may be as bad
_SAVED = {
    "attacked": 1.8,
    "before-loss": 1.8,
    "after-roll": 2,
    "resolving": 1,
    "rivals-purchase": 2,
}
_IN_A_RIVALS_TURN = ("wounded", "damaged", "yield", "stay", "attacked", "before-loss")
"""The occasions that a monster can expect while a rival plays."""


class Valuation(CardValues):
    """Turns the actions and cards in one view into changes, and changes into points."""

    def __init__(self, view: CityView) -> None:
        super().__init__(view)
        self._faces: dict[str, tuple[Change, tuple[Ability, ...]]] = {}

    def _turn_points(self) -> float:
        """Return the points for the rest of the bot's turn, with its chance of a win."""
        view, me, rivals = self.view, self.me, self.rivals
        short = STARS_TO_WIN - me.stars - view.city.entry.stars * self.will_enter()
        if "stars" in self.limits(me.seat).barred:
            short = STARS_TO_WIN
        if short <= 0 and me.health > self.end_of_turn_damage():
            return _WIN
        if not self.dice_to_resolve():
            return 0
        hit = all(rival.seat in view.targets for rival in rivals)
        lethal = max((rival.health for rival in rivals), default=0) if hit else odds.MAX_DICE + 1
        wins = _win_chance(view.city.faces, view.city.attack, short, lethal)
        return POINTS["win"] * wins - POINTS["end_turn"]

    # Offers.

    def of_action(self, action: Action) -> Change:
        """Return what an action does, from its visible effects or else from its card's data."""
        if action == PASS and PASS not in self.view.effects:
            return NOTHING
        steps = [s for s in self.view.effects.get(action, ()) if getattr(s, "amount", 1)]
        if (foreseen := self._foreseen_use(action)) is not None:
            known = [step for step in steps if isinstance(step, tuple(_EFFECTS))]
            return combine((foreseen._replace(guessed=1), *map(self.of_effect, known)))
        if not all(self._is_cost(step) for step in steps):
            return combine(map(self.of_effect, steps))
        guess = Change(points=UNKNOWN, guessed=1)
        held = self._find(self.me.seat, action.args[0]) if action.args else None
        if held and ((card := self.catalogue[held.acts_as]).behaviour or card.waits):
            # What is hidden is the card's own work, so using the card up is no loss.
            steps = [step for step in steps if getattr(step, "card", None) != held.ref]
            use = self.of_play(card) if card.waits else Change(points=card.worth or 0)
            guess = use if card.waits and not card.behaviour else combine((guess, use))
        elif steps:
            guess = NOTHING
        return combine((guess, *map(self.of_effect, steps)))

    def of_effect(self, effect: Step) -> Change:
        """Return what one effect does, whichever monster it is for."""
        for kind in type(effect).__mro__:
            if kind in _EFFECTS:
                return _EFFECTS[kind](self, effect)
        return Change(points=UNKNOWN, guessed=1)

    def of_forecast(self, forecast: Forecast) -> Change:
        """Return the change that a forecast describes."""
        effects = [
            self.of_ability(e) if isinstance(e, Ability) else self.of_effect(e)
            for e in forecast.effects
        ]
        options = tuple(map(self.of_effect, forecast.options))
        return combine((Change(points=forecast.worth, options=options), *effects))

    def _foreseen_use(self, action: Action) -> Change | None:
        """Return what the card that an action names foresees of it. The bot's own comes first."""
        seat = self.me.seat
        if action.verb != "use":
            return None
        cards = (*self.table_cards(seat), *self.held)
        named = [held for held in cards if (held.copying or held.id) in action.args[:1]]
        for held in sorted(named, key=lambda held: held.holder != seat)[:1]:
            if (forecast := self.forecast(held, action)) is not None:
                before = "purchases" in self.limits(seat).barred
                after = before if forecast.barred is None else "purchases" in forecast.barred
                return self.of_forecast(forecast)._replace(shops=before - after)
        return None

    def _is_cost(self, step: Any) -> bool:
        spends = isinstance(step, kaiju.AddCounters) and step.amount < 0
        pays = spends or isinstance(step, kaiju.Pay | kaiju.DiscardCard | kaiju.MarkCard)
        return pays and step.seat == self.me.seat

    def _to(self, seat: int, key: str, amount: int = 1) -> Change:
        """Return the change that so much of an ability key makes, to the bot or to a rival."""
        monster = self.view.monsters[seat]
        if key in ("heal_fully", "revive"):
            key, amount = "heal", amount if key == "revive" else monster.max_health
        elif key in ("stars", "energy"):
            amount = max(amount, -getattr(monster, key))
        if self.on_table and amount > 0 and _BARS.get(key) in self.limits(seat).barred:
            return NOTHING
        if seat == self.me.seat:
            if key in ("prevent", "immune") and self.loss:
                return Change(damage=-min(self.loss, amount if key == "prevent" else self.loss))
            if key == "end_turn":  # which also skips the losses at its end
                return Change(damage=-self.end_of_turn_damage(), ends_turn=1)
            if key in ("stars", "energy", "heal", "damage", "enter", "leave", "win", "extra_turn"):
                fields: dict[str, Any] = {key: amount}
                if key == "leave":
                    fields["stars"] = self.foreseen_stars("leave")
                return Change(**fields)
        elif key == "prevent" and 0 <= self._own_attack() - monster.health < amount:
            return Change(points=-_WIN)  # it would spare a rival that is about to fall
        elif key in ("damage", "prevent", "heal"):
            wounds = monster.max_health - monster.health if key == "heal" else amount
            return Change(hits=(Hit(seat, amount if key == "damage" else -min(amount, wounds)),))
        elif key in ("stars", "leave"):
            return Change(
                hits=(Hit(seat, stars=-amount) if key == "stars" else Hit(seat, leave=1),)
            )
        elif key == "win":
            return Change(points=-_WIN)
        return self._points_to(seat, POINTS.get(key, UNKNOWN) * amount)

    def _own_attack(self) -> int:
        view = self.view
        attacks = view.city.counted(view.dice).count(view.city.attack)
        return attacks * (view.active == view.seat and bool(view.targets))

    def _face_points(self, monster: MonsterView, face: str) -> float:
        """Return the points for one die with this face to a rival, in its next turn."""
        city, wounds = self.view.city, monster.max_health - monster.health
        if face == city.attack:
            return ATTACK * (2 if self.me.health <= LOW_HEALTH else 1)
        if face == city.heal:
            wounds += self._own_attack() * (monster.seat in self.view.targets)
            return 0 if monster.inside else wounds / 4
        if face.isdigit():
            return int(face) * (0.7 if monster.stars + int(face) >= STARS_TO_WIN else 0.1)
        return POINTS["energy"]

    def _points_to(self, seat: int, points: float) -> Change:
        return Change(points=points if seat == self.me.seat else -points / (len(self.rivals) or 1))

    def _pay(self, seat: int, amount: int) -> Change:
        """Take whatever energy cannot cover to be paid in health."""
        debt = max(0, amount - self.me.energy) * (seat == self.me.seat)
        return self._to(seat, "energy", -amount)._replace(damage=debt)

    def _find(self, seat: int, card: str) -> Held | None:
        return kaiju.find_held(self.held, seat, card)

    def _card(self, name: str) -> Card | None:
        found = self.catalogue.get(name) or self.catalogue.get(f"cards:{name}")
        in_play = (self.catalogue[held.acts_as] for held in self.held if held.ref == name)
        return found or self.evolutions.get(name) or next(in_play, None)

    def _get_card(self, seat: int, name: str, price: int = 0) -> Change:
        if (card := self._card(name)) is None:
            change = self._points_to(seat, UNKNOWN)
        elif seat != self.me.seat or card.kind in ("temporary", "permanent"):
            change = self._points_to(seat, self.card_points(card))
        else:
            change = self.of_purchase(card)
        return combine((change, self._pay(seat, price)))

    def _play_evolution(self, effect: PlayEvolution) -> Change:
        card = self.evolutions.get(effect.card)
        change = self.of_playing_from_hand(card) if card else Change(points=UNKNOWN, guessed=1)
        return combine((change, self._pay(effect.seat, effect.price)))

    def of_playing_from_hand(self, card: Card) -> Change:
        """Return what playing an evolution does, less what keeping it is worth."""
        kept = Change(points=-self.points_in_hand(card))
        return combine((self._hidden_play(card) or self.of_play(card), kept))

    def points_in_hand(self, card: Card) -> float:
        """Return the points for keeping an evolution, as a better moment may come."""
        return _SAVED.get(card.play or "", 0)

    def _hidden_play(self, card: Card) -> Change | None:
        """Return what an evolution's behaviour foresees, or else guess it from its window."""
        if (forecast := self.forecast_of_playing(card)) is not None:
            return self.of_forecast(forecast)
        view, me = self.view, self.me
        match card.play if card.behaviour and card.kind == "temporary" else None:
            case "vacancy":
                return self._to(me.seat, "enter")
            case "attacked" | "before-loss":
                return combine((*map(self.of_ability, card.effects), self._to(me.seat, "leave")))
            case "rivals-purchase" if isinstance(view.about, kaiju.BeforePurchase):
                wanted = self._card(view.about.card)
                return Change(points=self.card_points(wanted) if wanted else 0)
        return None

    def _discard_evolution(self, effect: DiscardEvolution) -> Change:
        card = self._card(effect.card)
        return self._points_to(effect.seat, -(self.card_points(card) if card else _EVOLUTION))

    def _held_points(self, seat: int, name: str, extra: int = 0) -> float:
        """Return the points for a card in play, if it had `extra` more counters."""
        if (held := self._find(seat, name)) is None:
            return 0
        card = self.catalogue[held.acts_as]
        return self.lasting_points(card, max(0, held.counters + extra))

    def _add_counters(self, effect: kaiju.AddCounters) -> Change:
        seat, card = effect.seat, effect.card
        gain = self._held_points(seat, card, effect.amount) - self._held_points(seat, card)
        had = held.counters if (held := self._find(seat, card)) else 0
        more = sqrt(max(0, had + effect.amount)) - sqrt(had)  # each adds less
        return self._points_to(seat, gain or self.unspent_share() * more)

    def _mark_card(self, effect: kaiju.MarkCard) -> Change:
        """Take a face that the bot marks on a rival's card to be denied to that rival."""
        faces = [face for face in effect.marks if face in self.view.city.faces]
        points = fsum(self._face_points(self.view.monsters[effect.seat], f) for f in faces)
        return NOTHING if effect.seat == self.me.seat else self._points_to(effect.seat, -points)

    def _pass_card(self, effect: kaiju.PassCard) -> Change:
        points = self._held_points(effect.seat, effect.card)
        return combine((self._points_to(effect.seat, -points), self._points_to(effect.to, points)))

    def _copy_card(self, effect: kaiju.CopyCard) -> Change:
        held, original = self._find(effect.seat, effect.card), self._card(effect.original)
        before = self._held_points(effect.seat, effect.card) if held and held.original else 0
        after = self.lasting_points(original) if original else UNKNOWN
        return self._points_to(effect.seat, after - before)

    def _give_tokens(self, seat: int, token: str, amount: int) -> Change:
        key = f"tokens:{token}"
        had = sum(held.counters for held in self.held if (held.holder, held.key) == (seat, key))
        gain = self._token_points(token, max(0, had + amount)) - self._token_points(token, had)
        return self._points_to(seat, gain)

    def _linger(self, effect: kaiju.Linger) -> Change:
        card = self._card(effect.card)
        if card and (lasting := next((a for a in card.effects if a.until), None)):
            return self.of_ability(lasting, MODIFIERS)
        if faces := [face for face in effect.marks if face in self.view.city.faces]:
            return combine(  # each takes the place of one of every rival's dice
                self._points_to(rival.seat, self._face_points(rival, face) - POINTS["dice"])
                for rival in self.rivals
                for face in faces
            )
        worth = (card and card.worth) or UNKNOWN
        return self._points_to(effect.seat, worth)._replace(guessed=1)

    def _spend_dice(self, effect: kaiju.SpendDice) -> Change:
        needed = self.me.health <= LOW_HEALTH and not self.me.inside
        hearts = effect.faces.count(self.view.city.heal) * needed
        return self._points_to(effect.seat, -_SPARE_DIE * len(effect.faces) - hearts)

    def _sweep(self, effect: Sweep) -> Change:
        if not effect.price and self.me.energy > 1:
            cards = self.view.plugins[Cards.name]
            near = (c for c, p in cards.prices.items() if p is not None and p <= self.me.energy + 2)
            wanted = (cards.cards[card] for card in near)
            if all(self.card_points(c) <= POINTS["energy"] * c.cost for c in wanted):
                return Change(points=1)  # nothing is worth buying or saving for
        rich = self.me.energy >= max(_SWEEP_ENERGY, effect.price)
        return Change(points=0.001) if rich else self._pay(effect.seat, effect.price)

    # Cards.

    def of_purchase(self, card: Card) -> Change:
        """Return what getting a power card does, apart from its price."""
        if card.worth is not None and card.worth <= _NEVER:
            return Change(points=-_WIN)
        own = (self.catalogue[h.acts_as] for h in self.held if h.holder == self.me.seat)
        if not card.stacks and card in own:
            return NOTHING
        return Change(points=self.lasting_points(card)) if card.waits else self.of_play(card)

    def of_buying(self, card: Card, price: int) -> Change:
        """Return what getting a power card does, with its price paid in energy."""
        return combine((self.of_purchase(card), Change(energy=-price)))

    def of_play(self, card: Card) -> Change:
        """Return what playing a card does: its effects now, and the points of those to come."""
        now = combine(self.of_ability(a) for a in card.effects if a.when == "played")
        waiting = [a.when for a in card.effects if a.waits and a.until == "end-of-turn"]
        in_own_turn = self.view.active == self.me.seat
        if any(not in_own_turn and when not in _IN_A_RIVALS_TURN for when in waiting):
            return Change(points=-self.lasting_points(card))  # it would expire unused
        points = now.points + (self.turns * (card.worth or 0) if card.waits else 0)
        points += 0 if card.waits else self.lasting_points(card)
        points -= self.points_for_waiting(card, now)
        return now._replace(points=points, guessed=bool(card.behaviour))

    def points_for_waiting(self, card: Card, now: Change) -> float:
        """Return the points for saving a card until none of its healing or theft is wasted."""
        if card.kind != "temporary" and not card.waits:
            return 0
        wounds = self.me.max_health - self.me.health
        taken = max((-a.stars for a in card.effects if a.to == "others"), default=0)
        stars = max((rival.stars for rival in self.rivals), default=0)
        return 2 * (max(0, min(now.heal, LOW_HEALTH) - wounds) + max(0, taken - stars))

    def of_ability(
        self, ability: Ability, only: Iterable[str] | None = None, times: int | None = None
    ) -> Change:
        """Return what an ability does if it acts now. `only` limits it to some keys."""
        if times is None:
            conditional = ability.inside is not None or ability.given or reads_dice(ability)
            times = self.times(ability, self.view.dice) if conditional else 1
        seats = [self.me.seat] if ability.to in ("self", "everyone") else []
        if ability.to != "self":
            rivals = [r for r in self.rivals if not (ability.to == "outside" and r.inside)]
            seats += [rival.seat for rival in rivals[: 1 if ability.to == "them" else None]]
            if ability.until == "next-turn" and self.view.active != self.me.seat:
                return NOTHING  # it would end before every rival has had a turn
        changes = [self._pay(self.me.seat, ability.cost)] if ability.cost and not only else []
        for key, amount in amounts(ability):
            for seat in seats if only is None or key in only else ():
                if key == "token" and ability.token:
                    changes.append(self._give_tokens(seat, ability.token, times))
                elif key == "add":
                    changes.append(Change(added=ability.add * times))
                else:
                    changes.append(self._to(seat, key, amount * times))
        return combine(changes) if times else NOTHING

    # The faces of extra dice.

    def of_face(self, face: str) -> tuple[Change, tuple[Ability, ...]]:
        """Return what a face does before the dice resolve, and its abilities that read the dice."""
        if face not in self._faces:
            word, seat = self.word_for(face), self.me.seat
            abilities = self.abilities(seat, word)
            changes = [self.of_ability(a) for a in abilities if not reads_dice(a)]
            for held in self.cards_of(seat):
                if self.turns_up(face, held):
                    changes.append(Change(points=self._relief(held.key)))
                elif (forecast := self.forecast(held, word)) is not None:
                    changes.append(self.of_forecast(forecast))
            if not changes and not abilities:
                changes = [Change(points=self.view.city.die_of(face).worth.get(face, 0))]
            self._faces[face] = combine(changes), tuple(filter(reads_dice, abilities))
        return self._faces[face]

    def _relief(self, key: str) -> float:
        """Return how much more a card of the table's costs the bot than its rivals, in a round."""
        changes = []
        for seat in (self.me.seat, *(rival.seat for rival in self.rivals)):
            forecast = self.forecast(Held(key, seat, seat, 0, "table"), "always") or Forecast()
            changes.append(self._points_to(seat, forecast.worth))
            changes += [self.of_effect(e) for e in forecast.effects if not isinstance(e, Ability)]
            for a in self.catalogue[key].effects:
                if a.when == "start-of-turn" and a.to == "self":
                    changes += [self._to(seat, name, amount) for name, amount in amounts(a)]
            if "cards" in (forecast.barred or ()):
                own = [h for h in self.held if (h.holder, h.zone) == (seat, "play")]
                points = fsum(self.lasting_points(self.catalogue[h.acts_as]) for h in own)
                changes.append(self._points_to(seat, -points / self.turns))
        return max(-_MAX_RELIEF, min(-self.points(combine(changes)), _MAX_RELIEF))

    def _side_points(self, face: str, dice: Dice) -> float:
        """Return the points for an extra die's face beside these dice, bar what it counts as."""
        change, abilities = self.of_face(face)
        harm = Change(damage=self.view.city.die_of(face).harm.get(face, 0))
        read = [self.of_ability(a, times=self.times(a, dice)) for a in abilities]
        return self.points(combine((change, harm, *read))._replace(added=(), rolls=0))

    # Points.

    def points(self, change: Change) -> float:
        """Return the points for a change. A win outweighs all else, and so does elimination."""
        me = self.me
        health = min(me.health + change.heal, me.max_health) - change.damage
        hits = [(rival, change.hit_on(rival.seat)) for rival in self.rivals if change.hits]
        last = bool(hits) and all(hit.damage >= rival.health for rival, hit in hits)
        wins = change.win or (health > 0 and (last or me.stars + change.stars >= STARS_TO_WIN))
        moves = bool(change.enter and not me.inside) - bool(change.leave and me.inside)
        terms = (
            change.points + change.stars + POINTS["energy"] * change.energy,
            POINTS["extra_turn"] * change.extra_turn,
            _health_points(health) - _health_points(me.health),
            -change.damage * (health <= LOW_HEALTH),
            _WIN * (1 if wins else -(health <= 0)),
            moves * (POINTS["enter"] if health > LOW_HEALTH else -2),
            fsum(_hit_points(*pair) for pair in hits) / (len(hits) or 1),
            self.dice_points(change),
            -self._turn_points() if change.ends_turn and not wins else 0,
        )
        return fsum(terms)

    def unwanted_dice(self, dice: Dice) -> Dice:
        """Return the dice that are neither attacks, hearts of use, nor an extra die's good side."""
        city = self.view.city
        if not city.extra_dice:
            return self._spare_dice(dice, "")
        ordinary = tuple([face for face in dice if face in city.faces])
        spare, kept = [], []
        for face in less(dice, ordinary):
            sides = city.die_of(face).sides
            points = {side: self._hand_points((*ordinary, side)) for side in dict.fromkeys(sides)}
            if points[face] < fsum(points[side] for side in sides) / len(sides) - 1e-9:
                spare.append(face)
            else:
                kept.append(face)
        return (*self._spare_dice(ordinary, self.limiting_face(kept)), *spare)

    def _spare_dice(self, dice: Dice, extra_face: str) -> Dice:
        me, city = self.me, self.view.city
        limits = self.limits(me.seat, extra_face)
        wanted = {city.attack, city.heal}.difference(self.blank_faces(), limits.blank)
        hearts = dice.count(city.heal) * (city.heal in wanted)
        if hearts and limits.heals(me.inside):
            hearts -= me.max_health - me.health + len(self.curable_tokens())
        return (*(f for f in dice if f not in wanted), *(city.heal,) * hearts)

    def _hand_points(self, hand: Dice) -> float:
        view, city, seat = self.view, self.view.city, self.me.seat
        dice = city.counted(hand)
        if view.active != seat:
            stars = odds.number_stars(dice) / (len(self.rivals) or 1)
            attacks = dice.count(city.attack) * (seat in view.targets)
            return -ATTACK * attacks - stars - 0.1 * len(dice)
        extra = [face for face in hand if face not in city.faces]
        shown = self.limiting_face(extra)
        if blank := self.limits(seat, shown).blank:
            dice = tuple([face for face in dice if face not in blank])
        attacks = dice.count(city.attack) * (city.attack not in self.blank_faces())
        spare = len(self._spare_dice(dice, shown))
        gains = odds.number_stars(dice) + UNKNOWN * (spare + dice.count("energy"))
        points = ATTACK * attacks + (len(dice) - attacks - spare) + gains
        if self.on_table or extra:
            costs = [a for a in self.abilities(seat, "roll") if a.damage and a.to == "self"]
            points -= sum(a.damage * self.times(a, hand) for a in costs)
            points += fsum(self._side_points(face, hand) for face in extra)
        return points

    def dice_points(self, change: Change) -> float:
        """Return the points for what a change does to the dice."""
        if not change.changes_dice:
            return 0
        view = self.view
        dice = replace_dice(view.dice, change.removed, change.added)
        thrown = throws(view.city, dice, change.rerolled)
        after = fsum(map(self._hand_points, thrown)) / len(thrown)
        spare = len(self.unwanted_dice(dice)) if dice else DICE / 2
        rolls = change.rolls * spare * ATTACK / len(view.city.faces)
        return (
            after - self._hand_points(view.dice) + (rolls if view.active == view.seat else -rolls)
        )


_EFFECTS: Mapping[type, Callable[[Valuation, Any], Change]] = {
    kaiju.GainStars: lambda v, e: v._to(e.seat, "stars", e.amount),
    kaiju.GainEnergy: lambda v, e: v._to(e.seat, "energy", e.amount),
    kaiju.TakeEnergy: lambda v, e: v._to(e.seat, "energy", e.amount),
    kaiju.Pay: lambda v, e: v._pay(e.seat, e.amount),
    kaiju.Heal: lambda v, e: v._to(e.seat, "heal", e.amount),
    kaiju.Damage: lambda v, e: v._to(e.seat, "damage", e.amount),
    kaiju.ChangeLoss: lambda v, e: v._to(
        e.seat, "damage" if e.amount > 0 else "prevent", abs(e.amount)
    ),
    kaiju.GiveUpHealth: lambda v, e: v._to(e.seat, "damage", e.amount),
    kaiju.KeepOut: lambda v, e: NOTHING,
    kaiju.Revive: lambda v, e: v._to(e.seat, "revive", e.health),
    kaiju.Enter: lambda v, e: v._to(e.seat, "enter"),
    kaiju.Leave: lambda v, e: v._to(e.seat, "leave"),
    kaiju.SkipTurn: lambda v, e: v._to(e.seat, "skip_turn"),
    kaiju.ExtraTurn: lambda v, e: v._to(e.seat, "extra_turn"),
    kaiju.EndTurnNow: lambda v, e: v._to(e.seat, "end_turn"),
    kaiju.Win: lambda v, e: v._to(e.seat, "win"),
    kaiju.AddFaces: lambda v, e: Change(added=tuple(e.faces)),
    kaiju.ChangeDice: lambda v, e: Change(removed=tuple(e.old), added=tuple(e.new)),
    kaiju.ExtraRoll: lambda v, e: Change(rolls=1),
    RerollDie: lambda v, e: Change(rerolled=(e.face,)),
    kaiju.Reroll: lambda v, e: Change(rerolled=tuple(e.faces)),
    kaiju.SpendDice: Valuation._spend_dice,
    kaiju.GiveTokens: lambda v, e: v._give_tokens(e.seat, e.token, e.amount),
    kaiju.Linger: Valuation._linger,
    kaiju.MarkCard: Valuation._mark_card,
    kaiju.AddCounters: Valuation._add_counters,
    kaiju.DiscardCard: lambda v, e: v._points_to(e.seat, -v._held_points(e.seat, e.card)),
    kaiju.PassCard: Valuation._pass_card,
    kaiju.CopyCard: Valuation._copy_card,
    kaiju.GiveCard: lambda v, e: v._get_card(e.seat, e.card),
    BuyCard: lambda v, e: v._get_card(e.seat, e.card, e.price),
    TakeFree: lambda v, e: v._get_card(e.seat, e.card),
    MoveFromDeck: lambda v, e: NOTHING,
    Sweep: Valuation._sweep,
    DrawEvolution: lambda v, e: v._points_to(e.seat, _EVOLUTION),
    DiscardEvolution: Valuation._discard_evolution,
    PlayEvolution: Valuation._play_evolution,
}


def reads_dice(ability: Ability) -> bool:
    """Return True if what an ability does depends on the roll."""
    return bool(ability.rolled or ability.alike or ability.per)


def _health_points(health: int) -> float:
    return 0.7 * health + 0.8 * min(health, LOW_HEALTH + 1)


def _hit_points(rival: MonsterView, hit: Hit) -> float:
    kills, wins = hit.damage >= rival.health, rival.stars < STARS_TO_WIN <= rival.stars - hit.stars
    return hit.damage + hit.stars + _KILL * kills + 0.5 * hit.leave * rival.inside - _WIN * wins


@cache
def _win_chance(faces: Dice, attack: str, stars: int, attacks: int) -> float:
    """Return the chance that a usual roll brings so many stars, or so many attacks."""
    return odds.chance(
        lambda hand: odds.number_stars(hand) >= stars or hand.count(attack) >= attacks, faces=faces
    )
