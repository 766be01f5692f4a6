"""What a power card is worth to the brawler, in stars, and which one it buys."""

from math import fsum, inf

from kotx.cards import CardsView
from kotx.core.actions import Action
from kotx.kaiju import Ability, Card
from kotx.kaiju.table import STARS_TO_WIN
from kotx.kaiju.view import CityView, MonsterView

LOW_HEALTH = 5
RICH = 7
"""With this much energy, it sweeps a market in which it wants nothing."""
_ENERGY, _TURN, _KILL = 0.3, 3, 5
_TURNS_TO_COME = 4
_EACH_TURN = ("always", "roll", "start-of-turn", "end-of-turn", "attack", "wounding", "damaging")
_DANGEROUS = ("air-force-one", "natural-selection", "next-stage", "tesla-cannon")
"""Behaviours that can harm the buyer, which their cards' effects do not show."""
_WASTED = (
    *("healing-ray", "herbivore", "herd-culler", "metamorph"),
    *("seismic-ray", "stink-attack", "super-speed"),
)
"""Behaviours for which its way of playing has no use."""


def best_buy(view: CityView, seen: CardsView, choices: list[Action]) -> Action | None:
    gains = {c: _gain(view, seen, seen.cards[c.args[0]]) for c in choices if c.verb == "buy"}
    if gains and gains[best := max(gains, key=gains.__getitem__)] > 0:
        return best
    return next((c for c in choices if c.verb == "sweep" and view.me.energy >= RICH), None)


def _gain(view: CityView, seen: CardsView, card: Card) -> float:
    me, holdings = view.me, seen.seats[view.seat]
    if card.behaviour in _DANGEROUS or (not card.stacks and holdings.held(card.id)):
        return -inf
    now = [ability for ability in card.effects if ability.when == "played"]
    mine = [ability for ability in now if ability.to != "others"]
    # A card may let health make up the price, and tokens may hurt before the turn is over.
    cost = max(0, card.cost - me.energy) if holdings.held("of-another-world") else 0
    cost += sum(ability.damage for ability in mine)
    if cost and me.health - cost <= holdings.tokens.count("poison"):
        return -inf
    blow = sum(ability.damage for ability in now if ability.to != "self")
    stars = me.stars + sum(ability.stars for ability in mine)
    if stars >= STARS_TO_WIN or all(rival.health <= blow for rival in _rivals(view)):
        return inf
    if cost and me.health - cost <= LOW_HEALTH:
        return -inf
    return worth(view, card) - _ENERGY * card.cost


def worth(view: CityView, card: Card) -> float:
    if card.behaviour in (*_DANGEROUS, *_WASTED):
        return 0
    # The data does not say what a behaviour does, so the price has to.
    unseen = card.cost / 2 if card.behaviour and card.kind == "keep" else 0
    return unseen + fsum(_times(ability) * _once(view, ability) for ability in card.effects)


def _times(ability: Ability) -> float:
    """How often it will act, at a guess: it aims for attacks, and for no other face."""
    if ability.when == "played":
        return 1
    odds = 1 if ability.when in _EACH_TURN else 0.3
    if ability.inside is not None or ability.given:
        odds /= 2
    return _TURNS_TO_COME * odds * 0.5 ** sum(ability.rolled.values())


def _once(view: CityView, ability: Ability) -> float:
    mine = _to(view, view.me, ability) if ability.to in ("self", "everyone") else 0
    if ability.to == "self":
        return mine
    theirs = [_to(view, rival, ability) for rival in _rivals(view)]
    return mine - fsum(theirs) / max(1, len(theirs))


def _to(view: CityView, monster: MonsterView, ability: Ability) -> float:
    """The good that an ability does to one monster."""
    now = ability.when == "played"
    healing = min(ability.heal, monster.max_health - monster.health) if now else ability.heal
    attacks = ability.add.count(view.city.attack)
    return (
        max(ability.stars, -monster.stars)
        + _ENERGY * ability.energy
        + healing * (1.5 if monster.health <= LOW_HEALTH else 0.7)
        - ability.damage
        - _KILL * (now and ability.damage >= monster.health)
        - bool(ability.token)
        + _TURN * (ability.extra_turn - ability.skip_turn)
        + 1.5 * attacks
        + 0.4 * (len(ability.add) - attacks + ability.extra_healing + ability.extra_energy)
        + 0.8 * (ability.dice + ability.rolls)
        + 0.2 * (ability.max_health + len(ability.weakens))
    )


def _rivals(view: CityView) -> list[MonsterView]:
    return [monster for monster in view.monsters if monster.alive and monster.seat != view.seat]
