"""What effects and cards are worth to a bot. A point is about one star or one health."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, reduce
from math import ceil, fsum, sqrt
from operator import add
from typing import Any, NamedTuple

from kotx import kaiju, odds
from kotx.assembly.discovery import Behaviours
from kotx.cards import Cards
from kotx.cards.effects import BuyCard, MoveFromDeck, Sweep, TakeFree
from kotx.cards.tokyo.dice import RerollDie
from kotx.core.actions import Action
from kotx.evolutions import Evolutions
from kotx.evolutions.effects import PlayEvolution
from kotx.kaiju import Ability, Card, Dice, Held, Step, less
from kotx.kaiju.base.table import DICE, MONSTERS_FOR_TWO_INSIDE, STARS_TO_WIN, Reward
from kotx.kaiju.runtime.abilities import MODIFIERS
from kotx.kaiju.view import CityView, MonsterView

LOW_HEALTH = 5
UNKNOWN = 0.2
"""The points for an effect or an ability key that no table here lists."""
POINTS: Mapping[str, float] = {
    "stars": 1,
    "energy": 0.5,
    "heal": 1,
    "heal_fully": 5,
    "damage": -1,
    "revive": 1.5,
    "enter": 1,
    "leave": 0,
    "extra_turn": 5,
    "skip_turn": -3,
    "end_turn": -4,
    "win": STARS_TO_WIN,
    "add": 0.6,
    "change_die": 0.3,
    "extra_roll": 1,
    "dice": 1.2,
    "rolls": 0.7,
    "one_roll": -1,
    "no_yield": -0.5,
    "locked": -0.6,
    "max_health": 0.15,
    "extra_healing": 0.6,
    "extra_energy": 0.5,
    "discount": 0.3,
    "weakens": 0.1,
    "prevent": 1,
    "immune": 3,
    "discard": 0,
}
"""The points for one unit of each key of an `Ability`, to the monster that it affects."""
FREQUENCY: Mapping[str, float] = {
    **dict.fromkeys(("always", "start-of-turn", "roll", "end-of-turn"), 1),
    **dict.fromkeys(("any-time", "own-turn", "before-roll", "rolling", "after-roll"), 1),
    **dict.fromkeys(("attack", "wounding", "damaging", "wounded", "damaged", "before-loss"), 0.7),
}
"""How many times a turn each `when` comes. Any other comes one turn in four."""
_NEVER, _WIN, _KILL, _ATTACK, _SPARE_DIE = -99, 1000, 5, 1.5, 0.45
_UNSPENT = 0.6  # the share of its best use that a token, counter or one-use card is worth in hand
_SWEEP_ENERGY = 7  # with this much, a bot sweeps a market in which it wants nothing
_MAX_TURNS = 4
_SAVED = {
    "attacked": 1.8,
    "before-loss": 1.8,
    "after-roll": 2,
    "resolving": 1,
    "rivals-purchase": 2,
}
"""The points for saving an evolution of each window, as a better moment may come."""


class Hit(NamedTuple):
    """The health and stars that one rival loses, and whether it leaves the centre."""

    seat: int
    damage: int = 0
    stars: int = 0
    leave: int = 0


class Change(NamedTuple):
    """What a choice does to the bot. `points` covers all that has no field of its own."""

    stars: int = 0
    energy: int = 0
    heal: int = 0
    damage: int = 0
    enter: int = 0
    leave: int = 0
    win: int = 0
    points: float = 0
    hits: tuple[Hit, ...] = ()
    guessed: int = 0
    """Above 0 if the view does not show all that the choice does."""
    removed: Dice = ()
    added: Dice = ()
    rerolled: Dice = ()
    rolls: int = 0
    ends_turn: int = 0
    """Above 0 if the bot gives up the rest of its turn."""
    options: tuple[Any, ...] = ()
    """The further changes of which the bot may then pick one."""

    @property
    def changes_dice(self) -> bool:
        """Return True if the choice changes or rerolls the dice on the table."""
        return bool(self.removed or self.added or self.rerolled or self.rolls)

    def hit_on(self, seat: int) -> Hit:
        """Return the total of the hits on one rival."""
        total = Hit(seat)
        for hit in self.hits:
            if hit.seat == seat:
                total = Hit(seat, *map(add, total[1:], hit[1:]))
        return total


NOTHING = Change()


def combine(changes: Iterable[Change]) -> Change:
    """Add up changes, field by field."""
    some = [change for change in changes if change != NOTHING]
    return reduce(lambda a, b: Change._make(map(add, a, b)), some or [NOTHING])


def replace_dice(dice: Dice, old: Dice, new: Dice = ()) -> Dice:
    """Return the dice, sorted, with the faces `old` taken out and `new` put in."""
    return tuple(sorted((*less(dice, old), *new)))


class Valuation:
    """Turns the actions and cards in one view into changes, and changes into points."""

    def __init__(self, view: CityView) -> None:
        self.view, self.me = view, view.me
        clockwise = view.monsters[view.my_seat + 1 :] + view.monsters[: view.my_seat]
        self.rivals = [monster for monster in clockwise if monster.alive]
        in_play = view.plugins.get(kaiju.IN_PLAY)
        self.held: Sequence[Held] = in_play.held if in_play else ()
        self.catalogue: Mapping[str, Card] = in_play.catalogue if in_play else {}
        piles = view.plugins.get(Evolutions.name)
        self.evolutions: Mapping[str, Card] = piles.cards[view.seat] if piles else {}
        self.hand = [self.evolutions[card] for card in piles.hand] if piles else []
        self.loss = view.about.amount if isinstance(view.about, kaiju.BeforeLoss) else 0
        leader = max(monster.stars for monster in (self.me, *self.rivals))
        fight = 1 + sum(rival.health for rival in self.rivals) / 3
        self.turns = max(0.5, min(_MAX_TURNS, fight, (STARS_TO_WIN - leader) / 2.5))
        """A guess at the number of turns that the bot has left."""

    # The position.

    def abilities(self, seat: int, when: str) -> list[Ability]:
        """Return the abilities that act unasked for a monster at a `when`, once for each token."""
        return [
            ability
            for held in self.held
            if held.holder == seat and held.zone in ("play", "token")
            for ability in self.catalogue[held.acts_as].effects
            if ability.when == when and not ability.optional
            for _ in range(held.counters if held.zone == "token" else 1)
        ]

    def end_of_turn_damage(self) -> int:
        """Return the health that the bot's own cards and tokens cost it as its turn ends."""
        due = self.abilities(self.me.seat, "end-of-turn")
        return sum(a.damage * self._times(a) for a in due if a.to in ("self", "everyone"))

    def curable_tokens(self) -> list[Card]:
        """Return the bot's harmful tokens that a heart may remove."""
        tokens = (h for h in self.held if h.zone == "token" and h.holder == self.me.seat)
        cards = (self.catalogue[held.key] for held in tokens for _ in range(held.counters))
        heart = self.view.city.heal
        curable = (c for c in cards if c.behaviour and _cure(c.behaviour) in (heart, None))
        return [card for card in curable if self.lasting_points(card) < 0]

    def blank_faces(self) -> Dice:
        """Return the faces marked on rivals' cards that the bot holds. They do nothing for it."""
        lent = (held for held in self.held if held.holder == self.me.seat != held.owner)
        return tuple(face for held in lent for face in held.marks if face in self.view.city.faces)

    def frozen_dice(self) -> Dice:
        """Return the faces marked on rivals' lasting effects, which join the bot's roll."""
        effects = (h for h in self.held if h.zone == "effect" and h.holder != self.me.seat)
        return tuple(face for h in effects for face in h.marks if face in self.view.city.faces)

    def stake_income(self) -> int:
        """Return the stars a round from cards in play that stake the bot's stars on the centre."""
        own = (h for h in self.held if h.holder == self.me.seat and h.zone == "play")
        return sum(self._stake_income(self.catalogue[held.acts_as]) for held in own)

    def _stake_income(self, card: Card) -> int:
        stakes = card.kind == "permanent" and card.only_given == self.view.city.centre.lower()
        return stakes * card.numbers.get("stars", 0) * (len(self.rivals) + 1)

    def baseline(self) -> Change:
        """Return the loss of health that is coming if the bot does nothing."""
        own_turn = self.view.active == self.me.seat
        return Change(damage=self.loss or own_turn * self.end_of_turn_damage())

    def dice_to_resolve(self) -> bool:
        """Return True if it is the bot's turn, and its dice have yet to be thrown or to resolve."""
        view = self.view
        early = not view.dice or view.moment in ("roll", "after-roll", "resolving")
        return early and view.active == view.seat

    def will_enter(self) -> bool:
        """Return True if the bot is outside, and the centre has room for it."""
        room = 1 + (len(self.rivals) + 1 >= MONSTERS_FOR_TWO_INSIDE)
        return not self.me.inside and sum(rival.inside for rival in self.rivals) < room

    def _turn_points(self) -> float:
        """Return the points for the rest of the bot's turn, with its chance of a win."""
        view, me, rivals = self.view, self.me, self.rivals
        short = STARS_TO_WIN - me.stars - view.city.entry.stars * self.will_enter()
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
        steps = [s for s in self.view.effects.get(action, ()) if getattr(s, "amount", 1)]
        if not all(self._is_cost(step) for step in steps):
            return combine(map(self.of_effect, steps))
        guess = Change(points=UNKNOWN, guessed=1)
        held = self._find(self.me.seat, action.args[0]) if action.args else None
        if held and ((card := self.catalogue[held.acts_as]).behaviour or card.waits):
            # What is hidden is the card's own work, so using the card up is no loss.
            steps = [step for step in steps if getattr(step, "card", None) != held.ref]
            use = self.of_play(card) if card.waits else self._hidden_use(card, action)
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

    def _hidden_use(self, card: Card, action: Action) -> Change:
        """Guess what a behaviour's offer does, from its numbers and the monster that it names."""
        numbers, targets = card.numbers, [r for r in self.rivals if r.seat in self.view.targets]
        if {"smashes", "damage", "penalty"} <= numbers.keys():  # a bet on so many attack faces
            least, damage = numbers["smashes"], numbers["damage"]
            kills = any(least < rival.health <= least + damage for rival in targets)
            loss = min(_KILL * 2, -self.points(Change(damage=numbers["penalty"])))
            chance = odds.at_least(least, dice=DICE)
            return Change(points=chance * (damage + _KILL * kills) - (1 - chance) * loss)
        named = [rival for rival in targets if rival.inside and rival.id in action.args]
        if named and card.kind == "permanent":  # it drives that monster out
            return Change(enter=1, hits=(Hit(named[0].seat, leave=1),))
        return Change(points=card.worth or 0)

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
        if seat == self.me.seat:
            if key in ("prevent", "immune") and self.loss:
                return Change(damage=-min(self.loss, amount if key == "prevent" else self.loss))
            if key == "end_turn":  # which also skips the losses at its end
                return Change(damage=-self.end_of_turn_damage(), ends_turn=1)
            if key in ("stars", "energy", "heal", "damage", "enter", "leave", "win"):
                fields: dict[str, Any] = {key: amount}
                if key == "leave" and self.stake_income():
                    fields["stars"] = -monster.stars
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
        return view.dice.count(view.city.attack) * (view.active == view.seat and bool(view.targets))

    def _face_points(self, monster: MonsterView, face: str) -> float:
        """Return the points for one die with this face to a rival, in its next turn."""
        city, wounds = self.view.city, monster.max_health - monster.health
        if face == city.attack:
            return _ATTACK * (2 if self.me.health <= LOW_HEALTH else 1)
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
        if card is None:
            change = Change(points=UNKNOWN, guessed=1)
        else:
            saved = Change(points=-_SAVED.get(card.play or "", 0))
            change = combine((self._hidden_play(card) or self.of_play(card), saved))
        return combine((change, self._pay(effect.seat, effect.price)))

    def _hidden_play(self, card: Card) -> Change | None:
        """Guess what an evolution's behaviour does now, from its window and its numbers."""
        view, me, numbers = self.view, self.me, card.numbers
        if income := self._stake_income(card):
            rounds = (STARS_TO_WIN - me.stars) / (income + (view.city.income or Reward()).stars)
            holds_out = me.health > 2 * _ATTACK * len(self.rivals) * ceil(rounds)
            return Change(points=income if holds_out else -me.stars - 1)
        match card.play if card.behaviour and card.kind == "temporary" else None:
            case "vacancy":
                return self._to(me.seat, "enter")
            case "attacked" | "before-loss":
                return combine((*map(self._of_ability, card.effects), self._to(me.seat, "leave")))
            case "resolving" if numbers:
                hits = (Hit(seat, numbers.get("damage", 0)) for seat in view.targets)
                energy = numbers.get("energy", 0) * view.dice.count(view.city.attack)
                return Change(energy=energy, hits=tuple(hits) if self._own_attack() else ())
            case "after-roll" if view.dice and not numbers:
                alike = [(old,) * view.dice.count(old) for old in dict.fromkeys(view.dice)]
                turns = (
                    Change(removed=d, added=(f,) * len(d)) for d in alike for f in view.city.faces
                )
                return Change(options=tuple(turns))
            case "rivals-purchase" if isinstance(view.about, kaiju.BeforePurchase):
                wanted = self._card(view.about.card)
                return Change(points=self.card_points(wanted) if wanted else 0)
            case "any-time" if not (numbers or any(r.stars or r.energy for r in self.rivals)):
                return NOTHING  # it may take from rivals, who have nothing yet
        return None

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
        unknown = _UNSPENT * (sqrt(max(0, had + effect.amount)) - sqrt(had))  # each adds less
        return self._points_to(seat, gain or unknown)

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
            return self._of_ability(lasting, MODIFIERS)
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

    def of_play(self, card: Card) -> Change:
        """Return what playing a card does: its effects now, and the points of those to come."""
        now = combine(self._of_ability(a) for a in card.effects if a.when == "played")
        points = now.points + (self.turns * (card.worth or 0) if card.waits else 0)
        points += 0 if card.waits else self.lasting_points(card)
        if card.kind == "temporary" or card.waits:  # it can be saved until no healing is wasted
            wounds = self.me.max_health - self.me.health
            points -= 2 * max(0, min(now.heal, LOW_HEALTH) - wounds)
            taken = max((-a.stars for a in card.effects if a.to == "others"), default=0)
            points -= 2 * max(0, taken - max((r.stars for r in self.rivals), default=0))
        return now._replace(points=points, guessed=bool(card.behaviour))

    def card_points(self, card: Card) -> float:
        """Return the points for all that a card does, in no position in particular."""
        once = [self._ability_points(a) for a in card.effects if a.when == "played"]
        return self.lasting_points(card) + (0 if card.waits else fsum(once))

    def lasting_points(self, card: Card, counters: int | None = None) -> float:
        """Return the points that a card in play will bring in the rest of the game."""
        each_turn, uses, once = [card.worth or 0], [0.0], [0.0]
        for ability in card.effects:
            if ability.when == "played" and not card.waits:
                continue
            points = self._ability_points(ability, gives_tokens=card.kind != "token")
            if ability.spend:
                uses.append(points)
            elif ability.discard or ability.when == "played":
                once.append(points)
            else:
                each_turn.append(points * self._frequency(ability))
        counters = card.counters if counters is None else counters
        unspent = (2 * sqrt(counters) - 1 if counters else 0) * max(uses)  # each adds less
        copies = counters if card.kind == "token" and counters else 1
        return self.turns * fsum(each_turn) * copies + _UNSPENT * (unspent + fsum(once))

    def _token_points(self, token: str, count: int) -> float:
        card = self.catalogue.get(f"tokens:{token}")
        return (card and count and self.lasting_points(card, count)) or UNKNOWN * count

    def _ability_points(self, ability: Ability, gives_tokens: bool = True) -> float:
        attacks = (*ability.add, *ability.change_die).count(self.view.city.attack)
        terms = [(_ATTACK - POINTS["add"]) * attacks]
        for key, amount in _amounts(ability):
            if key == "token" and ability.token and gives_tokens:
                terms.append(_UNSPENT * self._token_points(ability.token, 1))
            else:
                terms.append(POINTS.get(key, UNKNOWN) * amount)
        points = fsum(terms) * {"self": 1, "everyone": 0}.get(ability.to, -1)
        # An optional ability is used when it helps most, which makes up for half of its cost.
        return max(0, points - POINTS["energy"] * ability.cost / 2) if ability.optional else points

    def _frequency(self, ability: Ability) -> float:
        often = FREQUENCY.get(ability.when, 0.25) * (0.3 if ability.given else 1)
        if ability.when == "zero" and len(self.rivals) == 1:
            often /= 10  # the game goes on only if the rival is rescued
        if ability.inside is not None:
            often *= 0.5 if len(self.rivals) == 1 else 0.3 if ability.inside else 0.7
        return often * _roll_chance(tuple(sorted(ability.rolled.values())) or (ability.alike or 0,))

    def _times(self, ability: Ability) -> int:
        table = kaiju.Table(monsters=[kaiju.Monster(0, place=self.me.place)], dice=self.view.dice)
        table.city, table.listeners = self.view.city, {}
        return ability.times(table, 0)

    def _of_ability(self, ability: Ability, only: Iterable[str] | None = None) -> Change:
        """Return what an ability does if it acts now. `only` limits it to some keys."""
        conditional = ability.inside is not None or ability.given or ability.rolled
        times = self._times(ability) if conditional or ability.alike or ability.per else 1
        seats = [self.me.seat] if ability.to in ("self", "everyone") else []
        if ability.to != "self":
            rivals = [r for r in self.rivals if not (ability.to == "outside" and r.inside)]
            seats += [rival.seat for rival in rivals[: 1 if ability.to == "them" else None]]
            if ability.until == "next-turn" and self.view.active != self.me.seat:
                return NOTHING  # it would end before every rival has had a turn
        changes = [self._pay(self.me.seat, ability.cost)] if ability.cost and not only else []
        for key, amount in _amounts(ability):
            for seat in seats if only is None or key in only else ():
                if key == "token" and ability.token:
                    changes.append(self._give_tokens(seat, ability.token, times))
                elif key == "add":
                    changes.append(Change(added=ability.add * times))
                else:
                    changes.append(self._to(seat, key, amount * times))
        return combine(changes) if times else NOTHING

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
            _health_points(health) - _health_points(me.health),
            -change.damage * (health <= LOW_HEALTH),
            _WIN * (1 if wins else -(health <= 0)),
            moves * (POINTS["enter"] if health > LOW_HEALTH else -2),
            fsum(_hit_points(*pair) for pair in hits) / (len(hits) or 1),
            self._dice_points(change) if change.changes_dice else 0,
            -self._turn_points() if change.ends_turn and not wins else 0,
        )
        return fsum(terms)

    def unwanted_dice(self, dice: Dice) -> Dice:
        """Return the dice that are neither attacks nor hearts that the bot can use."""
        me, city = self.me, self.view.city
        wanted = {city.attack, city.heal}.difference(self.blank_faces())
        hearts = dice.count(city.heal) * (city.heal in wanted)
        if hearts and not me.inside:
            hearts -= me.max_health - me.health + len(self.curable_tokens())
        return (*(f for f in dice if f not in wanted), *(city.heal,) * hearts)

    def _dice_points(self, change: Change) -> float:
        view, attack, blank = self.view, self.view.city.attack, self.blank_faces()

        def points(dice: Dice) -> float:
            attacks = dice.count(attack) * (view.active != view.seat or attack not in blank)
            if view.active != view.seat:
                return -_ATTACK * attacks * (view.seat in view.targets) - 0.1 * len(dice)
            spare = len(self.unwanted_dice(dice))
            gains = odds.number_stars(dice) + UNKNOWN * (spare + dice.count("energy"))
            return _ATTACK * attacks + (len(dice) - attacks - spare) + gains

        dice = replace_dice(view.dice, change.removed, change.added)
        thrown = [replace_dice(dice, change.rerolled, (face,)) for face in view.city.faces]
        after = fsum(map(points, thrown)) / len(thrown) if change.rerolled else points(dice)
        spare = len(self.unwanted_dice(dice)) if dice else DICE / 2
        rolls = change.rolls * spare * _ATTACK / len(view.city.faces)
        return after - points(view.dice) + (rolls if view.active == view.seat else -rolls)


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
    PlayEvolution: Valuation._play_evolution,
}


@cache
def _cure(behaviour: str) -> str | None:
    """Return the face that removes a token with this behaviour, if the behaviour names one."""
    return getattr(Behaviours().get(behaviour), "cure", None)


def _amounts(ability: Ability) -> list[tuple[str, int]]:
    values = ((key, getattr(ability, key)) for key in ability.effect_names())
    return [(k, len(v) if type(v) is tuple else v if type(v) is int else 1) for k, v in values]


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


@cache
def _roll_chance(counts: tuple[int, ...]) -> float:
    """Return how often a turn ends with so many of some faces. Few try for a hard roll."""
    if not any(counts):
        return 1
    wanted = list(zip("123456", counts, strict=False))
    best = odds.chance(
        lambda hand: all(hand.count(f) >= n for f, n in wanted), DICE, faces=range(1, 7)
    )
    return best * (0.4 + 0.5 * best)
