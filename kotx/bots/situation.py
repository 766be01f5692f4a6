"""What a bot reads from its view: the cards that bind each monster, and their forecasts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kotx import kaiju
from kotx.bots.changes import Change
from kotx.evolutions import Evolutions
from kotx.kaiju import Ability, Barred, Card, CardRule, Dice, Forecast, Held, Step
from kotx.kaiju.base.table import MONSTERS_FOR_TWO_INSIDE, STARS_TO_WIN, City
from kotx.kaiju.runtime.held import rule_id
from kotx.kaiju.runtime.occasions import OCCASIONS
from kotx.kaiju.view import CityView

LOW_HEALTH = 5
_MAX_TURNS = 4


class Limits(NamedTuple):
    """How the cards in force limit one monster, by their forecasts."""

    barred: tuple[Barred, ...] = ()
    blank: Dice = ()
    hearts_heal: bool | None = None

    def hearts_work(self, inside: bool) -> bool:
        """Return True if the monster can use its hearts, if only to remove tokens."""
        return not inside if self.hearts_heal is None else self.hearts_heal

    def heals(self, inside: bool) -> bool:
        """Return True if the monster's hearts heal it."""
        return self.hearts_work(inside) and "health" not in self.barred


_NO_LIMITS = Limits()


class Situation:
    """One view, as the bot that sees it reads it."""

    def __init__(self, view: CityView) -> None:
        self.view, self.me = view, view.me
        clockwise = view.monsters[view.my_seat + 1 :] + view.monsters[: view.my_seat]
        self.rivals = [monster for monster in clockwise if monster.alive]
        in_play = view.plugins.get(kaiju.IN_PLAY)
        self.held: Sequence[Held] = in_play.held if in_play else ()
        self.catalogue: Mapping[str, Card] = in_play.catalogue if in_play else {}
        self.on_table: Sequence[str] = in_play.on_table if in_play else ()
        self._behaviours: Mapping[str, type[CardRule]] = in_play.behaviours if in_play else {}
        self._own_keys: Mapping[str, str] = in_play.evolutions[view.my_seat] if in_play else {}
        self._limits: dict[tuple[int, str], Limits] = {}
        piles = view.plugins.get(Evolutions.name)
        self.evolutions: Mapping[str, Card] = piles.cards[view.seat] if piles else {}
        self.hand = [self.evolutions[card] for card in piles.hand] if piles else []
        self.loss = view.about.amount if isinstance(view.about, kaiju.BeforeLoss) else 0
        leader = max(monster.stars for monster in (self.me, *self.rivals))
        fight = 1 + sum(rival.health for rival in self.rivals) / 3
        self.turns = max(0.5, min(_MAX_TURNS, fight, (STARS_TO_WIN - leader) / 2.5))
        """A guess at the number of turns that the bot has left."""

    # Forecasts.

    def forecast(self, held: Held, when: str) -> Forecast | None:
        """Return what a card's behaviour foresees, if it has one that does."""
        behaviour = self._behaviours.get(held.acts_as)
        if behaviour is None or behaviour.foresee is CardRule.foresee:
            return None
        rule = behaviour(rule_id(held, held.acts_as), self.catalogue, self.view.city)
        return rule.foresee(self.view, when)

    def forecast_of_playing(self, card: Card) -> Forecast | None:
        """Return what one of the bot's evolutions foresees of being played now."""
        seat = self.me.seat
        return self.forecast(Held(self._own_keys.get(card.id, ""), seat, seat), "played")

    def table_cards(self, seat: int) -> list[Held]:
        """Return the cards in force for the whole table, as they act for one monster."""
        return [Held(key, seat, seat, 0, "table") for key in self.on_table]

    def cards_of(self, seat: int) -> list[Held]:
        """Return the cards and tokens that work for a monster, and the table's."""
        zones = ("token",) if "cards" in self.limits(seat).barred else ("play", "token")
        own = [held for held in self.held if held.holder == seat and held.zone in zones]
        return own + self.table_cards(seat)

    def limits(self, seat: int, face: str = "") -> Limits:
        """Return what the table's cards deny a monster, or would if an extra die showed `face`."""
        if not self.on_table:
            return _NO_LIMITS
        if (seat, face) not in self._limits:
            self._limits[seat, face] = self._find_limits(seat, face)
        return self._limits[seat, face]

    def _find_limits(self, seat: int, face: str) -> Limits:
        barred: tuple[Barred, ...] = ()
        blank: Dice = ()
        hearts_heal = None
        for held in self.table_cards(seat):
            if face and self.turns_up(face, held):
                continue
            usual = self.forecast(held, "always") or Forecast()
            now = (self.forecast(held, self.word_for(face)) if face else None) or Forecast()
            barred += (usual.barred if now.barred is None else now.barred) or ()
            blank += (usual.blank if now.blank is None else now.blank) or ()
            for said in (usual.hearts_heal, now.hearts_heal):
                hearts_heal = hearts_heal if said is None else said
        return Limits(barred, blank, hearts_heal)

    def limiting_face(self, faces: Sequence[str]) -> str:
        """Return the first of these extra faces that changes the bot's limits, or else ""."""
        seat = self.me.seat
        return next((face for face in faces if self.limits(seat, face) != self.limits(seat)), "")

    def word_for(self, face: str) -> str:
        """Return the `when` that an extra die's face sets off: the face without its die's id."""
        word = face.removeprefix(f"{self.view.city.die_of(face).id}-")
        return face if word in OCCASIONS or word in ("always", "played", "leave") else word

    def turns_up(self, face: str, held: Held) -> bool:
        """Return True if a face replaces this card of the table's."""
        return self.view.city.die_of(face).turns_up.get(face) == kaiju.deck_of(held.key)

    def foreseen(self, seat: int, when: str) -> list[Step | Ability]:
        """Return the effects that the cards of a monster foresee."""
        forecasts = [self.forecast(held, when) for held in self.cards_of(seat)]
        return [effect for forecast in forecasts if forecast for effect in forecast.effects]

    def foreseen_stars(self, when: str) -> int:
        """Return the stars that the bot's cards pay each round (`always`), or as it leaves."""
        seat = self.me.seat
        gains = [e for e in self.foreseen(seat, when) if isinstance(e, kaiju.GainStars)]
        return sum(gain.amount for gain in gains if gain.seat == seat)

    # The position.

    def abilities(self, seat: int, when: str) -> list[Ability]:
        """Return the abilities that act unasked for a monster at a `when`, once for each token."""
        printed = [
            ability
            for held in self.cards_of(seat)
            for ability in self.catalogue[held.acts_as].effects
            for _ in range(held.counters if held.zone == "token" else 1)
        ]
        foreseen = [e for e in self.foreseen(seat, "always") if isinstance(e, Ability)]
        return [a for a in printed + foreseen if a.when == when and not a.optional]

    def end_of_turn_damage(self) -> int:
        """Return the health that the bot's own cards and tokens cost it as its turn ends."""
        due = self.abilities(self.me.seat, "end-of-turn")
        return sum(
            a.damage * self.times(a, self.view.dice) for a in due if a.to in ("self", "everyone")
        )

    def blank_faces(self) -> Dice:
        """Return the faces marked on rivals' cards that the bot holds. They do nothing for it."""
        lent = (held for held in self.held if held.holder == self.me.seat != held.owner)
        return tuple(face for held in lent for face in held.marks if face in self.view.city.faces)

    def frozen_dice(self) -> Dice:
        """Return the faces marked on rivals' lasting effects, which join the bot's roll."""
        effects = (h for h in self.held if h.zone == "effect" and h.holder != self.me.seat)
        return tuple(face for h in effects for face in h.marks if face in self.view.city.faces)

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

    def times(self, ability: Ability, dice: Dice) -> int:
        """Return how many times over an ability would apply to the bot, with these dice."""
        return ability.times(table_with(self.view.city, self.me.place, dice), 0)


def table_with(city: City, place: str, dice: Dice) -> kaiju.Table:
    """Return a table with one monster and its dice, for an ability to read."""
    table = kaiju.Table(monsters=[kaiju.Monster(0, place=place)], dice=dice)
    table.city, table.listeners = city, {}
    return table
